"""A row battle's decisions: the orders of a turn with their options, Luck, protection and rows."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import replace

from components.flow import Decision
from components.rows import ACTION, OVERDRIVE, QUICK, Order
from game.ui.battle.rows.choices import (
    Entry,
    luck_entries,
    problem_with,
    protection_entries,
    row_entries,
    turn_tabs,
)
from game.ui.battle.stage.chooser import Chooser, Commit
from game.ui.kit.widgets import Command
from systems.rows.acts import marker_moves
from systems.rows.forecast import lift_choices, planned, to_be_lifted
from systems.rows.legality import (
    PHASES,
    intended,
    liftable_statuses,
    out_of_reach,
    overdrive_is_due,
    reachable,
    second_targets,
)
from systems.rows.notation import write
from systems.rows.state import RowsState, RowsUnit
from systems.rows.usage import Usage, usage_of

_TITLES = {"luck": "luck", "protect": "protection", "row": "choose rows"}
T = TypeVar("T")


def _after(values: Sequence[T], now: T | None) -> T:
    return next((after for value, after in pairwise(values) if value == now), values[0])


class RowsChooser(Chooser[Entry, RowsUnit]):
    def __init__(self, field: RowsState, decision: Decision, commit: Commit, last_target: str = "") -> None:
        self.field, self.decision = field, decision
        tabs = turn_tabs(field) if self.is_turn else {_TITLES[decision.kind]: self._other_entries()}
        super().__init__(decision, tabs, commit, last_target)
        usable = [name for name, entries in self.tabs.items() if any(not entry.refusal for entry in entries)]
        due = self.is_turn and overdrive_is_due(field)
        shifting = "tactics" in self.tabs and self.tabs["tactics"][0].id in ("dash", "retreat")
        wanted = ("overdrive",) if due else ("tactics",) if shifting else ("action", "tactics")
        self.open_tab(next((name for name in wanted if name in usable), usable[0]))

    def _other_entries(self) -> list[Entry]:
        unit = self.field.units[self.decision.unit]
        if self.decision.kind == "luck":
            return luck_entries(self.field, unit)
        if self.decision.kind == "row":
            return row_entries(self.field)
        return protection_entries(self.decision, unit)

    @property
    def has_a_choice(self) -> bool:
        return sum(not entry.refusal for entries in self.tabs.values() for entry in entries) > 1

    @property
    def phase(self) -> int:
        if not self.is_turn:
            return self.field.turn.phase if self.field.turn.unit else -1
        return {"overdrive": OVERDRIVE, "quick": QUICK}.get(
            self.tab, PHASES.get(self.entry.orders[0].verb, ACTION)
        )

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, tuple(self.tabs[self.tab]), self._order

    def highlight(self) -> None:
        self._order = self.entry.orders[0] if self.entry.orders else None
        if self._order and self.entry.ability:
            self._set_order(replace(self._order, combo=next(iter(self.combos(self.entry)), None)))
        else:
            self.usage: Usage | None = None
            self.candidates = []

    def _set_order(self, order: Order) -> None:
        self._order, self.usage = order, planned(self.field, order)
        self.most, self.helps = self.usage.ability.targets, self.usage.ability.aim == "ally"
        self.candidates = [] if self.entry.refusal else reachable(self.field, self.usage)
        self.chosen = tuple(name for name in self.chosen if any(unit.id == name for unit in self.candidates))

    def combos(self, entry: Entry) -> list[str]:
        """The kinds of momentum that an entry could combo with now."""
        kinds = (kind for kind, _ in entry.ability.combos) if entry.ability and not entry.refusal else ()
        return [kind for kind in kinds if not problem_with(self.field, replace(entry.orders[0], combo=kind))]

    def usage_of(self, entry: Entry) -> Usage | None:
        if entry is self.entry:
            return self.usage
        return usage_of(self.field.actor, entry.orders[0]) if entry.ability else None

    @property
    def is_aimed(self) -> bool:
        return self.usage is not None and self.usage.ability.aim != "self"

    def _aimed(self, targets: tuple[str, ...]) -> Order | None:
        """What has been named goes only into an order for targets that it fits."""
        order = self._order
        if order is None or self.usage is None:
            return order
        order = replace(order, targets=targets) if self.is_aimed else order
        usage = planned(self.field, order)
        held = liftable_statuses(self.field, usage)
        is_second = any(foe.id == order.second for foe in second_targets(self.field, usage))
        lifts = tuple(name for name in order.lifts if name in held)
        return replace(order, lifts=lifts, second=order.second if is_second else None)

    @property
    def order(self) -> Order | None:
        return self._aimed(self.targets)

    def answer(self, targets: tuple[str, ...]) -> str:
        return write(order) if (order := self._aimed(targets)) else self.entry.answer

    @property
    def order_in_hand(self) -> str:
        return "" if self.decision.kind == "row" else super().order_in_hand

    def movers(self) -> list[str]:
        """Whose markers the highlighted choice would move. The rest only make room."""
        if self.usage:
            return [unit for unit, _ in marker_moves(self.field, self.usage, self.targets)]
        return [self.decision.unit]

    def barred(self) -> dict[str, str]:
        usage = self.usage
        if usage is None or self.entry.refusal:
            return {}
        return {
            unit.id: why
            for unit in intended(self.field, usage)
            if (why := out_of_reach(self.field, usage, unit))
        }

    def choose(self, index: int) -> None:
        if self.decision.kind == "row":
            self.point_at(index)
            self._choose_row(self.entry.answer)
        else:
            super().choose(index)

    def _choose_row(self, hero: str) -> None:
        heroes = self.field.standing("player")
        if not hero:
            self._commit({unit.id: unit.row.name for unit in heroes})
            return
        row = self.field.units[hero].row
        row.name = "back" if row.name == "front" else "front"
        self.tabs[self.tab] = row_entries(self.field)

    def pick(self, unit: str) -> bool:
        if self.decision.kind == "row" and any(hero.id == unit for hero in self.field.standing("player")):
            self._choose_row(unit)
            return True
        return super().pick(unit)

    def options(self) -> Iterator[Command]:
        """The switches of the highlighted entry. Each steps through its values."""
        order, usage, entry = self._order, self.usage, self.entry
        if order is None or usage is None or entry.refusal:
            return
        if kinds := self.combos(entry):
            yield self._switch(
                "combo", f"Combo: {(order.combo or 'none').title()}", [*kinds, None], "c", "combo"
            )
        if len(entry.orders) > 1 and usage.tool:
            yield self._switch("tool", usage.tool.name, [each.tool for each in entry.orders], "w", "attack")
        if moves := usage.recipe.marker_moves:
            most = max(effect.amount.flat for effect in moves)
            label = f"Move by {most if order.by is None else order.by}"
            yield self._switch("by", label, [None, *range(min(most, 12) - 1, -1, -1)], "b", "swap")
            if len(verbs := list(dict.fromkeys(effect.do for effect in moves))) > 1:
                yield self._switch(
                    "first", f"{(order.first or verbs[0]).title()} first", [None, verbs[1]], "o", "hourglass"
                )
        if self.targets and self.order:
            aimed = planned(self.field, self.order)
            yield from self._lift_switch(aimed)
            yield from self._second_switch(aimed)
        yield from super().options()

    def _lift_switch(self, usage: Usage) -> Iterator[Command]:
        """Steps through the different sets of statuses that the order could lift."""
        if len(choices := lift_choices(self.field, usage)) > 1:
            now = to_be_lifted(self.field, usage)
            held, following = liftable_statuses(self.field, usage), _after(list(choices), now)
            label = f"Lift: {', '.join(held[name].passive.name for name in now)}"
            yield Command(
                "option:lift", label, partial(self._name, lifts=choices[following]), ("x",), "toxin"
            )

    def _second_switch(self, usage: Usage) -> Iterator[Command]:
        foes = [foe for foe in second_targets(self.field, usage) if foe.id != usage.targets[0]]
        if len(foes) > 1:
            now = self.second_target(usage)
            step = partial(self._name, second=_after(foes, now).id)
            yield Command("option:second", f"Second: {now.name if now else ''}", step, ("n",), "attack")

    def second_target(self, usage: Usage) -> RowsUnit | None:
        """Who takes the effects on another foe, as its first target is struck."""
        foes = [foe for foe in second_targets(self.field, usage) if foe.id != usage.targets[0]]
        return next((foe for foe in foes if foe.id == usage.order.second), foes[0] if foes else None)

    def _name(self, **named: object) -> None:
        assert self._order
        self._set_order(replace(self._order, **named))

    def _switch(self, name: str, label: str, values: Sequence[object], key: str, icon: str) -> Command:
        def step() -> None:
            assert self._order
            now = getattr(self._order, name)
            changes = {name: _after(values, now)}
            # Another combo may move markers less far.
            self._set_order(replace(self._order, **({"by": None} if name == "combo" else {}), **changes))

        return Command(f"option:{name}", label, step, (key,), icon)
