"""A small change to a hero's plan that gets them clear of the tells, tried in the real rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.grid import Action, Plan
from game.ui.battle.zobo.prediction.predictor import TurnPredictor
from game.ui.battle.zobo.prediction.preview import Hit, Preview
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.legality import is_move, left
from systems.zobo.notation import DELAY, MAX_STEPS


def changes(unit: GridUnit, plan: Plan, step: int) -> Iterator[tuple[str, Plan]]:
    """Each in words, and as the plan that it gives. Only what comes by `step` can help."""
    steps, room = plan.steps, MAX_STEPS - len(plan.steps) - len(plan.skills)
    for delays, words in ((1, "One Delay"), (2, "Two Delays"))[:room]:
        for index in reversed(range(min(step, len(steps)))):
            # Waiting anywhere between two moves leaves the hero on the same squares.
            if steps[index].kind in ("move", "use"):
                delayed = (*steps[:index], *(DELAY,) * delays, *steps[index:])
                yield f"{words} before step {index + 1}", replace(plan, steps=delayed)
    for direction in DIRECTIONS if room and len(steps) < step and left(unit.sheet, steps)[1] else ():
        words = f"{'Then stepping' if steps else 'Stepping'} {direction}"
        yield words, replace(plan, steps=(*steps, Action("move", direction)))


def _is_hit_as_told(preview: Preview, unit: GridUnit) -> bool:
    told = {(tell.step, tell.unit) for tell in preview.tells}
    return any(hit.event.unit == unit.id and (hit.step, hit.author) in told for hit in preview.hits)


def way_out(predictor: TurnPredictor, preview: Preview, unit: GridUnit, hit: Hit) -> str:
    """It "would" avoid a hit only if no told attack could then reach the hero, whatever is hidden."""
    is_told = any((tell.step, tell.unit) == (hit.step, hit.author) for tell in preview.tells)
    if preview.guessed or unit.side != "player" or not is_told:
        return ""
    # A hero whose orders the Mastermind only guesses has no plan to change.
    if unit.id not in preview.plans:
        return ""
    for words, plan in changes(unit, preview.plans[unit.id], hit.step):
        plans = {**preview.plans, unit.id: plan}
        trial = predictor.play(plans)
        if _is_hit_as_told(trial, unit) or _mishaps(trial, unit) > _mishaps(preview, unit):
            continue
        trial = predictor.predict(plans, with_danger=False)
        if not _is_hit_as_told(trial, unit):
            return f"{words} {'may' if trial.stray_tell(unit.id) else 'would'} avoid it."
    charger = predictor.observation.units[hit.author]
    tell = next(tell for tell in preview.tells if (tell.step, tell.unit) == (hit.step, charger.id))
    if is_move(charger.sheet, tell.action) and not charger.sheet.yields:
        return "A charge comes before heroes move, so be off its lane a step earlier."
    return "Be off its squares by then."


def _mishaps(preview: Preview, unit: GridUnit) -> int:
    burns = sum((hit.event.unit, hit.event.cause) == (unit.id, "tile") for hit in preview.hits)
    return burns + sum(block.unit == unit.id for _, block in preview.blocks)
