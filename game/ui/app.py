"""The window, the frame loop, and the stack of scenes."""

import gc
import io
import math
import os
import time
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.scenario.mistakes import ScenarioError
from game.ui.inputs import Inputs
from game.ui.kit import raster
from game.ui.kit.canvas import DESIGN_SIZE, Canvas
from game.ui.kit.scene import Dock, Scene

if TYPE_CHECKING:
    from game.history.tape import Tape
    from game.thinker import Thinker
    from game.ui.lab.filming import Filming

FPS = 60
SMALLEST = (640, 360)
# Drawing everything again at a new size is slow, so wait until the user stops dragging.
RESIZE_PAUSE = 0.15
# How far into a frame a changed region may still start being painted again.
REPAINT_WINDOW = 0.0016


class NoDisplay(Exception):
    pass


def _start_video(headless: bool) -> None:
    if headless:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(str(error)) from None
    # SDL falls back to a driver that shows nothing. That is only right when it was asked for.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplay("no screen was found")
    pygame.font.init()


def _opening_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    quarters = max(4, int(min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]) * 0.86 * 4))
    return DESIGN_SIZE[0] * quarters // 4, DESIGN_SIZE[1] * quarters // 4


class App:
    def __init__(
        self, size: tuple[int, int] | None = None, headless: bool = False, paced: bool = True
    ) -> None:
        """Unless `paced`, every frame is painted in full, however long that takes."""
        _start_video(headless)
        self.window = pygame.Window("Fivefold", size or _opening_size(), resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        # The scenes' canvas is the whole one, unless a dock leaves them only its hole.
        self.canvas = self.whole = Canvas(self.window.get_surface())
        # The one that the window is laid out for.
        self.dock: Dock | None = None
        # The branches of the fight that was last taken to the editor, to compare the changed one with.
        self.tape_in_editor: Tape | None = None
        # A GIF that is being made. It outlasts the screen that started it.
        self.filming: Filming | None = None
        # While there is unsaved work, this is called in place of dropping it, with how to go on.
        self.guard: Callable[[Callable[[], object]], object] | None = None
        self.window.set_icon(raster.artwork("backdrops/emblem", 64, 64))
        pygame.key.set_repeat(350, 70)
        self.scenes: list[Scene] = []
        self.running = True
        self._paced, self._inputs = paced, Inputs(self)
        self._size = self.canvas.surface.size
        self._resizing_for: float | None = None
        # The scene whose last frame the window still holds, so that only changes need drawing.
        self.on_screen: Scene | None = None
        self._fullscreen = False

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @cached_property
    def thinker(self) -> "Thinker":
        # The title needs none of the rules, and opens sooner without them.
        from game.thinker import Thinker

        return Thinker()

    def show(self, scene: Scene) -> None:
        """Leave every open scene for this one."""
        self._leave(scene.dock)
        self.scenes[:] = [scene]

    def _leave(self, staying: Dock | None = None) -> None:
        for scene in self.scenes[:1]:
            scene.leave()
            if scene.dock and scene.dock is not staying:
                scene.dock.leave()

    def unless_unsaved(self, go_on: Callable[[], object]) -> None:
        if self.guard:
            self.guard(go_on)
        else:
            go_on()

    def open(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def close(self, scene: Scene) -> None:
        if scene in self.scenes:
            self.scenes.remove(scene)
            self.scene.pointer = scene.pointer

    def quit(self) -> None:
        self.unless_unsaved(partial(setattr, self, "running", False))

    def screenshot(self) -> Path:
        """Raises ScenarioError."""
        from game.history.files import write_safely
        from game.history.keeping import new_file

        picture, path = io.BytesIO(), new_file("exports", "screenshot", ".png")
        pygame.image.save(self.window.get_surface(), picture, "png")
        write_safely(path, picture.getvalue())
        return path

    def report(self, done: str, work: Callable[[], object]) -> None:
        """Do something with a file, and say how it went."""
        try:
            self.scene.toast(f"{done} {work()}", good=True)
        except ScenarioError as error:
            self.scene.toast(str(error))

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def run(self, frames: float = math.inf) -> None:
        clock = pygame.Clock()
        # What is loaded by now stays, and walking it again would cost a frame.
        gc.freeze()
        while self.running and (frames := frames - 1) >= 0:
            self.frame(min(clock.tick(FPS) / 1000, 0.1))
            self.window.flip()
        self.shut()

    def shut(self) -> None:
        self._leave()
        self.scenes.clear()
        if self.filming:
            self.filming.stop()
        if "thinker" in vars(self):
            self.thinker.stop()
        raster.forget()
        self.window.destroy()
        pygame.event.clear()

    def frame(self, seconds: float) -> None:
        deadline = time.perf_counter() + REPAINT_WINDOW if self._paced else math.inf
        self.canvas.deadline = self.whole.deadline = deadline
        self._inputs.read()
        self.scenes[0].tend(seconds)
        if self.filming:
            self.filming.update(self)
        for scene in self._showing():
            scene.update(seconds)
        if dock := self.scenes[0].dock:
            dock.update(seconds)
        if self._settled(seconds):
            self._draw()

    def _showing(self) -> list[Scene]:
        """The top scene, and those that stay alive beneath it."""
        bottom = max(n for n, scene in enumerate(self.scenes) if scene.backdrop != "live")
        return self.scenes[bottom:]

    def _draw(self) -> None:
        showing, canvas = self._showing(), self.canvas
        ground = showing[0]
        # The dock's tooltips reach into the hole, where the scenes cannot know of them.
        afresh = ground is not self.on_screen or bool(self.dock and self.dock.has_tip)
        canvas.begin_frame(afresh)
        self.on_screen = ground
        if ground.backdrop == "dimmed":
            canvas.baked(ground.regions, "beneath", canvas.rect, None, self._paint_dimmed)
        for scene in showing:
            scene.draw(canvas, on_top=scene is showing[-1])
        if self.dock:
            # Time of its own, or a busy fight would leave it showing an earlier moment.
            self.whole.deadline = max(self.whole.deadline, time.perf_counter() + 2 * REPAINT_WINDOW)
            self.whole.begin_frame(afresh)
            self.dock.draw(self.whole, on_top=True)

    def _paint_dimmed(self, canvas: Canvas) -> None:
        self.scenes[0].draw(canvas, on_top=False)
        canvas.fill(canvas.rect, "#05060c", 0.72)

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
        if self._resizing_for is not None or self.dock is not self.scenes[0].dock:
            self._lay_out(surface)
        self.whole.surface = surface
        if self.dock:
            self.canvas.surface = surface.subsurface(self.canvas.surface.get_rect())
        return True

    def _lay_out(self, surface: pygame.Surface) -> None:
        self._resizing_for, self.on_screen, self.dock = None, None, self.scenes[0].dock
        self.canvas = self.whole = Canvas(surface)
        if self.dock:
            self.canvas = Canvas(surface.subsurface(self.whole.pixels(self.dock.hole(self.whole.rect))))
            self.dock.resized()
        for scene in self.scenes:
            scene.resized()
