"""The card on which a puzzle gives its hints, or says what was missed. It leaves the board in view."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.scene.fight_scene import FightScene
from game.ui.host import AppScene
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.palette import DIM, PANEL, TEXT, mix
from game.ui.kit.widgets import Command, button

_SIZE, _MOST_LINES, _BUTTON, _BUTTON_WIDTH, _PAD = 18, 5, 38, 210, 16


class Card(NamedTuple):
    title: str
    color: str
    paragraphs: tuple[str, ...]
    # Enter presses the first.
    buttons: tuple[Command, ...]


class PuzzleCard(AppScene):
    backdrop = "live"

    def __init__(self, fight: FightScene, card: Callable[[], Card]) -> None:
        super().__init__(fight.app)
        self._fight, self._card = fight, card
        self.focus = card().buttons[0].id

    @property
    def card(self) -> Card:
        return self._card()

    def paint(self, canvas: Canvas) -> None:
        card, spots = self.card, self._fight.view.spots()
        rect = spots["timeline"].union(spots["buttons"])
        room = rect.width - _BUTTON_WIDTH - 4 * _PAD
        heights = [
            min(_MOST_LINES, len(canvas.wrap(text, room, _SIZE))) * leading(_SIZE) + 8
            for text in card.paragraphs
        ]
        rect.union_ip(FRect(rect.x, rect.bottom - 66 - sum(heights), 1, 1))
        canvas.panel(rect, card.color, mix(card.color, PANEL, 0.8), line=2)
        x, y = rect.x + _PAD + 6, rect.y + 56
        canvas.text(card.title, x, rect.y + 30, 24, card.color, "display")
        for number, (text, height) in enumerate(zip(card.paragraphs, heights, strict=True), start=1):
            canvas.paragraph(text, x, y, room, _SIZE, TEXT if number == len(heights) else DIM, _MOST_LINES)
            y += height
        for number, command in enumerate(card.buttons):
            left, top = rect.right - _PAD - _BUTTON_WIDTH, rect.y + 10 + number * (_BUTTON + 4)
            button(canvas, FRect(left, top, _BUTTON_WIDTH, _BUTTON), command, number == 0, 16)
