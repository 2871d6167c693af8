"""The user's scenario files: those in their folder, and those that they lately opened from elsewhere."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from game.demos.talk import TALKS_FOLDER, is_talk
from game.errors import ScenarioError
from game.load.scenario import is_catalog, load_scenario
from game.load.shipped import BETWEEN
from game.platform.files import user_folder
from game.platform.name_lists import change_names, read_names
from game.platform.reading import MAX_BYTES, decode, read_bytes
from game.progress.keys import fight_key
from game.registry import rule_names
from game.scenario.scenario import Scenario
from game.ui.kit.disk import stamp
from systems.core.text import closest

MOST_REMEMBERED, MOST_LISTED = 20, 200
_OPENED = "opened.json"
_RULES = re.compile(r"^[ \t\"']*rules\W+(\w+)", re.IGNORECASE | re.MULTILINE)
_DEMO = re.compile(r"^[ \t\"']*kind\W+demo\b", re.IGNORECASE | re.MULTILINE)
_PUZZLE = re.compile(r"^[ \t\"']*kind\W+puzzle\b", re.IGNORECASE | re.MULTILINE)
_UNIT = re.compile(r"^[ \t]*\[\[\s*unit", re.IGNORECASE | re.MULTILINE)


def remember(path: Path) -> None:
    """Offer this scenario in the picker from now on. It is only a convenience, so it never fails."""
    with suppress(OSError, ValueError):
        latest = os.path.realpath(path)
        change_names(_OPENED, lambda names: list(dict.fromkeys((latest, *names)))[:MOST_REMEMBERED])


class OwnFight:
    """A file as it was when it was listed. It is loaded when it is first wanted."""

    def __init__(self, path: Path) -> None:
        self.path, self._stamps = path, {path: stamp(path)}
        try:
            text = decode(read_bytes(path, "", MAX_BYTES), "")
        except ScenarioError:
            text = ""
        # Read by pattern, so that a file that is not even TOML still finds its tab.
        named = _RULES.search(text)
        self._rules = closest(named[1].lower(), [*rule_names(), BETWEEN]) if named else None
        self.is_demo, self.is_puzzle = bool(_DEMO.search(text)), bool(_PUZZLE.search(text))
        self.is_talk = is_talk(path)
        self.is_catalog = not _UNIT.search(text) and is_catalog(path)

    def belongs_under(self, rules: str) -> bool:
        """A file that names no rule set is listed under all of them, so that its mistakes can be found."""
        return not (self.is_catalog or self.is_talk) and self._rules in (rules, None)

    @cached_property
    def loaded(self) -> Scenario | ScenarioError:
        try:
            scenario = load_scenario(self.path)
        except ScenarioError as error:
            # What would mend it may be a catalog's change, or a new file in a folder.
            files = [Path(mistake.file) for mistake in error.mistakes]
            with suppress(OSError):
                files += [self.path.parent, *list(self.path.parent.iterdir())[:MOST_LISTED]]
            self._stamps = {file: stamp(file) for file in files} | self._stamps
            return error
        self._stamps = {file: stamp(file) for file in scenario.files} | self._stamps
        return scenario

    @cached_property
    def key(self) -> str:
        """What its wins are remembered under."""
        return fight_key(self.loaded) if isinstance(self.loaded, Scenario) else ""

    @property
    def is_stale(self) -> bool:
        return any(stamp(file) != old for file, old in self._stamps.items())


def own_fights(listed: Iterable[OwnFight] = ()) -> list[OwnFight]:
    """The latest changed first. Those already `listed` are kept, unless their files have changed."""
    paths = [Path(name) for name in read_names(_OPENED)]
    for folder in ("scenarios", TALKS_FOLDER):
        with suppress(OSError):
            paths += [path for path in (user_folder() / folder).iterdir() if path.suffix.lower() == ".toml"]
    files = {Path(os.path.realpath(path)) for path in paths if os.path.isfile(path)}  # noqa: PTH113
    newest = sorted(files, key=lambda path: (stamp(path) or (0, 0), path), reverse=True)[:MOST_LISTED]
    kept = {fight.path: fight for fight in listed if not fight.is_stale}
    return [kept.get(path) or OwnFight(path) for path in newest]
