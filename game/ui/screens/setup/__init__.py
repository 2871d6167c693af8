"""The set-up screen: the rule set, the teams, who controls them, the options and the seed."""
