"""A taste of `python -m tests.stress.fuzz`, which also measures time and memory."""

from random import Random

import pytest

from tests.stress.fuzz.target import Target, refusal_of
from tests.stress.fuzz.targets import TARGETS

CASES = {"scenario": 25, "recording": 4, "replay": 4, "campaign": 1, "save": 2, "map": 10}
CASES |= {"mod": 4, "talk": 4, "between": 4, "ruling": 8, "background": 8}


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_gets_a_result_or_a_clear_refusal(name, tmp_path):
    target, path = TARGETS[name], tmp_path / "case"
    for seed in range(CASES.get(name, 25)):
        path.write_bytes(target.mutate(Random(seed)))
        refusal_of(target, path)
    path.write_bytes(b"?")
    assert refusal_of(target, path)


@pytest.mark.parametrize("error", [KeyError("x"), ValueError(""), ValueError("x" * 1000)])
def test_a_crash_and_an_unclear_refusal_are_both_faults(error, tmp_path):
    def read(path):
        raise error

    with pytest.raises((KeyError, AssertionError)):
        refusal_of(Target(bytes, read, ValueError, {}), tmp_path)
