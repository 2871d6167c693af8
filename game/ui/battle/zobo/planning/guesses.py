"""What one side supposes that the other has queued. It is only ever previewed."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random

from components.grid import Plan
from game.ai.zobo.heroes.planner import plan_hero
from game.ai.zobo.monsters.samples import sample_plan, skeleton
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.prediction.notes import Note
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.sides import GUESS, MANY, ONE, in_order
from game.ui.kit.palette import ALARM
from game.ui.kit.widgets import Command
from systems.core.units import rival
from systems.zobo.notation import write
from systems.zobo.observation import GridObservation


class Guesses(PlanEditor):
    """Edited like a side's own drafts, and made from that side's view alone. An empty plan is no guess."""

    def __init__(self, own: Drafts, previous: Mapping[str, Plan]) -> None:
        side = rival(own.side)
        # A plan that is there for all to see needs no guess.
        hidden = (u for u in own.observation.on_field(side) if u.plan is None and not u.stunned)
        super().__init__(own.observation, side, [unit.id for unit in in_order(hidden)], previous)
        self._own = own
        # How each guess that cannot be right differs from the tells.
        self.contradictions: dict[str, str] = {}

    @property
    def preview(self) -> Preview:
        return self._own.preview

    def _predict(self, plans: Mapping[str, Plan]) -> Preview:
        return self._own.predictor.predict(self._own.plans, _made(plans))

    def _take(self, selected: str, plans: Mapping[str, Plan]) -> None:
        super()._take(selected, plans)
        made, predictor = _made(plans), self._own.predictor
        self._own.assume(made)
        self.contradictions = {
            unit: why for unit, plan in made.items() if (why := predictor.contradiction(unit, plan))
        }

    def clear(self) -> None:
        self._change(dict.fromkeys(self.units, Plan()))

    def _known(self) -> GridObservation:
        """Heroes are guessed to read the tells of the Mastermind's drafts."""
        known = super()._known()
        return known.supposing({}, self._drafted_tells(self._own.units)) if self.side == "player" else known

    def suggested(self) -> Plan:
        """For a monster, one of the queues that fit its tells. Asking again may give another."""
        known, rng = self._known(), Random(f"{self.observation.turn}/{self.selected}/{self.version}")
        if self.side == "player":
            return plan_hero(known, self.unit, rng, smart=True)
        plan = sample_plan(known, self.unit, rng)
        if self.why_not(lambda: plan) or self._own.predictor.contradiction(self.selected, plan):
            return Plan(tuple(skeleton(known, self.unit, self.unit.tells)))
        return plan

    def commands(self, in_hand: bool, select: Callable[[str], object]) -> Iterator[Command]:
        """`in_hand` is whether the controls are on the guesses now."""
        foes = MANY[self.side]
        if in_hand:
            yield Command(
                "guess", "Back to your own orders", partial(select, self._own.selected), ("o",), "back"
            )
        else:
            tip = "Plan them as if they were yours. Only the preview and the forecast use a guess."
            why = (
                f"the {foes} have no hidden orders"
                if self.observation.on_field(self.side)
                else f"no {foes} are here"
            )
            begin, nobody = partial(select, self.selected), "" if self.units else why
            yield Command("guess", f"Guess the {foes}' orders", begin, ("o",), "question", tip, nobody)
        none = "" if self._own.guessed else "nothing has been guessed"
        yield Command("unguess", "Clear every guess", self.clear, ("shift+o",), "trash", refusal=none)

    def legend(self) -> list[Key]:
        """Says on the board, for as long as there is a guess, that the preview rests on it."""
        units = self.observation.units
        if not (made := self._own.guessed):
            return []
        whose = (
            " and ".join(units[unit].name for unit in made)
            if len(made) < 3
            else f"{len(made)} {MANY[self.side]}"
        )
        keys = [Key("GUESSED", GUESS, (("question", GUESS, f"The preview plays your guess for {whose}"),))]
        wrong = tuple(("warning", ALARM, units[unit].name) for unit in self.contradictions)
        return [*keys, Key("CONTRADICTS A TELL", ALARM, wrong[:4])] if wrong else keys

    def note(self) -> Note:
        """What heads the forecast while the selected foe's guess is edited."""
        name = self.unit.name
        if why := self.contradictions.get(self.selected):
            text = f"This cannot be what {name} has queued: {why}."
            return Note("Contradicts a tell", ALARM, "warning", text, advice="G guesses orders that fit.")
        if self.plan != Plan():
            advice = "Only the preview and the forecast use it."
            return Note(f"Guess for {name}", GUESS, "question", write(self.plan), advice=advice)
        text = f"Plan {name} as if it were yours: click a square or a {ONE[self._own.side]}, or type with T."
        return Note(
            f"Guess for {name}", GUESS, "question", text, advice="G lets the AI guess. Enter goes back."
        )


def _made(plans: Mapping[str, Plan]) -> dict[str, Plan]:
    return {unit: plan for unit, plan in plans.items() if plan != Plan()}
