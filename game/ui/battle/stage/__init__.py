"""The side-view stage, shared by every rule set in which units take turns."""
