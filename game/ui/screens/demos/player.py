"""Opens demos in their frame."""

from collections.abc import Sequence
from functools import partial

from game.errors import ScenarioError
from game.load.shipped import demo_listings
from game.ui.host import AppHost
from game.ui.screens.demos.frame import DemoFrame, PresenterFrame
from game.ui.screens.demos.playback import DemoPlayback, Source


class Player(DemoPlayback):
    def _new_frame(self) -> DemoFrame:
        return PresenterFrame(self) if self.is_presenting else DemoFrame(self)


def open_demo(app: AppHost, name: str) -> None:
    """Play a shipped demo. Leaving it comes back to the screens that are open now."""
    rules = next((listing.rules for listing in demo_listings() if listing.name == name), None)
    names = [listing.name for listing in demo_listings() if listing.rules == rules] or [name]
    app.unless_unsaved(partial(play_demos, app, names, names.index(name)))


def play_demos(app: AppHost, playlist: Sequence[Source], first: int = 0, presenting: bool = False) -> None:
    """What cannot be played is reported on the screen that is open."""
    try:
        Player(app, playlist, first, presenting)
    except ScenarioError as error:
        app.scene.toast(error.mistakes[0].message)
