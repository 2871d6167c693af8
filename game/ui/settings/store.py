"""The settings' file. Whatever is wrong with it, the game goes on with the values that are good."""

import tomllib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from game.history.files import unused_path, write_safely
from game.scenario.mistakes import ScenarioError, refuse
from game.settings import Settings
from game.ui.kit import keys

FORMAT = 1
MAX_BYTES = 20_000
MOST_FAULTS = 6
RANGES = {
    "volume": (0, 100),
    "effects_volume": (0, 100),
    "stings_volume": (0, 100),
    "ui_scale": (0.7, 1.5),
    "animation_speed": (0.5, 3),
}
_UNPARSED = (ValueError, RecursionError)


def _why_not(name: str, value: object, default: object) -> str:
    if isinstance(default, bool):
        return "" if isinstance(value, bool) else f"{name} must be true or false"
    low, high = RANGES[name]
    if isinstance(value, int | float) and type(value) in (int, type(default)) and low <= value <= high:
        return ""
    return f"{name} must be a {'whole ' * isinstance(default, int)}number from {low} to {high}"


def _bindings(table: object, faults: list[str]) -> dict[str, str]:
    if not isinstance(table, dict):
        faults.append("keys must be a table")
        return {}
    bindings: dict[str, str] = {}
    taken = set()
    for standard, key in table.items():
        if wrong := [
            each for each in (standard, key) if not (isinstance(each, str) and keys.is_movable(each))
        ]:
            faults.append(f"{wrong[0]!r:.30} is not a key that can be moved")
        elif key in taken:
            faults.append(f"the key {key!r} is given twice")
        else:
            bindings = keys.rebound(bindings, standard, key)
            taken.add(key)
    return bindings


def _salvaged(text: str, faults: list[str]) -> dict[str, Any]:
    """The whole of a sound file, or those lines of a damaged one that can be read."""
    with suppress(*_UNPARSED):
        return tomllib.loads(text)
    found: dict[str, Any] = {}
    table, unread = found, []
    for number, line in enumerate(text.split("\n"), 1):
        is_heading = line.lstrip().startswith("[")
        try:
            read = tomllib.loads(line + "\n")
        except _UNPARSED:
            unread.append(f"line {number} cannot be read")
            # What follows a damaged heading belongs nowhere.
            table = {} if is_heading else table
            continue
        if is_heading:
            name = next(iter(read))
            table = found[name] = found[name] if isinstance(found.get(name), dict) else {}
        else:
            table.update(read)
    faults += unread or ["it is not valid TOML"]
    return found


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # What went wrong in keeping the last change, if anything did.
        self.trouble = ""
        # Whether the file must be left as it is.
        self._is_spared = False

    def _read(self) -> bytes:
        """Raises OSError."""
        if not self.path.exists():
            return b""
        if not self.path.is_file():
            raise OSError("it is not a file")
        with self.path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)

    def _spare(self, why: str) -> list[str]:
        self._is_spared, self.trouble = True, f"{self.path} {why}, so changes last until you close the game."
        return [self.trouble]

    def load(self) -> tuple[Settings, list[str]]:
        """The good values, and what the user must be told."""
        loaded, faults = Settings(), list[str]()
        try:
            data = self._read()
        except OSError as error:
            return loaded, self._spare(f"cannot be read ({error.strerror or error})")
        if len(data) > MAX_BYTES:
            faults.append(f"it is over {MAX_BYTES // 1000} kB")
        found = _salvaged(data[:MAX_BYTES].decode("utf-8-sig", "replace"), faults)
        for name, default in asdict(loaded).items():
            value = found.get(name, default)
            if name == "keys":
                loaded.keys = _bindings(value, faults)
            elif fault := _why_not(name, value, default):
                faults.append(fault)
            else:
                setattr(loaded, name, type(default)(value))
        version = found.get("format", FORMAT)
        if type(version) is not int or version < 1:
            faults.append("format must be a whole number from 1")
        elif version > FORMAT:
            return loaded, self._spare("is from a newer Fivefold and is left as it is")
        return loaded, self._mend(loaded, found, faults) if faults else []

    def _mend(self, loaded: Settings, found: dict[str, Any], faults: list[str]) -> list[str]:
        listed = "; ".join(faults[:MOST_FAULTS]) + "; and more" * (len(faults) > MOST_FAULTS)
        told = [f"Your settings were damaged: {listed}.", "The good values were kept, and the rest reset."]
        try:
            copy = unused_path(self.path.with_stem("settings-damaged"))
            self.path.rename(copy)
        except (OSError, ScenarioError):
            return told + self._spare("cannot be mended")
        with suppress(ScenarioError):
            self._write(loaded, "", found)
        return [*told, f"The damaged file is now {copy}"]

    def save(self, settings: Settings) -> None:
        """Keeps the comments and the unknown keys that the file has now. A failure is left in `trouble`."""
        if self._is_spared:
            return
        try:
            # Another window, or the user, may have changed the file since it was loaded.
            _, damage = self.load()
            if not self._is_spared:
                self._write(settings, self._read().decode("utf-8-sig", "replace"), {})
                self.trouble = " ".join(damage)
        except (OSError, ScenarioError) as error:
            self.trouble = f"The settings were not saved: {error}"

    def _write(self, settings: Settings, text: str, others: dict[str, Any]) -> None:
        import tomlkit

        try:
            document = tomlkit.parse(text)
            document.update({"format": FORMAT} | others | asdict(settings) | {"format": FORMAT})
            data = tomlkit.dumps(document).encode()
        except _UNPARSED as error:
            raise refuse(str(self.path), f"cannot be rewritten: {error}") from None
        write_safely(self.path, data)
