"""Lines dressed for a chat or a forum, where nothing that a user wrote is markup, a link or a mention."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from systems.core.narration import Line

# A zero-width space. It parts a sign from the word that would make it a link, a mention or an emoji.
_GAP = "\u200b"
_LIVE = re.compile(r"[@#:](?=\S)|/(?=[^\s\d])|\.(?=[^\W\d]|\d+\.\d)|\](?=\()|&(?=#?\w+;)")
# What would start a list, a quotation or a command.
_OPENER = re.compile(r"^(?=[-+=#>/!]|\d+[.)])")
# Controls, and the marks that turn the rest of a line round.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*_~|<>\[\]^$]")
# A bracket before a number opens no tag, and sums have those.
_SIGNS = re.compile(r"[\\`*_~|<>^]|\[(?![\d−])")
_TO_FULL_WIDTH = 0xFEE0


def _defused(text: str) -> str:
    text = " ".join(_UNSEEN.sub(" ", text).split())
    return _OPENER.sub(_GAP, _LIVE.sub(rf"\g<0>{_GAP}", text))


def _backslashed(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _defused(text))


def _widened(text: str) -> str:
    """Where there is no way to escape a sign, its full-width twin stands in."""
    return _SIGNS.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), _defused(text))


class Style(NamedTuple):
    title: str
    suffix: str
    escape: Callable[[str], str]
    # By a line's weight. "" is for any other, and "working" for its arithmetic.
    forms: Mapping[str, str]

    def row(self, text: str, weight: str) -> str:
        return self.forms.get(weight, self.forms[""]).format(self.escape(text))


STYLES = {
    "markdown": Style(
        "Markdown",
        ".md",
        _backslashed,
        # Without the empty line, a heading would join the item above it.
        {"turn": "\n## {}", "step": "\n**{}**", "major": "- **{}**", "working": "  - {}", "": "- {}"},
    ),
    "bbcode": Style(
        "BBCode",
        ".txt",
        _widened,
        {
            "turn": "\n[b][u]{}[/u][/b]",
            "step": "\n[b]{}[/b]",
            "major": "• [b]{}[/b]",
            "working": "[i]{}[/i]",
            "": "• {}",
        },
    ),
    "plain": Style(
        "Plain text", ".txt", _widened, {"turn": "\n{}", "step": "\n{}", "working": "   {}", "": "• {}"}
    ),
}


def length(text: str) -> int:
    """As the strictest chats count, to which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _rows(text: str, weight: str, style: Style, limit: int) -> Iterator[str]:
    """Text that is too long for a message is parted before it is dressed, so that each row is whole."""
    if length(row := style.row(text, weight)) <= limit:
        yield row
        return
    middle = len(text) // 2
    space = text.rfind(" ", middle // 2 + 1, middle + 1)
    cut = space if space > 0 else middle
    for part in (text[:cut], text[cut:]):
        if part.strip():
            yield from _rows(part, weight, style, limit)


def messages(lines: Iterable[Line], style: Style, limit: int) -> list[str]:
    """Each of at most `limit` characters. A heading stays with what follows it, and a sum with its line."""
    blocks: list[list[str]] = []
    is_headed = False
    for line in lines:
        if not is_headed:
            blocks.append([])
        blocks[-1] += _rows(line.text, line.weight, style, limit)
        blocks[-1] += _rows(line.working, "working", style, limit) if line.working else ()
        is_headed = line.weight in ("turn", "step")
    pieces: list[str] = []
    for block in blocks:
        whole = "\n".join(block)
        for part in [whole] if length(whole) <= limit else block:
            if pieces and length(pieces[-1]) + 1 + length(part) <= limit:
                pieces[-1] += f"\n{part}"
            else:
                pieces.append(part.lstrip("\n"))
    return pieces
