"""Loading and checking campaign files."""
