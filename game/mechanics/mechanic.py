"""What a lendable mechanic is: a Mod that also fills in its hosts' units and reports."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game.mods.mod import Mod, Names, as_names
from game.scenario.formats import Checked, FightDraft, FightFile, RuleFormat, Statuses, UnitDraft
from systems.core.snapshots import Entities
from systems.core.units import Unit


class Stat(NamedTuple):
    """A field of a unit's component. It is in the result, and `expect` and live edits know it."""

    name: str
    component: type
    field: str
    least: int
    # A number or a field's name.
    most: int | str


class Report(NamedTuple):
    """The result of a fight that borrows the mechanic, or the state that a bot reads."""

    observation: Any
    data: dict[str, Any]


class UnitReport(NamedTuple):
    """One unit's part of a bot's state, which says more than the result."""

    unit: Any
    data: dict[str, Any]


class Mechanic(Mod):
    def __init__(
        self,
        rules: Names,
        stats: Sequence[Stat] = (),
        result_keys: Sequence[str] = (),
        worth: Callable[[Unit], float] | None = None,
    ) -> None:
        """`worth` is a factor on a unit's value to the grid's search."""
        super().__init__(rules)
        self.stats, self.result_keys, self.worth = stats, result_keys, worth
        self._fillers: dict[tuple[str, type], list[Callable[[Any], None]]] = defaultdict(list)

    def add_filler(self, kind: type, filler: Callable[[Any], None], rules: Names) -> None:
        """Calls it with each UnitDraft, FightDraft, Report or UnitReport.

        Drafts come whatever the mix, so that what a file lists for the mechanic is always checked.
        """
        for name in as_names(rules):
            self._fillers[name, kind].append(filler)

    def fill(self, rules: str, draft: object) -> None:
        for filler in self._fillers[rules, type(draft)]:
            filler(draft)

    def report(self, rules: str, report: Report, for_bot: bool) -> None:
        for name, data in report.data["units"].items() if for_bot else ():
            self.fill(rules, UnitReport(report.observation.units[name], data))
        self.fill(rules, report)


def with_mechanics(rules: str, form: RuleFormat, mechanics: Collection[Mechanic]) -> RuleFormat:
    """A format whose fights and units pass through the mechanics that its rule set can borrow."""
    lenders = [mechanic for mechanic in mechanics if mechanic.is_for(rules)]

    def filled(make: Callable[[dict[type, Any]], Any], parts: Sequence[Any]) -> tuple[Any, ...]:
        draft = make({type(part): part for part in parts})
        for mechanic in lenders:
            mechanic.fill(rules, draft)
        if isinstance(draft, UnitDraft) and draft.file and form.finish_unit:
            form.finish_unit(draft)
        return tuple(draft.parts.values())

    def check_entry(kind: str, entry: Checked[Any], statuses: Statuses) -> None:
        if parts := form.check_entry(kind, entry, statuses):
            filled(partial(UnitDraft, None, entry, None, statuses), parts)

    def build(file: FightFile[Any], units: Sequence[Checked[Any]], statuses: Statuses) -> Entities:
        fight, *built = form.build(file, units, statuses)
        return filled(partial(FightDraft, file.value), fight), *(
            filled(partial(UnitDraft, file.value, unit, units, statuses), parts)
            for unit, parts in zip(units, built, strict=True)
        )

    def template(file: Checked[Any], unit: Checked[Any], statuses: Statuses) -> Sequence[Any]:
        return filled(partial(UnitDraft, file.value, unit, (), statuses), form.template(file, unit, statuses))

    return replace(
        form,
        check_entry=check_entry,
        build=build,
        template=template,
        result_keys=(*form.result_keys, *(key for each in lenders for key in each.result_keys)),
        unit_result_keys=(*form.unit_result_keys, *(stat.name for each in lenders for stat in each.stats)),
    )
