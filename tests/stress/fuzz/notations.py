"""Fuzz targets: each rule set's orders, and dice."""

import re
from contextlib import suppress
from functools import cache, partial

from game.battle import Battle
from game.match import answer_with, bots_for
from game.registry import borrowable, rule_names, rule_set
from game.scenario.validate.fields import MAX_DICE, read_amount
from systems.core.amounts import amount_text
from systems.core.orders import OrderRefused
from systems.core.text import fold
from tests.contract.fights import Fight
from tests.stress.fuzz.mutations import as_bytes, garbled
from tests.stress.fuzz.target import Target, check_wording

# Script suffixes, which no bot gives.
SUFFIXES = [
    "luck",
    "+2",
    "protect",
    "shorten",
    "react",
    "dodge",
    "quicken",
    "first",
    "by",
    "with",
    "and",
    "x",
]
DICE = ["2d6+3", "d20", "100d9999-999999", "1 D 4 + 2", "9+4d6kh3−d%"]


def _text(path):
    return path.read_bytes().decode(errors="surrogatepass")


@cache
def _played(rules):
    """A battle, a snapshot at each kind of decision for each side, and the orders that were given."""
    fight, moments, orders = Fight(rules, mix=tuple(borrowable(rules))), {}, {}
    for seed in range(3):
        battle = Battle(fight.scenario, seed, typed_dice=seed == 2)
        bots = bots_for(battle, "random", "random")
        while asked := battle.pending:
            moments.setdefault((asked.kind, asked.side), battle.snapshot())
            answer_with(battle, bots)
        orders |= {answer.order: None for answer in battle.answers if answer.kind != "roll"}
    orders = [*orders, *fight.own.ORDERS]
    return battle, list(moments.values()), orders, sorted({*" ".join(orders).split(), *SUFFIXES})


def _order(rules, rng):
    _, _, orders, words = _played(rules)
    return as_bytes(garbled(", ".join(rng.sample(orders, rng.choice([1, 1, 1, 2]))), rng, words))


def _give(rules, path):
    """As a script's line, and at every kind of decision. It is refused if none takes it."""
    (battle, moments, _, _), order, reasons = _played(rules), _text(path), []
    with suppress(OrderRefused):
        rule_set(rules).split_line(order)
    for moment in moments:
        battle.restore(moment)
        reason = battle.why_not(order)
        try:
            battle.submit(order)
        except OrderRefused as refusal:
            assert str(refusal) == reason and battle.snapshot() == moment
            check_wording(reason)
            reasons.append(refusal)
            continue
        # A recording holds the standard form, so that must mean the same.
        after = battle.snapshot()
        battle.restore(moment)
        battle.submit(after.answers[-1].order)
        assert reason is None and battle.events == list(after.events)
    if len(reasons) == len(moments):
        raise reasons[0]


def _roll(path):
    amount = read_amount(text := _text(path))
    assert amount.dice <= MAX_DICE and bool(amount.dice) == bool(re.search("d", fold(text)))
    assert read_amount(amount_text(amount)).dice == amount.dice


def _repeated(start, part, length, folder):
    return as_bytes((start + part * (length // len(part)))[:length])


def _runs(*shapes):
    """Each at the lengths that the notations stop at, and far beyond."""
    return {
        f"{start + part * 2!r}... of {length}": partial(_repeated, start, part, length)
        for start, part in shapes
        for length in (1000, 4000, 10_000_000)
    }


LONG_ORDERS = _runs(
    *(
        ("", part)
        for part in (" ", ",", "9", "ﷺ", "\u0301\u0323", "delay,", "dash,", " x 1", " at a", " react a")
    ),
    ("move up * ", "9"),
    ("use a at a", " and a"),
    ("use a", " agile"),
    ("attack at a luck", " 1"),
    ("attack at a luck ", "1"),
    ("cover by ", "a"),
    ("improvise level 1", " power"),
    ("improvise level ", "9"),
    ("overdrive ", "ﷺ"),
)
TARGETS = {
    **{
        f"{rules}-orders": Target(partial(_order, rules), partial(_give, rules), OrderRefused, LONG_ORDERS)
        for rules in rule_names()
    },
    "dice": Target(
        lambda rng: as_bytes(garbled(" ".join(rng.choice(DICE)), rng, [*"0123456789dD+-"])),
        _roll,
        ValueError,
        _runs(("", "9"), ("1d", "9"), ("1d6", "+1"), ("d6", " "), ("", "d")),
    ),
}
