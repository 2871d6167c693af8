"""One step of the previewed turn: where everyone stands as its blows fall, and who strikes whom."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from components.grid import Square, Tell
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.zobo.playback.stage import Motion, Stage
from game.ui.battle.zobo.prediction.fates import with_steps
from game.ui.battle.zobo.prediction.preview import Hit, Preview
from game.ui.battle.zobo.tags import tags_in
from systems.core.events import Event, Fell
from systems.zobo import events as grid
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.observation import GridObservation


class Blow(NamedTuple):
    """All that one unit does to another in a step. A tile's, a status's or a wall's has no author."""

    author: str
    target: str
    hits: Sequence[Hit]


def events_by_step(preview: Preview) -> dict[int, list[Event]]:
    steps: dict[int, list[Event]] = defaultdict(list)
    for step, event in with_steps(preview):
        steps[step].append(event)
    return steps


def busiest_step(preview: Preview) -> int:
    """The one with the most tells and blows."""
    blows = {(hit.step, hit.author, hit.event.unit) for hit in preview.hits if 0 < hit.step < END_OF_TURN}
    steps = sorted([*(tell.step for tell in preview.tells), *(step for step, _, _ in blows)])
    return max(steps, key=steps.count, default=1)


class Moment:
    def __init__(self, start: GridObservation, preview: Preview, step: int) -> None:
        self.start, self.preview, self.step = start, preview, step
        by_step = events_by_step(preview)
        # What comes before the steps goes with the first, and what comes after with any beyond the last.
        self.steps = {step, *([0] if step == 1 else []), *([END_OF_TURN] if step > preview.steps else [])}
        self.swings = [event for event in by_step[step] if isinstance(event, grid.Attacked)]
        self.places = self._places(by_step[step])
        earlier = (event for when, events in by_step.items() if when < step for event in events)
        doubted = {hit.event.unit for hit in preview.hits if hit.doubt and hit.step < step}
        # Who is down before this step, and whether that is sure.
        self.fallen = {event.unit: event.unit not in doubted for event in earlier if isinstance(event, Fell)}
        self.blows, self.tags = self._blows(), tags_in(start)
        # The same blows, by author.
        self.dealt: dict[str, list[Blow]] = {}
        for blow in (blow for blow in self.blows if blow.author):
            self.dealt.setdefault(blow.author, []).append(blow)
        moved = {
            name: replace(unit, pos=replace(unit.pos, at=self.places.get(name, unit.at)))
            for name, unit in start.units.items()
        }
        # Only the squares differ from the start: the bars forecast the whole turn, as the cards do.
        self.stage = Stage(replace(start, units=moved))

    def _places(self, events: Sequence[Event]) -> dict[str, Square]:
        """After the step's moves, and before its attacks push anyone."""
        places = {unit.id: self.preview.square(unit.id, self.step - 1) for unit in self.start.on_field()}
        for event in events:
            if isinstance(event, grid.Attacked):
                break
            if isinstance(event, grid.Moved) and event.unit in places:
                places[event.unit] = event.to
        return places

    def _blows(self) -> list[Blow]:
        pairs: dict[tuple[str, str], list[Hit]] = defaultdict(list)
        for hit in self.preview.hits:
            if hit.step in self.steps and hit.event.unit in self.places:
                is_dealt = hit.author in self.places and hit.author != hit.event.unit
                pairs[hit.author if is_dealt else "", hit.event.unit].append(hit)
        return [Blow(author, target, hits) for (author, target), hits in pairs.items()]

    def glide_from(self, before: "Moment", time: float) -> None:
        """So that the eye can follow who has gone where."""
        for name, at in () if is_calm() else before.places.items():
            if at != self.places[name]:
                self.stage.motions[name] = Motion(time, at, "slide")

    def first_moves(self) -> dict[str, Square]:
        """In the first step, where each unit is drawn that stands elsewhere now."""
        units = self.start.units
        return {name: at for name, at in self.places.items() if self.step == 1 and at != units[name].at}

    def still_to_fall(self, tells: Sequence[Tell]) -> list[Tell]:
        return [tell for tell in tells if tell.step >= self.step and not self.fallen.get(tell.unit)]

    def involved(self) -> set[str]:
        """Whoever strikes or is struck."""
        struck = (name for blow in self.blows for name in (blow.author, blow.target))
        return {*struck, *(swing.unit for swing in self.swings)}
