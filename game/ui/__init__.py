"""The window. Nothing else imports pygame."""

import os
import sys
from pathlib import Path

from game.errors import refuse
from game.platform.shell import pip_command

# pygame greets on standard output, which belongs to results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

_REMEDY = (
    "To mend it, run:\n"
    f"  {pip_command('uninstall', '--yes', 'pygame', 'pygame-ce')}\n"
    f"  {pip_command('install', 'pygame-ce')}"
)


def rival_pygame() -> list[str]:
    """A warning, if pygame-ce works only because it was installed after pygame."""
    packages = Path(sys.modules["pygame"].__path__[0]).parent
    warning = f"pygame is installed beside pygame-ce, and updating either may break Fivefold. {_REMEDY}"
    return [warning] if any(packages.glob("pygame-[0-9]*.dist-info")) else []


def _check_pygame() -> None:
    """pygame and pygame-ce install into one folder, and each overwrites or removes the other's files."""
    try:
        import pygame
    except (ImportError, AttributeError) as error:
        raise refuse("pygame-ce", f"is missing or damaged ({error}). {_REMEDY}") from None
    if not hasattr(pygame, "version"):
        raise refuse("pygame-ce", f"has lost its files, as when pygame is removed from beside it. {_REMEDY}")
    if not getattr(pygame, "IS_CE", False):
        raise refuse("pygame", f"is installed over pygame-ce, which Fivefold needs in its place. {_REMEDY}")


_check_pygame()
