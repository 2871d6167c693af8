"""The computer's players. They see a fight only through a side's View."""

LEVELS = ("random", "easy", "casual", "normal", "hard")
