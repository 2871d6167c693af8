"""A post's board: the whole room with its coordinates, and everyone named."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

import pygame
from pygame import FRect

from components.grid import Square, Tell
from game.desk.post_view import PlayersView
from game.ui.battle.shared.impact import Force, Impact
from game.ui.battle.zobo.board import announcements, flourishes, tells
from game.ui.battle.zobo.board import camera as room
from game.ui.battle.zobo.board.actors import Actors, Emphasis, cast
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.captions import face_of
from game.ui.battle.zobo.board.coordinates import paint_coordinates
from game.ui.battle.zobo.board.ground import Ground
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.poses import Actor
from game.ui.battle.zobo.board.scenery import paint_room, room_key
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Baked, Canvas
from game.ui.kit.palette import BACKGROUND, DAMAGE, INK, TEXT, mix, side_color
from game.ui.kit.widgets import pill
from systems.core.events import BarsChanged, Damaged
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation

_PLATE_HEIGHT, _WIDEST_PLATE, _NAME_SIZE = 16, 150, 14


class VeiledStage(Stage):
    """Every blow on a monster looks the same."""

    def _change_bars(self, time: float, unit: GridUnit, event: BarsChanged) -> None:
        if unit.side != "enemy":
            super()._change_bars(time, unit, event)
        elif isinstance(event, Damaged):
            self.impacts.add(Impact(time, unit.id, Force.SOLID, DAMAGE[event.damage], square=unit.at))
            self._say(time, unit, "Hit", DAMAGE[event.damage], event.damage, big=True)


class PostBoard:
    def __init__(self, view: PlayersView, longest: int, widest_tile: int) -> None:
        """Its picture is at most `longest` pixels either way, and a square at most `widest_tile` wide."""
        self._view = view
        columns, rows = len(view.board.rows[0]), len(view.board.rows)
        # Letters and numbers grow with the board, as a chat shrinks it.
        self._lettering = min(30, max(18, round(1.3 * max(columns, rows))))
        margin = 2 * (self._lettering + 12)
        width = columns * room.TILE_WIDTH + 2 * room.SIDE_WIDTH + margin
        height = rows * room.TILE_HEIGHT + room.WALL_HEIGHT + room.FRONT_HEIGHT + margin
        tile = min(widest_tile, longest * room.TILE_WIDTH // max(width, height))
        scale = max(1, tile // room.PIXEL_STEP) * room.PIXEL_STEP / room.TILE_WIDTH
        self.canvas = Canvas(pygame.Surface((round(width * scale), round(height * scale))), scale)
        self._camera = _WholeRoom(self.canvas.rect, scale, columns, rows)
        self._actors, self._ground = Actors(view.theme), Ground(view.theme)
        self._emphasis = Emphasis(makes_room=True, has_foes_bars=view.has_numbers)
        self._room: dict[str, Baked] = {}

    def mode_of(self, picture: GridObservation) -> Mode:
        mode = Mode(picture)
        mode.stage = (Stage if self._view.has_numbers else VeiledStage)(picture)
        return mode

    def still(self) -> pygame.Surface:
        """As the turn leaves it, with all the next tells. The surface is used again."""
        board = self._view.board
        mode = self.mode_of(board)
        mode.stage.is_over = self._view.is_over
        told = [] if self._view.is_over else board.tells
        self._paint_floor(mode, told, ())
        self._actors.paint(self.canvas, self._camera, mode.stage, 0, 0, self._emphasis)
        self._paint_names(mode.stage, 0, self._paint_steps(told))
        return self.canvas.surface

    def frame(self, mode: Mode, time: float) -> pygame.Surface:
        """As a turn plays. The surface is used again."""
        canvas, camera, stage = self.canvas, self._camera, mode.stage
        now = mode.falling()
        self._paint_floor(mode, now, [tell for tell in mode.tells() if tell not in now])
        flourishes.paint_sweeps(canvas, camera, stage, time)
        announcements.paint_bursts(canvas, camera, stage, time, on_floor=True)
        self._actors.paint(canvas, camera, stage, time, 0, self._emphasis)
        self._paint_names(stage, time, [])
        flourishes.paint_blows(canvas, camera, stage, time)
        announcements.paint_bursts(canvas, camera, stage, time, on_floor=False)
        flourishes.paint_floaters(canvas, camera, stage, time)
        announcements.paint_banner(canvas, camera, stage, time)
        flourishes.paint_finisher(canvas, camera, stage, time)
        self.paint_moment(f"Turn {stage.observation.turn}" + (f" · Step {stage.step}" if stage.step else ""))
        return canvas.surface

    def paint_moment(self, text: str) -> None:
        """On the back wall."""
        x, y = self._camera.point(self._camera.columns / 2, 0)
        pill(self.canvas, text, x, y - room.WALL_HEIGHT + 16, INK, TEXT, self._lettering)

    def _paint_floor(self, mode: Mode, now: Sequence[Tell], later: Sequence[Tell]) -> None:
        canvas, camera, ground, picture = self.canvas, self._camera, self._ground, mode.stage.observation
        canvas.begin_frame(afresh=True)
        canvas.surface.fill(BACKGROUND)
        paint = partial(paint_room, camera=camera, theme=self._view.theme, terrain=picture.terrain)
        canvas.baked(self._room, "room", canvas.rect, room_key(picture.terrain), paint, at_once=True)
        ground.update(mode, None, None)
        ground.paint_under(canvas, camera, picture)
        steps = tells.step_labels(camera, picture, later, now, ())
        tells.paint_later_tells(canvas, camera, later, steps, "", tells.THIN if now else tells.PLAIN)
        tells.paint_tells(canvas, camera, now, picture.terrain, True)
        tells.paint_charges(canvas, camera, now, picture)
        paint_coordinates(canvas, camera, size=self._lettering, all_round=True)
        ground.paint_labels(canvas, camera, picture, [label.rect for label in steps])
        self._actors.areas = ground.by_owner

    def _paint_steps(self, told: Iterable[Tell]) -> list[FRect]:
        """Each told square says in which steps it is struck. Returns where."""
        steps: dict[Square, dict[int, str]] = defaultdict(dict)
        for tell in told:
            for square in tell.squares:
                steps[square][tell.step] = tell.color
        places = []
        for square, colors in steps.items():
            tile, text = self._camera.tile(square), ",".join(map(str, sorted(colors)))
            width = min(tile.width - 4, self.canvas.measure(text, 16, "display") + 8)
            places.append(rect := FRect(tile.right - width - 2, tile.y + 2, width, 18))
            self.canvas.box(rect, tells.LINES[colors[min(colors)]], INK)
            self.canvas.text(text, *rect.center, 16, INK, "display", 0.5, room=width - 2)
        return places

    def _paint_names(self, stage: Stage, time: float, taken: list[FRect]) -> None:
        canvas, camera = self.canvas, self._camera
        actors = [actor for actor in cast(camera, stage, time, 0, self._emphasis) if actor.unit.present]
        faces = [face_of(actor) for actor in actors]
        # Each has first claim on the strip under its own bars.
        claims = [self._plate(actor, camera.width - 2, 0) for actor in actors]
        plates: list[FRect] = []
        for number, actor in enumerate(actors):
            others = [
                claim for other, claim in zip(actors, claims, strict=True) if other.unit.at != actor.unit.at
            ]
            whole = min(_WIDEST_PLATE, canvas.measure(actor.unit.name, _NAME_SIZE, "medium") + 8)
            narrow = min(whole, camera.width * actor.unit.sheet.size[0] - 2)
            tries = [self._plate(actor, width, row) for row in range(actor.crowd + 1) for width in (whole, narrow)]
            free = [rect for rect in tries if rect.collidelist(plates) < 0]
            if not free:
                continue
            avoided = [*others, *taken, *faces[:number], *faces[number + 1 :]]
            rect = min(free[:2], key=lambda rect: len(rect.collidelistall(avoided)))
            plates.append(rect)
            color = side_color(actor.unit.side)
            canvas.box(rect, INK, mix(color, INK, 0.35), 3, 1, 0.9)
            name = canvas.fitting(_wordings(actor.unit.name), rect.width - 4, _NAME_SIZE, "medium")
            ink = mix(color, TEXT, 0.6)
            canvas.text(name or actor.unit.name, *rect.center, _NAME_SIZE, ink, "medium", 0.5, rect.width - 4)

    def _plate(self, actor: Actor, width: float, row: int) -> FRect:
        """Those who share a square have theirs in a column under it."""
        x, y = actor.feet
        has_bars = self._view.has_numbers or actor.unit.side != "enemy"
        y += 11 if has_bars else 8
        if actor.crowd > 1:
            x, y = self._camera.tile(actor.unit.at).move(0, 3).midbottom
        return FRect(x - width / 2, y + row * _PLATE_HEIGHT, width, _PLATE_HEIGHT).clamp(self.canvas.rect)


class _WholeRoom(Camera):
    def fit(self) -> None:
        self._aim(self._room.center, 1)


def _wordings(name: str) -> list[str]:
    """Ever shorter. A copy keeps its number: `Cellar Rat 12`, `Rat 12`, `Ra… 12`."""
    *words, last = name.split() or [""]
    if not (words and last.isdecimal()):
        return [name]
    return [name, f"{words[-1]} {last}", *(f"{words[-1][:n]}… {last}" for n in range(8, 0, -1))]
