"""Paints a row battle: the stage, the strip above it and the panels below."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.battle import Battle
from game.scenario.scenario import Scenario
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, DIM, GOLD, INK, TEXT, side_color
from game.ui.kit.widgets import Command, Scroll, button, icon_button, pill
from game.ui.rows import actors, moments, party, top
from game.ui.rows.choices import OUTCOME_NAMES
from game.ui.rows.chooser import Chooser
from game.ui.rows.forecast import outlook, paint_forecast
from game.ui.rows.layout import Layout, spots
from game.ui.rows.menu import caption_height, has_caption, paint_caption, paint_menu
from game.ui.rows.scenery import paint_backdrop, paint_rows
from game.ui.rows.stage import Stage
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.log import paint_recent
from systems.rows.forecast import markers_after

if TYPE_CHECKING:
    from game.ui.rows.view import RowsView


def _backdrop(scenario: Scenario) -> str:
    return str(dict(scenario.header)["stage"])


def paint_thumbnail(canvas: Canvas, rect: FRect, scenario: Scenario) -> None:
    with Battle(scenario, advance=False) as battle:
        stage = Stage(battle.picture(None), ())
    shrink = rect.width / 1280
    small = Canvas(canvas.surface.subsurface(canvas.pixels(rect)), canvas.scale * shrink)
    paint_backdrop(small, small.rect, _backdrop(scenario))
    actors.paint_figures(small, stage, spots(stage.field, small.rect), 0, 0, actors.Emphasis())


class Screen:
    def __init__(self, scene: BattleScene, view: "RowsView") -> None:
        self._scene, self._view = scene, view
        self.layout = Layout(scene.app.canvas.rect)
        self.menu_scroll, self.party_scroll = Scroll(), Scroll()
        self._emphasis: tuple[object, actors.Emphasis, Mapping[str, str]] = (None, actors.Emphasis(), {})

    def _marks(self) -> tuple[actors.Emphasis, Mapping[str, str]]:
        """What the choice in hand adds to the stage, and the label of the arc to each target."""
        chooser, acting = self._view.chooser, self._view.stage.field.turn.unit
        if chooser is None:
            return actors.Emphasis({acting: GOLD} if acting else {}), {}
        if self._emphasis[0] != chooser.key:
            usage, forecasts = outlook(chooser) or (None, {})
            harms = usage is not None and not usage.heals
            losses = {
                name: max(seen.ranges.values(), default=(0, 0))[0]
                if len(seen.odds) == 1
                else seen.ranges.get("hit", (0, 0))[0]
                for name, seen in forecasts.items()
                if harms
            }
            halos = {
                **dict.fromkeys(forecasts, TEXT),
                **dict.fromkeys(chooser.chosen, ALLY),
                acting or chooser.entry.answer: GOLD,
            }
            pointed = chooser.cursor.id if chooser.cursor else ""
            labels = {name: f"{seen.chance}%" * (name == pointed) for name, seen in forecasts.items()}
            self._emphasis = chooser.key, actors.Emphasis(halos, losses, chooser.barred()), labels
        return self._emphasis[1:]

    def paint(self, canvas: Canvas) -> None:
        scene, chooser, field = self._scene, self._view.chooser, self._view.stage.field
        self.layout = layout = Layout(canvas.rect)
        canvas.baked(scene.regions, "stage", layout.stage, None, self._paint_scenery)
        self._paint_stage(canvas)
        order = chooser.order if chooser and not chooser.entry.refusal else None
        planned = markers_after(field, order).order if order else field.markers.order
        movers = chooser.movers() if chooser else ()
        phase = chooser.phase if chooser else field.turn.phase if field.turn.unit else None
        dazed = tuple(unit.dazed for unit in field.units.values())
        key = (
            self._view.turn,
            field.turn.unit,
            field.markers.order,
            field.markers.done,
            planned,
            phase,
            field.momentum.tokens,
            dazed,
        )
        canvas.baked(
            scene.regions,
            "top",
            layout.top,
            key,
            partial(self._paint_top, planned=planned, movers=movers, phase=phase),
        )
        active = chooser.decision.unit if chooser and chooser.decision.kind != "row" else field.turn.unit
        cost = chooser.usage.cost() if chooser and chooser.usage else 0
        bars = (
            tuple(map(party.fingerprint, party.heroes_of(field))),
            active,
            cost,
            self.party_scroll.first,
        )
        paint = partial(
            party.paint_party,
            rect=layout.party,
            field=field,
            scroll=self.party_scroll,
            active=active,
            mp_cost=cost,
            pick=self._view.pick,
        )
        canvas.baked(scene.regions, "party", layout.feet[0], bars, paint)
        if chooser:
            self._paint_choice(canvas, chooser)
        else:
            self._paint_playback(canvas)

    def _paint_scenery(self, canvas: Canvas) -> None:
        paint_backdrop(canvas, self.layout.scenery, _backdrop(self._scene.fight.scenario))
        paint_rows(canvas, self.layout.scenery)

    def _paint_stage(self, canvas: Canvas) -> None:
        stage, layout, time = self._view.stage, self.layout, self._view.time
        emphasis, labels = self._marks()
        jolt, units = moments.shake(stage, time), stage.field.units
        feet = {name: (x + jolt, y) for name, (x, y) in actors.feet_at(stage, layout.scenery, time).items()}
        choosing = self._view.chooser is not None and self._view.chooser.is_turn
        declared = stage.declared[1] if stage.declared and not choosing else None
        if declared and stage.checked is None and self._view.chooser is None:
            labels = dict.fromkeys(declared.targets, "")
        with canvas.clipped(layout.stage):
            actors.paint_figures(canvas, stage, feet, time, self._scene.age, emphasis)
            actors.paint_plates(canvas, stage, feet, time, emphasis, self._view.pick)
            for name, label in labels.items():
                user = stage.field.actor
                color = GOLD if user.side == "player" else side_color(user.side)
                moments.paint_aim(
                    canvas,
                    actors.chest(user, feet[user.id]),
                    actors.chest(units[name], feet[name]),
                    color,
                    label,
                )
            if declared:
                self._paint_declaration(canvas, declared.name, side_color(units[declared.unit].side))
            moments.paint_moments(canvas, stage, feet, layout, time)

    def _paint_declaration(self, canvas: Canvas, name: str, color: str) -> None:
        x, y = self.layout.caption.centerx, self.layout.caption.y + 18
        pill(canvas, name.upper(), x, y, INK, color, 20)
        if self._view.stage.checked and self._view.chooser is None:
            checked = self._view.stage.checked[1]
            text = f"{checked.roll} against {checked.cos}: {OUTCOME_NAMES[checked.outcome]}".replace("-", "−")
            pill(canvas, text, x, y + 29, INK, DIM, 14)

    def _paint_top(
        self, canvas: Canvas, planned: Sequence[str], movers: Sequence[str], phase: int | None
    ) -> None:
        scene, layout, field = self._scene, self.layout, self._view.stage.field
        scenario, room = scene.fight.scenario, layout.order.x - 24
        paint_backdrop(canvas, layout.scenery, _backdrop(scenario))
        shade = raster.fade(INK, 0.6, f"M0 0H{layout.top.width}V{layout.top.height}H0Z", layout.top.height)
        canvas.shape(shade, layout.top)
        canvas.text(f"ROUND {max(1, self._view.turn)}", 16, 24, 26, TEXT, "display")
        canvas.text(scenario.title, 16, 50, 15, DIM, room=room)
        canvas.text(scenario.header.objective, 16, 69, 14, TEXT, "medium", room=room)
        scene.paint_corner(canvas, 16, 86)
        top.paint_order(canvas, layout.order, field, planned, movers)
        top.paint_phases(canvas, layout.phases, phase)
        top.paint_momentum(canvas, layout.momentum, field)

    def _paint_choice(self, canvas: Canvas, chooser: Chooser) -> None:
        regions, layout = self._scene.regions, self.layout
        if not self._scene.hovered:
            self.menu_scroll.reveal(chooser.index)
        canvas.baked(
            regions,
            "menu",
            layout.feet[1],
            (chooser.key, self.menu_scroll.first, self._view.luck_policy),
            partial(self._paint_menu, chooser=chooser),
        )
        canvas.baked(
            regions,
            "forecast",
            layout.feet[2],
            chooser.key,
            partial(paint_forecast, rect=layout.forecast, chooser=chooser),
        )
        if self._scene.guide.lesson is None and has_caption(chooser):
            rect = FRect(layout.caption.topleft, (layout.caption.width, caption_height(chooser)))
            canvas.baked(
                regions,
                "caption",
                rect,
                chooser.key,
                partial(paint_caption, rect=rect, chooser=chooser),
                floating=True,
            )

    def _paint_menu(self, canvas: Canvas, chooser: Chooser) -> None:
        rect = self.layout.menu
        paint_menu(canvas, rect, chooser, self.menu_scroll)
        if chooser.decision.kind == "luck":
            button(canvas, FRect(rect.right - 290, rect.y + 4, 228, 23), self._view.luck_switch(), size=13)
        for number, command in enumerate(self._view.helpers()):
            icon_button(canvas, FRect(rect.right - 56 + number * 25, rect.y + 5, 22, 21), command)

    def _paint_playback(self, canvas: Canvas) -> None:
        scene, layout, commands = self._scene, self.layout, self._scene.playback_commands()
        log = partial(paint_recent, rect=layout.menu, lines=scene.lines, open_log=scene.open_log)
        canvas.baked(scene.regions, "menu", layout.feet[1], len(scene.lines), log)
        commands.insert(-1, self._view.luck_switch())
        labels = tuple(command.label for command in commands)
        canvas.baked(
            scene.regions, "forecast", layout.feet[2], labels, partial(self._paint_buttons, commands=commands)
        )

    def _paint_buttons(self, canvas: Canvas, commands: Sequence[Command]) -> None:
        rect = self.layout.forecast
        for number, command in enumerate(commands[:-1]):
            button(canvas, FRect(rect.x, rect.y + number * 32, rect.width, 29), command)
        for command in commands[-1:]:
            button(canvas, FRect(rect.x, rect.bottom - 44, rect.width, 44), command, primary=True, size=20)
