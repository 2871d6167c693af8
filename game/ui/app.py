"""The window, the frame loop, and the stack of scenes."""

import gc
import io
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game import settings
from game.errors import ScenarioError
from game.platform import memos
from game.platform.files import write_safely
from game.progress.file import ProgressFile
from game.ui import sound
from game.ui.inputs import Inputs
from game.ui.kit import figures, raster, store, tasks
from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import FrameScene, Scene
from game.ui.router import Router
from game.ui.window import display
from game.ui.window.collector import Collector
from game.ui.window.display import SMALLEST
from game.ui.window.filming import Filming, StartExport
from game.ui.window.frame_rate import FPS, Pace, frame_rate
from game.ui.window.head_start import HeadStart
from game.ui.window.interlude import Interlude
from game.ui.window.settings_file import SettingsFile
from game.ui.window.transition import Transition

# The title opens sooner without these.
if TYPE_CHECKING:
    from game.background_search import BackgroundSearch
    from game.generate.stock import Stock
    from game.history.branch_tree import BranchTree

__all__ = ["FPS", "SMALLEST", "App"]

# Drawing everything again at a new size is slow, so wait until the user stops dragging.
RESIZE_PAUSE = 0.15
# How far into a frame a changed region may still start being painted again.
REPAINT_WINDOW = 0.002
# Seconds for tasks after a frame that left none.
LATE_SLICE = 0.006
DIMMED_BAND = 40
# Frames in a row that may fail. The second is the screen that reports the first.
MOST_FAILURES = 2


class App:
    def __init__(
        self, size: tuple[int, int] | None = None, headless: bool = False, paced: bool = True
    ) -> None:
        """Unless `paced`, every frame is painted in full, however long that takes."""
        self.window = display.open_window(size, headless)
        # The scenes' canvas is the window's, unless a frame leaves them only its viewport.
        self.canvas = self.window_canvas = display.scaled_canvas(self.window.get_surface())
        # The frame scene that the window is laid out for.
        self.frame_scene: FrameScene | None = None
        # The branches of the fight that was last taken to the editor, to compare the changed one with.
        self.branches_in_editor: BranchTree | None = None
        # An export that is being made. It outlasts the screen that started it.
        self.filming: Filming | None = None
        # While there is unsaved work, this is called in place of dropping it, with how to go on.
        self.guard: Callable[[Callable[[], object]], object] | None = None
        # Only a person's window has one. In any other, a changed setting is not saved.
        self.settings_file: SettingsFile | None = None
        # Likewise: any other window remembers only while it is open.
        self.progress = ProgressFile()
        # An export runs an app of its own, so it is a layer above this one, and is handed in.
        self.start_export: StartExport | None = None
        self.router = Router(self)
        self.transition = Transition(paced and not headless)
        self._interlude = Interlude(self.window, self.flip)
        self._head_start = HeadStart(self.router.load_ahead)
        self.scenes: list[Scene] = []
        self._drawn: list[Scene] = []
        self._is_untidy = self._is_changing = False
        self.running = True
        self._was_spared = False
        self._collector = Collector() if paced else None
        self._paced, self._inputs = paced, Inputs(self)
        self._size = self.canvas.surface.size
        self._fit_stores()
        self._resizing_for: float | None = None
        # The scene whose last frame the window still holds, so that only changes need drawing.
        self.on_screen: Scene | None = None
        # The last such scene, with its frame, even when it has to be drawn afresh.
        self._last_bottom: tuple[Scene, FrameScene | None] | None = None
        self._is_laid_out = True

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @cached_property
    def search(self) -> "BackgroundSearch":
        return self.router.new_search()

    @cached_property
    def skirmishes(self) -> "Stock":
        """From the first use on, it goes on making fights behind every screen."""
        return self.router.new_stock()

    def show(self, scene: Scene) -> None:
        """Leave every open scene for this one."""
        self._head_start.stop()
        self._is_untidy = bool(self.scenes)
        self._leave(scene.frame_scene)
        for left in self.scenes:
            # A menu may be frozen out of garbage collection, and would keep its pictures for good.
            if left is not scene:
                left.regions.clear()
        if scene.frame_scene:
            scene.frame_scene.forget_targets()
        self.scenes[:] = [scene]

    def _leave(self, staying: FrameScene | None = None) -> None:
        for scene in self.scenes[:1]:
            scene.leave()
            if scene.frame_scene and scene.frame_scene is not staying:
                scene.frame_scene.leave()

    def unless_unsaved(self, go_on: Callable[[], object]) -> None:
        guarded = partial(self.guard, go_on) if self.guard else go_on
        if self.scenes:
            self.scenes[0].before_leaving(guarded)
        else:
            guarded()

    def open(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def close(self, scene: Scene) -> None:
        if scene in self.scenes:
            self.scenes.remove(scene)
            scene.regions.clear()
            self.scene.pointer = scene.pointer

    def quit(self) -> None:
        self.unless_unsaved(partial(setattr, self, "running", False))

    def png(self) -> bytes:
        """A picture of the whole window."""
        picture = io.BytesIO()
        pygame.image.save(self.window.get_surface(), picture, "png")
        return picture.getvalue()

    def screenshot(self) -> Path:
        """Raises ScenarioError."""
        path = self.router.screenshot_path()
        write_safely(path, self.png())
        return path

    def report(self, done: str, work: Callable[[], object]) -> None:
        """Do something with a file, and say how it went."""
        try:
            self.scene.toast(f"{done} {work()}", good=True)
        except ScenarioError as error:
            self.scene.toast(str(error))

    def save_settings(self) -> None:
        if self.settings_file:
            self.settings_file.save(settings.current)

    def toggle_fullscreen(self) -> None:
        settings.current.fullscreen = not settings.current.fullscreen
        display.follow_fullscreen(self.window)
        self.save_settings()

    def toggle_coordinates(self) -> None:
        settings.current.coordinates = not settings.current.coordinates
        self.save_settings()

    def lay_out_again(self) -> None:
        """Forget all that is drawn, as after a change of scale or of keys."""
        self._is_laid_out = False

    @property
    def frame_rate(self) -> int:
        # Not `self.frame_scene`, which is still the last screen's if a task changed it between frames.
        needed = max(scene.frame_rate for scene in (*self._showing(), self.scenes[0].frame_scene) if scene)
        needed = FPS if tasks.are_pending() or sound.is_busy() else needed
        return frame_rate(needed, self._inputs.quiet_for, self._inputs.is_minimised)

    def run(self, first: Callable[["App"], object], frames: float = math.inf) -> bool:
        """`first` shows the first scene. False if errors left no way to go on."""
        pace, failures = Pace(), 0
        while self.running and (frames := frames - 1) >= 0 and failures < MOST_FAILURES:
            try:
                if not self.scenes:
                    first(self)
                    # What is loaded by now stays, and walking it again would cost a frame.
                    gc.freeze()
                self.turn(pace.wait(self.frame_rate), pace.next_frame)
                failures = 0
            except Exception as error:
                if isinstance(error, ScenarioError) and not self.scenes:
                    raise
                failures += 1
                self.router.recover(error)
        return not failures

    def turn(self, seconds: float, next_frame: float) -> None:
        """One frame, shown, and then what can be done ahead until `next_frame`, a `perf_counter` time."""
        with self._interlude.covering() if self._drawn else nullcontext():
            self.frame(seconds)
        self.flip()
        if self._is_untidy:
            self.tidy()
        # Time that would be slept away lets tasks end sooner. A slow machine has none, and must get on too.
        until, now = next_frame - tasks.FRAME_BUDGET, time.perf_counter()
        self._work(until if until > now else now + LATE_SLICE)
        sound.accompany(self.scenes[0].tune, self.scenes[0].is_turn_playing)
        sound.prepare(next_frame)
        if self._paced and self.scenes[0].is_menu:
            with tasks.spreading(True):
                self._head_start.start()

    def tidy(self) -> None:
        """After a change of screen, so that a long sitting keeps no more than a short one."""
        self._is_untidy = False
        memos.forget_if_many()
        store.give_back()

    def flip(self) -> None:
        if not self._inputs.is_minimised:
            self.window.flip()

    def stop_workers(self) -> None:
        filming, self.filming = self.filming, None
        if "search" in vars(self):
            self.search.stop()
        if "skirmishes" in vars(self):
            self.skirmishes.stop()
        if filming:
            filming.stop()

    def shut(self) -> None:
        try:
            self._leave()
        finally:
            if self._collector:
                tasks.cancel_all()
                self._collector.stop()
            self.scenes.clear()
            self.stop_workers()
            raster.forget()
            self.window.destroy()
            pygame.event.clear()

    def frame(self, seconds: float) -> None:
        started = time.perf_counter()
        with tasks.spreading(self._paced):
            self._frame(seconds)
        # One full frame is spared the tasks, but not two running.
        now, due = time.perf_counter(), started + tasks.FRAME_BUDGET
        self._was_spared = now > due and not self._was_spared
        if not self._was_spared:
            self._work(max(due, now + tasks.LEAST_SLICE))

    def _work(self, until: float) -> None:
        if self._paced and not self._inputs.has_ended_a_press:
            with self._surviving():
                tasks.work(until)

    def _frame(self, seconds: float) -> None:
        # At rest there is time to spare, and the next frame is a long way off.
        is_hurried = self._paced and (pygame.event.peek() or self.frame_rate == FPS)
        deadline = time.perf_counter() + REPAINT_WINDOW if is_hurried else math.inf
        self.canvas.deadline = self.window_canvas.deadline = deadline
        with self._surviving():
            self._update(seconds)
        if self._collector:
            self._collector.update(self.scenes[0].age, is_resting=not is_hurried)
        if not self._inputs.is_minimised and self._settled(seconds):
            # Regions that a press changed may be painted some frames after it.
            self._is_changing = (
                self._inputs.has_pressed
                or self.scenes != self._drawn
                or (self._is_changing and (self.canvas.lags or self.window_canvas.lags))
            )
            self._drawn = self.scenes.copy()
            with self._surviving(), self._interlude.drawing(self._is_changing or self.scenes[0].is_menu):
                self._draw()
            if self.transition.paint(self.window_canvas.surface, seconds):
                self.on_screen = None

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except ScenarioError as error:
            if not (self.scenes and self.scenes[0].survives(error)):
                raise

    def _update(self, seconds: float) -> None:
        self._inputs.read(seconds)
        self.canvas.may_lag = self.window_canvas.may_lag = not self._inputs.waits_for_panels
        self.scenes[0].update_always(seconds)
        if self.filming:
            self.filming.update(self)
        if "skirmishes" in vars(self):
            self.skirmishes.update(date.today())
        for scene in self._showing():
            scene.update(seconds)
        if frame_scene := self.scenes[0].frame_scene:
            frame_scene.update(seconds)

    def _showing(self) -> list[Scene]:
        """The top scene, and those that stay alive beneath it."""
        bottom = max(n for n, scene in enumerate(self.scenes) if scene.backdrop != "live")
        return self.scenes[bottom:]

    def _draw(self) -> None:
        showing, canvas = self._showing(), self.canvas
        bottom = showing[0]
        if (
            self._last_bottom
            and bottom is not self._last_bottom[0]
            and not (bottom.frame_scene and bottom.frame_scene is self._last_bottom[1])
        ):
            self.transition.start(self.window_canvas.surface)
        self._last_bottom = bottom, bottom.frame_scene
        # The frame's tooltips reach into the viewport, where the scenes cannot know of them.
        afresh = bottom is not self.on_screen or bool(self.frame_scene and self.frame_scene.has_tip)
        canvas.begin_frame(afresh)
        self.on_screen = bottom
        if bottom.backdrop == "dimmed":
            canvas.baked(bottom.regions, "beneath", canvas.rect, None, self._paint_dimmed)
        for scene in showing:
            scene.draw(canvas, on_top=scene is showing[-1])
        if self.frame_scene:
            # Time of its own, or a busy fight would leave it showing an earlier moment.
            self.window_canvas.deadline = max(
                self.window_canvas.deadline, time.perf_counter() + 2 * REPAINT_WINDOW
            )
            self.window_canvas.begin_frame(afresh)
            self.frame_scene.draw(self.window_canvas, on_top=True)

    def _paint_dimmed(self, canvas: Canvas) -> None:
        self.scenes[0].draw(canvas, on_top=False)
        # In bands, as a tint of the window's size is slow to make.
        for top in range(0, math.ceil(canvas.rect.height), DIMMED_BAND):
            canvas.fill(pygame.FRect(0, top, canvas.rect.width, DIMMED_BAND), "#05060c", 0.72)
        tasks.may_pause()

    def _settled(self, seconds: float) -> bool:
        surface = self.window.get_surface()
        if surface.size != self._size:
            self._size, self._resizing_for = surface.size, 0
        if self._resizing_for is not None:
            self._resizing_for += seconds
            if self._resizing_for < RESIZE_PAUSE:
                surface.fill("#0b0e17")
                return False
            raster.forget()
            self._fit_stores()
        if (
            self._resizing_for is not None
            or self.frame_scene is not self.scenes[0].frame_scene
            or not self._is_laid_out
        ):
            self._lay_out(surface)
        self.window_canvas.surface = surface
        if self.frame_scene:
            self.canvas.surface = surface.subsurface(self.canvas.surface.get_rect())
        return True

    def _fit_stores(self) -> None:
        figures.reels.fit(self._size)
        if self._paced:
            store.sheets.stock(self._size)

    def _lay_out(self, surface: pygame.Surface) -> None:
        self._resizing_for, self.on_screen, self.frame_scene = None, None, self.scenes[0].frame_scene
        self._is_laid_out = True
        # An error may have left one.
        surface.set_clip(None)
        self.canvas = self.window_canvas = display.scaled_canvas(surface)
        if self.frame_scene:
            viewport = self.window_canvas.pixels(self.frame_scene.viewport(self.window_canvas.rect))
            self.canvas = display.scaled_canvas(surface.subsurface(viewport))
            self.frame_scene.resized()
        for scene in self.scenes:
            scene.resized()
