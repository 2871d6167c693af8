"""A Finisher attack drawn large: its level, its flags, its price, and the reaction to it."""

from collections.abc import Collection
from typing import NamedTuple

from pygame import FRect

from components.finisher import Attack, FinisherRules
from components.units import Identity
from game.ui.battle.finisher.words import FLAG_ICONS, REACTION_ICONS, flag_name, tier_name
from game.ui.battle.shared.numbers import signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, FAINT, GOLD, INK, SP, TEXT, mix, side_color
from game.ui.kit.units import paint_face
from game.ui.slides.bouts.causes import Cause, wide
from game.ui.slides.bouts.chips import paint_cell, paint_title, paint_who
from systems.core.arithmetic import Term, term_text
from systems.finisher import attacks
from systems.finisher.events import ManaChanged, Reacted

_LEFT, _RUNG, _STATS = 290, 33, 160


class AttackCard(NamedTuple):
    who: Identity
    attack: Attack
    house: FinisherRules
    # The flags, the type, and "level", "speed" or "mana", that the caption names.
    lit: frozenset[str]
    # How its level came to its damage, once it has landed.
    working: str = ""


def attack_cause(card: AttackCard, name: str = "attack") -> Cause:
    return wide(name, 124, _paint_attack, card)


def _paint_attack(canvas: Canvas, card: AttackCard, share: float) -> None:
    who, attack, house, lit, working = card
    paint_face(canvas, who, FRect(14, 22, 80, 80), side_color(who.side))
    room = _LEFT - 116
    name = "Improvised" if attack.id == "improvise" else attack.name
    paint_title(canvas, name, 106, 28, 32, TEXT, room)
    canvas.text(
        tier_name(attack), 106, 64, 24, GOLD if attack.tier == "finisher" else DIM, "medium", room=room
    )
    color = GOLD if attack.type in lit else DIM
    canvas.text(f"{attack.type} {attack.reach}", 106, 94, 24, color, "medium", room=room)
    middle = FRect(_LEFT, 8, 15 * _RUNG, 50)
    _paint_slots(canvas, middle, attack, lit)
    _paint_levels(canvas, middle.move(0, 58), attack, attacks.tenths(attack, house) / 10, "level" in lit)
    scale = working or f"of {attacks.MOST_LEVELS['finisher']}"
    canvas.text(
        scale, middle.right - 4, 79, 28 if working else 20, TEXT if working else DIM, "medium", 1, 330
    )
    stats = ("Speed", signed(attacks.speed(attack, house))), ("Mana", str(attacks.mana(attack, house)))
    for number, (label, value) in enumerate(stats):
        cell = FRect(middle.right + 6, 8 + 58 * number, _STATS - 2, 50)
        paint_cell(canvas, cell, label.lower() in lit)
        used = canvas.text(value, cell.right - 10, cell.centery, 32, TEXT, "display", 1, 80)
        canvas.text(label, cell.x + 10, cell.centery, 24, DIM, "medium", room=cell.width - used - 24)


def _paint_slots(canvas: Canvas, rect: FRect, attack: Attack, lit: Collection[str]) -> None:
    """Flags past the allotment are red."""
    slots, flags = attacks.allotment(attack), attack.flags
    empty = max(0, slots - len(flags))
    width = min(196, (rect.width - 56 * empty) / max(1, len(flags)))
    for number, flag in enumerate(flags):
        cell = FRect(rect.x + number * width, rect.y, width - 4, rect.height)
        color = ALARM if number >= slots else GOLD if flag in lit else ALLY
        paint_cell(canvas, cell, True, color)
        _paint_flag(canvas, cell, flag, color)
    x = rect.x + len(flags) * width
    width = min(110, (rect.right - x) / max(1, empty))
    for number in range(empty):
        cell = FRect(x + number * width, rect.y, width - 4, rect.height)
        canvas.box(cell, "none", FAINT, 6, 2, dashed=True)
        canvas.text(canvas.fitting(("no flag",), width - 12, 22), *cell.center, 22, FAINT, align=0.5)


def _paint_flag(canvas: Canvas, cell: FRect, flag: str, color: str) -> None:
    """Its icon and its name, or else whichever there is room for."""
    name = flag_name(flag)
    words = [name] if canvas.measure(name, 26, "medium") <= cell.width - 44 else name.split()
    size, widest = 26 if len(words) == 1 else 22, max(words, key=len)
    left = cell.x + 4
    if not canvas.fitting((widest,), cell.width - 8, size, "medium"):
        canvas.icon(FLAG_ICONS[flag], *cell.center, 32, color)
        return
    if canvas.measure(widest, size, "medium") <= cell.width - 44:
        canvas.icon(FLAG_ICONS[flag], cell.x + 22, cell.centery, 28, color)
        left += 32
    for line, word in enumerate(words):
        y = cell.centery + (line + 0.5 - len(words) / 2) * 20
        canvas.text(word, (left + cell.right - 4) / 2, y, size, TEXT, "medium", 0.5, cell.right - 4 - left)


def _paint_levels(canvas: Canvas, rect: FRect, attack: Attack, lands: float, is_lit: bool) -> None:
    """A rung a level, filled as far as the level that it lands at."""
    color, allowed = GOLD if is_lit else SP, attacks.levels(attack)
    for level in range(1, attacks.MOST_LEVELS["finisher"] + 1):
        rung = FRect(rect.x + (level - 1) * _RUNG, rect.bottom - 18, _RUNG - 4, 18)
        canvas.box(rung, INK, EDGE if level <= allowed[-1] else mix(EDGE, INK, 0.6), 2, 1.5)
        if level <= attack.level:
            canvas.fill(rung, color if lands >= attack.level else ALARM)
        if (part := min(1, lands + 1 - level)) > 0:
            canvas.fill(rung.move_to(w=rung.width * part), color if level <= attack.level else ALLY)
    y = rect.y + 13
    x = rect.x + canvas.text(f"Level {attack.level}", rect.x, y, 28, color, "display")
    if lands != attack.level:
        tint = ALLY if lands > attack.level else ALARM
        canvas.text(f"→ lands as {lands:g}", x + 10, y, 28, tint, "medium")


class ManaCard(NamedTuple):
    who: Identity
    event: ManaChanged
    most: int
    terms: tuple[Term, ...]


def mana_cause(card: ManaCard, position: int) -> Cause:
    return wide("bars", 100, _paint_mana, card, position)


def _paint_mana(canvas: Canvas, card: ManaCard, share: float) -> None:
    who, event, most, terms = card
    paint_who(canvas, who, 50, 72, _LEFT - 50)
    before, track = event.mana - event.change, FRect(_LEFT - 50, 54, 470, 34)
    now, color = round(before + event.change * share), ALLY if event.change > 0 else ALARM
    why = "  ".join(f"{term_text(term)} ({term.label})" for term in terms) if len(terms) > 1 else event.label
    canvas.text(why, track.x, 28, 26, TEXT, "medium", room=track.width + 90)
    canvas.fill(track, INK)
    for value, tint in ((max(before, now), color), (min(before, now), SP)):
        canvas.fill(track.move_to(w=track.width * min(1, value / max(1, most))), tint)
    right = canvas.rect.right - 16
    canvas.text(
        f"Mana {before} → {now}", right, track.centery, 30, TEXT, "medium", 1, right - track.right - 10
    )
    if share:
        canvas.text(signed(event.change), right, 28, 42, color, "display", 1)


class ReactionCard(NamedTuple):
    who: Identity
    event: Reacted
    # What it is worth.
    words: str


def reaction_cause(card: ReactionCard, position: int) -> Cause:
    return wide("reaction", 104, _paint_reaction, card, position)


def _paint_reaction(canvas: Canvas, card: ReactionCard, share: float) -> None:
    who, event, words = card
    paint_face(canvas, who, FRect(14, 12, 80, 80), side_color(who.side))
    x = 106.0
    for reaction, icon in REACTION_ICONS.items():
        is_chosen = reaction == event.reaction
        cell = FRect(x, 10, 392 if is_chosen else 106, 84)
        x = cell.right + 6
        paint_cell(canvas, cell, is_chosen and share > 0)
        if not is_chosen:
            canvas.icon(icon, cell.centerx, cell.y + 28, 32, DIM)
            canvas.text(reaction.title(), cell.centerx, cell.y + 64, 22, DIM, "medium", 0.5)
            continue
        again = f" again: {event.strength}%" if event.strength < 100 else ""
        room = cell.width - 84
        canvas.icon(icon, cell.x + 40, cell.centery, 52, GOLD)
        canvas.text(reaction.title() + again, cell.x + 76, cell.y + 26, 34, GOLD, "medium", room=room)
        canvas.text(words, cell.x + 76, cell.y + 61, 26, TEXT, room=room)
