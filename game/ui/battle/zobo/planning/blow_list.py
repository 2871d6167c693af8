"""Who hits whom in a crowded step, listed in a corner of the board where nothing happens."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import Tell
from game.ui.battle.zobo.board.arrows import paint_arrow
from game.ui.battle.zobo.board.captions import Captions
from game.ui.battle.zobo.board.tells import LINES
from game.ui.battle.zobo.planning.moment import Blow, Moment
from game.ui.battle.zobo.planning.outcome_marks import blow_color
from game.ui.battle.zobo.prediction.preview import loss_text, summed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DIM, EDGE, INK, TEXT, side_color
from game.ui.kit.units import paint_face
from systems.zobo.readiness import is_due

# With fewer attacks than this, the arrows say it all.
CROWDED = 4
HEAD, ROW, FACE, LEAD, CELL, ABREAST = 20, 26, 22, 52, 56, 2
# Clear of the legend above, and of the zoom buttons to the right.
_TOP, _RIGHT = 26, 34


class Row(NamedTuple):
    """An attacker and some of its blows. With none, it misses."""

    author: str
    color: str
    blows: Sequence[Blow]
    # The name of what deals it, if that is no attack.
    aside: str = ""


def _rows(moment: Moment, tells: Sequence[Tell], selected: str) -> list[Row]:
    dealt, rows = moment.dealt, list[Row]()
    for author, blows in dealt.items():
        aimed = [blow for blow in blows if any(map(moment.preview.is_aimed, blow.hits))]
        color = blow_color(moment, blows[0], selected)
        rows += [Row(author, color, aimed[n : n + ABREAST]) for n in range(0, len(aimed), ABREAST)]
        rows += [Row(author, DIM, [blow], blow.hits[0].event.label) for blow in blows if blow not in aimed]
    return rows + [
        Row(t.unit, LINES[t.color], ()) for t in tells if t.step == moment.step and t.unit not in dealt
    ]


def list_blows(captions: Captions, moment: Moment, tells: Sequence[Tell], selected: str) -> set[str]:
    """A list for each side, unless it would hide a figure or a tell. Returns the attackers in them."""
    rows, listed = _rows(moment, tells, selected), set[str]()
    if sum(len(row.blows) or 1 for row in rows) < CROWDED:
        return listed
    camera, units = captions.camera, moment.stage.observation.units
    busy = [camera.tile(square) for tell in tells if tell.step == moment.step for square in tell.squares]
    busy += [camera.tile(units[name].at, units[name].sheet.size) for name in moment.places]
    busy += [camera.tile(u.at, u.sheet.size) for u in units.values() if is_due(u, moment.start.turn)]
    busy = [rect.inflate(-camera.width / 2, -camera.height / 2) for rect in busy]
    room = camera.viewport.inflate(-8, -8)
    for title, is_party in (("HEROES STRIKE", True), ("FOES STRIKE", False)):
        own = [row for row in rows if (units[row.author].side == "player") == is_party]
        width = LEAD + CELL * max([1, *(ABREAST if row.aside else len(row.blows) for row in own)]) + 6
        rect = FRect(0, 0, width, HEAD + ROW * len(own) + 4)
        corners = [
            rect.move_to(topleft=(room.x, room.y + _TOP)),
            rect.move_to(bottomleft=room.bottomleft),
            rect.move_to(bottomright=(room.right - _RIGHT, room.bottom)),
            rect.move_to(topright=(room.right, room.y + _TOP)),
        ]
        # Each is by its own side's cards, if it can be.
        places = (at for at in (corners if is_party else corners[::-1]) if room.contains(at))
        place = next((at for at in places if at.collidelist([*busy, *captions.taken]) < 0), None)
        if own and place:
            captions.add(place, partial(_paint_list, rect=place, title=title, moment=moment, rows=own))
            listed.update(row.author for row in own)
    return listed


def _paint_list(canvas: Canvas, rect: FRect, title: str, moment: Moment, rows: Sequence[Row]) -> None:
    units, tags = moment.start.units, moment.tags
    canvas.box(rect, INK, EDGE, 5, 1, 0.94)
    canvas.text(title, rect.x + 6, rect.y + 11, 12, DIM, "display", room=rect.width - 10)

    def face(name: str, x: float, y: float) -> None:
        unit = units[name]
        paint_face(canvas, unit, FRect(x, y - FACE / 2, FACE, FACE), side_color(unit.side), tag=tags[name])

    for number, row in enumerate(rows):
        x, y = rect.x + 5, rect.y + HEAD + (number + 0.5) * ROW
        if not number or rows[number - 1].author != row.author:
            face(row.author, x, y)
        paint_arrow(canvas, Vector2(x + FACE + 5, y), Vector2(x + LEAD - 7, y), row.color, 9, bool(row.aside))
        if row.aside:
            canvas.text(row.aside, rect.x + LEAD + CELL - 4, y, 12, DIM, room=CELL + 6)
        if not row.blows:
            canvas.text("nobody", rect.x + LEAD + 2, y, 13, DIM, "medium")
        for place, blow in enumerate(row.blows):
            left, tint = rect.x + LEAD + place * CELL, ALARM if units[blow.target].side == "player" else TEXT
            face(blow.target, left, y)
            text = loss_text(blow.hits)[0] if summed(blow.hits).most > 0 else "0"
            canvas.text(text, left + FACE + 3, y, 13, tint, "medium", room=CELL - FACE - 3)
