"""Drive, lent by SEED."""

from functools import partial

from components.drive import Drive
from game.mechanics.drive import bouts, zobo
from game.mechanics.mechanic import Mechanic, Stat, UnitReport
from game.scenario.formats import UnitDraft
from systems.bouts.strikes import GaugeSpent
from systems.mechanics.drive import GainDrive
from systems.zobo.bounds.turn import OrdersFinal

BOUTS = ("highroll", "tempo")
MOD = Mechanic(("zobo", *BOUTS), stats=[Stat("drive", Drive, "value", 0, "maximum")])

MOD.add_filler(UnitDraft, zobo.equip, "zobo")
MOD.add_filler(UnitReport, zobo.report, "zobo")
MOD.add_processor(zobo.Overdrives(), after="Planning", rules="zobo")
MOD.add_processor(GainDrive("turn-end"), after="turn-end", rules="zobo")
MOD.add_hook(OrdersFinal, lambda world, _: zobo.Overdrives().process(world))

MOD.add_filler(UnitDraft, partial(bouts.equip, bouts.plain_in_highroll), "highroll")
MOD.add_filler(UnitDraft, partial(bouts.equip, bouts.plain_in_tempo), "tempo")
MOD.add_filler(UnitReport, bouts.report, BOUTS)
MOD.add_processor(bouts.FireUnordered(), after="AskForOrder", rules=BOUTS)
MOD.add_processor(bouts.ResumeTurn(), after="AffectUser", rules=BOUTS)
MOD.add_processor(GainDrive("end"), after="turn-end", rules=BOUTS)
MOD.add_hook(GaugeSpent, bouts.empty_gauge)
