"""The view's own picture of a bout, changed event by event."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

from pygame import FRect

from components.bouts import BoutAbility
from components.effects import Applied
from game.ui.battle.bouts import words
from game.ui.battle.bouts.words import Fact
from game.ui.battle.mechanics.table import badges_of, meters_of
from game.ui.battle.shared.looks import weapon_kind
from game.ui.battle.shared.motion import LUNGE_TIME
from game.ui.battle.shared.staging import CUT_IN_TIME, Staged
from game.ui.battle.stage.actors import FAR_IN_A_CROWD, Actor, Cast, crowd_size
from game.ui.battle.stage.animator import Action, StageAnimator
from game.ui.battle.stage.layout import zigzag
from game.ui.kit.canvas import Point
from game.ui.kit.palette import ALARM, ALLY, ELEMENT, SP, TEXT
from systems.bouts import events as bouts
from systems.bouts.state import BoutState, BoutUnit
from systems.core import events as core
from systems.effects.passives import age_statuses
from systems.mechanics.drive import is_full
from systems.turn_order import events as turns
from systems.turn_order.markers import remove

R = TypeVar("R", bound=BoutState[Any])
# How far above the foot of the stage the near and the far rank stand.
NEAR, FAR = 56, 116


class BoutStage(StageAnimator[R]):
    def stats(self, unit: Any) -> str:
        """Its numbers, in one line."""
        raise NotImplementedError

    def facts(self, unit: Any) -> list[Fact]:
        raise NotImplementedError

    def abilities(self, unit: Any) -> Iterable[tuple[BoutAbility, str]]:
        """What it can use, each with its numbers in words."""
        raise NotImplementedError

    def has_left(self, unit: BoutUnit) -> bool:
        return unit.presence.state == "dead"

    def show(self, picture: R) -> None:
        super().show(picture)
        bout = picture.bout
        if self.action is None and bout.ability and bout.queue:
            self.action = Action(picture.actor.id, bout.ability.name, bout.queue, TEXT, False, "bolt")

    def cast(self, area: FRect, time: float) -> Cast:
        feet: dict[str, Point] = dict.fromkeys(self.departed, area.midbottom)
        crowd = max(Counter(unit.side for unit in self.placed).values())
        # Smaller figures stand further apart, so that the far rank's plates clear the near rank's heads.
        far = FAR if crowd <= 4 else FAR_IN_A_CROWD
        for side, outward in (("player", -1), ("enemy", 1)):
            team = [(u.id, u.info.boss) for u in self.placed if u.side == side]
            centre = area.centerx + outward * min(335, 190 + 50 * len(team))
            reach = outward * (205 if len(team) <= 8 else 250)
            feet |= zigzag(team, centre, reach, (area.bottom - NEAR, area.bottom - far), 150)
        size = crowd_size(crowd)
        return {
            name: self.actor(unit, feet[name])._replace(size=size) for name, unit in self.state.units.items()
        }

    def actor(self, unit: Any, feet: Point) -> Actor:
        return Actor(
            unit.identity,
            unit.health,
            feet,
            unit.info.boss,
            "up" if unit.standing else "gone",
            words.summary(self.state, unit, self.stats(unit), self.facts(unit)),
            (*badges_of(unit, self.markers.round), *words.badges(self.state, unit)),
            meters=meters_of(unit, self.markers.round),
            glows=is_full(unit) and unit.standing,
        )

    def lasts(self, event: core.Event) -> float:
        match event:
            case bouts.Used() | core.StatusGained() | turns.SpeedChanged():
                return 0.38
            case bouts.Aimed():
                return LUNGE_TIME + (0 if event.hit else 0.35)
            case bouts.OverdriveFired():
                return CUT_IN_TIME
        return super().lasts(event)

    def apply(self, time: float, event: core.Event) -> None:
        super().apply(time, event)
        match event:
            case bouts.Used():
                name = event.name + (f" · {event.manner}" if event.manner else "")
                kind = "" if event.targets == (event.unit,) else self.weapon_of(event)
                color = ELEMENT[event.damage] if event.damage else SP
                self.action = Action(event.unit, name, event.targets, color, event.melee, kind)
                self.verdict, self.declared_at = "", time
            case bouts.Aimed():
                self.aim(time, event)
            case bouts.OverdriveFired():
                self.call(Staged(time, event.unit, "Overdrive", event.name))
            case bouts.Critical():
                self.critical(time, (event.unit,))
        if unit := self.state.units.get(getattr(event, "unit", "")):
            self._change(time, unit, event)

    def weapon_of(self, event: bouts.Used, held: str = "") -> str:
        default = "blow" if event.melee else "bolt" if event.damage == "physical" else "spell"
        return weapon_kind(event.manner, event.name, held, default=default)

    def aim(self, time: float, event: bouts.Aimed) -> None:
        told = f"{event.roll} against {event.chance}: {'Hit' if event.hit else 'Miss'}"
        self.verdict = told if event.sides else " "
        self.strike(time, (event.target,), event.hit)

    def _change(self, time: float, unit: BoutUnit, event: core.Event) -> None:
        held = unit.passives
        match event:
            case core.BarsChanged():
                unit.health.hp = event.hp
            case turns.TurnOpened():
                age_statuses(unit)
            case core.StatusGained():
                status = self.state.status(event.status)
                others = (a for a in held.statuses if a.status.id != event.status)
                held.statuses = (*others, Applied(status, event.turns))
                color = ALARM if event.harmful else ALLY
                self.say(time, unit.id, event.name, color, words.status_icon(status.passive))
            case core.StatusLost():
                held.statuses = tuple(a for a in held.statuses if a.status.id != event.status)
            case turns.SpeedChanged():
                self.say(time, unit.id, f"Base AV {event.base_av}", TEXT, "clock")
            case core.Fell():
                unit.presence.state, held.statuses = "dead", ()
                remove(self.markers, unit.id)
                self.fall(time, unit.id, "KO", "skull")
