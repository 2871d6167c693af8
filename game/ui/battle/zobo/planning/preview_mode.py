"""What the drafts would do: their marks, lanes and notes, and the preview that plays them."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from components.grid import Plan, Square, Tell
from components.units import Side
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis, cast
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.captions import Captions
from game.ui.battle.zobo.board.danger import paint_danger
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.tells import step_labels
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.forecast import paint_forecast
from game.ui.battle.zobo.panels.lanes import Lane, planned_lanes, show_damage
from game.ui.battle.zobo.panels.timeline import Focus
from game.ui.battle.zobo.planning import outcome_marks, plan_marks
from game.ui.battle.zobo.planning.blow_list import CROWDED, list_blows
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.guesses import Guesses
from game.ui.battle.zobo.planning.moment import Moment, busiest_step
from game.ui.battle.zobo.planning.outlook import WORKING, Outlook, blank_outlook, outlook_for
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.playback.choreography import MOVE_TIME, choreograph
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.battle.zobo.prediction.notes import Note
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD
from game.ui.kit.tasks import Task
from game.ui.kit.widgets import Command
from systems.core.events import Rolled
from systems.zobo.board import GridUnit

_DICE = Key("DICE", GOLD, (("", GOLD, "In the preview every die shows 1, and every chance fails"),))
# The opacity of one who has no part in a crowded step, and of one who has fallen before it.
_BYSTANDER, _FALLEN = 0.7, 0.35
# Seconds after which the forecast says that it is behind. Any sooner, it would blink at every key.
_PATIENCE = 0.12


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
        self._page, self._clock = 0, 0.0
        # The plans and the unit that are on show, and those that are being worked out, since when.
        self._seen = self._asked = -1, drafts.selected
        self._task: Task[Outlook] | None = None
        self._asked_at = 0.0
        self._notes: Sequence[Note] = ()
        self._show(blank_outlook(drafts))
        self._moment = Moment(drafts.observation, self._preview, drafts.cursor)
        self._captions: tuple[Hashable, Captions] | None = None
        self._catch_up(at_once=False)
        self._show_cursor(glides=False)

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
        return self.playback.time if self.playback else self._clock

    @property
    def key(self) -> Hashable:
        return self._seen, self.focus()

    @property
    def floor_key(self) -> Hashable:
        return self._seen, self.step, bool(self.playback)

    @property
    def follow(self) -> Square | None:
        return self._preview.square(self.selected, self.step)

    @property
    def step(self) -> int:
        return super().step if self.playback else self._moment.step

    @property
    def shown(self) -> Stage:
        return self.stage if self.playback else self._moment.stage

    def _show_cursor(self, glides: bool) -> None:
        step = self.editing.cursor
        if self._moment.preview is not self._preview or self._moment.step != step:
            before, self._moment = self._moment, Moment(self.drafts.observation, self._preview, step)
            if glides:
                self._moment.glide_from(before, self._clock)

    def _go_to(self, step: int) -> None:
        """The forecast turns to what it has to say of that step."""
        if self.playback:
            self.playback.seek(max(0, min(step, self._preview.steps)))
            return
        self.editing.cursor = step
        self._page = next((n for n, note in enumerate(self._notes) if step in note.steps), 0)

    def move_cursor(self, steps: int) -> None:
        """It goes no further than there is anything to see or to order."""
        if self.playback:
            self._go_to((self._preview.steps if self.stage.step is None else self.stage.step) + steps)
            return
        told = (tell.step for tell in self._all_tells())
        last = max(
            self._preview.steps, len(self.editing.plan.steps), self.editing.unit.sheet.actions - 1, *told
        )
        self._go_to(min(self.editing.cursor + steps, max(last + 1, self.editing.cursor)))

    def show_busiest_step(self) -> None:
        """For a still picture, which has only one step to show."""
        self._catch_up()
        self._go_to(busiest_step(self._preview))

    def cursor_commands(self) -> list[Command]:
        return [
            Command("earlier", "Show the step before", partial(self.move_cursor, -1), (",",)),
            Command("later", "Show the next step", partial(self.move_cursor, 1), (".",)),
        ]

    def trial(self, plan: Plan) -> Preview:
        """The turn with another plan for the selected unit."""
        drafts, change = self.drafts, {self.selected: plan}
        if self.is_guessing:
            return drafts.predictor.play(drafts.plans, {**drafts.guessed, **change})
        return drafts.predictor.play({**drafts.plans, **change}, drafts.guessed)

    def _catch_up(self, at_once: bool = True) -> None:
        """Until a change is worked out, the plan before it stays on show, and keys and clicks wait."""
        wanted, editing = (self.drafts.version, self.selected), self.editing
        if wanted != self._asked:
            if wanted[0] != self._asked[0]:
                self._leave_preview()
            if self._task:
                self._task.cancel()
            guess = self.guesses.note() if self.is_guessing else None
            self._task = Task(partial(outlook_for, self.drafts, editing.unit, editing.plan, guess), "holding")
            self._asked, self._asked_at = wanted, self._clock
        if self._task and (self._task.done or at_once or not self._scene.is_live):
            task, self._task = self._task, None
            self._seen, self._page = wanted, 0
            self._show(task.result())
        elif self._task and self._clock > self._asked_at + _PATIENCE:
            self._notes, self._page = [WORKING], 0

    def _show(self, outlook: Outlook) -> None:
        self._preview, self._guessed, self._tells, self._stakes, self._notes = outlook
        self._last_step, self._cuts_tells = self._preview.last_step, bool(self._preview.cut_tells)

    @property
    def is_behind(self) -> bool:
        return self._seen != (self.drafts.version, self.selected)

    def update(self, seconds: float) -> None:
        self._catch_up(at_once=False)
        if not self.is_behind:
            # A still picture has no time to glide in.
            self._show_cursor(glides=seconds > 0)
        self._clock += seconds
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
        return self._preview.tells if self.side == "enemy" else self._tells

    def falling(self) -> list[Tell]:
        return super().falling() if self.step <= self._last_step else []

    def tells(self) -> list[Tell]:
        return super().tells() if self.playback else self._moment.still_to_fall(self._all_tells())

    def paths(self) -> set[Square]:
        return set(self._preview.tracks[self.selected])

    def plan_of(self, unit: GridUnit) -> Plan | None:
        if self.is_behind:
            return self._guessed.get(unit.id) or self._preview.plans.get(unit.id)
        return self.editing.plans.get(unit.id) or self.drafts.plans.get(unit.id)

    def emphasis(self) -> Emphasis:
        drafts, preview, halos = self.drafts, self._preview, {self.selected: GOLD}
        if self.playback:
            step, predictor = preview.steps if self.stage.step is None else self.stage.step, drafts.predictor
            roaming = (foe.id for foe in predictor.foes if len(predictor.whereabouts(foe, step)) > 1)
            return Emphasis(halos, unsure=[*roaming, *preview.guessed])
        moment, faded = self._moment, {}
        if len(moment.blows) >= CROWDED:
            faded = dict.fromkeys(moment.places.keys() - moment.involved() - {self.selected}, _BYSTANDER)
        faded |= dict.fromkeys(moment.fallen, _FALLEN)
        losses, endings = preview.losses(), preview.endings()
        return Emphasis(
            halos, (), losses, endings, [*preview.guessed], stakes=self._stakes, faded=faded, makes_room=True
        )

    def lanes(self) -> Sequence[Lane]:
        drafts, wrong = self.drafts, self.guesses.contradictions
        lanes = planned_lanes(
            drafts.observation, self.side, self._preview.plans, self._preview, self._guessed, wrong
        )
        if self.side == "player":
            show_damage(lanes, drafts.observation, self._preview)
        return lanes

    def legend(self) -> Sequence[Key]:
        has_starts = not self.playback and bool(self._moment.first_moves())
        step = plan_marks.step_key(self.step, self.tells(), self._last_step, bool(self._danger()), has_starts)
        keys = [step] if not self.playback or self.stage.step else []
        has_dice = self.playback and any(isinstance(event, Rolled) for event in self._preview.events)
        return [*keys, *self.guesses.legend(), *([_DICE] if has_dice else [])]

    def _danger(self) -> Mapping[Square, int]:
        return self._preview.danger.at(self.step)

    def focus(self) -> Focus:
        preview, note = self._preview, self.note
        warning = note.steps[0] if note.icon == "warning" and note.steps else 0
        step = (self.stage.step or 0) if self.playback else self.step
        told = tuple(dict.fromkeys((tell.step, tell.color) for tell in self._all_tells()))
        ends = self._cuts_tells or bool(preview.stranded and self._last_step < preview.gap)
        gap = self._last_step + 1 if ends else preview.gap if preview.stranded else 0
        return Focus(self.selected, step, warning, gap, told, ends)

    def _pager(self) -> Command:
        return Command(
            "note", f"Note {self._notes.index(self.note) + 1} of {len(self._notes)}", self._turn_page, ("n",)
        )

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._notes)

    def _enter_preview(self) -> EventPlayer:
        self.has_previewed = True
        self._catch_up()
        self.playback = self.playback or EventPlayer(
            choreograph(self._preview.events), self.stage.rewind, self.stage.apply
        )
        return self.playback

    def _leave_preview(self) -> None:
        self.playback = None
        self.stage.rewind()

    def paint_under_tells(self, canvas: Canvas, camera: Camera) -> None:
        if not self.playback or self.stage.step:
            told = {square for tell in self.falling() for square in tell.squares}
            paint_danger(canvas, camera, {at: most for at, most in self._danger().items() if at not in told})

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        if not self.playback:
            plan_marks.paint_options(canvas, camera, self.editing, self._moment)
            theme = str(dict(self._scene.fight.scenario.header)["theme"])
            outcome_marks.paint_new_ground(canvas, camera, self._moment, theme)
            plan_marks.paint_starts(canvas, camera, self._moment, self.selected)
        elif self.stage.step:
            plan_marks.paint_whereabouts(canvas, camera, self.drafts, self.stage.step)
        plan_marks.paint_path(canvas, camera, self._preview, self.editing.unit, self.step)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        if not self.playback:
            self.captions(canvas, camera).paint(canvas)

    def captions(self, canvas: Canvas, camera: Camera) -> Captions:
        key = self._moment, self.selected, camera, camera.key
        if not self._captions or self._captions[0] != key:
            self._captions = key, self._caption(canvas, camera)
        return self._captions[1]

    def _caption(self, canvas: Canvas, camera: Camera) -> Captions:
        moment, tells, selected = self._moment, self.tells(), self.selected
        actors = cast(camera, moment.stage, self._clock + MOVE_TIME, 0, self.emphasis())
        captions = Captions(canvas, camera, actors, (square for tell in tells for square in tell.squares))
        captions.keep_off_tags(tags_in(moment.stage.observation))
        falling = self.falling()
        labels = step_labels(camera, moment.stage.observation, tells, falling, self.paths())
        captions.taken += [label.rect for label in labels]
        outcome_marks.mark_crowded_tells(captions, moment, tells)
        outcome_marks.mark_flights(captions, moment)
        outcome_marks.mark_blows(captions, moment, falling, selected)
        outcome_marks.mark_losses(captions, moment, list_blows(captions, moment, falling, selected))
        outcome_marks.mark_caught(captions, moment, selected)
        outcome_marks.mark_mishaps(captions, moment, selected)
        return captions

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        note, pager = self.note, self._pager() if len(self._notes) > 1 else None
        # The line would cross the board, so it waits until the forecast is pointed at.
        if note.at and not self.playback and layout.forecast.collidepoint(self._scene.pointer):
            marks.paint_leader(canvas, camera, note.at, layout.forecast, note.color)
        paint = partial(paint_forecast, rect=layout.forecast, note=note, pager=pager)
        canvas.baked(self._scene.regions, "panel", layout.forecast, (note, pager and pager.label), paint)
