"""Planning a turn, and previewing it before it is committed."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from components.grid import Plan, Square, Tell
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.menu import Menu
from game.ui.kit.palette import GOLD, INK, TEXT
from game.ui.kit.widgets import Command, pill
from game.ui.reel import Reel
from game.ui.scenes.battle import BattleScene
from game.ui.zobo import marks, plan_marks
from game.ui.zobo.actors import Emphasis
from game.ui.zobo.camera import Camera
from game.ui.zobo.choreography import choreograph
from game.ui.zobo.drafts import Drafts
from game.ui.zobo.forecast import paint_forecast
from game.ui.zobo.lanes import Lane, planned_lanes
from game.ui.zobo.layout import Layout
from game.ui.zobo.modes import Mode
from game.ui.zobo.notes import Note, notes_for
from game.ui.zobo.orders import Orders
from game.ui.zobo.sides import MANY
from game.ui.zobo.timeline import Focus, Hooks
from systems.zobo.geometry import body
from systems.zobo.picture import Piece


class Planning(Mode):
    def __init__(
        self,
        scene: BattleScene,
        drafts: Drafts,
        corner: Callable[[], Point],
        inspect: Callable[[Piece], object],
    ) -> None:
        super().__init__(drafts.picture, drafts.side)
        self._scene, self.drafts, self._corner, self._inspect = scene, drafts, corner, inspect
        self.orders = Orders(scene, drafts, corner)
        # The preview being played or scrubbed, if any.
        self.reel: Reel | None = None
        self.has_previewed = False
        self._page = 0
        self._seen = drafts.version, drafts.selected
        self._hover: tuple[Hashable, list[Square], str] = (None, [], "")
        self._catch_up()

    @property
    def phase(self) -> str:
        return "PREVIEW" if self.reel else "PLANNING" if self.side == "player" else "MASTERMIND"

    @property
    def _verb(self) -> str:
        """With people still to plan after the Mastermind, nothing is executed yet."""
        return "Commit" if self.side == "enemy" and "player" in self._scene.fight.humans else "Execute"

    @property
    def selected(self) -> str:
        return self.drafts.selected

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
        self._seen, self._page, self._preview = (drafts.version, drafts.selected), 0, drafts.preview
        self._notes = notes_for(drafts.picture, self._preview, drafts.unit, drafts.plan)

    def update(self, seconds: float) -> None:
        # After a slow edit, such as an AI plan, the forecast follows a frame later.
        if self._seen != (self.drafts.version, self.drafts.selected) and self._scene.app.canvas.has_time:
            self._catch_up()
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

    def paths(self) -> set[Square]:
        return {square for unit in self.drafts.units for square in self._preview.tracks[unit]}

    def plan_of(self, piece: Piece) -> Plan | None:
        return self.drafts.plans.get(piece.id)

    def emphasis(self) -> Emphasis:
        drafts, preview, halos = self.drafts, self._preview, {self.selected: GOLD}
        if self.reel:
            step, seer = preview.steps if self.stage.step is None else self.stage.step, drafts.seer
            return Emphasis(
                halos, unsure=[foe.id for foe in seer.foes if len(seer.whereabouts(foe, step)) > 1]
            )
        doubted = {hit.event.unit for hit in preview.hits if hit.doubt}
        return Emphasis(halos, plan_marks.ghosts(drafts, preview), preview.losses(), doubted)

    def lanes(self) -> Sequence[Lane]:
        return planned_lanes(self.drafts.picture, self.side, self.drafts.plans, self._preview)

    def focus(self) -> Focus:
        preview, note = self._preview, self.note
        warning = note.steps[0] if note.icon == "warning" else 0
        return Focus(
            self.selected,
            (self.stage.step or 0) if self.reel else 0,
            warning,
            preview.gap if preview.stranded else 0,
        )

    def hooks(self) -> Hooks:
        return Hooks(self.drafts.units, self._select, self._edit_step, self._scrub)

    def buttons(self) -> Sequence[Command]:
        execute = Command("execute", self._verb.upper(), self._execute, ("return",))
        if (reel := self.reel) is None:
            tip = "Play the turn against what you know, and scrub through it."
            return [
                *self.orders.buttons(),
                Command("preview", "Preview", self._enter_preview, ("space",), tip=tip),
                execute,
            ]
        return [
            Command("back", "Back", reel.step_back, ("left", "a", ","), "back"),
            Command("step", "Forward", reel.step, ("right", "d", "."), "step"),
            Command(
                "play",
                "Play" if reel.paused else "Pause",
                reel.toggle,
                ("p",),
                "play" if reel.paused else "pause",
            ),
            Command("preview", "Close", self._leave_preview, ("space", "escape")),
            execute,
        ]

    def shortcuts(self) -> Sequence[Command]:
        units = self.drafts.units
        before, after = (units[(units.index(self.selected) + step) % len(units)] for step in (-1, 1))
        return [
            Command("before", "", partial(self._select, before), ("q",)),
            Command("after", "", partial(self._select, after), ("e",)),
            self._pager(),
            *self.orders.buttons(),
            *self.orders.shortcuts(),
        ]

    def _pager(self) -> Command:
        return Command(
            "note", f"Note {self._notes.index(self.note) + 1} of {len(self._notes)}", self._turn_page, ("n",)
        )

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._notes)

    def _select(self, unit: str) -> None:
        self.drafts.selected = unit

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

    def _execute(self) -> None:
        names = [self.drafts.picture.pieces[unit].name for unit in self.drafts.unplanned]
        if not names:
            self._commit()
            return
        rows = (
            Command("anyway", f"{self._verb} anyway", self._commit, icon="play", hint="Enter"),
            Command("rest", "Let the AI plan them", self.orders.plan_the_rest, ("g",), "auto"),
            Command(
                "plan", f"Plan {names[0]}", partial(self._select, self.drafts.unplanned[0]), ("e",), "back"
            ),
        )
        title = (
            f"{names[0]} has no orders"
            if len(names) == 1
            else f"{len(names)} {MANY[self.side]} have no orders"
        )
        self._scene.app.open(Menu(self._scene.app, title, lambda: rows, self._corner()))

    def _commit(self) -> None:
        self._scene.commit(self.drafts.orders())

    def pick(self, piece: Piece) -> bool:
        if piece.id in self.drafts.units:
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
        self.orders.open_square(square, (point[0] + 300, point[1]), self._inspect)
        return True

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        drafts, preview = self.drafts, self._preview
        if not self.reel:
            plan_marks.paint_options(canvas, camera, drafts, preview)
        elif self.stage.step:
            plan_marks.paint_whereabouts(canvas, camera, drafts, self.stage.step)
        for unit in sorted(drafts.units, key=lambda unit: unit == self.selected):
            marks.paint_plan(canvas, camera, preview, drafts.picture.pieces[unit], unit == self.selected)

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, piece: Piece | None) -> None:
        """What a click here would do."""
        if self.reel:
            return
        # A large unit's figure covers squares that it may want to walk to.
        unit, piece = self.drafts.unit, None if piece and piece.id == self.selected else piece
        key = self._seen, square, piece and piece.id
        if self._hover[0] != key:
            self._hover = (key, *self._foretell_click(square, piece))
        _, way, label = self._hover
        marks.paint_dotted_way(canvas, camera, marks.centred(unit, way), TEXT)
        if len(way) > 1 and unit.sheet.size != (1, 1):
            marks.paint_outline(canvas, camera, body(way[-1], unit.sheet.size), TEXT, 1)
        if label:
            x, y = (
                camera.tile(piece.at, piece.sheet.size).midbottom if piece else camera.tile(square).midbottom
            )
            pill(canvas, label, x, min(y + 12, camera.viewport.bottom - 10), INK, TEXT, 12)

    def _foretell_click(self, square: Square, piece: Piece | None) -> tuple[list[Square], str]:
        if piece:
            return [], ("CURE" if piece.side == self.side else "ATTACK") * self.orders.can_target(piece)
        if self.orders.is_breakable(square):
            return [], "ATTACK"
        return plan_marks.foretell_walk(self.drafts, square)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        if self.reel:
            return
        marks.paint_plan_steps(canvas, camera, self._preview, self.drafts.unit)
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
