"""The cards that a ruling's status, unit or tile is chosen from."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import FRect

from components.effects import StatusBook
from components.grid import Terrain
from game.load.spare_entries import CatalogChoice
from game.rulings.entries import loaded, part_of
from game.scenario.scenario import Scenario
from game.ui.battle.zobo.panels.cards import status_icon
from game.ui.battle.zobo.screen import theme_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY
from game.ui.kit.tiles import paint_tile
from game.ui.screens.shared.gallery import Card
from systems.core.orders import OrderRefused
from systems.zobo.terrain import tile_named

Take = Callable[[], object]


def _paint_icon(icon: str, color: str, canvas: Canvas, rect: FRect) -> None:
    canvas.icon(icon, *rect.center, rect.height * 0.6, color)


def status_card(scenario: Scenario, choice: CatalogChoice, take: Take) -> Card:
    book = part_of(scenario, StatusBook) or StatusBook()
    if (status := next((each for each in book.statuses if each.id == choice.id), None)) is None:
        return Card(choice.id, choice.name, "", take)
    picture = partial(_paint_icon, status_icon(status), ALARM if status.harmful else ALLY)
    return Card(choice.id, choice.name, status.passive.text, take, picture=picture)


def unit_card(scenario: Scenario, choice: CatalogChoice, take: Take) -> Card:
    return Card(choice.id, choice.name, "", take, choice.figure, choice.side or "enemy")


def tile_card(scenario: Scenario, choice: CatalogChoice, take: Take) -> Card:
    def paint(canvas: Canvas, rect: FRect) -> None:
        with suppress(OrderRefused):
            if terrain := part_of(loaded(scenario, "tile", choice), Terrain):
                paint_tile(canvas, rect, theme_of(scenario), tile_named(terrain, choice.id))

    return Card(choice.id, choice.name, "", take, picture=paint)
