"""Everything above the rules. Programs use `game.api`; the rest is private."""
