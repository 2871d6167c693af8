"""The window's end of the pipe to the speaker's process.

Opening a sound device can block, and its drivers write to standard error. In another process, neither
reaches the window.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from threading import Thread

_SPEAKER = (sys.executable, "-m", "game.ui.sound.speaker")
_BACKLOG = 32


class Wire:
    def __init__(self, command: tuple[str, ...] = _SPEAKER) -> None:
        self._command = command
        self._lines: Queue[bytes] = Queue(_BACKLOG)
        # It ends with the speaker, and from then on the game is silent.
        self.carrier: Thread | None = None

    def connect(self) -> None:
        if self.carrier is None:
            self.carrier = Thread(target=self._carry, name="sound", daemon=True)
            self.carrier.start()

    def send(self, name: str, effects: float, stings: float) -> None:
        """Never blocks: what the speaker does not take is dropped."""
        self.connect()
        with suppress(Full):
            self._lines.put_nowait(f"{time.time()} {effects} {stings} {name}\n".encode())

    def _carry(self) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        # Started from the folder that holds our packages, so that no `game` of the user's is found first.
        home = Path(__file__).parents[3]
        with (
            suppress(OSError),
            Popen(self._command, 0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, cwd=home) as speaker,
        ):
            while speaker.stdin:
                speaker.stdin.write(self._lines.get())
