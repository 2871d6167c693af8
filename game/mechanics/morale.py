"""Morale, lent by Finisher."""

from game.mods.mod import Mod
from systems.mechanics.morale import LapseAnswers
from systems.zobo import lending
from systems.zobo.attacks import HitLanded

MOD = Mod(rules=("zobo", "rows"))
MOD.add_processor(lending.FinishersLock(), after="Planning", rules="zobo")
MOD.add_processor(lending.FinishersBegin(), after="YieldingMonstersMove", rules="zobo")
MOD.add_processor(lending.FinishersEnd(), after="Breakdowns", rules="zobo")
MOD.hooks[HitLanded].append(lending.swing_morale)
MOD.add_processor(LapseAnswers(), after="turn-end", rules="rows")
