"""Puts a bout together from the parts that its rule set adds to each unit."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from components.bouts import AbilityUses, Bout, BoutAbility, UnitInfo
from components.effects import Passives
from components.flow import Flow
from components.turn_order import Initiative, Markers
from components.units import Health, Identity, Presence
from game.scenario import turn_models
from game.scenario.art.figures import check_figure, figure_of
from game.scenario.bouts.compiler import Compiler, status_book
from game.scenario.bouts.models import BoutFile, Sheet
from game.scenario.formats import Checked, Statuses
from game.scenario.read.lines import Path
from game.scenario.validate.checks import check_lines
from game.scenario.validate.starts import starting
from systems.bouts.notation import Notation
from systems.bouts.rounds import FIRST_PHASE
from systems.core.snapshots import Entities
from systems.core.text import titled
from systems.effects.resolver import PERCENTILE

ROLL_PURPOSES = ("initiative", "hit", "chance", "amount")
UNIT_RESULT_KEYS = ("hp", "state", "statuses", "base_av")


def check_known_once(compiler: Compiler, key: str, abilities: Sequence[BoutAbility], path: Path = ()) -> None:
    for index, ability in enumerate(abilities):
        if any(other.id == ability.id for other in abilities[:index]):
            compiler.flag((*path, key, index), f"lists '{ability.id}' again; remove one")


def check_overdrives(compiler: Compiler, abilities: Sequence[BoutAbility]) -> None:
    check_known_once(compiler, "overdrives", abilities)
    for index, ability in enumerate(abilities):
        if ability.uses:
            compiler.flag(
                ("overdrives", index, "uses"), "means nothing here, as the gauge is the limit; remove it"
            )


def entry_checker(
    notation: Notation, check_own: Callable[[Compiler, Any], None]
) -> Callable[[str, Checked[Any], Statuses], None]:
    """A format's `check_entry`. Statuses, and a sheet's passives and figure, are alike in every bout."""

    def check_entry(kind: str, entry: Checked[Any], statuses: Statuses) -> None:
        value, compiler = entry.value, Compiler(entry.subject, statuses, notation)
        check_own(compiler, value)
        if kind == "status":
            compiler.passive((), kind, value)
        elif isinstance(entry.value, Sheet):
            compiler.passives(value.passives)
            check_figure(entry.subject, value.figure)

    return check_entry


def unit_parts(
    checked: Checked[Any], compiler: Compiler, notation: Notation, die: int = 20
) -> tuple[Struct, ...]:
    """The components that a unit has in any bout. `die` is its High Roll."""
    unit, subject = checked.value, checked.subject
    compiler.check_id(("id",), unit.id)
    check_lines(subject, "script", unit.script, notation.split_line)
    return (
        Identity(unit.id, titled(unit.name, unit.id), unit.side, figure_of(subject, unit), unit.level),
        Presence("waiting" if unit.arrives else "ok"),
        Health(starting(subject, unit.start, "hp", unit.hp), unit.hp),
        Passives(compiler.passives(unit.passives)),
        Initiative(unit.weight, unit.speed, unit.base_av, die),
        UnitInfo(unit.boss, unit.arrives, unit.text),
        AbilityUses(),
    )


def bout(
    file: Checked[BoutFile],
    units: Sequence[Checked[Any]],
    entities: Entities,
    statuses: Statuses,
    notation: Notation,
    dice: Mapping[str, int],
    extra: Iterable[Struct] = (),
) -> Entities:
    header = file.value
    turn_models.check_header(file, {"chance": PERCENTILE, **dice}, entities)
    for side in ("player", "enemy"):
        team = [unit for unit in units if unit.value.side == side]
        if team and all(unit.value.arrives for unit in team):
            team[0].subject.flag(("arrives",), f"nobody starts on the {side} side; remove one `arrives`")
    fight = (Flow(FIRST_PHASE, FIRST_PHASE), Bout(header.last_round), Markers(header.initiative))
    return ((*fight, status_book(statuses, notation), *extra), *entities)
