"""Poses the parts of a tile's drawing that are marked as moving. assets/tiles/looks.toml lists the ways."""

import re
from itertools import count
from math import cos, sin, tau

# The frames of one loop, and how many show in a second. A resting window draws as many, so it need not wake.
BEATS, BEATS_A_SECOND = 12, 10
_PART = re.compile(r'<g data-moves="(\w+)" data-pivot="([\d.]+ [\d.]+)"[^>]*>')
# Each part is this much of a loop ahead of the one before.
_APART = 0.382
# A circle on the floor is this much less tall than wide.
_SLANT = 0.77


def _pose(way: str, share: float) -> tuple[str, float]:
    """A transform about the part's pivot, and its opacity."""
    turn = share * tau
    match way:
        case "flicker":
            tall = 0.96 + 0.09 * sin(2 * turn) + 0.05 * sin(3 * turn + 1)
            return f"skewX({7 * sin(turn) + 3 * sin(3 * turn):.2f}) scale({1.5 - tall / 2:.3f} {tall:.3f})", 1
        case "swirl":
            # It has three arms, so a third of a turn brings it round.
            return f"scale(1 {_SLANT}) rotate({-120 * share:.1f}) scale(1 {1 / _SLANT:.3f})", 1
        case "drift":
            return f"translate({2.6 * sin(turn):.2f} {cos(turn):.2f})", 0.75 + 0.25 * cos(turn)
        case "bob":
            return f"translate(0 {1.4 * sin(turn):.2f}) rotate({3 * cos(turn):.2f})", 1
        case "rise":
            return f"translate({2 * sin(turn):.2f} {12 - 16 * share:.2f})", min(1, 2 * sin(turn / 2))
        case "ripple":
            return f"scale({0.3 + 1.1 * share:.3f})", min(1, 6 * share, 1.5 * (1 - share))
    raise ValueError(f"a tile cannot move by {way!r}")


def posed(drawing: str, beat: int) -> str:
    parts = count()

    def moved(found: re.Match[str]) -> str:
        transform, opacity = _pose(found[1], (beat / BEATS + next(parts) * _APART) % 1)
        x, y = found[2].split()
        return f'<g transform="translate({x} {y}) {transform} translate(-{x} -{y})" opacity="{opacity:.2f}">'

    return _PART.sub(moved, drawing)
