"""Validates tables against models, and says what is wrong in a designer's words."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from components.effects import Condition
from game.errors import MOST_SHOWN, Mistake, ScenarioError
from game.scenario.read.lines import Path
from game.scenario.read.source import Table
from game.scenario.validate.fields import Model, keys_of
from game.scenario.validate.headings import heading_hint
from systems.core.pauses import may_pause
from systems.core.text import closest, fold, shorten, suggest

M = TypeVar("M", bound=Model)
QUOTE = "'"
_PERCENTAGES = frozenset(("below", "reflects", "shares"))
_EXPECTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table in {braces}",
}


class Report:
    """Collects the mistakes of one load. A catalog's mistake is told once, however many units use it."""

    def __init__(self) -> None:
        self._found: dict[object, Mistake] = {}
        # Once it is known: the rule set whose headings a mistake may use.
        self.rules = ""

    @property
    def mistakes(self) -> list[Mistake]:
        return list(self._found.values())

    def add(self, mistake: Mistake, same_as: object = None) -> None:
        self._found.setdefault(same_as or mistake, mistake)
        if len(self._found) > MOST_SHOWN:
            raise ScenarioError(self.mistakes)


class Subject:
    """A table being checked, and what to call it in messages."""

    def __init__(self, report: Report, table: Table, label: str = "", also_knows: Iterable[str] = ()) -> None:
        self.report, self.table, self.label = report, table, label
        self._also_knows = tuple(also_knows)
        # False once a bad value has been dropped: checks that depend on it would only mislead.
        self.whole = True
        # The ids that only the whole fight can check: where each is, what it names, and the id.
        self.references: list[tuple[Path, str, str]] = []
        # The conditions of its passives and abilities.
        self.watched: list[Condition] = []

    def flag(self, path: Path, problem: str, lines_below: int = 0) -> None:
        origin = self.table.locate(path)
        mistake = origin.mistake(f"{self.label}: {problem}" if self.label else problem, lines_below)
        self.report.add(mistake, (origin, lines_below, problem.removeprefix(dotted(path))))

    def validate(self, model: type[M]) -> M | None:
        """The table as a model, less its bad values, so that later checks can still find the rest."""
        data: Any = self.table
        for attempt in range(8):
            may_pause()
            try:
                return model.model_validate(data)
            except ValidationError as error:
                details = error.errors(include_url=False)
            self.whole = False
            if attempt == 0:
                data = plain(data)
                for detail in details:
                    # pydantic marks a mistake in a table's key, not its value, with a last "[key]".
                    in_key = detail["loc"][-1:] == ("[key]",) and detail["type"] != "extra_forbidden"
                    path = detail["loc"][:-1] if in_key else detail["loc"]
                    if problem := self._explain(model, path, detail):
                        self.flag(path, problem)
            for detail in details:
                _drop(data, detail["loc"][:-1] if detail["type"] == "missing" else detail["loc"])
        return None

    def _explain(self, model: type[Model], path: Path, detail: ErrorDetails) -> str | None:
        name, kind, value, context = dotted(path), detail["type"], detail["input"], detail.get("ctx", {})
        holder = _model_at(model, path[:-1], self.table)
        if kind == "extra_forbidden":
            if reason := holder.why_unknown(str(path[-1])):
                return f"{name} {reason}"
            if path[-1] in ("condition", "conditions", "only_if", "requires") and "if" in keys_of(holder):
                return f"{name} is not a known key; did you mean 'if'?"
            known = [*keys_of(holder), *(self._also_knows if len(path) == 1 else ())]
            hint = heading_hint(self.report.rules, holder, str(path[-1]), value)
            return f"{name} is not a known key{hint or suggest(str(path[-1]), known)}"
        if kind == "missing":
            unknown = islice((key for key in value if key not in keys_of(holder)), MOST_SHOWN)
            misspelt = any(closest(key, [str(path[-1])]) for key in unknown)
            return None if misspelt else f"{name} is missing; {holder.why_needed()}"
        if kind == "literal_error" and path[-1:] == ("when",) and isinstance(value, dict):
            return f"{name} takes a moment, such as 'turn-end'; a condition goes under `if`"
        if kind == "literal_error":
            choices = filter(None, re.findall("'(.*?)'", context["expected"]))
            return f"{name} cannot be {show(value)}{suggest(show(value).strip(QUOTE), choices)}"
        if kind in _EXPECTED:
            way = holder.how_to_write(str(path[-1]), value) if path else None
            if path[-1:] == ("if",):
                way = _model_at(model, path, self.table).how_to_write("if", value)
            elif _PERCENTAGES.intersection(path[-2:]) and isinstance(value, float) and 0 < value < 1:
                way = f"it is a percentage, so did you mean {round(value * 100)}?"
            hint = f"; {way}" if way else _retyped(kind, value)
            return f"{name} must be {_EXPECTED[kind]}, not {show(value)}{hint}"
        if kind == "greater_than_equal":
            least = show(context["ge"]).removesuffix(".0")
            return f"{name} is {show(value)}, under the limit; use {least} or more"
        if kind == "less_than_equal":
            most = show(context["le"]).removesuffix(".0")
            return f"{name} is {show(value)}, over the limit; use {most} or less"
        if kind in ("too_long", "string_too_long", "too_short"):
            noun = "characters" if isinstance(value, str) else "items"
            limit = (
                f"at least {context['min_length']}"
                if kind == "too_short"
                else f"at most {context['max_length']}"
            )
            return f"{name} takes {limit} {noun}, not {len(value)}"
        return f"{name} {context.get('error', detail['msg'])}"


def dotted(path: Path) -> str:
    return shorten(
        "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in path).lstrip("."), 90
    )


def show(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return f"'{shorten(value)}'" if isinstance(value, str) else shorten(str(value))


def show_path(written: str) -> str:
    """With room for its end, which is the part that tells."""
    return f"'{shorten(written, 300)}'"


def refuse_newer(file: Table, newest: int) -> None:
    if type(version := file.get("format")) is int and version > newest:
        problem = f"format {show(version)} is newer than this Fivefold reads ({newest}); update the game"
        raise ScenarioError([file.origins["format"].mistake(problem)])


def word_of(value: Any) -> str:
    """A keyword that has not been validated yet, and so may be anything."""
    return fold(show(value).strip(QUOTE))


def plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def _retyped(kind: str, value: Any) -> str:
    if isinstance(value, str) and kind in ("int_type", "float_type") and re.fullmatch(r" *-?[\d.]+ *", value):
        return f"; did you mean {shorten(value.strip())}, without quotes?"
    if (
        isinstance(value, str)
        and kind == "int_type"
        and (found := re.fullmatch(r" *(-?\d{1,7}) *% *", value))
    ):
        return f"; did you mean {found[1]}, without quotes or %?"
    if isinstance(value, dict) and kind == "list_type":
        return "; put it in [brackets], or under a line in [[double brackets]]"
    if isinstance(value, str) and kind == "list_type":
        return f'; did you mean ["{shorten(value)}"]?'
    if isinstance(value, float) and kind == "int_type" and abs(value) < 1e9:
        return f"; did you mean {round(value)}?"
    return ""


def _drop(data: Any, path: Path) -> None:
    """Remove the innermost key on a path. A list goes whole, so that no item is renumbered."""
    holder, doomed = None, None
    for key in path:
        if isinstance(data, dict) and key in data:
            holder, doomed, data = data, key, data[key]
        elif isinstance(data, list) and isinstance(key, int) and key < len(data):
            data = data[key]
        elif isinstance(data, dict) and key != "[key]":
            return
    if holder is not None:
        del holder[doomed]


def models_in(annotation: Any) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)


def _model_at(model: type[Model], path: Path, value: Any) -> type[Model]:
    """The model of the table at a path in `value`."""
    for key in path:
        if isinstance(key, str) and key in keys_of(model):
            model = next(models_in(keys_of(model)[key]), model)
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int):
            value = value[key]
    return model.for_table(value)
