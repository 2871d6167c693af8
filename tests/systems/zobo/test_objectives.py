"""Goals, triggers and conditions on the grid."""

import pytest

from game.errors import ScenarioError
from tests.support.fights import asking, effect, hero, monster, refusal, run, start, weapon

IDLE = hero("a", (0, 0), "", "", "", "")
FAR = monster("m", (4, 0))
HILL = {"hill": {"at": [1, 0], "size": [2, 1]}}


def killer(*script):
    return hero("a", (0, 0), *script, weapon=weapon(damage=100, range=9))


def test_with_a_win_an_empty_grid_does_not_end_the_fight():
    out = run(".....", killer("Attack Right", "", ""), FAR, win=[{"after_turn": 2}])
    assert (out.m.state, out.winner, out.steps) == ("dead", "player", [1, 0])


def test_any_one_win_is_enough_and_all_of_its_keys_must_hold():
    wins = [{"after_turn": 1, "fallen": ["m"]}, {"after_turn": 3}]
    assert len(run(".....", IDLE, FAR, win=wins).steps) == 3
    assert len(run(".....", killer("Attack Right", ""), FAR, win=wins).steps) == 1


def test_after_turn_waits_for_the_turns_closing_effects():
    aura = {"burn": {"when": "turn-end", "effects": [effect("damage", 99, color="red", on="foes")]}}
    assert run(".....", IDLE, monster("m", (4, 0), passives=aura), win=[{"after_turn": 1}]).winner == "enemy"


@pytest.mark.parametrize(("waits", "bonus"), [(1, ["quick", "whole"]), (2, ["whole"])])
def test_bonuses_are_judged_at_the_win_in_the_files_order(waits, bonus):
    bonuses = [
        {"id": "quick", "by_turn": 2},
        {"id": "never", "after_turn": 9},
        {"id": "whole", "standing": ["a"]},
    ]
    assert run(".....", killer(*[""] * waits, "Attack Right"), FAR, bonus=bonuses).result["bonus"] == bonus


def test_a_lost_fight_has_no_bonus_and_a_plain_one_has_no_new_keys():
    lost = run(".....", IDLE, FAR, lose=[{"after_turn": 1}], bonus=[{"id": "x", "by_turn": 5}])
    assert (lost.winner, lost.result["bonus"]) == ("enemy", [])
    assert run(".....", IDLE, FAR).result.keys() == {
        "rules",
        "winner",
        "map",
        "steps",
        "units",
        "hash",
        "events",
    }


def test_a_win_and_a_loss_at_once_are_a_draw():
    assert run(".....", IDLE, FAR, win=[{"after_turn": 1}], lose=[{"after_turn": 1}]).winner == "draw"
    assert run(".....", killer("Attack Right"), FAR, lose=[{"fallen": ["m"]}]).winner == "draw"


def test_a_win_in_the_last_turn_comes_before_the_limit():
    assert run(".....", IDLE, FAR, win=[{"after_turn": 2}], max_rounds=2).winner == "player"


@pytest.mark.parametrize(("win", "winner"), [({"escaped": ["a"]}, "player"), ({"after_turn": 5}, "escaped")])
def test_the_last_hero_to_leave_wins_only_if_a_win_holds(win, winner):
    assert run("E....", hero("a", (0, 0), "Escape"), FAR, win=[win]).winner == winner


@pytest.mark.parametrize(("damage", "winner"), [(49, None), (50, "player")])
def test_below_holds_at_the_percentage(damage, winner):
    a = hero("a", (3, 0), "Attack Right", weapon=weapon(damage=damage))
    assert run(".....", a, FAR, win=[{"below": {"m": 50}}]).winner == winner


def test_inside_is_judged_after_every_step():
    out = run(
        ".....", hero("a", (0, 0), "Move Right * 3"), FAR, zone=HILL, win=[{"inside": {"zone": "hill"}}]
    )
    assert (out.winner, out.a.at) == ("player", (1, 0))


def test_inside_counts_the_sane_units_of_a_side_or_one_unit():
    def winner(**inside):
        units = hero("a", (1, 0), ""), hero("b", (0, 0)), monster("m", (2, 0), size=[2, 1])
        return run(".....", *units, zone=HILL, win=[{"inside": {"zone": "hill", **inside}}]).winner

    assert [winner(who="a"), winner(who="enemy")] == ["player", "player"]
    assert [winner(who="b"), winner(count=2)] == [None, None]


def test_holding_a_zone_starts_again_when_a_turn_ends_outside_it():
    a = hero("a", (0, 0), "Move Right", "Move Left", "Move Right", "Move Left, Move Right", "")
    out = run(".....", a, FAR, zone=HILL, win=[{"inside": {"zone": "hill", "turns": 2}}])
    assert (out.winner, len(out.steps)) == ("player", 4)
    assert out.events("goal-changed", "progress") == ["0/2", "1/2", "0/2", "1/2", "2/2"]


def test_a_goal_is_worded_unless_it_has_text():
    wins = [{"after_turn": 3, "standing": ["a"]}, {"text": "Run!", "escaped": ["a"]}]
    goals = start(".....", IDLE, FAR, win=wins, lose=[{"fallen": ["a", "m"]}]).observe(None).objectives.goals
    assert [goal.text for goal in goals] == [
        "Keep A standing and last 3 turns",
        "Run!",
        "A and M have fallen",
    ]


def test_a_trigger_fires_once_and_before_the_fight_is_judged():
    wave = {"if": {"cleared": True}, "say": "More!", "effects": [effect("spawn", monster="imp", zone="hill")]}
    out = run(".....", killer("Attack Right * 2"), FAR, zone=HILL, trigger=[wave])
    assert (out.winner, out.events("trigger-fired", "say"), out.events("fell", "unit")) == (
        "player", ["More!"], ["m", "imp-1"]
    )  # fmt: skip


def test_a_trigger_with_every_fires_as_each_nth_turn_ends_if_it_holds():
    tick = {"every": 2, "if": {"after_turn": 3}, "effects": [effect("count", 5, name="souls")]}
    out = run(".....", hero("a", (0, 0), *[""] * 7), FAR, trigger=[tick])
    assert out.result["counters"] == {"souls": 10}


def test_triggers_set_each_other_off_and_their_dead_fall_before_the_verdict():
    first = {"if": {"counters": {"souls": 1}}, "effects": [effect("kill", on="monsters")]}
    second = {"if": {"after_turn": 1}, "effects": [effect("count", name="souls")]}
    out = run(".....", IDLE, FAR, trigger=[first, second])
    assert (out.winner, out.steps, out.events("trigger-fired", "trigger")) == ("player", [0], [2, 1])


@pytest.mark.parametrize(
    ("whom", "hurt"),
    [
        ({"on": "heroes"}, ["a", "b"]),
        ({"on": "monsters"}, ["m"]),
        ({"on": "everyone"}, ["a", "b", "m", "t"]),
        ({"units": ["b", "m"]}, ["b", "m"]),
        ({"zone": "hill"}, ["b", "t"]),
        ({"zone": "hill", "on": "heroes"}, ["b"]),
    ],
)
def test_a_triggers_effect_names_whom_it_is_for(whom, hurt):
    thing = {**monster("t", (2, 0)), "side": "neutral"}
    rain = {"effects": [effect("damage", 1, color="red", **whom)]}
    out = run(".....", IDLE, hero("b", (1, 0)), FAR, thing, zone=HILL, trigger=[rain])
    assert out.events("damaged", "unit") == hurt


def test_a_triggers_damage_has_resistances_and_no_level_factor():
    a = hero("a", (0, 0), "", suit={"level": 1, "resist": {"red": 0.5}})
    rain = {"effects": [effect("damage", "d20", color="red", on="heroes")]}
    out = run(".....", a, monster("m", (4, 0), level=2), trigger=[rain], rolls={"amount": [10]})
    assert (out.a.hp, out.events("damaged", "cause")) == (35, ["trigger"])


def test_everyone_leaves_out_the_user():
    a = hero("a", (0, 0), "Use boom", skills={"boom": {"effects": [effect("drain", 1, on="everyone")]}})
    assert run(".....", a, hero("b", (1, 0)), FAR).events("shaken", "unit") == ["b"]


def test_a_passives_condition_follows_the_moves_of_the_same_step():
    cover = {"cover": {"taken": 0.5, "if": {"inside": {"zone": "hill", "who": "self"}}}}
    m = monster("m", (4, 0), "Attack Left * 2", weapon=weapon(damage=8, range=9))
    out = run(".....", hero("a", (0, 0), "Delay, Move Right", passives=cover), m, zone=HILL)
    assert out.events("damaged", "amount") == [8, 4]


def test_a_passives_condition_is_fresh_as_a_turn_starts():
    early = {"p": {"when": "turn-start", "if": {"by_turn": 2}, "effects": [effect("count", name="n")]}}
    assert run(".....", {**IDLE, "passives": early}, FAR).result["counters"] == {"n": 2}


@pytest.mark.parametrize(("heat", "left", "blasts"), [(7, 1, 1), (12, 0, 2)])
def test_two_passives_of_one_moment_cannot_spend_the_same_count(heat, left, blasts):
    blast = [effect("damage", 1, color="red", on="foes"), effect("count", -6, name="heat")]
    door = {"door": {"when": "turn-end", "if": {"counters": {"heat": 6}}, "effects": blast}}
    stoke = {"stoke": {"when": "fight-start", "effects": [effect("count", heat, name="heat")]}}
    out = run(".....", {**IDLE, "passives": door | stoke}, hero("b", (1, 0), passives=door), FAR)
    assert (out.result["counters"], len(out.events("damaged"))) == ({"heat": left}, blasts)


def test_an_ability_can_be_ordered_only_while_its_condition_holds():
    a = hero("a", (0, 0), attacks={"late": {"damage": 1, "if": {"after_turn": 1}}})
    battle = asking("a", start(".....", a, FAR))
    assert "only if turn 1 has ended" in refusal(battle, "Use late Right")
    battle.submit("")
    assert asking("a", battle).why_not("Use late Right") is None


def test_a_timed_skill_waits_for_its_condition():
    tick = {"every": 1, "if": {"after_turn": 2}, "effects": [effect("count", name="n")]}
    assert run(".....", IDLE, monster("m", (4, 0), skills={"tick": tick})).result["counters"] == {"n": 2}


def test_a_chain_that_never_ends_stops_with_a_message():
    phoenix = {
        "passives": {
            "burn": {"when": "fight-start", "effects": [effect("kill", on="self")]},
            "rise": {"when": "fall", "effects": [effect("spawn", monster="phoenix")]},
        }
    }
    with pytest.raises(ScenarioError, match="set each other off"):
        run(".....", IDLE, {**FAR, "from": "phoenix"}, monster={"phoenix": phoenix})
