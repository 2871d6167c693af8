"""The battle view for row battles."""
