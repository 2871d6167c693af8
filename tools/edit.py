"""`fivefold edit`"""

from argparse import Namespace

from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.editor.workfile import Workfile
from tools.play import open_on


def run(options: Namespace) -> int:
    # Not `load_scenario`: a file with mistakes opens too, so that they can be mended.
    work = Workfile.blank() if options.scenario is None else Workfile.read(options.scenario)
    return open_on(lambda app: app.show(EditorScene(app, work)))
