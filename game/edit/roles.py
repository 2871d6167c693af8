"""What part a table plays in a fight's rules, going by its model."""

from collections.abc import Mapping

from game.edit.kinds import Kind, kinds_in
from game.edit.nodes import Node
from game.load.catalog import WholePhase
from game.scenario.rows.models import Bonuses
from game.scenario.validate.conditions import ConditionModel
from game.scenario.validate.effects import EffectModel
from game.scenario.validate.models import PassiveModel
from systems.core.text import fold
from systems.effects.base import Effect

RULES = ("win", "lose", "bonus", "trigger")
# What a passive may have that changes no number of its holder's.
_NOT_STANDING = ("effects", "if", "harmful", "stacks")


def role_of(kind: Kind) -> str:
    """One of effect, passive (a status too), condition, objective, trigger and phase; or else empty."""
    if kind.is_a(EffectModel):
        return "effect"
    if kind.is_a(PassiveModel) or kind.is_a(Bonuses):
        return "passive"
    keys = kinds_in(kind.model) if kind.model else {}
    if kind.is_a(ConditionModel):
        return "objective" if "text" in keys else "condition"
    return "" if "say" not in keys else "phase" if "below" in keys else "trigger"


def effect_classes(kind: Kind) -> Mapping[str, type[Effect]]:
    return kind.model.effect_classes if kind.model and issubclass(kind.model, EffectModel) else {}


def effect_class(node: Node) -> type[Effect] | None:
    model = node.kind.model and node.kind.model.for_table(node.value)
    return model.effect_class if model and issubclass(model, EffectModel) else None


def has_recipient(effect: Node) -> bool:
    """False for one that fixes its own `on`, as a spawn does."""
    kind = effect_class(effect)
    return kind is None or not isinstance(kind.on, str)


def has_own(effect: Node, key: str) -> bool:
    """Whether an effect has its own use for one of the keys that all have, as a spawn has for `zone`."""
    kind = effect_class(effect)
    return kind is not None and key in kind.own_keys()


def recipient_of(effect: Node) -> str:
    """Its `on`, written or not."""
    return fold(str(effect.table.get("on", effect.kinds["on"].default))) if has_recipient(effect) else "self"


def chooses_units(effect: Node) -> list[str]:
    """The keys that say whom an effect is for, beside `on`."""
    return [key for key in ("units", "zone") if key in effect.kinds and not has_own(effect, key)]


def stated_keys(node: Node) -> list[str]:
    """Those that a table has, less any that a phase only keeps from the form before."""
    return list(node.value.changes if isinstance(node.value, WholePhase) else node.table)


def standing_keys(passive: Node) -> list[str]:
    """Those that count for as long as a passive is held, and those that limit them."""
    shared = (*kinds_in(PassiveModel), *_NOT_STANDING)
    return [key for key in passive.kinds if key not in shared]


def condition_keys(node: Node | None) -> list[str]:
    """Those that a condition or an objective may have, each of which must hold."""
    model = node and node.kind.model
    return list(model.condition_classes) if model and issubclass(model, ConditionModel) else []
