"""High Roll's AI."""
