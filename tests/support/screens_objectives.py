"""The screens of a grid fight with goals, for the tests that visit them all."""

from tests.support.fights import hero, monster, scenario
from tests.support.screens import fight, planned, played, then


def _on_an_exit(window):
    units = hero("ada", (0, 0)), monster("ogre", (3, 1), "")
    keys = {"win": [{"escaped": ["ada"]}], "bonus": [{"id": "quick", "by_turn": 1}]}
    window.fight(scenario("E... ....", *units, options={"escape": "asked"}, **keys)).press("x", "return")
    window.wait()


SCREENS = {
    **{
        f"goals-{name}": planned(name)
        for name in ("powder-room", "pilgrims-way", "high-water", "the-colossus")
    },
    "goals-playing": played("high-water", 0.3),
    "goals-boss-sheet": then(
        fight("the-colossus"), "key:i", "key:right", "key:right", "key:right", "key:right"
    ),
    "objectives-page": then(fight("the-colossus"), "key:j"),
    "escape-question": _on_an_exit,
    "result-with-goals": then(_on_an_exit, "key:y", lambda window: window.wait()),
}
