"""The ways into a review and out of it, and what the planning screen shows of the last turn."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from pygame import FRect

from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.panels.header import review_spot
from game.ui.battle.zobo.planning.mode import Planning
from game.ui.battle.zobo.review.card import paint_fall_card
from game.ui.battle.zobo.review.history import TurnHistory
from game.ui.battle.zobo.review.mode import Reviewing
from game.ui.battle.zobo.screen import GridScreen
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import Command, button

_TIP = "See every order that was played, and watch the turn again. It changes nothing."


class Shown(Protocol):
    """What a review needs of its view."""

    mode: Mode
    screen: GridScreen


class ReviewControls:
    def __init__(self, scene: BattleHost, view: Shown) -> None:
        self._scene, self._view = scene, view
        self._history = TurnHistory()
        # The mode that an open review has set aside.
        self._set_aside: Mode | None = None
        # The planning over which the card of falls lies, and the version of its drafts.
        self._card: tuple[Planning, int] | None = None

    @property
    def history(self) -> TurnHistory:
        """It stays where it was while a turn plays, so that it never runs ahead of the picture."""
        scene = self._scene
        if scene.asking or scene.is_over:
            self._history.move_to(scene.tree.branch, scene.position)
        return self._history

    @property
    def is_working(self) -> bool:
        scene = self._scene
        return bool(scene.fight.humans) and (scene.asking or scene.is_over) and self.history.is_working

    @property
    def beneath(self) -> Mode:
        """The mode that the fight itself is in."""
        mode = self._view.mode
        return self._set_aside if self._set_aside and isinstance(mode, Reviewing) else mode

    def command(self) -> Command | None:
        """While orders are being given, and once the fight is over. In a preview its key is Play's."""
        scene, mode = self._scene, self._view.mode
        is_planning = scene.asking and isinstance(mode, Planning) and not mode.playback
        if isinstance(mode, Reviewing) or not (is_planning or scene.is_over) or self.history.last is None:
            return None
        return Command("review", "Last turn", self._open, ("p",), "clock-back", _TIP)

    def _open(self) -> None:
        view, history = self._view, self.history
        if self.command() and history.last:
            close = partial(self._close, self._scene.uncover())
            self._set_aside = view.mode
            view.mode = Reviewing(self._scene, history.last, view.mode.side, history.last_falls, close)
            view.screen.timeline.columns.first = view.screen.timeline.rows.first = 0
            view.screen.board.keep_in_view(view.mode.stage.observation)

    def _close(self, cover_again: Callable[[], object]) -> None:
        view = self._view
        # A button may outlive its review by a few frames.
        if isinstance(view.mode, Reviewing):
            view.mode = self.beneath
            view.screen.board.keep_in_view(view.mode.stage.observation)
            self._scene.ignore_a_late_skip()
            cover_again()

    def begin_planning(self, mode: Planning) -> None:
        self._card = mode, mode.drafts.version

    def _put_card_away(self) -> None:
        self._card = None

    def paint(self, canvas: Canvas) -> None:
        screen, mode = self._view.screen, self._view.mode
        if not (command := self.command()):
            return
        button(canvas, review_spot(screen.layout.header), command, size=13)
        is_fresh = isinstance(mode, Planning) and self._card == (mode, mode.drafts.version)
        if is_fresh and (falls := self.history.falls_since_orders(mode.side)):
            tile = screen.board.camera.tile
            avoid: list[FRect] = [
                tile(unit.at, unit.sheet.size) for unit in mode.stage.observation.on_field()
            ]
            paint_fall_card(canvas, screen.layout.board, falls, avoid, self._put_card_away)
