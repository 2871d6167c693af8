"""The review of a turn, and the lines about those who fell in it."""

from tests.support.screens import fight, then


def _stand_idle_until_one_falls(window):
    while not window.view.falls() and window.battle_scene.asking:
        window.battle_scene.commit({})
        window.battle_scene.skip()
        window.wait()
    while window.view.is_busy:
        window.frames()


_fallen = then(fight("even-zobo"), _stand_idle_until_one_falls)
SCREENS = {"grid-falls": _fallen, "grid-review": then(_fallen, "key:p")}
