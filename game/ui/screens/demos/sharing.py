"""The player's Share menu: what is on screen, or the whole talk."""

from functools import partial
from pathlib import Path

from game.demos.talk_file import part_text
from game.history.saved_fights import new_file
from game.platform.files import replace_file
from game.ui.host import AppHost
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Command
from game.ui.screens.demos.playback import Playback
from game.ui.screens.shared.exporting import ShareMenu
from game.ui.slides.talk_pages import knob_keys
from game.ui.window.filming import Request


def _this_demo(playback: Playback, out: Path) -> Request:
    section, source = playback.section, playback.talk.source_of(playback.place)
    if section.outcomes is not None:
        # Only a talk can name a table.
        text = part_text({"demo": str(source), **knob_keys(section)})
        table = replace_file(new_file("exports", "table", ".toml"), text.encode())
        return Request(table, out, is_scratch=True, seed=playback.seed)
    captions = playback.captions
    last = section.last and captions[-1] + 1
    return Request(source, out, captions[0] + 1, last, section.setting, section.against, seed=playback.seed)


def open_share(app: AppHost, playback: Playback) -> None:
    talk, ways = playback.talk, []
    if source := talk.source:
        whole = ShareMenu(app, talk.title, partial(Request, source, seed=playback.seed))
        ways.append(
            Command("talk", "The whole talk, as it is saved", partial(app.open, whole), icon="scroll")
        )
    if talk.parts[playback.place].demo:
        one = ShareMenu(app, playback.section.demo.title, partial(_this_demo, playback))
        ways.append(Command("demo", "This demo, with these knobs", partial(app.open, one), icon="sliders"))
    if len(ways) == 1:
        ways[0].run()
    else:
        app.open(Menu(app, "Share", lambda: ways, app.canvas.rect.move(150, 50).center))
