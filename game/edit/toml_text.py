"""Edits to TOML text that leave the rest of it as it was.

tomlkit is given one statement at a time. Given the file, it would count the comment above a `[[unit]]` as
part of the unit before, and tell `HP` from `hp`, which the loader does not.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import tomli
import tomlkit

from game.edit.statements import Statement, outline
from game.errors import refuse
from game.scenario.read.lines import Path
from game.scenario.read.source import Origin, Source, Table, tabulate
from game.scenario.validate.validation import plain
from systems.core.text import fold

_WIDEST = 100


@lru_cache(maxsize=32)
def parsed(text: str, name: str = "") -> Table:
    table: Table = tabulate(tomli.loads(text), Origin(Source(name, text), ()))
    return table


def dig(node: Any, path: Path) -> Any:
    """The value at a path, or None."""
    for key in path:
        if isinstance(node, dict) and isinstance(key, str):
            node = node.get(key)
        elif isinstance(node, list) and isinstance(key, int) and key < len(node):
            node = node[key]
        else:
            return None
    return node


def literal(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key((key,))} = {literal(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, str) and "\n" in value and not set(value) & set('"\\'):
        return f'"""\n{value}"""'
    return str(tomlkit.item(value).as_string())


def _key(path: Path) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in path if isinstance(part, str))


def _spelt(text: str, path: Path) -> Path:
    """A path in the file's own capitals, as TOML would take `[[unit]]` beside `[[Unit]]` for another list."""
    node, spelling = tomli.loads(text), []
    for key in path:
        spelling.append(next((k for k in node if fold(k) == key), key) if isinstance(node, dict) else key)
        node = dig(node, (spelling[-1],))
    return tuple(spelling)


def _lines(path: Path, value: Any) -> str:
    """One line, unless that is too long to read."""
    line = f"{_key(path)} = {literal(value)}\n"
    if len(line) > _WIDEST and isinstance(value, dict):
        return "".join(_lines((*path, key), item) for key, item in value.items())
    if len(line) > _WIDEST and isinstance(value, list):
        return f"{_key(path)} = [\n" + "".join(f"    {literal(item)},\n" for item in value) + "]\n"
    return line


def _nested(path: Path, value: Any) -> Any:
    return {path[0]: _nested(path[1:], value)} if path else value


def put(text: str, path: Path, value: Any) -> str:
    """Set a value, making any table on the way to it. Refused if an item on the way has gone."""
    data, layout = parsed(text), outline(text)
    if any(isinstance(key, int) and dig(data, path[: n + 1]) is None for n, key in enumerate(path)):
        raise refuse("", "what you were changing is no longer in the file")
    if holder := layout.holder(path):
        known = max(n for n in range(len(path) + 1) if dig(data, path[:n]) is not None)
        if known < len(path):
            table = plain(dig(data, path[:known]))
            value = (table if isinstance(table, dict) else {}) | _nested(path[known:], value)
        return _replace(text, holder, path[:known], value)
    if isinstance(path[-1], int):
        items = plain(dig(data, path[:-1]))
        items[path[-1]] = value
        return put(text, path[:-1], items)
    text = _cut(text, layout.under(path))
    statements = outline(text).statements
    sections = (
        each.path for each in statements if each.value is None and path[: len(each.path)] == each.path
    )
    section = max(sections, key=len, default=())
    neighbours = [each for each in statements if each.section == section]
    kin = [each for each in neighbours if each.path[: len(section) + 1] == path[: len(section) + 1]]
    last = (kin or neighbours or [Statement((), (), 0, 0, None)])[-1]
    line = text[last.start : last.end]
    indent = line[: len(line) - len(line.lstrip())]
    return text[: last.end] + indent + _lines(_spelt(text, path)[len(section) :], value) + text[last.end :]


def put_all(text: str, values: Mapping[Path, Any]) -> str:
    """As `put` for each, but the text is read only once for all that have a statement to themselves."""
    own = [each for each in outline(text).statements if each.value is not None and each.path in values]
    changed = text
    for holder in reversed(own):
        alone = _replace(text, holder, holder.path, values[holder.path])
        changed = alone[: len(alone) - len(text) + holder.end] + changed[holder.end :]
    done = {each.path for each in own}
    for path in (path for path in values if path not in done):
        changed = put(changed, path, values[path])
    return changed


def drop(text: str, path: Path) -> str:
    """Remove a key or an item. What held it stays, even if empty."""
    data, layout = parsed(text), outline(text)
    if dig(data, path) is None:
        return text
    holder, last = layout.holder(path[:-1]), path[-1]
    if holder and isinstance(last, int):
        return _within(text, holder, path[:-1], lambda parent, key: parent[key].pop(last))
    if holder:
        rest = {key: plain(item) for key, item in dig(data, path[:-1]).items() if key != last}
        return _replace(text, holder, path[:-1], rest)
    text = _cut(text, layout.under(path))
    if dig(parsed(text), path[:-1]) is None:
        return put(text, path[:-1], [] if isinstance(last, int) else {})
    return text


def insert(text: str, path: Path, place: int, value: Any) -> str:
    """Put an item into a list that is written."""
    layout = outline(text)
    if holder := layout.holder(path):
        item = tomlkit.value(literal(value))
        return _within(text, holder, path, lambda parent, key: parent[key].insert(place, item))
    if not isinstance(value, dict):
        items = plain(dig(parsed(text), path))
        return put(text, path, [*items[:place], value, *items[place:]])
    block = _table(_spelt(text, path), value)
    if place == 0:
        start = _block(text, (*path, 0))[0]
        return f"{text[:start]}{block}\n{text[start:]}"
    end = layout.under((*path, place - 1))[-1].end
    return f"{text[:end]}\n{block}{text[end:]}"


def rename(text: str, path: Path, new: str) -> str:
    """Change the last key of a path, wherever it is spelt."""
    for start, end in reversed([span for each, span in outline(text).keys if each == path]):
        text = text[:start] + _key((new,)) + text[end:]
    return text


def first_table(text: str, key: str, value: dict[str, Any]) -> str:
    """Start a list of `[[key]]` tables."""
    return _before_units(text, _table((key,), value))


def section(text: str, path: Path, value: dict[str, Any]) -> str:
    """Add a table under a `[line.of.its.own]`, after the others of its kind."""
    layout = outline(text)
    if layout.holder(path):
        return put(text, path, value)
    block, kin = f"[{_key(_spelt(text, path))}]\n{_pairs(value)}", layout.under(path[:-1])
    if kin and kin[-1].section[:1] == path[:1]:
        return f"{text[: kin[-1].end]}\n{block}{text[kin[-1].end :]}"
    return _before_units(text, block)


def _before_units(text: str, block: str) -> str:
    """Or at the end, if no unit has a `[[unit]]` line."""
    if not any(each.value is None for each in outline(text).under(("unit", 0))):
        return f"{text.rstrip()}\n\n{block}"
    start = _block(text, ("unit", 0))[0]
    return f"{text[:start]}{block}\n{text[start:]}"


def _table(path: Path, value: dict[str, Any]) -> str:
    return f"[[{_key(path)}]]\n{_pairs(value)}"


def _pairs(table: dict[str, Any]) -> str:
    return "".join(_lines((key,), item) for key, item in table.items())


def swap(text: str, path: Path, first: int, second: int) -> str:
    """Exchange an item of a list with a later one. A `[[table]]` takes the comment above it along."""
    one, other = (*path, first), (*path, second)
    if not outline(text).holder(path):
        (a, b), (c, d) = _block(text, one), _block(text, other)
        return text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]
    data = plain(parsed(text))
    return put(put(text, one, dig(data, other)), other, dig(data, one))


def _block(text: str, path: Path) -> tuple[int, int]:
    layout = outline(text)
    statements = layout.under(path)
    start = statements[0].start
    while start and (above := text.rfind("\n", 0, start - 1) + 1) in layout.comments:
        start = above
    return start, statements[-1].end


def _replace(text: str, holder: Statement, path: Path, value: Any) -> str:
    return _within(
        text, holder, path, lambda parent, key: parent.__setitem__(key, tomlkit.value(literal(value)))
    )


def _within(text: str, holder: Statement, path: Path, change: Callable[[Any, Any], object]) -> str:
    """Run `change` on whatever holds a path, and that path's last key as the file spells it."""
    document = tomlkit.parse(f"v = {text[holder.value : holder.end]}")
    parent: Any = document
    key: str | int = "v"
    for step in path[len(holder.path) :]:
        parent = parent[key]
        key = step if isinstance(step, int) else next(spelt for spelt in parent if fold(spelt) == step)
    change(parent, key)
    written = text[holder.start : holder.value] + document.as_string().removeprefix("v = ")
    lost = "".join(f"{words}\n" for words in outline(text).comments_in(holder) if words not in written)
    return text[: holder.start] + lost + written + text[holder.end :]


def _cut(text: str, statements: list[Statement]) -> str:
    """Without these statements. Their comments stay, as only their author knows what they are about."""
    layout = outline(text)
    for each in reversed(statements):
        before = text[: each.start]
        after = "".join(f"{words}\n" for words in layout.comments_in(each)) + text[each.end :]
        if before.endswith("\n\n") and after[:1] in ("\n", ""):
            before = before[:-1]
        text = before + after
    return text
