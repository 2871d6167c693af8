"""The one calculation of a hit. The outcome, the log and the forecast all read its terms."""

import sys
from functools import lru_cache
from math import prod

from components.effects import ONE, Aspect, Cause, Ratio
from components.grid import COLORS, Color, GridRules, GridSheet, Phase, Square
from components.units import Side
from systems.core.arithmetic import Term, plain, scale
from systems.core.bars import shift
from systems.core.events import Damaged, Restored
from systems.core.world import World
from systems.effects import passives
from systems.mechanics.sanity import split
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import TerrainHit
from systems.zobo.geometry import aspect, gaps
from systems.zobo.terrain import set_terrain_hp, terrain_hp, tile_at

GATED = "It stops at the next phase"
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


def _side_hit(source: GridUnit, target: GridUnit) -> Aspect | None:
    """None if it makes no difference."""
    for passive in passives.carried(target):
        if passive.hit_from:
            offset = gaps(target.pos.at, target.sheet.size, source.pos.at, source.sheet.size)
            return aspect(target.pos.facing, *offset)
    return None


def hit_size(
    rules: GridRules, source: GridUnit, target: GridUnit, color: Color, damage: int, bonuses: Bonuses = ()
) -> tuple[int, tuple[Term, ...]]:
    """What a hit would come to as the two units are now, and its terms."""
    held, sheet, most = target.passives, target.sheet, target.health.maximum
    guards: Factors = ()
    if held.own or held.statuses:
        guards = passives.taken(target, color, source.id, _side_hit(source, target))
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
    hp, sp = split(source, target, color, amount, rules.black_once)
    return hp + sp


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
    if target.phases and hp > (most := losable(target)):
        terms, amount, hp = (*terms, Term(GATED, "=", most)), most, most
    hp, hp_change, mind, sp_change = shift(target, -hp, -sp)
    world.emit(Damaged(target.id, source.id, label, terms, amount, hp, hp_change, mind, sp_change, color))
    if target.sheet.shares:
        _pass_on(world, board, source, target, -hp_change)
    return amount


def lose_hp(
    world: World, board: Board, source: GridUnit, target: GridUnit, terms: tuple[Term, ...], amount: int,
    cause: Cause = "", gated: bool = True,
) -> None:  # fmt: skip
    """Take HP that nothing resists. The first term names it."""
    label = terms[0].label
    if gated and target.phases and amount > (most := losable(target)):
        terms, amount = (*terms, Term(GATED, "=", most)), most
    bars = shift(target, -amount, 0)
    world.emit(Damaged(target.id, source.id, label, terms, amount, *bars, "red", cause=cause))
    if target.sheet.shares:
        _pass_on(world, board, source, target, -bars[1])


def take_share(
    world: World,
    board: Board,
    source: GridUnit,
    target: GridUnit,
    label: str,
    lost: int,
    percent: int,
    cause: Cause,
) -> None:
    """Take a percentage, rounded down, of the HP that another unit has lost."""
    terms = [Term(label, "=", lost)]
    if (amount := scale(terms, lost, f"{percent}% of it", percent, 100)) > 0 and target.hp and target.present:
        lose_hp(world, board, source, target, tuple(terms), amount, cause)


def _pass_on(world: World, board: Board, source: GridUnit, part: GridUnit, lost: int) -> None:
    owner = board.by_id[part.sheet.part_of]
    take_share(world, board, source, owner, part.name, lost, part.sheet.shares, "part")


def threshold(unit: GridUnit, phase: Phase) -> int:
    """The HP at or under which a phase begins."""
    return max(1, unit.health.maximum * phase.below // 100)


def losable(unit: GridUnit) -> int:
    """The most HP that damage can take from a unit with phases before its form next changes."""
    assert unit.phases
    gate = next((phase for phase in unit.phases.later[unit.phases.taken :] if phase.gate), None)
    return max(0, unit.hp - threshold(unit, gate)) if gate else sys.maxsize


def hit_tile(world: World, board: Board, source: str, at: Square, damage: int) -> None:
    """A tile takes damage as it is, whatever its color."""
    tile, hp = tile_at(board.terrain, at), terrain_hp(board.terrain, at)
    if tile and hp and damage:
        set_terrain_hp(board.terrain, at, hp := max(0, hp - damage))
        world.emit(TerrainHit(source, at, tile.id, damage, hp))
