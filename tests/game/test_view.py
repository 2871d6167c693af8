import pytest

from game.api import Battle
from tests.support.fights import Outcome, effect, hero, monster, scenario, weapon

LUCKY = weapon(effects=[effect("damage", "d1000", color="red")])
UNITS = (
    hero("a", (0, 0), weapon=LUCKY, moves={"hop": {"distance": 1, "effects": [effect("heal", "d4")]}}),
    hero("mad", (0, 2), temperance=110, start={"sp": 0}),
    monster("m", (1, 0), hp=5000, attacks={"sweep": {"shape": "cleave", "damage": 9}}),
)
FIGHT = scenario("... ... ...", *UNITS)


def planned(hidden, fight=FIGHT, mad="", **keys):
    battle = Battle(fight, **keys)
    battle.submit(hidden)
    battle.submit(mad)
    return battle


def all_that_a_player_can_learn(battle, order):
    view = battle.view("player")
    with view.sandbox() as sandbox:
        before = sandbox.snapshot()
        sandbox.submit(order)
        return view.state, repr(view.observation), view.decision, before, sandbox.result()


@pytest.mark.parametrize(
    "hidden",
    [
        "Attack Left * 2, Use sweep Left",
        "Move Down, Move Up, Use sweep Left, Move Right, Escape",
        "Delay, Attack Up, Use sweep Left, Attack Left * 3",
    ],
)
def test_changing_a_hidden_order_changes_nothing_that_the_players_see(hidden):
    plain, other = planned("Delay 2, Use sweep Left"), planned(hidden, mad="Move Up")
    assert all_that_a_player_can_learn(plain, "Attack Right") == all_that_a_player_can_learn(
        other, "Attack Right"
    )


def test_nor_do_the_seed_or_the_forced_dice():
    forced = scenario("... ... ...", *UNITS, rolls={"amount": [1000]})
    battles = planned("", seed=1), planned("", seed=2), planned("", forced)
    results = [all_that_a_player_can_learn(battle, "Attack Right")[-1] for battle in battles]
    assert results[0] == results[1] == results[2]


def test_a_step_paused_for_a_roll_does_not_give_its_hidden_attack_away():
    learnt = []
    for hidden in ("Attack Left", "Attack Down"):
        battle = planned(hidden, typed_dice=True)
        battle.submit("Use hop Down")
        assert battle.pending.kind == "roll"
        learnt.append(all_that_a_player_can_learn(battle, "1"))
    assert learnt[0] == learnt[1]


def test_the_orders_of_the_insane_are_hidden_too():
    battle = Battle(FIGHT)
    battle.submit("")
    view = battle.view("player")
    assert battle.pending.default and view.decision.default == view.sandbox().pending.default == ""


def test_a_side_sees_its_own_orders():
    battle = planned("Attack Left")
    assert [battle.view(side).state["units"]["m"]["orders"] for side in ("enemy", "player")] == [
        "Attack Left",
        None,
    ]


def test_a_sandbox_plays_the_told_attacks_and_leaves_the_fight_alone():
    battle = planned("Attack Left, Use sweep Left")
    before, sandbox = battle.snapshot(), battle.view("player").sandbox()
    sandbox.submit("")
    assert (Outcome(sandbox).a.hp, battle.snapshot()) == (31, before)


def test_a_view_stays_as_it_was_when_the_fight_moves_on():
    battle = planned("Attack Left")
    view = battle.view("player")
    battle.submit("")
    assert view.state["units"]["a"]["hp"] == Outcome(view.sandbox()).a.hp == 40
