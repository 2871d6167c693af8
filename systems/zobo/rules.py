"""The rule set: its Processors in the rulebook's order, and how it takes orders."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType

from components.flow import Decision
from components.grid import Clock, GridRules, GridSheet, Plan
from systems.core.ruleset import RuleSet, ScriptLine
from systems.core.world import Processor, World
from systems.mechanics.sanity import Breakdowns, Fear
from systems.objectives import judging
from systems.zobo import (
    aftermath,
    attacks,
    escapes,
    movement,
    narration,
    observation,
    phases,
    placement,
    report,
    tiles,
    turn,
)
from systems.zobo.board import Board, GridUnit
from systems.zobo.effects import RESOLVER
from systems.zobo.legality import Barred, legal
from systems.zobo.notation import NeedsBoard, parse, write, write_place
from systems.zobo.readiness import barred, cooldowns
from systems.zobo.routing import routed
from systems.zobo.tells import tells_of

FIRST_PHASE = "placement"


@lru_cache(maxsize=4096)
def _read(
    sheet: GridSheet, order: str, cooling: tuple[tuple[str, int], ...], insane: bool, bars: Barred
) -> Plan:
    return legal(sheet, parse(order), dict(cooling), insane, bars)


def legal_plan(board: Board, unit: GridUnit, order: str) -> Plan:
    cooling = tuple(cooldowns(unit, board.clock.turn).items()) if unit.ready.cooling else ()
    bars = barred(unit, board.clock.turn) if board.rules.mix or unit.passives.unmet else ()
    insane = unit.presence.state == "insane"
    try:
        return _read(unit.sheet, order, cooling, insane, bars)
    except NeedsBoard:
        return routed(board, unit, order, lambda plan: legal(unit.sheet, plan, dict(cooling), insane, bars))


class Zobo:
    name = "zobo"
    # A tick runs the Processors of one phase, then those that follow every phase.
    processors: Sequence[Processor] = (
        tiles.TakeFooting(),
        placement.Placement(),
        # Start of turn
        phases.FormsChange(),
        turn.NewTurn(),
        placement.Arrivals(),
        Fear("turn-start", lambda world: world.only(GridRules).fear),
        turn.Planning(),
        turn.OpeningSkills(),
        # One simultaneous step
        turn.OpenStep(),
        movement.MonstersMove(),
        movement.PlayersMove(),
        movement.YieldingMonstersMove(),
        tiles.TilesEntered(),
        attacks.AttacksAim(),
        # End of turn
        tiles.TilesAge(),
        turn.EndOfTurnAbilities(),
        tiles.TilesEndTurn(),
        turn.StatusesExpire(),
        tiles.TilesRunOut(),
        escapes.AskEscapes(),
        escapes.Escapes(),
        judging.RoundEnds("escape"),
        # After every phase
        attacks.AttacksLand(),
        aftermath.Deaths(),
        Breakdowns(interrupt=aftermath.drop_queue),
        tiles.TerrainBreaks(),
        phases.PhasesBegin(),
        judging.Triggers(returns_to="Deaths"),
        judging.ShowProgress(),
        aftermath.Verdict(),
    )

    places: Mapping[str, str] = MappingProxyType(
        {"round-start": "Arrivals", "turn-end": "EndOfTurnAbilities"}
    )

    admit = staticmethod(placement.admit)
    dismiss = staticmethod(aftermath.dismiss)
    acting = staticmethod(turn.acting)
    resolve = staticmethod(RESOLVER.resolve)
    redact = staticmethod(observation.redact)
    in_play = staticmethod(observation.in_play)
    describe = staticmethod(report.describe)
    report = staticmethod(report.report)
    glance = staticmethod(observation.glance)
    observe = staticmethod(observation.observe)
    narrate = staticmethod(narration.narrate)

    def round_number(self, world: World) -> int:
        return world.only(Clock).turn

    def split_line(self, line: str) -> ScriptLine:
        return [(line, ())]

    def check(self, world: World, decision: Decision, order: str) -> None:
        board = world.index(Board)
        if decision.kind == "place":
            placement.chosen_square(world, board.by_id[decision.unit], order)
        elif decision.kind == "escape":
            escapes.wants_to_leave(order)
        else:
            legal_plan(board, board.by_id[decision.unit], order)

    def answer(self, world: World, decision: Decision, order: str) -> str:
        board = world.index(Board)
        unit = board.by_id[decision.unit]
        if decision.kind == "place":
            square = placement.chosen_square(world, unit, order)
            movement.relocate(world, board, unit, square, "placed")
            return write_place(square)
        if decision.kind == "escape":
            return escapes.answer_escape(unit, order)
        plan = unit.queue.plan = legal_plan(board, unit, order)
        if decision.side == "enemy":
            unit.queue.tells = tells_of(board, unit, plan)
            waiting = world.flow.pending
            if len(waiting) > 1 and waiting[1].side is None:
                turn.rethink_npcs(world, board)
        return write(plan)


RULES: RuleSet[observation.GridObservation] = Zobo()
