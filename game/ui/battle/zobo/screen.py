"""Paints a grid fight: the board, the cards, the timeline and the buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from pygame import FRect

from game.battle import Battle
from game.scenario.scenario import Scenario
from game.ui.battle.shared.objectives import (
    is_worth_showing,
    objectives_command,
    paint_objectives,
    strip_items,
)
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.overlays import Overlays
from game.ui.battle.zobo.board.view import BoardView
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.dossier import Dossier
from game.ui.battle.zobo.panels.header import paint_header
from game.ui.battle.zobo.panels.house_rules import house_rules
from game.ui.battle.zobo.panels.lanes import lane_units
from game.ui.battle.zobo.panels.timeline import Timeline
from game.ui.battle.zobo.roster import Roster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND, TEXT
from game.ui.kit.widgets import Command, button
from systems.objectives.base import Words
from systems.zobo.board import GridUnit


class Shown(Protocol):
    """What the screen needs of its view."""

    mode: Mode
    overlays: Overlays

    @property
    def banner(self) -> tuple[str, str]: ...

    def choose(self, unit: GridUnit) -> None: ...

    def inspect(self, unit: GridUnit) -> None: ...


def theme_of(scenario: Scenario) -> str:
    return str(dict(scenario.header)["theme"])


def paint_thumbnail(canvas: Canvas, rect: FRect, scenario: Scenario) -> None:
    with Battle(scenario, advance=False) as battle:
        picture = battle.observe(None)
    board = BoardView(canvas, rect, theme_of(scenario), picture)
    board.camera.fit()
    canvas.fill(rect, BACKGROUND)
    board.paint_still(canvas, Mode(picture))


class GridScreen:
    def __init__(self, scene: BattleHost, view: Shown) -> None:
        self._scene, self._view = scene, view
        self._revealed: tuple[object, ...] = ()
        self.timeline, self.roster = Timeline(), Roster(scene, view.choose, view.inspect)
        self.dossier = Dossier(scene)
        self._house_rules = house_rules(scene.fight.scenario)
        self._lay_out(scene.app.canvas)

    def _lay_out(self, canvas: Canvas) -> None:
        picture = self._view.mode.stage.observation
        has_objectives = is_worth_showing(picture.objectives, picture.progress)
        self._canvas, self.layout = canvas, Layout(canvas.rect, has_objectives)
        self.board = BoardView(canvas, self.layout.board, theme_of(self._scene.fight.scenario), picture)

    def objectives_command(self) -> Command:
        picture, words = self._view.mode.stage.observation, Words(self._scene.tree.branch.names)
        return objectives_command(
            self._scene.app, picture.objectives, picture.progress, words, self._house_rules
        )

    def attended(self) -> GridUnit | None:
        """The unit whose card or lane the user is looking at."""
        kind, _, unit = (self._scene.attended or "").partition(":")
        unit = unit.rpartition(":")[0] if kind == "step" else unit
        return self._view.mode.stage.observation.units.get(unit) if kind in ("unit", "step") else None

    def spots(self) -> Mapping[str, FRect]:
        layout = self.layout
        spots = {
            name: getattr(layout, name)
            for name in ("party", "enemies", "timeline", "forecast", "buttons", "execute")
        }
        if told := [
            self.board.camera.tile(square) for tell in self._view.mode.tells() for square in tell.squares
        ]:
            spots["tells"] = told[0].unionall(told).clip(layout.board)
        spots |= {"field": layout.board, "order": layout.timeline}
        if layout.objectives:
            spots["objectives"] = layout.objectives
        camera, stage = self.board.camera, self._view.mode.shown
        for unit in stage.observation.units.values():
            # One that has just fallen is still pointed at where it stood.
            if unit.present or unit.id in stage.changed:
                squares = camera.tile(unit.at, unit.sheet.size)
                body = squares.union(squares.move(0, -camera.height * 0.55)).inflate(44, 26).move(0, 4)
                spots[f"unit:{unit.id}"] = body.clip(layout.board)
        # Below the strip that names the step.
        guide = FRect(layout.board.centerx - 366, layout.board.y + 28, 732, 0)
        cards = (target.rect for target in self._scene.targets if target.id.startswith("unit:"))
        top = max(
            (card.bottom for card in cards if layout.party.colliderect(card)), default=layout.party.bottom
        )
        return {
            **spots,
            "aside": FRect(layout.party.x, top + 8, layout.party.width, max(0, layout.timeline.y - top - 12)),
            "briefing": layout.timeline,
            "preview": layout.button(3 if self._view.mode.phase == "PREVIEW" else 7),
            "guide": guide,
        }

    def paint(self, canvas: Canvas, is_dragging: bool) -> None:
        if self._scene.app.canvas is not self._canvas:
            self._lay_out(self._scene.app.canvas)
        scene, layout, mode = self._scene, self.layout, self._view.mode
        for gutter in layout.gutters:
            canvas.clear(gutter, BACKGROUND)
        emphasis = mode.emphasis()
        if attended := self.attended():
            emphasis.halos = {attended.id: TEXT, **emphasis.halos}
        pointing = scene.hovered is None and scene.is_on_top and scene.asking and not is_dragging
        pointer, singled_out = scene.pointer if pointing else None, attended.id if attended else ""
        self.board.has_coordinates = scene.fight.at_desk or None
        self.board.paint(canvas, mode, emphasis, scene.age, pointer, singled_out, self._view.overlays)
        self._paint_header(canvas)
        self._keep_in_view()
        self.roster.paint(canvas, layout, mode, emphasis)
        mode.paint_panel(canvas, self.board.camera, layout)
        card = attended if (scene.attended or "").startswith("unit:") else None
        pointed = card or (self.board.under(pointer, mode)[1] if pointer else None)
        if mode.picking == "player":
            self.dossier.paint(canvas, layout, mode.stage.observation, pointed, by_card=bool(card))
        key = mode, mode.key, self.timeline.key, self._view.overlays.lanes_key
        canvas.baked(scene.regions, "timeline", layout.timeline, key, self._paint_timeline)
        commands = scene.offered(mode.buttons())
        key_of_buttons = mode, mode.selected, tuple((command.label, command.refusal) for command in commands)
        paint_buttons = partial(self._paint_buttons, commands=commands)
        canvas.baked(scene.regions, "buttons", layout.buttons, key_of_buttons, paint_buttons)

    def _paint_header(self, canvas: Canvas) -> None:
        scene, layout, mode = self._scene, self.layout, self._view.mode
        picture, (turn, phase) = mode.stage.observation, self._view.banner
        header = partial(
            paint_header, rect=layout.header, scene=scene, turn=turn, phase=phase, side=mode.side,
            has_goals=bool(picture.objectives.goals),
        )  # fmt: skip
        canvas.baked(scene.regions, "header", layout.header, (turn, phase, mode.side), header)
        if layout.objectives:
            drawn = tuple(area.source for area in self.board.ground.by_owner.get("", ()))
            left_out = picture.objectives.triggers if mode.stage.is_over else drawn
            words = Words(scene.tree.branch.names)
            items = strip_items(picture.objectives, picture.progress, picture.turn, words, left_out)
            # The strip outlives the picture that it was painted from.
            command = replace(self.objectives_command(), run=lambda: self.objectives_command().run())
            strip = partial(paint_objectives, rect=layout.objectives, items=items, command=command)
            canvas.baked(scene.regions, "objectives", layout.objectives, items, strip)

    def _keep_in_view(self) -> None:
        """Scroll the lists to the selected unit and the latest step, once each time that they change."""
        mode, focus = self._view.mode, self._view.mode.focus()
        plan = mode.plan_of(mode.stage.observation.units[mode.selected]) if mode.selected else None
        wanted = mode, mode.selected, focus.step, plan and len(plan.steps)
        if wanted == self._revealed:
            return
        # The lanes may have been scrolled to watch a monster's while the cursor moves.
        is_same_unit, self._revealed = self._revealed[:2] == wanted[:2], wanted
        self.timeline.columns.reveal(max(0, focus.step - 1) if focus.step or not plan else len(plan.steps))
        if is_same_unit:
            return
        self.roster.reveal(mode)
        lanes = [unit.id for unit in lane_units(mode.stage.observation, mode.side)]
        if mode.selected in lanes:
            self.timeline.rows.reveal(lanes.index(mode.selected))

    def _paint_timeline(self, canvas: Canvas) -> None:
        mode = self._view.mode
        lanes = self._view.overlays.lanes(mode)
        self.timeline.paint(canvas, self.layout.timeline, lanes, mode.focus(), mode.hooks())

    def _paint_buttons(self, canvas: Canvas, commands: Sequence[Command]) -> None:
        for number, command in enumerate(commands[:-1]):
            button(canvas, self.layout.button(number), command)
        for command in commands[-1:]:
            button(canvas, self.layout.execute, command, primary=True, size=20)
