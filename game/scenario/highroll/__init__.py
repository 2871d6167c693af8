"""High Roll's files."""
