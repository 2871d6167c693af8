"""The Odds tab's list of why the fights of a run ended as they did."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import FRect

from game.lab.reports import why_words
from game.lab.reports.summary import result
from game.lab.reports.why_words import Happened, small, whole_percent
from game.lab.simulation import MatchupRun
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, PANEL, TEXT, mix, side_color
from game.ui.screens.lab.tabs import paint_heading
from game.ui.screens.lab.words import outcome

PITCH = 21


class Reason(NamedTuple):
    """With no share, it is a heading."""

    label: str
    share: float | None = None
    color: str = DIM
    tip: str = ""


def reasons(trial: MatchupRun) -> list[Reason]:
    """Of a trial with at least one fight."""
    return list(_reasons(trial))


def _reasons(trial: MatchupRun) -> Iterator[Reason]:
    data = result(trial)
    yield Reason("Ended by")
    for each in data["endings"]:
        said, color = outcome(each["winner"])
        tip = f"{each['text']}. {said}: {each['fights']} of {data['battles']} fights."
        yield Reason(each["text"], each["fights"] / data["battles"], color, tip)
    if happenings := why_words.happenings(data):
        yield Reason("Came about in")
        for happened in happenings:
            label = happened.name if happened.kind == "Phase" else f"{happened.kind}: {happened.name}"
            yield _happened(label, happened, DIM)
    if damage := why_words.damage(data):
        yield Reason("Damage by")
        for kind, figures in damage.items():
            sources = ", ".join(map(" ".join, why_words.sources(figures)[:8]))
            tip = f"{small(figures['mean'])} a fight{': ' if sources else ''}{sources}"
            yield Reason(kind, figures["share"], DIM, tip)
    if passives := why_words.passives(data):
        yield Reason("Passives came about in")
        for unit, seen, never in passives:
            for happened in (*seen, *(Happened("Passive", name, 0, 0) for name in never)):
                yield _happened(f"{unit['name']}: {happened.name}", happened, side_color(unit["side"]))


def _happened(label: str, happened: Happened, color: str) -> Reason:
    often = f"{small(happened.times)} times a fight" if happened.times else "It never came about"
    return Reason(label, happened.share, color, f"{label}. {often}.")


def paint_reason(canvas: Canvas, row: FRect, number: int, reason: Reason) -> None:
    if reason.share is None:
        paint_heading(canvas, reason.label, row, row.centery + 1)
        return
    canvas.fill(FRect(row.topleft, (row.width * reason.share, row.height)), mix(reason.color, PANEL, 0.75))
    figure, color = (whole_percent(reason.share), TEXT) if reason.share else ("never", GOLD)
    used = canvas.text(figure, row.right - 3, row.centery, 14, color, "medium", 1)
    canvas.text(reason.label, row.x + 3, row.centery, 14, TEXT, room=row.width - used - 14)
    canvas.tip(f"reason:{number}", row, reason.tip)
