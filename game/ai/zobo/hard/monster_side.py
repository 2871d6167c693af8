"""Plans for the monsters: their tells, the heroes' likely answers, and hidden orders to meet those."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

from components.grid import Plan
from game.ai.zobo.hard.evaluator import PATIENCE
from game.ai.zobo.hard.hero_samples import HeroPlanSamples
from game.ai.zobo.hard.hidden_orders import HiddenOrderSearch
from game.ai.zobo.hard.side_planner import HERO_DRAFT, MONSTER_DRAFT, SideDraft
from game.ai.zobo.hard.turn_simulator import Plans, TurnSimulator
from game.ai.zobo.heroes.planner import HeroStyle, plan_hero
from game.ai.zobo.monsters.beats import Beat
from game.ai.zobo.monsters.planner import MonsterPlanner, beat_of, opening_of

# What multiplies `normal`'s caution in each sample of the heroes, round and round.
CARES = (1.0, 1.0, 1.6, 0.7)
# How far a walk's worth is shaken, in points of damage, in all lineups but the first.
NOISE = 6.0
# What harm taken costs against harm dealt: at first, and the range for later ideas.
CARE, CARE_RANGE = 0.6, (0.0, 1.5)


class MonsterSidePlanner:
    """`given` are the plans that monsters have already queued. `seed` picks their beats, as for `normal`."""

    def __init__(self, simulator: TurnSimulator, given: Plans, samples: int, seed: int, rng: Random) -> None:
        self._simulator, self._samples, self._seed, self._rng = simulator, samples, seed, rng
        self._seen = seen = simulator.observation
        openings = {name: opening_of(seen, seen.units[name]) for name in simulator.units("enemy")}
        self._given = {name: plan for name, plan in openings.items() if plan} | dict(given)
        # The beat of each monster whose hidden orders are the search's to choose: see `walks_freely`.
        self._beats: dict[str, Beat] = {}

    def lineups(self) -> Iterator[SideDraft]:
        for number in count():
            plans = self._first_drafts(NOISE if number else 0)
            lineup = SideDraft(plans, self._answers(plans), dict(plans))
            heroes = HeroPlanSamples(self._seen, lineup.replies)
            for name in self._beats:
                plans[name] = self._rewrite_hidden(name, plans, heroes, CARE)
            yield lineup

    def ideas(self, unit: str, lineup: SideDraft) -> Iterator[Plan]:
        if unit not in self._beats:
            return
        yield lineup.drafts[unit]
        replies, rng = lineup.replies, self._rng
        while True:
            heroes = HeroPlanSamples(self._seen, rng.sample(replies, rng.randint(1, len(replies))))
            yield self._rewrite_hidden(unit, lineup.plans, heroes, rng.uniform(*CARE_RANGE))

    def _first_drafts(self, noise: float) -> dict[str, Plan]:
        """Plans much as `normal` would make them."""
        seen, plans, rng = self._seen, {}, self._rng
        for name in self._simulator.units("enemy"):
            unit = seen.units[name]
            if (plan := self._given.get(name)) is None:
                self._simulator.nodes += MONSTER_DRAFT
                planner = MonsterPlanner(seen, unit, beat_of(seen, unit, self._seed), rng, smart=True)
                plan = planner.complete(max(planner.options(), key=lambda o: o[0] + noise * rng.random())[1])
                if planner.walks_freely(plan):
                    self._beats[name] = planner.beat
            plans[name] = plan
            tells = self._simulator.tells_of(name, plan) or ()
            seen = seen.supposing({name: plan}, {name: tells})
        return plans

    def _answers(self, plans: Plans) -> list[Plans]:
        seen = self._simulator.told(plans)
        replies: list[Plans] = []
        for number in range(self._samples):
            hero_style, observation = HeroStyle(CARES[number % len(CARES)]), seen
            reply: dict[str, Plan] = {}
            for name in self._simulator.units("player"):
                self._simulator.nodes += HERO_DRAFT
                draft = partial(plan_hero, observation, rng=self._rng, smart=True, hero_style=hero_style)
                reply[name] = self._simulator.guess(observation.units[name], draft, self._rng)
                observation = observation.supposing({name: reply[name]})
            replies.append(reply)
        return replies

    def _rewrite_hidden(self, name: str, plans: Plans, heroes: HeroPlanSamples, care: float) -> Plan:
        self._simulator.nodes += MONSTER_DRAFT
        # As with the heroes, caution wears off.
        care /= 1 + max(0, self._seen.turn - PATIENCE) / 3
        search = HiddenOrderSearch(self._seen, self._seen.units[name], plans, heroes, care, self._rng)
        return search.plan(self._beats[name])
