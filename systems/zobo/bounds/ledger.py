"""The most that things which can happen only so often add up to."""

from collections import Counter
from typing import NamedTuple

_CHARGES = "/charges"


class Budget(NamedTuple):
    """The most attack actions, and the most of those and of moves together."""

    attacks: int
    actions: int


class Price(NamedTuple):
    """What one try takes out of a budget."""

    actions: int = 1
    # The moves that must have been made before it.
    moves: int = 0
    # How many of the actions are Wind Ups that were stored as the turn began. They serve once.
    stored: int = 0
    # Its name, if it can be had only once a turn.
    once: str = ""


class Ledger:
    """What one source may take from one bar."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._total = budget, 0
        # The largest loss for some moves and attack actions, and for what has been used up.
        self._best: dict[tuple[int, int, frozenset[str]], int] = {(0, 0, frozenset()): 0}
        self._offered = Counter[tuple[tuple[int, Price], ...]]()

    def enter(self, tries: tuple[tuple[int, Price], ...]) -> int:
        """One of some losses may happen now. Returns how much that adds to the worst."""
        self._offered[tries] += 1
        if self._offered[tries] > self._budget.attacks:
            return 0
        for (moves, spent, used), total in list(self._best.items()):
            for loss, price in tries:
                walked = max(moves, price.moves)
                cost = spent + price.actions - (0 if _CHARGES in used else price.stored)
                is_affordable = cost <= self._budget.attacks and cost + walked <= self._budget.actions
                if is_affordable and price.once not in used:
                    gone = used | {price.once} if price.once else used
                    state = walked, cost, gone | {_CHARGES} if price.stored else gone
                    self._best[state] = max(self._best.get(state, 0), total + loss)
        before, self._total = self._total, max(self._best.values())
        return self._total - before
