import gc
import os
import sys
from itertools import count
from random import Random

import pytest

from game import settings

# Tests start many processes. Without cached bytecode, each would compile the whole game again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

_numbers = count()


@pytest.fixture(autouse=True, scope="module")
def less_to_collect():
    """Windows start many collections, and each would walk every test and all that is cached."""
    gc.set_threshold(20_000)
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def own_user_folder(tmp_path_factory, monkeypatch):
    """No test may touch the real user's files."""
    home = tmp_path_factory.getbasetemp() / "homes" / str(next(_numbers))
    monkeypatch.setenv("FIVEFOLD_HOME", str(home))
    monkeypatch.setenv("FIVEFOLD_MODS", "")
    return home


@pytest.fixture(autouse=True)
def same_new_seeds(monkeypatch):
    """A fight with no seed gets a new one on each try, but the same ones in each run of a test."""
    monkeypatch.setattr("secrets.randbelow", Random(0).randrange)


@pytest.fixture(autouse=True)
def standard_settings():
    yield
    vars(settings.current).update(vars(settings.Settings()))
