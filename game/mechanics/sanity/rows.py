"""Sanity in rows: the SP bar, a plain White spell, and the turns of the insane."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from components.drive import Drive
from components.rows import Ability, Kit, Order, RowsRules
from components.sanity import Sanity
from components.units import Health
from game.mechanics.mechanic import UnitReport
from game.scenario.formats import FightDraft, UnitDraft
from game.scenario.rows.units import with_ability
from game.scenario.validate.fields import read_amount
from game.scenario.validate.starts import starting
from systems.core.dice import roll
from systems.core.orders import OrderRefused
from systems.core.world import Processor, World
from systems.rows.legality import bare_orders, check_means, out_of_reach
from systems.rows.state import RowsState, rows_state

_WHITE = Ability(
    "cold-word",
    "Cold Word",
    "spell",
    mp=3,
    damage="white",
    text="Shakes a foe's mind, or mends an insane ally's.",
)


def add_fear(draft: FightDraft) -> None:
    draft.parts[RowsRules] = replace(draft.parts[RowsRules], fear=tuple(draft.file.lent.fear))


def equip(draft: UnitDraft) -> None:
    unit, lent = draft.unit.value, draft.file.lent
    kit = replace(draft.parts[Kit], cure=lent.cure_percent)
    if "sanity" in draft.mix:
        if all(ability.damage != "white" for ability in kit.abilities):
            kit = with_ability(kit, replace(_WHITE, potency=read_amount(lent.white_potency)))
        most = unit.sp or max(1, draft.parts[Health].maximum * lent.sp_percent // 100)
        draft.add(Sanity(starting(draft.unit.subject, unit.start, "sp", most), most, fearless=unit.fearless))
    draft.add(kit)


def report(report: UnitReport) -> None:
    report.data["max_sp"] = report.unit.sanity.maximum


def fear_table(world: World) -> Sequence[int]:
    return world.index(rows_state).encounter.fear


def drop_hold(world: World, entity: int) -> None:
    """Rows has no orders given ahead, but for the promise that a Hold makes."""
    world.component_for_entity(entity, Drive).held = False


def insane_attacks(state: RowsState) -> list[Order]:
    """The actor's first plain attack that can be made, at each friend and foe in its reach."""
    others = [unit for unit in state.units.values() if unit is not state.actor and not unit.dazed]
    for bare in bare_orders(state):
        with suppress(OrderRefused):
            usage = check_means(state, bare)
            is_plain = usage.harms and usage.ability.slot == "action" and usage.ability.threshold is None
            reached = [unit for unit in others if is_plain and not out_of_reach(state, usage, unit)]
            if reached:
                return [replace(bare, targets=(unit.id,)) for unit in reached]
    return []


class InsaneOrders(Processor):
    """Gives an insane unit's order before its side can be asked. A die picks the target."""

    phase, repeats = "orders", True

    def process(self, world: World) -> None:
        state = world.index(rows_state)
        if state.actor.presence.state != "insane":
            return
        orders = insane_attacks(state) or [Order("skip")]
        face = roll(world, state.actor.identity, "madness", len(orders)) if len(orders) > 1 else 1
        if face is not None:
            state.turn.order = orders[face - 1]
