"""The attacks of one step: all pick their targets, and only then do they land."""

from typing import NamedTuple

from msgspec.structs import replace

from components.grid import Ability, Action, Attack, Combo, Direction, Strike
from systems.core.events import Triggered
from systems.core.world import EndlessFight, Processor, World
from systems.effects import passives
from systems.mechanics.sanity import cures
from systems.zobo.board import Board, GridUnit
from systems.zobo.damage import Bonuses, cure, hit, hit_tile, take_share
from systems.zobo.events import Attacked, Fizzled
from systems.zobo.legality import ability_of
from systems.zobo.readiness import start_cooldown
from systems.zobo.swings import attacks_made, charges_after, charges_needed
from systems.zobo.targeting import targets_from
from systems.zobo.tiles import lay_on_floor

MOST_HITS = 30_000


class HitLanded(NamedTuple):
    """A notice for hooks, between a hit's damage and its effects."""

    attacker: GridUnit
    target: GridUnit
    damage: int


def is_willed_at_foe(attacker: GridUnit, target: GridUnit) -> bool:
    """Whether a hit is a sane unit's, on a foe."""
    return attacker.presence.state == "ok" and attacker.side != target.side


def with_combo(strike: Strike, combo: Combo) -> Strike:
    attack = replace(strike.attack, effects=strike.attack.effects + combo.effects)
    return replace(strike, attack=attack, extra=((combo.name, combo.damage),) if combo.damage else ())


def aim(
    world: World,
    board: Board,
    attacker: GridUnit,
    attack: Attack,
    direction: Direction,
    hits: int = 1,
    bonus: int = 0,
) -> None:
    squares, victims, walls = targets_from(
        board.terrain.rows, attacker, attacker.pos.at, attack, direction, board.monster_at, board.players_at
    )
    names: tuple[str, ...] = ()
    strikes: tuple[Strike, ...] = ()
    for victim in victims:
        names += (victim.id,)
        strikes += (Strike(attacker.entity, attack, bonus, victim.entity),)
    for wall in walls:
        strikes += (Strike(attacker.entity, attack, bonus, wall),)
    if strikes:
        board.strikes.waiting += strikes * hits
        if len(board.strikes.waiting) > MOST_HITS:
            raise EndlessFight(f"{attack.name} makes over {MOST_HITS:,} hits land at once; use smaller areas")
    if attack.leaves:
        board.strikes.leaving += ((squares, attack.leaves),)
    charges = attacker.ready.charges
    world.emit(Attacked(attacker.id, attack.name, direction, attack.color, hits, squares, names, charges))


def perform(
    world: World, board: Board, user: GridUnit, ability: Ability, direction: Direction | None
) -> None:
    if direction and ability.aimed:
        user.pos.facing = direction
    if ability.attack:
        aim(world, board, user, ability.attack, direction or "up")
    else:
        world.emit(Triggered(user.identity.id, ability.name))
        passives.schedule(world, ability.effects, ability.name, user, user)


def _told_charges(unit: GridUnit, step: int) -> int:
    return next(tell.charges for tell in unit.queue.tells if tell.step == step)


class AttacksAim(Processor):
    phase = "step"

    def process(self, world: World) -> None:
        board = world.index(Board)
        for unit in board.units:
            # Moves, Delays and Wind Ups are spent by now: what is left is an attack.
            if action := unit.queue.now:
                unit.queue.now = None
                if unit.queue.guessed:
                    unit.ready.charges = _told_charges(unit, board.clock.step)
                self._attack(world, board, unit, action)

    def _attack(self, world: World, board: Board, unit: GridUnit, action: Action) -> None:
        ready, sheet, direction = unit.ready, unit.sheet, action.direction or "up"
        charges = ready.charges
        made = attacks_made(sheet, action, charges, ready.swings)
        if not made and charges < (needed := charges_needed(sheet, action)):
            world.emit(Fizzled(unit.id, direction, charges, needed))
            return
        if charges:
            ready.charges = charges_after(sheet, charges, (action,))
        if unit.passives.own or unit.passives.statuses:
            passives.announce(world, "declare", unit)
        if action.kind == "use":
            ability = ability_of(sheet, action)
            start_cooldown(board, unit, ability)
            perform(world, board, unit, ability, direction)
            return
        unit.pos.facing = direction
        for attack, hits, bonus in made:
            aim(world, board, unit, attack, direction, hits, bonus)
        if sheet.weapon.specials:
            ready.swings += action.hits


class AttacksLand(Processor):
    """Lands the aimed hits of any phase in order. A hit's effects resolve before the next hit."""

    repeats = True

    def process(self, world: World) -> None:
        board = world.index(Board)
        waiting = board.strikes.waiting
        if not (waiting or board.strikes.leaving):
            return
        for landed, strike in enumerate(waiting, start=1):
            attacker = board.by_entity[strike.attacker]
            if isinstance(strike.target, int):
                strike_unit(world, board, attacker, board.by_entity[strike.target], strike)
            else:
                hit_tile(world, board, attacker.id, strike.target, strike.attack.damage + strike.bonus)
            if world.flow.agenda:
                board.strikes.waiting = waiting[landed:]
                return
        leaving, board.strikes.waiting, board.strikes.leaving = board.strikes.leaving, (), ()
        for squares, tile in leaving:
            lay_on_floor(world, board, squares, tile)


def strike_unit(world: World, board: Board, attacker: GridUnit, target: GridUnit, strike: Strike) -> None:
    attack = strike.attack
    if target.health.hp == 0:
        return
    bonuses: Bonuses = (("Extra charges", strike.bonus), *strike.extra) if strike.bonus else strike.extra
    if attack.color == "white" and cures(attacker, target, attack.color):
        if attack.damage or bonuses:
            cure(world, attacker, target, attack.name, attack.damage, bonuses)
        return
    damage = 0
    if board.has_conditions:
        passives.recheck(world)
    has_passives = attacker.passives.own or attacker.passives.statuses
    if attack.damage or bonuses:
        if has_passives:
            bonuses += passives.dealt(attacker, attack.color)
        hp = target.health.hp
        guards = passives.active(target) if target.passives.own or target.passives.statuses else None
        damage = hit(world, board, attacker, target, attack.name, attack.color, attack.damage, bonuses)
        if damage > 0 and guards is not None:
            for guard in guards:
                if guard.reflects:
                    lost = hp - target.hp
                    take_share(world, board, target, attacker, guard.name, lost, guard.reflects, "reflect")
            passives.announce(world, "hurt", target, attacker)
    if world.hooks:
        world.notify(HitLanded(attacker, target, damage))
    if attack.effects:
        passives.schedule(world, attack.effects, attack.name, attacker, target)
    if has_passives:
        passives.announce(world, "hit", attacker, target)
