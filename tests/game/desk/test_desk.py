import pytest

from game.desk.desk import Desk
from game.errors import ScenarioError
from systems.core.orders import OrderRefused
from tests.support.fights import effect, hero, monster, scenario, weapon

PAIR = hero("ada", (0, 0)), hero("bram", (0, 1))
OGRE = monster("ogre", (4, 0))


@pytest.fixture
def begin(tmp_path):
    def begin(*units, rows="..... .....", enemy="human", typed_dice=False, **keys):
        return Desk.start(tmp_path / "game.json", scenario(rows, *units, **keys), 1, enemy, typed_dice)

    return begin


def sent(desk, block):
    """As after a save."""
    assert all(each.status == "entered" for each in desk.inbox().take(block))
    return Desk.open(desk.save())


def square(desk, unit):
    return desk.battle.observe(None).units[unit].at


def test_orders_last_through_saves_the_monsters_queueing_and_a_ruling(begin):
    desk = sent(sent(begin(*PAIR, OGRE), "Bram: Move Right"), "Ogre: Move Left")
    assert desk.resolve(0) and desk.inbox().waiting == ["ada"]
    desk.rule("Ogre: hp 7")
    desk = sent(desk, "Ada: pass")
    assert desk.inbox().entered == {"ada": "Pass", "bram": "Move Right"}
    assert not desk.resolve(1) and desk.turn == 1
    assert (square(desk, "bram"), square(desk, "ogre")) == ((1, 1), (3, 0))
    assert Desk.open(desk.save()).inbox().waiting == ["ogre", "ada", "bram"]


def test_monsters_take_the_masterminds_orders_then_a_scripts_then_the_ais(begin):
    monsters = [monster("a", (4, 0), "Delay"), monster("b", (4, 1), "Move Left"), monster("c", (3, 0))]
    desk = sent(begin(*PAIR, *monsters), "a: Attack Up")
    assert not desk.resolve(0, without_the_rest=True)
    assert [each.unit for each in desk.awaited("enemy")] == ["c"] and not desk.battle.answers
    desk.enemy = "normal"
    assert desk.resolve(0)
    a, b, c = (answer.order for answer in desk.battle.answers)
    assert (a, b) == ("Attack Up", "Move Left") and "Attack" in c


def test_a_turn_is_never_played_twice_or_out_of_turn(begin):
    desk = begin(*PAIR, OGRE, enemy="normal")
    assert desk.resolve(0) and not desk.resolve(1)
    for _ in range(2):
        assert desk.resolve(1, without_the_rest=True) and desk.battle.observe(None).turn == 2
    with pytest.raises(OrderRefused, match="turn 2 comes before turn 3"):
        desk.resolve(3)


def test_the_first_to_ask_has_a_square_even_over_one_who_stands_there(begin):
    keys = {"placement": [{"at": [0, 0], "size": [2, 2]}], "options": {"stack": 1}}
    desk = sent(begin(*PAIR, OGRE, enemy="normal", **keys), "Bram: Place A1")
    assert "share a square" in desk.inbox().take("Ada: A1")[0].note
    assert desk.resolve(0, without_the_rest=True)
    assert square(desk, "bram") == (0, 0) != square(desk, "ada") and desk.turn == 1


def test_an_escape_is_asked_in_mid_turn_and_a_turns_orders_do_not_answer_it(begin):
    desk = begin(*PAIR, monster("ogre", (4, 0), "", ""), rows=".E... .....", options={"escape": "asked"})
    desk.resolve(0)
    desk = sent(desk, "Ada: Move Right")
    assert not desk.resolve(1, without_the_rest=True) and "ESCAPE" in desk.inbox().question
    assert [each.status for each in desk.inbox().take("Ada: Move Right\nBram: Escape")] == ["refused"] * 2
    desk = sent(desk, "Ada: Yes!")
    assert desk.resolve(1) and desk.battle.states()["ada"] == "escaped"
    assert "has escaped" in desk.inbox().take("Ada: Delay")[0].note


def test_a_typed_die_is_sent_as_a_message(begin):
    ada = hero("ada", (3, 0), weapon=weapon(effects=[effect("damage", "1d6", color="red")]))
    desk = begin(ada, monster("ogre", (4, 0), "", ""), typed_dice=True)
    desk.resolve(0)
    desk = sent(desk, "Ada: Attack Right")
    assert not desk.resolve(1) and "d6" in desk.inbox().question and desk.turn == 1
    assert "from 1 to 6" in desk.inbox().take("Ada: 7")[0].note
    desk = sent(desk, "[9:14] Ada: 4")
    assert desk.resolve(1)
    assert [event["value"] for event in desk.battle.result()["events"] if event["type"] == "rolled"] == [4]


def test_a_save_that_changed_meanwhile_or_is_damaged_is_left_as_it_is(begin):
    path = begin(*PAIR, OGRE).save()
    first, second = Desk.open(path), Desk.open(path)
    sent(first, "Ada: Delay")
    assert sent(second, "Bram: Delay").path != path and Desk.open(path).inbox().entered == {"ada": "Delay"}
    path.write_bytes(path.read_bytes()[:-80])
    with pytest.raises(ScenarioError, match="cut short"):
        Desk.open(path)


def test_a_ruling_may_remove_the_last_who_is_awaited_or_end_the_fight(begin):
    desk = begin(*PAIR, OGRE, enemy="normal")
    desk.resolve(0)
    desk = sent(desk, "Bram: Delay")
    assert desk.rule("Remove Ada").startswith("Ruling") and not desk.awaited("player")
    assert desk.resolve(1)
    desk.rule("Remove Ogre")
    desk = Desk.open(desk.save())
    assert desk.battle.winner == "player" and desk.inbox().question == "The fight is over."
    assert "fight is over" in desk.inbox().take("Bram: Delay")[0].note


def test_a_move_to_a_square_still_leads_there_after_a_ruling_or_else_lapses(begin):
    desk = begin(*PAIR, monster("ogre", (4, 0), "", ""))
    desk.resolve(0)
    desk = sent(desk, "Ada: Move to C1\nBram: Move to C2")
    desk.rule("Move Ada to D1")
    desk.rule("Paint structure at C2")
    inbox = Desk.open(desk.save()).inbox()
    assert inbox.entered == {"ada": "Move Left"} and inbox.waiting == ["bram"]
    assert "C2 is blocked" in inbox.lapsed["bram"]
