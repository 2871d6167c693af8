"""From a hero's record to sheets, bars and checks."""
