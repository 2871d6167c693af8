"""A dialog of cards to choose from: the roster, the starting fights, or a setting's values."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import BACKGROUND, DIM, EDGE, FAINT, GOLD, INK, TEXT
from game.ui.kit.popup import Popup
from game.ui.kit.scene import SceneStack
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import Command, button, pill, portrait
from systems.core.text import fold

CARD_WIDTH, GAP, MARGIN, HEADING = 372, 8, 20, 62
# About as many letters as fit on one line of a card.
LINE = 58
# With more cards than this there are three columns, and typing finds one.
FEW, MOST_TYPED = 12, 30


class Card(NamedTuple):
    id: str
    name: str
    text: str
    choose: Callable[[], object]
    figure: str = ""
    side: str = "enemy"
    # Marks the card as chosen: a count, or "check" for a tick.
    badge: str = ""
    # Paints something in a figure's place.
    picture: Callable[[Canvas, FRect], object] | None = None


def blurb(canvas: Canvas, text: str, x: float, y: float, room: float, size: float, most: int) -> None:
    """As many whole sentences as fit in `most` lines, or else as many words."""
    sentences, words = re.split(r"(?<=[.!?]) ", text), text.split()
    drafts = chain(
        (" ".join(sentences[:n]) for n in range(len(sentences), 0, -1)),
        (" ".join(words[:n]).rstrip(",;:") + "…" for n in range(min(len(words), 20), 0, -1)),
    )
    fitting = next((draft for draft in drafts if len(canvas.wrap(draft, room, size)) <= most), text)
    canvas.paragraph(fitting, x, y, room, size, DIM, most)


class Gallery(Popup):
    backdrop = "dimmed"

    def __init__(
        self,
        app: SceneStack,
        title: str,
        cards: Callable[[], Sequence[Card]],
        note: str = "",
        stays_open: bool = False,
        done: Callable[[], object] | None = None,
    ) -> None:
        """`cards` is asked again after every choice. `done` is called as one that stays open is closed."""
        super().__init__(app)
        self._title, self._note, self._make_cards, self._stays_open = title, note, cards, stays_open
        self._all, self._done, self._typed = cards(), done, ""
        self._cards, self.takes_text = self._all, len(self._all) > FEW
        self._columns = 3 if self.takes_text else 1 if len(self._all) <= 4 else 2
        self._lines = (
            2 if any(card.figure or card.picture or len(card.text) > LINE for card in self._cards) else 1
        )
        self._pitch = 48 + 18 * self._lines
        self._choices = 0
        ticked = (card.id for card in self._cards if card.badge == "check")
        self.focus = next(ticked, self._cards[0].id if self._cards else "close")

    def paint(self, canvas: Canvas) -> None:
        rows, opening = ceil(len(self._cards) / self._columns), not self._scroll.shown
        self._scroll.fit(int((canvas.rect.height - 60 - HEADING) // self._pitch), rows)
        if opening:
            self._reveal_focus()
        shown = self._scroll.fit(self._scroll.shown, rows)
        width = max(560, self._columns * (CARD_WIDTH + GAP) - GAP + 2 * MARGIN)
        # It keeps its size as typing thins the cards out.
        tall = min(self._scroll.shown, ceil(len(self._all) / self._columns))
        self.rect = canvas.centred(width, HEADING + tall * self._pitch + MARGIN - GAP)
        key = shown, self._choices, self._typed
        canvas.baked(self.regions, "cards", self.rect, key, partial(self._paint, shown), floating=True)
        if self.takes_text:
            self._paint_search(canvas, FRect(self.rect.right - MARGIN - 330, self.rect.y + 15, 210, 32))

    def _paint_search(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, BACKGROUND, EDGE)
        typed, x = self._typed + self.composition, rect.x + 10
        used = canvas.text(
            typed or "Type to find", x + 3, rect.centery, 16, TEXT if typed else FAINT, room=186
        )
        self.paint_caret(canvas, x + (used + 4 if typed else 0), rect.centery, 16)

    def _paint(self, shown: range, canvas: Canvas) -> None:
        rect = self.rect
        canvas.panel(rect, GOLD, cut=0)
        x, room = rect.x + MARGIN, rect.width - 2 * MARGIN - (346 if self.takes_text else 126)
        used = canvas.text(self._title.upper(), x, rect.y + 31, 20, TEXT, "display", room=room) + 16
        canvas.text(self._note, x + used, rect.y + 32, 14, DIM, room=max(0, room - used))
        label = "Done" if self._stays_open else "Close"
        close = Command("close", label, self.dismiss, ("escape",))
        button(canvas, FRect(rect.right - MARGIN - 110, rect.y + 15, 110, 32), close, self._stays_open)
        across = (rect.width - 2 * MARGIN + GAP) / self._columns
        for number, card in enumerate(self._cards):
            row, column = divmod(number, self._columns)
            if row in shown:
                y = rect.y + HEADING + (row - shown.start) * self._pitch
                at = FRect(rect.x + MARGIN + column * across, y, across - GAP, self._pitch - GAP)
                self._paint_card(canvas, at, card)
        if self._typed and not self._cards:
            canvas.text("Nothing here has those words.", *rect.center, 16, DIM, align=0.5)
        track = FRect(rect.right - 13, rect.y + HEADING, 5, len(shown) * self._pitch - GAP)
        self._scroll.draw(canvas, "scroll", track)

    def _paint_card(self, canvas: Canvas, rect: FRect, card: Card) -> None:
        card_panel(canvas, rect, bool(card.badge))
        x = rect.x + 14
        face = FRect(rect.x + 9, rect.y + 9, rect.height - 18, rect.height - 18)
        if card.picture:
            card.picture(canvas, face)
        elif card.figure:
            portrait(canvas, card.figure, card.side, face, GOLD if card.badge else EDGE)
        if card.picture or card.figure:
            x = face.right + 11
        room, y = rect.right - x - 10, rect.y + 19 if card.text else rect.centery
        canvas.text(card.name.upper(), x, y, 16, GOLD if card.badge else TEXT, "display", room=room - 36)
        blurb(canvas, card.text, x, rect.y + 31, room, 14, self._lines)
        if card.badge == "check":
            canvas.icon("check", rect.right - 22, y, 16, GOLD)
        elif card.badge:
            pill(canvas, card.badge, rect.right - 26, y, GOLD, GOLD, color=INK)
        tip = f"{card.name}\n{card.text}" if len(canvas.wrap(card.text, room)) > self._lines else ""
        canvas.targets.append(Target(card.id, rect, partial(self._choose, card), tip=tip))

    def _choose(self, card: Card) -> None:
        card.choose()
        if self._stays_open:
            self._all = self._make_cards()
            self._find(self._typed)
            self.focus = card.id
            self._choices += 1
        else:
            self.app.close(self)

    def _find(self, typed: str) -> None:
        """Cards with the words in their names come before those that only mention them."""
        self._typed, words = typed, fold(typed).split()
        found = (
            card for card in self._all if all(word in fold(f"{card.name} {card.text}") for word in words)
        )
        self._cards = sorted(found, key=lambda card: not all(word in fold(card.name) for word in words))
        self.focus = self._cards[0].id if self._cards else None

    def _retype(self, typed: str) -> None:
        if typed != self._typed:
            self._find(typed)
            self._scroll.first, self._pointing = 0, False

    def on_text(self, text: str) -> None:
        if self.takes_text:
            self._retype((self._typed + "".join(filter(str.isprintable, text))).lstrip()[:MOST_TYPED])

    def on_key(self, key: str) -> None:
        card = next((card for card in self._cards if card.id == self.focus), None)
        if key == "backspace":
            self._retype(self._typed[:-1])
        elif key == "return" and card and not self.focused:
            # A quick typist is ahead of the picture.
            self._choose(card)
        elif not (key == "space" and self._typed):
            super().on_key(key)

    def dismiss(self) -> None:
        super().dismiss()
        if self._done:
            self._done()

    def tip_anchor(self, target: Target) -> FRect:
        # A low anchor puts the tooltip above the card, or below one at the top, and not over its neighbour.
        rect = target.rect
        return FRect(rect.x, rect.y, rect.width, 1) if rect.y > 160 else FRect(rect.x, rect.bottom + 4, 1, 45)

    def _reveal_focus(self) -> None:
        for number, card in enumerate(self._cards):
            if card.id == self.focus:
                self._scroll.reveal(number // self._columns)

    def move_focus(self, dx: int, dy: int) -> None:
        ids = [card.id for card in self._cards]
        if dy and self.focus in ids and (number := ids.index(self.focus) + dy * self._columns) >= 0:
            self.focus = ids[min(number, len(ids) - 1)]
            self._reveal_focus()
        else:
            super().move_focus(dx, dy)
