"""The rulebook's order notation, read and written."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from components.grid import Action, Direction, Plan, Square
from systems.core.orders import OrderRefused, check_length, fold, shorten, suggest
from systems.zobo.geometry import DIRECTIONS

MAX_STEPS = 200
DELAY, WIND_UP = Action("delay"), Action("wind")
VERBS = ("move", "attack", "delay", "wind up", "flurry", "use", "escape")

_REPEAT = re.compile(r"(.*?) ?(?:[*×] ?| x ?)(-?\d+)")
_HITS = re.compile(r"(?:[x×*] ?)?(\d+)(?: (.*))?")
_WIND = re.compile(r"^wind[ -]?up\b")
_PLACE = re.compile(r"place(?: at)? (\d{1,4})[ ,]+(\d{1,4})")


@lru_cache(maxsize=4096)
def parse(line: str) -> Plan:
    """Read a line for its form alone. Skills stay among the steps until `legality` sorts them out."""
    check_length(line)
    orders = [order for part in fold(line).split(",") if (order := part.strip())]
    escape = orders[-1:] == ["escape"]
    steps: list[Action] = []
    for order in orders[:-1] if escape else orders:
        action, times = _read_order(order)
        steps += [action] * times
        if len(steps) > MAX_STEPS:
            raise OrderRefused(f"a turn holds at most {MAX_STEPS} steps")
    return Plan(tuple(steps), (), escape)


@lru_cache(maxsize=4096)
def _read_order(order: str) -> tuple[Action, int]:
    times = 1
    if (repeat := _REPEAT.fullmatch(order)) and repeat[1] != "flurry":
        order, times = repeat[1], _count(repeat[2])
    verb, _, rest = _WIND.sub("wind", order).partition(" ")
    match verb:
        case "move":
            return Action("move", _direction(verb, rest)), times
        case "attack":
            return Action("attack", _direction(verb, rest)), times
        case "delay" | "wind":
            return (DELAY if verb == "delay" else WIND_UP), times * (_count(rest) if rest else 1)
        case "flurry":
            if not (hits := _HITS.fullmatch(rest)):
                raise OrderRefused("Flurry needs a number of hits and then a direction, as in 'Flurry 3 Up'")
            return Action("flurry", _direction(verb, hits[2] or ""), _count(hits[1])), times
        case "use":
            name, _, last = rest.rpartition(" ")
            if name and last in DIRECTIONS:
                return Action("use", last, ability=name), times
            if not rest:
                raise OrderRefused("Use needs the id of an ability, as in 'Use sweep Left'")
            return Action("use", ability=rest), times
        case "escape":
            raise OrderRefused("Escape goes last in a line, by itself")
    raise OrderRefused(f"'{shorten(order)}' is not an order{suggest(verb, VERBS)}")


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_STEPS):
        raise OrderRefused(f"a count is a whole number from 1 to {MAX_STEPS}, not '{shorten(text, 20)}'")
    return int(text)


def _direction(verb: str, word: str) -> Direction:
    if word not in DIRECTIONS:
        problem = f"'{shorten(word)}' is not a direction" if word else f"{verb.title()} needs a direction"
        raise OrderRefused(problem + suggest(word, DIRECTIONS))
    return word


def is_orderable(ability: str) -> bool:
    """False for an id such as `lash left`, whose end a `Use` order would take for something else."""
    try:
        return parse(f"use {ability}").steps == (Action("use", ability=ability),)
    except OrderRefused:
        return False


def parse_place(line: str) -> Square:
    if not (found := _PLACE.fullmatch(fold(line))):
        raise OrderRefused("a placement is 'Place X Y', as in 'Place 2 5'")
    return int(found[1]), int(found[2])


def write_place(at: Square) -> str:
    return f"Place {at[0]} {at[1]}"


@lru_cache(maxsize=4096)
def _write_run(action: Action, times: int) -> str:
    if action.kind in ("delay", "wind"):
        verb = "Delay" if action.kind == "delay" else "Wind Up"
        return verb if times == 1 else f"{verb} {times}"
    detail = action.hits if action.kind == "flurry" else action.ability
    words = (action.kind.title(), detail, action.direction and action.direction.title())
    return " ".join(str(word) for word in words if word) + (f" * {times}" if times > 1 else "")


def write_actions(actions: Iterable[Action]) -> str:
    return ", ".join([_write_run(action, len([*run])) for action, run in groupby(actions)])


@lru_cache(maxsize=4096)
def write(plan: Plan) -> str:
    steps = write_actions(plan.steps)
    if not (plan.skills or plan.escape):
        return steps
    return ", ".join(filter(None, (write_actions(plan.skills), steps, "Escape" * plan.escape)))
