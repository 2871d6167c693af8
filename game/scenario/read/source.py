"""Reads a TOML file however it was saved, into tables that remember where each key came from."""

import re
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import tomli

from game.errors import Mistake, refuse
from game.platform.reading import MAX_BYTES, decode, read_bytes
from game.scenario.read.lines import Path, Scan
from systems.core.pauses import may_pause
from systems.core.text import fold

MAX_DEPTH = 24
MAX_LINES, MAX_MARKS = 30_000, 20_000
_ODD_SPACES = str.maketrans("\u00a0\u2009\u202f\u3000\r", "    \n", "\ufeff\u200b")
# A comment or a string. One that is not closed matches too, so that no text is searched twice.
_TEXT = re.compile(
    r"""\#[^\n]*+
      | \"{3}(?:[^"\\]++|\\.|"(?!""))*+"{0,5} | '{3}(?:[^']++|'(?!''))*+'{0,5}
      | "(?:[^"\\\n]++|\\.)*+"? | '[^'\n]*+'?""",
    re.VERBOSE | re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_DEPTH}}}")


class Source:
    def __init__(self, name: str, text: str = "") -> None:
        self.name = name
        # Empty for a scenario that is embedded in a recording.
        self.text = text

    @cached_property
    def lines(self) -> dict[Path, int]:
        return Scan(self.text).lines


class Origin(NamedTuple):
    source: Source
    path: Path

    def child(self, *keys: str | int) -> "Origin":
        return Origin(self.source, (*self.path, *keys))

    def mistake(self, message: str, lines_below: int = 0) -> Mistake:
        if not self.source.text:
            return Mistake(self.source.name, None, message)
        lines = self.source.lines
        if self.path in lines:
            return Mistake(self.source.name, lines[self.path] + lines_below, message)
        known = (self.path[:depth] for depth in range(len(self.path), 0, -1))
        return Mistake(self.source.name, next((lines[path] for path in known if path in lines), 1), message)


class Table(dict[str, Any]):
    """A table whose keys may come from different files, once catalog entries are merged in."""

    def __init__(self, origin: Origin) -> None:
        super().__init__()
        self.origin = origin
        self.origins: dict[str, Origin] = {}

    def put(self, key: str, value: Any, origin: Origin) -> None:
        self[key], self.origins[key] = value, origin

    def locate(self, path: Path) -> Origin:
        """Where the value at a path was written, or as near to it as the file goes."""
        node: Any = self
        origin = self.origin
        for key in path:
            if isinstance(node, Table) and isinstance(key, str) and key in node:
                node, origin = node[key], node.origins[key]
            elif isinstance(node, Table):
                # A missing key belongs where the table was written, not where it was named.
                node, origin = None, node.origin.child(key)
            else:
                in_list = isinstance(node, list) and isinstance(key, int) and key < len(node)
                node, origin = node[key] if in_list else None, origin.child(key)
        return origin


def merge(base: Any, changes: Any) -> Any:
    if not (isinstance(base, Table) and isinstance(changes, Table)):
        return changes
    merged = Table(changes.origin)
    for table in (base, changes):
        for key, value in table.items():
            merged.put(key, merge(merged.get(key), value), table.origins[key])
    return merged


class _KeysCollide(Exception):
    pass


def tabulate(value: Any, origin: Origin) -> Any:
    """Parsed data as Tables with folded keys."""
    if len(origin.path) > MAX_DEPTH:
        raise refuse(origin.source.name, f"values are nested more than {MAX_DEPTH} deep")
    if isinstance(value, list):
        nested = (dict, list)
        return [tabulate(v, origin.child(i)) if isinstance(v, nested) else v for i, v in enumerate(value)]
    if not isinstance(value, dict):
        return value
    may_pause()
    table = Table(origin)
    for written, item in value.items():
        key = fold(written)
        if key in table and origin.source.text:
            raise _KeysCollide
        child = origin.child(key)
        table.put(key, tabulate(item, child), child)
    return table


def read_table(file: Traversable, name: str) -> Table:
    text = decode(read_bytes(file, name, MAX_BYTES), name).replace("\r\n", "\n").translate(_ODD_SPACES)
    try:
        return _parse(Source(name, text))
    except _KeysCollide:
        # `[[Unit]]` beside `[[unit]]`: spell the keys alike, and TOML itself merges or refuses them.
        letters = list(text)
        for start, end in reversed(Scan(text).key_spans):
            letters[start:end] = text[start:end].lower()
    try:
        return _parse(Source(name, "".join(letters)))
    except _KeysCollide:
        raise refuse(name, "two keys of one table differ only in spaces or accents; remove one", 1) from None


def _check_bulk(source: Source) -> None:
    """Before parsing, which takes far longer for each value, and quadratic time over a long dotted key."""
    if source.text.count("\n") > MAX_LINES:
        raise refuse(source.name, f"the file is over the limit of {MAX_LINES:,} lines", 1)
    bare = _TEXT.sub(lambda text: "s" + "\n" * text[0].count("\n"), source.text, count=2 * MAX_LINES)
    if deep := _DEEP_KEY.search(bare):
        line = bare.count("\n", 0, deep.start()) + 1
        raise refuse(source.name, f"a key is nested more than {MAX_DEPTH} deep", line)
    if sum(map(bare.count, "=,.[{")) > MAX_MARKS:
        raise refuse(source.name, f"the file is over the limit of {MAX_MARKS:,} keys and values", 1)


def _parse(source: Source) -> Table:
    _check_bulk(source)
    try:
        data = tomli.loads(source.text)
    except tomli.TOMLDecodeError as error:
        lines, problem = source.text.rstrip().split("\n"), error.msg
        line = min(error.lineno, len(lines))
        hint = _syntax_hint(problem, lines[line - 1], "\n".join(lines[: line - 1]))
        raise refuse(
            source.name, f"not valid TOML: {problem[:1].lower()}{problem[1:200]}{hint}", line
        ) from None
    except RecursionError:
        raise refuse(source.name, f"values are nested more than {MAX_DEPTH} deep", 1) from None
    except ValueError:
        raise refuse(source.name, "a number has thousands of digits", 1) from None
    table: Table = tabulate(data, Origin(source, ()))
    return table


def _syntax_hint(problem: str, line: str, above: str) -> str:
    if re.search("[“”‘’]", line):
        return '; use straight quotes (") instead of curly ones'
    if line.lstrip().startswith("```"):
        return "; remove the ``` lines around the text"
    if problem.startswith("Cannot overwrite"):
        return "; this key is given twice, or a [[unit]] line is missing above it"
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        return "; write true and false in lower case"
    if problem == "Invalid value" and (word := re.search(r"=\s*(?!true|false)([^\W\d][\w -]{0,40})", line)):
        return f'; did you mean "{word[1].strip()}", in quotes?'
    if re.search(r"=\s*\d+,\d", line):
        return "; write decimals with a point, as in 0.5"
    if line.count('"') % 2:
        return "; a closing quote is missing"
    bare = _TEXT.sub("", above)
    if "inline table" in problem or bare.count("{") > bare.count("}"):
        return "; in a { table }, put a comma after each value and a } after the last"
    return "; check the brackets, commas and quotes on this line and the one above"
