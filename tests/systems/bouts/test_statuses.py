from tests.support.fights import effect
from tests.support.highroll import ability, hero, knowing, monster, run, status
from tests.support.turns import on

STATUSES = {
    "sharp": {"accuracy": 3, "harmful": False},
    "held": {"holds": True},
    "slow": {"speed": -50},
    "sore": {"when": "turn-end", "effects": [effect("damage", 6)]},
    "sick": {"when": "turn-start", "effects": [effect("damage", 6)]},
}


def giving(name, *script, others, duration=2, **keys):
    user = hero("a", *script, **knowing(ability("give", status(name, duration))))
    return run(user, *others, status=STATUSES, **keys)


def test_a_status_lasts_that_many_of_its_holders_turns_not_counting_one_under_way():
    attacks = ["Attack at m"] * 3
    assert giving("sharp", "Use give", *attacks, others=[monster("m")]).chances == [13, 13, 10]
    assert giving("sharp", "Use give at b", others=[hero("b", *attacks), monster("m")]).chances == [
        13,
        13,
        10,
    ]


def test_a_second_dose_renews_it_and_does_not_add():
    assert (
        giving("sore", "Use give at m", "Use give at m", "", "", "", others=[monster("m")]).blows == [6] * 3
    )


def test_a_shorter_dose_does_not_cut_it_short():
    victim = monster("m", passives=on("fight-start", status("sore", 3)))
    assert giving("sore", "Use give at m", *[""] * 4, others=[victim], duration=1).blows == [6] * 3


def test_one_who_is_held_loses_turns_and_keeps_its_script():
    out = giving("held", "Use give at m", others=[monster("m", "Attack at a")])
    assert (out.turns, out.blows) == ("a m / a m / a m", [15])


def test_one_who_falls_as_its_turn_starts_does_not_act_and_loses_its_statuses():
    out = giving("sick", "Use give at m", "", others=[monster("m", "Attack at a", hp=6), monster("n")])
    assert (out.turns, out.a.hp, out.m.statuses) == ("a n / a", 100, [])


def test_a_change_of_speed_rescales_the_wait_on_the_clock_until_it_ends():
    user = hero("a", "Use give at m", "", base_av=50, **knowing(ability("give", status("slow", 1))))
    out = run(user, monster("m", base_av=60), status=STATUSES, initiative="action-value")
    assert [(e["base_av"], e["av"]) for e in out.events("speed-changed")] == [(120, 20), (60, 60)]
