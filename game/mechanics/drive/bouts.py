"""Drive in High Roll and Tempo: a full gauge fires an Overdrive as a turn starts, and the turn goes on."""

from collections.abc import Callable

from components.bouts import BoutAbility, Order, Overdrives
from components.drive import Drive
from components.highroll import Ability
from components.tempo import Move
from game.mechanics.mechanic import UnitReport
from game.scenario.formats import UnitDraft
from game.scenario.highroll.models import Weapon
from game.scenario.validate.starts import starting
from systems.bouts import targets
from systems.bouts.overdrives import VERB, is_due, legal_orders, overdrive_of
from systems.bouts.state import bout_state
from systems.bouts.strikes import GaugeSpent
from systems.core.world import Processor, World
from systems.effects.passives import is_held
from systems.mechanics import drive
from systems.objectives.judging import outcome


def plain_in_highroll(draft: UnitDraft) -> Ability:
    written, lent = draft.unit.value, draft.file.lent
    weapon = written.weapon or Weapon()
    return Ability(
        id="all-out",
        name="All Out",
        text="A full gauge, spent on one blow that cannot miss.",
        kind="magical" if written.ma + weapon.ma > written.pa + weapon.pa else "physical",
        dice=False,
        percent=lent.overdrive_percent,
    )


def plain_in_tempo(draft: UnitDraft) -> Move:
    text = "A full gauge, spent on one blow that takes no time."
    return Move(id="all-out", name="All Out", text=text, power=draft.file.lent.overdrive_power)


def equip(plain: Callable[[UnitDraft], BoutAbility], draft: UnitDraft) -> None:
    """A unit keeps the Overdrives that it lists only with Drive, and then gets a plain one if it has none."""
    unit, listed = draft.unit.value, draft.parts.pop(Overdrives)
    if "drive" in draft.mix:
        most = unit.drive_max or draft.file.lent.drive_max
        gauge = Drive(starting(draft.unit.subject, unit.start, "drive", most), most)
        draft.add(gauge, Overdrives(listed.abilities or (plain(draft),)))


def report(report: UnitReport) -> None:
    unit, data = report
    data |= {"drive_max": unit.drive.maximum, "overdrives": [a.id for a in unit.overdrives.abilities]}


def empty_gauge(world: World, spent: GaugeSpent) -> None:
    drive.empty(world, spent.unit, spent.label)


class FireUnordered(Processor):
    """Any other order waits while the unit's first Overdrive goes off, at the same target if it can."""

    phase = "orders"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        actor, order = state.actor, state.bout.order
        if order is None or order.verb == VERB or not is_due(state):
            return
        if actor.standing and not is_held(actor) and not outcome(world):
            ways = list(targets.aimed_orders(state, overdrive_of(actor, Order(VERB)), Order(VERB)))
            ways = ways or list(legal_orders(state))
            state.bout.put_off = order
            state.bout.order = next((way for way in ways if way.targets == order.targets), ways[0])


class ResumeTurn(Processor):
    """If the Overdrive felled the target of an order that waited, the unit is asked again."""

    phase = "after"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        bout, order = state.bout, state.bout.put_off
        bout.overdriven = bout.order is not None and bout.order.verb == VERB
        if bout.overdriven:
            stands = order and all(state.units[name].standing for name in order.targets)
            bout.order, bout.ability, bout.put_off = order if stands else None, None, None
            world.flow.next_phase = "orders"
