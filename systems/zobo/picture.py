"""What one side may see of a grid fight. The window, the preview and the AI all start from this."""

from msgspec import Struct
from msgspec.structs import replace

from components.drive import Drive
from components.effects import Applied, Effect, Passive
from components.grid import GridRules, GridSheet, Plan, Square, Tell
from components.momentum import Momentum, Token
from components.morale import Morale
from components.units import ON_FIELD, Side, State
from systems.core.world import World
from systems.effects.passives import is_held
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import body
from systems.zobo.legality import Barred
from systems.zobo.readiness import barred, waits
from systems.zobo.tells import guess_plan


class Piece(Struct):
    id: str
    name: str
    side: Side
    figure: str
    level: int
    sheet: GridSheet
    state: State
    at: Square
    hp: int
    max_hp: int
    sp: int | None
    max_sp: int
    charges: int
    swings: int
    waits: dict[str, int]
    passives: tuple[Passive, ...]
    statuses: tuple[Applied, ...]
    held: bool
    # It arrives as the next turn starts.
    due: bool
    tells: tuple[Tell, ...]
    # Known only to its own side.
    plan: Plan | None
    # These come with a mix. What is barred is in `waits` too, as not ready this turn.
    drive: Drive | None = None
    morale: Morale | None = None
    barred: Barred = ()
    # At 0 SP it goes insane; any other dies.
    sentient: bool = True

    @property
    def present(self) -> bool:
        return self.state in ON_FIELD

    @property
    def squares(self) -> tuple[Square, ...]:
        return body(self.at, self.sheet.size)


class Rolling(Struct, frozen=True):
    """An effect that waits for a typed die."""

    label: str
    effect: Effect
    target: str | None
    rolled: tuple[int, ...]


class Picture(Struct):
    turn: int
    arena: GridRules
    rows: tuple[str, ...]
    worn: dict[Square, int]
    pieces: dict[str, Piece]
    rolling: Rolling | None = None
    momentum: tuple[Token, ...] = ()

    def on_field(self, side: Side | None = None) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.present and side in (None, piece.side)]

    @property
    def tells(self) -> list[Tell]:
        return [tell for piece in self.on_field("enemy") for tell in piece.tells]


def _is_known_to(fighter: GridUnit, side: Side | None) -> bool:
    return fighter.identity.side == side and fighter.presence.state == "ok"


def picture(world: World, side: Side | None) -> Picture:
    board = world.index(Board)
    pieces = {f.identity.id: _piece(board, f, side) for f in board.fighters}
    terrain, rolling = board.terrain, _rolling(world, board)
    tokens = world.only(Momentum).tokens if "momentum" in board.arena.mix else ()
    return Picture(board.clock.turn, board.arena, terrain.rows, dict(terrain.worn), pieces, rolling, tokens)


def glance(world: World, side: Side) -> Picture:
    """While a unit is asked for its queue, a picture with no other piece."""
    asked, board = world.flow.pending[0], world.index(Board)
    if asked.kind != "turn":
        return picture(world, side)
    pieces = {asked.unit: _piece(board, board.by_id[asked.unit], side)}
    return Picture(board.clock.turn, board.arena, board.terrain.rows, dict(board.terrain.worn), pieces)


def _rolling(world: World, board: Board) -> Rolling | None:
    if not world.flow.agenda:
        return None
    task = world.flow.agenda[0]
    target = None if task.target is None else board.by_entity[task.target].identity.id
    return Rolling(task.label, task.effect, target, task.rolled)


def _piece(board: Board, fighter: GridUnit, side: Side | None) -> Piece:
    who, sanity, ready = fighter.identity, fighter.sanity, fighter.ready
    piece = Piece(
        id=who.id,
        name=who.name,
        side=who.side,
        figure=who.figure,
        level=who.level,
        sheet=fighter.sheet,
        state=fighter.presence.state,
        at=fighter.pos.at,
        hp=fighter.health.hp,
        max_hp=fighter.health.maximum,
        sp=sanity.sp if sanity else None,
        max_sp=sanity.maximum if sanity else 0,
        charges=ready.charges,
        swings=ready.swings,
        waits=waits(board, fighter) if ready.cooling else {},
        passives=fighter.passives.own,
        statuses=fighter.passives.statuses,
        held=is_held(fighter),
        due=fighter.presence.state == "waiting" and 0 < ready.arrives <= board.clock.turn + 1,
        tells=fighter.queue.tells,
        plan=fighter.queue.plan if _is_known_to(fighter, side) else None,
        sentient=sanity is None or sanity.sentient,
    )
    if board.arena.mix:
        piece.drive = replace(fighter.drive) if fighter.drive else None
        piece.morale = replace(fighter.morale) if fighter.morale else None
        piece.barred = barred(board, fighter)
        piece.waits.update((ability, 1) for ability, _ in piece.barred)
    return piece


def redact(world: World, side: Side) -> None:
    board = world.index(Board)
    step = board.clock.step
    for fighter in board.fighters:
        queue = fighter.queue
        if queue.plan is not None and not _is_known_to(fighter, side):
            queue.plan = guess_plan(board.terrain.rows, fighter.pos.at, fighter.sheet, queue.tells, step)
            queue.guessed = True
            # A typed roll can pause a step whose actions have been dealt.
            if all(tell.step != step for tell in queue.tells):
                queue.now = None


def in_play(world: World) -> list[str]:
    return [
        fighter.identity.id
        for fighter in world.index(Board).fighters
        if fighter.presence.state in ON_FIELD
        or (fighter.presence.state == "waiting" and fighter.ready.arrives)
    ]
