"""What a person's window does first: check their folder, and load their settings."""

import os
import sys
from pathlib import Path

from game import settings
from game.platform.files import user_folder
from game.ui.window.settings_file import SettingsFile

_REMEDY = "You can play, but no settings or fights will be saved. Set FIVEFOLD_HOME to use another folder."


def _why_unusable(folder: Path) -> str:
    is_new = True
    try:
        is_new = not folder.exists()
        if not (is_new or folder.is_dir()):
            return "is a file, not a folder"
        folder.mkdir(parents=True, exist_ok=True)
        # Not `tempfile`, which on Windows tries new names for ever in a folder that denies it.
        (probe := folder / f".{os.getpid()}.tmp").touch()
        probe.unlink()
    except OSError as error:
        return f"{'is missing, and cannot be made' if is_new else 'is read-only'} ({error.strerror or error})"
    if is_new:
        print(f"There was no folder {folder}, so Fivefold made it for your own files.", file=sys.stderr)
    return ""


def load_settings() -> tuple[SettingsFile, list[str]]:
    """Fills `settings.current`. Returns its file, and what the user must be told."""
    file = SettingsFile((folder := user_folder().absolute()) / "settings.toml")
    if why := _why_unusable(folder):
        file.trouble = f"Your data folder {folder} {why}."
    told = [file.trouble, _REMEDY] if why else []
    loaded, damage = file.load()
    vars(settings.current).update(vars(loaded))
    return file, told + damage
