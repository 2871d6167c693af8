"""What lies on the floor apart from tells and plans: zones, areas and timers, and the card about them."""

from collections.abc import Hashable, Sequence

from pygame import FRect

from components.grid import Square
from game.ui.battle.zobo.area_looks import is_friendly
from game.ui.battle.zobo.board.area_marks import name_areas, paint_areas, to_show
from game.ui.battle.zobo.board.badges import paint_turns_left
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.ground_card import Entry, entries_at, paint_ground_card
from game.ui.battle.zobo.board.labels import Labels
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.zones import name_zones, paint_zones
from game.ui.kit.canvas import Canvas
from systems.zobo.areas import Area, areas_in, tile_areas
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import tile_at


class Ground:
    """Works its marks out again only when the picture or the pointer has changed."""

    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._picture_key: Hashable = None
        self._pointer_key: Hashable = None
        self._square: Square | None = None
        self._areas: list[Area] = []
        self.by_owner: dict[str, list[Area]] = {}
        # Each area that is drawn, and whether it is filled in.
        self.shown: tuple[tuple[Area, bool], ...] = ()
        self.card: list[Entry] = []
        # Changes whenever the floor must be painted again.
        self.key: Hashable = None

    def update(self, mode: Mode, square: Square | None, unit: GridUnit | None) -> None:
        stage, picture = mode.shown, mode.shown.observation
        picture_key = stage, stage.version, mode.floor_key
        if picture_key != self._picture_key:
            self._picture_key, self._pointer_key = picture_key, None
            self._areas = [] if stage.is_over else list(areas_in(picture, {}))
            if stage.step is None and picture.turn == stage.start.turn:
                # The tiles have aged, and those with one turn left are for the next.
                self._areas = [area for area in self._areas if area.owner or not area.is_bomb]
            self.by_owner = {}
            for area in self._areas:
                self.by_owner.setdefault(area.owner, []).append(area)
        if (pointer_key := (square, unit and unit.id, mode.selected)) != self._pointer_key:
            self._pointer_key, self._square = pointer_key, square
            self._point(picture, square, unit, mode.selected)

    def _point(
        self, picture: GridObservation, square: Square | None, unit: GridUnit | None, selected: str
    ) -> None:
        pointed = self.by_owner.get(unit.id, []) if unit else []
        if square and not unit and (tile := tile_at(picture.terrain, square)):
            pointed = list(tile_areas(picture, tile, square, dict(picture.terrain.fading).get(square, 0)))
        self.shown = to_show(self._areas, pointed, selected)
        if unit and square and square not in unit.squares:
            square = unit.at
        # Of others' areas, the card has only those to beware of, so that it is seldom in the way.
        wary = (a for a, filled in self.shown if (filled and not is_friendly(a)) or not a.owner)
        here = [area for area in wary if square in area.squares and area not in pointed]
        self.card = list(entries_at(picture, square, [*(pointed if unit else ()), *here])) if square else []
        # Labels keep clear of the figures, so they move when those do.
        labelled = picture.on_field() if self.shown or picture.rules.zones else []
        self.key = self.shown, picture.terrain.fading, tuple(each.at for each in labelled)

    def paint_under(self, canvas: Canvas, camera: Camera, picture: GridObservation) -> None:
        paint_zones(canvas, camera, picture)
        paint_areas(canvas, camera, self.shown)

    def paint_labels(
        self, canvas: Canvas, camera: Camera, picture: GridObservation, taken: Sequence[FRect]
    ) -> list[FRect]:
        """Returns the places that are now taken."""
        paint_turns_left(canvas, camera, picture.terrain)
        labels = Labels(canvas, camera, picture, taken)
        name_areas(labels, self.shown)
        name_zones(labels, picture)
        return labels.placed

    def paint_card(self, canvas: Canvas, camera: Camera) -> None:
        if self.card and self._square:
            paint_ground_card(canvas, camera, self._theme, self._square, self.card)
