"""A recording's scenario without its mods, so that it can be watched by someone who lacks them."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from pydantic import ValidationError

from game.registry import rule_format
from game.scenario.validate.fields import keys_of
from game.scenario.validate.validation import models_in, plain, word_of
from systems.core.text import titled

# Take the places of a missing mod's effect, and of a goal's conditions.
_NOTHING = {"do": "heal", "amount": 0}
_NEVER = {"after_turn": 10_000}
_GOALS = ("win", "lose", "bonus")


def without_mods(document: dict[str, Any], rules: str) -> dict[str, Any]:
    """Less its mods' keys, effects and conditions: enough to show its recorded events on."""
    form = rule_format(rules)
    document = {**plain(document), "mods": []}
    header, sides = keys_of(form.header), dict[Any, Any](form.units)
    goals = [(goal, dict(goal)) for kind in _GOALS for goal in document.get(kind, ())]
    tables = [(header["options"], document.get("options", {}))]
    tables += [(sides[word_of(unit["side"])][1], unit) for unit in document["unit"]]
    tables += [
        (model, each) for kind, model in form.entries.items() for each in document.get(kind, {}).values()
    ]
    for kind in (*_GOALS, "trigger"):
        tables += [(next(models_in(header[kind])), each) for each in document.get(kind, ())]
    for model, table in tables:
        _strip(model, table)
    for trigger in document.get("trigger", ()):
        effects = trigger.get("effects", ())
        trigger["effects"] = [{**e, "on": "everyone"} if e == _NOTHING else e for e in effects]
    _drop_unknown_counters(document)
    for goal, written in goals:
        if goal != written:
            asked = (titled(None, key.replace("_", " ")) for key in written if key not in ("id", "text"))
            goal.update(_NEVER, text=written.get("text") or ", ".join(asked)[:80])
    return document


def _strip(model: Any, table: dict[str, Any]) -> None:
    try:
        model.model_validate(table)
    except ValidationError as error:
        for detail in sorted(error.errors(), key=lambda detail: detail["loc"][-1] == "do"):
            *path, last = detail["loc"]
            holder: Any = reduce(lambda node, key: node[key], path, table)  # type: ignore[index]
            if last == "do":
                holder.clear()
                holder.update(_NOTHING)
            elif detail["type"] == "extra_forbidden":
                holder.pop(last, None)


def _tables_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _tables_in(inner)


def _drop_unknown_counters(document: dict[str, Any]) -> None:
    """Those that only a mod's code adds to."""
    tables = list(_tables_in(document))
    counted = {word_of(table.get("name")) for table in tables if word_of(table.get("do")) == "count"}
    conditions = [table["if"] for table in tables if isinstance(table.get("if"), dict)]
    for condition in (*conditions, *(goal for kind in _GOALS for goal in document.get(kind, ()))):
        if not counted.issuperset(map(word_of, condition.get("counters", ()))):
            del condition["counters"]
