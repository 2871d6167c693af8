"""The settings' file. Whatever is wrong with it, the game goes on with the values that are good."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli

from game.platform.files import is_read_only, replace_file, unused_path
from game.platform.reading import decode
from game.platform.tracked import update_file
from game.settings import Settings
from game.ui.kit import keys

FORMAT = 1
MAX_BYTES = 20_000
MOST_FAULTS = 6
RANGES = {
    "volume": (0, 100),
    "effects_volume": (0, 100),
    "stings_volume": (0, 100),
    "music_volume": (0, 100),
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
    return f"{name} must be a {'whole ' if isinstance(default, int) else ''}number from {low} to {high}"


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


def _salvaged(data: bytes, faults: list[str]) -> dict[str, Any]:
    """The whole of a sound file, or those lines of a damaged one that can be read."""
    # Bytes that are not text at all may still hold good lines.
    text = data.decode(errors="replace")
    with suppress(*_UNPARSED):
        text = decode(data, "")
        return tomli.loads(text)
    found: dict[str, Any] = {}
    table, unread = found, []
    for number, line in enumerate(text.split("\n"), 1):
        is_heading = line.lstrip().startswith("[")
        try:
            read = tomli.loads(line + "\n")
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


def _edited(text: str, values: dict[str, Any], bindings: dict[str, str] | None) -> str:
    """The text with these values, and with these keys unless that is None. The rest stays as written."""
    # Most starts write nothing, and open sooner without it.
    import tomlkit

    document = tomlkit.parse(text)
    for name, value in ({"format": FORMAT} | values).items():
        if name in values or name not in document:
            document[name] = value
    if bindings is not None:
        written = document.setdefault("keys", {})
        for standard, key in bindings.items():
            if written.get(standard) != key:
                document["keys"][standard] = key
        for standard in written.keys() - bindings.keys():
            del document["keys"][standard]
    return tomlkit.dumps(document)


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # What went wrong in keeping the last change, if anything did.
        self.trouble = ""
        # Whether the file must be left as it is.
        self._is_spared = False
        # The window's settings when it last loaded or saved them. Only what differs from these is written.
        self._saved = Settings()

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
        loaded, told = self._load()
        self._saved = deepcopy(loaded)
        return loaded, told

    def _load(self) -> tuple[Settings, list[str]]:
        loaded, faults = Settings(), list[str]()
        try:
            data = self._read()
        except OSError as error:
            return loaded, self._spare(f"cannot be read ({error.strerror or error})")
        if len(data) > MAX_BYTES:
            faults.append(f"it is over {MAX_BYTES // 1000} kB")
        found = _salvaged(data[:MAX_BYTES], faults)
        for name, default in asdict(loaded).items():
            value = found.get(name, default)
            if name == "keys":
                loaded.keys = _bindings(value, faults)
            elif fault := _why_not(name, value, default):
                faults.append(fault)
            else:
                setattr(loaded, name, type(default)(value))
        # Whoever turned off all the sound that their file knows of wants silence.
        if "music_volume" not in found and not (loaded.effects_volume or loaded.stings_volume):
            loaded.music_volume = 0
        version = found.get("format", FORMAT)
        if type(version) is not int or version < 1:
            faults.append("format must be a whole number from 1")
        elif version > FORMAT:
            return loaded, self._spare("is from a newer Fivefold and is left as it is")
        return loaded, self._mend(loaded, found, faults) if faults else []

    def _mend(self, loaded: Settings, found: dict[str, Any], faults: list[str]) -> list[str]:
        listed = "; ".join(faults[:MOST_FAULTS]) + ("; and more" if len(faults) > MOST_FAULTS else "")
        told = [f"Your settings were damaged: {listed}.", "The good values were kept, and the rest reset."]
        if is_read_only(self.path):
            return told + self._spare("is read-only")

        def mended() -> bytes:
            replace_file(copy, self.path.read_bytes(), like=self.path)
            values = found | asdict(loaded) | {"format": FORMAT}
            return _edited("", values, None).encode()

        try:
            copy = unused_path(self.path.with_stem("settings-damaged"))
            update_file(self.path, mended)
        except (OSError, *_UNPARSED):
            return told + self._spare("cannot be mended")
        return [*told, f"The damaged file is now {copy}"]

    def save(self, settings: Settings) -> None:
        """Writes only what this window has changed. A failure is left in `trouble`."""
        if self._is_spared:
            return
        # Another window, or the user, may have damaged the file since it was loaded.
        _, damage = self._load()
        if self._is_spared:
            return
        try:
            update_file(self.path, lambda: self._with_changes(settings))
        except (OSError, *_UNPARSED) as error:
            self.trouble = f"The settings were not saved: {error}"
        else:
            self._saved, self.trouble = deepcopy(settings), " ".join(damage)

    def _with_changes(self, settings: Settings) -> bytes:
        text, before, now = decode(self._read(), str(self.path)), asdict(self._saved), asdict(settings)
        old_keys, new_keys, bindings = before.pop("keys"), now.pop("keys"), None
        if old_keys != new_keys:
            bindings = _bindings(tomli.loads(text).get("keys", {}), [])
            for standard in old_keys | new_keys:
                if (key := new_keys.get(standard, standard)) != old_keys.get(standard, standard):
                    bindings = keys.rebound(bindings, standard, key)
        changed = {name: value for name, value in now.items() if value != before[name]}
        # Left out, it would follow these two into silence at the next start.
        if changed.keys() & {"effects_volume", "stings_volume"} and "music_volume" not in tomli.loads(text):
            changed["music_volume"] = settings.music_volume
        edited = _edited(text.replace("\r\n", "\n"), changed, bindings)
        return (edited.replace("\n", "\r\n") if "\r\n" in text else edited).encode()
