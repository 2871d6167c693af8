"""Whether a unit may queue a plan, and if not, why."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from components.grid import Ability, Action, GridSheet, Plan, Tier
from systems.core.naming import id_of
from systems.core.orders import OrderRefused
from systems.core.text import count, shorten, suggest

# Each ability that is not to be had this turn, and why.
Barred = tuple[tuple[str, str], ...]


def ability_of(sheet: GridSheet, action: Action) -> Ability:
    for ability in sheet.abilities + sheet.mad_abilities:
        if ability.id == action.ability:
            return ability
    name = action.ability or ""
    ids = [ability.id for ability in sheet.abilities]
    raise OrderRefused(f"it has no ability '{shorten(name)}'{suggest(name, ids)}")


def lent(sheet: GridSheet, tier: Tier) -> Ability | None:
    """The Overdrive or the Finisher, which a unit has only in a mix."""
    return next((ability for ability in sheet.abilities if ability.tier == tier), None)


@lru_cache(maxsize=1024)
def max_charges(sheet: GridSheet) -> int:
    return max([sheet.weapon.wind_up[1], *(ability.wind_up for ability in sheet.abilities)])


def is_move(sheet: GridSheet, action: Action) -> bool:
    return action.kind == "move" or (action.kind == "use" and ability_of(sheet, action).kind == "move")


def spent(sheet: GridSheet, steps: Iterable[Action]) -> tuple[int, int]:
    """The moves and the attack actions that some steps cost."""
    moves = attacks = 0
    for action in steps:
        if action.kind == "move" or (action.kind == "use" and is_move(sheet, action)):
            moves += 1
        elif action.kind != "delay":
            attacks += action.hits
    return moves, attacks


def left(sheet: GridSheet, steps: Iterable[Action]) -> tuple[int, int, int]:
    """The actions, moves and attack actions that remain after some steps."""
    moves, attacks = spent(sheet, steps)
    actions = sheet.actions - moves - attacks
    return actions, min(actions, sheet.max_moves - moves), min(actions, sheet.max_attacks - attacks)


def legal(
    sheet: GridSheet, plan: Plan, waits: Mapping[str, int], insane: bool = False, barred: Barred = ()
) -> Plan:
    """The plan with its free skills set apart. `waits` is the turns until each ability is ready."""
    steps: list[Action] = []
    skills: list[Action] = []
    used: set[str] = set()
    moves = attacks = 0
    for action in plan.skills + plan.steps:
        kind: str = action.kind
        if kind == "use":
            action, ability = _named(sheet, action)
            if barred and (reason := dict(barred).get(ability.id)):
                raise OrderRefused(f"{ability.name} is not ready: {reason}")
            _check_ability(ability, action, waits.get(ability.id, 0), ability.id in used)
            if ability in sheet.mad_abilities and not insane:
                raise OrderRefused(f"only the insane use {ability.name}")
            used.add(ability.id)
            if (kind := ability.kind) == "skill":
                skills.append(action)
                continue
        elif kind == "wind" and not max_charges(sheet):
            raise OrderRefused("only a slow weapon can Wind Up")
        elif kind == "flurry":
            if sheet.weapon.speed != "fast":
                raise OrderRefused("only a fast weapon can Flurry")
            if action.hits > sheet.weapon.flurry:
                raise OrderRefused(f"its weapon's Flurry has at most {count(sheet.weapon.flurry, 'hit')}")
        steps.append(action)
        if kind == "move":
            moves += 1
        elif kind != "delay":
            attacks += action.hits
    check_budget(sheet, moves, attacks)
    return Plan(tuple(steps), tuple(skills), plan.escape)


@lru_cache(maxsize=1024)
def _named(sheet: GridSheet, action: Action) -> tuple[Action, Ability]:
    """A `Use` with its ability's own id, and that ability."""
    action = replace(action, ability=id_of(action.ability or "", sheet.abilities + sheet.mad_abilities))
    return action, ability_of(sheet, action)


def with_ids(sheet: GridSheet, actions: Iterable[Action]) -> list[Action]:
    return [_named(sheet, action)[0] if action.kind == "use" else action for action in actions]


def _check_ability(ability: Ability, action: Action, wait: int, used: bool) -> None:
    if not ability.on_demand:
        raise OrderRefused(f"{ability.name} fires by itself and cannot be ordered")
    if wait > 0:
        raise OrderRefused(f"{ability.name} is ready again in {count(wait, 'turn')}")
    if used and (ability.cooldown or ability.tier or ability.kind == "skill"):
        raise OrderRefused(f"{ability.name} can be used once a turn")
    if ability.aimed and action.direction is None:
        raise OrderRefused(f"{ability.name} needs a direction, as in 'Use {ability.id} Left'")


def check_budget(sheet: GridSheet, moves: int, attacks: int) -> None:
    if moves > sheet.max_moves:
        raise OrderRefused(f"at most {count(sheet.max_moves, 'move')} a turn, and this is {moves}")
    if attacks > sheet.max_attacks:
        raise OrderRefused(
            f"at most {count(sheet.max_attacks, 'attack action')} a turn, and this is {attacks}"
        )
    if moves + attacks > sheet.actions:
        raise OrderRefused(f"only {count(sheet.actions, 'action')} a turn, and this is {moves + attacks}")
