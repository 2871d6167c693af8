"""Edits change what they are meant to, and leave the rest of a file as its author wrote it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.edit import changes, form, grid, shapes
from game.edit import toml_text as toml
from game.edit.deleting import deleting
from game.edit.kinds import Kind
from game.edit.revision import Revision
from game.errors import ScenarioError
from game.load.shelf import even_fight
from game.registry import rule_names
from game.scenario.validate.validation import plain

FILE = '''\
# My fight
rules = "zobo"
placement = [
    { at = [0, 0], size = [1, 2] },  # by the door
]
map = """
  . . . .
  . . # .
"""

[[Unit]]
id = "ada"   # the lead
side = "player"
from = "tamsin"
at = [0, 0]
gifts = [
    "kettle-lid",  # found early
    "hound-spur",  # found late
]

# The dog is too strong
[[Unit]]
  id = "dog"
  side = "enemy"
  from = "hound"
  HP = 70  # was 90
  at = [3, 0]
  weapon.damage = 11
  resist = { red = 2 }

  # Its trick
  [Unit.attacks.howl]
  damage = 1

[expect]
units.dog = { hp = 70 }
'''
ADA, DOG = ("unit", 0), ("unit", 1)
COMMENTS = re.findall(r"# \w.*", FILE)


@pytest.fixture
def fight():
    return Revision(FILE, "mine")


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        ((*DOG, "hp"), 80, "HP = 70  #", "HP = 80  #"),
        ((*DOG, "actions"), 9, "{ red = 2 }\n", "{ red = 2 }\n  actions = 9\n"),
        ((*DOG, "weapon", "range"), 3, "damage = 11\n", "damage = 11\n  weapon.range = 3\n"),
        ((*DOG, "resist", "pale"), 0.5, "{ red = 2 }", "{ red = 2, pale = 0.5 }"),
        ((*DOG, "attacks", "howl", "tell"), False, "damage = 1\n", "damage = 1\n  tell = false\n"),
        ((*ADA, "justice"), 90, "late\n]\n", "late\n]\njustice = 90\n"),
        ((*ADA, "gifts", 0, "justice"), 5, '"kettle-lid"', '{ from = "kettle-lid", justice = 5 }'),
        (("title",), 'A "b"', '.\n"""\n', '.\n"""\ntitle = "A \\"b\\""\n'),
    ],
)
def test_one_change_touches_one_line(fight, path, value, old, new):
    changed = changes.setting(fight, path, value)
    assert changed.text == FILE.replace(old, new)
    assert changed.scenario and changed.value(path) == value


def test_a_reset_goes_back_to_the_catalog_and_leaves_no_husk(fight):
    path = (*ADA, "gifts", 0, "justice")
    assert changes.resetting(changes.setting(fight, path, 5), path).text == FILE
    reset = changes.resetting(fight, (*DOG, "weapon", "damage"))
    assert reset.text == FILE.replace("  weapon.damage = 11\n", "")
    assert reset.value((*DOG, "weapon", "damage")) == 9


def test_an_attack_outlives_the_reset_of_its_only_key(fight):
    assert (
        changes.resetting(fight, (*DOG, "attacks", "howl", "damage")).value((*DOG, "attacks", "howl")) == {}
    )


def test_an_inherited_list_is_copied_with_its_entries_still_named():
    fight = Revision(even_fight("tempo").document.origin.source.text, "even")
    moves = [move["id"] for move in fight.value((*ADA, "moves"))]
    assert toml.dig(changes.removing(fight, (*ADA, "moves", 0)).written, (*ADA, "moves")) == moves[1:]


def test_removing_what_is_inherited_spells_the_unit_out_and_changes_nothing_else(fight):
    expected = plain(fight.value(DOG))
    del expected["attacks"]["fire-breath"]
    removed = changes.removing(fight, (*DOG, "attacks", "fire-breath"))
    assert removed.value(DOG) == expected
    assert all(comment in removed.text for comment in COMMENTS)


def test_a_new_unit_joins_its_team_above_the_next_units_comment(fight):
    added, number = changes.adding(fight, changes.recruit("player", "tamsin") | {"at": [1, 1]})
    assert number == 1 and [unit.id for unit in added.scenario.units] == ["ada", "tamsin-2", "dog"]
    assert 'name = "Tamsin 2"\n\n# The dog is too strong\n[[Unit]]' in added.text


def test_a_unit_moves_up_with_its_comment(fight):
    two, _ = changes.adding(fight, changes.copy_of(fight, fight.members[1]))
    moved, number = changes.moving_up(two, two.members[2])
    assert number == 1 and [unit.id for unit in moved.scenario.units] == ["ada", "dog-2", "dog"]
    assert '# The dog is too strong\n[[unit]]\n  id = "dog"' in moved.text.replace("Unit", "unit")
    assert moved.value((*DOG, "attacks")) == fight.value((*DOG, "attacks"))


def test_a_deleted_unit_is_no_longer_expected(fight):
    gone = deleting(fight, DOG)[0]
    assert [problem.message[:28] for problem in gone.problems] == ["no unit is on the enemy side"]


def test_painting_keeps_the_maps_own_spacing(fight):
    assert grid.painting(fight, [(1, 1)], "%").text == FILE.replace(". . # .", ". % # .")


def test_a_map_written_as_a_list_keeps_its_rows_comments():
    text = 'rules = "zobo"\nmap = [\n  "..",  # top\n  "..",\n]\n'
    assert grid.painting(Revision(text, ""), [(0, 0)], "E").text == text.replace('"..",  #', '"E.",  #')
    assert grid.rows_of(grid.resizing(Revision(text, ""), (3, 3))) == ("...",) * 3


def test_growing_the_left_edge_carries_everything_along(fight):
    grown = grid.moving_edge(fight, "left", 1)
    assert grid.rows_of(grown) == (".....", "...#.")
    assert grid.squares_of(grown) == [(1, 0), (4, 0)]
    assert grid.placement_of(grown) == {(1, 0), (1, 1)} and "# by the door" in grown.text


def test_shrinking_brings_those_outside_in(fight):
    assert grid.squares_of(grid.moving_edge(fight, "right", -1)) == [(0, 0), (2, 0)]


def test_a_drawn_shape_is_the_one_that_the_rules_get(fight):
    offsets, path = {(2, -1), (1, 0), (-1, 2)}, (*DOG, "weapon")
    drawn = changes.setting(fight, (*path, "shape"), shapes.drawing(offsets))
    weapon = next(part.weapon for part in drawn.scenario.entities[-1] if hasattr(part, "weapon"))
    assert set(weapon.attack.reach.offsets) == set(shapes.shaped(drawn, path).offsets) == offsets


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((*DOG, "level"), 99),
        ((*DOG, "resist", "red"), "x"),
        ((*DOG, "at"), [2, 1]),
        ((*ADA, "id"), "no, no"),
        ((*DOG, "hpp"), 3),
        ((*DOG, "pattern", 0), "nothing"),
        ((*ADA, "weapon"), "sabr"),
        (("theme",), "moon"),
    ],
)
def test_a_mistake_points_at_its_row_of_the_form(fight, path, value):
    wrong = changes.setting(fight, path, value)
    assert [problem.path for problem in wrong.problems] == [path]
    member = wrong.members[path[1]] if path[0] == "unit" else None
    assert path in [row.path for row in form.rows(wrong, member, {path[:3]})]


@pytest.mark.parametrize("rules", rule_names())
def test_the_form_has_every_key_of_a_unit(rules):
    fight = Revision(even_fight(rules).document.origin.source.text, "even")
    for member in fight.members[0], fight.members[-1]:
        fields = fight.format.units[member.side][1].model_fields
        keys = {row.path[2] for row in form.rows(fight, member, ())}
        assert keys | {"side"} | ({"offered_as"} & set(fields)) == {
            field.alias or name for name, field in fields.items()
        } | {"from"}


@pytest.mark.parametrize(
    ("sort", "typed", "value"),
    [
        ("number", " 12 ", 12),
        ("number", "0,5", 0.5),
        ("number", "1,000", "1,000"),
        ("pair", "12 x 8", [12, 8]),
        ("pair", "[-1, 2]", [-1, 2]),
        ("amount", "2d6", "2d6"),
        ("text", "12", "12"),
    ],
)
def test_what_is_typed_is_read_by_its_kind_and_never_guessed(sort, typed, value):
    assert Kind(sort).read(typed) == value


def _paths(node, path=()):
    inner = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    return [found for key, item in inner for found in ((*path, key), *_paths(item, (*path, key)))]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_edits_give_the_data_that_they_would_give_a_dict_and_lose_no_comment(data):
    values = st.sampled_from([1, 0.5, True, 'a "#b"', "x\ny\n", [], [1, 2], {}, {"k": {"j": [{"i": 1}]}}])
    text, expected = FILE, plain(toml.parsed(FILE))
    for _ in range(4):
        path, value = data.draw(st.sampled_from(_paths(expected))), plain(data.draw(values))
        holder, here = toml.dig(expected, path[:-1]), toml.dig(expected, path)
        action = data.draw(st.sampled_from(["put", "drop", "grow"]))
        if action == "drop":
            text = toml.drop(text, path)
            del holder[path[-1]]
        elif action == "grow" and isinstance(here, list):
            text = toml.insert(text, path, len(here), value)
            here.append(value)
        elif action == "grow" and isinstance(here, dict):
            text, here["new"] = toml.put(text, (*path, "new"), value), value
        else:
            text, holder[path[-1]] = toml.put(text, path, value), value
        assert toml.parsed(text) == expected
        assert all(comment in text for comment in COMMENTS)


def test_the_files_own_entries_are_edited_for_all_who_use_them():
    fight = Revision(FILE.replace('"hound"', '"pup"') + '\n[monster.pup]\nfrom = "hound"\n', "mine")
    path = "monster", "pup", "weapon", "range"
    rows = {row.path: row for row in form.rows(fight, None, {path[:1], path[:2], path[:3]})}
    assert (rows[path].value, rows[path].own) == (2, False)
    assert changes.setting(fight, path, 4).value((*DOG, "weapon", "range")) == 4
    assert changes.setting(fight, path, 0).problems[0].path == path


def test_walling_a_placement_zone_in_takes_it_away(fight):
    walled = grid.painting(grid.moving(fight, fight.members[0], (1, 0)), [(0, 0), (0, 1)], "#")
    assert walled.scenario and "placement" not in walled.written


def test_a_list_of_one_without_brackets_keeps_its_item_when_added_to():
    fight = Revision('rules = "rows"\n[[unit]]\nid = "a"\nside = "player"\nweak = "fire"\n', "mine")
    assert changes.appending(fight, (*ADA, "weak"), "air").value((*ADA, "weak")) == ["fire", "air"]


def test_a_blank_fights_missing_sides_are_problems_of_its_units():
    assert [problem.path for problem in Revision(grid.BLANK, "x").problems] == [("unit",)] * 2


@pytest.mark.parametrize("text", ["unit = []\n", '[[unit]]\nid = "ann"\n', 'title = "Empty"\n'])
def test_a_change_to_an_item_that_has_gone_is_refused(text):
    with pytest.raises(ScenarioError, match="no longer in the file"):
        toml.put(text, ("unit", 1, "arrives"), 2)


def test_a_table_of_several_lines_is_edited_in_place():
    before = 'weapon = {  # hers\n  Color = "r\\x65d",  # hot\n  damage = 6,\n  at = [1,],\n}\nhp = 1\n'
    assert toml.put(before, ("weapon", "damage"), 7) == before.replace("= 6,", "= 7,")
    assert toml.put(before, ("hp",), 2) == before.replace("hp = 1", "hp = 2")
    weapon = {"color": "red", "damage": 6, "at": [1]}
    for after, expected in (
        (toml.put(before, ("weapon", "reach"), 2), weapon | {"reach": 2}),
        (toml.drop(before, ("weapon", "at")), {"color": "red", "damage": 6}),
        (toml.insert(before, ("weapon", "at"), 0, 3), weapon | {"at": [3, 1]}),
    ):
        assert plain(toml.parsed(after)) == {"weapon": expected, "hp": 1}
        assert "# hers" in after and "# hot" in after
