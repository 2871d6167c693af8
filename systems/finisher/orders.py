"""The orders and reactions of Finisher, and when each is legal."""

from functools import lru_cache
from typing import Any, cast, get_args

from components.bouts import Order
from components.finisher import Attack, AttackType, FinisherSheet, Flag, Reach, Reaction
from systems.bouts import targets
from systems.bouts.notation import TARGET, Notation
from systems.core.chat import split_orders
from systems.core.naming import id_of
from systems.core.orders import OrderRefused
from systems.core.snapshots import detached
from systems.core.text import fold, shorten, suggest
from systems.finisher import attacks
from systems.finisher.state import Blow, FinisherState, FinisherUnit, strength_of
from systems.mechanics import morale
from systems.objectives.base import why_unmet

FLAGS: tuple[Flag, ...] = get_args(Flag)
REACTIONS: tuple[Reaction, ...] = get_args(Reaction)
NOTATION = Notation(
    {
        "use": Order("use", "ID", TARGET),
        "improvise": Order("improvise", "level 5 quip", TARGET),
    },
    reacts=True,
)
_CHOICES = {"type": get_args(AttackType), "reach": get_args(Reach)}


@lru_cache(maxsize=1024)
def improvised(recipe: str) -> Attack:
    """The Free attack that `level 5 quip magical` describes."""
    words = recipe.replace("barrier break", "barrier-break").replace("bind break", "bind-break").split()
    if len(words) < 2 or words[0] != "level" or not (words[1].isdecimal() and len(words[1]) < 5):
        raise OrderRefused("Improvise starts with a level, as in 'Improvise level 5 quip at TARGET'")
    keys: dict[str, Any] = {}
    for word in words[2:]:
        if key := next((key for key, choices in _CHOICES.items() if word in choices), None):
            if keys.setdefault(key, word) != word:
                raise OrderRefused(f"an attack is {' or '.join(_CHOICES[key])}, not both")
        elif word not in FLAGS:
            known = [*FLAGS, *(choice for choices in _CHOICES.values() for choice in choices)]
            raise OrderRefused(f"'{shorten(word)}' is not a flag{suggest(word, known)}")
    flags = tuple(word for word in words[2:] if word in FLAGS)
    attack = Attack(
        id="improvise", name="Improvised attack", tier="free", level=int(words[1]), flags=flags, **keys
    )
    for _, problem in attacks.problems(attack):
        raise OrderRefused(problem)
    return attack


def recipe_of(attack: Attack) -> str:
    words = (
        *attack.flags,
        attack.type if attack.type != "physical" else "",
        attack.reach if attack.reach != "melee" else "",
    )
    return " ".join(filter(None, (f"level {attack.level}", *words)))


def attack_of(unit: FinisherUnit, order: Order) -> Attack:
    if order.verb == "improvise":
        return improvised(order.name)
    return targets.find(unit, unit.sheet.attacks, order.name, "attack")


def most_targets(unit: FinisherUnit, attack: Attack) -> int:
    return unit.house.splash_targets if "splash" in attack.flags else 1


def why_not(state: FinisherState, attack: Attack) -> str | None:
    """Why the acting unit may not use an attack now."""
    actor = state.units[state.markers.acting or ""]
    if attack.conditions and (lacking := why_unmet(actor, attack.conditions)):
        return f"it {lacking}"
    if attack.tier == "finisher":
        needed = attacks.threshold(attack, actor.house)
        if reason := morale.why_not(actor.morale, needed, state.markers.round):
            return reason
    if (cost := attacks.mana(attack, actor.house)) > actor.mana.value:
        return f"it costs {cost} Mana, and {actor.id} has {actor.mana.value}"
    return None


def check(state: FinisherState, order: Order) -> None:
    actor = state.actor
    attack = attack_of(actor, order)
    if reason := why_not(state, attack):
        raise OrderRefused(reason)
    if len(order.targets) > 1 and "splash" not in attack.flags:
        raise OrderRefused("only an attack with the splash flag has more than one target")
    targets.check(state, attack, order, most_targets(actor, attack))


def striker(state: FinisherState, attack: Attack) -> FinisherUnit:
    """The acting unit as it will be when it strikes, after any Bind Break."""
    if "bind-break" not in attack.flags:
        return state.actor
    user = detached(state.actor)
    user.passives.statuses = tuple(a for a in user.passives.statuses if not a.status.harmful)
    return user


def blows(state: FinisherState, order: Order, reaction: Reaction = "accept") -> list[Blow]:
    """If every target reacts in this way."""
    attack = attack_of(state.actor, order)
    user, aimed_at = striker(state, attack), [state.units[name] for name in order.targets]
    return [
        Blow(user, attack, unit, reaction, strength_of(unit, reaction), len(aimed_at)) for unit in aimed_at
    ]


def blow_against(state: FinisherState, reaction: Reaction, strength: int, target: FinisherUnit) -> Blow:
    """The strike under way."""
    order, attack, user = state.bout.order, state.bout.ability, state.units[state.markers.acting or ""]
    assert order is not None and isinstance(attack, Attack)
    return Blow(user, attack, target, reaction, strength, len(order.targets), state.response.morale)


def coverers(state: FinisherState) -> list[FinisherUnit]:
    """The target's allies who are not being attacked themselves."""
    aimed_at = state.bout.order.targets if state.bout.order else ()
    side = state.target.side
    return [
        u
        for u in state.units.values()
        if u.side == side and u.id not in aimed_at and u.presence.state == "ok"
    ]


@lru_cache(maxsize=256)
def _reaches(sheet: FinisherSheet) -> frozenset[Reach]:
    return frozenset([own.reach for own in sheet.attacks] or ["melee"])


def why_no_counter(unit: FinisherUnit, attack: Attack) -> str | None:
    if attack.reach not in _reaches(unit.sheet):
        return f"only a {attack.reach} attack counters a {attack.reach} one, and {unit.id} has none"
    if unit.mana.value < unit.house.counter_mana:
        return f"a Counter costs {unit.house.counter_mana} Mana, and {unit.id} has {unit.mana.value}"
    return None


@lru_cache(maxsize=256)
def _parse_reaction(text: str) -> tuple[Reaction, str]:
    words = ", ".join(split_orders(text, REACTIONS))
    word, _, rest = (words.removeprefix("react ") or "accept").partition(" ")
    if word not in REACTIONS or (rest and word != "cover"):
        raise OrderRefused(f"'{shorten(fold(text))}' is not a reaction{suggest(word, REACTIONS)}")
    return word, rest


def read_reaction(state: FinisherState, text: str) -> tuple[Reaction, FinisherUnit]:
    """The reaction, and who then takes the blow. An empty answer is Accept."""
    word, rest = _parse_reaction(text)
    if word == "counter" and (reason := why_no_counter(state.target, cast(Attack, state.bout.ability))):
        raise OrderRefused(reason)
    if word != "cover":
        return word, state.target
    able = {unit.id: unit for unit in coverers(state)}
    if not able:
        raise OrderRefused("a Cover needs an ally who is standing and is not a target too")
    typed = rest if rest in able else rest.removeprefix("by ") or next(iter(able))
    name = typed if typed in able else id_of(typed, list(able.values()))
    if name not in able:
        raise OrderRefused(f"'{shorten(name)}' cannot Cover{suggest(name, able)}")
    return "cover", able[name]


def write_reaction(reaction: Reaction, taker: FinisherUnit) -> str:
    return f"Cover by {taker.id}" if reaction == "cover" else reaction.title()


def legal_reactions(state: FinisherState) -> list[tuple[Reaction, FinisherUnit]]:
    target = state.target
    legal: list[tuple[Reaction, FinisherUnit]] = [("accept", target), ("dodge", target), ("brace", target)]
    if not why_no_counter(target, cast(Attack, state.bout.ability)):
        legal.append(("counter", target))
    return legal + [("cover", unit) for unit in coverers(state)]
