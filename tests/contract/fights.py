"""The contract's fights: one for each rule set, and one for each allowed mix."""

import tomllib
from functools import cache
from importlib import import_module
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from game.load.scenario import load_document
from game.registry import borrowable, rule_format, rule_names


class Fight(NamedTuple):
    rules: str
    # In place of the file's own.
    initiative: str | None = None
    mix: tuple[str, ...] = ()
    # With the example mods: everyone lays eggs that hatch into units, and has a Heat bar.
    spawning: bool = False
    # For the grid's fight with all that is beyond the rulebook: its `tells`.
    rich: str = ""

    @property
    def name(self):
        return "+".join((self.rules, *([f"rich-{self.rich}"] if self.rich else ()), *self.mix))

    @property
    def events(self):
        """The kinds that it must reach."""
        return (self.own.RICH_EVENTS if self.rich else self.own.EVENTS) | {SIGNS[each] for each in self.mix}

    @property
    def scenario(self):
        return _load(self)

    @property
    def own(self):
        return import_module(f"tests.contract.{self.rules}")

    def document(self):
        name = f"{self.rules}-rich.toml" if self.rich else f"{self.rules}.toml"
        document = tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
        if self.rich:
            document["options"]["tells"] = self.rich
        if self.mix:
            document |= {"mix": list(self.mix), **getattr(self.own, "MIXED", {})}
        if self.spawning:
            kind = rule_format(self.rules).units["enemy"][0]
            document |= {"mods": ["nests", "heat"], "max_rounds": 5}
            document.get("options", {}).pop("max_rounds", None)
            document.setdefault(kind, {})["chick"] = {"hp": 9}
            for unit in document["unit"]:
                unit |= {"hatches": "chick", "lays_every": 3}
        return document | ({"initiative": self.initiative} if self.initiative else {})


@cache
def _load(fight):
    return load_document(fight.document(), fight.rules, f"{fight.rules}.toml")


TURN_BASED = [rules for rules in rule_names() if "initiative" in rule_format(rules).header.model_fields]
MIXES = [
    Fight(rules, mix=mix)
    for rules in rule_names()
    for size in range(1, 5)
    for mix in combinations(borrowable(rules), size)
]
RICH = [
    Fight("zobo", rich="some"),
    Fight("zobo", rich="all", mix=tuple(borrowable("zobo"))),
    Fight("zobo", rich="none", spawning=True),
]
# The kind of event that shows each mechanic at work.
SIGNS = {
    "drive": "drive-changed", "momentum": "momentum-made", "morale": "morale-changed",
    "sanity": "went-insane",
}  # fmt: skip
