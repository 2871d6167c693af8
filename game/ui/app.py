"""The window, the frame loop, and the stack of scenes."""

import gc
import io
import math
import os
import re
import time
from collections import deque
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.scenario.mistakes import ScenarioError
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
_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_SAME_KEYS = {"enter": "return", "[+]": "=", "+": "=", "[-]": "-", **{f"[{n}]": str(n) for n in range(10)}}
# Holding one of these must not answer the next screen too.
_NO_REPEAT = ("return", "space", "escape", "f", "f3", "f4", "f5", "f9", "f12")


class NoDisplay(Exception):
    pass


def key_name(event: pygame.Event) -> str:
    name = pygame.key.name(event.key)
    name = _SAME_KEYS.get(name, name)
    mods = getattr(event, "mod", 0)
    control = "ctrl+" if mods & (pygame.KMOD_CTRL | pygame.KMOD_META) else ""
    # Some layouts need Shift to type a digit or a sign.
    shifted = mods & pygame.KMOD_SHIFT and name[:1].isalpha()
    return f"{control}{'shift+' if shifted else ''}{name}"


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
        self._dock: Dock | None = None
        self._is_over_dock = False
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
        self._paced = paced
        self._inputs: deque[pygame.Event] = deque()
        self._size = self.canvas.surface.size
        self._resizing_for: float | None = None
        # The scene whose last frame the window still holds, so that only changes need drawing.
        self.on_screen: Scene | None = None
        self._held: set[str] = set()
        self._echo = ""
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
        self._read_input()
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
        afresh = ground is not self.on_screen or bool(self._dock and self._dock.has_tip)
        canvas.begin_frame(afresh)
        self.on_screen = ground
        if ground.backdrop == "dimmed":
            canvas.baked(ground.regions, "beneath", canvas.rect, None, self._paint_dimmed)
        for scene in showing:
            scene.draw(canvas, on_top=scene is showing[-1])
        if self._dock:
            # Time of its own, or a busy fight would leave it showing an earlier moment.
            self.whole.deadline = max(self.whole.deadline, time.perf_counter() + 2 * REPAINT_WINDOW)
            self.whole.begin_frame(afresh)
            self._dock.draw(self.whole, on_top=True)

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
        if self._resizing_for is not None or self._dock is not self.scenes[0].dock:
            self._lay_out(surface)
        self.whole.surface = surface
        if self._dock:
            self.canvas.surface = surface.subsurface(self.canvas.surface.get_rect())
        return True

    def _lay_out(self, surface: pygame.Surface) -> None:
        self._resizing_for, self.on_screen, self._dock = None, None, self.scenes[0].dock
        self.canvas = self.whole = Canvas(surface)
        if self._dock:
            self.canvas = Canvas(surface.subsurface(self.whole.pixels(self._dock.hole(self.whole.rect))))
            self._dock.resized()
        for scene in self.scenes:
            scene.resized()

    def _read_input(self) -> None:
        self._inputs += pygame.event.get()
        while self._inputs:
            event = self._inputs.popleft()
            self._dispatch(event)
            # A press may change what is on screen, and the next one must meet the new screen.
            if event.type in _PRESSES and not (self.scene.takes_text and self.scene.targets):
                break

    def _point(self, event: pygame.Event, canvas: Canvas) -> tuple[float, float]:
        # On a high-density screen the surface has more pixels than the window has points.
        factor = self._size[0] / self.window.size[0] / canvas.scale
        return event.pos[0] * factor, event.pos[1] * factor

    def _dispatch(self, event: pygame.Event) -> None:
        scene = self.scene
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.quit()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self.on_screen = None
            case pygame.KEYDOWN:
                self._on_key(scene, event)
            case pygame.KEYUP:
                self._held.discard(key_name(event).rpartition("+")[2])
            case pygame.TEXTINPUT:
                if event.text != self._echo:
                    scene.on_text(event.text)
                self._echo = ""
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._on_pointer(event)
            case pygame.MOUSEWHEEL:
                sideways = pygame.key.get_mods() & pygame.KMOD_SHIFT
                scene = self._dock if self._dock and self._is_over_dock else scene
                scene.on_wheel(*((-event.y, 0) if sideways else (event.x, -event.y)))
            case pygame.DROPFILE:
                from game.ui.dropping import open_file

                self.unless_unsaved(partial(open_file, self, Path(event.file)))

    def _on_pointer(self, event: pygame.Event) -> None:
        takers: list[tuple[Scene, Canvas]] = [(self.scene, self.canvas)]
        takers += [(self._dock, self.whole)] if self._dock else []
        self._is_over_dock = not self.canvas.rect.collidepoint(self._point(event, self.canvas))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            scene, canvas = takers[-self._is_over_dock]
            if self._dock:
                self._dock.focus = None
            scene.on_press(self._point(event, canvas), event.button)
        for scene, canvas in takers:
            if event.type == pygame.MOUSEMOTION:
                scene.on_motion(self._point(event, canvas), event.buttons)
            elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
                scene.on_release(self._point(event, canvas), event.button)

    def _dock_takes(self, key: str) -> bool:
        """F6 gives it the keyboard, for as long as something in it has the focus."""
        if (dock := self._dock) is None or self.scene.takes_text:
            return False
        if command := next((command for command in dock.commands() if key in command.keys), None):
            dock.press(command.target(pygame.FRect()))
        elif key == "f6" or (key == "escape" and dock.focus):
            had_focus, dock.focus = dock.focus, None
            if not had_focus:
                dock.on_key("tab")
        elif dock.focus and not re.fullmatch(r"f\d+|ctrl\+s", key):
            dock.on_key(key)
        else:
            return False
        return True

    def _on_key(self, scene: Scene, event: pygame.Event) -> None:
        key = key_name(event)
        if key in self._held:
            return
        if key in _NO_REPEAT and not scene.takes_text:
            self._held.add(key)
        if key == "f11":
            self.toggle_fullscreen()
        elif key == "f12":
            self.report("Saved", self.screenshot)
        elif command := next((c for c in self.scenes[0].everywhere() if key in c.keys), None):
            if not scene.takes_text:
                scene.press(command.target(pygame.FRect()))
        elif not self._dock_takes(key):
            scene.on_key(key)
        # The key that opens a text field must not also be typed into it.
        self._echo = getattr(event, "unicode", "") if self.scene is not scene else ""
