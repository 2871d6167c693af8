"""Checks how a fight's units belong together."""

from collections.abc import Sequence
from dataclasses import replace

from game.scenario.formats import Checked
from game.scenario.validate.checks import Checker
from game.scenario.zobo import models
from game.scenario.zobo.units import AnyUnit


def with_owners(units: Sequence[Checked[AnyUnit]]) -> list[Checked[AnyUnit]]:
    """The units, with each part arriving and flying when its owner does."""
    monsters = {unit.value.id: unit.value for unit in units if isinstance(unit.value, models.MonsterUnit)}
    owners = [key for key, monster in monsters.items() if not monster.part_of]
    found = []
    for unit in units:
        part, checker = unit.value, Checker(unit.subject, bool)
        if isinstance(part, models.MonsterUnit) and part.part_of:
            checker.check_name(
                ("part_of",), part.part_of, owners, "a monster of this fight that is no part itself"
            )
            if owner := monsters.get(part.part_of):
                _check_part(checker, part, owner)
                # It waits with no turn of its own: its owner brings it.
                carried = {"arrives": None, "summoned": owner.comes_later, "flies": part.flies or owner.flies}
                unit = replace(unit, value=part.model_copy(update=carried))
        elif isinstance(part, models.MonsterUnit) and part.shares and unit.subject.whole:
            checker.flag(("shares",), "is for a part; add `part_of`")
        found.append(unit)
    heroes = [unit for unit in units if isinstance(unit.value, models.HeroUnit)]
    if heroes and all(getattr(unit.value, "npc", False) for unit in heroes):
        heroes[0].subject.flag(("npc",), "every hero is an NPC; add one who takes orders")
    return found


def _check_part(checker: Checker, part: models.MonsterUnit, owner: models.MonsterUnit) -> None:
    if part.side != owner.side:
        checker.flag(("side",), f'must be its owner\'s, "{owner.side}"')
    if part.comes_later and (part.arrives, part.summoned) != (owner.arrives, owner.summoned):
        checker.flag(
            ("summoned" if part.summoned else "arrives",), "is not for a part, which comes with its owner"
        )
    if not (part.at and owner.at) and checker.subject.whole:
        checker.flag(("part_of",), "needs an `at` on both the part and its owner")
