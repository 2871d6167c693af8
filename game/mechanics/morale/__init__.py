"""Morale, lent by Finisher."""

from components.morale import Morale
from game.mechanics.mechanic import Mechanic, Stat, UnitReport
from game.mechanics.morale import rows, zobo
from game.scenario.formats import FightDraft, UnitDraft
from systems.mechanics.morale import LIMIT, LapseAnswers
from systems.rows.acts import AbilityEnded, AbilityStarting
from systems.rows.harm import Wounded
from systems.zobo.attacks import HitLanded


def _report_answers(report: UnitReport) -> None:
    report.data["may_answer"] = report.unit.morale.may_answer


MOD = Mechanic(("zobo", "rows"), stats=[Stat("morale", Morale, "value", -LIMIT, LIMIT)], worth=zobo.worth)
MOD.add_filler(UnitReport, _report_answers, MOD.rules)

MOD.add_filler(FightDraft, zobo.add_swings, "zobo")
MOD.add_filler(UnitDraft, zobo.equip, "zobo")
MOD.add_processor(zobo.FinishersLock(), after="Planning", rules="zobo")
MOD.add_processor(zobo.FinishersBegin(), after="YieldingMonstersMove", rules="zobo")
MOD.add_processor(zobo.FinishersEnd(), after="Breakdowns", rules="zobo")
MOD.add_hook(HitLanded, zobo.swing_morale)

MOD.add_filler(FightDraft, rows.add_swings, "rows")
MOD.add_filler(UnitDraft, rows.equip, "rows")
MOD.add_filler(UnitReport, rows.report, "rows")
MOD.add_processor(LapseAnswers(), after="turn-end", rules="rows")
MOD.add_hook(AbilityStarting, rows.call_finisher)
MOD.add_hook(Wounded, rows.after_wound)
MOD.add_hook(AbilityEnded, rows.after_ability)
