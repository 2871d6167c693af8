"""The five phases of a turn. Each takes the order that belongs to it."""

from components.flow import Decision
from components.rows import ACTION, END, OVERDRIVE, QUICK, REPOSITION, Order
from systems.core.arithmetic import Term
from systems.core.world import Processor, World
from systems.effects.passives import bonus_total, credit, giver_of
from systems.mechanics import drive
from systems.rows import acts, harm
from systems.rows.damage import DEFEND
from systems.rows.legality import PHASES, overdrive_is_due
from systems.rows.state import RowsState, RowsUnit, rows_state
from systems.rows.usage import general
from systems.turn_order import markers
from systems.turn_order.events import Passed, TurnClosed


def acting(world: World) -> list[RowsUnit]:
    return [world.index(rows_state).actor]


class AskForOrder(Processor):
    phase = "orders"

    def process(self, world: World) -> None:
        field = world.index(rows_state)
        actor, begun = field.actor, field.turn.begun
        if begun and (
            not actor.present or (actor.dazed and not any(a.slot == "dazed" for a in actor.kit.abilities))
        ):
            field.turn.order = Order("")
        elif field.turn.order:
            # An insane unit's has been given for it.
            return
        elif actor.present:
            world.ask([Decision("more" if begun else "turn", actor.id, actor.side, opens_turn=not begun)])
        else:
            world.flow.phase = world.flow.next_phase = "next"


class _TurnPhase(Processor):
    phase = "orders"
    number: int

    def process(self, world: World) -> None:
        field = world.index(rows_state)
        turn, order, number = field.turn, field.turn.order, self.number
        if order is None or turn.phase > number:
            return
        if PHASES.get(order.verb, ACTION) == number:
            turn.order = None
            self.take(world, field, order)
        else:
            self.pass_by(world, field)
        if turn.begun:
            turn.phase = number + 1

    def take(self, world: World, field: RowsState, order: Order) -> None:
        acts.declare(world, field, order)

    def pass_by(self, world: World, field: RowsState) -> None:
        pass


class RepositionPhase(_TurnPhase):
    number = REPOSITION

    def take(self, world: World, field: RowsState, order: Order) -> None:
        actor = field.actor
        if order.verb == "reposition":
            actor.stance.repositioned = actor.stance.resuming = True
            world.emit(Passed(actor.id, order.verb))
            markers.happen(world, field.markers, markers.going_last(field.markers, actor.id))
            world.flow.next_phase = "next"
        else:
            self.pass_by(world, field)
            harm.take_row(world, actor, "front" if order.verb == "dash" else "back")

    def pass_by(self, world: World, field: RowsState) -> None:
        """The turn really begins here, after any Reposition."""
        turn, actor = field.turn, field.actor
        turn.begun, actor.stance.resuming = True, False
        markers.record_turn(field.markers, actor.id)
        if actor.stance.defending:
            harm.set_ward(world, actor, "defend", 0)


class OverdrivePhase(_TurnPhase):
    number = OVERDRIVE

    def take(self, world: World, field: RowsState, order: Order) -> None:
        actor = field.actor
        if order.verb == "hold" and actor.drive:
            actor.drive.held = field.turn.must_defend = not actor.kit.saves_overdrive
            world.emit(Passed(actor.id, order.verb))
        elif order.verb == "forfeit":
            drive.empty(world, actor, "Forfeit")
        else:
            acts.declare(world, field, order)

    def pass_by(self, world: World, field: RowsState) -> None:
        actor = field.actor
        if drive.is_full(actor) and overdrive_is_due(field):
            drive.empty(world, actor, "Forfeit")
        elif actor.drive:
            actor.drive.held = False


class QuickPhase(_TurnPhase):
    number = QUICK


class ActionPhase(_TurnPhase):
    number = ACTION

    def take(self, world: World, field: RowsState, order: Order) -> None:
        actor = field.actor
        world.flow.next_phase = "end"
        if order.verb == "defend" or (field.turn.must_defend and not actor.dazed):
            harm.set_ward(world, actor, "defend", DEFEND)
            harm.reload(world, actor, "Defend")
            if order.first and order.by != 0:
                markers.happen(world, field.markers, markers.moving(field.markers, actor.id, -1))
        elif order.verb in ("", "skip"):
            world.emit(Passed(actor.id, "skip"))
        else:
            acts.declare(world, field, order)


class EndPhase(Processor):
    """Follows the gain of Drive: damage over time, then whatever else ends with a turn."""

    phase = "end"

    def process(self, world: World) -> None:
        field = world.index(rows_state)
        actor, stance = field.actor, field.actor.stance
        field.turn.phase, world.flow.next_phase = END, "next"
        markers.close_turn(field.markers, actor.id)
        for passive in general(actor):
            if (amount := bonus_total([passive], "damage_over_time")) > 0 and not actor.dazed:
                start, blow = len(world.events), (amount, (Term(passive.name, "=", amount),))
                harm.wound(world, actor, actor, passive.name, "status", blow)
                credit(world, start, giver_of(actor, passive))
        if stance.barrier_turns:
            stance.barrier_turns -= 1
        if stance.barrier and not (stance.barrier_turns or stance.barrier_rounds):
            harm.set_ward(world, actor, "barrier", 0)
        harm.announce(world, "turn-end", actor, actor)
        world.emit(TurnClosed(actor.id))
