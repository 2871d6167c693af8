import pickle

import pytest

from game.desk.desk import Desk
from game.desk.post import PostOptions, post_of
from game.desk.post_view import note_posted
from game.errors import ScenarioError
from game.history.recording import read_recording, write_recording
from game.history.saved_fights import AT_DESK, keep_at_desk, kept_files
from game.history.verifying import verify
from game.platform.tracked import TrackedFile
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


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("go to C1 and attack right", "Move Right * 2, Attack Right"),
        ("I'll move from A1 to B-1, then hit east twice", "Move Right, Attack Right * 2"),
        ("Move to B1 then C1 & attack down", "Move Right * 2, Attack Down"),
        ("right, right, attack up", "Move Right * 2, Attack Up"),
        ("walks to b1 please, thanks!", "Move Right"),
        ("stay put", "Pass"),
    ],
)
def test_everyday_wording_replaces_earlier_orders_and_lasts_through_a_save(begin, typed, order):
    desk = sent(sent(begin(*PAIR, OGRE), "Ada: Delay"), f"Ada: {typed}")
    assert desk.inbox().entered == {"ada": order}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("attack up, right", "'right' is not an order"),
        ("right", "'right' is not an order"),
        ("attack the ogre", "not a target"),
        ("move B2 to C2", "B2 is not where"),
        ("Move to B1 unless it charges", "follows B1"),
    ],
)
def test_everyday_wording_is_not_guessed_at(begin, typed, cause):
    (receipt,) = begin(*PAIR, OGRE).inbox().take(f"Ada: {typed}")
    assert receipt.status == "refused" and cause in receipt.note


def test_a_recording_carries_what_rulings_bring_in_and_a_desks_save_the_users_other_entries(begin, tmp_path):
    own = {"gnat": {"from": "imp", "hp": 7}, "secret": {"from": "gnat"}}
    desk = Desk.open(begin(*PAIR, OGRE, monster=own, tile={"moss": {"from": "oil", "sign": "m"}}).save())
    for ruling in ("Add gnat at C1", "Add hound at C2", "Paint moss at B1", "Paint fire at B2"):
        desk.rule(ruling)
    assert desk.battle.observe(None).units["gnat-1"].hp == 7
    recording, again = read_recording(write_recording(desk.battle, tmp_path / "plain.json"))
    assert recording.spare["monster"].keys() == {"gnat", "hound"}
    assert recording.spare["tile"].keys() >= {"moss", "fire"}
    verify(recording, pickle.loads(pickle.dumps(again))).close()
    assert "Secret" in Desk.open(desk.save()).rule("Add secret at D2")


@pytest.mark.parametrize("was_posted", [False, True])
def test_a_ruling_is_in_the_next_post_unless_the_last_one_told_it(begin, was_posted):
    desk = begin(*PAIR, OGRE, enemy="normal")
    desk.resolve(0)
    desk.rule("Move Ada to B1")
    if was_posted:
        assert note_posted(desk.branch, post_of(desk.branch).view)
    desk = Desk.open(desk.save())
    desk.rule("Move Bram to B2")
    desk.resolve(1, without_the_rest=True)
    text = "".join(post_of(desk.branch, PostOptions(turn=1)).pieces)
    assert "move Bram" in text and ("move Ada" in text) != was_posted


def test_a_game_whose_folder_cannot_be_written_moves_to_the_users_saves(begin, tmp_path):
    (tmp_path / "gone").write_text("")
    tree = begin(*PAIR, OGRE).tree
    tree.desk_file = TrackedFile(tmp_path / "gone" / "game.json")
    keep_at_desk(tree, AT_DESK)
    assert kept_files("saves") == [tree.desk_file.path]
