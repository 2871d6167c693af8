"""Paints a fight on the stage: the scene, the band above it, and the panels below."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pygame import FRect

from components.turn_order import Markers
from game.ai.danger.search import Danger
from game.battle import Battle
from game.scenario.scenario import Scenario
from game.ui.battle.mechanics.momentum import paint_combo
from game.ui.battle.shared.log import paint_recent
from game.ui.battle.shared.objectives import (
    is_worth_showing,
    objectives_command,
    paint_objectives,
    strip_items,
)
from game.ui.battle.shared.staging import paint_light
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.stage import moments, plates
from game.ui.battle.stage.actors import Cast, Emphasis
from game.ui.battle.stage.animator import Seen, StageAnimator
from game.ui.battle.stage.chooser import Chooser
from game.ui.battle.stage.danger import explain
from game.ui.battle.stage.figures import paint_figures
from game.ui.battle.stage.layout import Layout, paint_backdrop
from game.ui.battle.stage.overlays import Prospect, StageOverlays, danger_tag, paint_party_mark
from game.ui.battle.stage.panels import PARTY_LINE, PARTY_LINES, paint_who
from game.ui.battle.stage.strip import paint_strip
from game.ui.battle.stage.timeline import Timeline
from game.ui.kit import raster
from game.ui.kit.canvas import Baked, Canvas, Target
from game.ui.kit.palette import ALARM, DIM, GOLD, INK, TEXT, side_color
from game.ui.kit.widgets import Command, Scroll, button, icon_button, pill
from systems.objectives.base import Words
from systems.turn_order.markers import is_timed

S = TypeVar("S", bound=StageAnimator[Any])
C = TypeVar("C", bound=Chooser[Any, Any])


class ScreenOwner(Protocol[S, C]):
    """What a screen needs of its view."""

    stage: S
    chooser: C | None
    time: float

    @property
    def turn(self) -> int: ...

    @property
    def dangers(self) -> Mapping[str, Danger]: ...

    def attended(self) -> str: ...

    def pick(self, unit: str) -> None: ...

    def prospects(self, unit: str) -> Mapping[str, Prospect]: ...

    def helpers(self) -> list[Command]: ...

    def switches(self) -> list[Command]: ...


class Preview(NamedTuple):
    """What the highlighted choice would do."""

    emphasis: Emphasis
    markers: Markers
    # Whose markers it would move. The rest only make room.
    movers: Collection[str] = ()


def paint_start(
    stage: Callable[[Seen], StageAnimator[Seen]], canvas: Canvas, rect: FRect, scenario: Scenario
) -> None:
    """A small picture of a fight's start."""
    with Battle(scenario, advance=False) as battle:
        animator = stage(battle.observe(None))
    small = Canvas(canvas.surface.subsurface(canvas.pixels(rect)), canvas.scale * rect.width / 1280)
    paint_backdrop(small, small.rect, scenario)
    paint_figures(small, animator, animator.cast(small.rect, 0), 0, 0, Emphasis())


class Screen(Generic[S, C]):
    """A rule set's screen fills in the methods that raise, and may add to those that do nothing."""

    def __init__(self, scene: BattleHost, view: ScreenOwner[S, C]) -> None:
        self.scene, self.view = scene, view
        self.layout = Layout(scene.app.canvas.rect, bool(self.objectives_command()))
        self.menu_scroll, self.party_scroll = Scroll(), Scroll()
        self.timeline, self.overlays = Timeline(), StageOverlays(view.prospects)
        self.preview = Preview(Emphasis(), view.stage.markers)
        self.cast: Cast = {}
        self._previewed: Hashable = None
        self._staged: Hashable = None
        self._sky: dict[str, Baked] = {}

    def make_preview(self, chooser: C) -> Preview:
        raise NotImplementedError

    @property
    def team(self) -> list[Any]:
        """The units that the party's panel lists."""
        return [unit for unit in self.view.stage.placed if unit.side == self.view.stage.home]

    @property
    def active(self) -> str | None:
        """Whose line of the party is lit."""
        return self.view.chooser.decision.unit if self.view.chooser else self.view.stage.markers.acting

    @property
    def abreast(self) -> int:
        """How many columns the party's panel has."""
        return 1

    def paint_line(self, canvas: Canvas, row: FRect, unit: Any) -> None:
        """A line of the party, apart from its face and name."""
        raise NotImplementedError

    def paint_menu(self, canvas: Canvas, chooser: C) -> None:
        raise NotImplementedError

    def paint_forecast(self, canvas: Canvas, chooser: C) -> None:
        raise NotImplementedError

    def line_key(self, unit: Any) -> Hashable:
        """Changes whenever what `paint_line` shows does. So does `top_key` for `paint_top`."""
        raise NotImplementedError

    def top_key(self) -> Hashable:
        raise NotImplementedError

    def paint_top(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paint_floor(self, canvas: Canvas) -> None:
        pass

    def paint_over(self, canvas: Canvas) -> None:
        """Over the figures, and under the big moments."""

    def paint_combo(self, canvas: Canvas, pool: tuple[float, float]) -> None:
        """Momentum that is being spent flies from the pool to its user."""
        if combo := self.view.stage.combo:
            began, spent = combo
            goal = self.cast[spent.unit].chest
            paint_combo(canvas, spent.token, pool, goal, self.layout.stage, self.view.time - began)

    @property
    def timeline_area(self) -> FRect | None:
        """None shows the round's markers instead."""
        return self.layout.order if is_timed(self.view.stage.markers) else None

    @property
    def banner(self) -> tuple[float, float]:
        """Where an action's name is shown."""
        return self.layout.caption.centerx, self.layout.caption.y + 18

    def objectives_command(self) -> Command | None:
        """None in a fight with no goals, triggers or counters."""
        stage = self.view.stage
        objectives, progress = stage.state.objectives, stage.state.progress
        if not (objectives and progress and is_worth_showing(objectives, progress)):
            return None
        return objectives_command(self.scene.app, objectives, progress, self._words())

    def _words(self) -> Words:
        return Words({name: unit.name for name, unit in self.view.stage.units.items()}, "round")

    def refresh(self) -> None:
        """Work out again whatever the picture or the choice in hand has outdated."""
        animator, chooser = self.view.stage, self.view.chooser
        time = self.view.time
        staged = animator.version, self.layout.scenery.size, animator.is_moving(time) and time
        if staged != self._staged:
            self._staged, self.cast = staged, animator.cast(self.layout.scenery, time)
        if (key := (animator.version, chooser and chooser.key)) != self._previewed:
            acting = animator.markers.acting
            self._previewed = key
            if chooser:
                self.preview = self.make_preview(chooser)
            else:
                self.preview = Preview(Emphasis({acting: GOLD} if acting else {}), animator.markers)
            if self.timeline_area:
                self.timeline.arrange(
                    animator.markers, self.preview.markers, animator.turns_taken, self.preview.movers
                )

    def paint(self, canvas: Canvas) -> None:
        regions, markers = self.scene.regions, self.view.stage.markers
        if self.layout.screen != canvas.rect:
            self.layout = Layout(canvas.rect, bool(self.objectives_command()))
        layout = self.layout
        self.refresh()
        canvas.baked(regions, "stage", layout.stage, None, self._paint_scenery)
        self._paint_stage(canvas)
        down = tuple(actor.state for actor in self.cast.values())
        strip = markers.acting, markers.order, markers.done, self.preview.markers.order, down
        key = markers.round, None if self.timeline_area else strip, self.top_key()
        canvas.baked(regions, "top", layout.top, key, self._paint_top)
        if area := self.timeline_area:
            self.timeline.paint(canvas, area, self.cast)
        falls = tuple(item for item in self.view.dangers.items() if item[1].falls)
        party_key = self.active, self.party_scroll.first, falls, *map(self.line_key, self.team)
        canvas.baked(regions, "party", layout.feet[0], party_key, self._paint_party)
        if chooser := self.view.chooser:
            if not self.scene.hovered:
                self.menu_scroll.reveal(chooser.index)
            switches = tuple(command.label for command in self.view.switches())
            menu_key = chooser.key, self.menu_scroll.first, switches
            canvas.baked(
                regions, "menu", layout.feet[1], menu_key, partial(self._paint_menu, chooser=chooser)
            )
            forecast = partial(self.paint_forecast, chooser=chooser)
            canvas.baked(regions, "forecast", layout.feet[2], chooser.key, forecast)
        else:
            self._paint_playback(canvas)

    def _paint_scenery(self, canvas: Canvas) -> None:
        paint_backdrop(canvas, self.layout.scenery, self.scene.fight.scenario)
        self.paint_floor(canvas)

    def _paint_stage(self, canvas: Canvas) -> None:
        animator, chooser, time, cast = self.view.stage, self.view.chooser, self.view.time, self.cast
        emphasis = self.preview.emphasis
        action = None if chooser and chooser.is_turn else animator.action
        arcs = emphasis.arcs
        if action and not (animator.verdict or chooser):
            arcs = dict.fromkeys(action.targets, "")
        user = cast.get(action.unit if action else animator.markers.acting or "")
        with canvas.clipped(self.layout.stage):
            paint_light(canvas, self.layout.stage, animator.staged, time, moments.stand_in(cast))
            paint_figures(canvas, animator, cast, time, self.scene.age, emphasis)
            plates.paint_plates(canvas, animator, cast, time, emphasis, self.view.pick)
            wanted, subject = self.scene.overlays, self.view.attended() or animator.markers.acting or ""
            self.overlays.paint_arcs(canvas, cast, wanted, subject, (animator, animator.version))
            self._paint_culprits(canvas)
            chances = []
            if user:
                color = GOLD if user.who.side == "player" else side_color(user.who.side)
                for name, label in arcs.items():
                    if (at := moments.paint_aim(canvas, user.chest, cast[name].chest, color)) and label:
                        chances.append((label, at, color))
            tags = self.overlays.paint_tags(
                canvas, self.layout.stage, cast, wanted, subject, self.view.dangers, self.view.pick
            )
            for chance in chances:
                moments.paint_chance(canvas, *chance, tags)
            if action and user:
                x, y = self.banner
                pill(canvas, action.name.upper(), x, y, INK, side_color(user.who.side), 20)
                if animator.verdict.strip() and not chooser:
                    pill(canvas, animator.verdict, x, y + 29, INK, DIM, 14)
            self.paint_over(canvas)
            if command := self.objectives_command():
                state = animator.state
                items = strip_items(state.objectives, state.progress, animator.markers.round, self._words())
                paint_objectives(canvas, self.layout.objectives, items, command)
            moments.paint_moments(canvas, animator, cast, self.layout.stage, time)

    def _paint_culprits(self, canvas: Canvas) -> None:
        """An arc from each, while a mark is pointed at."""
        kind, _, unit = (self.scene.attended or "").partition(":")
        if kind in ("danger", "party-danger") and (danger := self.view.dangers.get(unit)):
            for foe in danger.alone or danger.culprits:
                if foe in self.cast and self.cast[foe].state == "up":
                    moments.paint_aim(canvas, self.cast[foe].chest, self.cast[unit].chest, ALARM)

    def _paint_top(self, canvas: Canvas) -> None:
        layout, scenario, markers = self.layout, self.scene.fight.scenario, self.view.stage.markers
        room = (self.timeline_area or layout.order).x - 24
        # A copy of its own: the whole backdrop may have left the cache, and is slow to draw again.
        sky = partial(paint_backdrop, area=layout.scenery, scenario=scenario)
        canvas.baked(self._sky, "sky", layout.top, tuple(layout.scenery), sky)
        shade = raster.fade(INK, 0.6, f"M0 0H{layout.top.width}V{layout.top.height}H0Z", layout.top.height)
        canvas.shape(shade, layout.top)
        canvas.text(f"ROUND {max(1, markers.round)}", 16, 24, 26, TEXT, "display")
        canvas.text(scenario.title, 16, 50, 15, DIM, room=room)
        canvas.text(scenario.header.objective, 16, 69, 14, TEXT, "medium", room=room)
        self.scene.paint_corner(canvas, 16, 86)
        if not self.timeline_area:
            paint_strip(
                canvas, layout.order, markers, self.cast, self.preview.markers.order, self.preview.movers
            )
        self.paint_top(canvas)

    def _paint_party(self, canvas: Canvas) -> None:
        rect, team, abreast = self.layout.party, self.team, self.abreast
        canvas.panel(rect)
        width = (rect.width - 14) / abreast
        for place, number in enumerate(self.party_scroll.fit(PARTY_LINES * abreast, len(team))):
            unit, (column, line) = team[number], divmod(place, PARTY_LINES)
            row = FRect(rect.x + 5 + column * width, rect.y + 5 + line * PARTY_LINE, width, PARTY_LINE - 1)
            actor = self.cast[unit.id]
            paint_who(canvas, row, actor, unit.id == self.active, 13 if abreast == 1 else 11)
            self.paint_line(canvas, row, unit)
            canvas.targets.append(
                Target(f"card:{unit.id}", row, partial(self.view.pick, unit.id), tip=actor.tip)
            )
            if (danger := self.view.dangers.get(unit.id)) and danger.falls:
                face = paint_party_mark(canvas, row, danger_tag(danger, self.cast))
                pick, tip = partial(self.view.pick, unit.id), explain(unit.id, danger, self.cast)
                canvas.targets.append(Target(f"party-danger:{unit.id}", face, pick, tip=tip))
        self.party_scroll.draw(canvas, "party", FRect(rect.right - 7, rect.y + 6, 4, rect.height - 16))

    def _paint_menu(self, canvas: Canvas, chooser: C) -> None:
        rect = self.layout.menu
        self.paint_menu(canvas, chooser)
        for number, command in enumerate(reversed(self.view.helpers())):
            icon_button(canvas, FRect(rect.right - 31 - number * 25, rect.y + 5, 22, 21), command)

    def _paint_playback(self, canvas: Canvas) -> None:
        scene, layout, commands = self.scene, self.layout, self.scene.playback_commands()
        log = partial(paint_recent, rect=layout.menu, lines=scene.lines, open_log=scene.open_log)
        canvas.baked(scene.regions, "menu", layout.feet[1], len(scene.lines), log)
        commands[-1:-1] = self.view.switches() if scene.fight.humans else ()
        labels = tuple(command.label for command in commands)
        canvas.baked(
            scene.regions, "forecast", layout.feet[2], labels, partial(self._paint_buttons, commands=commands)
        )

    def _paint_buttons(self, canvas: Canvas, commands: Sequence[Command]) -> None:
        rect = self.layout.forecast
        pitch = 128 / max(3, len(commands) - 1)
        for number, command in enumerate(commands[:-1]):
            button(canvas, FRect(rect.x, rect.y + number * pitch, rect.width, pitch - 3), command)
        for command in commands[-1:]:
            button(canvas, FRect(rect.x, rect.bottom - 44, rect.width, 44), command, primary=True, size=20)
