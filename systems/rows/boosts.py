"""What passives and an ability's own modifiers add to one use of it, summed once for each mix of them."""

from functools import lru_cache

from msgspec import Struct

from components.effects import Moment, Passive
from systems.core.arithmetic import Term, total

# Each with the name of the bonus that it adds to.
Modifiers = tuple[tuple[str, Term], ...]


class Boosts(Struct, frozen=True, eq=False):
    """Shared, so only read it."""

    passives: tuple[Passive, ...]
    # By the bonus's name.
    terms: dict[str, tuple[Term, ...]]
    totals: dict[str, int]
    # All of them are in force at or under this percentage of HP.
    below: int
    # When any of them fire.
    moments: frozenset[Moment | None]


@lru_cache(maxsize=4096)
def boosts_of(held: tuple[Passive, ...], kinds: frozenset[str | None] | None, own: Modifiers) -> Boosts:
    """Of the passives that apply to one of `kinds`, or with None of them all."""
    return _summed(tuple([each for each in held if kinds is None or each.applies in kinds]), own)


@lru_cache(maxsize=4096)
def _summed(passives: tuple[Passive, ...], own: Modifiers) -> Boosts:
    """Many abilities of one user come to the same."""
    terms: dict[str, tuple[Term, ...]] = {}
    for name, term in (*own, *[(key, Term(p.name, "+", n)) for p in passives for key, n in p.bonuses]):
        terms[name] = (*terms.get(name, ()), term)
    totals = {name: total(each) for name, each in terms.items()}
    below = min([passive.below for passive in passives], default=100)
    return Boosts(passives, terms, totals, below, frozenset([passive.when for passive in passives]))
