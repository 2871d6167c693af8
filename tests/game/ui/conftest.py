import pytest

from tests.window import Window


@pytest.fixture
def window():
    opened = Window()
    yield opened
    opened.app.shut()
