"""The `hard` AI of the rule sets in which units take turns."""
