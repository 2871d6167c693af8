"""What borrowing Morale or Sanity adds to a row battle."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from components.morale import Morale
from components.rows import Ability, Kit, MoraleSwings
from components.sanity import Sanity
from game.scenario.formats import Checked
from game.scenario.rows import models
from game.scenario.validate.fields import read_amount
from game.scenario.validate.starts import starting

_FINISHER = Ability("finisher", "Finisher", "spell", cos=90, text="All the Morale that it has, in one blow.")
_WHITE = Ability(
    "cold-word",
    "Cold Word",
    "spell",
    mp=3,
    damage="white",
    text="Shakes a foe's mind, or mends an insane ally's.",
)


def swings(lent: models.Lent) -> MoraleSwings:
    return MoraleSwings(
        lent.hit_morale,
        lent.miss_morale,
        lent.hurt_morale,
        lent.desperate_below,
        lent.desperate_morale,
        lent.fall_morale,
    )


def _adding(abilities: list[Ability], plain: Ability) -> list[Ability]:
    """An id that the unit uses for something else is left to that."""
    while any(ability.id == plain.id for ability in abilities):
        plain = replace(plain, id=f"plain-{plain.id}")
    return [*abilities, plain]


def equipped(kit: Kit, file: models.RowsFile) -> Kit:
    """Without Morale a Finisher is left out. With a mix, a unit gets the plain ability that it lacks."""
    lent, has_morale = file.lent, "morale" in file.mix
    abilities = [ability for ability in kit.abilities if has_morale or ability.threshold is None]
    if has_morale and all(ability.threshold is None for ability in abilities):
        potency = read_amount(lent.finisher_potency)
        abilities = _adding(abilities, replace(_FINISHER, potency=potency, threshold=lent.threshold))
    if "sanity" in file.mix and all(ability.damage != "white" for ability in abilities):
        abilities = _adding(abilities, replace(_WHITE, potency=read_amount(lent.white_potency)))
    return replace(kit, abilities=tuple(abilities), cure=lent.cure_percent)


def bars(
    checked: Checked[models.HeroUnit | models.MonsterUnit], hp: int, file: models.RowsFile
) -> Iterator[Struct]:
    unit = checked.value
    if "morale" in file.mix:
        yield Morale(unit.start.morale)
    if "sanity" in file.mix:
        most = unit.sp or max(1, hp * file.lent.sp_percent // 100)
        yield Sanity(starting(checked.subject, unit.start, "sp", most), most, fearless=unit.fearless)
