"""The view of Finisher."""
