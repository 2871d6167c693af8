"""Where the monkey plays: a scratch folder that it cannot write outside, and a game that repeats exactly."""

import os
import secrets
import signal
import sys
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

from game import settings
from game.ai.bots import search_decision
from game.platform.executor import InProcess
from game.ui.app import App
from game.ui.capture.export import ExportState
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas

NODES = 8
# For each audit event that changes a file, which of its arguments are paths.
_CHANGES = {
    **dict.fromkeys(("os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.chmod", "os.utime"), (0,)),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), (0, 1)),
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_fences: list[Path] = []
_is_hooked = False


class Stopped(BaseException):
    """Not an Exception, so that the game cannot take it for a failure of its own and carry on."""


def _audit(event, arguments):
    if _fences and (places := (0,) if event == "open" and arguments[2] & _WRITING else _CHANGES.get(event)):
        for path in (arguments[place] for place in places if not isinstance(arguments[place], int)):
            name = os.fsdecode(path)
            # The system itself refuses a name with a null in it.
            if "\0" in name or name == os.devnull:
                continue
            if not Path(os.path.realpath(name)).is_relative_to(_fences[-1]):
                raise Stopped(f"{event} outside the scratch folder was stopped: {name}")


@contextmanager
def fenced(folder):
    """Python's own ways to change a file raise Stopped beforehand, unless it is within the folder."""
    global _is_hooked
    if not _is_hooked:
        sys.addaudithook(_audit)
        _is_hooked = True
    _fences.append(folder.resolve())
    try:
        with mock.patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        _fences.pop()


@contextmanager
def patience(seconds):
    """Raises Stopped after this much CPU time, where the system can count it."""

    def give_up(*_):
        raise Stopped(f"still busy after {seconds} s of CPU")

    if not hasattr(signal, "setitimer"):
        yield
        return
    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


class _Search:
    """The real AI on a small budget, in this process. Like the worker, it never answers at once."""

    def __init__(self):
        self._is_ready = True

    def thoughts(self, battle, nodes=None, whole_side=False):
        self._is_ready = not self._is_ready
        if self._is_ready:
            return {
                battle.pending.unit: search_decision(battle.view(battle.pending.side), battle.seed, NODES)
            }
        return None

    def stop(self):
        pass


class _Crew(InProcess):
    """Plays the lab's run in this process, with `hard` on a small budget."""

    def __init__(self, size):
        super().__init__()

    def submit(self, call, doing):
        (batch,) = call.args
        players = replace(batch.matchup.players, nodes=1)
        batch = replace(batch, matchup=replace(batch.matchup, players=players))
        return super().submit(partial(call.func, batch), doing)


class _Export:
    """Goes through an export's states and makes no GIF, which would cost as much as a thousand events."""

    def __init__(self, request):
        self._state, self._out = ExportState(), request.out

    def poll(self):
        if not (self._state.written or self._state.error):
            progress = min(1, self._state.progress + 0.04)
            self._state = ExportState(progress, self._out if progress == 1 else None)
        return self._state

    def cancel(self):
        if not self._state.written:
            self._state = self._state._replace(error="the export was cancelled")


def _nothing(*_, **__):
    pass


def _about_as_wide(canvas, text, x, y, size=14, *_, room=None, **__):
    return min(len(text) * size / 2, 9999 if room is None else room)


def unpainted():
    """Screens are laid out and offer their targets, but no pixel is set, which is most of the cost."""
    strokes = (
        "put",
        "put_faded",
        "stamp",
        "fill",
        "clear",
        "shape",
        "box",
        "panel",
        "icon",
        "glow",
        "figure",
    )
    return mock.patch.multiple(Canvas, text=_about_as_wide, **dict.fromkeys(strokes, _nothing))


@contextmanager
def caged(folder, rng):
    """Home, data and working folders lie in `folder`. No process is started, and all chance is `rng`'s."""
    # Deep, so that a typed `../..` stays inside.
    desk = folder / "in" / "the" / "cage" / "desk"
    desk.mkdir(parents=True)
    home = {"FIVEFOLD_HOME": str(folder / "data"), "HOME": str(desk), "USERPROFILE": str(desk)}
    with ExitStack() as stack:
        for change in (
            mock.patch.dict(os.environ, home | {"SDL_AUDIODRIVER": "dummy"}),
            mock.patch.dict(vars(settings.current), vars(settings.Settings())),
            mock.patch("tempfile.tempdir", str(folder)),
            mock.patch.object(secrets, "randbelow", rng.randrange),
            mock.patch.object(App, "search", _Search()),
            mock.patch("game.ui.screens.lab.odds.Workers", _Crew),
            mock.patch("game.ui.screens.lab.odds.FIGHTS", 1),
            mock.patch("game.ui.capture.export.ExportJob", _Export),
            # Pictures are kept from one window and one size to the next. Their store has a limit.
            mock.patch.object(raster, "forget", _nothing),
            # Nothing here need outlast a power cut.
            mock.patch.object(os, "fsync", _nothing),
            chdir(desk),
            fenced(folder),
        ):
            stack.enter_context(change)
        yield
