"""One use of an ability, with its tool and combo worked in. The rules and the forecast both read this."""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from components.effects import Amount, Effect, Passive
from components.rows import Ability, Kit, Order, Outcome, RowName, Tool
from systems.core.amounts import boosted, dice_text
from systems.core.arithmetic import Term, total
from systems.core.world import World
from systems.effects.passives import active, carried, comes_due, is_in_force, strongest, unmet
from systems.mechanics import sanity
from systems.rows.boosts import Boosts, Modifiers, boosts_of
from systems.rows.settled_effects import SETTLED, MarkerMove, Modifier, RowMove
from systems.rows.state import RowsUnit

BASIC_ATTACK = Ability("attack", "Attack", "technique", text="A plain attack with a weapon.")
BURST_AT, BURST_POTENCY, CRITICAL_POTENCY = 25, 3, 4
LUCK_STEP = 10
_NO_DICE = Amount()
_EXTRA_POTENCY = {
    "burst": Term("Burst", "+", BURST_POTENCY),
    "critical": Term("Critical", "+", CRITICAL_POTENCY),
}
E = TypeVar("E", bound=Effect)
# Each effect with the name of where it comes from.
Sources = tuple[tuple[str, Effect], ...]


def general(unit: RowsUnit) -> list[Passive]:
    """The passives in force whatever the unit is doing."""
    passives = active(unit)
    return passives and [passive for passive in passives if passive.applies is None]


def from_statuses(unit: RowsUnit) -> list[Passive]:
    passives = [status.passive for status in strongest(unit)]
    return [p for p in passives if not unmet(unit, p.conditions)] if unit.passives.unmet else passives


@lru_cache(maxsize=4096)
def ability_in(kit: Kit, verb: str, name: str | None) -> Ability | None:
    if verb == "attack":
        return BASIC_ATTACK
    for ability in kit.items if verb == "item" else kit.abilities:
        if ability.id == name:
            return ability
    return None


def _tools_in(kit: Kit, ability: Ability) -> tuple[Tool, ...]:
    return kit.weapons if ability.kind == "technique" else kit.implements if ability.kind == "spell" else ()


def find_ability(user: RowsUnit, order: Order) -> Ability | None:
    return ability_in(user.kit, order.verb, order.ability)


def tools_for(user: RowsUnit, ability: Ability) -> tuple[Tool, ...]:
    return _tools_in(user.kit, ability)


class Recipe(Struct, frozen=True, eq=False):
    """The part of a Usage that follows from the user's kit alone, and so is worked out once."""

    # Usage's own fields, from `ability` on.
    facts: tuple[Ability, Tool | None, str, bool, bool, bool, Sources]
    # Its own, or a technique's weapon's.
    potency: Amount | None
    # What a passive may be limited to, and still apply. None for an item.
    kinds: frozenset[str | None] | None
    properties: tuple[Passive, ...]
    # The effects that need a hit, and those that always happen, less the ones handled apart.
    on_target: tuple[Effect, ...]
    on_user: tuple[Effect, ...]
    marker_moves: tuple[MarkerMove, ...]
    row_moves: frozenset[RowName]
    modifiers: Modifiers
    # All that `legality.reachable` reads of it. Abilities that are equal in this reach the same units.
    reach: Hashable


class Usage(Struct, gc=False):
    user: RowsUnit
    order: Order
    targets: tuple[str, ...]
    # The Momentum+ of its combo.
    bonus: int
    boosts: Boosts
    recipe: Recipe
    ability: Ability
    tool: Tool | None
    name: str
    is_firearm: bool
    heals: bool
    harms: bool
    sources: Sources

    @property
    def passives(self) -> tuple[Passive, ...]:
        return self.boosts.passives

    @property
    def weapon_potency(self) -> Amount | None:
        """The potency of the tool in use, or else of the user's first weapon."""
        return (self.tool and self.tool.potency) or self.user.kit.weapons[0].potency

    def effects_of(self, kind: type[E]) -> list[E]:
        return [effect for _, effect in self.sources if isinstance(effect, kind)] if self.sources else []

    def all_effects(self) -> list[Effect]:
        """Its own, and those of the user's passives that this use of it would fire."""
        moments = ("declare", "hit") if self.harms else ("declare",)
        fired = [p for p in self.passives if p.when in moments and comes_due(self.user, p, len(self.targets))]
        return [*(effect for _, effect in self.sources), *(effect for p in fired for effect in p.effects)]

    def cures(self, target: RowsUnit) -> bool:
        return self.ability.damage == "white" and sanity.cures(self.user, target, "white")

    def farthest(self) -> int:
        """The most places by which it could move a marker: a combo's add to the ability's own."""
        places: Counter[tuple[str, str]] = Counter()
        for effect in self.recipe.marker_moves:
            places[effect.do, effect.on] += effect.amount.flat
        return max(places.values(), default=0)

    def cost(self, outcome: Outcome = "hit") -> int:
        if not self.ability.mp:
            return 0
        cost = self.ability.mp + self.boosts.totals.get("mp_cost", 0) - (outcome == "burst")
        return cost if cost > 0 else 0

    def lp_cost(self) -> int:
        """Monsters pay for a combo and for a Quick."""
        return bool(self.order.combo) + (self.ability.slot == "quick") if self.user.side == "enemy" else 0

    def cos(self) -> int:
        return self.ability.cos + self.boosts.totals.get("cos", 0)

    def cos_terms(self) -> list[Term]:
        return [Term("Chance", "=", self.ability.cos), *self.boosts.terms.get("cos", ())]

    def roll_terms(self, roll: int, luck: int) -> list[Term]:
        terms = [Term("d100", "=", roll), *self.boosts.terms.get("roll", ())]
        if luck:
            terms.append(Term(f"{abs(luck)} LP", "+", luck * LUCK_STEP))
        return terms

    def judge(self, roll: int, cos: int) -> Outcome:
        if roll > cos:
            return "miss"
        if self.ability.kind == "technique":
            return "critical" if roll <= 0 else "hit"
        return "burst" if roll <= BURST_AT else "hit"

    def outcome(self, roll: int, luck: int) -> Outcome:
        """What a d100 comes to, with this much LP spent on it."""
        return self.judge(total(self.roll_terms(roll, luck)), self.cos())

    def potency(self) -> Amount | None:
        return self.recipe.potency

    def dice(self, outcome: Outcome) -> Amount:
        """Its potency, with the dice that it rolls for this outcome."""
        return _dice(self.recipe.potency, self.boosts, outcome)

    def potency_terms(self, outcome: Outcome, rolled: int) -> list[Term]:
        potency, boosts = self.recipe.potency, self.boosts
        assert potency is not None
        dice = dice_text(_dice(potency, boosts, outcome))
        source = self.ability if self.ability.potency else self.tool
        terms = [Term(source.name if source else "", "=", potency.flat)]
        if dice:
            terms.append(Term(dice, "+", rolled))
        if boosts.terms:
            terms += boosts.terms.get("potency", ())
            terms += boosts.terms.get("healing", ()) if self.heals else ()
        if self.bonus:
            terms.append(Term(f"{(self.order.combo or '').title()} bonus", "+", self.bonus))
        if outcome in _EXTRA_POTENCY:
            terms.append(_EXTRA_POTENCY[outcome])
        return terms

    def makes(self) -> tuple[str, int] | None:
        """The momentum that it leaves, hit or miss, with its bonus."""
        kind = self.tool.momentum if self.tool and self.ability is BASIC_ATTACK else self.ability.momentum
        if not kind:
            return None
        return kind, max(0, self.ability.momentum_bonus + self.boosts.totals.get("momentum", 0))


@lru_cache(maxsize=8192)
def _dice(potency: Amount | None, boosts: Boosts, outcome: Outcome) -> Amount:
    if potency is None or outcome == "miss":
        return _NO_DICE
    totals = boosts.totals
    return boosted(potency, totals.get("die_size", 0), totals.get("dice", 0), outcome == "critical")


@lru_cache(maxsize=4096)
def _recipe(kit: Kit, verb: str, name: str | None, tool_id: str | None, combo: str | None) -> Recipe:
    ability = ability_in(kit, verb, name)
    assert ability is not None
    tool = next((tool for tool in _tools_in(kit, ability) if tool_id in (None, tool.id)), None)
    sources = [(ability.name, effect) for effect in ability.effects]
    sources += [(f"{kind.title()} combo", e) for kind, more in ability.combos if kind == combo for e in more]
    is_firearm, heals = tool is not None and tool.ammo is not None, ability.damage == "heal"
    potency = ability.potency or (tool.potency if tool and ability.kind == "technique" else None)
    title = tool.name if tool and ability is BASIC_ATTACK else ability.name
    kinds = {None, ability.kind, ability.damage, ability.slot}
    kinds |= {"attack"} if ability is BASIC_ATTACK else set()
    if ability.kind == "technique":
        kinds.add("firearm" if is_firearm else "melee")
    effects = [effect for _, effect in sources]
    scheduled = [effect for effect in effects if not isinstance(effect, SETTLED)]
    row_moves = frozenset(effect.row for effect in effects if isinstance(effect, RowMove))
    is_melee = ability.kind == "technique" and not is_firearm
    # Only what may be for an ally can differ in anything else.
    aids = (
        (verb, name, combo, tool_id) if ability.aim != "foe" or heals or ability.damage == "white" else None
    )
    return Recipe(
        (ability, tool, title, is_firearm, heals, potency is not None and not heals, tuple(sources)),
        potency,
        None if ability.slot == "item" else frozenset(kinds),
        properties=tool.properties if tool else (),
        on_target=tuple(e for e in scheduled if e.on in ("target", "another")),
        on_user=tuple(e for e in scheduled if e.on not in ("target", "another")),
        marker_moves=tuple(effect for effect in effects if isinstance(effect, MarkerMove)),
        row_moves=row_moves,
        reach=(ability.aim, is_melee, is_melee and "front" in row_moves, aids),
        modifiers=tuple(
            (e.bonus, Term(source, "+", e.amount.flat)) for source, e in sources if isinstance(e, Modifier)
        ),
    )


def _item_boosts(user: RowsUnit, recipe: Recipe) -> Boosts:
    """An item is the same in anyone's hands, but for statuses and for passives that are about items."""
    about_items = [passive for passive in active(user) if passive.applies == "item"]
    return boosts_of((*about_items, *from_statuses(user)), None, recipe.modifiers)


def _in_force(user: RowsUnit, boosts: Boosts, recipe: Recipe) -> Boosts:
    held = [p for p in boosts.passives if (p.below == 100 and not p.conditions) or is_in_force(user, p)]
    return boosts_of(tuple(held), None, recipe.modifiers)


@lru_cache(maxsize=4096)
def _boosts(recipe: Recipe, held: tuple[Passive, ...]) -> Boosts:
    return boosts_of(held + recipe.properties, recipe.kinds, recipe.modifiers)


def usage_of(user: RowsUnit, order: Order, bonus: int = 0) -> Usage:
    """For an order whose ability exists."""
    recipe, held = _recipe(user.kit, order.verb, order.ability, order.tool, order.combo), user.passives
    if recipe.kinds is None:
        boosts = _item_boosts(user, recipe)
    else:
        boosts = _boosts(recipe, carried(user) if held.statuses else held.own)
        if boosts.below < 100 or held.unmet:
            boosts = _in_force(user, boosts, recipe)
    ability, tool, name, is_firearm, heals, harms, sources = recipe.facts
    targets = order.targets or (user.id,)
    return Usage(
        user, order, targets, bonus, boosts, recipe, ability, tool, name, is_firearm, heals, harms, sources
    )


class LatestUsage:
    """Shares a Usage between an order's check, its payment and its stages. Get it with `world.index`."""

    def __init__(self, world: World) -> None:
        self._basis: object = None

    def of(self, user: RowsUnit, order: Order, bonus: int = 0) -> Usage:
        health, held = user.health, user.passives
        basis = user, order, bonus, health.hp, health.maximum, held.own, held.statuses, held.unmet
        if basis != self._basis:
            self._usage, self._basis = usage_of(user, order, bonus), basis
        return self._usage
