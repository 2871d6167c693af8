"""Changes to the selected unit's plan, each refused with the rules' own reason."""

from collections.abc import Callable
from functools import cache, partial

from components.grid import BREAKABLE, STRUCTURE, Plan, Square
from game.ai.zobo.heroes.click import Manner
from game.desk.everyday_orders import in_notation
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.kit.prompt import Prompt
from game.ui.kit.tasks import spread
from game.ui.kit.widgets import Command
from systems.core.orders import OrderRefused
from systems.core.text import fold
from systems.mechanics.sanity import cures
from systems.zobo.board import GridUnit
from systems.zobo.geometry import steps_apart, tile
from systems.zobo.notation import write
from systems.zobo.squares import square_name

Edit = Callable[[], Plan]


class Editor:
    def __init__(self, scene: BattleHost, drafts: PlanEditor) -> None:
        self._scene, self._drafts = scene, drafts

    def apply(self, edit: Edit) -> None:
        try:
            self._drafts.set(spread(edit) if self._scene.is_live else edit())
        except OrderRefused as refusal:
            self._scene.app.scene.toast(str(refusal))

    def _edit(
        self,
        name: str,
        label: str,
        edit: Edit,
        keys: tuple[str, ...] = (),
        icon: str = "",
        tip: str = "",
        turn: int = 0,
    ) -> Command:
        return Command(
            name, label, partial(self.apply, edit), keys, icon, tip, self._drafts.why_not(edit), turn=turn
        )

    def targets(self) -> list[GridUnit]:
        """Whom the selected unit could go for, nearest first, with things last."""
        drafts = self._drafts
        found = [unit for unit in drafts.observation.on_field() if self.can_target(unit)]
        at = drafts.preview.tracks[drafts.selected][-1]
        return sorted(
            found,
            key=lambda unit: (unit.side == "neutral", steps_apart(at, drafts.preview.tracks[unit.id][-1])),
        )

    def can_target(self, target: GridUnit) -> bool:
        unit = self._drafts.unit
        return target.side != unit.side or (
            unit.side == "player" and cures(unit, target, unit.sheet.weapon.attack.color)
        )

    def attack(self, target: str | Square, manner: Manner = "careful") -> None:
        drafts = self._drafts

        def edit() -> Plan:
            plan = drafts.attacking(target, manner=manner)
            if not drafts.reaches(plan, target):
                far = f"{drafts.unit.name} cannot reach it this turn, and gets ready for the next"
                self._scene.toast(drafts.why_no_hit(target) or far)
            return plan

        self.apply(edit)

    def walk(self, goal: Square) -> None:
        drafts = self._drafts

        def edit() -> Plan:
            plan, arrives = drafts.walking(goal)
            if plan.steps[: len(drafts.before_cursor)] != drafts.before_cursor:
                self._scene.toast("The last attacks were dropped to make room for the move")
            elif not arrives:
                self._scene.toast(f"{drafts.unit.name} goes as far as this turn's moves allow")
            return plan

        self.apply(edit)

    def is_breakable(self, square: Square) -> bool:
        kind = tile(self._drafts.observation.rows, square)
        return kind in BREAKABLE or (
            kind == STRUCTURE and self._drafts.unit.sheet.weapon.attack.reach.extreme
        )

    def take_ai_plan(self) -> None:
        self._scene.mark_helped("plan")
        self.apply(self._drafts.suggested)

    def plan_the_rest(self) -> None:
        drafts = self._drafts
        selected = drafts.selected
        # Slow weapons last: they need to know in which steps the others keep the turn open.
        units = drafts.observation.units
        for unit in sorted(drafts.unplanned, key=lambda unit: units[unit].sheet.weapon.speed == "slow"):
            drafts.selected = unit
            self.take_ai_plan()
        drafts.selected = selected

    def _type(self) -> None:
        drafts = self._drafts
        noun = "orders" if isinstance(drafts, Drafts) else "guessed orders"
        abilities = [ability.name for ability in drafts.unit.sheet.abilities]
        names = [unit.name for unit in drafts.observation.on_field()]

        @cache
        def read(text: str) -> Plan:
            return drafts.read(in_notation(text, square_name(drafts.unit.at), abilities, names))

        def reading(text: str) -> str:
            orders = write(read(text))
            return "Legal" if fold(orders) == fold(text) else f"Reads as: {orders or 'Pass'}"

        prompt = Prompt(
            self._scene.app,
            f"{drafts.unit.name}'s {noun}",
            "Such as 'Move Down * 2, Delay, Attack Left', or 'go to C4 and hit right'",
            write(drafts.plan),
            lambda text: drafts.why_not(partial(read, text)),
            lambda text: self.apply(partial(read, text)),
            fine=reading,
        )
        self._scene.app.open(prompt)
