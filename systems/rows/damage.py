"""The one calculation of damage and healing, from potency to what the target takes."""

from collections.abc import Sequence
from functools import lru_cache

from components.effects import Passive
from components.rows import ELEMENTS, Kit
from systems.core.arithmetic import Term, scale, total
from systems.effects.passives import active, bonus_terms
from systems.rows.state import RowsUnit
from systems.rows.usage import from_statuses, general

WEAKNESS, DEFEND = 5, 5
# The bonuses to damage, as it is dealt and as it is taken.
_ELEMENTAL, _KINETIC = ("elemental_dealt", "elemental_taken"), ("kinetic_dealt", "kinetic_taken")


def _taken(target: RowsUnit, damage: str, bonus: str) -> list[Term]:
    terms = []
    for passive in active(target):
        if passive.bonuses and passive.applies in (None, damage):
            terms += bonus_terms((passive,), bonus)
    if damage != "supreme":
        return terms
    # Only a status lessens Supreme damage.
    allowed = bonus_terms(from_statuses(target), bonus)
    return [term for term in terms if term.value > 0 or term in allowed]


@lru_cache(maxsize=4096)
def _defences(kit: Kit, damage: str, defending: bool, barrier: int, bubble: int) -> tuple[Term, ...]:
    layers = (
        ("Armor", (-kit.armor if damage == "physical" else 0)),
        (f"Weak to {damage.title()}", (WEAKNESS if damage in kit.weak else 0)),
        (f"Resists {damage.title()}", (-WEAKNESS if damage in kit.resist else 0)),
        ("Shield", -kit.shield),
        ("Defend", (-DEFEND if defending else 0)),
        ("Barrier", -barrier),
        ("Bubble", -bubble),
    )
    return tuple(Term(label, "+", value) for label, value in layers if value)


def damage_terms(
    potency: Sequence[Term], passives: Sequence[Passive], target: RowsUnit, damage: str, bubble: bool = True
) -> tuple[int, tuple[Term, ...]]:
    """`passives` are the attacker's. Without `bubble`, the target's is taken to have popped."""
    dealt, taken = _ELEMENTAL if damage in ELEMENTS else _KINETIC
    kit, stance = target.kit, target.stance
    terms = [*potency, *bonus_terms(passives, dealt), *_taken(target, damage, taken)]
    if damage != "supreme":
        terms += _defences(kit, damage, stance.defending, stance.barrier, stance.bubble if bubble else 0)
    if (amount := total(terms)) < 1:
        terms.append(Term("At least 1", "=", 1))
    return max(1, amount), tuple(terms)


def cure_terms(potency: Sequence[Term], user: RowsUnit) -> tuple[int, tuple[Term, ...]]:
    """The SP that an ally's White gives back to the insane."""
    terms = list(potency)
    amount = scale(terms, max(0, total(terms)), "Cure", user.kit.cure, 100)
    return amount, tuple(terms)


def healing_terms(potency: Sequence[Term], target: RowsUnit) -> tuple[int, tuple[Term, ...]]:
    terms = (*potency, *bonus_terms(general(target), "healed"))
    return max(0, total(terms)), terms
