"""Each rule set's reader. One that has none is listed by its catalogs' own words."""

from game.load.shipped import BETWEEN
from game.ui.screens.codex.readers import campaign, finisher, highroll, rows, tempo, zobo
from game.ui.screens.codex.readers.base import Reader

_READERS = {
    "zobo": zobo.READER,
    "rows": rows.READER,
    "highroll": highroll.READER,
    "finisher": finisher.READER,
    "tempo": tempo.READER,
    BETWEEN: campaign.READER,
}


def reader(rules: str) -> Reader:
    return _READERS.get(rules, Reader())
