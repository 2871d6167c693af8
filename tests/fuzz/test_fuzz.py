"""A taste of `python -m tests.fuzz`, which also measures time and memory."""

from random import Random

import pytest

from tests.fuzz.target import Target, refusal_of
from tests.fuzz.targets import TARGETS

CASES = {"scenario": 60, "recording": 12, "replay": 12, "campaign": 2, "save": 4}


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_gets_a_result_or_a_clear_refusal(name, tmp_path):
    target, path, refusals = TARGETS[name], tmp_path / "case", []
    for seed in range(CASES.get(name, 50)):
        path.write_bytes(target.mutate(Random(seed)))
        refusals.append(refusal_of(target, path))
    assert any(refusals)


@pytest.mark.parametrize("error", [KeyError("x"), ValueError(""), ValueError("x" * 1000)])
def test_a_crash_and_an_unclear_refusal_are_both_faults(error, tmp_path):
    def read(path):
        raise error

    with pytest.raises((KeyError, AssertionError)):
        refusal_of(Target(bytes, read, ValueError, {}), tmp_path)
