"""The skirmishes that are kept ready."""

from datetime import date
from itertools import product

import pytest

from game.generate.grades import GRADES
from game.generate.stock import READY, Stock, file_name, of_the_day
from tests.support.screens import RULES
from tests.support.skirmishes import Drafter

TODAY, TOMORROW = date(2027, 1, 31), date(2027, 2, 1)


@pytest.fixture
def folder(own_user_folder):
    return own_user_folder / "skirmish"


def worked(stock, today=TODAY):
    for _ in range(8):
        stock.update(today)
    return stock


def test_a_first_run_has_a_fight_of_every_kind_with_no_work_done():
    stock = Stock(Drafter(is_held=True))
    for rules, grade in product(RULES, GRADES):
        stock.choose(rules, grade)
        scenario = stock.offered().scenario
        assert (scenario.rules, scenario.header.difficulty) == (rules, grade)


def test_a_fight_is_offered_once_and_the_next_is_ready_when_the_game_starts_again(folder):
    stock, seen = Stock(Drafter()), set()
    stock.choose("tempo", 3)
    for _ in range(3):
        seen.add((skirmish := stock.offered()).request)
        stock.take(skirmish)
        worked(stock)
        stock = Stock(Drafter())
    assert len(seen) == 3 and stock.choice == ("tempo", 3)
    assert len(list(folder.glob("tempo-3-*"))) == READY


def test_the_days_fight_is_kept_all_day_and_the_next_days_is_made_ahead(folder):
    stock = worked(Stock(Drafter()))
    stock.take(stock.daily(TODAY))
    assert stock.daily(TODAY).request.seed == 20270131 and stock.daily(TOMORROW).request.seed == 20270201
    worked(stock, TOMORROW)
    assert not (folder / file_name(of_the_day(TODAY))).exists()


def test_what_somebody_waits_for_is_made_first():
    stock = Stock(drafter := Drafter(is_held=True))
    stock.take(stock.offered())
    worked(stock)
    assert stock.daily(TODAY) is None
    worked(stock).choose("rows", 2)
    worked(stock).take(stock.offered())
    worked(stock)
    assert [request[:2] for request in drafter.asked] == [("zobo", 1), ("zobo", 3), ("rows", 2)]


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b"rules = [", b'rules = "rows"'])
def test_damaged_files_are_passed_over(folder, damage):
    folder.mkdir(parents=True)
    for name in ("zobo-1-5.toml", "choice.json", "notes.toml"):
        (folder / name).write_bytes(damage)
    stock = Stock(Drafter())
    stock.take(stock.offered())
    assert stock.offered() is None and worked(stock).offered()
    assert (folder / "notes.toml").exists()


def test_it_works_in_a_folder_that_cannot_be_made(folder):
    folder.parent.mkdir(parents=True)
    folder.write_text("a file")
    stock = Stock(Drafter())
    stock.take(first := stock.offered())
    assert worked(stock).offered().request != first.request and not stock.trouble


def test_a_failure_is_told_and_is_not_tried_again_until_the_next_choice():
    stock = worked(Stock(drafter := Drafter(failure="it broke")))
    assert "it broke" in stock.trouble and len(drafter.asked) == 1
    drafter.failure = ""
    stock.choose("zobo", 1)
    assert worked(stock).daily(TODAY) and not stock.trouble
