"""The turn played out against what the player knows, with each outcome marked certain or only possible.

Certain means that it follows from the plans and the tells, whichever hidden moves the monsters make.
A hidden attack can still change it, by felling, holding or shoving someone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from components.grid import Plan, Square
from game.battle import View
from systems.core.events import Damaged, Event, Fell, Restored
from systems.zobo import events as grid
from systems.zobo.geometry import ahead, body
from systems.zobo.legality import is_move
from systems.zobo.notation import DELAY, write
from systems.zobo.picture import Picture, Piece
from systems.zobo.tells import whereabouts
from systems.zobo.turn import IDLE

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
    heroes: list[str]
    # Each unit's square at the start and after every step.
    tracks: dict[str, list[Square]]
    events: list[Event] = field(default_factory=list)
    hits: list[Hit] = field(default_factory=list)
    mends: list[tuple[int, Restored]] = field(default_factory=list)
    swings: list[tuple[int, grid.Attacked]] = field(default_factory=list)
    blocks: list[tuple[int, grid.Blocked]] = field(default_factory=list)
    shoves: list[tuple[int, grid.Moved]] = field(default_factory=list)
    fizzles: list[tuple[int, grid.Fizzled]] = field(default_factory=list)
    digs: list[tuple[int, grid.TerrainHit]] = field(default_factory=list)
    # The first step in which nobody is known to move or attack, and the heroes with orders after it.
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


class Seer:
    """Previews any plans for one turn. It works from the player's View alone."""

    def __init__(self, view: View) -> None:
        self._picture: Picture = view.picture
        self._sandbox = view.sandbox()
        self._start = self._sandbox.snapshot()
        self._whereabouts: dict[tuple[str, int], set[Square]] = {}

    def whereabouts(self, monster: Piece, step: int) -> set[Square]:
        if monster.held or monster.side == "player":
            return {monster.at}
        # Past this, more steps open no more squares.
        step = min(step, max((tell.step for tell in monster.tells), default=0) + monster.sheet.max_moves)
        if (monster.id, step) not in self._whereabouts:
            found = whereabouts(self._picture.rows, monster.at, monster.sheet, monster.tells, step)
            self._whereabouts[monster.id, step] = found
        return self._whereabouts[monster.id, step]

    def foresee(self, plans: Mapping[str, Plan]) -> Preview:
        preview = self._play(plans)
        self._find_gap(preview, plans)
        doubts = {
            hero: self._first_contest(preview, hero, plans.get(hero, Plan())) for hero in preview.heroes
        }
        preview.hits = [hit._replace(doubt=self._doubt(preview, hit, doubts)) for hit in preview.hits]
        self._add_attacks_of_the_maybe_dead(preview, plans)
        return preview

    def _play(self, plans: Mapping[str, Plan]) -> Preview:
        sandbox = self._sandbox
        sandbox.restore(self._start)
        while decision := sandbox.pending:
            sandbox.submit(write(plans.get(decision.unit, Plan())), advance=False)
        seen = 0
        while not any(isinstance(event, grid.StepsEnded) for event in sandbox.events[seen:]):
            seen = len(sandbox.events)
            if not sandbox.tick():
                break
        pieces = self._picture.on_field()
        preview = Preview(
            [p.id for p in pieces if p.side == "player"], {p.id: [p.at] for p in pieces}, list(sandbox.events)
        )
        step = 0
        for event in preview.events:
            step = _sort_event(preview, event, step)
        return preview

    def _find_gap(self, preview: Preview, plans: Mapping[str, Plan]) -> None:
        busy = {
            n for plan in plans.values() for n, action in enumerate(plan.steps, 1) if action.kind not in IDLE
        }
        busy |= {tell.step for tell in self._picture.tells}
        monsters = self._picture.on_field("enemy")
        preview.gap = next(
            step
            for step in range(1, END_OF_TURN)
            if step not in busy and not any(self._must_move(monster, step) for monster in monsters)
        )
        later = {hero: plan.steps[preview.gap :] for hero, plan in plans.items()}
        preview.stranded = [hero for hero, steps in later.items() if any(action != DELAY for action in steps)]

    def _must_move(self, monster: Piece, step: int) -> bool:
        return self.whereabouts(monster, step).isdisjoint(self.whereabouts(monster, step - 1))

    def _first_contest(self, preview: Preview, hero: str, plan: Plan) -> tuple[int, str]:
        """The first step in which a hidden move could block or push a hero, and whose."""
        sheet = self._picture.pieces[hero].sheet
        for step in range(1, preview.steps + 1):
            squares = {preview.square(hero, step)}
            action = plan.steps[step - 1] if step <= len(plan.steps) else DELAY
            if action.direction and is_move(sheet, action):
                start = preview.square(hero, step - 1)
                far = max(1, *(abs(a - b) for a, b in zip(start, preview.square(hero, step), strict=True)))
                squares |= {ahead(start, action.direction, n) for n in range(far + 1)}
            for monster in self._picture.on_field("enemy"):
                places = self.whereabouts(monster, step)
                if len(places) > 1 and any(
                    (x - dx, y - dy) in places
                    for x, y in squares
                    for dx, dy in body((0, 0), monster.sheet.size)
                ):
                    return step, monster.name
        return END_OF_TURN + 1, ""

    def _doubt(self, preview: Preview, hit: Hit, contests: Mapping[str, tuple[int, str]]) -> str:
        target, source = (self._picture.pieces[unit] for unit in (hit.event.unit, hit.event.source))
        if target is source:
            return ""
        for piece in (target, source):
            if len(self.whereabouts(piece, hit.step)) > 1 or piece.state == "insane":
                return f"{piece.name} may have moved by then"
        if preview.gap <= hit.step < END_OF_TURN:
            return f"the turn may end at step {preview.gap}"
        for piece in (target, source):
            step, rival = contests.get(piece.id, (END_OF_TURN + 1, ""))
            if step <= hit.step:
                return f"{rival} may block or push {piece.name} first"
        return ""

    def _add_attacks_of_the_maybe_dead(self, preview: Preview, plans: Mapping[str, Plan]) -> None:
        """A monster that only may be dead by its tell's step is still a threat."""
        doubted = {hit.event.unit for hit in preview.hits if hit.doubt}
        fallen = {event.unit for event in preview.events if isinstance(event, Fell)} & doubted
        if not any(tell.unit in fallen for tell in self._picture.tells):
            return
        pieces = self._picture.pieces
        walks = {
            hero: Plan(
                tuple(action if is_move(pieces[hero].sheet, action) else DELAY for action in plan.steps)
            )
            for hero, plan in plans.items()
        }
        known = {(hit.step, hit.event.source, hit.event.unit) for hit in preview.hits}
        preview.hits += [
            hit._replace(doubt=f"{pieces[hit.event.source].name} may be dead by then")
            for hit in self._play(walks).hits
            if hit.event.source in fallen and (hit.step, hit.event.source, hit.event.unit) not in known
        ]


def _sort_event(preview: Preview, event: Event, step: int) -> int:
    """File an event under its kind. Returns the step that the next one belongs to."""
    is_hero = getattr(event, "source" if isinstance(event, grid.TerrainHit) else "unit", "") in preview.heroes
    match event:
        case grid.StepBegan():
            for squares in preview.tracks.values():
                squares.append(squares[-1])
            return event.step
        case grid.StepsEnded():
            return END_OF_TURN
        case grid.Moved() if step < END_OF_TURN:
            preview.tracks[event.unit][-1] = event.to
            if is_hero and event.manner in ("pushed", "pulled"):
                preview.shoves.append((step, event))
        case Damaged():
            preview.hits.append(Hit(step, event, preview.square(event.unit, step), ""))
        case Restored():
            preview.mends.append((step, event))
        case grid.Attacked() if is_hero:
            preview.swings.append((step, event))
        case grid.Blocked() if is_hero:
            preview.blocks.append((step, event))
        case grid.Fizzled() if is_hero:
            preview.fizzles.append((step, event))
        case grid.TerrainHit() if is_hero:
            preview.digs.append((step, event))
    return step
