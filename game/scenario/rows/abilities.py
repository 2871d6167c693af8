"""Compiles abilities, tools and passives into the rules' own values, and checks that they make sense."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from components.effects import Effect, Passive, Status
from components.momentum import KINDS
from components.rows import Ability, Aim, Tool
from game.scenario.formats import Checked, Statuses
from game.scenario.read.lines import Path
from game.scenario.rows import models
from game.scenario.validate.checks import Checker
from game.scenario.validate.effects import EffectModel
from game.scenario.validate.fields import read_amount
from game.scenario.validate.validation import Subject, dotted, show
from systems.core.text import suggest, titled
from systems.rows.notation import can_name
from systems.rows.settled_effects import SETTLED, Modifier


def bonuses(written: models.Bonuses, times: int = 1) -> tuple[tuple[str, int], ...]:
    return tuple(
        (name, value * times) for name in models.Bonuses.model_fields if (value := getattr(written, name))
    )


def status_pair(key: str, checked: Checked[models.Status]) -> list[Status]:
    written = checked.value
    name = titled(written.name, key)
    plain = Passive(
        key, name, written.text, conditions=Checker(checked.subject, bool).only_if((), written.condition)
    )
    return [
        Status(key, written.harmful, replace(plain, name=label, bonuses=bonuses(written, power)), power)
        for power, label in ((1, name), (2, f"{name} II"))
    ]


class Compiler(Checker):
    def __init__(self, subject: Subject, statuses: Statuses) -> None:
        super().__init__(subject, can_name, status=(statuses.ids, "a status"))
        self._statuses = statuses

    def _effects(self, path: Path, written: Sequence[EffectModel], in_ability: bool) -> tuple[Effect, ...]:
        return tuple(self._effect((*path, index), effect, in_ability) for index, effect in enumerate(written))

    def _effect(self, path: Path, written: EffectModel, in_ability: bool) -> Effect:
        effect = self.effect(path, written)
        if isinstance(effect, Modifier) and not in_ability:
            self.flag((*path, "do"), f"cannot be '{effect.do}' here; give the passive `{effect.bonus}`")
        if effect.chance < 100 and in_ability and isinstance(effect, SETTLED):
            self.flag(
                (*path, "chance"), f"cannot go with {effect.do}, which is settled before any roll; remove it"
            )
        return effect

    def passives(self, path: Path, written: Mapping[str, models.Passive]) -> tuple[Passive, ...]:
        return tuple(self._passive((*path, key), key, passive) for key, passive in written.items())

    def _passive(self, path: Path, key: str, written: models.Passive) -> Passive:
        plain = self.trigger(
            path, key, written, self._effects((*path, "effects"), written.effects, in_ability=False)
        )
        if written.when not in (None, "declare", "hit") and (written.applies or path[-2] == "properties"):
            what = "a passive with `applies`" if written.applies else "a property"
            self.flag((*path, "when"), f"'{written.when}' never comes for {what}; use 'declare' or 'hit'")
        return replace(plain, key=dotted(path), bonuses=bonuses(written), applies=written.applies)

    def tool(self, path: Path, written: models.Weapon | models.Implement) -> Tool:
        self.check_id((*path, "id"), written.id)
        name, properties = (
            titled(written.name, written.id),
            self.passives((*path, "properties"), written.properties),
        )
        if isinstance(written, models.Implement):
            return Tool(written.id, name, properties=properties, text=written.text)
        return Tool(
            written.id,
            name,
            read_amount(written.potency),
            written.momentum,
            written.ammo,
            properties,
            written.text,
        )

    def ability(self, path: Path, written: models.Item) -> Ability:
        self.check_id((*path, "id"), written.id)
        effects = self._effects((*path, "effects"), written.effects, in_ability=True)
        potency = None if written.potency is None else read_amount(written.potency)
        base = Ability(
            written.id,
            titled(written.name, written.id),
            "other",
            "item",
            potency=potency,
            damage=written.damage,
            targets=written.targets,
            effects=effects,
            aim=written.aim or self._aim(written, effects),
            text=written.text,
            conditions=self.only_if(path, written.condition),
        )
        if not isinstance(written, models.Ability):
            return base
        if written.threshold and written.slot != "action":
            self.flag((*path, "threshold"), 'makes it a Finisher, which is an Action; set slot = "action"')
        kind, bonus = self._momentum((*path, "momentum"), written.momentum)
        combos = tuple(
            (name, self._effects((*path, "combo", name), more, True)) for name, more in written.combo.items()
        )
        return replace(
            base,
            kind=written.kind,
            slot=written.slot,
            mp=written.mp,
            cos=written.cos,
            scratch=written.scratch,
            momentum=kind,
            momentum_bonus=bonus,
            combos=combos,
            threshold=written.threshold,
        )

    def _momentum(self, path: Path, written: str | None) -> tuple[str | None, int]:
        if written is None:
            return None, 0
        found = re.fullmatch(r"([a-z]+) ?(?:\+ ?(\d{1,4}))?", written)
        if not found or found[1] not in KINDS:
            self.flag(path, f"cannot be {show(written)}{suggest(found[1] if found else written, KINDS)}")
            return None, 0
        return found[1], int(found[2] or 0)

    def _aim(self, written: models.Item, effects: Sequence[Effect]) -> Aim:
        if written.potency is not None or (
            isinstance(written, models.Ability) and written.kind == "technique"
        ):
            return "ally" if written.damage == "heal" else "foe"
        return self._statuses.aim_of([effect for effect in effects if not isinstance(effect, Modifier)])
