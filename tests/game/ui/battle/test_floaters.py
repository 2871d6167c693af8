"""The words that rise from the board keep clear of one another."""

from game.ui.battle.zobo.playback.floaters import Floater, joined


def test_a_slide_on_ice_has_one_word_of_each_kind_that_follows_it():
    said = []
    for n in range(3):
        said = joined(said, Floater(n * 0.34, (6 - n, 1), "Ice", "white", "trigger"))
        said = joined(said, Floater(n * 0.34 + 0.14, (5 - n, 1), "Pushed", "white", unit="ada"))
    assert [(each.text, each.at) for each in said] == [("Ice", (4, 1)), ("Pushed", (3, 1))]
    assert said[0].rank != said[1].rank


def test_neighbours_who_are_pushed_each_keep_their_word_on_its_own_line():
    first = Floater(0, (1, 1), "Pushed", "white", unit="ada")
    assert [each.rank for each in joined([first], first._replace(at=(2, 1), unit="bob"))] == [0, 1]
