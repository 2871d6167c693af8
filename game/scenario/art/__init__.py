"""Shipped figures and users' own pictures."""
