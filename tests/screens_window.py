"""The settings, the page of controls, and the window's own messages."""

import io
from contextlib import redirect_stderr

from game import settings
from game.ui.mishap import recover
from game.ui.settings.screen import open_settings
from tests.screens import fight, then, title


def _open(window):
    open_settings(window.app)
    window.frames()


def _swap(window):
    settings.current.keys = {"f": "page down", "page down": "f", "w": "i", "i": "w"}


def _fail(window):
    with redirect_stderr(io.StringIO()):
        recover(window.app, KeyError("a fault"))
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
    "mishap": then(fight("even-rows"), _fail),
}
