"""The map of an act, and what is known of each stop on it."""

from pygame import FRect

from game.campaign.heroes.staging import foes_of
from game.campaign.model import models
from game.campaign.model.state import Crossroads
from game.errors import ScenarioError
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, DIM, EDGE, FAINT, GOLD, INK, PANEL, RAISED, TEXT, mix
from game.ui.kit.scene import sentence
from game.ui.kit.widgets import portrait, shadow
from game.ui.screens.campaign import words
from game.ui.screens.campaign.briefing import spoils_words
from game.ui.screens.campaign.frame import RunScene
from game.ui.screens.campaign.pictures import paint_vignette
from game.ui.screens.campaign.run import OpenRun

Place = tuple[int, int]
_NODE, _SIDE = (166, 38), 272
_HINTS = {
    "work": "A check against a monster. Each failed die hurts, and success can earn a gift.",
    "rest": "A chance to recover.",
    "shop": "Weapons, suits, gifts and items, for gold.",
    "event": "A choice to make, with no fight. What each answer brings is shown first.",
}


class MapScene(RunScene[Crossroads]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        self._floors, self._trail = self.journey.run.map[self.journey.act_number], self.journey.run.trail[-1]
        self._options = {int(option.subject): option for option in self.journey.options()}
        self._looked_at: Place = len(self._trail), min(self._options)
        # With a real choice to make, one Enter too many must not make it.
        self.focus = self._options[min(self._options)].id if len(self._options) == 1 else None
        self._ahead = self._reachable()
        self._places: dict[str, Place] = {}

    def _reachable(self) -> set[Place]:
        found, lanes = set(), set(self._options)
        for depth in range(len(self._trail), len(self._floors)):
            found |= {(depth, lane) for lane in lanes}
            lanes = {onward for lane in lanes for onward in self._floors[depth][lane].onward}
        return found

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self._looked_at = self._places.get(self.attended or "", self._looked_at)
        side = self.area(canvas)
        side.update(side.right - _SIDE, side.y, _SIDE, side.height)
        canvas.baked(self.regions, "stop", side, self._looked_at, lambda on: self._paint_stop(on, side), True)

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        board = FRect(area.x, area.y, area.width - _SIDE - 8, area.height)
        canvas.fill(board, INK, 0.35)
        pitch = min(92, (board.height - 60) / max(1, len(self._floors) - 1))
        rects = {}
        for depth, floor in enumerate(self._floors):
            for lane in range(len(floor)):
                rects[depth, lane] = rect = FRect((0, 0), _NODE)
                across = (lane - (len(floor) - 1) / 2) * min(220, (board.width - 8) / len(floor))
                rect.center = (
                    board.centerx + across,
                    board.centery + (depth - (len(self._floors) - 1) / 2) * pitch,
                )
        self._paint_stairs(canvas, board, rects)
        for place, rect in rects.items():
            self._paint_node(canvas, place, rect)

    def _is_behind(self, place: Place) -> bool:
        return self._trail[place[0] : place[0] + 1] == [place[1]]

    def _paint_stairs(self, canvas: Canvas, board: FRect, rects: dict[Place, FRect]) -> None:
        strokes = []
        for place, rect in rects.items():
            for lane in self._floors[place[0]][place[1]].onward:
                below = place[0] + 1, lane
                (x, y), (to_x, to_y) = (
                    (at[0] - board.x, at[1] - board.y) for at in (rect.midbottom, rects[below].midtop)
                )
                bend = (to_y - y) * 0.4
                path = f"M{x:.0f} {y:.0f}C{x:.0f} {y + bend:.0f} {to_x:.0f} {to_y - bend:.0f} "
                path += f"{to_x:.0f} {to_y:.0f}"
                if self._is_behind(place) and (self._is_behind(below) or below in self._ahead):
                    strokes.append((2, raster.stroke(path, INK, 7) + raster.stroke(path, GOLD, 3.5)))
                elif place in self._ahead:
                    strokes.append((1, raster.stroke(path, INK, 5) + raster.stroke(path, DIM, 2)))
                else:
                    strokes.append((0, raster.stroke(path, EDGE, 1.2)))
        canvas.shape("".join(stroke for _, stroke in sorted(strokes)), board)

    def _paint_node(self, canvas: Canvas, place: Place, rect: FRect) -> None:
        key = self._floors[place[0]][place[1]].id
        _, icon, color = words.stop_look(self.campaign, key)
        option = self._options.get(place[1]) if place[0] == len(self._trail) else None
        is_live = place in self._ahead
        if option:
            canvas.glow(*rect.center, 80, GOLD, 0.2)
            canvas.panel(rect, GOLD, mix(color, RAISED, 0.55), mix(color, PANEL, 0.8), 7, 2.5)
            target = self.open_run.target(option, rect)
        else:
            if is_live:
                canvas.panel(rect, mix(color, PANEL, 0.45), RAISED, PANEL, 7)
            else:
                canvas.panel(
                    rect, mix(GOLD, PANEL, 0.4) if self._is_behind(place) else RAISED, PANEL, PANEL, 7
                )
            target = Target(f"stop:{place[0]}:{place[1]}", rect)
        if self._is_behind(place) and place[0] == len(self._trail) - 1:
            portrait(canvas, self.heroes[0].figure, "player", FRect(rect.x + 5, rect.y + 6, 26, 26), GOLD)
        else:
            icon, color = ("check", GOLD) if self._is_behind(place) else (icon, color if is_live else FAINT)
            canvas.icon(icon, rect.x + 18, rect.centery, 20, color)
        if is_live and words.is_hard(self.campaign.stop(key)):
            canvas.disc(rect.right - 5, rect.y + 2, 11, INK, ALARM)
            canvas.icon("skull", rect.right - 5, rect.y + 2, 14, ALARM)
        title = self.campaign.stop(key).title
        lines = canvas.wrap(title, rect.width - 44, 14, "medium")
        for row, line in enumerate(lines := (lines[0], " ".join(lines[1:]))[: len(lines)]):
            y = rect.centery + (row - (len(lines) - 1) / 2) * 15
            canvas.text(line, rect.x + 36, y, 14, TEXT if is_live else FAINT, "medium", room=rect.width - 40)
        self._places[target.id] = place
        canvas.targets.append(target)

    def _paint_stop(self, canvas: Canvas, rect: FRect) -> None:
        place = self._looked_at
        key = self._floors[place[0]][place[1]].id
        stop, (kind, _, color) = self.campaign.stop(key), words.stop_look(self.campaign, key)
        canvas.panel(rect, cut=0)
        picture = FRect(rect.topleft, (rect.width, rect.width))
        if isinstance(stop, models.Fight):
            self._paint_foes(canvas, picture, key)
            spoils = spoils_words(self.journey, key)
            hint = f"For {stop.heroes} of the party. " if stop.heroes < len(self.heroes) else ""
            if spoils:
                hint += f"Spoils: {spoils}."
        else:
            paint_vignette(canvas, picture, stop.picture, self.campaign, (), stop.figure)
            hint = _HINTS[self.campaign.kind_of_stop(key) or "event"]
        x, y, room = rect.x + 14, picture.bottom + 20, rect.width - 28
        canvas.text(kind.upper(), x, y, 13, color, "display", room=room)
        canvas.text(stop.title, x, y + 24, 20, TEXT, "display", room=room)
        y += 50 + canvas.paragraph(stop.text, x, y + 42, room, 15, most=8)
        canvas.paragraph(sentence(hint), x, y, room, 14, GOLD, most=5)
        if place not in self._ahead:
            way = "Behind you." if self._is_behind(place) else "Out of reach."
        elif place[0] == len(self._trail):
            way = "Click it to go, or use the arrows and Enter."
        else:
            way = "Further down."
        canvas.text(way, x, rect.bottom - 20, 14, DIM, room=room)

    def _paint_foes(self, canvas: Canvas, rect: FRect, key: str) -> None:
        paint_vignette(
            canvas, rect, "door" if self.campaign.file.fight[key].boss else "stair", self.campaign, ()
        )
        try:
            foes = foes_of(self.campaign, key)[:5]
        except ScenarioError:
            return
        # The first is the one that matters, so it stands in front and in the middle.
        with canvas.clipped(rect):
            for number, foe in reversed(list(enumerate(foes))):
                rank, side = (number + 1) // 2, 1 if number % 2 else -1
                x = rect.centerx + side * (0, 66, 100)[rank] - (30 if len(foes) == 2 else 0)
                y = rect.bottom - 22 - rank * 10
                shadow(canvas, x, y, 32)
                canvas.figure(foe["figure"], x, y, (165, 112, 90)[rank], Pose(facing="left"))
