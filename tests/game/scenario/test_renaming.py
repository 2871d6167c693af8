"""Renaming and deleting what a file names elsewhere."""

import pytest

from game.edit import tile_signs
from game.edit.deleting import deleting
from game.edit.renaming import renaming, why_not_renamed
from game.edit.revision import Revision
from game.edit.toml_text import dig
from game.errors import ScenarioError

FILE = """\
rules = "zobo"
title = "bite the boss"  # Words are not ids.
map = ["..Q..", "....."]
win = [{ fallen = ["boss", "arm"] }, { fallen = ["gremlin-1"] }]
lose = [{ below = { Monk = 10 } }]

[[bonus]]
id = "thrifty"
counters.souls = 2

[[trigger]]
if = { inside = { zone = "plate", who = "monk" } }
effects = [{ do = "tile", tile = "goo", zone = "plate" }, { do = "count", name = "souls" }]

# The way in
[Zone.Plate]
at = [1, 0]

[tile.goo]  # sticky
sign = "Q"
passives.stick = { when = "enter", effects = [{ do = "status", status = "stuck" }] }

[status.stuck]
holds = true

[monster.gremlin]
attacks.nip = { damage = 1 }

[[unit]]
id = "ada"
side = "player"
at = [0, 0]
attacks.bite = { damage = 1 }
script = ["Use bite Right"]
passives.wary = { taken = 0.5, against = ["boss"] }

[[unit]]
id = "monk"
side = "player"
at = [0, 1]
npc = true
heads_for = "plate"

[[unit]]
id = "boss"
side = "enemy"
at = [4, 0]
pattern = ["attack, Bite", "bite-hard"]
opening = ["Use bite-hard Left, use BITE Left"]
phases = [
    { below = 50, attacks.bite.damage = 9, effects = [{ do = "spawn", monster = "gremlin" }] },  # angry
    { below = 20, drops = ["bite"], pattern = ["attack"] },
]
attacks.bite-hard = { damage = 5 }

[unit.attacks.bite]
damage = 2
leaves = "goo"

[[unit]]
id = "arm"
side = "enemy"
from = "gremlin"
at = [4, 1]
part_of = "boss"
shares = 50
attacks.nip.damage = 2
pattern = ["nip"]

[expect]
units.boss = { hp = 50 }
units.gremlin-1.hp = 50
counters.souls = 0
bonus = ["thrifty"]
"""
DEMO = """\
rules = "tempo"
kind = "demo"
unit = [
    { id = "big", side = "player", moves = [{ id = "jab", power = 9 }], script = ["Use jab at big rat"] },
    { id = "big rat", side = "enemy", moves = [{ id = "jab", power = 5 }], script = ["Use jab at big"] },
]
knob = [{ label = "big", field = "big.moves.jab.power", values = [9, 20] }]
caption = [{ on = "damaged", where = { unit = "big" }, point = "big", text = "A big {result.big.hp}" }]
"""
ADA, MONK, BOSS, ARM = (("unit", number) for number in range(4))


@pytest.fixture(scope="module")
def fight():
    revision = Revision(FILE, "mine")
    assert revision.problems == []
    return revision


def replaced(text, *olds, word):
    for old in olds:
        assert old.replace("<", "").replace(">", "") in text
        before, _, rest = old.partition("<")
        text = text.replace(old.replace("<", "").replace(">", ""), before + word + rest.partition(">")[2])
    return text


@pytest.mark.parametrize(
    ("path", "places"),
    [
        ((*BOSS, "id"), ['"<boss>"', "units.<boss>"]),
        ((*MONK, "id"), ['"<monk>"', "<Monk>"]),
        (("zone", "plate"), ['"<plate>"', "<Plate>"]),
        (("tile", "goo"), ["<goo>"]),
        (("status", "stuck"), ["<stuck>"]),
        (("monster", "gremlin"), ["<gremlin>"]),
        (("monster", "gremlin", "attacks", "nip"), ["<nip>"]),
        (("counter", "souls"), ["<souls>"]),
        (("bonus", 0, "id"), ["<thrifty>"]),
        ((*ADA, "attacks", "bite"), ["<bite> = {", "<bite> Right"]),
        ((*BOSS, "attacks", "bite"), ["<Bite>", "<BITE>", "<bite>.damage", '"<bite>"', ".<bite>]"]),
        (
            (*BOSS, "phases", 0, "attacks", "bite"),
            ["<Bite>", "<BITE>", "<bite>.damage", '"<bite>"', ".<bite>]"],
        ),
    ],
)
def test_renaming_changes_each_use_and_nothing_else(fight, path, places):
    renamed = renaming(fight, path, "Novel")
    assert renamed.text == replaced(FILE, *places, word="novel") and renamed.problems == []


@pytest.mark.parametrize(
    ("path", "places"),
    [
        ((*ADA, "id"), ['id = "<big>"', 'at <big>"', "<big>.", 'unit = "<big>"', 'point = "<big>"']),
        ((*ADA, "moves", 0, "id"), ['"<jab>", power = 9', "<jab> at big rat", ".<jab>."]),
    ],
)
def test_renaming_follows_into_scripts_knobs_and_captions(path, places):
    assert renaming(Revision(DEMO, "demo"), path, "novel").text == replaced(DEMO, *places, word="novel")


def test_an_inherited_attack_is_renamed_in_its_place_and_in_the_inherited_pattern():
    units = '{ id = "a", side = "player" }, { id = "b", side = "enemy", from = "usher" }'
    fight = Revision(f'rules = "zobo"\nunit = [{units}]\n', "mine")
    old, new = fight.value(MONK), renaming(fight, (*MONK, "attacks", "take-coat"), "grab").value(MONK)
    assert list(new["attacks"].items()) == [
        ("grab", old["attacks"]["take-coat"]),
        ("thrash", old["attacks"]["thrash"]),
    ]
    assert new["pattern"] == [beat.replace("take-coat", "grab") for beat in old["pattern"]] != old["pattern"]


def test_a_unit_that_was_drawn_by_its_id_keeps_its_figure():
    fight = Revision(FILE.replace("ada", "tamsin"), "mine")
    assert renaming(fight, (*ADA, "id"), "tam").members[0].figure == "tamsin"


@pytest.mark.parametrize(
    ("path", "typed", "reason"),
    [
        ((*ADA, "id"), " Boss", "'boss' is taken"),
        (("tile", "goo"), "fire", "'fire' is taken"),
        (("zone", "plate"), "", "type a name"),
        (("zone", "plate"), "a, b", "letters, digits"),
        ((*ARM, "attacks", "nip"), "lash left", "ends like a direction"),
    ],
)
def test_an_id_that_cannot_be_is_refused_with_its_reason(fight, path, typed, reason):
    assert reason in why_not_renamed(fight, path, typed)


@pytest.mark.parametrize(
    ("path", "left"),
    [
        (
            BOSS,
            {("win",): None, BOSS: None, ("expect", "units", "boss"): None},
        ),
        (ARM, {("win", 0): {"fallen": ["boss"]}}),
        (MONK, {("lose",): None, ("trigger",): None}),
        (("zone", "plate"), {("trigger",): None, (*MONK, "heads_for"): None}),
        (("status", "stuck"), {("tile", "goo"): {"sign": "Q"}}),
        (
            ("tile", "goo"),
            {("map", 0): ".....", ("trigger", 0, "effects"): [{"do": "count", "name": "souls"}]},
        ),
        ((*BOSS, "attacks", "bite"), {(*BOSS, "pattern", 0): "attack", (*BOSS, "phases", 1, "drops"): None}),
    ],
)
def test_deleting_takes_along_what_named_it(fight, path, left):
    after, owners = deleting(fight, path)
    assert {place: dig(after.written, place) for place in left} == left and owners
    # A counter that nothing adds to any more, and an empty side, are the designer's to mend.
    assert all("souls" in each.message or "enemy side" in each.message for each in after.problems)
    assert all(comment in after.text for comment in ("# sticky", "# angry", "# The way in"))


def test_a_phase_loses_an_attack_that_it_only_kept(fight):
    after, _ = deleting(fight, (*BOSS, "phases", 0, "attacks", "bite-hard"))
    phase = after.value((*BOSS, "phases", 0))
    assert (list(phase["attacks"]), phase["pattern"], after.problems) == (["bite"], ["attack, Bite"], [])
    assert "bite-hard" in after.value((*BOSS, "attacks"))


def test_an_entry_that_a_unit_is_built_on_is_not_deleted(fight):
    with pytest.raises(ScenarioError, match="cannot do without it"):
        deleting(fight, ("monster", "gremlin"))


def test_the_map_follows_a_tiles_sign_and_no_other_tile_loses_its_squares(fight):
    assert tile_signs.resigning(fight, "goo", "z").text == FILE.replace("Q", "z")
    with pytest.raises(ScenarioError, match="for floor"):
        tile_signs.resigning(fight, "goo", ".")
