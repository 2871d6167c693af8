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


def _with_passives(board: Board) -> list[GridUnit]:
    return [
        u for u in board.units if (u.passives.own or u.passives.statuses) and u.presence.state in ON_FIELD
    ]


class NewTurn(Processor):
    phase = "turn-start"

    def process(self, world: World) -> None:
        board = world.index(Board)
        board.clock.turn += 1
        board.clock.step = 0
        world.flow.next_phase = "planning"
        world.emit(TurnBegan(board.clock.turn))
        for unit in _with_passives(board):
            if board.clock.turn == 1:
                announce(world, "fight-start", unit)
            announce(world, "turn-start", unit)


def resize_pool(world: World, unit: GridUnit, extra: int) -> None:
    """The sheet itself changes, so that whoever plans or checks orders needs to know nothing of why."""
    sheet = unit.sheet
    usual = sheet.actions - sheet.extra_actions
    if (pool := max(0, usual + extra)) != sheet.actions:
        world.add_component(unit.entity, replace(sheet, actions=pool, extra_actions=pool - usual))


class Planning(Processor):
    phase = "planning"

    def process(self, world: World) -> None:
        board = world.index(Board)
        world.flow.next_phase = "step"
        for unit in board.units:
            if not (unit.passives.own or unit.passives.statuses or unit.sheet.extra_actions):
                continue
            extra, stunned = 0, False
            for passive in active(unit):
                extra, stunned = extra + passive.actions, stunned or passive.stuns
            if extra or unit.sheet.extra_actions:
                resize_pool(world, unit, extra)
            if stunned and unit.present and unit.side != "neutral":
                world.emit(SatOut(unit.id))
        world.ask(questions(world, board))


def questions(world: World, board: Board) -> list[Decision]:
    """A part's tells follow its owner's moves, and NPCs and heroes plan with the tells in view."""
    groups: list[list[GridUnit]] = [[], [], [], [], []]
    monsters, parts, insane, npcs, heroes = groups
    for unit in board.units:
        state = unit.presence.state
        if state not in ON_FIELD or unit.side == "neutral" or is_stunned(unit):
            continue
        if state == "insane":
            insane.append(unit)
        elif unit.side == "enemy":
            (parts if unit.sheet.part_of else monsters).append(unit)
        else:
            (npcs if unit.identity.npc else heroes).append(unit)
    asked = monsters + parts + insane + npcs + heroes
    return [_question(world, board, unit, unit is asked[0]) for unit in asked]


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
            if ordered and (action := next((each for each in ordered if each.ability == skill.id), None)):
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
                if action.kind not in IDLE:
                    queue.now, is_open = action, True
                elif action.kind == "wind":
                    winding.append(unit)
        # Hidden orders may hold a turn open, so a guess at them plays every queue out.
        is_open = is_open or (guessing and unfinished)
        if is_open:
            clock.step += 1
            clock.stamp += 1
            clock.steps = clock.steps[:-1] + (clock.step,)  # noqa: RUF005 (unpacking is slower)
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
        for unit in _with_passives(board):
            announce(world, "turn-end", unit)
            # The effects above resolve after this, so a status they give lasts through the next turn.
            age_statuses(unit)


class StatusesExpire(Processor):
    phase = "escape"

    def process(self, world: World) -> None:
        for unit in world.select(Unit):
            if unit.passives.statuses:
                expire_statuses(world, unit)
