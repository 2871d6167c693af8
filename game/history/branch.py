"""One way that a fight has gone, with a mark at each decision so that any moment can be reached at once."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from components.flow import Winner
from components.units import Health, Identity
from game.battle import EDIT, Answer, Battle, Snapshot
from game.errors import ScenarioError
from game.mods.errors import ModError
from game.registry import rule_set
from game.scenario.scenario import Scenario
from systems.core.events import BarsChanged, Event, Fell, Spawned
from systems.core.narration import Line
from systems.core.orders import OrderRefused
from systems.core.snapshots import WorldState
from systems.core.text import shorten


class Checkpoint(NamedTuple):
    """The fight as it stopped for a decision, or at either end. The counts are of what came before."""

    state: WorldState
    events: int
    answers: int


class Stop(NamedTuple):
    """Where a turn or a step begins. A position is the number of events that have been shown."""

    position: int
    label: str
    is_turn: bool
    # The heading of its turn or round, as in "Round 3".
    heading: str = ""

    @property
    def turn(self) -> int | None:
        number = self.heading.rpartition(" ")[2]
        return int(number) if number.isdecimal() else None


class Branch:
    def __init__(
        self, scenario: Scenario, seed: int, typed_dice: bool = False, name: str = "As played"
    ) -> None:
        self.scenario, self.seed, self.typed_dice, self.name = scenario, seed, typed_dice, name
        self.answers: list[Answer] = []
        # By unit, the orders that a person has entered for the next decision but not yet committed.
        self.plans: dict[str, str] = {}
        # A fingerprint of the rulings that each post ended with, which the next need not tell again.
        self.posted: set[str] = set()
        self.events: list[Event] = []
        self.winner: Winner | None = None
        # The mark at which it left another branch.
        self.forked_at: int | None = None
        # Whether the events after the last mark are only recorded, and no longer what the rules would do.
        self.has_recorded_tail = False
        # How such a fight ended: each unit's state.
        self.recorded_states: dict[str, str] = {}
        self.lines: list[Line] = []
        # The position just after each line's event, and each side's HP at each position where it changes.
        self.line_positions: list[int] = []
        # Of every unit, with those that have been spawned.
        self.names = dict(scenario.names)
        self.units = {unit.id: unit for unit in scenario.units}
        self._hp = {
            unit.id: next(part for part in entity if isinstance(part, Health)).hp
            for unit in scenario.units
            for entity in scenario.entities
            if entity[0] is unit
        }
        self.strengths = [self._strength(0)]
        self._stops: tuple[int, list[Stop]] = -1, []
        with self.new_battle() as battle:
            self.marks = [Checkpoint(battle.state(), 0, 0)]

    def new_battle(self) -> Battle:
        return Battle(self.scenario, self.seed, typed_dice=self.typed_dice, advance=False)

    @property
    def is_only_recorded(self) -> bool:
        """Whether none of it can be played by the rules, as when its mod is missing."""
        return self.has_recorded_tail and len(self.marks) == 1

    def _strength(self, position: int) -> tuple[int, int, int]:
        totals = {"player": 0, "enemy": 0, "neutral": 0}
        for unit, hp in self._hp.items():
            totals[self.units[unit].side] += hp
        return position, totals["player"], totals["enemy"]

    def add_events(self, events: Iterable[Event]) -> None:
        narrate, names = rule_set(self.scenario.rules).narrate, self.names
        for event in events:
            self.events.append(event)
            if isinstance(event, Spawned):
                names[event.unit] = event.name
                self.units[event.unit] = Identity(event.unit, event.name, event.side, event.figure, 1)
                self._hp[event.unit] = event.hp
                self.strengths.append(self._strength(len(self.events)))
            if line := narrate(event, names):
                self.lines.append(line)
                self.line_positions.append(len(self.events))
            if isinstance(event, BarsChanged) and event.hp_change:
                self._hp[event.unit] = event.hp
                self.strengths.append(self._strength(len(self.events)))
            elif isinstance(event, Fell) and self._hp[event.unit]:
                self._hp[event.unit] = 0
                self.strengths.append(self._strength(len(self.events)))

    def follow(self, battle: Battle, has_advanced: bool = False) -> None:
        """Take in whatever the battle has done beyond this branch's end."""
        if given := battle.answers[len(self.answers) :]:
            # Entered orders outlast a ruling and others' orders, if their turn is still to be played.
            stay = battle.pending and not has_advanced and all(each.kind in (EDIT, "turn") for each in given)
            answered = {each.unit for each in given if each.kind != EDIT}
            playing = set(battle.in_play()) - answered if stay and self.plans else ()
            self.plans = {unit: order for unit, order in self.plans.items() if unit in playing}
        self.answers += battle.answers[len(self.answers) :]
        self.add_events(battle.events[len(self.events) :])
        last = self.marks[-1]
        # A ruling can end a fight with no tick.
        if (has_advanced or battle.winner) and (len(battle.answers) > last.answers or len(self.marks) == 1):
            self.marks.append(
                Checkpoint(battle.state().sharing(last.state), len(battle.events), len(battle.answers))
            )
            self.winner = battle.winner

    def mark_at(self, position: int) -> int:
        return max(0, bisect_right(self.marks, position, key=attrgetter("events")) - 1)

    def rewind(self, battle: Battle, mark: int) -> None:
        state, events, answers = self.marks[mark]
        battle.restore(Snapshot(state, tuple(self.events[:events]), tuple(self.answers[:answers])))

    def answers_at(self, mark: int) -> Sequence[Answer]:
        end = self.marks[mark + 1].answers if mark + 1 < len(self.marks) else None
        return self.answers[self.marks[mark].answers : end]

    def at_end(self) -> Battle:
        battle = self.new_battle()
        self.rewind(battle, len(self.marks) - 1)
        try:
            for answer in self.answers_at(len(self.marks) - 1):
                battle.redo(answer, advance=False)
            battle.advance()
        except ModError:
            # All that came before the error can still be saved.
            self.rewind(battle, len(self.marks) - 1)
        return battle

    def cut(self, mark: int, name: str) -> "Branch":
        """A new branch that is this one up to a mark."""
        other = Branch(self.scenario, self.seed, self.typed_dice, name)
        other.marks, other.forked_at = self.marks[: mark + 1], mark
        other.posted = self.posted
        other.winner = self.winner if mark == len(self.marks) - 1 else None
        other.answers = self.answers[: self.marks[mark].answers]
        other.add_events(self.events[: self.marks[mark].events])
        return other

    def lines_before(self, position: int) -> int:
        return bisect_right(self.line_positions, position)

    def position_of(self, line: int) -> int:
        """Just after its event. A heading that only leads up to a decision is that decision."""
        position, weight = self.line_positions[line], self.lines[line].weight
        mark = self.mark_at(position - 1) + 1
        if weight not in ("turn", "step") or mark == len(self.marks):
            return position
        later = {each.weight for each in self.lines[line + 1 : self.lines_before(self.marks[mark].events)]}
        return position if {"turn", weight} & later else self.marks[mark].events

    @property
    def stops(self) -> list[Stop]:
        if self._stops[0] != len(self.events) + len(self.marks):
            found, turn = {0: Stop(0, "The start", True)}, ""
            for number, line in enumerate(self.lines):
                if line.weight in ("turn", "step"):
                    position, is_turn = self.position_of(number), line.weight == "turn"
                    turn = line.text.rstrip(".") if is_turn else turn
                    label = turn if is_turn else f"{turn} · {line.text}"
                    found[position] = Stop(
                        position, label, is_turn or (position in found and found[position].is_turn), turn
                    )
            self._stops = len(self.events) + len(self.marks), sorted(found.values())
        return self._stops[1]

    def label_at(self, position: int) -> str:
        return self.stops[bisect_right(self.stops, position, key=attrgetter("position")) - 1].label

    def words_at(self, position: int) -> str:
        """Its label, for the middle of a sentence."""
        label = self.label_at(position)
        return label[:1].lower() + label[1:]

    @property
    def last_turn(self) -> Stop | None:
        return next((stop for stop in reversed(self.stops) if stop.turn), None)

    def play(self, answer_for: Callable[[Battle], Answer | None]) -> str:
        """Go on from the end with whatever answers come. Returns why it stopped, if one was refused."""
        with self.new_battle() as battle:
            self.rewind(battle, len(self.marks) - 1)
            try:
                while not battle.winner:
                    if battle.pending is None:
                        battle.advance()
                        self.follow(battle, has_advanced=True)
                    elif answer := answer_for(battle):
                        try:
                            battle.redo(answer, advance=False)
                        except OrderRefused as refusal:
                            order, unit = shorten(answer.order), shorten(answer.unit)
                            return f"the order '{order}' of '{unit}' is refused: {refusal}"
                        self.follow(battle)
                    else:
                        break
            except ScenarioError as error:
                return error.mistakes[0].message
        return ""

    def play_these(self, answers: Iterable[Answer]) -> str:
        left = iter(answers)
        coming = next(left, None)

        def answer_for(battle: Battle) -> Answer | None:
            nonlocal coming
            # The pass is an answer of its own, so that its question has a mark like any other.
            if coming and (asked := battle.pending) and battle.skips(coming):
                return Answer(asked.kind, asked.unit, asked.side, "")
            answer, coming = coming, next(left, None)
            return answer

        return self.play(answer_for)

    def adapted(
        self, scenario: Scenario, stand_in: Callable[[Battle], str], name: str
    ) -> tuple["Branch", str]:
        """The same orders in a changed fight, each unit's in turn, as far as they stay legal.

        `stand_in` answers for a unit that is new, and any passing question that was not asked before.
        """
        queues: dict[tuple[str, str], deque[list[Answer]]] = defaultdict(deque)
        edits: list[Answer] = []
        for answer in self.answers:
            edits.append(answer)
            if answer.kind != EDIT:
                queues[answer.unit, answer.kind].append(edits)
                edits = []

        def answer_for(battle: Battle) -> Answer | None:
            asked = battle.pending
            assert asked
            if asked.side and (queue := queues[asked.unit, asked.kind]):
                answer = queue[0].pop(0) if len(queue[0]) > 1 else queue.popleft()[0]
                return (
                    answer
                    if answer.kind == EDIT
                    else Answer(asked.kind, asked.unit, asked.side, answer.order)
                )
            turns_are_left = any(queue for (_, kind), queue in queues.items() if kind == "turn")
            if not turns_are_left or (asked.side and asked.kind == "turn" and asked.unit in self.names):
                return None
            order = stand_in(battle) if asked.side and asked.kind != "roll" else asked.default
            return Answer(asked.kind, asked.unit, asked.side, order)

        gone = self.scenario.names.keys() - scenario.names.keys()
        queues.update({key: deque() for key in queues if key[0] in gone})
        written = scenario.header.seed
        seed = self.seed if written in (None, self.scenario.header.seed) else written or 0
        other = Branch(scenario, seed, self.typed_dice, name)
        return other, other.play(answer_for)
