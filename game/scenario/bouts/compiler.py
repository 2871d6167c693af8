"""Compiles a bout's effects, passives and statuses, and checks that they make sense."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from components.effects import Passive, Status, StatusBook
from game.scenario.bouts import models
from game.scenario.formats import Statuses
from game.scenario.read.lines import Path
from game.scenario.validate.checks import Checker
from game.scenario.validate.validation import Subject
from systems.bouts.notation import Notation
from systems.core.text import titled

# A passive's other keys are bonuses.
_NO_BONUS = {*models.Passive.model_fields, *models.Harmful.model_fields} - {"speed"}


class Compiler(Checker):
    def __init__(self, subject: Subject, statuses: Statuses, notation: Notation) -> None:
        super().__init__(subject, notation.can_name, status=(statuses.ids, "a status"))
        self._statuses = statuses

    def passive(self, path: Path, key: str, written: models.Passive) -> Passive:
        bonuses = tuple((name, value) for name, value in written if name not in _NO_BONUS and value)
        plain = self.trigger(path, key, written, self.effects(path, written.effects))
        return replace(plain, holds=written.holds, bonuses=bonuses)

    def passives(self, written: Mapping[str, models.Passive]) -> tuple[Passive, ...]:
        return tuple(self.passive(("passives", key), key, passive) for key, passive in written.items())

    def ability_fields(self, path: Path, written: models.Deed, harms: bool) -> dict[str, Any]:
        """The fields that every ability of a bout has."""
        self.check_id((*path, "id"), written.id)
        effects = self.effects(path, written.effects)
        aim = written.aim or ("foe" if harms or not effects else self._statuses.aim_of(effects))
        if harms and aim not in ("foe", "foes"):
            self.flag(
                (*path, "aim"), f"cannot be '{aim}' for something that does damage; use 'foe' or 'foes'"
            )
        name = titled(written.name, written.id)
        return {
            "id": written.id,
            "name": name,
            "text": written.text,
            "aim": aim,
            "uses": written.uses,
            "effects": effects,
            "conditions": self.only_if(path, written.condition),
        }


def status_book(statuses: Statuses, notation: Notation) -> StatusBook:
    return StatusBook(
        tuple(
            Status(
                key,
                each.value.harmful,
                Compiler(each.subject, statuses, notation).passive((), key, each.value),
            )
            for key, each in statuses.by_id.items()
        )
    )
