"""What one caption is about: who, which squares, and the events that caused it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from components.grid import Square
from game.demos.captions import SIDES, Step
from game.scenario.scenario import Scenario
from game.ui.battle.shared.event_player import Cue
from game.ui.battle.zobo.playback.stage import Stage
from systems.core import events as core
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.geometry import steps_apart
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import FLOOR_TILE, tile_at

_BREAKS = (grid.TurnBegan, grid.StepBegan, grid.StepsEnded)
# A ring on the unit says enough.
_UNMARKED = (grid.Moved, grid.Arrived, grid.Collided)
# A room of no more squares than this is readable whole.
_SMALL_ROOM = 48


def units_of(event: core.Event | None) -> list[str]:
    single = (getattr(event, field, "") for field in ("unit", "source"))
    return [*filter(None, single), *getattr(event, "targets", ()), *getattr(event, "others", ())]


def squares_of(event: core.Event | None) -> list[Square]:
    single = (getattr(event, field, None) for field in ("at", "start", "to"))
    return [*(at for at in single if isinstance(at, tuple)), *getattr(event, "squares", ())]


def _since(events: Sequence[core.Event], end: int, kinds: tuple[type[core.Event], ...]) -> int:
    return next((n for n in reversed(range(end)) if isinstance(events[n], kinds)), 0)


def _played(start: GridObservation, scenario: Scenario, events: Sequence[core.Event]) -> GridObservation:
    stage = Stage(start, scenario)
    for time, event in enumerate(events):
        stage.apply(Cue(time, event))
    return stage.observation


class GridSubject:
    """It is worked out ahead of the playback, so that the camera and the panels can make ready."""

    def __init__(
        self, opening: GridObservation, scenario: Scenario, events: Sequence[core.Event], step: Step,
        previous: int,
    ) -> None:  # fmt: skip
        """`previous` is the position of the caption before."""
        self.step, event, end = step, step.event, step.position
        # The caption's own step of the turn, whose events all happen at once.
        first = _since(events, end, _BREAKS) if event else end
        last = next((n for n in range(end, len(events)) if isinstance(events[n], _BREAKS)), len(events))
        if step.is_summary or not event or isinstance(event, grid.StepBegan):
            first, last = previous if step.is_summary else end, end
        # Those who move together are drawn together, and whoever is spawned has no square until they arrive.
        together = (core.Spawned, grid.Arrived) if isinstance(event, core.Spawned) else (type(event),)
        while end < last and type(events[end]) in together:
            end += 1
        # What a bar has lost is counted within the step, unless the caption looks back over several.
        start = first if event and not isinstance(event, _BREAKS) else previous
        self.before = _played(opening, scenario, events[:start])
        self.after = picture = _played(self.before, scenario, events[start:end])
        self.pointed = [name for name in dict.fromkeys(self._pointed()) if name in picture.units]
        self.is_whole = "field" in step.points or not (self.pointed or squares_of(event))
        self._own = {*self.pointed, *units_of(event)}
        # By position: what is drawn as a cause, once it has been played.
        self.causes = {n: events[n] for n in range(first, last) if self._is_cause(events[n])}
        # The walk that led here may have begun some steps ago.
        is_led_to = isinstance(event, grid.Moved | grid.TileTriggered | grid.StepsEnded | core.BarsChanged)
        for n in range(max(previous, _since(events, end, (grid.TurnBegan,))), first if is_led_to else 0):
            if isinstance(move := events[n], grid.Moved) and move.unit in self.pointed:
                self.causes[n] = move
        past = [cause for n, cause in self.causes.items() if n < end]
        doers = (name for cause in past for name in units_of(cause))
        self.involved = {*self._own, *doers, *self._named()} & set(picture.units)
        self.marked = [] if step.is_summary or isinstance(event, _UNMARKED) else squares_of(event)
        units = [picture.units[name] for name in self.involved]
        self.squares = [*_bodies(units), *(at for cause in past for at in squares_of(cause))]
        self.wider = [*self.squares, *_bodies(picture.on_field())]
        if self.is_whole or not event:
            self.wider += _features(picture, step.is_summary)
        if step.is_summary and (blows := [cause for cause in past if isinstance(cause, core.Damaged)]):
            # Over a whole turn, walks would take in the whole room.
            fighters = {name for blow in blows for name in units_of(blow)} & set(picture.units)
            self.squares = list(_bodies(picture.units[name] for name in fighters))
        if (self.is_whole and not step.is_summary) or not self.squares:
            self.squares = self.wider
        for zone in picture.rules.zones:
            self.squares += zone.squares if self.step.mentions(zone.name) else ()

    def _is_cause(self, other: core.Event) -> bool:
        event, units = self.step.event, units_of(other)
        if self.is_whole or "order" in self.step.points:
            return True
        if isinstance(event, core.BarsChanged) and isinstance(other, core.BarsChanged | grid.Attacked):
            # A blow that is struck back would only distract.
            struck = other.targets if isinstance(other, grid.Attacked) else (other.unit,)
            return not {event.unit, *self.step.points}.isdisjoint(struck) or (
                getattr(other, "source", other.unit) == event.source and not self._own.isdisjoint(struck)
            )
        if isinstance(event, grid.Moved | grid.Blocked) and isinstance(other, grid.Moved):
            mover, subject = self.after.units.get(other.unit), self.after.units[event.unit]
            if mover and steps_apart(mover.at, subject.at) <= 1:
                return True
        return not self._own.isdisjoint(units)

    def _named(self) -> Iterator[str]:
        """Those on the field whom the caption speaks of."""
        return (unit.id for unit in self.after.on_field() if self.step.mentions(unit.name))

    def _pointed(self) -> Iterator[str]:
        step = self.step
        for point in step.points:
            if point in SIDES and point not in self.after.units:
                yield from (unit.id for unit in self.after.on_field() if unit.side == SIDES[point])
            else:
                yield point
        if not step.is_summary and {*self.after.units, *SIDES}.isdisjoint(step.points):
            yield getattr(step.event, "unit", "")


def _bodies(units: Iterable[GridUnit]) -> Iterator[Square]:
    return (at for unit in units for at in unit.squares)


def special_tiles(picture: GridObservation) -> dict[str, list[Square]]:
    """By name, the squares that are not plain floor."""
    found: dict[str, list[Square]] = {}
    for y, x in product(range(len(picture.rows)), range(len(picture.rows[0]))):
        if (tile := tile_at(picture.terrain, (x, y))) and tile.id != FLOOR_TILE:
            found.setdefault(tile.name, []).append((x, y))
    return found


def _features(picture: GridObservation, is_summary: bool) -> Iterator[Square]:
    if not is_summary:
        yield from (at for zone in picture.rules.zones for at in zone.squares)
    if len(picture.rows) * len(picture.rows[0]) <= _SMALL_ROOM:
        yield from (at for squares in special_tiles(picture).values() for at in squares)
