"""The files in `assets/rooms`, which explain their own keys. What is returned is shared: never change it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import assets
from game.load.catalog import shipped

Keys = dict[str, Any]


@dataclass(frozen=True)
class Layout:
    titles: list[str]
    text: str
    themes: list[str]
    goals: list[str]
    plan: str
    zone: str = ""
    exit: str = ""
    vary: dict[str, str] = field(default_factory=dict)
    wider: list[list[int]] = field(default_factory=list)
    taller: list[list[int]] = field(default_factory=list)
    hatches: str = ""
    hp: int = 100


@dataclass(frozen=True)
class Monster:
    id: str
    name: str
    # None for a monster of the caller's own, whose sheet is not known here.
    hp: int | None
    size: tuple[int, int]
    flies: bool
    plural: str
    post: str = "f"
    keys: Keys = field(default_factory=dict)
    roles: list[str] = field(default_factory=list)
    themes: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Band:
    roles: list[str]
    text: str
    ground: str = ""


@dataclass(frozen=True)
class Goal:
    objective: str
    turns: int
    texts: list[str]
    bonuses: list[str]
    keys: Keys = field(default_factory=dict)
    stages: str = ""
    least: int = 1
    late: int = 0
    hp: int = 100
    leader_hp: int = 0


@dataclass(frozen=True)
class Bonus:
    keys: Keys
    needs: str = ""
    stages: str = ""


@dataclass(frozen=True)
class Words:
    wards: list[str]
    places: dict[str, list[str]]
    signs: dict[str, list[str]]


@dataclass(frozen=True)
class Content:
    layouts: list[Layout]
    monsters: dict[str, Monster]
    bands: list[Band]
    goals: dict[str, Goal]
    bonuses: dict[str, Bonus]
    words: Words


def monster(key: str, **casting: Any) -> Monster:
    """A monster as the catalog has it, with anything that `monsters.toml` adds."""
    sheet: Keys = next(
        (file["monster"][key] for file in shipped("zobo") if key in file.get("monster", ())), {}
    )
    name = sheet.get("name", key.replace("-", " ").title()).removeprefix("The ")
    known = {"hp": sheet.get("hp"), "flies": sheet.get("flies", False), "plural": f"{name}s"}
    return Monster(key, name, size=tuple(sheet.get("size", (1, 1))), **known | casting)


def _read(name: str) -> Keys:
    return assets.read_toml("rooms", f"{name}.toml")


@cache
def content() -> Content:
    cast, aims = _read("monsters"), _read("goals")
    return Content(
        layouts=[Layout(**keys) for keys in _read("layouts").values()],
        monsters={key: monster(key, **keys) for key, keys in cast["monster"].items()},
        bands=[Band(**keys) for keys in cast["band"]],
        goals={key: Goal(**keys) for key, keys in aims["goal"].items()},
        bonuses={key: Bonus(**keys) for key, keys in aims["bonus"].items()},
        words=Words(**aims["words"]),
    )
