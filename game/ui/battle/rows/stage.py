"""The view's own picture of a row battle, changed event by event, and the animations that each starts."""

from collections.abc import Sequence

from msgspec.structs import replace
from pygame import FRect, Vector2

from components.effects import Status, StatusBook
from components.momentum import Momentum
from components.rows import ACTION, END, LONG, OVERDRIVE, QUICK, REPOSITION, SHORT
from game.scenario.scenario import Scenario
from game.ui.battle.mechanics.table import badges_of, meters_of
from game.ui.battle.rows.choices import OUTCOME_NAMES
from game.ui.battle.rows.layout import FAR, crowding, spots
from game.ui.battle.rows.words import WARD_ICONS, badges, status_icon, summary
from game.ui.battle.shared.looks import weapon_kind
from game.ui.battle.shared.motion import LUNGE_TIME
from game.ui.battle.shared.staging import CUT_IN_TIME, Staged
from game.ui.battle.stage.actors import Actor, Cast, crowd_size
from game.ui.battle.stage.animator import WALK_TIME, Action, Flourish, StageAnimator
from game.ui.kit.easing import ease
from game.ui.kit.palette import ALARM, ALLY, ELEMENT, HP, SP
from systems.core import events as core
from systems.mechanics import drive
from systems.rows import events as rows
from systems.rows.state import RowsState, RowsUnit
from systems.rows.statuses import with_status
from systems.turn_order import events as turns
from systems.turn_order.markers import remove

_SLOT_PHASES = {"overdrive": OVERDRIVE, "quick": QUICK}


def statuses_of(scenario: Scenario) -> Sequence[Status]:
    return next(part for part in scenario.entities[1] if isinstance(part, StatusBook)).statuses


class Stage(StageAnimator[RowsState]):
    def __init__(self, field: RowsState, book: Sequence[Status]) -> None:
        super().__init__(field)
        self._book = {(status.id, status.power): status for status in book}
        # When someone last changed rows, and the picture just before.
        self.walk: tuple[float, RowsState] | None = None
        self.rewards: rows.Rewarded | None = None

    @property
    def momentum(self) -> Momentum:
        return self.state.momentum

    def has_left(self, unit: RowsUnit) -> bool:
        return not unit.present

    def show(self, picture: RowsState) -> None:
        super().show(picture)
        # The rules close a phase as its ability starts; here it stays lit until the ability is over.
        if picture.act.order:
            self.state.turn.phase -= 1

    def is_moving(self, time: float) -> bool:
        return self.walk is not None and time - self.walk[0] < WALK_TIME

    def _placed(self, field: RowsState) -> list[RowsUnit]:
        return [unit for name, unit in field.units.items() if name not in self.departed]

    def cast(self, area: FRect, time: float) -> Cast:
        placed = self._placed(self.state)
        feet = spots(placed, area)
        if self.walk and self.is_moving(time):
            before, share = spots(self._placed(self.walk[1]), area), ease((time - self.walk[0]) / WALK_TIME)
            moved = {name: Vector2(before.get(name, at)).lerp(at, share) for name, at in feet.items()}
            feet = {name: (at.x, at.y) for name, at in moved.items()}
        size, cast = crowd_size(crowding(placed)), {}
        for name, unit in self.state.units.items():
            actor = self._actor(unit, feet.get(name, area.midbottom))
            is_far = area.bottom - actor.feet[1] > FAR + 1
            cast[name] = actor._replace(size=size, plate_above=is_far and actor.has_plate)
        return cast

    def _actor(self, unit: RowsUnit, feet: tuple[float, float]) -> Actor:
        round_number = self.markers.round
        has_overdrive = any(ability.slot == "overdrive" for ability in unit.kit.abilities)
        return Actor(
            unit.identity,
            unit.health,
            feet,
            unit.kit.boss,
            "gone" if not unit.present else "slumped" if unit.dazed else "up",
            summary(unit, round_number),
            (*badges_of(unit, round_number), *badges(unit)),
            has_plate=unit.side != self.home,
            meters=meters_of(unit if has_overdrive else replace(unit, drive=None), round_number),
            glows=drive.is_full(unit) and not unit.dazed,
            shell="bubble" if unit.stance.bubble else "barrier" if unit.stance.barrier else "",
        )

    def lasts(self, event: core.Event) -> float:
        match event:
            case rows.Declared(slot="overdrive"):
                return CUT_IN_TIME
            case rows.Dazed() | rows.Revived():
                return 0.65
            case rows.Checked(outcome="burst" | "miss"):
                return 0.45
            case rows.Checked():
                return LUNGE_TIME
            case rows.WardChanged(value=0):
                return 0
            case (
                rows.Declared()
                | rows.RowTaken()
                | rows.StatusInflicted()
                | rows.WardChanged()
                | rows.Refreshed()
            ):
                return 0.34
        return super().lasts(event)

    def apply(self, time: float, event: core.Event) -> None:
        super().apply(time, event)
        self._follow_the_turn(time, event)
        if unit := self.state.units.get(getattr(event, "unit", "")):
            self._change_bars(time, unit, event)
            self._change_state(time, unit, event)

    def _follow_the_turn(self, time: float, event: core.Event) -> None:
        turn = self.state.turn
        match event:
            case turns.RoundBegan():
                turn.unit = None
            case turns.TurnOpened():
                turn.unit, turn.phase = event.unit, REPOSITION
            case rows.Declared():
                turn.phase = _SLOT_PHASES.get(event.slot, ACTION)
                self._declare(time, event)
            case rows.Checked():
                verdict = f"{event.roll} against {event.cos}: {OUTCOME_NAMES[event.outcome]}"
                self.verdict = verdict.replace("-", "−")
                self.strike(time, event.targets, event.outcome != "miss")
                if event.outcome == "critical":
                    self.critical(time + LUNGE_TIME, event.targets)
                elif event.outcome == "burst":
                    self.flourish = Flourish(time + LUNGE_TIME, event.outcome, event.targets)
            case turns.TurnClosed():
                turn.phase = END
            case rows.Rewarded():
                self.rewards = event

    def _declare(self, time: float, event: rows.Declared) -> None:
        shoots = any(
            weapon.id == event.tool and weapon.ammo for weapon in self.state.units[event.unit].kit.weapons
        )
        melee = event.kind == "technique" and not shoots
        # A technique looks like its weapon, whatever it is called.
        names = (event.tool or "", event.name) if event.kind == "technique" else (event.name,)
        kind = weapon_kind(*names, default="blow" if melee else "gun" if shoots else "spell")
        kind = "" if event.kind not in ("technique", "spell") else "spell" if event.damage == "heal" else kind
        self.action = Action(event.unit, event.name, event.targets, ELEMENT[event.damage], melee, kind)
        self.verdict, self.declared_at = "", time
        if event.slot == "overdrive":
            self.call(Staged(time, event.unit, "Overdrive", event.name))

    def _change_bars(self, time: float, unit: RowsUnit, event: core.Event) -> None:
        match event:
            case core.BarsChanged():
                unit.health.hp = event.hp
            case rows.ReserveChanged(reserve="ammo"):
                # Only the total is shown while events play.
                unit.reserves.ammo = (event.value,) + (0,) * (len(unit.reserves.ammo) - 1)
            case rows.ReserveChanged():
                setattr(unit.reserves, event.reserve, event.value)
                if event.change > 0 or event.label == "Luck":
                    color, icon = (SP, "spell") if event.reserve == "mp" else (ALLY, "luck")
                    text = f"{event.change:+} {event.reserve.upper()}".replace("-", "−")
                    self.say(time, unit.id, text, color, icon)

    def _change_state(self, time: float, unit: RowsUnit, event: core.Event) -> None:
        held = unit.passives
        match event:
            case rows.RowTaken():
                self.walk, unit.row.name = (time, self.state.copy()), event.row
                self.moved_at[unit.id] = time
            case rows.WardChanged():
                changes = (
                    {"defending": bool(event.value)} if event.ward == "defend" else {event.ward: event.value}
                )
                unit.stance = replace(unit.stance, **changes)
                if event.value:
                    self.say(time, unit.id, f"{event.ward.title()} {event.value}", SP, WARD_ICONS[event.ward])
            case rows.StatusInflicted():
                held.statuses = with_status(
                    held.statuses, self._book[event.status, event.power], LONG if event.long else SHORT
                )
                self.say(
                    time, unit.id, event.name, ALARM if event.harmful else ALLY, status_icon(event.status)
                )
            case rows.StatusRemoved():
                held.statuses = tuple(
                    a for a in held.statuses if (a.status.id, a.turns == LONG) != (event.status, event.long)
                )
            case rows.Dazed():
                unit.presence.state, held.statuses = "dazed", ()
                unit.stance = replace(unit.stance, defending=False, barrier=0, bubble=0)
                if not unit.present:
                    remove(self.markers, unit.id)
                self.fall(time, unit.id, "DAZED", "dazed")
            case core.Fell():
                unit.presence.state, unit.health.hp, held.statuses = "dead", 0, ()
                remove(self.markers, unit.id)
                self.fall(time, unit.id, "GONE", "dazed")
            case rows.Revived():
                unit.presence.state = "ok"
                self.say(time, unit.id, "BACK UP", HP, "recovery", big=True)
            case rows.Refreshed():
                self.say(time, unit.id, f"{event.name} Refreshed", ALLY, "repeat")
