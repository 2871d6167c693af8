"""The boards of what a hero has become: its Tolls, its stats and its new actions."""

from pygame import FRect

from game.campaign.model.perks import Perk
from game.ui.kit.campaign_looks import STAT_ICONS, TOLL_ICONS, numbers_of, signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DAMAGE, DIM, FAINT, GOLD, HP, TEXT
from game.ui.slides.between.shot import INSIDE, Shot, arrow, card, paint_nothing, paint_title
from systems.core.arithmetic import number_text
from systems.zobo.stats import STATS


def _gist(shot: Shot, key: str) -> str:
    toll = shot.campaign.file.toll[key]
    if toll.kind == "resist":
        return f"×{number_text(toll.taken)} from {toll.color.title() if toll.color else 'certain foes'}"
    return "A new action" if toll.kind == "skill" else numbers_of(toll)


def paint_tolls(canvas: Canvas, shot: Shot) -> None:
    """One card for each of the four kinds: what is on offer, or else the newest that the hero holds."""
    moment, tolls, held = shot.moment, shot.campaign.file.toll, shot.standing.hero.tolls
    if causes := moment.fields.get("causes"):
        paint_title(canvas, "skull", "Died of: " + " · ".join(map(str.title, causes)), ALARM)
    else:
        paint_title(canvas, "bell", f"{shot.new['name']}'s Tolls")
    unique = shot.profile.unique_toll
    was = f"Was {moment.fields['was']}" if moment.type == "uncovered" else ""
    _paint_toll(canvas, 0, "Unique", "star", unique, numbers_of(unique), was, not moment.offers)
    offers = moment.offers if moment.type == "died" else ()
    for place, (kind, icon) in enumerate(TOLL_ICONS.items(), 1):
        keys = [key for key in (*offers, *reversed(held)) if tolls[key].kind == kind][:2]
        if not keys:
            _paint_toll(canvas, place, kind, icon, None, "", "", False)
            continue
        key, is_taken = keys[0], keys[0] == moment.subject
        note = "On offer" if key in offers else "Taken" if is_taken else ""
        if set(keys[1:]) & set(offers):
            note = f"Or {tolls[keys[1]].name}"
        _paint_toll(canvas, place, kind, icon, tolls[key], _gist(shot, key), note, bool(note))


def _paint_toll(
    canvas: Canvas, place: int, kind: str, icon: str, toll: Perk | None, gist: str, note: str, is_lit: bool
) -> None:
    rect = FRect(INSIDE.x + place % 2 * 346, INSIDE.y + 4 + place // 2 * 218, 334, 208)
    card(canvas, rect, is_lit)
    x, room, color = rect.x + 18, rect.width - 36, GOLD if toll else DIM
    canvas.icon(icon, x + 18, rect.y + 36, 36, color)
    width = canvas.text(kind.upper(), x + 46, rect.y + 36, 28, color, "display")
    canvas.text(note, rect.right - 16, rect.y + 37, 24, ALLY, "medium", 1, room - width - 54)
    canvas.text(
        toll.name if toll else "None yet", x, rect.y + 94, 42, TEXT if toll else FAINT, "medium", 0, room
    )
    parts = gist.split(", ")
    if len(parts) > 2:
        canvas.paragraph(gist, x, rect.y + 124, room, 26, HP, 2)
        return
    for line, part in enumerate(parts):
        canvas.text(part, x, rect.y + 143 + line * 36, 32, HP, "medium", room=room)


def paint_stats(canvas: Canvas, shot: Shot) -> None:
    paint_title(canvas, "person", f"{shot.new['name']}'s stats")
    longest = max(
        100, *(facts[key] for facts in (shot.old, shot.new) for s in STATS for key in (s, f"base_{s}"))
    )
    for row, stat in enumerate(STATS):
        rect, hero = FRect(INSIDE.x, INSIDE.y + 4 + row * 98, INSIDE.width, 90), shot.moment.hero
        (old, new), now = shot.ends(hero, stat), shot.passing(hero, stat)
        card(canvas, rect, old != new)
        canvas.icon(STAT_ICONS[stat], rect.x + 36, rect.centery, 42, GOLD)
        canvas.text(stat.title(), rect.x + 72, rect.y + 26, 30, TEXT, "medium")
        track, base = FRect(rect.x + 72, rect.y + 52, 370, 24), shot.passing(hero, f"base_{stat}")
        canvas.text(f"base {base}", track.right, rect.y + 28, 24, DIM, "medium", 1)
        canvas.fill(track, BACKGROUND)
        canvas.fill(track.move_to(w=track.width * max(base, now) / longest), ALLY if now > base else ALARM)
        canvas.fill(track.move_to(w=track.width * min(base, now) / longest), GOLD)
        canvas.text(str(now), rect.right - 18, rect.centery, 52, TEXT, "display", 1)
        if old != new:
            color = HP if new > old else ALARM
            canvas.text(signed(new - old), rect.right - 122, rect.centery, 44, color, "display", 1, 106)
    for x, color, words in ((20, GOLD, "Base, with Tolls"), (290, ALLY, "Added by gifts and the rest")):
        canvas.fill(FRect(x, 478, 22, 22), color)
        canvas.text(words, x + 32, 489, 26, DIM, "medium")


def paint_actions(canvas: Canvas, shot: Shot) -> None:
    """What the newest Skill or Resist Toll does in a fight."""
    toll = next((each for each in reversed(shot.profile.tolls) if each.kind != "body"), None)
    if toll is None:
        paint_nothing(canvas, f"{shot.new['name']} has no Skill or Resist Toll")
        return
    paint_title(canvas, TOLL_ICONS[toll.kind], f"{toll.kind.title()} Toll")
    for x, icon, color in ((190, "skull", ALARM), (530, toll.color or TOLL_ICONS[toll.kind], GOLD)):
        canvas.disc(x, 158, 72, BACKGROUND, color, 4)
        canvas.icon(icon, x, 158, 84, DAMAGE.get(icon, color))
    arrow(canvas, (360, 158), "right", size=80)
    canvas.text(toll.name, INSIDE.centerx, 280, 56, GOLD, "display", 0.5, INSIDE.width)
    canvas.paragraph(toll.text, INSIDE.x + 16, 326, INSIDE.width - 32, 34, most=4)
