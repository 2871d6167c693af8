import pytest

from tests.support.fights import effect, hero, monster, run, weapon


def duel(lines=("Attack Right, Attack Up", "Attack Right"), **passive):
    """Over two turns the hero swings three times, hits twice and is hit once."""
    return run(
        "..", hero("a", (0, 0), *lines, passives={"knack": passive}), monster("m", (1, 0), "Attack Left")
    )


def firings(**passive):
    return len(duel(effects=[effect("soothe", 1, on="self")], **passive).events("triggered"))


@pytest.mark.parametrize(
    ("moment", "times"),
    # The run stops as the third turn begins.
    [
        ("fight-start", 1),
        ("turn-start", 3),
        ("declare", 3),
        ("hit", 2),
        ("hurt", 1),
        ("turn-end", 2),
        ("fall", 0),
    ],
)
def test_a_passive_fires_at_its_moment(moment, times):
    assert firings(when=moment) == times


@pytest.mark.parametrize(
    ("keys", "times"), [({"every": 2}, 1), ({"once": True}, 1), ({"below": 80}, 2), ({"below": 79}, 0)]
)
def test_it_can_be_limited_to_every_nth_time_to_once_or_to_low_hp(keys, times):
    assert firings(when="declare", **keys) == times


@pytest.mark.parametrize(("moment", "hp"), [("hurt", 89), ("hit", 88)])
def test_its_target_is_the_other_party(moment, hp):
    assert duel(when=moment, effects=[effect("damage", 1, color="red")]).m.hp == hp


def test_thorns_do_not_set_off_thorns():
    thorns = {"thorns": {"when": "hurt", "effects": [effect("damage", 1, color="red")]}}
    out = run("..", hero("a", (0, 0), "Attack Right", passives=thorns), monster("m", (1, 0), passives=thorns))
    assert (out.a.hp, out.m.hp) == (39, 95)


def test_what_the_fallen_do_can_kill_in_a_chain_within_the_step():
    blast = {"when": "fall", "effects": [effect("damage", 9, color="red", on="others", radius=1)]}
    bombs = [monster(name, (x, 0), hp=5, passives={"blast": blast}) for x, name in enumerate("lmn", start=1)]
    out = run("....", hero("a", (0, 0), "Attack Right"), *bombs)
    assert (out.events("fell", "unit"), out.winner, out.steps) == (["l", "m", "n"], "player", [1])


@pytest.mark.parametrize(
    ("color", "hps"), [({}, (36, 84)), ({"color": "red"}, (36, 84)), ({"color": "pale"}, (32, 90))]
)
def test_it_may_change_damage_dealt_and_taken_of_one_color_or_all(color, hps):
    out = duel(dealt=3, taken=0.5, **color)
    assert (out.a.hp, out.m.hp) == hps


def test_a_factor_of_zero_stops_even_the_least_hit():
    assert duel(taken=0).a.hp == 40


def test_a_bonus_does_not_add_to_a_cure():
    medic = hero("a", (0, 0), "Attack Right", weapon=weapon("white"), passives={"keen": {"dealt": 9}})
    assert run("...", medic, hero("b", (1, 0), start={"sp": 0}), monster("m", (2, 0))).b.sp == 5


def test_end_of_turn_abilities_come_before_escapes():
    burn = {"burn": {"when": "turn-end", "effects": [effect("damage", 40, color="red", on="foes")]}}
    assert run("E.", hero("a", (0, 0), "Escape"), monster("m", (1, 0), passives=burn)).a.state == "dead"


@pytest.mark.parametrize(
    ("against", "hp"), [(["m", "n"], 32), (["M"], 28), (["absent"], 24), ([], 24)], ids=str
)
def test_against_limits_the_factor_to_the_hits_of_some_units(against, hp):
    wary = hero("a", (1, 0), "", passives={"wary": {"taken": 0.5, "against": against}})
    out = run("...", wary, monster("m", (0, 0), "Attack Right"), monster("n", (2, 0), "Attack Left"))
    assert out.a.hp == hp
    assert out.log.count("× 0.5 (Wary)") == (hp - 24) // 4
