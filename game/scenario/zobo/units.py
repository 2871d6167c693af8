"""Turns a unit of a file into components."""

from functools import partial

from msgspec import Struct

from components.effects import Passives
from components.grid import GridPos, GridSheet, Queue, Readiness, Square
from components.sanity import Sanity
from components.units import Health, Identity, Presence
from game.scenario.art.figures import figure_of
from game.scenario.formats import Checked, UnitDraft
from game.scenario.validate.checks import check_lines
from game.scenario.validate.starts import starting
from game.scenario.validate.validation import Subject
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler, Ids
from game.scenario.zobo.sheets import SheetBuilder
from systems.core.text import titled
from systems.zobo import stats
from systems.zobo.legality import legal, max_charges
from systems.zobo.notation import Router, parse

AnyUnit = models.HeroUnit | models.MonsterUnit


def components(
    checked: Checked[AnyUnit], at: Square, statuses: Ids, options: models.Options
) -> tuple[Struct, ...]:
    unit, subject, compiler = checked.value, checked.subject, Compiler(checked.subject, statuses)
    sheet, passives = SheetBuilder(checked, compiler, options).build()
    is_npc = isinstance(unit, models.HeroUnit) and unit.npc
    if sheet.heads_for:
        compiler.refer(("heads_for",), "zone", sheet.heads_for)
        if not is_npc:
            compiler.flag(("heads_for",), "is for someone who takes no orders; add npc = true")
    sanity: Sanity | None
    if isinstance(unit, models.HeroUnit):
        hp, sp = sheet.stats[:2]
        level, last_stand = stats.character_level(sheet.stats), hp > stats.EX_ABOVE
        sanity = Sanity(starting(subject, unit.start, "sp", sp), sp, fearless=sp > stats.EX_ABOVE)
    else:
        hp, level, last_stand = unit.hp, unit.level, False
        start_sp = starting(subject, unit.start, "sp", unit.sp or 0)
        sanity = Sanity(start_sp, unit.sp, unit.sentient) if unit.sp else None
    figure = figure_of(subject, unit)
    return (
        Identity(unit.id, titled(unit.name, unit.id), unit.side, figure, level, is_npc),
        Presence("waiting" if unit.comes_later else "ok"),
        Health(starting(subject, unit.start, "hp", hp), hp),
        *((sanity,) if sanity else ()),
        Passives(passives),
        sheet,
        GridPos(at, facing=unit.facing or ("right" if unit.side == "player" else "left")),
        Queue(),
        Readiness(last_stand=last_stand, arrives=unit.arrives or 0),
    )


def finish_unit(draft: UnitDraft) -> None:
    """Its lines and charges may be for an ability that a mechanic has added."""
    unit, subject, sheet = draft.unit.value, draft.unit.subject, draft.parts[GridSheet]
    # A line may be for a later form, so the fight itself checks those of a unit with phases.
    read = partial(_read, subject, None if getattr(unit, "phases", None) else sheet)
    if isinstance(unit, models.MonsterUnit):
        check_lines(subject, "opening", unit.opening, partial(read, None))
    # The way to a named square is known only when its turn comes.
    check_lines(subject, "script", unit.script, partial(read, lambda before, to: ()))
    draft.parts[Readiness].charges = starting(subject, unit.start, "charges", max_charges(sheet))


def _read(subject: Subject, sheet: GridSheet | None, route: Router | None, line: str) -> None:
    plan = parse(line, route)
    if sheet and subject.whole:
        legal(sheet, plan, {}, insane=True)
