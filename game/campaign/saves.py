"""Save slots. Whenever the game stops, a slot's file or the one before it is whole."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw, Struct, json

from game.campaign.journey import Journey
from game.campaign.load import load_embedded
from game.campaign.state import Run
from game.history.files import unused_path, user_folder, write_safely
from game.scenario.mistakes import ScenarioError, refuse
from game.scenario.source import read_bytes

KIND, FORMAT = "fivefold-campaign-save", 1
SLOTS = (1, 2, 3)
MAX_BYTES = 4_000_000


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


def _body(path: Path) -> _Body:
    data, name = read_bytes(path, str(path), MAX_BYTES), str(path)
    try:
        version = json.decode(data, type=_Version)
        if version.kind == KIND and version.format > FORMAT:
            problem = f"was saved by a newer Fivefold (format {version.format}); update the game to open it"
            raise NewerSave(refuse(name, problem).mistakes)
        file = json.decode(data, type=_File)
        if file.kind == KIND and sha256(file.save).hexdigest() == file.digest:
            return json.decode(file.save, type=_Body)
    except (DecodeError, RecursionError, UnicodeError):
        pass
    raise refuse(name, "is damaged")


def read_save(path: Path) -> Journey:
    """Raises ScenarioError."""
    body = _body(path)
    return Journey(load_embedded(body.campaign, body.name, str(path)), body.run)


class Slot:
    def __init__(self, number: int) -> None:
        self.number = number
        self.path = user_folder() / "campaign" / f"slot-{number}.json"
        self.previous = self.path.with_suffix(".previous.json")
        self._draft = self.path.with_suffix(".new")

    @property
    def saved_at(self) -> float:
        try:
            return self.path.stat().st_mtime
        except OSError:
            return 0

    def load(self) -> Loaded | None:
        """None if it is empty. Raises ScenarioError, and changes no file."""
        if not (present := [path for path in (self.path, self.previous) if os.path.lexists(path)]):
            return None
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
        return Loaded(
            journey, "The latest save is missing, so this is the one before it." * (self.path not in present)
        )

    def save(self, journey: Journey) -> None:
        """Raises ScenarioError, and then the slot is as it was."""
        old_file_goes_to: Path | None = None
        if os.path.lexists(self.path):
            try:
                _body(self.path)
                old_file_goes_to = self.previous
            except NewerSave:
                raise
            except ScenarioError:
                old_file_goes_to = unused_path(self.path.with_suffix(".damaged.json"))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_safely(self._draft, encode(journey))
            if old_file_goes_to:
                self.path.replace(old_file_goes_to)
            self._draft.replace(self.path)
        except OSError as error:
            raise refuse(str(self.path), f"cannot be written: {error.strerror}") from None

    def erase(self) -> None:
        """The last run erased stays beside the slot, in case of regret. Raises ScenarioError."""
        for path in (self.path, self.previous):
            try:
                _body(path)
            except NewerSave:
                raise
            except ScenarioError:
                continue
        try:
            for path in (self.previous, self.path):
                with suppress(FileNotFoundError):
                    path.replace(self.path.with_suffix(".erased.json"))
        except OSError as error:
            raise refuse(str(self.path), f"cannot be erased: {error.strerror}") from None
