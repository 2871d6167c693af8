"""The panel that says what the highlighted choice would do, with its arithmetic."""

from collections.abc import Iterator, Sequence

from pygame import FRect

from game.battle import Battle
from game.mechanics.morale.rows import attack_swing
from game.ui.battle.rows.choices import OUTCOME_NAMES
from game.ui.battle.rows.chooser import RowsChooser
from game.ui.battle.rows.luck import odds_after
from game.ui.battle.rows.words import effects_text
from game.ui.battle.shared.numbers import signed, span
from game.ui.battle.stage.panels import paint_forecast_frame, paint_note, paint_odds, paint_sum
from game.ui.battle.stage.words import chance_text
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, HP, TEXT
from systems.core.amounts import dice_range
from systems.core.arithmetic import Term, term_text, total
from systems.effects.odds import Odds
from systems.rows.acts import in_progress, rolled_for
from systems.rows.forecast import Forecast, calculate, forecast, losses, planned, to_be_lifted, true_strikes
from systems.rows.legality import liftable_statuses
from systems.rows.odds import DAZED, INSANE
from systems.rows.state import RowsState, RowsUnit
from systems.rows.usage import Usage


def outlook(chooser: RowsChooser) -> tuple[Usage, dict[str, Forecast]] | None:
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


def _range_text(low: float, high: float) -> str:
    if low < 0 < high:
        return f"{signed(low)} to {signed(high)}"
    return f"+ {span(low, high)}" if low >= 0 else f"− {span(-high, -low)}"


def _lines(low: Sequence[Term], high: Sequence[Term]) -> list[tuple[str, str]]:
    """The terms, with the dice as a range."""
    highest = {term.label: term.value for term in high}
    lines = []
    for term in low:
        most = highest.get(term.label, term.value)
        lines.append((term.label, term_text(term) if most == term.value else _range_text(term.value, most)))
    return lines


def _footnotes(seen: Forecast) -> str:
    notes = [
        f"{OUTCOME_NAMES[outcome]} {seen.odds[outcome]}%"
        + (f": {span(*seen.ranges[outcome])}" if seen.low else "")
        for outcome in ("critical", "burst")
        if outcome in seen.odds and len(seen.odds) > 1
    ]
    if seen.ranges.get("miss", (0, 0))[0]:
        notes.append(f"a miss Scratches for {seen.ranges['miss'][0]}")
    if seen.extra[1] and seen.chance:
        notes.append(f"+{span(*seen.extra)} True Strike")
    return " · ".join(notes)


def _morale_note(field: RowsState, usage: Usage, target: str) -> str:
    if usage.user.morale is None:
        return ""
    if usage.ability.threshold:
        return "Morale to 0; a survivor may answer"
    swing = attack_swing(field, usage, (target,), (target,))
    return f"{signed(swing)} Morale on a hit" if swing else ""


def _naming_notes(chooser: RowsChooser) -> Iterator[str]:
    """The statuses that it would lift, and what would reach its second target."""
    field = chooser.field
    usage = planned(field, chooser.order) if chooser.order else in_progress(field)
    if names := to_be_lifted(field, usage):
        held = liftable_statuses(field, usage)
        yield f"Lifts {', '.join(held[name].passive.name for name in names)}"
    if second := chooser.second_target(usage):
        low, high = true_strikes(usage, second, "another")
        yield f"{span(low, high)} to {second.name}" if high else f"Also reaches {second.name}"


def paint_forecast(canvas: Canvas, rect: FRect, chooser: RowsChooser, battle: Battle) -> None:
    if (found := outlook(chooser)) is None:
        paint_note(canvas, rect, chooser.entry.label, chooser.entry.text)
        return
    x, right = rect.x + 14, rect.right - 14
    usage, forecasts = found
    shown = [chooser.cursor.id] if chooser.cursor and chooser.cursor.id in forecasts else forecasts
    answer = chooser.answer(chooser.targets)
    odds = {name: odds_after(battle, answer, name) for name in shown}
    # With one roll at several targets, the one most at risk is why LP would be spent.
    name = max(odds, key=lambda name: (odds[name].of(DAZED), -chooser.field.units[name].health.hp))
    target, seen = chooser.field.units[name], forecasts[name]
    body = paint_forecast_frame(canvas, rect, usage.name, target, len(forecasts) - 1)
    figure, label = f"{seen.chance}%", "to hit" if usage.ability.kind != "other" else "no roll"
    if not chooser.is_turn:
        figure, label = OUTCOME_NAMES[next(iter(seen.odds))], "as rolled" if chooser.index == 0 else "with LP"
    rolls = [*usage.cos_terms(), *usage.roll_terms(0, 0)[1:]]
    tip = "\n".join(("A d100 at or under the chance hits", *(f"{t.label} {term_text(t)}" for t in rolls)))
    paint_odds(canvas, rect, seen.chance, figure, label, tip if usage.ability.kind != "other" else "")
    if usage.potency() is None:
        text = effects_text(effect for _, effect in usage.sources) or usage.ability.text
        canvas.paragraph(text, body.x, body.y + 4, body.width, 15, most=5)
    else:
        _paint_sum(canvas, body, usage, target, seen)
    _paint_daze(canvas, x + 40, rect.y + 133, usage, target, seen, odds[name])
    naming = _naming_notes(chooser) if seen.chance else ()
    notes = filter(None, (*naming, _morale_note(chooser.field, usage, name), _footnotes(seen)))
    canvas.text(" · ".join(notes), x, rect.bottom - 14, 13, DIM, room=right - x)


def _paint_sum(canvas: Canvas, area: FRect, usage: Usage, target: RowsUnit, seen: Forecast) -> None:
    outcome = next(iter(seen.odds)) if len(seen.odds) == 1 else "hit"
    # What lowers the roll raises the chance.
    chance = [*usage.cos_terms(), *(Term(t.label, "+", -t.value) for t in usage.roll_terms(0, 0)[1:])]
    lines = []
    if len(chance) > 1 and len(seen.odds) > 1:
        lines.append((f"To hit {' '.join(map(term_text, chance))}", str(total(chance))))
    lines += _lines(
        *(calculate(usage, target, outcome, rolled)[1] for rolled in dice_range(usage.dice(outcome)))
    )
    low, high = seen.ranges.get(outcome) or seen.ranges.get("burst") or (0, 0)
    label = "Healing" if usage.heals else f"{usage.ability.damage.title()} damage"
    if usage.cures(target):
        label = "SP given back"
    elif losses(usage, target, "hit", 1)[1]:
        label = "White, to SP" if usage.ability.damage == "white" else "Black, HP and SP"
    elif losses(usage, target, "hit", 1)[0] > 1:
        label = "Black, twice to HP"
    paint_sum(canvas, area, lines, label, span(low, high), HP if usage.heals or usage.cures(target) else TEXT)


def _paint_daze(
    canvas: Canvas, x: float, y: float, usage: Usage, target: RowsUnit, seen: Forecast, odds: Odds
) -> None:
    if target.sanity and usage.cures(target):
        canvas.text(f"{target.sanity.maximum - target.sanity.sp} SP to cure", x, y, 14, ALLY, "medium", 0.5)
        return
    daze, madness = odds.of(DAZED), odds.of(INSANE)
    if not (daze or madness) and (usage.heals or not (seen.low or seen.extra[1])):
        return
    maddens = madness > daze or (not daze and losses(usage, target, "hit", 1) == (0, 1))
    color = DIM if not (daze or madness) else ALLY if target.side == "enemy" else ALARM
    text = f"{chance_text(odds, INSANE)} insane" if maddens else f"{chance_text(odds, DAZED)} to Daze"
    canvas.text(text, x, y, 14, color, "medium", 0.5)
