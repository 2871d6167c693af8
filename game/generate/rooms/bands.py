"""Monsters that work with one another and with the ground."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from game.generate.rooms.chance import Chance
from game.generate.rooms.content import Band, Monster, content, monster
from game.generate.rooms.floor import Floor

# How many times likelier a band is if it uses the ground.
_GROUND_WEIGHT = 4


class Company(NamedTuple):
    monsters: list[Monster]
    # How they work together, or nothing if they have no plan.
    text: str


def pool_of(asked: Sequence[str], theme: str, floor: Floor) -> list[Monster]:
    known = content().monsters
    if asked:
        pool = [known.get(key) or monster(key) for key in dict.fromkeys(asked)]
    else:
        free = [each for each in known.values() if each.themes]
        pool = [each for each in free if theme in each.themes] or free
    walkers = [each for each in pool if not each.flies]
    return walkers if walkers and floor.shelters_fliers() else pool


def _casts(band: Band, pool: Sequence[Monster]) -> list[tuple[Monster, ...]]:
    return [
        cast
        for cast in permutations(pool, len(band.roles))
        if all(role in each.roles for role, each in zip(band.roles, cast, strict=True))
    ]


def _ground(band: Band, floor: Floor) -> str:
    """The first of its signs of which there is enough to plan around, if any."""
    return next((sign for sign in band.ground if len(floor.marked(sign)) >= (2 if sign == "k" else 5)), "")


def _filled(core: Sequence[Monster], pool: Sequence[Monster], count: int, chance: Chance) -> list[Monster]:
    """More of the same, with a new kind now and then, and always before a third of one kind."""
    monsters = list(core)
    strangers = chance.shuffled(each for each in pool if each not in core)
    while len(monsters) < count:
        rarest = min(chance.shuffled(monsters), key=monsters.count)
        wants_new = monsters.count(rarest) > 1 or chance.below(3) == 0
        monsters.append(strangers.pop() if strangers and wants_new else rarest)
    return monsters


def choose_cast(pool: Sequence[Monster], count: int, floor: Floor, chance: Chance) -> Company:
    fitting = [
        band
        for band in content().bands
        if len(band.roles) <= count and (not band.ground or _ground(band, floor)) and _casts(band, pool)
    ]
    fitting = [band for band in fitting if len(band.roles) > 1] or fitting
    if not fitting:
        return Company(_filled([chance.pick(pool)], pool, count, chance), "")
    band = chance.pick([band for band in fitting for _ in range(_GROUND_WEIGHT if band.ground else 1)])
    core = chance.pick(_casts(band, pool))
    monsters = _filled(core, pool, count, chance)
    words: dict[str, str] = {}
    for each, name, ending in zip(core, "ab", "sz", strict=False):
        several = monsters.count(each) > 1
        words |= {name: each.plural if several else each.name, ending: "" if several else "s"}
    if band.ground:
        words["ground"] = content().words.signs[_ground(band, floor)][1]
    return Company(monsters, band.text.format(**words))
