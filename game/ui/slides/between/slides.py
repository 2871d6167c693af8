"""A demo between fights as slides: a scene, and beside it a board that draws the cause."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

import pygame
from pygame import FRect

from game.campaign.model.state import BARS
from game.demos.between.demo import Between, BetweenTake
from game.demos.between.moments import Moment
from game.demos.captions import Step
from game.demos.knobs import Setting
from game.load.shipped import BETWEEN_TITLE
from game.scenario.validate.models import Knob
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND
from game.ui.kit.writing import noting
from game.ui.slides.arrangement import GAP
from game.ui.slides.between import checks, gear, growth, healing
from game.ui.slides.between.scene import SCENE, paint_scene
from game.ui.slides.between.shot import BOARD, Shot
from game.ui.slides.slide import Panel

# Seconds for one moment, of which this share is movement and the rest a pause before the next.
BEAT, _MOVING = 0.8, 0.7
BOARDS: dict[str, Callable[[Canvas, Shot], None]] = {
    "odds": checks.paint_odds,
    "harm": checks.paint_harm,
    "dice": checks.paint_race,
    "tolls": growth.paint_tolls,
    "stats": growth.paint_stats,
    "actions": growth.paint_actions,
    "resistances": gear.paint_suits,
    "gifts": gear.paint_gifts,
    "bars": healing.paint_bars,
}
_BY_EVENT = {"check": "odds", "rolled": "dice", "settled": "dice"}
_BY_EVENT |= dict.fromkeys(("died", "toll", "uncovered"), "tolls")
_BY_THING = {"suit": "resistances", "gift": "gifts"}


class BetweenSlides:
    """It is its own picture. A board needs more room than a panel gets, so it is part of the field."""

    has_field = True

    def __init__(self, take: BetweenTake) -> None:
        self._take, self.steps, self.at = take, take.steps, 0
        self.held: float | None = None
        # In moments.
        self._time = 0.0
        self._painted: dict[str, tuple[Hashable, pygame.Surface]] = {}
        parties = [take.start, *(moment.after for moment in take.moments)]
        self._bars = {
            (hero, bar)
            for hero in range(len(take.start))
            for bar in BARS
            for values in [{party[hero].facts[bar] for party in parties}]
            if bar == "hp" or len(values) > 1 or 0 in values
        }

    @property
    def picture(self) -> "BetweenSlides":
        return self

    def jump_to(self, number: int) -> None:
        self.at, self.held = number, None
        self.catch_up()

    def play_to_next(self) -> None:
        self.catch_up()
        self.at, self.held = self.at + 1, None

    def catch_up(self) -> None:
        if self.held is None:
            self._time, self.held = self.steps[self.at].position, 0

    def update(self, seconds: float) -> None:
        if self.held is not None:
            self.held += seconds
            return
        self._time += seconds / BEAT
        if self._time >= self.steps[self.at].position - (1 - _MOVING):
            self.catch_up()

    def log(self) -> Sequence[str]:
        lines = self._take.lines(0, int(self._time))
        return [f"{line.text} ({line.working})" if line.working else line.text for line in lines]

    def close(self) -> None:
        self._painted.clear()

    def panels(self) -> Sequence[Panel]:
        return ()

    def shot(self) -> tuple[Shot, str]:
        """And the name of its board."""
        take, step = self._take, self.steps[self.at]
        number = min(step.position, int(self._time) + 1)
        share = min(1, (self._time - number + 1) / _MOVING)
        is_reached = number == step.position
        moment = take.moments[number - 1] if number else Moment("start", 0, take.start, take.start)
        if is_reached and step.line is None and share == 1:
            moment = Moment("end", moment.hero, moment.after, moment.after)
        board = _BY_EVENT.get(moment.type) or _BY_THING.get(take.campaign.kind_of_thing(moment.subject) or "")
        for point in step.points if is_reached else ():
            if point in BOARDS:
                board = point
            elif not moment.attempt and not moment.subject:
                moment = replace(moment, hero=take.ids.index(point))
        return Shot(
            take.campaign, moment, share, take.moments[:number] or [moment], self._bars
        ), board or "bars"

    def paint_field(self, canvas: Canvas, rect: FRect) -> None:
        shot, board = self.shot()
        key = self.at, shot.moment.type, board, len(shot.history), shot.share

        def paint_board(inner: Canvas) -> None:
            inner.panel(inner.rect)
            BOARDS[board](inner, shot)

        parts: list[tuple[tuple[int, int], Callable[[Canvas], None]]] = [(BOARD, paint_board)]
        # Half of a comparison has room for the board alone.
        if rect.width > 1.75 * rect.height:
            parts.insert(0, (SCENE, lambda inner: paint_scene(inner, shot)))
        width = sum(size[0] for size, _ in parts) + GAP * (len(parts) - 1)
        scale = min(rect.width / (width + 2 * GAP), rect.height / (BOARD[1] + 2 * GAP))
        x, y = rect.centerx - width * scale / 2, rect.centery - BOARD[1] * scale / 2
        canvas.fill(rect, BACKGROUND)
        for size, paint in parts:
            pixels, name = (max(1, canvas.px(size[0] * scale)), max(1, canvas.px(size[1] * scale))), str(size)
            if name not in self._painted or self._painted[name][0] != (key, pixels):
                inner = Canvas(pygame.Surface(pixels), pixels[0] / size[0])
                inner.surface.fill(BACKGROUND)
                with noting(inner.surface):
                    paint(inner)
                self._painted[name] = (key, pixels), inner.surface
            canvas.put(self._painted[name][1], x, y)
            x += (size[0] + GAP) * scale


class BetweenDemo:
    subject = BETWEEN_TITLE

    def __init__(self, demo: Between) -> None:
        self.demo, self.files, self.defaults = demo, demo.files, demo.defaults
        self.name, self.title, self.text = demo.name, demo.title, demo.file.text
        self.knobs: Sequence[Knob] = demo.knobs

    def steps(self, setting: Setting) -> Sequence[Step]:
        return self._take(setting).steps

    def slides(self, app: AppHost, setting: Setting) -> BetweenSlides:
        return BetweenSlides(self._take(setting))

    def outcome(self, setting: Setting) -> Mapping[str, float | str]:
        return self.demo.outcome(setting)

    def _take(self, setting: Setting) -> BetweenTake:
        """With no captions, its log tells it."""
        take = self.demo.take(setting)
        told = [Step(n, n, line.text, (), line=line) for n, line in enumerate(take.lines(), 1)]
        return take if take.steps else take._replace(steps=[Step(0, 0, self.text or self.title, ()), *told])
