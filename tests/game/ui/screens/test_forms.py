"""Building a fight's rules in the editor's form, through posted events."""

from functools import partial
from itertools import cycle

import pytest

from game.edit import building, choices
from game.edit.nodes import node_at
from game.edit.roles import condition_keys
from game.registry import rule_names
from game.ui.app import SMALLEST
from game.ui.kit.prompt import Prompt
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.editor.workfile import Workfile
from tests.support.window import Window

FILE = """\
rules = "zobo"
map = ["..#...", "......", "......"]

[[unit]]
id = "ada"
side = "player"
at = [0, 0]

# The big one
[[unit]]
id = "ogre"
side = "enemy"
at = [4, 0]
attacks.club = { damage = 3 }
"""
MOD = '''
from game.api import Condition, Effect, Mod, key
mod = Mod()
@mod.condition
class Moon(Condition):
    """So many moons are up."""
    value: int = key(description="How many")
    def holds(self, world): return True
    def describe(self, words): return f"{self.value} moons are up"
@mod.effect
class Howl(Effect):
    """Howls."""
    sentence = "howl at {whom} for {nights:night}"
    nights: int = key(2, "How long")
    def apply(self, world, cast): pass
'''
OGRE = "unit", 1
PASSIVE = *OGRE, "passives", "p"


class Designer(Window):
    def start(self, text=FILE):
        self.app.guard = None
        self.editor = EditorScene(self.app, Workfile(text, "mine"))
        return self.show(self.editor)

    def use(self, button, *path):
        """Scroll to a row, and press it or one of its buttons."""
        if path[0] == "unit":
            self.editor.select(path[1])
        self.editor.sheet.show(path)
        self.frames()
        self.click(f"{button}:{'.'.join(map(str, path[2:] if path[0] == 'unit' else path))}")

    def offered(self):
        return [target.id.removeprefix("pick:") for target in self.scene.targets if "pick:" in target.id]

    def row(self, *path):
        return next(row for row in self.editor.sheet.rows if row.path == path)

    def keys_of(self, *path):
        return [row.path[-1] for row in self.editor.sheet.rows if row.path[:-1] == path]

    def playable(self):
        assert self.scene is self.editor and self.editor.now.problems == []
        return self.editor.now.written


@pytest.fixture(scope="module")
def opened():
    window = Designer(SMALLEST)
    yield window
    window.app.shut()


@pytest.fixture
def ui(opened):
    return opened.start()


def test_a_passive_asks_when_and_what_and_then_shows_only_that_effects_keys(ui):
    ui.use("add", *OGRE, "passives")
    ui.click("pick:hurt", "pick:push")
    effect = (*OGRE, "passives", "on-hurt", "effects", 0)
    ui.use("more", *effect, "amount")
    assert ui.row(*effect[:-2]).sentence == "When hurt: push the attacker 2"
    assert ui.keys_of(*effect) == ["do", "amount", "impact", "on", "…"]
    ui.use("field", *effect, "on")
    ui.click("pick:foes")
    ui.use("field", *effect, "radius")
    ui.enter("1")
    assert ui.row(*effect).sentence == "Push its foes 2, within 1 square"
    ui.use("field", *effect, "do")
    ui.click("pick:kill")
    assert ui.playable()["unit"][1]["passives"]["on-hurt"]["effects"] == [
        {"do": "kill", "on": "foes", "radius": 1}
    ]


def test_closing_any_question_leaves_the_file_as_it_was_and_a_whole_answer_is_one_undo(ui):
    ui.click("page:rules", "add:trigger", "pick:inside", "new")
    ui.enter("Plate")
    ui.press("escape")
    assert ui.editor.now.text == FILE
    ui.click("add:trigger", "pick:inside", "new")
    ui.enter("Plate")
    ui.click("pick:tile", "pick:floor", "new")
    ui.enter("Gate")
    assert ui.row("trigger", 0).sentence == "When a hero stands in Plate: turn Gate into floor"
    assert ui.playable()["zone"] == {"plate": {"at": [3, 1]}, "gate": {"at": [3, 0]}}
    ui.press("ctrl+z")
    assert ui.editor.now.text == FILE


def test_a_files_first_objectives_are_built_and_removed_without_a_trace(ui):
    ui.press("t")
    ui.click("add:win", "pick:after_turn")
    ui.enter("6")
    ui.click("add:win.0", "pick:standing", "pick:ada", "pick:ogre", "close")
    ui.use("add", "bonus")
    ui.click("pick:below", "pick:ogre")
    ui.enter("50")
    assert ui.row("win", 0).sentence == "Win when Ada and Ogre are standing and turn 6 has ended"
    assert ui.playable()["bonus"] == [{"id": "bonus", "below": {"ogre": 50}}]
    ui.use("remove", "bonus", 0, "below", "ogre")
    ui.use("remove", "win", 0, "standing")
    ui.use("remove", "win", 0, "after_turn")
    assert ui.editor.now.text == FILE


def test_the_first_way_to_win_takes_the_place_of_the_line_about_the_usual_one(ui):
    ui.start('objective = "Defeat the ogre"\n' + FILE)
    ui.use("add", "win")
    ui.click("pick:after_turn")
    ui.enter("3")
    assert (
        ui.editor.now.scenario.header.objective == "" and ui.editor.now.value(("win", 0, "after_turn")) == 3
    )


@pytest.mark.parametrize(
    ("effect", "win"),
    [
        ('{ do = "count", name = "bells" }', "counters = { bells = 2 }"),
        ('{ do = "spawn", monster = "imp" }', 'fallen = ["imp-1"]'),
    ],
)
@pytest.mark.parametrize("path", [("trigger", 0), ("trigger", 0, "effects", 0)])
def test_removing_the_last_count_or_spawn_takes_along_what_waited_for_it(ui, effect, win, path):
    ui.start(text := f'{FILE}\n[[win]]\n{win}\n\n[[trigger]]\nsay = "Hark"\neffects = [{effect}]\n')
    ui.use("remove", *path)
    assert ui.editor.now.scenario and not ui.editor.now.value(("win",))
    ui.press("ctrl+z")
    assert ui.editor.now.text == text


def test_a_thing_is_spawned_neutral_and_a_monster_is_not(ui):
    ui.start(FILE + 'passives.p = { when = "fall", effects = [{ do = "spawn", monster = "imp" }] }\n')
    spawn = *PASSIVE, "effects", 0
    for key, side in (("powder-keg", "neutral"), ("hound", None)):
        ui.editor.change(partial(building.with_id, path=(*spawn, "monster"), key=key))
        assert ui.editor.now.scenario and ui.editor.now.value((*spawn, "side")) == side


def test_each_place_offers_only_what_makes_sense_there(ui):
    ui.click("page:rules", "add:trigger", "pick:cleared")
    assert not {"swap", "drive"} & set(ui.offered())
    ui.click("pick:heal")
    assert ui.offered() == ["everyone", "heroes", "monsters", "units", "zone"]
    ui.click("pick:units", "pick:ada", "close")
    assert ui.row("trigger", 0).sentence == "When no monster is left: heal Ada by 1"
    ui.click("page:catalog", "add:tile", "new")
    ui.enter("Goo")
    ui.use("add", "tile", "goo", "passives")
    assert ui.offered()[:4] == ["enter", "turn-end", "fall", "dealt"]
    ui.click("pick:enter", "pick:status", "new")
    ui.enter("stuck")
    ui.click("pick:holds")
    assert (
        ui.row("tile", "goo", "passives", "on-enter").sentence
        == "When entered: give the unit on it Stuck for 1 turn"
    )
    assert ui.playable()["status"] == {"stuck": {"holds": True}}


def test_a_weapons_property_is_offered_only_the_moments_that_come_for_it(ui):
    units = '{ id = "a", side = "player", weapons = ["sabre"] }, { id = "b", side = "enemy" }'
    ui.start(f'rules = "rows"\nunit = [{units}]\n').use("add", "unit", 0, "weapons", 0, "properties")
    assert ui.offered()[:3] == ["declare", "hit", "potency"]


def test_changing_a_shipped_tile_builds_on_it(ui):
    ui.use("field", *OGRE, "attacks", "club", "leaves")
    ui.click("pick:fire", "open:attacks.club.leaves")
    ui.use("more", "tile", "fire", "lasts")
    assert ui.playable()["tile"] == {"fire": {"from": "fire", "lasts": 4}}
    ui.use("remove", "tile", "fire")
    assert ui.editor.now.text == FILE.replace("damage = 3", 'damage = 3, leaves = "fire"')


def test_a_phase_says_only_what_it_changes(ui):
    ui.start(FILE + 'pattern = ["club, attack"]\n')
    ui.use("add", *OGRE, "phases")
    ui.use("add", *OGRE, "phases", 0, "effects")
    ui.click("pick:spawn")
    ui.pick("imp")
    ui.use("more", *OGRE, "phases", 0, "attacks", "club", "damage")
    assert ui.row(*OGRE, "phases", 0).sentence == "At 50% HP: change its attacks; spawn 1 × Imp"
    ui.use("add", *OGRE, "phases")
    ui.use("field", *OGRE, "phases", 1, "drops")
    ui.click("pick:club", "close")
    assert ui.playable()["unit"][1]["phases"][1] == {"below": 25, "drops": ["club"], "pattern": ["attack"]}


def test_renaming_and_deleting_reach_the_uses_and_are_undone_whole(ui):
    ui.start(text := 'win = [{ fallen = ["ogre"] }]\n' + FILE + 'pattern = ["club"]\n')
    ui.use("field", *OGRE, "id")
    ui.enter("ada")
    assert isinstance(ui.scene, Prompt)
    ui.press(*["backspace"] * 3)
    ui.enter("troll")
    ui.use("rename", *OGRE, "attacks", "club")
    ui.enter("maul")
    assert ui.editor.now.text == text.replace("ogre", "troll").replace("club", "maul")
    ui.click("delete")
    assert "win" not in ui.editor.now.written and "a way to win" in ui.editor.news
    ui.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert ui.editor.now.text == text


def test_an_attack_that_does_nothing_is_pointed_out_until_it_does_something(ui):
    ui.use("add", *OGRE, "attacks")
    ui.enter("roar")
    assert "does nothing" in ui.row(*OGRE, "attacks", "roar").warning
    assert "does nothing" in ui.target("draw:attacks.roar").tip
    ui.use("more", *OGRE, "attacks", "roar", "damage")
    assert ui.row(*OGRE, "attacks", "roar").warning == ""
    ui.click("draw:attacks.roar")
    ui.press("return", "escape")
    assert "no squares" in ui.row(*OGRE, "attacks", "roar").warning


def test_a_large_body_is_drawn_at_its_size_and_a_click_beside_it_is_the_offset_that_the_rules_use(ui):
    ui.start(FILE + "size = [2, 3]\n").click("unit:1", "draw:attacks.club")
    home, corner = ui.scene.cell((0, 0)), ui.scene.cell((1, 1))
    assert (home.width / corner.width, home.height / corner.height) == pytest.approx((2, 3))
    ui.click_at((home.right + 2, home.bottom - 2))
    assert ui.editor.now.value((*OGRE, "attacks", "club", "shape")) == ["x.", "@x"]


def test_a_house_rule_that_is_a_list_starts_from_its_default(ui):
    ui.use("more", "options", "stack")
    ui.use("field", "options", "fear", 2)
    ui.enter("50")
    ui.use("remove", "options", "fear", 0)
    assert ui.playable()["options"] == {"stack": 5, "fear": [30, 50, 100]}


def test_an_unfinished_effect_says_what_it_needs(ui):
    ui.start('trigger = [{ effects = [{ do = "status" }] }]\n' + FILE).click("page:rules")
    assert ui.row("trigger", 0).sentence == "At once: give (whom?) (which status?) for 1 turn"
    ui.press("p")
    assert ui.editor.focus == "field:trigger.0.effects.0.status"
    assert ui.editor.now.problems[0].message.startswith("trigger 1: status is missing")


def answer(ui):
    """Every open question, with the first thing that the fight already has."""
    for number in range(10):
        if ui.scene is ui.editor:
            return
        if isinstance(ui.scene, Prompt):
            ui.enter(str(number + 2))
        else:
            scene = ui.scene
            ui.click(f"pick:{ui.offered()[0]}" if ui.offered() else "new")
            if ui.scene is scene:
                ui.click("close")


@pytest.mark.parametrize(("rules", "holder"), [*zip(rule_names(), cycle([("trigger", 0), PASSIVE]))])
def test_every_effect_that_is_offered_starts_valid_and_reads_as_a_sentence(ui, rules, holder):
    first = 'effects = [{ do = "kill", units = ["a"] }]'
    ogre = f'{{ id = "b", side = "enemy", passives.p = {{ when = "hurt", {first} }} }}'
    ui.start(f'rules = "{rules}"\nunit = [{{ id = "a", side = "player" }}, {ogre}]\n[[trigger]]\n{first}\n')
    effects = *holder, "effects"
    offered = [each.id for each in choices.effects(ui.editor.now, node_at(ui.editor.now, effects))]
    assert {"damage", "heal", "status", "spawn"} <= set(offered) and "potency" not in offered
    # These need a waiting unit and an ability, which this fight lacks.
    for do in sorted(set(offered) - {"summon", "refresh"}):
        ui.use("add", *effects)
        ui.pick(do)
        answer(ui)
        assert ui.playable() and "(" not in ui.row(*effects, 1).sentence
        ui.press("ctrl+z")


def test_a_mods_effect_and_condition_are_built_from_their_classes_and_go_with_the_mod(ui, own_user_folder):
    (own_user_folder / "mods").mkdir(parents=True)
    (own_user_folder / "mods" / "moons.py").write_text(MOD)
    ui.start('mods = ["moons"]\n' + FILE).click("page:rules", "add:trigger", "pick:moon")
    ui.enter("3")
    ui.wheel(ui.scene.rect.center, 9)
    ui.click("pick:howl", "pick:monsters")
    assert ui.row("trigger", 0).sentence == "When 3 moons are up: howl at every monster for 2 nights"
    assert ui.row("trigger", 0, "effects", 0, "nights").kind.about == "How long"
    ui.use("remove", "mods", 0)
    assert not ui.playable().get("trigger")


def test_every_condition_starts_valid_and_reads_as_a_sentence(ui):
    ui.start('trigger = [{ effects = [{ do = "count", name = "souls" }] }]\n' + FILE).click("page:rules")
    for key in condition_keys(node_at(ui.editor.now, ("lose", 0))):
        ui.click("add:lose", f"pick:{key}")
        answer(ui)
        assert list(ui.playable()["lose"][0]) == [key] and "(" not in ui.row("lose", 0).sentence
        ui.press("ctrl+z")
