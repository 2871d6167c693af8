"""Keeps a copy of an observation up to date from a fight's events alone."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from components.effects import Applied, Passive, Status, StatusBook
from components.grid import FLOOR, Direction, Terrain, Tile
from game.errors import ScenarioError
from game.history.branch import Branch
from game.load.spare_entries import with_entry
from game.rulings.entries import part_of
from game.scenario.scenario import Scenario
from game.ui.battle.shared.spawns import add_if_spawned
from systems.core import events as core
from systems.effects.passives import active, age_statuses, stacked
from systems.mechanics.sanity import WentInsane
from systems.objectives import events as goals
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.geometry import facing
from systems.zobo.observation import GridObservation
from systems.zobo.phases import in_form
from systems.zobo.terrain import FLOOR_TILE, add_tiles, age_tiles, set_terrain_hp, set_tiles, tile_named
from systems.zobo.tiles import take_footing

# The ways of moving that are a unit's own doing.
WILLED = ("walk", "dodge", "dash", "leap")


class Follower:
    def __init__(self, start: GridObservation, scenario: Scenario | None) -> None:
        """With no scenario it cannot add a spawned unit."""
        self.picture, self._scenario = start.copy(), scenario
        # Until something else acts in a step, whoever collides has charged.
        self._is_moving = False
        # The counted passives that the end of this turn has reached. Their timers show it as the next begins.
        self._ticked: list[tuple[str, str]] = []

    def follow(self, event: core.Event) -> None:
        picture = self.picture
        if self._scenario and isinstance(event, core.Spawned) and event.unit not in picture.units:
            add_if_spawned(picture.units, self._scenario, event)
        if isinstance(event, grid.TilesChanged) and all(t.id != event.tile for t in picture.terrain.tiles):
            add_tiles(picture.terrain, self._ruled_in(event))
        if isinstance(event, grid.StepBegan | grid.StepsEnded | grid.Attacked | grid.TileTriggered):
            self._is_moving = isinstance(event, grid.StepBegan)
        self._follow_timers(event)
        _follow_field(picture, event)
        _follow_goals(picture, event)
        if unit := picture.units.get(getattr(event, "unit", "")):
            self._follow_deeds(unit, event)
            self._follow_state(unit, event)
        if isinstance(event, grid.TilesChanged | grid.TerrainBroke):
            for each in picture.on_field():
                take_footing(picture.terrain, each)
        elif unit and isinstance(event, grid.Moved | grid.Arrived | grid.FormChanged):
            take_footing(picture.terrain, picture.units[unit.id])

    def _ruled_in(self, event: grid.TilesChanged) -> tuple[Tile, ...]:
        """A tile that a ruling took from the catalog. If that has lost it since, a plain one stands in."""
        plain = Tile(event.tile, event.name, "?", "?", FLOOR)
        with suppress(ScenarioError):
            if self._scenario and (
                terrain := part_of(with_entry(self._scenario, "tile", event.tile), Terrain)
            ):
                return (*terrain.tiles, plain)
        return (plain,)

    def _follow_timers(self, event: core.Event) -> None:
        if isinstance(event, grid.StepsEnded):
            self._ticked = self._counted("turn-end")
        elif isinstance(event, grid.TurnBegan):
            for name, key in (*self._ticked, *self._counted("turn-start")):
                held = self.picture.units[name].passives
                held.counts = tuple({**dict(held.counts), key: dict(held.counts).get(key, 0) + 1}.items())
            self._ticked = []

    def _counted(self, moment: str) -> list[tuple[str, str]]:
        return [
            (unit.id, passive.key)
            for unit in self.picture.on_field()
            for passive in active(unit)
            if passive.when == moment and (passive.once or passive.every > 1)
        ]

    def _follow_deeds(self, unit: GridUnit, event: core.Event) -> None:
        match event:
            case grid.Moved():
                unit.pos.at = event.to
                if event.manner in WILLED:
                    for each in (unit, *self._parts_of(unit)):
                        each.pos.facing = course_of(event)
            case grid.Collided():
                if self._is_moving and any(ability.impact for ability in unit.sheet.abilities):
                    unit.pos.facing = event.direction
            case grid.WoundUp():
                unit.ready.charges = event.charges
            case grid.Attacked():
                unit.ready.charges = event.charges
                abilities = unit.sheet.abilities + unit.sheet.mad_abilities
                if all(a.aimed for a in abilities if a.attack and a.attack.name == event.name):
                    unit.pos.facing = event.direction

    def _follow_state(self, unit: GridUnit, event: core.Event) -> None:
        match event:
            case core.BarsChanged():
                unit.health.hp = event.hp
            case core.StatusGained():
                others = (a for a in unit.statuses if a.status.id != event.status)
                unit.passives.statuses = (*others, Applied(self._status(event), event.turns))
                if unit.stunned:
                    unit.queue.tells = ()
            case core.StatusLost():
                unit.passives.statuses = tuple(a for a in unit.statuses if a.status.id != event.status)
            case core.Fell():
                unit.presence.state, unit.passives.statuses = "dead", ()
            case WentInsane():
                unit.queue.tells = ()
            case grid.Endured():
                unit.health.hp = 1
            case grid.Summoned() | core.Spawned():
                unit.ready.arrives = self.picture.turn + 1
            case grid.Arrived():
                unit.presence.state, unit.pos.at = "ok", event.at
            case grid.Escaped():
                unit.presence.state = "escaped"
            case grid.PhaseBegan() if unit.phases:
                unit.phases.begun = event.phase - 1
            case grid.FormChanged() if unit.phases:
                unit.phases.taken = event.phase - 1
                self.picture.units[unit.id] = in_form(unit, event.phase)

    def _parts_of(self, owner: GridUnit) -> list[GridUnit]:
        return [unit for unit in self.picture.units.values() if unit.sheet.part_of == owner.id]

    def _status(self, event: core.StatusGained) -> Status:
        parts = (part for entity in self._scenario.entities for part in entity) if self._scenario else ()
        book = next((part for part in parts if isinstance(part, StatusBook)), self.picture.statuses)
        plain = Status(event.status, event.harmful, Passive(event.status, event.name))
        return stacked(next((each for each in book.statuses if each.id == event.status), plain), event.stacks)


def take_back_rulings(
    picture: GridObservation, events: Sequence[core.Event], branch: Branch, at: int
) -> None:
    """A picture is taken once a decision's rulings are made. This undoes them, to be seen as they come.

    `at` is the position in the branch at which the events begin.
    """
    opening = takewhile(
        lambda e: not isinstance(e, grid.StepBegan | grid.StepsEnded | grid.TurnBegan), events
    )
    if not any(isinstance(event, core.Ruled) for event in opening) or branch.events[at : at + 1] != [
        events[0]
    ]:
        return
    with branch.new_battle() as battle:
        branch.rewind(battle, branch.mark_at(at))
        follower = Follower(battle.observe(None), branch.scenario)
        for event in branch.events[len(battle.events) : at]:
            follower.follow(event)
    earlier, picture.terrain = follower.picture.units, follower.picture.terrain
    for unit in picture.units.values():
        if was := earlier.get(unit.id):
            unit.pos, unit.presence, unit.health, unit.passives = (
                was.pos,
                was.presence,
                was.health,
                was.passives,
            )
        else:
            unit.presence.state = "waiting"


def course_of(move: grid.Moved) -> Direction:
    return facing(move.to[0] - move.start[0], move.to[1] - move.start[1])


def _follow_field(picture: GridObservation, event: core.Event) -> None:
    terrain = picture.terrain
    match event:
        case grid.TurnBegan():
            picture.clock.turn = event.turn
        case grid.StepsEnded():
            age_tiles(terrain)
            for unit in picture.on_field():
                age_statuses(unit)
        case grid.TerrainHit():
            set_terrain_hp(terrain, event.at, event.hp)
        case grid.TilesChanged():
            set_tiles(terrain, event.squares, tile_named(terrain, event.tile))
        case grid.TerrainBroke():
            set_tiles(terrain, [event.at], tile_named(terrain, FLOOR_TILE))


def _follow_goals(picture: GridObservation, event: core.Event) -> None:
    goals.follow(picture.progress, event)
    if isinstance(event, goals.GoalMet) and event.kind == "bonus":
        picture.progress.bonus += (picture.objectives.goals[event.goal - 1].id,)
