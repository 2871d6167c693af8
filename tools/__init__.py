"""The command line: `cli.py` declares the commands, and each has a module with a `run` function."""
