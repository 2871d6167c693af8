"""The panel that says what the highlighted choice would do, with its arithmetic."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, GOLD, HP, PANEL, TEXT, side_color
from game.ui.rows.choices import OUTCOME_NAMES
from game.ui.rows.chooser import Chooser
from game.ui.rows.words import effects_text
from systems.core.arithmetic import Term, term_text, total
from systems.rows.acts import in_progress, rolled_for
from systems.rows.field import Combatant
from systems.rows.forecast import Forecast, forecast, reckon
from systems.rows.usage import Usage


def outlook(chooser: Chooser) -> tuple[Usage, dict[str, Forecast]] | None:
    """Each target's forecast: of the highlighted ability, or of the roll with the highlighted LP."""
    field = chooser.field
    if chooser.decision.kind == "luck":
        usage, points = in_progress(field), int(chooser.entry.id.partition(":")[2])
        outcome = usage.outcome(field.act.roll, field.act.luck + points)
        return usage, {
            name: forecast(usage, field.units[name], {outcome: 100}) for name in rolled_for(usage, field.act)
        }
    if chooser.usage and chooser.targets:
        return chooser.usage, {name: forecast(chooser.usage, field.units[name]) for name in chooser.targets}
    return None


def span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g}–{high:g}"


def _paint_ring(canvas: Canvas, x: float, y: float, percent: int, figure: str, label: str) -> None:
    angle = math.tau * min(percent, 99.9) / 100
    end = f"{40 + 35 * math.sin(angle):.1f} {40 - 35 * math.cos(angle):.1f}"
    ring = raster.stroke("M40 5a35 35 0 1 0 0.1 0", EDGE, 7)
    canvas.shape(
        ring + raster.stroke(f"M40 5A35 35 0 {int(percent > 50)} 1 {end}", GOLD, 7) * bool(percent),
        FRect(x - 40, y - 40, 80, 80),
    )
    canvas.text(figure, x, y - 6, 23 if len(figure) < 5 else 17, TEXT, "display", 0.5, room=58)
    canvas.text(label, x, y + 14, 13, DIM, align=0.5)


def _lines(low: Sequence[Term], high: Sequence[Term]) -> list[tuple[str, str]]:
    """The terms, with the dice as a range."""
    highest = {term.label: term.value for term in high}
    return [
        (
            term.label,
            term_text(term)
            if highest.get(term.label, term.value) == term.value
            else f"+ {span(term.value, highest[term.label])}",
        )
        for term in low
    ]


def _footnotes(usage: Usage, seen: Forecast) -> str:
    notes = [
        f"{OUTCOME_NAMES[outcome]} {seen.odds[outcome]}%{f': {span(*seen.ranges[outcome])}' * bool(seen.low)}"
        for outcome in ("critical", "burst")
        if outcome in seen.odds and len(seen.odds) > 1
    ]
    if seen.ranges.get("miss", (0, 0))[0]:
        notes.append(f"a miss Scratches for {seen.ranges['miss'][0]}")
    if seen.extra and seen.chance:
        notes.append(f"+{seen.extra} True Strike")
    return " · ".join(notes)


def paint_forecast(canvas: Canvas, rect: FRect, chooser: Chooser) -> None:
    found = outlook(chooser)
    canvas.panel(rect, GOLD if found else EDGE, "#3b3a3c" if found else PANEL, line=1.5)
    x, right = rect.x + 14, rect.right - 14
    if found is None:
        entry = chooser.entry
        canvas.text(entry.label.upper(), x, rect.y + 18, 17, GOLD, "display", room=rect.width - 28)
        canvas.paragraph(entry.text, x, rect.y + 38, rect.width - 28, 15, most=6)
        return
    usage, forecasts = found
    # With one roll at several targets, the one most at risk is why LP would be spent.
    worst = max(forecasts, key=lambda name: (forecasts[name].daze, -chooser.field.units[name].health.hp))
    name = chooser.cursor.id if chooser.cursor and chooser.cursor.id in forecasts else worst
    target, seen = chooser.field.units[name], forecasts[name]
    used = canvas.text(usage.name.upper(), x, rect.y + 18, 17, GOLD, "display", room=170)
    others = f" +{len(forecasts) - 1}" * (len(forecasts) > 1)
    canvas.text(
        f"→ {target.name}{others}",
        right,
        rect.y + 18,
        15,
        side_color(target.side),
        "medium",
        1,
        room=right - x - used - 8,
    )
    figure, label = f"{seen.chance}%", "to hit" if usage.ability.kind != "other" else "no roll"
    if not chooser.is_turn:
        figure, label = OUTCOME_NAMES[next(iter(seen.odds))], "as rolled" if chooser.index == 0 else "with LP"
    _paint_ring(canvas, x + 40, rect.y + 76, seen.chance, figure, label)
    body = FRect(x + 94, rect.y + 32, right - x - 94, 116)
    rolls = [*usage.cos_terms(), *usage.roll_terms(0, 0)[1:]]
    if usage.ability.kind != "other":
        reasons = "\n".join(f"{term.label} {term_text(term)}" for term in rolls)
        tip = f"A d100 at or under the chance hits\n{reasons}"
        canvas.targets.append(Target("odds", FRect(x, rect.y + 36, 80, 80), tip=tip))
    if usage.potency() is None:
        canvas.paragraph(
            effects_text(effect for _, effect in usage.sources) or usage.ability.text,
            body.x,
            body.y + 4,
            body.width,
            15,
            most=5,
        )
    else:
        _paint_sum(canvas, body, usage, target, seen)
    _paint_daze(canvas, x + 40, rect.y + 133, usage, target, seen)
    canvas.text(_footnotes(usage, seen), x, rect.bottom - 14, 13, DIM, room=right - x)


def _paint_sum(canvas: Canvas, area: FRect, usage: Usage, target: Combatant, seen: Forecast) -> None:
    outcome = next(iter(seen.odds)) if len(seen.odds) == 1 else "hit"
    # What lowers the roll raises the chance.
    chance = [*usage.cos_terms(), *(Term(t.label, "+", -t.value) for t in usage.roll_terms(0, 0)[1:])]
    lines = [(f"To hit {term_text(chance[0])} {' '.join(map(term_text, chance[1:]))}", str(total(chance)))]
    lines *= len(chance) > 1 and len(seen.odds) > 1
    number, sides = usage.dice(outcome)
    lines += _lines(*(reckon(usage, target, outcome, rolled)[1] for rolled in (number, number * sides)))
    pitch = min(19, (area.height - 28) / max(1, len(lines)))
    size = max(9, min(14, round(pitch - 1)))
    for number, (label, value) in enumerate(lines):
        y = area.y + (number + 0.5) * pitch
        width = canvas.text(value, area.right, y, size, TEXT, "medium", 1)
        canvas.text(
            label,
            area.x,
            y,
            size,
            GOLD if label.endswith(("combo", "bonus")) else DIM,
            room=area.width - width - 6,
        )
    canvas.fill(FRect(area.x, area.bottom - 26, area.width, 1), EDGE)
    low, high = seen.ranges.get(outcome) or seen.ranges.get("burst") or (0, 0)
    canvas.text(
        "Healing" if usage.heals else f"{usage.ability.damage.title()} damage",
        area.x,
        area.bottom - 12,
        15,
        TEXT,
        "medium",
    )
    canvas.text(
        span(low, high), area.right, area.bottom - 12, 22, HP if usage.heals else TEXT, "display", 1, room=92
    )


def _paint_daze(canvas: Canvas, x: float, y: float, usage: Usage, target: Combatant, seen: Forecast) -> None:
    if usage.heals or not (seen.low or seen.extra):
        return
    # Rounding must not turn a small chance into none, or a large one into certainty.
    percent = (
        round(seen.daze * 100)
        if seen.daze < 1e-9 or seen.daze > 1 - 1e-9
        else max(1, min(99, round(seen.daze * 100)))
    )
    color = DIM if not percent else ALLY if target.side == "enemy" else ALARM
    canvas.text(f"{percent}% to Daze", x, y, 14, color, "medium", 0.5)
