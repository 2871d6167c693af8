"""The system's window, its input and its frame rate."""
