"""Sanity, lent by Season Zobo."""

from components.sanity import Sanity
from game.mechanics.mechanic import Mechanic, Stat, UnitReport
from game.mechanics.sanity import rows
from game.scenario.formats import FightDraft, UnitDraft
from systems.mechanics.sanity import Breakdowns, Fear

MOD = Mechanic("rows", stats=[Stat("sp", Sanity, "sp", 1, "maximum")])
MOD.add_filler(FightDraft, rows.add_fear, "rows")
MOD.add_filler(UnitDraft, rows.equip, "rows")
MOD.add_filler(UnitReport, rows.report, "rows")
MOD.add_processor(Fear("setup", rows.fear_table), after="ChooseRows")
MOD.add_processor(rows.InsaneOrders(), after="NextTurn")
MOD.add_processor(Breakdowns(rows.drop_hold), after="ResolveAbility")
