"""Momentum in Tempo: a hit leaves it, an ally's combo spends it, and the Round clears it."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from components.bouts import Overdrives
from components.tempo import Combo, Move, TempoSheet
from game.mechanics.mechanic import UnitReport
from game.scenario.formats import UnitDraft
from systems.core.world import Processor, World
from systems.mechanics import momentum
from systems.tempo.calculations import tempo_state

PLAIN_KIND = "rush"


def equip(draft: UnitDraft) -> None:
    sheet = draft.parts[TempoSheet]
    if "momentum" in draft.mix:
        draft.add(replace(sheet, moves=_with_momentum(sheet.moves, draft.file.lent.combo_power)))
        return
    draft.add(replace(sheet, moves=_without_momentum(sheet.moves)))
    if overdrives := draft.parts.get(Overdrives):
        draft.add(Overdrives(_without_momentum(overdrives.abilities)))


def _with_momentum(moves: Sequence[Move], power: int) -> tuple[Move, ...]:
    """Damaging moves leave Rush unless they name a kind, and combo with it unless any move lists a combo."""
    plain = () if any(move.combos for move in moves) else (Combo(PLAIN_KIND, power),)
    return tuple(
        replace(move, momentum=move.momentum or PLAIN_KIND, combos=move.combos or plain)
        if move.power
        else move
        for move in moves
    )


def _without_momentum(moves: Sequence[Move]) -> tuple[Move, ...]:
    return tuple(replace(move, momentum=None, combos=()) for move in moves)


def report(report: UnitReport) -> None:
    moves = report.unit.sheet.moves
    if kinds := {move.id: [combo.kind for combo in move.combos] for move in moves if move.combos}:
        report.data["combos"] = kinds


class SpendMomentum(Processor):
    """A combo is paid before any roll."""

    phase = "orders"

    def process(self, world: World) -> None:
        state = world.index(tempo_state)
        order, user = state.bout.order, state.actor.identity
        pools = state.momentum
        if order and pools and (token := momentum.on_offer(pools, user, order.combo)):
            momentum.spend(world, user, token)


class LeaveMomentum(Processor):
    """Once a move, at its first hit."""

    phase = "strike"

    def process(self, world: World) -> None:
        state = world.index(tempo_state)
        move = cast(Move, state.bout.ability)
        if state.bout.hit and move.momentum:
            momentum.make(world, state.actor.identity, move.momentum, 0)
            state.bout.ability = replace(move, momentum=None)
