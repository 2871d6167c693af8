"""A turn as the predictor has played it: who goes where, and what comes of it."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from components.grid import Plan, Square, Tell
from game.ui.battle.shared.numbers import span
from systems.core.events import Damaged, Event, Fell, Restored, Spawned, StatusGained, credited
from systems.mechanics.momentum import MomentumSpent
from systems.objectives.events import GoalChanged, GoalMet, TriggerFired
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.bounds.danger import END_OF_TURN, Danger
from systems.zobo.bounds.dice import Landing
from systems.zobo.bounds.state import Span
from systems.zobo.bounds.turn import Bounds, StepOutlook
from systems.zobo.geometry import facing

# The doubt about a step that has no bounds.
TOO_OPEN = "hidden orders may change much by then"
# The ways of being moved that are no walk.
FORCED = ("pushed", "pulled", "teleported", "swapped")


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

    @property
    def author(self) -> str:
        """An impact is down to whoever pushed or charged."""
        return self.event.giver if self.event.cause == "impact" else self.event.source

    @property
    def icon(self) -> str:
        return self.event.cause or "attack"

    def is_remarkable(self, units: Mapping[str, GridUnit]) -> bool:
        """Whether it is told of whoever is selected: it is on an NPC, or is no fighter's own blow."""
        event = self.event
        return bool(event.cause) or units[event.unit].identity.npc or units[event.source].side == "neutral"


class Happening(NamedTuple):
    """Something besides a hit that the forecast tells of. The only statuses among these are stuns."""

    step: int
    event: Event
    at: Square | None
    certain: bool


def summed(hits: Sequence[Hit]) -> Span:
    return Span(sum(hit.amount.least for hit in hits), sum(hit.amount.most for hit in hits))


def loss_text(hits: Sequence[Hit], bar: str = "") -> tuple[str, bool]:
    """For a mark on the board or the timeline, with whether it is certain."""
    least, most = summed(hits)
    certain = least > 0 and not any(hit.doubt for hit in hits)
    return f"−{least if least == most else f'{least}…{most}'}{bar}{'' if certain else '?'}", certain


def loss_by_bar(hits: Sequence[Hit]) -> tuple[str, bool]:
    """As `loss_text`, with what takes only SP set apart and named."""
    mind = [hit for hit in hits if hit.event.sp_change and not hit.event.hp_change]
    body = [hit for hit in hits if hit not in mind]
    texts = (loss_text(some, bar)[0] for some, bar in ((body, ""), (mind, " SP")) if some)
    return " ".join(texts), loss_text(hits)[1]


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
    # Where untold blows could fall, and the worst for each hero. Only the players' side has any.
    danger: Danger = field(default_factory=Danger)
    # The HP and SP that each unit who is hit has now, and is expected to end with.
    bars: dict[str, tuple[tuple[int, Span], tuple[int, Span]]] = field(default_factory=dict)
    # Who is sure to be brought to 0 HP, even if the bounds stop short of the turn's end.
    doomed: set[str] = field(default_factory=set)
    # The step and the unit of each last stand.
    stands: set[tuple[int, str]] = field(default_factory=set)
    hits: list[Hit] = field(default_factory=list)
    mends: list[Hit] = field(default_factory=list)
    swings: list[tuple[int, grid.Attacked]] = field(default_factory=list)
    # The step, the attacker and the target of everyone's swings.
    aims: set[tuple[int, str, str]] = field(default_factory=set)
    blocks: list[tuple[int, grid.Blocked]] = field(default_factory=list)
    fizzles: list[tuple[int, grid.Fizzled]] = field(default_factory=list)
    digs: list[tuple[int, grid.TerrainHit]] = field(default_factory=list)
    combos: list[tuple[int, MomentumSpent]] = field(default_factory=list)
    happenings: list[Happening] = field(default_factory=list)
    # Every push, charge, teleport and swap. A slide over several squares is one.
    flights: list[tuple[int, grid.Moved]] = field(default_factory=list)
    # Each unit's stretches of walking, between those.
    walks: dict[str, list[list[Square]]] = field(default_factory=dict)
    # Where each unit ends the turn, if effects have moved it since the last step.
    ends: dict[str, Square] = field(default_factory=dict)
    # How many of the events nothing hidden, rolled or yet to be chosen can change.
    settled: int = 0
    # Who will be asked whether to escape.
    leavers: list[str] = field(default_factory=list)
    # Swings that meet nobody where they stand, each with the heroes who could walk into it.
    ambushes: list[tuple[int, grid.Attacked, list[str]]] = field(default_factory=list)
    # The first step in which nobody is known to move or attack, and the units with orders after it.
    gap: int = END_OF_TURN
    stranded: list[str] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return max(map(len, self.tracks.values())) - 1

    @property
    def last_step(self) -> int:
        """The last in which anything can happen, if the turn is sure to end there. Else `END_OF_TURN`."""
        is_sure = any(isinstance(event, grid.StepsEnded) for event in self.events[: self.settled])
        return self.steps if is_sure else END_OF_TURN

    @property
    def cut_tells(self) -> list[Tell]:
        """Those that the turn ends too soon for, but for those of the dead and the stunned."""
        fallen, last = {event.unit for event in self.events if isinstance(event, Fell)}, self.last_step
        fallen |= {each.event.unit for each in self.happenings if isinstance(each.event, StatusGained)}
        return [tell for tell in self.tells if tell.step > last and tell.unit not in fallen]

    def is_aimed(self, hit: Hit) -> bool:
        """Whether its author swung at its target in that step. A retaliation is not aimed."""
        return hit.event.cause != "reflect" and (hit.step, hit.author, hit.event.unit) in self.aims

    @property
    def doubt(self) -> str:
        """Why nothing at all is certain, if that is so."""
        return self.bounds.doubt if self.bounds and not self.bounds.units else ""

    @property
    def later_doubt(self) -> str:
        """The doubt about a step that has no bounds."""
        return (self.bounds and self.bounds.doubt) or TOO_OPEN

    def square(self, unit: str, step: int) -> Square:
        if step == END_OF_TURN and unit in self.ends:
            return self.ends[unit]
        return self.tracks[unit][min(step, len(self.tracks[unit]) - 1)]

    def outlook(self, unit: str, step: int) -> StepOutlook | None:
        return self.bounds.units[step].get(unit) if self.bounds and step in self.bounds.units else None

    def stray_tell(self, unit: str) -> str:
        """How a told attack that is expected to miss a unit could hit it. Empty if none could."""
        if self.doubt:
            return self.doubt
        told = {(tell.step, tell.unit) for tell in self.tells}
        for landing in self.bounds.landings if self.bounds else ():
            event = landing.event
            author = credited(event) if isinstance(event, Damaged) else event.source
            if event.unit == unit and (landing.step, author) in told:
                return landing.doubt or TOO_OPEN
        is_covered = self.bounds and all(self.bounds.covers(step) for step, _ in told)
        return "" if is_covered else self.later_doubt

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
            sure_hp = Span(0, 0) if unit in self.doomed else sure_hp
            sure_sp = end.sp if end and end.hp.least else None
            texts[unit] = bar_text(hp, sure_hp), bar_text(sp, sure_sp)
        return texts


def _add_flight(flights: list[tuple[int, grid.Moved]], step: int, move: grid.Moved) -> None:
    for place, (when, last) in enumerate(flights):
        follows = (when, last.unit, last.manner, last.to) == (step, move.unit, move.manner, move.start)
        if follows and move.manner == "pushed" and facing(*_offset(last)) == facing(*_offset(move)):
            flights[place] = step, replace(last, to=move.to)
            return
    flights.append((step, move))


def _offset(move: grid.Moved) -> Square:
    return move.to[0] - move.start[0], move.to[1] - move.start[1]


def _sort_move(preview: Preview, move: grid.Moved, step: int, is_charge: bool) -> None:
    if step < END_OF_TURN:
        preview.tracks[move.unit][-1] = move.to
    else:
        preview.ends[move.unit] = move.to
    if move.manner in FORCED or is_charge:
        _add_flight(preview.flights, step, move)
    elif (walks := preview.walks.setdefault(move.unit, [])) and walks[-1][-1] == move.start:
        walks[-1].append(move.to)
    else:
        walks.append([move.start, move.to])


def sort_event(
    preview: Preview,
    event: Event,
    step: int,
    certain: bool,
    stuns: Container[str],
    charges: Container[tuple[int, str]],
) -> int:
    """File an event under its kind. Returns the step that the next one belongs to.

    `stuns` are the ids of the statuses that stun, and `charges` the step and the unit of each charge.
    """
    unit = getattr(event, "source" if isinstance(event, grid.TerrainHit) else "unit", "")
    is_own = unit in preview.own or unit in preview.guessed
    if isinstance(event, grid.Attacked):
        preview.aims.update((step, unit, target) for target in event.targets)
    match event:
        case grid.StepBegan():
            for squares in preview.tracks.values():
                squares.append(squares[-1])
            return event.step
        case grid.StepsEnded():
            return END_OF_TURN
        case grid.Arrived():
            preview.tracks[event.unit] = [event.at] * (preview.steps + 1)
            for place, each in enumerate(preview.happenings):
                if isinstance(each.event, Spawned) and each.event.unit == event.unit:
                    preview.happenings[place] = each._replace(at=event.at)
        case grid.Moved():
            _sort_move(preview, event, step, event.manner in ("dash", "leap") and (step, unit) in charges)
            if event.manner in FORCED:
                preview.happenings.append(Happening(step, event, event.to, certain))
        case grid.TileTriggered():
            preview.happenings.append(Happening(step, event, event.at, certain))
        case grid.PhaseBegan() | StatusGained():
            if not isinstance(event, StatusGained) or event.status in stuns:
                preview.happenings.append(Happening(step, event, preview.square(unit, step), certain))
        case grid.Collided() | grid.TilesChanged() | Spawned() | TriggerFired() | GoalChanged() | GoalMet():
            preview.happenings.append(Happening(step, event, None, certain))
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
