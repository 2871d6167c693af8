"""The settings, the page of controls, and the window's own messages."""

import io
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from game import settings
from game.api import ScenarioError, load_scenario
from game.ui import load_asking
from game.ui.screens.crash import recover
from tests.support.files import duel, save
from tests.support.screens import fight, then, title


def _open(window):
    window.app.router.settings()
    window.frames()


def _swap(window):
    settings.current.keys = {"f": "page down", "page down": "f", "w": "i", "i": "w"}


def _fail(window):
    with redirect_stderr(io.StringIO()):
        recover(window.app, KeyError("a fault"))
    window.frames()


def _want_a_folder(window):
    with TemporaryDirectory() as folder:
        fight = save(Path(folder), duel(hero='figure = "../art/hero.png"'), "fights/visit.toml")
        with pytest.raises(ScenarioError) as refused:
            load_scenario(fight)
    load_asking._ask(refused.value, window.app)
    window.frames()


_settings = then(title, _open)
_keys = then(_settings, "keys")
SCREENS = {
    "settings": _settings,
    "settings-controls": then(_settings, "key:f1"),
    "keys": _keys,
    "keys-moved": then(_settings, _swap, "keys", "place:Moved keys"),
    "keys-waiting": then(_keys, "other", "key:f"),
    "keys-conflict": then(_keys, "other", "key:f", "key:g"),
    "allow-folder": _want_a_folder,
    "mishap": then(fight("even-rows"), _fail),
}
