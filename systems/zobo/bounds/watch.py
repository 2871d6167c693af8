"""What may come due as a phase ends: tiles that end, a boss's phases, triggers and goals."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial

from components.effects import Conditions, Effect
from components.grid import FLOOR, Square
from components.objectives import Objectives, Progress
from systems.core.world import World
from systems.effects.resolver import is_for_group
from systems.objectives.effects import FieldEffect
from systems.objectives.judging import objectives_of
from systems.zobo.bounds.conditions import may_change
from systems.zobo.bounds.hits import Hits
from systems.zobo.bounds.sizes import EffectTask
from systems.zobo.bounds.state import Field
from systems.zobo.damage import threshold
from systems.zobo.terrain import tile_at, tile_named


class Watch:
    """Nothing is certain once any of this may have had effects."""

    def __init__(self, world: World, field: Field, hits: Hits) -> None:
        self._field, self._hits = field, hits
        objectives = world.index(objectives_of)
        self._fired = world.only(Progress).fired if objectives else ()
        self._objectives = objectives = objectives or Objectives()
        field.check_keys(objectives)
        conditions = [goal.conditions for goal in objectives.goals]
        conditions += [trigger.conditions for trigger in objectives.triggers]
        self._held = {each for some in conditions for each in some if each.holds(world)}
        # What has been foreseen, and when.
        self._seen: set[Hashable] = set()
        self._bosses = [unit for unit in field.units if unit.grid_unit.phases]

    def _may_hold(self, conditions: Conditions) -> bool:
        return all(each in self._held or may_change(self._field, each) for each in conditions)

    def end_tiles(self, squares: Iterable[Square]) -> None:
        """These may break or run out."""
        field, terrain = self._field, self._field.board.terrain
        for at in squares:
            for tile in filter(None, (tile_at(terrain, at), *field.laid.get(at, ()))):
                if (
                    tile.passives
                    or (left := tile_named(terrain, tile.becomes)).passives
                    or left.ground != FLOOR
                ):
                    falls = [each for p in tile.passives if p.when == "fall" for each in p.effects]
                    self._fire(falls, tile.name, (at, tile), frozenset({at}))
                    field.stop_after(
                        tile.name, partial(field.may_lay, [at], tile_named(terrain, tile.becomes))
                    )

    def _fire(
        self, effects: Sequence[Effect], name: str, key: Hashable, tile: frozenset[Square] = frozenset()
    ) -> None:
        """A tile's or a trigger's effects. Those of a tile that are for a target go to whoever is on it."""
        field, tasks = self._field, []
        anyone = field.units[0] if tile else next(iter(field.monsters), field.units[0])
        for effect in effects:
            is_for_one = tile and not (is_for_group(effect) or effect.zone or isinstance(effect, FieldEffect))
            targets = [u for u in field.living() if not u.cover.isdisjoint(tile)] if is_for_one else [anyone]
            tasks += [EffectTask(effect, name, anyone, unit, "", None, tile, True) for unit in targets]
        if any(not (isinstance(effect, FieldEffect) or effect.is_for_later) for effect in effects):
            field.lose_track(name)
        self._foresee(tasks, name, key)

    def _foresee(self, tasks: Sequence[EffectTask], cause: str, key: Hashable) -> None:
        if (self._field.step, self._field.is_closing, key) not in self._seen:
            self._seen.add((self._field.step, self._field.is_closing, key))
            self._hits.foresee(tasks, cause, key)

    def check(self) -> bool:
        """Returns whether anything new may have come due."""
        field, seen = self._field, len(self._seen)
        if not (field.worn or self._bosses or self._objectives.goals or self._fired):
            return False
        battered, field.battered = field.battered, set()
        self.end_tiles(sorted(at for at in battered if not field.worn[at].least))
        for unit in self._bosses:
            phases = unit.grid_unit.phases
            assert phases
            for phase in () if unit.dead else phases.later[phases.begun :]:
                if unit.hp.least <= threshold(unit.grid_unit, phase):
                    tasks = [
                        EffectTask(effect, "next phase", unit, unit, "", None) for effect in phase.effects
                    ]
                    self._foresee(tasks, f"{unit.name}'s next phase", (unit, phase.below))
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
                self._fire(trigger.effects, trigger.name, id(trigger))
            waiting = [each for each in waiting if each not in due]
        if any(goal.kind != "bonus" and self._may_hold(goal.conditions) for goal in self._objectives.goals):
            field.over = "an objective may end the fight by then"
        return len(self._seen) > seen
