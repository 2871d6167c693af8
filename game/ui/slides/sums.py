"""An event's arithmetic, set out a term to a line."""

from collections.abc import Collection
from typing import NamedTuple

from pygame import FRect

from game.demos.captions import Step
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, FAINT, GOLD, RAISED, TEXT
from systems.core.arithmetic import Term, number_text, term_text
from systems.core.events import BarsChanged
from systems.core.text import capitalized

# Seconds from one line to the next.
BEAT = 0.25
# From one line to the next, in sizes of type.
PITCH = 1.75


class SumRow(NamedTuple):
    label: str
    term: str
    # The value so far, where the term has changed it.
    running: str = ""


def rows_of(step: Step) -> list[SumRow]:
    """The last is the total."""
    terms: tuple[Term, ...] = () if step.is_summary else getattr(step.event, "terms", ())
    if len(terms) == 1 and not isinstance(step.event, BarsChanged):
        return []
    rows: list[SumRow] = []
    value = 0.0
    for term in terms:
        value = {"=": term.value, "+": value + term.value, "x": value * term.value}[term.op]
        running = "" if term.op == "=" else number_text(round(value, 2))
        rows.append(
            SumRow(
                term.label if term.label[1:2].isdigit() else capitalized(term.label),
                ("→ " if rows and not running else "") + term_text(term),
                running,
            )
        )
    total = step.event.amount if isinstance(step.event, BarsChanged) else value
    return [*rows, SumRow("Total", number_text(total))] if rows else []


def differing_rows(left: Step | None, right: Step | None) -> tuple[list[int], list[int]]:
    """The places in each of the terms that the other has not. None, unless both have arithmetic."""
    ours, theirs = ([row[:2] for row in rows_of(step)] if step else [] for step in (left, right))
    return (
        [n for n, row in enumerate(ours) if theirs and row not in theirs],
        [n for n, row in enumerate(theirs) if ours and row not in ours],
    )


def showing_time(step: Step) -> float:
    return BEAT * len(rows_of(step))


def rows_shown(step: Step, held: float | None) -> int:
    return 0 if held is None else min(len(rows_of(step)), 1 + int(held / BEAT))


def _mark(canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, GOLD, opacity=0.22)
    canvas.fill(rect.move_to(y=rect.bottom - 2, h=2), GOLD)


def paint_sums(
    canvas: Canvas, rect: FRect, step: Step, shown: int, size: float, marked: Collection[int] = ()
) -> None:
    """The first `shown` rows, and the names of the rest. The type shrinks until all would fit."""
    if not (rows := rows_of(step)):
        return
    pitch = min(size * PITCH, rect.height / (len(rows) + 0.4))
    size = max(6, min(size, int(pitch * 0.8)))
    *terms, total = rows
    so_far = max(canvas.measure(f"= {row.running}", size * 0.85) if row.running else 0 for row in terms)
    right = rect.right - 6 - (so_far + 10 if so_far else 0)
    for number, row in enumerate(terms):
        y = rect.y + (number + 0.5) * pitch
        if number % 2 == 0:
            canvas.fill(FRect(rect.x, y - pitch / 2, rect.width, pitch), RAISED)
        if number >= shown:
            canvas.text(row.label, rect.x + 6, y, size, FAINT, room=right - rect.x - 14)
            continue
        if number in marked:
            _mark(canvas, FRect(rect.x, y - pitch / 2, rect.width, pitch))
        width = canvas.text(row.term, right, y, size, TEXT, "display", 1)
        canvas.text(row.label, rect.x + 6, y, size, TEXT, room=right - width - rect.x - 14)
        if row.running:
            canvas.text(f"= {row.running}", rect.right - 6, y, size * 0.85, DIM, align=1)
    if shown == len(rows):
        y = rect.y + len(terms) * pitch + 2
        canvas.fill(FRect(rect.x, y, rect.width, 2), EDGE)
        if len(terms) in marked:
            _mark(canvas, FRect(rect.x, y + 4, rect.width, pitch * 1.3 - 4))
        canvas.text(total.label, rect.x + 6, y + pitch * 0.7, size, GOLD, "medium")
        canvas.text(total.term, right, y + pitch * 0.7, size * 1.45, GOLD, "display", 1)
