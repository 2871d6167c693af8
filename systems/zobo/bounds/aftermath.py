"""Deaths and breakdowns in bounds, once everything has landed."""

from functools import partial

from components.units import State
from systems.zobo.bounds.hits import Hits
from systems.zobo.bounds.state import Field, Span, UnitBounds


def deaths(field: Field, hits: Hits) -> None:
    fallen: set[UnitBounds] = set()
    while falling := [
        unit
        for unit in field.living()
        if unit.wounded and _is_lethal(unit, 0) and False in unit.last_stand and unit not in fallen
    ]:
        fallen.update(falling)
        for unit in falling if field.board.parts else ():
            _drop_parts(field, unit)
        doubts = {}
        for unit in falling:
            unit.dead = _is_lethal(unit, 1) and True not in unit.last_stand
            doubts[unit] = "" if unit.dead and not unit.may_be_dead else f"{unit.name} may not fall then"
        # The fight ends only after what they do as they fall.
        for unit, doubt in doubts.items():
            fall = partial(hits.announce, "fall", unit, unit, doubt)
            if doubt:
                hits.once(unit.name, ("fall", unit), fall)
            else:
                fall()
                hits.resolve()
    for unit in fallen:
        unit.may_be_dead = True
        if unit.grid_unit.sanity and not unit.grid_unit.sanity.sentient and unit.sp.least <= 0:
            unit.meddled = unit.meddled or unit.death_doubt
        unit.dead = _is_lethal(unit, 1) and True not in unit.last_stand
    for unit in field.living():
        unit.wounded = False
        if True in unit.last_stand and unit.hp.least <= 0:
            unit.last_stand = {False, True} if unit.hp.most else {False}
            unit.hp = Span(0 if unit.may_be_dead else 1, max(1, unit.hp.most))
            unit.meddled = unit.meddled or f"{unit.name} may make a last stand"
            hits.forget_limits(unit)


def _drop_parts(field: Field, owner: UnitBounds) -> None:
    for part in field.living():
        if part.sheet.part_of == owner.id:
            if any(passive.when == "fall" for passive, _ in part.carried()):
                field.lose_track(f"the fall of {part.name}")
            is_sure = _is_lethal(owner, 1) and True not in owner.last_stand
            part.hp, part.wounded = Span(0, 0 if is_sure else part.hp.most), True
            part.may_be_dropped = True
            part.may_be_dead, part.meddled = True, part.meddled or f"{owner.name} may be dead by then"


def _is_lethal(unit: UnitBounds, end: int) -> bool:
    """Whether its bars kill it at their least (`end` 0) or their most (1)."""
    sanity = unit.grid_unit.sanity
    return unit.hp[end] <= 0 or (sanity is not None and not sanity.sentient and unit.sp[end] <= 0)


def break_down(unit: UnitBounds) -> None:
    sanity = unit.grid_unit.sanity
    if sanity is None or not sanity.sentient:
        return
    minds: set[State] = set()
    is_sane, is_mad = "ok" in unit.minds, "insane" in unit.minds
    if (is_sane and unit.sp.most) or (is_mad and unit.sp.most == sanity.maximum):
        minds.add("ok")
    if (is_sane and unit.sp.least <= 0) or (is_mad and unit.sp.least < sanity.maximum):
        minds.add("insane")
    if minds != unit.minds:
        change = "insane" if "ok" in unit.minds else "cured"
        unit.stopped = unit.stopped or f"{unit.name} may be {change} by then"
        unit.lost_queue |= minds.isdisjoint(unit.minds)
        unit.minds, unit.has_wavered = minds, True
