"""The four side views on a slide."""
