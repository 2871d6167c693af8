"""A monster's beat as orders, and which of them the heroes get to see."""

from collections.abc import Container, Iterable, Sequence
from itertools import takewhile
from random import Random

from components.grid import Ability, Action, Direction, GridSheet
from systems.zobo.notation import WIND_UP
from systems.zobo.swings import attack_of, charges_needed

Beat = Sequence[Ability | None]


def read_beat(
    sheet: GridSheet, beat: int, unready: Container[str], rng: Random, smart: bool
) -> tuple[tuple[str, ...], Beat]:
    """The ids of what it does this turn, and its attacks in order. None is the plain attack.

    That stands in for any that is cooling. With no pattern it makes one named attack, then plain ones.
    """
    usable = [ability for ability in sheet.abilities if ability.id not in unready]
    # An Overdrive or a Finisher comes first, whatever the beat.
    names = tuple([ability.id for ability in usable if ability.tier])
    if pattern := sheet.habit.pattern:
        names += pattern[beat % len(pattern)]
    else:
        ready = [ability.id for ability in usable if ability.kind == "attack" and not ability.tier]
        names += (*rng.sample(ready, min(1, len(ready))), *("attack",) * sheet.max_attacks)
    abilities = {ability.id: ability for ability in sheet.abilities}
    attacks: list[Ability | None] = []
    for name in names:
        if (ability := abilities.get(name)) is None:
            attacks.append(None)
        elif ability.kind == "attack":
            attacks.append(None if name in unready or (ability.cooldown and ability in attacks) else ability)
    if not smart:
        # An easy monster leaves out its plain attacks, or half of them if it has nothing else.
        attacks = [ability for ability in attacks if ability] or attacks[: max(1, len(attacks) // 2)]
    return names, attacks


def special_moves(
    sheet: GridSheet, names: tuple[str, ...], unready: Container[str]
) -> tuple[list[Ability], list[Ability]]:
    """Those that it may make before the attacks of a beat, and those that the beat puts after one.

    A move that the pattern names is kept for its own beats.
    """
    moves = [ability for ability in sheet.abilities if ability.kind == "move" and ability.id not in unready]
    if not moves:
        return [], []
    others = {ability.id for ability in sheet.abilities if ability.kind != "attack" or ability.tier}
    opening = list(takewhile(others.__contains__, names))
    kept = {name for beat in sheet.habit.pattern for name in beat}
    before = [move for move in moves if move.id in opening or move.id not in kept]
    return before, [move for move in moves if move.id in names and move.id not in opening]


def as_flurries(steps: list[Action], most: int) -> list[Action]:
    if most < 2:
        return steps
    joined: list[Action] = []
    for action in steps:
        last = joined[-1] if joined else WIND_UP
        alike = action.kind == "attack" and last.kind in ("attack", "flurry")
        if alike and last.direction == action.direction and last.hits < most:
            joined[-1] = Action("flurry", action.direction, last.hits + 1)
        else:
            joined.append(action)
    return joined


def order_for(ability: Ability | None, direction: Direction | None = None) -> Action:
    """None stands for the plain attack."""
    return Action("use", direction, ability=ability.id) if ability else Action("attack", direction)


def is_told(sheet: GridSheet, action: Action) -> bool:
    attack = attack_of(sheet, action)
    return attack is not None and attack.tell


def between(sheet: GridSheet, beat: Beat, made: Iterable[Action]) -> tuple[list[list[Action]], int]:
    """The beat's untold attacks, unaimed, in the gaps before, between and after the attacks `made`.

    With them comes the number of those attacks that the beat has no place for.
    """
    rest = [order_for(ability) for ability in beat]
    gaps, strays = [], 0
    for action in made:
        place = next((n for n, other in enumerate(rest) if other.ability == action.ability), None)
        if place is None:
            strays += 1
        gaps.append(rest[: place or 0])
        rest = rest if place is None else rest[place + action.hits :]
    return [_wound_up(sheet, gap) for gap in (*gaps, rest)], strays


def _wound_up(sheet: GridSheet, actions: list[Action]) -> list[Action]:
    untold = (action for action in actions if not is_told(sheet, action))
    return [step for action in untold for step in (*[WIND_UP] * charges_needed(sheet, action), action)]
