"""Attacks as tables, and the catalog of those that a user has saved."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import to_builtins

from components.finisher import Attack
from game.errors import refuse
from game.load.catalog import Catalog, shipped
from game.load.scenario import check_file
from game.scenario.finisher import format, models
from game.scenario.read.source import read_table
from game.scenario.validate.models import FORMAT
from game.scenario.validate.validation import Report, plain
from systems.finisher.orders import NOTATION

_KEYS = ("name", "text", "tier", "level", "flags", "type", "reach", "demoted", "threshold")


def from_table(table: dict[str, Any]) -> Attack:
    return format.attack_of(models.Attack.model_validate(table))


def to_table(attack: Attack) -> dict[str, Any]:
    """Without its id."""
    written = to_builtins(attack) | {"flags": list(attack.flags)}
    return {
        key: written[key]
        for key in _KEYS
        if not any(written[key] is none for none in (None, False)) and written[key] != ""
    }


def id_for(name: str, taken: Collection[str]) -> str:
    stem = re.sub(r"[\W_]+", "-", name.lower())[:30].strip("-")
    stem = stem if stem and NOTATION.can_name(stem) else "attack"
    return next(key for key in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))) if key not in taken)


def saved(path: Path) -> list[Attack]:
    """Raises ScenarioError if the file is there but is no sound catalog of attacks."""
    if not path.exists():
        return []
    file = read_table(path, str(path))
    if file.keys() <= {"format", "rules"}:
        return []
    if check_file(path) or file.get("rules", "finisher") != "finisher":
        raise refuse(str(path), "this is not a catalog of Finisher attacks")
    catalog = Catalog(format.FORMAT.entries, format.FORMAT.references, Report())
    for each in shipped("finisher"):
        list(catalog.add(each))
    keys = [key for kind, key, _ in catalog.add(file) if kind == "attack"]
    return [from_table(plain(catalog.entry("attack", key)) | {"id": key}) for key in keys]


def with_attack(path: Path, attack: Attack) -> str:
    """The file's text with this attack in place of any of its name. The user's comments stay."""
    known = saved(path)
    if path.exists():
        file = tomlkit.parse(read_table(path, str(path)).origin.source.text)
    else:
        file = tomlkit.document()
        file.add(
            tomlkit.comment(
                "Attacks from the attack builder. A scenario can name this file under `catalogs`."
            )
        )
        file.update(format=FORMAT, rules="finisher")
    same = (other.id for other in known if other.name == attack.name)
    key = next(same, None) or id_for(attack.name, [other.id for other in known])
    file.setdefault("attack", tomlkit.table(is_super_table=True))[key] = to_table(attack)
    return tomlkit.dumps(file)
