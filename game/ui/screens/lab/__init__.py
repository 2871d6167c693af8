"""The playtest lab: a dock round any fight, to rewind, branch, inspect, measure and share it."""
