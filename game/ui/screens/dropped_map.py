"""Makes a fight beside a Tiled map that was dropped on the window, and opens it."""

from functools import partial
from pathlib import Path

from game.edit.tiled.importing import import_map
from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.platform.files import unused_path
from game.ui.fight import Fight
from game.ui.host import AppHost
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.disk import legible
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM
from game.ui.screens.picker.own_fights import remember
from game.ui.screens.shared.mistakes import mistake_passages, tell

_LEFT_OUT = "Not all of the map was used"
# More notes than these need a page that scrolls.
_FEW = 5


def open_map(app: AppHost, file: Path) -> None:
    """One that cannot be played yet opens in the editor."""
    try:
        made = import_map(file, unused_path(file.with_suffix(".toml")))
        remember(made.path)
        if made.problems:
            app.router.edit_file(made.path)
        else:
            app.router.fight(Fight(load_scenario(made.path)))
    except ScenarioError as error:
        passages = [Passage(str(file), DIM), *mistake_passages(error, file)]
        refused = partial(tell, app, "This map cannot be used", passages)
        if not offer_folder(app, error.mistakes, partial(open_map, app, file), refused):
            refused()
        return
    passages = [Passage(f"Saved as {made.path}", DIM), *map(_sentence, made.notes)]
    if len(made.notes) > _FEW:
        tell(app, _LEFT_OUT, passages)
    elif made.notes:
        app.open(Notice(app, _LEFT_OUT, passages))
    else:
        app.scene.toast(legible(f"Saved as {made.path.name}, beside the map"))


def _sentence(note: str) -> Passage:
    return Passage(note[0].upper() + note[1:] + ("" if note.endswith("?") else "."))
