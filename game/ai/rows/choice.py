"""Picks the order for a decision."""

from random import Random

from game.ai.rows import formation, haphazard, novice, replies, tactician
from game.ai.rows.outlook import Outlook
from game.battle import View
from systems.rows.field import Field
from systems.rows.notation import write


def choose(view: View, level: str, seed: int) -> str:
    decision = view.decision
    assert decision is not None
    field: Field = view.picture
    rng = Random(f"{seed}/{view.side}/{view.serial}")
    if decision.kind in ("turn", "more"):
        player = {"random": haphazard.order, "easy": novice.order}.get(level, tactician.order)
        return write(player(field, rng))
    unit = field.units[decision.unit]
    if level == "random":
        return haphazard.reply(field, decision.kind, unit, rng)
    if level == "easy":
        return ""
    answers = {"luck": replies.luck, "protect": replies.protection, "row": formation.opening_row}
    return answers[decision.kind](Outlook(field, unit), unit) if decision.kind in answers else ""
