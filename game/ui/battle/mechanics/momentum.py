"""Momentum's tokens: one alone, the pool, and one in flight to a combo."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from pygame import FRect, Vector2

from components.momentum import Token
from game.ui.battle.mechanics.widget import Moment, Widget
from game.ui.battle.shared.motion import LUNGE_TIME, is_calm, paint_floater, rise
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.easing import ease
from game.ui.kit.palette import DIM, EDGE, ENEMY, INK, MOMENTUM, TEXT, side_color
from game.ui.kit.units import paint_face, paint_side_sign
from systems.core.events import Event
from systems.core.units import NamedUnit
from systems.mechanics.momentum import MomentumCleared, MomentumMade, MomentumSpent, without, written
from systems.zobo.board import GridUnit

COMBO_TIME = 0.8


def paint_token(canvas: Canvas, kind: str, x: float, y: float, radius: float, lit: bool = True) -> None:
    color = MOMENTUM[kind] if lit else "#66728c"
    canvas.disc(x, y, radius, INK, color, 1.5)
    canvas.icon(kind, x, y, radius * 1.2, color)


def paint_momentum(
    canvas: Canvas,
    rect: FRect,
    pool: Sequence[Token],
    units: Mapping[str, NamedUnit],
    could_use: Callable[[Token], Sequence[NamedUnit]],
) -> None:
    canvas.panel(rect)
    canvas.text("MOMENTUM", rect.x + 12, rect.y + 14, 13, DIM, "display")
    canvas.text("clears at round end", rect.right - 10, rect.y + 14, 13, DIM, align=1)
    tokens = sorted(pool, key=lambda token: token.side != "player")[:10]
    if not tokens:
        canvas.text(
            "Abilities leave it here for allies' combos.", rect.centerx, rect.y + 56, 13, DIM, align=0.5
        )
    pitch = min(64, (rect.width - 12) / max(1, len(tokens)))
    for place, token in enumerate(tokens):
        x, users = rect.x + 6 + (place + 0.5) * pitch, could_use(token)
        if place and token.side != tokens[place - 1].side:
            canvas.fill(FRect(x - pitch / 2, rect.y + 28, 1, 62), EDGE)
        paint_token(canvas, token.kind, x, rect.y + 41, min(14, pitch / 2 - 1))
        if token.side == "enemy":
            paint_side_sign(canvas, token.side, x, rect.y + 26)
        name = written(token.kind, token.bonus).title()
        label = name if pitch > 44 else f"+{token.bonus}" if token.bonus else ""
        canvas.text(
            label, x, rect.y + 64, 12, ENEMY if token.side == "enemy" else TEXT, "medium", 0.5, room=pitch
        )
        faces = users[: int(pitch // 19)]
        for number, unit in enumerate(faces):
            at = FRect(x + (number - len(faces) / 2) * 19 + 1, rect.y + 74, 17, 17)
            paint_face(canvas, unit.identity, at, side_color(unit.side))
        who = (
            f"{', '.join(unit.name for unit in users)} could combo with it."
            if users
            else "Nobody left to act can use it."
        )
        tip = f"{name}, from {units[token.maker].name}\n{who}"
        canvas.targets.append(Target(f"token:{place}", FRect(x - pitch / 2, rect.y + 25, pitch, 68), tip=tip))


def paint_combo(canvas: Canvas, token: Token, start: Point, goal: Point, area: FRect, age: float) -> None:
    """The token flies from the pool to whoever spends it."""
    if not 0 <= (share := age / COMBO_TIME) < 1:
        return
    color = MOMENTUM[token.kind]
    if not is_calm():
        _paint_flight(canvas, token, start, goal, share)
    if share > 0.35:
        text = f"{token.kind.upper()} COMBO{f' +{token.bonus}' if token.bonus else ''}"
        paint_floater(
            canvas, text, color, token.kind, goal[0], goal[1] - 96 - rise(share), 32, share * 0.9, area
        )


def _paint_flight(canvas: Canvas, token: Token, start: Point, goal: Point, share: float) -> None:
    color = MOMENTUM[token.kind]
    for lag, size in ((0.1, 20), (0.05, 28), (0, 44)):
        x, y = Vector2(start).lerp(goal, ease((share - lag) * 2.4))
        canvas.glow(x, y, size * 1.6, color, 0.8)
    if share < 0.5:
        canvas.disc(x, y, 22, INK, color, 2.5)
        canvas.icon(token.kind, x, y, 26, color)
    else:
        canvas.glow(*goal, 130, color, 0.7)


class MomentumWidget(Widget):
    durations = ((MomentumSpent, COMBO_TIME), (MomentumMade, LUNGE_TIME))
    instant = (MomentumMade, MomentumSpent, MomentumCleared)

    def describe(self, unit: NamedUnit, round_number: int) -> Iterator[tuple[str, str]]:
        if isinstance(unit, GridUnit) and (combo := unit.sheet.combo):
            spends = (
                f"{combo.name} spends an ally's {(combo.needs or 'momentum').title()} for +{combo.damage}"
            )
            yield "Momentum", f"Hits leave {unit.sheet.makes.title()}. {spends}. {combo.text}".strip()

    def follow_fight(self, event: Event, moment: Moment) -> None:
        if pool := moment.momentum:
            match event:
                case MomentumMade():
                    pool.tokens += (event.token,)
                case MomentumSpent():
                    pool.tokens = without(pool.tokens, event.token)
                case MomentumCleared():
                    pool.tokens = ()
