"""The panel that says what the highlighted order would do, term by term."""

from collections.abc import Mapping, Sequence
from typing import Any

from pygame import FRect

from game.battle import Battle
from game.registry import rule_set
from game.ui.battle.bouts.chooser import BoutChooser
from game.ui.battle.bouts.words import effects_text
from game.ui.battle.shared.numbers import span
from game.ui.battle.stage.panels import paint_forecast_frame, paint_note, paint_odds, paint_sum
from game.ui.battle.stage.words import chance_text
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, HP, TEXT
from systems.bouts.forecast import Forecast
from systems.bouts.odds import FELLED, ActionPlayout, is_only_strikes
from systems.core.arithmetic import ROUNDED, Term, number_text, term_text
from systems.core.text import capitalized
from systems.effects.odds import Odds


def term_lines(low: Sequence[Term], high: Sequence[Term]) -> list[tuple[str, str]]:
    """What a die decides is a range. Each rounding down is left to the log."""
    highest = {term.label: term.value for term in high}
    return [
        (term.label, term_text(term) + (f"–{number_text(most)}" if most != term.value else ""))
        for term in (Term(t.label, t.op, round(t.value, 2)) for t in low if t.label != ROUNDED)
        for most in (round(highest.get(term.label, term.value), 2),)
    ]


def knockout_odds(
    battle: Battle, chooser: BoutChooser[Any], forecasts: Mapping[str, Forecast], name: str
) -> Odds:
    state, order, seen = chooser.state, chooser.answer(chooser.targets), forecasts[name]
    ability = chooser.way.ability if chooser.is_turn else state.bout.ability
    is_plain = (
        is_only_strikes(state, ability.effects, seen.strikes * len(forecasts)) and not chooser.way.order.combo
    )
    if is_plain or battle.why_not(order):
        return Odds({FELLED: seen.fells(state.units[name].health.hp)})
    with battle.view(chooser.decision.side or "player").sandbox() as sandbox:
        return ActionPlayout(sandbox.world, rule_set(battle.scenario.rules), name).odds(order)


def _paint_knockout(canvas: Canvas, rect: FRect, odds: Odds, is_own: bool) -> None:
    color = DIM if not odds.of(FELLED) else ALARM if is_own else ALLY
    canvas.text(f"{chance_text(odds, FELLED)} to KO", rect.x + 54, rect.y + 133, 14, color, "medium", 0.5)


def paint_forecast(
    canvas: Canvas, rect: FRect, chooser: BoutChooser[Any], forecasts: Mapping[str, Forecast], battle: Battle
) -> None:
    state, ability = chooser.state, chooser.way.ability
    effects = capitalized(effects_text(state, ability.effects, in_full=True))
    if not forecasts:
        said = capitalized(chooser.entry.refusal), ability.text.rstrip("."), effects
        paint_note(canvas, rect, ability.name, " ".join(f"{part}." for part in said if part))
        return
    name = chooser.cursor.id if chooser.cursor and chooser.cursor.id in forecasts else next(iter(forecasts))
    target, seen = state.units[name], forecasts[name]
    body = paint_forecast_frame(canvas, rect, ability.name, target, len(forecasts) - 1)
    tip = "\n".join(("To hit", *(f"{term.label}: {term_text(term)}" for term in seen.accuracy)))
    label = "to hit" if seen.accuracy else "no roll"
    paint_odds(canvas, rect, seen.chance, f"{seen.chance}%", label, tip if seen.accuracy else "")
    if not seen.low[1]:
        canvas.paragraph(effects or ability.text, body.x, body.y + 4, body.width, 15, most=6)
        if (odds := knockout_odds(battle, chooser, forecasts, name)).of(FELLED):
            _paint_knockout(canvas, rect, odds, target.side == chooser.decision.side)
        return
    (low, terms), (high, high_terms) = seen.low, seen.high
    total = span(*sorted((abs(low), abs(high)))) + (f" ×{seen.strikes}" if seen.strikes > 1 else "")
    heals = low < 0
    label, color = ("Heals", HP) if heals else ("Damage", TEXT)
    paint_sum(canvas, body, term_lines(terms, high_terms), label, total, color)
    if not heals:
        odds = knockout_odds(battle, chooser, forecasts, name)
        _paint_knockout(canvas, rect, odds, target.side == chooser.decision.side)
    note = (
        "A free action: the turn goes on after it" if chooser.overdrives else chooser.footnote(target, seen)
    )
    canvas.text(note, rect.x + 14, rect.bottom - 14, 13, DIM, room=rect.width - 28)
