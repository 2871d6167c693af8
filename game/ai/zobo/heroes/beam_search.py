"""Searches a hero's turn step by step, keeping the most promising partial plans."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass
from functools import cache
from math import inf
from operator import itemgetter
from random import Random

from components.grid import Ability, Action, Attack, Direction, Square
from game.ai.zobo.ground import DETOUR, DistanceField, dashes
from game.ai.zobo.heroes.attack_values import AimTable, AttackValues
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.worth import LINGERING, SIDE_EFFECT
from systems.core.pauses import may_pause
from systems.zobo.legality import left, max_charges
from systems.zobo.moving_effects import Shove
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.swings import charge_bonus, charges_after
from systems.zobo.walking import track

# Small costs that break ties: of any step, of a move, and of a move that then has to cool down.
EFFORT, WALKING, SPECIAL_MOVE = 0.02, 0.01, 0.5
# The worth of holding the turn open for an ally, and the cost of ending on an ally's square.
COVERING, CROWDING = 3.0, 1.5
ESCAPING = 40.0
# The share of the hits after an ally's that find momentum still waiting.
COMBOS = 0.6
# The share of the best hit that a swing from some other square is hoped to be worth; and of a stored charge.
HOPE, CHARGE_HOPE = 0.65, 0.9
Steps = tuple[Action, ...]
# A partial plan. It is a plain tuple because a turn makes hundreds: its promise, its value and its steps;
# then its state: the square, the chance that the turn is still running, the actions, moves and attack
# actions left, the charges, and the abilities used.
Node = tuple[float, float, Steps, Square, float, int, int, int, int, tuple[str, ...]]


@dataclass
class PlayStyle:
    # How many moves a square is from where the hero wants to be, and what each of those costs.
    distance: DistanceField
    haste: float
    caution: float
    width: int
    # The chance that the turn lasts through a step in which nobody is known to act.
    survives_a_gap: float
    # The share of a stored charge's damage that counts this turn, and the cost of a Delay.
    thrift: float = 0.25
    impatience: float = 0.25
    noise: float = 0
    teamwork: bool = False
    # Whether it also follows up the partial plans that look hopeless.
    thorough: bool = False
    abilities: tuple[Ability, ...] = ()
    # The squares from which the hero will leave the fight.
    exits: frozenset[Square] = frozenset()


@cache
def _swing(direction: Direction, hits: int) -> Action:
    return Action("flurry" if hits > 1 else "attack", direction, hits)


class _Rests(dict[Square, float]):
    """What it is worth to end the turn on each square, filled in as it is asked."""

    def __init__(
        self, style: PlayStyle, rng: Random, crowds: Mapping[Square, Sized], hazards: set[Square]
    ) -> None:
        self._style, self._rng, self._crowds, self._hazards = style, rng, crowds, hazards

    def __missing__(self, at: Square) -> float:
        style = self._style
        worth = self._rng.random() * style.noise - style.distance[at] * style.haste
        if at in self._crowds:
            worth -= len(self._crowds[at]) * CROWDING
        if at in style.exits:
            worth += ESCAPING
        if at in self._hazards:
            worth -= style.haste * (0.5 if style.distance[at] > DETOUR else LINGERING)
        self[at] = worth
        return worth


class BeamSearch:
    def __init__(self, outlook: Outlook, values: AttackValues, style: PlayStyle, rng: Random) -> None:
        self._outlook, self._values, self._style = outlook, values, style
        self._hero = outlook.hero
        self._sheet, self._weapon = self._hero.sheet, self._hero.sheet.weapon
        self._special_moves = [ability for ability in style.abilities if ability.kind == "move"]
        self._named_attacks = [ability for ability in style.abilities if ability.kind == "attack"]
        # The most damage that an attack action deals, and what that is worth on the best target.
        damage, weapon = self._weapon.attack.damage, self._weapon
        self._per_swing = max((damage + charge_bonus(weapon, n)) / (1 + n) for n in weapon.wind_up)
        self._per_action = self._per_swing * max((0, *values.worth.values()))
        self._max_charges = max_charges(self._sheet) if style.abilities else self._weapon.wind_up[1]
        self._gaps = outlook.gaps_in_allies_plans() if style.teamwork else set()
        self._crowds = outlook.standing(outlook.settled)[1] if style.teamwork else {}
        self._tables: dict[tuple[int, int], AimTable] = {}
        self._rests = _Rests(style, rng, self._crowds, outlook.ground.hazards)

    def search(self, prefix: Steps = ()) -> Steps:
        """The best steps that begin with `prefix`."""
        hero, style, step = self._hero, self._style, len(prefix)
        actions, moves, attacks = left(self._sheet, prefix)
        at = track(self._outlook.observation.rows, hero, prefix)[-1]
        charges = charges_after(self._sheet, hero.charges, prefix)
        used = tuple(action.ability for action in prefix if action.ability)
        nodes: list[Node] = [
            (0, 0, prefix, at, 1, actions, 0 if hero.held else moves, attacks, charges, used)
        ]
        best = self._ending(at, charges) - style.caution * self._outlook.danger_after(step).get(at, 0)
        chosen, slack = prefix, self._slack()
        while nodes:
            step += 1
            children, nodes, states = self._children(nodes, step, best - slack), [], set()
            later = self._outlook.danger_after(step)
            children.sort(key=itemgetter(0), reverse=True)
            for child in children:
                if (state := child[3:]) in states:
                    continue
                states.add(state)
                promise, value, steps, at, _, actions, _, _, charges, _ = child
                if steps[-1] is not DELAY:
                    value += self._ending(at, charges) - style.caution * later.get(at, 0)
                    if value > best:
                        best, chosen = value, steps
                if actions > 0 and promise > best - slack:
                    nodes.append(child)
                if len(states) == style.width:
                    break
        return chosen

    def _slack(self) -> float:
        """How much a plan may gain that its promise leaves out."""
        style, slack = self._style, self._style.noise / 2 + COVERING * len(self._gaps)
        for named in self._named_attacks:
            if attack := named.attack:
                worths = self._values.worth_in.get(attack.color, self._values.worth).values()
                slack += (attack.damage + SIDE_EFFECT * len(attack.effects)) * max(worths, default=0)
        return inf if style.thorough else slack + (ESCAPING if style.exits else 0)

    def _children(self, nodes: list[Node], step: int, floor: float) -> list[Node]:
        may_pause()
        outlook, style, weapon, ground = self._outlook, self._style, self._weapon, self._outlook.ground
        field, haste, per_action, hazards = style.distance, style.haste, self._per_action, ground.hazards
        monsters, blocked = outlook.standing(step)[0], outlook.blocked(step)
        danger, later = outlook.danger.get(step, {}), outlook.danger_after(step)
        aims, may_wait = self._aims(step, weapon.attack), step <= outlook.horizon
        survives = 1 if step in outlook.open_steps else style.survives_a_gap
        covering = COVERING if step in self._gaps else 0
        # Other things equal, walk first. Attack soon, too: the target has had less time to move or strike.
        walking, promptness = WALKING * (1 + step / 20), 1 - step / 500
        combo, since = self._sheet.combo, self._values.combo_from
        bonus = combo.damage * COMBOS if combo and since and step >= since else 0
        aims_next, per_swing = self._aims(step + 1, weapon.attack), self._per_swing
        children: list[Node] = []
        closing, rests = 0.7 * haste, self._rests

        def add(
            value: float, action: Action, at: Square, distance: int, live: float,
            actions: int, moves: int, attacks: int, charges: int, used: tuple[str, ...],
        ) -> None:  # fmt: skip
            # Its promise is the value so far, and a hopeful guess at what the remaining actions can add.
            if not (attacks and distance < actions and distance <= moves):
                walk = moves if moves < actions else actions
                hope = charges * 0.3 * per_action + closing * (distance if distance < walk else walk)
                if not walk and at in later:
                    hope -= style.caution * later[at]
            elif distance:
                swings = attacks if attacks < actions - distance else actions - distance
                hope = (swings * HOPE + charges * CHARGE_HOPE) * per_action + closing * distance
            else:
                # It can stay and take what comes, or move on.
                swings, aim = attacks if attacks < actions else actions, aims_next[at]
                hope = (swings + charges * CHARGE_HOPE) * aim[0] * per_swing if aim else 0
                if at in later:
                    hope -= style.caution * later[at]
                if moves or not aim:
                    swings = attacks if attacks < actions else actions - 1
                    if (elsewhere := (swings * HOPE + charges * CHARGE_HOPE) * per_action) > hope:
                        hope = elsewhere
            if (promise := value + hope * live - distance * haste) > floor:
                steps = before + (action,)  # noqa: RUF005 (unpacking takes three times as long)
                children.append((promise, value, steps, at, live, actions, moves, attacks, charges, used))

        for node in nodes:
            _, value, before, at, live, actions, moves, attacks, charges, used = node
            caution, acting, shoved = style.caution * live, value - EFFORT + covering * live, at in monsters
            away = field[at]
            if moves > 0:
                # Nobody gets past a monster that walks straight at them.
                oncoming = outlook.standing(step - 1)[0] if shoved else ()
                ways, farthest = ground.moves[at], inf
                # With nothing to dodge, to get round or to look for, it is no use to walk away from the goal.
                if not (at in later or at in danger or at in hazards or covering or style.thorough) and (
                    blocked.isdisjoint(ways) if away else aims[at] and aims_next[at]
                ):
                    farthest = away
                if self._special_moves and not shoved:
                    ways = self._dashes(at, used, blocked) | ways
                for to, action in ways.items():
                    if to in blocked or (shoved and to in oncoming) or (distance := field[to]) > farthest:
                        continue
                    moved, spent = acting - walking, used
                    if action.ability:
                        moved, spent = acting - SPECIAL_MOVE, (*used, action.ability)
                    if to in danger:
                        moved -= caution * danger[to]
                    if hazards and to in hazards and distance:
                        moved -= live * DETOUR * haste
                    if live < 1:
                        # If the turn has closed by now, the hero never gets there.
                        moved -= (1 - live) * (rests[to] - rests[at])
                    add(moved, action, to, distance, live, actions - 1, moves - 1, attacks, charges, spent)
            if shoved:
                # The rest of the plan would start from the wrong square.
                continue
            hurt = caution * danger[at] if at in danger else 0
            idle, acting = value - EFFORT - hurt, acting - hurt
            if may_wait:
                waited = idle - style.impatience
                add(waited, DELAY, at, away, live * survives, actions, moves, attacks, charges, used)
            if attacks <= 0:
                continue
            if charges < self._max_charges:
                add(
                    idle,
                    WIND_UP,
                    at,
                    away,
                    live * survives,
                    actions - 1,
                    moves,
                    attacks - 1,
                    charges + 1,
                    used,
                )
            if charges >= weapon.wind_up[0] and (aim := aims[at]):
                hits = min(actions, attacks, weapon.flurry) if weapon.flurry else 1
                action, damage, kept = _swing(aim[1], hits), weapon.attack.damage, 0
                if charges:
                    damage += charge_bonus(weapon, charges)
                    kept = charges_after(self._sheet, charges, (action,))
                gain = aim[0] * ((damage or 1) * promptness * hits + bonus)
                add(
                    acting + gain * live,
                    action,
                    at,
                    away,
                    live,
                    actions - hits,
                    moves,
                    attacks - hits,
                    kept,
                    used,
                )
            for named in self._named_attacks:
                if named.id not in used and charges >= named.wind_up and (aim := self._use(named, at, step)):
                    action, spent = Action("use", aim[1], ability=named.id), (*used, named.id)
                    kept = charges_after(self._sheet, charges, (action,))
                    add(
                        acting + aim[0] * live,
                        action,
                        at,
                        away,
                        live,
                        actions - 1,
                        moves,
                        attacks - 1,
                        kept,
                        spent,
                    )
        return children

    def _aims(self, step: int, attack: Attack) -> AimTable:
        if step > self._outlook.last_change:
            step = self._outlook.last_change
        if (table := self._tables.get(key := (step, id(attack)))) is None:
            table = self._tables[key] = AimTable(self._values, step, attack)
        return table

    def _dashes(self, at: Square, used: tuple[str, ...], blocked: set[Square]) -> dict[Square, Action]:
        return {
            to: action
            for move in self._special_moves
            if move.id not in used
            for action, to in dashes(self._outlook.ground, self._sheet, at, move, blocked)
            if to != at
        }

    def _use(self, named: Ability, at: Square, step: int) -> tuple[float, Direction] | None:
        """What a named attack gains, and the way to face, if it is worth making."""
        attack = named.attack
        if attack is None or (aim := self._aims(step, attack)[at]) is None:
            return None
        if step < self._outlook.horizon and any(isinstance(effect, Shove) for effect in attack.effects):
            # Moving a monster would move its told attacks too, perhaps onto the party.
            return None
        gain = aim[0] * (attack.damage + SIDE_EFFECT / 2 * len(attack.effects))
        if not named.tier:
            return gain, aim[1]
        # A Finisher is too dear to spend on debris. Sooner is better: it empties the bar that hits fill.
        hits_someone = self._values.struck(self._hero, at, step, attack, aim[1])[0]
        return (gain * (1 - step / 100), aim[1]) if hits_someone else None

    def _ending(self, at: Square, charges: int) -> float:
        """What it is worth to end the turn on a square, with some charges stored."""
        worth = self._rests[at]
        if charges:
            return worth + min(charges, self._weapon.wind_up[1]) * self._per_action * self._style.thrift
        return worth
