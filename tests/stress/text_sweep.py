"""Checks the text of every shipped fight at every decision: `python -m tests.stress.text_sweep [NAME...]`.

It takes minutes, so the suite checks one moment of each screen instead.
"""

import os
import sys
import tempfile
from itertools import cycle

from game.load.shipped import shipped_files
from tests.support.lettering import HARD_NAMES, SIZES, faults, lay_out, opened, without_pixels
from tests.support.screens import fight

MOST_DECISIONS, MOST_FRAMES = 14, 24
# The board scrolls, and figures walk over what is written on its floor, so these are listed but pass.
ON_THE_BOARD = tuple(
    f"board/{name}.py" for name in ("actors", "badges", "labels", "marks", "scenery", "tells")
)


def _browse(window):
    """Yields at everything that the player could look at before deciding."""
    yield
    if chooser := getattr(window.view, "chooser", None):
        for tab, entries in chooser.tabs.items():
            for index in range(len(entries)):
                chooser.open_tab(tab)
                chooser.point_at(index)
                yield
        window.press("g")
        return
    window.view.suggest()
    for key in ("n", "n", "e") * 4:
        window.press(key)
        yield
    window.press("return")


def _moments(window):
    scene = window.battle_scene
    for _ in range(MOST_DECISIONS):
        if window.scene is not scene:
            break
        yield from _browse(window)
        for _ in range(MOST_FRAMES):
            if not scene.asking:
                window.frames(seconds=0.6)
                yield
        window.wait()
    yield


def sweep(names):
    """Prints each fault once. Returns how many frames were checked, and the faults."""
    frames, found = 0, set()
    for name, cast in ((name, cast) for name in names for cast in ((), HARD_NAMES)):
        window = opened(fight(name), cast)
        for _, size in zip(_moments(window), cycle(SIZES)):
            frames += 1
            for fault in set(faults(lay_out(window, size), window.app.window_canvas.scale)) - found:
                found.add(fault)
                print(
                    f"{fault[1]}: {fault[0]}: {fault[2]} ({name}{', renamed' * bool(cast)}, {size[0]} wide)"
                )
        window.app.shut()
    return frames, found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FIVEFOLD_HOME"], without_pixels():
        checked, found = sweep(sys.argv[1:] or shipped_files())
    passing = sum(origin.startswith(ON_THE_BOARD) for _, origin, _ in found)
    print(f"{checked} frames: {len(found) - passing} faults, and {passing} labels on the board partly hidden")
    sys.exit(len(found) > passing)
