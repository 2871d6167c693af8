"""The turn played out against what one side knows, with each outcome marked certain or only possible.

Certain means that it follows from that side's plans and the tells, whichever hidden moves the other makes.
A hidden attack can still change it, by felling, holding or shoving someone. With a guess, nothing is certain.
"""

from collections.abc import Mapping

from components.grid import DEBRIS, Plan, Square, Tell
from game.battle import Sandbox, View
from game.ui.zobo.preview import END_OF_TURN, Hit, Preview, sort_event
from game.ui.zobo.sides import OTHER
from game.ui.zobo.suppose import contradiction, suppose
from systems.core.events import Fell
from systems.zobo import events as grid
from systems.zobo.geometry import WALKABLE, Rows, ahead, body, routes, standing_room
from systems.zobo.legality import is_move, lent
from systems.zobo.notation import DELAY, write
from systems.zobo.picture import Picture, Piece
from systems.zobo.tells import whereabouts
from systems.zobo.turn import IDLE

_NO_GUESSES: Mapping[str, Plan] = {}


class Seer:
    """Previews any plans for one turn. It works from one side's View alone."""

    def __init__(self, view: View) -> None:
        self._picture: Picture = view.picture
        self._side = view.side
        self.foes = self._picture.on_field(OTHER[view.side])
        self._sandbox = view.sandbox()
        self._start = self._sandbox.snapshot()
        self._whereabouts: dict[tuple[str, int], set[Square]] = {}

    def whereabouts(self, unit: Piece, step: int) -> set[Square]:
        """Where hidden moves could have taken a unit by a step."""
        if unit.held or unit.side == self._side:
            return {unit.at}
        # Past this, more steps open no more squares.
        step = min(step, max((tell.step for tell in unit.tells), default=0) + unit.sheet.max_moves)
        if (unit.id, step) not in self._whereabouts:
            rows = self._picture.rows
            self._whereabouts[unit.id, step] = (
                whereabouts(rows, unit.at, unit.sheet, unit.tells, step)
                if unit.side == "enemy"
                else _hero_range(rows, unit, step)
            )
        return self._whereabouts[unit.id, step]

    def contradiction(self, unit: str, guess: Plan) -> str:
        """How a guess at a foe's orders goes against the tells, if it does."""
        foe = self._picture.pieces[unit]
        if foe.side == "player" or foe.state != "ok":
            return ""
        self._sandbox.restore(self._start)
        return contradiction(self._sandbox, unit, guess, foe.tells)

    def foresee(self, plans: Mapping[str, Plan], guesses: Mapping[str, Plan] = _NO_GUESSES) -> Preview:
        preview = self._play(plans, guesses)
        self._find_gap(preview, {**plans, **guesses})
        doubts = {unit: self._first_contest(preview, unit, plans.get(unit, Plan())) for unit in preview.own}
        preview.hits = [hit._replace(doubt=self._doubt(preview, hit, doubts)) for hit in preview.hits]
        self._add_attacks_of_the_maybe_dead(preview, plans, guesses)
        if self._side == "enemy":
            self._find_ambushes(preview)
        return preview

    def _play(self, plans: Mapping[str, Plan], guesses: Mapping[str, Plan]) -> Preview:
        sandbox = self._sandbox
        sandbox.restore(self._start)
        while decision := sandbox.pending:
            sandbox.submit(write(plans.get(decision.unit, Plan())), advance=False)
        if self._side == "player":
            return self._run(sandbox, self._picture.tells, guesses)
        # The heroes have passed. To this side those are hidden queues, which hold the turn open.
        queued = sandbox.view("enemy")
        with queued.sandbox() as trial:
            return self._run(trial, queued.picture.tells, guesses)

    def _run(self, sandbox: Sandbox, tells: list[Tell], guesses: Mapping[str, Plan]) -> Preview:
        suppose(sandbox, guesses)
        seen = 0
        while not any(isinstance(event, grid.StepsEnded) for event in sandbox.events[seen:]):
            seen = len(sandbox.events)
            if not sandbox.tick():
                break
        pieces = self._picture.on_field()
        own = [piece.id for piece in pieces if piece.side == self._side]
        tracks = {piece.id: [piece.at] for piece in pieces}
        preview = Preview(own, tracks, list(sandbox.events), tells, tuple(guesses))
        step = 0
        for event in preview.events:
            step = sort_event(preview, event, step)
        return preview

    def _find_gap(self, preview: Preview, plans: Mapping[str, Plan]) -> None:
        busy = {
            n for plan in plans.values() for n, action in enumerate(plan.steps, 1) if action.kind not in IDLE
        }
        busy |= {tell.step for tell in self._picture.tells if tell.unit not in preview.guessed}
        foes = self.unguessed(preview)
        preview.gap = next(
            step
            for step in range(1, END_OF_TURN)
            if step not in busy and not any(self._must_move(foe, step) for foe in foes)
        )
        later = {unit: plan.steps[preview.gap :] for unit, plan in plans.items()}
        preview.stranded = [unit for unit, steps in later.items() if any(action != DELAY for action in steps)]

    def unguessed(self, preview: Preview) -> list[Piece]:
        return [foe for foe in self.foes if foe.id not in preview.guessed]

    def _find_ambushes(self, preview: Preview) -> None:
        foes = self.unguessed(preview)
        for step, swing in preview.swings:
            if not swing.targets and swing.unit in preview.own:
                near = (foe for foe in foes if not self.whereabouts(foe, step).isdisjoint(swing.squares))
                if heroes := [hero.id for hero in near]:
                    preview.ambushes.append((step, swing, heroes))

    def _must_move(self, foe: Piece, step: int) -> bool:
        return self.whereabouts(foe, step).isdisjoint(self.whereabouts(foe, step - 1))

    def _first_contest(self, preview: Preview, unit: str, plan: Plan) -> tuple[int, str]:
        """The first step in which a hidden move could block or push a unit, and whose."""
        sheet = self._picture.pieces[unit].sheet
        for step in range(1, preview.steps + 1):
            squares = {preview.square(unit, step)}
            action = plan.steps[step - 1] if step <= len(plan.steps) else DELAY
            if action.direction and is_move(sheet, action):
                start = preview.square(unit, step - 1)
                far = max(1, *(abs(a - b) for a, b in zip(start, preview.square(unit, step), strict=True)))
                squares |= {ahead(start, action.direction, n) for n in range(far + 1)}
            elif self._side == "enemy":
                # No hero can shift a monster that stands still.
                continue
            squares = {square for at in squares for square in body(at, sheet.size)}
            for foe in self.unguessed(preview):
                places = self.whereabouts(foe, step)
                if len(places) > 1 and any(
                    (x - dx, y - dy) in places for x, y in squares for dx, dy in body((0, 0), foe.sheet.size)
                ):
                    return step, foe.name
        return END_OF_TURN + 1, ""

    def _doubt(self, preview: Preview, hit: Hit, contests: Mapping[str, tuple[int, str]]) -> str:
        target, source = (self._picture.pieces[unit] for unit in (hit.event.unit, hit.event.source))
        for piece in (source, target):
            if piece.id in preview.guessed:
                return f"{piece.name}'s orders are only a guess"
        if target is source:
            return ""
        overdrive = lent(source.sheet, "overdrive")
        if source.side != self._side and hit.step == 0 and overdrive and overdrive.aimed:
            return f"{source.name} may aim it another way"
        for piece in (target, source):
            if len(self.whereabouts(piece, hit.step)) > 1 or piece.state == "insane":
                return f"{piece.name} may have moved by then"
        if preview.gap <= hit.step < END_OF_TURN:
            return f"the turn may end at step {preview.gap}"
        for piece in (target, source):
            step, rival = contests.get(piece.id, (END_OF_TURN + 1, ""))
            if step <= hit.step:
                return f"{rival} may block {'or push ' * (piece.side == 'player')}{piece.name} first"
        return "the turn is played with guessed orders" * bool(preview.guessed)

    def _add_attacks_of_the_maybe_dead(
        self, preview: Preview, plans: Mapping[str, Plan], guesses: Mapping[str, Plan]
    ) -> None:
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
            for hit in self._play(walks, guesses).hits
            if hit.event.source in fallen and (hit.step, hit.event.source, hit.event.unit) not in known
        ]


def _hero_range(rows: Rows, hero: Piece, moves: int) -> set[Square]:
    """Heroes give no tells, so any square within their moves will do, special moves included."""
    dashes = (a for a in hero.sheet.abilities if a.kind == "move" and a.id not in hero.waits)
    strides = sorted((a.distance for a in dashes for _ in range(1 if a.cooldown else moves)), reverse=True)
    moves = min(moves, hero.sheet.actions)
    far = sum([*strides, *[1] * moves][:moves])
    return {at for at, _ in routes(hero.at, standing_room(rows, (1, 1), WALKABLE + DEBRIS), far)}
