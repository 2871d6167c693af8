"""What differs in words and colour between the two sides of a grid fight."""

from components.units import Side

SIDES: tuple[Side, ...] = ("player", "enemy")
ONE: dict[Side, str] = {"player": "hero", "enemy": "monster"}
MANY: dict[Side, str] = {"player": "heroes", "enemy": "monsters"}
# The colour of whatever one side only guesses of the other.
GUESS = "#ff9ee0"
