import pytest

from components.bouts import Order
from systems.bouts.notation import SKIP, Notation, write
from systems.core.orders import OrderRefused

EXAMPLES = {"use": Order("use", "jab", ("m",)), "attack": Order("attack", "", ("m",))}
NOTATION = Notation(EXAMPLES, manners=("agile", "strong"), reacts=True)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("", SKIP),
        (" SKIP, ", SKIP),
        ("use  Big Jab AT kiln hound", Order("use", "big jab", ("kiln hound",))),
        ("Use jab at m and n strong", Order("use", "jab", ("m", "n"), "strong")),
        ("Use jab agile at m", Order("use", "jab", ("m",), "agile")),
        ("Use agile at strong and agile", Order("use", "agile", ("strong", "agile"))),
        ("Use react at react", Order("use", "react", ("react",))),
    ],
)
def test_an_order_is_read_and_written_back(text, order):
    assert NOTATION.parse(text) == NOTATION.parse(write(order)) == order


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Atack at m", "did you mean 'attack'?"),
        ("Attack m at n", "try 'Attack at m'"),
        ("Attack at", "try 'Attack at m'"),
        ("Use at m", "try 'Use jab at m'"),
        ("Skip at m", "try 'Skip'"),
        ("Attack at m, Skip", "a turn is one order"),
        ("Use jab at m agile strong", "one of agile and strong, once"),
        ("Use jab at m react dodge", "only a script gives it ahead"),
        pytest.param("x" * 4001, "at most 4000 characters", id="long"),
    ],
    ids=lambda value: value[:24],
)
def test_a_badly_written_order_is_refused(text, words):
    with pytest.raises(OrderRefused) as caught:
        NOTATION.parse(text)
    assert words in str(caught.value)


def test_a_script_gives_at_most_one_reaction_a_target():
    replies = [("react", "dodge"), ("react", "brace")]
    assert NOTATION.split_line("Use jab at m and n react dodge react brace") == [
        ("use jab at m and n", replies)
    ]
    for line, words in [
        ("Use jab at m react a react b", "more reactions"),
        ("Use jab at m react", "needs a"),
    ]:
        with pytest.raises(OrderRefused, match=words):
            NOTATION.split_line(line)


def test_an_id_that_an_order_would_misread_cannot_be_a_name():
    names = ["kiln hound", "agile", "cat and dog", "man at arms", "very strong"]
    assert [name for name in names if NOTATION.can_name(name)] == names[:2]
