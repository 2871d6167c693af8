"""The view of a grid fight: follows it from mode to mode, and offers the keys of the one in hand."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pygame import FRect

from components.flow import Decision
from components.grid import Plan, Square
from components.units import Side
from game.battle import View
from game.desk.inbox import Inbox
from game.ui.battle.shared.dice import Reading
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.falls import Fall
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.overlays import OVERLAYS, Overlays
from game.ui.battle.zobo.board.view import BoardView
from game.ui.battle.zobo.controls import controls
from game.ui.battle.zobo.handover import Handover
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.modes import Still, Watching
from game.ui.battle.zobo.panels.timeline import Timeline
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.escaping import Escaping
from game.ui.battle.zobo.planning.guesses import Guesses
from game.ui.battle.zobo.planning.mode import Planning
from game.ui.battle.zobo.planning.placing import Placing
from game.ui.battle.zobo.pointing import Pointing
from game.ui.battle.zobo.review.controls import ReviewControls
from game.ui.battle.zobo.review.mode import Reviewing
from game.ui.battle.zobo.rolls import read_roll
from game.ui.battle.zobo.roster import keyed, listed
from game.ui.battle.zobo.screen import GridScreen, paint_thumbnail
from game.ui.battle.zobo.sides import can_order
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.widgets import Command
from systems.core.events import Event
from systems.core.orders import OrderRefused
from systems.core.text import count
from systems.zobo.notation import parse, parse_place, write_place
from systems.zobo.observation import GridObservation

TITLE = "Season Zobo"
SUMMARY = "On a grid: both sides plan a turn, then all act at once."
UNIT_EDITOR = None
OPPONENTS = {
    "easy": "Monsters often hold back, and make one attack at most.",
    "casual": "Monsters keep to their patterns, and aim at where you stand.",
    "normal": "Monsters flank, and aim at where you are likely to go.",
    "hard": "Monsters play out what you might do, and never the same way twice.",
}
__all__ = [
    "OPPONENTS",
    "OVERLAYS",
    "SUMMARY",
    "TITLE",
    "UNIT_EDITOR",
    "controls",
    "make_view",
    "paint_thumbnail",
]

T = TypeVar("T")


def _readable(orders: Mapping[str, str], read: Callable[[str], T]) -> dict[str, T]:
    """They come from a file, which may have been edited."""
    found = {}
    for unit, order in orders.items():
        with suppress(OrderRefused):
            found[unit] = read(order)
    return found


class GridView(Pointing):
    def __init__(self, scene: BattleHost) -> None:
        super().__init__(scene)
        # Unless the Mastermind watches alone, the monsters' orders stay face down until they are played.
        self._audience: Side = "enemy" if scene.fight.humans == ["enemy"] else "player"
        self.mode = Mode(scene.battle.observe("player"), self._audience)
        # Each side's latest, for Repeat and for the unit that it had picked.
        self._drafts: dict[Side, Drafts] = {}
        self._guesses: dict[Side, Guesses] = {}
        # Where the heroes stood before any was placed.
        self._first_squares: dict[str, Square] = {}
        # Entered orders that no draft holds: a pass, the other side's, or one that a ruling has barred.
        self._kept: dict[str, str] = {}
        # By a unit and its orders in standard form, those orders as they were entered.
        self._as_sent: dict[tuple[str, str], str] = {}
        self.overlays = Overlays(scene)
        self.screen = GridScreen(scene, self)
        self.review = ReviewControls(scene, self)

    @property
    def layout(self) -> Layout:
        return self.screen.layout

    @property
    def board(self) -> BoardView:
        return self.screen.board

    @property
    def timeline(self) -> Timeline:
        return self.screen.timeline

    @property
    def turn(self) -> int:
        return self.mode.stage.observation.turn

    @property
    def banner(self) -> tuple[str, str]:
        return f"TURN {max(1, self.turn)}", self.mode.phase

    @property
    def summary(self) -> str:
        return count(self.turn, "turn")

    @property
    def is_reviewing(self) -> bool:
        return self.mode is not self.review.beneath

    def review_command(self) -> Command | None:
        return self.review.command()

    def falls(self, last_turn_only: bool = False) -> Sequence[Fall]:
        if not self._scene.fight.humans:
            return ()
        history = self.review.history
        return history.last_falls() if last_turn_only else history.falls()

    @property
    def is_busy(self) -> bool:
        return self.review.is_working or (isinstance(self.mode, Reviewing) and not self.mode.playback.paused)

    def advise(self) -> None:
        if self.review.is_working:
            self.review.history.work()

    def result_notes(self) -> Mapping[str, str]:
        return {}

    def play(self, before: GridObservation, events: Sequence[Event]) -> EventPlayer:
        answers = self._scene.battle.answers
        # A typed die and the question of escape both come in the middle of a turn.
        interruption = answers[-1].kind if answers and answers[-1].kind in ("roll", "escape") else ""
        if interruption and isinstance(self.mode, Escaping) and self.mode.interrupted:
            self.mode = self.mode.interrupted
        elif not (interruption and isinstance(self.mode, Watching)):
            drafts = self._drafts.get(self._audience)
            plans = drafts.plans if drafts and drafts.observation.turn == before.turn else {}
            self.mode = Watching(self._scene, before, self._audience, plans)
            if interruption == "escape":
                self.mode.stage.step = None
        return self.mode.play(events)

    def rewind(self) -> None:
        self._audience = "enemy" if self._scene.fight.humans == ["enemy"] else "player"
        self.mode = Still(self._scene, self.review.beneath.stage.observation, self._audience)

    def inherit(self, other: "GridView") -> None:
        self._drafts = other._drafts

    def ask(self, view: View) -> None:
        assert view.decision
        if view.decision.kind == "place":
            self.mode = Placing(self._scene, view.observation)
            self._place_again(view.observation)
        elif view.decision.kind == "escape":
            playing = self.mode.interrupted if isinstance(self.mode, Escaping) else self.mode
            self.mode = Escaping(self._scene, view, playing if isinstance(playing, Watching) else None)
        elif self._is_shared and (view.side == "enemy" or can_order(view.observation, "enemy")):
            self.mode = Handover(self._scene, view, partial(self._plan, view))
            if view.side == "player":
                self._cover_tracks()
        else:
            self._plan(view)
        self.board.keep_in_view(view.observation)

    @property
    def _is_shared(self) -> bool:
        """Whether two people, one on each side, look at this screen."""
        return len(self._scene.fight.humans) > 1 and not self._scene.fight.at_desk

    def take_plans(self) -> None:
        """Show the branch's plans, which have been changed from outside, in place of those in hand."""
        mode = self.review.beneath
        if isinstance(mode, Placing):
            for hero in mode.stage.observation.on_field("player"):
                hero.pos.at = self._first_squares[hero.id]
            self._place_again(mode.stage.observation)
        elif isinstance(mode, Planning):
            given = self._entered()
            mode.drafts.adopt({unit: given.get(unit, Plan()) for unit in mode.drafts.units})
            self._keep_the_rest()

    def _entered(self) -> dict[str, Plan]:
        """The branch's plans. One that names a square is routed on the board as it now stands."""
        plans = self._scene.tree.branch.plans
        standard = Inbox(self._scene.battle, plans).entered if plans else {}
        self._as_sent = {(unit, order): plans[unit] for unit, order in standard.items()}
        return _readable(plans | standard, parse)

    def _keep_the_rest(self) -> None:
        drafted = self._drafted() or {}
        self._kept = {u: order for u, order in self._scene.tree.branch.plans.items() if u not in drafted}

    def _plan(self, view: View) -> None:
        last = self._drafts.get(view.side)
        # The button of a hand-over may outlive it by a few frames.
        if last and last.observation is view.observation:
            return
        is_again = last and last.observation.turn == view.observation.turn
        previous = (last.previous if is_again else last.plans) if last else {}
        drafts = Drafts(view, previous, last.selected if last else "")
        self._drafts[view.side] = drafts
        # The same turn again: resumed from a save, or after a rewind, an edit or a reload.
        if saved := self._entered():
            drafts.adopt(saved)
        elif last and is_again and not self._scene.fight.at_desk:
            drafts.adopt(last.plans)
        before = self._guesses.get(view.side)
        guesses = self._guesses[view.side] = Guesses(drafts, before.plans if before else {})
        self.mode = Planning(self._scene, drafts, self._menu_corner, self.inspect, guesses)
        self.review.begin_planning(self.mode)
        self._keep_the_rest()
        self._scene.focus = None
        self._scene.ignore_a_late_skip()

    def _place_again(self, picture: GridObservation) -> None:
        """Put the heroes where they stood when the fight was saved, if that is still allowed."""
        heroes = self.mode.stage.observation.on_field("player")
        self._first_squares = {hero.id: hero.at for hero in heroes}
        saved = _readable(self._scene.tree.branch.plans, parse_place)
        squares = [saved.get(hero.id, hero.at) for hero in heroes]
        if (
            set(saved.values()) <= set(picture.rules.placement)
            and max(map(squares.count, squares)) <= picture.rules.stack
        ):
            for hero, square in zip(heroes, squares, strict=True):
                hero.pos.at = square
        self._keep_the_rest()

    def plans(self) -> dict[str, str] | None:
        if (drafted := self._drafted()) is None:
            return None
        self._kept = {unit: order for unit, order in self._kept.items() if unit not in drafted}
        return self._kept | {unit: self._as_sent.get((unit, order), order) for unit, order in drafted.items()}

    def _drafted(self) -> dict[str, str] | None:
        if isinstance(self.mode, Placing):
            heroes = self.mode.stage.observation.on_field("player")
            return {
                hero.id: write_place(hero.at) for hero in heroes if hero.at != self._first_squares[hero.id]
            }
        if isinstance(self.review.beneath, Planning):
            drafts = self._drafts[self.mode.side]
            return {unit: order for unit, order in drafts.orders().items() if unit not in drafts.unplanned}
        return None

    def _cover_tracks(self) -> None:
        """A cached panel, a message, a scrolled list and the camera could each give a hidden order away."""
        scene = self._scene
        scene.regions.clear()
        scene.toast("")
        self.screen = GridScreen(scene, self)

    def _menu_corner(self) -> Point:
        return self.layout.buttons.right, self.layout.buttons.y - 4

    def read_die(self, decision: Decision) -> Reading:
        return read_roll(self._scene.battle.observe(None), decision)

    def suggest(self) -> None:
        if isinstance(self.mode, Planning):
            self.mode.stop_guessing()
            self.mode.orders.plan_the_rest()

    @property
    def hint_unit(self) -> str:
        return self.mode.drafts.selected if isinstance(self.mode, Planning) else self.mode.selected

    def take_hint(self, orders: Mapping[str, str]) -> None:
        """They become drafts, to be changed or previewed like any other."""
        mode, units, first = self.mode, self.mode.stage.observation.units, self.hint_unit
        if isinstance(mode, Planning):
            mode.stop_guessing()
        for unit, order in orders.items():
            mode.pick(units[unit])
            if isinstance(mode, Planning):
                mode.orders.apply(partial(parse, order))
            else:
                mode.click(parse_place(order))
        mode.pick(units[first])

    def benchmark_keys(self) -> Sequence[str]:
        if isinstance(self.mode, Escaping):
            return ["y"]
        units = self.mode.drafts.units if isinstance(self.mode, Planning) else ()
        look = ["=", "=", "drag", "-", "0"] if units and self.turn % 2 else []
        return [*look, *["g", "e"] * len(units), "space", *[""] * 6, "space", "return", "y"]

    def has_done(self, lesson: str) -> bool:
        return isinstance(self.mode, Planning) and self.mode.has_done(lesson)

    def update(self, seconds: float) -> None:
        self.mode.update(seconds)
        self.advise()

    def commands(self) -> Sequence[Command]:
        mode, timeline = self.mode, self.timeline
        pointed = self.screen.attended() or self.board.under(self._scene.pointer, mode)[1]
        units = mode.stage.observation.units
        about = pointed or units.get(mode.selected) or next(iter(listed(mode, "player") or units.values()))
        scrolls = (
            ("[", timeline.columns, -4),
            ("]", timeline.columns, 4),
            ("page up", timeline.rows, -3),
            ("page down", timeline.rows, 3),
        )
        return [
            *mode.buttons(),
            *mode.shortcuts(),
            *filter(None, [self.review_command()]),
            *(Command(unit.id, "", partial(self.choose, unit), (key,)) for key, unit in keyed(mode).items()),
            Command("sheet", "", partial(self.inspect, about), ("i",)),
            self.screen.objectives_command(),
            Command("lane", "", self._focus_lane, ("v",)),
            *(Command(key, "", partial(scroll.by, step), (key,)) for key, scroll, step in scrolls),
            *self.board.commands(),
        ]

    def _focus_lane(self) -> None:
        self.timeline.columns.first = 0
        self._scene.focus = f"step:{self.mode.selected}:1"

    def spots(self) -> Mapping[str, FRect]:
        return self.screen.spots()

    def paint(self, canvas: Canvas) -> None:
        self.screen.paint(canvas, self.is_dragging)
        self.review.paint(canvas)


make_view = GridView
