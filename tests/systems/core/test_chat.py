"""Orders as people write them, in every rule set."""

import pytest

from game.api import Battle, play
from game.load.scenario import load_document
from systems.core.orders import OrderRefused
from systems.zobo.notation import parse, write
from tests.support.fights import hero, monster, refusal, start

TWO = "Move Down * 3, Attack Left"


@pytest.mark.parametrize(
    "typed",
    [
        "Move Down 3", "Move 3 Down", "3x move down", "3 × Move Down", "move down 3x", "move down (x3)",
        "move down 3 times", "Move three squares down", "move down thrice", "Move [Down] * 3", "mv south 3",
        "move down twice, move down", "`Move Down * 3`", "**Move Down** x 3", "Move Down 3.",
    ],
)  # fmt: skip
def test_a_count_may_stand_anywhere(typed):
    assert write(parse(typed)) == "Move Down * 3"


@pytest.mark.parametrize(
    "joint",
    [
        ";",
        " then ",
        ", then ",
        " and then ",
        " and ",
        ", and ",
        ". ",
        "，",
        "、",
        "،",
        "؛",
        "。",
        "\n",
        "\r\n\n",
    ],
)
def test_anything_that_people_part_orders_with_parts_them(joint):
    assert write(parse(f"Move Down 3{joint}atk left.")) == TWO


@pytest.mark.parametrize(
    "typed",
    [
        "- Move Down 3\n- Attack Left",
        "* Move Down * 3\n* Attack Left",
        "• 3x Move Down\n• Attack [Left]",
        "○ Move 3 Down\n○ Attack Left",
        "1. Move Down 3\n2. Attack Left",
        "1) Move Down 3.\n2) Attack Left.",
        "Step 1: Move Down 3\nStep 2: Attack Left",
        "1. Move Down 3 2. Attack Left",
        "- 2. Move Down 3 4. Attack Left",
        "(1) move down 3 (2) attack left",
        "Step 1: move down 3. Step 2: attack left",
        "1.Move Down 3 2.Attack Left",
        "1. Move Down, 2. Move Down 2, 3. Attack Left",
    ],
)
def test_a_list_is_read_without_its_bullets_and_numbers(typed):
    assert write(parse(typed)) == TWO


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("wait", "Delay"),
        ("wait 2, Delay [3], wait for two steps", "Delay 7"),
        ("pass", ""),
        ("Move Up, pass.", "Move Up"),
        ("Flurry [3] [Up]", "Flurry 3 Up"),
        ("flurry up x3", "Flurry 3 Up"),
        ("flurry 2 up twice", "Flurry 2 Up * 2"),
        ("Wind Up twice", "Wind Up 2"),
        ("use sweep left twice", "Use sweep Left * 2"),
        ("use strike twice", "Use strike twice"),
        ("use slash 2 up", "Use slash 2 Up"),
        ("use now and then left then move up", "Use now and then Left, Move Up"),
    ],
)
def test_the_grid_takes_everyday_words(typed, standard):
    assert write(parse(typed)) == standard


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3 move down", "could be a count or a number in a list; write '3x move down' or '3. move down'"),
        ("Move 2 Down 3", "keep one count"),
        ("move down, 2 times", "stands alone"),
        ("pass, Move Up", "write Delay"),
        ("move up then atack left", "did you mean 'attack'"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(typed, reason):
    with pytest.raises(OrderRefused, match=reason):
        parse(typed)


@pytest.mark.parametrize(("key", "typed"), [("tail-sweep", "Tail Sweep"), ("jr.", "jr.")])
def test_a_grid_ability_goes_by_its_name_too(key, typed):
    foe = monster("m", (1, 0), skills={key: {"effects": [{"do": "heal", "amount": 1, "on": "self"}]}})
    battle = start("..", hero("a", (0, 0)), foe)
    battle.submit(f"use {typed}")
    assert battle.answers[-1].order == f"Use {key}"


KITS = {
    "rows": {"abilities": [{"id": "big-jab", "kind": "technique"}]},
    "highroll": {},
    "finisher": {"attacks": [{"id": "big-jab", "tier": "special", "level": 2}]},
    "tempo": {"moves": [{"id": "big-jab", "power": 40}]},
}
VERBS = {"rows": "Attack", "highroll": "Attack", "finisher": "Use big-jab", "tempo": "Use big-jab"}
FOES = {
    "slag": "The Slag Golem",
    "e1": "Man at Arms",
    "e2": "Ada, the Bold",
    "e3": "Red Imp",
    "jr.": "Blue Imp",
}


def fight(rules, *more, **keys):
    units = [{"id": "a", "side": "player", **KITS[rules], **keys}]
    units += [{"id": key, "name": name, "side": "enemy"} for key, name in FOES.items()]
    return Battle(load_document({"rules": rules, "initiative": "listed", "unit": [*units, *more]}, "t", "t"))


def standard(rules, typed):
    battle = fight(rules)
    battle.submit(typed)
    return battle.answers[0].order


@pytest.mark.parametrize("rules", KITS)
@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("slag", "slag"), ("at the slag.", "slag"), ("The Slag Golem", "slag"), ("at slag golem", "slag"),
        ("on the golem!", "slag"), ("at [slag]", "slag"), ("Man at Arms", "e1"), ("at Ada, the Bold", "e2"),
        ("red imp", "e3"), ("at jr.", "jr."),
    ],
)  # fmt: skip
def test_a_target_goes_by_its_id_or_its_name(rules, typed, target):
    assert standard(rules, f"{VERBS[rules]} {typed}") == f"{VERBS[rules]} at {target}"


@pytest.mark.parametrize(
    ("rules", "typed", "order"),
    [
        ("rows", "atk slag", "Attack at slag"),
        ("rows", "use Big Jab on the golem", "Use big-jab at slag"),
        ("rows", "wait", "Skip"),
        ("rows", "Pass.", ""),
        ("highroll", "- atk slag unarmed", "Attack at slag unarmed"),
        ("highroll", "cast fire on slag", "Cast fire at slag"),
        ("tempo", "use big jab slag strong", "Use big-jab at slag strong"),
        ("finisher", "pass", "Skip"),
        ("tempo", "Wait.", "Skip"),
    ],
)
def test_turn_based_orders_take_everyday_words(rules, typed, order):
    assert standard(rules, typed) == order


def test_a_rows_script_may_be_a_list():
    quick = {"id": "ward", "kind": "other", "slot": "quick", "effects": [{"do": "barrier", "amount": 3}]}
    battle = play(fight("rows", abilities=[quick], script=["1. Quick ward\n2. then attack the golem."]))
    assert [answer.order for answer in battle.answers[:2]] == ["Quick ward", "Attack at slag"]


@pytest.mark.parametrize("rules", KITS)
def test_a_name_that_fits_two_units_is_refused(rules):
    assert "'imp' could be 'red imp' or 'blue imp'" in refusal(fight(rules), f"{VERBS[rules]} at imp")


@pytest.mark.parametrize("rules", ["highroll", "finisher", "tempo"])
@pytest.mark.parametrize("typed", ["at lurkr", "at zzz", "at the ambusher"])
def test_no_hint_names_a_unit_that_is_yet_to_arrive(rules, typed):
    battle = fight(rules, {"id": "lurker", "name": "Ambusher", "side": "enemy", "arrives": 3})
    reason = refusal(battle, f"{VERBS[rules]} {typed}")
    assert reason.startswith("there is no unit") and "lurker" not in reason


@pytest.mark.parametrize("rules", KITS)
def test_the_hint_for_a_missing_target_names_one_that_is_there(rules):
    assert "at slag'" in refusal(fight(rules), VERBS[rules])


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("attack Wolf", "alpha"),
        ("Attack at wolf", "wolf"),
        ("attack Imp 2", "imp-3"),
        ("attack imp-2", "imp-2"),
    ],
)
def test_a_name_on_screen_wins_over_another_units_id_except_in_the_standard_form(typed, target):
    foes = {"wolf": "Wolf Pup", "alpha": "Wolf", "imp-2": "Imp", "imp-3": "Imp"}
    battle = fight("rows", *({"id": key, "name": name, "side": "enemy"} for key, name in foes.items()))
    battle.submit(typed)
    assert battle.answers[0].order == f"Attack at {target}"


def test_a_misspelt_name_is_answered_with_the_name():
    assert refusal(fight("rows"), "attack red impp").endswith("did you mean 'red imp'?")
