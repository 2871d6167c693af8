"""A view on the stage: follows the fight, and routes input to the decision in hand."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Generic, Self

from pygame import FRect

from components.units import ON_FIELD
from game.ai.bots import make_bot
from game.ai.danger.search import Danger
from game.battle import View
from game.ui.battle.shared.event_player import Cue, EventPlayer
from game.ui.battle.shared.spawns import add_if_spawned
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.stage.animator import Seen
from game.ui.battle.stage.danger import DangerWatch
from game.ui.battle.stage.overlays import Prospect
from game.ui.battle.stage.screen import C, S, Screen
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command
from systems.core.events import Event
from systems.core.text import count
from systems.core.units import NamedUnit

# How many orders the search for danger tries in a frame, times the units; and for a still picture.
WORK_A_FRAME, WORK_FOR_A_STILL = 72, 20_000
# Seconds after an order in which a click on its target is taken for part of that order, and ignored.
LATE_AIM = 1.5


class StageView(Generic[Seen, S, C]):
    screen: Screen[S, C]
    # An example of a typed order.
    example: str

    def __init__(self, scene: BattleHost, stage: S) -> None:
        self.scene, self.stage = scene, stage
        self.chooser: C | None = None
        # The stage's clock follows each playback, and runs on between them so that animations finish.
        self.time = self._playback_start = 0.0
        self._playback: EventPlayer | None = None
        self._view: View | None = None
        self._last_target = ""
        self._aimed_at = "", 0.0
        self.watch = DangerWatch()
        # The fight as it stood before the events being played, and as they leave it.
        self._before: View | None = None
        self._after: View | None = None
        stage.home = next(iter(scene.fight.humans), "player")

    def make_chooser(self, view: View) -> C | None:
        """None if the view has answered by itself."""
        raise NotImplementedError

    def inspect(self, unit: str) -> None:
        raise NotImplementedError

    def prospects(self, unit: str) -> Mapping[str, Prospect]:
        """The most that a turn of this unit's, taken now, could do to each foe in its reach."""
        raise NotImplementedError

    def switches(self) -> list[Command]:
        """Settings that can be changed at any time."""
        return []

    @property
    def turn(self) -> int:
        return self.stage.markers.round

    @property
    def summary(self) -> str:
        return count(self.turn, "round")

    def result_notes(self) -> Mapping[str, str]:
        return {}

    def play(self, before: Seen, events: Sequence[Event]) -> EventPlayer:
        self.chooser, self._playback_start = None, self.time
        self._before, self._after = self._after, self.scene.battle.view(self.stage.home)
        self._playback = EventPlayer(
            self.stage.choreograph(events), partial(self.stage.show, before), self._apply
        )
        return self._playback

    def rewind(self) -> None:
        # Every animation runs out within this many seconds.
        self.time, self._playback, self._view = self.time + 10, None, None
        self.chooser, self.watch, self._before, self._after = None, DangerWatch(), None, None
        self.stage.forget()

    def inherit(self, other: Self) -> None:
        self._last_target = other._last_target

    def _apply(self, cue: Cue) -> None:
        add_if_spawned(self.stage.units, self.scene.fight.scenario, cue.event)
        self.stage.apply(self._playback_start + cue.time, cue.event)

    def ask(self, view: View) -> None:
        assert view.decision
        self._view, self.stage.home = view, view.side
        self.stage.show(view.observation)
        self.chooser, self.screen.menu_scroll.first = self.make_chooser(view), 0
        team = [unit.id for unit in self.stage.placed if unit.side == view.side]
        self.screen.party_scroll.reveal(team.index(view.decision.unit))

    def commit_for(self, view: View, orders: Mapping[str, str]) -> None:
        if view is self._view:
            self.commit(orders)

    def commit(self, orders: Mapping[str, str]) -> None:
        if self.chooser and (cursor := self.chooser.cursor) and cursor.side != self.stage.home:
            self._last_target = cursor.id
        if self.chooser and not self.chooser.aiming and (cursor := self.chooser.cursor):
            self._aimed_at = cursor.id, self.scene.age
        if self.chooser:
            # The second half of a double Enter must neither skip the order nor give the next.
            self.scene.ignore_a_late_skip()
        self.chooser = None
        self.scene.commit(orders)

    def suggest(self) -> None:
        """The menu already highlights an order."""

    @property
    def hint_unit(self) -> str:
        return self.chooser.decision.unit if self.chooser else ""

    def take_hint(self, orders: Mapping[str, str]) -> None:
        self.commit(orders)

    def benchmark_keys(self) -> Sequence[str]:
        return ["down", "down", "g"]

    def has_done(self, lesson: str) -> bool:
        return False

    def spots(self) -> Mapping[str, FRect]:
        layout = self.screen.layout
        named = {name: getattr(layout, name) for name in ("order", "party", "menu", "forecast")}
        for name, actor in self.screen.cast.items():
            if actor.state != "gone":
                # With room above for the numbers that rise from it.
                (x, y), height = actor.feet, actor.height
                named[f"unit:{name}"] = FRect(x - height * 0.42, y - height - 26, height * 0.84, height + 36)
        return {
            **named,
            "order": self.screen.timeline_area or layout.order,
            "field": layout.stage,
            "objectives": layout.objectives,
            "guide": layout.caption.inflate(60, 0),
        }

    def update(self, seconds: float) -> None:
        if self._playback:
            self.time = self._playback_start + self._playback.time
            self._playback = None if self._playback.finished else self._playback
        else:
            self.time += seconds * self.scene.speed
        # Ahead of painting, so that a frame which is slow here leaves the panels to the next.
        self.screen.refresh()
        self._look_for_danger(is_still=not seconds)
        self.screen.timeline.update(seconds * max(1, self.scene.speed))

    def _is_watched(self, unit: NamedUnit) -> bool:
        is_wanted = unit.side in self.scene.fight.humans or "threat" in self.scene.overlays
        return is_wanted and unit.presence.state in ON_FIELD

    def _look_for_danger(self, is_still: bool) -> None:
        """Between a person's orders the marks stay as the last one left them, unless the lab wants more."""
        if self.chooser:
            view, order = self._view, self.chooser.order_in_hand
        elif "threat" in self.scene.overlays:
            view, order = (self._playback and self._before) or self._after, ""
        else:
            return
        if view:
            units = view.observation.units
            self.watch.follow(view, order, [name for name, unit in units.items() if self._is_watched(unit)])
            work, most = (
                (self.watch.finish, WORK_FOR_A_STILL) if is_still else (self.watch.work, WORK_A_FRAME)
            )
            work(max(1, most // max(8, len(units))))

    @property
    def dangers(self) -> Mapping[str, Danger]:
        """Of the units that get a mark."""
        shows_wounds, units = "threat" in self.scene.overlays, self.stage.units
        return {
            name: danger
            for name, danger in self.watch.found.items()
            if (danger.falls or (shows_wounds and danger.loss))
            and name in units
            and self._is_watched(units[name])
        }

    def pick(self, unit: str) -> None:
        if unit == self._aimed_at[0] and self.scene.age < self._aimed_at[1] + LATE_AIM and not self.chooser:
            return
        if self._cut_in_left:
            self._skip_cut_in()
        elif not (self.chooser and self.chooser.pick(unit)):
            self.inspect(unit)

    @property
    def _cut_in_left(self) -> float:
        """A banner is skipped in the same way."""
        cut_in, banner = self.stage.cut_in, self.stage.banner
        end = max(cut_in.time + cut_in.lasts if cut_in else 0, banner[0] + banner[1].lasts if banner else 0)
        return max(0, end - self.time) if self._playback else 0

    def _skip_cut_in(self) -> None:
        if self._playback:
            self._playback.leap(self._cut_in_left)

    def attended(self) -> str:
        kind, _, unit = (self.scene.attended or "").partition(":")
        return unit if kind in ("unit", "plate", "card", "marker", "danger", "party-danger") else ""

    def helpers(self) -> list[Command]:
        return [
            Command("auto", "Let the AI choose", self._let_the_ai, ("g",), "auto"),
            Command("type", "Type the order", self._type, ("t",), "keyboard"),
        ]

    def _let_the_ai(self) -> None:
        if (view := self._view) and view.decision and self.chooser:
            bot = make_bot(self.scene.fight.scenario.rules, seed=self.scene.battle.seed)
            self.scene.mark_helped("plan")
            self.commit({view.decision.unit: bot(view)})

    def _type(self) -> None:
        scene, decision = self.scene, self.scene.battle.pending
        if decision and self.chooser:
            prompt = Prompt(
                scene.app,
                f"{scene.battle.names[decision.unit]}'s order",
                f"Such as: {self.example}",
                "",
                lambda text: scene.battle.why_not(text) or "",
                lambda text: self.commit({decision.unit: text}),
            )
            scene.app.open(prompt)

    def commands(self) -> list[Command]:
        chooser = self.chooser
        cursor = chooser.cursor if chooser and chooser.aiming else None
        about = self.attended() or (cursor.id if cursor else self.stage.markers.acting or "")
        commands = [Command("sheet", "", partial(self.inspect, about), ("i",)), *self.switches()]
        if objectives := self.screen.objectives_command():
            commands.append(objectives)
        if self._cut_in_left:
            commands.append(Command("skip-cut-in", "", self._skip_cut_in, ("escape",)))
        if chooser is None:
            return commands
        for key, (dx, dy) in ARROWS.items():
            if chooser.aiming:
                run = partial(chooser.move_cursor, dx + dy)
            elif dx:
                run = partial(chooser.move_across, dx)
            else:
                run = partial(chooser.point_at, chooser.index + dy)
            commands.append(Command(key, "", run, (key,)))
        for index, entry in enumerate(chooser.tabs[chooser.tab]):
            keys = (str(index + 1), *(["return"] if index == chooser.index else []))
            commands.append(
                Command(entry.id, "", partial(chooser.choose, index), keys, refusal=entry.refusal)
            )
        if chooser.aiming:
            commands.append(Command("cancel", "", chooser.cancel, ("escape", "backspace")))
        return [*commands, *chooser.options(), *self.helpers()]

    def paint(self, canvas: Canvas) -> None:
        self.screen.paint(canvas)

    def on_press(self, point: Point, button: int) -> None:
        if self._cut_in_left:
            self._skip_cut_in()
        elif button == 3 and self.chooser and self.chooser.aiming:
            self.chooser.cancel()
        elif button == 3 and (unit := self.attended()):
            self.inspect(unit)

    def on_release(self, point: Point, button: int) -> None:
        pass

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        if (chooser := self.chooser) is None:
            return
        kind, _, index = (self.scene.attended or "").partition(":")
        # The panel may be a few frames behind the chooser, and so list other entries.
        is_listed = kind == "entry" and int(index) < len(chooser.tabs[chooser.tab])
        if is_listed and not chooser.aiming and int(index) != chooser.index:
            chooser.point_at(int(index))
        chooser.hover(self.attended())

    def on_wheel(self, across: int, down: int) -> None:
        over_party = self.screen.layout.party.collidepoint(self.scene.pointer)
        (self.screen.party_scroll if over_party else self.screen.menu_scroll).by(down)
