"""Squares, bodies and attack shapes. Nothing here knows about units."""

from collections import deque
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import filterfalse

from components.effects import Aspect
from components.grid import BREAKABLE, DEBRIS, GAPS, STRUCTURE, WALKABLE, Direction, Reach, Size, Square

# The kind of ground of each square.
Rows = tuple[str, ...]
Squares = tuple[Square, ...]
VECTORS: dict[Direction, Square] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
OPPOSITE: dict[Direction, Direction] = {"up": "down", "down": "up", "left": "right", "right": "left"}
DIRECTIONS = tuple(VECTORS)
OUTSIDE = " "
# What an attack harms if it can, in place of passing.
SOLID = BREAKABLE + STRUCTURE
LINES = ("line", "pierce")


def ahead(at: Square, direction: Direction, distance: int = 1) -> Square:
    (x, y), (dx, dy) = at, VECTORS[direction]
    return (x + dx, y + dy) if distance == 1 else (x + dx * distance, y + dy * distance)


def tile(rows: Rows, at: Square) -> str:
    x, y = at
    try:
        return rows[y][x] if x >= 0 and y >= 0 else OUTSIDE
    except IndexError:
        return OUTSIDE


def squares_of(rows: Rows, kinds: str) -> list[Square]:
    return [(x, y) for y, row in enumerate(rows) for x, kind in enumerate(row) if kind in kinds]


def with_sign(rows: Rows, at: Square, sign: str) -> Rows:
    x, y = at
    return (*rows[:y], rows[y][:x] + sign + rows[y][x + 1 :], *rows[y + 1 :])


@lru_cache(maxsize=4096)
def body(at: Square, size: Size) -> tuple[Square, ...]:
    return tuple((at[0] + dx, at[1] + dy) for dy in range(size[1]) for dx in range(size[0]))


def fits(rows: Rows, at: Square, size: Size, on: str = WALKABLE) -> bool:
    if size == (1, 1):
        return tile(rows, at) in on
    return all(tile(rows, square) in on for square in body(at, size))


@lru_cache(maxsize=32)
def standing_room(rows: Rows, size: Size, on: str = WALKABLE) -> Callable[[Square], bool]:
    """`fits` for one terrain and size, which remembers its answers."""
    return cache(lambda at: fits(rows, at, size, on))


@lru_cache(maxsize=32)
def open_ground(rows: Rows, size: Size, on: str = WALKABLE) -> frozenset[Square]:
    """Every square where the terrain lets a body of this size stand."""
    return frozenset(at for at in squares_of(rows, on) if fits(rows, at, size, on))


def steps_apart(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def gaps(a: Square, a_size: Size, b: Square, b_size: Size) -> Square:
    """How far b's nearest square lies from a's, along each axis, with its sign."""
    return _gap(b[0] - a[0], a_size[0], b_size[0]), _gap(b[1] - a[1], a_size[1], b_size[1])


def _gap(offset: int, a_length: int, b_length: int) -> int:
    if offset >= a_length:
        return offset - a_length + 1
    return offset + b_length - 1 if offset <= -b_length else 0


def squares_apart(a: Square, a_size: Size, b: Square, b_size: Size) -> int:
    """As a radius counts: a diagonal is one square."""
    return max(map(abs, gaps(a, a_size, b, b_size)))


def around(rows: Rows, squares: tuple[Square, ...], radius: int) -> list[Square]:
    """The squares of the map within a radius of a body, in reading order."""
    (left, top), (right, bottom) = squares[0], squares[-1]
    columns = range(max(0, left - radius), min(len(rows[0]), right + radius + 1))
    return [(x, y) for y in range(max(0, top - radius), min(len(rows), bottom + radius + 1)) for x in columns]


def facing(dx: int, dy: int) -> Direction:
    if abs(dx) >= abs(dy):
        return "right" if dx >= 0 else "left"
    return "down" if dy > 0 else "up"


@lru_cache(maxsize=128)
def shape_offsets(shape: str, reach: int) -> tuple[tuple[int, int], ...]:
    """The (ahead, right) offsets of a named area."""
    around = range(-reach, reach + 1)
    match shape:
        case "cleave":
            return tuple((f, s) for f in range(1, reach + 1) for s in (-1, 0, 1))
        case "cone":
            return tuple((f, s) for f in range(1, reach + 1) for s in range(1 - f, f))
        case "burst":
            return tuple((f, s) for f in around for s in around if f or s)
        case "cross":
            return tuple((f, s) for f in around for s in around if bool(f) != bool(s))
        case "blast":
            return tuple((reach + f, s) for f in (-1, 0, 1) for s in (-1, 0, 1) if reach + f or s)
    return ()


def spread(at: Square, size: Size, direction: Direction, forward: int, right: int) -> Iterator[Square]:
    """The squares that one offset of a shape covers. In line with a large body, it spans that side."""
    dx, dy = VECTORS[direction]
    spans = []
    for start, length, offset in zip(
        at, size, (dx * forward - dy * right, dy * forward + dx * right), strict=True
    ):
        edge = start + offset + (length - 1 if offset > 0 else 0)
        spans.append([edge] if offset else range(start, start + length))
    return ((x, y) for y in spans[1] for x in spans[0])


@lru_cache(maxsize=4096)
def lanes(at: Square, size: Size, direction: Direction, reach: int) -> tuple[tuple[Square, ...], ...]:
    """A line from every square of the facing edge, nearest square first."""
    (dx, dy), edge = (
        VECTORS[direction],
        [ahead(at, direction)] if size == (1, 1) else spread(at, size, direction, 1, 0),
    )
    return tuple([tuple([(x + dx * n, y + dy * n) for n in range(reach)]) for x, y in edge])


@lru_cache(maxsize=1024)
def _area_at_origin(size: Size, direction: Direction, reach: Reach) -> Squares:
    return tuple(square for offset in reach.offsets for square in spread((0, 0), size, direction, *offset))


@lru_cache(maxsize=8192)
def _area(width: int, height: int, at: Square, size: Size, direction: Direction, reach: Reach) -> Squares:
    """Over open ground."""
    left, top = at
    return tuple(
        [
            (x, y)
            for dx, dy in _area_at_origin(size, direction, reach)
            if 0 <= (x := left + dx) < width and 0 <= (y := top + dy) < height
        ]
    )


@lru_cache(maxsize=256)
def _solid(rows: Rows) -> tuple[frozenset[Square], frozenset[Square]]:
    """The squares that hold something to break, and those of them that are structures."""
    solid = squares_of(rows, SOLID)
    return frozenset(solid), frozenset([(x, y) for x, y in solid if rows[y][x] == STRUCTURE])


@lru_cache(maxsize=16384)
def swept(rows: Rows, at: Square, size: Size, direction: Direction, reach: Reach) -> tuple[Squares, Squares]:
    """The squares that an attack covers, and those of them that hold something to break."""
    if reach.shape not in LINES:
        area, (solid, structures) = _area(len(rows[0]), len(rows), at, size, direction, reach), _solid(rows)
        if not (reach.extreme or structures.isdisjoint(area)):
            area = tuple(filterfalse(structures.__contains__, area))
        return area, tuple(filter(solid.__contains__, area))
    ignored = OUTSIDE if reach.extreme else OUTSIDE + STRUCTURE
    squares, walls = [], []
    for lane in lanes(at, size, direction, reach.range):
        for square in lane:
            kind = tile(rows, square)
            if kind in ignored:
                break
            squares.append(square)
            if kind in SOLID:
                walls.append(square)
                if kind == STRUCTURE or reach.shape != "pierce":
                    break
    return tuple(squares), tuple(walls)


@lru_cache(maxsize=16384)
def covered(rows: Rows, at: Square, size: Size, direction: Direction, reach: Reach) -> Squares:
    """The squares an attack reaches over this terrain, if no unit stops it."""
    return swept(rows, at, size, direction, reach)[0]


def routes(
    start: Square, is_open: Callable[[Square], bool], most: int = 10_000
) -> Iterator[tuple[Square, tuple[Direction, ...]]]:
    """Every square within `most` moves, nearest first, each with a shortest way there."""
    seen = {start}
    frontier: deque[tuple[Square, tuple[Direction, ...]]] = deque([(start, ())])
    while frontier:
        at, route = frontier.popleft()
        yield at, route
        if len(route) < most:
            for direction, (dx, dy) in VECTORS.items():
                square = at[0] + dx, at[1] + dy
                if square not in seen:
                    seen.add(square)
                    if is_open(square):
                        frontier.append((square, (*route, direction)))


def firing_position(
    rows: Rows, start: Square, size: Size, reach: Reach, targets: Container[Square],
    is_open: Callable[[Square], bool], most: int,
) -> tuple[tuple[Direction, ...], Direction] | None:  # fmt: skip
    """The shortest way to a square that has one of the targets in reach, and which way to attack there."""
    for at, route in routes(start, is_open, most):
        seen = [
            (order, direction)
            for direction in DIRECTIONS
            for order, square in enumerate(covered(rows, at, size, direction, reach))
            if square in targets
        ]
        if seen:
            return route, min(seen)[1]
    return None


def nearest(rows: Rows, starts: Collection[Square], accepts: Callable[[Square], bool]) -> Square | None:
    """The accepted square closest to any of the starts: by walking if possible, else through walls."""
    for passable in (WALKABLE, WALKABLE + GAPS + DEBRIS + STRUCTURE):
        for square, _ in distances_from(starts, standing_room(rows, (1, 1), passable)):
            if accepts(square):
                return square
    return None


def distances_from(
    starts: Iterable[Square], is_open: Callable[[Square], bool]
) -> Iterator[tuple[Square, int]]:
    """Every square that can be walked to from one of the starts, nearest first, with its distance."""
    frontier = deque((at, 0) for at in starts)
    seen = {at for at, _ in frontier}
    while frontier:
        at, distance = frontier.popleft()
        yield at, distance
        for dx, dy in VECTORS.values():
            if (square := (at[0] + dx, at[1] + dy)) not in seen:
                seen.add(square)
                if is_open(square):
                    frontier.append((square, distance + 1))


@lru_cache(maxsize=64)
def walking_distances(rows: Rows, goals: tuple[Square, ...], on: str = WALKABLE) -> Mapping[Square, int]:
    """The moves from each square to the nearest goal, for those that have a way."""
    return dict(distances_from(goals, standing_room(rows, (1, 1), on)))


def aspect(direction: Direction, dx: int, dy: int) -> Aspect | None:
    """Which side of a unit that faces some way an offset is on. A diagonal counts as front or back."""
    fx, fy = VECTORS[direction]
    forward, sideways = dx * fx + dy * fy, abs(dx * fy + dy * fx)
    if sideways > abs(forward):
        return "flank"
    return "front" if forward > 0 else "back" if forward else None
