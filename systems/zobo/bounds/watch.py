"""What may come due as a phase ends: tiles that end, a boss's phases, triggers and goals."""

from collections.abc import Iterable

from components.effects import Conditions
from components.grid import FLOOR, Square
from components.objectives import Objectives, Progress
from systems.core.world import World
from systems.objectives.judging import objectives_of
from systems.zobo.bounds.conditions import may_change
from systems.zobo.bounds.hits import Hits
from systems.zobo.bounds.limits import require_known
from systems.zobo.bounds.state import Field
from systems.zobo.damage import threshold
from systems.zobo.terrain import tile_at, tile_named


class Watch:
    """None of this is followed. Whatever has effects brings the bounds to their end."""

    def __init__(self, world: World, field: Field, hits: Hits) -> None:
        self._field, self._hits = field, hits
        objectives = world.index(objectives_of)
        self._fired = world.only(Progress).fired if objectives else ()
        self._objectives = objectives = objectives or Objectives()
        require_known(objectives)
        conditions = [goal.conditions for goal in objectives.goals]
        conditions += [trigger.conditions for trigger in objectives.triggers]
        self._held = {each for some in conditions for each in some if each.holds(world)}
        self._bosses = [unit for unit in field.units if unit.grid_unit.phases]

    def _may_hold(self, conditions: Conditions) -> bool:
        return all(each in self._held or may_change(self._field, each) for each in conditions)

    def end_tiles(self, squares: Iterable[Square]) -> None:
        """These may break or run out."""
        terrain = self._field.board.terrain
        for at in squares:
            tile = tile_at(terrain, at)
            if tile and (
                tile.passives or (left := tile_named(terrain, tile.becomes)).passives or left.ground != FLOOR
            ):
                falls = [
                    each for passive in tile.passives if passive.when == "fall" for each in passive.effects
                ]
                self._hits.foresee(falls, tile.name)
                self._field.stop_after(tile.name)

    def check(self) -> None:
        field = self._field
        if not (field.worn or self._bosses or self._objectives.goals or self._fired):
            return
        self.end_tiles(at for at, hp in field.worn.items() if not hp.least)
        for unit in self._bosses:
            phases = unit.grid_unit.phases
            assert phases
            for phase in () if unit.dead else phases.later[phases.begun :]:
                if unit.hp.least <= threshold(unit.grid_unit, phase):
                    self._hits.foresee(phase.effects, f"{unit.name}'s next phase")
        # One may set off another that comes before it.
        waiting = list(zip(self._objectives.triggers, self._fired, strict=True))
        turn = field.board.clock.turn
        while due := [
            (trigger, fired)
            for trigger, fired in waiting
            if (field.is_closing and turn % trigger.every == 0 if trigger.every else not fired)
            and self._may_hold(trigger.conditions)
        ]:
            for trigger, _ in due:
                self._hits.foresee(trigger.effects, trigger.name)
            waiting = [each for each in waiting if each not in due]
        if any(goal.kind != "bonus" and self._may_hold(goal.conditions) for goal in self._objectives.goals):
            field.over = "an objective may end the fight by then"
