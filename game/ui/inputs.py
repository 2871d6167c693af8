"""Hands the window's events to the scene, or the frame, that each is for."""

import re
from collections import deque
from functools import partial
from pathlib import Path

import pygame

from game.ui import sound
from game.ui.host import AppHost
from game.ui.kit import keys, tasks
from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import Scene
from game.ui.window.keyboard import key_name
from game.ui.window.text_input import TextInput

_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
# Holding one of these must not answer the next screen too.
_NO_REPEAT = ("return", "space", "escape", "f", "f1", "f3", "f4", "f5", "f9", "f10", "f11", "f12")


def _physical(event: pygame.Event) -> int:
    """The same on release, even if the layout or the rebinding has changed meanwhile."""
    return int(-getattr(event, "scancode", 0) or event.key)


class Inputs:
    def __init__(self, app: AppHost) -> None:
        self._app = app
        self._queue: deque[pygame.Event] = deque()
        # The keys that are down, and those that must not repeat until they come up.
        self._down: set[int] = set()
        self._held: set[int] = set()
        self._echo = ""
        # A press that is taking several frames.
        self._press: tasks.Task[None] | None = None
        self._text_input = TextInput()
        self._is_over_frame = False
        self.is_minimised = False
        # Seconds since the last event.
        self.quiet_for = 0.0
        # Whether this frame took a key, a click or text.
        self.has_pressed = False

    def read(self, seconds: float) -> None:
        self._queue += self._without_stale_repeats(pygame.event.get())
        self.quiet_for = 0 if self._queue else self.quiet_for + seconds
        self._follow_text_field()
        self.has_pressed = False
        while self._queue and not (self._waits_for_tasks or self.waits_for_panels):
            event = self._queue.popleft()
            self.has_pressed |= event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.TEXTINPUT)
            if event.type in _PRESSES:
                self._press = tasks.Task(partial(self._dispatch, event), "press")
                self._press = None if self._press.done else self._press
            else:
                self._dispatch(event)
            self._follow_text_field()
            # A press may change what is on screen, and the next one must meet the new screen.
            if event.type in _PRESSES and not (self._app.scene.takes_text and self._app.scene.targets):
                break
        # A slow press too is followed by a frame of what it did.
        if self.has_ended_a_press:
            self._press = None

    def _without_stale_repeats(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """pygame repeats a key until its release is read, so one tap in a slow frame comes back as many."""
        released = {_physical(event) for event in events if event.type == pygame.KEYUP}
        kept = []
        for event in events:
            if event.type == pygame.KEYDOWN:
                if (key := _physical(event)) in self._down and key in released:
                    continue
                self._down.add(key)
            elif event.type == pygame.KEYUP:
                self._down.discard(_physical(event))
            kept.append(event)
        return kept

    @property
    def has_ended_a_press(self) -> bool:
        return self._press is not None and self._press.done

    def _follow_text_field(self) -> None:
        self._text_input.follow(self._app.scene, self._app.canvas, self._pixels_a_point)

    @property
    def _pixels_a_point(self) -> float:
        """Over 1 on a high-density screen."""
        return self._app.window_canvas.surface.width / self._app.window.size[0]

    @property
    def _is_press_next(self) -> bool:
        return bool(self._queue) and self._queue[0].type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)

    @property
    def _waits_for_tasks(self) -> bool:
        if self._press and self._queue:
            return self._queue[0].type not in (pygame.MOUSEMOTION, pygame.KEYUP)
        return self._is_press_next and tasks.hold_input()

    @property
    def waits_for_panels(self) -> bool:
        """A press waits for those that are out of date, as their old buttons would act on the past."""
        lags = self._app.canvas.lags or self._app.window_canvas.lags
        return self._is_press_next and lags and not (self.is_minimised or self._waits_for_tasks)

    def _is_ours(self, event: pygame.Event) -> bool:
        """A window that came before this one says that it is hidden as it goes."""
        return getattr(getattr(event, "window", self._app.window), "id", None) == self._app.window.id

    def _point(self, event: pygame.Event, canvas: Canvas) -> tuple[float, float]:
        factor = self._pixels_a_point / canvas.scale
        return event.pos[0] * factor, event.pos[1] * factor

    def _dispatch(self, event: pygame.Event) -> None:
        scene = self._app.scene
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._app.quit()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._app.on_screen = None
            case pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN if self._is_ours(event):
                self.is_minimised = True
            case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED | pygame.WINDOWSHOWN:
                self.is_minimised, self._app.on_screen = False, None
            case pygame.KEYDOWN:
                self._on_key(scene, event)
            case pygame.KEYUP:
                self._held.discard(_physical(event))
            case pygame.TEXTEDITING if scene.takes_text:
                scene.composition = "".join(filter(str.isprintable, event.text))
            case pygame.WINDOWFOCUSLOST:
                scene.composition = ""
            case pygame.TEXTINPUT:
                scene.composition = ""
                if event.text != self._echo:
                    scene.on_text(event.text)
                self._echo = ""
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._on_pointer(event)
            case pygame.MOUSEWHEEL:
                sideways = pygame.key.get_mods() & pygame.KMOD_SHIFT
                scene = self._app.frame_scene if self._app.frame_scene and self._is_over_frame else scene
                scene.on_wheel(*((-event.y, 0) if sideways else (event.x, -event.y)))
            case pygame.DROPFILE if not self._app.scenes[0].takes_file(Path(event.file)):
                self._app.unless_unsaved(partial(self._app.router.open_file, Path(event.file)))

    def _on_pointer(self, event: pygame.Event) -> None:
        takers: list[tuple[Scene, Canvas]] = [(self._app.scene, self._app.canvas)]
        takers += [(self._app.frame_scene, self._app.window_canvas)] if self._app.frame_scene else []
        self._is_over_frame = not self._app.canvas.rect.collidepoint(self._point(event, self._app.canvas))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            scene, canvas = takers[-1 if self._is_over_frame else 0]
            if self._app.frame_scene:
                self._app.frame_scene.focus = None
            with self._app.scenes[0].pressing(""):
                scene.on_press(self._point(event, canvas), event.button)
        for scene, canvas in takers:
            if event.type == pygame.MOUSEMOTION:
                scene.on_motion(self._point(event, canvas), event.buttons)
            elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
                scene.on_release(self._point(event, canvas), event.button)

    def _frame_takes(self, key: str) -> bool:
        """F6 gives it the keyboard, for as long as something in it has the focus."""
        if (frame_scene := self._app.frame_scene) is None or self._app.scene.takes_text:
            return False
        if command := next((command for command in frame_scene.commands() if key in command.keys), None):
            frame_scene.press(command.target(pygame.FRect()))
        elif key == "f6" or (key == "escape" and frame_scene.focus):
            had_focus, frame_scene.focus = frame_scene.focus, None
            if not had_focus:
                frame_scene.on_key("tab")
        elif frame_scene.focus and not re.fullmatch(r"f\d+|ctrl\+s", key):
            frame_scene.on_key(key)
        else:
            return False
        return True

    def _on_key(self, scene: Scene, event: pygame.Event) -> None:
        # While an IME composes, Enter, Esc, Backspace and the arrows are its own.
        if _physical(event) in self._held or scene.composition:
            return
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and getattr(event, "mod", 0) & pygame.KMOD_ALT:
            self._held.add(_physical(event))
            self._app.toggle_fullscreen()
            return
        key = keys.meant(pressed := key_name(event), scene.takes_text)
        if scene.takes_any_key or (key in _NO_REPEAT and not (scene.takes_text and key in ("space", "f"))):
            self._held.add(_physical(event))
        takers = [each for each in (scene, self._app.frame_scene) if each]
        focus = [each.focus for each in takers]
        if scene.takes_any_key:
            scene.on_key(keys.unshifted(pressed))
        else:
            with self._app.scenes[0].pressing(key):
                self._route(scene, key)
        if any(each.focus not in (before, None) for each, before in zip(takers, focus, strict=True)):
            sound.play("focus")
        # The key that opens a text field must not also be typed into it.
        self._echo = getattr(event, "unicode", "") if self._app.scene is not scene else ""

    def _route(self, scene: Scene, key: str) -> None:
        if key == "f1":
            self._app.router.screen_controls()
        elif key == "f11":
            self._app.toggle_fullscreen()
        elif key == "f12":
            self._app.report("Saved", self._app.screenshot)
        elif command := next((c for c in self._app.scenes[0].global_commands() if key in c.keys), None):
            if not scene.takes_text:
                scene.press(command.target(pygame.FRect()))
        elif not self._frame_takes(key):
            scene.on_key(key)
