"""A taste of `python -m tests.stress.soak`."""

import pytest

from tests.contract import tempo
from tests.stress import soak


@pytest.mark.parametrize("name", soak.CONFIGURATIONS)
def test_random_line_ups_keep_the_invariants_and_end(name):
    tally = soak.soak(soak.CONFIGURATIONS[name], range(2))
    assert tally.faults == {} and tally.endings.total() == 2


def test_the_soak_goes_on_after_a_fault_and_keeps_its_seed(monkeypatch):
    def check_invariants(battle, before, now):
        assert battle.seed != 0, "broken"

    monkeypatch.setattr(tempo, "check_invariants", check_invariants)
    tally = soak.soak(soak.CONFIGURATIONS["tempo"], range(2))
    assert list(tally.faults) == [0] and "broken" in tally.faults[0] and tally.endings.total() == 1
