import io
import shutil
import sys
import threading

import pytest

from game.desk.desk import Desk
from game.platform.locks import desk_lock
from tests.support.files import duel, fivefold, save
from tools import desk as command

HEROES = ("Ada Vance", "Bram", "Cleo", "Dov", "@everyone")
BLOCKS = (
    "[21:14] sam: **Ada**: ||Move to C1||\r\ngood luck, all\r\nBram: Move Right 2\r\nCleo：\r\n"
    "1. Move Right\r\n2. Attack Right\r\n@Dov Delay\r\n@everyone: pass\r\n",
    "Dov — Today at 9:14 PM\nMove Right\n@everyone: Move Right\nCleo: Delay\nBram: Atk Right\nAda: Pass",
    "[quote=Ada]Attack Right[/quote]\nBram: “Attack Right”\nCleo: Move Right\nDov: Pass\n@everyone: Delay",
)
# A turn's orders for the monsters, and others that have the same tells.
MONSTERS = [
    ("Ogre: Attack Left\nRat: Move Up", "Ogre: Attack Left, Move Down\nRat: Attack Left"),
    ("Ogre: Delay, Attack Left\nRat: Move Left", "Ogre: Delay, Attack Left, Move Right\nRat: Pass"),
    ("Ogre: Attack Up\nRat: Attack Down", "Ogre: Attack Up, Move Left\nRat: Move Down"),
    ("Ogre: Attack Left\nRat: Move Left, Attack Left", "Ogre: Attack Left, Move Up\nRat: Delay 3"),
]


def five_players(lurker, at):
    units = [(f"p{y}", name, "player", [0, y], "") for y, name in enumerate(HEROES)]
    units += [
        ("ogre", "Ogre", "enemy", [3, 1], 'hp = 200\nweapon = { color = "red", damage = 3, tell = true }'),
        ("rat", "Rat", "enemy", [5, 3], ""),
        ("late", lurker, "enemy", at, "arrives = 6"),
    ]
    tables = (
        f'[[unit]]\nid = "{unit}"\nname = "{name}"\nside = "{side}"\nat = {square}\n{more}\n'
        for unit, name, side, square, more in units
    )
    return f'rules = "zobo"\ntitle = "By post"\nmap = {["......"] * 5}\n{"".join(tables)}'


def files_in(folder, turn):
    return {path.name: path.read_bytes() for path in folder.glob(f"turn-{turn:02}*")}


def test_three_turns_of_five_players_post_no_hidden_order_and_no_unit_yet_to_arrive(tmp_path, capsys):
    """Each post is byte for byte that of a game whose secrets all differ."""

    def desk(file, *flags, status=0):
        ran = fivefold(capsys, "desk", file, *flags)
        assert ran.status == status, ran
        return ran.out

    game, twin, fork = (tmp_path / f"{name}.json" for name in ("game", "twin", "fork"))
    for file, lurker in ((game, ("Bone Dragon", [5, 0])), (twin, ("Wisp", [4, 4]))):
        desk(file, "--start", save(tmp_path, five_players(*lurker)), "--seed", 1)
    for turn, (hidden, other) in enumerate(MONSTERS):
        for file in (game, twin) if turn else ():
            assert "All are in." in desk(file, save(tmp_path, BLOCKS[turn - 1], "chat.txt"))
            if turn == 2:
                desk(file, "--rule", "Move Rat to F1")
            assert "Still to send: Ogre, Rat" in desk(file, "--resolve", turn, status=1)
        shutil.copy(twin, fork)
        desk(fork, "--order", "Cleo: Attack Down 3")
        desk(fork, "--order", other, "--resolve", turn)
        desk(game, "--order", hidden, "--resolve", turn)
        ahead = Desk.open(twin)
        ahead.inbox().take(hidden)
        ahead.resolve(turn)
        ahead.save()

        post = files_in(tmp_path / "game-posts", turn)
        assert post == files_in(tmp_path / "fork-posts", turn)
        assert {name.rpartition(".")[2] for name in post} == {"png", "md", *(["gif"] if turn else [])}
        text = "".join(data.decode() for name, data in sorted(post.items()) if name.endswith(".md"))
        assert "Dragon" not in text and "@everyone" not in text
        tells = text.partition(f"Tells for turn {turn + 1}")[2]
        assert "Ogre" in tells and "Rat" not in tells
        assert turn != 1 or "Ada Vance at C1" in text
        assert turn != 2 or "Ruling: move Rat to F1" in text
    assert fivefold(capsys, "replay", game, "--json").status == 0


@pytest.fixture
def game(tmp_path, capsys, monkeypatch):
    # The pictures are the test above's, and take most of its time.
    for drawing in ("board_png", "turn_gif"):
        monkeypatch.setattr(f"game.ui.capture.post.{drawing}", lambda *_: b"")
    file = tmp_path / "game.json"
    ran = fivefold(capsys, "desk", file, "--start", save(tmp_path, duel()), "--enemy", "normal")
    assert ran.status == 0 and "Still to send: Bob" in ran.out
    return file


def test_a_command_run_twice_plays_one_turn_and_writes_its_post_again(game, capsys, monkeypatch):
    def resolve():
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Bob: Delay".encode("utf-16"))))
        return fivefold(capsys, "desk", game, "-", "--resolve", 1)

    assert "Turn 1 is resolved" in resolve().out
    saved, posts = game.read_bytes(), game.with_name("game-posts")
    post = files_in(posts, 1)
    shutil.rmtree(posts)
    ran = resolve()
    assert ran.status == 1 and "resolved already; no message" in ran.out
    assert game.read_bytes() == saved and files_in(posts, 1) == post


def test_a_refused_message_gives_a_reply_and_holds_the_turn(game, capsys):
    ran = fivefold(capsys, "desk", game, "--order", "Bob: Delay\nBob: Atack Up", "--resolve", 1)
    assert ran.status == 1 and "Replies to send:\nBob, your message was not entered" in ran.out
    assert Desk.open(game).turn == 1 and Desk.open(game).inbox().entered == {"bob": "Delay"}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--rule", "Bob: hp 3", "--rule", "Move bob to Z9", "--order", "Bob: Delay"], "nothing has changed"),
        (["--start", "even-zobo"], "already exists"),
        (["--resolve", 2, "--anyway"], "turn 2 is not next"),
        (["gone.txt"], "cannot be read"),
        (["--anyway"], "goes with --resolve"),
        (["--resolve", 1, "--anyway", "--limit", 5], "from 100"),
        (["--order", "Bob: Delay\n" * 3000], "at most 2,000 lines"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_failure_leaves_the_save_as_it_was(game, capsys, flags, cause):
    saved = game.read_bytes()
    ran = fivefold(capsys, "desk", game, *flags)
    assert ran.status == 2 and cause in ran.err and game.read_bytes() == saved


def test_a_post_that_cannot_be_written_is_written_by_running_again(game, capsys):
    ran = fivefold(capsys, "desk", game, "--resolve", 1, "--anyway", "--out", game / "posts")
    assert ran.status == 2 and "The game is saved" in ran.err
    assert fivefold(capsys, "desk", game, "--resolve", 1, "--anyway").status == 0
    assert files_in(game.with_name("game-posts"), 1) and Desk.open(game).turn == 2


def test_a_ruling_that_moves_a_hero_says_where_their_orders_now_start(game, capsys):
    fivefold(capsys, "desk", game, "--order", "Bob: Attack Right")
    ran = fivefold(capsys, "desk", game, "--rule", "Ruling: move Bob to D1")
    assert ran.status == 0 and "Bob's orders now start from D1: Attack Right" in ran.out


def test_only_a_grid_fight_is_begun(tmp_path, capsys):
    ran = fivefold(capsys, "desk", tmp_path / "game.json", "--start", "even-rows")
    assert ran.status == 2 and "for the grid" in ran.err and not any(tmp_path.glob("*.json"))


def test_a_monster_that_a_ruling_adds_gets_its_orders_before_the_heroes_messages(tmp_path, capsys):
    game, add = tmp_path / "game.json", ("--rule", "Add Hound at D1")
    fivefold(capsys, "desk", game, "--start", save(tmp_path, duel()), "--enemy", "easy")
    by_hand = shutil.copy(game, tmp_path / "by-hand.json")
    ran = fivefold(capsys, "desk", game, *add, "--order", "Bob: Delay")
    assert ran.status == 0 and "All are in." in ran.out and "--resolve 1" in ran.out
    assert b"Hound" in files_in(tmp_path / "game-posts", 0)["turn-00-log-1.md"]
    ran = fivefold(capsys, "desk", by_hand, *add, "--enemy", "human", "--resolve", 1)
    assert ran.status == 1 and "Still to send: Kiln Hound" in ran.out


def test_a_command_waits_for_another_and_keeps_what_that_one_saved(game, capsys, monkeypatch):
    is_waiting = threading.Event()
    monkeypatch.setattr("game.platform.locks.time.sleep", lambda _: is_waiting.set())
    second = threading.Thread(target=fivefold, args=(capsys, "desk", game, "--order", "Bob: Delay"))
    with desk_lock():
        first = Desk.open(game)
        second.start()
        assert is_waiting.wait(30)
        first.rule("Bob: hp 3")
        first.save()
    second.join()
    both = Desk.open(game)
    assert both.inbox().entered == {"bob": "Delay"} and both.battle.observe(None).units["bob"].hp == 3


def test_a_save_that_the_window_changed_meanwhile_is_named_as_the_cause(game, capsys, monkeypatch):
    take = command._take
    monkeypatch.setattr(command, "_take", lambda *given: game.write_bytes(b"newer") and take(*given))
    ran = fivefold(capsys, "desk", game, "--order", "Bob: Delay")
    assert "game-2.json, since another program has just changed" in ran.err and game.read_bytes() == b"newer"


def test_ctrl_c_while_the_post_is_drawn_says_how_to_get_it(game, capsys, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.ui.capture.post.turn_gif", interrupt)
    ran = fivefold(capsys, "desk", game, "--resolve", 1, "--anyway")
    assert ran.status == 130 and "give --resolve 1 again" in ran.err and Desk.open(game).turn == 2


def test_a_ruling_that_shot_has_posted_is_not_told_again(game, capsys):
    posts = game.with_name("game-posts")
    fivefold(capsys, "desk", game, "--rule", "Move Bob to D1", "--order", "Bob: Delay")
    assert fivefold(capsys, "shot", game, "--post", "--out", posts).status == 0
    assert b"Ruling" in files_in(posts, 0)["turn-00-log-1.md"]
    assert fivefold(capsys, "desk", game, "--resolve", 1).status == 0
    assert b"Ruling" not in files_in(posts, 1)["turn-01-log-1.md"]


def test_a_ruling_that_ends_the_fight_writes_the_last_post(game, capsys):
    ran = fivefold(capsys, "desk", game, "--rule", "Remove abno")
    assert ran.status == 0 and "The fight is over." in ran.out
    post = files_in(game.with_name("game-posts"), 1)["turn-01-log-1.md"]
    assert b"Ruling: remove" in post and b"The end" in post
