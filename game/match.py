"""Who answers a fight's decisions: scripts, bots, or the rules themselves."""

from collections import Counter
from collections.abc import Mapping

from components.flow import Decision
from components.units import Side
from game.ai.bots import Bot, make_bot
from game.battle import Answer, Battle
from game.scenario.mistakes import ScenarioError
from systems.core.orders import OrderRefused, shorten


class Scripts:
    """A scenario's scripts. How far each has got is read off the fight, so a restore rewinds it too."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._turns: Counter[str] = Counter()
        self._counted = 0
        self._last: Answer | None = None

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
        return not any(map(self.has_line, self._battle.in_play()))

    def answer(self, decision: Decision) -> None:
        """Submit the unit's next line, or pass."""
        scenario, unit = self._battle.scenario, decision.unit
        if decision.kind != "turn" or not self.has_line(unit):
            self._battle.submit("")
            return
        number = self._used(unit)
        line = scenario.scripts[unit][number]
        try:
            self._battle.submit(line)
        except OrderRefused as refusal:
            path = ("unit", list(scenario.names).index(unit), "script", number)
            problem = f"unit '{unit}': the order '{shorten(line)}' is refused: {refusal}"
            raise ScenarioError([scenario.mistake(path, problem)]) from None


def answer_with(battle: Battle, bots: Mapping[Side, Bot], advance: bool = True) -> None:
    decision = battle.pending
    assert decision is not None
    if decision.side is None or decision.kind == "roll":
        battle.submit(decision.default, advance=advance)
    else:
        battle.submit(bots[decision.side](battle.view(decision.side)), advance=advance)


def bots_for(battle: Battle, player: Bot | str = "normal", enemy: Bot | str = "normal") -> dict[Side, Bot]:
    wanted: dict[Side, Bot | str] = {"player": player, "enemy": enemy}
    rules = battle.scenario.rules
    return {
        side: make_bot(rules, bot, battle.seed) if isinstance(bot, str) else bot
        for side, bot in wanted.items()
    }


def play(battle: Battle, player: Bot | str = "normal", enemy: Bot | str = "normal") -> Battle:
    """Play on as `fivefold run` does: by the scripts if there are any, else with the bots to the end."""
    bots, scripts = bots_for(battle, player, enemy), Scripts(battle)
    battle.advance()
    while decision := battle.pending:
        if not battle.scenario.scripts:
            answer_with(battle, bots)
        elif decision.opens_turn and scripts.finished():
            break
        else:
            scripts.answer(decision)
    return battle
