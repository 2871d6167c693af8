import pytest

from tests.support.tempo import foe, hero, run


def base_av(speed, *levels, **keys):
    others = [foe(f"m{n}", level=level) for n, level in enumerate(levels[1:])]
    return run(hero("a", speed=speed, level=levels[0], **keys), *others).a.base_av


@pytest.mark.parametrize(("speed", "base"), [(16, 38), (12, 50), (9, 67), (6, 100)])
def test_at_level_6_the_formula_gives_the_rulebooks_four_values(speed, base):
    assert base_av(speed, 6, 6) == base


@pytest.mark.parametrize(("level", "speed", "base"), [(1, 7, 71), (5, 7, 71), (20, 44, 49), (100, 200, 55)])
def test_it_grows_with_level_from_level_5_and_is_rounded_down(level, speed, base):
    assert base_av(speed, level, level) == base


@pytest.mark.parametrize(("speed", "base"), [(1, 100), (5, 100), (14, 35), (15, 33), (9999, 33)])
def test_it_stays_within_33_and_100(speed, base):
    assert base_av(speed, 5, 5) == base


def test_the_level_is_the_exact_mean_of_both_sides():
    assert (base_av(10, 5, 6), base_av(10, 1, 1, 16)) == (55, 61)


def test_the_mean_counts_those_yet_to_come_and_the_fallen():
    assert run(hero("a"), foe("m"), foe("n", level=8, arrives=5)).a.base_av == 61
    out = run(hero("a", "Use ram at n", ""), foe("m"), foe("n", level=8, hp=1))
    assert (out.n.state, out.a.base_av, out.n.base_av) == ("dead", 61, 61)


@pytest.mark.parametrize("base", [1, 20, 250])
def test_base_av_in_a_file_overrides_the_formula_and_its_limits(base):
    assert base_av(10, 5, 5, base_av=base) == base


def test_only_the_clock_reports_it():
    assert "base_av" not in run(hero("a"), foe("m"), initiative="listed").result["units"]["a"]
