"""Pictures, animations and web pages, made without a display."""
