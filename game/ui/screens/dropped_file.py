"""Opens a file that was dropped on the window, whatever it turns out to be."""

import os
from pathlib import Path

from game.campaign.file.load import is_campaign, load_campaign
from game.demos.demo import is_demo
from game.demos.talk import is_talk, talk_of
from game.errors import ScenarioError
from game.load.finding import is_between
from game.load.scenario import is_catalog, load_scenario
from game.scenario.art import backgrounds
from game.scenario.art.pictures import SUFFIXES
from game.scenario.read.foreign import is_tiled_map, why_unread
from game.ui.fight import Fight
from game.ui.host import AppHost
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM
from game.ui.screens.demos.player import give_talk
from game.ui.screens.demos.scene import PlayerScene
from game.ui.screens.dropped_map import open_map
from game.ui.screens.lab.opening import open_recording
from game.ui.screens.picker.own_fights import remember
from game.ui.screens.shared.mistakes import show_mistakes, tell

_WHAT_OPENS = "Drop a scenario (.toml) or a Tiled map (.tmx) to play it, or a recording (.json) to watch it."


def is_recording(path: Path) -> bool:
    """A damaged one counts too, so that it is told what is wrong with it as a recording."""
    if path.suffix.lower() in (".json", ".toml") or not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path.suffix.lower() == ".json"
    try:
        with path.open("rb") as stream:
            return stream.read(64).translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b'{"')
    except OSError:
        return False


def open_file(app: AppHost, path: str | os.PathLike[str]) -> None:
    """Whatever cannot be opened gets a page over the screen, which is otherwise left as it was."""
    file = Path(path).absolute()
    if os.path.isfile(file) and is_tiled_map(file):  # noqa: PTH113
        open_map(app, file)
    elif is_talk(file):
        remember(file)
        give_talk(app, file)
    elif os.path.isfile(file) and is_recording(file) and not why_unread(file.name):  # noqa: PTH113
        open_recording(app, file)
    elif is_campaign(str(file)):
        _open_campaign(app, file)
    elif os.path.isfile(file) and file.suffix.lower() in backgrounds.SUFFIXES:  # noqa: PTH113
        _open_picture(app, file)
    elif reason := _why_no_fight(file):
        tell(app, "This is not a fight", [Passage(reason), Passage(_WHAT_OPENS, DIM)])
    else:
        remember(file)
        try:
            if is_between(file) or is_demo(scenario := load_scenario(file)):
                app.show(PlayerScene(app, talk_of(file.stem, [file])))
            else:
                app.router.fight(Fight(scenario))
        except ScenarioError as error:
            show_mistakes(app, error, file)


def _open_picture(app: AppHost, file: Path) -> None:
    try:
        app.router.edit_on_picture(file)
    except ScenarioError as error:
        tell(app, "This picture cannot be used", [Passage(f"{error.mistakes[0].message}.")])


def _open_campaign(app: AppHost, file: Path) -> None:
    try:
        app.router.campaign(load_campaign(str(file)))
    except ScenarioError as error:
        show_mistakes(app, error, file, "campaign")


def _why_no_fight(file: Path) -> str:
    name, suffix = file.name, file.suffix.lower()
    if not os.path.isfile(file):  # noqa: PTH113
        return f"{name} is a folder." if os.path.isdir(file) else f"There is no file {name}."  # noqa: PTH112
    if unread := why_unread(name):
        return f"{name} {unread}."
    if suffix in SUFFIXES:
        return f'{name} is a picture. Put it beside a scenario, and give a unit figure = "{name}".'
    if is_catalog(file):
        return f'{name} is a catalog. Name it in a scenario, as in catalogs = ["{name}"].'
    # An editor may add .txt to the name that it was given.
    return "" if ".toml" in name.lower() else f"{name} is neither a scenario nor a recording."
