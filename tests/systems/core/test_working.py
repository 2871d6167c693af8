import pytest

from systems.core.arithmetic import Term, working


@pytest.mark.parametrize(
    ("terms", "total", "text"),
    [
        ([("a", "=", 20), ("b", "x", 0.8)], 16, "20 (a) × 0.8 (b) = 16"),
        ([("a", "=", 4), ("b", "+", 2), ("c", "x", 3)], 18, "[4 (a) + 2 (b)] × 3 (c) = 18"),
        ([("a", "=", 9), ("b", "x", 0.5)], 4, "9 (a) × 0.5 (b) = 4.5, which counts as 4"),
        ([("a", "=", 1), ("b", "x", 0.5), ("c", "=", 1)], 1, "1 (a) × 0.5 (b) → 1 (c) = 1"),
    ],
)
def test_a_working_is_true_as_written(terms, total, text):
    assert working(tuple(Term(*term) for term in terms), total) == text
