"""Before a fight: the field, the foes, the stakes, and who goes."""

from pygame import FRect

from game.campaign.model.state import Muster
from game.campaign.model.unit_keys import Keys
from game.campaign.run.fight_start import staged
from game.campaign.run.first_aid import patch_up_option
from game.edit.roster import units_of
from game.errors import ScenarioError
from game.progress.keys import lesson_keys
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.palette import BUTTON, DIM, EDGE, GOLD, PANEL, TEXT
from game.ui.kit.widgets import button, portrait
from game.ui.screens.campaign import briefing, words
from game.ui.screens.campaign.frame import RunScene
from game.ui.screens.campaign.panels import paint_aside

MOST_FOES = 6


class MusterScene(RunScene[Muster]):
    def bar_sizes(self, number: int) -> dict[str, int]:
        if number not in self.step.chosen:
            return super().bar_sizes(number)
        return briefing.bar_sizes(self.journey, self.step.stop, number)

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        journey, key = self.journey, self.step.stop
        fight = journey.file.fight[key]
        picture = FRect(area.x, area.y, 640, 360)
        side = FRect(picture.right + 8, area.y, area.width - picture.width - 8, picture.height)
        foot = FRect(area.x, picture.bottom + 8, area.width, area.height - picture.height - 8)
        canvas.panel(side)
        canvas.panel(foot)
        foes: list[Keys] = []
        goals: list[tuple[str, str, str]] = []
        lessons: set[str] = set()
        try:
            scenario = staged(journey, self.step)
        except ScenarioError as error:
            paint_aside(canvas, side.inflate(-32, -24), "This fight has a mistake", str(error))
        else:
            with canvas.clipped(picture):
                view_module(fight.rules).paint_thumbnail(canvas, picture, scenario)
            canvas.box(picture, edge=EDGE, radius=0, line=2)
            foes = [table for table in units_of(scenario) if table["side"] == "enemy"]
            goals = list(briefing.goals(journey, scenario))
            lessons = set(lesson_keys(scenario)).difference(self.app.progress.now.lessons)
            self._paint_foes(canvas, side.inflate(-32, -24), foes)
        inside = foot.inflate(-36, -28)
        left = FRect(inside.topleft, (604, inside.height))
        y = self.paint_stop_heading(canvas, left, key, most=3) + 16
        notes = [note for note in briefing.stakes(journey, self.step, foes, bool(lessons)) if note[2]]
        corner = FRect(side.x + 16, inside.y, side.width - 34, inside.height - 98)
        if fight.heroes < len(self.heroes):
            self._paint_hero_choice(canvas, corner, fight.heroes)
            notes += goals
        elif goals:
            self._paint_goals(canvas, corner, goals)
        pitch = min(24, (foot.bottom - y - 4) / len(notes))
        for icon, color, text in notes:
            canvas.icon(icon, left.x + 9, y, 17, color)
            canvas.text(text, left.x + 26, y, 15, color, room=left.width - 26)
            y += pitch
        if aid := patch_up_option(journey, self.step.chosen):
            tip = words.lines("Endurance and Field healing, but no items", aid.text)
            at = FRect(inside.right - 260, inside.bottom - 92, 260, 42)
            button(canvas, at, self.open_run.command(aid, "p", icon="heart", tip=tip), size=16)
        self.paint_onward(canvas, inside, self.option("fight"))

    def _paint_goals(self, canvas: Canvas, rect: FRect, goals: list[tuple[str, str, str]]) -> None:
        room, y = rect.width - 24, rect.y
        for size in (15, 14, 13, 12):
            heights = [len(canvas.wrap(text, room, size)) * leading(size) + 5 for _, _, text in goals]
            if sum(heights) <= rect.height + 5:
                break
        for (icon, color, text), height in zip(goals, heights, strict=True):
            if y + height <= rect.bottom + 5:
                canvas.icon(icon, rect.x + 8, y + leading(size) / 2, 16, color)
                canvas.paragraph(text, rect.x + 24, y, room, size, color)
                y += height
        canvas.tip("goals", rect, words.lines("Objectives", *(text for _, _, text in goals)))

    def _paint_foes(self, canvas: Canvas, inside: FRect, foes: list[Keys]) -> None:
        """Each is described while there is room, and the first matters most."""
        paint_aside(canvas, inside, "Against you")
        rules, shown = self.journey.file.fight[self.step.stop].rules, foes[:MOST_FOES]
        y, spare = inside.y + 30, inside.height - 30 - 47 * len(shown) - (18 if len(foes) > MOST_FOES else 0)
        said = set()
        for row, foe in enumerate(shown):
            name, text, at = foe["name"], str(foe.get("text", "")), FRect(inside.x, y, inside.width, 47)
            tall = len(canvas.wrap(text, at.width)) * leading(14) + 6
            if text not in said and tall <= spare:
                canvas.paragraph(text, at.x, at.y + 44, at.width, 14, DIM)
                at.height, spare = at.height + tall, spare - tall
                said.add(text)
            portrait(canvas, foe["figure"], "enemy", FRect(at.topleft, (40, 40)))
            canvas.text(name, at.x + 52, at.y + 11, 16, TEXT, "medium", room=at.width - 52)
            canvas.text(briefing.foe_facts(foe, rules), at.x + 52, at.y + 31, 14, GOLD, room=at.width - 52)
            canvas.tip(f"foe:{row}", at, words.lines(name, text))
            y = at.bottom
        if len(foes) > MOST_FOES:
            canvas.text(f"and {len(foes) - MOST_FOES} more", inside.x, inside.bottom - 8, 14, DIM)

    def _paint_hero_choice(self, canvas: Canvas, rect: FRect, wanted: int) -> None:
        paint_aside(canvas, rect, f"Choose {wanted} to go")
        options = {option.hero: option for option in self.journey.options() if option.verb == "send"}
        for number, hero in enumerate(self.heroes):
            at, goes = FRect(rect.x + number * 79, rect.y + 30, 74, 96), number not in options
            canvas.panel(at, GOLD if goes else EDGE, BUTTON, PANEL, 5, 2 if goes else 1)
            portrait(canvas, hero.figure, "player", FRect(at.x + 7, at.y + 7, 60, 60), faded=not goes)
            word, color = ("GOES", GOLD) if goes else ("Stays", DIM)
            canvas.text(word, at.centerx, at.bottom - 15, 14, color, "display", 0.5)
            tip = briefing.duellist_tip(self.journey, self.step, number)
            canvas.targets.append(
                Target(f"send:{number}", at, lambda: None, tip=tip)
                if goes
                else self.open_run.target(options[number], at, tip)
            )
