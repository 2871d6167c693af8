import pytest

from tests.support.fights import hero, monster, run, weapon

MAD = hero("mad", (1, 0), prudence=20, start={"sp": 0}, suit={"level": 1, "resist": {"white": 0.5}})
SANE = hero("sane", (0, 0))


def medic(line, damage):
    return hero("medic", (0, 0), line, weapon=weapon("white", damage, range=3))


def test_going_insane_drops_the_rest_of_the_queue_but_not_this_steps_attack():
    victim = hero("a", (1, 0), "Attack Right * 3", start={"sp": 5})
    out = run("...", SANE, monster("m", (2, 0), "Attack Left", weapon=weapon("white")), victim)
    assert (out.a.state, out.m.hp) == ("insane", 95)


def test_sp_damage_in_the_breaking_step_does_not_spill_into_hp():
    screamer = monster("m", (2, 0), "Flurry 3 Left", weapon=weapon("white", speed="fast"))
    assert run("...", SANE, hero("a", (1, 0), start={"sp": 5}), screamer).a.hp == 40


@pytest.mark.parametrize(("color", "hp"), [("white", 35), ("black", 20)])
def test_a_foes_sp_damage_goes_to_the_hp_of_the_insane(color, hp):
    out = run("...", SANE, MAD, monster("m", (2, 0), "Attack Left", weapon=weapon(color, 10)))
    assert (out.mad.hp, out.mad.sp) == (hp, 0)


@pytest.mark.parametrize(("damage", "sp", "state"), [(19, 19, "insane"), (20, 20, "ok"), (99, 20, "ok")])
def test_an_allys_white_gives_back_its_plain_damage_and_a_full_bar_cures(damage, sp, state):
    out = run("...", medic("Attack Right", damage), MAD, monster("m", (2, 0)))
    assert (out.mad.sp, out.mad.state, out.mad.hp, out.m.hp) == (sp, state, 40, 100)


def test_white_passes_over_an_ally_once_cured():
    assert run("...", medic("Attack Right * 2", 20), MAD, monster("m", (2, 0))).m.hp == 80


def test_other_colors_pass_over_the_insane():
    out = run(
        "...", hero("a", (0, 0), "Attack Right", weapon=weapon("black", range=2)), MAD, monster("m", (2, 0))
    )
    assert (out.mad.hp, out.mad.sp, out.m.hp) == (40, 0, 90)


def test_the_newly_cured_lose_their_queue():
    out = run("...", medic("Attack Right", 20), {**MAD, "script": ["Attack Right * 3"]}, monster("m", (2, 0)))
    assert out.m.hp == 95


def test_the_dead_lose_their_queue_and_their_square():
    out = run(
        "....",
        hero("a", (0, 0), "Attack Right, Move Right"),
        monster("m", (1, 0), "Delay, Attack Left", hp=5),
        monster("n", (3, 0)),
    )
    assert (out.a.hp, out.a.at) == (40, (1, 0))
