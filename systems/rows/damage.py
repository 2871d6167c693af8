"""The one calculation of damage and healing, from potency to what the target takes."""

from collections.abc import Sequence
from functools import lru_cache

from components.effects import Passive
from components.rows import ELEMENTS, Kit
from systems.core.arithmetic import Term, scale, total
from systems.effects.passives import bonus_terms, carried, is_in_force
from systems.rows.state import RowsUnit
from systems.rows.usage import from_statuses, general

WEAKNESS, DEFEND, LEAST = 5, 5, 1


@lru_cache(maxsize=4096)
def _may_change(held: tuple[Passive, ...], damage: str, bonus: str) -> tuple[Passive, ...]:
    return tuple([each for each in held if each.applies in (None, damage) and bonus_terms((each,), bonus)])


def _taken(target: RowsUnit, damage: str, bonus: str) -> list[Term]:
    if not (passives := _may_change(carried(target), damage, bonus)):
        return []
    terms = bonus_terms([passive for passive in passives if is_in_force(target, passive)], bonus)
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


def dealt_terms(passives: Sequence[Passive], damage: str) -> list[Term]:
    """What an attacker's passives add to a type of damage."""
    return bonus_terms(passives, "elemental_dealt" if damage in ELEMENTS else "kinetic_dealt")


def taken_terms(target: RowsUnit, damage: str, bubble: bool = True) -> Sequence[Term]:
    """What a target adds to a type of damage, or to healing. Without `bubble`, its own has popped."""
    held, stance = target.passives, target.stance
    if damage == "heal":
        return bonus_terms(general(target), "healed")
    wards: Sequence[Term] = ()
    if damage != "supreme":
        wards = _defences(
            target.kit, damage, stance.defending, stance.barrier, stance.bubble if bubble else 0
        )
    if not (held.own or held.statuses):
        return wards
    return [*_taken(target, damage, "elemental_taken" if damage in ELEMENTS else "kinetic_taken"), *wards]


def damage_terms(
    potency: Sequence[Term], passives: Sequence[Passive], target: RowsUnit, damage: str, bubble: bool = True
) -> tuple[int, tuple[Term, ...]]:
    """`passives` are the attacker's."""
    dealt = dealt_terms(passives, damage) if passives else ()
    terms = (*potency, *dealt, *taken_terms(target, damage, bubble))
    if (amount := total(terms)) < LEAST:
        return LEAST, (*terms, Term(f"At least {LEAST}", "=", LEAST))
    return amount, terms


def cure_terms(potency: Sequence[Term], user: RowsUnit) -> tuple[int, tuple[Term, ...]]:
    """The SP that an ally's White gives back to the insane."""
    terms = list(potency)
    amount = scale(terms, max(0, total(terms)), "Cure", user.kit.cure, 100)
    return amount, tuple(terms)


def healing_terms(potency: Sequence[Term], target: RowsUnit) -> tuple[int, tuple[Term, ...]]:
    terms = (*potency, *taken_terms(target, "heal"))
    return max(0, total(terms)), terms
