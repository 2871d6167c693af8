"""Small pictures of demos, each at the caption that shows its subject. They are made between frames."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.demos.captions import Step
from game.demos.talk import load_talk
from game.errors import ScenarioError
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas
from game.ui.kit.disk import stamp
from game.ui.kit.palette import ALARM, BACKGROUND
from game.ui.kit.tasks import Task, may_pause
from game.ui.screens.demos.cards import Card, TalkCard
from game.ui.slides.opening import open_presentable
from game.ui.slides.pacing import settling_time
from game.ui.slides.page import PicturePainter
from game.ui.slides.talk_pages import open_part
from systems.core.text import fold

# The design units across a thumbnail: about half a slide, so that its figures and numbers still read.
_ACROSS = 720
_MOST_KEPT = 160
_kept: dict[Hashable, pygame.Surface] = {}


def telling_caption(steps: Sequence[Step], topics: Sequence[str]) -> int:
    """The first at which something happens that names the earliest topic, or else the middle one."""

    def unfitness(number: int) -> tuple[bool, int, bool, float]:
        step = steps[number]
        stressed = fold(" ".join(step.text[start:end] for start, end in step.stress))
        named = [n for n, topic in enumerate(topics) if fold(topic).removesuffix("s") in fold(step.text)]
        is_stressed = any(fold(topic).removesuffix("s") in stressed for topic in topics)
        is_still = step.event is None and step.line is None
        return is_still, min(named, default=len(topics)), not is_stressed, abs(number - len(steps) / 2 + 0.6)

    return min(range(len(steps)), key=unfitness)


def _paint(app: AppHost, card: Card, canvas: Canvas) -> None:
    if isinstance(card, TalkCard):
        talk = load_talk(card.source)
        if not talk.parts:
            return
        demo = open_part(talk, 0)
    else:
        demo = open_presentable(card.source)
    slides = demo.slides(app, demo.defaults)
    try:
        wanted = telling_caption(slides.steps, card.about.topics)
        slides.jump_to(0)
        for _ in range(wanted):
            may_pause()
            slides.play_to_next()
            slides.catch_up()
        slides.update(0)
        slides.update(settling_time(slides.steps[wanted]))
        PicturePainter(slides).paint(canvas, canvas.rect)
    finally:
        slides.close()


def _make(app: AppHost, key: Hashable, card: Card, size: tuple[int, int]) -> None:
    canvas = Canvas(pygame.Surface(size), size[0] / _ACROSS)
    canvas.surface.fill(BACKGROUND)
    try:
        _paint(app, card, canvas)
    except ScenarioError:
        canvas.fill(canvas.rect, BACKGROUND)
        canvas.icon("warning", *canvas.rect.center, 110, ALARM)
    _kept[key] = canvas.surface
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]


class Thumbnails:
    def __init__(self, app: AppHost) -> None:
        self._app = app
        self._wanted: dict[Hashable, tuple[Card, tuple[int, int]]] = {}
        self._making: tuple[Hashable, Task[None]] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted or self._making)

    def get(self, card: Card, size: tuple[int, int]) -> pygame.Surface | None:
        """None until it has been made."""
        key = card.id, size, stamp(card.source) if isinstance(card.source, Path) else None
        if key not in _kept:
            self._wanted[key] = card, size
        return _kept.get(key)

    def work(self) -> None:
        """Starts on the first picture that the last frame asked for, and drops one that it did not."""
        wanted, self._wanted = self._wanted, {}
        if self._making and (self._making[1].done or self._making[0] not in wanted):
            self.stop()
        if not self._making and (key := next((key for key in wanted if key not in _kept), None)):
            self._making = key, Task(partial(_make, self._app, key, *wanted[key]), "idle")

    def stop(self) -> None:
        if self._making:
            self._making[1].cancel()
        self._making = None
