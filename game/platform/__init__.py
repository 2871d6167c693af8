"""Workers, audio and the user's files: the only code that knows the operating system."""
