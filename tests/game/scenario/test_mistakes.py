import pytest

from tests.support.files import duel, mistakes, save

SLOW = 'color = "red", damage = 1, speed = "slow"'
THIRD = '[[unit]]\nid = "{}"\nside = "{}"\nat = [{}, 0]\n'.format


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ({"top": 'titel = "A"'}, 3, "did you mean 'title'"),
        ({"top": "format = 2"}, 3, "update the game"),
        ({"top": 'theme = "belfy"'}, 3, "did you mean 'belfry'"),
        ({"top": "entrance = [9, 9]"}, 3, "off the map"),
        ({"top": "placement = [{ at = [8, 8] }]"}, 3, "has no floor"),
        ({"top": 'options = { black_counts = "onse" }'}, 3, "did you mean 'once'"),
        ({"top": "options = { max_rounds = 0 }"}, 3, "use 1 or more"),
        ({"top": "max_rounds = 5\noptions.max_rounds = 6"}, 4, "keep one"),
        ({"top": "rolls = { chanse = [1] }"}, 3, "did you mean 'chance'"),
        ({"top": "rolls = { chance = [101] }"}, 3, "d100"),
        ({"top": 'expect = { winer = "player" }'}, 3, "did you mean 'winner'"),
        ({"top": "expect.units.bobb.hp = 1"}, 3, "did you mean 'bob'"),
        ({"hero": "fortitude = true"}, 9, "unit 'bob': fortitude must be a whole number, not true"),
        ({"hero": 'fortitude = "40"'}, 9, "did you mean 40, without quotes"),
        ({"hero": "fortitude = 9"}, 9, "use 10 or more"),
        ({"hero": "fortitude = 400.5\nstart.hp = 300"}, 9, "whole number"),
        ({"hero": "start = { hp = 31 }"}, 9, "use 30 or less"),
        ({"hero": "suit = { resist = { red = 2.5 } }"}, 9, "use 2 or less"),
        ({"hero": "suit = { resist = { red = nan } }"}, 9, "finite"),
        ({"hero": 'weapon = { colour = "red", damage = 1 }'}, 9, "did you mean 'color'"),
        ({"hero": 'weapon = { color = "red" }'}, 9, "weapon.damage is missing"),
        ({"hero": 'weapon = { color = "red", damage = 1, flurry = 2 }'}, 9, 'did you mean speed = "fast"'),
        ({"hero": f"weapon = {{ {SLOW}, wind_up = [3, 1] }}"}, 9, "did you mean [1, 3]"),
        ({"hero": f"weapon = {{ {SLOW}, wind_up = [0, 0] }}"}, 9, "must allow a charge"),
        (
            {"hero": 'weapon = { color = "red", damage = 1, speed = "slo" }\nscript = ["Wind Up"]'},
            9,
            "'slow'",
        ),
        ({"hero": 'gifts = [{ slot = "eyes" }, { slot = "Eyes" }]'}, 9, "needs the eyes slot"),
        ({"hero": 'script = "Move Up"'}, 9, 'did you mean ["Move Up"]'),
        ({"hero": 'script = [\n"",\n"Move Upp",\n]'}, 11, "did you mean 'up'"),
        ({"hero": 'skills.x = { effects = [{ do = "heel", amount = 1 }] }'}, 9, "did you mean 'heal'"),
        ({"hero": 'skills.x = { effects = [{ do = "heal" }] }'}, 9, "amount is missing"),
        ({"hero": 'skills.x = { effects = [{ do = "heal", amount = "2x6" }] }'}, 9, "2d6+3"),
        ({"hero": 'skills.x = { effects = [{ do = "status", status = "hold" }] }'}, 9, "did you mean 'held'"),
        ({"hero": "skills.x = { every = 2, damage = 3 }"}, 9, "burst"),
        ({"hero": 'attacks."a, b" = {}'}, 9, "attacks.a, b must be 1 to 40 letters"),
        ({"hero": '"[key]" = 1'}, 9, "not a known key"),
        ({"hero": "attacks.x = {}\nskills.x = {}"}, 10, "id of another ability"),
        ({"hero": 'skills."rise up" = {}'}, 9, "use hyphens"),
        ({"hero": "prudence = 90\nskills.wail = {}"}, 5, "id of its madness"),
        ({"hero": 'passives.x = { when = "hit" }'}, 9, "both `when` and `effects`"),
        ({"monster": 'attacks.x = { shape = "cleve" }'}, 15, "did you mean 'cleave'"),
        ({"monster": 'attacks.x = { shape = [".", "@"] }'}, 15, "must be drawn"),
        ({"monster": 'attacks.sweep = {}\npattern = ["sweap"]'}, 16, "did you mean 'sweep'"),
        ({"monster": 'skills.x = { effects = [{ do = "summon", unit = "bob" }] }'}, 15, "`summoned`"),
        ({"monster": "size = [2, 2]"}, 14, "off the map"),
        ({"monster": "arrives = 2"}, 13, "let one start on the map"),
        ({"end": THIRD("Bob", "player", 0)}, 17, "did you mean 'bob-2'"),
        ({"end": THIRD("c", "enemie", 2) + "hp = 5"}, 18, "did you mean 'enemy'"),
        ({"end": THIRD("c", "enemy", 1)}, 19, "on top of 'abno'; did you mean [2, 0]"),
        ({"end": "".join(THIRD(name, "player", 0) for name in "cdef")}, 31, "already has 4 players"),
        ({"top": "title = “A”"}, 3, "straight quotes"),
        ({"top": "```toml"}, 3, "remove the ```"),
        ({"top": "title = Duel"}, 3, '"Duel", in quotes'),
        ({"monster": "yields = True"}, 15, "lower case"),
        ({"monster": 'id = "c"'}, 15, "[[unit]] line is missing"),
    ],
)
def test_one_mistake_gives_one_message_with_its_line_and_a_way_out(keys, line, words, tmp_path):
    (message,) = mistakes(save(tmp_path, duel(**keys)))
    assert message.startswith(f"fight.toml:{line}: ") and words in message


def test_all_mistakes_come_at_once_in_the_order_of_their_lines(tmp_path):
    text = duel("seed = 1.5", 'justise = 5\nscript = ["Jump"]', "hp = 0\nsize = [9, 1]")
    found = mistakes(save(tmp_path, text.replace("zobo", "zobbo").replace('"...."', '"..?."')))
    assert [int(message.split(":")[1]) for message in found] == [1, 2, 3, 9, 10, 15, 16]


def test_a_mistake_in_the_map_is_on_the_line_of_its_row(tmp_path):
    found = mistakes(save(tmp_path, duel().replace('"...."', '"""\n....\n...\n.o..\n"""')))
    assert found[0].startswith("fight.toml:4: this row of the map has 3 squares; give it 4")
    assert found[1].startswith("fight.toml:5: the map has 'o'") and len(found) == 2


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "rules is missing"),
        ('rules = "zobo"', "no unit is on the"),
        ('rules = "zobo"\n[unit]\nid = "a"', "double brackets"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
    ],
)
def test_a_file_that_is_no_scenario_is_told_so(content, words, tmp_path):
    assert all(words in message for message in mistakes(save(tmp_path, content)))


def test_a_wrong_name_suggests_a_shipped_fight_or_a_file_nearby(tmp_path):
    save(tmp_path, duel())
    assert "did you mean 'drowned-belfry'" in mistakes("drowned-belfy")[0]
    assert mistakes(tmp_path / "figth.toml")[0].endswith("fight.toml'?")


def test_a_file_in_a_deep_folder_is_suggested_by_its_whole_path(tmp_path):
    (deep := tmp_path / ("folder-" * 12)).mkdir()
    for name in ("ambush.toml", "fight.toml", "siege.toml"):
        save(deep, duel(), name)
    assert mistakes(deep / "figth.toml")[0].endswith(f"did you mean '{deep / 'fight.toml'}'?")


def test_an_empty_choice_is_left_out_of_a_hint(tmp_path):
    (message,) = mistakes(save(tmp_path, duel(end='[[guide]]\ntext = "Look."\npoint = "tels"')))
    assert message.endswith("did you mean 'tells'?")
