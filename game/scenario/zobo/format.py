"""Puts a zobo fight together."""

from collections.abc import Sequence
from typing import Any

import assets
from components.effects import Status, StatusBook
from components.flow import Flow
from components.grid import Clock, GridRules, Strikes, Terrain
from game.scenario.art.figures import check_figure
from game.scenario.formats import Checked, FightFile, RuleFormat, Statuses, check_rolls
from game.scenario.validate.objectives import with_objectives
from game.scenario.validate.validation import show
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler
from game.scenario.zobo.backdrop import backdrop_of
from game.scenario.zobo.layout import Layout
from game.scenario.zobo.map import read_map, read_zones
from game.scenario.zobo.parts import with_owners
from game.scenario.zobo.sheets import SheetBuilder
from game.scenario.zobo.tiles import add_later_tiles, compile_tile
from game.scenario.zobo.units import AnyUnit, components, finish_unit
from systems.core.snapshots import Entities
from systems.core.text import suggest
from systems.effects.resolver import PERCENTILE
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.rules import FIRST_PHASE

# The purposes whose die is always the same.
_DICE = {"chance": PERCENTILE, "flight": len(DIRECTIONS)}


def _check_entry(kind: str, entry: Checked[Any], statuses: Statuses) -> Sequence[Any]:
    """Compiles an entry for its mistakes alone. The ids that it names depend on the fight."""
    value, compiler = entry.value, Compiler(entry.subject, statuses.ids)
    if isinstance(value, models.Status):
        compiler.passive((), kind, value)
    elif isinstance(value, models.Tile):
        compile_tile(None, kind, entry, statuses)
    elif isinstance(value, models.Hero | models.Monster):
        check_figure(entry.subject, value.figure)
        return SheetBuilder(entry, compiler, models.Options()).build()[:1]
    else:
        if isinstance(value, models.Weapon):
            compiler.weapon((), value)
        compiler.abilities((), value, "red")
        compiler.passives((), value)
    return ()


def _build(
    file: FightFile[models.ZoboFile],
    units: Sequence[Checked[AnyUnit]],
    statuses: Statuses,
) -> Entities:
    header, themes = file.value, assets.names("themes")
    if header.theme not in themes:
        file.subject.flag(("theme",), f"theme cannot be {show(header.theme)}{suggest(header.theme, themes)}")
    check_rolls(file, _DICE)
    terrain, units, options = read_map(file), with_owners(units), header.options
    if terrain:
        lining = header.background_square, header.background_offset
        terrain.backdrop = backdrop_of(header.background, *lining, terrain.signs)
    layout = Layout(file, terrain) if terrain else None
    spots = layout.place(file.subject, units) if layout else [(0, 0)] * len(units)
    book = tuple(
        Status(
            key,
            status.value.harmful,
            Compiler(status.subject, statuses.ids).passive((), key, status.value),
            most_stacks=status.value.stacks,
        )
        for key, status in statuses.by_id.items()
    )
    rules = GridRules(
        max_rounds=header.last_round,
        fear=tuple(options.fear),
        black_once=options.black_counts == "once",
        linear_levels=options.weaker_monsters == "subtract",
        placement=layout.placement if layout else (),
        goal=header.goal,
        mix=tuple(sorted(header.mix)),
        zones=read_zones(file, terrain),
        stack=options.stack,
        tells=options.tells,
        asks_escape=options.escape == "asked",
        has_mods=bool(header.mods),
    )
    fight = (
        Flow(FIRST_PHASE, FIRST_PHASE),
        rules,
        terrain or Terrain((), (), ()),
        Clock(),
        Strikes(),
        StatusBook(book),
    )
    built = (components(unit, at, statuses.ids, options) for unit, at in zip(units, spots, strict=True))
    return (fight, *built)


def _template(file: Checked[models.ZoboFile], unit: Checked[AnyUnit], statuses: Statuses) -> Sequence[Any]:
    return components(unit, (0, 0), statuses.ids, file.value.options)


FORMAT = RuleFormat(
    header=with_objectives(models.ZoboFile, models.Condition, models.Effect),
    units={
        "player": ("hero", models.HeroUnit),
        "enemy": ("monster", models.MonsterUnit),
        "neutral": ("monster", models.MonsterUnit),
    },
    entries={
        "weapon": models.Weapon,
        "suit": models.Suit,
        "gift": models.Gift,
        "hero": models.Hero,
        "monster": models.Monster,
        "status": models.Status,
        "tile": models.Tile,
    },
    references={"weapon": "weapon", "suit": "suit", "gifts": "gift"},
    roll_purposes=("amount", "chance", "flight"),
    result_keys=("map", "steps"),
    unit_result_keys=("hp", "state", "at", "sp", "level", "actions", "charges", "statuses", "phase"),
    check_entry=_check_entry,
    build=_build,
    template=_template,
    owns=("sanity",),
    finish_unit=finish_unit,
    compilers={"tile": compile_tile},
    finish_fight=add_later_tiles,
    turn_word="turn",
)
