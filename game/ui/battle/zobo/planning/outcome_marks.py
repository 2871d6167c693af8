"""What comes of the step on the board: blows, pushes, impacts, new tiles, spawns and the like."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from pygame import FRect, Vector2

from components.grid import Square, Tell
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.captions import Captions
from game.ui.battle.zobo.board.tells import LINES
from game.ui.battle.zobo.planning.moment import Blow, Moment
from game.ui.battle.zobo.prediction.preview import FORCED, Hit, loss_by_bar
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, GOLD, INK, NEUTRAL, SP, TEXT, WOUND, side_color
from game.ui.kit.tiles import paint_tile
from game.ui.kit.units import brief
from systems.core.events import Spawned, StatusGained
from systems.zobo import events as grid
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.geometry import VECTORS
from systems.zobo.legality import is_move
from systems.zobo.terrain import FLOOR_TILE, tile_named

# In degrees, between two of one attacker's arrows.
_NARROWEST_FAN = 22
_OUTSIDE_STEPS = {0: "turn's start: ", END_OF_TURN: "turn's end: "}


def paint_new_ground(canvas: Canvas, camera: Camera, moment: Moment, theme: str) -> None:
    """On the floor: the tiles that have been laid by this step, and where units appear."""
    picture = moment.start
    for each in (each for each in moment.preview.happenings if each.step <= max(moment.steps)):
        event = each.event
        if isinstance(event, grid.TilesChanged) and event.tile != FLOOR_TILE:
            for square in event.squares:
                # Small and framed, so that it is not taken for a tile that is there now.
                rect = camera.tile(square).scale_by(0.56)
                paint_tile(canvas, rect, theme, tile_named(picture.terrain, event.tile))
                canvas.box(rect.inflate(4, 4), "none", NEUTRAL, 3, 1.5, dashed=True)
        elif isinstance(event, Spawned) and each.at:
            rect, color = camera.tile(each.at, picture.units[event.unit].sheet.size), side_color(event.side)
            canvas.box(rect.inflate(-8, -8), INK, color, 8, 2, 0.45, dashed=True)
            canvas.icon("spawn", rect.centerx, rect.centery, 24 * camera.zoom, color)


def blow_color(moment: Moment, blow: Blow, selected: str) -> str:
    """A hero's is the party's colour, and any other is that of its damage."""
    if blow.author and moment.start.units[blow.author].side == "player":
        return GOLD if blow.author == selected else ALLY
    return LINES.get(blow.hits[0].color, ALARM)


def _waist(captions: Captions, moment: Moment, name: str) -> FRect:
    """Where arrows start and end: a point, or for a large body, the middles of its squares."""
    unit, camera = moment.stage.observation.units[name], captions.camera
    if (actor := captions.actors.get(name)) and actor.crowd > 1:
        return FRect(Vector2(actor.feet) - (0, actor.height * 0.18), (0, 0))
    width, height = unit.sheet.size
    return FRect(marks.way_point(camera, unit.at), ((width - 1) * camera.width, (height - 1) * camera.height))


def _strike(captions: Captions, source: FRect, goal: FRect, color: str, weight: float) -> None:
    """It keeps to its own right, so that two who trade blows have an arrow each."""
    start = Vector2(FRect(goal.center, (0, 0)).clamp(source).topleft)
    end = Vector2(FRect(start, (0, 0)).clamp(goal).topleft)
    if start != end:
        way, zoom = (end - start).normalize(), captions.camera.zoom
        side = way.rotate(90).elementwise() * Vector2(20, 7) * zoom
        gap = min(13 * zoom, (end - start).length() * 0.16)
        captions.arrow(start + way * gap + side, end - way * gap + side, color, weight=weight)


def _fanned(start: FRect, ends: Sequence[FRect]) -> Sequence[FRect]:
    """Arrows to a crowd would bury it, so of those that run together only the shortest is kept."""
    if len(ends) < 3:
        return ends
    kept: list[tuple[Vector2, FRect]] = []
    for way, end in sorted(
        ((Vector2(end.center) - start.center, end) for end in ends), key=lambda pair: pair[0].length()
    ):
        if all(abs((way.angle_to(other) + 180) % 360 - 180) > _NARROWEST_FAN for other, _ in kept):
            kept.append((way, end))
    return [end for _, end in kept]


def _feet(captions: Captions, moment: Moment, name: str) -> Point:
    unit = moment.stage.observation.units[name]
    x, y = captions.camera.tile(unit.at, unit.sheet.size).midbottom
    return captions.actors[name].feet[0] if name in captions.actors else x, y - 2


def mark_blows(captions: Captions, moment: Moment, tells: Sequence[Tell], selected: str) -> None:
    """An arrow from each attacker to whom it hits. One that hits nobody has a thin one to where it falls."""
    units, camera = moment.start.units, captions.camera
    aimed = {(swing.unit, target) for swing in moment.swings for target in swing.targets}
    for author, blows in moment.dealt.items():
        start = _waist(captions, moment, author)
        ends = {blow.target: _waist(captions, moment, blow.target) for blow in blows}
        kept = _fanned(start, list(ends.values()))
        for blow in (blow for blow in blows if ends[blow.target] in kept):
            # What is only thrown back, or comes of an impact, must not look like an attack.
            weight = 1.2 if (author, blow.target) in aimed else 0.7
            _strike(captions, start, ends[blow.target], blow_color(moment, blow, selected), weight)
    misses = {
        swing.unit: (swing.squares, GOLD if swing.unit == selected else side_color(units[swing.unit].side))
        for swing in moment.swings
    }
    told = [tell for tell in tells if tell.step == moment.step]
    misses |= {tell.unit: (tell.squares, LINES[tell.color]) for tell in told}
    # A charge has an arrow along its lane already.
    shown = {tell.unit for tell in told if is_move(units[tell.unit].sheet, tell.action)}
    shown.update(moment.dealt)
    taken = {at for unit in moment.stage.observation.on_field() for at in unit.squares}
    for name, (squares, color) in misses.items():
        if squares and name in moment.places and name not in shown:
            # It must not seem to hit a bystander.
            empty = [at for at in squares if at not in taken] or squares
            start, points = _waist(captions, moment, name), [marks.way_point(camera, at) for at in empty]
            middle = sum(points, Vector2()) / len(points)
            aim = min(points, key=lambda point: (middle.distance_to(point), -point.distance_to(start.center)))
            _strike(captions, start, FRect(aim, (0, 0)), color, 0.7)


def mark_crowded_tells(captions: Captions, moment: Moment, tells: Sequence[Tell]) -> None:
    """Heroes who share a square hide its floor, so the next tell on it is named over them."""
    crowds = Counter(unit.at for unit in moment.stage.observation.on_field("player"))
    for square in (square for square, heroes in crowds.items() if heroes > 1):
        if tell := min((t for t in tells if square in t.squares), key=lambda t: t.step, default=None):
            color, corner = LINES[tell.color], captions.camera.tile(square).topleft
            captions.label(corner, f"STEP {tell.step}", INK, color, tell.color, color)


def mark_flights(captions: Captions, moment: Moment) -> None:
    """Pushes, pulls and jumps. A jump, which crosses no squares, is dotted."""
    camera = captions.camera
    for step, move in moment.preview.flights:
        if step in moment.steps and move.manner in FORCED:
            unit, is_jump = moment.start.units[move.unit], move.manner in ("teleported", "swapped")
            start, end = (marks.body_point(camera, unit, at) for at in (move.start, move.to))
            captions.arrow(start.move_towards(end, 12 * camera.zoom), end, SP if is_jump else TEXT, is_jump)


def _label_loss(
    captions: Captions, at: Point, hits: Sequence[Hit], is_hero: bool, lead: str = "", stays: bool = False
) -> None:
    (text, certain), colors = loss_by_bar(hits), {hit.color for hit in hits}
    color = colors.pop() if len(colors) == 1 else ""
    fill = WOUND if certain and is_hero else INK
    edge = DAMAGE.get(color, ALARM) if is_hero else ALLY
    if lead:
        causes = {hit.event.label for hit in hits}
        text += f" from {causes.pop()}" if len(causes) == 1 else f" in {len(hits)} hits"
    captions.label(at, lead + text, fill, edge, "warning" if lead else color if is_hero else "", stays=stays)


def mark_losses(captions: Captions, moment: Moment, listed: Container[str]) -> None:
    """What each unit loses, at its feet. That from a `listed` attacker is left out of a crowd."""
    losses: dict[str, list[Hit]] = defaultdict(list)
    for blow in moment.blows:
        losses[blow.target] += blow.hits
    for name, hits in losses.items():
        if any(hit.amount.most > 0 for hit in hits):
            is_hero = moment.start.units[name].side == "player"
            _label_loss(
                captions,
                _feet(captions, moment, name),
                hits,
                is_hero,
                stays=all(hit.author in listed for hit in hits),
            )
        elif not all(hit.event.hp for hit in hits):
            captions.label(_feet(captions, moment, name), "", INK, ALARM, "skull", ALARM)
    for name, is_sure in moment.fallen.items():
        if name in moment.places:
            captions.label(_feet(captions, moment, name), "" if is_sure else "?", INK, TEXT, "skull")


def mark_caught(captions: Captions, moment: Moment, selected: str) -> None:
    """Where the selected unit is hit in the other steps. A step that has hits on it has enough to read."""
    if any(blow.target == selected for blow in moment.blows):
        return
    unit, caught = moment.start.units[selected], defaultdict[Square, list[Hit]](list)
    for hit in moment.preview.hits:
        if hit.event.unit == selected and hit.amount.most > 0:
            caught[hit.at].append(hit)
    for square, hits in caught.items():
        first, last = min(hit.step for hit in hits), max(hit.step for hit in hits)
        if first == last:
            lead = _OUTSIDE_STEPS.get(first, f"step {first}: ")
        else:
            lead = "this turn: " if {first, last} & _OUTSIDE_STEPS.keys() else f"steps {first}–{last}: "
        x, y = captions.camera.tile(square, unit.sheet.size).midbottom
        _label_loss(captions, (x, y - 4), hits, True, f"{brief(unit.name)}, {lead}")


def mark_mishaps(captions: Captions, moment: Moment, selected: str) -> None:
    """Impacts, stuns and new phases in this step, and the selected unit's blocked moves in any."""
    camera, preview = captions.camera, moment.preview

    def edge(rect: FRect, dx: int, dy: int) -> Point:
        return rect.centerx + dx * rect.width / 2, rect.centery + dy * rect.height / 2

    for step, block in preview.blocks:
        if step in moment.steps or block.unit == selected:
            body = camera.tile(preview.square(block.unit, step), moment.start.units[block.unit].sheet.size)
            captions.label(edge(body, *VECTORS[block.direction]), "", INK, ALARM, "blocked", ALARM)
    for each in (each for each in preview.happenings if each.step in moment.steps):
        match event := each.event:
            case grid.Collided():
                dx, dy = VECTORS[event.direction]
                captions.label(edge(camera.tile(event.squares[0]), -dx, -dy), "", INK, ALARM, "impact", ALARM)
            case grid.PhaseBegan() | StatusGained() if each.at:
                icon = "dazed" if isinstance(event, StatusGained) else "phase"
                captions.label(camera.tile(each.at).topleft, "", INK, GOLD, icon, GOLD)
