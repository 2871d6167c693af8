"""What the search asks of either side: whole turns to start from, and other ideas for one unit."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from components.grid import Plan
from game.ai.zobo.hard.turn_simulator import Plans

# What drafting a plan costs, in unit-turns played out.
HERO_DRAFT, MONSTER_DRAFT = 20, 9


@dataclass
class SideDraft:
    plans: dict[str, Plan]
    # Samples of what the other side does in the same turn.
    replies: list[Plans]
    # The plans before they were fitted to those samples.
    drafts: Plans = field(default_factory=dict)


class SidePlanner(Protocol):
    def lineups(self) -> Iterator[SideDraft]:
        """Plans for the whole side, without end."""

    def ideas(self, unit: str, lineup: SideDraft) -> Iterator[Plan]:
        """Other plans for one unit, to which the lineup's replies would be the same."""
