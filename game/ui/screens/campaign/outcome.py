"""What has just happened, and what it gave or cost."""

from pygame import FRect

from game.campaign.model.perks import Finisher, Lesson
from game.campaign.model.state import NOBODY, Note, Told
from game.ui import sound
from game.ui.kit.campaign_art import paint_art
from game.ui.kit.campaign_looks import numbers_of
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.palette import ALARM, DIM, EDGE, GOLD, INK, SP, TEXT
from game.ui.kit.widgets import portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.effects import rule_sets_of
from game.ui.screens.campaign.frame import STORY_SIZE, RunScene
from game.ui.screens.campaign.panels import paint_aside, paint_heading
from game.ui.screens.campaign.run import OpenRun

_MOODS = {
    "win": ("The fight is over", "trophy", GOLD, "win"),
    "loss": ("The fight is over", "skull", ALARM, "loss"),
    "truth": ("A first death, uncovered", "eye", SP, "toll"),
    "": ("What came of it", "scroll", DIM, ""),
}


def _paint_tile(canvas: Canvas, rect: FRect, note: Note) -> None:
    canvas.box(rect, INK, ALARM if note.bad else EDGE, 6, opacity=0.6)
    x, size = rect.x + rect.height / 2 + 4, 18 if rect.height > 50 else 15
    if note.picture:
        paint_art(canvas, note.picture, x, rect.centery, rect.height * 0.8)
    else:
        canvas.icon(note.icon, x, rect.centery, rect.height * 0.55, ALARM if note.bad else GOLD)
    room = rect.width - rect.height - 18
    most = max(1, int(rect.height // leading(size)))
    canvas.centred_paragraph(note.text, rect.x + rect.height + 10, rect.centery, room, size, TEXT, most)


class ToldScene(RunScene[Told]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        has_learnt = any(note.icon == "skill" for note in self.step.notes)
        if sting := _MOODS.get(self.step.mood, _MOODS[""])[3] or ("level" if has_learnt else ""):
            sound.play(sting)

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        step = self.step
        heroes = self.heroes if step.hero == NOBODY else [self.heroes[step.hero]]
        below, beside = self.paint_place(canvas, area, step.picture, heroes)
        self._paint_next_lessons(canvas, below)
        kind, icon, color, _ = _MOODS.get(step.mood, _MOODS[""])
        y = paint_heading(canvas, beside, kind, icon, color, step.title, step.text, 6, STORY_SIZE) + 14
        shared = [note for note in step.notes if note.hero == NOBODY]
        # Two abreast, and lower when the heroes have much to tell as well.
        columns = 1 if len(shared) < 2 else 2
        rows, owners = -(-len(shared) // columns), {note.hero for note in step.notes} - {NOBODY}
        height = max(30, min(88, (beside.bottom - 56 - y - 70 * len(owners)) / max(1, rows)))
        for number, note in enumerate(shared):
            width = (beside.width + 6) / columns
            at = FRect(
                beside.x + number % columns * width, y + number // columns * height, width - 6, height - 6
            )
            _paint_tile(canvas, at, note)
        y += rows * height
        by_hero = {number: own for number in self.journey.party if (own := self._notes_of(number))}
        pitch = min(86, (beside.bottom - 56 - y) / max(1, len(by_hero)))
        for row, (number, notes) in enumerate(by_hero.items()):
            self._paint_hero(
                canvas, FRect(beside.x, y + 8 + row * pitch, beside.width, pitch - 6), number, notes
            )
        self.paint_onward(canvas, beside, self.option("onward"))

    def _notes_of(self, number: int) -> list[Note]:
        lessons = self.journey.profile(number).lessons
        idle = {f"Learns {lesson.name}" for lesson in lessons if not self._matters(lesson)}
        return [note for note in self.step.notes if note.hero == number and note.text not in idle]

    def _paint_hero(self, canvas: Canvas, rect: FRect, number: int, notes: list[Note]) -> None:
        hero, size = self.heroes[number], min(54, rect.height)
        portrait(
            canvas, hero.figure, "player", FRect(rect.topleft, (size, size)), faded=not hero.shares["hp"]
        )
        rows = max(1, int(rect.height // 20))
        width = (rect.width - 68) / max(1, -(-len(notes) // rows))
        lessons = {f"Learns {lesson.name}": lesson for lesson in self.journey.profile(number).lessons}
        told: list[tuple[Note, Lesson | None]] = [(note, lessons.get(note.text)) for note in notes]
        # What a lesson does goes under it if there is room, and is a tooltip in any case.
        explained = [
            lesson
            for _, lesson in told
            if lesson and lesson.text and canvas.measure(lesson.text) < width - 28
        ]
        explained = explained[: max(0, rows - len(notes))]
        top, line = max(0.0, (size - 20 * min(rows, len(notes) + len(explained))) / 2), 0
        for note, lesson in told:
            at = FRect(rect.x + 68 + line // rows * width, rect.y + top + line % rows * 20, width - 6, 20)
            canvas.icon(note.icon, at.x + 7, at.centery, 15, ALARM if note.bad else GOLD)
            canvas.text(note.text, at.x + 22, at.centery, 16, ALARM if note.bad else TEXT, room=at.width - 22)
            if lesson:
                canvas.targets.append(Target(f"note:{number}:{line}", at, tip=words.perk_tip(lesson)))
                if lesson in explained:
                    canvas.text(lesson.text, at.x + 22, at.centery + 19, 14, DIM)
                    line += 1
            line += 1

    def _matters(self, lesson: Lesson) -> bool:
        """Not if it is only for rule sets that this run never meets."""
        is_met = not lesson.sheet.keys().isdisjoint(rule_sets_of(self.journey))
        return is_met or not lesson.sheet or bool(numbers_of(lesson))

    def _paint_next_lessons(self, canvas: Canvas, inside: FRect) -> None:
        paint_aside(canvas, inside, "Next to learn")
        for number in self.journey.party:
            profile, y = self.journey.profile(number), inside.y + 34 + number * 57
            portrait(canvas, profile.hero.figure, "player", FRect(inside.x, y, 44, 44))
            taught: list[Lesson | Finisher] = [each for each in profile.lessons if self._matters(each)]
            taught += profile.calling.finishers if "finisher" in rule_sets_of(self.journey) else ()
            coming = [each for each in taught if each.level > profile.level]
            coming += [
                Lesson(name="A talent", text="A choice of two or three.", level=talents.level)
                for talents in profile.calling.talents
                if talents.level > profile.level
            ]
            lesson = min(coming, key=lambda each: each.level, default=None)
            name, when = (
                (lesson.name, f"At level {lesson.level}") if lesson else ("Nothing more", "All is learnt")
            )
            canvas.text(name, inside.x + 56, y + 12, 16, TEXT, "medium", room=inside.width - 56)
            canvas.text(when, inside.x + 56, y + 32, 14, DIM)
            if lesson:
                at = FRect(inside.x, y, inside.width, 44)
                canvas.tip(f"next:{number}", at, words.lines(lesson.name, lesson.text))
