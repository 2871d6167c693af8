"""How often a passive's effects come about, and on which side. Every status is valued from these."""

from collections.abc import Iterator

from components.effects import Effect, Passive
from components.units import Side
from systems.core.units import rival
from systems.effects.resolver import is_for_group

# How often each moment comes for each of its holder's turns. A status misses the start of the fight.
_A_TURN = {
    "round-start": 1.0, "turn-start": 1.0, "turn-end": 1.0, "declare": 1.0, "hit": 0.8, "hurt": 0.8,
    "fall": 0.2,
}  # fmt: skip
_AT_A_FOE = ("declare", "hit", "hurt", "fall")
_ONCE = 0.4


def firings(passive: Passive, side: Side, allies: int, foes: int) -> Iterator[tuple[Effect, float]]:
    """Each effect, with how many on its holder's side receive it in a turn, less how many foes do.

    `allies` counts the holder.
    """
    often = _A_TURN.get(passive.when or "", 0.0) / passive.every * (_ONCE if passive.once else 1)
    for effect in passive.effects:
        if is_for_group(effect):
            friends = (allies - 1 if effect.spreads_to(side, side, False) else 0) + effect.spreads_to(
                side, side, True
            )
            reached = friends - (foes if effect.spreads_to(rival(side), side, False) else 0)
            reached = max(-len(effect.units), min(len(effect.units), reached)) if effect.units else reached
        elif effect.on == "another" or (effect.on == "target" and passive.when in _AT_A_FOE):
            reached = -1
        else:
            reached = 1
        yield effect, reached * often * effect.chance / 100
