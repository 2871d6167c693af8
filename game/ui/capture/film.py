"""The real battle screen as an animation, without a display."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image

from game.errors import refuse
from game.history.branch_tree import BranchTree
from game.platform.files import write_safely
from game.platform.workers import uninterrupted
from game.ui.app import App
from game.ui.battle.scene.battle import BattleScene
from game.ui.capture.gif import Gif, Swatches
from game.ui.capture.headless import headless_app
from game.ui.capture.projector import ReportProgress, image_of
from game.ui.fight import Fight

SIZE = (960, 540)
# In milliseconds: a frame, the opening picture, and the closing one.
FRAME, OPENING, CLOSING = 80, 700, 2500
# How much faster than the window it plays.
PACE = 1.5
# Frames are left out to keep a GIF of the usual size under this, but never more than a few in a row.
BUDGET, MOST_DROPPED = 9_000_000, 4
MAX_BYTES, MAX_MINUTES = 100_000_000, 30
# The share of the work that finding the stretch and its colours is.
_SURVEY = 0.1
_SHORTER = "export a stretch of it with --from and --to"


def export_gif(
    fight: Fight, out: Path, first: int | None = None, last: int | None = None,
    size: tuple[int, int] = SIZE,
    progress: ReportProgress = lambda share: None, tree: BranchTree | None = None,
) -> Path:  # fmt: skip
    """Film a recorded fight from the start of turn `first` to the end of `last`.

    A recording's `tree` adds what today's rules no longer play. Returns where the file went.
    Raises ScenarioError.
    """
    assert fight.recorded is not None
    with headless_app(size) as app:
        recorder = _Recorder(
            app, replace(fight, kept=False, in_lab=False), tree, (first or 1, last), out, progress
        )
        data = recorder.film(*recorder.survey())
    with uninterrupted():
        return write_safely(out, data)


class _Recorder:
    def __init__(
        self, app: App, fight: Fight, tree: BranchTree | None, turns: tuple[int, int | None], out: Path,
        progress: ReportProgress,
    ) -> None:  # fmt: skip
        self._app, self._fight, self._tree, (self._first, self._last) = app, fight, tree, turns
        self._name, self._progress = str(out), progress

    def survey(self) -> tuple[int, Image.Image]:
        """How many frames the stretch has, and a palette for them."""
        swatches, frames = Swatches(), 0
        for frames, scene in enumerate(self._moments(0), 1):
            if frames * FRAME > MAX_MINUTES * 60_000:
                raise refuse(self._name, f"the animation would run over {MAX_MINUTES} minutes; {_SHORTER}")
            # Sparser as it goes on, so that a short stretch has samples and a long one not too many.
            if frames == 1 or frames % (4 + frames // 50) == 0:
                swatches.add(self._picture(scene))
                self._progress(_SURVEY * len(scene.battle.answers) / max(1, len(self._fight.recorded or ())))
        if ending := self._ending():
            swatches.add(ending)
        return frames, swatches.palette()

    def film(self, frames: int, palette: Image.Image) -> bytes:
        width, height = size = self._app.canvas.surface.size
        budget = min(BUDGET * max(1, width * height / (SIZE[0] * SIZE[1])), MAX_BYTES * 0.9)
        gif, dropped = Gif(size, palette), 0
        for number, scene in enumerate(self._moments(_SURVEY), 1):
            # A tenth is given at once, so that a busy opening need not wait for its share.
            affordable = gif.size < budget * (0.1 + 0.9 * number / frames)
            if affordable or dropped == MOST_DROPPED or number == frames:
                gif.add(self._picture(scene))
                dropped = 0
            else:
                dropped += 1
            gif.hold(OPENING if number == 1 else FRAME)
            if gif.size > MAX_BYTES:
                problem = f"the animation would be over {MAX_BYTES // 1_000_000} MB"
                raise refuse(self._name, f"{problem}; use a smaller --size, or {_SHORTER}")
            self._progress(_SURVEY + (0.99 - _SURVEY) * min(1, number / frames))
        if ending := self._ending():
            gif.hold(OPENING)
            gif.add(ending)
        gif.hold(CLOSING)
        return gif.finish()

    def _moments(self, done: float) -> Iterator[BattleScene]:
        """Play the fight, and stop at each frame of the stretch."""
        app, turn, idle, begun = self._app, 1, 0, False
        scene = BattleScene(app, self._fight, self._tree)
        app.show(scene)
        # With nothing to play, each update takes an answer, so more than that many mean that it is over.
        while app.scene is scene and idle < len(self._fight.recorded or ()) + 10:
            playing = scene.playback is not None
            idle = 0 if playing else idle + 1
            scene.update(FRAME / 1000 * PACE if playing else 0)
            turn = max(1, scene.view.turn)
            if begun and self._last and turn > self._last:
                return
            if turn < self._first:
                self._progress(done)
            elif playing:
                begun = True
                yield scene
        if turn < self._first:
            raise refuse(self._name, f"the stretch starts at turn {self._first}, but the last turn is {turn}")
        yield scene

    def _picture(self, scene: BattleScene) -> Image.Image:
        app = self._app
        # Figures that breathe would have to be stored again in every frame.
        age, scene.age = scene.age, 0
        app.canvas.begin_frame(afresh=app.on_screen is not scene)
        app.on_screen = scene
        scene.draw(app.canvas, on_top=False)
        scene.age = age
        return image_of(self._app.window_canvas.surface)

    def _ending(self) -> Image.Image | None:
        """The result, if the stretch runs to the end of a fight that has one."""
        scene = self._app.scenes[0]
        if self._app.scene is scene or not (isinstance(scene, BattleScene) and scene.battle.winner):
            return None
        self._app.scene.focus = None
        self._app.frame(0)
        return image_of(self._app.window_canvas.surface)
