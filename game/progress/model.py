"""What is remembered: wins, finished lessons and runs, and what was left unfinished."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

MOST_TRIES, MOST_RUNS = 200, 100
Count = Annotated[int, Meta(ge=1, le=10**9)]


class Wins(Struct, frozen=True):
    count: Count
    best_turns: Count
    # The ids of the bonuses that any of these wins met.
    bonuses: tuple[str, ...] = ()


class Record(Struct, frozen=True, omit_defaults=True):
    """One fight's wins. The helped ones are kept apart, so that they never better a clean one."""

    clean: Wins | None = None
    helped: Wins | None = None

    @property
    def best(self) -> Wins | None:
        return self.clean or self.helped

    @property
    def count(self) -> int:
        return sum(wins.count for wins in (self.clean, self.helped) if wins)

    def with_win(self, turns: int, bonuses: Iterable[str], is_helped: bool) -> "Record":
        old = (self.helped if is_helped else self.clean) or Wins(0, turns)
        new = Wins(old.count + 1, min(old.best_turns, turns), tuple(sorted({*old.bonuses, *bonuses})))
        return Record(self.clean, new) if is_helped else Record(new, self.helped)


class Unfinished(Struct, frozen=True):
    """A fight or a run to go on with, and all that the title says of it."""

    kind: Literal["fight", "desk", "run"]
    # A file's name, in its `folder`.
    file: Annotated[str, Meta(pattern=r"^[^/\\\x00]+\.json$")]
    title: str
    detail: str
    # A fight's key in `Progress.fights`.
    fight: str = ""

    @property
    def folder(self) -> str:
        return {"fight": "recent", "desk": "saves", "run": "campaign"}[self.kind]


class PastRun(Struct, frozen=True):
    """A campaign's `FinishedRun`, with a digest that tells it from any other."""

    key: str
    campaign: str
    seed: int
    path: str
    difficulty: str
    ordeals: tuple[str, ...]
    party: tuple[str, ...]
    won: bool
    act: int
    level: int
    seconds: Annotated[int, Meta(ge=0, le=10**12)]
    given_up: bool = False


class OlderRuns(Struct, frozen=True):
    """Runs that are no longer listed, with all that an unlock may ask of them."""

    campaign: str
    path: str
    difficulty: str
    won: bool
    count: Count
    given_up: bool = False


class Progress(Struct):
    """Each field is a section of the file, and is read by itself. In each, the latest entry comes last."""

    # By a shipped fight's name, or by `own:` and a digest of any other fight.
    fights: dict[str, Record] = {}
    lessons: list[str] = []
    unfinished: list[Unfinished] = []
    # The help that each unfinished try has had, by a digest of the point that it has reached.
    tries: dict[str, list[str]] = {}
    runs: list[PastRun] = []
    older_runs: list[OlderRuns] = []
    # By a slot's file: the key of the last run that ended there, which may be reopened long afterwards.
    endings: dict[str, str] = {}
    # By campaign: the fights that have been won in a run, and are skipped from then on.
    openers: dict[str, list[str]] = {}

    def record(self, fight: str) -> Record:
        return self.fights.get(fight, Record())

    def has_won(self, fight: str) -> bool:
        return self.record(fight).best is not None

    def add_win(self, fight: str, turns: int, bonuses: Iterable[str], is_helped: bool) -> None:
        self.fights[fight] = self.fights.pop(fight, Record()).with_win(turns, bonuses, is_helped)

    def add_run(self, run: PastRun, slot_file: str) -> None:
        """Each counts once."""
        if run.key not in (*self.endings.values(), *(each.key for each in self.runs)):
            self.runs.append(run)
        self.endings[slot_file] = run.key
        while len(self.runs) > MOST_RUNS:
            old = self.runs.pop(0)
            one = OlderRuns(old.campaign, old.path, old.difficulty, old.won, 1, old.given_up)
            alike = [each for each in self.older_runs if replace(each, count=1) == one]
            total = replace(one, count=1 + sum(each.count for each in alike))
            self.older_runs = [*(each for each in self.older_runs if each not in alike), total]

    def win_opener(self, campaign: str, fight: str) -> None:
        self.openers[campaign] = sorted({*self.openers.get(campaign, ()), fight})

    def learn(self, lesson: str) -> None:
        if lesson not in self.lessons:
            self.lessons.append(lesson)

    def unlearn(self, lessons: Iterable[str]) -> None:
        forgotten = set(lessons)
        self.lessons = [lesson for lesson in self.lessons if lesson not in forgotten]

    def note_try(self, point: str, helped: Iterable[str]) -> None:
        self.tries[point] = sorted({*self.tries.pop(point, ()), *helped})
        self.tries = dict(list(self.tries.items())[-MOST_TRIES:])

    def leave_unfinished(self, left: Unfinished) -> None:
        """One fight is kept, one game at the desk, and a run for each slot."""
        others = (old for old in self.unfinished if old.file != left.file)
        self.unfinished = [*(old for old in others if old.kind == "run" or old.kind != left.kind), left]

    def finish(self, file: str, fight: str = "") -> None:
        """An earlier try at the same fight is over too."""
        self.unfinished = [
            old for old in self.unfinished if old.file != file and not (fight and old.fight == fight)
        ]
