"""The one door to a fight: a pending decision, an order, ticks, events."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from components.flow import Decision
from components.units import Side
from game import live_edits
from game.engine import Engine
from game.mechanics.mechanic import Report
from game.mods.errors import ModError
from game.registry import MECHANICS, rule_set
from game.rulings import making
from game.rulings.entries import Choices, choices
from game.scenario.scenario import Scenario
from systems.core.dice import ImpossibleRoll, answer_roll, read_roll
from systems.core.events import Event
from systems.core.orders import OrderRefused, check_length
from systems.core.snapshots import WorldState
from systems.core.text import shorten
from systems.core.world import EndlessFight, Processor, World
from systems.objectives import judging

# The kind of an Answer that is a designer's change or a ruling, and answers no decision.
EDIT = "edit"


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


class Battle(Engine):
    """A fight of any rule set. Not for use from more than one thread: esper's worlds are global."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int | None = None,
        *,
        typed_dice: bool = False,
        advance: bool = True,
        wrap: Callable[[Processor], Processor] | None = None,
    ) -> None:
        super().__init__(scenario, seed, typed_dice, wrap)
        self.answers: list[Answer] = []
        if advance:
            self.advance()

    @property
    def serial(self) -> int:
        """Differs at each decision, and after new dice, so that a bot's chance can too."""
        return len(self.answers) + self._dice.salt * 100_000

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
        """Answer the pending decision and play on to the next. A refusal or a mod's error changes nothing."""
        decision, world = self._asking(), self._world
        check_length(order)
        before = self.snapshot() if self.scenario.mods else None
        try:
            if decision.kind == "roll":
                standard = answer_roll(world, decision, order)
            else:
                standard = self._rules.answer(world, decision, order)
            flow = world.flow
            self.answers.append(Answer(decision.kind, decision.unit, decision.side, standard))
            flow.pending = flow.pending[1:]
            if advance and not flow.pending:
                self._run()
        except ModError:
            if before:
                self.restore(before)
            raise

    def why_not_edit(self, unit: str, text: str) -> str | None:
        try:
            self._asking()
            if live_edits.is_edit(unit, text):
                live_edits.check(self._world, unit, text)
            else:
                making.checked(self._world, self.scenario, text)
        except OrderRefused as refusal:
            return str(refusal)
        return None

    def edit(self, unit: str, text: str, *, advance: bool = True) -> None:
        """Change a live value at a decision or, with no unit, make a ruling. It is recorded as an answer.

        A ruling may change who is asked, leave nobody to ask, or end the fight.
        """
        self._asking()
        if live_edits.is_edit(unit, text):
            self.answers.append(Answer(EDIT, unit, None, live_edits.apply(self._world, unit, text)))
            return
        ruling, before = making.checked(self._world, self.scenario, text), self.snapshot()
        try:
            making.make(self._world, self.scenario, ruling)
            self.answers.append(Answer(EDIT, "", None, ruling.standard))
            if advance:
                self._run()
        except (EndlessFight, ImpossibleRoll) as error:
            self.restore(before)
            raise OrderRefused(str(error)) from None
        except ModError:
            self.restore(before)
            raise

    def ruling_choices(self) -> Choices:
        self._world.activate()
        return choices(self._world, self.scenario)

    def redo(self, answer: Answer, *, advance: bool = True) -> None:
        """Give a recorded answer again. Optional questions that come before its own are passed."""
        while self.skips(answer):
            self.submit("")
        asked = self.pending
        if asked and answer.kind == EDIT:
            self.edit(answer.unit, answer.order, advance=advance)
        elif asked and (asked.kind, asked.unit, asked.side) == (answer.kind, answer.unit, answer.side):
            self.submit(answer.order, advance=advance)
        else:
            now = f"asks for {_question(asked)}" if asked else "is over"
            raise WrongQuestion(f"the recording has {_question(answer)}, but the fight {now}")

    def skips(self, answer: Answer) -> bool:
        """Whether the pending question is an optional one that a recorded answer is not for."""
        asked = self.pending
        if asked is None or not asked.optional or answer.kind == EDIT:
            return False
        return (asked.kind, asked.unit) != (answer.kind, answer.unit)

    def snapshot(self) -> Snapshot:
        return Snapshot(self._world.snapshot(), tuple(self.events), tuple(self.answers))

    def restore(self, snapshot: Snapshot) -> None:
        self._world.restore(snapshot.state)
        self.events[:] = snapshot.events
        self.answers[:] = snapshot.answers

    def view(self, side: Side) -> "View":
        return View(self, side)

    def _glance(self, side: Side, whole: bool = True) -> "View":
        """A view that copies nothing, for a bot of ours that only reads it, and before the fight goes on."""
        world, view = self._world, View.__new__(View)
        world.activate()
        asked = world.flow.pending[0]
        view.side, view.serial = side, self.serial
        view.decision = replace(asked, default="") if asked.default else asked
        view.observation = self._rules.glance(world, side, whole)
        view._scenario, view._battle = self.scenario, self
        return view

    def _asking(self) -> Decision:
        world = self._world
        if not world.flow.pending:
            raise OrderRefused(
                "the fight is over" if self.winner else "the fight is not waiting for an order"
            )
        world.activate()
        return world.flow.pending[0]


class View:
    """What one side may know at one instant: no hidden orders, and not the dice to come."""

    # Only a glance has it.
    _battle: Battle

    def __init__(self, battle: Battle, side: Side) -> None:
        self.side, self.rules = side, battle.scenario.rules
        self._scenario = battle.scenario
        self.observation = battle.observe(side)
        self.serial = battle.serial
        self.decision: Decision | None = battle.pending and replace(battle.pending, default="")
        self._unredacted, self._stats = battle.state(), battle.stats()

    @cached_property
    def _unredacted(self) -> WorldState:
        """A glance takes it only if it is needed."""
        return self._battle.state()

    @cached_property
    def state(self) -> dict[str, Any]:
        state = rule_set(self._scenario.rules).describe(self.observation)
        state |= judging.describe(self.observation.objectives, self.observation.progress)
        for name in self._scenario.header.mix:
            MECHANICS[name].report(self.rules, Report(self.observation, state), for_bot=True)
        for name, data in state["units"].items():
            data |= self._stats.get(name, {})
            if gauges := self.observation.units[name].gauges:
                data |= {gauge.key: gauge.value for gauge in gauges.shown}
        return state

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
