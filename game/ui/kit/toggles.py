"""Small controls that are on or off. What is on is filled, so that it shows without its colour."""

from pygame import FRect

from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.fonts import Face
from game.ui.kit.palette import BACKGROUND, BUTTON, DIM, EDGE, FAINT, GOLD, INK, PANEL, RAISED, TEXT
from game.ui.kit.widgets import Command, keycap

_LIT_CARD = "#3b3a3c"


def chip(
    canvas: Canvas, target: Target, label: str, lit: bool, color: str = GOLD, size: float = 14,
    face: Face = "medium", icon: str = "",
) -> None:  # fmt: skip
    """One of a row of choices. An icon stands above the label."""
    rect, ink = target.rect, INK if lit else FAINT if target.refusal else TEXT
    canvas.box(rect, color if lit else PANEL if target.refusal else BUTTON, color if lit else EDGE, 4)
    if icon:
        canvas.icon(icon, rect.centerx, rect.y + 14, 16, ink)
    y = rect.bottom - 11 if icon else rect.centery
    canvas.text(label, rect.centerx, y, size, ink, face, 0.5, rect.width - 4)
    canvas.targets.append(target)


def tick_box(
    canvas: Canvas, x: float, y: float, ticked: bool, greyed: bool = False, radius: float = 3
) -> None:
    color = FAINT if greyed else GOLD
    edge = color if ticked else EDGE if greyed else DIM
    canvas.box(FRect(x - 9, y - 9, 18, 18), color if ticked else BACKGROUND, edge, radius)
    if ticked:
        canvas.icon("check", x, y, 13, INK)


def card_panel(canvas: Canvas, rect: FRect, lit: bool, cut: float = 9, edge: str = "") -> None:
    """The ground of one card among several. The chosen one has the heavier frame."""
    canvas.panel(rect, edge or (GOLD if lit else EDGE), _LIT_CARD if lit else RAISED, PANEL, cut, 1 + lit)


def empty_slot(canvas: Canvas, rect: FRect, command: Command, color: str, indent: float) -> None:
    """A button at the end of a list, which adds to it. Its label is in line with the names at `indent`."""
    canvas.box(rect, RAISED, color, 5, 1.2, 0.6, dashed=True)
    canvas.icon("plus", rect.x + indent / 2 - 1, rect.centery, 16, color)
    room = rect.width - indent - keycap(canvas, command.key_name, rect.right - 10, rect.centery) - 14
    canvas.text(command.label, rect.x + indent, rect.centery, 15, TEXT, "medium", room=room)
    canvas.targets.append(command.target(rect))
