"""How a fight is shown among others: its face, its facts, its row in the picker and its two teams."""

from pygame import FRect

from game.scenario.scenario import Scenario
from game.ui.battle.scene.briefing import goals_of
from game.ui.battle.shared.objectives import with_usual_win
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, ENEMY, GOLD, HP, PANEL, TEXT, side_color
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import portrait

MOST_FACES = 10
_GRADES = (("Gentle", HP), ("Fair", ALLY), ("Stiff", GOLD), ("Severe", ENEMY), ("Deadly", ALARM))
_NEWCOMER = "The casual AI, which plays like a newcomer, wins"
_MEANINGS = (
    f"{_NEWCOMER} at least 85% of the time.",
    f"{_NEWCOMER} at least 60% of the time.",
    f"{_NEWCOMER} at least 30% of the time.",
    f"{_NEWCOMER} under 30% of the time. The normal AI, which plays soundly, wins over half.",
    f"{_NEWCOMER} under 30% of the time. Even the normal AI, which plays soundly, wins under half.",
)


def chief_foe(fight: Scenario) -> str:
    """The figure that stands for a fight in a list."""
    return max((unit for unit in fight.units if unit.side == "enemy"), key=lambda unit: unit.level).figure


def facts(fight: Scenario) -> str:
    foes = sum(unit.side == "enemy" for unit in fight.units)
    heroes = sum(unit.side == "player" and not unit.npc for unit in fight.units)
    teams = f"{heroes} against {foes}"
    return " · ".join(filter(None, (fight.header.place, teams, "Guided" if fight.header.guide else "")))


def objective(fight: Scenario) -> str:
    """The file's own line, or else its goals."""
    goals = goals_of(fight)
    if fight.header.objective or not goals:
        return fight.header.objective
    wins, losses = (
        ", or ".join(goal.text for goal in with_usual_win(goals) if goal.kind == kind)
        for kind in ("win", "lose")
    )
    return f"{wins} · Lost if: {losses}" if losses else wins


def goal_lines(fight: Scenario) -> str:
    """For a tooltip. Empty if it has no goals."""
    if not (goals := goals_of(fight)):
        return ""
    return "\n".join(("Objectives", *(f"{goal.kind.title()}: {goal.text}" for goal in with_usual_win(goals))))


def grade_name(grade: int) -> str:
    return _GRADES[grade - 1][0]


def grade_tip(fight: Scenario) -> str:
    """Empty if it has no grade."""
    if not (grade := fight.header.difficulty):
        return ""
    meaning = "How hard its idea is to find." if fight.is_puzzle else _MEANINGS[grade - 1]
    return f"{_GRADES[grade - 1][0]}: grade {grade} of {len(_GRADES)}\n{meaning}"


def paint_pips(canvas: Canvas, x: float, y: float, grade: int) -> None:
    color = _GRADES[grade - 1][1]
    for pip in range(len(_GRADES)):
        at = FRect(x + pip * 12, y, 9, 12)
        canvas.box(at, color if pip < grade else PANEL, color if pip < grade else EDGE, 2)


def paint_row(canvas: Canvas, rect: FRect, fight: Scenario, line: str, is_own: bool, chosen: bool) -> None:
    """`line` goes under its title."""
    face, color = FRect(rect.x + 10, rect.y + 8, 40, 40), GOLD if chosen else TEXT
    portrait(canvas, chief_foe(fight), "enemy", face, GOLD if chosen else EDGE)
    canvas.text(fight.title.upper(), rect.x + 62, rect.y + 19, 17, color, "display", room=228)
    canvas.text(line, rect.x + 62, rect.y + 39, 14, DIM, room=224)
    if is_own:
        canvas.icon("person", rect.right - 43, rect.y + 19, 16, ALLY)
        canvas.text("Yours", rect.right - 43, rect.y + 39, 14, ALLY, "medium", 0.5)
    elif grade := fight.header.difficulty:
        word, color = _GRADES[grade - 1]
        paint_pips(canvas, rect.right - 72, rect.y + 13, grade)
        canvas.text(word, rect.right - 43, rect.y + 39, 14, color, "medium", 0.5)


def paint_teams(canvas: Canvas, fight: Scenario, x: float, y: float) -> None:
    teams = {side: [unit for unit in fight.units if unit.side == side] for side in ("player", "enemy")}
    pitch = min(48, 610 / sum(min(len(team), MOST_FACES + 1) for team in teams.values()))
    for side, team in teams.items():
        for unit in team[:MOST_FACES]:
            at, tip = FRect(x, y, pitch - 7, pitch - 7), f"{unit.name}, level {unit.level}"
            paint_face(canvas, unit, at, side_color(side))
            canvas.tip(f"face:{unit.id}", at, tip)
            x += pitch
        if more := len(team[MOST_FACES:]):
            canvas.text(f"+{more}", x, y + pitch / 2 - 3, 14, side_color(side), "medium", room=pitch)
            x += pitch
        if side == "player":
            canvas.text("VS", x + 20, y + pitch / 2 - 3, 17, DIM, "display", 0.5)
            x += 47


def paint_heading(canvas: Canvas, fight: Scenario, panel: FRect, y: float) -> None:
    """Its picture from the top of a panel down to `y`, and then its title and objective."""
    picture = FRect(panel.x + 12, panel.y + 12, 820, y - panel.y - 20)
    view_module(fight.rules).paint_thumbnail(canvas, picture, fight)
    width = canvas.text(fight.title.upper(), panel.x + 20, y + 14, 24, TEXT, "display", room=480)
    used = canvas.text(objective(fight), panel.right - 20, y + 15, 16, GOLD, "medium", 1, 780 - width)
    if goals := goal_lines(fight):
        canvas.tip("objective", FRect(panel.right - 20 - used, y + 4, used, 22), goals)
