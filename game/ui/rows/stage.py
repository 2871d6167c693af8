"""The view's own picture of a row battle, changed event by event, and the animations that each starts."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from components.effects import Status
from components.rows import ACTION, END, LONG, OVERDRIVE, QUICK, REPOSITION, SHORT
from game.ui.kit.palette import ALARM, ALLY, DIM, ELEMENT, GOLD, HP, SP, TEXT
from game.ui.motion import LUNGE_TIME
from game.ui.reel import Cue, Score
from game.ui.rows.words import DAMAGE_ICONS, WARD_ICONS, status_icon
from systems.core import events as core
from systems.mechanics import momentum
from systems.mechanics.drive import DriveChanged
from systems.rows import events as rows
from systems.rows.field import Combatant, Field
from systems.rows.statuses import with_status
from systems.turn_order import events as turns

CUT_IN_TIME, COMBO_TIME, FLOURISH_TIME, WALK_TIME, LEAVE_TIME = 1.25, 0.8, 0.7, 0.32, 0.55
_SLOT_PHASES = {"overdrive": OVERDRIVE, "quick": QUICK}
_PASSES = {"reposition": "Repositions", "hold": "Holds", "skip": "Waits"}


def _lasts(event: core.Event) -> float:
    """How long until the next event may start."""
    match event:
        case rows.Declared(slot="overdrive"):
            return CUT_IN_TIME
        case momentum.MomentumSpent():
            return COMBO_TIME
        case turns.RoundBegan() | rows.Dazed() | rows.Revived() | core.Ended():
            return 0.65
        case rows.Checked(outcome="critical" | "burst"):
            return LUNGE_TIME + 0.25
        case rows.Checked(outcome="miss") | core.BarsChanged() | DriveChanged(full=True):
            return 0.45
        case rows.Checked() | turns.TurnOpened() | momentum.MomentumMade():
            return LUNGE_TIME
        case rows.WardChanged(value=0):
            return 0
        case rows.Declared() | turns.Passed() | rows.RowTaken() | rows.StatusInflicted() | rows.WardChanged():
            return 0.34
        case turns.MarkerMoved() | core.Triggered() | rows.Refreshed():
            return 0.3
    return 0


def choreograph(events: Sequence[core.Event]) -> Score:
    """One thing after another. Stepping stops as each turn closes."""
    cues, stops, time = [], [0.0], 0.0
    for event in events:
        cues.append(Cue(time, event))
        time += _lasts(event) or 0.001
        if isinstance(event, turns.TurnClosed):
            stops.append(time)
    return Score(cues, [*stops, time + 0.001])


class Floater(NamedTuple):
    time: float
    unit: str
    text: str
    color: str
    icon: str
    big: bool
    # How many others rose from this unit just before.
    rank: int


class Stage:
    """One for the whole fight, so that an animation outlives the reel that began it."""

    def __init__(self, field: Field, book: Sequence[Status]) -> None:
        self.field = field
        self._book = {(status.id, status.power): status for status in book}
        # Counts the changes to the picture.
        self.version = 0
        self.round_card = -9.0
        self.declared: tuple[float, rows.Declared] | None = None
        self.checked: tuple[float, rows.Checked] | None = None
        self.combo: tuple[float, momentum.MomentumSpent] | None = None
        self.blows: dict[str, tuple[float, core.BarsChanged]] = {}
        self.dazed_at: dict[str, float] = {}
        # When someone last changed rows, and the picture just before.
        self.walk: tuple[float, Field] | None = None
        self.floaters: list[Floater] = []
        self.rewards: rows.Rewarded | None = None

    def show(self, field: Field) -> None:
        self.field = field.copy()
        # The rules close a phase as its ability starts; here it stays lit until the ability is over.
        self.field.turn.phase -= bool(field.act.order)
        self.version += 1

    def apply(self, time: float, event: core.Event) -> None:
        self.version += 1
        self._follow_the_turn(time, event)
        self._follow_the_table(time, event)
        if unit := self.field.units.get(getattr(event, "unit", "")):
            self._change_bars(time, unit, event)
            self._change_state(time, unit, event)

    def _follow_the_turn(self, time: float, event: core.Event) -> None:
        turn, done = self.field.turn, self.field.markers.done
        match event:
            case turns.RoundBegan():
                self.field.markers.round, turn.unit, self.field.markers.done, self.round_card = (
                    event.round,
                    None,
                    (),
                    time,
                )
                self.declared = None
            case turns.TurnOpened():
                turn.unit, turn.phase, self.declared, self.checked = event.unit, REPOSITION, None, None
            case rows.Declared():
                turn.phase, self.declared, self.checked = (
                    _SLOT_PHASES.get(event.slot, ACTION),
                    (time, event),
                    None,
                )
            case rows.Checked():
                self.checked = time, event
                for target in event.targets if event.outcome == "miss" else ():
                    self._say(time + LUNGE_TIME, target, "MISS", DIM, big=True)
            case turns.Passed():
                self._say(time, event.unit, _PASSES[event.verb], TEXT, "hourglass")
            case turns.TurnClosed():
                turn.phase, self.field.markers.done = END, (*done, event.unit)
            case rows.Rewarded():
                self.rewards = event

    def _follow_the_table(self, time: float, event: core.Event) -> None:
        pools = self.field.momentum
        match event:
            case momentum.MomentumMade():
                pools.tokens += (event.token,)
            case momentum.MomentumSpent():
                pools.tokens, self.combo = momentum.without(pools.tokens, event.token), (time, event)
            case momentum.MomentumCleared():
                pools.tokens = ()
            case turns.MarkersArranged():
                self.field.markers.order = event.order
            case turns.MarkerMoved():
                self.field.markers.order = event.order
                self._say(
                    time,
                    event.unit,
                    f"{'Sooner' if event.places < 0 else 'Later'} by {abs(event.places)}",
                    GOLD,
                    "swap",
                )

    def _change_bars(self, time: float, unit: Combatant, event: core.Event) -> None:
        match event:
            case core.BarsChanged():
                unit.health.hp, self.blows[unit.id] = event.hp, (time, event)
                if isinstance(event, core.Damaged):
                    self._say(
                        time,
                        unit.id,
                        f"−{event.amount}",
                        ELEMENT[event.damage],
                        DAMAGE_ICONS[event.damage],
                        True,
                    )
                else:
                    self._say(time, unit.id, f"+{event.hp_change}", HP, "heart", big=True)
            case rows.ReserveChanged(reserve="ammo"):
                # Only the total is shown while events play.
                unit.reserves.ammo = (event.value,) + (0,) * (len(unit.reserves.ammo) - 1)
            case rows.ReserveChanged():
                setattr(unit.reserves, event.reserve, event.value)
                if event.change > 0 or event.label == "Luck":
                    color, icon = (SP, "spell") if event.reserve == "mp" else (ALLY, "luck")
                    self._say(
                        time,
                        unit.id,
                        f"{event.change:+} {event.reserve.upper()}".replace("-", "−"),
                        color,
                        icon,
                    )
            case DriveChanged() if unit.drive:
                unit.drive.value = event.drive
                own = self.field.turn.unit == unit.id and event.label != "Forfeit"
                if event.full or not own:
                    self._say(
                        time,
                        unit.id,
                        "Drive full" if event.full else f"Drive {event.change:+}".replace("-", "−"),
                        GOLD,
                        "drive",
                    )

    def _change_state(self, time: float, unit: Combatant, event: core.Event) -> None:
        held = unit.passives
        match event:
            case rows.RowTaken():
                self.walk, unit.stance.row = (time, self.field.copy()), event.row
            case rows.WardChanged():
                changes = (
                    {"defending": bool(event.value)} if event.ward == "defend" else {event.ward: event.value}
                )
                unit.stance = replace(unit.stance, **changes)
                if event.value:
                    self._say(
                        time, unit.id, f"{event.ward.title()} {event.value}", SP, WARD_ICONS[event.ward]
                    )
            case rows.StatusInflicted():
                held.statuses = with_status(
                    held.statuses, self._book[event.status, event.power], LONG if event.long else SHORT
                )
                self._say(
                    time, unit.id, event.name, ALARM if event.harmful else ALLY, status_icon(event.status)
                )
            case rows.StatusRemoved():
                held.statuses = tuple(
                    a for a in held.statuses if (a.status.id, a.turns == LONG) != (event.status, event.long)
                )
            case rows.Dazed():
                unit.presence.state, held.statuses, self.dazed_at[unit.id] = "dazed", (), time
                unit.stance = replace(unit.stance, defending=False, barrier=0, bubble=0)
                order = self.field.markers.order
                self.field.markers.order = tuple(other for other in order if other != unit.id or unit.present)
                self._say(time, unit.id, "DAZED", ALARM, "dazed", big=True)
            case rows.Revived():
                unit.presence.state = "ok"
                self._say(time, unit.id, "BACK UP", HP, "recovery", big=True)
            case rows.Refreshed():
                self._say(time, unit.id, f"{event.name} Refreshed", ALLY, "repeat")
            case core.Triggered():
                self._say(time, unit.id, event.name, GOLD, "skill")

    def _say(self, time: float, unit: str, text: str, color: str, icon: str = "", big: bool = False) -> None:
        self.floaters = [floater for floater in self.floaters if floater.time > time - 2]
        taken = {f.rank for f in self.floaters if f.unit == unit and f.big == big and f.time > time - 0.85}
        self.floaters.append(
            Floater(time, unit, text, color, icon, big, next((n for n in range(4) if n not in taken), 0))
        )
