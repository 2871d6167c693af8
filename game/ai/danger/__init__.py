"""The worst that could happen to a unit before its next turn, where units take turns."""
