"""A demo without a display: a picture of one caption, or a GIF of them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.demos.demo import Demo
from game.errors import refuse
from game.platform.files import write_safely
from game.ui.app import App
from game.ui.capture.film import FRAME, MAX_BYTES, Progress, image_of
from game.ui.capture.gif import Gif, Swatches
from game.ui.screens.demos.player import Player
from game.ui.slides.sums import showing_time
from systems.core.narration import count

# Seconds in which markers slide to their places.
_SETTLING = 0.5


@contextmanager
def _playing(
    demo: Demo, size: tuple[int, int], is_filmed: bool, *captions: int
) -> Iterator[tuple[App, Player]]:
    app = App(size, headless=True, paced=False)
    try:
        player = Player(app, [demo], presenting=is_filmed, is_filmed=is_filmed)
        has = len(player.scene.steps)
        for number in captions:
            if not 1 <= number <= has:
                raise refuse(
                    demo.scenario.name, f"there is no caption {number}; it shows {count(has, 'caption')}"
                )
        yield app, player
    finally:
        app.shut()


def _settle(app: App, player: Player, step: int) -> None:
    player.go_to(step)
    app.frame(0)
    app.frame(_SETTLING + showing_time(player.scene.step))


def caption_picture(demo: Demo, size: tuple[int, int], caption: int) -> bytes:
    """A PNG of the player at a caption, counting from 1. Raises ScenarioError."""
    with _playing(demo, size, False, caption) as (app, player):
        _settle(app, player, caption - 1)
        return app.png()


def export_demo(
    demo: Demo, out: Path, first: int | None, last: int | None, size: tuple[int, int], progress: Progress
) -> Path:
    """Film the captions from `first` to `last`. Returns where the file went. Raises ScenarioError."""
    with _playing(demo, size, True, first or 1) as (app, player):
        scene, swatches = player.scene, Swatches()
        steps = range(len(scene.steps))[(first or 1) - 1 : last]
        for step in reversed(steps):
            _settle(app, player, step)
            swatches.add(image_of(app))
        gif = Gif(size, swatches.palette())
        for done in range(len(steps)):
            if done:
                scene.play_to_next()
            while True:
                app.frame(FRAME / 1000)
                gif.add(image_of(app))
                gif.hold(FRAME)
                if gif.size > MAX_BYTES:
                    problem = f"the animation would be over {MAX_BYTES // 1_000_000} MB"
                    raise refuse(str(out), f"{problem}; use a smaller --size, or --from and --to")
                if scene.held is not None and scene.held > _SETTLING + showing_time(scene.step):
                    break
            gif.hold(round(100 * (player.reading_time - showing_time(scene.step))) * 10)
            progress((done + 1) / len(steps))
    return write_safely(out, gif.finish())
