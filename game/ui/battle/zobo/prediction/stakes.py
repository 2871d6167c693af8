"""What each hero stands to lose with the plans as they are: what is told, and the worst case."""

from typing import NamedTuple

from game.ui.battle.zobo.prediction.preview import Preview
from systems.zobo.bounds.danger import Risk, Toll
from systems.zobo.observation import GridObservation


class Stake(NamedTuple):
    told: Risk
    worst: Risk
    # What the worst case leaves out, if anything.
    doubt: str = ""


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
        stakes[hero] = Stake(told, worst, preview.danger.doubt)
    return stakes
