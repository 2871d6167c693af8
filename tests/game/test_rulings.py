import pytest

from game.battle import Battle
from game.history.branch import Branch
from game.history.trace import ticks_after
from game.load.scenario import load_scenario
from systems.core.orders import OrderRefused
from tests.support.fights import asking, effect, hero, monster, start

SLAM = {"slam": {"color": "red", "damage": 9, "range": 2, "tell": True}}


def fight(*more, **keys):
    units = hero("ada", (0, 0)), hero("bo", (0, 1)), monster("ogre", (3, 0), attacks=SLAM), *more
    return start(
        "...... ...... .....#",
        *units,
        **{"monster": {"imp": {"hp": 5, "weapon": {"color": "red", "damage": 1}}}, "spawns": ["imp"], **keys},
    )


def rule(battle, text):
    """The log's new lines."""
    before = len(battle.events)
    battle.edit("", text)
    return [line.text for line in battle.lines(before)]


def units(battle):
    return battle.observe(None).units


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("move the Ogre to c 2.", "Move ogre to C2"),
        ("Ruling: move ada b2", "Move ada to B2"),
        ("give ada burning for two turns", "Give burning to ada for 2 turns"),
        ("GIVE Held to Bo", "Give held to bo for 1 turn"),
        ("add an imp at e2", "Add imp at E2 as enemy"),
        ("add imp on A1 as an ally", "Add imp at A1 as player"),
        ("paint open door at b1-c2 and e1", "Paint open-door at B1 to C2, E1"),
        ("paint c3 debris", "Paint debris at C3"),
        ("remove BO!", "Remove bo"),
    ],
)
def test_a_ruling_is_recorded_in_standard_form(typed, standard):
    (battle := fight()).edit("", typed)
    (again := fight()).edit("", standard)
    assert battle.answers[-1].order == standard and battle.events == again.events


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Move ogre to A1", "Ogre has no room at A1: blocked by Ada"),
        ("Move ada to F3", "blocked by the structure"),
        ("Move ada to G1", "G1 is off the map"),
        ("Move orge to C1", "did you mean 'ogre'"),
        ("Move ogre", "write it as in 'Move Ogre to C4'"),
        ("Give burnign to ada", "did you mean 'burning'"),
        ("Give held to ada for 0 turns", "from 1 to 100 turns"),
        ("Lift held from ada", "Ada does not have Held"),
        ("Add imp", "say on which square"),
        ("Add imp at D1", "blocked by Ogre"),
        ("Add imp at C1 as boss", "'boss' is not a side"),
        ("Paint structure at A1 to B2", "Structure would bury Ada at A1"),
        ("Paint floor at B1", "that is Floor already"),
        ("Paint fire at A1 to ZZ999", "off the map"),
        ("Smite ogre", "is not a ruling"),
    ],
)
def test_a_refused_ruling_says_why_and_changes_nothing(text, reason):
    battle = fight()
    before = battle.snapshot()
    assert reason in battle.why_not_edit("", text)
    with pytest.raises(OrderRefused):
        battle.edit("", text)
    assert battle.snapshot() == before


def test_tells_follow_a_moved_monster_and_stop_at_a_new_wall():
    (battle := fight()).submit("Use slam Left")
    assert rule(battle, "Move ogre to D2")[0] == "Ruling: move Ogre to D2"
    assert units(battle)["ogre"].tells[0].squares == ((2, 1), (1, 1))
    rule(battle, "Paint structure at C2")
    assert (1, 1) not in units(battle)["ogre"].tells[0].squares


def test_a_stun_drops_orders_and_lifting_it_asks_for_them_again():
    (battle := fight()).submit("Use slam Left")
    rule(battle, "Give stunned to ogre")
    assert (units(battle)["ogre"].tells, battle.pending.unit) == ((), "ada")
    rule(battle, "Lift stunned from ogre")
    assert battle.pending.unit == "ogre"


def test_a_newcomer_is_asked_this_turn_and_given_orders_stand():
    (battle := asking("ada", fight())).submit("Move Right")
    rule(battle, "Add imp at B2")
    assert battle.pending.unit == "imp-1"
    battle.submit("Attack Left")
    assert battle.pending.unit == "bo"
    battle.submit("")
    assert units(battle)["ada"].at == (1, 0) and units(battle)["bo"].hp < units(battle)["bo"].max_hp


def test_a_monster_of_the_file_is_added_as_a_fresh_copy():
    (battle := fight()).edit("ogre", "hp 3")
    rule(battle, "Add Ogre at E2")
    old, new = units(battle)["ogre"], units(battle)["ogre-1"]
    assert (new.hp, new.sheet, new.at) == (100, old.sheet, (4, 1))


def test_removing_the_last_unit_to_be_asked_plays_the_turn():
    battle = asking("bo", fight())
    assert "Turn 2" in rule(battle, "Remove bo")
    assert "is not on the field" in battle.why_not_edit("", "Remove bo")


def test_removing_the_last_monster_ends_the_fight_unless_a_trigger_brings_more():
    assert rule(battle := fight(), "Remove ogre")[-1] == "The players win."
    assert (battle.winner, battle.pending) == ("player", None)
    wave = {"if": {"fallen": ["ogre"]}, "effects": [effect("spawn", monster="imp")]}
    rule(battle := fight(trigger=[wave]), "Remove ogre")
    assert (battle.winner, battle.pending.unit) == (None, "imp-1")


def test_parts_move_and_go_with_their_owner():
    battle = fight(monster("arm", (4, 0), part_of="ogre"))
    assert "moves only with it" in battle.why_not_edit("", "Move arm to C2")
    rule(battle, "Move ogre to C2")
    assert units(battle)["arm"].at == (3, 1)
    rule(battle, "Remove ogre")
    assert battle.winner == "player"


def test_a_catalogs_tile_acts_in_a_fight_that_had_none_until_it_is_rewound():
    battle = fight()
    before = battle.snapshot()
    rule(battle, "Paint spikes at B1")
    ruled = battle.snapshot()
    for state, is_hurt in ((before, False), (ruled, True)):
        other = Battle(battle.scenario)
        other.restore(state)
        asking("ada", other).submit("Move Right")
        other.submit("")
        assert (units(other)["ada"].hp < units(other)["ada"].max_hp) == is_hurt


def test_the_trace_of_a_turn_has_the_rules_that_a_ruling_brought_in():
    rule(battle := fight(), "Paint spikes at B1")
    asking("bo", battle).submit("")
    (branch := Branch(battle.scenario, battle.seed)).play_these(battle.answers)
    assert "TilesAge" in {run[0] for tick in ticks_after(branch, 1) for run in tick.runs}


def test_entered_orders_outlast_a_ruling_but_for_a_removed_units():
    battle = fight()
    (branch := Branch(battle.scenario, battle.seed)).follow(battle, has_advanced=True)
    branch.plans = {"ada": "Move Right", "bo": ""}
    rule(battle, "Remove bo")
    branch.follow(battle)
    assert branch.plans == {"ada": "Move Right"}


@pytest.mark.parametrize("rules", ["rows", "highroll", "finisher", "tempo"])
def test_off_the_grid_statuses_come_and_go_and_a_removed_unit_loses_its_turn(rules):
    battle = Battle(load_scenario(f"even-{rules}"), 1)
    while battle.pending.kind != "turn":
        battle.submit("")
    actor, choices = battle.pending.unit, battle.ruling_choices()
    other, status = next(key for key in choices.held if key != actor), choices.statuses[0]
    assert battle.why_not_edit("", f"Move {actor} to C4") == "this fight has no grid"
    rule(battle, f"Give {status.name} to {other} for 2 turns")
    assert status in battle.ruling_choices().held[other]
    rule(battle, f"Lift {status.id} from {other}")
    assert status not in battle.ruling_choices().held[other]
    rule(battle, f"Remove {actor}")
    assert battle.winner or battle.pending.unit != actor
