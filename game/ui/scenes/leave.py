"""The ways out of a fight. The screens that they lead to import the battle, so they are imported late."""

from game.ui.app import App
from game.ui.fight import Fight
from game.ui.kit.widgets import Command


def retry(app: App, fight: Fight) -> Command:
    from game.ui.scenes.battle import BattleScene

    label = "Retry" if fight.recorded is None else "Watch again"
    return Command("retry", label, lambda: app.show(BattleScene(app, fight)), ("r",), "repeat")


def choose_another(app: App, fight: Fight) -> Command:
    from game.ui.scenes.picker import PickerScene, number_of

    def run() -> None:
        app.show(PickerScene(app, number_of(fight.scenario) or 0, fight.enemy))

    return Command("choose", "Choose a fight", run, ("c",), "attack")


def next_fight(app: App, fight: Fight) -> Command:
    from game.ui.scenes.picker import fight_names, number_of, open_shipped

    number = number_of(fight.scenario)
    following = 0 if number is None else number + 1
    refusal = "this is the last fight" if following == len(fight_names()) else ""
    return Command(
        "next", "Next fight", lambda: open_shipped(app, following, fight.enemy), ("n",), "play", "", refusal
    )
