"""A talk's title card, which stands among demos as one with a single caption and no knobs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pygame import FRect

from game.demos.captions import Step
from game.demos.knobs import Setting
from game.scenario.validate.models import Knob
from game.ui.host import AppHost
from game.ui.kit.backdrop import paint_backdrop
from game.ui.kit.canvas import Baked, Canvas, leading
from game.ui.kit.fonts import Face
from game.ui.kit.palette import ALLY, GOLD, TEXT
from game.ui.slides.page import SlidePage
from game.ui.slides.slide import Panel


class TitleCard:
    name = "title-card"
    knobs: Sequence[Knob] = ()
    defaults: Setting = ()
    files: Sequence[Path] = ()

    def __init__(self, title: str, text: str, talk: str) -> None:
        self.title, self.text, self.subject = title, text, "" if talk == title else talk

    def steps(self, setting: Setting) -> Sequence[Step]:
        return [Step(0, 0, self.text or self.title, ())]

    def slides(self, app: AppHost, setting: Setting) -> "CardSlides":
        return CardSlides(self)

    def outcome(self, setting: Setting) -> Mapping[str, float | str]:
        return {}


def _fitted(canvas: Canvas, text: str, room: FRect, largest: int, face: Face) -> tuple[Sequence[str], int]:
    for size in range(largest, 5, -2):
        if len(lines := canvas.wrap(text, room.width, size, face)) * leading(size) <= room.height:
            break
    # Lines of about one length, with no word left alone.
    narrower = (canvas.wrap(text, room.width * share, size, face) for share in (0.6, 0.7, 0.8, 0.9))
    lines = next((each for each in narrower if len(each) == len(lines) and " ".join(each) == text), lines)
    return lines if text else (), size


class CardSlides:
    """It is its own picture."""

    has_field = True

    def __init__(self, card: TitleCard) -> None:
        self._card, self.steps, self.at = card, card.steps(()), 0
        self.held: float | None = 0
        self._regions: dict[str, Baked] = {}

    @property
    def picture(self) -> "CardSlides":
        return self

    def jump_to(self, number: int) -> None:
        self.held = 0

    def update(self, seconds: float) -> None:
        self.held = (self.held or 0) + seconds

    def play_to_next(self) -> None:
        pass

    catch_up = close = play_to_next

    def log(self) -> Sequence[str]:
        return ()

    def panels(self) -> Sequence[Panel]:
        return ()

    def paint_field(self, canvas: Canvas, rect: FRect) -> None:
        canvas.baked(self._regions, "card", rect, None, lambda inner: self._paint(inner, rect), floating=True)

    def _paint(self, canvas: Canvas, rect: FRect) -> None:
        paint_backdrop(canvas)
        canvas.fill(rect, "#05060c", 0.78)
        card, room, x = self._card, rect.scale_by(0.82, 0.34), rect.centerx
        heading, large = _fitted(canvas, card.title.upper(), room, 84, "display")
        words, small = _fitted(canvas, card.text, room, 40, "body")
        y = rect.centery - (len(heading) * leading(large) + len(words) * leading(small) + 44) / 2
        canvas.text(card.subject.upper(), x, y - 22, 24, ALLY, "display", 0.5, room.width)
        for line in heading:
            canvas.text(line, x, y + leading(large) / 2, large, GOLD, "display", 0.5, room.width + 4)
            y += leading(large)
        canvas.fill(FRect(x - 70, y + 16, 140, 4), GOLD)
        for number, line in enumerate(words):
            canvas.text(
                line, x, y + 44 + (number + 0.5) * leading(small), small, TEXT, "body", 0.5, room.width + 4
            )


class CardPage(SlidePage):
    """The card fills it, with no heading and no caption."""

    def paint(self, canvas: Canvas, rect: FRect, has_caption: bool = True) -> None:
        self.slides.picture.paint_field(canvas, rect)
