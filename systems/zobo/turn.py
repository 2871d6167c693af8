"""The frame of a turn: its start, the queues, each step's opening, and its end."""

from msgspec.structs import replace

from components.flow import Decision
from components.grid import Ability
from components.units import ON_FIELD
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.effects.passives import active, age_statuses, announce, expire_statuses, is_stunned, unmet
from systems.zobo.aftermath import clear
from systems.zobo.attacks import perform
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import SatOut, StepBegan, StepsEnded, TurnBegan
from systems.zobo.madness import mad_orders
from systems.zobo.npcs import npc_orders
from systems.zobo.readiness import charge, start_cooldown

IDLE = ("delay", "wind")


def acting(world: World) -> list[int]:
    return [unit.entity for unit in world.index(Board).present()]


class NewTurn(Processor):
    phase = "turn-start"

    def process(self, world: World) -> None:
        board = world.index(Board)
        board.clock.turn += 1
        board.clock.step = 0
        world.flow.next_phase = "planning"
        world.emit(TurnBegan(board.clock.turn))
        for unit in board.present():
            if board.clock.turn == 1:
                announce(world, "fight-start", unit)
            announce(world, "turn-start", unit)


def _resize_pools(world: World, board: Board) -> None:
    """The sheet itself changes, so that whoever plans or checks orders needs to know nothing of why."""
    for unit in board.units:
        held, sheet = unit.passives, unit.sheet
        if held.own or held.statuses or sheet.extra_actions:
            usual = sheet.actions - sheet.extra_actions
            pool = max(0, usual + sum([passive.actions for passive in active(unit)]))
            if pool != sheet.actions:
                world.add_component(unit.entity, replace(sheet, actions=pool, extra_actions=pool - usual))


def _can_order(unit: GridUnit, state: str) -> bool:
    return unit.presence.state == state and not is_stunned(unit)


class Planning(Processor):
    phase = "planning"

    def process(self, world: World) -> None:
        board = world.index(Board)
        world.flow.next_phase = "step"
        _resize_pools(world, board)
        for unit in board.units:
            if (
                (unit.passives.own or unit.passives.statuses)
                and unit.present
                and unit.side != "neutral"
                and is_stunned(unit)
            ):
                world.emit(SatOut(unit.id))
        world.ask(questions(world, board))


def questions(world: World, board: Board) -> list[Decision]:
    """Monsters queue first, then the insane and the NPCs, then the players, who can read the tells."""
    asked = [monster for monster in board.monsters if _can_order(monster, "ok")]
    if board.parts:
        # A part's tells follow its owner's moves.
        asked.sort(key=lambda monster: bool(monster.sheet.part_of))
    asked += [unit for unit in board.units if _can_order(unit, "insane") and unit.side != "neutral"]
    asked += sorted([hero for hero in board.players if _can_order(hero, "ok")], key=_takes_orders)
    return [_question(world, board, unit, unit is asked[0]) for unit in asked]


def _takes_orders(hero: GridUnit) -> bool:
    return not hero.identity.npc


def _question(world: World, board: Board, unit: GridUnit, is_first: bool) -> Decision:
    if unit.presence.state == "insane":
        return Decision("turn", unit.id, None, mad_orders(world, board, unit), is_first)
    if unit.identity.npc:
        return Decision("turn", unit.id, None, npc_orders(board, unit), is_first)
    return Decision("turn", unit.id, unit.side, "", is_first)


def rethink_npcs(world: World, board: Board) -> None:
    """Have the NPCs who are yet to be asked plan again, now that there are new tells."""
    world.flow.pending = tuple(
        replace(asked, default=npc_orders(board, unit))
        if asked.side is None and (unit := board.by_id[asked.unit]).identity.npc and unit.state == "ok"
        else asked
        for asked in world.flow.pending
    )


def _skills(world: World) -> dict[str, list[tuple[GridUnit, Ability]]]:
    """Everyone's, by their timing."""
    found: dict[str, list[tuple[GridUnit, Ability]]] = {"start": [], "end": []}
    for unit in world.index(Board).units:
        for skill in unit.sheet.abilities + unit.sheet.mad_abilities:
            if skill.kind == "skill":
                found[skill.timing].append((unit, skill))
    return found


def _use_skills(world: World, board: Board, timing: str) -> None:
    for unit, skill in world.index(_skills)[timing]:
        if unit.presence.state in ON_FIELD:
            ordered = unit.queue.plan.skills if unit.queue.plan else ()
            if action := next((action for action in ordered if action.ability == skill.id), None):
                start_cooldown(board, unit, skill)
                perform(world, board, unit, skill, action.direction)
            if skill.every and board.clock.turn % skill.every == 0 and not unmet(unit, skill.conditions):
                perform(world, board, unit, skill, None)


class OpeningSkills(Processor):
    phase = "planning"

    def process(self, world: World) -> None:
        board = world.index(Board)
        board.clock.steps += (0,)
        # Newcomers are stamped between turns, after the last step and before the next.
        board.clock.stamp += 1
        _use_skills(world, board, "start")


class OpenStep(Processor):
    """Deals each unit its action. The turn closes at the first step in which nobody moves or attacks."""

    phase = "step"

    def process(self, world: World) -> None:
        board = world.index(Board)
        clock, done = board.clock, board.clock.step
        winding = []
        is_open = unfinished = guessing = False
        for unit in board.units:
            queue = unit.queue
            if queue.guessed:
                guessing = True
            if (plan := queue.plan) is not None and done < len(plan.steps):
                if (unit.passives.own or unit.passives.statuses) and is_stunned(unit):
                    clear(queue)
                    continue
                action = plan.steps[done]
                unfinished = True
                if action.kind == "wind":
                    winding.append(unit)
                elif action.kind != "delay":
                    queue.now, is_open = action, True
        # Hidden orders may hold a turn open, so a guess at them plays every queue out.
        is_open = is_open or (guessing and unfinished)
        if is_open:
            clock.step += 1
            clock.stamp += 1
            clock.steps = (*clock.steps[:-1], clock.step)
            world.emit(StepBegan(clock.step))
        else:
            world.emit(StepsEnded(clock.step, _cut_short(board) if unfinished else ()))
            # The rest of this phase has no actions to spend, so the turn's end shares the tick.
            world.flow.phase, world.flow.next_phase = "turn-end", "escape"
        for unit in winding:
            charge(world, unit, 1)


def _cut_short(board: Board) -> tuple[str, ...]:
    later = board.clock.step + 1
    return tuple(
        unit.identity.id
        for unit in board.units
        if unit.queue.plan and any(action.kind != "delay" for action in unit.queue.plan.steps[later:])
    )


class EndOfTurnAbilities(Processor):
    phase = "turn-end"

    def process(self, world: World) -> None:
        board = world.index(Board)
        _use_skills(world, board, "end")
        for unit in board.present():
            announce(world, "turn-end", unit)
            # The effects above resolve after this, so a status they give lasts through the next turn.
            age_statuses(unit)


class StatusesExpire(Processor):
    phase = "escape"

    def process(self, world: World) -> None:
        for unit in world.select(Unit):
            if unit.passives.statuses:
                expire_statuses(world, unit)
