"""The most that a unit's turn in a row battle could do to each foe."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from components.rows import ACTION, OVERDRIVE, Turn
from game.ui.battle.stage.overlays import Prospect
from systems.core.orders import OrderRefused
from systems.rows.forecast import forecast, losses, odds_of, planned
from systems.rows.legality import PHASES, bare_orders, check_means, has_overdrive, reachable
from systems.rows.state import RowsState
from systems.rows.usage import Usage


class _Blow(NamedTuple):
    damage: int = 0
    name: str = ""
    mp: int = 0
    lp: int = 0
    combo: str | None = None


def _usages(field: RowsState) -> Iterator[tuple[int, Usage]]:
    """What the acting unit can pay for and could harm a foe with, each with its phase."""
    for bare in bare_orders(field):
        phase = PHASES.get(bare.verb, ACTION)
        if phase < field.turn.phase or (phase == OVERDRIVE and not has_overdrive(field)):
            continue
        ability = planned(field, bare).ability
        for combo in (None, *(kind for kind, _ in ability.combos)) if ability.aim == "foe" else ():
            with suppress(OrderRefused):
                check_means(field, order := replace(bare, combo=combo))
                if not (usage := planned(field, order)).heals:
                    yield phase, usage


def prospects(field: RowsState, unit: str) -> dict[str, Prospect]:
    """An Overdrive, a Quick and an action together, as far as its MP, its LP and the momentum go."""
    is_acting = field.turn.unit == unit and field.turn.phase <= ACTION
    field = field if is_acting else replace(field, turn=Turn(unit))
    blows: dict[str, dict[int, list[_Blow]]] = defaultdict(lambda: defaultdict(lambda: [_Blow()]))
    for phase, usage in _usages(field):
        if phase == ACTION and field.turn.must_defend:
            continue
        odds = odds_of(usage)
        for target in reachable(field, usage):
            seen = forecast(usage, target, odds)
            most = max(
                losses(usage, target, kind, high)[0] + (0 if kind == "miss" else seen.extra[1])
                for kind, (_, high) in seen.ranges.items()
            )
            if most > 0 or (usage.harms and not usage.cures(target)):
                blows[target.id][phase].append(
                    _Blow(most, usage.name, usage.cost(), usage.lp_cost(), usage.order.combo)
                )
    found = {}
    for name, phases in blows.items():
        turns = (
            turn for turn in product(*(phases[phase] for phase in sorted(phases))) if _can_pay(field, turn)
        )
        best = max(
            turns, key=lambda turn: (sum(blow.damage for blow in turn), any(blow.name for blow in turn))
        )
        found[name] = Prospect(sum(blow.damage for blow in best), " + ".join(b.name for b in best if b.name))
    return found


def _can_pay(field: RowsState, turn: tuple[_Blow, ...]) -> bool:
    reserves, combos = field.actor.reserves, [blow.combo for blow in turn if blow.combo]
    tokens = [token.kind for token in field.momentum.tokens if token.maker != field.actor.id]
    return (
        sum(blow.mp for blow in turn) <= reserves.mp
        and sum(blow.lp for blow in turn) <= reserves.lp
        and all(combos.count(kind) <= max(1, tokens.count(kind)) for kind in combos)
    )
