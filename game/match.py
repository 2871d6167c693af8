"""Who answers a fight's decisions: scripts, bots, or the rules themselves."""

import gc
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from components.flow import Decision
from components.units import Side
from game.ai.bots import Bot, NoCopyBot, make_bot
from game.battle import Answer, Battle
from game.errors import ScenarioError
from game.registry import rule_set
from systems.core.orders import OrderRefused
from systems.core.text import shorten


class Scripts:
    """A scenario's scripts. How far each has got is read off the fight, so a restore rewinds it too."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._turns: Counter[str] = Counter()
        self._counted = 0
        self._last: Answer | None = None
        # Whose line is being played, its number, and what is left of it.
        self._speaker: str | None = None
        self._number = 0
        self._orders: list[tuple[str, Sequence[tuple[str, str]]]] = []
        self._suffixes: list[tuple[str, str]] = []

    def _used(self, unit: str) -> int:
        answers = self._battle.answers
        if self._counted and (len(answers) < self._counted or answers[self._counted - 1] is not self._last):
            self._turns, self._counted = Counter(), 0
        for answer in answers[self._counted :]:
            self._turns[answer.unit] += answer.kind == "turn"
            self._counted, self._last = self._counted + 1, answer
        return self._turns[unit]

    def has_line(self, unit: str) -> bool:
        lines = self._battle.scenario.scripts.get(unit)
        return bool(lines) and self._used(unit) < len(lines or ())

    def finished(self) -> bool:
        """A puzzle goes on to its last turn."""
        return not (self._battle.scenario.is_puzzle or any(map(self.has_line, self._battle.in_play())))

    def steers(self, decision: Decision) -> bool:
        """In a puzzle, a unit with no line left passes rather than being left to the AI."""
        if self._battle.scenario.is_puzzle:
            return True
        return (
            self.has_line(decision.unit)
            if decision.kind == "turn"
            else decision.kind == "more" and self._speaker == decision.unit
        )

    def answer(self, decision: Decision, advance: bool = True) -> None:
        """Submit what the unit's line says next, or pass."""
        try:
            self._battle.submit(self._next(decision), advance=advance)
            following = self._battle.pending
            if advance and (following is None or following.kind in ("turn", "more")):
                self._check_suffixes_were_used()
        except OrderRefused as refusal:
            scenario, unit = self._battle.scenario, self._speaker or decision.unit
            self._speaker, self._orders, self._suffixes = None, [], []
            path = ("unit", list(scenario.names).index(unit), "script", self._number)
            line = shorten(scenario.scripts[unit][self._number])
            problem = f"unit '{unit}': the order '{line}' is refused: {refusal}"
            raise ScenarioError([scenario.mistake(path, problem)]) from None

    def _next(self, decision: Decision) -> str:
        if decision.kind == "turn":
            self._speaker, self._orders = None, []
            if self.has_line(decision.unit):
                self._speaker, self._number = decision.unit, self._used(decision.unit)
                line = self._battle.scenario.scripts[decision.unit][self._number]
                self._orders = list(rule_set(self._battle.scenario.rules).split_line(line))
        if decision.kind in ("turn", "more"):
            order, suffixes = self._orders.pop(0) if self._orders else ("", ())
            self._suffixes = list(suffixes)
            return order
        reply = next((suffix for suffix in self._suffixes if suffix[0] == decision.kind), None)
        if reply:
            self._suffixes.remove(reply)
        return reply[1] if reply else ""

    def _check_suffixes_were_used(self) -> None:
        # A choice that a miss made needless is no mistake, but Luck that nobody could spend is.
        for kind, reply in self._suffixes:
            if kind == "luck":
                raise OrderRefused(f"'{reply}' needs a d100 that a player with LP rolls or is the target of")


def answer_with(battle: Battle, bots: Mapping[Side, Bot], advance: bool = True) -> None:
    decision = battle.pending
    assert decision is not None
    battle.submit(_order_for(battle, decision, bots), advance=advance)


def _order_for(battle: Battle, decision: Decision, bots: Mapping[Side, Bot]) -> str:
    if (side := decision.side) is None or decision.kind == "roll":
        return decision.default
    bot = bots[side]
    return bot(battle._glance(side, bot.sees_all) if type(bot) is NoCopyBot else battle.view(side))


def bots_for(battle: Battle, player: Bot | str = "normal", enemy: Bot | str = "normal") -> dict[Side, Bot]:
    wanted: dict[Side, Bot | str] = {"player": player, "enemy": enemy}
    rules = battle.scenario.rules
    return {
        side: make_bot(rules, bot, battle.seed) if isinstance(bot, str) else bot
        for side, bot in wanted.items()
    }


@contextmanager
def less_garbage_collection() -> Iterator[None]:
    """Fights make almost no reference cycles, so searching the rules' caches for them wastes time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@less_garbage_collection()
def play(battle: Battle, player: Bot | str = "normal", enemy: Bot | str = "normal") -> Battle:
    """Play on as `fivefold run` does: by the scripts if there are any, else with the bots to the end.

    The bots play the heroes of a puzzle that has no solution written.
    """
    bots, scripts = bots_for(battle, player, enemy), Scripts(battle)
    scenario = battle.scenario
    is_for_bots = scenario.scripts.keys().isdisjoint(
        scenario.heroes if scenario.is_puzzle else scenario.names
    )
    battle.advance()
    while decision := battle.pending:
        if is_for_bots and (not scenario.is_puzzle or decision.unit in scenario.heroes):
            battle.submit(_order_for(battle, decision, bots))
        elif decision.opens_turn and scripts.finished():
            break
        else:
            scripts.answer(decision)
    return battle
