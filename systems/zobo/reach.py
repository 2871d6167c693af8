"""Where a unit could walk in one turn, and the most that it could do to each square."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from components.grid import BREAKABLE, GAPS, WALKABLE, Ability, Action, GridSheet, Square
from systems.zobo.board import GridUnit
from systems.zobo.geometry import (
    DIRECTIONS,
    Rows,
    ahead,
    body,
    covered,
    open_ground,
    routes,
    standing_room,
    tile,
)
from systems.zobo.legality import max_charges
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.swings import attacks_made, charges_after
from systems.zobo.walking import landing

_SWING = Action("attack")


class Range(NamedTuple):
    """Over the terrain alone: everyone moves at once, so nobody can be counted on to be in the way."""

    # The fewest moves that put its body on a square.
    walks: Mapping[Square, int]
    # The most damage that one turn could aim at a square, before resistances, passives and effects.
    strikes: Mapping[Square, int]


class _Arsenal(NamedTuple):
    """What a unit has to attack with as the turn starts."""

    sheet: GridSheet
    charges: int
    swings: int
    ready: tuple[Ability, ...]


def range_of(seen: GridObservation, unit: GridUnit) -> Range:
    sheet = unit.sheet
    known = (*sheet.abilities, *(sheet.mad_abilities if unit.state == "insane" else ()))
    unready = waits(unit, seen.turn)
    ready = tuple(ability for ability in known if ability.on_demand and ability.id not in unready)
    moves = 0 if unit.held else min(sheet.actions, sheet.max_moves)
    return _range(seen.rows, unit.at, moves, _Arsenal(sheet, unit.charges, unit.ready.swings, ready))


@lru_cache(maxsize=256)
def _range(rows: Rows, start: Square, moves: int, arsenal: _Arsenal) -> Range:
    sheet = arsenal.sheet
    named = [ability.attack for ability in _named(arsenal) if ability.attack]
    attacks = [sheet.weapon.attack, *(special.attack for special in sheet.weapon.specials), *named]
    walks: dict[Square, int] = {}
    strikes: dict[Square, int] = {}
    for at, spent in _stands(rows, start, moves, arsenal).items():
        for square in body(at, sheet.size):
            walks.setdefault(square, spent)
        # A bit for each of the attacks that reach a square from here.
        reaching: dict[Square, int] = {}
        for number, attack in enumerate(attacks):
            for direction in DIRECTIONS:
                for square in covered(rows, at, sheet.size, direction, attack.reach):
                    reaching[square] = reaching.get(square, 0) | 1 << number
        actions = min(sheet.max_attacks, sheet.actions - spent)
        most = {bits: _most_damage(arsenal, bits, actions) for bits in set(reaching.values())}
        for square, bits in reaching.items():
            if most[bits] > strikes.get(square, -1) and tile(rows, square) in WALKABLE + GAPS:
                strikes[square] = most[bits]
    return Range(walks, strikes)


def _named(arsenal: _Arsenal) -> list[Ability]:
    return [ability for ability in arsenal.ready if ability.kind == "attack" and ability.attack]


def _stands(rows: Rows, start: Square, moves: int, arsenal: _Arsenal) -> dict[Square, int]:
    """The fewest moves to each square, nearest first, special moves included."""
    ground = open_ground(rows, arsenal.sheet.size, arsenal.sheet.footing)
    specials = [ability for ability in arsenal.ready if ability.kind == "move"]
    found = {start: 0}
    # Each square, with the special moves that have been used up on the way to it.
    frontier: list[tuple[Square, frozenset[str]]] = [(start, frozenset())]
    seen = set(frontier)
    for spent in range(1, moves + 1):
        onward = []
        for at, used in frontier:
            for direction in DIRECTIONS:
                onward.append((ahead(at, direction), used))
                for move in (move for move in specials if move.id not in used):
                    dash = Action("use", direction, ability=move.id)
                    to = landing(rows, arsenal.sheet, at, dash, ground.__contains__) or at
                    onward.append((to, used | {move.id} if move.cooldown else used))
        frontier = [state for state in dict.fromkeys(onward) if state[0] in ground and state not in seen]
        seen.update(frontier)
        for at, _ in frontier:
            found.setdefault(at, spent)
    return found


@lru_cache(maxsize=4096)
def _most_damage(arsenal: _Arsenal, bits: int, actions: int) -> int:
    """The best use of some attack actions, with the attacks in `bits` reaching. -1 if none can be made."""
    sheet, weapon = arsenal.sheet, arsenal.sheet.weapon
    plain = [weapon.attack, *(special.attack for special in weapon.specials)]
    reaching = [attack for n, attack in enumerate(plain) if bits >> n & 1]
    named = [one for n, one in enumerate(_named(arsenal), len(plain)) if bits >> n & 1]

    @cache
    def best(left: int, charges: int, swings: int, used: frozenset[str]) -> int:
        if left <= 0:
            return -1
        totals = [best(left - 1, charges + 1, swings, used)] if charges < max_charges(sheet) else []
        if reaching and (made := attacks_made(sheet, _SWING, charges, swings)):
            blows = [(attack.damage + bonus) * hits for attack, hits, bonus in made if attack in reaching]
            swung = swings + 1 if weapon.specials else swings
            rest = best(left - 1, charges_after(sheet, charges, (_SWING,)), swung, used)
            totals.append(sum(blows) + max(0, rest) if blows else rest)
        for ability in named:
            if ability.attack and charges >= ability.wind_up and ability.id not in used:
                kept = charges_after(sheet, charges, (Action("use", ability=ability.id),))
                rest = best(left - 1, kept, swings, used | {ability.id} if ability.cooldown else used)
                totals.append(ability.attack.damage + max(0, rest))
        return max(totals, default=-1)

    return best(actions, arsenal.charges, arsenal.swings, frozenset())


def hero_whereabouts(seen: GridObservation, hero: GridUnit, moves: int) -> set[Square]:
    """Heroes give no tells, so any square within their moves will do, special moves included."""
    dashes = (a for a in hero.sheet.abilities if a.kind == "move" and a.id not in waits(hero, seen.turn))
    strides = sorted((a.distance for a in dashes for _ in range(1 if a.cooldown else moves)), reverse=True)
    moves = min(moves, hero.sheet.actions)
    far = sum([*strides, *[1] * moves][:moves])
    return {
        at for at, _ in routes(hero.at, standing_room(seen.rows, (1, 1), hero.sheet.footing + BREAKABLE), far)
    }
