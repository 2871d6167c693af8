"""Seeds for a search's trials, picked so that a few of them already stand for the whole die."""

from functools import cache
from itertools import count

from components.flow import Dice
from systems.core.dice import draw

# A Fibonacci number, so that the stepping below comes round evenly.
SEEDS = 377
# Stepping round a die by these shares spreads any run of trials evenly over it, and over two together.
_STRIDES = (0.6180339887, 0.4142135624)
# How near, as a share of the die, a trial's first and second roll must come to their marks.
_NEAR = (0.011, 0.1)


def trial_seed(trial: int, sides: int) -> int:
    """A seed whose first two `hit` rolls fall where those of the trials just before it did not."""
    return _find(trial % SEEDS, sides)


@cache
def _find(trial: int, sides: int) -> int:
    marks = [int(trial * stride % 1 * sides) + 1 for stride in _STRIDES]

    def fits(seed: int) -> bool:
        dice = Dice(seed)
        return all(
            abs(draw(dice, "hit", sides) - mark) <= near * sides
            for mark, near in zip(marks, _NEAR, strict=True)
        )

    return next(filter(fits, count(trial << 20)))
