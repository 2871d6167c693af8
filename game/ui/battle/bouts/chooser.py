"""The player's way through a turn of a bout: an entry, one of its ways, and its targets."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Generic, NamedTuple

from msgspec.structs import replace

from components.bouts import BoutAbility, Order
from components.flow import Decision
from components.turn_order import Markers
from game.ui.battle.bouts.stage import R
from game.ui.battle.bouts.words import effects_text
from game.ui.battle.stage.chooser import Chooser, Commit
from game.ui.battle.stage.overlays import Prospect
from game.ui.battle.stage.words import WHOM
from game.ui.kit.palette import TEXT
from game.ui.kit.widgets import Command
from systems.bouts import targets
from systems.bouts.forecast import Forecast, markers_after, recipients
from systems.bouts.notation import SKIP, write
from systems.bouts.overdrives import is_due
from systems.bouts.state import BoutState, BoutUnit


class Way(NamedTuple):
    """One way to use an entry. An entry with several shows a chip for each."""

    ability: BoutAbility
    # Without its targets.
    order: Order
    label: str = ""
    icon: str = ""
    color: str = TEXT
    # In place of the ability's own.
    text: str = ""


class Entry(NamedTuple):
    id: str
    label: str
    icon: str
    color: str
    ways: tuple[Way, ...]
    remark: str = ""
    # Its Mana, or the uses that it has left.
    price: str = ""
    refusal: str = ""
    # Which of its ways is meant when no chip is.
    usual: int = 0


WAITING = BoutAbility(id="skip", name="Do nothing", text="It has nothing that it can use.", aim="self")


def listed(
    state: BoutState[Any], ability: BoutAbility, icon: str, color: str, ways: tuple[Way, ...], *facts: str
) -> Entry:
    """The entry of one of the acting unit's own abilities."""
    left = state.actor.uses_left(ability)
    reach = f"all {ability.aim}" if ability.aim in ("foes", "allies") else ""
    effects = effects_text(state, ability.effects).replace(WHOM["self"] if ability.aim == "self" else "", "")
    remark = " · ".join(filter(None, (*facts, reach, effects)))
    return Entry(ability.id, ability.name, icon, color, ways, remark, "" if left is None else f"{left}×")


class BoutChooser(Chooser[Entry, BoutUnit], Generic[R]):
    # All that is offered when everything else is refused.
    waiting: BoutAbility = WAITING

    def __init__(self, state: R, decision: Decision, commit: Commit, last_target: str) -> None:
        self.state, self.decision, self.way_number = state, decision, 0
        super().__init__(decision, {"": self.menu()}, commit, last_target)
        self.open_tab("")

    def menu(self) -> list[Entry]:
        """The rule set's entries, with the refusals that every bout has."""
        entries, state, waiting = list(self.entries()), self.state, self.waiting
        if self.is_turn:
            entries = [
                e._replace(refusal=targets.why_not(state, e.ways[0].ability) or e.refusal) for e in entries
            ]
        if all(entry.refusal for entry in entries):
            entries.append(Entry(waiting.id, waiting.name, "hourglass", TEXT, (Way(waiting, SKIP),)))
        return entries

    def entries(self) -> Iterator[Entry]:
        raise NotImplementedError

    def forecast(self, order: Order) -> Mapping[str, Forecast]:
        """For each of its targets."""
        raise NotImplementedError

    def footnote(self, target: Any, seen: Forecast) -> str:
        return ""

    @property
    def style(self) -> int:
        """By how many percent the highlighted way puts its user's next turn off."""
        return 0

    @property
    def title(self) -> str:
        return f"{self.state.actor.name}'s {'Overdrive' if self.overdrives else 'turn'}"

    @property
    def overdrives(self) -> tuple[Any, ...]:
        """While one is due, they are all that the menu offers."""
        held = self.state.actor.overdrives
        return held.abilities if held and self.is_turn and is_due(self.state) else ()

    @property
    def way(self) -> Way:
        return self.entry.ways[self.way_number]

    @property
    def order(self) -> Order:
        return self._aimed(self.targets)

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.way_number

    @property
    def is_aimed(self) -> bool:
        return self.is_turn and targets.is_aimed(self.way.ability)

    def reachable(self, ability: BoutAbility) -> list[BoutUnit]:
        return targets.candidates(self.state, ability)

    def highlight(self) -> None:
        ability = self.way.ability
        usable = self.is_turn and not self.entry.refusal and ability is not self.waiting
        self.candidates = self.reachable(ability) if usable else []
        self.most = 1 if targets.is_aimed(ability) else len(self.candidates)
        self.helps = ability.aim == "ally"

    def point_at(self, index: int, way: int | None = None) -> None:
        entries = self.tabs[self.tab]
        self.way_number = entries[index % len(entries)].usual if way is None else way
        super().point_at(index)

    def move_across(self, step: int) -> None:
        self.point_at(self.index, (self.way_number + step) % len(self.entry.ways))

    def choose_way(self, index: int, way: int) -> None:
        if (index, way) != (self.index, self.way_number):
            self.point_at(index, way)
        self.choose(index)

    def answer(self, targets: tuple[str, ...]) -> str:
        return write(self._aimed(targets))

    def _aimed(self, names: tuple[str, ...]) -> Order:
        return replace(self.way.order, targets=names if targets.is_aimed(self.way.ability) else ())

    def forecasts(self) -> Mapping[str, Forecast]:
        return self.forecast(self.order) if self.targets else {}

    def usable_ways(self) -> Iterator[Way]:
        return (way for entry in self.tabs[self.tab] if not entry.refusal for way in entry.ways)

    def prospects(self) -> dict[str, Prospect]:
        """The most that any way could do to each foe."""
        best: dict[str, Prospect] = {}
        for way in self.usable_ways():
            for order in (
                targets.aimed_orders(self.state, way.ability, way.order) if "foe" in way.ability.aim else ()
            ):
                for name, seen in self.forecast(order).items():
                    most = max(seen.spread) * seen.strikes if seen.chance else 0
                    if most > (best[name].damage if name in best else 0):
                        manner = f" · {order.manner}" if order.manner else ""
                        best[name] = Prospect(most, way.ability.name + manner)
        return best

    def planned(self) -> tuple[Markers, set[str]]:
        """The markers as the highlighted order would leave them, and whose it would move."""
        state, ability = self.state, self.way.ability
        if not self.targets:
            return state.markers, set()
        after = markers_after(state, ability, self.order, self.style)
        reached = {unit.id for effect in ability.effects for unit in recipients(state, effect, self.targets)}
        changed = {wait.unit for wait in after.waits if wait not in state.markers.waits}
        if after.shift != state.markers.shift:
            changed.add(state.actor.id)
        return after, changed if after.waits else reached | ({state.actor.id} if self.style else set())

    def skip(self) -> Command:
        run = partial(self._commit, {self.decision.unit: write(SKIP)})
        return Command("pass", "Do nothing this turn", run, ("s",), "hourglass")
