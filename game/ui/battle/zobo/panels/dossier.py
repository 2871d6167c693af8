"""The panel about the monster that is pointed at: its attacks' shapes, and what is known of its habit."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from components.grid import FLOOR, Attack, Size, Square
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.wording import is_told
from game.ui.battle.zobo.prediction.habits import habit_lines, watched
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.palette import BACKGROUND, DAMAGE, DIM, EDGE, ENEMY, GOLD, TEXT
from game.ui.kit.units import paint_name
from systems.core.text import count, titled
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body, covered, lanes
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import cooldowns

_HEAD, _ROW, _TALLEST_ROW, _HABIT_SIZE = 28, 32, 52, 13


class Threat(NamedTuple):
    """One way in which a monster hurts, as it is drawn."""

    attack: Attack
    # For a body at (0, 0) that faces right.
    squares: tuple[Square, ...]
    is_told: bool
    remark: str


def _shape(attack: Attack, size: Size) -> tuple[Square, ...]:
    """Asked of the rules, in an empty room."""
    reach = attack.reach
    far = max([reach.range, *(abs(n) for offset in reach.offsets for n in offset)])
    room = (FLOOR * (2 * far + size[0]),) * (2 * far + size[1])
    return tuple((x - far, y - far) for x, y in covered(room, (far, far), size, "right", reach))


def threats_of(seen: GridObservation, unit: GridUnit) -> Iterator[Threat]:
    sheet, weapon, cooling = unit.sheet, unit.sheet.weapon, cooldowns(unit, seen.turn)

    def entry(attack: Attack, *remarks: str, squares: Sequence[Square] = (), can_tell: bool = True) -> Threat:
        shows = seen.rules.tells if can_tell and unit.state == "ok" else "none"
        remarks += ("hits allies" if attack.reach.friendly_fire else "", titled(None, attack.leaves))
        remarks += tuple(effect.describe() for effect in attack.effects)
        return Threat(
            attack,
            tuple(squares) or _shape(attack, sheet.size),
            is_told(attack, shows),
            next(filter(None, remarks), ""),
        )

    if sheet.max_attacks and sheet.actions:
        yield entry(weapon.attack, count(weapon.wind_up[0], "Wind Up") if weapon.wind_up[0] else "")
    for special in weapon.specials:
        yield entry(special.attack, f"one swing in {special.every}", can_tell=False)
    for ability in sheet.abilities:
        wait = f"in {count(cooling[ability.id], 'turn')}" if ability.id in cooling else ""
        if ability.attack:
            winds = count(ability.wind_up, "Wind Up") if ability.wind_up else ""
            yield entry(ability.attack, wait, winds, can_tell=ability.kind == "attack")
        elif ability.impact:
            lane = [at for line in lanes((0, 0), sheet.size, "right", ability.distance) for at in line]
            yield entry(ability.impact, wait, "a charge", squares=lane)


def _paint_diagram(canvas: Canvas, rect: FRect, threat: Threat, size: Size) -> None:
    own = body((0, 0), size)
    xs, ys = zip(*own, *threat.squares, strict=True)
    columns, rows = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    cell = min(10, (rect.width - 2) / columns, (rect.height - 2) / rows)
    cell = int(cell) if cell >= 3 else cell
    left, top = rect.centerx - cell * (columns / 2 + min(xs)), rect.centery - cell * (rows / 2 + min(ys))
    canvas.fill(rect, BACKGROUND)
    side = cell - 1 if cell >= 3 else max(1, cell)
    for x, y in threat.squares:
        canvas.fill(FRect(left + x * cell, top + y * cell, side, side), DAMAGE[threat.attack.color])
    whole = FRect(left, top, max(2, cell * size[0] - 1), max(2, cell * size[1] - 1))
    canvas.box(whole, DIM, radius=min(whole.size) / 2)


def _paint_threat(canvas: Canvas, rect: FRect, threat: Threat, size: Size) -> None:
    attack, is_wide = threat.attack, rect.width > 150
    diagram = FRect(rect.x, rect.y + 1, 56 if is_wide else 34, rect.height - 3)
    _paint_diagram(canvas, diagram, threat, size)
    x, upper, lower = diagram.right + 5, rect.centery - 8, rect.centery + 7
    sign, color = ("told", DIM) if threat.is_told else ("no tell", GOLD)
    used = canvas.text(sign, rect.right, upper, 12, color, "medium", 1) + 4 if is_wide else 0
    canvas.text(attack.name, x, upper, 13, TEXT, "medium", room=rect.right - x - used)
    canvas.icon(attack.color, x + 5, lower, 11, DAMAGE[attack.color])
    x += 17 + canvas.text(str(attack.damage), x + 12, lower, 13, TEXT, "medium")
    remark = canvas.fitting((threat.remark if is_wide else sign,), rect.right - x, 12)
    canvas.text(remark, x, lower, 12, DIM if is_wide else color)


def paint_dossier(
    canvas: Canvas, rect: FRect, unit: GridUnit, threats: Sequence[Threat], habit: Sequence[str]
) -> None:
    canvas.panel(rect.inflate(0, -1), ENEMY)
    inner = rect.inflate(-18, -8)
    used = canvas.text(f"{unit.hp} / {unit.max_hp}", inner.right, rect.y + 16, 14, TEXT, "medium", 1)
    paint_name(canvas, unit.name, inner.x, rect.y + 16, 15, ENEMY, inner.width - used - 6)
    # The attacks keep two rows at least, and the habit's oldest turns give way.
    line = leading(_HABIT_SIZE)
    most = int((inner.height - _HEAD - min(2, len(threats)) * _ROW - 22) // line)
    lines = [each for text in habit for each in canvas.wrap(text, inner.width, _HABIT_SIZE)]
    lines = lines if len(lines) <= most else [lines[0], *lines[1 - most :]]
    room = inner.height - _HEAD - 20 - len(lines) * line
    abreast = 1 if len(threats) * _ROW <= room else 2
    shown = threats[: int(room // _ROW) * abreast]
    rows = -(-len(shown) // abreast)
    height, width = min(_TALLEST_ROW, int(room / max(1, rows))), (inner.width + 4) / abreast
    for number, threat in enumerate(shown):
        row, column = divmod(number, abreast)
        place = FRect(inner.x + column * width, rect.y + _HEAD + row * height, width - 4, height)
        _paint_threat(canvas, place, threat, unit.sheet.size)
    y = rect.y + _HEAD + rows * height + 2
    canvas.fill(FRect(inner.x, y, inner.width, 1), EDGE)
    canvas.text("HABIT", inner.x, y + 11, 12, DIM, "display")
    if more := len(threats) - len(shown):
        canvas.text(f"{count(more, 'more attack')} on its sheet", inner.right, y + 11, 12, DIM, align=1)
    for number, text in enumerate(lines):
        canvas.text(text, inner.x, y + 19 + (number + 0.5) * line, _HABIT_SIZE, TEXT, room=inner.width)


class Dossier:
    """It lies over the monsters' cards, or over the forecast if a card is pointed at: never on the board."""

    def __init__(self, scene: BattleHost) -> None:
        self._scene = scene
        self._key: object = None
        # What it says, while it shows.
        self.threats: Sequence[Threat] = ()
        self.habit: Sequence[str] = ()

    def paint(
        self, canvas: Canvas, layout: Layout, seen: GridObservation, unit: GridUnit | None, by_card: bool
    ) -> None:
        scene = self._scene
        if not (unit and unit.side == "enemy" and unit.present and scene.asking):
            self._key, self.threats, self.habit = None, (), ()
            return
        if self._key != (key := (unit.id, unit.hp, unit.state, scene.tree.branch, scene.position)):
            turns = watched(scene.tree.branch.events[: scene.position], unit, seen.turn)
            self._key, self.threats = key, tuple(threats_of(seen, unit))
            self.habit = tuple(habit_lines(unit, turns, "enemy" not in scene.fight.humans))
        rect = layout.forecast if by_card else FRect(layout.enemies.topleft, layout.forecast.size)
        rect = rect if by_card or layout.enemies.height > rect.height + 40 else layout.enemies
        paint = partial(paint_dossier, rect=rect, unit=unit, threats=self.threats, habit=self.habit)
        canvas.baked(scene.regions, "dossier", rect, (key, by_card), paint, floating=True, at_once=True)
