"""Where each statement and comment of a TOML text is."""

from functools import lru_cache
from typing import NamedTuple

import tomli

from game.scenario.read.lines import Path, Scan
from systems.core.text import fold


class Statement(NamedTuple):
    """A `[header]` or a `key = value`, as whole lines."""

    path: Path
    # The path of the header that it stands under, or its own.
    section: Path
    start: int
    end: int
    # Where its value starts. None for a header.
    value: int | None


class Outline(Scan):
    """Of text that parses and ends with a new line."""

    def __init__(self, text: str) -> None:
        self.statements: list[Statement] = []
        self.comments: dict[int, str] = {}
        self._text, self._span = text, (0, 0)
        self._values: list[tuple[Path, int]] = []
        # Each place where a key is spelt, with the path that ends in it.
        self.keys: list[tuple[Path, tuple[int, int]]] = []
        self._holder: Path | None = None
        super().__init__(text)

    def under(self, path: Path) -> list[Statement]:
        return [each for each in self.statements if each.path[: len(path)] == path]

    def holder(self, path: Path) -> Statement | None:
        """The `key = value` whose value is, or holds, what a path names."""
        pairs = (each for each in self.statements if each.value is not None)
        return next((each for each in pairs if path[: len(each.path)] == each.path), None)

    def comments_in(self, statement: Statement) -> list[str]:
        return [words for at, words in self.comments.items() if statement.start <= at < statement.end]

    def _next(self) -> None:
        end = self._span[1]
        super()._next()
        if skipped := self._text[end : self._span[0]].strip():
            self.comments[end] = skipped

    def _key(self) -> list[str]:
        count = len(super()._key())
        # A quoted key may hold escapes.
        spellings = (self._text[start:end] for start, end in self.key_spans[-count:])
        parts = [fold(next(iter(tomli.loads(f"{key} = 0"))) if key[0] in "\"'" else key) for key in spellings]
        if self._holder is not None:
            self._note_keys((*self._holder, *parts), count)
        return parts

    def _note_keys(self, path: Path, count: int) -> None:
        """The last `count` keys of a path have just been read."""
        ends = [end for end, key in enumerate(path, 1) if isinstance(key, str)][-count:]
        self.keys += [(path[:end], span) for end, span in zip(ends, self.key_spans[-count:], strict=True)]

    def _line_start(self) -> int:
        return self._text.rfind("\n", 0, self._span[0]) + 1

    def _header(self) -> Path:
        start, self._holder = self._line_start(), None
        path = super()._header()
        self._note_keys(path, sum(isinstance(key, str) for key in path))
        self.statements.append(Statement(path, path, start, self._span[1], None))
        return path

    def _pair(self, path: Path) -> None:
        self._holder = path
        if self._values:
            super()._pair(path)
            return
        start = self._line_start()
        super()._pair(path)
        (whole, value), self._values = self._values[0], []
        self.statements.append(Statement(whole, path, start, self._span[1], value))

    def _value(self, path: Path) -> None:
        self._values.append((path, self._span[0]))
        super()._value(path)


outline = lru_cache(maxsize=4)(Outline)
