"""What all commands agree on: the exit statuses, and the file name that means standard output."""

OK, MISMATCH, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
STANDARD_OUTPUT = "-"
