"""When a fight's triggers will fire, as far as the clock can tell."""

from collections.abc import Iterator

from components.objectives import Objectives, Progress, Trigger
from systems.objectives.conditions import AfterTurn, ByTurn


def _due(trigger: Trigger, turn: int) -> int | None:
    after = max((each.value for each in trigger.conditions if isinstance(each, AfterTurn)), default=0)
    first = max(turn, after)
    return first + -first % (trigger.every or 1) - turn if after or trigger.every else None


def coming(
    objectives: Objectives, progress: Progress, turn: int
) -> Iterator[tuple[int, Trigger, int | None]]:
    """Each that may yet fire: its number, itself, and if it waits for a time, the turns after this one."""
    turn = max(1, turn)
    for number, (trigger, fired) in enumerate(zip(objectives.triggers, progress.fired, strict=False), 1):
        due = _due(trigger, turn)
        deadlines = (each.value for each in trigger.conditions if isinstance(each, ByTurn))
        if (trigger.every or not fired) and all(turn + (due or 0) <= last for last in deadlines):
            yield number, trigger, due


def has_own_name(trigger: Trigger, number: int) -> bool:
    return trigger.name != f"Trigger {number}"


def countdown_text(due: int, trigger: Trigger | None = None, turn_word: str = "turn") -> str:
    """With a question mark for a trigger that waits for something else too."""
    is_sure = not trigger or all(isinstance(each, AfterTurn | ByTurn) for each in trigger.conditions)
    text = {0: f"this {turn_word}", 1: f"next {turn_word}"}.get(due, f"in {due} {turn_word}s")
    return text if is_sure else f"{text}?"
