"""The five phases of a turn. Each takes the order that belongs to it."""

from functools import lru_cache

from components.effects import Passive
from components.flow import Decision
from components.rows import ACTION, END, OVERDRIVE, QUICK, REPOSITION, Order
from systems.core.arithmetic import Term
from systems.core.world import Processor, World
from systems.effects.passives import bonus_terms, bonus_total, carried, credit, giver_of
from systems.mechanics import drive
from systems.rows import acts, harm
from systems.rows.damage import DEFEND
from systems.rows.legality import PHASES, knows_any, overdrive_is_due
from systems.rows.state import DOWN, RowsState, RowsUnit, rows_state
from systems.rows.usage import general
from systems.turn_order import markers
from systems.turn_order.events import Passed, TurnClosed


class AskForOrder(Processor):
    phase = "orders"

    def process(self, world: World) -> None:
        state = world.index(rows_state)
        actor, begun = state.units[state.turn.unit or ""], state.turn.begun
        is_up = actor.presence.state not in DOWN
        if begun and not is_up and not (actor.present and knows_any(actor.kit, "dazed")):
            state.turn.order = Order("")
        elif state.turn.order:
            # An insane unit's has been given for it.
            return
        elif is_up or actor.present:
            world.ask((Decision("more" if begun else "turn", actor.id, actor.side, "", not begun),))
        else:
            world.flow.phase = world.flow.next_phase = "next"


class _TurnPhase(Processor):
    phase = "orders"
    number: int

    def process(self, world: World) -> None:
        state = world.index(rows_state)
        turn = state.turn
        if (order := turn.order) is None or turn.phase > (number := self.number):
            return
        actor = state.units[turn.unit or ""]
        if PHASES.get(order.verb, ACTION) == number:
            turn.order = None
            self.take(world, state, actor, order)
        else:
            self.pass_by(world, state, actor)
        if turn.begun:
            turn.phase = number + 1

    def take(self, world: World, state: RowsState, actor: RowsUnit, order: Order) -> None:
        acts.declare(world, state, order)

    def pass_by(self, world: World, state: RowsState, actor: RowsUnit) -> None:
        pass


class RepositionPhase(_TurnPhase):
    number = REPOSITION

    def take(self, world: World, state: RowsState, actor: RowsUnit, order: Order) -> None:
        if order.verb == "reposition":
            actor.stance.repositioned = actor.stance.resuming = True
            world.emit(Passed(actor.id, order.verb))
            markers.happen(world, state.markers, markers.going_last(state.markers, actor.id))
            world.flow.next_phase = "next"
        else:
            self.pass_by(world, state, actor)
            harm.take_row(world, actor, "front" if order.verb == "dash" else "back")

    def pass_by(self, world: World, state: RowsState, actor: RowsUnit) -> None:
        """The turn really begins here, after any Reposition."""
        state.turn.begun, actor.stance.resuming = True, False
        markers.record_turn(state.markers, actor.id)
        if actor.stance.defending:
            harm.set_ward(world, actor, "defend", 0)


class OverdrivePhase(_TurnPhase):
    number = OVERDRIVE

    def take(self, world: World, state: RowsState, actor: RowsUnit, order: Order) -> None:
        if order.verb == "hold" and actor.drive:
            actor.drive.held = state.turn.must_defend = not actor.kit.saves_overdrive
            world.emit(Passed(actor.id, order.verb))
        elif order.verb == "forfeit":
            drive.empty(world, actor, "Forfeit")
        else:
            acts.declare(world, state, order)

    def pass_by(self, world: World, state: RowsState, actor: RowsUnit) -> None:
        if drive.is_full(actor) and overdrive_is_due(state):
            drive.empty(world, actor, "Forfeit")
        elif actor.drive:
            actor.drive.held = False


class QuickPhase(_TurnPhase):
    number = QUICK


class ActionPhase(_TurnPhase):
    number = ACTION

    def take(self, world: World, state: RowsState, actor: RowsUnit, order: Order) -> None:
        world.flow.next_phase = "end"
        if order.verb == "defend" or (state.turn.must_defend and not actor.dazed):
            harm.set_ward(world, actor, "defend", DEFEND)
            harm.reload(world, actor, "Defend")
            if order.first and order.by != 0:
                markers.happen(world, state.markers, markers.moving(state.markers, actor.id, -1))
        elif order.verb in ("", "skip"):
            world.emit(Passed(actor.id, "skip"))
        else:
            acts.declare(world, state, order)


@lru_cache(maxsize=4096)
def _may_wear_down(passives: tuple[Passive, ...]) -> bool:
    return bool(bonus_terms(passives, "damage_over_time"))


class EndPhase(Processor):
    """Follows the gain of Drive: damage over time, then whatever else ends with a turn."""

    phase = "end"

    def process(self, world: World) -> None:
        state = world.index(rows_state)
        actor = state.units[state.turn.unit or ""]
        stance = actor.stance
        state.turn.phase, world.flow.next_phase = END, "next"
        markers.close_turn(state.markers, actor.id)
        for passive in general(actor) if _may_wear_down(carried(actor)) else ():
            amount = bonus_total([passive], "damage_over_time") if passive.bonuses else 0
            if amount > 0 and not actor.dazed:
                start, blow = len(world.events), (amount, (Term(passive.name, "=", amount),))
                harm.wound(world, actor, actor, passive.name, "status", blow)
                credit(world, start, giver_of(actor, passive))
        if stance.barrier_turns:
            stance.barrier_turns -= 1
        if stance.barrier and not (stance.barrier_turns or stance.barrier_rounds):
            harm.set_ward(world, actor, "barrier", 0)
        harm.announce(world, "turn-end", actor, actor)
        world.emit(TurnClosed(actor.id))
