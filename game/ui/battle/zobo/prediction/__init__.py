"""What the plans would do."""
