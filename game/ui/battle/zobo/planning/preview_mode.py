"""What the drafts would do: their marks, lanes and notes, and the preview that plays them."""

from collections.abc import Hashable, Sequence
from functools import partial

from components.grid import Plan, Square, Tell
from components.units import Side
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.forecast import paint_forecast
from game.ui.battle.zobo.panels.lanes import Lane, planned_lanes, show_damage_to
from game.ui.battle.zobo.panels.mix_notes import with_mix_notes
from game.ui.battle.zobo.panels.timeline import Focus
from game.ui.battle.zobo.planning import outcome_marks, plan_marks
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.guesses import Guesses
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.prediction.happenings import with_happenings
from game.ui.battle.zobo.prediction.notes import Note, notes_for, outcomes_for
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD
from game.ui.kit.widgets import Command
from systems.core.events import Rolled
from systems.zobo.board import GridUnit

_DICE = Key("DICE", GOLD, (("", GOLD, "In the preview every die shows 1, and every chance fails"),))


class PreviewMode(Mode):
    """`Planning` adds the controls."""

    def __init__(self, scene: BattleHost, drafts: Drafts, guesses: Guesses) -> None:
        super().__init__(drafts.observation, drafts.side, scene.fight.scenario)
        self._scene, self.drafts, self.guesses = scene, drafts, guesses
        # The side's own drafts, or its guesses.
        self.editing: PlanEditor = drafts
        # The preview being played or scrubbed, if any.
        self.playback: EventPlayer | None = None
        self.has_previewed = False
        self._page, self._has_waited = 0, False
        self._seen = drafts.version, drafts.selected
        self._catch_up()

    @property
    def is_guessing(self) -> bool:
        return self.editing is self.guesses

    @property
    def picking(self) -> Side:
        return self.editing.side

    @property
    def selected(self) -> str:
        return self.editing.selected

    @property
    def time(self) -> float:
        return self.playback.time if self.playback else 0

    @property
    def key(self) -> Hashable:
        return self._seen, self.focus()

    @property
    def floor_key(self) -> Hashable:
        return self._seen, self.playback and (self.stage.step,)

    @property
    def follow(self) -> Square | None:
        return self._preview.tracks[self.selected][-1]

    def _catch_up(self) -> None:
        drafts = self.drafts
        if self._seen[0] != drafts.version:
            self._leave_preview()
        self._seen, self._page, self._preview = (drafts.version, self.selected), 0, drafts.preview
        unit, plan = self.editing.unit, self.editing.plan
        if self.is_guessing:
            self._notes = [self.guesses.note(), *outcomes_for(drafts.predictor, self._preview, unit, plan)]
        else:
            notes = notes_for(drafts.predictor, self._preview, unit, plan)
            notes = with_happenings(notes, drafts.predictor, self._preview, unit)
            self._notes = with_mix_notes(notes, drafts.observation, self._preview, unit, plan)

    def update(self, seconds: float) -> None:
        # After a slow edit, such as an AI plan, the forecast follows a frame later.
        behind = self._seen != (self.drafts.version, self.selected)
        if behind and (self._has_waited or self._scene.app.canvas.has_time):
            self._catch_up()
        self._has_waited = behind and not self._has_waited
        if self.playback:
            self.playback.update(seconds * self._scene.speed)
            self.playback.paused |= self.playback.finished

    @property
    def note(self) -> Note:
        """The note of the step under the pointer or in the preview, or else the page turned to."""
        step = self.stage.step if self.playback else None
        kind, _, rest = (self._scene.attended or "").partition(":")
        if kind == "step" and rest.rpartition(":")[0] == self.selected:
            step = int(rest.rpartition(":")[2])
        return next((note for note in self._notes if step and step in note.steps), self._notes[self._page])

    def _all_tells(self) -> Sequence[Tell]:
        return self._preview.tells if self.side == "enemy" else super()._all_tells()

    def _planned(self) -> list[str]:
        """With the NPCs, and any others whose plans this side is shown."""
        shown = [unit.id for unit in self.drafts.observation.on_field() if unit.plan]
        return list(dict.fromkeys([*self.drafts.units, *shown, *self._preview.guessed]))

    def paths(self) -> set[Square]:
        return {square for unit in self._planned() for square in self._preview.tracks[unit]}

    def plan_of(self, unit: GridUnit) -> Plan | None:
        return self.editing.plans.get(unit.id) or self.drafts.plans.get(unit.id)

    def emphasis(self) -> Emphasis:
        drafts, preview, halos = self.drafts, self._preview, {self.selected: GOLD}
        if self.playback:
            step, predictor = preview.steps if self.stage.step is None else self.stage.step, drafts.predictor
            roaming = (foe.id for foe in predictor.foes if len(predictor.whereabouts(foe, step)) > 1)
            return Emphasis(halos, unsure=[*roaming, *preview.guessed])
        ghosts = plan_marks.ghosts(drafts, preview)
        return Emphasis(halos, ghosts, preview.losses(), preview.endings(), [*preview.guessed])

    def lanes(self) -> Sequence[Lane]:
        drafts, wrong = self.drafts, self.guesses.contradictions
        lanes = planned_lanes(
            drafts.observation, self.side, drafts.plans, self._preview, drafts.guessed, wrong
        )
        if self.side == "player":
            show_damage_to(drafts.unit, lanes, drafts.predictor, self._preview)
        return lanes

    def legend(self) -> Sequence[Key]:
        if self.playback and any(isinstance(event, Rolled) for event in self._preview.events):
            return [*self.guesses.legend(), _DICE]
        return self.guesses.legend()

    def focus(self) -> Focus:
        preview, note = self._preview, self.note
        warning = note.steps[0] if note.icon == "warning" and note.steps else 0
        step = (self.stage.step or 0) if self.playback else 0
        return Focus(self.selected, step, warning, preview.gap if preview.stranded else 0)

    def _pager(self) -> Command:
        return Command(
            "note", f"Note {self._notes.index(self.note) + 1} of {len(self._notes)}", self._turn_page, ("n",)
        )

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._notes)

    def _enter_preview(self) -> EventPlayer:
        self.has_previewed = True
        if self._seen[0] != self.drafts.version:
            self._catch_up()
        self.playback = self.playback or EventPlayer(
            choreograph(self._preview.events), self.stage.rewind, self.stage.apply
        )
        return self.playback

    def _leave_preview(self) -> None:
        self.playback = None
        self.stage.rewind()

    def _scrub(self, step: int) -> None:
        self._enter_preview().seek(max(0, min(step, self._preview.steps)))

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        drafts, preview = self.drafts, self._preview
        if not self.playback:
            plan_marks.paint_options(canvas, camera, self.editing, preview)
            theme = str(dict(self._scene.fight.scenario.header)["theme"])
            outcome_marks.paint_new_ground(canvas, camera, preview, drafts.observation, theme)
        elif self.stage.step:
            plan_marks.paint_whereabouts(canvas, camera, drafts, self.stage.step)
        for unit in sorted(self._planned(), key=lambda unit: unit == self.selected):
            marks.paint_plan(canvas, camera, preview, drafts.observation.units[unit], unit == self.selected)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        if self.playback:
            return
        outcome_marks.paint_outcomes(canvas, camera, self._preview, self.drafts.observation)
        marks.paint_plan_steps(canvas, camera, self._preview, self.editing.unit)
        marks.paint_warnings(canvas, camera, self._preview, self.drafts.observation, self.selected)

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        note, pager = self.note, self._pager() if len(self._notes) > 1 else None
        if note.at and not self.playback:
            marks.paint_leader(canvas, camera, note.at, layout.forecast, note.color)
        paint = partial(paint_forecast, rect=layout.forecast, note=note, pager=pager)
        canvas.baked(self._scene.regions, "panel", layout.forecast, (note, pager and pager.label), paint)
