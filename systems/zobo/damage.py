"""The one calculation of a hit. The outcome, the log and the forecast all read its terms."""

from functools import lru_cache
from math import prod

from components.effects import ONE, Ratio
from components.grid import COLORS, DEBRIS, Color, GridRules, GridSheet, Square, Terrain
from components.units import Side
from systems.core.arithmetic import Term, plain
from systems.core.bars import shift
from systems.core.events import Damaged, Restored
from systems.core.world import World
from systems.effects import passives
from systems.mechanics.sanity import split
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import tile

Bonuses = tuple[tuple[str, int], ...]
Factors = tuple[tuple[str, Ratio], ...]


def level_factor(monster_level: int, suit_level: int, linear: bool) -> Ratio:
    gap = monster_level - suit_level
    return (max(0, 2 + gap), 2) if gap >= 0 or linear else (1, 2**-gap)


def calculate(
    color: Color, damage: int, bonuses: Bonuses, factors: Factors, max_hp: int = 0, immune: bool = False
) -> tuple[int, tuple[Term, ...]]:
    """Base, times every factor, rounded toward zero once and at least 1 in size."""
    terms = [Term(f"{color.title()} damage", "=", damage), *(Term(name, "+", n) for name, n in bonuses)]
    base = top = max(0, damage + sum(n for _, n in bonuses))
    bottom, sign = 1, 1
    if color == "pale" and max_hp > 100:
        factors = ((f"As % of {max_hp} HP", (max_hp, 100)), *factors)
    for label, (numerator, denominator) in factors:
        top, bottom = top * abs(numerator), bottom * denominator
        sign = -sign if numerator < 0 else sign
        terms.append(Term(label, "x", plain((numerator, denominator))))
    size = top // bottom
    if size == 0 and base and not immune:
        size = 1
        terms.append(Term("At least 1", "=", sign))
    return sign * size, tuple(terms)


def cure(world: World, source: GridUnit, target: GridUnit, label: str, damage: int, bonuses: Bonuses) -> None:
    """Land a White hit that gives SP back, by its plain damage."""
    amount, terms = calculate("white", damage, bonuses, ())
    bars = shift(target, 0, amount)
    world.emit(Restored(target.identity.id, source.identity.id, label, terms, amount, *bars))


@lru_cache(maxsize=4096)
def _against(
    sheet: GridSheet,
    side: Side,
    max_hp: int,
    guards: Factors,
    monster_level: int | None,
    linear: bool,
    color: Color,
    damage: int,
    bonuses: Bonuses,
) -> tuple[int, tuple[Term, ...]]:
    """A hit on one target, from plain values, so that a search works each out only once."""
    resistance, suit = sheet.resist[COLORS.index(color)], sheet.suit_level
    factors: Factors = ()
    if resistance != ONE:
        factors += (("Suit resistance" if side == "player" else "Resistance", resistance),)
    if side == "player" and monster_level is not None and monster_level != suit:
        factors += (
            (f"Level {monster_level} against suit {suit}", level_factor(monster_level, suit, linear)),
        )
    immune = resistance[0] == 0 or any(ratio[0] == 0 for _, ratio in guards)
    return calculate(color, damage, bonuses, factors + guards, max_hp, immune)


def hit_size(
    rules: GridRules, source: GridUnit, target: GridUnit, color: Color, damage: int, bonuses: Bonuses = ()
) -> tuple[int, tuple[Term, ...]]:
    """What a hit would come to as the two units are now, and its terms."""
    held, sheet, most = target.passives, target.sheet, target.health.maximum
    guards = passives.taken(target, color, source.id) if held.own or held.statuses else ()
    level = source.identity.level if source.side == "enemy" else None
    return _against(sheet, target.side, most, guards, level, rules.linear_levels, color, damage, bonuses)


def damage_factor(rules: GridRules, source: GridUnit, target: GridUnit, color: Color) -> float:
    """All that multiplies a hit's damage, before it is rounded."""
    return prod([term.value for term in hit_size(rules, source, target, color, 1)[1] if term.op == "x"])


def strike_loss(rules: GridRules, source: GridUnit, target: GridUnit, color: Color, damage: int) -> int:
    """The HP and SP together that one strike would take, before its effects. Negative if it would heal."""
    if not damage:
        return 0
    amount = hit_size(rules, source, target, color, damage, passives.dealt(source, color))[0]
    return sum(split(source, target, color, amount, rules.black_once))


def hit(
    world: World,
    board: Board,
    source: GridUnit,
    target: GridUnit,
    label: str,
    color: Color,
    damage: int,
    bonuses: Bonuses,
) -> int:
    """Land one hit. Returns the damage, which is negative if it healed."""
    amount, terms = hit_size(board.rules, source, target, color, damage, bonuses)
    hp, sp = (amount, 0) if color == "red" else split(source, target, color, amount, board.rules.black_once)
    if hp != amount and not sp:
        if any(term.value != int(term.value) for term in terms) and terms[-1].op != "=":
            terms += (Term("In whole points", "=", amount),)
        terms += (Term("Both halves of Black reach HP", "x", 2),)
        amount = hp
    hp, hp_change, mind, sp_change = shift(target, -hp, -sp)
    world.emit(Damaged(target.id, source.id, label, terms, amount, hp, hp_change, mind, sp_change, color))
    return amount


def terrain_hp(rules: GridRules, terrain: Terrain, at: Square) -> int:
    whole = rules.debris_hp if tile(terrain.rows, at) == DEBRIS else rules.structure_hp
    return dict(terrain.worn).get(at, whole)


def set_terrain_hp(terrain: Terrain, at: Square, hp: int) -> None:
    terrain.worn = tuple({**dict(terrain.worn), at: hp}.items())
