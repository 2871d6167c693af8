"""The window's memory over many fights in a row, each from its first decision to its result screen."""

import gc
import re
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.ai.bots import make_bot
from game.load.scenario import load_scenario
from game.platform.executor import Workers
from game.ui.app import App
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight

STATUS = Path("/proc/self/status")
# A fight opens with this many frames, this many seconds apart. The rest of its playback is skipped.
DRAWN, SECONDS_APART = 12, 0.35


class Reading(NamedTuple):
    """Resident megabytes, of a million bytes: now, and at the most so far."""

    now: float
    peak: float


def reading() -> Reading:
    kibibytes = dict(re.findall(r"(Vm\w+):\s*(\d+) kB", STATUS.read_text()))
    return Reading(*(int(kibibytes[name]) * 1024 / 1e6 for name in ("VmRSS", "VmHWM")))


def play_through(app: App, fight: Fight) -> None:
    """The player's side is asked as a person is, and `easy` answers for it."""
    app.show(scene := BattleScene(app, fight))
    battle, bot = scene.battle, make_bot(fight.scenario.rules, "easy", scene.battle.seed)
    drawn = 0
    while app.scene is scene:
        if drawn < DRAWN and (scene.playback or scene.asking):
            app.frame(SECONDS_APART)
            drawn += 1
        else:
            scene.skip()
            scene.update(0)
        if scene.asking:
            if drawn < DRAWN:
                app.frame(0)
            while battle.pending and battle.pending.side == "player":
                battle.submit(bot(battle.view("player")), advance=False)
            scene.commit({})
    app.frame(SECONDS_APART)


def readings(names: Sequence[str], size: tuple[int, int]) -> list[Reading]:
    """One after each of these fights. They are played in a new process, so that nothing else is counted."""
    with closing(Workers(1)) as executor:
        job = executor.submit(partial(_play, names, size), "measuring memory")
        while not job.done():
            executor.poll(1)
        return job.result()


def _play(names: Sequence[str], size: tuple[int, int]) -> list[Reading]:
    app = App(size, headless=True, paced=False)
    # As the window does, once it has opened.
    for _ in app.router.load_ahead():
        pass
    gc.freeze()
    found = []
    for seed, name in enumerate(names):
        play_through(app, Fight(load_scenario(name), seed, enemy="easy", kept=False))
        app.tidy()
        found.append(reading())
    return found
