"""Mechanics that any rule set can borrow."""
