"""Where a unit could walk in one turn, and the most that it could do to each square."""

from collections.abc import Iterator, Mapping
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
    routes,
    standing_room,
    steps_apart,
    tile,
)
from systems.zobo.legality import max_charges
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.swings import attacks_made, charges_after
from systems.zobo.tells import Limbs, limbs_of, parts_of, room_for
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


class _Walker(NamedTuple):
    """Whoever does the moving: a unit, or the owner of a part."""

    sheet: GridSheet
    start: Square
    moves: int
    specials: tuple[Ability, ...]
    limbs: Limbs


def _ready(seen: GridObservation, unit: GridUnit) -> tuple[Ability, ...]:
    known = (*unit.sheet.abilities, *(unit.sheet.mad_abilities if unit.state == "insane" else ()))
    unready = waits(unit, seen.turn)
    return tuple(ability for ability in known if ability.on_demand and ability.id not in unready)


def range_of(seen: GridObservation, unit: GridUnit) -> Range:
    mover = seen.units.get(unit.sheet.part_of, unit)
    parts, sheet = parts_of(mover, seen.units.values()), mover.sheet
    is_stuck = mover.stunned or mover.side == "neutral" or any(each.held for each in (mover, *parts))
    specials = tuple(ability for ability in _ready(seen, mover) if ability.kind == "move")
    moves = 0 if is_stuck else min(sheet.actions, sheet.max_moves)
    walker = _Walker(sheet, mover.at, moves, specials, limbs_of(mover, parts))
    found = _range(
        seen.rows, unit.at, walker, _Arsenal(unit.sheet, unit.charges, unit.ready.swings, _ready(seen, unit))
    )
    return Range(found.walks, {}) if unit.stunned or unit.side == "neutral" else found


@lru_cache(maxsize=256)
def _range(rows: Rows, start: Square, walker: _Walker, arsenal: _Arsenal) -> Range:
    sheet = arsenal.sheet
    named = [ability.attack for ability in _named(arsenal) if ability.attack]
    attacks = [sheet.weapon.attack, *(special.attack for special in sheet.weapon.specials), *named]
    walks: dict[Square, int] = {}
    strikes: dict[Square, int] = {}
    stands = _stands(rows, walker)
    for (x, y), spent in stands.items():
        at = x + start[0] - walker.start[0], y + start[1] - walker.start[1]
        for square in body(at, sheet.size):
            walks.setdefault(square, spent)
        # A bit for each of the attacks that reach a square from here.
        reaching: dict[Square, int] = {}
        for number, attack in enumerate(attacks):
            for direction in DIRECTIONS:
                for square in covered(rows, at, sheet.size, direction, attack.reach):
                    reaching[square] = reaching.get(square, 0) | 1 << number
        actions = min(sheet.max_attacks, sheet.actions - (0 if sheet.part_of else spent))
        most = {bits: _most_damage(arsenal, bits, actions) for bits in set(reaching.values())}
        for square, bits in reaching.items():
            if most[bits] > strikes.get(square, -1) and tile(rows, square) in WALKABLE + GAPS:
                strikes[square] = most[bits]
    if not sheet.part_of:
        for square, damage in _charges(rows, walker, stands):
            strikes[square] = max(damage, strikes.get(square, 0))
    return Range(walks, strikes)


def _charges(rows: Rows, walker: _Walker, stands: Mapping[Square, int]) -> Iterator[tuple[Square, int]]:
    """Each square on which someone could stop a charge, with its impact."""
    sheet, has_room = walker.sheet, room_for(rows, walker.sheet, walker.limbs, "")
    for move in walker.specials:
        for at in [at for at, spent in stands.items() if spent < walker.moves] if move.impact else ():
            for direction in DIRECTIONS:
                end = landing(rows, sheet, at, Action("use", direction, ability=move.id), has_room) or at
                lane = (body(ahead(at, direction, n + 1), sheet.size) for n in range(steps_apart(at, end)))
                for square in {square for squares in lane for square in squares} - {*body(at, sheet.size)}:
                    yield square, move.impact.damage if move.impact else 0


def _named(arsenal: _Arsenal) -> list[Ability]:
    return [ability for ability in arsenal.ready if ability.kind == "attack" and ability.attack]


def _stands(rows: Rows, walker: _Walker) -> dict[Square, int]:
    """The fewest moves to each square, nearest first, special moves included."""
    sheet, start, moves, specials, limbs = walker
    has_room = room_for(rows, sheet, limbs, "")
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
                    to = landing(rows, sheet, at, dash, has_room) or at
                    onward.append((to, used | {move.id} if move.cooldown else used))
        frontier = [state for state in dict.fromkeys(onward) if has_room(state[0]) and state not in seen]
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
    dashes = [a for a in hero.sheet.abilities if a.kind == "move" and a.id not in waits(hero, seen.turn)]
    strides = sorted((a.distance for a in dashes for _ in range(1 if a.cooldown else moves)), reverse=True)
    moves = min(moves, hero.sheet.actions)
    far = sum([*strides, *[1] * moves][:moves])
    ground = hero.sheet.footing + BREAKABLE
    crossed = standing_room(seen.rows, (1, 1), ground + GAPS if any(a.leap for a in dashes) else ground)
    return {at for at, _ in routes(hero.at, crossed, far) if at == hero.at or tile(seen.rows, at) in ground}
