from typing import get_args

import pytest

from components.grid import Color
from components.highroll import Element
from game.api import Battle, load_scenario, play
from game.registry import rule_names, rule_set
from game.ui.sound.cues import EFFECTS, STINGS, chosen
from systems.bouts.events import Aimed, Critical, OverdriveFired
from systems.core.events import Damaged, Fell, Restored, Rolled, Ruled, event_kinds
from systems.mechanics.momentum import MomentumSpent
from systems.mechanics.morale import FinisherCalled
from systems.mechanics.sanity import WentInsane
from systems.objectives.events import GoalChanged
from systems.rows.effects import DamageType
from systems.rows.events import Checked
from systems.zobo.events import Manner, Moved, Summoned, TilesChanged

ALWAYS_HEARD = {
    "damaged",
    "moved",
    "row-taken",
    "marker-moved",
    "rolled",
    "fell",
    "dazed",
    "used",
    "declared",
}


def hit(damage, amount=5):
    return Damaged("a", "b", "", (), amount, 9, -amount, None, 0, damage)


@pytest.mark.parametrize("rules", rule_names())
def test_every_hit_move_and_roll_of_a_real_fight_has_a_sound(rules):
    events = play(Battle(load_scenario(f"even-{rules}"), seed=1), "easy", "easy").events
    heard = [event for event in events if event.__struct_config__.tag in ALWAYS_HEARD]
    assert [event for event in heard if not chosen([event])] == []
    hits = [event for event in heard if isinstance(event, Damaged) and event.amount > 0]
    assert hits
    assert [chosen([event]) for event in hits] == [[event.damage] for event in hits]
    assert len(chosen(events)) == 3


@pytest.mark.parametrize("damage", sorted({*get_args(Color), *get_args(Element), *get_args(DamageType)}))
def test_each_colour_and_element_has_its_own_sound(damage):
    assert chosen([hit(damage)]) == [damage]


@pytest.mark.parametrize("manner", get_args(Manner))
def test_each_way_of_moving_has_its_own_sound(manner):
    assert chosen([Moved("a", (0, 0), (0, 1), manner)]) == [manner]


@pytest.mark.parametrize(
    ("event", "sounds"),
    [
        (hit("custard"), ["magical"]),
        (hit("fire", 0), ["guard"]),
        (hit("fire", -3), ["heal"]),
        (Restored("a", "a", "", (), 3, 9, 3, None, 0), ["heal"]),
        (Restored("a", "a", "", (), 3, 9, 0, 4, -3), ["status"]),
        (Restored("a", "a", "", (), 3, 9, 0, None, 0), []),
        (Aimed("a", "b", (), 50, 70, 100, False), ["miss"]),
        (Aimed("a", "b", (), 50, 20, 100, True), []),
        (Checked("a", (), (), 99, 50, "miss"), ["miss"]),
        (Checked("a", (), (), 1, 50, "critical"), ["critical"]),
        (Critical("a"), ["critical"]),
        (WentInsane("a"), ["madness"]),
        (Ruled("", "The roof falls in"), ["ruling"]),
        (Summoned("a", "b"), ["spawn"]),
        (TilesChanged((), "fire", "Fire", "laid"), ["spread"]),
        (TilesChanged((), "floor", "Floor", "faded"), ["fade"]),
        (GoalChanged(1, True, ""), ["tally"]),
        (GoalChanged(1, False, "2 of 5"), []),
    ],
)
def test_an_events_fields_choose_its_sound(event, sounds):
    assert chosen([event]) == sounds


def test_twins_sound_once():
    assert chosen([hit("red")] * 9) == ["red"]


def test_a_crowd_of_events_gives_one_sting_and_the_weightiest_effects():
    stings = [OverdriveFired("a", ""), FinisherCalled("a", "", "triumph"), MomentumSpent("a", None)]
    events = [Rolled("a", "hit", 6, 1), hit("ice"), *stings, Critical("a"), Fell("a")]
    assert chosen(events) == ["finisher", "fall", "critical"]


def test_the_table_names_only_real_kinds_of_event():
    for rules in rule_names():
        rule_set(rules)
    named = {kind for cue in STINGS + EFFECTS for kind in cue.kinds.split()}
    assert named <= {kind.__struct_config__.tag for kind in event_kinds()}
