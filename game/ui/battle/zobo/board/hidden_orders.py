"""The overlay of hidden orders: which are queued, and how they look on the board."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from components.grid import Plan, Square
from game.battle import Answer
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Ghost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.layers import Layer
from game.ui.battle.zobo.board.legend import Key
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import INK, TEXT, side_color
from game.ui.kit.widgets import pill
from systems.zobo.board import GridUnit
from systems.zobo.geometry import covered
from systems.zobo.legality import ability_of
from systems.zobo.notation import parse
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks
from systems.zobo.walking import at_step, track


def last_orders(answers: Sequence[Answer], units: Iterable[GridUnit]) -> dict[str, Plan]:
    """The latest plan of each unit. No side's picture has those of the insane, but the answers do."""
    wanted, plans = {unit.id: unit for unit in units}, {}
    for answer in reversed(answers):
        if answer.kind == "turn" and (unit := wanted.pop(answer.unit, None)):
            plans[unit.id] = _with_skills_apart(unit, parse(answer.order))
        if not wanted:
            break
    return plans


def _with_skills_apart(unit: GridUnit, plan: Plan) -> Plan:
    """The rules have taken it already, so its budget is not checked again."""
    steps = (*plan.skills, *plan.steps)
    free = [step for step in steps if step.kind == "use" and ability_of(unit.sheet, step).kind == "skill"]
    return Plan(tuple(step for step in steps if step not in free), tuple(free), plan.escape)


class OrdersLayer(Layer):
    """Plans as they were given, at step `first`. Like tells, they suppose nobody in the way."""

    fills = True

    def __init__(
        self, start: GridObservation, plans: Mapping[str, Plan], first: int, drawn: Mapping[str, Square]
    ) -> None:
        """A unit that will not be where it is `drawn` has a ghost."""
        signs = (("attack", TEXT, "next strikes in step"),)
        super().__init__(Key("HIDDEN ORDERS", TEXT, signs if plans else (("", TEXT, "none are queued"),)))
        self._units, self._first = start.units, max(1, first)
        self.tracks: dict[str, list[Square]] = {}
        # By unit, the steps in which it strikes each area.
        self.swings: dict[str, dict[tuple[Square, ...], list[int]]] = {}
        for name, plan in plans.items():
            unit = start.units[name]
            squares = self.tracks[name] = track(start.rows, unit, plan.steps)
            areas = self.swings[name] = defaultdict(list)
            for step, direction, attack, _, _ in planned_attacks(unit, plan.steps):
                area = covered(start.rows, squares[step], unit.sheet.size, direction, attack.reach)
                if area and step >= first and step not in areas[area]:
                    areas[area].append(step)
        places = {name: at_step(squares, self._first) for name, squares in self.tracks.items()}
        self.ghosts = [
            Ghost(start.units[name], at, side_color(start.units[name].side), 0.75)
            for name, at in places.items()
            if at != drawn.get(name, at)
        ]

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        for name, areas in self.swings.items():
            color = side_color(self._units[name].side)
            for area, steps in areas.items():
                if self._first in steps:
                    marks.paint_area(canvas, camera, area, color, 0.3)
                marks.paint_outline(canvas, camera, area, color, 2 if self._first in steps else 1)
        for name, squares in self.tracks.items():
            unit = self._units[name]
            way = marks.centred(unit, squares[self._first - 1 :])
            marks.paint_way(canvas, camera, way, side_color(unit.side), 3)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        size = marks.label_size(camera) - 2
        # The next strike on each square, and whose it is.
        tags: dict[Square, list[tuple[int, str]]] = defaultdict(list)
        for name, areas in self.swings.items():
            for area, steps in areas.items():
                if steps:
                    tags[area[0]].append((steps[0], name))
        for square, found in tags.items():
            (step, name), (x, y) = min(found), camera.point(square[0] + 0.5, square[1] + 0.8)
            pill(canvas, str(step), x, y, side_color(self._units[name].side), INK, size, "attack", INK)
