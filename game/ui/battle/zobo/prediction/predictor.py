"""The turn played out against what one side knows, with each outcome marked certain or only possible.

Certain means that it happens, whatever the hidden orders and the dice. With a guess, nothing is certain.
"""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager

from components.effects import StatusBook
from components.grid import Plan, Square, Tell
from game.battle import Sandbox, View
from game.ui.battle.shared.spawns import add_if_spawned
from game.ui.battle.zobo.prediction.certainty import with_dice, with_doubts
from game.ui.battle.zobo.prediction.guessed_orders import contradiction, suppose
from game.ui.battle.zobo.prediction.playing import play_out
from game.ui.battle.zobo.prediction.preview import Hit, Preview, sort_event
from systems.core.events import BarsChanged, Damaged, Fell, Restored, Rolled, StatusGained
from systems.core.units import rival
from systems.zobo import events as grid
from systems.zobo.board import Board, GridUnit
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.bounds.played import danger_of, joined
from systems.zobo.bounds.state import Span
from systems.zobo.bounds.turn import MODDED, Bounds, bound_turn
from systems.zobo.legality import ability_of, is_move
from systems.zobo.notation import DELAY, write
from systems.zobo.observation import GridObservation
from systems.zobo.reach import hero_whereabouts
from systems.zobo.tells import monster_whereabouts
from systems.zobo.turn import IDLE
from systems.zobo.walking import at_step, track

_NO_GUESSES: Mapping[str, Plan] = {}


class TurnPredictor:
    """Previews any plans for one turn. It works from one side's View alone."""

    def __init__(self, view: View) -> None:
        self.observation: GridObservation = view.observation
        self._side = view.side
        self.foes = self.observation.on_field(rival(view.side))
        self._last_tell = max((tell.step for tell in self.observation.tells), default=0)
        sandbox = view.sandbox()
        self._view, self._spare = view, [(sandbox, sandbox.snapshot())]
        self._whereabouts: dict[tuple[str, int], Set[Square]] = {}
        statuses = sandbox.world.only(StatusBook).statuses
        self._stuns = {status.id for status in statuses if status.passive.stuns}

    def whereabouts(self, unit: GridUnit, step: int) -> Set[Square]:
        """Where hidden moves could have taken a unit by a step."""
        mover = self.observation.units.get(unit.sheet.part_of, unit)
        if mover.held or mover.stunned or unit.side in (self._side, "neutral"):
            return {unit.at}
        # Past this, more steps open no more squares.
        step = min(
            step, max(len(mover.plan.steps) if mover.plan else 0, self._last_tell) + mover.sheet.max_moves
        )
        if (unit.id, step) not in self._whereabouts:
            rows = self.observation.rows
            if unit.side == "player":
                found: Set[Square] = hero_whereabouts(self.observation, unit, step)
            elif mover.plan is not None:
                x, y = at_step(track(rows, mover, mover.plan.steps), step)
                found = {(x + unit.at[0] - mover.at[0], y + unit.at[1] - mover.at[1])}
            else:
                found = monster_whereabouts(rows, self.foes, unit, step)
            self._whereabouts[unit.id, step] = found
        return self._whereabouts[unit.id, step]

    def contradiction(self, unit: str, guess: Plan) -> str:
        """How a guess at a foe's orders goes against the tells, if it does."""
        foe = self.observation.units[unit]
        if foe.side == "player" or foe.state != "ok":
            return ""
        with self._sandbox() as sandbox:
            return contradiction(sandbox, unit, guess, foe.tells)

    @contextmanager
    def _sandbox(self) -> Iterator[Sandbox]:
        """At the turn's start. A prediction that is paused keeps the one that it has."""
        sandbox, start = self._spare.pop() if self._spare else (new := self._view.sandbox(), new.snapshot())
        sandbox.restore(start)
        yield sandbox
        self._spare.append((sandbox, start))

    def predict(
        self, plans: Mapping[str, Plan], guesses: Mapping[str, Plan] = _NO_GUESSES, with_danger: bool = True
    ) -> Preview:
        with_danger &= self._side == "player"
        with self._queued(plans, guesses) as (sandbox, tells):
            queued = sandbox.snapshot()
            preview, played = self._run(sandbox, tells, guesses)
            sandbox.restore(queued)
            if any(isinstance(event, Rolled) for event in preview.events):
                rolled = joined(played, bound_turn(sandbox.world, hidden=False))
                whole = [landing for landing in rolled.landings if rolled.covers(landing.step)]
                preview.rolled = rolled._replace(landings=whole) if rolled.units else None
            if not guesses:
                is_whole = END_OF_TURN in played.units
                if with_danger:
                    danger = danger_of(played, self.observation.on_field(), preview.events)
                    played = played._replace(danger=danger)
                if not is_whole:
                    played = joined(played, bound_turn(sandbox.world, with_danger=with_danger))
                preview.bounds = played
        preview.plans = plans
        if with_danger:
            # A guess is no public fact.
            preview.danger = preview.bounds.danger if preview.bounds else self.predict(plans).danger
        shown = {unit.id: unit.plan for unit in self.observation.on_field() if unit.plan}
        self._find_gap(preview, {**shown, **plans, **guesses})
        preview.hits = with_doubts(self.observation, preview, with_dice(preview, preview.hits, Damaged))
        preview.mends = with_doubts(self.observation, preview, with_dice(preview, preview.mends, Restored))
        if preview.bounds and preview.bounds.doubt != MODDED:
            emptied = (
                hit for hit in preview.hits if hit.certain and hit.bound and not hit.bound.after[0].most
            )
            units = (self.observation.units[hit.event.unit] for hit in emptied)
            preview.doomed = {unit.id for unit in units if not unit.ready.last_stand}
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
            return self._run(sandbox, tells, guesses)[0]

    @contextmanager
    def _queued(
        self, plans: Mapping[str, Plan], guesses: Mapping[str, Plan]
    ) -> Iterator[tuple[Sandbox, list[Tell]]]:
        """A sandbox with every queue in, and the tells that the players see."""
        with self._sandbox() as sandbox:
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

    def _run(
        self, sandbox: Sandbox, tells: list[Tell], guesses: Mapping[str, Plan]
    ) -> tuple[Preview, Bounds]:
        """Returns the steps that are sure to go this way too."""
        charges = {
            (step, unit.id)
            for unit in sandbox.world.index(Board).units
            if unit.plan and unit.sheet.abilities
            for step, action in enumerate(unit.plan.steps, start=1)
            if action.kind == "use" and ability_of(unit.sheet, action).impact
        }
        playing = play_out(sandbox, bool(guesses))
        units = self.observation.on_field()
        own = [unit.id for unit in units if unit.side == self._side]
        tracks = {unit.id: [unit.at] for unit in units}
        preview = Preview(own, tracks, list(sandbox.events), tells, tuple(guesses))
        preview.settled, preview.leavers = playing.settled, playing.leavers
        step = 0
        for place, event in enumerate(preview.events):
            # Whatever shows the preview finds its units in the picture. One that waits is not drawn.
            add_if_spawned(self.observation.units, sandbox.scenario, event)
            step = sort_event(preview, event, step, place < playing.settled, self._stuns, charges)
        return preview, playing.bounds

    def _find_gap(self, preview: Preview, plans: Mapping[str, Plan]) -> None:
        busy = {
            n for plan in plans.values() for n, action in enumerate(plan.steps, 1) if action.kind not in IDLE
        }
        busy |= {tell.step for tell in self.observation.tells if tell.unit not in preview.guessed}
        foes, units = self.unguessed(preview), self.observation.units
        preview.gap = next(
            step
            for step in range(1, END_OF_TURN)
            if step not in busy and not any(self._must_move(foe, step) for foe in foes)
        )
        later = {unit: plan.steps[preview.gap :] for unit, plan in plans.items() if not units[unit].plan}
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
        if preview.rolled and (end := preview.rolled.units.get(END_OF_TURN, {}).get(unit.id)):
            hp, sp = end.hp, end.sp
        else:
            hp, sp = Span(unit.hp, unit.hp), Span(unit.sp or 0, unit.sp or 0)
            for event in preview.events:
                if isinstance(event, BarsChanged) and event.unit == unit.id:
                    hp, sp = Span(event.hp, event.hp), Span(event.sp or 0, event.sp or 0)
                elif isinstance(event, grid.Endured) and event.unit == unit.id:
                    hp = Span(1, 1)
        for event in (hit.event for hit in threats if hit.event.unit == unit.id):
            hp = Span(*(max(0, each + event.hp_change) for each in hp))
            sp = Span(*(max(0, each + event.sp_change) for each in sp))
        return (unit.hp, hp), (unit.sp or 0, sp)

    def _attacks_of_the_maybe_dead(
        self, preview: Preview, plans: Mapping[str, Plan], guesses: Mapping[str, Plan]
    ) -> list[Hit]:
        """A monster that only may be dead or stunned by its tell's step is still a threat."""
        doubted = {hit.event.unit for hit in preview.hits if hit.doubt}
        fallen = {event.unit for event in preview.events if isinstance(event, Fell)} & doubted
        stuns = (each.event for each in preview.happenings if not each.certain)
        stunned = {event.unit for event in stuns if isinstance(event, StatusGained)} & doubted
        fallen |= {part.id for part in self.foes if part.sheet.part_of in fallen}
        fates = dict.fromkeys(stunned, "stunned") | dict.fromkeys(fallen, "dead")
        if not any(tell.unit in fates for tell in self.observation.tells):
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
            hit._replace(doubt=f"{units[hit.author].name} may be {fates[hit.author]} by then")
            for hit in self.play(walks, guesses).hits
            if hit.author in fates and (hit.step, hit.event.source, hit.event.unit) not in known
        ]
