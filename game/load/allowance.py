"""How much one load may ask for, so that no small file can stand for a great deal of work."""

from typing import Any

from game.errors import ScenarioError
from game.scenario.art.pictures import KEY as PICTURES
from game.scenario.read.source import Origin
from systems.core.pauses import may_pause

# Room for the most units, each as large as the largest shipped one.
MAX_VALUES = 50_000
# What checking an entry costs, beside its values.
ENTRY = 40


def size_of(value: Any, most: int = 2 * MAX_VALUES) -> int:
    """In values. It stops counting once it is over `most`."""
    may_pause()
    size, waiting = 1, [value]
    while waiting and size <= most:
        value = waiting.pop()
        if isinstance(value, str):
            # A text with commas may be a line of orders, and one letter that is not ASCII may fold to 18.
            size += value.count(",") + len(value) // (100 if value.isascii() else 10)
        elif isinstance(value, dict | list):
            size += len(value)
            if size <= most:
                waiting += value
                waiting += value.values() if isinstance(value, dict) else ()
    return size


def size_without_pictures(file: dict[str, Any]) -> int:
    """They have limits of their own."""
    return size_of({key: value for key, value in file.items() if key != PICTURES})


class Allowance:
    def __init__(self, spare: int = 0) -> None:
        self._left = MAX_VALUES + spare

    def spend(self, size: int, origin: Origin) -> None:
        self._left -= size
        if self._left < 0:
            problem = (
                f"this is over the limit of {MAX_VALUES:,} values, counting each entry wherever it is used; "
                "use fewer or smaller units, entries or scripts"
            )
            raise ScenarioError([origin.mistake(problem)])
