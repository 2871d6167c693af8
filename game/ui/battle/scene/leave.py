"""The ways out of a fight. The screens that they lead to import the battle, so they are imported late."""

from dataclasses import replace
from functools import partial

from game.load.shelf import fights, number_of, numbers_under, shipped_fight
from game.ui.app import App
from game.ui.fight import Fight
from game.ui.kit.widgets import Command
from game.ui.screens.setup.draft import lineup_of
from game.ui.screens.title.screen import TitleScene


def retry(app: App, fight: Fight) -> Command:
    from game.ui.battle.scene.battle import BattleScene

    label = "Retry" if fight.recorded is None else "Watch again"
    return Command("retry", label, lambda: app.show(BattleScene(app, fight)), ("r",), "repeat")


def change_setup(app: App, fight: Fight) -> Command:
    from game.ui.screens.setup.screen import SetupScene

    return Command(
        "setup",
        "Change set-up",
        partial(app.unless_unsaved, lambda: app.show(SetupScene(app, fight))),
        ("s",),
        "sliders",
    )


def choose_another(app: App, fight: Fight) -> Command:
    from game.ui.screens.picker.screen import PickerScene

    def run() -> None:
        number = number_of(lineup_of(fight).base) or min(numbers_under(fight.scenario.rules), default=0)
        app.show(PickerScene(app, number, fight.enemy))

    return Command("choose", "Choose a fight", partial(app.unless_unsaved, run), ("c",), "attack")


def next_fight(app: App, fight: Fight) -> Command:
    from game.ui.battle.scene.battle import BattleScene

    number = number_of(lineup_of(fight).base)
    following = 0 if number is None else number + 1

    def run() -> None:
        scenario = shipped_fight(following)
        onward = Fight(scenario, enemy=fight.enemy, player=fight.player, typed_dice=fight.typed_dice)
        app.show(BattleScene(app, onward))

    refusal = "this is the last fight" if following == len(fights()) else ""
    return Command("next", "Next fight", partial(app.unless_unsaved, run), ("n",), "play", "", refusal)


def ways_out(app: App, fight: Fight) -> list[Command]:
    """For the pause menu, where no stray key should end the fight."""
    title = partial(app.unless_unsaved, lambda: app.show(TitleScene(app)))
    return [
        replace(retry(app, fight), label="Start again", keys=()),
        replace(change_setup(app, fight), keys=()),
        replace(choose_another(app, fight), keys=()),
        Command("title", "Title screen", title, icon="back"),
        Command("quit", "Quit", app.quit, icon="escape"),
    ]
