"""The rulebook's order notation, read and written."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from components.grid import Action, Direction, Plan, Square
from systems.core.chat import split_orders
from systems.core.orders import OrderRefused, check_length
from systems.core.text import fold, shorten, suggest
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.squares import NAME, read_square, square_name

MAX_STEPS = 200
DELAY, WIND_UP = Action("delay"), Action("wind")
VERBS = ("move", "attack", "delay", "wind up", "flurry", "use", "escape")

_ALIASES = {"atk": "attack", "wait": "delay", "windup": "wind", "mv": "move"}
_OPENERS = ("move", "attack", "delay", "wind", "flurry", "use", "escape", "pass", "skip", *_ALIASES)
_COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FILLER = re.compile(r"\b(?:times?|squares?|spaces?|tiles?|steps?|hits?|for|to|the)\b|[()]")
_AND = re.compile(rf" and (?=(?:{'|'.join(_OPENERS)})\b)")
_FIRST_REPEAT = re.compile(r"(\d+) ?(?:[x×*]|times) ?(.+)")
_LAST_REPEAT = re.compile(r"(.+?) ?(?:[*×] ?| \(?x ?)(-?\d+)\)?")
_NUMBER = re.compile(r"[x×*]?(-?[\d.]+)[x×]?")
_WIND = re.compile(r"^wind[ -]up\b")
_USE = re.compile(rf"(.+) ({'|'.join(DIRECTIONS)})(?: (\d+[x×]?|\w+ times|once|twice|thrice))?")
# An order as `write` gives it. Every bot's is, and it needs none of the slow search for a chat's habits.
_WRITTEN_WORD = r" (?:Up|Down|Left|Right|\d+|\* \d+)"
_AS_WRITTEN = re.compile(
    rf"(?:Move|Attack|Flurry|Delay|Wind|Use (?!then)[a-z][a-z0-9-]*)(?:{_WRITTEN_WORD})*", re.ASCII
)
_ESCAPE = ", Escape"
_PLACE = re.compile(r"place(?: at)? [\[(]?(\d{1,4})[ ,]+(\d{1,4})[\])]?\.?")
_PLACE_BY_NAME = re.compile(rf"(?:(?:place|move|start)(?: at| on| to)? )?\(?({NAME})\)?[.!]?")
# Without its "to", `Move D 2` is more likely a short Down.
_MOVE_TO = re.compile(rf"(?:move|mv) (?:(?:on|in)?to (?:square )?|(?=[a-z]+\d))\(?(?!up|to)({NAME})\)?")

# From the steps so far and a square, the steps that lead there.
Router = Callable[[Sequence[Action], Square], Sequence[Action]]


class NeedsBoard(OrderRefused):
    """The line names a square, and was read with no Router."""


def parse(line: str, route: Router | None = None) -> Plan:
    """Read a line for its form alone. Skills stay among the steps until `legality` sorts them out."""
    check_length(line)
    as_written = [*map(_as_written, line.removesuffix(_ESCAPE).split(", "))]
    if all(as_written) and sum(map(len, as_written)) <= MAX_STEPS:
        return Plan(tuple(chain.from_iterable(as_written)), (), line.endswith(_ESCAPE))
    orders = _split(line)
    escape = orders[-1:] == ["escape"]
    if escape or orders[-1:] in (["pass"], ["skip"]):
        orders.pop()
    steps: list[Action] = []
    for order in orders:
        if found := _MOVE_TO.fullmatch(order):
            to = read_square(found[1])
            if route is None:
                raise NeedsBoard(f"give the way to {square_name(to)} in directions, as in 'Move Up 2'")
            steps += route(steps, to)
            continue
        action, times = _read_order(order)
        if len(steps) + times > MAX_STEPS:
            raise OrderRefused(f"a turn holds at most {MAX_STEPS} steps")
        steps += [action] * times
    return Plan(tuple(steps), (), escape)


@lru_cache(maxsize=4096)
def _as_written(order: str) -> tuple[Action, ...]:
    """Its steps. None at all unless `write` could have put it so."""
    try:
        action, times = _read_order(order.lower()) if _AS_WRITTEN.fullmatch(order) else (DELAY, 0)
    except OrderRefused:
        return ()
    return (action,) * times


def _split(line: str) -> list[str]:
    orders: list[str] = []
    for order in split_orders(line, _OPENERS):
        # An ability's id may be "hit and move".
        orders += [order] if order.startswith("use ") else _AND.split(order)
    return orders


@lru_cache(maxsize=4096)
def _read_order(order: str) -> tuple[Action, int]:
    repeats = []
    if found := _FIRST_REPEAT.fullmatch(order):
        order, repeats = found[2], [_count(found[1])]
    if found := _LAST_REPEAT.fullmatch(order):
        order, repeats = found[1], [*repeats, _count(found[2])]
    verb, _, rest = _WIND.sub("wind", order).partition(" ")
    verb = _ALIASES.get(verb, verb)
    if verb in ("escape", "pass", "skip"):
        instead = "" if verb == "escape" else "; to let one step go by, write Delay"
        raise OrderRefused(f"{verb.title()} goes last in a line, by itself{instead}")
    if verb.isdecimal() and rest.startswith(_OPENERS):
        choices = f"'{shorten(f'{verb}x {rest}')}' or '{shorten(f'{verb}. {rest}')}'"
        raise OrderRefused(f"'{shorten(verb)}' could be a count or a number in a list; write {choices}")
    if not _words_and_counts(order)[0]:
        raise OrderRefused(f"the count '{shorten(order)}' stands alone; put it with its order")
    if verb not in _OPENERS:
        raise OrderRefused(f"'{shorten(order)}' is not an order{suggest(verb, VERBS)}")
    if verb == "use":
        action, counts = _read_use(rest)
        counts += repeats
    else:
        words, counts = _words_and_counts(rest)
        action, counts = _read_action(verb, words, counts + repeats)
    # `Delay 2 * 3` repeats a wait of two steps, but `Move 2 Down 3` means nothing.
    if len(counts) > (2 if verb in ("delay", "wind") and repeats else 1):
        raise OrderRefused(f"'{shorten(order)}' says how many times twice; keep one count")
    return action, math.prod(counts)


def _read_action(verb: str, words: str, counts: list[int]) -> tuple[Action, list[int]]:
    """The action, and the counts that are left to repeat it."""
    if verb in ("delay", "wind"):
        if words:
            _count(words)
        return (DELAY if verb == "delay" else WIND_UP), counts
    if verb != "flurry":
        return Action("move" if verb == "move" else "attack", _direction(verb, words)), counts
    if not counts:
        raise OrderRefused("Flurry needs a number of hits and a direction, as in 'Flurry 3 Up'")
    return Action("flurry", _direction(verb, words), counts[0]), counts[1:]


def _read_use(rest: str) -> tuple[Action, list[int]]:
    """An id may end in a number or in "twice", so such a count comes only after a direction."""
    if not rest:
        raise OrderRefused("Use needs the id of an ability, as in 'Use ID Left'")
    if found := _USE.fullmatch(rest):
        words, counts = _words_and_counts(found[3] or "")
        if not words:
            return Action("use", _direction("use", found[2]), ability=found[1]), counts
    return Action("use", ability=rest), []


def _words_and_counts(text: str) -> tuple[str, list[int]]:
    words, counts = [], []
    for word in _FILLER.sub(" ", text).split():
        if number := _NUMBER.fullmatch(word):
            counts.append(_count(number[1]))
        elif word in _TIMES or word in _NUMBERS:
            counts.append(_TIMES.get(word) or _NUMBERS.index(word) + 1)
        elif word not in ("x", "×", "*"):
            words.append(word)
    return " ".join(words), counts


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_STEPS):
        raise OrderRefused(f"a count is a whole number from 1 to {MAX_STEPS}, not '{shorten(text, 20)}'")
    return int(text)


def _direction(verb: str, word: str) -> Direction:
    word = _COMPASS.get(word, word)
    if word not in DIRECTIONS:
        problem = f"'{shorten(word)}' is not a direction" if word else f"{verb.title()} needs a direction"
        raise OrderRefused(problem + suggest(word, DIRECTIONS))
    return word


def is_orderable(ability: str) -> bool:
    """False for an id such as `lash left`, whose end a `Use` order would take for something else."""
    try:
        return parse(f"use {ability}").steps == (Action("use", ability=ability.rstrip(" .")),)
    except OrderRefused:
        return False


def parse_place(line: str) -> Square:
    if not (found := _PLACE.fullmatch(fold(line))):
        if found := _PLACE_BY_NAME.fullmatch(fold(line)):
            return read_square(found[1])
        raise OrderRefused("a placement names a square, as in 'Place C6' or 'Place 2 5'")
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
    orders: list[str] = []
    last, times = "", 0
    for action in actions:
        if (order := _write_run(action, 1)) == last:
            times += 1
            orders[-1] = _write_run(action, times)
        else:
            last, times = order, 1
            orders.append(order)
    return ", ".join(orders)


@lru_cache(maxsize=4096)
def write(plan: Plan) -> str:
    steps = write_actions(plan.steps)
    if not (plan.skills or plan.escape):
        return steps
    return ", ".join(filter(None, (write_actions(plan.skills), steps, "Escape" if plan.escape else "")))
