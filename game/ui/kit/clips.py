"""The movements that all rigged figures share, from assets/clips.toml, which explains its keys."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import assets
from game.ui.kit.easing import ease

# What is done to which part, such as ("turn", "head"), and by how much. Nothing that is 0 is listed.
Stance = tuple[tuple[tuple[str, str], float], ...]
_CHANNELS = ("turn", "shift", "lift", "tall", "wide", "aim")


class Clip(NamedTuple):
    lasts: float
    loops: bool
    frames: Sequence[Stance]

    def frame_at(self, seconds: float) -> int:
        """One that does not loop holds its last frame."""
        frame = math.floor(seconds / self.lasts * len(self.frames) + 1e-6)
        return frame % len(self.frames) if self.loops else max(0, min(frame, len(self.frames) - 1))


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return assets.read_toml("clips.toml")


def names() -> list[str]:
    return list(_tables())


@cache
def for_weapon(kind: str) -> str:
    return next((name for name, table in _tables().items() if kind in table.get("weapons", ())), "swing")


def _table(name: str) -> dict[str, Any]:
    own = _tables()[name]
    like = _table(own["like"]) if "like" in own else {}
    return like | own | {key: like.get(key, {}) | own.get(key, {}) for key in _CHANNELS}


def _value(values: Sequence[float], table: Mapping[str, Any], seconds: float) -> float:
    values = [*values, values[0]] if table.get("loops") and values[-1] != 360 else values
    times = table.get("at", ())
    if len(times) != len(values):
        times = [table["lasts"] * number / max(1, len(values) - 1) for number in range(len(values))]
    if (after := bisect_right(times, seconds)) >= len(values):
        return values[-1]
    share: float = (seconds - times[after - 1]) / (times[after] - times[after - 1])
    if len(values) > 2:
        share = ease(share)
    return values[after - 1] + (values[after] - values[after - 1]) * share


@cache
def clip(name: str) -> Clip:
    table = _table(name)
    lasts, count, loops = table["lasts"], table["frames"], table.get("loops", False)

    def stance(frame: int) -> Stance:
        # A loop's frames start on its keys. Any other's show where it has got to as they end.
        seconds = lasts * (frame if loops else frame + 1) / count
        moves = (
            ((channel, part), round(_value(values, table, seconds), 1))
            for channel in _CHANNELS
            for part, values in table[channel].items()
        )
        return tuple(move for move in moves if move[1] % 360)

    return Clip(lasts, loops, [stance(frame) for frame in range(count)])
