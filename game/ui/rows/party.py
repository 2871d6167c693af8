"""The panel of the heroes' bars."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, FAINT, GOLD, HP, SP, TEXT
from game.ui.kit.widgets import Scroll, bar, portrait
from game.ui.rows.actors import paint_gauge
from game.ui.rows.words import summary
from systems.mechanics import drive
from systems.rows.field import Combatant, Field

LINE = 41


def heroes_of(field: Field) -> list[Combatant]:
    return [unit for unit in field.units.values() if unit.side == "player"]


def fingerprint(hero: Combatant) -> tuple[object, ...]:
    reserves = hero.reserves
    return (
        hero.health.hp,
        reserves.mp,
        reserves.lp,
        sum(reserves.ammo),
        hero.drive and hero.drive.value,
        hero.dazed,
    )


def paint_party(
    canvas: Canvas,
    rect: FRect,
    field: Field,
    scroll: Scroll,
    active: str | None,
    mp_cost: int,
    pick: Callable[[Combatant], object],
) -> None:
    canvas.panel(rect)
    heroes = heroes_of(field)
    for place, number in enumerate(scroll.fit(int(rect.height // LINE), len(heroes))):
        hero, row = heroes[number], FRect(rect.x + 5, rect.y + 5 + place * LINE, rect.width - 14, LINE - 1)
        is_acting = hero.id == active
        if is_acting:
            canvas.box(row, GOLD, GOLD, 4, 1.5, 0.12)
        _paint_hero(canvas, row, hero, is_acting, mp_cost * is_acting)
        canvas.targets.append(Target(f"card:{hero.id}", row, partial(pick, hero), tip=summary(hero)))
    scroll.draw(canvas, "party", FRect(rect.right - 7, rect.y + 6, 4, rect.height - 16))


def _paint_hero(canvas: Canvas, row: FRect, hero: Combatant, is_acting: bool, mp_cost: int) -> None:
    face, top, kit = FRect(row.x + 4, row.y + 4, 32, 32), row.y + 13, hero.kit
    portrait(canvas, hero.identity.figure, "player", face, GOLD if is_acting else EDGE, hero.dazed)
    x = face.right + 8
    canvas.text(
        hero.name.upper(),
        x,
        top,
        15,
        GOLD if is_acting else FAINT if hero.dazed else TEXT,
        "display",
        room=84,
    )
    canvas.icon("luck", x + 6, top + 16, 12, ALLY)
    canvas.text(f"{hero.reserves.lp} LP", x + 15, top + 16, 13, DIM, room=36)
    if any(weapon.ammo for weapon in kit.weapons):
        rounds = sum(hero.reserves.ammo)
        canvas.icon("gun", x + 58, top + 16, 12, GOLD if rounds else ALARM)
        canvas.text(str(rounds), x + 66, top + 16, 13, DIM if rounds else ALARM, room=20)
    bars = (
        (
            "DAZED" if hero.dazed else "HP",
            hero.health.hp,
            hero.health.maximum,
            ALARM if hero.dazed else HP,
            0,
            132,
            108,
        ),
        ("MP", hero.reserves.mp, kit.max_mp, SP, mp_cost, 250, 80),
    )
    for label, value, most, color, loss, left, width in bars:
        used = canvas.text(label, row.x + left, top, 12, color, "display")
        canvas.text(
            f"{value} / {most}", row.x + left + width, top, 14, TEXT, "medium", 1, room=width - used - 4
        )
        bar(canvas, FRect(row.x + left, top + 10, width, 9), value, most, color, min(loss, value))
    if hero.drive:
        gauge = FRect(row.x + 340, top + 10, row.width - 346, 9)
        if drive.is_full(hero):
            canvas.text("OVERDRIVE READY", gauge.x, top, 12, GOLD, "display", room=gauge.width + 2)
        else:
            canvas.text("DRIVE", gauge.x, top, 12, DIM, "display")
            canvas.text(
                f"{hero.drive.value} / {hero.drive.maximum}", gauge.right, top, 14, TEXT, "medium", 1, room=64
            )
        paint_gauge(canvas, gauge, hero.drive.value, hero.drive.maximum)
