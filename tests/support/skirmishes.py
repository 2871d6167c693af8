"""Skirmishes with no worker and no trials."""

from functools import partial

from game.errors import refuse
from game.generate.fights import SEEDS, Generated, draft
from game.generate.file_text import as_text
from game.platform.executor import InProcess


def untried(request):
    """Its first draft. Every day has the same, so that no test depends on the date."""
    keys = draft(request if request.seed < SEEDS else request._replace(seed=0))
    return Generated(keys["title"], "", as_text(keys))


def _fail(reason):
    raise refuse("a worker", reason)


class Drafter(InProcess):
    """Stands in for the stock's worker. It finishes nothing while it `is_held`."""

    def __init__(self, is_held=False, failure=""):
        super().__init__()
        self.is_held, self.failure, self.asked = is_held, failure, []

    def submit(self, call, doing):
        self.asked += call.args
        call = partial(_fail, self.failure) if self.failure else partial(untried, *call.args)
        return super().submit(call, doing)

    def poll(self, timeout=0):
        return [] if self.is_held else super().poll()
