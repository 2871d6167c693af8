import pytest

from tests.support.fights import hero, monster, run, weapon


def struck(color, damage, resist=1, level=1, suit=1, options=None, **keys):
    """A fearless hero of 100 HP and 200 SP after one hit."""
    gear = {"level": suit, "resist": {color: resist}}
    target = hero("a", (0, 0), **{"fortitude": 100, "prudence": 200, "suit": gear, **keys})
    attacker = monster("m", (1, 0), "Attack Left", level=level, weapon=weapon(color, damage))
    return run("..", target, attacker, options=options or {})


def striking(color, damage, options=None, **keys):
    attacker = hero("a", (0, 0), "Attack Right", weapon=weapon(color, damage))
    return run("..", attacker, monster("m", (1, 0), **keys), options=options or {}).m


@pytest.mark.parametrize(
    ("color", "bars"), [("red", (95, 200)), ("white", (100, 195)), ("black", (95, 195)), ("pale", (95, 200))]
)
def test_each_color_has_its_bars(color, bars):
    a = struck(color, 5).a
    assert (a.hp, a.sp) == bars


@pytest.mark.parametrize(("maximum", "loss"), [(50, 10), (100, 10), (400, 40), (155, 15)])
def test_pale_is_the_larger_of_flat_and_percent_of_maximum_hp(maximum, loss):
    assert striking("pale", 10, hp=maximum, start={"hp": 45}).hp == 45 - loss


def test_pale_is_rounded_only_after_the_resistance():
    assert striking("pale", 10, hp=155, resist={"pale": 2}).hp == 155 - 31


@pytest.mark.parametrize(
    ("damage", "resist", "change"),
    [(100, 0.29, -29), (7, 0.5, -3), (7, 2, -14), (1, 0.1, -1), (9, 0, 0), (7, -0.5, 3), (1, -0.1, 1)],
)
def test_a_hit_is_exact_rounded_toward_zero_and_at_least_one_unless_immune(damage, resist, change):
    assert struck("red", damage, resist, start={"hp": 50}).a.hp == 50 + change


def test_rounding_happens_once():
    assert struck("red", 7, resist=0.5, level=3).a.hp == 93


def test_bars_stay_between_zero_and_their_maximum():
    assert struck("red", 500).a.hp == 0
    healed = struck("black", 50, resist=-1, start={"hp": 90, "sp": 100}).a
    assert (healed.hp, healed.sp) == (100, 150)


@pytest.mark.parametrize(
    ("level", "suit", "loss"),
    [(3, 3, 16), (4, 3, 24), (5, 3, 32), (5, 1, 48), (2, 3, 8), (1, 3, 4), (1, 5, 1)],
)
def test_a_monsters_level_is_matched_against_the_suit(level, suit, loss):
    assert struck("red", 16, level=level, suit=suit).a.hp == 100 - loss


@pytest.mark.parametrize(("suit", "loss"), [(2, 8), (3, 1), (5, 1)])
def test_the_option_subtracts_half_a_level_down_to_the_least_hit(suit, loss):
    assert struck("red", 16, suit=suit, options={"weaker_monsters": "subtract"}).a.hp == 100 - loss


def test_no_suit_is_level_one():
    assert run("..", hero("a", (0, 0)), monster("m", (1, 0), "Attack Left", level=2)).a.hp == 28


def test_levels_do_not_matter_when_a_player_hits():
    assert striking("red", 10, level=4).hp == 90


@pytest.mark.parametrize(
    ("color", "counts", "hp"), [("white", "twice", 93), ("black", "twice", 86), ("black", "once", 93)]
)
def test_without_sp_a_monster_takes_it_all_as_hp(color, counts, hp):
    m = striking(color, 15, options={"black_counts": counts}, resist={color: 0.5})
    assert (m.hp, m.sp) == (hp, None)


def test_a_monster_with_sp_splits_black_like_a_player():
    m = striking("black", 5, sp=30)
    assert (m.hp, m.sp) == (95, 25)


@pytest.mark.parametrize(("sentient", "state"), [(False, "dead"), (True, "insane")])
def test_at_zero_sp_only_a_sentient_monster_goes_insane(sentient, state):
    assert striking("white", 5, sp=5, sentient=sentient).state == state


@pytest.mark.parametrize(("killer_first", "hp"), [(True, 0), (False, 5)])
def test_hits_land_in_setup_order_and_nothing_heals_a_unit_at_zero(killer_first, hp):
    pair = [
        monster("healer", (0, 0), "Attack Right", weapon=weapon("pale", 8)),
        monster("killer", (2, 0), "Attack Left"),
    ]
    target = hero("a", (1, 0), start={"hp": 5}, suit={"resist": {"pale": -1}})
    assert run("...", target, *(pair[::-1] if killer_first else pair)).a.hp == hp


def test_the_log_shows_the_arithmetic():
    log = struck("red", 20, resist=0.8, level=3, suit=2).log
    assert "HP 100 → 76 20 (Red damage) × 0.8 (Suit resistance) × 1.5 (Level 3 against suit 2) = 24" in log
