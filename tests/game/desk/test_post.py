import io
import random
import re

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from game.battle import Battle
from game.desk.post import PostOptions, post_of
from game.errors import ScenarioError
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.history.markup import STYLES, length, messages
from game.history.saved_fights import write_branches
from game.history.text import forum_post, squares_text
from game.ui.capture.post import board_png, turn_gif
from game.ui.capture.requests import fulfil
from game.ui.window.filming import Request
from systems.core.narration import Line
from tests.support.fights import effect, hero, monster, scenario, weapon
from tools.cli import main


def branch_of(fight, *turns, seed=1):
    """Each turn is orders by unit. It stops at the first hero who has none."""
    with Battle(fight, seed) as battle:
        for orders in turns:
            turn = battle.observe(None).turn
            while (asked := battle.pending) and battle.observe(None).turn == turn:
                if asked.side == "player" and asked.unit not in orders:
                    break
                battle.submit(orders.get(asked.unit, ""))
        branch = Branch(fight, seed)
        assert not branch.play_these(battle.answers)
    return branch


def brawl(name="Ann", ogre=None, extra=(), hidden="", entered=None, seed=1, **keys):
    club = weapon(name="Club", damage=6, tell=True, effects=[effect("push", 1)])
    units = (
        hero("ann", (1, 0), weapon=weapon(name="Sword", damage=10)) | {"name": name},
        hero("bob", (0, 1), weapon=weapon(name="Knife")),
        monster("ogre", (2, 0), **{"weapon": club, **(ogre or {})}),
        monster("rat", (4, 1)),
    )
    first = {"ogre": "Delay, Attack Left", "ann": "Attack Right", "bob": "Move Right, Attack Right"}
    second = {"ogre": "Move Left, Attack Left", "rat": hidden, **({"ann": entered} if entered else {})}
    return branch_of(scenario("..... .....", *units, *extra, **keys), first, second, seed=seed)


def text_of(branch, **options):
    return "\n".join(post_of(branch, PostOptions(**{"style": "plain", **options})).pieces)


def with_secrets(dice):
    """The same brawl to the players' eyes."""
    ogre = {"hp": dice.randint(60, 900), "resist": {"red": dice.choice([0, 0.5, 1, 2, -1])}}
    ogre["phases"] = [{"below": dice.randint(1, 20), "say": "Roar", "effects": [effect("tile", tile="fire")]}]
    ogre["phases"][0]["effects"][0] |= {"zone": "den"}
    late = [
        monster(f"late{n}", (dice.randint(3, 4), 0), arrives=dice.randint(3, 5)) | {"name": f"Dragon {n}"}
        for n in range(dice.randint(0, 2))
    ]
    plot = {
        "name": f"Plot {dice.random()}",
        "if": {"after_turn": 1},
        "effects": [effect("count", name="doom")],
    }
    ambush = {"if": {"after_turn": 2}, "say": "Boo", "effects": [effect("spawn", monster="imp", zone="den")]}
    return brawl(
        ogre=ogre,
        extra=late,
        hidden=dice.choice(["", "Move Left, Attack Left", "Attack Up", "Move Up"]),
        entered=dice.choice([None, "Move Down", "Attack Right * 2"]),
        seed=dice.randrange(1000),
        zone={"den": {"squares": [[dice.randint(2, 4), 1]]}},
        trigger=dice.sample([plot, ambush], dice.randint(0, 2)),
    )


def test_fights_that_differ_only_in_secrets_have_the_same_post():
    plain = post_of(brawl())
    pictures = board_png(plain.view), turn_gif(plain.view)
    for number in range(25):
        post = post_of(with_secrets(random.Random(number)))
        assert post.pieces == plain.pieces
        assert "Dragon" not in repr(post.view)
        assert all(unit.plan is None for unit in post.view.board.units.values())
        if number < 4:
            assert (board_png(post.view), turn_gif(post.view)) == pictures


def test_numbers_are_told_only_if_asked_for():
    weak, tough = brawl(), brawl(ogre={"hp": 300, "resist": {"red": 0.5}})
    told = text_of(tough, numbers=True)
    assert "Ogre takes 5 Red from Ann's Sword: HP 300 → 295" in told
    assert "× 0.5 (Resistance)" in told and "Ogre at C1: HP 295/300, Red ×0.5" in told
    assert "Ogre is hit by Ann's Sword (Red)" in text_of(tough)
    views = [post_of(branch, PostOptions(numbers=True)).view for branch in (weak, tough)]
    assert board_png(views[0]) != board_png(views[1])


@pytest.mark.parametrize("tell", [text_of, forum_post])
def test_the_log_has_every_move_and_miss_and_who_struck_and_pushed(tell):
    text = tell(brawl())
    for line in (
        "Bob moves right to B2",
        "Bob attacks right with Knife at C2, and hits nobody",
        "Ann takes 6 Red from Ogre's Club",
        "Ann is pushed left to A1 by Ogre's Club",
    ):
        assert line in text


def test_a_monster_that_walks_into_a_hero_is_named_as_the_pusher():
    fight = scenario("....", hero("ann", (1, 0)), monster("ogre", (2, 0)))
    assert "Ann is pushed left to A1 by Ogre" in text_of(branch_of(fight, {"ogre": "Move Left", "ann": ""}))


def test_the_next_tells_are_there_once_the_monsters_have_their_orders():
    assert "Step 2: Ogre's Club, 6 Red, at A1" in text_of(brawl())
    assert "Step 2: Ogre's Club, 6 Red, at B1" in text_of(brawl(), turn=0)
    early = Branch(brawl().scenario, 1)
    early.play_these([])
    assert post_of(early).awaits_monsters and "The tells are still to come" in text_of(early)


def test_a_newcomer_and_a_trigger_are_told_only_as_they_show():
    trap = {
        "name": "Vault plot",
        "if": {"after_turn": 1},
        "effects": [effect("damage", 3, color="red", units=["bob"])],
    }
    wave = {"if": {"after_turn": 1}, "say": "Claws!", "effects": [effect("spawn", monster="imp", zone="den")]}
    late = monster("wolf", (4, 0), arrives=2)
    branch = brawl(extra=[late], trigger=[trap, wave], zone={"den": {"squares": [[3, 1]]}})
    assert not re.search("Wolf|Claws|Imp", text_of(branch, turn=0))
    text = text_of(branch, numbers=True)
    assert "Wolf arrives at E1" in text and "Claws!" in text and "arrives at D2" in text
    assert "Bob takes 3 Red from something unseen" in text and "Vault" not in text
    assert Image.open(io.BytesIO(turn_gif(post_of(branch).view))).n_frames > 10


def test_a_fuse_is_told_with_the_tells():
    bomb = {"id": "bomb", "side": "enemy", "from": "bomb", "at": [4, 0]}
    assert re.search(r"Bomb's Blast (this|next) turn, at D1–E2", text_of(brawl(extra=[bomb]), turn=0))


def test_rulings_are_told_and_drawn():
    branch = brawl()
    rulings = "Add imp at D1", "Move bob to C2", "Paint fire at D2", "Remove rat"
    with branch.at_end() as battle:
        for ruling in rulings:
            battle.edit("", ruling, advance=True)
        while battle.observe(None).turn == 2:
            battle.submit("")
        ruled = Branch(branch.scenario, 1)
        assert not ruled.play_these(battle.answers)
    assert "Ruling" not in text_of(ruled, turn=0)
    for turn in (1, 2):
        text = text_of(ruled, turn=turn)
        assert text.count("Ruling") == len(rulings)
        assert "Imp 1 at D1" in text and "Bob at C2" in text and "Rat at" not in text
        assert turn_gif(post_of(ruled, PostOptions(turn=turn)).view) != turn_gif(post_of(branch).view)


NAMES = [
    "@everyone <@123> #general",
    "**a** _b_ `c` ~~d~~ ||e||",
    "[url=http://a.example]b[/url][b]",
    "[a](https://a.example) ![b](c)",
    "www.a.example a@b.example",
    "1. <b>a</b> &amp; :smile: \\",
    "# a /u/b 10.0.0.1",
    "- a",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_never_markup_a_link_or_a_mention(name):
    branch = brawl(name, title=name)
    texts = {style: text_of(branch, style=style, numbers=True) for style in STYLES}
    texts["forum"] = forum_post(branch)
    for text in texts.values():
        assert not re.search(r"[@#]\w|://|\w\.example|:smile|/u/|10\.0\.0", text)
    assert set(re.findall(r"\[/?(\D.*?)\]", texts["bbcode"])) == {"b", "u"}
    assert not re.search(r"[*_`~|<\\]|\[\D", texts["plain"] + texts["forum"])

    def tags(markdown):
        return re.findall("<.*?>", MarkdownIt("commonmark").enable("strikethrough").render(markdown))

    assert tags(texts["markdown"]) == tags(text_of(brawl(), style="markdown", numbers=True))
    tokens = (child for token in MarkdownIt().parse(texts["markdown"]) for child in token.children or ())
    assert f"{name} is pushed" in "".join(token.content for token in tokens).replace("\u200b", "")


@pytest.mark.parametrize("style", STYLES)
def test_each_message_fits_and_has_whole_markup_and_nothing_is_lost(style):
    dice = random.Random(style)
    for _ in range(60):
        words = ["word", "*", "[b]", "😀😀", "x" * 150, "@a"]
        weights = ["turn", "step", "major", "normal"]
        lines = [
            Line(" ".join(dice.choices(words, k=dice.randint(1, 12))), dice.choice(weights))
            for _ in range(12)
        ]
        pieces = messages(lines, STYLES[style], limit := dice.randint(100, 400))
        assert all(0 < length(piece) <= limit for piece in pieces)
        for row in "\n".join(pieces).splitlines():
            assert row.count("[b]") == row.count("[/b]")
            assert row.replace("\\*", "").count("*") in (0, 4)
        assert all("".join(pieces).count(c) == "".join(line.text for line in lines).count(c) for c in "xw😀")


def test_squares_are_said_as_rectangles():
    assert squares_text([(1, 1), (2, 1), (1, 2), (2, 2), (4, 0)]) == "E1, B2–C3"
    flame = weapon(range=2, leaves="fire")
    assert "2 squares turn to Fire: A1–B1" in text_of(brawl(ogre={"weapon": flame}))


def test_a_turn_that_has_not_been_played_is_refused():
    with pytest.raises(ScenarioError, match="the last turn played is 1"):
        post_of(brawl(), PostOptions(turn=2))


@pytest.fixture
def save(tmp_path):
    return str(write_branches(BranchTree(brawl()), tmp_path / "save.json", {}))


def test_a_post_is_written_with_no_window_and_leaves_no_older_message(save, tmp_path):
    folder = tmp_path / "post"
    assert main(["shot", save, "--post", "--out", str(folder), "--numbers", "--limit", "200"]) == 0
    assert len(list(folder.glob("*.md"))) > 2
    (folder / "notes.md").write_text("mine")
    fulfil(Request(save, folder, post=PostOptions("bbcode")), lambda share: None)
    names = {"turn-01-board.png", "turn-01.gif", "turn-01-log-1.txt", "notes.md"}
    assert {path.name for path in folder.iterdir()} == names
    assert main(["shot", save, "--board", "--turn", "1", "--out", str(tmp_path / "b.png")]) == 0
    assert (tmp_path / "b.png").read_bytes() == (folder / "turn-01-board.png").read_bytes()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--post --out a.png", "give --out a folder"),
        ("--post --out a --limit 5", "from 100"),
        ("--board --out a.png --turn 9", "no turn 9"),
        ("--board --out a.png --size 800x600", "follows the board's"),
        ("--out a.png --numbers", "--board or --post"),
    ],
)
def test_a_post_that_cannot_be_made_says_why(save, flags, said, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(["shot", save, *flags.split()]) == 2
    assert said in capsys.readouterr().err
    assert not list(tmp_path.glob("a*"))
