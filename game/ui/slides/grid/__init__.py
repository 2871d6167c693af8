"""The grid on a slide."""
