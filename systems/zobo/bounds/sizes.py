"""How large a hit or a mend may be. The real rules are asked, with the two units posed at their extremes."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from components.effects import ONE, Aspect, Effect, Passive
from components.grid import Square, Strike
from components.units import State
from systems.core.events import BarsChanged, Damaged
from systems.core.world import World
from systems.effects.resolver import Cast
from systems.mechanics.sanity import Shaken, split
from systems.zobo.attacks import strike_unit
from systems.zobo.board import GridUnit
from systems.zobo.bounds.dice import Change
from systems.zobo.bounds.state import Field, UnitBounds
from systems.zobo.damage import GATED
from systems.zobo.effects import RESOLVER
from systems.zobo.geometry import aspect, gaps


class EffectTask(NamedTuple):
    effect: Effect
    label: str
    source: UnitBounds
    target: UnitBounds
    doubt: str
    # A unit that may be dead, and has to be alive for it to happen.
    needs: UnitBounds | None
    # Where the tile that it comes from may be, if it comes from one.
    tile: frozenset[Square] = frozenset()
    # It is a tile's or a trigger's, so whoever it reaches stands in as its user.
    has_no_user: bool = False


class Pose(NamedTuple):
    passives: tuple[Passive, ...]
    hp: int
    mind: State


@lru_cache(maxsize=256)
def _in_force(passive: Passive) -> Passive:
    """With only what changes the size of a hit, and whatever its conditions."""
    return replace(passive, conditions=(), hit_from=None, when=None, reflects=0)


def _aspects(unit: UnitBounds, attacker: UnitBounds) -> set[Aspect | None]:
    if unit is attacker:
        return {None}
    offsets = {gaps(a, unit.sheet.size, b, attacker.sheet.size) for a in unit.places for b in attacker.places}
    return {aspect(way, *offset) for way in unit.facings for offset in offsets}


def _scaling(unit: UnitBounds, attacker: UnitBounds | None) -> Iterator[tuple[Passive, str]]:
    """What may scale the hits that a unit takes from an attacker, or with none, those that it deals."""
    for passive, doubt in unit.carried():
        if passive.dealt or passive.taken != ONE:
            if passive.hit_from and attacker:
                if passive.hit_from not in (sides := _aspects(unit, attacker)):
                    continue
                doubt = doubt or (f"{unit.name} may face another way" if len(sides) > 1 else "")
            yield passive, doubt


def poses(unit: UnitBounds, attacker: UnitBounds | None, hangs_on_hp: bool = False) -> list[Pose]:
    """The states of a unit in which a hit is largest and smallest. With no attacker, it deals the hit."""
    scaling = list(_scaling(unit, attacker))
    if not (scaling or hangs_on_hp):
        return [Pose((), max(1, unit.hp.most), mind) for mind in sorted(unit.minds)]

    def raises(passive: Passive) -> bool:
        return passive.taken[0] > passive.taken[1] if attacker else passive.dealt > 0

    held = dict.fromkeys(
        tuple(_in_force(passive) for passive, doubt in scaling if not doubt or raises(passive) == most)
        for most in (True, False)
    )
    full, lowest = unit.grid_unit.health.maximum, max(1 if attacker else 0, unit.hp.least)
    edges = {passive.below * full // 100 for passive, _ in scaling}
    if hangs_on_hp:
        edges |= {lowest, *(hp + 1 for hp in edges)}
    points = sorted({unit.hp.most, *(hp for hp in edges if lowest <= hp < unit.hp.most)}, reverse=True)
    return [Pose(passives, hp, mind) for passives in held for hp in points for mind in sorted(unit.minds)]


def size_doubt(source: UnitBounds, target: UnitBounds) -> str:
    for unit, attacker in ((target, source), (source, None)):
        for passive, doubt in _scaling(unit, attacker):
            limit = passive.below * unit.grid_unit.health.maximum
            if unit.hp.least * 100 <= limit and (doubt or unit.hp.most * 100 > limit):
                return doubt or f"{unit.name}'s {passive.name} depends on HP"
    return f"{target.name} may be insane by then" if len(target.minds) > 1 else "its damage may differ"


class Scales:
    """It changes the units of `world`, so that world must be restored afterwards."""

    def __init__(self, world: World, field: Field) -> None:
        self._world, self._field = world, field
        # Hidden attacks are tried in every step, and mostly come to the same.
        self._measured: dict[Hashable, tuple[Change, BarsChanged | None]] = {}

    def measure(
        self, source: UnitBounds, target: UnitBounds, form: Strike | EffectTask,
        dealer: Pose, taker: Pose, amount: int,
    ) -> tuple[Change, BarsChanged | None]:  # fmt: skip
        key = source, target, form, dealer, taker, amount
        return self._measured.get(key) or self._measured.setdefault(key, self._try(*key))

    def _try(
        self, source: UnitBounds, target: UnitBounds, form: Strike | EffectTask,
        dealer: Pose, taker: Pose, amount: int,
    ) -> tuple[Change, BarsChanged | None]:  # fmt: skip
        grid_unit, black_once = target.grid_unit, self._field.board.rules.black_once
        for unit, pose in ((source, dealer), (target, taker)):
            unit.grid_unit.passives.own, unit.grid_unit.health.hp, unit.grid_unit.presence.state = pose
            unit.grid_unit.passives.statuses = ()
        event = self._first_change(form, amount, source.grid_unit, grid_unit)
        if isinstance(event, Damaged):
            if grid_unit.sanity and event.damage == "black" and event.terms[-1].label == GATED:
                self._field.lose_track(f"{target.name}'s next phase")
            hp, sp = split(source.grid_unit, grid_unit, event.damage, event.amount, black_once)
            # Where both halves of Black reach HP, the amount says so already.
            return Change(event.amount, -hp if sp else -event.amount, -sp), event
        if isinstance(event, Shaken):
            return Change(event.amount, 0, -event.amount), event
        # A mend shows only on a bar that has room for it.
        grid_unit.health.hp = 1 if grid_unit.health.maximum > 1 else 0
        if (event := event or self._first_change(form, amount, source.grid_unit, grid_unit)) is None:
            return Change(), None
        return Change(event.amount, 0, event.amount) if event.sp_change else Change(
            event.amount, event.amount
        ), event

    def _first_change(
        self, form: Strike | EffectTask, amount: int, source: GridUnit, target: GridUnit
    ) -> BarsChanged | None:
        world, seen = self._world, len(self._world.events)
        if target.sanity:
            target.sanity.sp = 0
        if isinstance(form, Strike):
            strike_unit(world, self._field.board, source, target, form)
        else:
            form.effect.apply(world, Cast(form.effect, form.label, source, target, amount, rules=RESOLVER))
        events, world.events[seen:], world.flow.agenda = world.events[seen:], [], ()
        return next((event for event in events if isinstance(event, BarsChanged)), None)
