"""Skirmish: a fight on show in each rule set, the day's, and none yet."""

from tests.support.screens import RULES, then, title


def _drafter(**state):
    return lambda window: vars(window.drafter).update(state)


def _let_it_work(window):
    window.frames(4)


def _opened(**state):
    return then(title, _drafter(**state), "skirmish")


SCREENS = {
    **{f"skirmish-{rules}": then(_opened(), f"rules:{rules}", "grade:4") for rules in RULES},
    "skirmish-daily": then(_opened(), "daily", _let_it_work),
    "skirmish-waiting": then(_opened(is_held=True), "another", "start"),
    "skirmish-trouble": then(_opened(failure="could not be started: no memory"), "another", _let_it_work),
    "skirmish-pause": then(_opened(), "start", lambda window: window.wait(), "menu"),
}
