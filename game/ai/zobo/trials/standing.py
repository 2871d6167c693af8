"""How well a side stands in a world, in HP."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from components.effects import Passive
from components.grid import GridSheet, Square, Terrain
from components.objectives import Goal
from components.units import ON_FIELD, Side
from game.ai.objectives import goal_worth
from game.ai.zobo.paths import distances
from systems.core.world import World
from systems.effects.passives import active
from systems.objectives.conditions import AfterTurn
from systems.objectives.judging import objectives_of
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import DIRECTIONS, Rows, ahead, tile, walking_distances
from systems.zobo.terrain import hazards, tile_at

# To the heroes. A draw is nearer to a loss, and so is running from a fight that they came to win.
ENDINGS = {"player": 400.0, "draw": -150.0, "escaped": -200.0, "enemy": -400.0}
# What a unit is worth for standing at all, beside its HP and two turns of the harm that it can do.
ALIVE = {"player": 40.0, "enemy": 6.0}
# What a point of a side's own HP is worth to it, against one of its foes'. The heroes' care wears off.
CARE = {"player": 0.8, "enemy": 0.5}
PATIENCE = 6
# In a fight that is won some other way, a monster is worth this many turns of its harm, and a little besides.
TURNS_OF_HARM, BESIDES = 4, 0.05
# How much an ally counts who has yet to plan, and so stands still in a trial.
UNPLANNED = 0.25
AURA_TURNS = 2
# The most that a shield multiplies the HP behind it by.
MOST_TOUGH = 6.0
# What a square of the way between the sides is worth, and how many squares a way that must be dug adds.
A_SQUARE, DUG, NO_WAY = 2.0, 12, 40

# The share of its worth that a foe counts for, if a trial has spawned it.
NEWCOMER = 0.02
# A spawned unit's sheet, HP and side.
Newcomer = tuple[GridSheet, int, Side]


class PositionWorth(NamedTuple):
    """Each part is to the side that is choosing."""

    # Its units; its foes, the goals and the way to them; and the end of the fight.
    own: float
    progress: float
    ending: float

    @property
    def total(self) -> float:
        return self.own + self.progress + self.ending


@lru_cache(maxsize=512)
def threat(sheet: GridSheet) -> float:
    """About the damage that a unit lands in a turn."""
    attacks = [sheet.weapon.attack, *(ability.attack for ability in sheet.abilities if ability.attack)]
    swings = min(sheet.max_attacks, sheet.actions / 2) / (1 + sheet.weapon.wind_up[0])
    return 0.5 * swings * max(attack.damage for attack in attacks)


@lru_cache(maxsize=1024)
def worth_a_turn(passive: Passive, sheet: GridSheet) -> float:
    """What a status does for its holder in a turn."""
    share = passive.actions / max(1, sheet.actions) - (1 if passive.stuns else 0.3 if passive.holds else 0)
    fired = fsum(
        effect.worth() * effect.chance / 100 * (1 if _is_for_own_side(passive, effect.on) else -1)
        for effect in passive.effects
    )
    guard = 8 * (1 - passive.taken[0] / passive.taken[1] + passive.reflects / 100)
    return max(-1, share) * max(4, threat(sheet)) + 2 * passive.dealt + guard + fired / passive.every


def _is_for_own_side(passive: Passive, on: str) -> bool:
    return on in ("self", "allies", "others") or (on == "target" and passive.when not in ("hit", "hurt"))


@lru_cache(maxsize=512)
def _auras(passives: tuple[Passive, ...], sheet: GridSheet) -> float:
    """What a unit's passives will do for its side in the turns to come, as by healing or spawning."""
    each_turn = [
        passive for passive in passives if passive.when in ("turn-start", "turn-end") and not passive.once
    ]
    return AURA_TURNS * fsum([max(0, worth_a_turn(passive, sheet)) for passive in each_turn])


def _toughness(unit: GridUnit) -> float:
    """What its passives with conditions multiply its HP by now, so that lifting a shield is progress."""
    found = 1.0
    for passive in active(unit):
        if passive.conditions:
            found *= passive.taken[1] / max(passive.taken[0], passive.taken[1] / MOST_TOUGH)
    return min(MOST_TOUGH, found)


def worth_of(unit: GridUnit) -> float:
    """To its own side."""
    state = unit.presence.state
    if state == "dead":
        return 0
    life = float(unit.health.hp)
    if unit.sanity and state != "insane":
        life += 0.5 * unit.sanity.sp
    worth = (
        ALIVE[unit.side] + 2 * threat(unit.sheet) + unit.ready.charges * unit.sheet.weapon.attack.damage / 4
    )
    if unit.passives.own:
        life *= _toughness(unit)
        worth += _auras(unit.passives.own, unit.sheet)
    for applied in unit.passives.statuses:
        worth += min(3, applied.turns) * worth_a_turn(applied.status.passive, unit.sheet)
    if state == "insane":
        return 0.3 * worth + 0.5 * life + (unit.sanity.sp if unit.sanity else 0)
    return max(1, worth + life)


def _stranding(terrain: Terrain, unit: GridUnit) -> float:
    """What a tile that the unit cannot walk off will do to it in the turns to come."""
    ground = tile_at(terrain, unit.at)
    ways = (tile(terrain.rows, ahead(unit.at, direction)) for direction in DIRECTIONS)
    if not ground or unit.sheet.flies or any(way in unit.sheet.footing for way in ways):
        return 0
    each_turn = (passive for passive in ground.passives if passive.when == "turn-end")
    return AURA_TURNS * min(0, fsum([worth_a_turn(passive, unit.sheet) for passive in each_turn]))


def is_a_wait(goals: Iterable[Goal]) -> bool:
    """Whether the heroes can win by lasting, so that they have no reason to take risks."""
    return any(
        isinstance(each, AfterTurn) for goal in goals if goal.kind == "win" for each in goal.conditions
    )


class Judge:
    """For one unit's decision. It measures ways from where everyone stood as the turn began."""

    def __init__(self, world: World, unit: GridUnit, unplanned: set[str]) -> None:
        self._world, self._side, board = world, unit.side, world.index(Board)
        objectives = world.index(objectives_of)
        wins = [goal for goal in objectives.goals if goal.kind == "win"] if objectives else []
        self._flees = board.rules.goal == "escape"
        self._has_goals = bool(objectives and objectives.goals)
        self._is_beside_the_point = bool(wins) or self._flees
        self._weights = {"player": 1.0, "enemy": 1.0, "neutral": 0.0}
        care = CARE[unit.side] / (1 + max(0, board.clock.turn - PATIENCE) / 3)
        self._weights[unit.side] = 1.0 if unit.side == "player" and is_a_wait(wins) else care
        self._unplanned = unplanned
        self._first_forms = {each.id: (each.sheet, each.passives.own) for each in board.units}
        self._from = unit.at
        foes = [other for other in board.present() if other.side not in (unit.side, "neutral")]
        self._foes = frozenset() if wins else frozenset(at for foe in foes for at in foe.squares)
        self._ways: dict[Rows, float] = {}

    def standing(self, coming: Sequence[Newcomer]) -> PositionWorth:
        """`coming` is those about to be spawned. The world is fit only to be rewound after this."""
        world, side, weights = self._world, self._side, self._weights
        board = world.index(Board)
        own = foes = 0.0
        harms = hazards(board.terrain)
        for unit in board.units:
            if unit.id not in self._first_forms:
                # A wave or a split must come some time, so it is little reason to hold back, and no setback.
                coming = [*coming, (unit.sheet, unit.hp, unit.side)] if unit.present else coming
                unit.presence.state = "waiting"
            elif weight := weights[unit.side]:
                if unit.phases:
                    # Nor is a boss's next form.
                    sheet, passives = self._first_forms[unit.id]
                    unit = replace(unit, sheet=sheet, passives=replace(unit.passives, own=passives))
                worth = weight * worth_of(unit)
                if harms and unit.at in harms and unit.present:
                    worth += weight * _stranding(board.terrain, unit)
                if self._is_beside_the_point and unit.side == "enemy" != side:
                    worth *= min(1, BESIDES + TURNS_OF_HARM * threat(unit.sheet) / unit.max_hp)
                if unit.presence.state not in ON_FIELD:
                    worth *= self._absent_share(unit)
                if unit.side != side:
                    foes += worth
                else:
                    own += UNPLANNED * worth if unit.id in self._unplanned else worth
        for sheet, hp, its_side in coming:
            worth = ALIVE["enemy"] + hp + 2 * threat(sheet)
            foes += (
                0
                if its_side == "neutral"
                else -worth
                if its_side == side
                else NEWCOMER * weights[side] * worth
            )
        winner = world.flow.winner
        ending = ENDINGS["player" if winner == "escaped" and self._flees else winner] if winner else 0.0
        goals = goal_worth(world) if self._has_goals else 0.0
        sign = 1 if side == "player" else -1
        return PositionWorth(own, sign * goals - foes - self._way(board.terrain.rows), sign * ending)

    def _absent_share(self, unit: GridUnit) -> float:
        if unit.presence.state != "escaped":
            return 1
        if unit.side == "enemy":
            return 0 if self._side == "player" else 1
        return 1.5 if self._flees else 1 if self._has_goals else 0.3

    def _way(self, rows: Rows) -> float:
        """So that opening a door is worth something."""
        if self._foes and rows not in self._ways:
            self._ways[rows] = A_SQUARE * way_length(rows, self._from, self._foes)
        return self._ways.get(rows, 0)


def way_length(rows: Rows, start: Square, goals: frozenset[Square]) -> int:
    if (moves := walking_distances(rows, tuple(sorted(goals))).get(start)) is not None:
        return moves
    return DUG + distances(rows, (1, 1), goals).get(start, NO_WAY)
