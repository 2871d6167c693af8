"""Fights counted as `sim` counts them, but with their scripts and forced rolls."""

from game.api import Battle, play
from game.lab.batches import Matchup
from game.lab.readers.table import reader_for
from game.lab.reports.summary import result
from game.lab.simulation import MatchupRun
from game.lab.tally import Tally
from game.lab.why.watcher import Watcher


def watched(scenario, seed=None, level="normal"):
    battle = Battle(scenario, seed, advance=False)
    watcher = Watcher(battle, reader_for(scenario))
    return play(battle, level, level), watcher


def tally_of(scenario):
    tally = Tally()
    tally.count(*watched(scenario))
    return tally


def figures_of(scenario):
    return result(MatchupRun(Matchup.of(scenario), tally_of(scenario)))
