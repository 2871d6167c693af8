"""What differs in words and colour between the two sides of a grid fight."""

from components.units import Side

OTHER: dict[Side, Side] = {"player": "enemy", "enemy": "player"}
ONE: dict[Side, str] = {"player": "hero", "enemy": "monster"}
MANY: dict[Side, str] = {"player": "heroes", "enemy": "monsters"}
# The colour of whatever one side only guesses of the other.
GUESS = "#ff9ee0"
