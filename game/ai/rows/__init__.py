"""The AI for row battles."""
