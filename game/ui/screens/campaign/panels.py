"""Small parts that the campaign's screens share."""

from pygame import FRect

from game.campaign.model.state import Hero
from game.campaign.run.journey import Journey
from game.ui.kit.campaign_art import paint_art
from game.ui.kit.campaign_looks import BAR_COLORS, numbers_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DIM, EDGE, FAINT, GOLD, INK, TEXT
from game.ui.kit.widgets import bar
from game.ui.screens.campaign import words


def paint_bar(
    canvas: Canvas, rect: FRect, name: str, value: int, maximum: int, is_idle: bool = False
) -> None:
    canvas.text(name.upper(), rect.x, rect.centery, 12, FAINT if is_idle else DIM, "medium")
    track = FRect(rect.x + 24, rect.centery - 4, rect.width - 80, 9)
    bar(canvas, track, value, maximum, EDGE if is_idle else BAR_COLORS[name])
    color = ALARM if value * 4 < maximum and name in ("hp", "sp") else TEXT
    canvas.text(
        f"{value}/{maximum}", rect.right, rect.centery, 13, FAINT if is_idle else color, "medium", 1, 54
    )


def paint_lanterns(canvas: Canvas, journey: Journey, right: float, y: float) -> float:
    """Returns the width that they take."""
    lit = journey.run.lanterns
    shown = min(12, max(lit, journey.difficulty.lanterns))
    for number in range(shown):
        x = right - (shown - number - 0.5) * 24
        paint_art(canvas, "life-lantern" if number < lit else "dead-lantern", x, y, 30)
    width, due, owed = shown * 24.0, journey.house.deaths_a_lantern, journey.run.deaths_owed
    tip = f"Lanterns: {lit}\n{words.lantern_rule(journey.house)}"
    if due > 1 and lit > 1:
        color = ALARM if owed else DIM
        width += 6 + canvas.text(f"{owed}/{due}", right - width - 6, y + 1, 14, color, "medium", 1) + 20
        canvas.icon("skull", right - width + 8, y, 16, color)
        tip += f"\nDeaths towards the next: {owed} of {due}."
    canvas.tip("lanterns", FRect(right - width, y - 15, width, 30), tip)
    return width


def suit_tip(journey: Journey, hero: Hero) -> str:
    suit = journey.file.suit[hero.suit]
    return words.lines(
        f"{suit.name}, level {hero.suit_level}",
        words.resistances(hero.resist),
        numbers_of(suit),
        suit.text,
        words.SUIT_RULE,
    )


def paint_heading(
    canvas: Canvas,
    inside: FRect,
    kind: str,
    icon: str,
    color: str,
    title: str,
    text: str,
    most: int = 4,
    size: int = 16,
) -> float:
    """A label, a title and a few lines. Returns where they end."""
    canvas.disc(inside.x + 22, inside.y + 24, 22, INK, color, 2)
    canvas.icon(icon, inside.x + 22, inside.y + 24, 24, color)
    canvas.text(kind.upper(), inside.x + 56, inside.y + 8, 13, color, "display", room=inside.width - 56)
    canvas.text(title, inside.x + 56, inside.y + 33, 26, TEXT, "display", room=inside.width - 56)
    return inside.y + 60 + canvas.paragraph(text, inside.x, inside.y + 58, inside.width, size, most=most)


def paint_aside(canvas: Canvas, inside: FRect, title: str, *paragraphs: str) -> None:
    """A rule, told where it matters."""
    canvas.text(title.upper(), inside.x, inside.y + 10, 14, GOLD, "display", room=inside.width)
    y = inside.y + 28
    for text in filter(None, paragraphs):
        if (most := int((inside.bottom - y) // 20)) > 0:
            y += canvas.paragraph(text, inside.x, y, inside.width, 16, DIM, most) + 8
