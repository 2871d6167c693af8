"""What the player has won of a fight: in brief on its row, and in full in its detail."""

from pygame import FRect

from components.objectives import Goal
from game.progress.model import Record
from game.scenario.scenario import Scenario
from game.ui.battle.scene.briefing import goals_of
from game.ui.battle.shared.records import turns_in_words
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, DIM, FAINT, GOLD, INK, TEXT
from systems.core.text import capitalized, count

_LINE, _COLUMNS = 22, 2
_HELPED = "Helped\nWon with AI plans, hints, retries, edits, typed dice or an easier opponent."


def _bonuses(fight: Scenario) -> list[Goal]:
    return [goal for goal in goals_of(fight) if goal.kind == "bonus"]


def _mark(record: Record) -> tuple[str, str]:
    """An icon and its colour."""
    return ("trophy", GOLD) if record.clean else ("robot", ALLY)


def _bonus_mark(bonus: Goal, record: Record) -> tuple[str, str]:
    """A colour and a word."""
    if record.clean and bonus.id in record.clean.bonuses:
        return GOLD, "Met"
    if record.helped and bonus.id in record.helped.bonuses:
        return ALLY, "Met with help"
    return FAINT, "Not yet met"


def paint_brief(canvas: Canvas, row: FRect, fight: Scenario, record: Record) -> None:
    """In place of the row's second line, for a fight that is won."""
    assert record.best
    icon, color = _mark(record)
    badge = FRect(row.x + 37, row.y + 33, 19, 19)
    canvas.box(badge, color, INK, 9.5, 1.5)
    canvas.icon(icon, *badge.center, 13, INK)
    if fight.is_puzzle:
        words = "Solved" if record.clean else "Solved with help"
    else:
        wins = count(record.count, "win") if record.clean else count(record.count, "helped win")
        words = f"{wins} · best {turns_in_words(record.best.best_turns, fight)}"
    x, y = row.x + 62, row.y + 39
    x += canvas.text(words, x, y, 14, color, "medium", room=182) + 14
    if bonuses := _bonuses(fight):
        colors = [_bonus_mark(bonus, record)[0] for bonus in bonuses]
        met = len(colors) - colors.count(FAINT)
        color = ALLY if ALLY in colors else GOLD if met else DIM
        canvas.icon("star", x, y, 13, color)
        canvas.text(f"{met}/{len(colors)}", x + 9, y, 14, color, "medium")


def _summary(fight: Scenario, record: Record) -> str:
    if fight.is_puzzle:
        return (
            "Solved with no help"
            if record.clean
            else "Solved with help"
            if record.helped
            else "Not yet solved"
        )
    parts = [
        f"{count(wins.count, kind)}, best {turns_in_words(wins.best_turns, fight)}"
        for kind, wins in (("clean win", record.clean), ("helped win", record.helped))
        if wins
    ]
    return " · ".join(parts) or "Not yet won"


def height_of(fight: Scenario) -> int:
    return _LINE * (1 + -(-len(_bonuses(fight)) // _COLUMNS))


def paint_in_full(canvas: Canvas, rect: FRect, fight: Scenario, record: Record) -> None:
    icon, color = _mark(record) if record.best else ("trophy", DIM)
    y = rect.y + _LINE / 2
    canvas.icon(icon, rect.x + 8, y, 16, color if record.best else FAINT)
    used = canvas.text(_summary(fight, record), rect.x + 24, y, 15, color, "medium", room=rect.width - 24)
    if record.helped:
        canvas.tip("helped", FRect(rect.x, rect.y, used + 24, _LINE), _HELPED)
    bonuses = _bonuses(fight)
    width = rect.width / min(_COLUMNS, len(bonuses) or 1)
    for number, bonus in enumerate(bonuses):
        row, column = divmod(number, _COLUMNS)
        cell = FRect(rect.x + column * width, rect.y + (row + 1) * _LINE, width - 8, _LINE)
        color, state = _bonus_mark(bonus, record)
        canvas.icon("star", cell.x + 8, cell.centery, 15, color)
        lead = 30 + canvas.text(
            f"{state}:", cell.x + 24, cell.centery, 14, DIM if color == FAINT else color, "medium"
        )
        text = capitalized(bonus.text)
        used = canvas.text(text, cell.x + lead, cell.centery, 14, TEXT, room=cell.width - lead)
        canvas.tip(f"bonus:{number}", FRect(cell.topleft, (lead + used, _LINE)), f"Bonus\n{text}")
