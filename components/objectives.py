"""What a fight is for: its goals and triggers, and how far they have come."""

from typing import Literal

from msgspec import Struct

from components.effects import Condition, Conditions, Effect

GoalKind = Literal["win", "lose", "bonus"]


class Goal(Struct, frozen=True):
    kind: GoalKind
    conditions: Conditions
    # The file's own, or else the conditions in words.
    text: str
    # Only a bonus has one.
    id: str = ""


class Trigger(Struct, frozen=True):
    name: str
    conditions: Conditions
    effects: tuple[Effect, ...]
    say: str = ""
    # 0 for one that fires once.
    every: int = 0


class Objectives(Struct, frozen=True):
    """Only in a fight that has goals, triggers, counters or conditions."""

    goals: tuple[Goal, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class GoalState(Struct, frozen=True, gc=False):
    met: bool = False
    # A few characters, such as "2/6".
    progress: str = ""


class Progress(Struct):
    # One for each goal.
    states: tuple[GoalState, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    turns_ended: int = 0
    # For each trigger: 0 until it has fired, or with `every`, the last turn whose end it has seen.
    fired: tuple[int, ...] = ()
    # How many turns in a row have ended with each condition that cares.
    streaks: tuple[tuple[Condition, int], ...] = ()
    # The ids of the bonuses that were met as the fight was won.
    bonus: tuple[str, ...] = ()
