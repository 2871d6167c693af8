"""The shipped fights and puzzles that the menus offer, each loaded when it is first wanted."""

from functools import cache

from game.load.scenario import load_scenario
from game.load.shipped import Listing, listings, puzzle_listings
from game.scenario.scenario import Scenario


@cache
def fights() -> list[Listing]:
    return [listing for listing in listings() if listing.kind == "fight"]


def rules_in_order() -> list[str]:
    """The rule sets, in the order of their first fights."""
    return list(dict.fromkeys(listing.rules for listing in fights()))


def numbers_under(rules: str) -> list[int]:
    return [number for number, listing in enumerate(fights()) if listing.rules == rules]


@cache
def shipped_fight(number: int) -> Scenario:
    return load_scenario(fights()[number].name)


def even_fight(rules: str) -> Scenario:
    """The fairest fight to build on: the rule set's `even-` one, or else its first."""
    return shipped_fight(min(numbers_under(rules), key=lambda n: not fights()[n].name.startswith("even-")))


def number_of(scenario: Scenario) -> int | None:
    """Where a fight is among the shipped ones. A user's file of the same name is not."""
    names = [listing.name for listing in fights()]
    is_shipped = scenario.name in names and scenario.document.origin.source.name == scenario.name
    return names.index(scenario.name) if is_shipped else None


@cache
def shipped_puzzle(number: int) -> Scenario:
    return load_scenario(puzzle_listings()[number].name)
