"""The names under which fights, lessons and tries are remembered. The title does not import this."""

from functools import cache
from hashlib import sha256

from msgspec import json

from game.history.branch import Branch
from game.load.shelf import fights, shipped_fight, shipped_puzzle
from game.load.shipped import puzzle_files, shipped_files
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import plain

OWN = "own:"
# A file is the same fight with other words, or another seed.
_NOT_THE_FIGHT = ("seed", "title", "place", "text", "objective", "difficulty", "guide", "hints")


def _digest(value: object, length: int = 16) -> str:
    return sha256(json.encode(value, order="sorted")).hexdigest()[:length]


def fingerprint(scenario: Scenario) -> str:
    document = plain(scenario.portable())
    return _digest({key: value for key, value in document.items() if key not in _NOT_THE_FIGHT})


@cache
def _shipped_fingerprint(name: str) -> str:
    if name in puzzle_files():
        return fingerprint(shipped_puzzle(list(puzzle_files()).index(name)))
    number = fight_number(name)
    return "" if number is None else fingerprint(shipped_fight(number))


def fight_number(key: str) -> int | None:
    return next((number for number, listing in enumerate(fights()) if listing.name == key), None)


def fight_key(scenario: Scenario) -> str:
    """A shipped fight's name, if it is that fight unchanged. Any other is known by what it holds."""
    own, name = fingerprint(scenario), scenario.name
    is_shipped = (name in shipped_files() or name in puzzle_files()) and own == _shipped_fingerprint(name)
    return name if is_shipped else OWN + own


def lesson_key(rules: str, text: str) -> str:
    """By its words, so that a lesson is the same in any fight of its rule set."""
    return f"{rules}:{_digest(text, 12)}"


def lesson_keys(scenario: Scenario) -> list[str]:
    return [lesson_key(scenario.rules, step.text) for step in scenario.header.guide]


def point_reached(branch: Branch) -> str:
    """Only the player's orders count, as a fight may be saved before the enemy has given its own."""
    orders = [(answer.unit, answer.order) for answer in branch.answers if answer.side == "player"]
    return _digest((fingerprint(branch.scenario), branch.seed, orders))
