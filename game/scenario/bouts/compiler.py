"""Compiles a bout's effects, passives and statuses, and checks that they make sense."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from components.bouts import Aim
from components.effects import Effect, Passive, Status, StatusBook
from game.scenario.bouts import models
from game.scenario.formats import Statuses
from game.scenario.read.lines import Path
from game.scenario.validate.checks import Checker
from game.scenario.validate.fields import read_amount, titled
from game.scenario.validate.validation import Subject
from systems.bouts.notation import Notation

# The keys of the verbs that take no amount.
_KEYS: dict[str, set[str]] = {"status": {"status", "duration"}, "cleanse": set(), "dispel": set()}
_HOSTILE = ("damage", "delay", "dispel")
# A passive's other keys are bonuses.
_NO_BONUS = {*models.Passive.model_fields, *models.Harmful.model_fields} - {"speed"}


class Compiler(Checker):
    def __init__(self, subject: Subject, statuses: Statuses, notation: Notation) -> None:
        super().__init__(subject, notation.can_name)
        self._statuses = statuses

    def effects(self, path: Path, written: Sequence[models.Effect]) -> tuple[Effect, ...]:
        return tuple(self._effect((*path, "effects", index), effect) for index, effect in enumerate(written))

    def _effect(self, path: Path, effect: models.Effect) -> Effect:
        wanted = _KEYS.get(effect.do, {"amount"})
        for key in ("amount", "status", "duration"):
            if key in effect.model_fields_set and key not in wanted:
                self.flag((*path, key), f"means nothing to {effect.do}; remove it")
        self.check_needed(path, effect, effect.do, *(wanted - {"duration"}))
        self.check_name((*path, "status"), effect.status, self._statuses.ids, "a status")
        amount = read_amount(effect.amount)
        return Effect(effect.do, amount, effect.on, None, effect.chance, None, effect.status, effect.duration)

    def passive(self, path: Path, key: str, written: models.Passive) -> Passive:
        bonuses = tuple((name, value) for name, value in written if name not in _NO_BONUS and value)
        plain = self.trigger(path, key, written, self.effects(path, written.effects))
        return replace(plain, holds=written.holds, bonuses=bonuses)

    def passives(self, written: Mapping[str, models.Passive]) -> tuple[Passive, ...]:
        return tuple(self.passive(("passives", key), key, passive) for key, passive in written.items())

    def deed(self, path: Path, written: models.Deed, harms: bool) -> dict[str, Any]:
        """The fields that every Deed has."""
        self.check_id((*path, "id"), written.id)
        effects = self.effects(path, written.effects)
        aim = written.aim or self._aim(effects, harms)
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
        }

    def _aim(self, effects: Sequence[Effect], harms: bool) -> Aim:
        aimed = [effect for effect in effects if effect.on == "target"]
        harmful = {key for key, status in self._statuses.by_id.items() if status.value.harmful}
        if harms or not effects or any(e.do in _HOSTILE or e.status in harmful for e in aimed):
            return "foe"
        return "ally" if aimed else "self"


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
