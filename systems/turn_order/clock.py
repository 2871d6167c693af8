"""Action Value: everyone waits out a number, and the Round is one more marker that waits 100."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from components.turn_order import Initiative, Markers, Wait
from systems.turn_order.events import Cause, SpeedChanged, WaitChanged

ROUND = 100
LEAST_BASE, MOST_BASE = 33, 100
_WAIT, _FOLLOWS_ROUND, _UNIT = itemgetter(-1), itemgetter(2), attrgetter("unit")


def pace(levels: Sequence[int]) -> Fraction:
    """Base AV times Speed, which grows with the mean level of everyone in the fight."""
    return 500 * (1 + max(Fraction(0), Fraction(sum(levels), len(levels)) - 5) * Fraction(21, 95))


def base_av(initiative: Initiative, speed: int, fight_pace: Fraction) -> int:
    if initiative.base_av is not None:
        return max(1, initiative.base_av * initiative.speed // speed)
    return max(LEAST_BASE, min(MOST_BASE, fight_pace.numerator // (fight_pace.denominator * speed)))


def wait_of(markers: Markers, unit: str) -> Wait | None:
    for wait in markers.waits:
        if wait.unit == unit:
            return wait
    return None


def av_of(markers: Markers, wait: Wait) -> int:
    """How long until a unit's next turn."""
    if wait.unit != markers.acting:
        return wait.due - markers.now
    return max(1, wait.base_av + markers.shift)


def follows_round(markers: Markers, wait: Wait) -> bool:
    """The Round wins a tie only against a higher Base AV, and never against one who has Repositioned."""
    end = markers.round * ROUND
    if wait.due != end:
        return wait.due > end
    return wait.base_av > ROUND and not wait.yields and wait.unit != markers.acting


def settle(markers: Markers, waits: Iterable[Wait]) -> None:
    acting, end = markers.acting, markers.round * ROUND
    # No two have the same rank, so the Wait at the end of a key is never compared.
    keys = [
        (
            w.unit != acting, w.due, follows_round(markers, w) if w.due == end else w.due > end,
            w.yields, w.base_av, -w.speed, w.rank, w,
        )
        for w in waits
    ]  # fmt: skip
    keys.sort()
    markers.waits = tuple(map(_WAIT, keys))
    markers.order = tuple(map(_UNIT, markers.waits))
    markers.done = tuple(compress(markers.order, map(_FOLLOWS_ROUND, keys)))


def put(markers: Markers, wait: Wait) -> None:
    settle(markers, [other for other in markers.waits if other.unit != wait.unit] + [wait])


def open_turn(markers: Markers) -> None:
    first = markers.waits[0]
    markers.now, markers.shift = first.due, 0
    markers.waits = (replace(first, delayed=0, yields=False), *markers.waits[1:])


def re_enter(markers: Markers) -> None:
    # Those who fall in their own turn have left the clock.
    if markers.waits and (wait := markers.waits[0]).unit == markers.acting:
        back = replace(wait, due=markers.now + av_of(markers, wait), acted=markers.now)
        markers.acting = None
        settle(markers, (back, *markers.waits[1:]))


def shifting(markers: Markers, wait: Wait, percent: int, cause: Cause) -> WaitChanged | None:
    """`percent` is a share of Base AV, and negative for sooner."""
    change, av = wait.base_av * abs(percent) // 100, av_of(markers, wait)
    if percent < 0:
        # Nobody acts twice at one instant, or two units that advance each other would stop the clock.
        least = int(wait.unit == markers.acting or wait.acted == markers.now)
        change = -min(change, av - least)
    elif cause == "delay":
        change = max(0, min(change, wait.base_av - wait.delayed))
    return WaitChanged(wait.unit, cause, change, av + change) if change else None


def repacing(markers: Markers, wait: Wait, speed: int, base: int) -> SpeedChanged:
    if wait.unit == markers.acting:
        return SpeedChanged(wait.unit, speed, base, max(1, base + markers.shift * base // wait.base_av))
    least = int(wait.acted == markers.now)
    return SpeedChanged(wait.unit, speed, base, max(least, av_of(markers, wait) * base // wait.base_av))


def follow(markers: Markers, event: WaitChanged | SpeedChanged) -> None:
    wait = before = wait_of(markers, event.unit)
    assert wait is not None
    if isinstance(event, SpeedChanged):
        wait = replace(wait, speed=event.speed, base_av=event.base_av)
    elif event.cause == "reposition":
        wait, markers.acting = replace(wait, yields=True), None
    elif event.cause == "delay":
        wait = replace(wait, delayed=wait.delayed + event.change)
    if event.unit == markers.acting:
        markers.shift = event.av - wait.base_av
    else:
        wait = replace(wait, due=markers.now + event.av)
    if wait is not before:
        put(markers, wait)
