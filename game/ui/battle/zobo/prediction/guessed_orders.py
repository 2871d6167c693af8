"""Putting guessed orders into a sandbox, and checking them against the tells."""

from collections.abc import Mapping, Sequence

from components.grid import Plan, Tell
from game.battle import Sandbox
from systems.zobo.board import Board
from systems.zobo.tells import tells_of


def _board(sandbox: Sandbox) -> Board:
    # No order takes back an earlier one, so a guess is written into the sandbox's own world.
    return sandbox.world.index(Board)


def suppose(sandbox: Sandbox, guesses: Mapping[str, Plan]) -> None:
    """Play these in place of the plain queues that stand in for hidden orders."""
    for unit, plan in guesses.items():
        queue = _board(sandbox).by_id[unit].queue
        queue.plan, queue.guessed = plan, False


def _as_seen(tells: Sequence[Tell]) -> dict[int, tuple[object, ...]]:
    """Without the direction, which an area that lies all round does not show."""
    return {t.step: (t.name, t.origin, frozenset(t.squares), t.action.hits, t.damage) for t in tells}


def contradiction(sandbox: Sandbox, monster: str, guess: Plan, told: Sequence[Tell]) -> str:
    """The first way in which a guess would show other tells than the monster does. Empty if there is none."""
    board = _board(sandbox)
    implied = tells_of(board, board.by_id[monster], guess)
    real, guessed = _as_seen(told), _as_seen(implied)
    for step in sorted(real | guessed):
        if step not in real:
            return f"{guessed[step][0]} at step {step} would have a tell, and there is none"
        if step not in guessed or guessed[step][0] != real[step][0]:
            return f"the tell has {real[step][0]} at step {step}, and the guess does not"
        if guessed[step] != real[step]:
            return f"{real[step][0]} at step {step} does not fall as its tell shows"
    return ""
