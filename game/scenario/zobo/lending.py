"""What the mechanics share to give a grid unit an ability."""

from typing import Any

from msgspec.structs import replace

from components.grid import Ability, GridSheet
from game.scenario.formats import UnitDraft
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler, is_aimed
from systems.zobo.geometry import LINES


def compiler_for(draft: UnitDraft) -> Compiler:
    return Compiler(draft.unit.subject, draft.statuses.ids)


def add_ability(draft: UnitDraft, ability: Ability, mechanic: str) -> None:
    sheet = draft.parts[GridSheet]
    if any(own.id == ability.id for own in sheet.abilities):
        problem = f"has an ability '{ability.id}', an id that the {mechanic} mix needs; rename it"
        compiler_for(draft).flag((), problem)
    draft.add(replace(sheet, abilities=(*sheet.abilities, ability)))


def like_weapon(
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
