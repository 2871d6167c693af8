"""How the lendable mechanics and the gauges of mods look, in any rule set. table.py lists the widgets."""
