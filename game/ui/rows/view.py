"""The view of a row battle: follows the fight, and routes input to the decision in hand."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from components.effects import StatusBook
from components.flow import Decision
from game.ai.bots import make_bot
from game.battle import View
from game.ui.dice import Reading, plain_reading
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command
from game.ui.reel import Cue, Reel
from game.ui.rows import party
from game.ui.rows.choices import PASS_ON
from game.ui.rows.chooser import Chooser
from game.ui.rows.controls import controls
from game.ui.rows.luck import POLICIES, is_worth_asking
from game.ui.rows.screen import Screen, paint_thumbnail
from game.ui.rows.stage import Stage, choreograph
from game.ui.rows.words import passages
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.sheet import SheetPage
from systems.core.events import Event, Rolled
from systems.core.narration import count
from systems.rows.field import Combatant, Field
from systems.rows.narration import spoils

__all__ = ["OPPONENTS", "OUTFITTER", "TITLE", "controls", "make_view", "paint_thumbnail"]
TITLE = "SEED"
OUTFITTER = None
OPPONENTS = {
    "easy": "Monsters fight without much of a plan.",
    "normal": "Monsters set up combos, pick on the weak, and guard their back row.",
}


class RowsView:
    def __init__(self, scene: BattleScene) -> None:
        self._scene = scene
        book = next(part for part in scene.fight.scenario.entities[1] if isinstance(part, StatusBook))
        self.stage = Stage(scene.battle.picture("player"), book.statuses)
        self.chooser: Chooser | None = None
        # The stage's clock follows each reel, and runs on between them so that animations finish.
        self.time = self._reel_start = 0.0
        self._reel: Reel | None = None
        self._view: View | None = None
        self._favourite = ""
        self._luck_settled = 0
        self.luck_policy = next(iter(POLICIES))
        self.screen = Screen(scene, self)

    @property
    def turn(self) -> int:
        return self.stage.field.markers.round

    @property
    def summary(self) -> str:
        rewards = self.stage.rewards
        return count(self.turn, "round") + (f" · {spoils(rewards)}" if rewards else "")

    def epilogues(self) -> Mapping[str, str]:
        won = self._scene.battle.result()["rewards"]
        recovery = won["recovery"] if won else {}
        return {hero: f"Goes on: {bars['hp']} HP, {bars['mp']} MP" for hero, bars in recovery.items()}

    def play(self, before: Field, events: Sequence[Event]) -> Reel:
        self.chooser, self._reel_start = None, self.time
        self._reel = Reel(choreograph(events), partial(self.stage.show, before), self._apply)
        return self._reel

    def _apply(self, cue: Cue) -> None:
        self.stage.apply(self._reel_start + cue.time, cue.event)

    def ask(self, view: View) -> None:
        assert view.decision
        self._view = view
        self.stage.show(view.picture)
        asked = view.picture.units[view.decision.unit]
        # A spell that hits several heroes asks each of them, but the player answers only once.
        settled = self._luck_settled and self._luck_settled == self._rolls_so_far()
        if view.decision.kind == "luck" and (
            settled or not is_worth_asking(view.picture, asked, self.luck_policy)
        ):
            self._commit({})
            return
        chooser = Chooser(self.stage.field, view.decision, partial(self._commit_for, view), self._favourite)
        if not chooser.has_a_choice and chooser.usage is None:
            chooser.choose(chooser.index)
            return
        self.chooser, self.screen.menu_scroll.first = chooser, 0
        heroes = [hero.id for hero in party.heroes_of(chooser.field)]
        self.screen.party_scroll.reveal(heroes.index(view.decision.unit))

    def _commit_for(self, view: View, orders: Mapping[str, str]) -> None:
        if view is self._view:
            self._commit(orders)

    def _commit(self, orders: Mapping[str, str]) -> None:
        if self.chooser and (cursor := self.chooser.cursor) and cursor.side == "enemy":
            self._favourite = cursor.id
        if self.chooser and self.chooser.decision.kind == "luck" and self.chooser.entry.id != PASS_ON:
            self._luck_settled = self._rolls_so_far()
        self.chooser = None
        self._scene.commit(orders)

    def _rolls_so_far(self) -> int:
        return sum(isinstance(event, Rolled) for event in self._scene.battle.events)

    def read_die(self, decision: Decision) -> Reading:
        return plain_reading(decision)

    def suggest(self) -> None:
        """The menu already highlights an order."""

    def rehearsal(self) -> Sequence[str]:
        return ["down", "down", "g"]

    def has_done(self, lesson: str) -> bool:
        return False

    def spots(self) -> Mapping[str, FRect]:
        layout = self.screen.layout
        named = {
            name: getattr(layout, name)
            for name in ("order", "phases", "momentum", "party", "menu", "forecast")
        }
        return {**named, "guide": layout.caption.inflate(60, 0)}

    def update(self, seconds: float) -> None:
        if self._reel:
            self.time = self._reel_start + self._reel.time
            self._reel = None if self._reel.finished else self._reel
        else:
            self.time += seconds * self._scene.speed

    def pick(self, unit: Combatant) -> None:
        if not (self.chooser and self.chooser.pick(unit)):
            self._inspect(unit.id)

    def _inspect(self, unit: str) -> None:
        scene, units = self._scene, [unit for unit in self.stage.field.units.values() if unit.present]
        scene.app.open(SheetPage(scene.app, units, unit, passages, scene.fight.scenario.units))

    def _attended(self) -> str:
        kind, _, unit = (self._scene.attended or "").partition(":")
        return unit if kind in ("unit", "plate", "card", "marker") else ""

    def helpers(self) -> list[Command]:
        return [
            Command("auto", "Let the AI choose", self._let_the_ai, ("g",), "auto"),
            Command("type", "Type the order", self._type, ("t",), "keyboard"),
        ]

    def luck_switch(self) -> Command:
        tip = f"The game asks about Luck {POLICIES[self.luck_policy]}."
        return Command(
            "luck-policy", f"Luck prompts: {self.luck_policy}", self._next_luck_policy, ("u",), "luck", tip
        )

    def _next_luck_policy(self) -> None:
        names = list(POLICIES)
        self.luck_policy = names[(names.index(self.luck_policy) + 1) % len(names)]

    def _let_the_ai(self) -> None:
        if (view := self._view) and view.decision:
            self._commit({view.decision.unit: make_bot("rows", seed=self._scene.battle.seed)(view)})

    def _type(self) -> None:
        scene, decision = self._scene, self._scene.battle.pending
        if decision:
            prompt = Prompt(
                scene.app,
                f"{self.stage.field.units[decision.unit].name}'s order",
                "Such as: Use flare at hound combo launch",
                "",
                lambda text: scene.battle.why_not(text) or "",
                lambda text: self._commit({decision.unit: text}),
            )
            scene.app.open(prompt)

    def commands(self) -> Sequence[Command]:
        chooser = self.chooser
        cursor = chooser.cursor if chooser and chooser.aiming else None
        about = self._attended() or (cursor.id if cursor else self.stage.field.turn.unit or "")
        commands = [Command("sheet", "", partial(self._inspect, about), ("i",)), self.luck_switch()]
        if chooser is None:
            return commands
        entries, tabs = chooser.tabs[chooser.tab], list(chooser.tabs)
        for key, (dx, dy) in ARROWS.items():
            if chooser.aiming:
                run = partial(chooser.move_cursor, dx + dy)
            elif dx:
                run = partial(chooser.open_tab, tabs[(tabs.index(chooser.tab) + dx) % len(tabs)])
            else:
                run = partial(chooser.point_at, chooser.index + dy)
            commands.append(Command(key, "", run, (key,)))
        for index, entry in enumerate(entries):
            keys = (str(index + 1), *["return"] * (index == chooser.index))
            commands.append(
                Command(entry.id, "", partial(chooser.choose, index), keys, refusal=entry.refusal)
            )
        for index, entry in enumerate(chooser.tabs.get("tactics", ())):
            if entry.id in ("defend", "reposition"):
                commands.append(
                    Command(
                        entry.id,
                        "",
                        partial(self._use_tactic, chooser, index),
                        (entry.id[0],),
                        refusal=entry.refusal,
                    )
                )
        if chooser.aiming:
            commands.append(Command("cancel", "", chooser.cancel, ("escape", "backspace")))
        return [*commands, *chooser.options(), *self.helpers()]

    def _use_tactic(self, chooser: Chooser, index: int) -> None:
        chooser.open_tab("tactics")
        chooser.choose(index)

    def paint(self, canvas: Canvas) -> None:
        self.screen.paint(canvas)

    def on_press(self, point: Point, button: int) -> None:
        if button == 3 and self.chooser and self.chooser.aiming:
            self.chooser.cancel()
        elif button == 3 and (unit := self._attended()):
            self._inspect(unit)

    def on_release(self, point: Point, button: int) -> None:
        pass

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        if (chooser := self.chooser) is None:
            return
        kind, _, index = (self._scene.attended or "").partition(":")
        if kind == "entry" and not chooser.aiming and int(index) != chooser.index:
            chooser.point_at(int(index))
        chooser.hover(self._attended())

    def on_wheel(self, across: int, down: int) -> None:
        over_party = self.screen.layout.party.collidepoint(self._scene.pointer)
        (self.screen.party_scroll if over_party else self.screen.menu_scroll).by(down)


make_view = RowsView
