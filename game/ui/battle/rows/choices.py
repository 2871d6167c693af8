"""What the player can answer, as tabs of entries, each with the rules' reason if it is unavailable."""

from typing import NamedTuple

from components.flow import Decision
from components.rows import Ability, Order
from game.ui.battle.stage.words import DAMAGE_ICONS
from systems.core.arithmetic import term_text, total
from systems.core.orders import OrderRefused
from systems.rows.acts import in_progress, luck_payers
from systems.rows.forecast import luck_options
from systems.rows.legality import (
    bare_orders,
    check_means,
    check_timing,
    has_overdrive,
    intended,
    out_of_reach,
    why_not,
)
from systems.rows.state import RowsState, RowsUnit
from systems.rows.usage import find_ability

OUTCOME_NAMES = {"miss": "Miss", "hit": "Hit", "critical": "Critical", "burst": "Burst"}
PASS_ON = "luck:+0"
_TABS = {"action": "action", "dazed": "action", "quick": "quick", "item": "item", "overdrive": "overdrive"}
_PLAIN = (
    ("overdrive", Order("hold"), "Hold", "hourglass", "Keep the Overdrive for next turn, and Defend now."),
    ("overdrive", Order("forfeit"), "Forfeit", "close", "Empty the gauge unused, and go on with the turn."),
    (
        "tactics",
        Order("defend"),
        "Defend",
        "shield",
        "Take 5 less from each hit until your next turn, and reload.",
    ),
    (
        "tactics",
        Order("defend", first="quicken"),
        "Defend, Quicken",
        "shield",
        "Defend, and move one place up the turn order.",
    ),
    ("tactics", Order("dash"), "Dash", "rush", "Move to the front row, then take your turn."),
    ("tactics", Order("retreat"), "Retreat", "back", "Move to the back row, then take your turn."),
    (
        "tactics",
        Order("reposition"),
        "Reposition",
        "swap",
        "Drop to the bottom of the order, and change rows if you like when your turn comes.",
    ),
    ("tactics", Order("skip"), "Skip", "delay", "Do nothing."),
)


class Entry(NamedTuple):
    id: str
    label: str
    icon: str
    text: str
    refusal: str = ""
    # For a turn: the order without targets, once for each tool that it can be used with.
    orders: tuple[Order, ...] = ()
    ability: Ability | None = None
    # For any other question: the answer itself, and a remark beside the label.
    answer: str = ""
    remark: str = ""


def problem_with(field: RowsState, order: Order) -> str:
    """Why an order cannot be given, whatever its targets."""
    try:
        check_timing(field, order.verb)
        usage = check_means(field, order)
    except OrderRefused as refusal:
        return str(refusal)
    reasons = [out_of_reach(field, usage, unit) for unit in intended(field, usage)]
    return "" if not all(reasons) else next(iter(reasons), "no foe is standing")


def _ability_entry(field: RowsState, ability: Ability, orders: list[Order]) -> Entry:
    problems = [problem_with(field, order) for order in orders]
    legal = tuple(order for order, problem in zip(orders, problems, strict=True) if not problem)
    icon = DAMAGE_ICONS[ability.damage] if ability.potency or ability.kind == "technique" else "skill"
    icon = "finisher" if ability.threshold else icon
    carried = field.actor.reserves.items.count(ability.id) if ability.slot == "item" else 0
    return Entry(
        f"{ability.slot}:{ability.id}",
        ability.name,
        "bag" if ability.slot == "item" else icon,
        ability.text,
        "" if legal else problems[0],
        legal or (orders[0],),
        ability,
        remark=f"×{carried}" if carried else "",
    )


def turn_tabs(field: RowsState) -> dict[str, list[Entry]]:
    actor = field.actor
    tabs: dict[str, list[Entry]] = {name: [] for name in ("overdrive", "action", "quick", "item", "tactics")}
    grouped: dict[Ability, list[Order]] = {}
    for order in bare_orders(field):
        if (ability := find_ability(actor, order)) and actor.dazed == (ability.slot == "dazed"):
            grouped.setdefault(ability, []).append(order)
    for ability, orders in grouped.items():
        entry, listed = _ability_entry(field, ability, orders), tabs[_TABS[ability.slot]]
        # A Finisher that is open must not be out of sight at the end of a long list.
        listed.insert(0 if ability.threshold and not entry.refusal else len(listed), entry)
    for tab, order, label, icon, text in _PLAIN:
        refusal = why_not(field, order)
        changes_row = order.verb in ("dash", "retreat")
        pointless = changes_row and (refusal or (order.verb == "dash") == (actor.row.name == "front"))
        if not (
            pointless or (refusal and (actor.dazed or (tab == "overdrive" and not has_overdrive(field))))
        ):
            entry = Entry(label.lower(), label, icon, text, refusal, (order,))
            tabs[tab].insert(0 if changes_row else len(tabs[tab]), entry)
    return {name: entries for name, entries in tabs.items() if entries}


def luck_entries(field: RowsState, asker: RowsUnit) -> list[Entry]:
    usage, act = in_progress(field), field.act
    cos = total(usage.cos_terms())
    payers = ", and then ".join(
        f"{unit.name} has {unit.reserves.lp} LP" for unit in luck_payers(field, asker)
    )
    entries = []
    for points, _ in ((0, ""), *luck_options(field, asker)):
        label = f"Spend {abs(points)} LP" if points else "Keep the roll"
        terms = usage.roll_terms(act.roll, act.luck + points)
        roll = total(terms)
        sums = f"{' '.join(map(term_text, terms))} = " if len(terms) > 1 else ""
        remark = f"{sums}{roll} against {cos}: {OUTCOME_NAMES[usage.judge(roll, cos)]}".replace("-", "−")
        text = f"{payers}. Each moves the roll by 10, and does not come back."
        icon = "luck" if points else "check"
        entries.append(Entry(f"luck:{points}", label, icon, text, answer=f"luck {points:+}", remark=remark))
    if usage.user.side == "enemy" and any(field.units[name].reserves.lp for name in act.askers):
        text = "Keep this hero's LP, and offer the roll to the next one it would hit."
        entries.append(Entry(PASS_ON, "Let another pay", "swap", text))
    return entries


def protection_entries(decision: Decision, unit: RowsUnit) -> list[Entry]:
    name = decision.purpose.title()
    text = f"{unit.name} is protected from {name}, and lessens a Long {name} II in one way."
    return [
        Entry("weaken", "Weaken it", "falter", text, answer="weaken", remark=f"Long {name}"),
        Entry("shorten", "Shorten it", "hourglass", text, answer="shorten", remark=f"Short {name} II"),
    ]


def row_entries(field: RowsState) -> list[Entry]:
    text = "Melee needs the front row, and cannot reach a back row while anyone holds the front."
    heroes = field.standing("player")
    rows = (
        Entry(
            f"row:{hero.id}", hero.name, "swap", text, answer=hero.id, remark=f"{hero.row.name.title()} row"
        )
        for hero in heroes
    )
    return [Entry("begin", "Begin the battle", "play", text), *rows]
