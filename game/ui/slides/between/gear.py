"""The boards of gifts and suits."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from game.ui.kit.campaign_art import paint_thing
from game.ui.kit.campaign_looks import numbers_of, slot_name
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DAMAGE, DIM, FAINT, GOLD, HP, TEXT
from game.ui.slides.between.shot import INSIDE, Shot, arrow, card, paint_title
from systems.core.arithmetic import number_text
from systems.core.text import capitalized

_MOST_SHOWN = 3


def paint_gifts(canvas: Canvas, shot: Shot) -> None:
    """Worn on the left and stored on the right. A gift that changes sides slides across."""
    moment, gifts = shot.moment, shot.campaign.file.gift
    old, new = moment.before[moment.hero].hero, shot.standing.hero
    paint_title(canvas, "gift", f"{shot.new['name']}'s gifts")
    was = {key: int(key in old.stored) for key in old.gifts}
    sides: dict[str, int | None] = {key: int(key in new.stored) for key in new.gifts}
    if moment.subject in gifts:
        sides.setdefault(moment.subject, None)
    for x, words in ((INSIDE.x + 160, "WORN"), (INSIDE.right - 160, "STORED")):
        canvas.text(words, x, 90, 26, DIM, "display", 0.5)
    # Those that the moment is about are never left off.
    first = sorted(sides, key=lambda key: (key != moment.subject, was.get(key) == sides[key]))[:_MOST_SHOWN]
    order = list(dict.fromkeys([*shot.history[0].before[moment.hero].hero.gifts, *was, *sides]))
    pitch = 396 / max(2, len(first))
    for row, key in enumerate(sorted(first, key=order.index)):
        side = sides[key]
        start, end = was.get(key, 0.5), 0.5 if side is None else side
        rect = FRect(INSIDE.x + 360 * (start + (end - start) * shot.share), 112 + row * pitch, 320, pitch - 8)
        if side is not None:
            canvas.box(rect.move_to(x=INSIDE.x + 360 * (1 - side)), edge=FAINT, line=1.5, dashed=True)
            if start != end:
                arrow(canvas, (INSIDE.centerx, rect.centery), "right" if side else "left", size=40)
        else:
            canvas.text("Found", rect.x - 16, rect.centery, 30, GOLD, "medium", 1)
        card(canvas, rect, key == moment.subject or start != end)
        _paint_gift(canvas, rect, shot, key, side == 1)
    if len(sides) > _MOST_SHOWN:
        canvas.text(f"and {len(sides) - _MOST_SHOWN} more", INSIDE.right, 38, 24, DIM, "medium", 1)


def _paint_gift(canvas: Canvas, rect: FRect, shot: Shot, key: str, is_stored: bool) -> None:
    gift, unit, x = shot.campaign.file.gift[key], rect.height / 190, rect.x + 122
    paint_thing(canvas, shot.campaign, key, rect.x + 62, rect.centery, 110)
    lines = [(gift.name, TEXT), (slot_name(gift.slot), DIM)]
    for part in numbers_of(gift).split(", ")[:2]:
        lines.append((part, FAINT if is_stored else ALARM if part.startswith("−") else HP))
    for row, (words, color) in enumerate(lines):
        size = (29 if row else 38) * max(unit, 0.8)
        canvas.text(words, x, rect.y + (34 + row * 42) * unit, size, color, "medium", room=rect.right - x - 8)


def paint_suits(canvas: Canvas, shot: Shot) -> None:
    """The suit that is worn, the one that was found, and what they make."""
    moment, suits = shot.moment, shot.campaign.file.suit
    old, new = moment.before[moment.hero].hero, shot.standing.hero
    is_refused = moment.type == "refused"
    title = {"merge": "Merging two suits", "refused": "Refused"}.get(moment.type)
    paint_title(canvas, "suit", title or f"{shot.new['name']}'s suit", ALARM if is_refused else GOLD)
    worn = {"level": old.suit_level, **old.resist}
    for row, key in enumerate(worn):
        y = 272 + row * 51
        canvas.icon(key if key in DAMAGE else "suit", INSIDE.x + 16, y, 30, DAMAGE.get(key, GOLD))
        canvas.text(key.title(), INSIDE.x + 40, y, 28, DAMAGE.get(key, GOLD), "medium")
    if moment.subject not in suits:
        _paint_suit(canvas, shot, 0, old.suit, worn, ())
        return
    found = {"level": suits[moment.subject].level, **suits[moment.subject].resist.model_dump()}
    better = [key for key in worn if (found[key] > worn[key] if key == "level" else found[key] < worn[key])]
    _paint_suit(canvas, shot, 0, old.suit, worn, ())
    _paint_suit(canvas, shot, 1, moment.subject, found, () if is_refused else better)
    if moment.type in ("merge", "equip"):
        made = {"level": new.suit_level, **new.resist}
        canvas.text("+" if moment.type == "merge" else "", 322, 140, 48, GOLD, "display", 0.5)
        arrow(canvas, (520, 140), "right", size=34)
        if shot.share > 0.4:
            _paint_suit(
                canvas, shot, 2, new.suit, made, [key for key in made if made[key] != worn[key]], worn
            )
    elif is_refused:
        canvas.icon("blocked", 618, 150, 96, ALARM)
        canvas.paragraph(capitalized(moment.fields["reason"]), 534, 230, 166, 28, ALARM, 7)


def _paint_suit(
    canvas: Canvas, shot: Shot, column: int, key: str, numbers: Mapping[str, float], marked: Sequence[str],
    against: Mapping[str, float] | None = None,
) -> None:  # fmt: skip
    rect = FRect(142 + column * 198, INSIDE.y + 2, 162, INSIDE.height)
    card(canvas, rect, against is not None)
    paint_thing(canvas, shot.campaign, key, rect.centerx, rect.y + 66, 120)
    name = shot.campaign.file.suit[key].name
    canvas.text(name, rect.centerx, rect.y + 146, 26, TEXT, "medium", 0.5, rect.width - 10)
    for row, (label, value) in enumerate(numbers.items()):
        y, color = 272 + row * 51, DIM
        if label in marked:
            is_worse = against is not None and (value < against[label]) == (label == "level")
            color = ALARM if is_worse else HP
            canvas.box(FRect(rect.x + 10, y - 22, rect.width - 20, 44), color, opacity=0.2, radius=6)
        text = ("" if label == "level" else "×") + number_text(value)
        canvas.text(text, rect.centerx, y, 36, color if label in marked else TEXT, "display", 0.5)
