"""What the players have learnt of a monster's habit, from the turns that they have watched."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from systems.core.events import Event
from systems.core.text import count
from systems.zobo.board import GridUnit
from systems.zobo.events import Attacked, FormChanged, Moved, TurnBegan

_PREFERS = {"nearest": "the nearest", "weakest": "the weakest", "farthest": "the farthest"}


class Watched(NamedTuple):
    # By turn, the names of the attacks that it made in its present form.
    turns: dict[int, list[str]]
    # Whether it has walked on after attacking.
    has_retreated: bool


def watched(events: Iterable[Event], monster: GridUnit, now: int) -> Watched:
    """In the turns before `now`."""
    turns: dict[int, list[str]] = {}
    turn, has_retreated = 0, False
    charges = [move for move in monster.sheet.abilities if move.impact]
    for event in events:
        match event:
            case TurnBegan():
                turn = event.turn
            case FormChanged(unit=monster.id):
                turns, has_retreated = {}, False
            case Attacked(unit=monster.id) if turn < now:
                turns.setdefault(turn, []).extend([event.name] * event.hits)
            case Moved(unit=monster.id, manner="walk") if turn in turns:
                has_retreated = True
            case Moved(unit=monster.id, manner="dash" | "leap") if turn < now and len(charges) == 1:
                if sum(move.kind == "move" for move in monster.sheet.abilities) == 1:
                    turns.setdefault(turn, []).append(charges[0].name)
    return Watched(turns, has_retreated)


def _beat_text(names: list[str]) -> str:
    runs = ((name, len(list(alike))) for name, alike in groupby(names))
    return ", ".join(name if times == 1 else f"{name} ×{times}" for name, times in runs)


def habit_lines(monster: GridUnit, seen: Watched, is_ai: bool = True) -> Iterator[str]:
    """Only attacks that were made are named. A person who plays the monster has no habit to give away."""
    if not seen.turns:
        yield "Not seen attacking yet."
        return
    habit = monster.sheet.habit
    length = len(habit.pattern) if is_ai else 0
    # The fullest showing of each beat, and the latest of those.
    beats = {
        turn % (length or 2): turn for turn in sorted(seen.turns, key=lambda turn: len(seen.turns[turn]))
    }
    if is_ai:
        retreats = habit.retreat and seen.has_retreated
        yield f"Goes for {_PREFERS[habit.prefers]}{f', then backs off {habit.retreat}' if retreats else ''}."
    for turn in sorted(beats.values()) if length else sorted(seen.turns)[-2:]:
        yield f"Turn {turn}: {_beat_text(seen.turns[turn])}"
    if length and len(beats) == length:
        yield "The same every turn." if length == 1 else f"It repeats every {count(length, 'turn')}."
