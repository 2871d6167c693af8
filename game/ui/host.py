"""What screens need of the app, which is a layer above them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from game.progress.file import ProgressFile
from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import FrameScene, Scene, SceneStack
from game.ui.routes import Routes
from game.ui.window.filming import Filming, StartExport
from game.ui.window.settings_file import SettingsFile

# The title opens sooner without these.
if TYPE_CHECKING:
    from game.background_search import BackgroundSearch
    from game.generate.stock import Stock
    from game.history.branch_tree import BranchTree


class AppHost(SceneStack, Protocol):
    """`App` explains each member."""

    window: pygame.Window
    window_canvas: Canvas
    frame_scene: FrameScene | None
    on_screen: Scene | None
    running: bool
    guard: Callable[[Callable[[], object]], object] | None
    branches_in_editor: BranchTree | None
    filming: Filming | None
    start_export: StartExport | None
    settings_file: SettingsFile | None
    progress: ProgressFile

    @property
    def router(self) -> Routes: ...

    @property
    def search(self) -> BackgroundSearch: ...

    @property
    def skirmishes(self) -> Stock: ...

    def show(self, scene: Scene) -> None: ...

    def unless_unsaved(self, go_on: Callable[[], object]) -> None: ...

    def quit(self) -> None: ...

    def screenshot(self) -> Path: ...

    def report(self, done: str, work: Callable[[], object]) -> None: ...

    def save_settings(self) -> None: ...

    def toggle_fullscreen(self) -> None: ...

    def toggle_coordinates(self) -> None: ...

    def lay_out_again(self) -> None: ...

    def stop_workers(self) -> None: ...


class AppScene(Scene):
    """A scene that needs more of the app than its stack."""

    app: AppHost
