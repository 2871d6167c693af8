"""A whole turn in bounds, in the order of the Processors."""

from typing import NamedTuple

from components.flow import Modded
from components.grid import Ability, Square
from systems.core.pauses import may_pause
from systems.core.world import World
from systems.effects.passives import recheck
from systems.zobo.board import Board
from systems.zobo.bounds.aftermath import break_down, deaths
from systems.zobo.bounds.attacks import Attacks
from systems.zobo.bounds.bars import clamped
from systems.zobo.bounds.conditions import may_change
from systems.zobo.bounds.danger import END_OF_TURN, Danger
from systems.zobo.bounds.dice import Landing
from systems.zobo.bounds.hits import Hits
from systems.zobo.bounds.limits import Unmodelled, doubt_about
from systems.zobo.bounds.movers import ordered
from systems.zobo.bounds.moves import Moves
from systems.zobo.bounds.risks import Risks
from systems.zobo.bounds.state import Field, Span, UnitBounds
from systems.zobo.bounds.watch import Watch
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.legality import ability_of, is_move, max_charges
from systems.zobo.moving_effects import Shove, Swap, Teleport
from systems.zobo.turn import IDLE

# Past this much work the later steps get no bounds. By then so much is open that little could be certain.
MOST_WORK = 4_000
# Past this much, the heroes' danger is not followed either: anything may happen anywhere.
MOST_LOOSE_WORK = 12_000
MODDED = "a mod may change this"


class StepOutlook(NamedTuple):
    """A unit as a step ends."""

    hp: Span
    sp: Span
    dead: bool
    insane: bool
    may_be_dead: bool
    places: frozenset[Square]
    # Why it may not have carried out its order for the step, and why it may have no orders left.
    doubt: str
    stopped: str


class Bounds(NamedTuple):
    landings: list[Landing]
    # By step.
    units: dict[int, dict[str, StepOutlook]]
    worn: dict[int, dict[Square, Span]]
    # The step and the unit of each known attack that may meet something.
    reaching: set[tuple[int, str]]
    # Why they stop short of the turn's end, if a rule is why. That step has only its first landings.
    doubt: str = ""
    danger: Danger = Danger()

    def covers(self, step: int) -> bool:
        """Whether all that could happen in a step is here."""
        return step in self.units or END_OF_TURN in self.units


class OrdersFinal:
    """A notice before a turn is bounded, for a mechanic that adds to the units' plans."""


def bound_turn(world: World, hidden: bool = True, with_danger: bool = False) -> Bounds:
    """For a side's sandbox in which every queue is in and nothing has run. The world is left as it was.

    Without `hidden`, the guessed queues are taken at their word, and only the dice are unknown.
    """
    is_modded = bool(world.get_component(Modded))
    if is_modded and not with_danger:
        return Bounds([], {}, {}, set(), MODDED)
    state, seen, hooks = world.snapshot(), len(world.events), world.hooks
    try:
        world.notify(OrdersFinal())
        if is_modded:
            # Hits are measured on posed units, which a mod's code does not expect.
            world.hooks = {}
        bounds = _Turn(world, hidden, with_danger).play()
        return (
            Bounds([], {}, {}, set(), MODDED, bounds.danger._replace(doubt=MODDED)) if is_modded else bounds
        )
    except Unmodelled as cause:
        return Bounds([], {}, {}, set(), doubt_about(str(cause)))
    finally:
        world.hooks = hooks
        world.restore(state)
        del world.events[seen:]


class _Turn:
    def __init__(self, world: World, hidden: bool, with_danger: bool = False) -> None:
        board = world.index(Board)
        recheck(world)
        self._field = field = Field(board, hidden, may_change)
        self._hits = Hits(world, field)
        self._bounds = Bounds(self._hits.landings, {}, {}, set())
        # The bounds as they were when no more could be certain.
        self._certain: Bounds | None = None
        self._risks = Risks(field)
        if with_danger:
            field.on_lost = self._keep
        field.check_keys((board.rules, *board.terrain.tiles))
        for unit in field.units:
            field.check_keys((unit.sheet, *unit.own, *unit.statuses))
        self._watch = Watch(world, field, self._hits)
        self._hidden, self._known = hidden, max(len(unit.plan.steps) for unit in field.units)
        self._attacks = Attacks(field, self._hits, self._bounds.reaching)

    def _keep(self, doubt: str) -> None:
        self._field.is_rough = True
        landings, units, worn, reaching, *_ = self._bounds
        self._certain = self._certain or Bounds(list(landings), dict(units), dict(worn), set(reaching), doubt)

    def play(self) -> Bounds:
        try:
            self._play()
        except Unmodelled as cause:
            return self._bounds._replace(doubt=doubt_about(str(cause)))
        else:
            return (self._certain or self._bounds)._replace(danger=self._risks.danger(self._known))
        finally:
            # They point at one another, so their megabytes would wait for a slow collection.
            for part in (*self._field.units, self._field, self._hits, self._attacks, self._watch):
                vars(part).clear()

    def _play(self) -> None:
        field, known = self._field, self._known
        self._attacks.skills("start")
        self._finish()
        self._record()
        hidden = [unit.hidden for unit in field.units if unit.hidden]
        # Past the known steps, each step takes a hidden action to keep the turn open.
        settled = max(known, *(max_charges(unit.sheet) + 1 for unit in field.units))
        for field.step in range(1, known + sum(queue.actions for queue in hidden) + 1):
            if self._hidden and hidden and field.work > MOST_WORK:
                self._keep("")
                if field.on_lost is None:
                    return
                if field.work > MOST_LOOSE_WORK or (field.step > known + 1 and self._risks.is_worst):
                    self._risks.give_up()
                    return
            before = self._summary() if field.step > settled else None
            if not self._step():
                break
            if before and self._summary() == before:
                self._risks.repeats = True
                break
        field.step = END_OF_TURN
        field.require_known()
        self._attacks.skills("end")
        for unit in field.living():
            self._hits.announce("turn-end", unit, unit, "", unit if unit.may_be_dead else None)
        self._hits.resolve()
        for unit in field.living() if field.board.has_live_tiles else ():
            self._hits.set_off("turn-end", unit)
        self._finish()
        field.is_closing = True
        brief = (at for at, tiles in field.laid.items() if any(tile.lasts == 1 for tile in tiles))
        self._watch.end_tiles([*(at for at, turns in field.board.terrain.fading if turns <= 1), *brief])
        self._watch.check()
        if field.lost:
            self._finish()
        self._record()

    def _summary(self) -> object:
        """What hidden orders can change. Once a step leaves it alone, so will every later one."""
        units = [
            (u.routes, clamped(u.hp), clamped(u.sp), dict(u.statuses), dict(u.counts), u.charges, u.charged)
            for u in self._field.units
        ]
        lives = [(u.may_be_dead, u.last_stand, u.minds) for u in self._field.units]
        marks = [(set(u.facings), u.stopped) for u in self._field.units], len(self._field.counted)
        return units, lives, marks, dict(self._field.worn), dict(self._attacks.momentum), self._field.layings

    # One step.

    def _step(self) -> bool:
        """False if the turn has surely closed."""
        may_pause()
        field, hits = self._field, self._hits
        field.require_known()
        for unit in field.units:
            if unit.own or unit.statuses or field.has_cover:
                unit.note_stuns()
        actions = {unit: action for unit in field.units if (action := ordered(unit, field.step))}
        for unit in [unit for unit, action in actions.items() if action.kind == "wind"]:
            self._attacks.spend(unit, actions[unit], unit.stopped or field.closed)
        acting = [unit for unit, action in actions.items() if action.kind not in IDLE]
        acting += [unit for unit in field.living() if unit.hidden and unit.hidden.must_move(field.step)]
        if not self._hidden and any(unit.grid_unit.queue.guessed for unit in field.units):
            # As in the rules, a guess plays every queue out.
            pass
        elif not (acting or any(unit.hidden and unit.hidden.actions for unit in field.living())):
            return False
        elif all(unit.stopped or unit.may_be_dead for unit in acting):
            field.closed = field.closed or f"the turn may end at step {field.step}"
        for unit in field.units:
            self._attacks.doubts[unit] = (
                unit.death_doubt or unit.stopped or field.closed or field.end_doubt(unit)
            )
            if (action := actions.get(unit)) and action.kind not in IDLE:
                unit.facings.add(action.direction or "up")
            elif not action and unit.hidden and unit.hidden.moves:
                unit.facings = set(DIRECTIONS)
        self._move()
        self._attacks.open_step()
        for unit in field.living():
            if (action := actions.get(unit)) is None:
                self._attacks.hidden_attack(unit)
            elif action.kind not in IDLE and not is_move(unit.sheet, action):
                self._attacks.attack(unit, action)
        hits.resolve()
        self._finish()
        self._record()
        return True

    def _move(self) -> None:
        field, moves = self._field, Moves(self._field, self._hits.collide)
        starts = [(unit, unit.places) for unit in field.living()] if field.board.has_live_tiles else []
        field.is_moving = True
        has_dashed = self._monster_dashes(moves.monsters(yielding=False))
        if self._dash_effects(moves, dodging=True) or has_dashed:
            moves.shoved()
        moves.note_stops()
        moves.players()
        self._dash_effects(moves, dodging=False)
        self._monster_dashes(moves.monsters(yielding=True))
        field.is_moving = False
        for unit, before in starts:
            if unit.since.most == field.stamp:
                self._hits.set_off("enter", unit, before)
        self._hits.resolve()
        field.require_known()

    def _monster_dashes(self, dashes: list[tuple[UnitBounds, Ability]]) -> bool:
        for unit, move in dashes:
            self._hits.schedule(move.effects, move.name, unit, unit, self._field.lost)
        return bool(dashes)

    def _dash_effects(self, moves: Moves, dodging: bool) -> bool:
        """Returns whether any may have shoved somebody."""
        shoves = False
        for unit, action, doubt in moves.dashes(dodging):
            move = ability_of(unit.sheet, action)
            self._hits.schedule(move.effects, move.name, unit, unit, doubt or unit.death_doubt)
            shoves |= any(isinstance(effect, Shove | Teleport | Swap) for effect in move.effects)
        self._hits.resolve()
        self._field.require_known()
        return shoves

    def _finish(self) -> None:
        may_pause()
        field = self._field
        self._hits.resolve()
        self._attacks.land()
        while True:
            deaths(field, self._hits)
            for unit in field.living():
                break_down(unit)
            field.break_terrain()
            # What has come due may fell a unit or break a tile in turn.
            if not (self._watch.check() and field.lost):
                break

    def _record(self) -> None:
        field = self._field
        self._risks.close_step()
        if self._certain:
            return
        self._bounds.worn[field.step] = dict(field.worn)
        self._bounds.units[field.step] = {
            unit.id: StepOutlook(
                Span(0, max(unit.highest, unit.hp.most)) if unit.may_be_dropped else clamped(unit.hp),
                clamped(unit.sp), unit.dead, "ok" not in unit.minds, unit.may_be_dead,
                unit.places, self._attacks.doubts.get(unit, ""),
                unit.death_doubt or unit.stopped or field.end_doubt(unit),
            )
            for unit in field.units
        }  # fmt: skip
