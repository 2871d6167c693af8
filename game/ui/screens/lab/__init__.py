"""The playtest lab: a frame round any fight, to rewind, branch, inspect, measure and share it."""
