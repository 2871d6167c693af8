"""Finds the line of every key in TOML that is known to parse. TOML readers do not keep them."""

import re
from collections.abc import Iterator

from systems.core.text import fold

Path = tuple[str | int, ...]
# Follows a key's path to give the line on which the text of a multi-line string starts.
TEXT = "\n"

_TOKEN = re.compile(
    r"""(?P<space>[ \t]+|\#[^\n]*)
      | (?P<newline>\n)
      | (?P<long>\"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"{3,5}|'''.*?'{3,5})
      | (?P<string>"(?:[^"\\]++|\\.)*+"|'[^']*')
      | (?P<mark>[\[\]{}=,.])
      | (?P<word>[^\s\[\]{}=,.\#"']+)""",
    re.VERBOSE | re.DOTALL,
)


class Scan:
    """One pass over the text. `lines` maps paths to lines; `key_spans` says where each key is written."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Path, int] = {}
        self.key_spans: list[tuple[int, int]] = []
        self._counts: dict[Path, int] = {}
        self._line = 1
        self._token = self._kind = ""
        self._tokens = self._read(text)
        self._next()
        table: Path = ()
        while self._token:
            if self._token == "[":
                table = self._header()
            elif self._kind == "newline":
                self._next()
            else:
                self._pair(table)

    def _read(self, text: str) -> Iterator[re.Match[str]]:
        return (found for found in _TOKEN.finditer(text) if found.lastgroup != "space")

    def _next(self) -> None:
        self._line += self._token.count("\n")
        found = next(self._tokens, None)
        self._token, self._kind = (found[0], found.lastgroup or "") if found else ("", "")
        self._span = found.span() if found else (0, 0)

    def _key(self) -> list[str]:
        parts = []
        while self._token not in ("=", "]", ""):
            if self._token != ".":
                parts.append(fold(self._token[1:-1] if self._kind == "string" else self._token))
                self.key_spans.append(self._span)
            self._next()
        return parts

    def _header(self) -> Path:
        self._next()
        is_array = self._token == "["
        if is_array:
            self._next()
        path: Path = ()
        parts = self._key()
        for depth, part in enumerate(parts, start=1):
            path += (part,)
            self.lines.setdefault(path, self._line)
            if is_array and depth == len(parts):
                self._counts[path] = self._counts.get(path, 0) + 1
            if path in self._counts:
                path += (self._counts[path] - 1,)
        self.lines[path] = self._line
        while self._token == "]":
            self._next()
        return path

    def _pair(self, path: Path) -> None:
        for part in self._key():
            path += (part,)
            self.lines.setdefault(path, self._line)
        self._next()
        self._value(path)

    def _value(self, path: Path) -> None:
        self.lines.setdefault(path, self._line)
        if self._token not in ("[", "{"):
            if self._kind == "long":
                self.lines[(*path, TEXT)] = self._line + (self._token[3] == "\n")
            self._next()
            while self._token not in (",", "]", "}", "\n", ""):
                self._next()
            return
        closing, index = "]" if self._token == "[" else "}", 0
        self._next()
        while self._token not in (closing, ""):
            if self._token in (",", "\n"):
                self._next()
            elif closing == "}":
                self._pair(path)
            else:
                self._value((*path, index))
                index += 1
        self._next()
