"""The panel that says what the highlighted order would do, term by term."""

from collections.abc import Mapping, Sequence
from typing import Any

from pygame import FRect

from game.ui.bouts.chooser import BoutChooser
from game.ui.bouts.words import effects_text
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, HP, TEXT
from game.ui.kit.scene import sentence
from game.ui.stage.panels import paint_forecast_frame, paint_note, paint_odds, paint_sum
from game.ui.stage.words import percent, span
from systems.bouts.forecast import Forecast
from systems.core.arithmetic import ROUNDED, Term, number_text, term_text


def term_lines(low: Sequence[Term], high: Sequence[Term]) -> list[tuple[str, str]]:
    """What a die decides is a range. Each rounding down is left to the log."""
    highest = {term.label: term.value for term in high}
    return [
        (term.label, term_text(term) + f"–{number_text(most)}" * (most != term.value))
        for term in (Term(t.label, t.op, round(t.value, 2)) for t in low if t.label != ROUNDED)
        for most in (round(highest.get(term.label, term.value), 2),)
    ]


def paint_forecast(
    canvas: Canvas, rect: FRect, chooser: BoutChooser[Any], forecasts: Mapping[str, Forecast]
) -> None:
    ring, deed = chooser.ring, chooser.way.deed
    effects = sentence(effects_text(ring, deed.effects, in_full=True))
    if not forecasts:
        said = sentence(chooser.entry.refusal), deed.text.rstrip("."), effects
        paint_note(canvas, rect, deed.name, " ".join(f"{part}." for part in said if part))
        return
    name = chooser.cursor.id if chooser.cursor and chooser.cursor.id in forecasts else next(iter(forecasts))
    target, seen = ring.units[name], forecasts[name]
    body = paint_forecast_frame(canvas, rect, deed.name, target, len(forecasts) - 1)
    tip = "\n".join(("To hit", *(f"{term.label}: {term_text(term)}" for term in seen.accuracy)))
    label = "to hit" if seen.accuracy else "no roll"
    paint_odds(canvas, rect, seen.chance, f"{seen.chance}%", label, tip * bool(seen.accuracy))
    if not seen.low[1]:
        canvas.paragraph(effects or deed.text, body.x, body.y + 4, body.width, 15, most=6)
        return
    (low, terms), (high, high_terms) = seen.low, seen.high
    total = span(*sorted((abs(low), abs(high)))) + f" ×{seen.strikes}" * (seen.strikes > 1)
    heals = low < 0
    paint_sum(
        canvas,
        body,
        term_lines(terms, high_terms),
        "Heals" if heals else "Damage",
        total,
        HP if heals else TEXT,
    )
    if not heals:
        chance = percent(seen.fells(target.health.hp))
        color = DIM if not chance else ALARM if target.side == chooser.decision.side else ALLY
        canvas.text(f"{chance}% to KO", rect.x + 54, rect.y + 133, 14, color, "medium", 0.5)
    note = (
        "A free action: the turn goes on after it" if chooser.overdrives else chooser.footnote(target, seen)
    )
    canvas.text(note, rect.x + 14, rect.bottom - 14, 13, DIM, room=rect.width - 28)
