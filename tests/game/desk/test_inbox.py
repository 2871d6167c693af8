from itertools import permutations

import pytest

from game.desk.inbox import Inbox
from game.desk.messages import MOST_LINES
from game.history.markup import STYLES
from systems.core.orders import OrderRefused
from tests.support.fights import asking, hero, monster, start

ROWS = "...... ...... ...... ...... ......"
NAMES = {"ada": "Ada Vance", "bram": "Bram", "zoe": "Zoë O'Hara", "tom": "Tom Reed", "reed": "Tom Ash"}
BOTH = {"ada": "Move Right * 2, Attack Up", "bram": "Delay"}


def named(unit, name):
    return {**unit, "name": name}


def fight(names=NAMES, **keys):
    heroes = [named(hero(unit, (0, y)), name) for y, (unit, name) in enumerate(names.items())]
    lurker = named(monster("lurker", (5, 4), arrives=3), "Lurker")
    return start(ROWS, *heroes, named(monster("ogre", (5, 0)), "Ogre"), lurker, **keys)


@pytest.fixture(scope="module")
def battle():
    return asking("ada", fight())


@pytest.fixture
def inbox(battle):
    return Inbox(battle, {})


def refused(receipts):
    return [each for each in receipts if each.status == "refused"]


@pytest.mark.parametrize(
    "block",
    [
        "Ada Vance: Move Right 2, Attack Up\nBram: Delay",
        "ada: move right twice then attack up\r\n\r\nBRAM : delay\r\n",
        "[21:14] Ada: Move Right 2, Attack Up\n[9:15:02 PM] <Bram> Delay",
        "[1/2/27, 9:14\u202fPM] Sam Lee: Ada: Move Right 2, Attack Up\n1/2/27, 21:15 - Bram: Delay",
        "2027-01-02T21:14:00Z Ada: Move Right 2\nAttack Up 9:14 PM\nBram (9:15 pm): Delay",
        "sam_99 — Today at 9:14 PM\nAda: Move Right 2\nAttack Up\nBram — 01/02/2027 9:15 PM\nDelay (edited)",
        "Ada\n  9:14 PM\nMove Right 2, Attack Up\nBram, [02.01.2027 21:15]\nDelay",
        "by Ada » Sat Jan 02, 2027 9:14 pm\nMove Right 2, Attack Up\nBram 3 hours ago\nDelay",
        "**Ada**: ||Move Right 2, Attack Up||\n**Bram:** `Delay`",
        "*Ada:* _Move Right 2, Attack Up_\n__Bram__: >!Delay!<",
        "[b]Ada[/b]: [spoiler]Move Right 2, Attack Up[/spoiler]\n[color=red]Bram:[/color] Delay",
        '[quote="Ada, post: 7"]Move Right 2\nAttack Up[/quote]\n[quote=Bram]Delay[/quote]',
        "> Ada: Move Right 2, Attack Up\n> Bram wrote:\n> Delay",
        "“Ada”: “Move Right 2, Attack Up”\n'Bram': ‘Delay’",
        "@Ada Move Right 2, Attack Up\n@bram: Delay",
        "- Ada - Move Right 2, Attack Up\n2. Bram: Delay",
        "Ada:\n- Move Right 2\n\n• Attack Up\n## Bram\n```\nDelay\n```",
        "Ada’s turn 1 orders:\n1. Move Right 2\n2) Attack Up\n---\nOrders for Bram:\nStep 1: Delay",
        "Name: Ada\nOrders: Move Right 2 and\nAttack Up\nSam (Bram): Delay",
        "Turn 1\nＡｄａ：Ｍｏｖｅ Right 2，Attack Up\nBram\u00a0:\tDelay",
        "\ufeff\x1b[1m\u200eA\u200bda\u2069: Move Ri\u00adght 2, Attack Up\u2028Bram:\u3164Delay\x00",
        "Ada: ~~Move Down~~ Move Right 2, Attack Up 🙂\nBram: Delay",
        "Ada: Move Right 2, Attack Up; Bram: Delay",
        "@Mastermind Ada: Move to C1, Attack Up :)\nyou're right\nBram: Delay :thumbsup:\nwait, what?",
        "Ada:\nMove: Right 2\nFinally: Attack Up\n| Bram | Delay |",
        "hi all\nAda: ok\nMove Right 2\nAttack Up\ngood luck!\nsam: nice move\nBram: Delay\nAda: thanks",
        "Ada: Move Down\nBram: Mvoe Up\nAda: Move Right 2, Attack Up\nBram: Delay",
    ],
)
def test_a_block_as_people_paste_it_gives_the_clean_ones_orders(inbox, block):
    assert not refused(inbox.take(block))
    assert inbox.entered == BOTH and inbox.waiting == ["zoe", "tom", "reed"]


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("Tom: Move Up", "could be 'Tom Reed' or 'Tom Ash'"),
        ("Adda: Move Up", "did you mean 'Ada Vance'?"),
        ("Ada and Bram: Move Up", "no hero is called"),
        ("Ada (Bram): Move Up", "could be"),
        ("Bram: Ada: Move Up", "under one name"),
        ("Bram — Today at 9:14 PM\n@Ada move up", "under one name"),
        ("Ada, move up", "said to the hero"),
        ("Move Up", "no name"),
        ("Ada:", "write Pass"),
        ("Ada: fireball them all", "is not an order"),
        ("Ada: I think I will move up", "is not an order"),
        ("Ada: Move Up\nAtack Up", "did you mean 'attack'"),
        ("Ada: Move Up\nDealy", "did you mean 'delay'"),
        ("Ada: Move Up\nactually make that two", "may change them"),
        ("Ada: Move Up\nMvoe Up 2, Atack Left please", "may change them"),
        ("Ada: Move Up\nEdit: Move Down", "may change them"),
        ("Ada: Move Up\nsam joined the room\nAttack Up", "after a break"),
        ("Ada: Move Up\n[9:15] Move Down", "after a break"),
        ("Ada (turn 4): Move Up", "for turn 4, and this is turn 1"),
        ("Turn 4\nAda: Move Up", "for turn 4"),
        ("Ada: Move Up 40", "at most"),
        ("Ada: Move Up" + " " * 5000 + "40", "at most 4000 characters"),
        ("Ogre: Move Left", "no more orders"),
    ],
    ids=lambda value: value[:40],
)
def test_what_is_unclear_or_illegal_is_refused_with_its_cause(inbox, block, cause):
    [receipt] = refused(inbox.take(block))
    assert cause in receipt.note and not inbox.entered


def test_a_name_is_found_without_its_accents_and_by_either_part(inbox):
    inbox.take("zoe ohara: Delay\nAsh: Delay 2\nTom Reed: pass")
    assert inbox.entered == {"zoe": "Delay", "reed": "Delay 2", "tom": "Pass"}


@pytest.mark.parametrize(
    "name", ["@everyone", "**x**", "[b]", "Ada: the Bold", "Move", "9:15", "🐸", "Hero", "李"]
)
def test_an_odd_name_is_matched_and_stays_text_in_a_reply(name):
    inbox = Inbox(asking("a", fight({"a": name, "b": "Bram"})), {})
    [receipt] = inbox.take(f"{name}: Move <@1> @here [url=x]")
    assert receipt.unit == "a" and receipt.answer.startswith(name)
    for style in STYLES:
        assert not any(live in receipt.reply(style) for live in ("@e", "@h", "<@1", "**", "[b]"))
    inbox.take(f"Bram: Delay\n{name}: Move Down")
    assert inbox.entered == {"a": "Move Down", "b": "Delay"}


def test_two_of_one_name_are_told_apart_by_number():
    inbox = Inbox(asking("guard", fight({"guard": "Guard", "other": "Guard"})), {})
    assert "'Guard 1' or 'Guard 2'" in inbox.take("Guard: Delay")[0].note
    inbox.take("**Guard 1**: Delay")
    assert inbox.entered == {"guard": "Delay"}


def test_every_line_of_chatter_is_reported(inbox):
    receipts = inbox.take("hello\nAda: Delay\ngood luck\nsam: who has snacks?\nme\nAda: thanks\nback at 9pm")
    chatter = [(each.line, each.text) for each in receipts if each.status == "chatter"]
    said = ["hello", "good luck", "who has snacks?", "me", "thanks", "back at 9pm"]
    assert chatter == list(zip((1, 3, 4, 5, 6, 7), said, strict=True))


def test_a_later_message_replaces_an_earlier_one_unless_it_is_refused_or_quoted(inbox):
    assert [each.status for each in inbox.take("Ada: Move Up\nAda: Delay")] == ["replaced", "entered"]
    for later in ("Ada: Move Sideways", "> Ada: Move Up", "Ada: and attack up", "Ada: 2. Attack Up"):
        assert inbox.take(later)[0].answer.endswith("Your earlier orders stand.")
    assert inbox.entered == {"ada": "Delay"}
    inbox.withdraw("ada")
    assert "ada" in inbox.waiting


def test_no_reply_holds_a_monsters_order_or_one_that_is_yet_to_arrive():
    inbox = Inbox(fight(), {})
    block = "Ogre: Flurry 3 Left\nOgr: Attack Left\nAda: Delay\nOgr Attack Left\nLurke: Delay\nLurker: Delay"
    receipts = inbox.take(block)
    assert len(refused(receipts)) == 5 and receipts[0].answer == ""
    replies = " ".join(each.answer for each in receipts[:-1]).lower()
    assert not any(secret in replies for secret in ("left", "flurry", "lurker", "ogre"))
    assert receipts[-1].note == Inbox(fight(), {}).take("Nobody: Delay")[0].note.replace("Nobody", "Lurker")


def test_a_player_cannot_slip_in_a_monsters_orders():
    inbox = Inbox(fight(), {})
    assert "by themselves" in inbox.take("Ada: Delay\nOgre: Pass")[1].note
    assert inbox.entered == {"ada": "Delay"}


def test_checking_changes_nothing_and_any_order_of_arrival_gives_the_same_turn():
    battle, messages = fight(), ["Ogre: Move Left", "Bram: Delay", "Ada: Move Right 2, Attack Up"]
    before = battle.snapshot()
    for arrival in permutations(messages):
        plans = {}
        for message in arrival:
            Inbox(battle, plans).take(message)
        orders = Inbox(battle, plans).orders()
        assert [*orders.items()][:4] == [("ogre", "Move Left"), *BOTH.items(), ("zoe", "")]
    assert battle.snapshot() == before


def test_a_block_past_the_limit_is_refused_whole(inbox):
    with pytest.raises(OrderRefused, match="2,000 lines"):
        inbox.take("Ada: Delay\n" * (MOST_LINES + 1))
    assert not inbox.entered
