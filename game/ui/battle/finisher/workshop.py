"""The attack builder before a fight: make, change, demote and save a fighter's attacks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from components.finisher import Attack, FinisherRules
from game.edit import saved_attacks
from game.errors import ScenarioError
from game.platform.files import user_folder, write_safely
from game.platform.tracked import update_file
from game.scenario.finisher.format import house_of
from game.scenario.scenario import Scenario
from game.ui.battle.finisher.builder import CONTROLS_WIDTH, HEIGHT, Builder, paint_switch
from game.ui.battle.finisher.words import attack_icon, attack_text, tier_name
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, GOLD, PANEL, TEXT
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import Scene, SceneStack
from game.ui.kit.widgets import Command, Scroll, button, icon_button
from systems.core.text import count
from systems.finisher import attacks

MOST_ATTACKS, LONGEST_NAME = 12, 40
_LIST_WIDTH, _LINE = 250, 38


def _tier_figure(attack: Attack, house: FinisherRules) -> tuple[str, str, str]:
    """The readout's last card: its name, its figure and its working."""
    if attack.tier == "finisher":
        threshold = attacks.threshold(attack, house)
        return "Threshold", f"±{threshold}", "The Morale that it needs, in triumph or in desperation."
    tier = tier_name(attack).split()[0]
    if attack.demoted:
        return "Tier", tier, "It keeps five flags, and pays extra above level 10."
    return "Tier", tier, f"{count(attacks.allotment(attack), 'flag slot')}. It needs no Morale."


class Workshop(Scene):
    backdrop = "dimmed"

    def __init__(
        self, app: SceneStack, fight: Scenario, unit: dict[str, Any], done: Callable[[dict[str, Any]], object]
    ) -> None:
        super().__init__(app)
        self._unit, self._done, self._path = unit, done, user_folder() / "attacks.toml"
        tables = unit.get("attacks", ())
        self._written = {saved_attacks.from_table({**table, "if": None}): table for table in tables}
        # The builder has no part for a condition, so a changed attack keeps its own.
        self._conditions = {table["id"]: {"if": table["if"]} for table in tables if "if" in table}
        self.attacks, self.number = list(self._written), 0
        self._scrolls, self.note, self._warned = (Scroll(), Scroll()), ("", DIM), False
        self._saved: list[Attack] = []
        self._guarded(self._read_saved)
        if not self.attacks:
            self.attacks.append(self._fresh())
        self.builder = Builder(self.attacks[0], house_of(dict(dict(fight.header)["house"] or ())), self._keep)

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except ScenarioError as error:
            self.note = str(error).splitlines()[0], ALARM

    def _read_saved(self) -> None:
        self._saved = saved_attacks.saved(self._path)

    def _save(self) -> None:
        attack = self.builder.attack

        def with_attack() -> bytes:
            nonlocal attack
            now = {each.name: each for each in saved_attacks.saved(self._path)}
            # Its namesake was saved or edited elsewhere since this screen read the file.
            if attack.name in now and now[attack.name] not in self._saved:
                names = (f"{attack.name[: LONGEST_NAME - 4]} {number}" for number in range(2, len(now) + 3))
                attack = replace(attack, name=next(name for name in names if name not in now))
            return saved_attacks.with_attack(self._path, attack).encode()

        path = update_file(self._path, with_attack, write_safely)
        # Only this attack counts as seen, so that a change to another is still not saved over.
        fresh = [each for each in saved_attacks.saved(self._path) if each.name == attack.name]
        self._saved = list({each.name: each for each in (*self._saved, *fresh)}.values())
        if attack.name == self.builder.attack.name:
            self.note = f"Saved in {path}", ALLY
        else:
            self.note = f"That name was saved elsewhere meanwhile, so yours is {attack.name}, in {path}", GOLD
            self.attacks[self.number] = self.builder.attack = attack

    def _keep(self, attack: Attack) -> None:
        self.attacks[self.number], self._warned = attack, False

    def _select(self, number: int) -> None:
        self.number = min(number, len(self.attacks) - 1)
        self.builder.attack = self.attacks[self.number]
        self._scrolls[0].reveal(self.number)

    def _fresh(self) -> Attack:
        key = saved_attacks.id_for("New attack", [attack.id for attack in self.attacks])
        return Attack(id=key, name=key.replace("-", " ").capitalize(), tier="special", level=5)

    def _add(self, attack: Attack | None = None) -> None:
        attack = attack or self._fresh()
        self.attacks.append(
            replace(attack, id=saved_attacks.id_for(attack.name, [other.id for other in self.attacks]))
        )
        self._select(len(self.attacks))

    def _remove(self) -> None:
        del self.attacks[self.number]
        self._select(self.number)

    def _rename(self) -> None:
        def why_not(name: str) -> str:
            return (
                "" if 0 < len(name.strip()) <= LONGEST_NAME else f"a name has 1 to {LONGEST_NAME} characters"
            )

        def accept(name: str) -> None:
            taken = [attack.id for attack in self.attacks if attack is not self.builder.attack]
            self.builder.change(name=name.strip(), id=saved_attacks.id_for(name, taken))

        self.app.open(Prompt(self.app, "The attack's name", "", self.builder.attack.name, why_not, accept))

    def _set_tier(self, tier: str) -> None:
        if tier != self.builder.attack.tier:
            self.builder.change(tier=tier, demoted=False, threshold=None)

    def _demote(self, lowered: bool) -> None:
        self._keep(attacks.demote(self.builder.attack, lowered))
        self._select(self.number)

    @property
    def _problem(self) -> str:
        return next((f"{a.name}: {problem}" for a in self.attacks for _, problem in attacks.problems(a)), "")

    def _finish(self) -> None:
        self.app.close(self)
        tables = [
            self._written.get(a)
            or {"id": a.id, **saved_attacks.to_table(a), **self._conditions.get(a.id, {})}
            for a in self.attacks
        ]
        self._done({**self._unit, "attacks": tables})

    def _leave(self) -> None:
        if self._warned or self.attacks == list(self._written):
            self.app.close(self)
        else:
            self._warned = True
            self.note = ("Cancel again to drop these changes, or press Done to keep them.", ALARM)

    def on_wheel(self, across: int, down: int) -> None:
        self._scrolls[self.pointer[1] > self.app.canvas.rect.centery + 50].by(down)

    def paint(self, canvas: Canvas) -> None:
        rect = FRect(0, 0, 1236, HEIGHT + 172)
        rect.center = canvas.rect.center
        key = *self.attacks, self.number, *self._saved, self.note, *(each.first for each in self._scrolls)
        canvas.baked(self.regions, "all", rect, key, lambda inner: self._paint(inner, rect), True)

    def _paint(self, canvas: Canvas, rect: FRect) -> None:
        builder, attack = self.builder, self.builder.attack
        x, y, foot = rect.x + _LIST_WIDTH + 42, rect.y + 108, rect.bottom - 54
        canvas.panel(rect, GOLD, line=1.5)
        canvas.text(
            f"{self._unit['name']}'s attacks".upper(), rect.x + 20, rect.y + 28, 22, GOLD, "display", room=900
        )
        self._paint_lists(canvas, FRect(rect.x + 20, rect.y + 58, _LIST_WIDTH, rect.height - 78))
        used = canvas.text(attack.name, x, y - 34, 22, TEXT, "medium", room=250)
        rename = Command("rename", "Rename", self._rename, ("r",), "pencil")
        icon_button(canvas, FRect(x + used + 10, y - 47, 28, 26), rename)
        tiers = FRect(x + 308, y - 48, 296, 28)
        paint_switch(canvas, tiers, "tier", list(attacks.TIER_NAMES), attack.tier, self._set_tier)
        builder.paint_controls(canvas, x, y)
        more = _tier_figure(attack, builder.house)
        builder.paint_readout(canvas, x + CONTROLS_WIDTH + 20, y, more, builder.problem)
        refusal = builder.problem if attack.tier == "finisher" else "only a Finisher can be demoted"
        for place, (label, lowered) in enumerate((("Demote as it is", False), ("Demote, lowered", True))):
            tip = f"It becomes a Special\n{attack_text(attacks.demote(attack, lowered), builder.house)}"
            command = Command(
                f"demote:{place}", label, partial(self._demote, lowered), tip=tip, refusal=refusal
            )
            button(canvas, FRect(x + CONTROLS_WIDTH + 20 + place * 152, y - 48, 148, 28), command)
        run = partial(self._guarded, self._save)
        save = Command("save", "Save for other fights", run, ("s",), "save", refusal=builder.problem)
        button(canvas, FRect(x, foot, 216, 38), save)
        canvas.paragraph(self.note[0], x + 226, foot + 1, CONTROLS_WIDTH - 216, 14, self.note[1], most=2)
        cancel = Command("cancel", "Cancel", self._leave, ("escape",))
        button(canvas, FRect(rect.right - 320, foot, 124, 38), cancel)
        done = Command("done", "DONE", self._finish, ("return",), refusal=self._problem)
        button(canvas, FRect(rect.right - 188, foot, 168, 38), done, True, 17)

    def _paint_lists(self, canvas: Canvas, area: FRect) -> None:
        is_full = len(self.attacks) >= MOST_ATTACKS
        full = f"a fighter takes at most {MOST_ATTACKS} attacks from here" if is_full else ""
        own = FRect(area.x, area.y, area.width, 7 * _LINE)
        for place, number in enumerate(self._scrolls[0].fit(7, len(self.attacks))):
            row = FRect(own.x, own.y + place * _LINE, own.width - 8, _LINE - 3)
            target = Target(f"attack:{number}", row, partial(self._select, number))
            self._paint_line(canvas, target, self.attacks[number], number == self.number)
        self._scrolls[0].draw(canvas, "attacks", FRect(own.right - 4, own.y, 4, own.height))
        new = Command("new", "New", self._add, ("n",), "plus", refusal=full)
        button(canvas, FRect(own.x, own.bottom + 4, 118, 30), new)
        last = "a fighter keeps at least one attack" if len(self.attacks) == 1 else ""
        remove = Command("remove", "Remove", self._remove, (), "trash", refusal=last)
        button(canvas, FRect(own.x + 124, own.bottom + 4, 118, 30), remove)
        y = own.bottom + 72
        canvas.text("SAVED ATTACKS", area.x, y - 14, 13, DIM, "display")
        if not self._saved:
            canvas.paragraph(
                "What you save is listed here, to give to any fighter.", area.x, y, area.width - 8, 14, DIM
            )
        for place, number in enumerate(self._scrolls[1].fit(5, len(self._saved))):
            attack, row = self._saved[number], FRect(area.x, y + place * _LINE, area.width - 8, _LINE - 3)
            tip = f"Give {attack.name} to this fighter\n{attack_text(attack, self.builder.house)}"
            target = Target(f"saved:{number}", row, partial(self._add, attack), tip=tip, refusal=full)
            self._paint_line(canvas, target, attack, False)
        self._scrolls[1].draw(canvas, "saved", FRect(area.right - 4, y, 4, 5 * _LINE))

    def _paint_line(self, canvas: Canvas, target: Target, attack: Attack, lit: bool) -> None:
        row = target.rect
        canvas.box(row, GOLD if lit else PANEL, GOLD if lit else EDGE, 4, opacity=0.16 if lit else 1)
        icon, color = ("warning", ALARM) if any(attacks.problems(attack)) else attack_icon(attack)
        canvas.icon(icon, row.x + 17, row.centery, 17, color)
        used = canvas.text(
            f"{tier_name(attack).split()[0]} {attack.level}", row.right - 8, row.centery, 13, DIM, align=1
        )
        canvas.text(attack.name, row.x + 33, row.centery, 15, TEXT, "medium", room=row.width - 46 - used)
        canvas.targets.append(target)
