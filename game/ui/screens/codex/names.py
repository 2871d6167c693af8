"""Which entry a tooltip is about. It is asked in a fight, so it reads little and imports no screen."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

import assets
from game.load.catalog import shipped
from systems.core.text import titled

RULE, MOD, TILE, THING = "rule", "mod", "tile", "thing"
# What may follow a name in a tooltip's heading: "Hound 2, level 3", "Toxin II", "Oro acts next".
_AFTER_A_NAME = re.compile(r"[,:(+·]| (?:\d+|II|acts|has|is)\b")
_PLURAL = re.compile(r"(?<=tus)es$|(?<=\w[^su])s$")


def plainly(name: str) -> str:
    """So that "Wind-Ups" and "wind up" are one name."""
    return " ".join(_PLURAL.sub("", word) for word in re.findall(r"\w+", name.casefold()))


def address(shelf: str, kind: str, key: str) -> str:
    return f"{shelf}/{kind}/{key}"


@cache
def topic_file(shelf: str) -> dict[str, dict[str, Any]]:
    """A shelf is a rule set, or `shared`. A rule set need not have a file."""
    file = assets.asset("codex", f"{shelf}.toml")
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def topics_under(rules: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for shelf in (rules, "shared"):
        for key, topic in topic_file(shelf).items():
            if rules in topic.get("rules", [rules]):
                yield address(shelf, RULE, key), topic


@cache
def _addresses(rules: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for file in shipped(rules):
        for kind, group in file.items():
            for key, table in group.items() if isinstance(group, dict) else ():
                found.setdefault(plainly(titled(table.get("name"), key)), address(rules, kind, key))
    for place, topic in topics_under(rules):
        for name in (topic["name"], *topic.get("also", ())):
            # Debris and Escape are tiles too, but their rules say more.
            if f"/{TILE}/" in found.setdefault(plainly(name), place):
                found[plainly(name)] = place
        for part in topic.get("parts", ()):
            found.setdefault(f"#{part}", place)
    return found


def entry_for(rules: str, tip: str, target: str = "") -> str:
    """By the tooltip's heading, or else by the part of the screen that it is on. Empty if there is none."""
    known, heading = _addresses(rules), tip.partition("\n")[0]
    names = plainly(heading), plainly(_AFTER_A_NAME.split(heading)[0]), f"#{target.partition(':')[0]}"
    return next((known[name] for name in names if name in known), "")
