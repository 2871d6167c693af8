"""A turn as the seer has played it: who goes where, and what comes of it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from components.grid import Square, Tell
from systems.core.events import Damaged, Event, Restored
from systems.mechanics.momentum import MomentumSpent
from systems.zobo import events as grid

# The step given to what happens after the last one.
END_OF_TURN = 1000


class Hit(NamedTuple):
    step: int
    event: Damaged
    at: Square
    # What it depends on; empty if it is certain.
    doubt: str

    @property
    def certain(self) -> bool:
        return not self.doubt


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
    hits: list[Hit] = field(default_factory=list)
    mends: list[tuple[int, Restored]] = field(default_factory=list)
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

    def square(self, unit: str, step: int) -> Square:
        return self.tracks[unit][min(step, len(self.tracks[unit]) - 1)]

    def losses(self) -> dict[str, tuple[int, int]]:
        """The HP and SP that each unit stands to lose."""
        totals: dict[str, tuple[int, int]] = {}
        for hit in self.hits:
            hp, sp = totals.get(hit.event.unit, (0, 0))
            totals[hit.event.unit] = max(0, hp - hit.event.hp_change), max(0, sp - hit.event.sp_change)
        return totals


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
        case grid.Moved() if step < END_OF_TURN:
            preview.tracks[event.unit][-1] = event.to
            if is_own and event.manner in ("pushed", "pulled"):
                preview.shoves.append((step, event))
        case Damaged():
            preview.hits.append(Hit(step, event, preview.square(event.unit, step), ""))
        case MomentumSpent():
            preview.combos.append((step, event))
        case Restored():
            preview.mends.append((step, event))
        case grid.Attacked() if is_own:
            preview.swings.append((step, event))
        case grid.Blocked() if is_own:
            preview.blocks.append((step, event))
        case grid.Fizzled() if is_own:
            preview.fizzles.append((step, event))
        case grid.TerrainHit() if is_own:
            preview.digs.append((step, event))
    return step
