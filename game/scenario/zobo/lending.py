"""What a mix adds to a unit: its bars, and its own or a default Overdrive, combo and Finisher."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from components.drive import Drive
from components.grid import Ability, Combo, Finishers, GridSheet, MoraleSwings
from components.momentum import Momentum
from components.morale import Morale
from game.scenario.validate.fields import titled
from game.scenario.validate.starts import starting
from game.scenario.validate.validation import Subject
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler, is_aimed
from game.scenario.zobo.house import house
from systems.zobo.geometry import LINES

BORROWS = ("drive", "momentum", "morale")


def with_lent(sheet: GridSheet, unit: models.Borrower, compiler: Compiler, mix: Collection[str]) -> GridSheet:
    """What a file lists is checked even when no mix puts it to use."""
    listed, own = unit.model_fields_set, {ability.id for ability in sheet.abilities}
    for mechanic, key, build in (("drive", "overdrive", _overdrive), ("morale", "finisher", _finisher)):
        if mechanic in mix or key in listed:
            ability = build(sheet, unit, compiler)
            if mechanic in mix:
                if key in own:
                    compiler.flag(
                        (), f"has an ability '{key}', an id that the {mechanic} mix needs; rename it"
                    )
                sheet = replace(sheet, abilities=(*sheet.abilities, ability))
    if "momentum" in mix or "combo" in listed:
        combo = _combo(sheet, unit.combo, compiler)
        if "momentum" in mix:
            sheet = replace(sheet, makes=unit.makes, combo=combo)
    return sheet


def _like_weapon(
    ability: Ability, written: models.Shaped, sheet: GridSheet, further: int = 0, **more: Any
) -> Ability:
    """With no `shape` of its own it takes the weapon's, and the weapon's range unless it has one."""
    reach, given = sheet.weapon.attack.reach, written.model_fields_set
    if ability.attack is None or "shape" in given or ("range" in given and reach.shape not in LINES):
        return replace(ability, **more)
    own = ability.attack.reach
    far = own.range if "range" in given else reach.range + (further if reach.shape in LINES else 0)
    targets = own.targets if "targets" in given else reach.targets
    own = replace(own, shape=reach.shape, offsets=reach.offsets, range=far, targets=targets)
    attack = replace(ability.attack, reach=own)
    return replace(ability, attack=attack, aimed=is_aimed(attack), **more)


def _overdrive(sheet: GridSheet, unit: models.Borrower, compiler: Compiler) -> Ability:
    written, weapon, numbers = unit.overdrive, sheet.weapon.attack, house().mix
    keys = {key: getattr(written, key) for key in written.model_fields_set}
    if written.damage is None and ("shape" in keys or not written.effects):
        keys["damage"] = weapon.damage * numbers.overdrive_damage // 100
    skill = compiler.skill(("overdrive",), "overdrive", models.Skill.model_construct(**keys), weapon.color)
    return _like_weapon(skill, written, sheet, numbers.overdrive_range, tier="overdrive")


def _finisher(sheet: GridSheet, unit: models.Borrower, compiler: Compiler) -> Ability:
    written, weapon = unit.finisher, sheet.weapon.attack
    damage = weapon.damage * house().mix.finisher_damage // 100 if written.damage is None else written.damage
    attack = compiler.attack(("finisher",), "finisher", written, written.color or weapon.color, damage, True)
    named = Ability(
        "finisher",
        attack.name,
        "attack",
        written.text,
        attack,
        aimed=is_aimed(attack),
        wind_up=written.wind_up,
    )
    return _like_weapon(named, written, sheet, tier="finisher", threshold=written.threshold)


def _combo(sheet: GridSheet, written: models.Combo, compiler: Compiler) -> Combo:
    plain = max(1, sheet.weapon.attack.damage * house().mix.combo_damage // 100)
    damage = plain if written.damage is None else written.damage
    effects = compiler.effects(("combo",), written.effects)
    return Combo(titled(written.name, "combo"), written.text, written.needs, damage, effects)


def bars(
    subject: Subject, unit: models.Borrower, start: models.Start, mix: Collection[str]
) -> Iterator[Struct]:
    gauge = Drive(starting(subject, start, "drive", unit.drive_max), unit.drive_max)
    if "drive" in mix:
        yield gauge
    if "morale" in mix:
        yield Morale(start.morale)


def shared(mix: Collection[str]) -> Iterator[Struct]:
    """The components of which a mixed fight has just one."""
    if "momentum" in mix:
        yield Momentum()
    if "morale" in mix:
        yield Finishers(MoraleSwings(**house().mix.morale))
