"""What plans already made should do: whom they wear down, and what they break."""

from collections.abc import Iterable

from components.grid import Action, Color, Direction, Square
from game.ai.zobo.heroes.attack_values import AttackValues
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.worth import loss_per_point
from systems.zobo.board import GridUnit
from systems.zobo.swings import planned_attacks
from systems.zobo.terrain import terrain_hp
from systems.zobo.walking import at_step, track


def _hits(
    values: AttackValues, hero: GridUnit, steps: tuple[Action, ...], way: list[Square]
) -> Iterable[tuple[int, Direction, Color, GridUnit | Square, int]]:
    """Each attack of a plan that should land: its step, direction and colour, its target and its damage."""
    for step, direction, attack, hits, bonus in planned_attacks(hero, steps):
        units, walls = values.struck(hero, at_step(way, step), step, attack, direction)
        targets: list[GridUnit | Square] = [*units, *walls]
        for target in targets:
            yield step, direction, attack.color, target, (attack.damage + bonus) * hits


def first_breach(
    outlook: Outlook, values: AttackValues, steps: tuple[Action, ...]
) -> tuple[int, Square] | None:
    """After how many steps the plan has broken the debris in its way, and where."""
    seen = outlook.observation
    if not any(isinstance(target, tuple) for target in values.worth):
        return None
    worn: dict[Square, int] = {}
    for step, _, _, target, damage in _hits(
        values, outlook.hero, steps, track(seen.rows, outlook.hero, steps)
    ):
        if isinstance(target, tuple) and target in values.worth:
            whole = terrain_hp(seen.terrain, target)
            worn[target] = worn.get(target, whole) - damage
            if worn[target] <= 0:
                return step, target
    return None


def urgencies(outlook: Outlook, values: AttackValues) -> dict[str, float]:
    """How much each monster matters: more if it is nearly dead, less if it is mad or already doomed."""
    health = {monster.id: float(monster.hp) for monster in outlook.monsters}
    for ally in outlook.allies:
        losses: dict[tuple[str, Color], float] = {}
        for step, direction, color, target, damage in (
            _hits(values, ally, ally.plan.steps, outlook.tracks[ally.id]) if ally.plan else ()
        ):
            if isinstance(target, GridUnit) and target.id in health:
                if (target.id, color) not in losses:
                    losses[target.id, color] = loss_per_point(outlook.observation.rules, ally, target, color)
                health[target.id] -= damage * losses[target.id, color] * outlook.certainty(target, step)
                values.sides_taken.add((target.id, direction))
                if (combo := outlook.hero.sheet.combo) and combo.needs in (None, ally.sheet.makes):
                    values.combo_from = min(step + 1, values.combo_from or step + 1)
    return {
        monster.id: 0.3
        if health[monster.id] <= 0 or monster.state != "ok"
        else 1 + 25 / (health[monster.id] + 25)
        for monster in outlook.monsters
    }
