"""Each rule set's reader."""

from game.lab.readers import Reader
from game.lab.readers.bouts import BoutReader
from game.lab.readers.highroll import HighRollReader
from game.lab.readers.rows import RowsReader
from game.lab.readers.tempo import TempoReader
from game.lab.readers.zobo import GridReader
from game.scenario.scenario import Scenario

READERS: dict[str, type[Reader]] = {
    "zobo": GridReader,
    "rows": RowsReader,
    "highroll": HighRollReader,
    "finisher": BoutReader,
    "tempo": TempoReader,
}


def reader_for(scenario: Scenario) -> Reader:
    return READERS[scenario.rules](scenario)
