"""Which drawing stands for a unit."""

from functools import cache

import assets
from game.scenario.art.pictures import picture_named
from game.scenario.validate.models import UnitModel
from game.scenario.validate.validation import Subject, show
from systems.core.text import suggest

STAND_INS = {"player": "wanderer", "enemy": "shade", "neutral": "crate"}


@cache
def _figures() -> list[str]:
    return assets.names("figures", ".svg")


def check_figure(subject: Subject, figure: str | None) -> None:
    if figure is not None and figure not in _figures() and picture_named(figure) is None:
        subject.flag(("figure",), f"figure cannot be {show(figure)}{suggest(figure, _figures())}")


def figure_of(subject: Subject, unit: UnitModel) -> str:
    check_figure(subject, unit.figure)
    return unit.figure or (unit.id if unit.id in _figures() else STAND_INS[unit.side])
