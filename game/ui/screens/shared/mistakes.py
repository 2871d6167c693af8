"""Pages that say why a file cannot be opened."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.errors import MOST_SHOWN, ScenarioError
from game.ui.host import AppHost
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.disk import legible
from game.ui.kit.page import Page, Passage
from game.ui.kit.palette import DIM


def show_mistakes(app: AppHost, error: ScenarioError, file: Path, kind: str = "scenario") -> None:
    """If the file only needs leave to read a folder, the user is asked first, and it may then open."""
    listed = partial(list_mistakes, app, error, file, kind)
    if not offer_folder(app, error.mistakes, partial(app.router.open_file, file), listed):
        listed()


def list_mistakes(app: AppHost, error: ScenarioError, file: Path, kind: str = "scenario") -> None:
    tell(app, f"This {kind} has mistakes", [Passage(str(file), DIM), *mistake_passages(error, file)])


def mistake_passages(error: ScenarioError, file: Path) -> Iterator[Passage]:
    for name, line, message in error.mistakes[:MOST_SHOWN]:
        place = [] if Path(name) == file else [Path(name).name]
        place += [f"line {line}"] if line else []
        yield Passage(legible(message), lead=legible(", ".join(place)) or "the file")


class _Notice(Page):
    pass


def tell(app: AppHost, title: str, passages: list[Passage]) -> None:
    """Of several files dropped at once, the last one's page stays."""
    if isinstance(app.scene, _Notice):
        app.close(app.scene)
    app.open(_Notice(app, title, [each._replace(text=legible(each.text)) for each in passages]))
