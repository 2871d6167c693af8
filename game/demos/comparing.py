"""Sets two runs' captions in step, and finds what differs between them."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest

from game.demos.captions import Span, Step

# The place of each run's caption. None is a run with nothing to say.
Pair = tuple[int | None, int | None]
_NUMBER = r"[-−+×]?\d+(?:[.,]\d+)*%?"
_TOKEN = re.compile(rf"{_NUMBER}(?!\w)|\w+(?:['’]\w+)?|\S")


def aligned(left: Sequence[Step], right: Sequence[Step]) -> list[Pair]:
    """A caption is beside itself, or else beside what the other run says in its stead."""
    ours, theirs = ([step.caption for step in steps] for steps in (left, right))
    pairs: list[Pair] = []
    for _, a, a_end, b, b_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        pairs += zip_longest(range(a, a_end), range(b, b_end))
    return pairs


def told_apart(runs: Sequence[Sequence[Step]]) -> list[dict[str, str]]:
    """For runs that end alike: what each says at the first two captions at which they differ."""
    said = [
        {a: run[b].text for a, b in aligned(runs[0], run) if a is not None and b is not None} for run in runs
    ]
    places = [n for n in range(len(runs[0])) if len({each.get(n) for each in said}) > 1]
    rows = list(zip(("What happens", "And then"), places, strict=False))
    return [{label: each[n] for label, n in rows if n in each} for each in said]


def differences(left: str, right: str) -> tuple[list[Span], list[Span]]:
    """In each text, the numbers that the other has not; and where they are nearly one text, the words."""
    tokens = [list(_TOKEN.finditer(text)) for text in (left, right)]
    words = [[token[0] for token in each] for each in tokens]
    # With every number alike, a number is set against the one that has its place in the sentence.
    shapes = [[_shape(*pair) for pair in pairwise(["", *each])] for each in words]
    matcher = SequenceMatcher(None, shapes[0], shapes[1], autojunk=False)
    is_one_text = matcher.ratio() > 0.7
    marked: tuple[list[int], list[int]] = [], []
    for kind, a, a_end, b, b_end in matcher.get_opcodes():
        if kind == "equal":
            for ours, theirs in zip(range(a, a_end), range(b, b_end), strict=True):
                if words[0][ours] != words[1][theirs]:
                    marked[0].append(ours)
                    marked[1].append(theirs)
            continue
        is_swap = is_one_text and max(a_end - a, b_end - b) <= 4
        for side, places in enumerate((range(a, a_end), range(b, b_end))):
            marked[side].extend(
                n for n in places if shapes[side][n][0] == "0" or (is_swap and words[side][n][0].isalnum())
            )
    return _spans(tokens[0], marked[0]), _spans(tokens[1], marked[1])


def _shape(before: str, word: str) -> str:
    """A change such as "Ann −4" is set only against another of Ann's."""
    if not re.fullmatch(_NUMBER, word):
        return word
    return f"0{before}" if word[0] in "−+" and before[:1].isupper() else "0"


def _spans(tokens: Sequence[re.Match[str]], places: Sequence[int]) -> list[Span]:
    """Neighbours make one span."""
    spans: list[Span] = []
    for before, place in zip([-2, *places], places, strict=False):
        start = spans.pop()[0] if place == before + 1 else tokens[place].start()
        spans.append((start, tokens[place].end()))
    return spans
