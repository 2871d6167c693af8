"""A person's window, from their settings to a clean end."""

import math
import signal
import sys
from collections.abc import Callable

from game.edit.drafts import claim_abandoned
from game.progress.file import ProgressFile
from game.ui import rival_pygame, sound
from game.ui.app import App
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.window.filming import Export, Request
from game.ui.window.startup import load_settings

_STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def launch(first: Callable[[App], object], size: tuple[int, int] | None, frames: float) -> bool:
    """`first` shows the first scene. False if errors ended it. Raises NoDisplay and ScenarioError."""
    # A run of so many frames is a measurement, which must be the same for everyone.
    file, told = load_settings() if frames == math.inf else (None, [])
    progress = ProgressFile(file.path.with_name("progress.json") if file else None)
    told += progress.load()
    for line in [*told, *rival_pygame()]:
        print(line, file=sys.stderr)
    app = App(size)
    app.settings_file, app.progress, app.start_export = file, progress, _start_export
    sound.start()

    def begin(app: App) -> None:
        first(app)
        if file and (drafts := claim_abandoned()):
            app.router.offer_drafts(drafts)
        if told:
            app.open(Notice(app, "Before you play", [Passage(line) for line in told]))

    # SDL would take these for a click on the window's cross, which may stop to ask a question.
    handlers = {stop: signal.signal(stop, lambda *_: setattr(app, "running", False)) for stop in _STOPS}
    try:
        return app.run(begin, frames)
    finally:
        _shut(app)
        for stop, handler in handlers.items():
            signal.signal(stop, handler or signal.SIG_DFL)


def _shut(app: App) -> None:
    # After Ctrl+C too, so that scenes know why they are being left.
    app.running = False
    try:
        app.shut()
    except Exception as error:
        app.router.save_crash_report(error)


def _start_export(request: Request) -> Export:
    # The title opens sooner without multiprocessing. The router cannot load this, which is above it.
    from game.ui.capture.export import ExportJob

    return ExportJob(request)
