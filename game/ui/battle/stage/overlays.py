"""Tags over the figures: who could fall, and the lab's overlays of reach and threat."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ai.danger.search import Danger
from game.ui.battle.shared.view import Overlay
from game.ui.battle.stage.actors import Actor, Cast
from game.ui.battle.stage.danger import culprit_names, explain, needs_several
from game.ui.battle.stage.moments import paint_aim
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, DIM, ENEMY, GOLD, INK, TEXT, WOUND
from game.ui.kit.units import brief
from systems.core.text import count

OVERLAYS = (
    Overlay(
        "reach", "Reach", "Whom the acting unit, or the one pointed at, could hit, and for how much at best."
    ),
    Overlay("threat", "Threat", "The most that each unit could lose before its next turn."),
)
TAG, HEADROOM = (112, 35), 84


class Prospect(NamedTuple):
    """The most that one unit's turn could do to another, if every roll went its way."""

    damage: int
    # What it would use.
    means: str


# A unit's prospects, by target.
Prospects = Callable[[str], Mapping[str, Prospect]]


class Tag(NamedTuple):
    icon: str
    color: str
    # Each from the fullest wording to the shortest.
    headline: tuple[str, ...]
    words: tuple[str, ...]
    is_lethal: bool


class StageOverlays:
    def __init__(self, prospects: Prospects) -> None:
        self._prospects = prospects
        self._known: Hashable = None
        # What the subject could do to each foe.
        self.reach: Mapping[str, Prospect] = {}

    def paint_arcs(
        self, canvas: Canvas, cast: Cast, wanted: frozenset[str], subject: str, version: Hashable
    ) -> None:
        """It comes first in a frame. `version` changes whenever a prospect may have."""
        standing = _standing(cast)
        if "reach" not in wanted or subject not in standing:
            self._known, self.reach = None, {}
        elif self._known != (subject, version):
            self._known = subject, version
            self.reach = {unit: best for unit, best in self._prospects(subject).items() if unit in standing}
        for unit in self.reach:
            paint_aim(canvas, cast[subject].chest, cast[unit].chest, TEXT)

    def paint_tags(
        self,
        canvas: Canvas,
        area: FRect,
        cast: Cast,
        wanted: frozenset[str],
        subject: str,
        dangers: Mapping[str, Danger],
        pick: Callable[[str], object],
    ) -> list[FRect]:
        """Returns the places of those over the heads."""
        standing, taken = _standing(cast), []
        for unit, actor in standing.items():
            tags = [_reach_tag(self.reach[unit], actor)] if unit in self.reach else []
            mark = danger_tag(dangers[unit], cast) if unit in dangers else None
            # In a crowd a tag would hide the plates behind it.
            is_brief = actor.size < 1 and "threat" not in wanted
            tags += [mark] if mark and not is_brief else []
            rects = _over_the_head(actor, standing, area, len(tags)) if tags else []
            for tag, rect in zip(tags, rects, strict=True):
                canvas.stamp(_paint_tag, rect, tag)
                taken.append(rect)
            if mark and is_brief:
                rects.append(FRect(0, 0, 24, 24).move_to(midtop=(actor.chest[0], actor.chest[1] - 6)))
                canvas.stamp(_paint_badge, rects[-1], mark)
            if mark:
                press, tip = partial(pick, unit), explain(unit, dangers[unit], cast)
                canvas.targets.append(Target(f"danger:{unit}", rects[-1], press, tip=tip, focusable=False))
        keys = []
        if "reach" in wanted:
            whose = f"{cast[subject].who.name}'s best turn" if subject in standing else "Point at a unit"
            keys.append(
                ("target", GOLD, f"{whose}{': nobody' if subject in standing and not self.reach else ''}")
            )
        if "threat" in wanted:
            keys.append(("warning", ALARM, "The worst before its next turn"))
        for number, key in enumerate(keys):
            canvas.stamp(_paint_key, FRect(area.x + 8, area.y + 4 + number * 24, 204, 22), *key)
        return taken


def _standing(cast: Cast) -> Cast:
    return {name: actor for name, actor in cast.items() if actor.state == "up"}


def _over_the_head(actor: Actor, cast: Cast, area: FRect, count: int) -> list[FRect]:
    """Narrower in a crowd, and never under what hangs at the top of the stage."""
    (x, y), pitch = actor.feet, TAG[1] + 2
    beside = (abs(o.feet[0] - x) - 2 for o in cast.values() if o is not actor and abs(o.feet[1] - y) < pitch)
    width = max(44, int(min([TAG[0], *beside])))
    top = max(area.y + HEADROOM, y - actor.height * 0.84 - count * pitch)
    return [FRect(x - width / 2, top + row * pitch, width, TAG[1]) for row in range(count)]


def _reach_tag(best: Prospect, target: Actor) -> Tag:
    is_lethal = best.damage >= target.health.hp
    headline = f"up to {best.damage}", str(best.damage)
    return Tag("skull" if is_lethal else "target", GOLD, headline, (best.means,), is_lethal)


def danger_tag(danger: Danger, cast: Cast) -> Tag:
    """Filled red where one foe is enough, and only outlined where it takes several."""
    first, *others = culprit_names(danger, cast) or [""]
    lead, more = "to" if danger.falls else "from", f" +{len(others)}" if others else ""
    foes = count(len(others) + 1, "foe")
    words = (f"{lead} {first}{more}", f"{first}{more}", f"{brief(first)}{more}", foes) if first else ("",)
    if not danger.falls:
        return Tag("warning", DIM, (f"up to {danger.loss}", str(danger.loss)), words, False)
    if needs_several(danger):
        return Tag("skull", ENEMY, ("Could fall", "KO"), (f"to {foes} together", f"to {foes}", foes), False)
    return Tag("skull", ALARM, ("Could fall", "KO"), words, True)


def _paint_tag(canvas: Canvas, rect: FRect, tag: Tag) -> None:
    canvas.box(rect, WOUND if tag.is_lethal else INK, tag.color, 5, 1.5, 0.9)
    canvas.icon(tag.icon, 13, 11, 13, TEXT if tag.is_lethal else tag.color)
    room = rect.width - 25
    headline = canvas.fitting(tag.headline, room, 15, "display") or tag.headline[-1]
    canvas.text(headline, 23, 11, 15, TEXT, "display", room=room)
    room = rect.width - 12
    words = canvas.fitting(tag.words, room, 12, "medium") or tag.words[-1]
    canvas.text(words, 7, 26, 12, TEXT if tag.is_lethal else DIM, "medium", room=room)


def _paint_badge(canvas: Canvas, rect: FRect, tag: Tag) -> None:
    canvas.box(rect, WOUND if tag.is_lethal else INK, tag.color, rect.width / 2, 1.5)
    canvas.icon(tag.icon, *rect.center, rect.width * 2 / 3, TEXT if tag.is_lethal else tag.color)


def paint_party_mark(canvas: Canvas, row: FRect, tag: Tag) -> FRect:
    """On the corner of the face, in a line of the party. Returns what can be pointed at."""
    face, badge = FRect(row.x + 3, row.y + 3, 34, 34), FRect(row.x + 24, row.y + 22, 18, 18)
    canvas.box(face, edge=tag.color, radius=4, line=2)
    _paint_badge(canvas, badge, tag)
    return face.union(badge)


def _paint_key(canvas: Canvas, rect: FRect, icon: str, color: str, text: str) -> None:
    canvas.box(rect, INK, color, 5, 1.5, 0.9)
    canvas.icon(icon, 13, rect.centery, 13, color)
    canvas.text(text, 25, rect.centery, 13, TEXT, "medium", room=rect.width - 30)
