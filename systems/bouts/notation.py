"""One order: `VERB [NAME] [at T [and U]] [combo KIND] [MANNER]`. A script may add `react ...`."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from components.bouts import Order
from components.momentum import KINDS
from systems.core.chat import split_orders
from systems.core.orders import OrderRefused, check_length
from systems.core.ruleset import ScriptLine
from systems.core.text import shorten, suggest

SKIP = Order("skip")
# Stands for a unit in an example.
TARGET = ("TARGET",)
_ALIASES = {"atk": "attack", "wait": "skip", "pass": "skip"}
# Where an id must come, "react" is an id.
_REACT = re.compile(r"(?<!^use)(?<! at)(?<! and)(?<! cover)(?<! by),? react(?= |$)")
_COMBO = re.compile(rf"(?<!^use)(?<! at)(?<! and) combo ({'|'.join(KINDS)})(?= |$)")


@lru_cache(maxsize=4096)
def write(order: Order) -> str:
    at = f"at {' and '.join(order.targets)}" if order.targets else ""
    combo = order.combo and f"combo {order.combo}"
    return " ".join(filter(None, (order.verb.title(), order.name, at, combo, order.manner)))


class Notation:
    def __init__(
        self,
        examples: Mapping[str, Order],
        manners: Collection[str] = (),
        reacts: bool = False,
        combos: bool = False,
    ) -> None:
        """`examples` has an order for each verb, with a name if the verb needs one."""
        self.examples, self._manners, self._reacts = {**examples, "skip": SKIP}, manners, reacts
        self._combos, self._verbs = combos, (*self.examples, *_ALIASES)
        self.parse = lru_cache(maxsize=4096)(self._parse)

    def _parse(self, text: str) -> Order:
        """An empty order passes."""
        check_length(text)
        words = ", ".join(split_orders(text, self._verbs)) or "skip"
        if self._reacts and _REACT.search(words):
            raise OrderRefused("the target gives its reaction when it is asked; only a script gives it ahead")
        if "," in words:
            raise OrderRefused("a turn is one order, and this is several")
        combo = _COMBO.search(words) if self._combos else None
        words = words[: combo.start()] + words[combo.end() :] if combo else words
        verb, _, rest = words.partition(" ")
        verb = _ALIASES.get(verb, verb)
        if verb not in self.examples:
            raise OrderRefused(f"'{shorten(words)}' is not an order{suggest(verb, self.examples)}")
        example = self.examples[verb]
        head, at, tail = f" {rest} ".partition(" at ")
        name, early = self._less_manner(head.split(), keep=bool(example.name))
        aimed, late = self._less_manner(tail.split(), keep=True)
        if name and not (example.name or at):
            # `Attack slag`
            name, aimed = "", name
        if len(manners := [*early, *late]) > 1:
            raise OrderRefused(f"an order takes one of {' and '.join(self._manners)}, once")
        misnamed = bool(name) != bool(example.name) and verb != "overdrive"
        if misnamed or (at and not aimed) or (verb == "skip" and (combo or rest)):
            raise OrderRefused(
                f"'{shorten(words)}' is not how {verb.title()} is written; try '{write(example)}'"
            )
        targets = tuple(aimed.split(" and ")) if aimed else ()
        return Order(verb, name, targets, "".join(manners), combo[1] if combo else "")

    def _less_manner(self, words: list[str], keep: bool) -> tuple[str, list[str]]:
        """With `keep`, the first word is an id whatever it looks like."""
        manners = []
        while len(words) > keep and words[-1] in self._manners and words[-2:-1] != ["and"]:
            manners.append(words.pop())
        return " ".join(words), manners

    def split_line(self, line: str) -> ScriptLine:
        check_length(line)
        first, *rest = split_orders(line, self._verbs) or [""]
        if rest and "overdrive" in self.examples and first.startswith("overdrive"):
            return [*self._one_order(first), *self._one_order(", ".join(rest))]
        return self._one_order(", ".join((first, *rest)))

    def _one_order(self, line: str) -> ScriptLine:
        text, *reactions = _REACT.split(line) if self._reacts else [line]
        order = self.parse(text)
        if len(reactions) > len(order.targets):
            raise OrderRefused("it has more reactions than targets")
        if not all(reaction.strip(", ") for reaction in reactions):
            raise OrderRefused("react needs a reaction after it, as in 'react dodge'")
        return [(text, [("react", reaction.strip(", ")) for reaction in reactions])]

    def can_name(self, name: str) -> bool:
        """Whether an id is still read as itself wherever it stands in an order."""
        order = Order("use", name, (name, name.rstrip(" .")))
        try:
            return self.parse(write(order)) == order
        except OrderRefused:
            return False
