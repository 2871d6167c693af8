"""The grid battle screen: puts its parts together, and routes input to the current mode."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from components.flow import Decision
from components.units import Side
from game.battle import Battle, View
from game.scenario.scenario import Scenario
from game.ui.dice import Reading
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import BACKGROUND, TEXT
from game.ui.kit.widgets import Command, button
from game.ui.reel import Reel
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.sheet import SheetPage
from game.ui.zobo.board import BoardView
from game.ui.zobo.controls import controls
from game.ui.zobo.drafts import Drafts
from game.ui.zobo.guesses import Guesses
from game.ui.zobo.handover import Handover
from game.ui.zobo.header import paint_header
from game.ui.zobo.layout import Layout
from game.ui.zobo.modes import Mode, Still, Watching
from game.ui.zobo.overlays import OVERLAYS, Overlays
from game.ui.zobo.placing import Placing
from game.ui.zobo.planning import Planning
from game.ui.zobo.rolls import read_roll
from game.ui.zobo.roster import Roster, keyed, listed
from game.ui.zobo.sheet import passages
from game.ui.zobo.sides import OTHER
from game.ui.zobo.timeline import Timeline
from systems.core.events import Event
from systems.core.narration import count
from systems.zobo.notation import parse, parse_place
from systems.zobo.picture import Picture, Piece

TITLE = "Season Zobo"
OUTFITTER = None
OPPONENTS = {
    "easy": "Monsters keep to their patterns, and aim at where you stand.",
    "normal": "Monsters flank, and aim at where you are likely to go.",
    "hard": "Monsters play out what you might do, and never the same way twice.",
}
__all__ = ["OVERLAYS", "controls", "make_view", "paint_thumbnail"]
# A press that travels further than this is a drag, not a click.
DRAG = 8


def _theme(scenario: Scenario) -> str:
    return str(dict(scenario.header)["theme"])


def paint_thumbnail(canvas: Canvas, rect: FRect, scenario: Scenario) -> None:
    with Battle(scenario, advance=False) as battle:
        picture = battle.picture(None)
    board = BoardView(canvas, rect, _theme(scenario), picture)
    board.camera.fit()
    canvas.fill(rect, BACKGROUND)
    board.paint_still(canvas, Mode(picture))


class GridView:
    def __init__(self, scene: BattleScene) -> None:
        self._scene = scene
        # Unless the Mastermind watches alone, the monsters' orders stay face down until they are played.
        self._audience: Side = "enemy" if scene.fight.humans == ["enemy"] else "player"
        self.mode = Mode(scene.battle.picture("player"), self._audience)
        self.timeline, self._roster = Timeline(), Roster(scene, self._choose)
        # Each side's latest, for Repeat and for the unit that it had picked.
        self._drafts: dict[Side, Drafts] = {}
        self._guesses: dict[Side, Guesses] = {}
        self.overlays = Overlays(scene)
        self._pressed: Point | None = None
        self._dragged_from: Point | None = None
        self._revealed: object = None
        self._lay_out(scene.app.canvas)

    def _lay_out(self, canvas: Canvas) -> None:
        self._canvas, self.layout = canvas, Layout(canvas.rect)
        self.board = BoardView(
            canvas, self.layout.board, _theme(self._scene.fight.scenario), self.mode.stage.picture
        )

    @property
    def turn(self) -> int:
        return self.mode.stage.picture.turn

    @property
    def banner(self) -> tuple[str, str]:
        return f"TURN {max(1, self.turn)}", self.mode.phase

    @property
    def summary(self) -> str:
        return count(self.turn, "turn")

    def epilogues(self) -> Mapping[str, str]:
        return {}

    def play(self, before: Picture, events: Sequence[Event]) -> Reel:
        answers = self._scene.battle.answers
        if not (isinstance(self.mode, Watching) and answers and answers[-1].kind == "roll"):
            drafts = self._drafts.get(self._audience)
            plans = drafts.plans if drafts and drafts.picture.turn == before.turn else {}
            self.mode = Watching(self._scene, before, self._audience, plans)
        return self.mode.play(events)

    def rewind(self) -> None:
        self._audience = "enemy" if self._scene.fight.humans == ["enemy"] else "player"
        self.mode = Still(self.mode.stage.picture, self._audience)

    def inherit(self, other: "GridView") -> None:
        self._drafts = other._drafts

    def ask(self, view: View) -> None:
        assert view.decision
        if view.decision.kind == "place":
            self.mode = Placing(self._scene, view.picture)
        elif len(self._scene.fight.humans) > 1:
            self.mode = Handover(self._scene, view, partial(self._plan, view))
            if view.side == "player":
                self._cover_tracks()
        else:
            self._plan(view)
        self.board.keep_in_view(view.picture)

    def _plan(self, view: View) -> None:
        last = self._drafts.get(view.side)
        # The button of a hand-over may outlive it by a few frames.
        if last and last.picture is view.picture:
            return
        drafts = Drafts(view, last.plans, last.selected) if last else Drafts(view, {})
        self._drafts[view.side] = drafts
        # The same turn again, after a rewind, an edit or a reload.
        if last and last.picture.turn == view.picture.turn:
            drafts.adopt(last.plans)
        before = self._guesses.get(view.side)
        guesses = self._guesses[view.side] = Guesses(drafts, before.plans if before else {})
        self.mode = Planning(self._scene, drafts, self._menu_corner, self._inspect, guesses)
        self._scene.focus = None
        self._scene.ignore_a_late_skip()

    def _cover_tracks(self) -> None:
        """A cached panel, a message, a scrolled list and the camera could each give a hidden order away."""
        scene = self._scene
        scene.regions.clear()
        scene.toast("")
        self.timeline, self._roster = Timeline(), Roster(scene, self._choose)
        self._lay_out(scene.app.canvas)

    def _menu_corner(self) -> Point:
        return self.layout.buttons.right, self.layout.buttons.y - 4

    def read_die(self, decision: Decision) -> Reading:
        return read_roll(self._scene.battle.picture(None), decision)

    def suggest(self) -> None:
        if isinstance(self.mode, Planning):
            self.mode.stop_guessing()
            self.mode.orders.plan_the_rest()

    @property
    def advisee(self) -> str:
        return self.mode.drafts.selected if isinstance(self.mode, Planning) else self.mode.selected

    def take_hint(self, orders: Mapping[str, str]) -> None:
        """They become drafts, to be changed or previewed like any other."""
        mode, pieces, first = self.mode, self.mode.stage.picture.pieces, self.advisee
        if isinstance(mode, Planning):
            mode.stop_guessing()
        for unit, order in orders.items():
            mode.pick(pieces[unit])
            if isinstance(mode, Planning):
                mode.orders.apply(partial(parse, order))
            else:
                mode.click(parse_place(order))
        mode.pick(pieces[first])

    def rehearsal(self) -> Sequence[str]:
        units = self.mode.drafts.units if isinstance(self.mode, Planning) else ()
        return [*["g", "e"] * len(units), "space", *[""] * 6, "space", "return", "return"]

    def has_done(self, lesson: str) -> bool:
        return isinstance(self.mode, Planning) and self.mode.has_done(lesson)

    def spots(self) -> Mapping[str, FRect]:
        layout = self.layout
        spots = {
            name: getattr(layout, name)
            for name in ("party", "enemies", "timeline", "forecast", "buttons", "execute")
        }
        if told := [self.board.camera.tile(square) for tell in self.mode.tells() for square in tell.squares]:
            spots["tells"] = told[0].unionall(told).clip(layout.board)
        spots |= {"field": layout.board, "order": layout.timeline}
        camera = self.board.camera
        for piece in self.mode.stage.picture.pieces.values():
            if piece.present:
                squares = camera.tile(piece.at, piece.sheet.size)
                body = squares.union(squares.move(0, -camera.height * 0.55)).inflate(44, 26).move(0, 4)
                spots[f"unit:{piece.id}"] = body.clip(layout.board)
        guide = FRect(layout.board.centerx - 366, layout.board.y + 4, 732, 0)
        return {**spots, "preview": layout.button(3 if self.mode.phase == "PREVIEW" else 7), "guide": guide}

    def update(self, seconds: float) -> None:
        self.mode.update(seconds)

    def _choose(self, piece: Piece) -> None:
        if not self.mode.pick(piece):
            self._inspect(piece)

    def _inspect(self, piece: Piece) -> None:
        pieces = [*listed(self.mode, "player"), *listed(self.mode, "enemy")]
        scene = self._scene
        scene.app.open(SheetPage(scene.app, pieces, piece.id, passages, scene.fight.scenario.units))

    def _attended(self) -> Piece | None:
        """The unit whose card or lane the user is looking at."""
        kind, _, unit = (self._scene.attended or "").partition(":")
        unit = unit.rpartition(":")[0] if kind == "step" else unit
        return self.mode.stage.picture.pieces.get(unit) if kind in ("unit", "step") else None

    def commands(self) -> Sequence[Command]:
        mode, timeline = self.mode, self.timeline
        pointed = self._attended() or self.board.under(self._scene.pointer, mode)[1]
        about = pointed or mode.stage.picture.pieces.get(mode.selected, listed(mode, "player")[0])
        scrolls = (
            ("[", timeline.columns, -4),
            ("]", timeline.columns, 4),
            ("page up", timeline.rows, -3),
            ("page down", timeline.rows, 3),
        )
        return [
            *mode.buttons(),
            *mode.shortcuts(),
            *(Command(unit.id, "", partial(self._choose, unit), (key,)) for key, unit in keyed(mode).items()),
            Command("sheet", "", partial(self._inspect, about), ("i",)),
            Command("lane", "", self._focus_lane, ("v",)),
            *(Command(key, "", partial(scroll.by, step), (key,)) for key, scroll, step in scrolls),
            *self.board.commands(),
        ]

    def _focus_lane(self) -> None:
        self.timeline.columns.first = 0
        self._scene.focus = f"step:{self.mode.selected}:1"

    def paint(self, canvas: Canvas) -> None:
        if self._scene.app.canvas is not self._canvas:
            self._lay_out(self._scene.app.canvas)
        scene, layout, mode = self._scene, self.layout, self.mode
        for gutter in layout.gutters:
            canvas.clear(gutter, BACKGROUND)
        emphasis = mode.emphasis()
        if attended := self._attended():
            emphasis.halos = {attended.id: TEXT, **emphasis.halos}
        pointing = (
            scene.hovered is None and scene.app.scene is scene and scene.asking and self._dragged_from is None
        )
        self.board.paint(
            canvas,
            mode,
            emphasis,
            scene.age,
            scene.pointer if pointing else None,
            attended.id if attended else "",
            self.overlays,
        )
        turn, phase = self.banner
        header = partial(
            paint_header, rect=layout.header, scene=scene, turn=turn, phase=phase, side=mode.side
        )
        canvas.baked(scene.regions, "header", layout.header, (turn, phase, mode.side), header)
        self._keep_in_view()
        self._roster.paint(canvas, layout, mode, emphasis)
        mode.paint_panel(canvas, self.board.camera, layout)
        key = mode, mode.key, self.timeline.key, self.overlays.lanes_key
        canvas.baked(scene.regions, "timeline", layout.timeline, key, self._paint_timeline)
        commands = mode.buttons()
        key_of_buttons = mode, mode.selected, tuple((command.label, command.refusal) for command in commands)
        canvas.baked(
            scene.regions,
            "buttons",
            layout.buttons,
            key_of_buttons,
            partial(self._paint_buttons, commands=commands),
        )

    def _keep_in_view(self) -> None:
        """Scroll the lists to the selected unit and the latest step, once each time that they change."""
        mode, focus = self.mode, self.mode.focus()
        plan = mode.plan_of(mode.stage.picture.pieces[mode.selected]) if mode.selected else None
        wanted = mode, mode.selected, focus.step, plan and len(plan.steps)
        if wanted == self._revealed:
            return
        self._revealed = wanted
        self.timeline.columns.reveal(max(0, focus.step - 1) if focus.step or not plan else len(plan.steps))
        self._roster.reveal(mode)
        lanes = [
            unit.id for side in (mode.side, OTHER[mode.side]) for unit in mode.stage.picture.on_field(side)
        ]
        if mode.selected in lanes:
            self.timeline.rows.reveal(lanes.index(mode.selected))

    def _paint_timeline(self, canvas: Canvas) -> None:
        self.timeline.paint(
            canvas, self.layout.timeline, self.overlays.lanes(self.mode), self.mode.focus(), self.mode.hooks()
        )

    def _paint_buttons(self, canvas: Canvas, commands: Sequence[Command]) -> None:
        for number, command in enumerate(commands[:-1]):
            button(canvas, self.layout.button(number), command)
        for command in commands[-1:]:
            button(canvas, self.layout.execute, command, primary=True, size=20)

    def on_press(self, point: Point, button: int) -> None:
        if button == 3 and (piece := self._attended()):
            self._inspect(piece)
        elif self.layout.board.collidepoint(point):
            self._pressed = point

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        if not (self._pressed and any(buttons)):
            self._pressed = self._dragged_from = None
        elif self._dragged_from or (
            math.dist(point, self._pressed) > DRAG and not self.board.camera.shows_all
        ):
            start = self._dragged_from or self._pressed
            self.board.camera.pan(start[0] - point[0], start[1] - point[1])
            self._dragged_from = point

    def on_release(self, point: Point, button: int) -> None:
        clicked, self._pressed, self._dragged_from = self._pressed and not self._dragged_from, None, None
        square, piece = self.board.under(point, self.mode)
        if not clicked:
            return
        if button == 3:
            if not (square and self.mode.ask_about(square, point)) and piece:
                self._inspect(piece)
        elif button == 1 and piece and not (piece.id == self.mode.selected and square):
            self._choose(piece)
        elif button == 1 and square:
            self.mode.click(square)

    def on_wheel(self, across: int, down: int) -> None:
        layout, pointer = self.layout, self._scene.pointer
        if layout.timeline.collidepoint(pointer):
            rows = self.timeline.rows
            sideways = across or (down if rows.total <= rows.shown else 0)
            self.timeline.columns.by(sideways)
            rows.by(down)
        elif layout.board.collidepoint(pointer) and down:
            self.board.camera.zoom_by(-1 if down > 0 else 1, pointer)
        elif layout.party.collidepoint(pointer) or layout.enemies.collidepoint(pointer):
            self._roster.scroll("player" if layout.party.collidepoint(pointer) else "enemy", down)


make_view = GridView
