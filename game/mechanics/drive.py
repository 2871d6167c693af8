"""Drive, lent by SEED."""

from game.mods.mod import Mod
from systems.bouts import overdrives
from systems.mechanics.drive import GainDrive
from systems.zobo import lending

BOUTS = ("highroll", "tempo")
MOD = Mod(rules=("zobo", *BOUTS))
MOD.add_processor(lending.Overdrives(), after="Planning", rules="zobo")
MOD.add_processor(overdrives.FireUnordered(), after="AskForOrder", rules=BOUTS)
MOD.add_processor(overdrives.ResumeTurn(), after="AffectUser", rules=BOUTS)
MOD.add_processor(GainDrive("turn-end"), after="turn-end", rules="zobo")
MOD.add_processor(GainDrive("end"), after="turn-end", rules=BOUTS)
