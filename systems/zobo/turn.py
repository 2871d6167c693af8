"""The frame of a turn: its start, the queues, each step's opening, and its end."""

from components.flow import Decision
from components.grid import ESCAPE, Ability
from components.units import ON_FIELD
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.effects.passives import age_statuses, announce, expire_statuses
from systems.zobo.aftermath import clear
from systems.zobo.attacks import perform
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Escaped, EscapeFailed, StepBegan, StepsEnded, TurnBegan
from systems.zobo.geometry import body, tile
from systems.zobo.madness import mad_orders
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


def questions(world: World, board: Board) -> list[Decision]:
    """Monsters queue first, then the insane, then the players, who by then can read the tells."""
    asked = [m for m in board.monsters if m.presence.state == "ok"]
    asked += [u for u in board.units if u.presence.state == "insane"]
    asked += [p for p in board.players if p.presence.state == "ok"]
    return [
        Decision("turn", u.id, u.side, "", u is asked[0])
        if u.presence.state == "ok"
        else Decision("turn", u.id, None, mad_orders(world, board, u), u is asked[0])
        for u in asked
    ]


class Planning(Processor):
    phase = "planning"

    def process(self, world: World) -> None:
        world.flow.next_phase = "step"
        world.ask(questions(world, world.index(Board)))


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
            if skill.every and board.clock.turn % skill.every == 0:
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


class Escapes(Processor):
    phase = "escape"

    def process(self, world: World) -> None:
        board = world.index(Board)
        world.flow.next_phase = "turn-start"
        for unit in board.present():
            if unit.queue.plan and unit.queue.plan.escape:
                self._flee(world, board, unit)
            clear(unit.queue)

    def _flee(self, world: World, board: Board, unit: GridUnit) -> None:
        standing_on = [tile(board.terrain.rows, at) for at in body(unit.pos.at, unit.sheet.size)]
        if unit.presence.state == "insane":
            world.emit(EscapeFailed(unit.identity.id, "the insane cannot escape"))
        elif ESCAPE not in standing_on:
            world.emit(EscapeFailed(unit.identity.id, "not on an ESCAPE square"))
        else:
            board.lift(unit)
            unit.presence.state = "escaped"
            world.emit(Escaped(unit.identity.id))
