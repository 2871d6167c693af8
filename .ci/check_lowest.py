"""Tries what old libraries have got wrong. Run it in an empty folder, with Fivefold installed."""

import json
import os
import tomllib
from pathlib import Path

import pygame
from PIL import Image

from game.ui.app import App
from game.ui.screens.title.screen import TitleScene
from tools.cli import main
from tools.play import open_on

os.environ.update(FIVEFOLD_HOME=str(Path.cwd()), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

# A user's SVG, named by a file in UTF-16 and in TOML 1.1, where an inline table may span lines.
Path("hero.svg").write_text("""\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<defs><rect id="body" width="10" height="10" fill="#00ff00"/></defs><use href="#body"/></svg>""")
FIGHT = """\
rules = "rows"
[[unit]]
id = "ada"
side = "player"
figure = "hero.svg"
weapons = [{
  id = "epee",
  name = "Épée",
}]
[[unit]]
id = "hound"
side = "enemy"
"""
Path("fight.toml").write_text(FIGHT, "utf-16")
for command in (
    "check fight.toml",
    "shot fight.toml --out fight.png",
    "export fight.toml --to 1 --size 640x360 --out fight.gif",
    "export fight.toml --to 1 --size 640x360 --out fight.html",
    "export fight.toml --to 1 --size 640x360 --out fight.mp4",
    "sim fight.toml --battles 4 --workers 1 --report report.html",
    "schema --out schema.json",
):
    assert main(command.split()) == 0, command
colours = Image.open("fight.png").convert("RGB").getcolors(2**24)
assert sum(count for count, (r, g, b) in colours if g > 200 and r + b < 60) > 1000, "the SVG is not drawn"

# pydantic 2.9 leaves out which keys such a table may have.
combo = json.loads(Path("schema.json").read_text())["$defs"]["rows.Ability"]["properties"]["combo"]
assert "launch" in combo["propertyNames"]["enum"]


def go_full_screen(app: App) -> None:
    app.show(TitleScene(app))
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F11))
    pygame.event.post(pygame.Event(pygame.QUIT))


# tomlkit 0.15.0 spoils dotted keys as it saves them.
Path("settings.toml").write_text("keys.z = 'u'\nkeys.u = 'z'\n")
assert open_on(go_full_screen) == 0
saved = tomllib.loads(Path("settings.toml").read_text("utf-8"))
assert (saved["keys"], saved["fullscreen"]) == ({"z": "u", "u": "z"}, True), saved
