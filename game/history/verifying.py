"""Plays a recording again, and names the first thing that differs."""

import os
from collections import Counter
from typing import Any

from game.battle import Answer, Battle, WrongQuestion
from game.history.packing import Damaged
from game.history.recording import LONG_LISTS, Recording, read_recording
from game.scenario.expectations import contrast, differences
from game.scenario.read.lines import Path
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import dotted
from systems.core.orders import OrderRefused
from systems.core.text import shorten

# Events beyond the recorded ones, after which there is no point in playing on.
MOST_EXTRA = 5000


class ReplayMismatch(ValueError):
    """Playing a recording's orders again does not give what it recorded."""


def replay(path: str | os.PathLike[str]) -> Battle:
    """Play a recording again and return the finished fight. Raises ReplayMismatch if it differs."""
    return verify(*read_recording(path))


def verify(recording: Recording, scenario: Scenario) -> Battle:
    try:
        return _verify(recording, scenario)
    except Damaged:
        raise ReplayMismatch("a packed part of the file, which is damaged") from None


def _verify(recording: Recording, scenario: Scenario) -> Battle:
    battle = Battle(scenario, recording.seed, typed_dice=recording.typed_dice)
    most = MOST_EXTRA + (recording.event_count or 0)
    for answer in recording.each_answer():
        problem = (
            _misfit(battle, answer)
            if len(battle.events) <= most
            else "far more events play than were recorded"
        )
        if problem:
            raise ReplayMismatch(
                _first_difference(recording, battle, whole=False)
                or f"{_turn(battle.result()['events'])}: {problem}"
            )
    while battle.pending and battle.pending.optional and len(battle.events) < most - MOST_EXTRA:
        battle.submit("")
    if difference := _first_difference(recording, battle, whole=True):
        raise ReplayMismatch(difference)
    return battle


def _misfit(battle: Battle, answer: Answer) -> str | None:
    try:
        battle.redo(answer)
    except WrongQuestion as wrong:
        return str(wrong)
    except OrderRefused as refusal:
        return f"unit '{shorten(answer.unit)}': the order '{shorten(answer.order)}' is refused: {refusal}"
    return None


def _turn(events: list[dict[str, Any]]) -> str:
    begun = Counter(event["type"] for event in events)
    return f"round {begun['round-began']}" if begun["round-began"] else f"turn {max(1, begun['turn-began'])}"


def _change(path: Path, recorded: Any, played: Any) -> str:
    path, was, now = contrast(path, recorded, played)
    return f"{dotted(path) or 'it'} was recorded as {was} but plays as {now}"


def _first_difference(recording: Recording, battle: Battle, whole: bool) -> str | None:
    """Compares only what was recorded, so that later versions may add to events and results."""
    result = battle.result()
    played, count = result["events"], recording.event_count
    if count is None:
        return "the recording has no list of events"
    for index, (old, new) in enumerate(zip(recording.each_event(), played, strict=False)):
        for path, was, now in differences(old, new):
            where = f"{_turn(played[: index + 1])}, event {index + 1} ({new['type']})"
            return f"{where}: {_change(path, was, now)}"
    if not whole:
        return None
    if count != len(played):
        return f"{_turn(played[:count])}: {count} events were recorded, but {len(played)} play"
    left_out = LONG_LISTS if recording.packed else ("events",)
    for path, was, now in differences(
        {key: recording.result.get(key) for key in result if key not in left_out}, result
    ):
        return f"{_turn(played)}: {_change(path, was, now)}"
    return None
