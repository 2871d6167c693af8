"""Picks the order for a decision."""

from game.ai.chance import one_draw, stream
from game.ai.rows import formation, haphazard, novice, replies, tactician
from game.ai.rows.outlook import Outlook
from game.battle import View
from systems.rows.field import Field
from systems.rows.notation import write


def choose(view: View, level: str, seed: int) -> str:
    decision = view.decision
    assert decision is not None
    field: Field = view.picture
    if decision.kind in ("turn", "more"):
        player = {"random": haphazard.order, "easy": novice.order}.get(level, tactician.order)
        return write(player(field, stream(view, seed)))
    unit = field.units[decision.unit]
    if level == "random":
        return haphazard.reply(decision.kind, unit, one_draw(view, seed))
    if level == "easy":
        return ""
    answers = {"luck": replies.luck, "protect": replies.protection, "row": formation.opening_row}
    return answers[decision.kind](Outlook(field, unit), unit) if decision.kind in answers else ""
