"""Turns a hero or a monster of a file into components."""

from collections.abc import Collection
from functools import cache

from msgspec import Struct

import assets
from components.effects import Passive, Passives
from components.grid import COLORS, Ability, GridPos, Habit, Queue, Readiness, Sheet, Square, Weapon
from components.sanity import Sanity
from components.units import Health, Identity, Presence
from game.scenario.fields import ratio, titled
from game.scenario.formats import Checked
from game.scenario.lines import Path
from game.scenario.validation import Subject, show
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler
from game.scenario.zobo.house import house
from systems.core.orders import OrderRefused, fold, shorten, suggest
from systems.zobo import stats
from systems.zobo.legality import legal, max_charges
from systems.zobo.notation import parse

PLAIN_ATTACK = "attack"
STAND_INS = {"player": "wanderer", "enemy": "shade"}
AnyUnit = models.HeroUnit | models.MonsterUnit


@cache
def _figures() -> list[str]:
    return assets.names("figures", ".svg")


class UnitBuilder:
    def __init__(
        self, checked: Checked[AnyUnit], statuses: Collection[str], reserves: Collection[str]
    ) -> None:
        self._unit = checked.value
        self._subject: Subject = checked.subject
        self._compile = Compiler(checked.subject, statuses, reserves)
        self._weapon: Weapon = self._compile.weapon(self._unit.weapon or house().unarmed)
        self._abilities: list[Ability] = []
        self._passives: list[Passive] = []

    def components(self, at: Square) -> tuple[Struct, ...]:
        unit = self._unit
        self._grant((), unit)
        self._grant(("weapon",), unit.weapon)
        sanity: Sanity | None
        if isinstance(unit, models.HeroUnit):
            sheet = self._hero_sheet(unit)
            hp, sp = sheet.stats[:2]
            level, last_stand = stats.character_level(sheet.stats), hp > stats.EX_ABOVE
            sanity = Sanity(self._starting("sp", sp), sp, fearless=sp > stats.EX_ABOVE)
        else:
            sheet = self._monster_sheet(unit)
            hp, level, last_stand = unit.hp, unit.level, False
            start_sp = self._starting("sp", unit.sp or 0)
            sanity = Sanity(start_sp, unit.sp, unit.sentient) if unit.sp else None
        self._starting("charges", max_charges(sheet))
        self._check_lines("script", unit.script or [], sheet)
        return (
            Identity(unit.id, titled(unit.name, unit.id), unit.side, self._figure(), level),
            Presence("waiting" if unit.comes_later else "ok"),
            Health(self._starting("hp", hp), hp),
            *((sanity,) if sanity else ()),
            Passives(tuple(self._passives)),
            sheet,
            GridPos(at),
            Queue(),
            Readiness(unit.start.charges, last_stand=last_stand, arrives=unit.arrives or 0),
        )

    def _grant(self, path: Path, gear: models.Grants | None) -> None:
        if gear is None:
            return
        if gear.moves and self._unit.side == "enemy":
            self._compile.flag((*path, "moves"), "is for players; a monster has `attacks` and `skills`")
        for ability in self._compile.abilities(path, gear, self._weapon.attack.color):
            if any(ability.id == other.id for other in self._abilities):
                self._compile.flag(
                    (*path, f"{ability.kind}s", ability.id), "has the id of another ability; rename it"
                )
            self._abilities.append(ability)
        self._passives += [
            self._compile.passive((*path, "passives", key), key, p) for key, p in gear.passives.items()
        ]

    def _hero_sheet(self, hero: models.HeroUnit) -> Sheet:
        suit = hero.suit or models.Suit.model_validate({"name": "No suit"})
        self._grant(("suit",), suit)
        worn: dict[str, str] = {}
        for index, gift in enumerate(hero.gifts):
            self._grant(("gifts", index), gift)
            if gift.slot in worn:
                self._compile.flag(
                    ("gifts", index), f"needs the {gift.slot} slot, where {worn[gift.slot]} is; drop one"
                )
            worn[gift.slot] = titled(gift.name, "a gift")
        values = tuple(
            max(10, sum(getattr(part, stat) for part in (hero, *hero.gifts))) for stat in stats.STATS
        )
        is_ex = values[-1] > stats.EX_ABOVE
        of_a_kind = house().ex_of_a_kind if is_ex else stats.OF_A_KIND
        madness = stats.madness_for(values)
        gifts = ((gift.slot, titled(gift.name, "gift"), gift.text) for gift in hero.gifts)
        return Sheet(
            actions=house().ex_actions if is_ex else stats.actions_for(values[-1]),
            max_moves=of_a_kind,
            max_attacks=of_a_kind,
            weapon=self._weapon,
            resist=tuple(ratio(getattr(suit.resist, color)) for color in COLORS),
            abilities=tuple(self._abilities),
            suit_level=suit.level,
            madness=madness,
            mad_abilities=tuple(self._compile.skills((), house().madness.get(madness, {}), "white")),
            stats=values,
            gear=(("suit", titled(suit.name, "suit"), suit.text), *gifts),
            text=hero.text,
        )

    def _monster_sheet(self, monster: models.MonsterUnit) -> Sheet:
        known = [PLAIN_ATTACK, *(ability.id for ability in self._abilities if ability.kind != "move")]
        pattern = tuple(tuple(filter(None, map(fold, beat.split(",")))) for beat in monster.pattern)
        for index, beat in enumerate(pattern):
            for name in beat:
                if name not in known and self._subject.whole:
                    self._compile.flag(
                        ("pattern", index), f"names no attack {show(name)}{suggest(name, known)}"
                    )
        sheet = Sheet(
            actions=monster.actions,
            max_moves=monster.max_moves,
            max_attacks=stats.OF_A_KIND,
            weapon=self._weapon,
            resist=tuple(ratio(getattr(monster.resist, color)) for color in COLORS),
            abilities=tuple(self._abilities),
            size=(monster.size[0], monster.size[1]),
            yields=monster.yields,
            habit=Habit(
                pattern, monster.prefers, monster.retreat, monster.flees_below, tuple(monster.opening)
            ),
            text=monster.text,
        )
        self._check_lines("opening", monster.opening, sheet)
        return sheet

    def _starting(self, bar: str, maximum: int) -> int:
        value: int | None = getattr(self._unit.start, bar)
        if value is not None and value > maximum and self._subject.whole:
            self._compile.flag(("start", bar), f"is {value}, over the unit's maximum; use {maximum} or less")
        return maximum if value is None else value

    def _figure(self) -> str:
        unit = self._unit
        if unit.figure is None:
            return unit.id if unit.id in _figures() else STAND_INS[unit.side]
        if unit.figure not in _figures():
            self._compile.flag(
                ("figure",), f"cannot be {show(unit.figure)}{suggest(unit.figure, _figures())}"
            )
        return unit.figure

    def _check_lines(self, key: str, lines: list[str], sheet: Sheet) -> None:
        for index, line in enumerate(lines):
            try:
                plan = parse(line)
                if self._subject.whole:
                    legal(sheet, plan, {}, insane=True)
            except OrderRefused as refusal:
                self._subject.flag((key, index), f"the order '{shorten(line)}' is refused: {refusal}")
