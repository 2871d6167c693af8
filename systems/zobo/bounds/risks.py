"""Reading the heroes' danger off the bounds, a step at a time."""

from collections.abc import Collection

from components.grid import DEBRIS, GAPS, STRUCTURE, WALKABLE, Square
from systems.effects.resolver import audience, is_for_group
from systems.effects.shared import Kill
from systems.zobo.bounds.danger import END_OF_TURN, Danger, Risk, Toll
from systems.zobo.bounds.dice import amount_odds
from systems.zobo.bounds.limits import HARMFUL
from systems.zobo.bounds.sizes import EffectTask
from systems.zobo.bounds.state import Field
from systems.zobo.geometry import around, body, open_ground

# What a `kill` counts for in the shading.
_DEADLY = 999


def _harmed_squares(
    field: Field, task: EffectTask, zone: str, radius: int | None
) -> frozenset[Square] | None:
    """Where a hero has to stand for an effect to reach them. None if that makes no difference."""
    rows, source = field.most_walls, task.source
    found = frozenset(field.board.rules.zone(zone)) if zone else None
    if radius is not None:
        bodies: list[tuple[Square, ...]] = [(at,) for at in task.tile]
        bodies = bodies or [body(at, source.sheet.size) for at in source.places]
        near = frozenset([at for squares in bodies for at in around(rows, squares, radius)])
        found = near if found is None else found & near
    return found


def shade_area(field: Field, task: EffectTask, is_unsure: bool) -> Collection[Square] | None:
    """Shade the area of a harmful effect that is in doubt. Returns where its hits may still shade."""
    effect, source = task.effect, task.source
    if not isinstance(effect, HARMFUL):
        return ()
    _, zone, radius = audience(effect)
    if not (is_for_group(effect) or zone):
        # A unit's own passives and statuses go wherever it does.
        return task.tile if task.tile or (effect.on == "self" or task.target is source) else None
    area = _harmed_squares(field, task, zone, radius)
    if area is None or effect.units or not effect.spreads_to("player", source.side, is_user=False):
        return None
    if is_unsure or task.doubt or field.lost or len(source.places) > 1:
        damage = _DEADLY if isinstance(effect, Kill) else max(amount_odds(effect.amount))
        field.strikes.add(task.label if task.has_no_user else f"{source.id}/{task.label}", area, damage)
        return ()
    return area


class Risks:
    def __init__(self, field: Field) -> None:
        self._field = field
        # Each hero's HP, SP and state of mind as the turn starts.
        self._starts = {hero: (hero.hp.most, hero.sp.most, set(hero.minds)) for hero in field.players}
        self._risks = {hero: Risk() for hero in field.players}
        # Whether every later step would be like the last.
        self.repeats = False

    def close_step(self) -> None:
        field = self._field
        field.strikes.close(field.step, field.fewest_walls)
        for hero, (hp, sp, minds) in self._starts.items():
            risk, may_die = self._risks[hero], hero.may_be_dead or hero.dead
            self._risks[hero] = Risk(
                max(risk.hp, hp if may_die else hp - max(0, hero.hp.least)),
                max(risk.sp, sp - max(0, hero.sp.least)),
                may_die,
                risk.may_go_insane or "insane" in hero.minds - minds,
            )

    @property
    def is_worst(self) -> bool:
        """Whether every hero may be dead already."""
        return all(risk.may_die for risk in self._risks.values())

    def give_up(self) -> None:
        """So much is open that anything may happen to anyone from this step on."""
        field, steps = self._field, self._field.strikes.steps
        last = steps[field.step - 1]
        floor = open_ground(field.fewest_walls, (1, 1), WALKABLE + GAPS + DEBRIS + STRUCTURE)
        steps[field.step], steps[END_OF_TURN] = {at: last.get(at, 1) for at in floor}, dict.fromkeys(floor, 1)
        self._risks = {hero: Risk(hp, sp, True, "ok" in was) for hero, (hp, sp, was) in self._starts.items()}
        self.repeats = True

    def danger(self, known: int) -> Danger:
        risks, field = {}, self._field
        # If the turn's end was not reached, what is said of it belongs with the steps that were not either.
        known = known if field.step == END_OF_TURN else max(known, field.step)
        for hero, risk in self._risks.items():
            tolls = (Toll(name, min(hp, risk.hp), min(sp, risk.sp)) for name, (hp, sp) in hero.tolls.items())
            risks[hero.id] = risk._replace(tolls=tuple(sorted(tolls, key=lambda toll: -toll.hp - toll.sp)))
        return Danger(field.strikes.steps, risks, known, self.repeats, field.left_out)
