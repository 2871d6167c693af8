"""The door through which mods, and the shipped mechanics, add to a rule set."""
