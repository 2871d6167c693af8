"""Picks the planner for a decision."""

from collections.abc import Sequence
from random import Random

from components.grid import Ability, Plan
from game.ai.chance import draws, stream
from game.ai.zobo.casual import casual_hero, eased
from game.ai.zobo.heroes.planner import plan_hero
from game.ai.zobo.monsters.planner import MonsterPlanner, beat_of, opening_of
from game.ai.zobo.random_bot import random_plan
from game.ai.zobo.trials.search import judged
from game.battle import View
from systems.zobo.board import GridUnit
from systems.zobo.geometry import steps_apart
from systems.zobo.notation import write, write_place
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits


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
        return write(_hero_plan(view, unit, level, rng))
    if not seen.on_field("player"):
        return ""
    return write(opening_of(seen, unit) or _monster_plan(view, unit, level, beat_of(seen, unit, seed), rng))


def _hero_plan(view: View, hero: GridUnit, level: str, rng: Random) -> Plan:
    seen: GridObservation = view.observation
    # An easy hero's draft knows only monsters. With none left, it has to turn to the objective.
    if level == "casual" or (level == "easy" and not seen.on_field("enemy")):
        return casual_hero(seen, hero, rng)
    draft = plan_hero(seen, hero, rng, smart=level == "normal")
    return judged(view, hero, draft, abilities_of(seen, hero), rng) if level == "normal" else draft


def _monster_plan(view: View, monster: GridUnit, level: str, beat: int, rng: Random) -> Plan:
    seen: GridObservation = view.observation
    planner = MonsterPlanner(seen, monster, beat, rng, smart=level == "normal")
    draft = planner.plan()
    if level != "normal" or planner.fleeing:
        return eased(seen, monster, draft, rng) if level == "easy" else draft
    return judged(view, monster, draft, abilities_of(seen, monster, planner.beat, beat), rng)


def abilities_of(
    seen: GridObservation, unit: GridUnit, attacks: Sequence[Ability | None] = (), beat: int = 0
) -> list[Ability | None]:
    """What its trials may use. A monster keeps to its pattern, so they choose only where, and which way."""
    unready, pattern = waits(unit, seen.turn), unit.sheet.habit.pattern
    ready = [ability for ability in unit.sheet.abilities if ability.on_demand and ability.id not in unready]
    if unit.side == "player":
        return [None, *ready]
    others = (each for each in ready if each.kind != "attack" and each not in attacks)
    return [*attacks, *(each for each in others if not pattern or each.id in pattern[beat % len(pattern)])]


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
