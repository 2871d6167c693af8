"""Makes a fight from a Tiled map that was dropped on the window, and opens it."""

from functools import partial
from pathlib import Path

from game.edit.tiled.importing import import_map
from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.platform.files import is_read_only, unused_path, user_folder
from game.ui.fight import Fight
from game.ui.host import AppHost
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.disk import legible
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM, GOLD
from game.ui.screens.picker.own_fights import remember
from game.ui.screens.shared.mistakes import mistake_passages, tell
from systems.core.text import capitalized

_LEFT_OUT = "Not all of the map was used"
_NO_WALLS = "The map's walls stop nobody"
# More notes than these need a page that scrolls.
_FEW = 5


def open_map(app: AppHost, file: Path) -> None:
    """One that cannot be played yet opens in the editor."""
    try:
        folder = user_folder().absolute() / "scenarios" if is_read_only(file.parent) else file.parent
        made = import_map(file, unused_path(folder / f"{file.stem}.toml"))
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
    passages = [*map(_sentence, made.notes), Passage(f"Saved as {made.path}", DIM)]
    if made.warning:
        passages.insert(0, _sentence(made.warning)._replace(color=GOLD))
    title = _NO_WALLS if made.warning else _LEFT_OUT if made.notes else "The map's folder is read-only"
    if len(made.notes) > _FEW:
        tell(app, title, passages)
    elif made.notes or made.warning or folder != file.parent:
        app.open(Notice(app, title, passages))
    else:
        app.scene.toast(legible(f"Saved as {made.path.name}, beside the map"))


def _sentence(note: str) -> Passage:
    return Passage(capitalized(note) + ("" if note.endswith("?") else "."))
