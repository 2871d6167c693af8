"""The odds of an effect's amount, and of what several hits with dice come to."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from components.effects import Amount
from systems.core.amounts import dice_chances, dice_range
from systems.core.bars import within
from systems.core.events import BarsChanged
from systems.zobo.bounds.state import Span

# Adding a hit to a tally takes a step for each pair of a state so far and a size of the hit.
MOST_PAIRS = 100_000


class Change(NamedTuple):
    """One hit or mend, before the bars' limits. `hp` and `sp` are negative for a loss."""

    amount: int = 0
    hp: int = 0
    sp: int = 0


class Landing(NamedTuple):
    """A hit or a mend that known orders may bring about."""

    step: int
    # For its names and terms, as they are with the highest dice. Its bars mean nothing.
    event: BarsChanged
    odds: Mapping[Change, float]
    # Leaves out its own dice, and that the target may be dead.
    doubt: str
    may_be_dead: bool
    # The target's bars before and after it.
    before: tuple[Span, Span]
    after: tuple[Span, Span]
    # Why they may differ from what the landings so far and their odds make them.
    meddled: str

    @property
    def amount(self) -> Span:
        return Span(min(self.odds).amount, max(self.odds).amount)


class HitTotals(NamedTuple):
    """What some hits on one unit come to. The chances are those of one of them emptying a bar."""

    total: Span
    mean: float
    empties_hp: float
    empties_sp: float


@lru_cache(maxsize=256)
def amount_odds(amount: Amount) -> Mapping[int, float]:
    odds: dict[int, float] = defaultdict(float)
    # The ends are named apart, as the chances of a huge pool leave them out.
    for total, chance in (*((end, 0.0) for end in dice_range(amount)), *dice_chances(amount).items()):
        odds[max(0, amount.flat + total)] += chance
    return dict(odds)


def tally(landings: Sequence[Landing], counted: Container[int], full: tuple[int, int]) -> HitTotals | None:
    """Exact, or None. `landings` are all of a unit's up to the last that is `counted`, by their places."""
    if landings[-1].meddled:
        return None
    (hp, _), (sp, _) = landings[0].before
    # For each pair of bars: its chance, and the least and the most counted on the way there.
    states = {(hp, sp): (1.0, 0, 0)}
    mean = empties_hp = empties_sp = 0.0
    for place, landing in enumerate(landings):
        if len(states) * len(landing.odds) > MOST_PAIRS:
            return None
        before, states = states, {}
        for (hp, sp), (chance, least, most) in before.items():
            for change, share in landing.odds.items() if hp else ((Change(), 1.0),):
                bars = hp + within(change.hp, hp, full[0]), sp + within(change.sp, sp, full[1])
                amount = 0
                if place in counted:
                    amount = change.amount
                    mean += chance * share * amount
                    empties_hp += chance * share if hp and not bars[0] else 0
                    empties_sp += chance * share if sp and not bars[1] else 0
                so_far, low, high = states.get(bars, (0.0, least + amount, most + amount))
                states[bars] = so_far + chance * share, min(low, least + amount), max(high, most + amount)
    total = Span(min(low for _, low, _ in states.values()), max(high for _, _, high in states.values()))
    return HitTotals(total, mean, empties_hp, empties_sp)
