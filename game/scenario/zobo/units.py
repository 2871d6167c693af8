"""Turns a unit of a file into components."""

from collections.abc import Collection
from functools import partial

from msgspec import Struct

from components.effects import Passives
from components.grid import GridPos, GridSheet, Queue, Readiness, Square
from components.sanity import Sanity
from components.units import Health, Identity, Presence
from game.scenario.art.figures import figure_of
from game.scenario.formats import Checked
from game.scenario.validate.checks import check_lines
from game.scenario.validate.fields import titled
from game.scenario.validate.starts import starting
from game.scenario.validate.validation import Subject
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler, Ids
from game.scenario.zobo.lending import bars, with_lent
from game.scenario.zobo.sheets import SheetBuilder
from systems.zobo import stats
from systems.zobo.legality import legal, max_charges
from systems.zobo.notation import parse

AnyUnit = models.HeroUnit | models.MonsterUnit


def components(
    checked: Checked[AnyUnit], at: Square, statuses: Ids, reserves: Ids, mix: Collection[str]
) -> tuple[Struct, ...]:
    unit, subject = checked.value, checked.subject
    compiler = Compiler(subject, statuses, reserves)
    sheet, passives = SheetBuilder(checked, compiler).build()
    sheet = with_lent(sheet, unit, compiler, mix)
    read = partial(_read, subject, sheet)
    sanity: Sanity | None
    if isinstance(unit, models.HeroUnit):
        hp, sp = sheet.stats[:2]
        level, last_stand = stats.character_level(sheet.stats), hp > stats.EX_ABOVE
        sanity = Sanity(starting(subject, unit.start, "sp", sp), sp, fearless=sp > stats.EX_ABOVE)
    else:
        hp, level, last_stand = unit.hp, unit.level, False
        start_sp = starting(subject, unit.start, "sp", unit.sp or 0)
        sanity = Sanity(start_sp, unit.sp, unit.sentient) if unit.sp else None
        check_lines(subject, "opening", unit.opening, read)
    check_lines(subject, "script", unit.script, read)
    figure = figure_of(subject, unit)
    charges = starting(subject, unit.start, "charges", max_charges(sheet))
    return (
        Identity(unit.id, titled(unit.name, unit.id), unit.side, figure, level),
        Presence("waiting" if unit.comes_later else "ok"),
        Health(starting(subject, unit.start, "hp", hp), hp),
        *((sanity,) if sanity else ()),
        *bars(subject, unit, unit.start, mix),
        Passives(passives),
        sheet,
        GridPos(at),
        Queue(),
        Readiness(charges, last_stand=last_stand, arrives=unit.arrives or 0),
    )


def _read(subject: Subject, sheet: GridSheet, line: str) -> None:
    plan = parse(line)
    if subject.whole:
        legal(sheet, plan, {}, insane=True)
