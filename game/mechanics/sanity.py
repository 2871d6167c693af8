"""Sanity, lent by Season Zobo."""

from game.mods.mod import Mod
from systems.mechanics.sanity import Breakdowns, Fear
from systems.rows import madness

MOD = Mod(rules="rows")
MOD.add_processor(Fear("setup", madness.fear_table), after="ChooseRows")
MOD.add_processor(madness.InsaneOrders(), after="NextTurn")
MOD.add_processor(Breakdowns(madness.drop_hold), after="ResolveAbility")
