import pytest

from game.ui.app import SMALLEST
from tests.support.window import Window


@pytest.fixture
def window():
    opened = Window()
    yield opened
    opened.app.shut()


@pytest.fixture
def small():
    """The layout is the same at any size, and the smallest is the quickest to paint."""
    opened = Window(SMALLEST)
    yield opened
    opened.app.shut()
