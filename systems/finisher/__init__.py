"""Finisher: attack levels, tiers and flags, reactions, and Morale."""
