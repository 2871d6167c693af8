"""Momentum, lent by SEED."""

from components.momentum import Momentum
from game.mechanics.mechanic import Mechanic, Report, UnitReport
from game.mechanics.momentum import tempo, zobo
from game.scenario.formats import FightDraft, UnitDraft
from systems.mechanics.momentum import ClearMomentum, by_side
from systems.zobo.attacks import HitLanded


def _add_pools(draft: FightDraft) -> None:
    if "momentum" in draft.file.mix:
        draft.parts[Momentum] = Momentum()


def _report_pools(report: Report) -> None:
    report.data["momentum"] = by_side(report.observation.momentum)


MOD = Mechanic(("zobo", "tempo"), result_keys=["momentum"])
MOD.add_filler(FightDraft, _add_pools, MOD.rules)
MOD.add_filler(Report, _report_pools, MOD.rules)

MOD.add_filler(UnitDraft, zobo.equip, "zobo")
MOD.add_processor(zobo.Combos(), after="AttacksAim", rules="zobo")
MOD.add_processor(ClearMomentum("escape"), after="Escapes", rules="zobo")
MOD.add_hook(HitLanded, zobo.leave_momentum)

MOD.add_filler(UnitDraft, tempo.equip, "tempo")
MOD.add_filler(UnitReport, tempo.report, "tempo")
MOD.add_processor(ClearMomentum("round"), after="Begin", rules="tempo")
MOD.add_processor(tempo.SpendMomentum(), after="Declare", rules="tempo")
MOD.add_processor(tempo.LeaveMomentum(), after="Land", rules="tempo")
