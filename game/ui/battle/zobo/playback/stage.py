"""The view's own picture of the fight, changed event by event, and the animations that each one starts."""

from typing import NamedTuple

from components.grid import GAPS, Direction, Square
from game.scenario.scenario import Scenario
from game.ui.battle.mechanics.table import follow_mechanics
from game.ui.battle.mechanics.widget import Moment
from game.ui.battle.shared.banner import Banner
from game.ui.battle.shared.event_player import Cue
from game.ui.battle.shared.impact import FEELS, Force, Impact, Impacts, force_of
from game.ui.battle.shared.numbers import signed
from game.ui.battle.shared.staging import Staged, with_staged
from game.ui.battle.zobo.playback.banners import banner_for
from game.ui.battle.zobo.playback.bursts import LASTS, Burst, bursts_for
from game.ui.battle.zobo.playback.chips import ARROW_SIGNS, WINDING, Chip, move_chip
from game.ui.battle.zobo.playback.choreography import CUT_IN_TIME, NEW_FORM
from game.ui.battle.zobo.playback.floaters import Floater, joined
from game.ui.battle.zobo.playback.following import WILLED, Follower, course_of
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, ENEMY, GOLD, HP, MOMENTUM, SP, TEXT, side_color
from systems.core import events as core
from systems.core.dice import die_name
from systems.core.text import titled
from systems.mechanics import momentum, morale, sanity
from systems.objectives.events import Counted
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.damage import GATED
from systems.zobo.geometry import VECTORS, tile
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import FLOOR_TILE, tile_at

# Longer than the turn waits for it: the ribbon stays to be read while the blow lands.
_OVERDRIVE_TIME = 1.0
_BLOW_TIME, _PHASE_TIME = 0.5, 1.8
_MANNERS = {
    "dodge": "Dodge",
    "pushed": "Pushed",
    "pulled": "Pulled",
    "teleported": "Teleported",
    "swapped": "Swapped",
}


class Motion(NamedTuple):
    time: float
    start: Square
    manner: str


class Gesture(NamedTuple):
    """A swing, or a bump against whatever blocked a move."""

    time: float
    direction: Direction
    swing: bool
    attack: grid.Attacked | None = None
    # Whether the weapon was already drawn back.
    is_primed: bool = False


class Wound(NamedTuple):
    time: float
    hp: int
    sp: int


def _middle(unit: GridUnit) -> tuple[float, float]:
    width, height = unit.sheet.size
    return unit.at[0] + (width - 1) / 2, unit.at[1] + (height - 1) / 2


class Stage:
    def __init__(self, picture: GridObservation, scenario: Scenario | None = None) -> None:
        self.start, self._scenario = picture, scenario
        # It goes up whenever the observation may have changed.
        self.version = 0
        self.rewind()

    def rewind(self) -> None:
        self._follower = Follower(self.start, self._scenario)
        self.observation = self._follower.picture
        self.version += 1
        # 0 before the first step, and None once the steps are over.
        self.step: int | None = 0
        # When that last changed.
        self.stepped = 0.0
        # Nothing more will happen, so nothing is shown as coming.
        self.is_over, self.winner = False, ""
        self.turn_card: float | None = None
        self.staged: list[Staged] = []
        # With its time, and whoever speaks.
        self.banner: tuple[float, Banner, GridUnit | None] | None = None
        self.bursts: list[Burst] = []
        # When each counter last changed, and what it then said.
        self.counts: dict[str, tuple[float, str]] = {}
        # The square of the latest news that the camera should not miss.
        self.spotlight: Square | None = None
        self.motions: dict[str, Motion] = {}
        self.gestures: dict[str, Gesture] = {}
        # When each began to wind up.
        self.wound_up: dict[str, float] = {}
        self.wounds: dict[str, Wound] = {}
        self.impacts = Impacts()
        # Who has called an Overdrive or a Finisher in this step.
        self._unleashed: dict[str, Staged] = {}
        # When each unit arrived, fell or fled.
        self.changed: dict[str, float] = {}
        # Who was spawned, and who fell into a gap.
        self._spawned: set[str] = set()
        self.sunk: set[str] = set()
        self.facing: dict[str, str] = {}
        self.sweeps: list[tuple[float, grid.Attacked]] = []
        self.floaters: list[Floater] = []
        # How far each that shows has been moved, to be clear of the rest.
        self.nudges: dict[Floater, tuple[float, float]] = {}
        self.done: dict[tuple[str, int], Chip] = {}
        self.losses: dict[tuple[str, int], int] = {}

    def apply(self, cue: Cue) -> None:
        time, event = cue
        picture = self.observation
        if isinstance(event, grid.FormChanged):
            was = picture.units[event.unit].figure
            self._stage(Staged(time, event.unit, lasts=NEW_FORM, kind="form", was=was))
        self._follower.follow(event)
        self.version += 1
        unit = picture.units.get(getattr(event, "unit", ""))
        if banner := banner_for(event, unit):
            self.banner = time, banner, unit
            if isinstance(event, grid.PhaseBegan):
                self._stage(Staged(time, event.unit, lasts=min(_PHASE_TIME, banner.lasts), kind="phase"))
        for burst in bursts_for(time, event, picture):
            self._add_burst(burst)
        match event:
            case grid.TurnBegan():
                self.turn_card = time
            case grid.StepBegan():
                self.step, self.stepped, self._unleashed = event.step, time, {}
            case grid.StepsEnded():
                self.step, self.stepped, self._unleashed = None, time, {}
                for name in event.cut_short:
                    self._say(time, picture.units[name], "Out of time", GOLD, "delay")
            case core.Ended():
                self.is_over, self.winner = True, event.winner
            case grid.TerrainHit():
                self._float(time, event.at, f"−{event.amount}", DIM)
            case grid.TilesChanged() if event.how != "faded" and event.tile != FLOOR_TILE:
                self.spotlight = event.squares[len(event.squares) // 2]
                self._float(time, self.spotlight, event.name, TEXT, "tile")
            case grid.TileTriggered():
                self._float(time, event.at, event.name, GOLD, "trigger")
            case Counted():
                text = f"{titled(None, event.name)} {event.value} ({signed(event.change)})"
                self.counts[event.name] = time, text
            case grid.TerrainBroke():
                self._float(time, event.at, "Smashed", TEXT)
            case core.BarsChanged():
                self._change_bars(time, picture.units[event.unit], event)
            case _ if unit:
                self._act(time, unit, event)
                self._change_state(time, unit, event)
                self._show_special(time, unit, event)
        for callout in follow_mechanics(event, unit, Moment(picture.turn, None, picture.momentum)):
            if unit and not callout.is_minor:
                self._say(time, unit, callout.text, callout.color, callout.icon, callout.big)

    def show_roll(self, time: float, roll: core.Rolled) -> None:
        text = f"{die_name(roll.sides, roll.least)}: {roll.value}"
        self._say(time, self.observation.units[roll.unit], text, TEXT, "dice")

    def _act(self, time: float, unit: GridUnit, event: core.Event) -> None:
        match event:
            case grid.Moved(manner="placed"):
                pass
            case grid.Moved(manner="carried"):
                owner = self.motions.get(unit.sheet.part_of)
                self._glide(time, unit, event.start, owner.manner if owner else "slide")
            case grid.Moved():
                self._glide(time, unit, event.start, event.manner)
                if event.manner in _MANNERS:
                    self._say(time, unit, _MANNERS[event.manner], TEXT)
                if event.manner in (*WILLED, "slide"):
                    self._did(unit, move_chip(course_of(event)), course_of(event))
                elif event.manner == "teleported":
                    self.spotlight = event.to
            case grid.Collided():
                self.gestures[unit.id] = Gesture(time, event.direction, swing=False)
                self._say(time, unit, f"Hits {self._obstacle(event)}", GOLD, "impact")
            case grid.Blocked():
                self.gestures[unit.id] = Gesture(time, event.direction, swing=False)
                self._say(time, unit, "Held" if event.by == "hold" else "Blocked", TEXT, "blocked")
                self._did(unit, move_chip(event.direction)._replace(fails=True), event.direction)
            case grid.WoundUp():
                self.wound_up.setdefault(unit.id, time)
                self._say(time, unit, f"Charge {event.charges}", GOLD, "wind-up")
                self._did(unit, WINDING)
            case grid.Fizzled():
                self.gestures[unit.id] = Gesture(time, event.direction, swing=False)
                self._say(time, unit, "Fizzles", DIM)
                self._did(unit, Chip("idle", "Fizzles", "", "wind-up", fails=True), event.direction)
            case grid.Attacked():
                is_primed = self.wound_up.pop(unit.id, None) is not None or unit.id in self._unleashed
                self.gestures[unit.id] = Gesture(time, event.direction, True, event, is_primed)
                self.sweeps = [*(sweep for sweep in self.sweeps if sweep[0] > time - 1), (time, event)]
                sign = ARROW_SIGNS[event.direction]
                self._did(unit, Chip(event.color, f"{event.name} {sign}", sign, event.color), event.direction)
                if event.name != unit.sheet.weapon.attack.name:
                    self._say(time, unit, event.name, ENEMY if unit.side == "enemy" else GOLD)
            case core.Triggered():
                self._say(time, unit, event.name, ENEMY if unit.side == "enemy" else GOLD, "skill")

    def _glide(self, time: float, unit: GridUnit, start: Square, manner: str) -> None:
        # A step and the slide that follows it at once are one glide.
        last = self.motions.get(unit.id)
        self.motions[unit.id] = Motion(time, last.start if last and last.time == time else start, manner)

    def _obstacle(self, crash: grid.Collided) -> str:
        if crash.others:
            return self.observation.units[crash.others[0]].name
        found = tile_at(self.observation.terrain, crash.squares[0])
        return found.name if found else "the wall"

    def _change_state(self, time: float, unit: GridUnit, event: core.Event) -> None:
        match event:
            case core.StatusGained():
                text = f"{event.name} ×{event.stacks}" if event.stacks > 1 else event.name
                self._say(time, unit, text, ALARM if event.harmful else ALLY)
            case core.Fell():
                self.changed[unit.id] = time
                if not unit.sheet.flies and any(
                    tile(self.observation.rows, at) in GAPS for at in unit.squares
                ):
                    self.sunk.add(unit.id)
                self._say(time, unit, "FALLS", ALARM, "skull", big=True)
                self.impacts.add(
                    Impact(time, unit.id, Force.LIGHT, ALARM, is_fall=True, square=_middle(unit))
                )
            case grid.Endured():
                self._say(time, unit, "HOLDS ON", GOLD, "heart", big=True)
            case core.Spawned():
                self._spawned.add(unit.id)
            case grid.Arrived() if unit.id in self._spawned:
                self.changed[unit.id], self.spotlight = time, event.at
                self._add_burst(Burst(time, "ring", unit.squares, side_color(unit.side)))
                # One word does for all who come together.
                if not any(said.time == time and said.icon == "spawn" for said in self.floaters):
                    self._say(time, unit, "Spawned", TEXT, "spawn")
            case grid.Arrived():
                self.changed[unit.id] = time
                self._say(time, unit, "Arrives", TEXT, "arrive")
            case grid.PhaseBegan():
                self.spotlight = unit.at
            case grid.FormChanged():
                self._say(time, unit, event.name, side_color(unit.side), "phase", big=True, size=0.8)
            case grid.Escaped():
                self.changed[unit.id] = time
                self._say(time, unit, "ESCAPES", ALLY, "escape", big=True)
            case grid.EscapeFailed():
                self._say(time, unit, "Cannot escape", ALARM)

    def _show_special(self, time: float, unit: GridUnit, event: core.Event) -> None:
        match event:
            case grid.Unleashed():
                heading = unit.name if event.name == "Overdrive" else f"{unit.name} · Overdrive"
                self._unleash(Staged(time, unit.id, heading, event.name, _OVERDRIVE_TIME))
                self._say(time, unit, "OVERDRIVE", GOLD, "drive", big=True)
            case momentum.MomentumSpent(token=token):
                self._say(time, unit, f"{token.kind.title()} combo", MOMENTUM[token.kind], token.kind)
                if (chip := self.done.get((unit.id, self.step or 0))) and self.step:
                    self.done[unit.id, self.step] = chip._replace(combo=token.kind)
            case morale.FinisherCalled():
                heading = f"{unit.name} · Finisher {morale.WAYS[event.way]}"
                self._unleash(Staged(time, unit.id, heading, event.name, CUT_IN_TIME, "finisher"))

    def _unleash(self, called: Staged) -> None:
        self._unleashed[called.unit] = called
        self._stage(called)

    def _stage(self, event: Staged) -> None:
        self.staged = with_staged(self.staged, event)

    def _change_bars(self, time: float, unit: GridUnit, event: core.BarsChanged) -> None:
        change = min(event.hp_change, event.sp_change)
        if change < 0:
            self.wounds[unit.id] = Wound(time, -event.hp_change, -event.sp_change)
            if self.step:
                self.losses[unit.id, self.step] = self.losses.get((unit.id, self.step), 0) - change
        if isinstance(event, core.Damaged) and event.terms and event.terms[-1].label == GATED:
            self._say(time, unit, "Holds until its next phase", GOLD, "phase")
            if event.amount > 0:
                self._strike(time, unit, event)
        elif isinstance(event, core.Damaged) and event.amount > 0:
            self._strike(time, unit, event)
        elif isinstance(event, core.Damaged) and event.amount == 0:
            self._say(time, unit, "Immune", DAMAGE[event.damage], event.damage)
        elif isinstance(event, sanity.Shaken):
            self._say(time, unit, f"{event.label} −{-change}", SP, "fear")
        elif event.hp_change:
            self._say(time, unit, f"+{event.hp_change}", HP, "heart", big=True)
        else:
            self._say(time, unit, f"+{event.sp_change}", SP, "mind", big=True)

    def _strike(self, time: float, unit: GridUnit, blow: core.Damaged) -> None:
        if called := self._unleashed.get(blow.source):
            self._stage(called.blow(time, unit.id, _BLOW_TIME))
        special = Force.CRUSHING if called else Force.LIGHT
        force, color = force_of(blow, unit.max_hp, unit.max_sp, special), DAMAGE[blow.damage]
        gesture = self.gestures.get(blow.source)
        away = VECTORS[gesture.direction if gesture and time - gesture.time < 1 else "up"]
        self.impacts.add(Impact(time, unit.id, force, color, away, square=_middle(unit), damage=blow.damage))
        self._say(time, unit, f"−{blow.amount}", color, blow.damage, True, FEELS[force].number)
        if blow.cause == "reflect":
            self._say(time, unit, "Reflected", TEXT, "reflect")
        elif blow.cause == "part":
            self._say(time, unit, f"Through {blow.label}", TEXT, "part")

    def _add_burst(self, burst: Burst) -> None:
        self.bursts = [*(old for old in self.bursts if old.time + LASTS[old.kind] > burst.time), burst]

    def _did(self, unit: GridUnit, chip: Chip, direction: Direction | None = None) -> None:
        if self.step:
            self.done.setdefault((unit.id, self.step), chip)
        if direction in ("left", "right"):
            self.facing[unit.id] = direction

    def _say(
        self, time: float, unit: GridUnit, text: str, color: str, icon: str = "", big: bool = False,
        size: float = 1,
    ) -> None:  # fmt: skip
        at = _middle(unit)[0], unit.at[1] + (0 if big else unit.sheet.size[1] - 1)
        self.floaters = joined(self.floaters, Floater(time, at, text, color, icon, big, size, unit=unit.id))

    def _float(self, time: float, at: Square, text: str, color: str, icon: str = "") -> None:
        self.floaters = joined(self.floaters, Floater(time, at, text, color, icon))
