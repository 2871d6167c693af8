"""Picks the order for a decision."""

from game.ai.chance import draws, one_draw, stream
from game.ai.rows import casual_bot, easy_bot, formation, normal_bot, random_bot, replies
from game.battle import View
from systems.rows.notation import write
from systems.rows.state import RowsState


def choose(view: View, level: str, seed: int) -> str:
    decision = view.decision
    assert decision is not None
    state: RowsState = view.observation
    has_turn = decision.kind in ("turn", "more")
    if has_turn and level == "random":
        return write(random_bot.order(state, draws(view, seed)))
    if has_turn and level == "normal":
        return write(normal_bot.order(view, draws(view, seed)))
    if has_turn:
        return write((easy_bot.order if level == "easy" else casual_bot.order)(view, stream(view, seed)))
    unit = state.units[decision.unit]
    if level == "random":
        return random_bot.reply(decision.kind, unit, one_draw(view, seed))
    if level == "casual" and decision.kind == "luck":
        return casual_bot.luck(state, unit)
    if level != "normal":
        return ""
    answers = {"luck": replies.luck, "protect": replies.protection, "row": formation.opening_row}
    return answers[decision.kind](view, unit) if decision.kind in answers else ""
