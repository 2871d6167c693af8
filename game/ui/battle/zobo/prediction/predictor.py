"""The turn played out against what one side knows, with each outcome marked certain or only possible.

Certain means that it happens, whatever the hidden orders and the dice. With a guess, nothing is certain.
"""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager

from components.flow import Dice
from components.grid import Plan, Square, Tell
from game.battle import Sandbox, View
from game.ui.battle.shared.spawns import add_if_spawned
from game.ui.battle.zobo.prediction.certainty import with_dice, with_doubts
from game.ui.battle.zobo.prediction.guessed_orders import contradiction, suppose
from game.ui.battle.zobo.prediction.preview import Hit, Preview, sort_event
from systems.core.events import BarsChanged, Damaged, Fell, Restored, Rolled
from systems.core.units import rival
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.bounds.state import Span
from systems.zobo.bounds.turn import END_OF_TURN, bound_tell, bound_turn
from systems.zobo.legality import is_move
from systems.zobo.notation import DELAY, write
from systems.zobo.observation import GridObservation
from systems.zobo.reach import hero_whereabouts
from systems.zobo.tells import whereabouts
from systems.zobo.turn import IDLE

_NO_GUESSES: Mapping[str, Plan] = {}


class TurnPredictor:
    """Previews any plans for one turn. It works from one side's View alone."""

    def __init__(self, view: View) -> None:
        self.observation: GridObservation = view.observation
        self._side = view.side
        self.foes = self.observation.on_field(rival(view.side))
        self._sandbox = view.sandbox()
        self._start = self._sandbox.snapshot()
        self._whereabouts: dict[tuple[str, int], Set[Square]] = {}

    def whereabouts(self, unit: GridUnit, step: int) -> Set[Square]:
        """Where hidden moves could have taken a unit by a step."""
        if unit.held or unit.side == self._side:
            return {unit.at}
        # Past this, more steps open no more squares.
        step = min(step, max((tell.step for tell in unit.tells), default=0) + unit.sheet.max_moves)
        if (unit.id, step) not in self._whereabouts:
            rows = self.observation.rows
            self._whereabouts[unit.id, step] = (
                whereabouts(rows, unit.at, unit.sheet, unit.tells, step)
                if unit.side == "enemy"
                else hero_whereabouts(self.observation, unit, step)
            )
        return self._whereabouts[unit.id, step]

    def contradiction(self, unit: str, guess: Plan) -> str:
        """How a guess at a foe's orders goes against the tells, if it does."""
        foe = self.observation.units[unit]
        if foe.side == "player" or foe.state != "ok":
            return ""
        self._sandbox.restore(self._start)
        return contradiction(self._sandbox, unit, guess, foe.tells)

    def predict(self, plans: Mapping[str, Plan], guesses: Mapping[str, Plan] = _NO_GUESSES) -> Preview:
        with self._queued(plans, guesses) as (sandbox, tells):
            queued = sandbox.snapshot()
            preview = self._run(sandbox, tells, guesses)
            sandbox.restore(queued)
            if any(isinstance(event, Rolled) for event in preview.events):
                rolled = bound_turn(sandbox.world, hidden=False)
                preview.rolled = None if rolled.doubt else rolled
            if not guesses:
                preview.bounds = bound_turn(sandbox.world)
        preview.plans = plans
        self._find_gap(preview, {**plans, **guesses})
        preview.hits = with_doubts(self.observation, preview, with_dice(preview, preview.hits, Damaged))
        preview.mends = with_doubts(self.observation, preview, with_dice(preview, preview.mends, Restored))
        threats = self._attacks_of_the_maybe_dead(preview, plans, guesses)
        preview.hits += threats
        preview.bars = {
            unit: self._bars(preview, self.observation.units[unit], threats)
            for unit in dict.fromkeys(hit.event.unit for hit in preview.hits)
        }
        if self._side == "enemy":
            self._find_ambushes(preview)
        return preview

    def play(self, plans: Mapping[str, Plan], guesses: Mapping[str, Plan] = _NO_GUESSES) -> Preview:
        """Quicker than `predict`, and silent on what is certain."""
        with self._queued(plans, guesses) as (sandbox, tells):
            return self._run(sandbox, tells, guesses)

    def told_damage(self, tell: Tell, hero: str) -> Span | None:
        """What a told attack, with its effects, would take from a hero as they are now, if that is known."""
        self._sandbox.restore(self._start)
        if (landings := bound_tell(self._sandbox.world, tell, hero)) is None:
            return None
        amounts = [landing.amount for landing in landings if isinstance(landing.event, Damaged)]
        return Span(sum(amount.least for amount in amounts), sum(amount.most for amount in amounts))

    @contextmanager
    def _queued(
        self, plans: Mapping[str, Plan], guesses: Mapping[str, Plan]
    ) -> Iterator[tuple[Sandbox, list[Tell]]]:
        """A sandbox with every queue in, and the tells that the players see."""
        sandbox = self._sandbox
        sandbox.restore(self._start)
        while decision := sandbox.pending:
            sandbox.submit(write(plans.get(decision.unit, Plan())), advance=False)
        if self._side == "player":
            suppose(sandbox, guesses)
            yield sandbox, self.observation.tells
            return
        # The heroes have passed. To this side those are hidden queues, which hold the turn open.
        queued = sandbox.view("enemy")
        with queued.sandbox() as trial:
            suppose(trial, guesses)
            yield trial, queued.observation.tells

    def _run(self, sandbox: Sandbox, tells: list[Tell], guesses: Mapping[str, Plan]) -> Preview:
        """Every chance fails and every other die shows its lowest face, so that no luck is counted on."""
        sandbox.world.only(Dice).typed = True
        seen, has_ended = 0, False
        while sandbox.tick():
            has_ended = has_ended or any(isinstance(e, grid.StepsEnded) for e in sandbox.events[seen:])
            seen = len(sandbox.events)
            if roll := sandbox.pending:
                sandbox.submit(str(roll.sides if roll.purpose == "chance" else roll.least), advance=False)
            elif has_ended:
                break
        units = self.observation.on_field()
        own = [unit.id for unit in units if unit.side == self._side]
        tracks = {unit.id: [unit.at] for unit in units}
        preview = Preview(own, tracks, list(sandbox.events), tells, tuple(guesses))
        step = 0
        for event in preview.events:
            # Whatever shows the preview finds its units in the picture. One that waits is not drawn.
            add_if_spawned(self.observation.units, sandbox.scenario, event)
            step = sort_event(preview, event, step)
        return preview

    def _find_gap(self, preview: Preview, plans: Mapping[str, Plan]) -> None:
        busy = {
            n for plan in plans.values() for n, action in enumerate(plan.steps, 1) if action.kind not in IDLE
        }
        busy |= {tell.step for tell in self.observation.tells if tell.unit not in preview.guessed}
        foes = self.unguessed(preview)
        preview.gap = next(
            step
            for step in range(1, END_OF_TURN)
            if step not in busy and not any(self._must_move(foe, step) for foe in foes)
        )
        later = {unit: plan.steps[preview.gap :] for unit, plan in plans.items()}
        preview.stranded = [unit for unit, steps in later.items() if any(action != DELAY for action in steps)]

    def unguessed(self, preview: Preview) -> list[GridUnit]:
        return [foe for foe in self.foes if foe.id not in preview.guessed]

    def _find_ambushes(self, preview: Preview) -> None:
        foes = self.unguessed(preview)
        for step, swing in preview.swings:
            if not swing.targets and swing.unit in preview.own:
                near = (foe for foe in foes if not self.whereabouts(foe, step).isdisjoint(swing.squares))
                if heroes := [hero.id for hero in near]:
                    preview.ambushes.append((step, swing, heroes))

    def _must_move(self, foe: GridUnit, step: int) -> bool:
        return self.whereabouts(foe, step).isdisjoint(self.whereabouts(foe, step - 1))

    def _bars(
        self, preview: Preview, unit: GridUnit, threats: list[Hit]
    ) -> tuple[tuple[int, Span], tuple[int, Span]]:
        if preview.rolled:
            hp, sp = preview.rolled.units[END_OF_TURN][unit.id][:2]
        else:
            hp, sp = Span(unit.hp, unit.hp), Span(unit.sp or 0, unit.sp or 0)
            for event in preview.events:
                if isinstance(event, BarsChanged) and event.unit == unit.id:
                    hp, sp = Span(event.hp, event.hp), Span(event.sp or 0, event.sp or 0)
                elif isinstance(event, grid.Endured) and event.unit == unit.id:
                    hp = Span(1, 1)
        for event in (hit.event for hit in threats if hit.event.unit == unit.id):
            hp = Span(*(max(0, end + event.hp_change) for end in hp))
            sp = Span(*(max(0, end + event.sp_change) for end in sp))
        return (unit.hp, hp), (unit.sp or 0, sp)

    def _attacks_of_the_maybe_dead(
        self, preview: Preview, plans: Mapping[str, Plan], guesses: Mapping[str, Plan]
    ) -> list[Hit]:
        """A monster that only may be dead by its tell's step is still a threat."""
        doubted = {hit.event.unit for hit in preview.hits if hit.doubt}
        fallen = {event.unit for event in preview.events if isinstance(event, Fell)} & doubted
        if not any(tell.unit in fallen for tell in self.observation.tells):
            return []
        units = self.observation.units
        walks = {
            hero: Plan(
                tuple(action if is_move(units[hero].sheet, action) else DELAY for action in plan.steps)
            )
            for hero, plan in plans.items()
        }
        known = {(hit.step, hit.event.source, hit.event.unit) for hit in preview.hits}
        return [
            hit._replace(doubt=f"{units[hit.event.source].name} may be dead by then")
            for hit in self.play(walks, guesses).hits
            if hit.event.source in fallen and (hit.step, hit.event.source, hit.event.unit) not in known
        ]
