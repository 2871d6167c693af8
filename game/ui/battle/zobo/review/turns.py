"""A turn that has been played, read back from its branch. Nothing here touches the fight on screen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from components.flow import Decision
from components.units import Side
from game.battle import Answer, Battle, Snapshot
from game.history.branch import Branch
from systems.core.events import Ended, Event, Rolled
from systems.core.orders import OrderRefused
from systems.zobo.events import TurnBegan
from systems.zobo.observation import GridObservation


@dataclass(frozen=True)
class PlayedTurn:
    branch: Branch
    # Where its orders were given, and the position at which the next were asked for or the fight ended.
    mark: int
    end: int

    @property
    def start(self) -> int:
        return self.branch.marks[self.mark].events

    @cached_property
    def events(self) -> Sequence[Event]:
        """With the start of the next turn, as a hero may fall there before giving another order."""
        return self.branch.events[self.start : self.end]

    @property
    def own_events(self) -> Sequence[Event]:
        return [*takewhile(lambda event: not isinstance(event, TurnBegan), self.events)]

    @property
    def answers(self) -> Sequence[Answer]:
        return self.branch.answers_at(self.mark)

    def order_of(self, unit: str) -> Answer | None:
        return next((each for each in self.answers if (each.kind, each.unit) == ("turn", unit)), None)

    def seen_by(self, side: Side) -> GridObservation:
        """What a side could see once every order was in."""
        with self.branch.new_battle() as battle:
            self._give_orders(battle, self.answers)
            seen: GridObservation = battle.observe(side)
        return seen

    def _give_orders(self, battle: Battle, answers: Sequence[Answer]) -> None:
        battle.restore(Snapshot(self.branch.marks[self.mark].state))
        for answer in answers:
            battle.redo(answer, advance=False)

    def played_with(self, battle: Battle, unit: str, order: str) -> Sequence[Event] | None:
        """The events if one unit had given another order, with all other orders and the dice as they were.

        None if the order is refused, or needs a typed die that was never rolled.
        """
        own = self.order_of(unit)
        answers = [Answer(a.kind, unit, a.side, order) if a is own else a for a in self.answers]
        try:
            self._give_orders(battle, answers)
        except OrderRefused:
            return None
        battle.advance()
        while (asked := battle.pending) and asked.kind != "turn":
            answer = self._die(asked, battle.events) if asked.kind == "roll" else self._reply(asked)
            if answer is None:
                return None
            battle.submit(answer)
        return battle.events

    def _die(self, asked: Decision, so_far: Sequence[Event]) -> str | None:
        """Each purpose has its own run of dice, as it has with a seed."""

        def rolls(events: Sequence[Event]) -> list[Rolled]:
            return [each for each in events if isinstance(each, Rolled) and each.purpose == asked.purpose]

        left = rolls(self.events)[len(rolls(so_far)) :]
        is_same = left and (left[0].least, left[0].sides) == (asked.least, asked.sides)
        return str(left[0].value) if is_same else None

    def _reply(self, asked: Decision) -> str:
        branch = self.branch
        marks = range(self.mark + 1, branch.mark_at(self.end) + 1)
        later = (answer for mark in marks for answer in branch.answers_at(mark))
        this_turn = takewhile(lambda answer: answer.kind != "turn", later)
        given = (each.order for each in this_turn if (each.kind, each.unit) == (asked.kind, asked.unit))
        return next(given, asked.default)


def played_turns(branch: Branch, position: int) -> Iterator[PlayedTurn]:
    """Those that are over by a position, the latest first."""
    # What follows the last mark is only recorded, so the rules cannot go back over it.
    if branch.has_recorded_tail and position > branch.marks[-1].events:
        return
    end = position
    for mark in range(branch.mark_at(position), 0, -1):
        if any(answer.kind == "turn" for answer in branch.answers_at(mark)):
            turn = PlayedTurn(branch, mark, end)
            if any(isinstance(event, TurnBegan | Ended) for event in turn.events):
                yield turn
            end = turn.start
