"""Opens a recording to be watched: all of it, or whatever in it is sound."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, ValidationError, convert
from pydantic_core import from_json

from components.units import State
from game.battle import Answer
from game.engine import as_data
from game.errors import ScenarioError
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.history.packing import Damaged, while_sound
from game.history.recording import KIND, Packed, Recording, digest_of, read_recording, read_text
from game.history.verifying import ReplayMismatch, verify
from game.load.allowance import size_without_pictures
from game.load.scenario import load_document
from game.load.unmodded import without_mods
from game.mods.errors import ModError
from game.scenario.expectations import differences
from game.scenario.scenario import Scenario
from systems.core.events import Event, event_kinds
from systems.core.text import capitalized, fold

# Of all the branches together, in events. Answers are far smaller in a file than what they play.
MOST_PLAYED = 250_000
# A mark costs as much memory as one event for so many units.
UNITS_AN_EVENT = 8
# For the keys of `packed` that a file which is cut short has lost.
_UNPACKED = {"answers": [], "events": [], "events_kept": 0, "events_in_all": 0}


class Opened(NamedTuple):
    tree: BranchTree
    players: dict[str, str]
    # What is wrong with the file, and how much of it can be watched. Empty if it is whole.
    problem: str
    is_too_long: bool = False
    mod_error: ModError | None = None


class _Ending(Struct):
    state: State


def load_branches(path: str | os.PathLike[str]) -> Opened:
    """Raises ScenarioError if not even its scenario can be read."""
    problem = ""
    try:
        recording, scenario = read_recording(path)
    except ModError as error:
        return _without_its_mods(path, error)
    except ScenarioError as error:
        problem = error.mistakes[0].message
        try:
            recording, scenario = _remains(path)
        except (ValueError, KeyError, TypeError):
            raise error from None
    branch = Branch(scenario, recording.seed, recording.typed_dice)
    _play(branch, recording.each_answer(), MOST_PLAYED)
    if is_too_long := _bulk(branch) > MOST_PLAYED:
        problem = "this recording is too long to be held whole"
    if not problem:
        try:
            verify(recording, scenario).close()
        except ReplayMismatch as mismatch:
            problem = f"it differs from what its orders give, in {mismatch}"
        except ScenarioError as error:
            problem = error.mistakes[0].message
    if problem:
        branch, problem = _sound_part(branch, recording, problem)
    _label(branch, recording.branch or branch.name, recording.forked_at)
    branch.plans = {} if problem else recording.plans
    tree, damaged = BranchTree(branch), []
    if recording.desk and not problem:
        tree.note_receipts(recording.desk.refused)
        branch.posted = set(recording.desk.posted)
    tree.original = read_text(path) if branch.has_recorded_tail else ""
    room = MOST_PLAYED - _bulk(branch)
    for number, (stored, document) in enumerate(
        zip(recording.branches, recording.each_scenario(), strict=True)
    ):
        if (room := room - size_without_pictures(document or {})) < 0:
            damaged.append(stored)
            continue
        try:
            scenario = (
                load_document(document, recording.name, os.fspath(path), recording.spare or None)
                if document
                else branch.scenario
            )
            tree.branches.append(other := Branch(scenario, stored.seed, branch.typed_dice))
            if not _play(other, recording.each_answer(number), room):
                damaged.append(stored)
            room -= _bulk(other)
            _label(other, stored.name, stored.forked_at)
        except ScenarioError:
            damaged.append(stored)
    if damaged:
        problem = f"{problem} Of its other branches, {len(damaged)} cannot be played to the end.".lstrip()
    return Opened(tree, recording.players, problem, is_too_long)


def whole_story(path: str | os.PathLike[str]) -> Branch | None:
    """All of a sound recording's events however many, to be read and not watched. None if it is not sound."""
    try:
        recording, scenario = read_recording(path)
        battle = verify(recording, scenario)
    except (ScenarioError, ReplayMismatch):
        return None
    with battle:
        branch = Branch(scenario, recording.seed, recording.typed_dice)
        _add_recorded(branch, recording, battle.events)
    return branch


def _without_its_mods(path: str | os.PathLike[str], error: ModError) -> Opened:
    """Only its recorded events can be shown."""
    name, text = os.fspath(path), read_text(path)
    try:
        recording = convert(from_json(text), Recording)
        document = without_mods(recording.scenario, fold(recording.scenario["rules"]))
        scenario = load_document(document, recording.name, name)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise error from None
    if recording.digest != digest_of(recording):
        raise error
    branch = Branch(scenario, recording.seed, recording.typed_dice)
    _add_recorded(branch, recording, _events(recording))
    tree = BranchTree(branch)
    tree.original = text
    shown = f"The fight is shown as it was recorded{_kept(recording)}, and cannot be branched."
    problem = f"{error.mistakes[0]}. {shown}"
    return Opened(tree, recording.players, problem.removeprefix(f"{name}: "), mod_error=error)


def _add_recorded(branch: Branch, recording: Recording, events: list[Event]) -> None:
    branch.add_events(events)
    branch.has_recorded_tail = True
    with suppress(KeyError, ValidationError):
        units = convert(recording.result["units"], dict[str, _Ending])
        branch.recorded_states = {unit: ending.state for unit, ending in units.items()}


def _bulk(branch: Branch) -> int:
    return len(branch.events) + len(branch.marks) * len(branch.scenario.units) // UNITS_AN_EVENT


def _play(branch: Branch, answers: Iterable[Answer], room: int) -> bool:
    """False if one is refused or damaged, or they take more room than there is."""
    is_sound = True

    def readable() -> Iterator[Answer]:
        nonlocal is_sound
        try:
            yield from answers
        except Damaged:
            is_sound = False

    refusal = branch.play_these(takewhile(lambda _: _bulk(branch) <= room, readable()))
    return is_sound and not refusal and _bulk(branch) <= room


def _label(branch: Branch, name: str, forked_at: int | None) -> None:
    branch.name = " ".join(name[:1000].split())[:80]
    branch.forked_at = forked_at if forked_at and 0 < forked_at < len(branch.marks) else None


def _answer(data: Any) -> Answer | None:
    try:
        return convert(data, Answer)
    except ValidationError:
        return None


def _remains(path: str | os.PathLike[str]) -> tuple[Recording, Scenario]:
    """Of a file that is cut short, damaged in places, or of a newer format."""
    data = from_json(read_text(path), allow_partial=True)
    if data["kind"] != KIND:
        raise ValueError
    given = data["answers"] if isinstance(data["answers"], list) else []
    answers = [answer for answer in takewhile(bool, map(_answer, given)) if answer]
    result = data.get("result")
    recording = Recording(
        kind=KIND,
        format=1,
        name=str(data.get("name", "recording")),
        seed=convert(data["seed"], int),
        typed_dice=data.get("typed_dice") is True,
        scenario=convert(data["scenario"], dict[str, Any]),
        spare=convert(data.get("spare", {}), dict[str, Any]) or UNSET,
        answers=answers,
        result=result if isinstance(result, dict) else {},
        packed=convert({**_UNPACKED, **data["packed"]}, Packed) if "packed" in data else UNSET,
    )
    return recording, load_document(
        recording.scenario, recording.name, os.fspath(path), recording.spare or None
    )


def _sound_part(branch: Branch, recording: Recording, problem: str) -> tuple[Branch, str]:
    """Up to the last decision before the first event that differs from the recorded one."""
    pairs = enumerate(zip(while_sound(recording.each_event()), as_data(branch.events), strict=False))
    first = next((number for number, (old, new) in pairs if any(differences(old, new))), None)
    is_untouched = recording.digest == digest_of(recording)
    if _bulk(branch) > MOST_PLAYED and first is None:
        return (
            branch,
            f"{problem.capitalize()}. It can be watched up to {branch.words_at(len(branch.events))}.",
        )
    if first is not None or is_untouched:
        branch = branch.cut(branch.mark_at(len(branch.events) if first is None else first), branch.name)
        branch.forked_at = None
    until = branch.words_at(len(branch.events))
    if is_untouched and (rest := _events(recording, len(branch.events))):
        _add_recorded(branch, recording, rest)
        rest_is = f"From {until} on it is shown as it was recorded{_kept(recording)}, and cannot be branched."
        return branch, f"The rules have changed since this was recorded: {problem}. {rest_is}"
    cause = "This recording has been edited: " if recording.digest and not is_untouched else ""
    problem = f"{cause}{problem}" if cause else capitalized(problem)
    how_far = "to its end" if branch.winner else f"up to {until}"
    return branch, f"{problem}{'' if problem.endswith('?') else '.'} It can be watched {how_far}."


def _kept(recording: Recording) -> str:
    packed = recording.packed
    is_partial = packed and packed.events_kept < packed.events_in_all
    return ", as far as its events were kept" if is_partial else ""


def _events(recording: Recording, start: int = 0) -> list[Event]:
    """Those that this version knows."""
    kinds, found = {kind.__struct_config__.tag: kind for kind in event_kinds()}, []
    for data in islice(while_sound(recording.each_event()), start, None):
        with suppress(KeyError, TypeError, ValidationError):
            found.append(convert(data, kinds[data["type"]]))
    return found
