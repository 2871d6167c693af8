"""The lab's overlays on the stage: whom a unit could hit, and the worst that each could take."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.shared.view import Overlay
from game.ui.battle.stage.actors import Actor, Cast
from game.ui.battle.stage.moments import paint_aim
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DIM, GOLD, INK, TEXT, WOUND

OVERLAYS = (
    Overlay(
        "reach", "Reach", "Whom the acting unit, or the one pointed at, could hit, and for how much at best."
    ),
    Overlay("threat", "Threat", "The most that each unit could take from one foe's turn."),
)
TAG, HEADROOM = (112, 35), 84


class Prospect(NamedTuple):
    """The most that one unit's turn could do to another, if every roll went its way."""

    damage: int
    # What it would use.
    means: str


# A unit's prospects, by target.
Prospects = Callable[[str], Mapping[str, Prospect]]


class StageOverlays:
    def __init__(self, prospects: Prospects) -> None:
        self._prospects = prospects
        self._known: dict[str, tuple[Hashable, Mapping[str, Prospect]]] = {}
        # What the last frame showed, by unit: the subject's prospect, and the worst foe with theirs.
        self.reach: Mapping[str, Prospect] = {}
        self.threats: dict[str, tuple[str, Prospect]] = {}

    def _catch_up(self, canvas: Canvas, units: list[str], version: Hashable) -> None:
        """One unit a frame, and more while there is time. The rest keep their last figures until then."""
        for unit in units:
            if unit not in self._known or self._known[unit][0] != version:
                self._known[unit] = version, self._prospects(unit)
                if not canvas.has_time:
                    return

    def _of(self, unit: str, standing: Cast) -> dict[str, Prospect]:
        found = self._known[unit][1] if unit in self._known and unit in standing else {}
        return {target: prospect for target, prospect in found.items() if target in standing}

    def paint_arcs(
        self, canvas: Canvas, cast: Cast, wanted: frozenset[str], subject: str, version: Hashable
    ) -> None:
        """It comes first in a frame. `version` changes whenever a prospect may have."""
        standing = _standing(cast)
        first = [subject] if "reach" in wanted and subject in standing else []
        self._catch_up(canvas, [*first, *(standing if "threat" in wanted else ())], version)
        self.reach, self.threats = self._of(subject, standing) if first else {}, {}
        for foe in standing if "threat" in wanted else ():
            for unit, prospect in self._of(foe, standing).items():
                if unit not in self.threats or prospect.damage > self.threats[unit][1].damage:
                    self.threats[unit] = foe, prospect
        for unit in self.reach:
            paint_aim(canvas, cast[subject].chest, cast[unit].chest, TEXT)

    def paint_tags(
        self, canvas: Canvas, area: FRect, cast: Cast, wanted: frozenset[str], subject: str
    ) -> None:
        standing = _standing(cast)
        for unit, actor in standing.items():
            tags = [("target", GOLD, *self.reach[unit])] if unit in self.reach else []
            if unit in self.threats:
                foe, prospect = self.threats[unit]
                tags.append(("warning", ALARM, prospect.damage, f"from {cast[foe].who.name}"))
            for tag, rect in zip(tags, _over_the_head(actor, standing, area, len(tags)), strict=True):
                canvas.stamp(_paint_tag, rect, *tag, tag[2] >= actor.health.hp)
        keys = []
        if "reach" in wanted:
            whose = f"{cast[subject].who.name}'s best turn" if subject in standing else "Point at a unit"
            keys.append(
                ("target", GOLD, f"{whose}{': nobody' if subject in standing and not self.reach else ''}")
            )
        if "threat" in wanted:
            keys.append(("warning", ALARM, "The worst from one foe's turn"))
        for number, key in enumerate(keys):
            canvas.stamp(_paint_key, FRect(area.x + 8, area.y + 4 + number * 24, 204, 22), *key)


def _standing(cast: Cast) -> Cast:
    return {name: actor for name, actor in cast.items() if actor.state == "up"}


def _over_the_head(actor: Actor, cast: Cast, area: FRect, count: int) -> list[FRect]:
    """Narrower in a crowd, and never under what hangs at the top of the stage."""
    (x, y), pitch = actor.feet, TAG[1] + 2
    beside = (abs(o.feet[0] - x) - 2 for o in cast.values() if o is not actor and abs(o.feet[1] - y) < pitch)
    width = max(44, int(min([TAG[0], *beside])))
    top = max(area.y + HEADROOM, y - actor.height * 0.84 - count * pitch)
    return [FRect(x - width / 2, top + row * pitch, width, TAG[1]) for row in range(count)]


def _paint_tag(
    canvas: Canvas, rect: FRect, icon: str, color: str, damage: int, words: str, is_lethal: bool
) -> None:
    canvas.box(rect, WOUND if is_lethal else INK, color, 5, 1.5, 0.9)
    if rect.width > 96:
        canvas.icon(icon, 13, 11, 13, color)
        canvas.text(
            f"up to {damage}", 23, 11, 15, TEXT, "display", room=rect.width - (43 if is_lethal else 25)
        )
        if is_lethal:
            canvas.icon("skull", rect.right - 12, 11, 14, TEXT)
    else:
        canvas.icon("skull" if is_lethal else icon, 13, 11, 13, color)
        canvas.text(str(damage), 23, 11, 15, TEXT, "display", room=rect.width - 25)
    canvas.text(words, 7, 26, 12, TEXT if is_lethal else DIM, "medium", room=rect.width - 12)


def _paint_key(canvas: Canvas, rect: FRect, icon: str, color: str, text: str) -> None:
    canvas.box(rect, INK, color, 5, 1.5, 0.9)
    canvas.icon(icon, 13, rect.centery, 13, color)
    canvas.text(text, 25, rect.centery, 13, TEXT, "medium", room=rect.width - 30)
