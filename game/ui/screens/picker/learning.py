"""Learn to fight: the first fight, and for someone who has had its lessons, whether to have them again."""

from functools import partial

from game.load.shelf import shipped_fight
from game.progress.keys import lesson_keys
from game.ui.fight import Fight
from game.ui.host import AppHost
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.widgets import Command


def open_first_fight(app: AppHost) -> None:
    scenario = shipped_fight(0)
    lessons, start = lesson_keys(scenario), partial(app.router.fight, Fight(scenario))
    finished = sum(lesson in app.progress.now.lessons for lesson in lessons)
    if not finished:
        start()
        return

    def teach_again() -> None:
        app.progress.change(lambda progress: progress.unlearn(lessons))
        start()

    again = Command("again", "Teach me again", teach_again, icon="repeat")
    if finished == len(lessons):
        told = f"You have finished all {finished} lessons of this fight."
        answers = again, Command("rest", "Just the fight", start, icon="attack")
    else:
        told = f"You have finished {finished} of this fight's {len(lessons)} lessons."
        answers = Command("rest", "Only the rest", start, icon="play"), again
    back = Command("back", "Back", lambda: None, ("escape",), "back")
    app.open(Notice(app, "Learn to fight", [Passage(told)], (*answers, back), "question"))
