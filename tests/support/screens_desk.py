"""The Mastermind's desk, for `tests.support.screens`."""

import pygame

from tests.support.screens import fight, first, planned, then


def _paste(window):
    names = [unit.name for unit in window.battle_scene.battle.observe("player").on_field("player")]
    block = f"{names[0]}: Move Right, Attack Right\n{names[1]}: Move Left * 40\nNobody: Move Up"
    pygame.scrap.put_text(block)
    window.press("ctrl+v")


_AT_DESK = {"enemy": "human", "at_desk": True}
_orders = then(fight("even-zobo", at_desk=True), _paste)

SCREENS = {
    "desk-monsters": planned("even-zobo", **_AT_DESK),
    "desk-placing": fight("stopped-clock", **_AT_DESK),
    "desk-orders": _orders,
    "desk-unsent": then(_orders, "execute"),
    "desk-statuses": then(_orders, "tab:Rulings", "rule:give"),
    "desk-ruling": then(_orders, "tab:Rulings", "rule:paint", first("pick:")),
    "desk-post": then(_orders, "tab:Post"),
    "desk-folded": then(_orders, "fold"),
    "grid-coordinates": then(planned("even-zobo"), "key:ctrl+g"),
}
