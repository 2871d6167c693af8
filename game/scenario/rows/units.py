"""Adds a unit's own sheet, class, race, attributes and gear together into components."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from components.drive import Drive
from components.effects import Amount, Passive, Passives, Pool
from components.rows import Ability, Kit, Reserves, Row, Stance, Tool
from components.turn_order import Initiative
from components.units import Health, Identity, Presence
from game.scenario.art.figures import figure_of
from game.scenario.formats import Checked, Statuses
from game.scenario.read.lines import Path
from game.scenario.rows import models
from game.scenario.rows.abilities import Compiler
from game.scenario.validate.checks import check_lines
from game.scenario.validate.starts import starting
from systems.core.text import titled
from systems.rows.notation import split_line

FIST = Tool("fist", "Fist", Amount(2, (Pool(1, 4, 1),)), "rush", text="Bare hands.")
BASE_GAUGE = 8
GEAR_SLOTS = {"armor": 1, "shield": 1, "accessory": 2}
AnyUnit = models.HeroUnit | models.MonsterUnit


def _traits(sheet: models.Sheet) -> Iterator[tuple[Path, str, models.Trait]]:
    yield (), "", sheet
    for kind, trait in (("class", sheet.class_), ("race", sheet.race)):
        if trait:
            yield (kind,), kind, trait
    yield from ((("attributes", n), "attribute", trait) for n, trait in enumerate(sheet.attributes))
    yield from ((("gear", n), gear.slot, gear) for n, gear in enumerate(sheet.gear))


def compile_trait(
    compiler: Compiler, statuses: Statuses, path: Path, trait: models.Trait
) -> tuple[list[Ability], tuple[Passive, ...]]:
    for index, status in enumerate(trait.protects):
        compiler.check_name((*path, "protects", index), status, statuses.ids, "a status")
    abilities = [
        compiler.ability((*path, "abilities", n), ability) for n, ability in enumerate(trait.abilities)
    ]
    return abilities, compiler.passives((*path, "passives"), trait.passives)


class SheetBuilder:
    def __init__(self, checked: Checked[models.Sheet], statuses: Statuses) -> None:
        self._sheet = checked.value
        self._compiler = Compiler(checked.subject, statuses)
        self._traits = list(_traits(self._sheet))
        compiled = [compile_trait(self._compiler, statuses, path, trait) for path, _, trait in self._traits]
        # An ability granted twice is known once, in the unit's own version if it has one.
        self._abilities: dict[str, Ability] = {}
        for ability in (ability for abilities, _ in compiled for ability in abilities):
            self._abilities.setdefault(ability.id, ability)
        self.passives = tuple(passive for _, passives in compiled for passive in passives)
        tools: list[models.Weapon | models.Implement] = [*self._sheet.weapons, *self._sheet.implements]
        self.weight = self.total("weight") + sum(tool.weight for tool in tools)
        self.kit = self._kit()
        self._check_limits()

    def total(self, key: str) -> int:
        return sum(getattr(trait, key) for _, _, trait in self._traits)

    def _all(self, key: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for _, _, trait in self._traits for name in getattr(trait, key)))

    def _kit(self) -> Kit:
        sheet, compiler = self._sheet, self._compiler
        weapons = tuple(compiler.tool(("weapons", n), weapon) for n, weapon in enumerate(sheet.weapons))
        items = {item.id: compiler.ability(("items", n), item) for n, item in enumerate(sheet.items)}
        monster = sheet if isinstance(sheet, models.Monster) else None
        return Kit(
            max_mp=max(0, self.total("mp")),
            max_lp=max(0, self.total("lp")),
            weapons=(*weapons, FIST),
            implements=tuple(
                compiler.tool(("implements", n), each) for n, each in enumerate(sheet.implements)
            ),
            abilities=tuple(self._abilities.values()),
            items=tuple(items.values()),
            armor=max(0, self.total("armor")),
            shield=max(0, self.total("shield")),
            weak=self._all("weak"),
            resist=self._all("resist"),
            protects=self._all("protects"),
            saves_overdrive=bool(self.total("saves_overdrive")),
            recover_hp=self.total("recover_hp"),
            recover_mp=self.total("recover_mp"),
            boss=bool(monster and monster.boss),
            exp=monster.exp if monster else 0,
            gold=monster.gold if monster else 0,
            drops=tuple((drop.item, drop.chance) for drop in monster.drops) if monster else (),
            traits=tuple(
                (kind, titled(trait.name, kind), trait.text) for _, kind, trait in self._traits if kind
            ),
            text=sheet.text,
        )

    def _check_limits(self) -> None:
        sheet, flag = self._sheet, self._compiler.flag
        if len(sheet.items) > self.total("item_slots"):
            flag(
                ("items",),
                f"has {len(sheet.items)}, over its {self.total('item_slots')} item slots; drop some",
            )
        for slot, worn in Counter(gear.slot for gear in sheet.gear).items():
            if worn > GEAR_SLOTS[slot]:
                flag(
                    ("gear",),
                    f"has {worn} of the {slot} slot, over the limit of {GEAR_SLOTS[slot]}; drop one",
                )
        for key, tools in (("weapons", self.kit.weapons[:-1]), ("implements", self.kit.implements)):
            for name, times in Counter(tool.id for tool in tools).items():
                if times > 1:
                    flag((key,), f"has '{name}' twice; give one another id, such as '{name}-2'")


def with_ability(kit: Kit, plain: Ability) -> Kit:
    """For a mechanic's plain ability. It takes another id if the unit uses its own for something else."""
    while any(ability.id == plain.id for ability in kit.abilities):
        plain = replace(plain, id=f"plain-{plain.id}")
    return replace(kit, abilities=(*kit.abilities, plain))


def components(checked: Checked[AnyUnit], builder: SheetBuilder) -> tuple[Struct, ...]:
    unit, kit, subject = checked.value, builder.kit, checked.subject
    Compiler(subject, Statuses({}, None)).check_id(("id",), unit.id)
    check_lines(subject, "script", unit.script, split_line)
    hp, gauge = max(1, builder.total("hp")), unit.drive_max or max(1, BASE_GAUGE + builder.weight)
    capacities = [weapon.ammo or 0 for weapon in kit.weapons]
    rounds = starting(subject, unit.start, "ammo", sum(capacities))
    ammo = tuple(max(0, min(size, rounds - sum(capacities[:n]))) for n, size in enumerate(capacities))
    mp, lp = starting(subject, unit.start, "mp", kit.max_mp), starting(subject, unit.start, "lp", kit.max_lp)
    return (
        Identity(unit.id, titled(unit.name, unit.id), unit.side, figure_of(subject, unit), unit.level),
        Presence(),
        Health(starting(subject, unit.start, "hp", hp), hp),
        Drive(starting(subject, unit.start, "drive", gauge), gauge),
        Passives(builder.passives),
        Initiative(builder.weight, unit.speed, unit.base_av),
        kit,
        Reserves(mp, lp, ammo, tuple(item.id for item in unit.items)),
        Row(unit.row),
        Stance(),
    )
