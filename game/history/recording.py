"""A fight as one JSON file: its whole scenario, every answer, and the result with its events."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from msgspec import UNSET, DecodeError, Meta, Struct, UnsetType, ValidationError, convert, json
from msgspec.structs import replace

from game.battle import EDIT, Answer, Battle
from game.errors import refuse
from game.history.packing import pack, unpack
from game.history.receipts import Receipt
from game.load.scenario import load_document
from game.platform.files import write_safely
from game.platform.reading import decode, limit_passed, read_bytes
from game.rulings.entries import ruled_in
from game.scenario.art.backgrounds import KEY as BACKGROUND
from game.scenario.art.pictures import KEY as PICTURES
from game.scenario.read.foreign import A_TILED_MAP, is_tiled_map, why_unread
from game.scenario.scenario import Scenario
from systems.core.text import shorten

FORMAT = 1
KIND = "fivefold-recording"
MAX_BYTES, MAX_VALUES, MOST_BRANCHES = 25_000_000, 1_000_000, 100
# Of the events that a long recording keeps, as `packing` weighs them: about as many as can be watched.
MOST_WEIGHT = 160_000_000
# The keys of a result that grow with every order, which a long recording's is without.
LONG_LISTS = ("events", "turns")


class Packed(Struct, frozen=True):
    """The lists of a fight that is too long to be written out plainly."""

    answers: list[str]
    # The first so many of the events. The answers give the rest again.
    events: list[str]
    events_kept: int
    events_in_all: int
    # The answers of each other branch.
    branches: list[list[str]] = []


class StoredBranch(Struct, frozen=True):
    """Another branch of the same fight. `scenario` is there only if it differs."""

    name: str
    seed: int
    answers: list[Answer]
    # The number of the decision at which it left another.
    forked_at: int | None = None
    scenario: dict[str, Any] | None = None


class DeskPapers(Struct, frozen=True):
    """What the Mastermind's desk keeps beside the fight."""

    refused: list[Receipt] = []
    posted: list[str] = []


class Recording(Struct, frozen=True, kw_only=True):
    """In this order, so that a file that is cut short loses its least needed parts."""

    kind: str
    format: Annotated[int, Meta(ge=1)]
    name: str
    seed: int
    typed_dice: bool = False
    # Who controlled each side, to resume it as it was.
    players: dict[str, str] = {}
    scenario: dict[str, Any]
    # Catalog entries that the scenario does not use, for rulings.
    spare: dict[str, Any] | UnsetType = UNSET
    answers: list[Answer]
    result: dict[str, Any]
    packed: Packed | UnsetType = UNSET
    # Its own name as a branch, and where it left another.
    branch: str = ""
    forked_at: int | None = None
    branches: Annotated[list[StoredBranch], Meta(max_length=MOST_BRANCHES)] = []
    # By unit, the orders that were entered for the next decision but not yet committed.
    plans: dict[str, str] = {}
    desk: DeskPapers | UnsetType = UNSET
    # Tells a file that was edited from rules that have changed.
    digest: str = ""

    def each_answer(self, branch: int | None = None) -> Iterable[Answer]:
        """Its own, or another branch's. This and `each_event` raise `packing.Damaged` as they are read."""
        if not self.packed:
            return self.answers if branch is None else self.branches[branch].answers
        if branch is None:
            return unpack(self.packed.answers, Answer)
        return unpack((piece for each in self.packed.branches[branch : branch + 1] for piece in each), Answer)

    def each_scenario(self) -> Iterable[dict[str, Any] | None]:
        """Of each other branch, with the background that an earlier one may carry for it."""
        carried = dict(self.scenario.get(PICTURES, {}))
        for document in (branch.scenario for branch in self.branches):
            if document and isinstance(own := document.get(PICTURES), dict):
                carried |= own
                if isinstance(name := document.get(BACKGROUND), str) and name in carried:
                    yield {**document, PICTURES: {**own, name: carried[name]}}
                    continue
            yield document

    def each_event(self) -> Iterable[Any]:
        if self.packed:
            return unpack(self.packed.events, Any, MOST_WEIGHT)
        events = self.result.get("events")
        return events if isinstance(events, list) else []

    @property
    def event_count(self) -> int | None:
        """Of the whole fight. None if it has no list of events."""
        if self.packed:
            return self.packed.events_in_all
        events = self.result.get("events")
        return len(events) if isinstance(events, list) else None


def digest_of(recording: Recording) -> str:
    parts = recording.seed, recording.typed_dice, recording.scenario, recording.answers, recording.result
    whole = (parts, recording.branches, *filter(None, (recording.packed, recording.spare)))
    return sha256(json.encode(json.decode(json.encode(whole)), order="sorted")).hexdigest()


def encode_recording(
    battle: Battle,
    path: Path,
    players: Mapping[str, str] | None = None,
    branches: Sequence[StoredBranch] = (),
    own: tuple[str, int | None] = ("", None),
    plans: Mapping[str, str] | None = None,
    desk: DeskPapers | None = None,
) -> bytes:
    """`path` is only for the message of the ScenarioError that it may raise."""
    answers = chain(battle.answers, *(branch.answers for branch in branches))
    rulings = (answer.order for answer in answers if answer.kind == EDIT and not answer.unit)
    recording = Recording(
        kind=KIND,
        format=FORMAT,
        name=battle.scenario.name,
        seed=battle.seed,
        typed_dice=battle.typed_dice,
        players=dict(players or {}),
        scenario=battle.scenario.portable(),
        # A game at the desk goes on from its save, where a later ruling may want any of them.
        spare=ruled_in(battle.scenario, rulings, with_the_rest=bool(desk)) or UNSET,
        answers=battle.answers,
        result=battle.result(),
        branch=own[0],
        forked_at=own[1],
        branches=_each_background_once(battle.scenario, branches[-MOST_BRANCHES:]),
        plans=dict(plans or {}),
        desk=desk or UNSET,
    )
    if limit_passed(_encoded(recording), MAX_BYTES, MAX_VALUES):
        recording = _packed(recording)
    data = _encoded(recording, digest_of(recording))
    if limit := limit_passed(data, MAX_BYTES, MAX_VALUES):
        raise refuse(os.fspath(path), f"the recording would be over the limit of {limit}")
    return data


def _each_background_once(main: Scenario, branches: Sequence[StoredBranch]) -> list[StoredBranch]:
    """Many versions of a fight on one picture would soon pass the limit. `each_scenario` puts it back."""
    seen, stored = {main.document.get(BACKGROUND)}, []
    for branch in branches:
        document = branch.scenario or {}
        if (name := document.get(BACKGROUND)) and name in seen:
            rest = {key: text for key, text in document[PICTURES].items() if key != name}
            stored.append(replace(branch, scenario={**document, PICTURES: rest}))
        else:
            stored.append(branch)
        seen.add(name)
    return stored


def _encoded(recording: Recording, digest: str = "0" * 64) -> bytes:
    return json.encode(replace(recording, digest=digest)) + b"\n"


def _packed(plain: Recording) -> Recording:
    """All the answers, and as many events as there is room for."""
    events = plain.result["events"]
    answers = plain.answers, *(branch.answers for branch in plain.branches)
    own, *others = ([piece.text for piece in pack(each)] for each in answers)
    packed = Packed(own, [], len(events), len(events), others)
    recording = replace(
        plain,
        answers=[],
        result={key: value for key, value in plain.result.items() if key not in LONG_LISTS},
        packed=packed,
        branches=[replace(branch, answers=[]) for branch in plain.branches],
    )
    room, weight, pieces, kept = MAX_BYTES - len(_encoded(recording)), 0, [], 0
    for piece in pack(events):
        room, weight = room - len(f'"{piece.text}",'), weight + piece.weight
        if room < 0 or weight > MOST_WEIGHT:
            break
        pieces.append(piece.text)
        kept += piece.items
    return replace(recording, packed=replace(packed, events=pieces, events_kept=kept))


def write_recording(
    battle: Battle,
    path: Path,
    players: Mapping[str, str] | None = None,
    branches: Sequence[StoredBranch] = (),
) -> Path:
    return write_safely(path, encode_recording(battle, path, players, branches))


def save_recording(battle: Battle, path: str | os.PathLike[str]) -> Path:
    """Returns where it went: beside `path`, if that file cannot be replaced."""
    for file in battle.scenario.files:
        with suppress(OSError):
            if file.samefile(path):
                raise refuse(os.fspath(path), "the fight is read from this file; choose another name")
    return write_recording(battle, Path(path))


def read_text(path: str | os.PathLike[str]) -> str:
    name = os.fspath(path)
    data = read_bytes(Path(path), name, MAX_BYTES)
    if limit := limit_passed(data, MAX_BYTES, MAX_VALUES):
        raise refuse(name, f"the file is over the limit of {limit}", 1)
    return decode(data, name)


def read_recording(path: str | os.PathLike[str]) -> tuple[Recording, Scenario]:
    """Of a file that is whole."""
    name, text = os.fspath(path), read_text(path)
    try:
        data = json.decode(text)
    except (DecodeError, RecursionError) as error:
        if text.lstrip().startswith("{"):
            raise refuse(name, f"this file is cut short or damaged ({error})") from None
        data = None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        if reason := A_TILED_MAP if is_tiled_map(Path(path)) else why_unread(name):
            raise refuse(name, f"this {reason}")
        raise refuse(name, "this file is not a recording; `fivefold run --record` makes one")
    if type(version := data.get("format")) is int and version > FORMAT:
        raise refuse(
            name, f"recording format {version} is newer than this Fivefold reads ({FORMAT}); update the game"
        )
    try:
        recording = convert(data, Recording)
    except ValidationError as error:
        raise refuse(name, f"the recording is damaged: {shorten(str(error), 300)}") from None
    return recording, load_document(recording.scenario, recording.name, name, recording.spare or None)
