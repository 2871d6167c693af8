"""The turns that are behind the moment on screen, and the falls in them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from components.units import Side
from game.history.branch import Branch
from game.ui.battle.shared.falls import Fall
from game.ui.battle.zobo.review.causes import Casualty, casualties, why
from game.ui.battle.zobo.review.turns import PlayedTurn, played_turns
from game.ui.battle.zobo.review.ways_out import find_way_out
from game.ui.kit.tasks import Task

# Other plans are tried so many to a task, so that one frame of an export does not try them all.
TRIES_AT_ONCE = 4


class TurnFalls:
    """One turn's falls. Their advice fills in as `work` is called."""

    def __init__(self, turn: PlayedTurn) -> None:
        self._turn = turn
        self._losses: dict[str, list[Casualty]] = {}
        for loss in casualties(turn.events):
            if turn.branch.units[loss.unit].side == "player":
                self._losses.setdefault(loss.unit, []).append(loss)
        self.falls: list[Fall] = []
        self.is_advised = not self._losses
        self._tries = self._advise()
        if self._losses:
            self._before = turn.seen_by("player")
            self.falls = [*map(self._fall, self._losses.values())]

    def work(self) -> None:
        self.is_advised = sum(islice(self._tries, TRIES_AT_ONCE)) < TRIES_AT_ONCE

    def _fall(self, losses: Sequence[Casualty]) -> Fall:
        turn, last = self._turn, losses[-1]
        text = why(self._before, turn.events, losses, turn.branch.names)
        return Fall(last.unit, turn.start + last.earlier + 1, last.is_dead, text)

    def _advise(self) -> Iterator[bool]:
        for number, losses in enumerate(self._losses.values()):
            for found in find_way_out(self._turn, self._before, losses[0]):
                if found:
                    self.falls[number] = self.falls[number]._replace(advice=found.text, order=found.order)
                yield True


class TurnHistory:
    def __init__(self) -> None:
        self._at: tuple[Branch, int] | None = None
        # The latest first. A turn's falls are read when they are first wanted.
        self._turns: dict[PlayedTurn, TurnFalls | None] = {}
        self.is_working = False
        self._trying: Task[None] | None = None

    def move_to(self, branch: Branch, position: int) -> None:
        if self._at != (branch, position):
            self._at, self.is_working = (branch, position), True
            self._turns = {turn: self._turns.get(turn) for turn in played_turns(branch, position)}

    @property
    def last(self) -> PlayedTurn | None:
        return next(iter(self._turns), None)

    def _read(self, turn: PlayedTurn) -> TurnFalls:
        self._turns[turn] = found = self._turns[turn] or TurnFalls(turn)
        return found

    def falls(self, since: int = 0) -> list[Fall]:
        """In order, those after a position."""
        turns = [turn for turn in reversed(self._turns) if turn.end > since]
        return [fall for turn in turns for fall in self._read(turn).falls if fall.position > since]

    def last_falls(self) -> list[Fall]:
        return self.falls(self.last.start) if self.last else []

    def falls_since_orders(self, side: Side) -> list[Fall]:
        """A side that is stunned or insane to the last unit sits whole turns out."""
        own = (turn for turn in self._turns if any(answer.side == side for answer in turn.answers))
        return self.falls(next((turn.start for turn in own), 0))

    def work(self) -> None:
        """Go on looking for advice."""
        if self.is_working and (self._trying is None or self._trying.done):
            falls = next((each for each in map(self._read, self._turns) if not each.is_advised), None)
            self.is_working = falls is not None
            self._trying = Task(falls.work, "idle") if falls else None
