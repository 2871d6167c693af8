"""The mode that shows the last turn again. It plays the turn's events on a stage of its own."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from components.grid import Square
from components.units import Side
from game import settings
from game.ui.battle.shared.event_player import Cue, EventPlayer
from game.ui.battle.shared.falls import LOOKING, Fall
from game.ui.battle.shared.log import paint_recent
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.forecast import paint_forecast
from game.ui.battle.zobo.panels.lanes import Lane, played_lanes
from game.ui.battle.zobo.panels.timeline import Focus, Hooks
from game.ui.battle.zobo.playback.chips import Chip
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.battle.zobo.prediction.notes import Note
from game.ui.battle.zobo.review.turns import PlayedTurn
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import SP, TEXT
from game.ui.kit.widgets import Command
from systems.core.events import Event
from systems.zobo.events import StepBegan
from systems.zobo.observation import GridObservation

_LEGEND = Key("LAST TURN", SP, (("eye", TEXT, "on the timeline: an order that was hidden"),))


def _lanes_as_played(before: GridObservation, end: Stage, steps: int, side: Side) -> list[Lane]:
    """Only events turn an order face up, so one that was never played stays unknown."""

    def played(lane: Lane) -> Lane:
        unit, chips = lane.unit, dict[int, Chip]()
        told = {tell.step for tell in unit.tells}
        done = [step for doer, step in end.done if doer == unit.id]
        is_unchanged = end.observation.units[unit.id].state == unit.state
        for step, chip in lane.chips.items():
            if step in done and unit.plan is None and step not in told:
                tip = f"{unit.name}: {chip.label}\nThis order was hidden."
                chips[step] = chip._replace(was_hidden=True, tip=tip)
            elif step in done or (
                chip.kind == "idle" and step <= (steps if is_unchanged else max([0, *done]))
            ):
                chips[step] = chip
        return lane._replace(chips=chips, note=lane.note if unit.stunned else "")

    # The foes' come first, as they are the news.
    return sorted(map(played, played_lanes(before, end, side)), key=lambda lane: lane.unit.side == side)


class Reviewing(Mode):
    def __init__(
        self,
        scene: BattleHost,
        turn: PlayedTurn,
        side: Side,
        falls: Callable[[], Sequence[Fall]],
        close: Callable[[], object],
    ) -> None:
        before, events = turn.seen_by(side), turn.own_events
        super().__init__(before, side, scene.fight.scenario)
        self._scene, self._turn, self._falls, self._close = scene, turn, falls, close
        self.answered = turn.branch.marks[turn.mark + 1].answers
        self._steps, self._page = sum(isinstance(event, StepBegan) for event in events), 0
        self._lanes = _lanes_as_played(before, self._played_out(events), self._steps, side)
        self.playback = EventPlayer(choreograph(events), self.stage.rewind, self.stage.apply)

    def _played_out(self, events: Sequence[Event]) -> Stage:
        stage = Stage(self.stage.start, self._scene.fight.scenario)
        for event in events:
            stage.apply(Cue(0, event))
        # A fight may end in the middle of a step.
        stage.step = None
        return stage

    @property
    def phase(self) -> str:
        return "REVIEW"

    @property
    def time(self) -> float:
        return self.playback.time

    @property
    def key(self) -> Hashable:
        return self.stage.step

    @property
    def follow(self) -> Square | None:
        return next((swing.squares[0] for _, swing in reversed(self.stage.sweeps) if swing.targets), None)

    def lanes(self) -> Sequence[Lane]:
        return self._lanes

    def legend(self) -> Sequence[Key]:
        return (
            [_LEGEND] if any(chip.was_hidden for lane in self._lanes for chip in lane.chips.values()) else []
        )

    def focus(self) -> Focus:
        return Focus(step=self.stage.step or 0)

    def hooks(self) -> Hooks:
        return Hooks((), lambda unit: None, lambda unit, index, at: None, self._show_step)

    def _show_step(self, step: int) -> None:
        self.playback.seek(max(0, min(step, self._steps)))

    def move_cursor(self, steps: int) -> None:
        self._show_step((self._steps if self.stage.step is None else self.stage.step) + steps)

    def _from_the_start(self) -> None:
        self.playback.seek(0)
        self.playback.toggle()

    def buttons(self) -> Sequence[Command]:
        playback = self.playback
        label = "Play" if playback.paused else "Pause"
        return [
            Command("back", "Back", playback.step_back, ("left", "a", ","), "back"),
            Command("step", "Forward", playback.step, ("right", "d", "."), "step"),
            Command("play", label, playback.toggle, ("space",), label.lower()),
            Command("again", "Again", self._from_the_start, ("r",), "repeat"),
            Command("close-review", "CLOSE", self._close, ("p", "escape", "return")),
        ]

    def _pager(self) -> Command:
        label = f"Note {self._page + 1} of {len(self._falls())}"
        return Command("note", label, self._turn_page, ("n",))

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % max(1, len(self._falls()))

    def shortcuts(self) -> Sequence[Command]:
        return [self._pager()]

    def update(self, seconds: float) -> None:
        # A page that is open over it must not make the viewer miss anything.
        if self._scene.is_on_top:
            self.playback.update(seconds * self._scene.speed * settings.current.animation_speed)
        self.playback.paused |= self.playback.finished

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        scene, rect, branch = self._scene, layout.forecast, self._turn.branch
        if falls := self._falls():
            fall, pager = falls[self._page], self._pager() if len(falls) > 1 else None
            title = f"{branch.names[fall.unit]} {'fell' if fall.is_dead else 'went insane'}"
            note = Note(title, fall.color, fall.icon, fall.why, advice=fall.advice or LOOKING)
            paint = partial(paint_forecast, rect=rect, note=note, pager=pager)
            canvas.baked(scene.regions, "panel", rect, (note, pager and pager.label), paint)
        else:
            start = self._turn.start
            lines = branch.lines[
                branch.lines_before(start) : branch.lines_before(start + self.playback.played)
            ]
            paint = partial(paint_recent, rect=rect, lines=lines, open_log=scene.open_log)
            canvas.baked(scene.regions, "panel", rect, (self, len(lines)), paint)
