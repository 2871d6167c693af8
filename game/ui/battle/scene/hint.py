"""The hint: the options that the `hard` AI weighed for the player's decision, with their scores."""

import re
from collections.abc import Mapping
from functools import partial

from pygame import FRect

from game.ai.search_result import Option, SearchResult
from game.background_search import SearchLost
from game.ui.battle.scene.fight_scene import FightScene
from game.ui.battle.scene.opponents import mod_fault
from game.ui.host import AppScene
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALLY, DIM, EDGE, GOLD, PANEL, TEXT, mix
from game.ui.kit.widgets import Command, bar, button, icon_button, keycap
from systems.core.text import capitalized, titled

MOST_OPTIONS, _WIDTH, _LINE = 3, 1260, 36
_USED = re.compile(r"\b(Use|Cast|Quick|Item|Overdrive|with|combo) ([\w-]+)")


def in_words(order: str, names: Mapping[str, str]) -> str:
    """An order with names in place of its ids."""
    ids = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    named = re.sub(rf"\b(at|and|by) ({ids})(?![\w-])", lambda found: f"{found[1]} {names[found[2]]}", order)
    named = _USED.sub(lambda found: f"{found[1]} {titled(None, found[2])}", named)
    return capitalized(named) or "Do nothing"


class HintScene(AppScene):
    backdrop = "live"

    def __init__(self, fight: FightScene, unit: str) -> None:
        super().__init__(fight.app)
        self._fight, self._unit = fight, unit
        fight.mark_helped("hint")
        self.thoughts: dict[str, SearchResult] | None = None

    @property
    def options(self) -> list[Option]:
        """What the AI would play comes first, even where it mixes its choice."""
        thought = (self.thoughts or {}).get(self._unit)
        options = sorted(thought.options, key=lambda option: option.order != thought.order) if thought else []
        return options[:MOST_OPTIONS]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.thoughts is None:
            try:
                self.thoughts = self.app.search.thoughts(self._fight.battle, self._fight.fight.nodes, True)
            except SearchLost as lost:
                self.app.close(self)
                self._fight.toast(
                    mod_fault(lost, self._fight.fight) or "The AI stopped before it had a hint. Ask again."
                )

    def paint(self, canvas: Canvas) -> None:
        rect = FRect(0, 0, _WIDTH, 80 + _LINE * MOST_OPTIONS)
        rect.midbottom = canvas.rect.centerx, canvas.rect.bottom - 4
        key = self.thoughts is None and int(self.age * 3) % 4
        canvas.baked(
            self.regions, "hint", rect, (self.thoughts is None, key), partial(self._paint, rect=rect), True
        )

    def _paint(self, canvas: Canvas, rect: FRect) -> None:
        names, x = self._fight.tree.branch.names, rect.x + 16
        canvas.panel(rect, ALLY, mix(ALLY, PANEL, 0.8), line=2)
        canvas.text(f"A HINT FOR {names[self._unit].upper()}", x, rect.y + 21, 17, ALLY, "display", room=440)
        close = Command("close", "Close", lambda: self.app.close(self), ("escape", "/", "f2"), "close")
        icon_button(canvas, FRect(rect.right - 34, rect.y + 10, 22, 22), close)
        if not self.options:
            waiting = "Thinking" + "." * (int(self.age * 3) % 4)
            canvas.text(self._plain_answer() if self.thoughts else waiting, x, rect.y + 62, 17, DIM)
            return
        canvas.text("SCORE", rect.right - 160, rect.y + 23, 12, DIM, "display")
        for number, option in enumerate(self.options):
            row = FRect(rect.x + 10, rect.y + 40 + number * _LINE, rect.width - 20, _LINE - 4)
            canvas.box(row, PANEL, EDGE if number else GOLD, 4)
            keycap(canvas, str(number + 1), row.x + 26, row.centery)
            text = in_words(option.order, names)
            canvas.text(
                text, row.x + 36, row.centery, 16, TEXT if number else GOLD, "medium", room=row.width - 196
            )
            score = round(option.score * 100)
            bar(
                canvas, FRect(row.right - 150, row.centery - 3.5, 100, 7), score, 100, DIM if number else GOLD
            )
            canvas.text(f"{option.score * 100:.1f}", row.right - 8, row.centery, 15, TEXT, "display", 1)
            keys = (str(number + 1), *([] if number else ["return"]))
            take = partial(self._take, {self._unit: option.order})
            canvas.targets.append(
                Target(f"option:{number}", row, take, keys, text if len(text) > 130 else "")
            )
        note = "100 is a sure win, as the hard AI judges it from what you can see."
        canvas.text(note, x, rect.bottom - 21, 14, DIM, room=rect.width - 230)
        if self.thoughts and len(self.thoughts) > 1:
            orders = {unit: thought.order for unit, thought in self.thoughts.items()}
            everyone = Command("everyone", "Its plan for everyone", partial(self._take, orders), ("a",))
            button(canvas, FRect(rect.right - 206, rect.bottom - 36, 196, 29), everyone)

    def _plain_answer(self) -> str:
        """For a decision that the AI makes without a search."""
        asked, thought = self._fight.battle.pending, (self.thoughts or {}).get(self._unit)
        if asked and thought and asked.kind == "escape":
            return f"The AI would {'escape' if thought.order else 'stay'}."
        return "There is nothing to weigh here."

    def controls(self) -> list[Passage]:
        return [Passage("Take that option; Enter takes the first", lead=f"1–{MOST_OPTIONS}")]

    def _take(self, orders: Mapping[str, str]) -> None:
        self.app.close(self)
        self._fight.view.take_hint(orders)

    def on_press(self, point: tuple[float, float], button: int) -> None:
        super().on_press(point, button)
        if button != 1:
            self.app.close(self)
