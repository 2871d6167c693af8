"""The screens of a grid fight with goals, for the tests that visit them all."""

from tests.support.fights import hero, monster, scenario
from tests.support.screens import fight, then


def _on_an_exit(window):
    units = hero("ada", (0, 0)), monster("ogre", (3, 1), "")
    keys = {"win": [{"escaped": ["ada"]}], "bonus": [{"id": "quick", "by_turn": 1}]}
    window.fight(scenario("E... ....", *units, options={"escape": "asked"}, **keys)).press("x", "return")
    window.wait()


SCREENS = {
    "objectives-page": then(fight("the-colossus"), "key:j"),
    "escape-question": _on_an_exit,
    "result-with-goals": then(_on_an_exit, "key:y", lambda window: window.wait()),
}
