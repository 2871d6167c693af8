"""Compiles weapons, abilities and passives into the rules' own values, and checks that they make sense."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from msgspec.structs import replace

from components.effects import Passive
from components.grid import Ability, Attack, Color, Reach, Special, Weapon
from game.scenario.interning import interned
from game.scenario.read.lines import Path
from game.scenario.validate.checks import Checker, Owner
from game.scenario.validate.fields import ratio
from game.scenario.validate.validation import Subject, show
from game.scenario.zobo import models
from systems.core.text import fold, suggest, titled
from systems.zobo.geometry import LINES, shape_offsets
from systems.zobo.notation import is_orderable

Offsets = tuple[tuple[int, int], ...]
Ids = Collection[str] | None
SHAPES = (*LINES, "cleave", "cone", "burst", "cross", "blast")
MAX_AREA_RANGE = 20
MAX_DRAWN = 2 * MAX_AREA_RANGE + 1
_SPEED_KEYS = {"wind_up": "slow", "per_charge": "slow", "flurry": "fast"}


class Compiler(Checker):
    """For one unit or entry. Its effects may name the ids in `statuses`; None allows any."""

    def __init__(self, subject: Subject, statuses: Ids) -> None:
        super().__init__(subject, is_orderable, status=(statuses, "a status"))

    def passive(self, path: Path, key: str, written: models.Passive, owner: Owner = "unit") -> Passive:
        return replace(
            self.trigger(path, key, written, self.effects(path, written.effects, owner)),
            dealt=written.dealt,
            taken=ratio(written.taken),
            damage=written.color,
            holds=written.holds,
            against=None if written.against is None else tuple(written.against),
            hit_from=written.hit_from,
            actions=written.actions,
            stuns=written.stuns,
            reflects=written.reflects,
        )

    def passives(self, path: Path, gear: models.Grants) -> list[Passive]:
        return [self.passive((*path, "passives", key), key, each) for key, each in gear.passives.items()]

    def _reach(self, path: Path, written: models.Shaped) -> Reach:
        shape = fold(written.shape)
        offsets: Offsets = ()
        if "@" in shape:
            shape, offsets = "drawn", _drawn(written.shape)
            if not offsets:
                self.flag(
                    (*path, "shape"),
                    f"must be drawn with one @, x and dots, at most {MAX_DRAWN} squares a side",
                )
        elif shape not in SHAPES:
            self.flag((*path, "shape"), f"cannot be {show(shape)}{suggest(shape, SHAPES)}")
        elif shape not in LINES and written.range > MAX_AREA_RANGE:
            self.flag((*path, "range"), f"is over the limit for an area; use {MAX_AREA_RANGE} or less")
        else:
            offsets = shape_offsets(shape, written.range)
        reach = Reach(shape, written.range, offsets, written.targets, written.friendly_fire, written.extreme)
        return interned(reach)

    def attack(
        self, path: Path, key: str, written: models.Shaped, color: Color, damage: int, tell: bool
    ) -> Attack:
        reach, effects = self._reach(path, written), self.effects(path, written.effects)
        if written.leaves:
            self.refer((*path, "leaves"), "tile", written.leaves)
        return Attack(titled(written.name, key), color, damage, reach, effects, tell, written.leaves or "")

    def weapon(self, path: Path, written: models.Weapon) -> Weapon:
        for key, speed in _SPEED_KEYS.items():
            if getattr(written, key) is not None and written.speed != speed and self._is_meant(path, key):
                self.flag((*path, key), f'is for {speed} weapons; did you mean speed = "{speed}"?')
        least, most = (written.wind_up or (1, 1)) if written.speed == "slow" else (0, 0)
        if least > most:
            self.flag((*path, "wind_up"), f"is [min, max]; did you mean [{most}, {least}]?")
        elif written.speed == "slow" and most == 0:
            self.flag((*path, "wind_up"), "must allow a charge; did you mean [0, 1]?")
        specials = tuple(
            Special(
                s.every,
                self.attack((*path, "specials", key), key, s, s.color or written.color, s.damage, False),
            )
            for key, s in written.specials.items()
        )
        return Weapon(
            attack=self.attack(path, "attack", written, written.color, written.damage, written.tell),
            speed=written.speed,
            wind_up=(least, most),
            per_charge=(written.per_charge or 0) if written.speed == "slow" else 0,
            flurry=(written.flurry or 100) if written.speed == "fast" else 0,
            specials=specials,
            text=written.text,
        )

    def _is_meant(self, path: Path, key: str) -> bool:
        """False for a key that came with a catalog entry, which just lapses if a file changes the speed."""
        table = self.subject.table
        holder, origin = table.locate((*path, "")), table.locate((*path, key))
        # A recording holds the merged weapon, lapsed keys and all.
        is_typed = bool(origin.source.text) and origin.source is holder.source
        return is_typed and origin.path[:-1] == holder.path[:-1] and self.subject.whole

    def skills(self, path: Path, written: Mapping[str, models.Skill], color: Color) -> list[Ability]:
        return [self.skill((*path, "skills", key), key, skill, color) for key, skill in written.items()]

    def skill(self, path: Path, key: str, skill: models.Skill, color: Color) -> Ability:
        attack = None
        if skill.damage is not None or skill.leaves or "shape" in skill.model_fields_set:
            attack = self.attack(path, key, skill, skill.color or color, skill.damage or 0, False)
        if skill.every and is_aimed(attack):
            self.flag((*path, "every"), 'needs a shape that is the same every way, such as "burst"')
        if not (skill.every or skill.on_demand):
            self.flag((*path, "on_demand"), "is false, so the skill needs `every` to fire at all")
        return Ability(
            id=key,
            name=titled(skill.name, key),
            kind="skill",
            text=skill.text,
            attack=attack,
            effects=() if attack else self.effects(path, skill.effects),
            aimed=is_aimed(attack),
            cooldown=skill.cooldown,
            timing=skill.at,
            every=skill.every or 0,
            on_demand=skill.on_demand,
            conditions=self.only_if(path, skill.condition),
        )

    def abilities(self, path: Path, gear: models.Grants, color: Color) -> list[Ability]:
        found = []
        for key, named in gear.attacks.items():
            attack = self.attack(
                (*path, "attacks", key), key, named, named.color or color, named.damage, named.tell
            )
            found.append(
                Ability(
                    key, attack.name, "attack", named.text, attack,
                    aimed=is_aimed(attack), wind_up=named.wind_up, cooldown=named.cooldown,
                    conditions=self.only_if((*path, "attacks", key), named.condition),
                )
            )  # fmt: skip
        for key, move in gear.moves.items():
            effects = self.effects((*path, "moves", key), move.effects)
            name = titled(move.name, key)
            impact = Attack(name, move.color, move.impact, tell=move.tell) if move.impact else None
            found.append(
                Ability(
                    key, name, "move", move.text, effects=effects,
                    aimed=True, cooldown=move.cooldown, distance=move.distance, leap=move.leap,
                    impact=impact, recoil=move.recoil,
                    conditions=self.only_if((*path, "moves", key), move.condition),
                )
            )  # fmt: skip
        found += self.skills(path, gear.skills, color)
        for ability in found:
            if not is_orderable(ability.id):
                self.flag(
                    (*path, f"{ability.kind}s", ability.id), "ends like a direction or a count; use hyphens"
                )
        return found


def is_aimed(attack: Attack | None) -> bool:
    return attack is not None and _is_aimed(attack.reach)


@lru_cache(maxsize=64)
def _is_aimed(reach: Reach) -> bool:
    offsets = set(reach.offsets)
    return reach.shape in LINES or offsets != {(right, -ahead) for ahead, right in offsets}


def _rows_of(drawing: str) -> list[str]:
    return [row for line in drawing.lower().splitlines() if (row := "".join(line.split()))]


def drawn_offsets(drawing: str) -> Offsets:
    """Where each x is, from the first @."""
    signs = [(x, y, sign) for y, row in enumerate(_rows_of(drawing)) for x, sign in enumerate(row)]
    across, down = next((x, y) for x, y, sign in signs if sign == "@")
    return tuple(sorted((down - y, x - across) for x, y, sign in signs if sign == "x"))


def _drawn(drawing: str) -> Offsets:
    """Empty if it is badly drawn."""
    rows = _rows_of(drawing)
    signs = "".join(rows)
    if signs.count("@") != 1 or not set(signs) <= set("@x.") or max(len(rows), *map(len, rows)) > MAX_DRAWN:
        return ()
    return drawn_offsets(drawing)
