"""What each hero stands to lose with the plans as they are: what is told, and the worst case."""

from typing import NamedTuple

from game.ui.battle.zobo.prediction.moved_tells import tells_as_moved
from game.ui.battle.zobo.prediction.preview import Preview
from systems.zobo.bounds.danger import Risk, Toll
from systems.zobo.observation import GridObservation


class Stake(NamedTuple):
    told: Risk
    worst: Risk
    # What the worst case leaves out, if anything.
    doubt: str = ""
    # Whether the told attacks, or one monster alone, could empty its HP, and its SP.
    is_grave: tuple[bool, bool] = (False, False)
    # How only the turn's early end saves it from a tell, if that is so.
    reprieve: str = ""


def reprieve(seen: GridObservation, preview: Preview, hero: str) -> str:
    cut = {(tell.unit, tell.step) for tell in preview.cut_tells}
    for tell in tells_as_moved(seen, preview) if cut and seen.units[hero].side == "player" else ():
        if (tell.unit, tell.step) in cut and preview.square(hero, tell.step) in tell.squares:
            return (
                f"{seen.units[hero].name} stands in {tell.name} at step {tell.step}, and is spared only "
                f"because the turn ends at step {preview.last_step + 1}."
            )
    return ""


def _told(seen: GridObservation, preview: Preview, hero: str, loss: tuple[int, int]) -> Risk:
    tolls: dict[str, Toll] = {}
    for hit in preview.hits:
        if (event := hit.event).unit == hero:
            author = seen.units.get(hit.author)
            name = author.name if author and author.id != hero else event.label
            _, hp, sp = tolls.get(name, Toll(name, 0, 0))
            tolls[name] = Toll(name, hp + max(0, -event.hp_change), sp + max(0, -event.sp_change))
    unit = seen.units[hero]
    dies = loss[0] >= unit.hp and not unit.ready.last_stand
    return Risk(*loss, dies, unit.state == "ok" and 0 < (unit.sp or 0) <= loss[1], tuple(tolls.values()))


def stakes_in(seen: GridObservation, preview: Preview) -> dict[str, Stake]:
    stakes, losses = {}, preview.losses()
    for hero, risk in preview.danger.risks.items():
        told = _told(seen, preview, hero, losses.get(hero, (0, 0)))
        # A guess at the monsters' orders may go against the tells, and so past the worst case.
        worst = Risk(
            max(risk.hp, told.hp),
            max(risk.sp, told.sp),
            risk.may_die or told.may_die,
            risk.may_go_insane or told.may_go_insane,
            risk.tolls,
        )
        unit, tolls = seen.units[hero], () if preview.danger.doubt else risk.tolls
        is_grave = (
            told.may_die or (worst.may_die and any(toll.hp >= unit.hp for toll in tolls)),
            told.may_go_insane or (worst.may_go_insane and any(toll.sp >= (unit.sp or 0) for toll in tolls)),
        )
        stakes[hero] = Stake(told, worst, preview.danger.doubt, is_grave, reprieve(seen, preview, hero))
    return stakes
