"""The map of an act, and what is known of each stop on it."""

from collections.abc import Iterator

from pygame import FRect

from game.campaign.heroes.staging import foes_of
from game.campaign.model.state import Crossroads
from game.campaign.model.stops import Encounter, Fight
from game.errors import ScenarioError
from game.ui.kit import raster
from game.ui.kit.campaign_art import paint_vignette
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, DIM, EDGE, FAINT, GOLD, INK, PANEL, RAISED, TEXT, mix
from game.ui.kit.widgets import portrait, shadow
from game.ui.screens.campaign import words
from game.ui.screens.campaign.briefing import bonus_pay, has_bonus, spoils, spoils_words
from game.ui.screens.campaign.frame import RunScene
from game.ui.screens.campaign.run import OpenRun
from systems.core.text import capitalized

Place = tuple[int, int]
_NODE, _SIDE, _PICTURE = (204, 46), 272, 186
_HINTS = {
    "work": "Each failed die hurts.",
    "shop": "Weapons, suits, gifts and items, for gold.",
}
# For a stop that lies behind: an icon, its colour and a word.
_RESULTS = {
    "won": ("check", GOLD, "Won"),
    "lost": ("close", ALARM, "Lost"),
    "escaped": ("escape", DIM, "Escaped"),
    "visited": ("check", GOLD, "Visited"),
    "": ("step", DIM, "Fought"),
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
        pitch = min(124, (board.height - 62) / max(1, len(self._floors) - 1))
        rects = {}
        for depth, floor in enumerate(self._floors):
            for lane in range(len(floor)):
                apart = min(228, (board.width - 4) / len(floor))
                rects[depth, lane] = rect = FRect(0, 0, min(_NODE[0], apart - 6), _NODE[1])
                across = (lane - (len(floor) - 1) / 2) * apart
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
                # Each leans towards its other end, so that stairs which share a stop can be told apart.
                lean = max(-0.4, min(0.4, (to_x - x) / 1000)) * min(rect.width, rects[below].width)
                x, to_x, bend = x + lean, to_x - lean, (to_y - y) * 0.4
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
        if is_live and color == ALARM:
            canvas.glow(*rect.center, 70, ALARM, 0.22)
        if option:
            canvas.glow(*rect.center, 80, GOLD, 0.2)
            canvas.panel(rect, GOLD, mix(color, RAISED, 0.55), mix(color, PANEL, 0.8), 7, 2.5)
            target = self.open_run.target(option, rect)
        else:
            if is_live:
                canvas.panel(
                    rect,
                    mix(color, PANEL, 0.45),
                    mix(ALARM, PANEL, 0.7) if color == ALARM else RAISED,
                    PANEL,
                    7,
                )
            else:
                canvas.panel(
                    rect, mix(GOLD, PANEL, 0.4) if self._is_behind(place) else RAISED, PANEL, PANEL, 7
                )
            target = Target(f"stop:{place[0]}:{place[1]}", rect)
        x, room, stop = rect.x + 34, rect.width - 39, self.campaign.stop(key)
        if self._is_behind(place):
            icon, color, word = _RESULTS[self._result(place)]
        else:
            color, word = color if is_live else FAINT, self._rank(key)
        if self._is_behind(place) and place[0] == len(self._trail) - 1:
            portrait(
                canvas, self.heroes[0].figure, "player", FRect(rect.x + 5, rect.centery - 12, 24, 24), GOLD
            )
        else:
            canvas.icon(icon, rect.x + 18, rect.centery, 20, color)
        if is_live and color == ALARM and icon != "crown":
            canvas.disc(rect.right - 6, rect.y - 2, 11, INK, ALARM)
            canvas.icon("skull", rect.right - 6, rect.y - 2, 14, ALARM)
        titles = stop.title, stop.title.removeprefix("The ")
        title = canvas.fitting(titles, room, 14, "medium") or titles[-1]
        canvas.text(title, x, rect.y + 14, 14, TEXT if is_live else FAINT, "medium", room=room)
        used = canvas.text(word.upper(), x, rect.y + 33, 12, color, "display", room=room)
        icons = self._reward_icons(key)[: int((room - used - 6) // 16)] if is_live else []
        for number, name in enumerate(reversed(icons)):
            canvas.icon(name, rect.right - 16 - number * 16, rect.y + 33, 13, GOLD)
        self._places[target.id] = place
        canvas.targets.append(target)

    def _result(self, place: Place) -> str:
        """A key of `_RESULTS`. An older save has only its totals, which may not tell."""
        run, key = self.journey.run, self._floors[place[0]][place[1]].id
        if key not in self.journey.file.fight:
            return "visited"
        here = [
            each.result
            for each in run.fought
            if (each.act, each.floor) == (self.journey.act_number, place[0])
        ]
        if here:
            return here[-1]
        unplaced = run.totals.lost + run.totals.escaped - sum(each.result != "won" for each in run.fought)
        return "won" if self.journey.file.fight[key].boss or not unplaced else ""

    def _rank(self, key: str) -> str:
        """What kind of stop it is, in a word."""
        word, fight = words.stop_look(self.campaign, key)[0].split()[0], self.journey.file.fight.get(key)
        return "Uncharted" if fight and fight.made_from and word == "Fight" else word

    def _reward_icons(self, key: str) -> list[str]:
        stop = self.campaign.stop(key)
        if isinstance(stop, Encounter):
            return words.reward_icons(self.journey, [choice.then or stop.then for choice in stop.choices])
        if isinstance(stop, Fight):
            bonus = ["star"] if has_bonus(self.journey, key) else []
            return [*words.reward_icons(self.journey, [spoils(self.journey, key)]), *bonus]
        return []

    def _rewards(self, key: str) -> Iterator[tuple[str, str]]:
        """What a stop may give, as lines with their colours."""
        journey, stop = self.journey, self.campaign.stop(key)
        if isinstance(stop, Fight):
            yield "Uncharted: this room was made for this run." if stop.made_from else "", DIM
            yield f"For {stop.heroes} of the party." if stop.heroes < len(self.heroes) else "", DIM
            yield f"Spoils: {won}." if (won := spoils_words(journey, key)) else "", GOLD
            yield f"Bonus objective: {bonus_pay(journey)}." if has_bonus(journey, key) else "", GOLD
            return
        yield _HINTS.get(self.campaign.kind_of_stop(key) or "", ""), DIM
        if isinstance(stop, Encounter):
            gains = (words.gains(journey, choice.then or stop.then) for choice in stop.choices)
            for number, text in enumerate(dict.fromkeys(filter(None, gains))):
                yield f"Or {text}." if number else f"{capitalized(text)}.", GOLD

    def _paint_stop(self, canvas: Canvas, rect: FRect) -> None:
        place = self._looked_at
        key = self._floors[place[0]][place[1]].id
        stop, (kind, _, color) = self.campaign.stop(key), words.stop_look(self.campaign, key)
        canvas.panel(rect, cut=0)
        picture = FRect(rect.topleft, (rect.width, _PICTURE))
        if isinstance(stop, Fight):
            self._paint_foes(canvas, picture, key)
        else:
            paint_vignette(canvas, picture, stop.picture, self.campaign, (), stop.figure)
        x, y, room = rect.x + 14, picture.bottom + 20, rect.width - 28
        canvas.text(kind.upper(), x, y, 13, color, "display", room=room)
        canvas.text(stop.title, x, y + 24, 20, TEXT, "display", room=room)
        y += 50 + canvas.paragraph(stop.text, x, y + 42, room, 15, most=8)
        for text, color in self._rewards(key):
            if text and (most := int(rect.bottom - 32 - y) // leading(14)) > 0:
                y += canvas.paragraph(text, x, y, room, 14, color, int(most)) + 5
        if self._is_behind(place):
            way = f"Behind you: {_RESULTS[self._result(place)][2].lower()}."
        elif place not in self._ahead:
            way = "Out of reach."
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
