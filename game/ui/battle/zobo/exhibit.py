"""The fight behind the title: the grid with no room round it, seen from low down."""

from collections.abc import Sequence
from itertools import product

from pygame import FRect

from game.scenario.scenario import Scenario
from game.ui.battle.shared.event_player import Cue, EventPlayer
from game.ui.battle.zobo.board import announcements, flourishes
from game.ui.battle.zobo.board.actors import Actors, Emphasis
from game.ui.battle.zobo.board.camera import LowCamera
from game.ui.battle.zobo.board.scenery import paint_tiles
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import TEXT
from systems.core.events import Event
from systems.zobo.observation import GridObservation


class GridExhibit:
    def __init__(self, scenario: Scenario, picture: GridObservation) -> None:
        self._theme = str(dict(scenario.header)["theme"])
        self._stage, self._actors = Stage(picture, scenario), Actors(self._theme)

    def play(self, before: GridObservation, events: Sequence[Event], start: float) -> EventPlayer:
        stage = self._stage
        return EventPlayer(
            choreograph(events), lambda: None, lambda cue: stage.apply(Cue(start + cue.time, cue.event))
        )

    def paint(self, canvas: Canvas, area: FRect, time: float) -> None:
        stage, rows = self._stage, self._stage.observation.rows
        camera = LowCamera(area, canvas.scale, len(rows[0]), len(rows))
        canvas.stamp(
            _paint_lines, camera.tile((0, 0), (camera.columns, camera.rows)), camera.columns, camera.rows
        )
        flourishes.paint_sweeps(canvas, camera, stage, time)
        paint_tiles(canvas, camera, self._theme, stage.observation.terrain, grounded=False)
        announcements.paint_bursts(canvas, camera, stage, time, on_floor=True)
        self._actors.paint_figures(canvas, camera, stage, time, time, Emphasis())
        flourishes.paint_blows(canvas, camera, stage, time)
        announcements.paint_bursts(canvas, camera, stage, time, on_floor=False)
        flourishes.paint_floaters(canvas, camera, stage, time)
        announcements.paint_banner(canvas, camera, stage, time)


def _paint_lines(canvas: Canvas, rect: FRect, columns: int, rows: int) -> None:
    w, h = rect.width / columns, rect.height / rows
    squares = (
        f"M{x * w + 2:.1f} {y * h + 1:.1f}h{w - 4:.1f}v{h - 2:.1f}h{4 - w:.1f}Z"
        for x, y in product(range(columns), range(rows))
    )
    canvas.shape(raster.filled("".join(squares), TEXT, opacity=0.07), rect)
