"""A post's board: the whole room with its coordinates, and everyone named."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial

import pygame
from pygame import FRect

from components.grid import Square, Tell
from game.desk.post import steps_text
from game.desk.post_view import PlayersView
from game.ui.battle.shared.impact import Force, Impact
from game.ui.battle.zobo.board import announcements, flourishes, tells
from game.ui.battle.zobo.board import camera as room
from game.ui.battle.zobo.board.actors import Actors, Emphasis, cast
from game.ui.battle.zobo.board.camera import Camera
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

_PLATE_HEIGHT, _NAME_SIZE = 17, 15
_MOST_STACKED = 6


class VeiledStage(Stage):
    """Every blow on a monster looks the same."""

    def _change_bars(self, time: float, unit: GridUnit, event: BarsChanged) -> None:
        if unit.side != "enemy":
            super()._change_bars(time, unit, event)
        elif isinstance(event, Damaged):
            color = DAMAGE[event.damage]
            self.impacts.add(Impact(time, unit.id, Force.SOLID, color, square=unit.at, damage=event.damage))
            self._say(time, unit, "Hit", color, event.damage, big=True)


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
        self._emphasis = Emphasis(makes_room=True, has_foes_bars=view.has_numbers, has_tags=False)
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
        self._paint_steps(told)
        self._paint_names(mode.stage, 0, {square for tell in told for square in tell.squares})
        return self.canvas.surface

    def frame(self, mode: Mode, time: float) -> pygame.Surface:
        """As a turn plays. The surface is used again."""
        canvas, camera, stage = self.canvas, self._camera, mode.stage
        now = mode.falling()
        self._paint_floor(mode, now, [tell for tell in mode.tells() if tell not in now])
        flourishes.paint_light(canvas, camera, stage, time)
        flourishes.paint_sweeps(canvas, camera, stage, time)
        announcements.paint_bursts(canvas, camera, stage, time, on_floor=True)
        self._actors.paint(canvas, camera, stage, time, 0, self._emphasis)
        self._paint_names(stage, time)
        flourishes.paint_blows(canvas, camera, stage, time)
        announcements.paint_bursts(canvas, camera, stage, time, on_floor=False)
        flourishes.paint_floaters(canvas, camera, stage, time)
        announcements.paint_banner(canvas, camera, stage, time)
        flourishes.paint_cut_ins(canvas, camera, stage, time)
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
        tells.shade_tells(canvas, camera, [*now, *later], picture.terrain)
        tells.paint_later_tells(canvas, camera, later, steps, "", tells.THIN if now else tells.PLAIN)
        tells.paint_tells(canvas, camera, now, picture.terrain, True)
        tells.paint_charges(canvas, camera, now, picture)
        paint_coordinates(canvas, camera, size=self._lettering, all_round=True)
        ground.paint_labels(canvas, camera, picture, [label.rect for label in steps])
        self._actors.areas = ground.by_owner

    def _paint_steps(self, told: Iterable[Tell]) -> None:
        """Each told square says in which steps it is struck."""
        steps: dict[Square, dict[int, str]] = defaultdict(dict)
        for tell in told:
            for square in tell.squares:
                steps[square][tell.step] = tell.color
        for square, colors in steps.items():
            tile, text = self._camera.tile(square), steps_text(colors)
            width = min(tile.width - 4, self.canvas.measure(text, 16, "display") + 8)
            rect = FRect(tile.right - width - 2, tile.y + 2, width, 18)
            self.canvas.box(rect, tells.LINES[colors[min(colors)]], INK)
            self.canvas.text(text, *rect.center, 16, INK, "display", 0.5, room=width - 2)

    def _paint_names(self, stage: Stage, time: float, told: Collection[Square] = ()) -> None:
        camera = self._camera
        groups: dict[Square, list[Actor]] = defaultdict(list)
        for actor in cast(camera, stage, time, 0, self._emphasis):
            if actor.unit.present:
                groups[actor.unit.at].append(actor)
        taken = {at for group in groups.values() for actor in group for at in actor.unit.squares}
        for (x, y), (first, *rest) in groups.items():
            unit, (middle, feet) = first.unit, first.feet
            across, row = unit.sheet.size[0], y + unit.sheet.size[1] - 1
            # A name may spread over half of each free square beside it.
            is_free = taken.isdisjoint({(x - 1, row), (x + across, row)})
            room_for_it = camera.width * (across + is_free) - 2
            if not rest:
                has_bars = self._view.has_numbers or unit.side != "enemy"
                self._paint_name(
                    unit, _wordings(unit.name), middle, feet - (16 if has_bars else 5), room_for_it
                )
                continue
            self._paint_stack([actor.unit for actor in (first, *rest)], taken, told)

    def _paint_stack(self, units: Sequence[GridUnit], taken: set[Square], told: Collection[Square]) -> None:
        """A list, on whichever side of their square it hides the least."""
        camera, plates = self._camera, [(unit, _wordings(unit.name)) for unit in units]
        if len(plates) > _MOST_STACKED:
            # The key has them all.
            plates[_MOST_STACKED - 1 :] = [(units[-1], [f"{len(units) - _MOST_STACKED + 1} more"])]
        tile, size = camera.tile(units[0].at), (camera.width, len(plates) * _PLATE_HEIGHT)
        board = camera.tile((0, 0)).union(camera.tile((camera.columns - 1, camera.rows - 1)))
        sides = (
            ("midtop", tile.midbottom),
            ("midbottom", tile.midtop),
            ("midleft", tile.midright),
            ("midright", tile.midleft),
        )
        places = [FRect((0, 0), size).move_to(**{edge: at}).clamp(board) for edge, at in sides]

        def hidden(place: FRect) -> tuple[int, ...]:
            inner = place.inflate(-4, -4)
            return tuple(sum(inner.colliderect(camera.tile(at)) for at in each) for each in (taken, told))

        place = min(places, key=hidden)
        self.canvas.box(tile.inflate(-2, -2), "none", side_color(units[0].side), 3, 2)
        for number, (unit, wordings) in enumerate(plates):
            self._paint_name(unit, wordings, place.centerx, place.y + number * _PLATE_HEIGHT, place.width)

    def _paint_name(self, unit: GridUnit, wordings: Sequence[str], x: float, top: float, most: float) -> None:
        canvas, color = self.canvas, side_color(unit.side)
        name = canvas.fitting(wordings, most - 4, _NAME_SIZE, "medium") or wordings[0]
        width = min(most, canvas.measure(name, _NAME_SIZE, "medium") + 8)
        rect = FRect(x - width / 2, top, width, _PLATE_HEIGHT)
        canvas.box(rect, INK, mix(color, INK, 0.35), 3, 1, 0.9)
        canvas.text(name, *rect.center, _NAME_SIZE, mix(color, TEXT, 0.6), "medium", 0.5, width - 4)


class _WholeRoom(Camera):
    def fit(self) -> None:
        self._aim(self._room.center, 1)


def _wordings(name: str) -> list[str]:
    """Ever shorter. A copy keeps its number: `Cellar Rat 12`, `Rat 12`, `Ra… 12`."""
    *words, last = name.split() or [""]
    if not (words and last.isdecimal()):
        return [name]
    return [name, f"{words[-1]} {last}", *(f"{words[-1][:n]}… {last}" for n in range(8, 0, -1))]
