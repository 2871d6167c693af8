"""The page of controls."""

from pygame import FRect

from game.ui.app import App
from game.ui.battle_view import view_module
from game.ui.kit.canvas import Canvas
from game.ui.kit.page import Page, Passage, heading
from game.ui.setup.frame import paint_tabs

_EVERYWHERE = (
    heading("While a turn plays"),
    Passage("Pause or go on · one step · change the speed · skip to the end", lead="Space · → · F · Enter"),
    Passage(""),
    heading("Everywhere"),
    Passage("A hint: the hard AI's best few options for your choice, with their scores", lead="? or F2"),
    Passage("Move the focus; the arrow keys and Enter then work it, and Esc lets go", lead="Tab, Shift+Tab"),
    Passage("The lab · edit the fight · save it · a screenshot", lead="F3 · F5 · Ctrl+S · F12"),
    Passage("The log · these controls · the menu · full screen", lead="L · H · Esc · F11"),
    Passage("The codex; while a tooltip offers it, at that entry", lead="K or middle-click"),
    Passage(""),
    heading("In the lab"),
    Passage("A step back · a step on; with Shift, a turn", lead="F7 · F8"),
    Passage("Play or pause · play from here; with Shift, with new dice", lead="F4 · F9"),
    Passage("Give the keyboard to the lab's own buttons, until Esc", lead="F6"),
)


def _controls(rules: str) -> list[Passage]:
    return [*view_module(rules).controls(), Passage(""), *_EVERYWHERE]


class _EveryonesControls(Page):
    def __init__(self, app: App, rules: str) -> None:
        super().__init__(app, "Controls", _controls(rules))
        self._rules = rules

    def paint_more(self, canvas: Canvas) -> None:
        paint_tabs(
            canvas, FRect(self.rect.x + 150, self.rect.y + 12, 610, 30), self._rules, self._turn_to, 14
        )

    def _turn_to(self, rules: str) -> None:
        self._rules = rules
        self.show("Controls", _controls(rules))
        self.regions.pop("page", None)


def open_controls(app: App, rules: str, tabs: bool = False) -> None:
    """With `tabs`, the other rule sets' controls are a press away."""
    app.open(_EveryonesControls(app, rules) if tabs else Page(app, "Controls", _controls(rules)))
