"""The demos that are ticked for presenting. They stay ticked from one run of the game to the next."""

from collections.abc import Container

from game.ui.disk import read_names, write_names

_FILE = "playlist.json"


class Playlist:
    """Each change raises ScenarioError if it cannot be saved, and then holds until the screen is left."""

    def __init__(self, known: Container[str]) -> None:
        # A shipped demo's name or a file's path, in the order of ticking.
        self.names = [name for name in dict.fromkeys(read_names(_FILE)) if name in known]
        # What `clear` last took off.
        self.cleared: list[str] = []

    def toggle(self, name: str) -> None:
        self._keep([each for each in self.names if each != name] + [name] * (name not in self.names))

    def clear(self) -> None:
        """On an empty list, it undoes itself."""
        self._keep(self.cleared, self.names)

    def _keep(self, names: list[str], cleared: list[str] | None = None) -> None:
        self.names, self.cleared = names, cleared or []
        write_names(_FILE, names)
