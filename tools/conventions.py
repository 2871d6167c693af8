"""What all commands agree on: the exit statuses, and the file name that means standard output."""

OK, MISMATCH, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
STANDARD_OUTPUT = "-"
# The rule sets that the window calls something else.
RULES_BY_TITLE = {
    "seed": "rows",
    **dict.fromkeys(("season zobo", "grid"), "zobo"),
    **dict.fromkeys(("high roll", "high-roll"), "highroll"),
}
