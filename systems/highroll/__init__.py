"""High Roll: a d20 to hit and a d10 for damage."""
