"""The card on which a puzzle gives its hints, or says what was missed. The timeline stays in view."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.scene.fight_scene import FightScene
from game.ui.host import AppScene
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.palette import PANEL, TEXT, mix
from game.ui.kit.widgets import Command, button

_SIZE, _HEAD, _BUTTON, _PAD = 16, 50, 34, 14


class Card(NamedTuple):
    title: str
    color: str
    paragraphs: tuple[str, ...]
    buttons: tuple[Command, ...]


class PuzzleCard(AppScene):
    backdrop = "live"

    def __init__(self, fight: FightScene, card: Callable[[], Card]) -> None:
        super().__init__(fight.app)
        self._fight, self._card = fight, card

    @property
    def card(self) -> Card:
        return self._card()

    def paint(self, canvas: Canvas) -> None:
        card, spots = self.card, self._fight.view.spots()
        rect = spots["forecast"].union(spots["buttons"])
        room, foot = rect.width - 2 * _PAD, len(card.buttons) * (_BUTTON + 5) + _PAD
        tallest = rect.bottom - spots["enemies"].y - _HEAD - foot
        shown = [
            (text, len(canvas.wrap(text, room, _SIZE)) * leading(_SIZE) + 10) for text in card.paragraphs
        ]
        # With too much to say, the latest is what matters.
        while len(shown) > 1 and sum(height for _, height in shown) > tallest:
            del shown[0]
        needed = _HEAD + min(tallest, sum(height for _, height in shown)) + foot
        rect.union_ip(FRect(rect.x, rect.bottom - needed, 1, 1))
        canvas.panel(rect, card.color, mix(card.color, PANEL, 0.8), line=2)
        x, y = rect.x + _PAD, rect.y + _HEAD
        canvas.text(card.title, x, rect.y + 28, 22, card.color, "display")
        for text, height in shown:
            canvas.paragraph(text, x, y, room, _SIZE, TEXT, int(tallest // leading(_SIZE)))
            y += height
        for number, command in enumerate(card.buttons):
            at = FRect(x, rect.bottom - foot + 5 + number * (_BUTTON + 5), room, _BUTTON)
            button(canvas, at, command, "return" in command.keys, 15)
