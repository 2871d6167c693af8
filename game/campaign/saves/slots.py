"""Save slots. Whenever the game stops, a slot's file or the one before it is whole."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw, Struct, json, to_builtins
from msgspec.structs import replace

from game.campaign.file.load import MAX_VALUES, load_embedded
from game.campaign.model import models
from game.campaign.model.state import Fighting, Run
from game.campaign.run.journey import Journey
from game.campaign.saves.soundness import first_flaw
from game.campaign.saves.stand_ins import put_in_stand_ins
from game.errors import ScenarioError, refuse
from game.load.allowance import size_of
from game.platform.files import Unreplaceable, make_folder, replace_file, unused_path, unwritable, user_folder
from game.platform.locks import saving_lock
from game.platform.reading import limit_passed, read_bytes
from game.platform.tracked import TrackedFile, contents

KIND, FORMAT = "fivefold-campaign-save", 1
# Always offered. There are more only when a run had to move and these were all in use.
SLOTS = (1, 2, 3)
MAX_BYTES = 8_000_000
# Commas and brackets, which can be counted before parsing. There is room for a fight of 30,000 orders.
MAX_MARKS = 400_000
# A run's values, beside its fight. The largest map and party that a campaign can have need under half.
MAX_RUN_VALUES = 10_000
_HEAD_BYTES, _FORMAT_KEY = 100, re.compile(rb'"format"\s*:\s*(\d+)')
_NAME = re.compile(r"slot-([1-9][0-9]{0,3})(?:\.previous)?\.json")


class NewerSave(ScenarioError):
    pass


class _Version(Struct):
    kind: str
    format: int


class _Body(Struct):
    name: str
    # The whole campaign, so that the run goes on whatever becomes of its file.
    campaign: dict[str, Any]
    run: Run


class _File(_Version):
    digest: str
    save: Raw


class Loaded(NamedTuple):
    journey: Journey
    # Why this is not the latest save, if it is not.
    warning: str = ""


def encode(journey: Journey) -> bytes:
    body = json.encode(_Body(journey.campaign.name, journey.campaign.document, journey.run))
    return json.encode(_File(KIND, FORMAT, sha256(body).hexdigest(), Raw(body)))


def _part_limit_passed(campaign: dict[str, Any], run: Run) -> str:
    """A fight's scenario has the limits of any other, and is held to them as it is loaded."""
    if size_of(campaign) > MAX_VALUES:
        return f"{MAX_VALUES:,} values in the campaign"
    steps = [replace(s, scenario={}, answers=[]) if isinstance(s, Fighting) else s for s in run.steps]
    is_over = size_of(to_builtins(replace(run, steps=steps)), MAX_RUN_VALUES) > MAX_RUN_VALUES
    return f"{MAX_RUN_VALUES:,} values in the run" if is_over else ""


def _refuse_over(limit: str, path: Path, verb: str = "is") -> None:
    if limit:
        raise refuse(str(path), f"{verb} over a save's limit of {limit}")


def _refuse_newer(path: Path) -> None:
    """Reads only the start of the file, since a newer save may have any size and shape."""
    try:
        with path.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
    except OSError:
        return
    if KIND.encode() in head and (found := _FORMAT_KEY.search(head)):
        _check_format(path, int(found[1]))


def _check_format(path: Path, number: int) -> None:
    if number > FORMAT:
        problem = f"was saved by a newer Fivefold (format {number}); update the game to open it"
        raise NewerSave(refuse(str(path), problem).mistakes)


def _body(path: Path) -> _Body:
    data = read_bytes(path, str(path), MAX_BYTES)
    _refuse_over(limit_passed(data, MAX_BYTES, MAX_MARKS), path)
    try:
        if (version := json.decode(data, type=_Version)).kind == KIND:
            _check_format(path, version.format)
            file = json.decode(data, type=_File)
            if file.format >= 1 and sha256(file.save).hexdigest() == file.digest:
                return json.decode(file.save, type=_Body)
    except (DecodeError, RecursionError, UnicodeError):
        pass
    raise refuse(str(path), "is damaged")


def read_save(path: Path) -> Journey:
    """Raises ScenarioError."""
    _refuse_newer(path)
    body = _body(path)
    if type(version := body.campaign.get("format")) is int and version > models.FORMAT:
        raise NewerSave(refuse(str(path), "holds a campaign for a newer Fivefold; update the game").mistakes)
    _refuse_over(_part_limit_passed(body.campaign, body.run), path)
    try:
        put_in_stand_ins(body.campaign, body.run)
        journey = Journey(load_embedded(body.campaign, body.name, str(path)), body.run)
        flaw = first_flaw(journey)
    except ScenarioError as error:
        flaw = error.mistakes[0].message
    except RecursionError:
        flaw = "it is nested too deep"
    if flaw:
        raise refuse(str(path), f"is damaged: {flaw}")
    return journey


def _progress(data: bytes | None) -> Run | None:
    """A save's run, less what moves when a window only looks at it: the clock and the enemy's last orders."""
    try:
        file = json.decode(data or b"", type=_File)
        run = json.decode(file.save, type=_Body).run
    except (DecodeError, RecursionError, UnicodeError):
        return None
    run.totals.seconds = 0
    for step in run.steps:
        while isinstance(step, Fighting) and step.answers and step.answers[-1].side != "player":
            step.answers.pop()
    return run if sha256(file.save).hexdigest() == file.digest else None


def _folder() -> Path:
    return user_folder() / "campaign"


def slot_path(number: int) -> Path:
    return _folder() / f"slot-{number}.json"


def slot_numbers() -> list[int]:
    numbers = set(SLOTS)
    with suppress(OSError):
        numbers |= {int(found[1]) for path in _folder().iterdir() if (found := _NAME.fullmatch(path.name))}
    return sorted(numbers)


class Slot:
    """One save file. It never replaces or erases a run that it has not loaded or saved."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.path = slot_path(number)
        self.previous = self.path.with_suffix(".previous.json")
        self._file = TrackedFile(self.path, contents(self.path))
        self._written: bytes | None = None

    @property
    def is_empty(self) -> bool:
        return not (os.path.lexists(self.path) or os.path.lexists(self.previous))

    @property
    def is_stale(self) -> bool:
        """Whether another window has played on in it since this last loaded or saved it. Raises NewerSave."""
        if not self._file.has_changed:
            return False
        return _progress(contents(self.path)) != _progress(self._file.seen) and self._is_sound(self.path)

    @property
    def saved_at(self) -> float:
        try:
            return self.path.stat().st_mtime
        except OSError:
            return 0

    def load(self) -> Loaded | None:
        """None if it is empty. Raises ScenarioError, and changes no file."""
        self._file.seen = contents(self.path)
        if not (present := [path for path in (self.path, self.previous) if os.path.lexists(path)]):
            return None
        _refuse_newer(self.previous)
        try:
            journey = read_save(present[0])
        except NewerSave:
            raise
        except ScenarioError as error:
            if len(present) == 1:
                raise
            try:
                journey = read_save(self.previous)
            except ScenarioError as second:
                raise type(second)([*error.mistakes, *second.mistakes]) from None
            return Loaded(journey, "The latest save is damaged, so this is the one before it.")
        warning = "" if self.path in present else "The latest save is missing, so this is the one before it."
        return Loaded(journey, warning)

    def _is_sound(self, path: Path) -> bool:
        """Raises NewerSave."""
        # Reading a whole campaign again at each decision would be felt.
        with suppress(ScenarioError):
            if read_bytes(path, str(path), MAX_BYTES) == self._written:
                return True
        try:
            read_save(path)
        except NewerSave:
            raise
        except ScenarioError:
            return False
        return True

    def save(self, journey: Journey) -> "Slot":
        """Returns the slot that holds the run: a free one, if this is stale or cannot be replaced.

        Raises ScenarioError, and then the slot holds the run that it held.
        """
        data = encode(journey)
        # The reader's own limits, so that whatever is written can be opened.
        _refuse_over(limit_passed(data, MAX_BYTES, MAX_MARKS), self.path, "would be")
        _refuse_over(_part_limit_passed(journey.campaign.document, journey.run), self.path, "would be")
        with saving_lock():
            if self.is_stale:
                # A window that has not played since has nothing of its own to keep.
                return self if _progress(data) == _progress(self._file.seen) else _in_free_slot(data)
            try:
                self._write(data)
            except Unreplaceable as error:
                try:
                    return _in_free_slot(data)
                except ScenarioError:
                    raise error from None
        return self

    def _write(self, data: bytes) -> None:
        _refuse_newer(self.previous)
        make_folder(self.path.parent)
        old = contents(self.path)
        if old is not None and not self._is_sound(self.path):
            try:
                self.path.replace(unused_path(self.path.with_suffix(".damaged.json")))
            except OSError as error:
                raise unwritable(self.path, error) from None
            old = None
        replace_file(self.path, data, like=None if old else self.previous)
        self._written = self._file.seen = data
        if old:
            # The run is saved, even if the spare copy has to stay a decision older.
            with suppress(ScenarioError):
                replace_file(self.previous, old, like=self.path)

    def erase(self) -> None:
        """The last run erased stays beside the slot, in case of regret. Raises ScenarioError."""
        with saving_lock():
            for path in (self.path, self.previous):
                self._is_sound(path)
            if self.is_stale:
                raise refuse(
                    f"Slot {self.number}", "another window has just saved in it, so it was not erased"
                )
            try:
                for path in (self.previous, self.path):
                    with suppress(FileNotFoundError):
                        path.replace(self.path.with_suffix(".erased.json"))
            except OSError as error:
                raise refuse(str(self.path), f"cannot be erased: {error.strerror}") from None
            self._file.seen = None


def _in_free_slot(data: bytes) -> Slot:
    slot = next(slot for slot in map(Slot, count(1)) if slot.is_empty)
    slot._write(data)
    return slot
