import pytest

from game.lab.tuning import Search

WAYS = [[25, 50, 100, 200], [-25, -50, -99]]


def tried(rate_at, target):
    search, rates = Search(target, 0, WAYS), {}
    while (step := search.next_step(rates)) is not None:
        assert step not in rates
        rates[step] = rate_at(step)
    return search, rates


@pytest.mark.parametrize("slope", [0.002, -0.002])
def test_the_search_finds_a_target_on_a_rising_or_a_falling_curve_in_a_few_tries(slope):
    _, rates = tried(lambda step: 0.5 + slope * step, 0.63)
    assert list(rates.values())[-1] == pytest.approx(0.63, abs=0.0101) and len(rates) <= 8


def test_a_jump_beyond_a_plateau_is_narrowed_to_two_neighbours():
    search, rates = tried(lambda step: float(step < 137), 0.6)
    assert search.bracket(rates) == (136, 137)


def test_a_target_out_of_reach_is_given_up_at_both_ends():
    search, rates = tried(lambda step: 0.9, 0.6)
    assert (min(rates), max(rates), search.bracket(rates)) == (-99, 200, None)
