"""Hands the window's events to the scene, or the dock, that each is for."""

import re
from collections import deque
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import Scene

if TYPE_CHECKING:
    from game.ui.app import App

_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_SAME_KEYS = {"enter": "return", "[+]": "=", "+": "=", "[-]": "-", **{f"[{n}]": str(n) for n in range(10)}}
# Holding one of these must not answer the next screen too.
_NO_REPEAT = ("return", "space", "escape", "f", "f3", "f4", "f5", "f9", "f12")


def key_name(event: pygame.Event) -> str:
    name = pygame.key.name(event.key)
    name = _SAME_KEYS.get(name, name)
    mods = getattr(event, "mod", 0)
    control = "ctrl+" if mods & (pygame.KMOD_CTRL | pygame.KMOD_META) else ""
    # Some layouts need Shift to type a digit or a sign.
    shifted = mods & pygame.KMOD_SHIFT and name[:1].isalpha()
    return f"{control}{'shift+' if shifted else ''}{name}"


class Inputs:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._queue: deque[pygame.Event] = deque()
        self._held: set[str] = set()
        self._echo = ""
        self._is_over_dock = False

    def read(self) -> None:
        self._queue += pygame.event.get()
        while self._queue:
            event = self._queue.popleft()
            self._dispatch(event)
            # A press may change what is on screen, and the next one must meet the new screen.
            if event.type in _PRESSES and not (self._app.scene.takes_text and self._app.scene.targets):
                break

    def _point(self, event: pygame.Event, canvas: Canvas) -> tuple[float, float]:
        # On a high-density screen the surface has more pixels than the window has points.
        factor = self._app.whole.surface.width / self._app.window.size[0] / canvas.scale
        return event.pos[0] * factor, event.pos[1] * factor

    def _dispatch(self, event: pygame.Event) -> None:
        scene = self._app.scene
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._app.quit()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._app.on_screen = None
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
                scene = self._app.dock if self._app.dock and self._is_over_dock else scene
                scene.on_wheel(*((-event.y, 0) if sideways else (event.x, -event.y)))
            case pygame.DROPFILE:
                from game.ui.dropping import open_file

                self._app.unless_unsaved(partial(open_file, self._app, Path(event.file)))

    def _on_pointer(self, event: pygame.Event) -> None:
        takers: list[tuple[Scene, Canvas]] = [(self._app.scene, self._app.canvas)]
        takers += [(self._app.dock, self._app.whole)] if self._app.dock else []
        self._is_over_dock = not self._app.canvas.rect.collidepoint(self._point(event, self._app.canvas))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            scene, canvas = takers[-self._is_over_dock]
            if self._app.dock:
                self._app.dock.focus = None
            scene.on_press(self._point(event, canvas), event.button)
        for scene, canvas in takers:
            if event.type == pygame.MOUSEMOTION:
                scene.on_motion(self._point(event, canvas), event.buttons)
            elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
                scene.on_release(self._point(event, canvas), event.button)

    def _dock_takes(self, key: str) -> bool:
        """F6 gives it the keyboard, for as long as something in it has the focus."""
        if (dock := self._app.dock) is None or self._app.scene.takes_text:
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
            self._app.toggle_fullscreen()
        elif key == "f12":
            self._app.report("Saved", self._app.screenshot)
        elif command := next((c for c in self._app.scenes[0].everywhere() if key in c.keys), None):
            if not scene.takes_text:
                scene.press(command.target(pygame.FRect()))
        elif not self._dock_takes(key):
            scene.on_key(key)
        # The key that opens a text field must not also be typed into it.
        self._echo = getattr(event, "unicode", "") if self._app.scene is not scene else ""
