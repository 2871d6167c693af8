"""A new run: its path, its difficulty, its party, its ordeals and its seed."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from game.campaign.heroes.party import ready_party
from game.campaign.model import models
from game.campaign.run.history import lacking
from game.ui.battle.views import view_module
from game.ui.host import AppHost, AppScene
from game.ui.kit.campaign_art import paint_art, paint_scenery, stage_of
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, BUTTON, DIM, EDGE, FAINT, GOLD, INK, PANEL, TEXT
from game.ui.kit.prompt import Prompt
from game.ui.kit.widgets import Command, button, portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.creation import CreationScene
from game.ui.screens.campaign.past_runs import runs_of
from game.ui.screens.campaign.run_plan import RunPlan, begin
from systems.core.text import capitalized, count

_LABEL, _GAP = 26, 8


def _ordeal_facts(ordeal: models.Ordeal) -> str:
    facts = (
        f"foes have {ordeal.strength}% strength" if ordeal.strength != 100 else "",
        f"{count(-ordeal.lanterns, 'lantern')} fewer" if ordeal.lanterns else "",
        f"rests heal {ordeal.healing}% as much" if ordeal.healing != 100 else "",
        f"the {ordeal.enemy} AI" if ordeal.enemy else "",
    )
    return capitalized(", ".join(filter(None, facts)))


class NewRunScene(AppScene):
    def __init__(self, app: AppHost, plan: RunPlan) -> None:
        super().__init__(app)
        self.plan, self._campaign, self._file = plan, plan.campaign, plan.campaign.file
        self._runs = runs_of(app.progress.now, plan.campaign)
        self.focus = "begin"

    def press(self, target: Target) -> None:
        super().press(target)
        self.regions.clear()

    def paint(self, canvas: Canvas) -> None:
        canvas.baked(self.regions, "screen", canvas.rect, self.plan.seed, self._paint_all)

    def _paint_all(self, canvas: Canvas) -> None:
        stage, file = stage_of(canvas), self._file
        paint_scenery(canvas, self._campaign.acts(self.plan.path)[0].backdrop)
        back = Command("back", "Back", partial(self.app.router.campaign, self._campaign), ("escape",), "back")
        button(canvas, FRect(stage.x + 12, stage.y + 12, 124, 34), back)
        canvas.text("A NEW RUN", stage.x + 156, stage.y + 29, 26, TEXT, "display", outlined=True)
        advice = "It is ready to begin. Change whatever you like."
        canvas.text(advice, stage.x + 318, stage.y + 31, 16, GOLD, outlined=True)
        rows: list[tuple[str, Iterable[str], float, Callable[[Canvas, FRect, str], None]]] = [
            ("Path", file.path or [""], 140, self._paint_path),
            ("Difficulty", file.difficulty, 88, self._paint_difficulty),
            ("Party", ["", *file.company], 142, self._paint_company),
            ("Ordeals: take on any, or none", file.ordeal, 100, self._paint_ordeal),
        ]
        y = stage.y + (50 if file.ordeal else 100)
        for label, keys, height, paint in rows:
            if keys := list(keys):
                canvas.text(label.upper(), stage.x + 14, y + 14, 14, GOLD, "display", outlined=True)
                pitch = (stage.width - 24 + _GAP) / len(keys)
                for column, key in enumerate(keys):
                    paint(canvas, FRect(stage.x + 12 + column * pitch, y + _LABEL, pitch - _GAP, height), key)
                y += _LABEL + height + 5
        self._paint_foot(canvas, FRect(stage.x + 12, stage.y + 656, stage.width - 24, 52))

    def _paint_foot(self, canvas: Canvas, rect: FRect) -> None:
        tip = "Names, classes, races, first deaths and stats."
        edit = Command("edit", "Change the heroes", self._edit_party, icon="team", tip=tip)
        button(canvas, FRect(rect.x, rect.y + 6, 220, 40), edit, size=15)
        tip = "The same seed draws the same map."
        seed = Command("seed", f"Seed {self.plan.seed}", self._ask_seed, icon="pencil", tip=tip)
        button(canvas, FRect(rect.x + 228, rect.y + 6, 240, 40), seed, size=15)
        go = Command("begin", "BEGIN THE RUN", partial(begin, self.app, self.plan), ("return",), "stairs")
        button(canvas, FRect(rect.right - 308, rect.y, 308, rect.height), go, True, 20)

    def _paint_choice(
        self, canvas: Canvas, rect: FRect, command: Command, is_on: bool, room: float, radius: float = 9
    ) -> None:
        """A card's ground, name and mark: round for one of several, square for any number."""
        canvas.panel(rect, GOLD if is_on else EDGE, BUTTON if is_on else PANEL, PANEL, line=2 if is_on else 1)
        if command.refusal:
            canvas.icon("lock", rect.x + 22, rect.y + 22, 18, DIM)
        else:
            mark = FRect(rect.x + 13, rect.y + 13, 18, 18)
            canvas.box(mark, GOLD if is_on else INK, GOLD if is_on else DIM, radius, 1.5)
        color, size = DIM if command.refusal else TEXT, 19 if rect.width > 260 else 15
        canvas.text(command.label, rect.x + 38, rect.y + 22, size, color, "display", room=room - 46)
        canvas.targets.append(command.target(rect))

    def _paint_path(self, canvas: Canvas, rect: FRect, key: str) -> None:
        campaign, acts = self._campaign, self._campaign.acts(key)
        path = self._file.path.get(key) or models.Path(name=self._file.title, text=self._file.text)
        rule_sets = words.rule_sets_on(campaign, key)
        titles = [view_module(rules).TITLE for rules in rule_sets]
        choose = partial(setattr, self.plan, "path", key)
        command = Command(f"path:{key}", path.name, choose, tip=words.lines(path.name, ", ".join(titles)))
        self._paint_choice(canvas, rect, command, key == self.plan.path, rect.width - 124)
        length = f"{count(len(acts), 'act')} · {count(sum(len(act.floors) for act in acts), 'stop')}"
        canvas.text(length, rect.right - 14, rect.y + 23, 14, GOLD, "medium", 1, 112)
        canvas.paragraph(path.text, rect.x + 14, rect.y + 42, rect.width - 28, 15, DIM, 3)
        if sum(canvas.measure(title, 13) + 28 for title in titles) > rect.width - 20:
            titles = [""] * len(titles)
        x = rect.x + 14
        for rules, title in zip(rule_sets, titles, strict=True):
            canvas.icon(words.rules_icon(rules), x + 8, rect.bottom - 19, 16, GOLD)
            x += 28 + canvas.text(title, x + 19, rect.bottom - 19, 13)

    def _paint_difficulty(self, canvas: Canvas, rect: FRect, key: str) -> None:
        grade = self._file.difficulty[key]
        lit = max(1, grade.lanterns + sum(self._file.ordeal[each].lanterns for each in self.plan.ordeals))
        tip = words.lines(
            grade.name,
            f"Foes have {grade.strength}% strength, and the {grade.enemy} AI.",
            f"Lanterns: {lit}. {words.lantern_rule(self._file.house)}",
        )
        choose = partial(setattr, self.plan, "difficulty", key)
        command = Command(f"difficulty:{key}", grade.name, choose, tip=tip)
        self._paint_choice(canvas, rect, command, key == self.plan.difficulty, rect.width - 140)
        for lantern in range(grade.lanterns):
            x = rect.right - 24 - (grade.lanterns - 1 - lantern) * min(22, 120 / grade.lanterns)
            paint_art(canvas, "life-lantern" if lantern < lit else "dead-lantern", x, rect.y + 23, 28)
        canvas.paragraph(grade.text, rect.x + 14, rect.y + 42, rect.width - 28, 15, DIM, 2)

    def _paint_company(self, canvas: Canvas, rect: FRect, key: str) -> None:
        company, is_on = self._file.company.get(key), key == self.plan.company
        party = ready_party(self._campaign, key)
        name, text = (company.name, company.text) if company else ("The first party", "")
        if is_on and self.plan.party != party:
            name, text, party = "Your own party", "", self.plan.party
        lack = lacking(self._campaign, company.needs, self._runs) if company else ""
        who = [f"{hero.name}, {self._file.calling[hero.calling].name}" for hero in party]
        choose = partial(self._choose_company, key)
        command = Command(f"company:{key}", name, choose, tip=words.lines(name, text, *who), refusal=lack)
        self._paint_choice(canvas, rect, command, is_on, rect.width)
        size = min(48, (rect.width - 24) / 4 - 4)
        for number, hero in enumerate(party):
            at = FRect(rect.x + 14 + number * (size + 5), rect.y + 41, size, size)
            portrait(canvas, hero.figure, "player", at, faded=bool(lack))
        classes = ", ".join(self._file.calling[hero.calling].name for hero in party)
        self._paint_note(
            canvas, FRect(rect.x + 14, rect.y + 47 + size, rect.width - 28, 0), 2, lack, text, classes
        )

    def _paint_ordeal(self, canvas: Canvas, rect: FRect, key: str) -> None:
        ordeal = self._file.ordeal[key]
        lack, facts = lacking(self._campaign, ordeal.needs, self._runs), _ordeal_facts(ordeal)
        tip, toggle = words.lines(ordeal.name, ordeal.text, facts), partial(self._toggle, key)
        command = Command(f"ordeal:{key}", ordeal.name, toggle, tip=tip, refusal=lack)
        self._paint_choice(canvas, rect, command, key in self.plan.ordeals, rect.width, radius=3)
        self._paint_note(
            canvas, FRect(rect.x + 14, rect.y + 39, rect.width - 28, 0), 3, lack, ordeal.text, facts
        )

    def _paint_note(self, canvas: Canvas, at: FRect, most: int, lack: str, text: str, short: str) -> None:
        """What unlocks it comes first, and then its text, or a shorter one if that is too long."""
        y = at.y
        if lack:
            y += canvas.paragraph(lack, at.x, y, at.width, 14, ALARM, most)
            most -= len(canvas.wrap(lack, at.width, 14))
        fitting = (each for each in (text, short) if each and len(canvas.wrap(each, at.width, 13)) <= most)
        if shown := next(fitting, ""):
            canvas.paragraph(shown, at.x, y, at.width, 14, FAINT if lack else DIM, most)

    def _choose_company(self, key: str) -> None:
        if key != self.plan.company:
            self.plan.company, self.plan.party = key, ready_party(self._campaign, key)

    def _toggle(self, key: str) -> None:
        self.plan.ordeals = sorted({key} ^ set(self.plan.ordeals))

    def _edit_party(self) -> None:
        self.app.show(
            CreationScene(self.app, self.plan, lambda: self.app.show(NewRunScene(self.app, self.plan)))
        )

    def _ask_seed(self) -> None:
        def why_not(text: str) -> str:
            is_number = re.fullmatch(r"\s*-?\d{1,18}\s*", text)
            return "" if is_number else "a seed is a whole number of at most 18 digits"

        def accept(text: str) -> None:
            self.plan.seed = int(text)

        self.app.open(Prompt(self.app, "Seed", "Such as 1234", str(self.plan.seed), why_not, accept))
