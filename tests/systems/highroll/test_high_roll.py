from tests.support.highroll import hero, monster, refused, run


def rolling(faces, *units):
    units = units or (hero("a", "", ""), hero("b"), monster("m"), monster("n"))
    return run(*units, initiative="high-roll", rolls={"initiative": faces})


def test_everyone_rolls_one_d20_a_fight_and_the_highest_goes_first_in_every_round():
    out = rolling([3, 20, 11, 12])
    assert out.turns == "b n m a / b n m a"
    assert out.dice() == [20] * 4


def test_those_who_tie_roll_again_among_themselves_in_setup_order():
    out = rolling([9, 10, 9, 8, 1, 20])
    assert out.order == "b m a n"
    assert out.events("rolled", "unit")[4:] == ["a", "m"]


def test_they_roll_until_they_differ_and_two_ties_stay_apart():
    assert rolling([9, 5, 9, 5, 7, 7, 7, 20, 1, 2]).order == "m a n b"


def test_agility_rolls_a_d25_and_again_in_a_tie():
    units = hero("a", "", skills=["agility-1"]), monster("m")
    assert rolling([25, 20], *units).order == "a m"
    assert rolling([4, 4, 2, 3], *units).dice() == [25, 20, 25, 20]


def test_a_face_over_20_is_only_for_the_agile():
    units = hero("a", skills=["agility-1"]), monster("m")
    assert "21 is used for a d20" in refused(*units, initiative="high-roll", rolls={"initiative": [1, 21]})
