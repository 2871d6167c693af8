"""What the game remembers of a player. The title reads it, so it imports none of the rules."""
