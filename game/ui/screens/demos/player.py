"""Opens demos and talks in the player."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.demos.talk import PLAYLIST, Talk, load_talk, talk_of
from game.errors import ScenarioError
from game.load.shipped import every_demo
from game.ui.host import AppHost
from game.ui.kit.disk import legible
from game.ui.screens.demos.scene import PlayerScene
from game.ui.screens.shared.mistakes import show_mistakes
from game.ui.slides.talk_pages import open_talk


def open_demo(app: AppHost, name: str) -> None:
    """Play a shipped demo. Leaving it comes back to the screens that are open now."""
    rules = next((listing.rules for listing in every_demo() if listing.name == name), None)
    names = [listing.name for listing in every_demo() if listing.rules == rules] or [name]
    app.unless_unsaved(partial(play_demos, app, names, names.index(name)))


def play_demos(app: AppHost, demos: Sequence[str | Path], first: int = 0, presenting: bool = False) -> None:
    """What cannot be played is reported on the screen that is open."""
    try:
        app.show(PlayerScene(app, talk_of("Demos", demos), first, presenting))
    except ScenarioError as error:
        app.scene.toast(legible(error.mistakes[0].message))


def ready_talk(source: str | Path) -> Talk:
    """Checked in full, except for a playlist, whose lost demos are passed over. Raises ScenarioError."""
    return load_talk(source) if Path(source).name == PLAYLIST else open_talk(source)[0]


def give_talk(app: AppHost, source: str | Path, first: int = 0) -> None:
    try:
        app.show(PlayerScene(app, ready_talk(source), first, presenting=True))
    except ScenarioError as error:
        show_mistakes(app, error, Path(source), "talk")
