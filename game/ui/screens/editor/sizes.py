"""Asks for a map's size."""

from collections.abc import Callable

from components.grid import Size
from game.edit.kinds import Kind
from game.scenario.zobo.models import MAX_SIDE
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import SceneStack


def _read(typed: str) -> Size | None:
    size = Kind("pair").read(typed)
    return (size[0], size[1]) if isinstance(size, list) and all(1 <= n <= MAX_SIDE for n in size) else None


def ask_size(app: SceneStack, title: str, old: Size, take: Callable[[Size], object]) -> None:
    def why_not(typed: str) -> str:
        return "" if _read(typed) else f"give a width and a height from 1 to {MAX_SIDE}"

    def accept(typed: str) -> None:
        if size := _read(typed):
            take(size)

    app.open(Prompt(app, title, "As in 12 x 8", "{} x {}".format(*old), why_not, accept))
