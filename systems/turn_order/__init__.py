"""Who acts next, for rule sets in which units take turns."""
