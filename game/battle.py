"""The one door to a fight: a pending decision, an order, ticks, events."""

from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

import esper
from msgspec import Struct, json
from msgspec.structs import replace

from components.flow import Decision, Dice, Winner
from components.units import Side
from game import edits
from game.scenario.mistakes import ScenarioError
from game.scenario.scenario import Scenario
from systems.core.dice import ImpossibleRoll, answer_roll, read_roll
from systems.core.events import Event
from systems.core.narration import Line
from systems.core.orders import OrderRefused, check_length, shorten
from systems.core.ruleset import processors_for, rule_set
from systems.core.units import Unit
from systems.core.world import Rule, Runaway, World, WorldState

# The kind of an Answer that is a designer's change, and answers no decision.
EDIT = "edit"
# Between two decisions. Work is ticks times entities, and a tick costs as much again as so many entities.
MOST_EVENTS, MOST_WORK, TICK_OVERHEAD = 30_000, 400_000, 30
_ENDLESS = "the fight runs on with nobody to ask; look for units that are always held, or too many effects"


class WrongQuestion(OrderRefused):
    """A recorded answer is not to the decision that is pending."""


class Answer(Struct, frozen=True, gc=False):
    kind: str
    unit: str
    # Who gave it; None for the rules' own answer.
    side: Side | None
    order: str


class Snapshot(Struct, frozen=True):
    """A whole fight at one instant. Opaque, and good for any Battle of the same scenario."""

    state: WorldState
    events: tuple[Event, ...] = ()
    answers: tuple[Answer, ...] = ()


def _question(question: Answer | Decision) -> str:
    return f"a {shorten(question.kind)} of '{shorten(question.unit)}' from the {question.side or 'rules'}"


def as_data(value: object) -> Any:
    """Exactly what JSON would hold."""
    return json.decode(json.encode(value))


class Battle:
    """A fight of any rule set. Not for use from more than one thread: esper's worlds are global."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int | None = None,
        *,
        typed_dice: bool = False,
        advance: bool = True,
        wrap: Callable[[Rule], Rule] | None = None,
    ) -> None:
        self.scenario = scenario
        self.answers: list[Answer] = []
        self._rules = rule_set(scenario.rules)
        listed = processors_for(self._rules, scenario.mix)
        processors = [*map(wrap, listed)] if wrap else listed
        self._world = World(processors, self._rules.resolve, scenario.entities)
        self.events = self._world.events
        self._most_ticks = MOST_WORK // (len(scenario.entities) + TICK_OVERHEAD)
        self._dice = self._world.only(Dice)
        self._dice.seed = (scenario.header.seed or 0) if seed is None else seed
        self._dice.typed = typed_dice
        if advance:
            self.advance()

    @property
    def seed(self) -> int:
        return self._dice.seed

    @property
    def typed_dice(self) -> bool:
        return self._dice.typed

    @property
    def pending(self) -> Decision | None:
        """The question that the fight waits on. None once it is over."""
        waiting = self._world.flow.pending
        return waiting[0] if waiting else None

    @property
    def serial(self) -> int:
        """Differs at each decision, and after new dice, so that a bot's chance can too."""
        return len(self.answers) + self._dice.salt * 100_000

    @property
    def winner(self) -> Winner | None:
        return self._world.flow.winner

    def why_not(self, order: str) -> str | None:
        """The reason why `submit` would refuse an order, or None."""
        try:
            decision = self._asking()
            check_length(order)
            if decision.kind != "roll":
                self._rules.check(self._world, decision, order)
            elif order.strip():
                read_roll(decision, order)
        except OrderRefused as refusal:
            return str(refusal)
        return None

    def submit(self, order: str, *, advance: bool = True) -> None:
        """Answer the pending decision and play on to the next. A refused order changes nothing."""
        decision, world = self._asking(), self._world
        check_length(order)
        answer = answer_roll if decision.kind == "roll" else self._rules.answer
        self.answers.append(
            Answer(decision.kind, decision.unit, decision.side, answer(world, decision, order))
        )
        world.flow.pending = world.flow.pending[1:]
        if advance and not world.flow.pending:
            self._run(once=False)

    def why_not_edit(self, unit: str, text: str) -> str | None:
        try:
            self._asking()
            edits.check(self._world, unit, text)
        except OrderRefused as refusal:
            return str(refusal)
        return None

    def edit(self, unit: str, text: str) -> None:
        """Change a live value at a decision. It is recorded among the answers."""
        self._asking()
        self.answers.append(Answer(EDIT, unit, None, edits.apply(self._world, unit, text)))

    def redo(self, answer: Answer, *, advance: bool = True) -> None:
        """Give a recorded answer again."""
        asked = self.pending
        if asked and answer.kind == EDIT:
            self.edit(answer.unit, answer.order)
        elif asked and (asked.kind, asked.unit, asked.side) == (answer.kind, answer.unit, answer.side):
            self.submit(answer.order, advance=advance)
        else:
            now = f"asks for {_question(asked)}" if asked else "is over"
            raise WrongQuestion(f"the recording has {_question(answer)}, but the fight {now}")

    def entities(self) -> list[tuple[Sequence[Struct], Sequence[edits.Value]]]:
        """Each one's live components, and those of its values that can be edited."""
        self._world.activate()
        units = {unit.entity: unit for unit in self._world.select(Unit)}
        return [
            (
                esper.components_for_entity(entity),
                [*edits.values_of(units[entity])] if entity in units else [],
            )
            for entity in range(1, len(self.scenario.entities) + 1)
        ]

    def tick(self) -> bool:
        """Run one tick. False if there is none to run, because the fight waits or is over."""
        world = self._world
        if world.flow.pending or world.flow.winner:
            return False
        self._run(once=True)
        return True

    def advance(self) -> None:
        self._run(once=False)

    def _run(self, once: bool) -> None:
        world, flow = self._world, self._world.flow
        world.activate()
        events, ticks = self.events, self._most_ticks
        most_events = len(events) + MOST_EVENTS
        try:
            while not (flow.pending or flow.winner):
                if not ticks or len(events) > most_events:
                    raise Runaway(_ENDLESS)
                world.tick()
                if once:
                    return
                ticks -= 1
        except Runaway as error:
            raise ScenarioError([self.scenario.mistake(("unit",), str(error))]) from None
        except ImpossibleRoll as error:
            raise ScenarioError([self.scenario.mistake(("rolls", error.purpose), str(error))]) from None

    def snapshot(self) -> Snapshot:
        return Snapshot(self._world.snapshot(), tuple(self.events), tuple(self.answers))

    def state(self) -> WorldState:
        """A snapshot without the events and answers, which grow as a fight goes on."""
        return self._world.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self._world.activate()
        self._world.restore(snapshot.state)
        self.events[:] = snapshot.events
        self.answers[:] = snapshot.answers

    def reseed(self, seed: int) -> None:
        """Draw the dice to come from another seed. A restore brings the snapshot's own back."""
        dice = self._dice
        dice.seed, dice.forced, dice.drawn, dice.salt, dice.fixed = seed, (), (), 0, 0

    def view(self, side: Side) -> "View":
        return View(self, side)

    def _glance(self, side: Side) -> "View":
        """A view that copies nothing, for a bot of ours that only reads it and makes no sandbox."""
        self._world.activate()
        view = View.__new__(View)
        view.side, view.serial, view._pending = side, self.serial, self._world.flow.pending[0]
        view.picture = self._rules.glance(self._world, side)
        return view

    def picture(self, side: Side | None) -> Any:
        self._world.activate()
        return self._rules.picture(self._world, side)

    def states(self) -> dict[str, str]:
        self._world.activate()
        return {unit.identity.id: unit.presence.state for unit in self._world.select(Unit)}

    def in_play(self) -> list[str]:
        self._world.activate()
        return self._rules.in_play(self._world)

    def result(self) -> dict[str, Any]:
        """The documented result, as `fivefold run --json` prints it."""
        self._world.activate()
        state = {"rules": self._rules.name, "winner": self.winner, **self._rules.report(self._world)}
        digest = sha256(json.encode(state, order="sorted")).hexdigest()
        return {**state, "hash": digest, "events": as_data(self.events)}

    def lines(self, start: int = 0) -> list[Line]:
        """The events from `start` on, in words."""
        names = self.scenario.names
        return [line for event in self.events[start:] if (line := self._rules.narrate(event, names))]

    def close(self) -> None:
        """Free the fight's world now instead of when it is collected."""
        self._world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _asking(self) -> Decision:
        if not self._world.flow.pending:
            raise OrderRefused(
                "the fight is over" if self.winner else "the fight is not waiting for an order"
            )
        self._world.activate()
        return self._world.flow.pending[0]


class View:
    """What one side may know at one instant: no hidden orders, and not the dice to come."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self.side, self.rules = side, battle.scenario.rules
        self._scenario = battle.scenario
        self.picture = battle.picture(side)
        self.serial = battle.serial
        self._pending = battle.pending
        self._unredacted = battle.state()

    @property
    def decision(self) -> Decision | None:
        pending = self._pending
        return replace(pending, default="") if pending and pending.default else pending

    @cached_property
    def state(self) -> dict[str, Any]:
        return rule_set(self._scenario.rules).describe(self.picture)

    def sandbox(self, seed: int = 0) -> "Sandbox":
        """A fight of its own to try orders in. Hidden orders are guessed, and the dice come from `seed`."""
        return Sandbox(self._scenario, self._unredacted, self.side, seed)


class Sandbox(Battle):
    """A copy of a fight that holds only what one side knows."""

    def __init__(self, scenario: Scenario, state: WorldState, side: Side, seed: int) -> None:
        super().__init__(scenario, seed, advance=False)
        world = self.world
        world.restore(state)
        self._rules.redact(world, side)
        self.reseed(seed)
        self._dice.typed = False
        world.flow.pending = tuple(replace(decision, default="") for decision in world.flow.pending)

    @property
    def world(self) -> World:
        """For what no order can do, such as unsaying one. It holds no secret, and nothing records it."""
        self._world.activate()
        return self._world
