"""The worst case on a hero's card: a chip beside each bar, and the words behind it."""

from collections.abc import Iterator

from pygame import FRect

from game.ui.battle.zobo.prediction.stakes import Stake
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, INK, MADNESS, TEXT, WOUND, mix
from systems.zobo.bounds.danger import Risk

WIDTH = 62
_MOST_NAMED = 5


def chip_text(stake: Stake, mind: bool) -> str:
    """Of its SP, or else its HP. Empty if there is nothing to add to the bar's own figures."""
    told, worst = stake.told, stake.worst
    if stake.is_grave[mind]:
        return "insanity?" if mind else "may die"
    if loss := worst.sp if mind else worst.hp:
        return f"worst −{loss}{'?' if stake.doubt else ''}"
    is_safe = not (mind or worst.sp or told.tolls)
    if is_safe and stake.reprieve:
        return "in a tell"
    return ("safe?" if stake.doubt else "safe") if is_safe else ""


def paint_chip(canvas: Canvas, rect: FRect, stake: Stake, mind: bool) -> None:
    told, worst, text = stake.told, stake.worst, chip_text(stake, mind)
    if stake.is_grave[mind]:
        # It is filled in only if the told attacks are enough.
        color = MADNESS if mind else ALARM
        is_told = told.may_go_insane if mind else told.may_die
        canvas.box(rect, (mix(MADNESS, INK, 0.55) if mind else WOUND) if is_told else INK, color, 3)
        sign = 0 if mind else 12
        if sign:
            canvas.icon("skull", rect.x + 9, rect.centery, 11, TEXT if is_told else color)
        middle, room = rect.centerx + sign / 2, rect.width - sign - 4
        canvas.text(text, middle, rect.centery, 12, TEXT if is_told else color, "medium", 0.5, room=room)
    elif text:
        is_more = worst.sp > told.sp if mind else worst.hp > told.hp
        color = GOLD if is_more or stake.reprieve else DIM if worst.hp or worst.sp else ALLY
        canvas.text(text, rect.right - 2, rect.centery, 12, color, "medium", 1, room=rect.width - 2)


def paint_exposed(canvas: Canvas, gauge: FRect, value: int, most: int, told: int, worst: int) -> None:
    """Dims the part of a bar that only the worst case would take."""
    inner = gauge.inflate(-2, -2)
    start, end = (inner.width * max(0, value - loss) / max(1, most) for loss in (worst, told))
    if end - start >= 1:
        canvas.fill(FRect(inner.x + start, inner.y, end - start, inner.height), INK, 0.5)


def _loss(hp: int, sp: int) -> str:
    return " and ".join(f"{amount} {bar}" for amount, bar in ((hp, "HP"), (sp, "SP")) if amount) or "nothing"


def _sources(risk: Risk, limit: str = "") -> Iterator[str]:
    tolls = [toll for toll in risk.tolls if toll.hp or toll.sp]
    for toll in tolls[:_MOST_NAMED]:
        yield f"• {toll.name}: {limit}{_loss(toll.hp, toll.sp)}"
    if tolls[_MOST_NAMED:]:
        yield f"• and {len(tolls) - _MOST_NAMED} more"


def worst_case_tip(name: str, stake: Stake) -> str:
    told, worst = stake.told, stake.worst
    fates = [text for text, may in (("die", worst.may_die), ("go insane", worst.may_go_insane)) if may]
    lines = [
        f"Worst case for {name}",
        f"Told: loses {_loss(told.hp, told.sp)}.",
        *_sources(told),
        f"At worst: loses {_loss(worst.hp, worst.sp)}{', and could ' if fates else ''}{' or '.join(fates)}.",
        *_sources(worst, "up to "),
        "That is if all that is hidden goes badly." if worst[:2] != told[:2] else "",
        stake.reprieve,
        f"But {stake.doubt}." if stake.doubt else "",
    ]
    return "\n".join(filter(None, lines))
