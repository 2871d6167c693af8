"""The animations under way on the stage, which events start."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from pygame import FRect

from components.momentum import Momentum
from components.objectives import Objectives, Progress
from components.turn_order import Markers
from components.units import Side
from game.ui.battle.mechanics.morale import FINISHER_TIME
from game.ui.battle.mechanics.table import duration_of, follow_mechanics
from game.ui.battle.mechanics.widget import Moment
from game.ui.battle.shared.banner import Banner, banner_of
from game.ui.battle.shared.event_player import Cue, Score
from game.ui.battle.shared.impact import FEELS, Force, Impact, Impacts, force_of
from game.ui.battle.shared.motion import FLOAT_TIME, LUNGE_TIME
from game.ui.battle.shared.numbers import signed
from game.ui.battle.shared.staging import Staged, with_staged
from game.ui.battle.stage.actors import Cast
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.palette import ALARM, DAMAGE, DIM, ELEMENT, GOLD, HP, TEXT
from systems.core import events as core
from systems.mechanics import morale
from systems.mechanics.momentum import MomentumSpent
from systems.mechanics.sanity import Shaken
from systems.objectives import events as goals
from systems.turn_order import events as turns
from systems.turn_order import markers

FLOURISH_TIME, LEAVE_TIME = 0.7, 0.55
WALK_TIME = 0.32
# The High Roll's dice are shown, and the d6 of weight is not.
_SHOWN_DIE = 20
_PASSES = {"reposition": "Repositions", "hold": "Holds", "skip": "Waits"}


class Picture(Protocol):
    """What a side observes of a fight on the stage."""

    units: dict[str, Any]
    markers: Markers
    objectives: Objectives | None
    progress: Progress | None

    def copy(self) -> Self: ...


Seen = TypeVar("Seen", bound=Picture)


class Floater(NamedTuple):
    time: float
    unit: str
    text: str
    color: str
    icon: str
    big: bool
    # How many others rose from this unit just before.
    rank: int
    size: float = 1


class Action(NamedTuple):
    """What is being used, from its declaration until the next turn."""

    unit: str
    name: str
    targets: tuple[str, ...]
    color: str
    melee: bool
    # A row of assets/effects/weapons.toml, or none if nothing is swung or sent.
    weapon: str


class Swing(NamedTuple):
    time: float
    action: Action
    targets: tuple[str, ...]
    hit: bool = True


class Flourish(NamedTuple):
    time: float
    kind: str
    targets: tuple[str, ...]


class StageAnimator(Generic[Seen]):
    """One for the whole fight, so that an animation outlives the playback that began it."""

    def __init__(self, state: Seen) -> None:
        self.state = state
        # Counts the changes to the picture.
        self.version = 0
        # The side that the party's panel shows.
        self.home: Side = "player"
        self.round_card = -9.0
        self.action: Action | None = None
        # The roll in words, once it is known.
        self.verdict = ""
        self.swing: Swing | None = None
        # When the action was declared, when each unit last set off for another place, and who has won.
        self.declared_at = -9.0
        self.moved_at: dict[str, float] = {}
        self.winner = ""
        self.flourish: Flourish | None = None
        # The latest Overdrive or Finisher, and all that is being staged.
        self.cut_in: Staged | None = None
        self.staged: list[Staged] = []
        self.banner: tuple[float, Banner] | None = None
        self.combo: tuple[float, MomentumSpent] | None = None
        self.blows: dict[str, tuple[float, core.BarsChanged]] = {}
        self.impacts = Impacts()
        # Who is about to take a critical, and when the turn opened.
        self._critical: tuple[str, ...] = ()
        self._opened_at = 0.0
        self.fallen_at: dict[str, float] = {}
        self.floaters: list[Floater] = []
        self.high_rolls: dict[str, tuple[float, core.Rolled]] = {}
        self.turns_taken: Counter[str] = Counter()
        # The units that the fight began with. Only these keep their places once they are gone.
        self._starters = frozenset(state.units)
        self.departed: frozenset[str] = frozenset()

    @property
    def markers(self) -> Markers:
        return self.state.markers

    @property
    def units(self) -> dict[str, Any]:
        return self.state.units

    @property
    def placed(self) -> list[Any]:
        """The units that have a place on the stage."""
        return [unit for name, unit in self.units.items() if name not in self.departed]

    @property
    def momentum(self) -> Momentum | None:
        return None

    def has_left(self, unit: Any) -> bool:
        raise NotImplementedError

    def show(self, picture: Seen) -> None:
        """Start again from the rules' own picture."""
        self.state = picture.copy()
        self.departed = (
            frozenset(name for name, unit in self.units.items() if self.has_left(unit)) - self._starters
        )
        self.version += 1

    def cast(self, area: FRect, time: float) -> Cast:
        raise NotImplementedError

    def forget(self) -> None:
        """Drop whatever stays on show until an event replaces it."""
        self.action, self.verdict, self.high_rolls, self.winner = None, "", {}, ""
        self._critical, self.cut_in, self.staged, self.banner = (), None, [], None

    def is_moving(self, time: float) -> bool:
        """Whether `cast` changes with time alone."""
        return False

    def lasts(self, event: core.Event) -> float:
        """How long until the next event may start."""
        if banner := banner_of(event):
            return banner.lasts
        match event:
            case goals.Counted():
                return 0.32
            case turns.MarkersArranged(method="high-roll"):
                return 1.3
            case turns.RoundBegan() | turns.Joined() | core.Fell() | core.Ended():
                return 0.65
            case core.BarsChanged():
                return 0.45
            case turns.WaitChanged(cause="style"):
                return 0
            case turns.Passed() | turns.MarkerMoved() | turns.WaitChanged() | core.Triggered():
                return 0.32
            case turns.TurnOpened():
                return LUNGE_TIME
            case core.Rolled(purpose="initiative") if event.sides >= _SHOWN_DIE:
                return 0.1
        return duration_of(event)

    def choreograph(self, events: Sequence[core.Event]) -> Score:
        """One thing after another. Stepping stops as each turn closes."""
        cues, stops, time = [], [0.0], 0.0
        for event in events:
            cues.append(Cue(time, event))
            time += self.lasts(event) or 0.001
            if isinstance(event, turns.TurnClosed):
                stops.append(time)
        return Score(cues, [*stops, time + 0.001])

    def apply(self, time: float, event: core.Event) -> None:
        self.version += 1
        markers.follow(self.markers, event)
        if self.state.progress:
            goals.follow(self.state.progress, event)
        match event:
            case goals.TriggerFired() | goals.GoalMet():
                # What follows is nobody's action.
                self.action, self.verdict = None, ""
                self.banner = (time, banner) if (banner := banner_of(event)) else None
            case core.Rolled(purpose="initiative") if event.sides >= _SHOWN_DIE:
                self.high_rolls[event.unit] = time, event
            case turns.RoundBegan():
                self.round_card, self.action, self.high_rolls = time, None, {}
            case turns.TurnOpened():
                self.winner = ""
                self.action, self.verdict, self._critical, self._opened_at = None, "", (), time
            case core.Ended():
                self.winner = event.winner
            case turns.TurnClosed():
                self.turns_taken[event.unit] += 1
            case turns.Passed():
                self.say(time, event.unit, _PASSES[event.verb], TEXT, "hourglass")
            case turns.MarkerMoved():
                self.say(time, event.unit, f"{_way(event.places)} by {abs(event.places)}", GOLD, "swap")
            case turns.WaitChanged(cause="advance" | "delay"):
                self.say(time, event.unit, f"{_way(event.change)} by {abs(event.change)} AV", GOLD, "clock")
            case core.Triggered():
                self.say(time, event.unit, event.name, GOLD, "skill")
            case core.BarsChanged():
                self._show_blow(time, event)
            case core.Spawned():
                self.units[event.unit].presence.state = "ok"
            case turns.Joined():
                self.units[event.unit].presence.state = "ok"
                self.say(time, event.unit, "JOINS", TEXT, "arrive", big=True)
            case MomentumSpent():
                self.combo = time, event
            case morale.FinisherCalled():
                heading = f"Finisher, {morale.WAYS[event.way]}"
                self.call(Staged(time, event.unit, heading, event.name, FINISHER_TIME, "finisher"))
        name = getattr(event, "unit", "")
        moment = Moment(self.markers.round, self.markers.acting, self.momentum)
        for callout in follow_mechanics(event, self.units.get(name), moment):
            self.say(time, name, callout.text, callout.color, callout.icon, callout.big)

    def _show_blow(self, time: float, event: core.BarsChanged) -> None:
        self.blows[event.unit] = time, event
        if event.sp_change and not event.hp_change:
            icon = "fear" if isinstance(event, Shaken) else "mind"
            self.say(time, event.unit, f"{signed(event.sp_change)} SP", DAMAGE["white"], icon, big=True)
        elif not isinstance(event, core.Damaged) or event.amount < 0:
            self.say(time, event.unit, f"+{event.hp_change}", HP, "heart", big=True)
        elif event.amount:
            color, force = ELEMENT[event.damage], self._force(event)
            if called := self._call_behind(event):
                self.staged = with_staged(self.staged, called.blow(time, event.unit))
            away = -1 if self.units[event.unit].side == "player" else 1
            self.impacts.add(Impact(time, event.unit, force, color, (away, 0), damage=event.damage))
            icon = DAMAGE_ICONS[event.damage]
            self.say(time, event.unit, f"−{event.amount}", color, icon, True, FEELS[force].number)
        else:
            self.say(time, event.unit, "NO DAMAGE", DIM, big=True)

    def _force(self, blow: core.BarsChanged) -> Force:
        special = Force.HEAVY if blow.unit in self._critical else Force.LIGHT
        self._critical = tuple(unit for unit in self._critical if unit != blow.unit)
        special = Force.CRUSHING if self._call_behind(blow) else special
        return force_of(blow, self.units[blow.unit].health.maximum, special=special)

    def _call_behind(self, blow: core.BarsChanged) -> Staged | None:
        called, action = self.cut_in, self.action
        if called and action and called.time >= self._opened_at and called.unit == blow.source:
            return called if action.name.startswith(called.name) else None
        return None

    def call(self, event: Staged) -> None:
        self.cut_in, self.staged = event, with_staged(self.staged, event._replace(lingers=0.3))

    def critical(self, time: float, targets: tuple[str, ...]) -> None:
        self.flourish, self._critical = Flourish(time, "critical", targets), targets

    def fall(self, time: float, unit: str, word: str, icon: str) -> None:
        self.fallen_at[unit] = time
        self.impacts.add(Impact(time, unit, Force.LIGHT, ALARM, is_fall=True))
        self.say(time, unit, word, ALARM, icon, big=True)

    def strike(self, time: float, targets: tuple[str, ...], hit: bool) -> None:
        if self.action:
            self.swing = Swing(time, self.action, targets, hit)
        for target in () if hit else targets:
            self.say(time + LUNGE_TIME, target, "MISS", DIM, big=True)

    def say(
        self,
        time: float,
        unit: str,
        text: str,
        color: str,
        icon: str = "",
        big: bool = False,
        size: float = 1,
    ) -> None:
        self.floaters = [floater for floater in self.floaters if floater.time > time - 2]
        showing = (f for f in self.floaters if f.time > time - FLOAT_TIME)
        taken = {f.rank for f in showing if f.unit == unit and f.big == big}
        rank = next((n for n in range(4) if n not in taken), 0)
        self.floaters.append(Floater(time, unit, text, color, icon, big, rank, size))


def _way(change: int) -> str:
    return "Sooner" if change < 0 else "Later"
