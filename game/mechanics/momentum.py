"""Momentum, lent by SEED."""

from game.mods.mod import Mod
from systems.mechanics.momentum import ClearMomentum
from systems.tempo import combos
from systems.zobo import lending
from systems.zobo.attacks import HitLanded

MOD = Mod(rules=("zobo", "tempo"))
MOD.add_processor(lending.Combos(), after="AttacksAim", rules="zobo")
MOD.add_processor(ClearMomentum("escape"), after="Escapes", rules="zobo")
MOD.hooks[HitLanded].append(lending.leave_momentum)
MOD.add_processor(ClearMomentum("round"), after="Begin", rules="tempo")
MOD.add_processor(combos.SpendMomentum(), after="Declare", rules="tempo")
MOD.add_processor(combos.LeaveMomentum(), after="Land", rules="tempo")
