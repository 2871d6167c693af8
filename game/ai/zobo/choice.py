"""Picks the planner for a decision."""

from random import Random

from game.ai.chance import draws, stream
from game.ai.zobo.heroes.planner import plan_hero
from game.ai.zobo.monsters.planner import beat_of, opening_of, plan_monster
from game.ai.zobo.random_bot import random_plan
from game.battle import View
from systems.zobo.board import GridUnit
from systems.zobo.geometry import steps_apart
from systems.zobo.notation import write, write_place
from systems.zobo.observation import GridObservation


def choose(view: View, level: str, seed: int) -> str:
    decision = view.decision
    assert decision is not None
    seen: GridObservation = view.observation
    unit = seen.units[decision.unit]
    if decision.kind == "escape":
        # One who meant to leave has mostly ordered it. This is for one who was pushed or carried there.
        leaves = (
            draws(view, seed)() < 0.05
            if level == "random"
            else unit.side == "player" and seen.rules.goal == "escape"
        )
        return "Escape" if leaves else ""
    if level == "random" and decision.kind != "place":
        return write(random_plan(seen, unit, draws(view, seed)))
    rng = stream(view, seed)
    if decision.kind == "place":
        return _place(seen, unit, level, rng)
    if unit.side == "player":
        return write(plan_hero(seen, unit, rng, smart=level == "normal"))
    if not seen.on_field("player"):
        return ""
    beat = beat_of(seen, unit, seed)
    return write(opening_of(seen, unit) or plan_monster(seen, unit, beat, rng, smart=level == "normal"))


def _place(seen: GridObservation, hero: GridUnit, level: str, rng: Random) -> str:
    """Start a short walk from striking distance, and apart from the others."""
    others = [other.at for other in seen.on_field("player") if other is not hero]
    monsters = [square for monster in seen.on_field("enemy") for square in monster.squares]
    wanted = hero.sheet.weapon.attack.reach.range + 1

    def cost(square: tuple[int, int]) -> float:
        distance = min((steps_apart(square, monster) for monster in monsters), default=0)
        return rng.random() * 2 + (
            0 if level == "random" else abs(distance - wanted) + 3 * others.count(square)
        )

    free = [square for square in seen.rules.placement if others.count(square) < seen.rules.stack]
    return write_place(min(free, key=cost)) if free else ""
