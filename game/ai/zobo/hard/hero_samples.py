"""The heroes' sampled plans, as a monster needs them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from components.grid import Attack, Plan, Square
from game.ai.zobo.hard.turn_simulator import Plans
from systems.zobo.board import GridUnit
from systems.zobo.geometry import covered
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks
from systems.zobo.turn import IDLE
from systems.zobo.walking import at_step, track


def acting_steps(plans: Iterable[Plan]) -> set[int]:
    return {n for plan in plans for n, action in enumerate(plan.steps, start=1) if action.kind not in IDLE}


class HeroPlanSamples:
    """Where the heroes stand and strike at each step, over the samples."""

    def __init__(self, seen: GridObservation, replies: Sequence[Plans]) -> None:
        self.last = max((len(plan.steps) for reply in replies for plan in reply.values()), default=0) + 1
        self.stands: list[dict[Square, list[GridUnit]]] = [defaultdict(list) for _ in range(self.last + 1)]
        self.strikes: dict[int, list[tuple[GridUnit, Attack, int, set[Square]]]] = defaultdict(list)
        self.share = 1 / len(replies)
        # By step: the number of samples in which a hero keeps the turn open.
        self.acting = Counter(step for reply in replies for step in acting_steps(reply.values()))
        for name, plan in (item for reply in replies for item in reply.items()):
            hero = seen.units[name]
            way = track(seen.rows, hero, plan.steps)
            for step, stand in enumerate(self.stands):
                stand[at_step(way, step)].append(hero)
            for step, direction, attack, hits, _ in planned_attacks(hero, plan.steps):
                squares = covered(seen.rows, way[step], (1, 1), direction, attack.reach)
                self.strikes[step].append((hero, attack, hits, set(squares)))

    def at(self, step: int) -> dict[Square, list[GridUnit]]:
        return self.stands[min(step, self.last)]
