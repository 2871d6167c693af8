"""Which mechanics a file may borrow, and why not the others."""

from collections.abc import Sequence

from game.registry import MECHANICS, borrowable, rule_format
from game.scenario.validate.validation import Subject, show
from systems.core.text import suggest


def why_not(rules: str, mechanic: str) -> str | None:
    form, borrows = rule_format(rules), borrowable(rules)
    if mechanic in borrows:
        return None
    if mechanic in form.owns:
        return f"{mechanic} is already part of {rules}; remove it"
    if mechanic not in MECHANICS:
        return f"{show(mechanic)} is not a mechanic that can be lent{suggest(mechanic, MECHANICS)}"
    allowed = f"only {' and '.join(borrows)}" if borrows else "nothing"
    return f"{rules} cannot borrow {mechanic}; it borrows {allowed}"


def check_mix(file: Subject, rules: str, mix: Sequence[str]) -> None:
    for index, mechanic in enumerate(mix):
        problem = f"{mechanic} is listed twice; remove one" if mechanic in mix[:index] else None
        if problem := why_not(rules, mechanic) or problem:
            file.flag(("mix", index), f"mix: {problem}")
