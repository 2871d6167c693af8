"""A fight as one JSON file: its whole scenario, every answer, and the result with its events."""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Struct, ValidationError, convert, json

from components.flow import Decision
from game.battle import Answer, Battle
from game.history.files import write_safely
from game.scenario.expectations import differences
from game.scenario.load import load_document
from game.scenario.mistakes import refuse
from game.scenario.scenario import Scenario
from game.scenario.source import decode, read_bytes
from game.scenario.validation import dotted
from systems.core.events import event_kinds
from systems.core.narration import Line
from systems.core.orders import OrderRefused, shorten
from systems.core.ruleset import rule_set

FORMAT = 1
KIND = "fivefold-recording"
MAX_BYTES = 50_000_000


class ReplayMismatch(ValueError):
    """Playing a recording's orders again does not give what it recorded."""


class Recording(Struct, frozen=True):
    kind: str
    format: Annotated[int, Meta(ge=1)]
    name: str
    seed: int
    scenario: dict[str, Any]
    answers: list[Answer]
    result: dict[str, Any]
    typed_dice: bool = False


def save_recording(battle: Battle, path: str | os.PathLike[str]) -> None:
    scenario = battle.scenario
    recording = Recording(
        kind=KIND,
        format=FORMAT,
        name=scenario.name,
        seed=battle.seed,
        scenario=scenario.portable(),
        answers=battle.answers,
        result=battle.result(),
        typed_dice=battle.typed_dice,
    )
    data = json.encode(recording)
    if len(data) > MAX_BYTES:
        raise refuse(os.fspath(path), f"the recording would be over the limit of {MAX_BYTES // 1_000_000} MB")
    write_safely(Path(path), data + b"\n")


def read_recording(path: str | os.PathLike[str]) -> tuple[Recording, Scenario]:
    name = os.fspath(path)
    text = decode(read_bytes(Path(path), name, MAX_BYTES), name)
    try:
        data = json.decode(text)
    except (DecodeError, RecursionError) as error:
        problem = "is cut short or damaged" if text.lstrip().startswith("{") else "is not a recording"
        raise refuse(name, f"this file {problem} ({error}); `fivefold run --record` makes one") from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise refuse(name, "this file is not a recording; `fivefold run --record` makes one")
    if type(version := data.get("format")) is int and version > FORMAT:
        raise refuse(
            name, f"recording format {version} is newer than this Fivefold reads ({FORMAT}); update the game"
        )
    try:
        recording = convert(data, Recording)
    except ValidationError as error:
        raise refuse(name, f"the recording is damaged: {error}") from None
    return recording, load_document(recording.scenario, recording.name, name)


def recorded_lines(recording: Recording, scenario: Scenario) -> list[Line]:
    """The log as it was recorded, whatever the rules have become. Events it cannot read are left out."""
    rules, lines = rule_set(scenario.rules), []
    kinds = {kind.__struct_config__.tag: kind for kind in event_kinds()}
    events = recording.result.get("events")
    for data in events if isinstance(events, list) else ():
        with suppress(KeyError, TypeError, ValidationError):
            if line := rules.narrate(convert(data, kinds[data["type"]]), scenario.names):
                lines.append(line)
    return lines


def replay(path: str | os.PathLike[str]) -> Battle:
    """Play a recording again and return the finished fight. Raises ReplayMismatch if it differs."""
    return verify(*read_recording(path))


def verify(recording: Recording, scenario: Scenario) -> Battle:
    battle = Battle(scenario, recording.seed, typed_dice=recording.typed_dice)
    for answer in recording.answers:
        problem = _misfit(battle, answer)
        if problem:
            raise ReplayMismatch(
                _first_difference(recording, battle, whole=False)
                or f"{_turn(battle.result()['events'])}: {problem}"
            )
    if difference := _first_difference(recording, battle, whole=True):
        raise ReplayMismatch(difference)
    return battle


def _misfit(battle: Battle, answer: Answer) -> str | None:
    asked = battle.pending
    if asked is None or (asked.kind, asked.unit, asked.side) != (answer.kind, answer.unit, answer.side):
        now = f"asks for {_question(asked)}" if asked else "is over"
        return f"the recording has {_question(answer)}, but the fight {now}"
    try:
        battle.submit(answer.order)
    except OrderRefused as refusal:
        return f"unit '{answer.unit}': the order '{shorten(answer.order)}' is refused: {refusal}"
    return None


def _question(question: Answer | Decision) -> str:
    return f"a {shorten(question.kind)} of '{shorten(question.unit)}' from the {question.side or 'rules'}"


def _turn(events: list[dict[str, Any]]) -> str:
    begun = Counter(event["type"] for event in events)
    return f"round {begun['round-began']}" if begun["round-began"] else f"turn {max(1, begun['turn-began'])}"


def _first_difference(recording: Recording, battle: Battle, whole: bool) -> str | None:
    """Compares only what was recorded, so that later versions may add to events and results."""
    result = battle.result()
    played, recorded = result["events"], recording.result.get("events")
    if not isinstance(recorded, list):
        return "the recording has no list of events"
    for index, (old, new) in enumerate(zip(recorded, played, strict=False)):
        for path, was, now in differences(old, new):
            where = f"{_turn(played[: index + 1])}, event {index + 1} ({new['type']})"
            return (
                f"{where}: {dotted(path) or 'it'} was recorded as {shorten(repr(was))} but plays as {now!r}"
            )
    if not whole:
        return None
    if len(recorded) != len(played):
        return (
            f"{_turn(played[: len(recorded)])}: {len(recorded)} events were recorded, but {len(played)} play"
        )
    for path, was, now in differences(
        {key: recording.result.get(key) for key in result if key != "events"}, result
    ):
        return f"{_turn(played)}: {dotted(path)} was recorded as {shorten(repr(was))} but plays as {now!r}"
    return None
