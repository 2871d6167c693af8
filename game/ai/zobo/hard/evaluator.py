"""How well a side stands between turns, from 0 to 1."""

from math import fsum, prod
from statistics import fmean

from msgspec.structs import replace

from components.flow import Winner
from components.grid import Attack, Color
from components.units import Side
from game.ai.zobo.ground import FAR
from game.ai.zobo.paths import distances, exits, nearby
from game.ai.zobo.worth import hit_worth, loss_per_point
from game.registry import MECHANICS
from systems.core.units import rival
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits

ENDINGS: dict[Winner | None, float] = {"player": 1.0, "draw": 0.5, "enemy": 0.0}
# What an escape is worth to heroes who came to win.
FLED = 0.25
# The gain toward the goals, in HP, that counts as half of all that could be gained.
GOAL_SCALE = 80
# A unit's strength is harm dealt × turns lasted, to this power: under 1, so that a kill beats a spread.
FOCUS = 0.6
# How sharply a lead in strength turns into wins.
SHARPNESS = 3.0
# The share of a monster's attacks that land, told and untold, against a hero's.
TOLD, UNTOLD = 0.2, 0.6
# What a unit is worth while insane: a hero can be cured.
INSANE: dict[Side, float] = {"player": 0.25, "enemy": 0.05}
# Shares of a unit's strength: for a stored charge, for each turn of a cooldown, and for each square that
# it stands beyond its reach.
CHARGE, COOLING, DISTANCE = 0.02, 0.004, 0.006
# From this turn on, distance costs more and more, so that two careful sides still finish.
PATIENCE = 6
# The chance that a runner in full health gets through one more square.
PER_SQUARE = 0.93
# The most foes that a unit is measured against.
WATCHED = 6


class Evaluator:
    """Weighs later pictures of a fight. What each unit can do is worked out once, from this one."""

    def __init__(self, seen: GridObservation) -> None:
        self._rules = seen.rules
        self._lent_factors = [worth for name in seen.rules.mix if (worth := MECHANICS[name].worth)]
        self._power: dict[str, float] = {}
        self._softness: dict[str, float] = {}
        # The share of the harm coming to a unit that falls on its SP.
        self._mental: dict[str, float] = {}
        self._measure_new(seen)

    def _measure_new(self, seen: GridObservation) -> None:
        """A trial may have spawned units."""
        for unit in seen.units.values():
            if unit.id not in self._power:
                foes = [p for p in seen.on_field() if p.side == rival(unit.side)]
                self._measure(unit, [_unmarked(foe) for foe in nearby(foes, unit.at, WATCHED)])

    def _measure(self, unit: GridUnit, foes: list[GridUnit]) -> None:
        unit = _unmarked(unit)
        own = _attacks(unit)
        self._power[unit.id] = max(
            1.0,
            fsum(times * max(0, hit_worth(self._rules, unit, foe, a)) for foe in foes for a, times in own)
            / (len(foes) or 1),
        )
        coming: list[tuple[Color, float, float]] = [
            (
                attack.color,
                times * attack.damage,
                max(0, loss_per_point(self._rules, foe, unit, attack.color)),
            )
            for foe in foes
            for attack, times in _attacks(foe)
        ]
        harm = fsum(damage * factor for _, damage, factor in coming)
        self._softness[unit.id] = max(0.1, harm / (fsum(damage for _, damage, _ in coming) or 1))
        shares = {"white": 1.0, "black": 0.5}
        self._mental[unit.id] = fsum(d * f * shares.get(color, 0) for color, d, f in coming) / (harm or 1)

    def score(self, seen: GridObservation, winner: Winner | None, side: Side, gain: float = 0) -> float:
        """`gain` is how much nearer the heroes have come to their goals, in HP."""
        self._measure_new(seen)
        fled = any(unit.state == "escaped" and unit.side == "player" for unit in seen.units.values())
        if winner in ENDINGS:
            heroes = ENDINGS[winner]
        elif seen.rules.goal == "escape":
            chances = _ways_out(seen)
            # One hero out is enough, but more are better.
            heroes = 0.9 + fmean(chances) / 10 if fled else 0.7 * (1 - prod(1 - chance for chance in chances))
            heroes += 0 if fled else 0.2 * self._fighting(seen, side, urge=0)
        else:
            urge = DISTANCE * (1 + max(0, seen.turn - PATIENCE))
            heroes = 0 if winner else self._fighting(seen, side, urge)
            if fled:
                heroes += FLED * (1 - heroes)
        if seen.objectives.goals and not winner:
            heroes = (heroes + 0.5 + 0.5 * gain / (abs(gain) + GOAL_SCALE)) / 2
        return heroes if side == "player" else 1 - heroes

    def _fighting(self, seen: GridObservation, side: Side, urge: float) -> float:
        """The heroes' chance in a fight to the end. Only the side that is choosing minds the distance."""
        strength = {"player": 1e-6, "enemy": 1e-6}
        foes = frozenset(unit.at for unit in seen.on_field() if unit.side == rival(side))
        for unit in seen.units.values():
            if unit.state in ("dead", "escaped") or unit.side == "neutral":
                continue
            value = self._strength(unit, seen.turn)
            if unit.side == side and unit.state == "ok":
                apart = distances(seen.rows, unit.sheet.size, foes).get(unit.at, 0)
                value /= 1 + urge * max(0, apart - unit.sheet.weapon.attack.reach.range - 1)
            strength[unit.side] += value
        return float(1 / (1 + (strength["enemy"] / strength["player"]) ** SHARPNESS))

    def _strength(self, unit: GridUnit, turn: int) -> float:
        life = float(unit.hp)
        if unit.sp is not None and unit.state != "insane":
            # It lasts about as long as the bar that runs out first.
            mental = min(0.9, max(0.1, self._mental[unit.id]))
            life = (((1 - mental) / max(1, unit.hp)) ** 2 + (mental / max(1, unit.sp)) ** 2) ** -0.5
        value: float = (self._power[unit.id] * life / self._softness[unit.id]) ** FOCUS
        if unit.state == "insane":
            return value * (INSANE[unit.side] + 0.3 * (unit.sp or 0) / unit.max_sp)
        for factor in self._lent_factors:
            value *= factor(unit)
        return value * (1 + CHARGE * unit.charges) / (1 + COOLING * sum(waits(unit, turn).values()))


def _unmarked(unit: GridUnit) -> GridUnit:
    """Without its statuses, which say little about later turns."""
    return replace(unit, passives=replace(unit.passives, statuses=())) if unit.statuses else unit


def _attacks(unit: GridUnit) -> list[tuple[Attack, float]]:
    """Each attack, and how many times it should land in a turn."""
    sheet, weapon = unit.sheet, unit.sheet.weapon
    swings = min(sheet.max_attacks, sheet.actions * 0.6) / (1 + weapon.wind_up[0])
    if unit.side == "player":
        return [(weapon.attack, swings)]
    named = {a.id: a.attack for a in sheet.abilities if a.attack and not a.tier} | {"attack": weapon.attack}
    beats = sheet.habit.pattern
    times = [(named[name], 1 / len(beats)) for beat in beats for name in beat if name in named]
    times = times or [(attack, swings / len(named)) for attack in named.values()]
    return [(attack, count * (TOLD if attack.tell else UNTOLD)) for attack, count in times]


def _ways_out(seen: GridObservation) -> list[float]:
    """About the chance that each hero gets out."""
    field = distances(seen.rows, (1, 1), exits(seen.rows))
    return [
        PER_SQUARE ** (field.get(hero.at, FAR) + 1) * (hero.hp / hero.max_hp) ** 0.5
        if hero.state == "ok"
        else float(hero.state == "escaped")
        for hero in seen.units.values()
        if hero.side == "player"
    ]
