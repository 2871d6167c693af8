"""Before a fight: the field, the foes, the stakes, and who goes."""

from pygame import FRect

from game.campaign.muster import strength
from game.campaign.staging import stage
from game.campaign.state import WHOLE, Muster
from game.scenario.mistakes import ScenarioError
from game.ui.battle_view import view_module
from game.ui.campaign import words
from game.ui.campaign.frame import RunScene, paint_aside, paint_heading
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, BUTTON, DIM, EDGE, GOLD, PANEL, TEXT
from game.ui.kit.scene import sentence
from game.ui.kit.widgets import portrait

MOST_FOES = 6


class MusterScene(RunScene[Muster]):
    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        journey, key = self.journey, self.step.stop
        fight = journey.file.fight[key]
        picture = FRect(area.x, area.y, 640, 360)
        side = FRect(picture.right + 8, area.y, area.width - picture.width - 8, picture.height)
        foot = FRect(area.x, picture.bottom + 8, area.width, area.height - picture.height - 8)
        canvas.panel(side)
        canvas.panel(foot)
        try:
            heroes = {number: self.heroes[number] for number in sorted(self.step.chosen)}
            scenario = stage(self.campaign, key, heroes, strength(journey, key))
        except ScenarioError as error:
            paint_aside(canvas, side.inflate(-32, -24), "This fight has a mistake", str(error))
        else:
            with canvas.clipped(picture):
                view_module(fight.rules).paint_thumbnail(canvas, picture, scenario)
            canvas.box(picture, edge=EDGE, radius=0, line=2)
            tables = zip(scenario.units, scenario.document["unit"], strict=True)
            foes = [(unit.name, unit.figure, table) for unit, table in tables if unit.side == "enemy"]
            self._paint_foes(canvas, side.inflate(-32, -24), foes)
        inside = foot.inflate(-36, -28)
        left = FRect(inside.topleft, (604, inside.height))
        y = paint_heading(canvas, left, *words.stop_look(self.campaign, key), fight.title, fight.text, 3) + 16
        spoils = words.outcome_words(self.campaign, fight.then)
        lanterns = journey.run.lanterns
        hurt = [self.heroes[n].name for n in self.step.chosen if self.heroes[n].shares["hp"] < WHOLE * 0.6]
        notes = (
            ("trophy", GOLD, sentence(spoils)),
            (
                "lantern",
                DIM,
                f"A loss costs one of your {lanterns} lanterns" if lanterns > 1 else "A loss ends the run",
            ),
            (
                "question",
                DIM,
                "These rules are new to this run, so a guide will help"
                * (fight.rules not in journey.run.taught),
            ),
            ("warning", ALARM, "Someone is badly hurt. Open their sheet to heal them first" * bool(hurt)),
        )
        for icon, color, text in (note for note in notes if note[2]):
            canvas.icon(icon, left.x + 9, y, 17, color)
            canvas.text(text, left.x + 26, y, 15, color, room=left.width - 26)
            y += 24
        if fight.heroes < len(self.heroes):
            self._paint_volunteers(canvas, FRect(side.x + 16, inside.y, side.width - 34, 180), fight.heroes)
        self.paint_onward(canvas, inside, self.option("fight"))

    def _paint_foes(
        self, canvas: Canvas, inside: FRect, foes: list[tuple[str, str, dict[str, object]]]
    ) -> None:
        paint_aside(canvas, inside, "Against you")
        pitch = min(120, 290 / min(len(foes), MOST_FOES))
        for row, (name, figure, table) in enumerate(foes[:MOST_FOES]):
            at = FRect(inside.x, inside.y + 30 + row * pitch, inside.width, pitch - 6)
            if len(canvas.wrap(text := str(table.get("text", "")), at.width)) * 18 <= at.height - 44:
                canvas.paragraph(text, at.x, at.y + 44, at.width, 14, DIM)
            portrait(canvas, figure, "enemy", FRect(at.topleft, (40, 40)))
            canvas.text(name, at.x + 52, at.y + 11, 16, TEXT, "medium", room=at.width - 52)
            facts = [
                f"{table[key]} HP" if key == "hp" else f"level {table[key]}"
                for key in ("hp", "level")
                if key in table
            ]
            facts += ["comes later"] * bool(table.get("arrives") or table.get("summoned"))
            canvas.text(" · ".join(facts), at.x + 52, at.y + 31, 14, DIM, room=at.width - 52)
            canvas.targets.append(Target(f"foe:{row}", at, tip=words.lines(name, text), focusable=False))
        if len(foes) > MOST_FOES:
            canvas.text(f"and {len(foes) - MOST_FOES} more", inside.x, inside.bottom - 8, 14, DIM)

    def _paint_volunteers(self, canvas: Canvas, rect: FRect, wanted: int) -> None:
        paint_aside(canvas, rect, f"Choose {wanted} to go")
        options = {option.hero: option for option in self.journey.options() if option.verb == "send"}
        for number, hero in enumerate(self.heroes):
            at, goes = FRect(rect.x + number * 79, rect.y + 30, 74, 96), number not in options
            canvas.panel(at, GOLD if goes else EDGE, BUTTON, PANEL, 5, 2 if goes else 1)
            portrait(canvas, hero.figure, "player", FRect(at.x + 7, at.y + 7, 60, 60), faded=not goes)
            canvas.text(
                "GOES" if goes else "Stays",
                at.centerx,
                at.bottom - 15,
                14,
                GOLD if goes else DIM,
                "display",
                0.5,
            )
            tip = f"{hero.name}\nTheir sheet's Rule sets tab has their numbers for this duel."
            canvas.targets.append(
                Target(f"send:{number}", at, lambda: None, tip=tip)
                if goes
                else self.tour.command(options[number], tip=tip).target(at)
            )
