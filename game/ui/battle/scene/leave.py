"""The ways out of a fight."""

from dataclasses import replace
from functools import partial

from game.load.shelf import fights, number_of, numbers_under, shipped_fight
from game.ui.fight import Fight, lineup_of
from game.ui.host import AppHost
from game.ui.kit.widgets import Command


def retry(app: AppHost, fight: Fight) -> Command:
    label = "Retry" if fight.recorded is None else "Watch again"
    return Command("retry", label, partial(app.router.fight, fight), ("r",), "repeat")


def change_setup(app: AppHost, fight: Fight) -> Command:
    return Command(
        "setup",
        "Change set-up",
        partial(app.unless_unsaved, partial(app.router.setup, fight)),
        ("s",),
        "sliders",
    )


def choose_another(app: AppHost, fight: Fight) -> Command:
    def run() -> None:
        number = number_of(lineup_of(fight).base) or min(numbers_under(fight.scenario.rules), default=0)
        app.router.picker(number, fight.enemy)

    return Command("choose", "Choose a fight", partial(app.unless_unsaved, run), ("c",), "attack")


def next_fight(app: AppHost, fight: Fight) -> Command:
    number = number_of(lineup_of(fight).base)
    following = 0 if number is None else number + 1

    def run() -> None:
        scenario = shipped_fight(following)
        onward = Fight(scenario, enemy=fight.enemy, player=fight.player, typed_dice=fight.typed_dice)
        app.router.fight(onward)

    refusal = "this is the last fight" if following == len(fights()) else ""
    return Command("next", "Next fight", partial(app.unless_unsaved, run), ("n",), "play", "", refusal)


def ways_out(app: AppHost, fight: Fight) -> list[Command]:
    """For the pause menu, where no stray key should end the fight."""
    title = partial(app.unless_unsaved, app.router.title)
    return [
        replace(retry(app, fight), label="Start again", keys=()),
        replace(change_setup(app, fight), keys=()),
        replace(choose_another(app, fight), keys=()),
        Command("title", "Title screen", title, icon="back"),
        Command("quit", "Quit", app.quit, icon="escape"),
    ]
