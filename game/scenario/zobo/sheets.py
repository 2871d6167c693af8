"""Works out a hero's or a monster's sheet from its stats and gear."""

from msgspec.structs import replace

from components.effects import Passive
from components.grid import COLORS, GAPS, WALKABLE, Ability, GridSheet, Habit
from game.scenario.formats import Checked
from game.scenario.read.lines import Path
from game.scenario.validate.fields import ratio
from game.scenario.validate.validation import show
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler
from game.scenario.zobo.house import house
from systems.core.text import fold, suggest, titled
from systems.zobo import stats

PLAIN_ATTACK = "attack"


class SheetBuilder:
    def __init__(
        self, checked: Checked[models.Hero | models.Monster], compiler: Compiler, options: models.Options
    ) -> None:
        self._options = options
        self._unit, self._subject, self._compile = checked.value, checked.subject, compiler
        self._weapon = compiler.weapon(("weapon",), self._unit.weapon or house().unarmed)
        self._abilities: list[Ability] = []
        self._passives: list[Passive] = []
        self._taken: set[str] = set()

    def build(self) -> tuple[GridSheet, tuple[Passive, ...]]:
        unit = self._unit
        self._grant((), unit)
        self._grant(("weapon",), unit.weapon)
        sheet = self._hero_sheet(unit) if isinstance(unit, models.Hero) else self._monster_sheet(unit)
        pushable = sheet.size == (1, 1) and not sheet.part_of if unit.pushable is None else unit.pushable
        sheet = replace(sheet, footing=WALKABLE + GAPS if unit.flies else WALKABLE, pushable=pushable)
        return sheet, tuple(self._passives)

    def _grant(self, path: Path, gear: models.Grants | None) -> None:
        if gear is None:
            return
        for ability in self._compile.abilities(path, gear, self._weapon.attack.color):
            if ability.id in self._taken:
                self._compile.flag(
                    (*path, f"{ability.kind}s", ability.id), "has the id of another ability; rename it"
                )
            self._taken.add(ability.id)
            self._abilities.append(ability)
        self._passives += self._compile.passives(path, gear)

    def _hero_sheet(self, hero: models.Hero) -> GridSheet:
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
        extra = house().ex_extra_of_a_kind if is_ex else 0
        madness = stats.madness_for(values)
        mad_skills = house().madness.get(madness, {})
        for key in self._taken & mad_skills.keys():
            self._compile.flag((), f"has an ability '{key}', which is the id of its madness; rename it")
        gifts = ((gift.slot, titled(gift.name, "gift"), gift.text) for gift in hero.gifts)
        return GridSheet(
            actions=house().ex_actions if is_ex else stats.actions_for(values[-1]),
            max_moves=self._options.max_moves + extra,
            max_attacks=self._options.max_attacks + extra,
            weapon=self._weapon,
            resist=tuple(ratio(getattr(suit.resist, color)) for color in COLORS),
            abilities=tuple(self._abilities),
            suit_level=suit.level,
            madness=madness,
            mad_abilities=tuple(self._compile.skills((), mad_skills, "white")),
            stats=values,
            gear=(("suit", titled(suit.name, "suit"), suit.text), *gifts),
            text=hero.text,
            heads_for=getattr(hero, "heads_for", None) or "",
        )

    def _monster_sheet(self, monster: models.Monster) -> GridSheet:
        known = [PLAIN_ATTACK, *(ability.id for ability in self._abilities)]
        pattern = tuple(tuple(filter(None, map(fold, beat.split(",")))) for beat in monster.pattern)
        for index, beat in enumerate(pattern):
            for name in beat:
                if name not in known and self._subject.whole:
                    self._compile.flag(
                        ("pattern", index), f"names no attack {show(name)}{suggest(name, known)}"
                    )
        opening = monster.opening if isinstance(monster, models.MonsterUnit) else ()
        owner, most = getattr(monster, "part_of", None) or "", self._options.max_moves
        return GridSheet(
            actions=monster.actions,
            max_moves=0 if owner else min(most, most if monster.max_moves is None else monster.max_moves),
            max_attacks=self._options.max_attacks,
            weapon=self._weapon,
            resist=tuple(ratio(getattr(monster.resist, color)) for color in COLORS),
            abilities=tuple(self._abilities),
            size=(monster.size[0], monster.size[1]),
            yields=monster.yields,
            habit=Habit(pattern, monster.prefers, monster.retreat, monster.flees_below, tuple(opening)),
            text=monster.text,
            part_of=owner,
            shares=getattr(monster, "shares", 0) if owner else 0,
        )
