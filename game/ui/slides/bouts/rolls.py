"""The dice that every bout has: the roll to hit, a die with no table, and the High Roll."""

from collections.abc import Sequence
from functools import partial

from components.units import Identity
from game.ui.battle.shared.dice import TUMBLE_TIME, Band
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, SP, TEXT, side_color
from game.ui.slides.bouts.causes import Cause, wide
from game.ui.slides.bouts.chips import paint_title
from game.ui.slides.bouts.dice import WIDTH, Throw, die_panel, paint_large_die, to_hit
from game.ui.slides.bouts.moment import Moment, Said
from systems.bouts.events import Aimed
from systems.core.events import Rolled
from systems.turn_order.events import MarkersArranged

_MOST_ROLLERS = 8
# Each die is its sides and its face.
_Roller = tuple[Identity, tuple[tuple[int, int], ...]]


def die_cause(throw: Throw, position: int = 0, name: str = "die") -> Cause:
    return Cause(position, partial(die_panel, throw, name=name))


def is_roll(moment: Moment, *purposes: str) -> bool:
    return isinstance(moment.event, Rolled) and moment.event.purpose in purposes


def hit_die(moment: Moment) -> list[Cause]:
    """Of the strike under way, if it needed a roll."""
    said = moment.next(Aimed) if is_roll(moment, "hit") else moment.in_order(Aimed)
    if said is None or not (aimed := said.event).sides:
        return []
    title = f"{moment.who(aimed.unit).name} rolls to hit {moment.who(aimed.target).name}"
    thrown = moment.last(Rolled, test=lambda rolled: rolled.purpose == "hit") or said
    return [die_cause(to_hit(title, aimed.sides, aimed.roll, aimed.chance), thrown.position, "hit")]


def read_die(said: Said[Rolled], title: str, bands: tuple[Band, ...] = (), note: str = "") -> Cause:
    rolled = said.event
    bands = bands or (Band(rolled.least, rolled.sides, "Counts as rolled", SP),)
    return die_cause(Throw(title, rolled.sides, rolled.value, bands, note), said.position)


def other_dice(moment: Moment) -> list[Cause]:
    """For a roll that the rule set has no panel of its own for, and for an order that dice have set."""
    event = moment.event
    if is_roll(moment, "initiative") or (isinstance(event, MarkersArranged) and event.totals):
        return _order_dice(moment)
    if isinstance(event, Rolled):
        return [read_die(Said(moment.position, event), f"{moment.who(event.unit).name} rolls")]
    return []


def _order_dice(moment: Moment) -> list[Cause]:
    dice: dict[str, list[tuple[int, int]]] = {}
    for position, event in enumerate(moment.events[: moment.position], 1):
        if isinstance(event, MarkersArranged) and position < moment.position:
            dice = {}
        if isinstance(event, Rolled) and event.purpose == "initiative":
            dice.setdefault(event.unit, []).append((event.sides, event.value))
    units = moment.event.order if isinstance(moment.event, MarkersArranged) else tuple(dice)
    rollers = tuple((moment.who(unit), tuple(dice[unit])) for unit in units if unit in dice)
    last = moment.last(Rolled)
    if not last or not 0 < len(rollers) <= _MOST_ROLLERS:
        return []
    return [wide("dice", 150, _paint_rollers, rollers, last.position)]


def _paint_rollers(canvas: Canvas, rollers: Sequence[_Roller], share: float) -> None:
    width = min(310, (WIDTH - 20) / len(rollers))
    for number, (who, dice) in enumerate(rollers):
        middle, color = WIDTH / 2 + (number + 0.5 - len(rollers) / 2) * width, side_color(who.side)
        label = canvas.fitting((f"{who.name} · d{dice[0][0]}",), width - 8, 26, "medium") or who.name
        paint_title(canvas, label, middle, 128, 26, color, width - 4, 0.5)
        size = min(116, (width - 8) / (1.3 * len(dice) - 0.3))
        for place, (sides, face) in enumerate(dice):
            x = middle + (place + 0.5 - len(dice) / 2) * size * 1.3
            since = share * TUMBLE_TIME if share else None
            paint_large_die(canvas, (x, 60), size, sides, face, GOLD if place else color, since)
            if place:
                canvas.text("→", x - size * 0.65, 60, 30, TEXT if share else DIM, align=0.5)
