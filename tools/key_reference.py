"""The manual's page of keys, written from the models that check files."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from inspect import cleandoc

from pydantic import BaseModel

from game.edit.kinds import SCENERY, Kind, kinds_in, scenery
from game.load.shelf import rules_in_order
from game.registry import rule_format
from game.scenario.formats import RuleFormat
from game.scenario.house import shipped_house
from game.scenario.validate.effects import EffectModel
from game.scenario.validate.fields import MAX_NUMBER, Model
from game.scenario.validate.models import LOADER_KEYS, Header
from game.scenario.validate.validation import plain

ModelType = type[BaseModel]
SHARED = "All rule sets"
_INTRODUCTION = f"""# Keys

<!-- Written by `fivefold schema --markdown`. Change a description in its model, not here. -->

Every key of a scenario or a catalog. A key in **bold** is required, unless a catalog entry gives it.
A number with no upper limit here may be up to {MAX_NUMBER:,}, and a seed more.
A row with no meaning changes only the default or the choices of a key that its table inherits.
"""
# For the models whose names say too little.
_TITLES = {
    "Header": "Top level", "TurnsFile": "Top level, off the grid", "BoutFile": "Top level of a bout",
    "Entry": "Catalog entry", "UnitModel": "Unit", "PassiveModel": "Trigger", "OptionsModel": "Options",
    "GuideStep": "Lesson", "Paced": "Speed", "Shaped": "Shape", "Grants": "Abilities", "Borrower": "Mix keys",
    "Lent": "Lent numbers", "House": "House numbers", "Deed": "Action", "Entrant": "Unit",
    "DrivenEntrant": "Unit with Drive", "DrivenStart": "Start with Drive", "BoutLesson": "Lesson",
    "RowsLesson": "Lesson", "NamedAttack": "Attack", "Sheet": "Stats",
}  # fmt: skip
_HEAD = ("Key", "Takes", "Default", "Meaning")
_SORTS = {"switch": "true or false", "amount": "A number or dice", "text": "Text"}


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in (head, *rows)]
    lines.insert(1, " | ".join("---" for _ in head))
    return "".join(f"| {line} |\n" for line in lines) if len(lines) > 2 else ""


def _code(values: Iterable[object]) -> str:
    return ", ".join(f"`{value}`" for value in values if value != "")


def _default(kind: Kind) -> str:
    return "" if kind.default in (None, "", [], {}) else f"`{json.dumps(kind.default)}`"


def _ancestors(model: ModelType) -> list[ModelType]:
    return [base for base in model.__mro__[1:] if issubclass(base, Model) and base is not Model]


def _reachable(models: Iterable[ModelType]) -> Iterator[ModelType]:
    for model in models:
        yield model
        inner = (kind.innermost.model for kind in kinds_in(model).values())
        yield from _reachable(filter(None, inner))


def _place(model: ModelType) -> tuple[bool, bool, bool, int, str, str]:
    """The top level comes first, then the general before the special, each in the order of its source."""
    module = model.__module__
    names = list(vars(sys.modules[module]))
    line = names.index(model.__name__) if model.__name__ in names else len(names)
    is_special = ".validate." not in module
    return not issubclass(model, Header), is_special, ".bouts." in module, line, module, model.__name__


class _Page:
    """A key is listed once: a table leaves out what it inherits unchanged from another, and links there."""

    def __init__(self, forms: dict[str, RuleFormat]) -> None:
        self._forms = forms
        self._effects: dict[str, type[EffectModel]] = {}
        users: dict[ModelType, set[str]] = {}
        for rules, form in forms.items():
            for model in _reachable(
                (form.header, *(m for _, m in form.units.values()), *form.entries.values())
            ):
                if issubclass(model, EffectModel):
                    self._effects[rules] = model
                else:
                    users.setdefault(model, set()).add(rules)
        written = list(users)
        for model in written:
            for base in _ancestors(model):
                users.setdefault(base, set()).update(users[model])
        heirs = Counter(base for model in users for base in model.__bases__)
        shared = [m for m in users if heirs[m] > 1 and len(vars(m).get("__annotations__", ())) > 1]
        listed = {*written, *_reachable(shared)} & users.keys()
        # Each model that has a table, with its section.
        self._sections = {
            m: SHARED if len(users[m]) > 1 else min(users[m]) for m in sorted(listed, key=_place)
        }

    def _title(self, model: ModelType) -> str:
        name, section = model.__name__, self._sections[model]
        words = _TITLES.get(name, re.sub(r"(?<=.)(?=[A-Z])", " ", name).capitalize())
        if section != SHARED:
            return f"{section}: {'top level' if model is self._forms[section].header else words.lower()}"
        if name == "Lesson":
            return "Lesson, off the grid"
        return f"{words} in a bout" if ".bouts." in model.__module__ and "bout" not in words else words

    def _link(self, model: ModelType) -> str:
        title = self._title(model)
        anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        return f"[{title.rpartition(': ')[2].lower()}](#{anchor})"

    def _takes(self, kind: Kind) -> str:
        if kind.model:
            return "effect" if issubclass(kind.model, EffectModel) else self._link(kind.model)
        if kind.item:
            each = "any values" if kind.item.sort == "amount" else self._takes(kind.item)
            if kind.sort == "named":
                return f"By {_code(kind.choices) or 'name'}: {each}"
            return f"List (≤{kind.most:,.0f}): {each}" if kind.most < MAX_NUMBER else f"List: {each}"
        if kind.sort == "pair":
            return f"Two of {kind.limits}"
        return _code(kind.choices) or kind.limits or _SORTS[kind.sort]

    def _row(self, key: str, kind: Kind) -> tuple[str, ...]:
        kind = replace(kind, choices=scenery(key)) if key in SCENERY else kind
        about = ". ".join((kind.about, *(f"`{value}`: {text}" for value, text in kind.meanings)))
        return f"**`{key}`**" if kind.required else f"`{key}`", self._takes(kind), _default(kind), about

    def _model(self, model: ModelType) -> str:
        section, kinds = self._sections[model], kinds_in(model)
        bases = [base for base in _ancestors(model) if base in self._sections]
        nearest = [base for base in bases if not any(base in _ancestors(other) for other in bases)]
        form = self._forms.get(section)
        if form and model.__name__ == "House":
            house = plain(shipped_house(section))
            numbers = {key: value for key, value in house.items() if not isinstance(value, dict)}
            kinds = {
                key: replace(each, required=False, default=numbers.get(key)) for key, each in kinds.items()
            }
        inherited = {key: kind for base in reversed(bases) for key, kind in kinds_in(base).items()}
        rows = []
        for key, kind in kinds.items():
            if kind != (old := inherited.get(key)):
                row = self._row(key, kind)
                rows.append((*row[:3], "") if old and old.about == kind.about else row)
        notes = [" ".join(cleandoc(model.__doc__ or "").split())]
        if form:
            notes += [f"In a catalog: `[{kind}.ID]`." for kind, each in form.entries.items() if each is model]
            sides = [side for side, (_, each) in form.units.items() if each is model]
            notes += [f"A `[[unit]]` whose side is {' or '.join(sides)}."] if sides else []
        if nearest:
            notes.append(f"Has the keys of {' and '.join(map(self._link, nearest))}.")
        parts = f"### {self._title(model)}\n", " ".join(filter(None, notes)), _table(_HEAD, rows)
        return "\n".join(part.rstrip("\n") + "\n" for part in parts if part)

    def _effect_rows(self, rules: str) -> list[tuple[str, ...]]:
        model = self._effects[rules]
        rows: list[tuple[str, ...]] = []
        for name, effect in model.effect_classes.items():
            kinds = kinds_in(model.for_table({"do": name}))
            keys = []
            for key in effect.own_keys():
                label, takes, default, about = self._row(key, kinds[key])
                details = f"{takes}; {default}" if default else takes
                is_plain = key == "amount" and about.startswith("How much: ")
                keys.append(label if is_plain else f"{label} ({details}): {about}")
            rows.append((f"`{name}`", effect.description().removesuffix("."), "<br>".join(keys)))
        return rows

    def _effects_of(self, rules: str) -> Iterator[str]:
        yield f"### {rules}: effects\n"
        rows, common = self._effect_rows(rules), kinds_in(EffectModel)
        for other in list(self._forms)[: list(self._forms).index(rules)]:
            if set(theirs := self._effect_rows(other)) <= set(rows):
                rows = [row for row in rows if row not in theirs]
                yield f"Has the effects of [{other}](#{other}-effects).\n"
        yield _table(("`do`", "Does", "Its keys, with defaults"), rows)
        own = kinds_in(self._effects[rules]).items()
        yield _table(
            _HEAD, [self._row(key, each) for key, each in own if key != "do" and each != common.get(key)]
        )

    def parts(self) -> Iterator[str]:
        yield _INTRODUCTION
        yield (
            " · ".join(f"[{name}](#{name.lower().replace(' ', '-')})" for name in (SHARED, *self._forms))
            + "\n"
        )
        for section in (SHARED, *self._forms):
            yield f"## {section}\n"
            if form := self._forms.get(section):
                yield f"These keys may name a catalog entry in place of a table: {_code(form.references)}.\n"
            yield from (self._model(model) for model, its in self._sections.items() if its == section)
            if form:
                yield from self._effects_of(section)
                continue
            yield "### Units and entries in a file\n"
            yield _table(("Key", "Meaning"), [(f"`{key}`", about) for key, about in LOADER_KEYS.items()])
            yield "### Effect\n\nEach rule set lists its own. An `amount` is a whole number, or dice.\n"
            yield _table(_HEAD, [self._row(*each) for each in kinds_in(EffectModel).items()])


def key_reference() -> str:
    page = _Page({rules: rule_format(rules) for rules in rules_in_order()})
    return "\n".join(filter(None, page.parts())).rstrip("\n")
