import random

import pytest

from game.lab.estimates import EXACT_UP_TO, Distinct, are_apart, paired_score, quantile, wilson


@pytest.mark.parametrize(
    ("wins", "trials", "expected"),
    [(5, 10, (0.2366, 0.7634)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (81, 263, (0.2553, 0.3662))],
)
def test_the_interval_is_wilsons(wins, trials, expected):
    assert wilson(wins / trials, trials) == pytest.approx(expected, abs=1e-4)


def test_a_seed_that_decides_both_its_fights_counts_as_one_trial():
    assert paired_score({4: 30, 0: 20}) == (0.6, pytest.approx(wilson(0.6, 50)))


def test_a_pair_of_fights_never_counts_as_more_than_two_trials():
    assert paired_score({2: 50}) == (0.5, wilson(0.5, 100))


def test_a_quantile_is_a_value_that_occurred():
    assert [quantile({3: 1, 5: 8, 40: 1}, share) for share in (0.1, 0.5, 0.9, 1)] == [3, 5, 5, 40]


def test_distinct_values_are_counted_exactly_up_to_a_limit_and_then_in_the_same_memory():
    few = Distinct().including([7, 9]).including([9, 11])
    assert (few.count, few.exact) == (3, True)
    chance = random.Random(1)
    hashes = [chance.getrandbits(64) for _ in range(50_000)]
    many = Distinct().including(hashes[:30_000]).including(hashes[20_000:])
    assert many.count == pytest.approx(50_000, rel=0.03) and not many.exact
    assert len(many.smallest) == EXACT_UP_TO + 1


@pytest.mark.parametrize(("wins", "apart"), [(100, False), (119, False), (120, True), (80, True)])
def test_two_rates_are_apart_only_beyond_chance(wins, apart):
    assert are_apart(wins / 200, 200, 0.5, 200) == apart
