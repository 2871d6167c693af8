"""The one calculation of a hit. The outcome, the log and the forecast all read its terms."""

from functools import lru_cache

from components.effects import ONE, Ratio
from components.grid import COLORS, Color
from systems.core.arithmetic import Term, plain
from systems.core.bars import shift
from systems.core.events import Damaged, Restored
from systems.core.world import World
from systems.effects import passives
from systems.mechanics.sanity import cures, split
from systems.zobo.board import Board, Fighter

Bonuses = tuple[tuple[str, int], ...]
Factors = tuple[tuple[str, Ratio], ...]


def level_factor(monster_level: int, suit_level: int, linear: bool) -> Ratio:
    gap = monster_level - suit_level
    return (max(0, 2 + gap), 2) if gap >= 0 or linear else (1, 2**-gap)


@lru_cache(maxsize=4096)
def reckon(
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


def hit(
    world: World,
    board: Board,
    source: Fighter,
    target: Fighter,
    label: str,
    color: Color,
    damage: int,
    bonuses: Bonuses,
) -> int:
    """Land one hit. Returns the damage, which is negative if it healed."""
    who, whom = source.identity, target.identity
    if cures(source, target, color):
        amount, terms = reckon(color, damage, bonuses, ())
        world.emit(Restored(whom.id, who.id, label, terms, amount, *shift(target, 0, amount)))
        return -amount
    resistance = target.sheet.resist[COLORS.index(color)]
    guards = passives.taken(target, color)
    factors: Factors = ()
    if resistance != ONE:
        factors += (("Suit resistance" if whom.side == "player" else "Resistance", resistance),)
    suit = target.sheet.suit_level
    if who.side == "enemy" and whom.side == "player" and who.level != suit:
        factor = level_factor(who.level, suit, board.arena.linear_levels)
        factors += ((f"Level {who.level} against suit {suit}", factor),)
    immune = resistance[0] == 0 or (bool(guards) and any(ratio[0] == 0 for _, ratio in guards))
    amount, terms = reckon(color, damage, bonuses, factors + guards, target.health.maximum, immune)
    hp, sp = split(target, color, amount, board.arena.black_once)
    if hp != amount and not sp:
        terms += (Term("Both halves of Black reach HP", "x", 2),)
        amount = hp
    hp, hp_change, mind, sp_change = shift(target, -hp, -sp)
    world.emit(Damaged(whom.id, who.id, label, terms, amount, hp, hp_change, mind, sp_change, color))
    return amount
