"""The ways out of a fight."""

from dataclasses import replace
from functools import partial

from game.generate.stock import is_skirmish
from game.load.shelf import fights, numbers_under, shipped_fight, shipped_puzzle
from game.load.shipped import puzzle_files
from game.progress.keys import fight_key, fight_number
from game.progress.onward import next_unwon
from game.ui.fight import Fight, lineup_of
from game.ui.host import AppHost
from game.ui.kit.widgets import Command


def retry(app: AppHost, fight: Fight) -> Command:
    label = "Retry" if fight.recorded is None else "Watch again"
    again = partial(app.router.fight, fight)
    return Command("retry", label, lambda: app.scenes[0].before_leaving(again), ("r",), "repeat")


def change_setup(app: AppHost, fight: Fight) -> Command:
    return Command(
        "setup",
        "Change set-up",
        partial(app.unless_unsaved, partial(app.router.setup, fight)),
        ("s",),
        "sliders",
    )


def choose_another(app: AppHost, fight: Fight) -> Command:
    if is_skirmish(fight.scenario):
        choose = partial(app.unless_unsaved, partial(app.router.skirmish, fight))
        return Command("choose", "Choose a skirmish", choose, ("c",), "dice")

    def run() -> None:
        key, puzzles = fight_key(lineup_of(fight).base), list(puzzle_files())
        if fight.scenario.is_puzzle:
            app.router.puzzles(puzzles.index(key) if key in puzzles else None)
        else:
            number = fight_number(key) or min(numbers_under(fight.scenario.rules), default=0)
            app.router.picker(number, fight.enemy)

    label = "Choose a puzzle" if fight.scenario.is_puzzle else "Choose a fight"
    return Command("choose", label, partial(app.unless_unsaved, run), ("c",), "attack")


def next_fight(app: AppHost, fight: Fight) -> Command:
    """After a fight of the user's own, it is the next that is not yet won."""
    if is_skirmish(fight.scenario):
        go_on = partial(app.unless_unsaved, partial(app.router.skirmish, fight, play=True))
        return Command("next", "Next skirmish", go_on, ("n",), "play")
    if (number := fight_number(fight_key(lineup_of(fight).base))) is not None:
        following = number + 1
    else:
        unwon = next_unwon(app.progress.now)
        following = (unwon and fight_number(unwon.name)) or 0

    def run() -> None:
        scenario = shipped_fight(following)
        onward = Fight(scenario, enemy=fight.enemy, player=fight.player, typed_dice=fight.typed_dice)
        app.router.fight(onward)

    refusal = "this is the last fight" if following == len(fights()) else ""
    return Command("next", "Next fight", partial(app.unless_unsaved, run), ("n",), "play", "", refusal)


def next_puzzle(app: AppHost, fight: Fight) -> Command:
    """After the last, or after the user's own, it is the first that is not yet solved."""
    names, key = list(puzzle_files()), fight_key(fight.scenario)
    unsolved = (n for n, name in enumerate(names) if name != key and not app.progress.now.has_won(name))
    following = names.index(key) + 1 if key in names[:-1] else next(unsolved, None)

    def run() -> None:
        app.router.fight(Fight(shipped_puzzle(following or 0)))

    refusal = "there is no other puzzle left to solve" if following is None else ""
    return Command("next", "Next puzzle", partial(app.unless_unsaved, run), ("n",), "play", "", refusal)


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
