"""What one side may see of a grid fight. The window, the preview and the AI all start from this."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from components.effects import Effect, StatusBook
from components.grid import Clock, GridRules, Plan, Queue, Tell, Terrain
from components.momentum import Momentum
from components.objectives import Objectives, Progress
from components.units import ON_FIELD, Side
from systems.core.snapshots import detached
from systems.core.world import World
from systems.objectives.judging import objectives_of
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import Rows
from systems.zobo.readiness import is_due
from systems.zobo.tells import guess_plan, limbs_of, stops_of


class Rolling(Struct, frozen=True):
    """An effect that waits for a typed die."""

    label: str
    effect: Effect
    target: str | None
    rolled: tuple[int, ...]


class GridObservation(Struct):
    """Copies of the fight's own components, less hidden queues, later arrivals and the dice."""

    rules: GridRules
    terrain: Terrain
    clock: Clock
    units: dict[str, GridUnit]
    momentum: Momentum = field(default_factory=Momentum)
    rolling: Rolling | None = None
    objectives: Objectives = field(default_factory=Objectives)
    progress: Progress = field(default_factory=Progress)
    statuses: StatusBook = field(default_factory=StatusBook)

    @property
    def turn(self) -> int:
        return self.clock.turn

    @property
    def rows(self) -> Rows:
        return self.terrain.rows

    @property
    def tells(self) -> list[Tell]:
        return [tell for unit in self.on_field("enemy") for tell in unit.queue.tells]

    def on_field(self, side: Side | None = None) -> list[GridUnit]:
        if side is None:
            return [u for u in self.units.values() if u.presence.state in ON_FIELD]
        return [u for u in self.units.values() if u.side == side and u.presence.state in ON_FIELD]

    def copy(self) -> "GridObservation":
        copy = detached(self)
        copy.units = {name: detached(unit) for name, unit in self.units.items()}
        return copy

    def supposing(
        self, plans: Mapping[str, Plan | None], tells: Mapping[str, tuple[Tell, ...]] = {}
    ) -> "GridObservation":
        """With other plans or tells for some units. The rest is shared, not copied."""
        units = dict(self.units)
        for name in (*plans, *tells):
            queue = units[name].queue
            queue = Queue(plans.get(name, queue.plan), tells.get(name, queue.tells))
            units[name] = replace(units[name], queue=queue)
        return replace(self, units=units)


def _is_known_to(rules: GridRules, unit: GridUnit, side: Side | None) -> bool:
    is_shown = unit.side == side or (rules.tells == "all" and unit.side == "enemy")
    return is_shown and unit.presence.state == "ok"


def _live(world: World, units: dict[str, GridUnit]) -> GridObservation:
    board = world.index(Board)
    momentum = next((pools for _, (pools,) in world.get_components(Momentum)), Momentum())
    seen = GridObservation(board.rules, board.terrain, board.clock, units, momentum, _rolling(world, board))
    seen.statuses = world.only(StatusBook)
    if objectives := world.index(objectives_of):
        seen.objectives, seen.progress = objectives, world.only(Progress)
    return seen


def observe(world: World, side: Side | None) -> GridObservation:
    """With no side, what an onlooker may see."""
    seen = _live(world, world.index(Board).by_id).copy()
    for unit in seen.units.values():
        if not _is_known_to(seen.rules, unit, side):
            unit.queue = Queue(tells=unit.queue.tells)
        if unit.ready.arrives and not is_due(unit, seen.turn):
            unit.ready.arrives = 0
    return seen


def glance(world: World, side: Side, whole: bool) -> GridObservation:
    """While a unit is asked for its queue: live components, and unless `whole`, no other unit."""
    asked, board = world.flow.pending[0], world.index(Board)
    if asked.kind != "turn":
        return observe(world, side)
    if not whole:
        return GridObservation(board.rules, board.terrain, board.clock, {asked.unit: board.by_id[asked.unit]})
    units = dict(board.by_id)
    for unit in board.units:
        if unit.queue.plan is not None and not _is_known_to(board.rules, unit, side):
            units[unit.id] = replace(unit, queue=Queue(tells=unit.queue.tells))
    return _live(world, units)


def _rolling(world: World, board: Board) -> Rolling | None:
    if not world.flow.agenda:
        return None
    task = world.flow.agenda[0]
    target = None if task.target is None else board.by_entity[task.target].identity.id
    return Rolling(task.label, task.effect, target, task.rolled)


def redact(world: World, side: Side) -> None:
    board = world.index(Board)
    step = board.clock.step
    for unit in board.units:
        queue = unit.queue
        if queue.plan is not None and not _is_known_to(board.rules, unit, side):
            queue.plan = guess_plan(
                board.terrain.rows,
                unit.pos.at,
                unit.sheet,
                queue.tells,
                step,
                stops_of(unit, parts := board.parts.get(unit.id, ())),
                limbs_of(unit, parts),
                [at for at, stack in board.players_at.items() if stack],
            )
            queue.guessed = True
            # A typed roll can pause a step whose actions have been dealt.
            if all(tell.step != step for tell in queue.tells):
                queue.now = None


def in_play(world: World) -> list[str]:
    return [
        unit.identity.id
        for unit in world.index(Board).units
        if unit.presence.state in ON_FIELD or (unit.presence.state == "waiting" and unit.ready.arrives)
    ]
