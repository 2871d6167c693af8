"""A hero's turn, as the AI drafts it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from components.grid import FLOOR, Action, Color, Plan, Size, Square
from game.ai.zobo.ground import NOWHERE, DistanceField
from game.ai.zobo.heroes.attack_values import AttackValues
from game.ai.zobo.heroes.beam_search import BeamSearch, PlayStyle
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.heroes.planned_damage import first_breach, urgencies
from game.ai.zobo.paths import exits, obstacles, way_to
from game.ai.zobo.sights import firing_squares
from game.ai.zobo.worth import loss_per_point, useful_skills
from systems.core.pauses import may_pause
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body, with_sign
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.walking import track

# The worth of a point of SP given back to an insane ally, against a point of damage.
CURING = 3.0
# What each move still to go costs, when closing in and when running for an exit.
HASTE, FLIGHT = 1.5, 8.0
# The worth of a point of damage to debris in the way, for each point of haste.
DIGGING = 0.3
# The chance that the turn lasts through a step in which nobody is known to act.
GAP_WITH_HELP, GAP_ALONE = 0.3, 0.1
# What a point of harm costs against a point of damage dealt: when unhurt, and how much more near death.
CAUTION, FRAILTY = 0.65, 0.5
Body = tuple[Square, Size]


@dataclass(frozen=True)
class HeroStyle:
    """How a draft for `hard` differs from the plan that `normal` would make."""

    # Multiplies its caution.
    care: float = 1
    # By monster: what multiplies the worth of hitting it.
    priorities: tuple[tuple[str, float], ...] = ()
    # Stands in for its own guess at the turn.
    make_outlook: Callable[[GridObservation, GridUnit], Outlook] | None = None
    # How many partial plans it keeps, and how far chance shakes the worth of each square to end on.
    width: int = 6
    noise: float = 2

    def outlook(self, seen: GridObservation, hero: GridUnit, smart: bool) -> Outlook:
        if self.make_outlook:
            return self.make_outlook(seen, hero)
        return Outlook(seen, hero, reads_tells=smart, guesses=smart)


EVEN = HeroStyle()


def plan_hero(
    seen: GridObservation, hero: GridUnit, rng: Random, smart: bool, hero_style: HeroStyle = EVEN
) -> Plan:
    may_pause()
    outlook = hero_style.outlook(seen, hero, smart)
    doors = exits(seen.rows)
    fleeing = seen.rules.goal == "escape" or (smart and _is_hopeless(outlook))
    fleeing = fleeing and hero.at in way_to(outlook.ground, hero, doors)
    steps, values = _search(outlook, rng, smart, fleeing, hero_style, ())
    if smart and (broken := first_breach(outlook, values, steps)):
        count, square = broken
        seen = replace(seen, terrain=replace(seen.terrain, rows=with_sign(seen.rows, square, FLOOR)))
        outlook = hero_style.outlook(seen, hero, smart)
        steps, _ = _search(outlook, rng, smart, fleeing, hero_style, steps[:count])
    ends = {name: way[-1] for name, way in outlook.tracks.items()}
    ends[hero.id] = track(seen.rows, hero, steps)[-1]
    engaged = any(action.kind in ("attack", "flurry") for action in steps)
    skills = useful_skills(seen, hero, lambda unit: ends.get(unit.id, unit.at), engaged) if smart else ()
    return Plan(steps, skills, fleeing and ends[hero.id] in doors)


def _search(
    outlook: Outlook,
    rng: Random,
    smart: bool,
    fleeing: bool,
    hero_style: HeroStyle,
    prefix: tuple[Action, ...],
) -> tuple[tuple[Action, ...], AttackValues]:
    seen, hero = outlook.observation, outlook.hero
    known = (a for a in hero.sheet.abilities if smart or a.tier)
    unready = waits(hero, seen.turn)
    ready = tuple(a for a in known if a.kind != "skill" and a.id not in unready)
    values = AttackValues(outlook, {})
    urgency = urgencies(outlook, values) if smart else {monster.id: 1.0 for monster in outlook.monsters}
    urgency.update(
        {name: urgency[name] * priority for name, priority in hero_style.priorities if name in urgency}
    )
    if fleeing:
        urgency = {name: value / 3 for name, value in urgency.items()}
    values.worth = _worth(outlook, urgency, hero.sheet.weapon.attack.color, cures=smart)
    values.worth_in = {
        a.attack.color: _worth(outlook, urgency, a.attack.color, True) for a in ready if a.attack
    }
    if fleeing:
        field = way_to(outlook.ground, hero, exits(seen.rows))
    else:
        field = way_to_strike(outlook, _goals(outlook, values))
    haste = FLIGHT if fleeing else HASTE
    start = track(seen.rows, hero, prefix)[-1]
    values.worth.update(dict.fromkeys(in_the_way(outlook, start, field), DIGGING * haste))
    frailty = 1 - min(hero.hp / hero.max_hp, 1 if hero.sp is None else hero.sp / hero.max_sp)
    # Caution wears off, so that two careful sides cannot circle each other for ever.
    caution = (CAUTION + FRAILTY * frailty) / (1 + max(0, seen.turn - 6) / 3)
    helped = any(ally.plan is None and ally.state == "ok" for ally in outlook.allies)
    style = PlayStyle(
        field,
        haste,
        caution=caution * hero_style.care if smart else 0,
        width=hero_style.width if smart else 5,
        survives_a_gap=(GAP_WITH_HELP if helped else GAP_ALONE) if smart else 0.9,
        noise=hero_style.noise if smart else 6,
        teamwork=smart,
        abilities=ready,
        exits=exits(seen.rows) if fleeing else frozenset(),
    )
    return BeamSearch(outlook, values, style, rng).search(prefix), values


def _worth(
    outlook: Outlook, urgency: Mapping[str, float], color: Color, cures: bool
) -> dict[str | Square, float]:
    worth: dict[str | Square, float] = {
        monster.id: urgency[monster.id]
        * loss_per_point(outlook.observation.rules, outlook.hero, monster, color)
        for monster in outlook.monsters
    }
    if cures and color == "white":
        worth.update({ally.id: CURING for ally in outlook.allies if ally.state == "insane"})
    return worth


def final_body(outlook: Outlook, unit: GridUnit) -> Body:
    return outlook.tracks[unit.id][-1], unit.sheet.size


def _goals(outlook: Outlook, values: AttackValues) -> list[Body]:
    """Whom to walk towards: an ally to cure, else the monsters that the weapon hurts."""
    wanted = [p for p in (*outlook.allies, *outlook.monsters) if values.worth.get(p.id, 0) > 0]
    patients = [unit for unit in wanted if unit.side == "player"]
    patients = [p for p in patients if outlook.hero.at in outlook.ground.distances(frozenset(p.squares))]
    threats = [unit for unit in wanted if unit.side == "enemy" and unit.state == "ok"]
    return [final_body(outlook, unit) for unit in patients or threats or outlook.monsters]


def way_to_strike(outlook: Outlook, bodies: list[Body]) -> DistanceField:
    """How far each square is from one that has a target in reach."""
    ground, hero = outlook.ground, outlook.hero
    sights = [firing_squares(ground.rows, size, hero.sheet.weapon.attack.reach)[at] for at, size in bodies]
    goals = (NOWHERE.union(*sights) & ground.open).difference(outlook.standing(outlook.settled)[0])
    for squares in goals - ground.hazards, goals:
        if hero.at in (field := ground.distances(squares)):
            return field
    # No open square has it in reach, so the way there has to be dug.
    targets = frozenset(square for at, size in bodies for square in body(at, size))
    return way_to(ground, hero, targets)


def in_the_way(outlook: Outlook, start: Square, field: DistanceField) -> list[str | Square]:
    """What the hero has to break next: debris by square, or a thing by id."""
    squares = obstacles(outlook.hero, start, field)
    return [next((thing.id for thing in outlook.things if at in thing.squares), at) for at in squares]


def _is_hopeless(outlook: Outlook) -> bool:
    """True for the last sane hero, if badly hurt and far from winning, or unable to hurt anything."""
    hero, weapon = outlook.hero, outlook.hero.sheet.weapon
    if not outlook.monsters or any(ally.state == "ok" and not ally.identity.npc for ally in outlook.allies):
        return False
    if all(
        loss_per_point(outlook.observation.rules, hero, monster, weapon.attack.color) <= 0
        for monster in outlook.monsters
    ):
        return True
    a_turn = weapon.attack.damage * hero.sheet.max_attacks / (1 + weapon.wind_up[0])
    return hero.hp * 4 <= hero.max_hp and sum(monster.hp for monster in outlook.monsters) > 3 * a_turn
