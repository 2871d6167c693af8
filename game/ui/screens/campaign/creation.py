"""Making a party of your own."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.campaign.heroes.party import HeroDraft, new_hero, points_left, ready_party, why_not_change
from game.campaign.heroes.profile import Profile
from game.campaign.heroes.wounds import Bars
from game.campaign.model.state import BARS
from game.ui.host import AppHost, AppScene
from game.ui.kit.campaign_art import paint_scenery, paint_thing, stage_of
from game.ui.kit.campaign_looks import STAT_ICONS
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALLY, DIM, EDGE, GOLD, INK, TEXT
from game.ui.kit.prompt import Prompt
from game.ui.kit.widgets import Command, bar, button, icon_button, shadow
from game.ui.screens.campaign import words
from game.ui.screens.campaign.run_plan import RunPlan, begin
from systems.zobo.stats import actions_for

STEP, LONGEST_NAME = 5, 24


class CreationScene(AppScene):
    def __init__(self, app: AppHost, plan: RunPlan, back: Callable[[], object]) -> None:
        super().__init__(app)
        campaign = plan.campaign
        self._plan, self._campaign, self._file, self._back = plan, campaign, campaign.file, back
        # The plan's own list, changed in place.
        self.party = plan.party
        looks = (figure for calling in self._file.calling.values() for figure in calling.figures)
        worn = (hero.figure for hero in (*ready_party(campaign, plan.company), *self.party))
        self._figures = [*dict.fromkeys((*self._file.figures, *worn, *looks))]
        # The heroes whose figures were picked, and so no longer follow their classes.
        self._own_looks: set[int] = set()
        self.focus = "begin"

    def press(self, target: Target) -> None:
        super().press(target)
        self.regions.clear()

    def paint(self, canvas: Canvas) -> None:
        key = tuple(draft.name for draft in self.party)
        canvas.baked(self.regions, "screen", canvas.rect, key, self._paint_all)

    def _paint_all(self, canvas: Canvas) -> None:
        stage = stage_of(canvas)
        paint_scenery(canvas, self._file.act[0].backdrop)
        back = Command("back", "Back", self._back, ("escape",), "back")
        button(canvas, FRect(stage.x + 12, stage.y + 12, 124, 34), back)
        canvas.text("THE PARTY", stage.x + 156, stage.y + 29, 26, TEXT, "display", outlined=True)
        advice = "These are ready to go. Change whatever you like."
        canvas.text(advice, stage.x + 310, stage.y + 31, 16, GOLD, outlined=True)
        reset = Command("ready", "The ready party", self._reset, icon="undo")
        button(canvas, FRect(stage.right - 360, stage.y + 12, 176, 34), reset)
        shuffle = Command("shuffle", "Surprise me", self._shuffle, icon="dice")
        button(canvas, FRect(stage.right - 176, stage.y + 12, 164, 34), shuffle)
        for number, draft in enumerate(self.party):
            x = stage.centerx + (number - len(self.party) / 2) * 316 + 4
            self._paint_hero(canvas, FRect(x, stage.y + 76, 308, 548), number, draft)
        go = Command("begin", "BEGIN THE RUN", partial(begin, self.app, self._plan), ("return",), "stairs")
        button(canvas, FRect(stage.right - 320, stage.y + 656, 308, 52), go, True, 20)

    def _paint_hero(self, canvas: Canvas, rect: FRect, number: int, draft: HeroDraft) -> None:
        file, calling = self._file, self._file.calling[draft.calling]
        canvas.panel(rect)
        canvas.glow(rect.centerx, rect.y + 104, 100, ALLY, 0.14)
        shadow(canvas, rect.centerx, rect.y + 172, 44)
        canvas.figure(draft.figure, rect.centerx, rect.y + 172, 176, Pose(facing="right"))
        self._paint_arrows(
            canvas, FRect(rect.x + 12, rect.y + 70, rect.width - 24, 34), number, "figure", self._figures
        )
        for x, key in ((rect.x + 36, calling.weapon), (rect.right - 36, calling.suit)):
            paint_thing(canvas, self._campaign, key, x, rect.y + 152, 44)
            at = FRect(x - 22, rect.y + 130, 44, 44)
            canvas.tip(f"kit:{number}:{key}", at, words.thing_tip(self._campaign, key))
        ask = partial(self._ask_name, draft)
        rename = Command(f"name:{number}", draft.name, ask, icon="pencil", tip=f"Rename {draft.name}")
        button(canvas, FRect(rect.x + 12, rect.y + 188, rect.width - 24, 36), rename, size=18)
        origin = file.origin[draft.origin]
        death = words.lines(origin.text, f"Unique Toll: {origin.toll.name}. {origin.toll.text}")
        choices = (
            ("calling", "Class", [*file.calling], calling.name, calling.text),
            ("race", "Race", [*file.race], file.race[draft.race].name, file.race[draft.race].text),
            ("origin", "First death", [*file.origin], origin.name, death),
        )
        for row, (field, label, table, name, text) in enumerate(choices):
            at = FRect(rect.x + 12, rect.y + 232 + row * 40, rect.width - 24, 34)
            canvas.box(at, INK, EDGE, opacity=0.6)
            canvas.text(label, at.x + 42, at.centery, 13, DIM)
            canvas.text(name, at.right - 42, at.centery, 16, TEXT, "medium", 1, 136)
            self._paint_arrows(canvas, at, number, field, table, words.lines(name, text))
        canvas.paragraph(calling.text, rect.x + 14, rect.y + 354, rect.width - 28, 14, DIM, 2)
        for row, stat in enumerate(draft.stats):
            self._paint_stat(
                canvas, FRect(rect.x + 12, rect.y + 398 + row * 31, rect.width - 24, 27), number, stat
            )
        self._paint_sum(canvas, FRect(rect.x + 12, rect.bottom - 25, rect.width - 24, 20), number, draft)

    def _paint_sum(self, canvas: Canvas, rect: FRect, number: int, draft: HeroDraft) -> None:
        """What the stats come to, once there is nothing left to spend."""
        in_rows = bool(self._plan.path) and words.rule_sets_on(self._campaign, self._plan.path) == ["rows"]
        profile = Profile(self._campaign, new_hero(self._campaign, draft), in_rows)
        bars = " · ".join(f"{Bars(profile).maximum(name)} {name.upper()}" for name in BARS)
        text, color = f"{bars} · {actions_for(profile.stat('justice'))} actions", TEXT
        tip = words.lines("What the stats give", text, "The Unique Toll of the first death is counted.")
        if (left := points_left(self._campaign, draft)) > 0:
            text, color = f"{left} points to spend", GOLD
        canvas.text(text, *rect.center, 14, color, "medium", 0.5, rect.width)
        canvas.tip(f"sum:{number}", rect, tip)

    def _paint_arrows(
        self, canvas: Canvas, rect: FRect, number: int, field: str, values: Sequence[str], tip: str = ""
    ) -> None:
        if tip:
            canvas.tip(f"{field}:{number}", rect, tip)
        for way, x, label in ((-1, rect.x, "The one before"), (1, rect.right - 34, "The next one")):
            turn = partial(self._turn, number, field, values, way)
            command = Command(f"{field}:{number}:{way:+}", label, turn, (), "arrow", tip, turn=90 - 90 * way)
            icon_button(canvas, FRect(x, rect.y, 34, rect.height), command)

    def _paint_stat(self, canvas: Canvas, rect: FRect, number: int, stat: str) -> None:
        draft, tip = self.party[number], f"{stat.title()}\n{words.STAT_TIPS[stat]}"
        canvas.tip(f"{stat}:{number}", rect, tip)
        canvas.icon(STAT_ICONS[stat], rect.x + 9, rect.centery, 15, GOLD)
        canvas.text(stat.title(), rect.x + 24, rect.centery, 15)
        most = max(draft.stats[stat], self._file.house.stat_range[1])
        bar(canvas, FRect(rect.x + 106, rect.centery - 4, 78, 9), draft.stats[stat], most, ALLY)
        canvas.text(str(draft.stats[stat]), rect.right - 46, rect.centery, 17, TEXT, "display", 0.5, 34)
        for by, x, icon in ((-STEP, rect.right - 92, "minus"), (STEP, rect.right - 27, "plus")):
            change = partial(draft.stats.update, {stat: draft.stats[stat] + by})
            refusal = why_not_change(self._campaign, draft, stat, by)
            command = Command(f"{stat}:{number}:{by:+}", icon, change, (), icon, tip, refusal)
            icon_button(canvas, FRect(x, rect.y, 27, 27), command)

    def _free(self, number: int, figures: Sequence[str]) -> list[str]:
        taken = {draft.figure for other, draft in enumerate(self.party) if other != number}
        return [figure for figure in figures if figure not in taken]

    def _turn(self, number: int, field: str, values: Sequence[str], way: int) -> None:
        at = values.index(getattr(self.party[number], field))
        coming = [values[(at + way * step) % len(values)] for step in range(1, max(2, len(values)))]
        if field == "figure":
            self._own_looks.add(number)
            coming = self._free(number, coming) or coming
        self._set(number, field, coming[0])

    def _set(self, number: int, field: str, value: str) -> None:
        """A class brings its stats and its figure, and a figure its name, unless those were chosen."""
        draft = self.party[number]
        if field == "figure" and draft.name == draft.figure.title():
            draft.name = value.title()
        setattr(draft, field, value)
        if field == "calling":
            calling = self._file.calling[value]
            draft.stats = calling.stats.model_dump()
            if number not in self._own_looks and (looks := self._free(number, calling.figures)):
                self._set(number, "figure", looks[0])

    def _reset(self) -> None:
        self.party[:] = ready_party(self._campaign, self._plan.company)
        self._own_looks.clear()

    def _shuffle(self) -> None:
        chance, file = secrets.SystemRandom(), self._file
        self._own_looks.clear()
        for field, table in (
            ("figure", self._figures),
            ("calling", file.calling),
            ("race", file.race),
            ("origin", file.origin),
        ):
            values = chance.sample(list(table), len(table))
            for number in range(len(self.party)):
                self._set(number, field, values[number % len(values)])
        # A figure that was another's a moment ago may be free now.
        for number, draft in enumerate(self.party):
            self._set(number, "calling", draft.calling)

    def _ask_name(self, draft: HeroDraft) -> None:
        def why_not(text: str) -> str:
            fits = 0 < len(" ".join(text.split())) <= LONGEST_NAME
            return "" if fits else f"a name has 1 to {LONGEST_NAME} characters"

        def accept(text: str) -> None:
            draft.name = " ".join(text.split())

        self.app.open(Prompt(self.app, "Name", "In any alphabet", draft.name, why_not, accept))
