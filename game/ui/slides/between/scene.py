"""The place and its figures, beside a board."""

from dataclasses import replace

from pygame import FRect

from game.campaign.model.state import BARS
from game.ui.kit import raster
from game.ui.kit.campaign_art import paint_hero, paint_thing
from game.ui.kit.campaign_looks import BAR_COLORS, signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, GOLD, HP, INK, TEXT
from game.ui.kit.widgets import shadow
from game.ui.slides.between.shot import Shot, paint_gauge

SCENE = 520, 520
_FLOOR = 416


def paint_scene(canvas: Canvas, shot: Shot) -> None:
    if shot.moment.type == "rolled" and shot.share < 1:
        # A die hurts only once it has landed.
        shot = shot._replace(moment=replace(shot.moment, after=shot.moment.before))
    moment, campaign, side = shot.moment, shot.campaign, canvas.px(SCENE[0])
    place = campaign.encounter(moment.stop) if moment.stop else None
    thing = moment.subject if campaign.kind_of_thing(moment.subject) else ""
    picture = place.picture if place else "chest" if thing else "shrine" if moment.offers else "camp"
    canvas.put(raster.artwork(f"vignettes/{picture}", side, side), 0, _FLOOR - 466)
    canvas.fill(canvas.rect, INK, 0.25)
    other, is_found = place and place.figure, bool(thing) and moment.type in ("found", "refused")
    party = [moment.hero] if place or thing else range(len(moment.after))
    count = len(party) + bool(other or is_found)
    pitch, height = SCENE[0] / count, (360, 300, 220, 180)[count - 1]
    if other:
        shadow(canvas, pitch * 1.5 - 10, _FLOOR, 70)
        canvas.figure(other, pitch * 1.5 - 10, _FLOOR, 280, Pose(facing="left"))
    elif is_found:
        canvas.glow(pitch * 1.5, 250, 125, GOLD, 0.45)
        paint_thing(canvas, campaign, thing, pitch * 1.5, 250, 190)
    for number, hero in enumerate(party):
        x, standing = (number + 0.5) * pitch, (moment.after if shot.share > 0.5 else moment.before)[hero]
        paint_hero(canvas, campaign, standing.hero, x, _FLOOR, height)
        # A gift or a Toll that raises a maximum has healed nobody.
        if shot.share >= 0.5 and moment.type in ("rolled", "field", "endure", "chose"):
            _paint_changes(canvas, shot, hero, x, _FLOOR - height * 0.92, pitch)
    strip = FRect(0, _FLOOR + 20, SCENE[0], SCENE[1] - _FLOOR - 20)
    canvas.fill(strip, INK)
    if len(party) > 1:
        for number, hero in enumerate(party):
            name, x = moment.after[hero].hero.name, (number + 0.5) * pitch
            canvas.text(name, x, strip.centery, 36, TEXT, "display", 0.5, pitch - 12)
        return
    for row, name in enumerate(("hp", "sp")):
        paint_gauge(canvas, FRect(14, strip.y + 8 + row * 36, strip.width - 28, 32), shot, moment.hero, name)


def _paint_changes(canvas: Canvas, shot: Shot, hero: int, x: float, y: float, room: float) -> None:
    """Above the head, and so never on a face."""
    changes = {name: new - old for name in BARS for old, new in [shot.ends(hero, name)] if new != old}
    for row, (name, change) in enumerate(changes.items()):
        color = BAR_COLORS[name] if name != "hp" else HP if change > 0 else ALARM
        words = f"{signed(change)} {name.upper()}"
        canvas.text(words, x, y - 4 - row * 44, 46, color, "display", 0.5, room - 8, outlined=True)
