"""The monsters' camp: tells to show, the heroes' likely answers to them, and what to hide behind them."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

from components.grid import Plan
from game.ai.zobo.hard.evaluator import PATIENCE
from game.ai.zobo.hard.hero_samples import HeroPlanSamples
from game.ai.zobo.hard.hidden_orders import HiddenOrderSearch
from game.ai.zobo.hard.side_planner import HERO_DRAFT, MONSTER_DRAFT, Lineup
from game.ai.zobo.hard.turn_simulator import Plans, TurnSimulator
from game.ai.zobo.heroes.planner import HeroStyle, plan_hero
from game.ai.zobo.monsters.beats import Beat
from game.ai.zobo.monsters.planner import MonsterPlanner, beat_of, opening_of

# What multiplies `normal`'s caution in each sample of the heroes, round and round.
CARES = (1.0, 1.0, 1.6, 0.7)
# How far a walk's worth is shaken, in points of damage, in all lineups but the first.
WHIM = 6.0
# What harm taken costs against harm dealt: at first, and the range for later ideas.
CARE, CARE_RANGE = 0.6, (0.0, 1.5)


class MonsterSidePlanner:
    """`given` are the plans that monsters have already queued. `seed` picks their beats, as for `normal`."""

    def __init__(self, rehearsal: TurnSimulator, given: Plans, samples: int, seed: int, rng: Random) -> None:
        self._rehearsal, self._samples, self._seed, self._rng = rehearsal, samples, seed, rng
        self._picture = picture = rehearsal.picture
        openings = {name: opening_of(picture, picture.units[name]) for name in rehearsal.units("enemy")}
        self._given = {name: plan for name, plan in openings.items() if plan} | dict(given)
        # The beat of each monster whose hidden orders are the search's to choose: not one that flees or digs.
        self._beats: dict[str, Beat] = {}

    def lineups(self) -> Iterator[Lineup]:
        for number in count():
            plans = self._stance(WHIM if number else 0)
            lineup = Lineup(plans, self._answers(plans), dict(plans))
            quarry = HeroPlanSamples(self._picture, lineup.replies)
            for name in self._beats:
                plans[name] = self._feint(name, plans, quarry, CARE)
            yield lineup

    def ideas(self, unit: str, lineup: Lineup) -> Iterator[Plan]:
        if unit not in self._beats:
            return
        yield lineup.drafts[unit]
        replies, rng = lineup.replies, self._rng
        while True:
            quarry = HeroPlanSamples(self._picture, rng.sample(replies, rng.randint(1, len(replies))))
            yield self._feint(unit, lineup.plans, quarry, rng.uniform(*CARE_RANGE))

    def _stance(self, whim: float) -> dict[str, Plan]:
        """Plans much as `normal` would make them."""
        picture, plans, rng = self._picture, {}, self._rng
        for name in self._rehearsal.units("enemy"):
            piece = picture.units[name]
            if (plan := self._given.get(name)) is None:
                self._rehearsal.nodes += MONSTER_DRAFT
                planner = MonsterPlanner(
                    picture, piece, beat_of(picture, piece, self._seed), rng, shrewd=True
                )
                plan = planner.complete(max(planner.options(), key=lambda o: o[0] + whim * rng.random())[1])
                if not (planner.fleeing or planner.debris):
                    self._beats[name] = planner.beat
            plans[name] = plan
            tells = self._rehearsal.tells_of(name, plan) or ()
            picture = picture.supposing({name: plan}, {name: tells})
        return plans

    def _answers(self, plans: Plans) -> list[Plans]:
        seen = self._rehearsal.told(plans)
        replies: list[Plans] = []
        for number in range(self._samples):
            temper, picture = HeroStyle(CARES[number % len(CARES)]), seen
            reply: dict[str, Plan] = {}
            for name in self._rehearsal.units("player"):
                self._rehearsal.nodes += HERO_DRAFT
                draft = partial(plan_hero, picture, rng=self._rng, shrewd=True, temper=temper)
                reply[name] = self._rehearsal.guess(picture.units[name], draft, self._rng)
                picture = picture.supposing({name: reply[name]})
            replies.append(reply)
        return replies

    def _feint(self, name: str, plans: Plans, quarry: HeroPlanSamples, care: float) -> Plan:
        self._rehearsal.nodes += MONSTER_DRAFT
        # As with the heroes, caution wears off.
        care /= 1 + max(0, self._picture.turn - PATIENCE) / 3
        feint = HiddenOrderSearch(self._picture, self._picture.units[name], plans, quarry, care, self._rng)
        return feint.plan(self._beats[name])
