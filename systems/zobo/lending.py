"""The grid's part in the mechanics that it borrows: when each acts, and what it does here."""

from msgspec.structs import replace

from components.grid import Ability, Action, Direction, Finishers
from components.momentum import KINDS, Momentum, Token
from systems.core.world import Processor, World
from systems.mechanics import drive, momentum, morale
from systems.zobo.attacks import HitLanded
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Unleashed
from systems.zobo.geometry import DIRECTIONS, facing, gaps
from systems.zobo.legality import lent
from systems.zobo.targeting import pick_targets


def on_grid(world: World) -> list[GridUnit]:
    return world.index(Board).present()


def _are_foes(one: GridUnit, other: GridUnit) -> bool:
    return one.identity.side != other.identity.side


class Overdrives(Processor):
    """A full gauge fires with the opening skills, whether or not the unit's orders aim it."""

    phase = "planning"

    def process(self, world: World) -> None:
        board = world.index(Board)
        for fighter in board.fighters:
            overdrive, plan = lent(fighter.sheet, "overdrive"), fighter.queue.plan
            if overdrive and plan is not None and fighter.presence.state == "ok" and drive.is_full(fighter):
                world.emit(Unleashed(fighter.identity.id, overdrive.name))
                drive.empty(world, fighter, overdrive.name)
                if all(skill.ability != overdrive.id for skill in plan.skills):
                    order = Action("use", _best_way(board, fighter, overdrive), ability=overdrive.id)
                    fighter.queue.plan = replace(plan, skills=(*plan.skills, order))


def _best_way(board: Board, user: GridUnit, overdrive: Ability) -> Direction | None:
    """The way that hits the most foes and the fewest allies; of those, toward the nearest foe."""
    if not (overdrive.aimed and (attack := overdrive.attack)):
        return None
    foes = (foe for foe in board.present() if _are_foes(user, foe))
    offsets = (gaps(user.pos.at, user.sheet.size, foe.pos.at, foe.sheet.size) for foe in foes)
    toward = facing(*min(offsets, key=lambda gap: abs(gap[0]) + abs(gap[1]), default=(0, 0)))

    def worth(way: Direction) -> tuple[int, bool]:
        victims = pick_targets(board, user, attack, way)[1]
        return sum(1 if _are_foes(user, victim) else -1 for victim in victims), way == toward

    return max(DIRECTIONS, key=worth)


class Combos(Processor):
    """Between aiming and landing, so that only momentum from earlier steps is there to spend."""

    phase = "step"

    def process(self, world: World) -> None:
        board = world.index(Board)
        strikes, done = list(board.strikes.waiting), set()
        for number, strike in enumerate(strikes):
            if strike.attacker in done or not isinstance(strike.target, int):
                continue
            user = board.by_entity[strike.attacker]
            if _builds(user, board.by_entity[strike.target]) and (combo := user.sheet.combo):
                done.add(user.entity)
                if token := _on_offer(world.only(Momentum), user, combo.needs):
                    momentum.spend(world, user.identity, token)
                    attack = replace(strike.attack, effects=strike.attack.effects + combo.effects)
                    extra = ((combo.name, combo.damage),) if combo.damage else ()
                    strikes[number] = replace(strike, attack=attack, extra=extra)
        board.strikes.waiting = tuple(strikes)


def _builds(user: GridUnit, target: GridUnit) -> bool:
    """Only a sane unit's hit on a foe makes or spends momentum, or raises its Morale."""
    return user.presence.state == "ok" and _are_foes(user, target)


def _on_offer(pools: Momentum, user: GridUnit, needs: str | None) -> Token | None:
    offers = (momentum.on_offer(pools, user.identity, kind) for kind in ((needs,) if needs else KINDS))
    return min(filter(None, offers), key=pools.tokens.index, default=None)


def leave_momentum(world: World, hit: HitLanded) -> None:
    """A unit has at most one token waiting."""
    user, target, _ = hit
    if _builds(user, target) and all(t.maker != user.identity.id for t in world.only(Momentum).tokens):
        momentum.make(world, user.identity, user.sheet.makes, 0)


def swing_morale(world: World, hit: HitLanded) -> None:
    user, target, damage = hit
    if damage <= 0:
        return
    swings = world.only(Finishers).swings
    if _builds(user, target):
        morale.change(world, user, min(damage, swings.hit), "A hit")
    if target.health.hp or target.ready.last_stand:
        loss = morale.hurt(target, damage, swings.hurt, swings.desperate_below, swings.desperate, landed=True)
        morale.change(world, target, *loss)
        return
    for ally in on_grid(world):
        if not _are_foes(target, ally) and ally.health.hp:
            morale.change(world, ally, -swings.fall, "An ally falls")


class FinishersLock(Processor):
    """Once the orders are in, a way into a Finisher holds for the turn, and a right to answer is used up."""

    phase = "planning"

    def process(self, world: World) -> None:
        ways = []
        for fighter in on_grid(world):
            finisher = lent(fighter.sheet, "finisher")
            if fighter.morale and finisher and (way := morale.way_in(fighter.morale, finisher.threshold)):
                ways.append((fighter.entity, way))
            morale.lapse(fighter)
        world.only(Finishers).ways = tuple(ways)


class FinishersBegin(Processor):
    """After the moves of a step, and just before its attacks aim."""

    phase = "step"

    def process(self, world: World) -> None:
        board, finishers = world.index(Board), world.only(Finishers)
        for entity, way in finishers.ways:
            user = board.by_entity[entity]
            action, finisher = user.queue.now, lent(user.sheet, "finisher")
            if not (action and finisher and finisher.attack and action.ability == finisher.id):
                continue
            # A told Finisher has its charges, though a guess at the queue leaves the Wind Ups out.
            if user.queue.guessed or user.ready.charges >= finisher.wind_up:
                world.emit(morale.FinisherCalled(user.identity.id, finisher.name, way))
                targets = pick_targets(board, user, finisher.attack, action.direction or "up")[1]
                finishers.landing += ((entity, tuple(target.entity for target in targets)),)


class FinishersEnd(Processor):
    """After the step's deaths: the survivors may answer, and last of all the user's Morale is reset."""

    phase = "step"

    def process(self, world: World) -> None:
        board, finishers = world.index(Board), world.only(Finishers)
        for entity, targets in finishers.landing:
            for target in targets:
                if board.by_entity[target].presence.state == "ok":
                    morale.survive(world, board.by_entity[target])
            morale.spend(world, board.by_entity[entity], board.clock.turn)
        finishers.landing = ()
