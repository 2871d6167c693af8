"""Along the top: the five phases, and the momentum on the table."""

from pygame import FRect

from components.momentum import Token
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALLY, DIM, EDGE, ENEMY, GOLD, INK, MOMENTUM, PANEL, TEXT, side_color
from game.ui.kit.widgets import portrait
from systems.mechanics.momentum import written
from systems.rows.field import Combatant, Field
from systems.rows.legality import PHASE_NAMES


def paint_phases(canvas: Canvas, area: FRect, phase: int | None) -> None:
    width, height = area.width / len(PHASE_NAMES), area.height
    arrow = f"M1 1H{width - 2}L{width + 6} {height / 2}L{width - 2} {height - 1}H1L9 {height / 2}Z"
    for number, name in enumerate(PHASE_NAMES):
        rect, passed = (
            FRect(area.x + number * width, area.y, width + 8, height),
            phase is not None and number < phase,
        )
        canvas.shape(raster.filled(arrow, GOLD if number == phase else PANEL, EDGE, opacity=0.95), rect)
        color = INK if number == phase else DIM if passed else TEXT
        canvas.text(
            name,
            rect.centerx + 7 * passed,
            rect.centery,
            14,
            color,
            "display" if number == phase else "medium",
            0.5,
        )
        if passed:
            canvas.icon("check", rect.x + 19, rect.centery, 11, ALLY)


def could_use(field: Field, token: Token) -> list[Combatant]:
    """The allies with a turn still to come, and an unspent combo for this momentum."""
    return [
        unit
        for unit in field.units.values()
        if unit.side == token.side
        and unit.id != token.maker
        and unit.present
        and unit.id not in field.markers.done
        and any(
            kind == token.kind
            and ability.id not in unit.reserves.comboed
            and unit.dazed == (ability.slot == "dazed")
            for ability in unit.kit.abilities
            for kind, _ in ability.combos
        )
    ]


def paint_token(canvas: Canvas, kind: str, x: float, y: float, radius: float, lit: bool = True) -> None:
    color = MOMENTUM[kind] if lit else "#66728c"
    canvas.disc(x, y, radius, INK, color, 1.5)
    canvas.icon(kind, x, y, radius * 1.2, color)


def paint_momentum(canvas: Canvas, rect: FRect, field: Field) -> None:
    canvas.panel(rect)
    canvas.text("MOMENTUM", rect.x + 12, rect.y + 14, 13, DIM, "display")
    canvas.text("clears at round end", rect.right - 10, rect.y + 14, 13, DIM, align=1)
    tokens = sorted(field.momentum.tokens, key=lambda token: token.side != "player")[:10]
    if not tokens:
        canvas.text(
            "Abilities leave it here for allies' combos.", rect.centerx, rect.y + 56, 13, DIM, align=0.5
        )
    pitch = min(64, (rect.width - 12) / max(1, len(tokens)))
    for place, token in enumerate(tokens):
        x, users = rect.x + 6 + (place + 0.5) * pitch, could_use(field, token)
        if place and token.side != tokens[place - 1].side:
            canvas.fill(FRect(x - pitch / 2, rect.y + 28, 1, 62), EDGE)
        paint_token(canvas, token.kind, x, rect.y + 41, min(14, pitch / 2 - 1))
        name = written(token.kind, token.bonus).title()
        label = name if pitch > 44 else f"+{token.bonus}" * bool(token.bonus)
        canvas.text(
            label, x, rect.y + 64, 12, ENEMY if token.side == "enemy" else TEXT, "medium", 0.5, room=pitch
        )
        faces = users[: int(pitch // 19)]
        for number, unit in enumerate(faces):
            at = FRect(x + (number - len(faces) / 2) * 19 + 1, rect.y + 74, 17, 17)
            portrait(canvas, unit.identity.figure, unit.side, at, side_color(unit.side))
        who = (
            f"{', '.join(unit.name for unit in users)} could combo with it."
            if users
            else "Nobody left to act can use it."
        )
        tip = f"{name}, from {field.units[token.maker].name}\n{who}"
        canvas.targets.append(Target(f"token:{place}", FRect(x - pitch / 2, rect.y + 25, pitch, 68), tip=tip))
