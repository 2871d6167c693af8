"""One use of an ability, with its tool and combo worked in. The rules and the forecast both read this."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from components.effects import Amount, Effect, Passive
from components.rows import Ability, Kit, Order, Outcome, Tool
from systems.core.arithmetic import Term, total
from systems.effects.passives import active, bonus_terms, strongest
from systems.rows.field import Combatant

BASIC_ATTACK = Ability("attack", "Attack", "technique", text="A plain attack with a weapon.")
DIE_SIZES = (4, 6, 8, 10, 12)
BURST_AT, BURST_POTENCY, CRITICAL_POTENCY = 25, 3, 4
LUCK_STEP = 10
# Effects that change the use itself, instead of happening to someone.
MODIFIERS = ("potency", "dice", "die-size", "cos", "momentum")
MARKER_MOVES = ("quicken", "slow")
ROW_MOVES = ("dash", "retreat")
_APART = frozenset((*MODIFIERS, *MARKER_MOVES, *ROW_MOVES))


def general(unit: Combatant) -> list[Passive]:
    """The passives in force whatever the unit is doing."""
    return [passive for passive in active(unit) if passive.applies is None]


def from_statuses(unit: Combatant) -> list[Passive]:
    return [status.passive for status in strongest(unit)]


def _ability_in(kit: Kit, verb: str, name: str | None) -> Ability | None:
    if verb == "attack":
        return BASIC_ATTACK
    for ability in kit.items if verb == "item" else kit.abilities:
        if ability.id == name:
            return ability
    return None


def _tools_in(kit: Kit, ability: Ability) -> tuple[Tool, ...]:
    return kit.weapons if ability.kind == "technique" else kit.implements if ability.kind == "spell" else ()


def find_ability(user: Combatant, order: Order) -> Ability | None:
    return _ability_in(user.kit, order.verb, order.ability)


def tools_for(user: Combatant, ability: Ability) -> tuple[Tool, ...]:
    return _tools_in(user.kit, ability)


class Usage(Struct):
    user: Combatant
    ability: Ability
    order: Order
    tool: Tool | None
    # The Momentum+ of its combo.
    bonus: int
    # Each effect with the name of where it comes from.
    sources: tuple[tuple[str, Effect], ...]
    passives: list[Passive]

    @property
    def name(self) -> str:
        return self.tool.name if self.tool and self.ability is BASIC_ATTACK else self.ability.name

    @property
    def is_firearm(self) -> bool:
        return self.tool is not None and self.tool.ammo is not None

    @property
    def heals(self) -> bool:
        return self.ability.damage == "heal"

    @property
    def harms(self) -> bool:
        return self.potency() is not None and not self.heals

    @property
    def targets(self) -> tuple[str, ...]:
        return self.order.targets or (self.user.id,)

    def effects(self, *verbs: str) -> list[Effect]:
        return [effect for _, effect in self.sources if effect.do in verbs] if self.sources else []

    def happenings(self, on_target: bool) -> list[Effect]:
        """The effects that need a hit, or those that always happen, less the ones handled apart."""
        return [
            e for _, e in self.sources if e.do not in _APART and (e.on in ("target", "another")) == on_target
        ]

    def farthest(self) -> int:
        """The most places by which it could move a marker: a combo's add to the ability's own."""
        places: Counter[tuple[str, str]] = Counter()
        for effect in self.effects(*MARKER_MOVES):
            places[effect.do, effect.on] += effect.amount.flat
        return max(places.values(), default=0)

    def modifiers(self, name: str) -> list[Term]:
        terms = []
        for source, effect in self.sources:
            if effect.do == name:
                terms.append(Term(source, "+", effect.amount.flat))
        return terms + bonus_terms(self.passives, name.replace("-", "_")) if self.passives else terms

    def cost(self, outcome: Outcome = "hit") -> int:
        if not self.ability.mp:
            return 0
        return max(0, self.ability.mp + total(bonus_terms(self.passives, "mp_cost")) - (outcome == "burst"))

    def lp_cost(self) -> int:
        """Monsters pay for a combo and for a Quick."""
        return (bool(self.order.combo) + (self.ability.slot == "quick")) * (self.user.side == "enemy")

    def cos_terms(self) -> list[Term]:
        return [Term("Chance", "=", self.ability.cos), *self.modifiers("cos")]

    def roll_terms(self, roll: int, luck: int) -> list[Term]:
        spent = [Term(f"{abs(luck)} LP", "+", luck * LUCK_STEP)] if luck else []
        return [Term("d100", "=", roll), *bonus_terms(self.passives, "roll"), *spent]

    def judge(self, roll: int, cos: int) -> Outcome:
        if roll > cos:
            return "miss"
        if self.ability.kind == "technique":
            return "critical" if roll <= 0 else "hit"
        return "burst" if roll <= BURST_AT else "hit"

    def outcome(self, roll: int, luck: int) -> Outcome:
        """What a d100 comes to, with this much LP spent on it."""
        return self.judge(total(self.roll_terms(roll, luck)), total(self.cos_terms()))

    def potency(self) -> Amount | None:
        """Its own, or a technique's weapon's."""
        borrowed = self.tool.potency if self.tool and self.ability.kind == "technique" else None
        return self.ability.potency or borrowed

    def dice(self, outcome: Outcome) -> tuple[int, int]:
        """How many damage dice it rolls, and their size."""
        potency = self.potency()
        if potency is None or not potency.dice:
            return 0, 0
        sides, steps = potency.sides, total(self.modifiers("die-size"))
        for _ in range(steps):
            sides = next((size for size in DIE_SIZES if size > sides), sides)
        return max(1, potency.dice + total(self.modifiers("dice"))) + (outcome == "critical"), sides

    def potency_terms(self, outcome: Outcome, rolled: int) -> list[Term]:
        potency = self.potency()
        assert potency is not None
        (number, sides), source = self.dice(outcome), self.ability if self.ability.potency else self.tool
        terms = [Term(source.name if source else "", "=", potency.flat)]
        terms += [Term(f"{number}d{sides}", "+", rolled)] if number else []
        terms += self.modifiers("potency") + (bonus_terms(self.passives, "healing") if self.heals else [])
        if outcome == "hit" and not self.bonus:
            return terms
        extras = (
            (f"{(self.order.combo or '').title()} bonus", self.bonus),
            ("Burst", BURST_POTENCY * (outcome == "burst")),
            ("Critical", CRITICAL_POTENCY * (outcome == "critical")),
        )
        return terms + [Term(label, "+", value) for label, value in extras if value]

    def makes(self) -> tuple[str, int] | None:
        """The momentum that it leaves, hit or miss, with its bonus."""
        kind = self.tool.momentum if self.tool and self.ability is BASIC_ATTACK else self.ability.momentum
        return (
            (kind, max(0, self.ability.momentum_bonus + total(self.modifiers("momentum")))) if kind else None
        )


class _Recipe(NamedTuple):
    """The part of a Usage that follows from the user's kit alone."""

    ability: Ability
    tool: Tool | None
    sources: tuple[tuple[str, Effect], ...]
    # What a passive may be limited to, and still apply.
    kinds: frozenset[str | None]


@lru_cache(maxsize=4096)
def _recipe(kit: Kit, verb: str, name: str | None, tool_id: str | None, combo: str | None) -> _Recipe:
    ability = _ability_in(kit, verb, name)
    assert ability is not None
    tool = next((tool for tool in _tools_in(kit, ability) if tool_id in (None, tool.id)), None)
    sources = [(ability.name, effect) for effect in ability.effects]
    sources += [(f"{kind.title()} combo", e) for kind, more in ability.combos if kind == combo for e in more]
    kinds = {None, ability.kind, ability.damage, ability.slot}
    kinds |= {"attack"} if ability is BASIC_ATTACK else set()
    if ability.kind == "technique":
        kinds.add("firearm" if tool and tool.ammo is not None else "melee")
    return _Recipe(ability, tool, tuple(sources), frozenset(kinds))


def usage_of(user: Combatant, order: Order, bonus: int = 0) -> Usage:
    """For an order whose ability exists."""
    ability, tool, sources, kinds = _recipe(user.kit, order.verb, order.ability, order.tool, order.combo)
    passives = active(user)
    if ability.slot == "item":
        # An item is the same in anyone's hands, but for statuses and for passives that are about items.
        passives = [passive for passive in passives if passive.applies == "item"] + from_statuses(user)
    else:
        if tool and tool.properties:
            passives += [p for p in tool.properties if user.health.hp * 100 <= p.below * user.health.maximum]
        passives = passives and [passive for passive in passives if passive.applies in kinds]
    return Usage(user, ability, order, tool, bonus, sources, passives)
