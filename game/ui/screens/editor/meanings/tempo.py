"""Tempo's keys."""

_BONUSES = ("passives", "status")

KEYS = {
    "chart": "For each type of move, its factor on each type of creature",
    "overdrive_power": "Of the plain Overdrive, for a unit that lists none",
    "combo_power": "The percentage of power that a plain combo adds",
    "level": "Counts in its damage, and in everyone's wait",
    "attack": "Raises the damage of its moves",
    "defense": "Lowers the damage that it takes",
    "types": "One or two, looked up in the type chart",
    "moves": "What it can do. With none, it can only skip",
    "power": "Its strength. At 0 it does no damage, and has no styles",
    "accuracy": "The percentage of times that it hits",
    "type": "Looked up in the type chart. With none, it is neutral to all",
    "momentum": "With Momentum: the token that it leaves",
    "combo": "With Momentum: what it gains by spending each kind of token",
    "combo.power": "The percentage of power that it adds",
    **{f"{holder}.attack": "Adds this percentage to Attack" for holder in _BONUSES},
    **{f"{holder}.defense": "Adds this percentage to Defense" for holder in _BONUSES},
    **{f"{holder}.accuracy": "Added to the accuracy of its holder's moves" for holder in _BONUSES},
}
