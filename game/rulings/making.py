"""Checks a ruling against the fight, carries it out, and lets the fight catch up."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from components.flow import Dice
from components.grid import GridSheet, Square, Terrain
from components.rows import Stance
from components.units import ON_FIELD, Side, Templates
from game.load.spare_entries import on_offer
from game.rulings.entries import bring_in, chosen, held_by, loaded, part_of, statuses
from game.rulings.sentences import Sentence, read_sentence
from game.scenario.scenario import Scenario
from systems.core.events import Ruled, ValuesChanged
from systems.core.naming import UnitNames
from systems.core.orders import OrderRefused
from systems.core.spawning import MOST_ON_FIELD, is_full
from systems.core.text import count, shorten, suggest
from systems.core.units import Unit, units_by_id
from systems.core.world import World
from systems.effects.passives import drop_statuses, is_held, recheck
from systems.effects.resolver import Cast, Resolver
from systems.effects.shared import GiveStatus
from systems.rows import statuses as rows
from systems.rows.state import rows_state
from systems.turn_order.initiative import spawn_for_next_round
from systems.zobo import rulings as grid
from systems.zobo.board import Board
from systems.zobo.squares import NAME, check_on_map, read_square, square_name
from systems.zobo.terrain import tile_named
from systems.zobo.tiles import lay

MOST_TURNS = 100
_LABEL = "A ruling"
_SIDES: dict[str, Side] = {
    "enemy": "enemy", "monster": "enemy", "monsters": "enemy", "neutral": "neutral",
    "player": "player", "players": "player", "hero": "player", "heroes": "player", "ally": "player",
}  # fmt: skip
_AREA = re.compile(rf"({NAME})(?:(?: to |[-:])({NAME}))?")


class Ruling(NamedTuple):
    """One that has passed its checks."""

    # With ids, as a recording keeps it.
    standard: str
    event: Ruled
    carry_out: Callable[[], object]


def checked(world: World, scenario: Scenario, text: str) -> Ruling:
    """Raises OrderRefused, and changes nothing."""
    said = read_sentence(text)
    if scenario.rules != "zobo":
        if said.verb in ("move", "paint") or said.where:
            raise OrderRefused("this fight has no grid")
        if said.verb in ("add", "remove") and world.flow.pending[0].kind != "turn":
            raise OrderRefused("units come and go only as a turn opens; answer this question first")
    return _VERBS[said.verb](world, scenario, said)


def make(world: World, scenario: Scenario, ruling: Ruling) -> None:
    flow = world.flow
    world.work = 0
    world.emit(ruling.event)
    ruling.carry_out()
    world.notify(ValuesChanged())
    recheck(world)
    # An action that waits for a die or an answer ends with the same checks.
    if flow.pending[0].kind in ("turn", "place", "escape"):
        _catch_up(world)
    if flow.winner:
        flow.pending = ()
    elif scenario.rules == "zobo":
        grid.ask_afresh(world)
    elif flow.pending[0].kind == "turn":
        actor = world.index(units_by_id)[flow.pending[0].unit]
        if actor.presence.state == "dead" or (scenario.rules != "rows" and is_held(actor)):
            # The rule that asked for its order runs again, and passes it over.
            flow.pending, flow.cursor = (), flow.cursor - 1


def _catch_up(world: World) -> None:
    """A tick of the rules that follow every phase, such as falls, triggers and the verdict."""
    flow, dice = world.flow, world.only(Dice)
    streams = dice.drawn, dice.salt
    if dice.typed:
        # The game rolls these. A die that was left untyped has moved its stream, but not in a replay.
        dice.drawn, dice.salt = (), len(world.events)
    phase, next_phase, cursor, pending, typed = (
        flow.phase,
        flow.next_phase,
        flow.cursor,
        flow.pending,
        dice.typed,
    )
    flow.phase, flow.cursor, flow.pending, dice.typed = "ruling", 0, (), False
    world.tick()
    flow.phase, flow.next_phase, flow.cursor, dice.typed = phase, next_phase, cursor, typed
    flow.pending += pending
    if typed:
        dice.drawn, dice.salt = streams


def _unit(world: World, typed: str) -> Unit:
    unit = world.index(units_by_id)[world.index(UnitNames).id_of(typed)]
    if unit.presence.state not in ON_FIELD:
        raise OrderRefused(f"{unit.identity.name} is not on the field")
    return unit


def _move(world: World, scenario: Scenario, said: Sentence) -> Ruling:
    board, to = world.index(Board), read_square(said.where)
    unit = board.by_entity[_unit(world, said.unit).entity]
    grid.check_move(board, unit, to)
    event = Ruled(unit.id, f"move {unit.name} to {square_name(to)}")
    return Ruling(f"Move {unit.id} to {square_name(to)}", event, partial(grid.move, world, unit, to))


def _parted(world: World, both: str) -> tuple[str, str]:
    """A unit, and the status that follows it."""
    words = both.split()
    for cut in range(1, len(words)):
        with suppress(OrderRefused):
            return " ".join(words[:cut]), chosen(" ".join(words[cut:]), statuses(world), "").id
    return " ".join(words[:-1]), words[-1]


def _give(world: World, scenario: Scenario, said: Sentence) -> Ruling:
    who, what = _parted(world, said.both) if said.both else (said.unit, said.what)
    status, unit = chosen(what, statuses(world), "a status of this fight"), _unit(world, who)
    number = {"": "1", "a": "1", "one": "1", "two": "2", "three": "3"}.get(said.turns, said.turns)
    if not (number.isdecimal() and 1 <= (turns := int(number)) <= MOST_TURNS):
        raise OrderRefused(f"a status lasts from 1 to {MOST_TURNS} turns, not '{shorten(number, 20)}'")
    key, lasts = unit.identity.id, f"for {count(turns, 'turn')}"
    if scenario.rules == "rows":
        effect = rows.Inflict(status.id, "long" if turns > 1 else "short")
        give = partial(rows.inflict, world, world.index(rows_state).units[key], effect, key)
        words = f"give {effect.duration.title()} {status.name} to {unit.identity.name}"
    else:
        cast = Cast(GiveStatus(status.id, turns), _LABEL, unit, unit, 0)
        give = partial(Resolver().give_status, world, cast, status.id, turns)
        words = f"give {status.name} to {unit.identity.name} {lasts}"
    return Ruling(f"Give {status.id} to {key} {lasts}", Ruled(key, words), give)


def _lift(world: World, scenario: Scenario, said: Sentence) -> Ruling:
    status, unit = chosen(said.what, statuses(world), "a status of this fight"), _unit(world, said.unit)
    key, name = unit.identity.id, unit.identity.name
    if all(each.id != status.id for each in held_by(unit)):
        raise OrderRefused(f"{name} does not have {status.name}")
    gone = [applied for applied in unit.passives.statuses if applied.status.id == status.id]
    if scenario.rules == "rows":
        lift = partial(rows.remove, world, world.index(rows_state).units[key], gone.__contains__)
    else:
        lift = partial(drop_statuses, world, unit, gone)
    return Ruling(f"Lift {status.id} from {key}", Ruled(key, f"lift {status.name} from {name}"), lift)


def _add(world: World, scenario: Scenario, said: Sentence) -> Ruling:
    is_grid = scenario.rules == "zobo"
    if is_grid and not said.where:
        raise OrderRefused("say on which square, as in 'Add Ogre at C4'")
    entry = chosen(said.what, on_offer(scenario)[0], "a monster of this fight, or a unit of its catalogs")
    side = _SIDES.get(said.side) if said.side else entry.side
    if side is None or side not in scenario.format.units:
        raise OrderRefused(f"'{shorten(said.side)}' is not a side{suggest(said.side, scenario.format.units)}")
    if is_full(world):
        raise OrderRefused(f"the field holds at most {MOST_ON_FIELD} units")
    wider = loaded(scenario, "template", entry)
    at = read_square(said.where) if is_grid else None
    if at and (templates := part_of(wider, Templates)):
        sheet = next(part for part in dict(templates.entries)[entry.id] if isinstance(part, GridSheet))
        grid.check_room(world.index(Board), sheet, side, at)

    def add() -> None:
        bring_in(world, wider)
        if at:
            grid.add(world, entry.id, side, at)
        else:
            spawn_for_next_round(world, entry.id, side)

    place = f" at {square_name(at)}" if at else ""
    words = f"add {entry.name}{place}{'' if side == entry.side else f' on the {side} side'}"
    return Ruling(f"Add {entry.id}{place} as {side}", Ruled("", words), add)


def _remove(world: World, scenario: Scenario, said: Sentence) -> Ruling:
    unit = _unit(world, said.unit)
    event = Ruled(unit.identity.id, f"remove {unit.identity.name}")

    def remove() -> None:
        unit.health.hp = 0
        if stance := world.try_component(unit.entity, Stance):
            stance.defending, stance.barrier, stance.bubble = False, 0, 0
        world.rules.dismiss(world, unit.entity)

    return Ruling(f"Remove {unit.identity.id}", event, remove)


def _paint(world: World, scenario: Scenario, said: Sentence) -> Ruling:
    board, entry = world.index(Board), chosen(said.what, on_offer(scenario)[1], "a tile")
    squares: dict[Square, None] = {}
    areas = []
    for found in _AREA.finditer(said.where):
        corners = [read_square(name) for name in found.groups() if name]
        for corner in corners:
            check_on_map(board.terrain.rows, corner)
        across, down = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        squares |= {(x, y): None for y in down for x in across}
        areas.append(" to ".join(map(square_name, corners)))
    wider = loaded(scenario, "tile", entry)
    grid.check_paint(board, tile_named(part_of(wider, Terrain) or board.terrain, entry.id), list(squares))

    def paint() -> None:
        bring_in(world, wider)
        lay(world, board, squares, tile_named(board.terrain, entry.id))

    place = ", ".join(areas)
    return Ruling(f"Paint {entry.id} at {place}", Ruled("", f"paint {entry.name} at {place}"), paint)


_VERBS = {"move": _move, "give": _give, "lift": _lift, "add": _add, "remove": _remove, "paint": _paint}
