"""Puts a room together: its floor, its goal, its monsters, its bonus and its words."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from components.grid import Square
from game.errors import refuse
from game.generate.rooms.bands import choose_cast, pool_of
from game.generate.rooms.chance import Chance
from game.generate.rooms.content import Goal, Keys, Layout, Monster, content
from game.generate.rooms.floor import THINGS, Floor
from systems.zobo.geometry import steps_apart

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
# Any more monsters than this come on turn 2, so that the first turn can be read.
_AT_FIRST = 5
_TARGET_HP = 35
_STRONGBOX: Keys = {"id": "strongbox", "side": "neutral", "figure": "strongbox", "hp": 10, "actions": 0}


def draft_room(
    seed: str, monsters: Sequence[str], count: int, theme: str | None = None, number: int | None = None
) -> Keys:
    """A scenario's keys with no heroes, and under `at`, four squares for them, the foremost first.

    It has `count` foes, drawn from `monsters`, or if that is empty from those that suit it.
    Consecutive `number`s go through every layout before one comes again; without one, the seed picks.
    """
    chance = Chance(f"room {seed}")
    layouts = [
        each for each in content().layouts if not (monsters and each.hatches) or each.hatches in monsters
    ]
    layouts = [each for each in layouts if theme in each.themes] or layouts
    first = chance.below(len(layouts)) if number is None else number % len(layouts)
    # Only a crowd of large monsters needs more than the first.
    for layout in layouts[first:] + layouts[:first]:
        if room := _Room(layout, chance).draft(monsters, count, theme or chance.pick(layout.themes)):
            return room
    raise refuse("generate", f"no generated room has space for {count} of {', '.join(monsters)}")


def _written(value: Any, facts: Keys) -> Any:
    """A copy of a goal's or a bonus's keys, with the facts of this room put in."""
    if isinstance(value, dict):
        return {key: _written(item, facts) for key, item in value.items()}
    if isinstance(value, list):
        return [_written(item, facts) for item in value]
    if not isinstance(value, str):
        return value
    is_whole = value.startswith("{") and value[1:-1] in facts
    return deepcopy(facts[value[1:-1]]) if is_whole else value.format(**facts)


def _in_a_sentence(name: str) -> str:
    return "the " + name.removeprefix("The ") if name.startswith("The ") else name


def _with_own_name(text: str, kind: Monster, leader: Keys) -> str:
    """A sentence about the only monster of a kind calls it what the board does."""
    if leader["id"] != "leader":
        return text
    names = {"T": leader["name"], "t": _in_a_sentence(leader["name"])}
    return re.sub(rf"\b([Tt])he {re.escape(kind.name)}\b", lambda found: names[found[1]], text)


class _Room:
    def __init__(self, layout: Layout, chance: Chance) -> None:
        self._layout, self._chance = layout, chance
        self._floor = Floor(layout, chance)
        self._zones: Keys = {}
        self._props: list[Keys] = []
        self._facts: Keys = {"zone": layout.zone, "exit": layout.exit}

    def draft(self, asked: Sequence[str], count: int, theme: str) -> Keys | None:
        """None if the monsters do not fit."""
        layout, floor, chance, facts = self._layout, self._floor, self._chance, self._facts
        goals, words = content().goals, content().words
        goal = chance.pick(
            [goals[key] for key in layout.goals if goals[key].least <= count] or [goals["clear"]]
        )
        turns = goal.turns + count // 2
        facts |= {"turns": turns, "n": _NUMBERS[turns] if turns < len(_NUMBERS) else turns}
        self._set_things()
        self._stage(goal.stages)
        cast = choose_cast(pool_of(asked, theme, floor), count, floor, chance)
        bonuses = [content().bonuses[key] for key in goal.bonuses]
        local = [each for each in bonuses if each.needs and facts[each.needs]]
        bonus = chance.pick([each for each in bonuses if not each.needs] + local * 2)
        if not (foes := self._foes(cast.monsters, goal, goal.leader_hp > 0 or bonus.stages == "quarry")):
            return None
        self._stage(bonus.stages)
        varied = {
            letter: words.signs[sign][0] for letter, sign in floor.varied.items() if sign in words.signs
        }
        band = _with_own_name(cast.text, cast.monsters[0], foes[0])
        sentences = layout.text.format(**varied), band, chance.pick(goal.texts).format(**facts)
        starts = sorted(floor.marked("h"), key=lambda at: min(steps_apart(at, foe["at"]) for foe in foes))
        return {
            "rules": "zobo",
            "title": chance.pick(layout.titles),
            "place": chance.pick(words.places.get(theme) or words.places[layout.themes[0]]),
            "text": " ".join(filter(None, sentences)),
            "objective": goal.objective.format(**facts),
            "theme": theme,
            "map": floor.map,
            **({"zone": self._zones} if self._zones else {}),
            **_written(goal.keys | bonus.keys, facts),
            "unit": foes + self._props,
            "at": [list(at) for at in starts],
        }

    def _add_things(self, kind: str, stem: str, squares: Sequence[Square], **keys: Any) -> list[str]:
        ids = [stem] if len(squares) == 1 else [f"{stem}-{n + 1}" for n in range(len(squares))]
        for key, at in zip(ids, squares, strict=True):
            self._props.append({"id": key, "side": "neutral", "from": kind, "at": list(at), **keys})
        self._floor.take(squares)
        return ids

    def _set_things(self) -> None:
        for mark, kind in THINGS.items():
            self._facts[kind] = self._add_things(kind, kind, self._floor.marked(mark))

    def _add_zone(self, name: str, squares: Sequence[Square]) -> str:
        key = name.lower().replace(" ", "-")
        self._zones[key] = {"squares": [list(at) for at in squares]}
        return key

    def _stage(self, what: str) -> None:
        """Adds what a goal or a bonus is about."""
        floor = self._floor
        match what:
            case "zone":
                self._facts["zone_id"] = self._add_zone(self._layout.zone, floor.marked("z"))
            case "exit":
                self._facts["zone_id"] = self._add_zone(self._layout.exit, floor.marked("g"))
            case "strongbox":
                self._props.append(_STRONGBOX | {"at": list(floor.take_remote())})
            case "targets":
                self._facts["targets"] = self._add_things(
                    "idol", "target", floor.marked("t"), name="Idol", hp=_TARGET_HP
                )
            case "ward":
                name = self._facts["ward"] = self._chance.pick(content().words.wards)
                ward = {"id": "ward", "side": "player", "from": "pilgrim", "name": name.removeprefix("the ")}
                sheet = {"fortitude": 80, "prudence": 80, "suit": {"name": "Stout Coat", "level": 3}}
                self._props.append(ward | {"at": list(floor.take_sheltered())} | sheet)

    def _foes(self, monsters: Sequence[Monster], goal: Goal, is_named: bool) -> list[Keys]:
        """The first is the leader, and may have a name of its own. There are none if one does not fit."""
        foes: list[Keys] = []
        own_name = self._chance.pick(monsters[0].names) if is_named and monsters[0].names else ""
        numbered = 1 if own_name else 0
        for index, monster in enumerate(monsters):
            leads = index == 0 and goal.leader_hp > 0
            if not (at := self._floor.take_post("b" if leads else monster.post, monster.size, self._chance)):
                return []
            foe: Keys = {"id": monster.id, "side": "enemy", "from": monster.id}
            if index < numbered:
                foe |= {"id": "leader", "name": own_name}
            elif monsters[numbered:].count(monster) > 1:
                nth = monsters[numbered : index + 1].count(monster)
                foe |= {"id": f"{monster.id}-{nth}", "name": f"{monster.name} {nth}"}
            foe["at"] = list(at)
            if (facing := self._floor.facing(at)) != "left":
                foe["facing"] = facing
            if monster.hp:
                hp = monster.hp + (goal.leader_hp * (len(monsters) - 1) if leads else 0)
                # Two percentages, to the nearest 5.
                foe["hp"] = 5 * max(1, (hp * goal.hp * self._layout.hp + 25_000) // 50_000)
            if goal.late and index == len(monsters) - 1 > 1:
                foe["arrives"] = goal.late
            elif index >= _AT_FIRST:
                foe["arrives"] = 2
            foes.append(foe | deepcopy(monster.keys))
        if goal.leader_hp and self._floor.marked("_"):
            # One shove would end the fight.
            foes[0]["pushable"] = False
        name = _in_a_sentence(foes[0].get("name", f"The {monsters[0].name}"))
        self._facts |= {"leader": foes[0]["id"], "Leader": name}
        return foes
