"""A unit's `start` table: the bars that do not start full."""

from game.scenario.validate.fields import Model
from game.scenario.validate.validation import Subject


def starting(subject: Subject, start: Model, bar: str, maximum: int) -> int:
    value: int | None = getattr(start, bar)
    if value is not None and value > maximum and subject.whole:
        subject.flag(("start", bar), f"start.{bar} is {value}, over its maximum; use {maximum} or less")
    return maximum if value is None else value
