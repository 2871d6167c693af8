"""Parts a pasted block into messages: who sent each, which lines are orders, and which are chatter."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from game.desk.everyday_orders import OPENING
from game.desk.pasted_text import EDGES, PastedRow, around_stamp, rows_of
from game.desk.senders import SenderNames
from systems.core.orders import OrderRefused
from systems.core.text import fold, shorten

MOST_CHARACTERS, MOST_LINES = 100_000, 2000

_VERB = r"(?:move|mv|attack|atk|delay|wait|wind|windup|flurry|use|escape|pass|skip|place)"
_WAY = r"(?:up|down|left|right|north|south|east|west|[a-z]{1,2}\d{1,3})"
_BULLET = r"(?:[-*+•◦○●▪‣·–—] ?|\(?\d{1,3}[.)] ?)"
_OPENS_ORDER = re.compile(rf"\W*(?:(?:and|then|step|times|\d++[x×]?)\W*+)*{_VERB}\b")
# Not in the notation, but perhaps meant as an order or a change of mind: the rules' refusal says so.
_DOUBTFUL = re.compile(
    rf"^{_BULLET}\w|\b{_VERB}(?:s|ing)?\b.{{0,40}}\b{_WAY}\b|^(?:\S+ ){{0,3}}{_WAY}(?: ?[x×*]? ?\d+)?[^\w?]*$"
    r"|\b(?:actually|instead|scratch|cancel|nvm|never ?mind|ignore|correction|edit|i meant?|no wait)\b"
    r"|\b(?:up|down|left|right) ?[x×*]? ?\d|^(?:hit|strike|smash|shoot|cast|heal|walk) \w"
    r"|^[x×*]? ?\d+$|^(?:twice|thrice)\b|\b(?:then|and|also) (?:delay|wait|use|escape)\b"
)
# Talk that only looks like an order.
_IDIOM = re.compile(
    r"(?:wait\W+(?:what|who|why|how|when)|(?:you['’]re|that['’]s|all) right|(?:what['’]s|hurry|thumbs) up)\W*"
)
_LABEL = re.compile(
    r"\W*(?:(?:my|new|final) )?(?:orders?|actions?|name|hero|character|(?:turn|round) ?#?\d{1,4}(?: orders)?)"
    r"[*_ ]*(?::[*_ ]*|$)",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"\W*(?:(?:step ?)?\d+|edit|correction|actually|first|then|next|finally|also|p\.?s|https?)\W*",
    re.IGNORECASE,
)
_HEADING = re.compile(r"<([^<>]{1,80})>:? ?|([^:]{1,80}):(?![()/]|[DPp]\b)[*_\"”»']* ?")
_LEADING_BULLET = re.compile(rf"^{_BULLET}")
_NEXT_ON_LINE = re.compile(r"[.;|/] (?=([^:.;|/]{1,60}):)")
_TURN = re.compile(r"\b(?:turn|round) ?#?(\d{1,4})\b", re.IGNORECASE)
_EMOJI = r"[\u2600-\u2793\U0001f300-\U0001f7ff\U0001f900-\U0001faff]| [:;]-?[()DPp]| :[a-z_]{2,30}:"
_ORNAMENTS = re.compile(
    rf"^[_'‘’]+|^(?:first|then|next|finally): |(?: and| then|[ |*_'‘’]|{_EMOJI})$", re.IGNORECASE
)
_VERB_AS_LABEL = re.compile(rf"^({_VERB}):", re.IGNORECASE)
_ONLY_A_RULE = re.compile(r"[-=_*~#.—–─ ]*")


@dataclass
class Message:
    line: int
    # As typed. Empty for lines under no name.
    sender: str = ""
    # Those that the sender could be.
    units: tuple[str, ...] = ()
    is_quoted: bool = False
    # A chat's own heading, which names the author of whatever follows.
    stamped: str = ""
    # The turn that it says it is for.
    turn: int | None = None
    orders: list[str] = field(default_factory=list)
    # Each with its line's number.
    chatter: list[tuple[int, str]] = field(default_factory=list)
    # Why its orders cannot be taken, whatever the rules say of them.
    doubt: str = ""
    has_ended: bool = False


class _Heading(NamedTuple):
    sender: str
    units: tuple[str, ...]
    rest: str
    doubt: str = ""
    # With no colon, it may be said to the unit and not by it.
    is_loose: bool = False


def split_messages(block: str, roster: SenderNames, abilities: Iterable[str] = ()) -> list[Message]:
    """Every line with words is in one of them. Raises OrderRefused for a block that is too long."""
    if len(block) > MOST_CHARACTERS or len(block.splitlines()) > MOST_LINES:
        limit = f"{MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters"
        raise OrderRefused(f"a block of messages holds at most {limit}; give only this turn's")
    reader = _Reader(roster, abilities)
    for row in rows_of(block):
        for part in reader.parted(row):
            reader.read(part)
    for number, each in enumerate(reader.messages):
        # With nothing under it, a chat's heading is no message, and may be a remark about a time.
        if each.stamped and not (each.orders or each.chatter):
            reader.messages[number] = Message(each.line, chatter=[(each.line, each.stamped)])
    return [each for each in reader.messages if each.orders or each.chatter or each.sender]


class _Reader:
    def __init__(self, roster: SenderNames, abilities: Iterable[str]) -> None:
        self._roster, self._abilities = roster, tuple({f"{fold(name)} " for name in abilities})
        self.messages = [Message(1)]

    def parted(self, row: PastedRow) -> Iterator[PastedRow]:
        """`Ada: Move Up; Bram: Delay` is two rows."""
        start = 0
        for joint in _NEXT_ON_LINE.finditer(row.text):
            before = row.text[start : joint.start()]
            if _OPENS_ORDER.match(fold(before.rpartition(":")[2])) and self._roster.find(joint[1]):
                yield row._replace(raw=before, text=before)
                start = joint.end()
        yield row._replace(raw=row.text[start:], text=row.text[start:]) if start else row

    def read(self, row: PastedRow) -> None:
        if heading := self._exact_heading(row):
            self._begin(row, heading)
            return
        text, is_stamped = row.text, False
        if around := around_stamp(text):
            before, after = around
            if not before:
                text, is_stamped = after, True
                self.messages[-1].has_ended |= bool(self.messages[-1].orders)
            elif ":" in before or self._opens_order(before):
                text = text if after else before
            elif len(before.split()) <= 4 or self._roster.find(before):
                text = f"{before}: {after}"
                if not after and (heading := self._heading(text)):
                    self._begin(row, heading, is_stamped=True)
                    return
        if heading := self._heading(text):
            self._begin(row, heading, is_stamped and not heading.rest)
        else:
            if self.messages[-1].is_quoted and not row.is_quoted:
                self.messages.append(Message(row.number))
            self._add(row.number, text)

    def _begin(self, row: PastedRow, heading: _Heading, is_stamped: bool = False) -> None:
        above, doubt = self.messages[-1], heading.doubt
        if heading.is_loose and heading.rest and above.stamped and above.units not in ((), heading.units):
            doubt = _two_names(above.sender, heading.sender)
        sender = _LEADING_BULLET.sub("", heading.sender).strip(" *_\"“”„«»'‘’@") or heading.sender
        turn = None if self._roster.exactly(heading.sender) else _TURN.search(heading.sender)
        # A line that only says "Turn 3", above the name.
        said = int(turn[1]) if turn else None if above.orders or above.chatter else above.turn
        stamped = row.text if is_stamped else ""
        self.messages.append(
            Message(row.number, sender, heading.units, row.is_quoted, stamped, said, doubt=doubt)
        )
        self._add(row.number, heading.rest)

    def _add(self, number: int, text: str) -> None:
        message = self.messages[-1]
        if label := _LABEL.match(text):
            text = text[label.end() :]
            if turn := _TURN.search(label[0]):
                if message.orders:
                    self.messages.append(message := Message(number))
                message.turn = int(turn[1])
        if _ONLY_A_RULE.fullmatch(text):
            return
        if not (message.sender or message.orders or message.chatter):
            message.line = number
        if not self._is_like_orders(order := _bare(text)):
            message.chatter.append((number, text))
            message.has_ended |= bool(message.orders)
            return
        # The line may be someone else's secret, so it is not quoted.
        if message.has_ended:
            message.doubt = "more orders follow it after a break, with no name; send them all together"
        elif (
            message.orders
            and len(text.split()) > 2
            and not (self._opens_order(order) or _LEADING_BULLET.match(text))
        ):
            message.doubt = "its orders are followed by words that may change them; send only the orders"
        message.orders.append(order)

    def _opens_order(self, text: str) -> bool:
        return bool(_OPENS_ORDER.match(fold(text[:60])))

    def _is_like_orders(self, text: str) -> bool:
        folded = fold(text[:400])
        if _IDIOM.fullmatch(folded):
            return False
        if self._opens_order(text) or OPENING.match(folded) or _DOUBTFUL.search(folded):
            return True
        if f"{folded} ".startswith(self._abilities):
            return True
        word = folded.rstrip("0123456789 .")
        return len(word) < 9 and bool(get_close_matches(word, ("attack", "delay", "escape"), cutoff=0.75))

    def _exact_heading(self, row: PastedRow) -> _Heading | None:
        """A name may hold what looks like markup, a time, an order or a colon."""
        for colon in reversed([*re.finditer(":", row.raw[:200])][:4]):
            name = row.raw[: colon.start()]
            is_odd = not name.replace(" ", "").isalpha() or self._opens_order(name) or _LABEL.match(name)
            if is_odd and (units := self._roster.exactly(name)):
                rest = next(rows_of(row.raw[colon.end() :]), None)
                return _Heading(name, units, rest.text if rest else "")
        return None

    def _heading(self, text: str) -> _Heading | None:
        """A chat puts its own name for the author first, as in `sam: Ada: Move Up`."""
        if label := _LABEL.match(text):
            text = text[label.end() :] if not _TURN.search(label[0]) else text.replace(":", "", 1)
        if not (outer := self._one_heading(text)):
            return None
        inner = self._one_heading(outer.rest)
        if not (inner and inner.units) or (inner.is_loose and not inner.rest):
            return outer
        if outer.units not in ((), inner.units):
            return outer._replace(rest=inner.rest, doubt=_two_names(outer.sender, inner.sender))
        return inner

    def _one_heading(self, text: str) -> _Heading | None:
        if found := _HEADING.match(text):
            name = (found[1] or found[2]).strip()
            units = self._roster.find(name) or self._roster.find(_LEADING_BULLET.sub("", name))
            is_name = len(name.split()) <= 6 and not (_LABEL.match(name) or self._opens_order(name))
            if not _NOT_A_NAME.fullmatch(name) and (units or is_name):
                return _Heading(name, units, text[found.end() :])
        if self._opens_order(text):
            return None
        words = text.split(" ", 7)
        for count in range(min(len(words), 7), 0, -1):
            name, rest = " ".join(words[:count]), " ".join(words[count:]).lstrip(EDGES)
            fits = (
                self._opens_order(rest)
                if rest
                else not (name.endswith(("?", "!")) or self._is_like_orders(name))
            )
            if fits and (units := self._roster.find(_LEADING_BULLET.sub("", name))):
                doubt = "this may be said to the hero, and not by them; write 'Name: orders'"
                return _Heading(name.strip(EDGES), units, rest, doubt * bool(rest and name[-1] == ","), True)
        return None


def _two_names(author: str, named: str) -> str:
    return f"it is from '{shorten(author)}' but names '{shorten(named)}'; send it under one name"


def _bare(text: str) -> str:
    """Without emphasis, a closing emoji, or a last word that only leads to the next line."""
    for _ in range(20):
        text, changes = _ORNAMENTS.subn("", text)
        if not changes:
            break
    return _VERB_AS_LABEL.sub(r"\1 ", text)
