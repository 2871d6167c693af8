"""Users' own figures. Each is named after its contents, so a name means one picture in every fight."""

import os
import re
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from game.errors import ScenarioError
from game.platform.reading import read_bytes
from game.scenario.art import backgrounds
from game.scenario.read.access import Folders, OutsideError, named_path, neighbours, permitted_path
from game.scenario.read.source import Table
from game.scenario.validate.validation import Report, show, show_path
from systems.core.text import closest, fold, shorten

KEY = "pictures"
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
MAX_FILE_BYTES = 20_000_000
MAX_TOTAL_BYTES = 8_000_000
MAX_FILES = 200
MAX_SECONDS = 30
NOT_CARRIED = "is not among the pictures that this fight carries"
# As they are kept: by name; and by the digest of the file that they were made from, or why it was refused.
_known: dict[str, bytes] = {}
_results: dict[bytes, bytes | str] = {}


def picture_named(figure: str) -> bytes | None:
    """A PNG, whatever it was made from. None for a shipped figure."""
    return _known.get(figure)


def with_figures(catalog: dict[str, Any]) -> dict[str, Any]:
    """Entries by kind and id, and the pictures that they name."""
    groups = {kind: group for kind, group in catalog.items() if kind != KEY}
    entries = [entry for group in groups.values() for entry in group.values()]
    names = (form.get("figure") for entry in entries for form in (entry, *entry.get("phases", ())))
    figures = {name: b64encode(_known[name]).decode() for name in names if name in _known}
    return groups | ({KEY: figures} if figures else {})


def figure_from_file(path: Path) -> str:
    """The name of a picture that no fight names. Raises ValueError, with words that follow its name."""
    return _remembered(path.name, _as_png(_read(path), path.suffix.lower()))


def _read(path: Path) -> bytes:
    try:
        return read_bytes(path, "", MAX_FILE_BYTES)
    except ScenarioError as error:
        raise ValueError(error.mistakes[0].message.removeprefix("the file ")) from None


def _as_png(data: bytes, suffix: str) -> bytes:
    # Most fights have no pictures, and start sooner without Pillow.
    from game.scenario.art import raster, svg

    return svg.drawn_png(data) if suffix == ".svg" else raster.small_png(data)


def _remembered(written: str, data: bytes) -> str:
    stem = re.sub(r"-[0-9a-f]{12}$", "", Path(written).stem.lower())
    name = f"{re.sub('[^a-z0-9]+', '-', stem)[:40]}-{sha256(data).hexdigest()[:12]}.png"
    _known[name] = data
    return name


class Pictures:
    """Those of one load: found beside the file that names them, or carried in the scenario itself."""

    def __init__(self, scenario: Table, report: Report, allow: Folders = ()) -> None:
        self._report, self._allow = report, allow
        self._carried = scenario.get(KEY, {})
        self.files: list[Path] = []
        self._seconds = 0.0
        # The name, or what is wrong, for each one that has been looked at.
        self._taken: dict[tuple[str, Path | None], str | ValueError] = {}
        if not (isinstance(self._carried, dict) and all(type(v) is str for v in self._carried.values())):
            report.add(scenario.origins[KEY].mistake(f"{KEY} must be a table of names and base64 text"))
            self._carried = {}

    def taken_from(self, file: Table, kinds: Iterable[str], folder: Path | None) -> Table:
        """A copy with each picture's name in place of its file's. With no folder, no file is read."""
        copied = copy(file)
        if isinstance(units := file.get("unit"), list):
            copied["unit"] = [self._named(unit, _label(unit, n), folder) for n, unit in enumerate(units, 1)]
        for kind in kinds:
            if isinstance(group := file.get(kind), Table):
                copied[kind] = copy(group)
                for key, entry in group.items():
                    copied[kind][key] = self._named(entry, f"{kind} '{shorten(key)}'", folder)
        return copied

    def _named(self, table: Any, label: str, folder: Path | None) -> Any:
        if isinstance(table, Table) and isinstance(table.get("phases"), list):
            table = copy(table)
            table["phases"] = [self._named(phase, label, folder) for phase in table["phases"]]
        written = table.get("figure") if isinstance(table, Table) else None
        if not (isinstance(written, str) and ("." in written or "/" in written)):
            return table
        return self._replaced(table, "figure", f"{label}: ", partial(self._take_once, folder=folder))

    def with_background(self, file: Table, folder: Path | None) -> Table:
        """Likewise, for the picture under the grid."""
        if not isinstance(file.get(backgrounds.KEY), str):
            return file
        return self._replaced(file, backgrounds.KEY, "", partial(self._take_background, folder=folder))

    def _take_background(self, written: str, folder: Path | None) -> str:
        backgrounds.check_ending(written)
        if fold(written) in self._carried:
            return backgrounds.from_copy(fold(written), _decoded(self._carried[fold(written)])).name
        if folder is None:
            raise ValueError(NOT_CARRIED)
        return backgrounds.from_file(self._find(folder, written)).name

    def _replaced(self, table: Table, key: str, label: str, take: Callable[[str], str]) -> Table:
        copied, written = copy(table), table[key]
        try:
            copied[key] = take(written.strip().replace("\\", "/"))
        except ValueError as problem:
            origin, subject = table.origins[key], f"{label}the {key} {show_path(written)}"
            if isinstance(problem, OutsideError):
                self._report.add(problem.mistake(origin, subject))
            else:
                self._report.add(origin.mistake(f"{subject} {problem}"))
            del copied[key]
        return copied

    def _take_once(self, written: str, folder: Path | None) -> str:
        if (written, folder) not in self._taken:
            if len(self._taken) >= MAX_FILES:
                raise ValueError(f"is over the limit of {MAX_FILES} pictures for a fight and its catalogs")
            try:
                self._taken[written, folder] = self._take(written, folder)
            except ValueError as problem:
                self._taken[written, folder] = problem.with_traceback(None)
        if isinstance(taken := self._taken[written, folder], ValueError):
            raise taken
        return taken

    def _take(self, written: str, folder: Path | None) -> str:
        suffix = written[written.rfind(".") :].lower()
        if suffix not in SUFFIXES:
            raise ValueError(f"must be a shipped figure, or a file that ends in one of {', '.join(SUFFIXES)}")
        if fold(written) in self._carried:
            data = self._kept(_decoded(self._carried[fold(written)]), suffix)
        elif folder is None:
            raise ValueError(NOT_CARRIED)
        else:
            data = self._kept(_read(self._find(folder, written)), suffix)
        return _remembered(written, data)

    def _kept(self, data: bytes, suffix: str) -> bytes:
        """Remembered by its digest, since an editor loads a file at every change."""
        digest = sha256(data).digest() + suffix.encode()
        if digest not in _results:
            if self._seconds > MAX_SECONDS:
                raise ValueError(f"is past the limit of {MAX_SECONDS} seconds for drawing a fight's pictures")
            start = time.monotonic()
            try:
                _results[digest] = _as_png(data, suffix)
            except ValueError as problem:
                _results[digest] = str(problem)
            self._seconds += time.monotonic() - start
        if isinstance(result := _results[digest], str):
            raise ValueError(result)
        return result

    def _find(self, folder: Path, written: str) -> Path:
        path = permitted_path(folder, written, self._allow)
        if not os.path.isfile(path):  # noqa: PTH113 (never raises, unlike Path.is_file)
            # Without their endings, which would make any two short names look alike.
            names = {fold(Path(name).stem): name for name in neighbours(folder, path, SUFFIXES)}
            meant = closest(path.stem, names)
            raise ValueError(
                "is not beside this file" + (f"; did you mean '{names[meant]}'?" if meant else "")
            )
        self.files.append(named_path(folder, written))
        return path

    def carry(self, document: Table, units: Sequence[Table]) -> None:
        """Put its background, and the pictures that these units and tiles use, into the document."""
        used: dict[str, bytes] = {}
        phases = [table["phases"] for table in units if isinstance(table.get("phases"), list)]
        for unit in (*units, *(phase for each in phases for phase in each if isinstance(phase, Table))):
            if isinstance(name := unit.get("figure"), str) and name in _known:
                used[name] = _known[name]
                if sum(map(len, used.values())) > MAX_TOTAL_BYTES:
                    problem = f"the figures of this fight come to over {MAX_TOTAL_BYTES // 1_000_000} MB"
                    self._report.add(unit.origins["figure"].mistake(f"{problem}; use fewer or simpler ones"))
                    return
        if background := backgrounds.background_named(str(document.get(backgrounds.KEY))):
            used[background.name] = background.copy
        if used:
            document.put(
                KEY, {name: b64encode(data).decode() for name, data in used.items()}, document.origin
            )


def _label(unit: Any, number: int) -> str:
    key = unit.get("id") if isinstance(unit, Table) else None
    return f"unit {show(fold(key)) if isinstance(key, str) else number}"


def _decoded(text: str) -> bytes:
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise ValueError("is damaged: it is not base64") from None
