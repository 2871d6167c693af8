"""Which Processor ran in each tick between two decisions, and what each one changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.battle import Battle
from game.errors import ScenarioError
from game.history.branch import Branch
from systems.core.snapshots import WorldState
from systems.core.world import Processor, World


class ProcessorRun(NamedTuple):
    processor: str
    events: int
    # The kinds of component that it changed.
    changed: tuple[str, ...]


class Tick(NamedTuple):
    phase: str
    runs: tuple[ProcessorRun, ...]
    # The fight after it.
    state: WorldState
    position: int


class _Spy(Processor):
    def __init__(self, rule: Processor, seen: list[tuple[str, ProcessorRun]]) -> None:
        self.phase, self.repeats, self.returns_to = rule.phase, rule.repeats, rule.returns_to
        self._rule, self._seen = rule, seen

    def process(self, world: World) -> None:
        before, events, phase = world.snapshot(), len(world.events), world.flow.phase
        self._rule.process(world)
        changed = world.snapshot().changed_since(before)
        self._seen.append(
            (phase, ProcessorRun(type(self._rule).__name__, len(world.events) - events, changed))
        )


def ticks_after(branch: Branch, mark: int) -> Sequence[Tick]:
    """Played again in a fight of its own, so that the real one pays nothing for being watched."""
    seen: list[tuple[str, ProcessorRun]] = []

    def spy_on(rule: Processor) -> Processor:
        # `returns_to` finds a Processor by the name of its class.
        named: type[_Spy] = type(type(rule).__name__, (_Spy,), {})
        return named(rule, seen)

    battle = Battle(branch.scenario, advance=False, wrap=spy_on)

    def ticks() -> Iterator[Tick]:
        while battle.tick():
            phase = " → ".join(dict.fromkeys(phase for phase, _ in seen))
            yield Tick(phase, tuple(run for _, run in seen), battle.snapshot().state, len(battle.events))
            seen.clear()

    with battle:
        branch.rewind(battle, mark)
        for answer in branch.answers_at(mark):
            battle.redo(answer, advance=False)
        try:
            return list(ticks())
        except ScenarioError:
            return []
