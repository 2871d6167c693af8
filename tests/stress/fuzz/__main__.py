"""Gives every reader damaged and extreme input, and measures each case in a process of its own.

    python -m tests.stress.fuzz [--cases 1000] [--only scenario] [--first SEED] [--extremes WORD]

It needs `fork`, so it does not run on Windows.
"""

import argparse
import gc
import os
import pickle
import resource
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.stress.fuzz.target import refusal_of
from tests.stress.fuzz.targets import TARGETS

MOST_SECONDS, MOST_MB = 1, 500
# A case that runs away is stopped here.
CUT_OFF_SECONDS, CUT_OFF_BYTES = 6, 1_500_000_000
WARM_UPS = 40


class Measured(NamedTuple):
    case: str
    outcome: str
    words: str
    seconds: float
    megabytes: float
    grace: float

    @property
    def failed(self):
        return self.outcome == "fault" or self.seconds > MOST_SECONDS + self.grace or self.megabytes > MOST_MB

    def __str__(self):
        return f"{self.case}: {self.seconds:.2f} s, {self.megabytes:.0f} MB, {self.outcome} {self.words}"


def _apart(work):
    """What `work` returns in a child process, or None if that is cut off; and the child's peak megabytes."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, pickle.dumps(work()))
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        data = pipe.read()
    peak = os.wait4(child, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return pickle.loads(data) if data else None, peak / 1e6


def _timed(target, path, seconds):
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (CUT_OFF_BYTES, CUT_OFF_BYTES))
    began = time.process_time()
    try:
        words = refusal_of(target, path)
        outcome = (
            ("taken", "")
            if words is None
            else ("refused", words.removeprefix(str(path))[:110].split("\n")[0])
        )
    except Exception:
        outcome = "fault", traceback.format_exc(limit=-3)[-900:]
    return *outcome, time.process_time() - began


def _measure(target, case, make):
    with TemporaryDirectory() as folder:
        path = Path(folder, "case")
        make(path)
        grace = target.grace(path)
        cut_off = CUT_OFF_SECONDS + int(grace)
        result, megabytes = _apart(lambda: _timed(target, path, cut_off))
    return Measured(case, *(result or ("fault", "cut off", cut_off)), megabytes, grace)


def _warm_up(target):
    """So that imports and shipped catalogs are not counted against each case."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "case")
        for seed in range(WARM_UPS):
            path.write_bytes(target.mutate(Random(-1 - seed)))
            try:
                refusal_of(target, path)
            except Exception:
                traceback.print_exc(limit=-3)
    gc.freeze()


def _cases(target, asked):
    for seed in range(asked.first, asked.first + asked.cases):
        yield _measure(
            target, f"seed {seed}", lambda path, n=seed: path.write_bytes(target.mutate(Random(n)))
        )
    for name, make in target.extremes.items():
        if asked.extremes in name:
            # Made apart too, so that the memory which that takes is not counted.
            yield _measure(
                target, name, lambda path, f=make: _apart(lambda: path.write_bytes(f(path.parent)))
            )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.stress.fuzz", description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=1000, help="random ones for each reader")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first seed")
    parser.add_argument("--only", choices=TARGETS, action="append", metavar="NAME")
    parser.add_argument("--extremes", default="", metavar="WORD", help="only those with this in their names")
    parser.add_argument("--verbose", action="store_true", help="print every case, not only failures")
    asked, failures = parser.parse_args(), 0
    for name in asked.only or TARGETS:
        _warm_up(TARGETS[name])
        results = []
        for result in _cases(TARGETS[name], asked):
            results.append(result)
            if result.failed or result.seconds > MOST_SECONDS or asked.verbose:
                print(f"{'FAILED' if result.failed else '      '} {name}, {result}", flush=True)
        if results:
            failures += (failed := sum(result.failed for result in results))
            counts = ", ".join(f"{n} {word}" for word, n in Counter(r.outcome for r in results).items())
            slowest, largest = max(results, key=lambda r: r.seconds), max(results, key=lambda r: r.megabytes)
            print(
                f"{name}: {counts}; {failed} failed; slowest {slowest.seconds:.2f} s ({slowest.case}); "
                f"largest {largest.megabytes:.0f} MB ({largest.case})",
                flush=True,
            )
    return 1 if failures else 0


if __name__ == "__main__":
    raise SystemExit(main())
