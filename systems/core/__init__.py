"""What every rule set stands on: the world, dice, events and the RuleSet protocol."""
