"""What the hard AI makes of the decision on screen, for whichever sides it falls to."""

import re
from collections.abc import Hashable, Iterator

from pygame import FRect

from game.ai.search_result import Option, SearchResult
from game.background_search import SearchLost
from game.battle import EDIT, Battle
from game.ui.battle.scene.hint import MOST_OPTIONS, in_words
from game.ui.battle.scene.opponents import mod_fault
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, TEXT, side_color
from game.ui.kit.widgets import bar
from game.ui.screens.lab.tabs import Lab, Tab

_ROW, _HEAD = 53, 24
_ARROWS = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}
_WAYS = re.compile(r"(?<!Wind )\b(?:Up|Down|Left|Right)\b")


class AdviceTab(Tab):
    name, icon = "AI", "robot"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.thoughts: dict[str, SearchResult] = {}
        self._about: Hashable = None
        self._questions: Iterator[Battle] = iter(())
        self._asking: Battle | None = None
        self._note = ""

    def _each_side(self) -> Iterator[Battle]:
        """The fight as it stood when each side was asked."""
        scene = self.lab.fight
        branch, mark, side = scene.tree.branch, scene.replay.mark, None
        battle = branch.new_battle()
        branch.rewind(battle, mark)
        for answer in (*branch.answers_at(mark), None):
            asked = battle.pending
            if (
                asked
                and asked.side not in (None, side)
                and asked.kind != "roll"
                and not (answer and answer.kind == EDIT)
            ):
                side = asked.side
                yield battle
            if answer:
                battle.redo(answer, advance=False)

    def update(self) -> None:
        scene = self.lab.fight
        if self.lab.tab is not self or not (scene.asking or scene.is_paused):
            return
        branch = scene.tree.branch
        if (about := (branch, scene.replay.mark, len(branch.answers_at(scene.replay.mark)))) != self._about:
            self._about, self.thoughts, self._note, self._questions = about, {}, "", self._each_side()
            self._asking = next(self._questions, None)
        try:
            if (
                self._asking
                and (found := scene.app.search.thoughts(self._asking, scene.fight.nodes, True)) is not None
            ):
                self.thoughts |= found
                if not scene.replay.is_replaying and not branch.winner:
                    scene.mark_helped("hint")
                self._asking = next(self._questions, None)
        except SearchLost as lost:
            self._asking, self._note = (
                None,
                mod_fault(lost, scene.fight) or "The AI stopped. Step away and back to ask again.",
            )

    @property
    def is_busy(self) -> bool:
        return self.lab.tab is self and self._asking is not None

    @property
    def _is_current(self) -> bool:
        scene = self.lab.fight
        return isinstance(self._about, tuple) and self._about[:2] == (scene.tree.branch, scene.replay.mark)

    def key(self) -> Hashable:
        return self._about, self._is_current, len(self.thoughts), self._asking is None

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        scene = self.lab.fight
        units = scene.tree.branch.units
        thoughts = list(self.thoughts.items()) if self._is_current else []
        if scene.asking and len(scene.fight.humans) > 1 and (asked := scene.battle.pending):
            # The other person's orders are secret.
            thoughts = [pair for pair in thoughts if units[pair[0]].side == asked.side]
        note = (
            "The hard AI's scores, from what that side knows: a ranking, not odds. The order given is ticked."
        )
        if not self._is_current:
            note = "Pause or step, and the hard AI weighs the decision on screen."
        elif self._asking or not thoughts:
            note = self._note or ("Thinking…" if self._asking else "Nobody has a choice here.")
        canvas.paragraph(note, rect.x, rect.y, rect.width, 14, DIM, most=3)
        area = FRect(rect.x, rect.y + 60, rect.width, rect.height - 60)
        given = {answer.unit: answer.order for answer in scene.tree.branch.answers_at(scene.replay.mark)}
        rows = [
            (name, line, option)
            for name, thought in thoughts
            for line, option in enumerate(thought.options[:MOST_OPTIONS])
        ]
        # As many as fit if each needs a heading, so that the last can always be scrolled to.
        self.scroll.fit(int(area.height // (_ROW + _HEAD)), len(rows))
        y = area.y
        for name, line, option in rows[self.scroll.first :]:
            is_headed, who = line == 0 or y == area.y, units[name]
            if (y := y + (_HEAD if is_headed else 0)) + _ROW > area.bottom:
                break
            if is_headed:
                color = side_color(who.side)
                canvas.text(who.name.upper(), area.x, y - 11, 15, color, "display", room=area.width)
            row, y = FRect(area.x, y, area.width, _ROW - 2), y + _ROW
            text = in_words(option.order, scene.tree.branch.names)
            _paint_option(canvas, row, text, option, line == 0, given.get(name) == option.order)
            canvas.tip(f"option:{name}:{line}", row, text)
        self.paint_scroll(canvas, area)


def _paint_option(
    canvas: Canvas, row: FRect, text: str, option: Option, is_best: bool, was_given: bool
) -> None:
    if was_given:
        canvas.icon("check", row.right - 7, row.y + 10, 13, GOLD)
    brief = _WAYS.sub(lambda way: _ARROWS[way[0]], text)
    y = row.y + canvas.paragraph(brief, row.x, row.y, row.width - 20, 14, GOLD if was_given else TEXT, 2) + 8
    bar(canvas, FRect(row.x, y - 3, 130, 7), round(option.score * 100), 100, GOLD if is_best else DIM)
    mixed = f" · played {option.share:.0%}" if 0 < option.share < 1 else ""
    canvas.text(f"{option.score * 100:.1f}{mixed}", row.x + 138, y, 14, DIM, room=row.width - 138)
