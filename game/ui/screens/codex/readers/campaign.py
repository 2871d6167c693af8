"""The numbers of the rules between fights, from the shipped campaign."""

from typing import Any

from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.checks import SIDES
from game.campaign.run.growth import MOST_TOLLS_OFFERED
from game.ui.screens.codex.readers.base import Reader
from systems.zobo.stats import EX_ABOVE


def _numbers() -> dict[str, Any]:
    file = shipped_campaign().file
    spells = (
        f"{spell.name} ({each.name}, level {spell.level}): {spell.mp} MP for {spell.heal} HP"
        + " each" * spell.everyone
        for each in file.calling.values()
        for spell in each.field
    )
    return {
        **file.house.model_dump(),
        **file.options.model_dump(),
        "sides": SIDES,
        "ex_above": EX_ABOVE,
        "most_tolls": MOST_TOLLS_OFFERED,
        "merge_step": file.house.merge_tenths / 10,
        "field_spells": ". ".join(spells),
        "endurance": ", ".join(f"{each.name} {each.endurance}" for each in file.calling.values()),
    }


READER = Reader(_numbers)
