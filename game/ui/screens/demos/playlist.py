"""The demos that are ticked for presenting. They stay ticked from one run of the game to the next."""

from collections.abc import Container, Sequence

from game.demos.talk import PLAYLIST
from game.platform.name_lists import change_names, read_names


class Playlist:
    """Each change raises ScenarioError if it cannot be saved, and then holds until the screen is left."""

    def __init__(self, known: Container[str]) -> None:
        # A shipped demo's name or a file's path, in the order of ticking.
        self.names = [name for name in dict.fromkeys(read_names(PLAYLIST)) if name in known]
        # What `clear` last took off.
        self.cleared: list[str] = []

    @property
    def is_saved(self) -> bool:
        return set(self.names) <= set(read_names(PLAYLIST))

    def toggle(self, name: str) -> None:
        self.cleared = []
        if name in self.names:
            self._change(off=[name])
        else:
            self._change(on=[name])

    def clear(self) -> None:
        """On an empty list, it undoes itself."""
        back, self.cleared = self.cleared, self.names
        self._change(on=back, off=self.names)

    def _change(self, on: Sequence[str] = (), off: Sequence[str] = ()) -> None:
        """The file gets only this change, as another window may have ticked others."""

        def changed(names: list[str]) -> list[str]:
            return [*(name for name in names if name not in on and name not in off), *on]

        self.names = changed(self.names)
        change_names(PLAYLIST, changed)
