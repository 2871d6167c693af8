"""What is wrong with a file, and where."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_SHOWN = 200


class Mistake(NamedTuple):
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{'' if self.line is None else f':{self.line}'}: {self.message}"


class ScenarioError(ValueError):
    """A file that cannot be used. Its text lists every mistake, one a line."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(dict.fromkeys(mistakes), key=lambda mistake: (mistake.file, mistake.line or 0))
        lines = [str(mistake) for mistake in self.mistakes[:MOST_SHOWN]]
        if len(self.mistakes) > MOST_SHOWN:
            lines.append(f"... and more: only the first {MOST_SHOWN} mistakes are shown")
        super().__init__("\n".join(lines))


def refuse(file: str, message: str, line: int | None = None) -> ScenarioError:
    return ScenarioError([Mistake(file, line, message)])
