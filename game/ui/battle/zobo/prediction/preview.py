"""A turn as the predictor has played it: who goes where, and what comes of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from components.grid import Plan, Square, Tell
from game.ui.battle.shared.numbers import span
from systems.core.events import Damaged, Event, Restored
from systems.mechanics.momentum import MomentumSpent
from systems.zobo import events as grid
from systems.zobo.bounds.dice import Landing
from systems.zobo.bounds.state import Span
from systems.zobo.bounds.turn import END_OF_TURN, Bounds, Outlook

# The doubt about a step that has no bounds.
TOO_OPEN = "hidden orders may change much by then"


class Hit(NamedTuple):
    """A hit or a mend."""

    step: int
    event: Damaged | Restored
    at: Square
    # What it depends on, besides its own dice.
    doubt: str = ""
    # The same in the preview's `rolled` and `bounds`, if it is there.
    rolled: Landing | None = None
    bound: Landing | None = None

    @property
    def amount(self) -> Span:
        if self.rolled and len(self.rolled.odds) > 1:
            return self.rolled.amount
        return Span(self.event.amount, self.event.amount)

    @property
    def certain(self) -> bool:
        """It happens, at this step, for an amount within `amount`."""
        least, most = self.amount
        return not self.doubt and (least == most or not least <= 0 <= most)

    @property
    def color(self) -> str:
        return self.event.damage if isinstance(self.event, Damaged) else ""


def summed(hits: Sequence[Hit]) -> Span:
    return Span(sum(hit.amount.least for hit in hits), sum(hit.amount.most for hit in hits))


def loss_text(hits: Sequence[Hit]) -> tuple[str, bool]:
    """For a mark on the board or the timeline, with whether it is certain."""
    least, most = summed(hits)
    certain = least > 0 and not any(hit.doubt for hit in hits)
    return f"−{least if least == most else f'{least}…{most}'}{'' if certain else '?'}", certain


def bar_text(expected: Span, possible: Span | None) -> str:
    """Where a bar ends: plainly if that is sure, as a limit if it can only end lower, else with a `?`."""
    if possible is None or possible.most > expected.most:
        return f"{span(*expected)}?"
    return span(*expected) if possible.least >= expected.least else f"≤{possible.most}"


@dataclass
class Preview:
    # The units of the side that plans.
    own: list[str]
    # Each unit's square at the start and after every step.
    tracks: dict[str, list[Square]]
    events: list[Event]
    # What the players see of the monsters' plans.
    tells: list[Tell]
    # The foes who play guessed orders.
    guessed: Collection[str] = ()
    plans: Mapping[str, Plan] = field(default_factory=dict)
    # All that the turn could come to; None with a guess.
    bounds: Bounds | None = None
    # All that the dice could make of this playing; None if it rolls none.
    rolled: Bounds | None = None
    # The HP and SP that each unit who is hit has now, and is expected to end with.
    bars: dict[str, tuple[tuple[int, Span], tuple[int, Span]]] = field(default_factory=dict)
    # The step and the unit of each last stand.
    stands: set[tuple[int, str]] = field(default_factory=set)
    hits: list[Hit] = field(default_factory=list)
    mends: list[Hit] = field(default_factory=list)
    swings: list[tuple[int, grid.Attacked]] = field(default_factory=list)
    blocks: list[tuple[int, grid.Blocked]] = field(default_factory=list)
    shoves: list[tuple[int, grid.Moved]] = field(default_factory=list)
    fizzles: list[tuple[int, grid.Fizzled]] = field(default_factory=list)
    digs: list[tuple[int, grid.TerrainHit]] = field(default_factory=list)
    combos: list[tuple[int, MomentumSpent]] = field(default_factory=list)
    # Swings that meet nobody where they stand, each with the heroes who could walk into it.
    ambushes: list[tuple[int, grid.Attacked, list[str]]] = field(default_factory=list)
    # The first step in which nobody is known to move or attack, and the units with orders after it.
    gap: int = END_OF_TURN
    stranded: list[str] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return max(map(len, self.tracks.values())) - 1

    @property
    def doubt(self) -> str:
        """Why nothing at all is certain, if that is so."""
        return self.bounds.doubt if self.bounds else ""

    def square(self, unit: str, step: int) -> Square:
        return self.tracks[unit][min(step, len(self.tracks[unit]) - 1)]

    def outlook(self, unit: str, step: int) -> Outlook | None:
        return self.bounds.units[step][unit] if self.bounds and step in self.bounds.units else None

    def stray_tell(self, unit: str) -> str:
        """How a told attack that is expected to miss a unit could hit it. Empty if none could."""
        if self.doubt:
            return self.doubt
        told = {(tell.step, tell.unit) for tell in self.tells}
        for landing in self.bounds.landings if self.bounds else ():
            if landing.event.unit == unit and (landing.step, landing.event.source) in told:
                return landing.doubt or TOO_OPEN
        is_covered = self.bounds and all(self.bounds.covers(step) for step, _ in told)
        return "" if is_covered else TOO_OPEN

    def losses(self) -> dict[str, tuple[int, int]]:
        """The most HP and SP that each unit stands to lose."""
        return {
            unit: (max(0, hp - new_hp.least), max(0, sp - new_sp.least))
            for unit, ((hp, new_hp), (sp, new_sp)) in self.bars.items()
        }

    def endings(self) -> dict[str, tuple[str, str]]:
        """The HP and SP that each unit who is hit ends the turn with, as text."""
        texts = {}
        for unit, ((_, hp), (mind, sp)) in self.bars.items():
            end = self.outlook(unit, END_OF_TURN)
            # Whoever dies of one bar keeps what is left of the other.
            sure_hp = end.hp if end and not (end.may_be_dead and mind and not end.sp.least) else None
            sure_sp = end.sp if end and end.hp.least else None
            texts[unit] = bar_text(hp, sure_hp), bar_text(sp, sure_sp)
        return texts


def sort_event(preview: Preview, event: Event, step: int) -> int:
    """File an event under its kind. Returns the step that the next one belongs to."""
    unit = getattr(event, "source" if isinstance(event, grid.TerrainHit) else "unit", "")
    is_own = unit in preview.own or unit in preview.guessed
    match event:
        case grid.StepBegan():
            for squares in preview.tracks.values():
                squares.append(squares[-1])
            return event.step
        case grid.StepsEnded():
            return END_OF_TURN
        case grid.Arrived():
            preview.tracks[event.unit] = [event.at] * (preview.steps + 1)
        case grid.Moved() if step < END_OF_TURN:
            preview.tracks[event.unit][-1] = event.to
            if is_own and event.manner in ("pushed", "pulled"):
                preview.shoves.append((step, event))
        case Damaged():
            preview.hits.append(Hit(step, event, preview.square(event.unit, step)))
        case MomentumSpent():
            preview.combos.append((step, event))
        case Restored():
            preview.mends.append(Hit(step, event, preview.square(event.unit, step)))
        case grid.Endured():
            preview.stands.add((step, event.unit))
        case grid.Attacked() if is_own:
            preview.swings.append((step, event))
        case grid.Blocked() if is_own:
            preview.blocks.append((step, event))
        case grid.Fizzled() if is_own:
            preview.fizzles.append((step, event))
        case grid.TerrainHit() if is_own:
            preview.digs.append((step, event))
    return step
