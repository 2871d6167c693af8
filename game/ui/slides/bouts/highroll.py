"""High Roll's causes: the d20, the d10, and what a unit brings to them."""

from collections.abc import Iterator, Sequence

from game.ui.battle.highroll.stage import AFFINITIES, SKILLS
from game.ui.battle.highroll.tray import grade_bands
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.palette import DIM, ELEMENT, TEXT
from game.ui.slides.bouts.causes import Cause
from game.ui.slides.bouts.chips import FactChip, chips_cause, row
from game.ui.slides.bouts.dice import Throw, to_hit
from game.ui.slides.bouts.moment import Moment
from game.ui.slides.bouts.rolls import die_cause, hit_die, is_roll, other_dice
from systems.bouts.events import Aimed, Critical, Used
from systems.core.events import Damaged, Rolled
from systems.highroll.calculations import ACCURACY_DIE, DAMAGE_DIE, GRADES, HITS_UP_TO, HighRollUnit
from systems.highroll.rules import DamageRead

_USUAL = (GRADES[0], *[GRADES[1]] * (DAMAGE_DIE - 2), GRADES[2])


def causes(moment: Moment) -> Sequence[Cause]:
    event = moment.event
    if isinstance(event, Aimed) or is_roll(moment, "hit"):
        return hit_die(moment)
    if isinstance(event, DamageRead | Critical) or is_roll(moment, "damage"):
        return [*hit_die(moment), *_damage_die(moment)]
    if isinstance(event, Damaged):
        return (
            [*(_affinity(moment, event) or _skills(moment, event.source)), *_damage_die(moment)]
            if _is_struck(moment, event)
            else []
        )
    if dice := other_dice(moment):
        return dice
    if moment.points_at("signature"):
        accuracy = to_hit("To hit", ACCURACY_DIE, None, HITS_UP_TO)
        damage = Throw("For damage", DAMAGE_DIE, None, grade_bands(_USUAL, ()))
        return [die_cause(accuracy, name="hit"), die_cause(damage)]
    return _sheets(moment, moment.pointed) if moment.position == 0 or isinstance(event, Used) else []


def _is_struck(moment: Moment, event: Damaged) -> bool:
    """By the order itself, and not by a status or a trigger."""
    return moment.used is not None and moment.used.event.name == event.label


def _damage_die(moment: Moment) -> list[Cause]:
    aimed = moment.in_order(Aimed)
    if aimed is None:
        return []
    if moment.used and not aimed.event.sides:
        chips = (
            FactChip(label, "No roll", icon, is_lit=True)
            for label, icon in (("To hit", "d20"), ("Damage", "dice"))
        )
        return chips_cause("die", [row(moment.who(aimed.event.unit), chips, moment.used.event.name)])
    said = moment.next(DamageRead) if is_roll(moment, "damage") else moment.last(DamageRead, aimed.position)
    if said is None:
        return []
    read, thrown = said.event, moment.last(Rolled, test=lambda rolled: rolled.purpose == "damage") or said
    title = f"{moment.who(read.unit).name} rolls for damage"
    return [die_cause(Throw(title, DAMAGE_DIE, read.face, grade_bands(read.grades, read.amounts)), thrown[0])]


def _affinity(moment: Moment, event: Damaged) -> list[Cause]:
    unit = moment.state.units.get(event.unit)
    if unit is None or not unit.sheet.affinities:
        return []
    chips = (chip._replace(is_lit=chip.value.lower() == event.damage) for chip in _elements(unit))
    return chips_cause("sheet", [row(unit.identity, chips)])


def _skills(moment: Moment, name: str) -> list[Cause]:
    unit = moment.state.units.get(name)
    held = (SKILLS[skill] for skill in unit.sheet.skills) if unit else ()
    chips = [FactChip("Skill", words, icon, is_lit=True) for icon, words in held if moment.mentions(words)]
    return chips_cause("sheet", [row(moment.who(name), chips)]) if chips else []


def _elements(unit: HighRollUnit) -> Iterator[FactChip]:
    for element, how in unit.sheet.affinities:
        yield FactChip(AFFINITIES[how], element.title(), DAMAGE_ICONS[element], ELEMENT[element])


def _sheets(moment: Moment, units: Sequence[str]) -> list[Cause]:
    sheets = (moment.state.units[unit] for unit in units)
    return chips_cause("sheet", [row(unit.identity, _chips(moment, unit)) for unit in sheets])


def _chips(moment: Moment, unit: HighRollUnit) -> Iterator[FactChip]:
    sheet, named = unit.sheet, moment.mentions
    for stat, value in (("PA", sheet.pa), ("MA", sheet.ma)):
        if named(stat):
            yield FactChip(stat, str(value), "fist" if stat == "PA" else "spell", is_lit=True)
    if weapon := sheet.weapon:
        gains = " ".join(f"{n:+} {stat}" for stat, n in (("PA", weapon.pa), ("MA", weapon.ma)) if n)
        yield FactChip(weapon.name, gains or "+0", "sword", is_lit=named(weapon.name) or named("weapon"))
    for icon, name in (SKILLS[skill] for skill in sheet.skills):
        yield FactChip("Skill", name, icon, is_lit=named(name.split()[0]))
    yield from (chip._replace(is_lit=named(chip.value)) for chip in _elements(unit))
    if sheet.drain:
        yield FactChip("Its blows", "Drain", "fang", is_lit=True)
    for ability in sheet.abilities:
        yield FactChip("Ability", ability.name, "", TEXT, named(ability.name) or named("abilities"))
    for ability, level in sheet.locked:
        yield FactChip(f"From level {level}", ability.name, "lock", DIM)
    if named("HP"):
        yield FactChip("HP", f"{unit.health.hp} / {unit.health.maximum}", "heart", is_lit=True)
