"""A fight as it is being set up: one to start from, and the changes made to it."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, cast

from components.units import Side
from game.edit import recasting, teams
from game.edit.kinds import kinds_in
from game.edit.roles import RULES
from game.edit.roster import Unit, units_of
from game.edit.settings import MAX_ROUNDS, MIX, Key, Value
from game.edit.teams import without
from game.errors import ScenarioError
from game.load.scenario import load_document
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import plain
from systems.core.text import shorten

# These hold only for the fight exactly as it was written. So does `expect`, which is never carried over.
_AS_WRITTEN = ("guide", "rolls", "kind", "difficulty", "teaches", "caption", "knob")
_USUAL_OBJECTIVE = "Defeat every enemy"
_MARK = " (custom)"


@dataclass(frozen=True, eq=False)
class Lineup:
    """Every change makes a new one, and any may be illegal: `problem` then has the loader's reason."""

    base: Scenario
    units: tuple[Unit, ...]
    # None draws a new seed for each fight.
    seed: int | None
    # Only the settings that differ from the base's.
    chosen: Mapping[Key, Value] = field(default_factory=dict)

    @staticmethod
    def of(base: Scenario, seed: int | None = None) -> "Lineup":
        return Lineup(base, units_of(base), base.header.seed if seed is None else seed)

    def team(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units if unit["side"] == side]

    @property
    def ids(self) -> list[str]:
        return [unit["id"] for unit in self.units]

    def value(self, key: Key) -> Value:
        if key[0] == "unit":
            unit = self.units[self.ids.index(key[1])]
            found: Value = unit.get(key[2], kinds_in(self.base.format.units[unit["side"]][1])[key[2]].default)
            return found
        return self.chosen[key] if key in self.chosen else self._written(key)

    def _written(self, key: Key) -> Value:
        header: Any = self.base.header
        found: Value = header.last_round if key == MAX_ROUNDS else reduce(getattr, key, header)
        return found

    def choosing(self, key: Key, value: Value) -> "Lineup":
        if key[0] == "unit":
            unit = self.units[self.ids.index(key[1])]
            return self.outfitting(key[1], without(unit, key[2]) if value is None else unit | {key[2]: value})
        chosen = {**self.chosen, key: value}
        return replace(self, chosen={key: new for key, new in chosen.items() if new != self._written(key)})

    @property
    def mix(self) -> list[str]:
        return cast("list[str]", self.value(MIX))

    def toggling(self, mechanic: str) -> "Lineup":
        mix = {*self.mix} ^ {mechanic}
        return self.choosing(MIX, self.base.header.mix if mix == self.base.mix else sorted(mix))

    def seeded(self, seed: int | None) -> "Lineup":
        return replace(self, seed=seed)

    def adding(self, like: Unit) -> "Lineup":
        """A monster brings its parts."""
        key = like["id"]
        group = teams.with_parts(self.units if key in self.ids else units_of(self.base), key)
        if not any("part_of" in unit and unit["side"] == like["side"] for unit in group):
            return replace(self, units=teams.added(self.units, like))
        if key in self.ids:
            return replace(self, units=recasting.with_copy(self.document(), self.units, key))
        return replace(self, units=(*self.units, *group))

    def removing(self, key: str) -> "Lineup":
        return replace(self, units=teams.removed(self.units, key))

    def moving_up(self, key: str) -> "Lineup":
        return replace(self, units=teams.moved_up(self.units, key))

    def outfitting(self, key: str, table: Unit) -> "Lineup":
        def outfitted(old: Unit) -> Unit:
            return {"name": old["name"], "figure": old["figure"], **table, "id": key, "side": old["side"]}

        return replace(self, units=tuple(outfitted(u) if u["id"] == key else u for u in self.units))

    @cached_property
    def changed(self) -> bool:
        """Another seed is still the same fight."""
        return bool(self.chosen) or self.units != units_of(self.base)

    @property
    def name(self) -> str:
        return f"{self.base.name.removesuffix('-custom')}-custom" if self.changed else self.base.name

    def document(self) -> dict[str, Any]:
        """The fight as a file's contents, with every catalog entry merged in."""
        return deepcopy(self._settled[0])

    def _as_chosen(self) -> dict[str, Any]:
        document = without(plain(self.base.portable()), "seed")
        document["unit"] = list(self.units)
        if self.seed is not None:
            document["seed"] = self.seed
        if not self.changed:
            return document
        document = without(document, *_AS_WRITTEN) | self._new_words()
        document["title"] = shorten(self.base.title.removesuffix(_MARK), 80 - len(_MARK)) + _MARK
        document["unit"] = [without(unit, "script") for unit in self.units]
        if MAX_ROUNDS in self.chosen:
            document.get("options", {}).pop("max_rounds", None)
        for (*tables, name), value in self.chosen.items():
            table = reduce(lambda table, inner: table.setdefault(inner, {}), tables, document)
            table[name] = value
            if value is None:
                del table[name]
        return document

    def _new_words(self) -> dict[str, str]:
        """In place of those that tell of a cast or a place that the fight no longer has."""

        def recast(side: Side) -> bool:
            before = {unit.id for unit in self.base.units if unit.side == side}
            return before != {unit["id"] for unit in self.team(side)}

        words = {"text": ""} if recast("player") or recast("enemy") else {}
        has_own_goal = getattr(self.base.header, "goal", "defeat") != "defeat" or self.base.document.get(
            "win"
        )
        if recast("enemy") and not has_own_goal:
            words["objective"] = _USUAL_OBJECTIVE
        if ("stage",) in self.chosen:
            words["place"] = ""
        return words

    def _load(self, document: dict[str, Any]) -> Scenario | ScenarioError:
        try:
            return load_document(document, self.name, "the set-up")
        except ScenarioError as error:
            return error

    @cached_property
    def _settled(self) -> tuple[dict[str, Any], Scenario | ScenarioError | None]:
        """Its document, less the rules that its cast no longer allows; and if it is changed, that loaded."""
        document, before = self._as_chosen(), units_of(self.base)
        loaded = self._load(document) if self.changed else None
        gone, hurried = (
            [unit for unit in before if unit["id"] not in self.ids],
            teams.hurried(before, self.units),
        )
        if not (isinstance(loaded, ScenarioError) and (gone or hurried)):
            return document, loaded
        left = recasting.without_uses(document, gone, hurried)
        if any(left.get(key, []) != document.get(key, []) for key in ("win", "lose")):
            left["objective"] = "" if left.get("win") else _USUAL_OBJECTIVE
        return left, self._load(left)

    @property
    def has_lost_rules(self) -> bool:
        """Whether an objective or a trigger named a unit that has gone."""
        return any(self._settled[0].get(key, []) != plain(self.base.document.get(key, [])) for key in RULES)

    @cached_property
    def _loaded(self) -> Scenario | ScenarioError:
        base = self.base
        if self.changed and (loaded := self._settled[1]):
            return loaded
        if self.seed == base.header.seed:
            return base
        return replace(base, header=base.header.model_copy(update={"seed": self.seed}))

    @property
    def scenario(self) -> Scenario | None:
        return self._loaded if isinstance(self._loaded, Scenario) else None

    @property
    def problems(self) -> list[str]:
        return [] if isinstance(self._loaded, Scenario) else [each.message for each in self._loaded.mistakes]

    @property
    def problem(self) -> str:
        return next(iter(self.problems), "")
