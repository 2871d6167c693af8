"""Tempo's causes: the race on the clock, a move's numbers, its dice, and its damage step by step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from components.tempo import Move
from game.ui.battle.shared.dice import Band
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, ELEMENT, GOLD, SP, TEXT
from game.ui.slides.bouts.causes import Cause, wide
from game.ui.slides.bouts.chips import FactChip, chips_cause, paint_cell, paint_title, row
from game.ui.slides.bouts.lanes import race_cause
from game.ui.slides.bouts.moment import Moment, Said
from game.ui.slides.bouts.rolls import hit_die, is_roll, other_dice, read_die
from systems.bouts.events import Aimed, Critical, Used
from systems.core.arithmetic import ROUNDED, Term, number_text, plain, term_text
from systems.core.events import Damaged, Rolled
from systems.mechanics.momentum import MomentumSpent
from systems.tempo.calculations import TempoUnit, stat_of
from systems.turn_order.events import TurnOpened


class Link(NamedTuple):
    """One factor of the damage, and what it leaves."""

    label: str
    factor: str
    value: int


class Chain(NamedTuple):
    links: tuple[Link, ...]
    # How many of them are known by this caption.
    reached: int


def causes(moment: Moment) -> Sequence[Cause]:
    event = moment.event
    if moment.points_at("signature") and (race := race_cause(moment)):
        return race
    match event:
        case Used():
            return [*_move(moment), *_chain(moment)]
        case Aimed() | Rolled(purpose="hit"):
            return hit_die(moment)
        case Critical() | Rolled(purpose="crit" | "spread") if said := moment.in_order(Rolled):
            return [_die(said), *_chain(moment)]
        case Damaged() if moment.used and moment.used.event.name == event.label:
            return _chain(moment) or _move(moment, event.unit)
    units = [moment.state.units[name] for name in moment.pointed] if moment.position == 0 else []
    return other_dice(moment) or chips_cause("sheet", [row(u.identity, _sheet(moment, u)) for u in units])


def _die(said: Said[Rolled]) -> Cause:
    rolled = said.event
    if rolled.purpose == "crit":
        bands = Band(1, 1, "Critical", GOLD), Band(2, rolled.sides, "Normal", SP)
        return read_die(said, "For a critical hit", bands)
    return read_die(said, "The spread", (Band(rolled.least, rolled.sides, "percent of the damage", SP),))


def _type(label: str, kind: str, is_lit: bool, value: str = "") -> FactChip:
    return FactChip(label, value or kind.title(), DAMAGE_ICONS[kind], ELEMENT[kind], is_lit)


def _sheet(moment: Moment, unit: TempoUnit) -> Iterator[FactChip]:
    for name, value in (("Level", unit.identity.level), ("Speed", unit.initiative.speed)):
        if moment.mentions(name) or not unit.sheet.types:
            yield FactChip(name, str(value), is_lit=moment.mentions(name))
    yield from (_type("Type", kind, moment.mentions(kind)) for kind in unit.sheet.types)
    for kind, factor in unit.sheet.takes:
        yield _type(f"From {kind.title()}", kind, moment.mentions(kind), f"×{number_text(plain(factor))}")


def _move(moment: Moment, target: str = "") -> list[Cause]:
    assert moment.used
    used, units, named = moment.used.event, moment.state.units, moment.mentions
    user, foe = units.get(used.unit), units.get(target or used.targets[0])
    move: Move | None = next((m for m in user.sheet.moves if m.id == used.id), None) if user else None
    if move is None or foe is None:
        return []
    chips = [_type("Move", move.type, named(move.type))] if move.type else []
    if move.type and (factor := dict(foe.sheet.takes).get(move.type)):
        label = f"On {' and '.join(map(str.title, foe.sheet.types))}"
        chips.append(FactChip(label, f"×{number_text(plain(factor))}", is_lit=True))
    turn = moment.last(TurnOpened)
    if spent := moment.last(MomentumSpent, turn.position if turn else 0):
        combos = (combo for combo in move.combos if combo.kind == spent.event.token.kind)
        chips += (
            FactChip(f"{c.kind.title()} combo", f"+{c.power}% power", "combo", GOLD, True) for c in combos
        )
    if used.manner:
        chips.append(FactChip("Style", used.manner.title(), is_lit=True))
    numbers = {"Power": move.power, "Accuracy": move.accuracy if move.aim in ("foe", "foes") else 0}
    others = {
        "Level": user.identity.level,
        "Attack": stat_of(user, "attack"),
        "Defense": stat_of(foe, "defense"),
    }
    numbers |= {name: value for name, value in others.items() if named(name)}
    chips += (FactChip(name, str(value), is_lit=named(name)) for name, value in numbers.items() if value)
    return chips_cause("move", [row(user.identity, chips, move.name)] if chips else [])


def _links(terms: Sequence[Term]) -> tuple[Link, ...]:
    links = [Link("Base", "", int(terms[0].value))]
    for term in terms[1:]:
        if term.label == ROUNDED:
            links[-1] = links[-1]._replace(value=int(term.value))
        elif term.op == "x":
            links.append(Link(term.label, term_text(term), round(links[-1].value * term.value)))
        else:
            links.append(Link(term.label, "", int(term.value)))
    return tuple(links)


def _chain(moment: Moment) -> list[Cause]:
    """Only where captions stop at the dice of this strike."""
    if (used := moment.used) is None:
        return []
    event = moment.event
    said = Said(moment.position, event) if isinstance(event, Damaged) else moment.next(Damaged)
    if said is None or said.event.label != used.event.name:
        return []
    between = moment.events[used.position : said.position]
    stops = [step.event for step in moment.steps if used.position < step.position < said.position]
    if any(isinstance(each, Used) for each in between) or not any(
        isinstance(s, Rolled | Critical) for s in stops
    ):
        return []
    links = _links(said.event.terms)
    known = (
        ()
        if isinstance(event, Used)
        else ("Critical", "Spread")
        if is_roll(moment, "spread")
        else ("Critical",)
    )
    reached = len(links) if isinstance(event, Damaged) else 1 + sum(link.label in known for link in links)
    return [wide("chain", 112, _paint_chain, Chain(links, reached), moment.position)]


def _paint_chain(canvas: Canvas, chain: Chain, share: float) -> None:
    width, reached = (canvas.rect.width + 20) / len(chain.links), chain.reached - (share == 0)
    for number, link in enumerate(chain.links):
        cell, is_known = FRect(10 + number * width, 8, width - 40, 96), number < reached
        paint_cell(canvas, cell, number == reached - 1)
        if number:
            canvas.text("→", cell.x - 20, cell.centery, 32, TEXT if is_known else DIM, align=0.5)
        label, color = f"{link.label} {link.factor}" if is_known else link.label, TEXT if is_known else DIM
        paint_title(canvas, label, cell.centerx, cell.y + 23, 26, color, cell.width - 12, 0.5)
        value, color = str(link.value) if is_known else "?", GOLD if number == reached - 1 else color
        canvas.text(value, cell.centerx, cell.y + 67, 52, color, "display", 0.5, cell.width - 12)
