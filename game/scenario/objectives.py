"""Compiles a fight's goals and triggers, and finds its counters and watched conditions."""

from collections.abc import Sequence
from typing import Any, get_args

from components.effects import Watched
from components.objectives import Goal, GoalKind, GoalState, Objectives, Progress, Trigger
from game.scenario.formats import Checked
from game.scenario.read.lines import Path
from game.scenario.validate.checks import Checker
from game.scenario.validate.validation import Subject
from systems.core.text import capitalized
from systems.objectives.base import Words, clause, demands


def compile_objectives(file: Checked[Any], words: Words) -> Objectives:
    header, checker = file.value, Checker(file.subject, bool)
    goals = [
        _goal(checker, (kind, index), kind, written, words)
        for kind in get_args(GoalKind)
        for index, written in enumerate(getattr(header, kind, ()))
    ]
    bonuses = [goal.id for goal in goals if goal.kind == "bonus"]
    for index, name in enumerate(bonuses):
        if name in bonuses[:index]:
            checker.flag(("bonus", index, "id"), f"is another bonus's too; did you mean '{name}-2'?")
    triggers = [
        _trigger(checker, index, written) for index, written in enumerate(getattr(header, "trigger", ()))
    ]
    return Objectives(tuple(goals), tuple(triggers))


def _goal(checker: Checker, path: Path, kind: GoalKind, written: Any, words: Words) -> Goal:
    conditions = checker.conditions(path, written, has_holder=False)
    if not conditions and checker.subject.whole:
        checker.flag(path, "has no condition; add one, such as after_turn = 5")
    said = (clause if kind == "lose" else demands)(conditions, words)
    return Goal(kind, conditions, written.text or capitalized(said), getattr(written, "id", ""))


def _trigger(checker: Checker, index: int, written: Any) -> Trigger:
    path = "trigger", index
    if not (written.effects or written.say) and checker.subject.whole:
        checker.flag(path, "does nothing; give it `effects` or `say`")
    return Trigger(
        written.name or f"Trigger {index + 1}",
        checker.conditions((*path, "if"), written.condition, has_holder=False),
        checker.effects(path, written.effects, owner="trigger"),
        written.say,
        written.every or 0,
    )


def objective_components(objectives: Objectives, subjects: Sequence[Subject], has_mods: bool) -> list[Any]:
    """None in a fight that uses nothing of this. `subjects` is all that the fight is made from."""
    named = [(subject, *reference) for subject in subjects for reference in subject.references]
    counters = [(subject, path, name) for subject, path, kind, name in named if kind == "counter"]
    counted = [name for _, path, name in counters if "counters" not in path]
    for subject, path, name in () if has_mods else counters:
        way_out = f'; give something the effect {{ do = "count", name = "{name}" }}'
        Checker(subject, bool).check_name(
            path, name, counted, "a counter that any `count` effect adds to", way_out
        )
    watched = tuple(dict.fromkeys(condition for subject in subjects for condition in subject.watched))
    if not (objectives.goals or objectives.triggers or counters or watched):
        return []
    progress = Progress(
        states=(GoalState(),) * len(objectives.goals),
        counters=tuple(dict.fromkeys([name for _, _, name in counters], 0).items()),
        fired=(0,) * len(objectives.triggers),
    )
    return [objectives, progress, *([Watched(watched)] if watched else [])]
