"""Planning a turn, and previewing it before it is committed."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from components.grid import Plan, Square
from game.ai.zobo.ways import open_ground, track
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.menu import Menu
from game.ui.kit.palette import ALLY, ENEMY, GOLD, INK, TEXT
from game.ui.kit.widgets import Command, pill
from game.ui.reel import Reel
from game.ui.scenes.battle import BattleScene
from game.ui.zobo import marks
from game.ui.zobo.actors import Emphasis, Ghost
from game.ui.zobo.camera import Camera
from game.ui.zobo.choreography import choreograph
from game.ui.zobo.drafts import Drafts
from game.ui.zobo.forecast import paint_forecast
from game.ui.zobo.lanes import Lane, planned_lanes
from game.ui.zobo.layout import Layout
from game.ui.zobo.modes import Mode
from game.ui.zobo.notes import Note, notes_for
from game.ui.zobo.orders import Orders
from game.ui.zobo.timeline import Focus, Hooks
from systems.core.narration import count
from systems.core.orders import OrderRefused
from systems.zobo.geometry import body, routes
from systems.zobo.legality import left
from systems.zobo.picture import Piece


class Planning(Mode):
    def __init__(
        self,
        scene: BattleScene,
        drafts: Drafts,
        corner: Callable[[], Point],
        inspect: Callable[[Piece], object],
    ) -> None:
        super().__init__(drafts.picture)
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
        return "PREVIEW" if self.reel else "PLANNING"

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
        self._notes = notes_for(drafts.picture, self._preview, drafts.hero, drafts.plan)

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

    def paths(self) -> set[Square]:
        return {square for hero in self.drafts.heroes for square in self._preview.tracks[hero]}

    def plan_of(self, piece: Piece) -> Plan | None:
        return self.drafts.plans.get(piece.id)

    def emphasis(self) -> Emphasis:
        picture, preview, halos = self.drafts.picture, self._preview, {self.selected: GOLD}
        if self.reel:
            step = preview.steps if self.stage.step is None else self.stage.step
            monsters = picture.on_field("enemy")
            return Emphasis(
                halos, unsure=[m.id for m in monsters if len(self.drafts.seer.whereabouts(m, step)) > 1]
            )
        ghosts = [
            Ghost(picture.pieces[hero], squares[-1], *((GOLD, 1.0) if hero == self.selected else (ALLY, 0.6)))
            for hero in self.drafts.heroes
            if (squares := preview.tracks[hero])[-1] != squares[0]
        ]
        origins = dict.fromkeys((tell.unit, tell.origin) for tell in picture.tells)
        ghosts += [
            Ghost(picture.pieces[unit], at, ENEMY, 0.55)
            for unit, at in origins
            if at != picture.pieces[unit].at
        ]
        return Emphasis(
            halos, ghosts, preview.losses(), {hit.event.unit for hit in preview.hits if hit.doubt}
        )

    def lanes(self) -> Sequence[Lane]:
        return planned_lanes(self.drafts.picture, self.drafts.plans, self._preview)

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
        return Hooks(self._select, self._edit_step, self._scrub)

    def buttons(self) -> Sequence[Command]:
        execute = Command("execute", "EXECUTE", self._execute, ("return",))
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
        heroes = self.drafts.heroes
        before, after = (heroes[(heroes.index(self.selected) + step) % len(heroes)] for step in (-1, 1))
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

    def _select(self, hero: str) -> None:
        self.drafts.selected = hero

    def _edit_step(self, hero: str, index: int, at: Point) -> None:
        if self._scene.asking:
            self._select(hero)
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
        names = [self.drafts.picture.pieces[hero].name for hero in self.drafts.unplanned]
        if not names:
            self._commit()
            return
        rows = (
            Command("anyway", "Execute anyway", self._commit, icon="play", hint="Enter"),
            Command("rest", "Let the AI plan them", self.orders.plan_the_rest, ("g",), "auto"),
            Command(
                "plan", f"Plan {names[0]}", partial(self._select, self.drafts.unplanned[0]), ("e",), "back"
            ),
        )
        title = f"{names[0]} has no orders" if len(names) == 1 else f"{len(names)} heroes have no orders"
        self._scene.app.open(Menu(self._scene.app, title, lambda: rows, self._corner()))

    def _commit(self) -> None:
        self._scene.commit(self.drafts.orders())

    def pick(self, piece: Piece) -> bool:
        if piece.id in self.drafts.heroes:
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
        if self.reel:
            for monster in drafts.picture.on_field("enemy") if self.stage.step else ():
                places = drafts.seer.whereabouts(monster, self.stage.step or 0)
                if len(places) > 1:
                    marks.paint_outline(
                        canvas, camera, {s for at in places for s in body(at, monster.sheet.size)}, ENEMY, 1
                    )
        else:
            moves = 0 if drafts.hero.held else left(drafts.hero.sheet, drafts.plan.steps)[1]
            ground = open_ground(drafts.picture.rows, (1, 1))
            near = [
                at for at, way in routes(preview.tracks[self.selected][-1], ground.__contains__, moves) if way
            ]
            marks.paint_area(canvas, camera, near, "#bfe8ff", 0.07)
            marks.paint_brackets(canvas, camera, drafts.hero.at)
            for monster in drafts.picture.on_field("enemy"):
                dx, dy = ((side - 1) / 2 for side in monster.sheet.size)
                way = [(x + dx, y + dy) for (x, y), _ in groupby(preview.tracks[monster.id])]
                marks.paint_dotted_way(canvas, camera, way if monster.tells else (), ENEMY)
        for hero in sorted(drafts.heroes, key=lambda hero: hero == self.selected):
            marks.paint_plan(canvas, camera, preview, hero, hero == self.selected)

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, piece: Piece | None) -> None:
        """What a click here would do."""
        if self.reel:
            return
        key = self._seen, square, piece and piece.id
        if self._hover[0] != key:
            self._hover = (key, *self._foretell_click(square, piece))
        _, way, label = self._hover
        marks.paint_dotted_way(canvas, camera, way, TEXT)
        if label:
            x, y = (
                camera.tile(piece.at, piece.sheet.size).midbottom if piece else camera.tile(square).midbottom
            )
            pill(canvas, label, x, min(y + 12, camera.viewport.bottom - 10), INK, TEXT, 12)

    def _foretell_click(self, square: Square, piece: Piece | None) -> tuple[list[Square], str]:
        if piece:
            return [], ("ATTACK" if piece.side == "enemy" else "CURE") if self.orders.can_target(
                piece
            ) else ""
        if self.orders.is_breakable(square):
            return [], "ATTACK"
        drafts = self.drafts
        with suppress(OrderRefused):
            if square in open_ground(drafts.picture.rows, (1, 1)):
                plan, arrives = drafts.walking(square)
                start = track(drafts.picture.rows, drafts.hero, drafts.plan.steps)
                way = [at for at, _ in groupby(track(drafts.picture.rows, drafts.hero, plan.steps))]
                way = way[len(list(groupby(start))) - 1 :]
                return way, "TOO FAR" if not arrives else count(len(way) - 1, "MOVE").upper() * (len(way) > 1)
        return [], ""

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        if self.reel:
            return

        marks.paint_plan_steps(canvas, camera, self._preview, self.selected)
        marks.paint_warnings(canvas, camera, self._preview, self.selected)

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
            "safe": bool(kinds) and not any(hit.event.unit in preview.heroes for hit in preview.hits),
            "preview": self.has_previewed and not self.reel,
        }.get(lesson, False)
