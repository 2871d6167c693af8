"""The view of a row battle."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from components.flow import Decision
from game.battle import View
from game.mechanics.sanity.rows import insane_attacks
from game.ui.battle.rows.choices import OUTCOME_NAMES, PASS_ON
from game.ui.battle.rows.chooser import RowsChooser
from game.ui.battle.rows.controls import controls
from game.ui.battle.rows.luck import POLICIES, is_worth_asking
from game.ui.battle.rows.prospects import prospects
from game.ui.battle.rows.screen import RowsScreen, paint_thumbnail
from game.ui.battle.rows.stage import Stage, statuses_of
from game.ui.battle.rows.words import passages
from game.ui.battle.shared.dice import Reading, plain_reading, read_faces
from game.ui.battle.shared.sheet import SheetPage
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.stage.overlays import OVERLAYS, Prospect
from game.ui.battle.stage.view import StageView
from game.ui.kit.palette import ALLY, FAINT, GOLD, MADNESS, SP
from game.ui.kit.widgets import Command
from systems.core.events import Rolled
from systems.rows.acts import in_progress
from systems.rows.narration import spoils
from systems.rows.state import RowsState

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
TITLE = "SEED"
SUMMARY = "Two rows a side, taking turns one unit at a time."
UNIT_EDITOR = None
OPPONENTS = {
    "easy": "Monsters fight without much of a plan.",
    "casual": "Monsters hit hard at the weakest, and set up no combos.",
    "normal": "Monsters set up combos, pick on the weak, and guard their back row.",
}
_OUTCOME_COLORS = {"miss": FAINT, "hit": ALLY, "critical": GOLD, "burst": SP}


class RowsView(StageView[RowsState, Stage, RowsChooser]):
    example = "Use ABILITY at TARGET combo launch"

    def __init__(self, scene: BattleHost) -> None:
        super().__init__(scene, Stage(scene.battle.observe("player"), statuses_of(scene.fight.scenario)))
        self._luck_settled = 0
        self.luck_policy = next(iter(POLICIES))
        self.screen = RowsScreen(scene, self)

    @property
    def summary(self) -> str:
        rewards = self.stage.rewards
        return super().summary + (f" · {spoils(rewards)}" if rewards else "")

    def result_notes(self) -> Mapping[str, str]:
        won = self.scene.battle.result()["rewards"]
        recovery = won["recovery"] if won else {}
        return {hero: f"Goes on: {bars['hp']} HP, {bars['mp']} MP" for hero, bars in recovery.items()}

    def make_chooser(self, view: View) -> RowsChooser | None:
        assert view.decision
        asked = view.observation.units[view.decision.unit]
        # A spell that hits several heroes asks each of them, but the player answers only once.
        settled = self._luck_settled and self._luck_settled == self._rolls_so_far()
        if view.decision.kind == "luck" and (
            settled or not is_worth_asking(self.scene.battle, view.observation, asked, self.luck_policy)
        ):
            self.commit({})
            return None
        chooser = RowsChooser(
            self.stage.state, view.decision, partial(self.commit_for, view), self._last_target
        )
        if chooser.has_a_choice or chooser.usage:
            return chooser
        chooser.choose(chooser.index)
        return None

    def commit(self, orders: Mapping[str, str]) -> None:
        if self.chooser and self.chooser.decision.kind == "luck" and self.chooser.entry.id != PASS_ON:
            self._luck_settled = self._rolls_so_far()
        super().commit(orders)

    def _rolls_so_far(self) -> int:
        return sum(isinstance(event, Rolled) for event in self.scene.battle.events)

    def read_die(self, decision: Decision) -> Reading:
        if decision.purpose == "madness":
            field = self.scene.battle.observe(None)
            names = [field.units[order.targets[0]].name for order in insane_attacks(field)]
            return read_faces("an insane attack", decision.sides, lambda face: (names[face - 1], MADNESS))
        if decision.purpose != "hit":
            return plain_reading(decision)
        usage = in_progress(self.scene.battle.observe(None))

        def meaning(face: int) -> tuple[str, str]:
            outcome = usage.outcome(face, 0)
            return OUTCOME_NAMES[outcome], _OUTCOME_COLORS[outcome]

        return read_faces(usage.name, decision.sides, meaning)

    def spots(self) -> Mapping[str, FRect]:
        return {**super().spots(), "phases": self.screen.layout.phases, "momentum": self.screen.layout.corner}

    def inspect(self, unit: str) -> None:
        scene, units = self.scene, [unit for unit in self.stage.state.units.values() if unit.present]
        scene.app.open(SheetPage(scene.app, units, unit, partial(passages, round_number=self.turn)))

    def prospects(self, unit: str) -> Mapping[str, Prospect]:
        return prospects(self.stage.state, unit)

    def switches(self) -> list[Command]:
        label = f"Luck prompts: {self.luck_policy}"
        tip = f"The game asks about Luck {POLICIES[self.luck_policy]}."
        return [Command("luck-policy", label, self._next_luck_policy, ("u",), "luck", tip)]

    def _next_luck_policy(self) -> None:
        names = list(POLICIES)
        self.luck_policy = names[(names.index(self.luck_policy) + 1) % len(names)]

    def commands(self) -> list[Command]:
        tactics = self.chooser.tabs.get("tactics", ()) if self.chooser else ()
        return super().commands() + [
            Command(entry.id, "", partial(self._use_tactic, index), (entry.id[0],), refusal=entry.refusal)
            for index, entry in enumerate(tactics)
            if entry.id in ("defend", "reposition")
        ]

    def _use_tactic(self, index: int) -> None:
        if chooser := self.chooser:
            chooser.open_tab("tactics")
            chooser.choose(index)


make_view = RowsView
