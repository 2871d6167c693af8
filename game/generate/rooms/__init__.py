"""Grid rooms with their foes, from a seed and the ideas in `assets/rooms`."""

from game.generate.rooms.draft import draft_room

__all__ = ["draft_room"]
