"""Momentum on the table, large: a token as it is made, spent or lost."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from components.momentum import Momentum, Token
from components.units import Identity
from game.ui.battle.mechanics.momentum import MomentumWidget, paint_token
from game.ui.battle.mechanics.widget import Moment
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, TEXT, side_color
from game.ui.kit.units import paint_face
from game.ui.slides.marks import paint_block_arrow, paint_frame, strike_out
from game.ui.slides.slide import Panel
from game.ui.slides.stage.subject import StageSubject
from systems.mechanics.momentum import MomentumCleared, MomentumSpent, written

_SIZE, _MOST = (380, 230), 4
_WHOSE = {"player": "for allies", "enemy": "for enemies"}


def momentum_panel(subject: StageSubject) -> Panel:
    stage, pool = subject.stage, subject.stage.momentum
    assert pool
    tokens, spender = pool.tokens, None
    event = subject.step.event if subject.has_landed else None
    if isinstance(event, MomentumSpent):
        tokens, spender = (event.token,), stage.units[event.unit].identity
    elif isinstance(event, MomentumCleared):
        tokens = _tokens_before(subject)
    values = tokens, spender, isinstance(event, MomentumCleared)
    return Panel("momentum", _SIZE, partial(_paint, *values), values)


def _tokens_before(subject: StageSubject) -> tuple[Token, ...]:
    pool, widget = Momentum(), MomentumWidget()
    for event in subject.past[:-1]:
        widget.follow_fight(event, Moment(0, None, pool))
    return pool.tokens


def _paint(tokens: Sequence[Token], spender: Identity | None, are_lost: bool, canvas: Canvas) -> None:
    rect, shown = canvas.rect, tokens[-_MOST:]
    more = f"{len(tokens) - _MOST} more" if len(tokens) > _MOST else ""
    paint_frame(canvas, "Momentum", "spent" if spender else "lost" if are_lost else more)
    if not shown:
        canvas.text("None", *rect.center, 34, DIM, "medium", 0.5)
    pitch = (rect.width - 20) / max(1, len(shown) + bool(spender))
    for place, token in enumerate(shown):
        x, radius = 10 + (place + 0.5) * pitch, min(50, pitch / 2 - 6)
        paint_token(canvas, token.kind, x, 102, radius, not are_lost)
        if are_lost:
            strike_out(canvas, FRect(x - radius, 102 - radius, 2 * radius, 2 * radius))
        canvas.text(written(token.kind, token.bonus).title(), x, 176, 32, TEXT, "medium", 0.5, pitch - 6)
        canvas.text(_WHOSE.get(token.side, ""), x, 208, 23, side_color(token.side), "medium", 0.5, pitch - 6)
    if spender:
        x = 10 + 1.5 * pitch
        paint_block_arrow(canvas, (rect.centerx - 32, 102), (rect.centerx + 34, 102), width=10)
        paint_face(canvas, spender, FRect(x - 48, 54, 96, 96), side_color(spender.side))
        canvas.text(spender.name, x, 176, 32, TEXT, "medium", 0.5, pitch - 6)
