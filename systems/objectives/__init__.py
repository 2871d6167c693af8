"""Conditions, goals, triggers and spawning, which belong to no rule set."""
