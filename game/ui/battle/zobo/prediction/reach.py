"""Where a unit could walk in one turn, and the most that it could do to each square."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from components.grid import STRUCTURE, Ability, Action, GridSheet, Square
from game.ai.zobo.paths import open_ground
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, OUTSIDE, WALKABLE, Rows, ahead, body, covered, tile
from systems.zobo.legality import max_charges
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.swings import charge_bonus, charges_after

_SWING = Action("attack")


class Range(NamedTuple):
    """Over the terrain alone: everyone moves at once, so nobody can be counted on to be in the way."""

    # The fewest moves that put its body on a square.
    walks: Mapping[Square, int]
    # The most damage that one turn could aim at a square, before resistances, passives and effects.
    strikes: Mapping[Square, int]


class _Means(NamedTuple):
    """What a unit has to attack with as the turn starts."""

    sheet: GridSheet
    charges: int
    swings: int
    ready: tuple[Ability, ...]


def range_of(picture: GridObservation, unit: GridUnit) -> Range:
    sheet = unit.sheet
    known = (*sheet.abilities, *(sheet.mad_abilities if unit.state == "insane" else ()))
    unready = waits(unit, picture.turn)
    ready = tuple(ability for ability in known if ability.on_demand and ability.id not in unready)
    moves = 0 if unit.held else min(sheet.actions, sheet.max_moves)
    return _range(picture.rows, unit.at, moves, _Means(sheet, unit.charges, unit.ready.swings, ready))


@lru_cache(maxsize=256)
def _range(rows: Rows, start: Square, moves: int, means: _Means) -> Range:
    sheet = means.sheet
    named = [ability.attack for ability in _named(means) if ability.attack]
    attacks = [sheet.weapon.attack, *(special.attack for special in sheet.weapon.specials), *named]
    walks: dict[Square, int] = {}
    strikes: dict[Square, int] = {}
    for at, spent in _stands(rows, start, moves, means).items():
        for square in body(at, sheet.size):
            walks.setdefault(square, spent)
        # A bit for each of the attacks that reach a square from here.
        reaching: dict[Square, int] = {}
        for number, attack in enumerate(attacks):
            for direction in DIRECTIONS:
                for square in covered(rows, at, sheet.size, direction, attack.reach):
                    reaching[square] = reaching.get(square, 0) | 1 << number
        actions = min(sheet.max_attacks, sheet.actions - spent)
        most = {bits: _most_damage(means, bits, actions) for bits in set(reaching.values())}
        for square, bits in reaching.items():
            if most[bits] > strikes.get(square, -1) and tile(rows, square) in WALKABLE:
                strikes[square] = most[bits]
    return Range(walks, strikes)


def _named(means: _Means) -> list[Ability]:
    return [ability for ability in means.ready if ability.kind == "attack" and ability.attack]


def _stands(rows: Rows, start: Square, moves: int, means: _Means) -> dict[Square, int]:
    """The fewest moves to each square, nearest first, special moves included."""
    ground = open_ground(rows, means.sheet.size)
    specials = [ability for ability in means.ready if ability.kind == "move"]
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
                    landing = at
                    for square in (ahead(at, direction, far + 1) for far in range(move.distance)):
                        if square in ground:
                            landing = square
                        elif not move.leap or tile(rows, square) in STRUCTURE + OUTSIDE:
                            break
                    onward.append((landing, used | {move.id} if move.cooldown else used))
        frontier = [state for state in dict.fromkeys(onward) if state[0] in ground and state not in seen]
        seen.update(frontier)
        for at, _ in frontier:
            found.setdefault(at, spent)
    return found


@lru_cache(maxsize=4096)
def _most_damage(means: _Means, bits: int, actions: int) -> int:
    """The best use of some attack actions, with the attacks in `bits` reaching. -1 if none can be made."""
    sheet, weapon = means.sheet, means.sheet.weapon
    specials = [special for n, special in enumerate(weapon.specials, 1) if bits >> n & 1]
    named = [one for n, one in enumerate(_named(means), 1 + len(weapon.specials)) if bits >> n & 1]

    @cache
    def best(left: int, charges: int, swings: int, used: frozenset[str]) -> int:
        if left <= 0:
            return -1
        totals = [best(left - 1, charges + 1, swings, used)] if charges < max_charges(sheet) else []
        if charges >= weapon.wind_up[0] and (bits & 1 or specials):
            blows = [special.attack.damage for special in specials if (swings + 1) % special.every == 0]
            blows += [weapon.attack.damage + charge_bonus(weapon, charges)] * (bits & 1)
            rest = best(left - 1, charges_after(sheet, charges, (_SWING,)), swings + bool(specials), used)
            totals.append(sum(blows) + max(0, rest) if blows else rest)
        for ability in named:
            if ability.attack and charges >= ability.wind_up and ability.id not in used:
                kept = charges_after(sheet, charges, (Action("use", ability=ability.id),))
                rest = best(left - 1, kept, swings, used | {ability.id} if ability.cooldown else used)
                totals.append(ability.attack.damage + max(0, rest))
        return max(totals, default=-1)

    return best(actions, means.charges, means.swings, frozenset())
