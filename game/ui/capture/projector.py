"""Plays a deck's slides without a display, and takes their pictures."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pygame
from PIL import Image

from game.demos.knobs import Setting
from game.ui.app import App
from game.ui.capture.deck import Chapter, Deck
from game.ui.capture.headless import headless_app
from game.ui.kit.canvas import Canvas
from game.ui.slides.pacing import is_settled, reading_time, settle, settling_time
from game.ui.slides.page import parts_of
from game.ui.slides.slide import Slides
from game.ui.slides.talk_pages import Page
from game.ui.slides.title_card import CardPage

ReportProgress = Callable[[float], object]
# Seconds for which the end of a turn is left up. Its caption has been there all through the turn.
_AFTER_A_TURN = 1.2


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def play(slides: Slides, number: int, seconds: float) -> Iterator[None]:
    """Stops every so many seconds on the way to a caption, from the one before. The last stop is at rest."""
    if number == 0:
        slides.jump_to(0)
    else:
        if slides.at != number - 1 or not is_settled(slides):
            settle(slides, number - 1)
        slides.play_to_next()
    while True:
        slides.update(seconds)
        yield
        if is_settled(slides):
            return


class Projector:
    """This and every method raise ScenarioError."""

    def __init__(self, app: App, deck: Deck) -> None:
        self._app, self.deck = app, deck
        cut = deck.cut(app)
        self.chapters, self.total = [chapter for chapter, _ in cut], sum(slides for _, slides in cut)
        self._canvas = Canvas(pygame.Surface(app.window_canvas.surface.size))
        self.size = self._canvas.surface.size

    def captions(self, chapter: Chapter, places: Setting | None = None) -> Iterator[tuple[Page, int]]:
        page = chapter.page(self._app, places)
        with closing(page.slides):
            for number in chapter.section.captions(len(page.slides.steps)):
                yield page, number

    def slides(self, progress: ReportProgress) -> Iterator[tuple[Page, int]]:
        every = (slide for chapter in self.chapters for slide in self.captions(chapter))
        for done, slide in enumerate(every, 1):
            yield slide
            progress(done / self.total)

    def stills(self, progress: ReportProgress) -> Iterator[pygame.Surface]:
        for page, number in self.slides(progress):
            settle(page.slides, number)
            yield self.paint(page)

    def frames(self, seconds: float, progress: ReportProgress) -> Iterator[tuple[pygame.Surface, float]]:
        """Each with the seconds for which it is then left up to be read."""
        for page, number in self.slides(progress):
            step = page.slides.steps[number]
            pause = _AFTER_A_TURN if step.is_summary else reading_time(step) - settling_time(step)
            for _ in play(page.slides, number, seconds):
                yield self.paint(page), pause if is_settled(page.slides) else 0

    def paint(self, page: Page) -> pygame.Surface:
        """The surface is used again for the next."""
        self._canvas.begin_frame(afresh=True)
        page.paint(self._canvas, self._canvas.rect)
        return self._canvas.surface

    def paint_picture(self, page: Page) -> pygame.Surface:
        """Without the heading and the caption."""
        canvas = self._canvas
        head, picture, _ = parts_of(canvas.rect)
        canvas.begin_frame(afresh=True)
        page.paint(canvas, picture if isinstance(page, CardPage) else head.union(picture), has_caption=False)
        return canvas.surface.subsurface(canvas.pixels(picture).clip(canvas.surface.get_rect()))


@contextmanager
def projecting(deck: Deck, size: tuple[int, int]) -> Iterator[Projector]:
    with headless_app(size) as app:
        yield Projector(app, deck)
