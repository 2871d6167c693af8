"""Lists of names, each a JSON file in the user's folder."""

import json
from collections.abc import Callable

from game.platform.files import user_folder
from game.platform.reading import MAX_BYTES, decode, read_bytes
from game.platform.tracked import update_file


def read_names(file: str) -> list[str]:
    """A list that is missing or damaged is empty."""
    try:
        names = json.loads(decode(read_bytes(user_folder() / file, file, MAX_BYTES), file))
    except (ValueError, RecursionError):
        return []
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def change_names(file: str, change: Callable[[list[str]], list[str]]) -> None:
    """`change` is given the list as it is on disk now. Raises ScenarioError."""
    update_file(user_folder() / file, lambda: json.dumps(change(read_names(file)), indent=1).encode())
