"""The rule set: its Processors in the rulebook's order, and how it takes orders."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType

from msgspec.structs import replace

from components.flow import Decision
from components.rows import Kit, Order
from components.units import Side
from systems.core.naming import UnitNames, id_of
from systems.core.orders import OrderRefused
from systems.core.ruleset import RuleSet
from systems.core.world import Processor, World
from systems.mechanics.drive import GainDrive
from systems.mechanics.momentum import ClearMomentum
from systems.objectives import judging
from systems.rows import acts, harm, legality, narration, notation, phases, report, rounds, statuses
from systems.rows.effects import RESOLVER
from systems.rows.state import RowsState, RowsUnit, rows_state
from systems.rows.usage import LatestUsage, ability_in
from systems.turn_order.initiative import ArrangeTurns

FIRST_PHASE = "setup"


def _affordable_luck(field: RowsState, decision: Decision, order: str) -> int:
    points, asker = notation.parse_luck(order), field.units[decision.unit]
    if points and abs(points) > (lp := acts.luck_on_hand(field, asker)):
        payers = [payer.id for payer in acts.luck_payers(field, asker)]
        have = "has" if len(payers) == 1 else "have"
        raise OrderRefused(f"{' and '.join(payers)} {have} {lp} LP, and this would spend {abs(points)}")
    return points


@lru_cache(maxsize=8192)
def _as_written(text: str, kit: Kit) -> Order | None:
    """The order, if it is in standard form and names a kit's own ids, as a bot's does."""
    try:
        order = notation.parse(text)
    except OrderRefused:
        return None
    is_known = order.ability is None or ability_in(kit, order.verb, order.ability) is not None
    has_tool = order.tool in (None, *[tool.id for tool in kit.weapons + kit.implements])
    return order if is_known and has_tool and not order.second and notation.write(order) == text else None


def _with_ids(names: UnitNames, kit: Kit, text: str) -> Order:
    order = notation.parse(names.respelt(text))
    known = kit.items if order.verb == "item" else kit.abilities
    if not names.are_ids(order.ability, known, order.targets, text):
        ability, targets = names.with_ids(order.ability or "", known, order.targets, text)
        order = replace(order, ability=ability or None, targets=targets)
    if order.tool:
        order = replace(order, tool=id_of(order.tool, kit.weapons + kit.implements))
    return replace(order, second=names.id_of(order.second)) if order.second else order


def _legal_order(world: World, field: RowsState, unit: RowsUnit, text: str) -> Order:
    order = _as_written(text, unit.kit)
    if order is None or not all(map(field.units.__contains__, order.targets)):
        order = _with_ids(world.index(UnitNames), unit.kit, text)
    legality.check(field, order, world.index(LatestUsage).of)
    return order


class Rows:
    name = "rows"
    # A tick runs the Processors of one phase, then those that follow every phase.
    processors: Sequence[Processor] = (
        ArrangeTurns("setup"),
        rounds.ChooseRows(),
        ClearMomentum("round"),
        rounds.NewRound(),
        rounds.NextTurn(),
        judging.RoundEnds("next", before="round"),
        # A turn, one order a tick
        phases.AskForOrder(),
        phases.RepositionPhase(),
        phases.OverdrivePhase(),
        phases.QuickPhase(),
        phases.ActionPhase(),
        acts.ResolveAbility(),
        GainDrive("end"),
        phases.EndPhase(),
        # After every phase
        judging.Triggers(),
        judging.ShowProgress(),
        rounds.Verdict(),
    )

    places: Mapping[str, str] = MappingProxyType({"round-start": "NewRound", "turn-end": "EndPhase"})

    admit = staticmethod(rounds.admit)
    dismiss = staticmethod(rounds.dismiss)
    acting = staticmethod(rounds.acting)
    resolve = staticmethod(RESOLVER.resolve)
    split_line = staticmethod(notation.split_line)
    describe = staticmethod(report.describe)
    report = staticmethod(report.report)
    narrate = staticmethod(narration.narrate)

    def round_number(self, world: World) -> int:
        return world.index(rows_state).markers.round

    def observe(self, world: World, side: Side | None) -> RowsState:
        return world.index(rows_state).copy()

    def glance(self, world: World, side: Side, whole: bool) -> RowsState:
        return world.index(rows_state)

    def redact(self, world: World, side: Side) -> None:
        """Nothing is hidden here but the dice."""

    def in_play(self, world: World) -> list[str]:
        return list(world.index(rows_state).markers.order)

    def check(self, world: World, decision: Decision, order: str) -> None:
        field = world.index(rows_state)
        match decision.kind:
            case "row":
                rounds.read_row(field.units[decision.unit], order)
            case "luck":
                _affordable_luck(field, decision, order)
            case "protect":
                statuses.read_protection(order)
            case _:
                _legal_order(world, field, field.actor, order)

    def answer(self, world: World, decision: Decision, order: str) -> str:
        field = world.index(rows_state)
        unit = field.units[decision.unit]
        match decision.kind:
            case "row":
                harm.take_row(world, unit, rounds.read_row(unit, order))
                return unit.row.name.title()
            case "luck":
                points = _affordable_luck(field, decision, order) if order else 0
                acts.spend_luck(world, field, unit, points)
                return f"luck {points:+}" if points else ""
            case "protect":
                statuses.protect(world, unit, choice := statuses.read_protection(order))
                return choice.title()
        legal = field.turn.order = _legal_order(world, field, unit, order)
        return notation.write(legal)


RULES: RuleSet[RowsState] = Rows()
