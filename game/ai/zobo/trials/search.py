"""Grows plans a walk or an attack at a time, keeping those that do best in their trials."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from msgspec.structs import replace

from components.grid import ESCAPE, Ability, Action, Plan
from game.ai.zobo.trials.aims import Aim, choose_aim
from game.ai.zobo.trials.depth import Depth, depth_of, may_fall
from game.ai.zobo.trials.expectations import as_told, heroes_plans, monsters_plans
from game.ai.zobo.trials.sequels import Sequels
from game.ai.zobo.trials.trial import Plans, PlanTrial, PlanTrials
from game.battle import View
from systems.core.events import Damaged
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, tile
from systems.zobo.legality import legal
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits

# A decision's trials are this over the units on the grid, up to a limit. With too few, it only checks.
WORK, MOST_TRIALS, FEWEST_TRIALS = {"player": 220, "enemy": 80}, 56, 5
LEAST_BUDGET = {"player": 12, "enemy": 6}
# What a plan must gain to be taken over the draft, which weighs hidden orders more widely than a trial.
MARGIN = {"player": 3.0, "enemy": 5.0}
# The same for a hero whose trials rest on a guess.
MARGIN_IN_DOUBT = 12.0
# Small costs that break ties: of a step, and of using up a skill.
EFFORT, SKILL = 0.05, 1.0
# How many of the best plans are tried against the other expectation too.
FINALISTS = 3
MOST_PARENTS = 8
# How many plans, and how many bare walks, are looked through for one that is not fatal.
LAST_RESORTS = 16


def judged(
    view: View, unit: GridUnit, draft: Plan, abilities: Sequence[Ability | None], rng: Random, effort: int = 1
) -> Plan:
    """The draft, or a plan that the rules show to be better.

    `abilities` is as for `Sequels`. `effort` multiplies the trials, and the guesses at hidden orders.
    """
    seen: GridObservation = view.observation
    depth, budget = depth_of(seen), min(MOST_TRIALS, WORK[unit.side] // len(seen.on_field()))
    if depth == Depth.DRAFT and not (unit.side == "player" and may_fall(seen, unit, draft)):
        return draft
    if unit.side == "enemy" and (budget < FEWEST_TRIALS or not unit.sheet.actions):
        return draft
    with view.sandbox(rng.getrandbits(31)) as sandbox:
        trials = PlanTrials(sandbox, unit.id)
        told = as_told(trials.board) if unit.side == "player" else {}
        if depth < Depth.SEARCH or budget < FEWEST_TRIALS:
            if not _is_alarming(checked := trials.play(draft, told), seen, unit):
                return draft
            if depth == Depth.DRAFT:
                return _way_out(trials, seen, unit, checked, told, rng)
            trials.rewind()
        if unit.side == "player":
            expected = [*(monsters_plans(seen, trials.board, unit, rng) for _ in range(effort)), told]
        else:
            expected = [heroes_plans(seen), told]
        search = PlanSearch(trials, seen, unit, abilities, expected, choose_aim(trials, seen, unit), rng)
        return search.best(draft, effort * max(budget, LEAST_BUDGET[unit.side]))


def _is_alarming(trial: PlanTrial, seen: GridObservation, unit: GridUnit) -> bool:
    """Whether the unit falls, or its side is hurt by something that a draft does not weigh."""
    told = {(tell.unit, tell.name) for tell in seen.tells} if unit.side == "player" else set()
    return not _is_safe(trial) or any(
        type(event) is Damaged
        and event.amount > 0
        and (event.source, event.label) not in told
        and event.source != event.unit
        and (event.unit == unit.id or (event.source == unit.id and _side_of(seen, event.unit) == unit.side))
        for event in trial.events
    )


def _way_out(
    trials: PlanTrials, seen: GridObservation, hero: GridUnit, fatal: PlanTrial, told: Plans, rng: Random
) -> Plan:
    """The fatal plan with a retreat after it, or else a bare walk, if one is safe."""
    for steps, most in (fatal.plan.steps, 1), ((), LAST_RESORTS):
        start = fatal._replace(plan=replace(fatal.plan, steps=steps))
        for plan in islice(Sequels(seen, hero, (), None, start, rng).safest_walks(), most):
            if _is_safe(trials.play(plan, told)):
                return plan
    return fatal.plan


def _is_safe(trial: PlanTrial) -> bool:
    return trial.state in ("ok", "escaped") or trial.standing.ending > 0


def _side_of(seen: GridObservation, unit: str) -> str:
    return seen.units[unit].side if unit in seen.units else ""


class PlanSearch:
    """`expected` is what the others may do, the likeliest first."""

    def __init__(
        self, trials: PlanTrials, seen: GridObservation, unit: GridUnit, abilities: Sequence[Ability | None],
        expected: Sequence[Plans], aim: Aim | None, rng: Random,
    ) -> None:  # fmt: skip
        self._trials, self._seen, self._unit, self._rng = trials, seen, unit, rng
        self._abilities, self._waits = abilities, waits(unit, seen.turn)
        self._expected = expected if any(each != expected[0] for each in expected) else expected[:1]
        self._aim = aim
        self._tried: dict[Plan, PlanTrial] = {}
        self._scores: dict[Plan, float] = {}
        self._grown: set[Plan] = set()

    def best(self, draft: Plan, budget: int) -> Plan:
        still = self._still = Plan(skills=draft.skills)
        self._try([draft, still], 2)
        self._grow(still, budget * 2 // 5)
        for parent in islice(self._parents(), max(MOST_PARENTS, budget // 7)):
            if (room := budget - len(self._tried)) <= 0:
                break
            self._grow(parent, min(room, max(3, budget // 7)))
        self._try(self._with_other_extras(self._ranked()[0]), max(4, budget // 4))
        finalists = dict.fromkeys([draft, *self._ranked()[:FINALISTS]])
        margin = (
            MARGIN_IN_DOUBT
            if len(self._expected) > 1 and self._unit.side == "player"
            else MARGIN[self._unit.side]
        )
        best = max(finalists, key=lambda plan: self._final_score(plan) + (margin if plan == draft else 0))
        return self._survivable(best) if self._unit.side == "player" else best

    def _survivable(self, best: Plan) -> Plan:
        """If what is known shows the best plan to be fatal, and no win, the best that it shows to be safe."""

        def is_safe(plan: Plan) -> bool:
            known = self._expected[-1]
            trial = (
                self._trials.play(plan, known)
                if len(self._expected) > 1 or plan not in self._tried
                else self._tried[plan]
            )
            return _is_safe(trial)

        if is_safe(best):
            return best
        still = self._tried[self._still]
        walks = Sequels(self._seen, self._unit, (), self._aim, still, self._rng).safest_walks()
        plans = dict.fromkeys([*self._ranked()[:LAST_RESORTS], *islice(walks, LAST_RESORTS)])
        return next((plan for plan in plans if self._is_legal(plan) and is_safe(plan)), best)

    def _score(self, trial: PlanTrial) -> float:
        plan, aim = trial.plan, self._aim
        score = trial.standing.total - EFFORT * len(plan.steps) - SKILL * len(plan.skills)
        return score + aim.worth_after(trial, self._unit, self._seen) if aim else score

    def _final_score(self, plan: Plan) -> float:
        others = [self._score(self._trials.play(plan, plans)) for plans in self._expected[1:]]
        return (self._scores[plan] + sum(others)) / (1 + len(others))

    def _try(self, plans: Iterable[Plan], most: int) -> None:
        last = len(self._tried) + most
        for plan in plans:
            if plan not in self._tried and self._is_legal(plan):
                trial = self._tried[plan] = self._trials.play(plan, self._expected[0])
                self._scores[plan] = self._score(trial)
            if len(self._tried) >= last:
                return

    def _is_legal(self, plan: Plan) -> bool:
        try:
            legal(self._unit.sheet, plan, self._waits)
        except OrderRefused:
            return False
        return True

    def _ranked(self) -> list[Plan]:
        return sorted(self._scores, key=lambda plan: -self._scores[plan])

    def _grow(self, plan: Plan, most: int) -> None:
        self._grown.add(plan)
        # A monster makes its turn's attacks once.
        is_spent = self._unit.side == "enemy" and any(action.kind != "move" for action in plan.steps)
        sequels = Sequels(
            self._seen,
            self._unit,
            () if is_spent else self._abilities,
            self._aim,
            self._tried[plan],
            self._rng,
        )
        self._try(sequels, most)

    def _parents(self) -> Iterator[Plan]:
        """By turns the best plan, and the one that gets most done at any cost, which a retreat may save."""
        while len(self._grown) < len(self._tried):
            for merit in (self._scores.__getitem__, lambda plan: self._tried[plan].standing.progress):
                if fresh := [plan for plan in self._tried if plan not in self._grown]:
                    yield max(fresh, key=merit)

    def _with_other_extras(self, plan: Plan) -> Iterator[Plan]:
        """The same steps, with the escape or one free skill changed."""
        if tile(self._seen.rows, self._tried[plan].at) == ESCAPE and self._unit.side == "player":
            yield replace(plan, escape=not plan.escape)
        for skill in (each for each in self._abilities if each and each.kind == "skill"):
            kept = tuple(action for action in plan.skills if action.ability != skill.id)
            yield replace(plan, skills=kept)
            for direction in DIRECTIONS if skill.aimed else (None,):
                yield replace(plan, skills=(*kept, Action("use", direction, ability=skill.id)))
