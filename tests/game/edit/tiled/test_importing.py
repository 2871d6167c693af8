"""A Tiled map becomes a fight, or is refused with its cause."""

import json
import tomllib

import pytest
from PIL import Image, ImageChops

from game.api import ScenarioError, load_scenario
from game.edit.tiled.importing import import_map
from game.scenario.read.access import folder_wanted
from tests.support.tiled import PACKERS, PROJECT, SHEET, layer, map_text, objects, packed, project, save_map
from tools.cli import main

CRYPT = """\
############
#..........#
#.....!.%..#
'..........#
#..........#
#...~~.....#
#....~.....#
############
"""
GIDS = [1, 2, 0, 0, 1, 2 | 1 << 31]


def imported(source):
    made = import_map(source, source.with_name("my.toml"))
    return tomllib.loads(made.path.read_text("utf-8")), made


def refusal(source):
    before = set(source.parent.iterdir())
    with pytest.raises(ScenarioError) as caught:
        imported(source)
    assert set(source.parent.iterdir()) == before
    return str(caught.value)


@pytest.fixture
def maps(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_ALLOW", str(tmp_path / "project"))
    return project(tmp_path)


@pytest.mark.parametrize("name", ["crypt.tmx", "crypt.tmj", "endless.tmx", "endless.tmj"])
def test_a_map_that_tiled_saved_is_the_same_fight_and_picture_in_every_form(maps, name):
    fight, made = imported(maps / name)
    assert (fight["title"], fight["map"], fight["entrance"]) == ("The Crypt", CRYPT, [1, 3])
    assert fight["zone"]["nook"] == {"squares": [[1, 1], [2, 1], [1, 2]]}
    assert len(altar := fight["zone"]["altar"]["squares"]) == 12 and [4, 2] not in altar
    assert fight["unit"] == [
        {"id": "tamsin", "side": "player", "from": "tamsin", "at": [2, 3]},
        {
            "id": "old-bran",
            "side": "player",
            "from": "brannoc",
            "name": "Old Bran",
            "at": [1, 4],
            "fortitude": 60,
        },
        {"id": "hound", "side": "enemy", "from": "hound", "at": [9, 3], "hp": 31, "level": 2},
        {"id": "hound-2", "side": "enemy", "from": "hound", "at": [10, 1], "hp": 12, "level": 2},
        {"id": "lurker", "side": "enemy", "at": [9, 5], "size": [2, 2], "hp": 40}
        | {"pattern": ["attack", "attack, attack"], "resist": {"red": 1.5}},
        {"id": "powder-keg", "side": "neutral", "from": "powder-keg", "at": [7, 5]},
    ]
    assert all(word in note for word, note in zip(("Sketch", "mood", "object 9"), made.notes, strict=True))
    assert not made.problems and len(load_scenario(made.path).units) == 6
    with Image.open(maps / fight["background"]) as ours, Image.open(PROJECT / "drawn-by-tiled.png") as theirs:
        assert ours.size == theirs.size
        assert max(most for _, most in ImageChops.difference(ours, theirs).getextrema()) <= 2


@pytest.mark.parametrize("encoding", ["xml", *PACKERS])
def test_every_encoding_of_a_layer_is_read(tmp_path, encoding):
    if encoding == "xml":
        data = "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    else:
        data = f'<data encoding="base64" compression="{encoding}">\n {packed(GIDS, encoding)}\n'
    source = save_map(tmp_path, f'<layer width="3" height="2">{data}</data></layer>')
    assert imported(source)[0]["map"] == ".#.\n..#\n"


@pytest.mark.parametrize("compression", PACKERS)
def test_json_layers_may_be_packed_too(maps, compression):
    document = json.loads((maps / "crypt.tmj").read_text("utf-8"))
    walls = next(each for each in document["layers"] if each["name"] == "Walls")
    walls |= {"encoding": "base64", "compression": compression, "data": packed(walls["data"], compression)}
    (maps / "crypt.tmj").write_text(json.dumps(document), "utf-16")
    assert imported(maps / "crypt.tmj")[0]["map"] == CRYPT


@pytest.mark.parametrize("name", ["open-door", "Open Door", " OPEN_DOOR ", "OpenDoor", "Open door 2"])
def test_a_class_comes_before_its_layers_name_however_that_is_spelt(tmp_path, name):
    assert imported(save_map(tmp_path, layer(name, GIDS)))[0]["map"] == "'#.\n.'#\n"


def test_the_top_tile_that_means_something_decides(tmp_path):
    body = layer("Water", [1] * 6) + layer("Floor", [1, 0, 0, 0, 0, 0]) + layer("Moss", [0, 1, 3, 2, 0, 0])
    fight, made = imported(save_map(tmp_path, body))
    assert fight["map"] == ".~~\n#~~\n"
    assert "'wall'" in made.warning and "'structure'" in made.warning


def test_objects_take_their_layers_meaning_and_may_paint_and_place(tmp_path):
    body = objects('<object name="Ada" x="4" y="4"><point/></object>', name="Heroes")
    body += objects('<object name="Water" x="8" y="0" width="16" height="8"/>', name="Zones")
    body += objects(
        '<object type="placement" x="0" y="0" width="8" height="16"/>',
        '<object type="chasm" x="24" y="8" width="8" height="16" rotation="90"/>',
        '<object id="7" name="imp" x="99" y="4"/>',
        '<object id="8" name="imp" x="12" y="4" visible="0"/>',
    )
    fight, made = imported(save_map(tmp_path, body))
    assert fight["unit"] == [{"id": "ada", "side": "player", "at": [0, 0]}]
    assert fight["zone"] == {"water": {"at": [1, 0], "size": [2, 1]}}
    assert fight["placement"] == [{"at": [0, 0], "size": [1, 2]}]
    assert fight["map"] == "...\n.__\n" and "background" not in fight
    assert [note.split(": ")[1] for note in made.notes] == ["it is off the map", "it is hidden"]
    assert "no unit is on the enemy side" in made.problems[0]


def test_a_maps_properties_may_name_a_catalog_but_not_a_mod(tmp_path):
    (tmp_path / "own.toml").write_text('[tile.tar]\nsign = "t"\n[monster.blob]\nhp = 7', "utf-8")
    body = """<properties><property name="catalogs" type="file" value="own.toml"/>
    <property name="mods" value="x"/><property name="Max Rounds" value="9"/>
    <property name="tint" type="color" value=""/>
    <property name="options" type="class">
    <properties><property name="stack" type="int" value="2"/></properties>
    </property></properties>"""
    units = objects('<object name="Pell" x="1" y="1"/><object type="Blob" x="17" y="1"/>')
    (tmp_path / "out").mkdir()
    source = save_map(tmp_path, body + layer("Tar", GIDS) + units)
    fight, made = imported(source)
    assert (fight["map"], fight["max_rounds"], fight["options"]) == ("t#.\n.t#\n", 9, {"stack": 2})
    assert "mods" not in fight and "'mods'" in made.notes[0] and not made.problems
    elsewhere = import_map(source, tmp_path / "out" / "my.toml")
    assert '"../own.toml"' in elsewhere.path.read_text("utf-8")


def test_objects_with_one_name_are_one_zone_and_those_past_the_limit_are_left_out(tmp_path):
    body = '<object name="z0" x="20" y="4"/>' + "".join(
        f'<object name="z{n}" x="4" y="4"/>' for n in range(51)
    )
    fight, made = imported(save_map(tmp_path, objects(body)))
    assert len(fight["zone"]) == 50 and fight["zone"]["z0"] == {"squares": [[0, 0], [2, 0]]}
    assert "'z50'" in made.notes[0] and not any("zone" in problem for problem in made.problems)


def test_likely_slips_are_pointed_out(tmp_path):
    body = layer("Walls", [1] * 6) + objects('<object name="Goblin" x="4" y="4"><point/></object>')
    fight, made = imported(save_map(tmp_path, body))
    assert fight["map"] == "...\n...\n" and "zone" not in fight
    assert "'Walls' will stop nobody" in made.warning and "'Goblin'" in made.notes[0]


def test_units_with_only_a_side_can_be_played(tmp_path):
    body = objects('<object type="player" x="4" y="4"/><object type="enemy" name="Goblin" x="20" y="4"/>')
    made = imported(save_map(tmp_path, body))[1]
    assert [(unit.name, unit.side) for unit in load_scenario(made.path).units] == [
        ("Hero", "player"),
        ("Goblin", "enemy"),
    ]


def test_large_art_is_scaled_to_whole_squares(tmp_path):
    sheet = SHEET.replace('name="s"', 'name="s" tilerendersize="grid"')
    made = imported(save_map(tmp_path, layer("", GIDS), sheet, tilewidth=3000, tileheight=30))[1]
    with Image.open(made.picture) as art:
        assert art.size == (4095, 26)
        assert [art.getpixel((x, 0)) for x in (1364, 1365)] == [(255, 0, 0, 255), (0, 255, 0, 255)]


def bomb(compression):
    data = f'<data encoding="base64" compression="{compression}">{packed([0] * 50_000, compression)}</data>'
    return map_text(f'<layer name="Deep" width="3" height="2">{data}</layer>')


REFUSED = {
    "is hexagonal": map_text("", orientation="hexagonal"),
    "is isometric": map_text("", orientation="isometric"),
    "is staggered": map_text("", orientation="staggered"),
    "the tileset 'gone.tsx' is missing": map_text("", '<tileset firstgid="1" source="gone.tsx"/>'),
    "the picture 'gone.png' is missing": map_text(layer("", GIDS), SHEET.replace("sheet.png", "gone.png")),
    "the template 'gone.tx' is missing": map_text(objects('<object template="gone.tx"/>')),
    "or not a PNG": map_text(layer("", GIDS), SHEET.replace("sheet.png", "map.tmx")),
    "'../sheet.png' is outside": map_text(layer("", GIDS), SHEET.replace("sheet.png", "../sheet.png")),
    "off its tileset's picture": map_text(layer("", [9] * 6)),
    "cut short or damaged": map_text(layer("", GIDS))[:-30],
    "the layer 'Short' is damaged": map_text(layer("Short", GIDS[1:])),
    "the layer 'Deep' is damaged": bomb("zstd"),
    "'Deep' is damaged": bomb("gzip"),
    "101×2 squares": map_text("", width=101),
    "limit of 300,000 tiles": map_text(layer("", [1], size=(9999, 9999))),
    "a Tiled tileset, and not a Tiled map": SHEET,
    "XML entities": '<!DOCTYPE map [<!ENTITY a "b">]>' + map_text(""),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, cause):
    source = save_map(tmp_path, "")
    source.write_text(REFUSED[cause], "utf-8")
    assert cause in refusal(source)


def test_a_tileset_in_another_folder_needs_leave(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FIVEFOLD_ALLOW", "")
    source, target = project(tmp_path) / "crypt.tmx", tmp_path / "my.toml"
    with pytest.raises(ScenarioError) as caught:
        import_map(source, target)
    assert (folder := folder_wanted(caught.value.mistakes)).name == "tilesets"
    assert main(["new", str(source), str(target), "--allow", str(folder)]) == 0
    printed = capsys.readouterr()
    assert "To play it" in printed.out and "'mood'" in printed.err
    monkeypatch.setenv("FIVEFOLD_ALLOW", "")
    assert load_scenario(target).title == "The Crypt"


def test_nothing_is_overwritten(tmp_path):
    source = save_map(tmp_path, layer("", GIDS))
    (tmp_path / "my.png").write_bytes(b"mine")
    assert imported(source)[0]["background"] == "my-2.png"
    assert (tmp_path / "my.png").read_bytes() == b"mine"
    assert "already exists" in refusal(source)


@pytest.mark.parametrize(
    ("name", "what"),
    [("a.dd2vtt", "Universal VTT"), ("a.LDtk", "LDtk"), ("a.map", "Wesnoth"), ("a.tsx", "Tiled tileset")],
)
def test_another_format_is_named(tmp_path, capsys, name, what):
    (tmp_path / name).write_text("{}", "utf-8")
    assert main(["new", str(tmp_path / name), str(tmp_path / "my.toml")]) != 0
    assert what in capsys.readouterr().err


def test_a_map_given_as_a_fight_is_pointed_to_new(tmp_path):
    with pytest.raises(ScenarioError, match="fivefold new"):
        load_scenario(save_map(tmp_path, ""))
