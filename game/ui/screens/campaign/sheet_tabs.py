"""The pages of a character sheet."""

from collections.abc import Callable, Sequence
from math import ceil

from pygame import FRect

from game.campaign.heroes.sheets import grid_blow, numbers_shown
from game.campaign.model.perks import Perk
from game.campaign.run.journey import Journey
from game.load.shelf import rules_in_order
from game.ui.battle.views import view_module
from game.ui.kit.campaign_art import paint_art, paint_thing
from game.ui.kit.campaign_looks import TOLL_ICONS, numbers_of
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, DAMAGE, DIM, EDGE, FAINT, GOLD, INK, TEXT
from game.ui.screens.campaign import words
from game.ui.screens.campaign.effect_panel import paint_tags, tag_look
from game.ui.screens.campaign.effects import rule_sets_of
from game.ui.screens.campaign.panels import suit_tip

# An icon and its colour, a name, a word about it, a tooltip, and the perk if it is one.
Row = tuple[str, str, str, str, str, Perk | None]
# Makes the target that opens the page of a perk's effects, from an id, a place, the perk and a tooltip.
Explain = Callable[[str, FRect, Perk, str], Target]


def _paint_rows(canvas: Canvas, rect: FRect, name: str, rows: Sequence[Row], explain: Explain) -> None:
    """In as many columns as it takes."""
    tall = max(1, int(rect.height // 26))
    width = rect.width / max(1, ceil(len(rows) / tall))
    for number, (icon, color, label, note, tip, perk) in enumerate(rows):
        at = FRect(rect.x + number // tall * width, rect.y + number % tall * 26, width - 8, 24)
        canvas.icon(icon, at.x + 9, at.centery, 16, color)
        used = canvas.text(
            label, at.x + 26, at.centery, 15, FAINT if color == FAINT else TEXT, "medium", room=at.width - 26
        )
        if canvas.measure(note) < at.width - 38 - used:
            canvas.text(note, at.right, at.centery, 14, DIM, align=1)
        key = f"{name}:{number}"
        canvas.targets.append(explain(key, at, perk, tip) if perk else Target(key, at, tip=tip))


def _paint_gear(canvas: Canvas, rect: FRect, journey: Journey, number: int, explain: Explain) -> None:
    campaign, profile = journey.campaign, journey.profile(number)
    hero = profile.hero
    for row, key in enumerate((hero.weapon, hero.suit)):
        at, thing = FRect(rect.x, rect.y + row * 112, rect.width, 106), campaign.thing(key)
        canvas.box(at, INK, EDGE, 5, opacity=0.6)
        paint_thing(canvas, campaign, key, at.x + 48, at.centery, 76)
        x, room = at.x + 98, at.width - 110
        name = f"{thing.name}, level {hero.suit_level}" if row else thing.name
        canvas.text(name, x, at.y + 18, 18, TEXT, "display", room=room - 130)
        assert isinstance(thing, Perk)
        canvas.text(numbers_of(thing), at.right - 12, at.y + 19, 14, GOLD, align=1, room=130)
        canvas.paragraph(thing.text, x, at.y + 33, room, 15, DIM, 2)
        if not row and (blow := grid_blow(thing)):
            canvas.icon(blow[1].lower(), x + 7, at.bottom - 17, 15, DAMAGE[blow[1].lower()])
            canvas.text(f"{words.blow(thing)} on the grid", x + 19, at.bottom - 17, 14)
        paint_tags(canvas, thing.tags, at.x + 4, at.bottom - 14, 90)
        for column, (color, factor) in enumerate(hero.resist.items() if row else ()):
            canvas.icon(color, x + 7 + column * 96, at.bottom - 17, 15, DAMAGE[color])
            canvas.text(f"{color.title()} ×{factor:g}", x + 19 + column * 96, at.bottom - 17, 14, room=76)
        canvas.targets.append(
            explain(
                f"gear:{row}", at, thing, suit_tip(journey, hero) if row else words.thing_tip(campaign, key)
            )
        )
    slots = journey.bars(number).in_rows("item_slots")
    canvas.text(f"ITEMS: {len(hero.items)} OF {slots} SLOTS", rect.x, rect.y + 240, 13, GOLD, "display")
    for column in range(min(8, max(slots, len(hero.items)))):
        at = FRect(rect.x + column * 62, rect.y + 254, 56, 56)
        canvas.box(at, INK, EDGE, 6, opacity=0.6)
        for key in hero.items[column : column + 1]:
            paint_thing(canvas, campaign, key, *at.center, 46)
            canvas.targets.append(Target(f"item:{column}", at, tip=words.thing_tip(campaign, key)))
    canvas.text("CONDITIONS", rect.x, rect.y + 332, 13, GOLD, "display")
    conditions = [journey.file.condition[key] for key in hero.conditions]
    canvas.text("" if conditions else "None", rect.x, rect.y + 358, 15, FAINT)
    rows: list[Row] = []
    for each in conditions:
        tip = words.lines(words.perk_tip(each), words.CURE_RULE)
        rows.append(("warning", ALARM, each.name, numbers_of(each), tip, each))
    _paint_rows(canvas, FRect(rect.x, rect.y + 346, rect.width, 110), "condition", rows, explain)


def _paint_tolls(canvas: Canvas, rect: FRect, journey: Journey, number: int, explain: Explain) -> None:
    profile, card = journey.profile(number), FRect(rect.topleft, (rect.width, 168))
    origin, toll, is_known = profile.origin, profile.unique_toll, profile.hero.uncovered
    canvas.box(card, INK, GOLD if is_known else EDGE, 5, opacity=0.6)
    paint_art(canvas, "toll", card.x + 42, card.y + 46, 60)
    x, room = card.x + 84, card.width - 96
    canvas.text(f"Unique Toll: {toll.name}", x, card.y + 20, 18, TEXT, "display", room=room)
    canvas.text(numbers_of(toll) or toll.text, x, card.y + 44, 15, GOLD, room=room)
    story = origin.truth if is_known else f"{origin.text} Uncover the cause, and this Toll grows."
    canvas.paragraph(f"{origin.name}. {story}", x, card.y + 60, room, 15, DIM, 5)
    canvas.targets.append(explain("unique-toll", card, toll, toll.name))
    below = FRect(rect.x, card.bottom + 10, rect.width, rect.height - card.height - 10)
    if not profile.tolls:
        canvas.paragraph(
            "No other Tolls yet. Each new way of dying pays one.", below.x, below.y, below.width, 15, FAINT
        )
    rows: list[Row] = []
    for each in profile.tolls:
        note = numbers_of(each) if each.kind == "body" else f"{each.kind.title()} Toll"
        rows.append((TOLL_ICONS[each.kind], GOLD, each.name, note, words.perk_tip(each), each))
    _paint_rows(canvas, below, "toll", rows, explain)


def _paint_lessons(canvas: Canvas, rect: FRect, journey: Journey, number: int, explain: Explain) -> None:
    profile = journey.profile(number)
    hero, rows = profile.hero, list[tuple[int, Row]]()
    for index, choice in enumerate(profile.calling.talents):
        if index in hero.talents:
            talent = choice.options[hero.talents[index]]
            look = tag_look(talent.tags[0]) if talent.tags else ("star", GOLD)
            rows.append((choice.level, (*look, talent.name, "Talent", words.perk_tip(talent), talent)))
        else:
            tip = words.lines("One of these", *(each.name for each in choice.options))
            rows.append((choice.level, ("lock", FAINT, "A talent", f"Level {choice.level}", tip, None)))
    for lesson in profile.lessons:
        icon, color = ("skill", GOLD) if lesson.level <= profile.level else ("lock", FAINT)
        rows.append(
            (
                lesson.level,
                (icon, color, lesson.name, f"Level {lesson.level}", words.perk_tip(lesson), lesson),
            )
        )
    roles = dict.fromkeys(dict(hero.demoted), "Special, once a Finisher") | {hero.finisher: "Finisher"}
    for index, finisher in enumerate(profile.calling.finishers):
        role = roles.get(index, "")
        look = ("finisher", GOLD) if role else ("lock", FAINT)
        note = role or f"Finisher · Level {finisher.level}"
        rows.append(
            (finisher.level, (*look, finisher.name, note, words.lines(finisher.name, finisher.text), None))
        )
    _paint_rows(canvas, rect, "lesson", [row for _, row in sorted(rows, key=lambda pair: pair[0])], explain)


def _paint_sheets(canvas: Canvas, rect: FRect, journey: Journey, number: int, explain: Explain) -> None:
    pitch = rect.height / len(rules_in_order())
    for row, rules in enumerate(rule_sets_of(journey)):
        at = FRect(rect.x, rect.y + row * pitch, rect.width, pitch - 6)
        canvas.box(at, INK, EDGE, 5, opacity=0.6)
        canvas.icon(words.rules_icon(rules), at.x + 18, at.y + 17, 16, GOLD)
        canvas.text(view_module(rules).TITLE.upper(), at.x + 34, at.y + 17, 14, GOLD, "display")
        for column, (key, value) in enumerate([*numbers_shown(journey.profile(number), rules).items()][:7]):
            x, label = at.x + 42 + column * 68, words.sheet_label(key)
            canvas.text(str(value), x, at.y + 45, 22, TEXT, "display", 0.5, 64)
            canvas.text(label, x, at.y + 68, 13, DIM, align=0.5, room=66)


TABS = {
    "gear": ("Gear", "sword", _paint_gear),
    "tolls": ("Tolls", "bell", _paint_tolls),
    "lessons": ("Levels", "star", _paint_lessons),
    "sheets": ("Rule sets", "d20", _paint_sheets),
}
