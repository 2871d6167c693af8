"""One state of a file being edited, and what the loader makes of it."""

import pathlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import assets
from components.units import Side
from game.edit.toml_text import dig, parsed
from game.errors import Mistake, ScenarioError
from game.load.catalog import Catalog
from game.load.scenario import LoadedDraft, load_draft
from game.mods.files import mod_id
from game.mods.mod import Mod
from game.platform.files import user_folder
from game.registry import borrowable
from game.scenario.art.backgrounds import Background, background_named
from game.scenario.art.figures import STAND_INS
from game.scenario.formats import RuleFormat
from game.scenario.house import fill_house
from game.scenario.read.lines import Path
from game.scenario.read.source import Table
from game.scenario.scenario import Scenario
from systems.core.text import fold, titled

# How the loader starts a message: whose mistake it is, and then often the key.
_OPENING = re.compile(
    r"(?:(?P<kind>\w+) (?:'(?P<id>.*?)'|(?P<number>\d+))(?:, phase (?P<phase>\d+))?: )?"
    r"(?P<key>[\w.\[\]-]*)(?: '(?P<name>.*?)')?"
)
_RULE = re.compile(r"^(win|lose|bonus|trigger)\[(\d+)\](?:\.(?:\S*\.)?(\S+))? (?=(')?)")


def _rule_words(found: re.Match[str]) -> str:
    """A rule as the form lists it, in place of its whole path in the file."""
    rule = f"{f'way to {found[1]}' if found[1] in ('win', 'lose') else found[1]} {found[2]}"
    key = "" if found[4] else re.sub(r"s?\[(\d+)\]", r" \1", found[3] or "")
    return f"{rule}: {key} ".replace("  ", " ") if found[3] else f"{rule} "


class Problem(NamedTuple):
    message: str
    # Where it is, with the catalogs merged in, as in ("unit", 2, "weapon", "damage").
    path: Path


class Member(NamedTuple):
    """A unit, as far as it can be made out in a file that may not load."""

    number: int
    id: str
    name: str
    side: Side
    figure: str

    @property
    def path(self) -> Path:
        return "unit", self.number


@dataclass(frozen=True, eq=False)
class Revision:
    """Its text is valid TOML that names a rule set, and may be wrong in any other way."""

    text: str
    name: str
    # Its catalogs and figures are looked for beside this.
    path: pathlib.Path | None = None

    def rewritten(self, text: str) -> "Revision":
        return self if text == self.text else replace(self, text=text)

    def checked(self) -> "Revision":
        """Raises ScenarioError if it names no rule set, or has too many mistakes to go through."""
        _ = self.merged
        return self

    @cached_property
    def written(self) -> Table:
        return parsed(self.text, str(self.path or self.name))

    @cached_property
    def _loaded(self) -> LoadedDraft:
        return load_draft(self.written, self.name, self.path, self.folder)

    @property
    def folder(self) -> pathlib.Path:
        """That it is in, or will be saved in."""
        return self.path.parent if self.path else user_folder().absolute() / "scenarios"

    @property
    def background(self) -> Background | None:
        """Even while the file has mistakes elsewhere."""
        return background_named(str(self._loaded.library.table.get("background")))

    @property
    def rules(self) -> str:
        return self._loaded.library.rules

    @property
    def format(self) -> RuleFormat:
        return self._loaded.library.format

    @property
    def mods(self) -> tuple[Mod, ...]:
        """Without any that is missing or broken."""
        return self._loaded.library.mods

    @property
    def mod_names(self) -> list[str]:
        """The ids that the file asks for."""
        names = self.written.get("mods")
        return [mod_id(str(name)[:100]) for name in names] if isinstance(names, list) else []

    @property
    def absent_mechanics(self) -> list[str]:
        """Those that it could borrow, and does not."""
        mix = self.written.get("mix")
        mixed = [fold(str(name)) for name in (mix if isinstance(mix, list) else [mix])]
        return [name for name in borrowable(self.rules) if name not in mixed]

    @property
    def catalog(self) -> Catalog:
        return self._loaded.catalog

    @property
    def scenario(self) -> Scenario | None:
        return self._loaded.result if isinstance(self._loaded.result, Scenario) else None

    @property
    def title(self) -> str:
        title = self.written.get("title")
        return titled(" ".join(title.split()) if isinstance(title, str) else None, self.name)

    @cached_property
    def merged(self) -> Table:
        """The file with the catalogs' entries and the house numbers merged in."""
        merged = Table(self.written.origin)
        for key, value in self.written.items():
            merged.put(key, value, self.written.origins[key])
        if "house" in self.format.header.model_fields:
            fill_house(merged, self.rules)
        for kind in self.format.entries:
            if isinstance(group := self.written.get(kind), Table):
                merged[kind] = Table(group.origin)
                for key, entry in group.items():
                    whole = isinstance(entry, Table) and self.catalog.expand(kind, entry, entry.origin, "")
                    merged[kind].put(key, whole or entry, group.origins[key])
        units = self.written.get("unit")
        units = units if isinstance(units, list) and all(isinstance(unit, Table) for unit in units) else []
        kinds = self.format.units
        expanded = [self.catalog.expand(kinds[self._side(unit)][0], unit, unit.origin, "") for unit in units]
        merged.put("unit", expanded, self.written.locate(("unit",)))
        return merged

    def has_sheets(self, path: Path) -> bool:
        """Whether a path leads among the units or the file's own entries, which may build on catalogs."""
        return path[0] == "unit" or path[0] in self.format.entries

    def value(self, path: Path) -> Any:
        return dig(self.merged, path)

    @cached_property
    def members(self) -> list[Member]:
        if self.scenario:
            return [Member(n, u.id, u.name, u.side, u.figure) for n, u in enumerate(self.scenario.units)]
        figures, members = assets.names("figures", ".svg"), []
        for number, unit in enumerate(self.merged["unit"]):
            key, side = fold(str(unit.get("id", f"unit {number + 1}"))), self._side(unit)
            drawn = (name for name in (fold(str(unit.get("figure"))), key) if name in figures)
            name = titled(" ".join(str(unit.get("name", "")).split()), key)
            members.append(Member(number, key, name, side, next(drawn, STAND_INS[side])))
        return members

    @property
    def mistakes(self) -> list[Mistake]:
        return self._loaded.result.mistakes if isinstance(self._loaded.result, ScenarioError) else []

    @cached_property
    def problems(self) -> list[Problem]:
        return [self._locate(each) for each in self.mistakes]

    def problem_at(self, path: Path) -> str:
        """The first that is at a path or within it."""
        return next((each.message for each in self.problems if each.path[: len(path)] == path), "")

    def _locate(self, mistake: Mistake) -> Problem:
        if mistake.message.startswith("no unit is on"):
            # With no unit at all, it has no line of its own.
            return Problem(mistake.message, ("unit",))
        if (file := pathlib.Path(mistake.file)).suffix == ".py" and file != self.path:
            number = [n for n, name in enumerate(self.mod_names) if name == mod_id(file.stem)]
            where = f"{file.name}, line {mistake.line}" if mistake.line else file.name
            return Problem(f"the mod {where}: {mistake.message} (in {file.parent})", ("mods", *number[:1]))
        if mistake.message.startswith("the mod "):
            number = [
                n
                for n, name in enumerate(self.mod_names)
                if mod_id(mistake.message).startswith(f"the-mod-'{name}'")
            ]
            if number:
                return Problem(f"line {mistake.line}: {mistake.message}", ("mods", number[0]))
        source, opening = self.written.origin.source, _OPENING.match(mistake.message)
        assert opening
        here = mistake.file == source.name
        on_line = [path for path, line in source.lines.items() if here and line == mistake.line]
        line = max(on_line, key=len, default=())
        owner: Path = ()
        if opening["number"]:
            owner = "unit", int(opening["number"]) - 1
        elif opening["kind"] not in (None, "unit"):
            owner = opening["kind"], opening["id"]
        elif opening["id"] is not None:
            named = [member.path for member in self.members if member.id == opening["id"]]
            owner = line[:2] if line[:2] in named or not named else named[0]
        if opening["phase"]:
            owner = *owner, "phases", int(opening["phase"]) - 2
        if not owner and opening["key"] == "zone" and opening["name"]:
            return Problem(mistake.message, ("zone", opening["name"]))
        parts = re.findall(r"\[(\d+)\]|([^.\[\]]+)", opening["key"])
        key = (*owner, *(int(index) - 1 if index else name for index, name in parts))
        if not (parts and (self.value(key) is not None or " is missing" in mistake.message)):
            key = min(on_line, key=len, default=owner) if not owner else line[:3]
            key = key if key[: len(owner)] == owner else owner
        return Problem(_RULE.sub(_rule_words, mistake.message) if here else str(mistake), key)

    def _side(self, unit: Table) -> Side:
        return next((side for side in self.format.units if side == fold(str(unit.get("side")))), "enemy")
