"""How much trying a decision needs. The first draft knows plain hits, and anything else calls for trials."""

from collections.abc import Container, Iterator
from enum import IntEnum
from functools import lru_cache
from math import fsum
from operator import attrgetter

from components.effects import ONE, Effect, Passive, Status, StatusBook
from components.grid import GAPS, Attack, GridSheet, Plan, Square, Tile
from game.ai.zobo.heroes.outlook import told_turn
from game.ai.zobo.paths import planned_track
from systems.core.amounts import dice_range
from systems.effects.passives import dealt
from systems.effects.shared import Damage, Heal, LiftStatuses, StatusEffect
from systems.mechanics import drive, morale, sanity
from systems.mechanics.sanity import split
from systems.zobo.board import GridUnit
from systems.zobo.damage import hit_size
from systems.zobo.effects import Charge, Summon
from systems.zobo.geometry import DIRECTIONS, ahead, body
from systems.zobo.moving_effects import Shove
from systems.zobo.observation import GridObservation
from systems.zobo.swings import attack_of
from systems.zobo.walking import at_step, track

# The effects whose worth a draft can tell well enough. Any other, such as a mod's, is tried.
_PLAIN = (
    Damage,
    Heal,
    LiftStatuses,
    StatusEffect,
    Charge,
    Summon,
    *sanity.EFFECTS,
    *drive.EFFECTS,
    *morale.EFFECTS,
)
# The same of a passive's fields.
_PLAIN_FIELDS = {
    "key",
    "name",
    "text",
    "when",
    "every",
    "once",
    "below",
    "effects",
    "dealt",
    "taken",
    "damage",
    "holds",
}
_BARE = Passive("", "")


class Depth(IntEnum):
    # The draft will do; it is tried once, for harm that it knows nothing of; or other plans are tried too.
    DRAFT, CHECK, SEARCH = range(3)


def depth_of(seen: GridObservation) -> Depth:
    goals = seen.objectives
    if seen.rules.has_mods or goals.goals or goals.triggers or _has_live_tiles(seen.terrain.tiles):
        return Depth.SEARCH
    units = seen.on_field()
    for unit in units:
        if unit.side == "neutral" or unit.phases or unit.sheet.part_of:
            return Depth.SEARCH
    return _depth_of_units(
        tuple([(unit.side, unit.sheet, unit.passives.own) for unit in units]), seen.statuses
    )


@lru_cache(maxsize=32)
def _has_live_tiles(tiles: tuple[Tile, ...]) -> bool:
    return any(each.passives or each.lasts or each.ground in GAPS for each in tiles)


@lru_cache(maxsize=256)
def _depth_of_units(units: tuple[tuple[str, GridSheet, tuple[Passive, ...]], ...], book: StatusBook) -> Depth:
    statuses = {status.id: status for status in book.statuses}
    depth = max(max(_depths(side, sheet, own, statuses), default=Depth.DRAFT) for side, sheet, own in units)
    shoves = any(
        isinstance(e, Shove) for side, sheet, _ in units if side == "player" for e in _effects(sheet)
    )
    # One monster can be pushed into another's attack.
    is_wild = any(
        a.reach.friendly_fire for side, sheet, _ in units if side == "enemy" for a in _attacks(sheet)
    )
    return Depth.SEARCH if shoves and is_wild else depth


def _attacks(sheet: GridSheet) -> list[Attack]:
    named = [ability.attack for ability in sheet.abilities if ability.attack]
    return [sheet.weapon.attack, *(special.attack for special in sheet.weapon.specials), *named]


def _effects(sheet: GridSheet) -> list[Effect]:
    return [effect for each in (*_attacks(sheet), *sheet.abilities) for effect in each.effects]  # type: ignore[attr-defined]


def _depths(
    side: str, sheet: GridSheet, own: tuple[Passive, ...], statuses: dict[str, Status]
) -> Iterator[Depth]:
    effects = [*_effects(sheet), *(effect for passive in own for effect in passive.effects)]
    given = [statuses[effect.status].passive for effect in effects if isinstance(effect, StatusEffect)]
    if any(ability.impact or ability.conditions for ability in sheet.abilities):
        yield Depth.SEARCH
    if any(ability.every for ability in sheet.abilities) or any(
        a.reach.friendly_fire for a in _attacks(sheet)
    ):
        yield Depth.CHECK
    # One who helps the others turn after turn may have to fall first.
    each_turn = (passive for passive in own if side == "enemy" and passive.when in ("turn-start", "turn-end"))
    if any(
        effect.on in ("allies", "others", "monsters") for passive in each_turn for effect in passive.effects
    ):
        yield Depth.SEARCH
    for passive in (*own, *given):
        fields = (name for name in passive.__struct_fields__ if name not in _PLAIN_FIELDS)
        if any(getattr(passive, name) != getattr(_BARE, name) for name in fields):
            yield Depth.SEARCH
        if any(effect.worth() < 0 and (passive in own or effect.on != "self") for effect in passive.effects):
            yield Depth.CHECK
    for effect in (*effects, *(effect for passive in given for effect in passive.effects)):
        if not (isinstance(effect, _PLAIN) or (isinstance(effect, Shove) and not effect.impact)):
            yield Depth.SEARCH


def may_fall(seen: GridObservation, hero: GridUnit, plan: Plan) -> bool:
    """Whether the told attacks on a plan's way, and its statuses, could empty one of a hero's bars."""
    way, tells = track(seen.rows, hero, plan.steps), seen.tells
    astray = _astray(seen, hero, way) if tells else ()
    effects = [effect for applied in hero.statuses for effect in applied.status.passive.effects]
    hp = sp = 0
    # Where an earlier attack may have held or pushed it.
    elsewhere: list[Square] = []
    for tell in sorted(tells, key=attrgetter("step")):
        squares = [at_step(way, tell.step), *elsewhere]
        if not (struck := [at for at in squares if at in tell.squares or tell.unit in astray]):
            continue
        monster = seen.units[tell.unit]
        amount = hit_size(seen.rules, monster, hero, tell.color, tell.damage, dealt(monster, tell.color))[0]
        flesh, mind = split(monster, hero, tell.color, tell.action.hits * amount)
        hp, sp = hp + flesh, sp + mind
        for effect in attack.effects if (attack := attack_of(monster.sheet, tell.action)) else ():
            given = [s.passive for s in seen.statuses.statuses if s.id == getattr(effect, "status", "")]
            effects += [effect, *(each for passive in given for each in passive.effects)]
            if any(passive.taken != ONE for passive in given):
                return True
            if isinstance(effect, Shove):
                # Its later moves then start from there too.
                reach = effect.amount.flat + dice_range(effect.amount)[1]
                later = {*struck, *way[tell.step :]}
                elsewhere += [ahead(at, d, n) for at in later for d in DIRECTIONS for n in range(reach + 1)]
            elif any(passive.holds for passive in given):
                elsewhere += struck
    more = 2 * fsum([effect.average for effect in effects if isinstance(effect, Damage | sanity.Drain)])
    return hp + more >= hero.hp or (sp > 0 and sp + more >= (hero.sp or 0))


def _astray(seen: GridObservation, hero: GridUnit, way: list[Square]) -> Container[str]:
    """The monsters whose attacks may fall anywhere near a hero, because they or it will run into someone."""
    heroes, monsters, found = seen.on_field("player"), seen.on_field("enemy"), set()
    party = frozenset([each.pos.at for each in heroes])
    ways = [way, *[planned_track(seen, ally) for ally in heroes if ally is not hero]]
    for monster in monsters:
        path, size = told_turn(seen.rows, monster, monster.queue.tells, [], party).track, monster.sheet.size
        ground = set(path) if size == (1, 1) else {square for at in path for square in body(at, size)}
        for other in ways if path[0] != path[-1] else ways[:1]:
            if not ground.isdisjoint(other) and _meet(path, monster.sheet, other):
                if other is way:
                    return [each.id for each in monsters]
                found.add(monster.id)
    return found


def _meet(path: list[Square], sheet: GridSheet, way: list[Square]) -> bool:
    """Whoever moves first, which is a monster unless it yields, meets one who is about to leave too."""
    hero_lag, monster_lag = (0, 1) if sheet.yields else (1, 0)
    return any(
        at_step(way, step - lags[0]) in body(at_step(path, step - lags[1]), sheet.size)
        for step in range(1, max(len(path), len(way)))
        for lags in ((0, 0), (hero_lag, monster_lag))
    )
