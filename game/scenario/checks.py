"""The checks that the compilers of all rule sets make."""

from collections.abc import Callable, Collection, Sized

from game.scenario.lines import Path
from game.scenario.validation import Subject, dotted, show
from systems.core.orders import suggest


class Checker:
    def __init__(self, subject: Subject, can_name: Callable[[str], bool]) -> None:
        self.subject, self._can_name = subject, can_name

    def flag(self, path: Path, problem: str) -> None:
        self.subject.flag(path, f"{dotted(path)} {problem}".lstrip())

    def check_name(self, path: Path, name: str | None, known: Collection[str] | None, noun: str) -> None:
        if name is not None and known is not None and name not in known:
            self.flag(path, f"{show(name)} is not {noun}{suggest(name, known)}")

    def check_id(self, path: Path, name: str) -> None:
        if not self._can_name(name):
            better = name.replace(" ", "-") if " " in name else f"the-{name}"
            self.flag(path, f"{show(name)} would be misread in an order; did you mean '{better}'?")

    def check_trigger(self, path: Path, when: str | None, effects: Sized) -> None:
        if bool(effects) != bool(when) and self.subject.whole:
            self.flag(path, "needs both `when` and `effects`, or neither")
