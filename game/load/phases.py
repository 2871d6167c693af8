"""Compiles a boss's later forms, each as a unit of its own would be."""

from typing import Any

from msgspec.structs import replace

from components.grid import Phase, Phases
from components.units import Identity
from game.load.library import Library
from game.scenario.formats import Checked
from game.scenario.validate.checks import Checker
from game.scenario.validate.models import Header
from game.scenario.validate.validation import Report, Subject


def phase_components(
    library: Library, file: Checked[Header], unit: Checked[Any], subjects: list[Subject]
) -> list[Phases]:
    """The catalog has made each phase a whole sheet by now. Their subjects are added to `subjects`."""
    phases: list[Phase] = []
    first, checker = unit.value, Checker(unit.subject, bool)
    # A mistake in the first form would be told again for each phase that keeps it.
    report = Report() if library.report.mistakes else library.report
    for index, written in enumerate(getattr(first, "phases", ())):
        if phases and written.below >= phases[-1].below:
            checker.flag(("phases", index, "below"), f"must be under the phase before's {phases[-1].below}")
        label = f"{unit.subject.label}, phase {index + 2}"
        subject = Subject(report, unit.subject.table["phases"][index], label)
        subject.whole = unit.subject.whole
        subjects.append(subject)
        keys = {
            name: getattr(written, name)
            for name in type(written).model_fields
            if name in type(first).model_fields
        }
        form = first.model_copy(update={**keys, "script": None, "opening": [], "start": type(first.start)()})
        object.__setattr__(form, "__pydantic_fields_set__", written.model_fields_set)
        parts = list(library.format.template(file, Checked(form, subject), library.statuses))
        # With no name or figure of its own it keeps the unit's, which may be numbered or found by its id.
        place, who = next((place, part) for place, part in enumerate(parts) if isinstance(part, Identity))
        is_renamed = written.name and subject.table["name"] != unit.subject.table.get("name")
        parts[place] = replace(who, name=who.name if is_renamed else "", figure=written.figure or "")
        effects = Checker(subject, bool).effects((), written.effects)
        phases.append(Phase(written.below, written.gate, written.say, effects, tuple(parts)))
    return [Phases(tuple(phases))] if phases else []
