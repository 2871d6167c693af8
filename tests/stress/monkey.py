"""A seeded monkey that visits every screen: `python -m tests.stress.monkey --events 200000`.

An event is one whole gesture, such as a click, a drag or a key. A visit opens a screen in a new window, sends
it events, and then finds its way to the title. It depends only on the seed and its number.
"""

import argparse
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

import pygame

from game.ui.app import SMALLEST
from game.ui.kit.canvas import Canvas
from game.ui.screens.title.screen import TitleScene
from tests.stress.monkey_cage import Stopped, caged, patience, unpainted
from tests.stress.monkey_hands import WAYS_OUT, Hands
from tests.support import screens
from tests.support.slow_machine import hurry, slow_clock
from tests.support.window import Window

# The offer of a folder has a window of its own, before the game's, and so no title to go back to.
SCREENS = {name: opener for name, opener in screens.SCREENS.items() if name != "allow-folder"}
LENGTHS = (80, 250, 700)
# One visit in so many sets real pixels. It shares no factor with a likely number of workers.
PAINTED_EVERY = 7
# And one in so many spreads its work over frames, so that input comes while tasks are half done.
HURRIED_EVERY = 3
MOST_STEPS_OUT, PATIENCE = 150, 20


class Failure(NamedTuple):
    what: str
    command: str
    trace: str


@dataclass
class Report:
    # By the screen that a visit began on, and by the one that each event was sent to.
    opened: Counter = field(default_factory=Counter)
    sent: Counter = field(default_factory=Counter)
    # Those from which the title has been reached.
    left: set = field(default_factory=set)
    failures: list = field(default_factory=list)
    cpu_seconds: float = 0
    slowest: tuple = (0, "")

    def add(self, other):
        self.opened += other.opened
        self.sent += other.sent
        self.left |= other.left
        self.failures += other.failures
        self.cpu_seconds += other.cpu_seconds
        self.slowest = max(self.slowest, other.slowest)


def screen_of(app):
    """As in "Prompt over BattleScene in LabDock"."""
    top, bottom, frame_scene = (
        type(each).__name__ for each in (app.scene, app.scenes[0], app.scenes[0].frame_scene)
    )
    return (
        top + f" over {bottom}" * (len(app.scenes) > 1) + f" in {frame_scene}" * (frame_scene != "NoneType")
    )


def _is_home(app):
    return len(app.scenes) == 1 and isinstance(app.scene, TitleScene)


def find_the_title(app, hands, say=lambda _: None):
    """By Esc and the buttons on screen: the least tried first, and any button once the likely ones fail."""
    tried = Counter()
    for _ in range(MOST_STEPS_OUT):
        for _ in range(2):
            hands.settle(0.3)
        if _is_home(app):
            return
        here = screen_of(app)
        spots = {t.id: [n * scale for n in t.rect.center] for t, scale in hands.targets() if t.press}
        likely = [*(name for name in WAYS_OUT if name in spots), "Esc"]
        way = min((*likely, *spots), key=lambda name: tried[here, name] + 3 * (name not in likely))
        tried[here, way] += 1
        say(f"{here}: leaving by {way}")
        hands.press("escape") if way == "Esc" else hands.click(tuple(map(round, spots[way])))
    raise Stopped(f"no way to the title was found from {screen_of(app)}")


class Visit:
    def __init__(self, seed, number, screens=SCREENS, say=lambda _: None):
        self.seed, self.number, self._screens, self._say = seed, number, screens, say
        # Each lap goes through all the screens, in an order of its own.
        lap, place = divmod(number, len(screens))
        self.name = Random(f"{seed}/lap/{lap}").sample(sorted(screens), len(screens))[place]
        self.done, self._is_hurried = 0, number % HURRIED_EVERY == 1
        # For each screen, how many events had been sent when it was first reached.
        self.reached = {}

    def command(self, events):
        return f"python -m tests.stress.monkey --seed {self.seed} --visit {self.number} --events {events}"

    def run(self, most, report):
        """Returns the screen that it left for the title, unless it failed."""
        rng, self.done = Random(f"{self.seed}/{self.number}"), 0
        with (
            tempfile.TemporaryDirectory(prefix="monkey-") as folder,
            caged(Path(folder), Random(rng.random())),
            unpainted() if self.number % PAINTED_EVERY else nullcontext(),
            slow_clock() if self._is_hurried else nullcontext(),
        ):
            window = Window(SMALLEST)
            try:
                return self._wander(window, rng, min(most, rng.choice(LENGTHS)), report)
            except (Exception, Stopped) as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                what = f"{type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})"
                report.failures.append(Failure(what, self.command(self.done), traceback.format_exc()))
                return None
            finally:
                # One that has failed may well fail to close.
                with suppress(Exception):
                    window.app.shut()

    def _wander(self, window, rng, length, report):
        app, hands = window.app, Hands(window.app, rng)
        pygame.scrap.put_text(rng.choice(("7", "two\nlines", "Ünïcode")))
        with patience(PATIENCE):
            self._screens[self.name](window)
        if self._is_hurried:
            hurry(window)
        began_at_home = isinstance(app.scenes[0], TitleScene)
        # On a slow machine a panel is painted late.
        with mock.patch.object(Canvas, "has_time", False) if rng.random() < 0.6 else nullcontext():
            while self.done < length and (began_at_home or not _is_home(app)):
                here, started = screen_of(app), time.process_time()
                self.reached.setdefault(here, self.done)
                self.done += 1
                report.sent[here] += 1
                with patience(PATIENCE):
                    self._say(f"{self.done}. {here}: {hands.act()}")
                    hands.settle()
                report.slowest = max(report.slowest, (time.process_time() - started, self.command(self.done)))
        last = screen_of(app)
        self.reached.setdefault(last, self.done)
        with patience(3 * PATIENCE):
            find_the_title(app, hands, self._say)
        return last


def roam(seed, events, first=0, stride=1, screens=SCREENS):
    """Makes visits until `events` have been sent. A failure ends only its own visit."""
    report, started, shortest = Report(), time.process_time(), {}
    # A visit that fails as it opens sends nothing, and must not be made for ever.
    for number in range(first, first + events * stride, stride):
        if (due := events - report.sent.total()) <= 0:
            break
        visit = Visit(seed, number, screens)
        report.left.add(visit.run(due, report))
        report.opened[visit.name] += visit.done
        for screen, when in visit.reached.items():
            shortest[screen] = min(shortest.get(screen, (when, number)), (when, number))
    # A screen that was only passed through is visited again by the shortest way known, and left from there.
    for screen, (when, number) in shortest.items():
        if screen not in report.left:
            report.left.add(Visit(seed, number, screens).run(when, Report(failures=report.failures)))
    report.left.discard(None)
    report.cpu_seconds = time.process_time() - started
    return report


def _print(report):
    for heading, counts in (("the screen opened", report.opened), ("the screen on top", report.sent)):
        print(f"Events by {heading}")
        for name, count in sorted(counts.items()):
            print(
                f"{count:9,}  {name}" + " (never left)" * (counts is report.sent and name not in report.left)
            )
    kinds = Counter(failure.what for failure in report.failures)
    for what, count in kinds.items():
        same = (failure for failure in report.failures if failure.what == what)
        shortest = min(same, key=lambda failure: int(failure.command.split()[-1]))
        print(f"\nFAILED {count} times: {what}\n  {shortest.command}\n{shortest.trace}")
    print(f"The slowest event took {report.slowest[0]:.2f} s of CPU: {report.slowest[1]}")
    print(
        f"{report.sent.total():,} events from {len(report.opened)} of {len(SCREENS)} openings, "
        f"on {len(report.sent)} screens, {len(report.left & set(report.sent))} of them left for the title; "
        f"{len(report.failures)} failures; {report.cpu_seconds:.0f} s of CPU"
    )


def _at_least(least, text):
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"give a whole number of at least {least}")
    return int(text)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.stress.monkey", description=__doc__)
    parser.add_argument(
        "--events", type=partial(_at_least, 0), default=10_000, help="how many to send in all"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--workers", type=partial(_at_least, 1), default=1, help="how many processes share them"
    )
    parser.add_argument(
        "--visit", type=partial(_at_least, 0), help="make only this visit, and print each event"
    )
    asked, report = parser.parse_args(arguments), Report()
    if asked.visit is not None:
        visit = Visit(asked.seed, asked.visit, say=print)
        print(f"Opening {visit.name}")
        report.left.add(visit.run(asked.events, report))
        print(*(failure.trace for failure in report.failures), "Failed" if report.failures else "Passed")
        return int(bool(report.failures))
    with ProcessPoolExecutor(asked.workers, get_context("spawn")) as pool:
        shares = [len(range(worker, asked.events, asked.workers)) for worker in range(asked.workers)]
        for job in [pool.submit(roam, asked.seed, share, n, asked.workers) for n, share in enumerate(shares)]:
            report.add(job.result())
    _print(report)
    return int(bool(report.failures or set(report.sent) - report.left))


if __name__ == "__main__":
    sys.exit(main())
