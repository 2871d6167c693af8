"""Plans for the heroes in several styles, made against samples of the monsters' hidden orders."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

from msgspec.structs import replace

from components.grid import Action, Plan
from game.ai.zobo.hard.sampled_outlook import MonsterPlanSamples, SampledOutlook
from game.ai.zobo.hard.side_planner import HERO_DRAFT, MONSTER_DRAFT, SideDraft
from game.ai.zobo.hard.turn_simulator import Plans, TurnSimulator
from game.ai.zobo.heroes.planner import HeroStyle, plan_hero
from game.ai.zobo.monsters.samples import sample_plan, skeleton
from game.ai.zobo.paths import exits
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.walking import track

# What multiplies `normal`'s caution in the first drafts, and the range for later ones.
CARES = (1.2, 2.0, 0.7)
CARE_RANGE = (0.4, 3.0)
# How much more a chosen monster is worth hitting.
PRIORITY = 1.6
# Its beam is wider than `normal`'s, and its later drafts are shaken more, so that they differ.
WIDTH, NOISE = 10, 6.0


class HeroSidePlanner:
    """`seen` has the tells; `given` are the plans that heroes have already queued."""

    def __init__(
        self, simulator: TurnSimulator, seen: GridObservation, given: Plans, samples: int, rng: Random
    ) -> None:
        self._simulator, self._given, self._rng = simulator, given, rng
        self._seen = seen.supposing(dict.fromkeys(seen.units))
        self._monsters = simulator.units("enemy")
        self._replies = [self._sample() for _ in range(samples)]
        samples_of = {
            name: MonsterPlanSamples(seen, seen.units[name], self._replies) for name in self._monsters
        }
        self._make_outlook = partial(SampledOutlook, samples_of)
        self._drafts: dict[str, list[Plan]] = {name: [] for name in simulator.units("player")}

    def _sample(self) -> Plans:
        seen, plans = self._simulator.observation, {}
        for name in self._monsters:
            tells = self._seen.units[name].tells
            seen = seen.supposing({}, {name: tells})
            unit = seen.units[name]
            plan = self._simulator.guess(unit, partial(sample_plan, seen, rng=self._rng), self._rng)
            if self._simulator.tells_of(name, plan) != tells:
                plan = Plan(tuple(skeleton(seen, unit, tells)))
            plans[name] = plan
            seen = seen.supposing({name: plan})
            self._simulator.nodes += MONSTER_DRAFT
        return plans

    def _style(self, number: int) -> HeroStyle:
        rng, (least, most) = self._rng, CARE_RANGE
        care = CARES[number] if number < len(CARES) else least * (most / least) ** rng.random()
        priorities = ((rng.choice(self._monsters), PRIORITY),) if number and self._monsters else ()
        return HeroStyle(care, priorities, self._make_outlook, WIDTH, NOISE if number >= len(CARES) else 2)

    def _draft(self, name: str, others: Plans, hero_style: HeroStyle) -> Plan:
        self._simulator.nodes += HERO_DRAFT
        seen = self._seen.supposing(others)
        return plan_hero(seen, seen.units[name], self._rng, smart=True, hero_style=hero_style)

    def lineups(self) -> Iterator[SideDraft]:
        free = [name for name in self._drafts if name not in self._given]
        for number in count():
            plans, hero_style = dict(self._given), self._style(number)
            for name in self._rng.sample(free, len(free)):
                plans[name] = self._draft(name, plans, hero_style)
                self._drafts[name].append(plans[name])
            yield SideDraft(plans, self._replies)

    def ideas(self, unit: str, lineup: SideDraft) -> Iterator[Plan]:
        others = {name: plan for name, plan in lineup.plans.items() if name != unit}
        yield self._draft(unit, others, self._style(0))
        yield from self._tweaks(unit, lineup.plans[unit])
        yield from self._drafts[unit]
        while True:
            yield self._draft(unit, others, self._style(len(CARES)))

    def _tweaks(self, unit: str, plan: Plan) -> Iterator[Plan]:
        """The same steps, with each free skill or the escape switched on or off."""
        hero = self._seen.units[unit]
        for skill in hero.sheet.abilities:
            if skill.kind == "skill" and skill.on_demand and skill.id not in waits(hero, self._seen.turn):
                kept = tuple(action for action in plan.skills if action.ability != skill.id)
                use = Action("use", self._rng.choice(DIRECTIONS) if skill.aimed else None, ability=skill.id)
                yield replace(plan, skills=(*kept, use) if kept == plan.skills else kept)
        if track(self._seen.rows, hero, plan.steps)[-1] in exits(self._seen.rows):
            yield replace(plan, escape=not plan.escape)
