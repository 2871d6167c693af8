"""The boards of a check: its odds, the harm of a failed die, and the race."""

from collections.abc import Callable
from functools import wraps

from pygame import FRect

from game.campaign.heroes.checks import SIDES, CheckAttempt, percent, score
from game.ui.battle.shared.dice import TUMBLE_TIME
from game.ui.kit.campaign_looks import CHECK_ICONS, STAT_ICONS, VERDICTS, die_color
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DAMAGE, DIM, FAINT, GOLD, INK, TEXT, mix
from game.ui.slides.between.shot import INSIDE, Shot, card, paint_gauge, paint_nothing, paint_title
from game.ui.slides.bouts.dice import paint_large_die
from systems.core.arithmetic import term_text
from systems.core.text import capitalized


def _of_a_check(paint: Callable[[Canvas, Shot, CheckAttempt], None]) -> Callable[[Canvas, Shot], None]:
    @wraps(paint)
    def board(canvas: Canvas, shot: Shot) -> None:
        if shot.moment.attempt:
            paint(canvas, shot, shot.moment.attempt)
        else:
            paint_nothing(canvas, "No check is being made")

    return board


def _title(canvas: Canvas, shot: Shot, tried: CheckAttempt) -> None:
    kind = tried.check.kind
    paint_title(canvas, CHECK_ICONS[kind], f"{shot.new['name']}'s {kind} check of {tried.check.difficulty}")


@_of_a_check
def paint_odds(canvas: Canvas, shot: Shot, tried: CheckAttempt) -> None:
    _title(canvas, shot, tried)
    paint_large_die(canvas, (72, 132), 104, SIDES, None, DIM, None)
    for number, term in enumerate(tried.terms):
        stat, rect = term.label.split()[0].lower(), FRect(134 + number * 216, 80, 208, 104)
        card(canvas, rect)
        canvas.icon(STAT_ICONS[stat], rect.x + 44, rect.y + 38, 38, GOLD)
        canvas.text(term_text(term), rect.centerx + 20, rect.y + 38, 52, GOLD, "display", 0.5)
        words = f"{stat.title()} {shot.old[stat]}"
        canvas.text(words, rect.centerx, rect.y + 82, 26, TEXT, "medium", 0.5, rect.width - 14)
    canvas.text(f"> {tried.check.difficulty}", INSIDE.right, 132, 56, TEXT, "display", 1, 130)
    for face in range(1, SIDES + 1):
        cell, passes = FRect(INSIDE.x + (face - 1) * 68.5, 204, 63, 72), face >= tried.needed
        canvas.box(cell, ALLY if passes else mix(ALARM, INK, 0.8), radius=8)
        canvas.text(str(face), *cell.center, 40, INK if passes else ALARM, "display", 0.5)
    for row, (verdict, chance) in enumerate(tried.odds().items()):
        (label, icon, color), y = VERDICTS[verdict], 322 + row * 52
        canvas.icon(icon, INSIDE.x + 18, y, 30, color if chance else FAINT)
        canvas.text(label, INSIDE.x + 48, y, 30, TEXT if chance else FAINT, "medium")
        track = FRect(190, y - 16, 370, 32)
        canvas.fill(track, BACKGROUND)
        canvas.fill(track.move_to(w=track.width * float(chance) * shot.share), color)
        canvas.text(percent(chance), INSIDE.right, y, 36, color if chance else FAINT, "display", 1)


@_of_a_check
def paint_harm(canvas: Canvas, shot: Shot, tried: CheckAttempt) -> None:
    if (danger := tried.danger) is None:
        paint_nothing(canvas, "A failed die does no harm here")
        return
    color, hero = DAMAGE[danger.color], shot.moment.hero
    paint_title(canvas, danger.color, f"Each failed die: {danger.color.title()} damage", color)
    pitch = min(64, 310 / (len(tried.harm_terms) + 1.3))
    for row, term in enumerate(tried.harm_terms):
        rect = FRect(INSIDE.x, INSIDE.y + 6 + row * pitch, INSIDE.width, pitch - 6)
        card(canvas, rect, term.label in shot.new["tolls"])
        canvas.text(capitalized(term.label), rect.x + 16, rect.centery, pitch * 0.52, room=500)
        canvas.text(term_text(term), rect.right - 16, rect.centery, pitch * 0.62, TEXT, "display", 1)
    y = INSIDE.y + 6 + (len(tried.harm_terms) + 0.6) * pitch
    canvas.text(f"{shot.new['name']} takes", INSIDE.x + 16, y, 36, color, "medium")
    canvas.text(str(tried.harm), INSIDE.right - 16, y, 64, color, "display", 1)
    for row, (name, was, left) in enumerate(
        zip(("hp", "sp"), tried.bars_after(0), tried.bars_after(1), strict=True)
    ):
        paint_gauge(canvas, FRect(36, 404 + row * 52, 648, 42), shot, hero, name, max(0, was - left))


@_of_a_check
def paint_race(canvas: Canvas, shot: Shot, tried: CheckAttempt) -> None:
    _title(canvas, shot, tried)
    dice, is_rolling = shot.moment.dice, shot.moment.type == "rolled" and shot.share < 1
    landed, top = dice[:-1] if is_rolling else dice, FRect(INSIDE.x, 76, INSIDE.width, 176)
    if verdict := shot.moment.fields.get("verdict"):
        word, icon, color = VERDICTS[verdict]
        card(canvas, top, True, color)
        width = canvas.text(word.upper(), top.centerx + 48, top.centery, 80, color, "display", 0.5)
        canvas.icon(icon, top.centerx - width / 2 - 10, top.centery, 76, color)
    elif dice:
        die, total = dice[-1], dice[-1].face + tried.bonus
        color = DIM if is_rolling else die_color(die)
        card(canvas, top, not is_rolling, color)
        paint_large_die(canvas, (126, top.centery), 160, SIDES, die.face, color, shot.share * TUMBLE_TIME)
        if not is_rolling:
            sums = f"+ {tried.bonus} = {total} {'>' if die.passed else '≤'} {tried.check.difficulty}"
            canvas.text(sums, 224, top.y + 64, 64, TEXT, "display", room=460)
            fate = "EX: rolled again" if die.void else "Passes" if die.passed else "Fails"
            canvas.text(fate, 224, top.y + 132, 42, GOLD if die.void else color, "medium")
    else:
        paint_large_die(canvas, top.center, 160, SIDES, None, DIM, None)
    tracks = ("Passed", tried.check.successes, True, ALLY), ("Failed", tried.check.failures, False, ALARM)
    for row, ((label, needed, passed, color), count) in enumerate(zip(tracks, score(landed), strict=True)):
        y, faces = 322 + row * 118, [die.face for die in landed if die.passed == passed and not die.void]
        canvas.text(label, INSIDE.x, y - 20, 32, color, "medium")
        canvas.text(f"{count} of {needed}", INSIDE.x, y + 20, 34, TEXT, "display")
        pitch = min(100, 540 / max(tried.check.successes, tried.check.failures))
        for place in range(needed):
            x = 160 + (place + 0.5) * pitch
            if place < count:
                paint_large_die(canvas, (x, y), pitch, SIDES, faces[place], color, TUMBLE_TIME)
            else:
                canvas.disc(x, y, pitch * 0.34, BACKGROUND, mix(color, INK, 0.45), 3)
