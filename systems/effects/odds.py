"""The odds of how an action ends, found by playing the real rules for every way that its dice can fall.

Dice are tried by total, and ways that lead to one state are merged, so most actions take a few dozen steps.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec.structs import replace

from components.effects import Amount
from components.flow import Decision, Dice, Modded
from systems.core.amounts import dice_chances, is_counted
from systems.core.dice import draw
from systems.core.events import Event
from systems.core.ruleset import RuleSet
from systems.core.snapshots import WorldState
from systems.core.units import Unit
from systems.core.world import EndlessFight, World
from systems.effects.resolver import PERCENTILE

# An action that needs more than the most steps is sampled instead.
MOST_STEPS, SAMPLED_STEPS, LEAST_SAMPLES = 6000, 1250, 20
_ENDLESS_HP, _GRAIN = 10**12, 10**9
# A chance, and what makes it come true.
Way = tuple[float, Callable[[], None]]


class Odds(NamedTuple):
    # From 0 to 1, by the name of the ending.
    chances: Mapping[str, float]
    exact: bool = True

    def of(self, ending: str) -> float:
        return self.chances.get(ending, 0.0)


class Playout:
    """Plays an action in a world that is thrown away after. Any question but a roll is passed."""

    def __init__(
        self, world: World, rules: RuleSet[Any], bystanders: Sequence[Unit], sturdy: Sequence[Unit] = ()
    ) -> None:
        """Wounds of `bystanders` cannot change the ending, and those of the `sturdy` only if they fall."""
        self.world, self._rules, self._bystanders, self._sturdy = world, rules, bystanders, sturdy
        # The most HP that each unit lost in one step of this pass, and in all the passes before, by entity.
        self._worst: Counter[int] = Counter()
        self._lost: Counter[int] = Counter()
        self._exact, self._steps = not world.get_component(Modded), 0
        self._totals: dict[object, list[Way]] = {}
        world.only(Dice).typed = True

    def ending(self) -> str | None:
        """None while the action goes on. The world's events are those since the last roll."""
        raise NotImplementedError

    def ways(self, die: Decision) -> list[Way]:
        """How a die can fall. A rule set groups the faces of its own dice."""
        if die.purpose == "amount":
            return self.totals(self.world.flow.agenda[0].effect.amount, self._settle_amount)
        if die.purpose == "chance":
            chance = self.world.flow.agenda[0].effect.chance
            return self.faces(die, lambda face: face <= chance)
        return self.faces(die, lambda face: face)

    def faces(self, die: Decision, meaning: Callable[[int], object]) -> list[Way]:
        """One way for each meaning."""
        alike = defaultdict(list)
        for face in (every := range(die.least, die.sides + 1)):
            alike[meaning(face)].append(face)
        show = partial(setattr, self.world.only(Dice), "fixed")
        return [(len(faces) / len(every), partial(show, faces[0])) for faces in alike.values()]

    def totals(self, dice: Amount, settle: Callable[[int], None]) -> list[Way]:
        if (dice, settle) not in self._totals:
            self._exact &= is_counted(dice)
            chances = dice_chances(dice).items()
            self._totals[dice, settle] = [(chance, partial(settle, total)) for total, chance in chances]
        return self._totals[dice, settle]

    def events_after(self, settle_die: Callable[[], None]) -> list[Event]:
        """Of one step, which is then taken back."""
        state = self.world.snapshot()
        self._step(settle_die)
        self.world.restore(state)
        return self.world.events

    def _settle_amount(self, total: int) -> None:
        task, *later = self.world.flow.agenda
        effect = replace(task.effect, amount=Amount(task.effect.amount.flat + total), chance=PERCENTILE)
        self.world.flow.agenda = (replace(task, effect=effect, rolled=()), *later)

    def forget(self) -> None:
        """Clear whatever no longer matters, so that more states are alike."""
        for unit in (*self._bystanders, *self._sturdy):
            if unit.health.maximum == _ENDLESS_HP:
                self._worst[unit.entity] = max(self._worst[unit.entity], _ENDLESS_HP - unit.health.hp)
            if unit.health.hp:
                unit.health.hp = unit.health.maximum = _ENDLESS_HP
            if unit.sanity and unit.sanity.sp:
                unit.sanity.sp = unit.sanity.maximum = _ENDLESS_HP

    def odds(self, order: str) -> Odds:
        """Of answering the pending decision with an order, which must be legal."""
        start, hp = self.world.snapshot(), {unit.entity: unit.health.hp for unit in self._sturdy}
        if hp:
            found = self._odds(order)
            lost = self._lost + self._worst
            if found.exact and all(lost[entity] < hp[entity] for entity in hp):
                return found
            self.world.restore(start)
            self._sturdy, self._steps = (), 0
        return self._odds(order)

    def _odds(self, order: str) -> Odds:
        world = self.world
        self.forget()
        if (ending := self._step(partial(self._answer, order))) is not None:
            return Odds({ending: 1.0})
        start = world.snapshot()
        counted = self._count(start)
        return Odds(self._sample(start), False) if counted is None else Odds(counted, self._exact)

    def _answer(self, order: str) -> None:
        self._rules.answer(self.world, self.world.flow.pending[0], order)

    def _step(self, answer: Callable[[], None]) -> str | None:
        """Answer what is pending, and play on to the next roll or the ending."""
        world, flow = self.world, self.world.flow
        self._steps += 1
        world.events.clear()
        while True:
            answer()
            flow.pending = flow.pending[1:]
            try:
                while not flow.pending:
                    world.tick()
                    if (ending := self.ending()) is not None:
                        self.forget()
                        return ending
            except EndlessFight:
                return ""
            if flow.pending[0].kind == "roll":
                self.forget()
                return None
            answer = partial(self._answer, "")

    def _ways_from(self, state: WorldState) -> list[Way]:
        self.world.restore(state)
        return self.ways(self.world.flow.pending[0])

    def _count(self, start: WorldState) -> dict[str, float] | None:
        """None if it takes too many steps."""
        world, endings = self.world, defaultdict[str, float](float)
        reached: dict[WorldState, float] = {start: 1.0}
        while reached:
            before, reached = reached, defaultdict(float)
            self._lost, self._worst = self._lost + self._worst, Counter()
            for number, (state, so_far) in enumerate(before.items()):
                ways = self._ways_from(state)
                # The states of one pass mostly wait for the same die, so its length shows at once.
                if self._steps + len(ways) * (len(before) - number) > MOST_STEPS:
                    return None
                for chance, settle_die in ways:
                    world.restore(state)
                    if (ending := self._step(settle_die)) is None:
                        reached[world.snapshot()] += so_far * chance
                    else:
                        endings[ending] += so_far * chance
        return endings

    def _sample(self, start: WorldState) -> dict[str, float]:
        dice, found, self._steps = Dice(0), list[str](), 0
        while len(found) < LEAST_SAMPLES or self._steps < SAMPLED_STEPS:
            self.world.restore(start)
            ending = None
            while ending is None:
                chances, outcomes = zip(*self.ways(self.world.flow.pending[0]), strict=True)
                bounds = list(accumulate(chances))
                point = (draw(dice, "sample", _GRAIN) - 0.5) / _GRAIN * bounds[-1]
                ending = self._step(outcomes[bisect(bounds, point)])
            found.append(ending)
        return {ending: found.count(ending) / len(found) for ending in dict.fromkeys(found)}
