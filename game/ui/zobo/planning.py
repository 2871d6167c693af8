"""Planning a turn, and previewing it before it is committed."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from components.grid import Plan, Square, Tell
from components.units import Side
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import GOLD
from game.ui.kit.widgets import Command
from game.ui.reel import Reel
from game.ui.scenes.battle import BattleScene
from game.ui.zobo import marks, plan_marks
from game.ui.zobo.actors import Emphasis
from game.ui.zobo.camera import Camera
from game.ui.zobo.choreography import choreograph
from game.ui.zobo.closing import ask_about_the_idle, scrub_commands
from game.ui.zobo.drafts import Drafts, Sketches
from game.ui.zobo.forecast import paint_forecast
from game.ui.zobo.guesses import Guesses
from game.ui.zobo.lanes import Lane, planned_lanes
from game.ui.zobo.layout import Layout
from game.ui.zobo.legend import Key
from game.ui.zobo.mix_notes import with_mix_notes
from game.ui.zobo.modes import Mode
from game.ui.zobo.notes import Note, notes_for, outcomes_for
from game.ui.zobo.orders import Orders
from game.ui.zobo.timeline import Focus, Hooks
from systems.zobo.picture import Piece


class Planning(Mode):
    def __init__(
        self,
        scene: BattleScene,
        drafts: Drafts,
        corner: Callable[[], Point],
        inspect: Callable[[Piece], object],
        guesses: Guesses,
    ) -> None:
        super().__init__(drafts.picture, drafts.side)
        self._scene, self.drafts, self._corner, self._inspect = scene, drafts, corner, inspect
        self.guesses = guesses
        self._edit(drafts)
        # The preview being played or scrubbed, if any.
        self.reel: Reel | None = None
        self.has_previewed = False
        self._page, self._has_waited = 0, False
        self._seen = drafts.version, drafts.selected
        self._catch_up()

    def _edit(self, plans: Sketches) -> None:
        """Turn the controls to the side's own drafts, or to its guesses."""
        self.editing, self.orders = plans, Orders(self._scene, plans, self._corner, self._guess_commands)
        self._pointer = plan_marks.Pointer(plans, self.orders)

    @property
    def is_guessing(self) -> bool:
        return self.editing is self.guesses

    def stop_guessing(self) -> None:
        self._select(self.drafts.selected)

    @property
    def picking(self) -> Side:
        return self.editing.side

    @property
    def phase(self) -> str:
        if self.reel or self.is_guessing:
            return "PREVIEW" if self.reel else "GUESSING"
        return "PLANNING" if self.side == "player" else "MASTERMIND"

    @property
    def _verb(self) -> str:
        """With people still to plan after the Mastermind, nothing is executed yet."""
        return "Commit" if self.side == "enemy" and "player" in self._scene.fight.humans else "Execute"

    @property
    def selected(self) -> str:
        return self.editing.selected

    @property
    def time(self) -> float:
        return self.reel.time if self.reel else 0

    @property
    def key(self) -> Hashable:
        return self._seen, self.focus()

    @property
    def floor_key(self) -> Hashable:
        return self._seen, self.reel and (self.stage.step,)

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
            self._notes = [self.guesses.note(), *outcomes_for(drafts.picture, self._preview, unit, plan)]
        else:
            notes = notes_for(drafts.picture, self._preview, unit, plan)
            self._notes = with_mix_notes(notes, drafts.picture, self._preview, unit, plan)

    def update(self, seconds: float) -> None:
        # After a slow edit, such as an AI plan, the forecast follows a frame later.
        behind = self._seen != (self.drafts.version, self.selected)
        if behind and (self._has_waited or self._scene.app.canvas.has_time):
            self._catch_up()
        self._has_waited = behind and not self._has_waited
        if self.reel:
            self.reel.update(seconds * self._scene.speed)
            self.reel.paused |= self.reel.finished

    @property
    def note(self) -> Note:
        """The note of the step under the pointer or in the preview, or else the page turned to."""
        step = self.stage.step if self.reel else None
        kind, _, rest = (self._scene.attended or "").partition(":")
        if kind == "step" and rest.rpartition(":")[0] == self.selected:
            step = int(rest.rpartition(":")[2])
        return next((note for note in self._notes if step and step in note.steps), self._notes[self._page])

    def _all_tells(self) -> Sequence[Tell]:
        return self._preview.tells if self.side == "enemy" else super()._all_tells()

    def _planned(self) -> list[str]:
        return [*self.drafts.units, *self._preview.guessed]

    def paths(self) -> set[Square]:
        return {square for unit in self._planned() for square in self._preview.tracks[unit]}

    def plan_of(self, piece: Piece) -> Plan | None:
        return self.editing.plans.get(piece.id) or self.drafts.plans.get(piece.id)

    def emphasis(self) -> Emphasis:
        drafts, preview, halos = self.drafts, self._preview, {self.selected: GOLD}
        if self.reel:
            step, seer = preview.steps if self.stage.step is None else self.stage.step, drafts.seer
            roaming = (foe.id for foe in seer.foes if len(seer.whereabouts(foe, step)) > 1)
            return Emphasis(halos, unsure=[*roaming, *preview.guessed])
        doubted = {hit.event.unit for hit in preview.hits if hit.doubt}
        return Emphasis(
            halos, plan_marks.ghosts(drafts, preview), preview.losses(), doubted, [*preview.guessed]
        )

    def lanes(self) -> Sequence[Lane]:
        drafts, wrong = self.drafts, self.guesses.contradictions
        return planned_lanes(drafts.picture, self.side, drafts.plans, self._preview, drafts.guessed, wrong)

    def legend(self) -> Sequence[Key]:
        return self.guesses.legend()

    def focus(self) -> Focus:
        preview, note = self._preview, self.note
        warning = note.steps[0] if note.icon == "warning" and note.steps else 0
        return Focus(
            self.selected,
            (self.stage.step or 0) if self.reel else 0,
            warning,
            preview.gap if preview.stranded else 0,
        )

    def hooks(self) -> Hooks:
        return Hooks(self.editing.units, self._select, self._edit_step, self._scrub)

    def buttons(self) -> Sequence[Command]:
        execute = Command("execute", self._verb.upper(), self._execute, ("return",))
        if self.is_guessing:
            execute = Command("guessed", "DONE GUESSING", self._done_guessing, ("return", "escape"))
        if (reel := self.reel) is None:
            tip = "Play the turn against what you know, and scrub through it."
            return [
                *self.orders.buttons(),
                Command("preview", "Preview", self._enter_preview, ("space",), tip=tip),
                execute,
            ]
        close = Command("preview", "Close", self._leave_preview, ("space", "escape"))
        return [*scrub_commands(reel), close, execute]

    def shortcuts(self) -> Sequence[Command]:
        units = self.editing.units
        before, after = (units[(units.index(self.selected) + step) % len(units)] for step in (-1, 1))
        return [
            Command("before", "", partial(self._select, before), ("q",)),
            Command("after", "", partial(self._select, after), ("e",)),
            self._pager(),
            *self.orders.buttons(),
            *self.orders.shortcuts(),
            *self._guess_commands(),
        ]

    def _guess_commands(self) -> Iterator[Command]:
        return self.guesses.commands(self.is_guessing, self._select)

    def _about(self, piece: Piece) -> Iterator[Command]:
        if piece.id in self.guesses.units:
            yield Command(
                f"guess:{piece.id}",
                f"Guess {piece.name}'s orders",
                partial(self._select, piece.id),
                icon="question",
            )
        yield Command(f"sheet:{piece.id}", f"About {piece.name}", partial(self._inspect, piece), icon="eye")

    def _pager(self) -> Command:
        return Command(
            "note", f"Note {self._notes.index(self.note) + 1} of {len(self._notes)}", self._turn_page, ("n",)
        )

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._notes)

    def _select(self, unit: str) -> None:
        for plans in (self.drafts, self.guesses):
            if unit in plans.units:
                plans.selected = unit
                if plans is not self.editing:
                    self._edit(plans)

    def _edit_step(self, unit: str, index: int, at: Point) -> None:
        if self._scene.asking:
            self._select(unit)
            self.orders.open_step(index, at)

    def _enter_preview(self) -> Reel:
        self.has_previewed = True
        if self._seen[0] != self.drafts.version:
            self._catch_up()
        self.reel = self.reel or Reel(choreograph(self._preview.events), self.stage.rewind, self.stage.apply)
        return self.reel

    def _leave_preview(self) -> None:
        self.reel = None
        self.stage.rewind()

    def _scrub(self, step: int) -> None:
        self._enter_preview().seek(max(0, min(step, self._preview.steps)))

    def _done_guessing(self) -> None:
        self.stop_guessing()
        # The same key executes the turn, which a double press must not do.
        self._scene.ignore_a_late_skip()

    def _execute(self) -> None:
        if self.drafts.unplanned:
            ask_about_the_idle(self._scene.app, self.drafts, self._verb, self._commit, self._corner())
        else:
            self._commit()

    def _commit(self) -> None:
        self._scene.commit(self.drafts.orders())

    def pick(self, piece: Piece) -> bool:
        if piece.id in self.editing.units:
            self._select(piece.id)
        elif piece.present and self.orders.can_target(piece):
            self.orders.attack(piece.id)
        else:
            return False
        return True

    def click(self, square: Square) -> None:
        if self.orders.is_breakable(square):
            self.orders.attack(square)
        else:
            self.orders.walk(square)

    def ask_about(self, square: Square, point: Point) -> bool:
        self.orders.open_square(square, (point[0] + 300, point[1]), self._about)
        return True

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        drafts, preview = self.drafts, self._preview
        if not self.reel:
            plan_marks.paint_options(canvas, camera, self.editing, preview)
        elif self.stage.step:
            plan_marks.paint_whereabouts(canvas, camera, drafts, self.stage.step)
        for unit in sorted(self._planned(), key=lambda unit: unit == self.selected):
            marks.paint_plan(canvas, camera, preview, drafts.picture.pieces[unit], unit == self.selected)

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, piece: Piece | None) -> None:
        """What a click here would do."""
        if not self.reel:
            self._pointer.paint(canvas, camera, square, piece, self._seen)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        if self.reel:
            return
        marks.paint_plan_steps(canvas, camera, self._preview, self.editing.unit)
        marks.paint_warnings(canvas, camera, self._preview, self.drafts.picture, self.selected)

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        note, pager = self.note, self._pager() if len(self._notes) > 1 else None
        if note.at and not self.reel:
            marks.paint_leader(canvas, camera, note.at, layout.forecast, note.color)
        paint = partial(paint_forecast, rect=layout.forecast, note=note, pager=pager)
        canvas.baked(self._scene.regions, "panel", layout.forecast, (note, pager and pager.label), paint)

    def has_done(self, lesson: str) -> bool:
        kinds = {action.kind for plan in self.drafts.plans.values() for action in plan.steps}
        preview = self.drafts.preview
        return {
            "move": "move" in kinds,
            "attack": any(swing.targets for _, swing in preview.swings),
            "wind-up": "wind" in kinds,
            "safe": bool(kinds) and not any(hit.event.unit in preview.own for hit in preview.hits),
            "preview": self.has_previewed and not self.reel,
        }.get(lesson, False)
