"""The card in a corner of the board that says what the pointed square's tile, zones and areas do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from components.effects import Passive
from components.grid import BREAKABLE, DEBRIS, ESCAPE, FLOOR, GAPS, SCRUB, STRUCTURE, Phase, Square, Tile
from components.objectives import Trigger
from game.ui.battle.shared.effect_words import effects_text, trigger_time
from game.ui.battle.zobo.area_looks import look_of
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.goals import goals_naming
from game.ui.battle.zobo.board.zones import look_of_zone
from game.ui.battle.zobo.panels.wording import attack_facts, passive_facts, unless_said, with_facts
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, TEXT
from game.ui.kit.tiles import paint_tile
from systems.core.text import capitalized, count
from systems.objectives.base import Words
from systems.zobo.areas import Area
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import FLOOR_TILE, terrain_hp, tile_at, tile_named

_WIDTH, _INDENT, _SIZE = 286, 46, 13
_UNDER_LEGEND = 26
_MOST_ENTRIES, _MOST_LINES = 4, 8
# The rulebook's own need no card.
_PLAIN = (FLOOR_TILE, "structure", "debris", "escape")
_GROUNDS = {
    **dict.fromkeys(GAPS, "Blocks walking, but not attacks."),
    **dict.fromkeys(STRUCTURE + DEBRIS, "Blocks walking and attacks."),
    **dict.fromkeys(FLOOR + SCRUB, "Open ground."),
    ESCAPE: "A way out of the fight.",
}
_GOALS = {"win": "To win", "lose": "You lose if", "bonus": "Bonus"}


class Entry(NamedTuple):
    name: str
    text: str
    color: str
    # An icon, or a tile to draw.
    sign: str | Tile


def _sentence(text: str) -> str:
    return capitalized(text) + ("" if text.endswith((".", "!", "?", "…")) else ".")


def _words(picture: GridObservation) -> Words:
    return Words({name: unit.name for name, unit in picture.units.items()})


def _tile_facts(picture: GridObservation, tile: Tile, at: Square) -> Iterator[str]:
    terrain = picture.terrain
    facts = [passive_facts(passive, _words(picture), on_tile=True) for passive in tile.passives]
    if tile.text:
        yield with_facts(tile.text, unless_said(tile.text, "; ".join(filter(None, facts))))
    else:
        if not (tile.passives and tile.ground in FLOOR + SCRUB):
            yield _GROUNDS[tile.ground]
        yield from facts
    after = (
        "" if tile.becomes in (FLOOR_TILE, tile.id) else f", then {tile_named(terrain, tile.becomes).name}"
    )
    if tile.ground in BREAKABLE:
        yield f"{terrain_hp(terrain, at)}/{tile.hp} HP{after}"
    if turns := dict(terrain.fading).get(at):
        yield f"{count(turns, 'turn')} left{after}"


def _area_text(picture: GridObservation, area: Area) -> str:
    source, words = area.source, _words(picture)
    when = "" if area.due is None else f"In {count(area.due, 'turn')}" if area.due else "This turn"
    if isinstance(source, Passive):
        what = passive_facts(source, words, on_tile=not area.owner)
    elif isinstance(source, Phase):
        what = f"at {source.below}% HP: {effects_text(source.effects, words)}"
    elif isinstance(source, Trigger):
        what = f"{trigger_time(source, words)}: {effects_text(source.effects, words)}"
    else:
        what = attack_facts(source.attack, words) if source.attack else effects_text(source.effects, words)
    return " ".join(map(_sentence, filter(None, (what, when if area.is_timed else ""))))


def entries_at(picture: GridObservation, at: Square, areas: Sequence[Area]) -> Iterator[Entry]:
    tile = tile_at(picture.terrain, at)
    if tile and (tile.id not in _PLAIN or tile.passives or tile.lasts):
        yield Entry(
            tile.name, " ".join(map(_sentence, filter(None, _tile_facts(picture, tile, at)))), GOLD, tile
        )
    for area in {(area.owner, area.name): area for area in areas}.values():
        name = f"{picture.units[area.owner].name}: {area.name}" if area.owner else area.name
        look = look_of(area)
        # The sign that its owner wears on the board.
        is_badged = area.owner and area.is_bomb and not area.is_timed and look.icon != "spawn"
        yield Entry(name, _area_text(picture, area), look.color, "splash" if is_badged else look.icon)
    for zone in picture.rules.zones:
        if at in zone.squares:
            facts = [f"{_GOALS[goal.kind]}: {goal.text}" for goal in goals_naming(picture, "zone", zone.id)]
            facts += [f"{u.name} makes for it" for u in picture.on_field() if u.sheet.heads_for == zone.id]
            yield Entry(zone.name, " ".join(map(_sentence, facts)), *look_of_zone(picture, zone))


def _lines(canvas: Canvas, entry: Entry) -> int:
    return min(_MOST_LINES, len(canvas.wrap(entry.text, _WIDTH - _INDENT - 10, _SIZE))) if entry.text else 0


def _height(canvas: Canvas, entry: Entry) -> float:
    return max(34, 22 + _lines(canvas, entry) * leading(_SIZE))


def paint_ground_card(
    canvas: Canvas, camera: Camera, theme: str, at: Square, entries: Sequence[Entry]
) -> None:
    """In the corner across from the square, so that it hides nothing that the user is about to click."""
    view, (x, y) = camera.viewport.inflate(-8, -8), camera.middle(at)
    shown = tuple(entries[:_MOST_ENTRIES])
    rect = FRect(view.x, view.y + _UNDER_LEGEND, _WIDTH, 10 + sum(_height(canvas, entry) for entry in shown))
    if x < view.centerx:
        rect.right = view.right
    if y < view.centery:
        rect.bottom = view.bottom
    canvas.stamp(_paint_card, rect, theme, shown)


def _paint_card(canvas: Canvas, rect: FRect, theme: str, entries: tuple[Entry, ...]) -> None:
    canvas.box(rect, INK, EDGE, 5, 1.5, 0.95)
    y, room = 6.0, _WIDTH - _INDENT - 10
    for entry in entries:
        if isinstance(entry.sign, Tile):
            paint_tile(canvas, FRect(7, y + 2, 32, 28), theme, entry.sign)
        else:
            canvas.icon(entry.sign, 23, y + 15, 20, entry.color)
        color = TEXT if entry.color == DIM else entry.color
        canvas.text(entry.name, _INDENT, y + (9 if entry.text else 15), 14, color, "medium", room=room)
        if entry.text:
            canvas.paragraph(entry.text, _INDENT, y + 18, room, _SIZE, TEXT, _MOST_LINES)
        y += _height(canvas, entry)
