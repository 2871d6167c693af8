"""The screens that every rule set shares."""
