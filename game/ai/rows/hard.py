"""The `hard` level: what the search needs to know of row battles."""

from collections.abc import Hashable, Sequence

from components.rows import LONG
from game.ai.amounts import clamp
from game.ai.rows.choice import choose
from game.ai.rows.ideas import ideas
from game.ai.rows.kits import means_of
from game.ai.rows.reach import AttackOption, Reach, attacks_of, reach_of
from game.ai.rows.statuses import each_blow, each_turn, over_time
from game.ai.search.guide import Guide, Idea
from game.ai.search.race import Force, Race
from game.battle import View
from systems.effects.passives import strongest, unmet
from systems.mechanics.morale import is_banned
from systems.rows.damage import DEFEND
from systems.rows.state import RowsState, RowsUnit

# A status whose condition does not hold now counts for this much.
_DORMANT = 0.3


class RowsGuide(Guide[RowsState]):
    choose = staticmethod(choose)
    RULES = "rows"
    STORES = (
        "attack status", "guard status", "lingering", "ward", "drive", "overdrive", "hero mp", "monster mp",
        "hero lp", "first hero lp", "monster lp", "quicks", "items", "combos", "momentum", "ammo",
        "healing", "hero", "sheltered", "morale", "finisher", "sp", "nerve",
    )  # fmt: skip
    # With Quicks and LP, a turn here takes twice as many answers as one in a bout.
    NODES = 1200
    SCATTER, TRUST = 0.4, 0.6
    LOOKS = (0, 1, 2, 3)

    def __init__(self) -> None:
        super().__init__()
        self._attacks: dict[Hashable, list[AttackOption]] = {}
        self._reaches: dict[Hashable, Reach] = {}
        # Each unit's reach in the position whose forces were last asked for.
        self._now: dict[str, Reach] = {}

    def ideas(self, view: View, seed: int) -> list[Idea]:
        return ideas(view, seed)

    def forces(self, state: RowsState) -> list[Force]:
        forces = []
        players, enemies = state.standing("player"), state.standing("enemy")
        for team, foes in ((players, enemies), (enemies, players)):
            fronted = any(foe.row.name == "front" for foe in foes)
            line = tuple([(foe.id, fronted and foe.row.name == "back") for foe in foes])
            # The insane strike friend and foe alike, and cannot keep a fight going.
            for unit in [each for each in team if each.presence.state != "insane"] if foes else ():
                key = (unit.id, unit.row.name, unit.reserves.mp, line)
                if key not in self._reaches:
                    # Trials may spawn units, and the same id on either side.
                    roster = tuple([other.id for other in state.units.values() if other.side != unit.side])
                    if (user := (unit.id, roster)) not in self._attacks:
                        self._attacks[user] = attacks_of(state, unit)
                    self._reaches[key] = reach_of(unit, self._attacks[user], dict(line))
                self._now[unit.id] = reach = self._reaches[key]
                forces.append(Force(unit.id, unit.side, unit.health.hp, reach.blows))
        return forces

    def stores(self, state: RowsState, force: Force, race: Race) -> Sequence[float]:
        unit, reach, turns = state.units[force.id], self._now[force.id], force.turns
        kit, reserves, stance, hero = unit.kit, unit.reserves, unit.stance, force.side == "player"
        waiting, lives = force.id not in state.markers.done, min(1.0, turns / 2)
        drive = overdrive = 0.0
        if gauge := unit.drive:
            to_fill = max(0, gauge.maximum - gauge.value) / 2
            drive = reach.overdrive * gauge.value / gauge.maximum * lives
            overdrive = reach.overdrive * clamp((turns - to_fill + 0.5) / 2)
        quicks = combos = momentum = healing = dearest = 0
        tokens = {t.kind for t in state.momentum.tokens if t.side == force.side and t.maker != force.id}
        for ability in kit.abilities:
            if ability.slot == "quick":
                quicks += ability.id not in reserves.quicked and (hero or reserves.lp > 0)
            elif ability.slot == "action" and ability.mp <= reserves.mp:
                dearest, healing = max(dearest, ability.mp), healing or ability.damage == "heal"
                if ability.combos and (ability.id not in reserves.comboed if hero else reserves.lp):
                    combos += hero
                    momentum = momentum or (waiting and any(kind in tokens for kind, _ in ability.combos))
        mp = _enough(reserves.mp, 2 * dearest * turns)
        lp = _enough(reserves.lp, (6 if hero else 2) * turns)
        guns = [weapon for weapon in kit.weapons if weapon.ammo]
        return (
            *self._statuses(unit, force, waiting),
            stance.bubble + (stance.barrier + (DEFEND if stance.defending else 0)) * min(1.0, 40 / force.hp),
            drive,
            overdrive,
            mp if hero else 0,
            0 if hero else 3 * mp,
            3 * lp if hero else 0,
            3 * min(3, reserves.lp) * lives if hero else 0,
            0 if hero else 3 * lp,
            6 * quicks * lives,
            8 * len(reserves.items) * lives,
            4 * _enough(combos, turns),
            5 if momentum else 0,
            -force.blow * clamp((turns - sum(reserves.ammo)) / 2 + 0.3) if guns else 0.0,
            5 * turns if healing else 0,
            force.blow * turns / 4 if hero else 0,
            (race.blow if state.is_sheltered(unit) else 0) * lives / 2,
            *_morale(unit, force, reach, state.markers.round + (not waiting)),
            *_sanity(unit),
        )

    def _statuses(self, unit: RowsUnit, force: Force, waiting: bool) -> tuple[float, float, float]:
        attack = guard = lingering = 0.0
        for status in strongest(unit) if unit.passives.statuses else ():
            long = any(a.turns == LONG and a.status.id == status.id for a in unit.passives.statuses)
            passive, turns = status.passive, force.turns if long else float(waiting)
            share = _DORMANT if passive.conditions and unmet(unit, passive.conditions) else 1.0
            attack += share * each_turn(passive, means_of(unit.kit, unit.reserves.mp)) * turns
            guard += share * each_blow(passive) * (min(force.hp / 20, 1.5 * turns) if long else 0.5)
            lingering -= share * min(force.hp, over_time(passive) * turns)
        return attack, guard, lingering


def _morale(unit: RowsUnit, force: Force, reach: Reach, next_round: int) -> tuple[float, float]:
    """How near a borrowed bar is to opening a Finisher, at either end, and whether it has."""
    if (morale := unit.morale) is None:
        return 0.0, 0.0
    near = 1.0 if morale.may_answer else min(1.0, abs(morale.value) / reach.threshold)
    ready = near == 1 and not is_banned(morale, next_round)
    return reach.finisher * near * clamp(force.turns / 2), reach.finisher * force.acts if ready else 0.0


def _sanity(unit: RowsUnit) -> tuple[float, float]:
    """Its borrowed SP, and how much sooner than its HP that would run out."""
    return (unit.sanity.sp, min(0, unit.sanity.sp - unit.health.hp)) if unit.sanity else (0, 0)


def _enough(amount: float, need: float) -> float:
    """An amount that counts for less and less as it passes what there is a use for."""
    return amount * need / (amount + need) if amount else 0.0
