"""Empties the rules' and the AI's caches, which fill with the positions of fights that are over."""

import sys
from functools import lru_cache
from typing import Any

# Entries in all. The collector walks every one, and with more a collection takes longer than a frame.
MOST = 6000
_Memo: Any = type(lru_cache(int))


def forget_if_many() -> None:
    """Only the bounded ones, which may drop an entry at any time, so that no result can depend on this."""
    modules = (each for name, each in sys.modules.copy().items() if name.startswith(("systems.", "game.ai.")))
    found = {value for module in modules for value in vars(module).values() if type(value) is _Memo}
    bounded = [memo for memo in found if memo.cache_info().maxsize]
    if sum(memo.cache_info().currsize for memo in bounded) > MOST:
        for memo in bounded:
            memo.cache_clear()
