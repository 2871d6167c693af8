"""The skirmishes that are ready to play, and the worker that makes more.

They are kept in the user's folder, so that one is ready as the game starts. The first of each rule set
and grade is a shipped one.
"""

import re
import secrets
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import tomli

import assets
from game.errors import ScenarioError
from game.generate.fights import SEEDS, Generated, Request, generate
from game.generate.grades import GRADES
from game.generate.trials import load_text
from game.load.shelf import rules_in_order
from game.platform.executor import Executor, Job, Workers
from game.platform.files import make_folder, replace_file, user_folder
from game.platform.reading import MAX_BYTES, decode, read_bytes
from game.scenario.scenario import Scenario

# One to play now, and one in case it is turned down.
READY = 2
_DAILY_RULES, _DAILY_GRADE = "zobo", 3
_NAME = re.compile(r"skirmish #\d+")
_FILE = re.compile(r"([a-z]+)-([1-5])-(\d{1,8})\.toml")


class Skirmish(NamedTuple):
    request: Request
    scenario: Scenario


class _Choice(msgspec.Struct):
    rules: str = "zobo"
    grade: int = 1
    # The stems of the shipped files that have been played or turned down.
    used: list[str] = []


def is_skirmish(scenario: Scenario) -> bool:
    """Its name says so, since a recording keeps that."""
    return bool(_NAME.fullmatch(scenario.name)) and scenario.header.difficulty in GRADES


def of_the_day(day: date) -> Request:
    """Its seed is the date, as in 20270131."""
    return Request(_DAILY_RULES, _DAILY_GRADE, int(day.strftime("%Y%m%d")))


def file_name(request: Request) -> str:
    return f"{request.rules}-{request.grade}-{request.seed}.toml"


def _request_in(name: str) -> Request | None:
    found = _FILE.fullmatch(name)
    return Request(found[1], int(found[2]), int(found[3])) if found else None


def _is_daily(request: Request) -> bool:
    return request.seed >= SEEDS


class Stock:
    """If the folder cannot be written, all works the same until the game is closed."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._folder = user_folder() / "skirmish"
        self._executor = executor or Workers(1, low_priority=True)
        self._choice = self._read_choice()
        # In the order in which they are offered. Each file is read and loaded when it is first wanted.
        self._ready: dict[Request, Scenario | str | None] = dict.fromkeys(self._find())
        self._making: tuple[Request, Job[Generated]] | None = None
        self._last_seeds: dict[tuple[str, int], int] = {}
        # Why no more are being made, if so.
        self.trouble = ""
        self._awaits_daily = False

    @property
    def choice(self) -> tuple[str, int]:
        return self._choice.rules, self._choice.grade

    def choose(self, rules: str, grade: int) -> None:
        self._awaits_daily, self.trouble = False, ""
        if (rules, grade) != self.choice:
            self._choice.rules, self._choice.grade = rules, grade
            self._save_choice()

    def offered(self) -> Skirmish | None:
        """The next of the chosen rules and grade, unless it is still being made."""
        return next(filter(None, map(self._load, self._chosen())), None)

    def daily(self, today: date) -> Skirmish | None:
        """Until it is ready, it is made before any other."""
        self._awaits_daily = True
        return self._load(of_the_day(today))

    def take(self, skirmish: Skirmish) -> None:
        """It is not offered again, unless it is a day's."""
        if not _is_daily(skirmish.request):
            self._discard(skirmish.request)

    @property
    def progress(self) -> float:
        """Of the fight that is being made, from 0 to 1."""
        return self._making[1].progress if self._making else 0

    def update(self, today: date) -> None:
        """Call it every frame. It never waits for the worker."""
        if self.trouble:
            return
        try:
            self._collect()
            self._order(today)
        except ScenarioError as error:
            self.stop()
            self.trouble = str(error)

    def stop(self) -> None:
        self._making = None
        self._executor.close()

    def _collect(self) -> None:
        if not self._making:
            return
        self._executor.poll()
        request, job = self._making
        if job.done():
            self._making, text = None, job.result().text
            self._ready[request] = text
            self._write(file_name(request), text.encode())

    def _order(self, today: date) -> None:
        days = [of_the_day(today + timedelta(days)) for days in (0, 1)]
        awaited = days[0] if self._awaits_daily and days[0] not in self._ready else None
        if self._making:
            if not self._holds_up(self._making[0], awaited):
                return
            self.stop()
        for old in [each for each in self._ready if _is_daily(each) and each not in days]:
            self._discard(old)
        if request := awaited or self._most_needed(days):
            self._making = request, self._executor.submit(partial(generate, request), "making a skirmish")
        else:
            # An idle worker would only hold memory.
            self.stop()

    def _holds_up(self, making: Request, awaited: Request | None) -> bool:
        """Whether somebody is waiting for a fight other than this."""
        if awaited:
            return making != awaited
        return not (self._chosen() or self._is_chosen(making))

    def _most_needed(self, days: list[Request]) -> Request | None:
        chosen = self._chosen()
        if chosen and days[0] not in self._ready:
            return days[0]
        if len(chosen) < READY:
            # Seeds in a row go through every kind of room before one comes again.
            seed = self._last_seeds.get(self.choice, secrets.randbelow(SEEDS))
            self._last_seeds[self.choice] = seed = (seed + 1) % SEEDS
            return Request(*self.choice, seed)
        return None if days[1] in self._ready else days[1]

    def _chosen(self) -> list[Request]:
        return list(filter(self._is_chosen, self._ready))

    def _is_chosen(self, request: Request) -> bool:
        return (request.rules, request.grade) == self.choice and not _is_daily(request)

    def _find(self) -> list[Request]:
        names = [
            f"{stem}.toml" for stem in assets.names("skirmishes", ".toml") if stem not in self._choice.used
        ]
        with suppress(OSError, ValueError):
            names += sorted(path.name for path in self._folder.iterdir())
        return [request for name in names if (request := _request_in(name))]

    def _load(self, request: Request) -> Skirmish | None:
        """One that is damaged, or that another window has taken, is dropped."""
        if request not in self._ready:
            return None
        if not isinstance(found := self._ready[request], Scenario):
            try:
                text = found or self._read(file_name(request))
                found = self._ready[request] = load_text(text, f"skirmish #{request.seed}")
            except (ScenarioError, tomli.TOMLDecodeError, RecursionError):
                self._discard(request)
                return None
        if (found.rules, found.header.difficulty) != request[:2]:
            self._discard(request)
            return None
        return Skirmish(request, found)

    def _read(self, name: str) -> str:
        shipped = assets.asset("skirmishes", name)
        file = shipped if shipped.is_file() else self._folder / name
        return decode(read_bytes(file, name, MAX_BYTES), name).replace("\r\n", "\n")

    def _discard(self, request: Request) -> None:
        self._ready.pop(request, None)
        name = file_name(request)
        with suppress(OSError, ValueError):
            (self._folder / name).unlink()
        if assets.asset("skirmishes", name).is_file():
            self._choice.used = sorted({*self._read_choice().used, *self._choice.used, Path(name).stem})
            self._save_choice()

    def _read_choice(self) -> _Choice:
        with suppress(ScenarioError, msgspec.MsgspecError, ValueError, RecursionError):
            text = decode(read_bytes(self._folder / "choice.json", "", MAX_BYTES), "")
            choice = msgspec.json.decode(text, type=_Choice)
            if choice.rules in rules_in_order() and choice.grade in GRADES:
                return choice
        return _Choice()

    def _save_choice(self) -> None:
        self._write("choice.json", msgspec.json.encode({"format": 1} | msgspec.to_builtins(self._choice)))

    def _write(self, name: str, data: bytes) -> None:
        with suppress(ScenarioError):
            make_folder(self._folder)
            replace_file(self._folder / name, data)
