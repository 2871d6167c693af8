"""The frame shared by the rule sets in which a turn is one order: High Roll, Finisher and Tempo."""
