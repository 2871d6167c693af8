"""What has been set so far, with a way back from each change."""

from components.units import Side
from game.edit.lineup import Lineup
from game.load.shelf import even_fight, number_of
from game.scenario.scenario import Scenario
from game.ui.fight import Fight, SetUpFight, lineup_of


class Draft:
    def __init__(self, fight: Fight) -> None:
        self.controllers: dict[Side, str] = fight.controllers
        self.typed_dice, self._nodes = fight.typed_dice, fight.nodes
        self._history = [lineup_of(fight)]
        base = self.lineup.base
        # The user's own file stays on offer after another fight has been tried.
        self.own_file = base if number_of(base) is None else None

    @property
    def lineup(self) -> Lineup:
        return self._history[-1]

    @property
    def rules(self) -> str:
        return self.lineup.base.rules

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def take(self, lineup: Lineup) -> None:
        self._history.append(lineup)

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()

    def start_from(self, base: Scenario) -> None:
        """A seed that the user typed is kept, and one that came with the last fight is not."""
        old = self.lineup
        self.take(Lineup.of(base, None if old.seed == old.base.header.seed else old.seed))

    def show_rules(self, rules: str) -> None:
        """Go back to what was last set under a rule set, or else to its even fight."""
        last = next((lineup for lineup in reversed(self._history) if lineup.base.rules == rules), None)
        if last is None:
            self.start_from(even_fight(rules))
        elif last is not self.lineup:
            self.take(last)

    def fight(self) -> SetUpFight | None:
        """None while the set-up is illegal."""
        if self.lineup.scenario is None:
            return None
        return SetUpFight(
            self.lineup.scenario,
            enemy=self.controllers["enemy"],
            player=self.controllers["player"],
            typed_dice=self.typed_dice,
            nodes=self._nodes,
            lineup=self.lineup,
        )
