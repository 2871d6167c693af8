"""What is shown of the turns to come is what then happens."""

from copy import copy

import pytest

from systems.bouts.forecast import markers_after
from systems.bouts.notation import write
from systems.tempo.calculations import STYLES
from systems.tempo.orders import legal_orders, move_of
from systems.turn_order import markers
from tests.support.fights import effect
from tests.support.tempo import foe, hero, move, start, status

KIT = [
    move("drag", effect("delay", 45), effect("advance", 15, on="self"), power=1),
    move("mire", status("heavy"), power=1, aim="foes"),
    move("spur", effect("advance", 70), status("quick")),
    move("lunge", status("quick", on="self"), effect("delay", 35, on="self"), power=1),
]


def fight(initiative):
    units = hero("a", moves=KIT, speed=11), hero("b", speed=7), foe("m", speed=9), foe("n", speed=5)
    return start(*units, initiative=initiative)


def played(battle, count):
    turns = []
    for _ in range(count):
        turns.append((battle.pending.unit, battle.observe(None).markers.round))
        battle.submit("")
    return turns


def shown(order, count):
    return [(slot.unit, slot.round) for slot in markers.upcoming(order, count) if slot.unit]


def test_it_lists_turns_and_round_markers_with_the_av_until_each():
    order = start(hero("a"), foe("m", base_av=70)).observe(None).markers
    assert markers.upcoming(order, 4) == [
        ("a", 1, 0),
        ("m", 1, 20),
        ("a", 1, 50),
        (None, 2, 50),
        ("m", 2, 90),
    ]


@pytest.mark.parametrize("initiative", ["action-value", "listed"])
def test_the_preview_of_each_order_is_the_next_dozen_turns(initiative):
    battle = fight(initiative)
    state, before = battle.observe(None), battle.snapshot()
    for order in legal_orders(state):
        after = markers_after(state, move_of(state.actor, order), order, STYLES[order.manner])
        battle.restore(before)
        battle.submit(write(order))
        assert shown(after, 13)[1:] == played(battle, 12), order


@pytest.mark.parametrize("initiative", ["action-value", "high-roll"])
def test_following_the_events_alone_gives_the_same_order(initiative):
    battle = fight(initiative)
    seen, start_at = copy(battle.observe(None).markers), len(battle.events)
    for order in ["Use drag at m agile", "Use mire strong", "Use spur at b", "Use lunge at n"] * 6:
        battle.submit("" if battle.why_not(order) else order)
    for event in battle.events[start_at:]:
        markers.follow(seen, event)
    assert markers.upcoming(seen, 12) == markers.upcoming(battle.observe(None).markers, 12)
