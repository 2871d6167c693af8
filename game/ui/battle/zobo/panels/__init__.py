"""The cards, the timeline and the forecast."""
