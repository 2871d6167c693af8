"""Dice as books print them: read, rolled, counted and written."""

from collections import Counter
from itertools import product

import pytest

from game.scenario.validate.fields import read_amount
from systems.core.amounts import (
    amount_text,
    dice_chances,
    dice_mean,
    dice_range,
    dice_total,
    is_counted,
    sides_of,
)
from systems.rows.forecast import forecast, planned
from systems.rows.notation import parse
from tests.support.files import fivefold
from tests.support.rows import effect, hero, monster, other, run, start, technique


@pytest.mark.parametrize(
    ("written", "means"),
    [
        *((f"2d6 {dash} 1", "2d6-1") for dash in "-−–—‐"),
        ("9+2d6", "2d6+9"),
        ("2D6 + 1d4", "2d6+1d4"),
        ("1d6 + -1", "1d6-1"),
        ("+d8+2+3", "1d8+5"),
        ("d%", "1d100"),
        ("4d6kh3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("2d20kl + 1", "2d20kl1+1"),
        ("3d6kh3", "3d6"),
        ("2d6 − 1d4", "2d6-1d4"),
        ("10 - d4", "10-1d4"),
        ("２ｄ６＋１", "2d6+1"),
        ("100d9999-999999", "100d9999-999999"),
        (" 7 ", "7"),
        (7, "7"),
    ],
)
def test_it_is_read_and_written_back(written, means):
    assert amount_text(read_amount(written)) == means == amount_text(read_amount(means))


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        *(
            (text, "such as")
            for text in ("", "d", "2d6+", "2d6--1", "2d6x2", "3-8", "1 0", "-1", "1.5", True)
        ),
        ("60d6+41d4", "up to 100 dice"),
        ("9" * 5000, "such as"),
        ("1d0", "1 to 9999 sides"),
        ("0d6+1d4", "a term has no dice"),
        ("4d6kh5", "of 4 dice, keep 1 to 4"),
        ("11d20kh3", "at most 200 faces"),
        ("1d1000+1d4", "at most 1000 apart"),
        ("-1d6", "always under 0"),
    ],
)
def test_what_is_not_dice_is_refused_with_its_cause(written, reason):
    with pytest.raises(ValueError, match=reason):
        read_amount(written)


@pytest.mark.parametrize(
    "written", ["3d6", "d%", "4d6kh3", "4d4kl2", "2d6+1d4", "3d4kh1-2d3kl1+d2", "5-2d4", "3d1"]
)
def test_the_chances_are_those_of_every_fall_of_the_dice(written):
    amount = read_amount(written)
    falls = product(*(range(1, sides + 1) for sides in sides_of(amount)))
    totals = Counter(dice_total(amount, faces) for faces in falls)
    assert dice_chances(amount) == {total: times / totals.total() for total, times in totals.items()}
    assert dice_range(amount) == (min(totals), max(totals))
    assert dice_mean(amount) == pytest.approx(sum(totals.elements()) / totals.total())


@pytest.mark.parametrize("written", ["100d20", "1d9999", "10d20kh9", "50d10+50d12", "99d10+1d100"])
def test_the_largest_dice_within_the_limits_are_still_counted(written):
    assert is_counted(read_amount(written))


@pytest.mark.parametrize(
    ("potency", "boosts", "luck", "faces", "sides", "blow"),
    [
        ("4d6kh3", [], "", [1, 6, 2, 5], [6] * 4, 13),
        ("2d6kl1+3", [], "", [6, 2], [6, 6], 5),
        ("9+2d6-1d4", [], "", [1, 2, 4], [6, 6, 4], 8),
        ("1-1d4", [], "", [4], [4], 1),
        ("1d8+1d4", [], "luck -5", [1, 2, 3], [8, 8, 4], 6 + 4),
        ("10-1d4+1d6", [], "luck -5", [1, 2, 3], [4, 6, 6], 14 + 4),
        ("2d6kh1", [], "luck -5", [5, 6, 1], [6, 6, 6], 7 + 4),
        ("1d6+1d12-1d4", [effect("die-size", "1")], "", [1, 2, 1], [8, 12, 4], 2),
        ("1d6+1d4", [effect("dice", 2)], "", [1, 1, 1, 1], [6, 6, 6, 4], 4),
        ("4d6kh3+1d4", [effect("dice", "−5")], "", [2, 3, 1], [6, 6, 4], 4),
    ],
)
def test_potency_rolls_them_in_the_order_written(potency, boosts, luck, faces, sides, blow):
    user = hero("a", f"Use cut at m {luck}", abilities=[technique("cut", *boosts, potency=potency)])
    out = run(user, monster("m"), damage=faces)
    assert (out.dice(), out.blows) == (sides, [blow])


@pytest.mark.parametrize(("faces", "healed"), [([3, 4, 1], 3), ([1, 1, 4], 0)])
def test_an_effect_rolls_them_too_and_never_goes_under_0(faces, healed):
    user = hero("a", "Use it", abilities=[other("it", effect("true-heal", "2d6kh1 − d4"))], start={"hp": 10})
    assert run(user, monster("m"), rolls={"amount": faces}).a.hp == 10 + healed


def test_the_forecast_has_their_range_mean_and_words():
    cut = other("cut", potency="2d4kh1 − 1d4 + 2")
    field = start(hero("a", abilities=[cut]), monster("m")).observe(None)
    seen = forecast(planned(field, parse("Use cut at m")), field.units["m"])
    blows = [max(1, max(a, b) - c + 2) for a, b, c in product(range(1, 5), repeat=3)]
    assert (seen.ranges["hit"], seen.high[1].label) == ((1, 5), "2d4kh1-1d4")
    assert seen.mean == pytest.approx(sum(blows) / 64)


def test_vary_takes_them(tmp_path, capsys):
    path = tmp_path / "fight.toml"
    path.write_text(
        'rules = "rows"\nunit = [{ id = "a", side = "player", weapons = [{ id = "w", potency = "7" }] }, '
        '{ id = "m", side = "enemy", hp = 9 }]'
    )
    values = '9+2d6,d%,4d6kh3,2d6 – 1d4,"12"'
    ran = fivefold(
        capsys,
        "sim",
        path,
        "--battles",
        2,
        "--workers",
        1,
        "--vary",
        f"a.weapons.w.potency={values}",
        "--json",
    )
    assert (ran.status, ran.out.count("4d6kh3") > 0) == (0, True), ran.err
