"""A screen, with the pointing, focus and keys that all screens share."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter
from pathlib import Path
from typing import Protocol

from pygame import BUTTON_MIDDLE, FRect

from game.errors import ScenarioError
from game.ui import sound
from game.ui.kit.canvas import Baked, Canvas, Point, Target
from game.ui.kit.palette import GOLD, TEXT
from game.ui.kit.passage import Passage
from game.ui.kit.toast import Toast
from game.ui.kit.widgets import Command, tooltip
from systems.core.text import capitalized

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
TIP_DELAY = 0.35
LATE_SKIP = 0.25


class SceneStack(Protocol):
    """What any scene needs of the app: the open scenes, bottom first, and the canvas they are drawn on."""

    canvas: Canvas
    scenes: "list[Scene]"

    @property
    def scene(self) -> "Scene":
        """The top one."""

    def open(self, scene: "Scene") -> None: ...

    def close(self, scene: "Scene") -> None: ...


class Scene:
    # "live" shows the scene beneath as it is; "dimmed" freezes and darkens it.
    backdrop = ""
    takes_text = False
    # It does little and keeps its pictures in `regions`, so other screens may be loaded behind it.
    is_menu = False
    # Every key comes to `on_key` just as it was pressed, even F1 and those that were rebound.
    takes_any_key = False
    # For the bottom scene: its loop in assets/music, or "" for silence.
    tune = "title"

    def __init__(self, app: SceneStack) -> None:
        self.app = app
        self.targets: list[Target] = []
        self.regions: dict[str, Baked] = {}
        self.focus: str | None = None
        self.pointer: Point = (-1, -1)
        self.age = 0.0
        self._still_since = 0.0
        self._pointing = False
        self._ignore_enter_until = 0.0
        self._dragged: Target | None = None
        self._toast = Toast("", False, 0)
        # A frame round this scene and all that open over it.
        self.frame_scene: FrameScene | None = None
        # Whether a tooltip was drawn in the last frame.
        self.has_tip = False
        # Where the tooltips of this scene, and of all that open over it, lead on to.
        self.link_for: Callable[[Target], Command | None] = lambda target: None
        self._link: Command | None = None
        # If it takes text: what an IME has not yet committed, and where it is being typed.
        self.composition = ""
        self.caret = FRect()

    def survives(self, error: ScenarioError) -> bool:
        """For the bottom scene: take an error that ended a frame, if it can show that and carry on."""
        return False

    def update_always(self, seconds: float) -> None:
        """Called on the bottom scene every frame, even while it is dimmed."""

    def global_commands(self) -> Sequence[Command]:
        """The bottom scene's commands whose keys work whatever is open over it."""
        return ()

    def pressing(self, key: str) -> AbstractContextManager[None]:
        """For the bottom scene: it surrounds each press, whichever scene takes it. A click has no key."""
        return nullcontext()

    def before_leaving(self, go_on: Callable[[], object]) -> None:
        """One that holds unsaved work asks first."""
        go_on()

    def leave(self) -> None:
        """Called on the bottom scene and its frame when it is replaced or the window closes."""

    def key_commands(self) -> Sequence[Command]:
        """For the page of controls: the commands that have a key but no button."""
        return ()

    def controls(self) -> Sequence[Passage]:
        """For the page of controls: whatever the buttons and `key_commands` do not tell."""
        return ()

    @property
    def frame_rate(self) -> int:
        """The frames a second that it needs while nobody touches it. 0 is as few as the window likes."""
        return 0

    @property
    def is_turn_playing(self) -> bool:
        """For the bottom scene: it brings in the music's second layer."""
        return False

    @property
    def is_arriving(self) -> bool:
        """Whether some of its pictures are still being made."""
        return False

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        self.age += seconds

    def resized(self) -> None:
        self.regions.clear()

    def forget_targets(self) -> None:
        """Drop a frame's buttons and any drag, which would act on the scene that it held before."""
        self.regions.clear()
        self.targets, self._dragged = [], None

    def draw(self, canvas: Canvas, on_top: bool) -> None:
        # Until this frame is painted, the last one's targets say what the pointer is on.
        canvas.targets = []
        self.paint(canvas)
        self.targets, self._link = canvas.targets, None
        if not on_top:
            return
        hovered, focused = self.hovered, self.focused
        if hovered and hovered.press and hovered.lights_up and not hovered.refusal:
            canvas.fill(hovered.rect.inflate(-3, -3), "#ffffff", 0.08)
        if focused:
            canvas.box(focused.rect.inflate(6, 6), edge=TEXT, radius=5, line=2)
        shown = hovered if self._pointing else focused
        self.has_tip = (
            bool(shown and (shown.refusal or shown.tip)) and self.age - self._still_since > TIP_DELAY
        )
        if shown and self.has_tip:
            if self in self.app.scenes and not (shown.refusal or self.takes_text):
                self._link = self.app.scenes[0].link_for(shown)
            note = self._link.label if self._link else ""
            tooltip(canvas, capitalized(shown.refusal) or shown.tip, self.tip_anchor(shown), note)
        if self.toast_text:
            self._toast.paint(canvas)

    def tip_anchor(self, target: Target) -> FRect:
        """What a tooltip must not cover."""
        return target.rect

    @property
    def is_on_top(self) -> bool:
        return self in self.app.scenes[-1:]

    @property
    def is_live(self) -> bool:
        """Whether it is open in the window, and not only drawn by a scene that is."""
        return self in self.app.scenes

    @property
    def hovered(self) -> Target | None:
        under = FRect(self.pointer, (0.01, 0.01)).collideobjectsall(self.targets, key=attrgetter("rect"))
        return under[-1] if under else None

    @property
    def focused(self) -> Target | None:
        return next((target for target in self.targets if target.id == self.focus), None)

    @property
    def attended(self) -> str | None:
        """The id of what the user is looking at, by mouse or by keyboard."""
        target = self.hovered if self._pointing else self.focused
        return target.id if target else None

    @property
    def toast_text(self) -> str:
        return self._toast.text if self.age < self._toast.until else ""

    def toast(self, message: str, good: bool = False) -> None:
        self._toast = Toast(capitalized(message), good, self.age)
        if not good:
            sound.play("refuse")

    def ignore_a_late_skip(self) -> None:
        """Drop an Enter that comes a moment after what it was meant to skip or close."""
        self._ignore_enter_until = self.age + LATE_SKIP

    def press(self, target: Target) -> None:
        if target.refusal:
            self.toast(target.refusal)
        elif target.press:
            depth, toast = len(self.app.scenes), self._toast
            target.press()
            if self._toast is toast or self._toast.is_good:
                opened = len(self.app.scenes) > depth
                sound.play("open" if opened else "back" if "escape" in target.keys else "press")

    def dismiss(self) -> None:
        self.app.close(self)
        sound.play("back")

    def on_key(self, key: str) -> None:
        if key == "return" and self.age < self._ignore_enter_until:
            return
        self._pointing, self._still_since = False, self.age
        focused = self.focused
        if focused and key in ("return", "space"):
            self.press(focused)
        elif self._link and key in self._link.keys:
            self._link.run()
        elif key in ("tab", "shift+tab"):
            self._cycle_focus(-1 if key == "shift+tab" else 1)
        elif not self.on_shortcut(key) and key in ARROWS:
            self.move_focus(*ARROWS[key])

    def on_shortcut(self, key: str) -> bool:
        target = next((target for target in self.targets if key in target.keys), None)
        if target:
            self.press(target)
        return target is not None

    def takes_file(self, file: Path) -> bool:
        """Whether it has used a file that was dropped on the window, which is otherwise opened."""
        return False

    def on_text(self, text: str) -> None:
        pass

    def paint_caret(self, canvas: Canvas, x: float, y: float, size: int) -> None:
        """At `x`, on a line whose middle is `y`. The composition ends there, and is underlined."""
        self.caret, width = FRect(x, y - 11, 2, 22), canvas.measure(self.composition, size)
        if self.composition:
            canvas.fill(FRect(x - width, y + 10, width, 2), GOLD)
        if self.age % 1 < 0.6:
            canvas.fill(self.caret, TEXT)

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        self.pointer, self._pointing, self._still_since = point, True, self.age
        if self._dragged and self._dragged.drag and buttons[0]:
            self._dragged.drag(point)

    def on_press(self, point: Point, button: int) -> None:
        self.pointer, self._pointing = point, True
        if button == BUTTON_MIDDLE and self._link:
            self._link.run()
        self._dragged = target = self.hovered if button == 1 else None
        # Keep the tooltip away until the pointer moves again.
        self._still_since = float("inf")
        if target and target.drag:
            target.drag(point)
        elif target:
            self.press(target)

    def on_release(self, point: Point, button: int) -> None:
        self._dragged = None

    def on_wheel(self, across: int, down: int) -> None:
        pass

    def _cycle_focus(self, step: int) -> None:
        ids = [target.id for target in self.targets if target.focusable]
        if ids:
            self.focus = ids[(ids.index(self.focus) + step) % len(ids) if self.focus in ids else min(0, step)]

    def move_focus(self, dx: int, dy: int) -> None:
        """To the nearest target in a direction, favouring those in line."""
        here = self.focused
        if here is None:
            self._cycle_focus(1)
            return
        a, costs = here.rect, []
        for target in self.targets:
            b = target.rect
            along = (b.centerx - a.centerx) * dx + (b.centery - a.centery) * dy
            apart_x, apart_y = max(b.x - a.right, a.x - b.right), max(b.y - a.bottom, a.y - b.bottom)
            gap, aside = (apart_x, apart_y) if dx else (apart_y, apart_x)
            in_line = not (dx and here.line) or target.line == here.line
            if target.focusable and in_line and along > 1 and gap > -2:
                costs.append(
                    (gap + 4 * max(0, aside + 2) + (abs(b.x - a.x) + abs(b.y - a.y)) / 100, target.id)
                )
        if costs:
            self.focus = min(costs)[1]


class FrameScene(Scene):
    """A scene that draws the other scenes, scaled down, in a viewport inside its own frame."""

    def viewport(self, screen: FRect) -> FRect:
        """Where the other scenes are drawn. Its top left is the window's."""
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        """Commands whose keys work even while the other scenes have the keyboard."""
        raise NotImplementedError

    def in_place_of(self, commands: Sequence[Command]) -> Sequence[Command]:
        """The commands of the scene inside, with any that it has in their place."""
        return commands

    def toast(self, message: str, good: bool = False) -> None:
        self.app.scene.toast(message, good)
