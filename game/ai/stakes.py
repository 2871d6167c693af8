"""What hangs on a unit or an effect beyond the HP itself, in a fight in which units take turns.

It is found by trying: a wound, a fall or an effect is dealt in a sandbox, the rules do what follows from it,
and the goals say how much nearer they are. So a mod's conditions and any trigger need no code here.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property, wraps
from math import fsum
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from msgspec.structs import replace

from components.effects import Effect
from components.objectives import Progress
from components.turn_order import Markers
from components.units import Side
from game.ai.objectives import goal_worth
from game.battle import Sandbox, View
from game.errors import ScenarioError
from game.mods.errors import later_failure
from systems.core.snapshots import WorldState
from systems.core.units import NamedUnit, Unit, rival, units_by_id
from systems.core.world import EndlessFight, World
from systems.effects.passives import recheck, schedule, waits_for
from systems.effects.shared import Kill
from systems.objectives.conditions import LAST_BLOW, Cleared
from systems.objectives.effects import Count
from systems.objectives.judging import Triggers, outcome

P = ParamSpec("P")
T = TypeVar("T")
# The share of what a fall brings that is earned by the wounds that lead up to it.
_BY_WOUNDS = 0.6
# How many rounds ahead a clock is felt, and how many uses ahead a counter.
_CLOCK, _STEPS = 6, 10
# How much more HP counts on the side that need only wait, and less on the other.
_OUTLASTING = 2.0
# Waiting that costs the heroes more than this loses them a win, and not just a bonus.
_DEADLINE = 200
_PRESENCE = {"ok": 1.0, "waiting": 1.0, "insane": 0.2}


def sign(side: Side) -> int:
    return 1 if side == "player" else -1


def _body(unit: Unit) -> float:
    """To the heroes."""
    health = unit.health
    worth = health.hp + LAST_BLOW + health.maximum / 4
    return sign(unit.identity.side) * worth * _PRESENCE.get(unit.presence.state, 0.0)


class _Start(NamedTuple):
    """The fight as it stands, in a sandbox."""

    state: WorldState
    # To the heroes: the goals' worth, and each unit's.
    goals: float
    bodies: dict[str, float]
    to_clear: float


def _blames_mods(trial: Callable[Concatenate["Stakes", P], T]) -> Callable[Concatenate["Stakes", P], T]:
    """A trial runs mods' effects and conditions, and an error there is theirs, as it is in a tick."""

    @wraps(trial)
    def blaming(stakes: "Stakes", /, *args: P.args, **keys: P.kwargs) -> T:
        try:
            return trial(stakes, *args, **keys)
        except ScenarioError:
            raise
        except Exception as error:
            if files := [mod.file for mod in stakes._sandbox.scenario.mods if mod.file]:
                raise later_failure(files, error) from error
            raise

    return blaming


class Stakes:
    """For one decision, in points of HP. A fight with no goals, triggers or last acts needs no sandbox."""

    def __init__(self, view: View) -> None:
        self._view = view
        objectives = view.observation.objectives
        self.has_goals = bool(objectives and (objectives.goals or objectives.triggers))
        self._tried: dict[Hashable, float] = {}
        self._falls: dict[str, tuple[float, bool]] = {}

    def harm(self, unit: NamedUnit, lost: float) -> float:
        """What else it costs a unit's side that it loses this much HP. Negative heals."""
        if not (self.has_goals or waits_for(unit, "fall")) or not lost or not (hp := unit.health.hp):
            return 0.0
        fall = self.fall(unit)
        if lost >= hp:
            return fall
        # A fall that backfires is no reason to spare the wounds before it.
        toward = _BY_WOUNDS * max(0.0, fall) * lost / max(hp, hp - lost)
        if not self.has_goals:
            return toward
        wound = self._wound(unit, min(unit.health.maximum, max(1, round(hp - lost))))
        return max(toward, wound, key=abs)

    def fall(self, unit: NamedUnit) -> float:
        """What else it costs a unit's side that it falls."""
        if not (self.has_goals or waits_for(unit, "fall")):
            return 0.0
        cost, decides = self._fall(unit)
        if cost >= 0 or decides or self.outlasting == rival(unit.side):
            return cost
        # If every one of them would backfire, one must still go first.
        team = [u for u in self._view.observation.units.values() if u.side == unit.side and u.health.hp]
        return cost - min(0.0, max([self._fall(each)[0] for each in team]))

    @_blames_mods
    def _fall(self, unit: NamedUnit) -> tuple[float, bool]:
        """And whether it ends the fight."""
        if unit.id not in self._falls:
            world = self._afresh()
            actor = world.only(Markers).acting
            self._deal(world, Kill(), actor or unit.id, unit.id)
            gain, decides = self._gain(world, unit.id), bool(outcome(world))
            self._falls[unit.id] = self._cost(unit, gain, 0), decides
        return self._falls[unit.id]

    @_blames_mods
    def effect(self, effect: Effect, user: NamedUnit) -> float:
        """To its user's side: the worth of a FieldEffect, such as `spawn` or `count`, if it comes about."""
        if (key := (effect, user.id)) not in self._tried:
            world, certain = self._afresh(), replace(effect, chance=100)
            self._deal(world, certain, user.id, user.id)
            gain = self._gain(world)
            # One of a few steps that end the fight earns its share of that.
            for steps in range(2, _STEPS + 1) if isinstance(effect, Count) and not outcome(world) else ():
                self._deal(world, certain, user.id, user.id)
                if abs(share := self._gain(world) / steps) > abs(gain):
                    gain = share
                if outcome(world):
                    break
            self._tried[key] = sign(user.side) * gain
        return self._tried[key]

    def weight(self, side: Side) -> float:
        """A factor on the worth of a side's HP. Whoever wins by waiting plays safe, and the other presses."""
        if self.outlasting is None:
            return 1.0
        return _OUTLASTING if side == self.outlasting else 1 / _OUTLASTING

    def caution(self, side: Side, usual: float) -> float:
        """How much healing and guarding count for, from 0 to 1. Neither is of use against a deadline."""
        if self.outlasting is None:
            return usual
        return 1.0 if side == self.outlasting else min(usual, 1 / _OUTLASTING)

    @_blames_mods
    def lead(self, world: World) -> float:
        """How much nearer the heroes are to their goals in a later world, beyond the HP itself."""
        # `world` is read first, since any trial makes another the current one.
        goals, later = goal_worth(world), world.index(units_by_id)
        to_clear = Cleared(True).remaining(world)
        parts = [goals - self._start.goals, self._plain_point * (to_clear - self._start.to_clear)]
        for name, unit in self._view.observation.units.items():
            lost = unit.health.hp - later[name].health.hp
            cost = lost * (self.weight(unit.side) - 1)
            if name in self.named and unit.health.hp:
                cost += _BY_WOUNDS * self.fall(unit) * lost / unit.health.hp
            parts.append(-sign(unit.side) * cost)
        return fsum(parts)

    @cached_property
    def named(self) -> set[str]:
        """The units that the goals speak of."""
        goals = self._view.observation.objectives.goals if self.has_goals else ()
        return {name for goal in goals for each in goal.conditions for name in each.units_named()}

    @cached_property
    @_blames_mods
    def outlasting(self) -> Side | None:
        """The side that the clock is running for."""
        if not self.has_goals:
            return None
        world = self._afresh()
        for _ in range(_CLOCK):
            world.only(Progress).turns_ended += 1
            world.only(Markers).round += 1
            self._settle(world)
            if winner := outcome(world):
                return winner if winner in ("player", "enemy") else None
        gain = goal_worth(world) - self._start.goals
        return "player" if gain > 0 else "enemy" if gain < -_DEADLINE else None

    @cached_property
    def _sandbox(self) -> Sandbox:
        return self._view.sandbox(self._view.serial)

    @cached_property
    def _start(self) -> _Start:
        sandbox = self._sandbox
        world = sandbox.world
        world.flow.pending, world.flow.agenda = (), ()
        # Triggers that are due already are nobody's doing.
        self._settle(world)
        bodies = {unit.identity.id: _body(unit) for unit in world.select(Unit)}
        return _Start(sandbox.state(), goal_worth(world), bodies, Cleared(True).remaining(world))

    def _afresh(self) -> World:
        state, world = self._start.state, self._sandbox.world
        world.restore(state)
        return world

    @cached_property
    def _plain_point(self) -> float:
        """What the goals give for a point off any monster at all, which every appraisal counts already."""
        world = self._afresh()
        for name, unit in world.index(units_by_id).items():
            if unit.identity.side == "enemy" and unit.presence.state == "ok" and name not in self.named:
                unit.health.hp += 1
                return self._start.goals - goal_worth(world)
        return 0.0

    def _cost(self, unit: NamedUnit, gain: float, hp: int) -> float:
        """From the heroes' gain as a unit is left with this much HP."""
        if unit.side == "player":
            return -gain
        return gain - self._plain_point * (unit.health.hp - hp + (0 if hp else LAST_BLOW))

    @_blames_mods
    def _wound(self, unit: NamedUnit, hp: int) -> float:
        if (key := (unit.id, hp)) not in self._tried:
            world = self._afresh()
            world.index(units_by_id)[unit.id].health.hp = hp
            self._settle(world)
            self._tried[key] = self._cost(unit, self._gain(world, unit.id), hp)
        return self._tried[key]

    def _deal(self, world: World, effect: Effect, user: str, target: str) -> None:
        units = world.index(units_by_id)
        schedule(world, (effect,), "", units[user], units[target])
        self._settle(world)

    def _gain(self, world: World, spared: str = "") -> float:
        """To the heroes, apart from what has become of one unit."""
        goals, bodies = self._start.goals, self._start.bodies
        whole = fsum(map(abs, bodies.values()))
        changes = [
            _body(unit) - bodies.get(unit.identity.id, 0.0)
            for unit in world.select(Unit)
            if unit.identity.id != spared
        ]
        verdict = {"player": whole, "enemy": -whole, "draw": -whole / 4}.get(outcome(world) or "", 0.0)
        return fsum([goal_worth(world) - goals, verdict, *changes])

    def _settle(self, world: World) -> None:
        """Resolve the effects that are waiting, and the triggers that they make due."""
        world.work = 0
        # The real fight will report it, if it comes to that.
        with suppress(EndlessFight):
            while not world.flow.pending:
                world.resolve(world)
                recheck(world)
                if self.has_goals:
                    Triggers().process(world)
                if not world.flow.agenda:
                    break
