"""The view's own picture of the fight, changed event by event, and the animations that each one starts."""

from typing import NamedTuple

from components.effects import Applied, Passive, Status
from components.grid import Direction, Square
from game.ui.battle.mechanics.table import follow_mechanics
from game.ui.battle.mechanics.widget import Moment
from game.ui.battle.shared.event_player import Cue
from game.ui.battle.shared.impact import FEELS, Force, Impact, Impacts, force_of
from game.ui.battle.zobo.playback.chips import ARROW_SIGNS, WINDING, Chip, move_chip
from game.ui.battle.zobo.playback.floaters import Floater, joined
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, ENEMY, GOLD, HP, MOMENTUM, SP, TEXT
from systems.core import events as core
from systems.core.dice import die_name
from systems.mechanics import momentum, morale, sanity
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS, facing
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import FLOOR_TILE, set_terrain_hp, set_tiles, tile_named

_MANNERS = {"dodge": "Dodge", "pushed": "Pushed", "pulled": "Pulled"}


class Motion(NamedTuple):
    time: float
    start: Square
    manner: str


class Gesture(NamedTuple):
    """A swing, or a bump against whatever blocked a move."""

    time: float
    direction: Direction
    swing: bool


class Wound(NamedTuple):
    time: float
    hp: int
    sp: int


def _middle(unit: GridUnit) -> tuple[float, float]:
    width, height = unit.sheet.size
    return unit.at[0] + (width - 1) / 2, unit.at[1] + (height - 1) / 2


class Stage:
    def __init__(self, picture: GridObservation) -> None:
        self.start = picture
        self.rewind()

    def rewind(self) -> None:
        self.observation = self.start.copy()
        # 0 before the first step, and None once the steps are over.
        self.step: int | None = 0
        self.turn_card: float | None = None
        self.cut_in: tuple[float, morale.FinisherCalled] | None = None
        self.motions: dict[str, Motion] = {}
        self.gestures: dict[str, Gesture] = {}
        self.wounds: dict[str, Wound] = {}
        self.impacts = Impacts()
        # Who has called an Overdrive or a Finisher in this step.
        self._unleashed: set[str] = set()
        # When each unit arrived, fell or fled.
        self.changed: dict[str, float] = {}
        self.facing: dict[str, str] = {}
        self.sweeps: list[tuple[float, grid.Attacked]] = []
        self.floaters: list[Floater] = []
        self.done: dict[tuple[str, int], Chip] = {}
        self.losses: dict[tuple[str, int], int] = {}

    def apply(self, cue: Cue) -> None:
        time, event = cue
        picture = self.observation
        match event:
            case grid.TurnBegan():
                picture.clock.turn, self.turn_card = event.turn, time
            case grid.StepBegan():
                self.step, self._unleashed = event.step, set()
            case grid.StepsEnded():
                self.step, self._unleashed = None, set()
                for name in event.cut_short:
                    self._say(time, picture.units[name], "Out of time", GOLD, "delay")
            case grid.TerrainHit():
                set_terrain_hp(picture.terrain, event.at, event.hp)
                self._float(time, event.at, f"−{event.amount}", DIM)
            case grid.TilesChanged():
                set_tiles(picture.terrain, event.squares, tile_named(picture.terrain, event.tile))
            case grid.TerrainBroke():
                set_tiles(picture.terrain, [event.at], tile_named(picture.terrain, FLOOR_TILE))
                self._float(time, event.at, "Smashed", TEXT)
                self.impacts.add(Impact(time, "", Force.SOLID, DIM, square=event.at))
            case core.BarsChanged():
                self._change_bars(time, picture.units[event.unit], event)
            case _ if unit := picture.units.get(getattr(event, "unit", "")):
                self._act(time, unit, event)
                self._change_state(time, unit, event)
                self._show_special(time, unit, event)
        unit = picture.units.get(getattr(event, "unit", ""))
        for callout in follow_mechanics(event, unit, Moment(picture.turn, None, picture.momentum)):
            if unit and not callout.is_minor:
                self._say(time, unit, callout.text, callout.color, callout.icon, callout.big)

    def show_roll(self, time: float, roll: core.Rolled) -> None:
        text = f"{die_name(roll.sides, roll.least)}: {roll.value}"
        self._say(time, self.observation.units[roll.unit], text, TEXT, "dice")

    def _act(self, time: float, unit: GridUnit, event: core.Event) -> None:
        match event:
            case grid.Moved(manner="placed"):
                unit.pos.at = event.to
            case grid.Moved():
                # A step and the slide that follows it at once are one glide.
                last = self.motions.get(unit.id)
                start = last.start if last and last.time == time else event.start
                unit.pos.at, self.motions[unit.id] = event.to, Motion(time, start, event.manner)
                direction = facing(event.to[0] - event.start[0], event.to[1] - event.start[1])
                if event.manner in _MANNERS:
                    self._say(time, unit, _MANNERS[event.manner], TEXT)
                if event.manner not in ("pushed", "pulled"):
                    self._did(unit, move_chip(direction), direction)
            case grid.Blocked():
                self.gestures[unit.id] = Gesture(time, event.direction, swing=False)
                self._say(time, unit, "Held" if event.by == "hold" else "Blocked", TEXT, "blocked")
                self._did(unit, move_chip(event.direction)._replace(fails=True), event.direction)
            case grid.WoundUp():
                unit.ready.charges = event.charges
                self._say(time, unit, f"Charge {event.charges}", GOLD, "wind-up")
                self._did(unit, WINDING)
            case grid.Fizzled():
                self.gestures[unit.id] = Gesture(time, event.direction, swing=False)
                self._say(time, unit, "Fizzles", DIM)
                self._did(unit, Chip("idle", "Fizzles", "", "wind-up", fails=True), event.direction)
            case grid.Attacked():
                unit.ready.charges = event.charges
                self.gestures[unit.id] = Gesture(time, event.direction, swing=True)
                self.sweeps = [*(sweep for sweep in self.sweeps if sweep[0] > time - 1), (time, event)]
                sign = ARROW_SIGNS[event.direction]
                self._did(unit, Chip(event.color, f"{event.name} {sign}", sign, event.color), event.direction)
                if event.name != unit.sheet.weapon.attack.name:
                    self._say(time, unit, event.name, ENEMY if unit.side == "enemy" else GOLD)
            case core.Triggered():
                self._say(time, unit, event.name, ENEMY if unit.side == "enemy" else GOLD, "skill")

    def _change_state(self, time: float, unit: GridUnit, event: core.Event) -> None:
        match event:
            case core.StatusGained():
                status = Status(event.status, event.harmful, Passive(event.status, event.name))
                others = (a for a in unit.statuses if a.status.id != status.id)
                unit.passives.statuses = (*others, Applied(status, event.turns))
                self._say(time, unit, event.name, ALARM if event.harmful else ALLY)
            case core.StatusLost():
                unit.passives.statuses = tuple(a for a in unit.statuses if a.status.id != event.status)
            case core.Fell():
                unit.presence.state, unit.passives.statuses, self.changed[unit.id] = "dead", (), time
                self._say(time, unit, "FALLS", ALARM, "skull", big=True)
                self.impacts.add(
                    Impact(time, unit.id, Force.LIGHT, ALARM, is_fall=True, square=_middle(unit))
                )
            case sanity.WentInsane():
                unit.queue.tells = ()
            case grid.Endured():
                unit.health.hp = 1
                self._say(time, unit, "HOLDS ON", GOLD, "heart", big=True)
            case grid.Summoned():
                unit.ready.arrives = self.observation.turn + 1
            case grid.Arrived():
                unit.presence.state, unit.pos.at, self.changed[unit.id] = "ok", event.at, time
                self._say(time, unit, "Arrives", TEXT, "arrive")
            case grid.Escaped():
                unit.presence.state, self.changed[unit.id] = "escaped", time
                self._say(time, unit, "ESCAPES", ALLY, "escape", big=True)
            case grid.EscapeFailed():
                self._say(time, unit, "Cannot escape", ALARM)

    def _show_special(self, time: float, unit: GridUnit, event: core.Event) -> None:
        match event:
            case grid.Unleashed():
                self._unleashed.add(unit.id)
                self._say(time, unit, "OVERDRIVE", GOLD, "drive", big=True)
            case momentum.MomentumSpent(token=token):
                self._say(time, unit, f"{token.kind.title()} combo", MOMENTUM[token.kind], token.kind)
                if (chip := self.done.get((unit.id, self.step or 0))) and self.step:
                    self.done[unit.id, self.step] = chip._replace(combo=token.kind)
            case morale.FinisherCalled():
                self._unleashed.add(unit.id)
                self.cut_in = time, event

    def _change_bars(self, time: float, unit: GridUnit, event: core.BarsChanged) -> None:
        unit.health.hp = event.hp
        change = min(event.hp_change, event.sp_change)
        if change < 0:
            self.wounds[unit.id] = Wound(time, -event.hp_change, -event.sp_change)
            if self.step:
                self.losses[unit.id, self.step] = self.losses.get((unit.id, self.step), 0) - change
        if isinstance(event, core.Damaged) and event.amount > 0:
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
        special = Force.CRUSHING if blow.source in self._unleashed else Force.LIGHT
        force, color = force_of(blow, unit.max_hp, unit.max_sp, special), DAMAGE[blow.damage]
        gesture = self.gestures.get(blow.source)
        away = VECTORS[gesture.direction if gesture and time - gesture.time < 1 else "up"]
        self.impacts.add(Impact(time, unit.id, force, color, away, square=_middle(unit)))
        self._say(time, unit, f"−{blow.amount}", color, blow.damage, True, FEELS[force].number)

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
        self.floaters = joined(self.floaters, Floater(time, at, text, color, icon, big, size))

    def _float(self, time: float, at: Square, text: str, color: str) -> None:
        self.floaters = joined(self.floaters, Floater(time, at, text, color))
