"""What the timeline shows for each unit, while planning and while a turn plays."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from components.grid import Plan
from components.units import Side
from game.ui.battle.zobo.playback.chips import HIDDEN, Chip, action_chip, tell_chip, told_chip
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.battle.zobo.prediction.notes import missed_steps
from game.ui.battle.zobo.prediction.preview import Hit, Preview, loss_by_bar, summed
from game.ui.battle.zobo.sides import GUESS, in_order
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit.palette import ALARM, ALLY, TEXT
from systems.core.text import listed
from systems.core.units import rival
from systems.zobo.board import GridUnit
from systems.zobo.bounds.state import Span
from systems.zobo.legality import ability_of, lent
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.tells import hidden_actions

SOURCES = {
    "guessed": ("question", GUESS, "These orders are only your guess."),
    "contradicted": ("warning", ALARM, "This guess contradicts a tell."),
    "revealed": ("eye", TEXT, "Hidden orders, shown by the overlay."),
    "told": ("eye", TEXT, "In this fight the monsters' whole queues are told: nothing is hidden."),
    "npc": ("cover", ALLY, "An NPC. It takes no orders, and this is its own plan."),
}


class Lane(NamedTuple):
    unit: GridUnit
    chips: dict[int, Chip]
    # Damage taken in a step, as text, and whether it is certain.
    losses: dict[int, tuple[str, bool]]
    # The icon and the name of each free order.
    extras: tuple[tuple[str, str], ...] = ()
    # Where orders that are not the side's own come from, if they are shown: a key of SOURCES.
    source: str = ""
    tag: str = ""
    # Why it has no steps to show.
    note: str = ""


def _lane(unit: GridUnit, plan: Plan | None, turn: int) -> Lane:
    # A full gauge is there for all to see, and fires with or without an order.
    overdrive = lent(unit.sheet, "overdrive")
    firing: tuple[tuple[str, str], ...] = ()
    if overdrive and overdrive.id not in waits(unit, turn):
        firing = (("drive", f"Overdrive: {overdrive.name}"),)
    if unit.stunned:
        return Lane(unit, {}, {}, note="Stunned: it gives no orders this turn")
    if plan is not None:
        chips = {step: action_chip(unit, action) for step, action in enumerate(plan.steps, start=1)}
        ordered = (ability_of(unit.sheet, skill) for skill in plan.skills)
        skills = (("skill", skill.name) for skill in ordered if not skill.tier)
        escape = [("escape", "Escape")] if plan.escape else []
        return Lane(unit, chips, {}, (*firing, *skills, *escape))
    # How long a hidden queue is stays hidden too: the marks run as far as its actions could.
    last = max([0, *(tell.step for tell in unit.tells)])
    if hidden_actions(unit.at, unit.sheet, unit.tells)[0]:
        last = max(last, min(unit.sheet.actions, unit.sheet.max_moves + unit.sheet.max_attacks))
    chips = dict.fromkeys(range(1, last + 1), HIDDEN) | {
        tell.step: tell_chip(unit, tell) for tell in unit.tells
    }
    return Lane(unit, chips, {}, firing)


def lane_units(picture: GridObservation, first: Side) -> list[GridUnit]:
    return [*in_order(picture.on_field(first)), *in_order(picture.on_field(rival(first)))]


def _lanes(picture: GridObservation, plans: Mapping[str, Plan | None], first: Side) -> dict[str, Lane]:
    tags, turn, lanes = tags_in(picture), picture.turn, {}
    for unit in lane_units(picture, first):
        is_foe = unit.side == "enemy" and first == "player"
        lane = _lane(unit, None if is_foe else plans.get(unit.id), turn)._replace(tag=tags[unit.id])
        if unit.plan is not None and (is_foe or unit.identity.npc):
            lane = _face_up(lane, unit.plan, "told" if is_foe else "npc", turn)
        elif is_foe and picture.rules.tells == "none" and not lane.note:
            lane = lane._replace(chips={}, note="Nothing is told in this fight")
        lanes[unit.id] = lane
    return lanes


def blank_lanes(picture: GridObservation, first: Side) -> list[Lane]:
    return list(_lanes(picture, {}, first).values())


def _face_up(hidden: Lane, plan: Plan, source: str, turn: int) -> Lane:
    """A foe's lane. Its tells stay in it, wherever the plan has the told attack or has ended."""
    unit = hidden.unit
    lane = _lane(unit, plan, turn)._replace(source=source, tag=hidden.tag)
    for tell in unit.tells:
        if plan.steps[tell.step - 1 : tell.step] in ((), (tell.action,)):
            lane.chips[tell.step] = hidden.chips.get(tell.step) or tell_chip(unit, tell)
    return lane


def planned_lanes(
    picture: GridObservation,
    side: Side,
    plans: Mapping[str, Plan],
    preview: Preview,
    guesses: Mapping[str, Plan],
    contradicted: Container[str],
) -> list[Lane]:
    lanes = _lanes(picture, plans, side)
    for unit, guess in guesses.items():
        lanes[unit] = _face_up(
            lanes[unit], guess, "contradicted" if unit in contradicted else "guessed", picture.turn
        )
    for tell in preview.tells if side == "enemy" else ():
        if tell.unit in lanes and (chip := lanes[tell.unit].chips.get(tell.step)):
            lanes[tell.unit].chips[tell.step] = told_chip(chip, tell)
    failures = [(block.unit, step) for step, block in preview.blocks]
    failures += [(fizzle.unit, step) for step, fizzle in preview.fizzles]
    failures += [(unit, step) for unit in plans for step in missed_steps(preview, picture.units[unit])]
    for unit, step in failures:
        if unit in lanes and (chip := lanes[unit].chips.get(step)):
            lanes[unit].chips[step] = chip._replace(fails=True)
    for step, spent in preview.combos:
        chips, maker = lanes[spent.unit].chips, picture.units[spent.token.maker].name
        if chip := chips.get(step):
            tip = f"{chip.tip or chip.label}\nA combo with {maker}'s {spent.token.kind.title()}."
            chips[step] = chip._replace(combo=spent.token.kind, tip=tip)
    wounds: dict[tuple[str, int], list[Hit]] = defaultdict(list)
    for hit in preview.hits:
        if hit.event.unit in lanes and lanes[hit.event.unit].unit.side == "player" and hit.amount.most > 0:
            wounds[hit.event.unit, hit.step].append(hit)
    for (unit, step), hits in wounds.items():
        lanes[unit].losses[step] = loss_by_bar(hits)
    return list(lanes.values())


def show_damage(lanes: Sequence[Lane], picture: GridObservation, preview: Preview) -> None:
    """Put what its victims take on each tell's chip. One that hits no hero keeps its plain figure."""
    victims = defaultdict[tuple[int, str], dict[str, list[Hit]]](dict)
    for hit in () if preview.doubt else preview.hits:
        if picture.units[hit.event.unit].side == "player":
            victims[hit.step, hit.event.source].setdefault(hit.event.unit, []).append(hit)
    for lane in lanes:
        for tell in lane.unit.tells:
            struck = victims[tell.step, tell.unit]
            if struck and lane.chips.get(tell.step) == tell_chip(lane.unit, tell):
                sums = [summed(hits) for hits in struck.values()]
                taken = Span(min(each.least for each in sums), max(each.most for each in sums))
                names = listed([picture.units[name].name for name in struck])
                lane.chips[tell.step] = tell_chip(lane.unit, tell, (names, taken))


def played_lanes(before: GridObservation, stage: Stage, first: Side) -> list[Lane]:
    """Hidden orders turn face up as their steps come."""
    lanes = _lanes(before, {unit.id: unit.plan for unit in before.units.values()}, first)
    for unit, lane in lanes.items():
        for step in [step for step, chip in lane.chips.items() if chip is HIDDEN]:
            if stage.step is None or step < stage.step or not stage.observation.units[unit].present:
                del lane.chips[step]
        if stage.observation.units[unit].stunned:
            last = max((step for doer, step in stage.done if doer == unit), default=0)
            for step in [step for step in lane.chips if step > last]:
                if (lost := lane.chips.pop(step)) is not HIDDEN:
                    lane.chips[step] = lost._replace(fails=True)
    for (unit, step), chip in stage.done.items():
        if unit in lanes:
            planned = lanes[unit].chips.get(step, HIDDEN)
            lanes[unit].chips[step] = (
                chip if planned is HIDDEN else planned._replace(fails=chip.fails, combo=chip.combo)
            )
    for (unit, step), amount in stage.losses.items():
        if unit in lanes and lanes[unit].unit.side == "player":
            lanes[unit].losses[step] = f"−{amount}", True
    return list(lanes.values())


def revealed(lanes: Sequence[Lane], plans: Mapping[str, Plan], played: int, turn: int) -> list[Lane]:
    """With hidden plans face up after step `played`. A guess keeps its lane: it is what the preview plays."""

    def reveal(lane: Lane) -> Lane:
        if lane.source or lane.unit.id not in plans:
            return lane
        shown = _face_up(lane, plans[lane.unit.id], "revealed", turn)
        done = {step: chip for step, chip in lane.chips.items() if step <= played and chip is not HIDDEN}
        return shown._replace(chips=shown.chips | done, losses=lane.losses)

    return [reveal(lane) for lane in lanes]
