"""Playing grid fights that have NPCs, things, parts, phases, stuns and house rules."""

import pytest

from game.history.opening import load_branches
from game.ui.battle.scene.result import ResultScene
from game.ui.battle.zobo.roster import listed
from tests.support.fights import effect, hero, monster, scenario, weapon

ROOM, EXITS = "...... ...... ......", "EE.... ...... ......"
IDLE = [""] * 9
ADA, OGRE = hero("ada", (0, 0)), monster("ogre", (5, 2), *IDLE)
KEG = {"id": "keg", "side": "neutral", "hp": 4, "at": [1, 0]}
ASKED = {"escape": "asked"}


def lanes(window):
    return {lane.unit.id: lane for lane in window.view.mode.lanes()}


def states(window):
    return window.battle_scene.battle.states()


def sheet(window, unit):
    window.click_at(window.target(f"unit:{unit}").rect.center, 3)
    text = "\n".join(f"{passage.lead}|{passage.text}" for passage in window.scene._passages)
    window.press("escape")
    return text


def execute(window, *keys):
    window.press(*keys, "return")
    return window.wait()


def test_each_hero_on_an_exit_is_asked_in_turn(small):
    small.fight(scenario(EXITS, ADA, hero("bo", (1, 0)), OGRE, options=ASKED))
    execute(small, "x", "e", "x")
    assert (small.phase, small.view.mode.selected) == ("ESCAPE?", "ada")
    small.click("leave")
    assert (small.wait().phase, small.view.mode.selected) == ("ESCAPE?", "bo")
    small.press("n")
    assert (small.wait().phase, small.view.turn, small.drafts.units) == ("PLANNING", 2, ["bo"])
    execute(small, "x").press("y")
    assert small.wait().scene.headline == "ESCAPED"


def test_in_hot_seat_both_sides_are_asked_to_escape_with_no_hand_over(small):
    small.fight(
        scenario(EXITS, ADA, monster("ogre", (1, 0)), OGRE | {"id": "b"}, options=ASKED), enemy="human"
    )
    for keys in (("x", "e", "x"), ("x",)):
        execute(execute(small), *keys)
    for side, key in (("player", "n"), ("enemy", "y")):
        assert (small.phase, small.view.mode.side) == ("ESCAPE?", side)
        small.press(key)
        small.wait()
    assert states(small) == {"ada": "ok", "ogre": "escaped", "b": "ok"}


def test_a_bot_answers_the_question_of_escape_for_its_side(small):
    small.fight(
        scenario(
            EXITS, hero("ada", (5, 0)), monster("ogre", (0, 0), *IDLE), OGRE | {"id": "b"}, options=ASKED
        )
    )
    assert (execute(small, "x").phase, small.view.turn) == ("PLANNING", 2)
    assert any(answer.kind == "escape" for answer in small.battle_scene.battle.answers)


def test_a_turn_with_every_hero_stunned_plays_by_itself(small):
    stun = {"if": {"after_turn": 1}, "effects": [effect("status", status="stunned", on="heroes")]}
    small.fight(scenario(ROOM, ADA, monster("ogre", (5, 2), "", "Move Left", ""), trigger=[stun]))
    small.press("x", "return")
    phases = set()
    while not small.battle_scene.asking:
        small.frames(seconds=0.3)
        phases.add(small.phase)
    assert "ALL STUNNED" in phases and small.view.turn == 3


def test_only_those_who_take_orders_are_planned_and_an_npc_follows_its_script(small):
    stun = {"effects": [effect("status", status="stunned", units=["bo"])]}
    npc = hero("pil", (0, 2), "Move Right * 2", npc=True)
    small.fight(
        scenario(ROOM, npc, ADA, hero("bo", (0, 1)), KEG, OGRE, trigger=[{"if": {"by_turn": 1}, **stun}])
    )
    assert small.drafts.units == ["ada"] and lanes(small)["bo"].note.startswith("Stunned")
    assert [chip.label for chip in lanes(small)["pil"].chips.values()] == ["Right", "Right"]
    assert "Thing: " in small.target("unit:keg").tip and "keg" not in lanes(small)
    small.click_square(small.drafts.observation.units["keg"].at)
    assert small.orders().startswith("Attack Right")
    units = execute(small).view.mode.stage.observation.units
    assert units["pil"].at == (2, 2) and units["keg"].state == "dead" and not small.has("unit:keg")


@pytest.mark.parametrize("enemy", ["normal", "human"])
def test_a_turn_with_no_monster_on_the_grid_is_planned_as_usual(small, enemy):
    purge = {"if": {"by_turn": 1}, "effects": [effect("kill", on="monsters")]}
    small.fight(scenario(ROOM, ADA, OGRE, win=[{"after_turn": 1}], trigger=[purge]), enemy=enemy)
    assert small.phase == "PLANNING"
    small.press("g", "delete", "d", "space", "space", "f", "escape", "i", "escape", "o")
    assert small.scene.toast_text == "No monsters are here"
    assert isinstance(execute(small).scene, ResultScene)


def test_an_ability_whose_condition_fails_says_why(small):
    rally = {"if": {"below": {"self": 50}}, "effects": [effect("heal", 5, on="self")]}
    small.fight(scenario(ROOM, hero("ada", (0, 0), skills={"rally": rally}), OGRE)).press("m")
    small.click("use:rally")
    assert "only if Ada is down to 50% HP" in small.scene.toast_text and small.orders() == ""


BOSS = monster(
    "boss",
    (3, 0),
    moves={"rush": {"distance": 3, "impact": 5, "recoil": True}},
    passives={
        "plate": {"taken": 0.5, "hit_from": "back"},
        "thorns": {"reflects": 10, "if": {"fallen": ["arm"]}},
    },
    phases=[{"below": 50, "name": "Ruin", "weapon": weapon(damage=9, leaves="fire")}],
) | {"name": "Colossus"}
ARM = monster("arm", (3, 1), part_of="boss", shares=50) | {"name": "Left Arm"}


def test_sheets_word_parts_phases_and_passives(small):
    small.fight(scenario(ROOM, ADA, ARM, OGRE, BOSS))
    assert [unit.id for unit in listed(small.view.mode, "enemy")] == ["ogre", "boss", "arm"]
    assert list(lanes(small)) == ["ada", "ogre", "boss", "arm"]
    assert "Colossus loses 50% of the HP that it loses" in small.target("unit:arm").tip
    text = sheet(small, "boss")
    for words in (
        "deals 5 Red to what stops it, and takes that itself",
        "Takes ×0.5 from behind",
        "10% of the HP that its hit took; only if Left Arm falls, so not now",
        "Phase 1/2|The next begins at 50 HP.",
        "Becomes Ruin",
        "9 Red, range 1, leaves Fire",
        "Facing|Left",
    ):
        assert words in text


def test_the_mastermind_uses_a_special_move_and_orders_a_part(small):
    small.fight(scenario(ROOM, hero("ada", (0, 1), ""), BOSS, ARM), player="easy", enemy="human").press("m")
    small.click("Rush:left")
    small.press("e", "a")
    assert small.scene.toast_text == "Left Arm is a part, and moves with Colossus"
    small.press("x", "shift+a")
    execute(small)
    given = {answer.unit: answer.order for answer in small.battle_scene.battle.answers}
    assert (given["boss"], given["arm"]) == ("Use rush Left", "Delay, Attack Left")


def test_the_timeline_shows_whole_queues_or_says_that_nothing_is_told(small):
    units = ADA, monster("ogre", (5, 2), "Move Left, Attack Up", weapon=weapon(tell=True))
    small.fight(scenario(ROOM, *units, options={"tells": "all"})).press("o")
    assert [chip.kind for chip in lanes(small)["ogre"].chips.values()] == ["move", "red"]
    assert small.scene.toast_text == "The monsters have no hidden orders"
    small.fight(scenario(ROOM, *units, options={"tells": "none"}))
    assert (lanes(small)["ogre"].chips, lanes(small)["ogre"].note) == ({}, "Nothing is told in this fight")


def test_a_long_timeline_scrolls_and_a_miss_shows_its_plain_damage(small):
    told = weapon(damage=8, tell=True)
    crowd = [monster(f"m{x}", (x, 1), "Attack Down", weapon=told) for x in range(14)]
    frail = hero("ada", (0, 0), passives={"frail": {"taken": 2}})
    small.fight(scenario(" ".join(["." * 14] * 3), frail, *crowd))
    assert not small.has("step:m13:1")
    small.press("page down", "page down", "page down")
    assert "8 Red at step 1" in small.target("step:m13:1").tip


def test_placing_keeps_to_the_stack_and_leaves_npcs_be(small):
    units = hero("pil", (0, 2), npc=True), ADA, hero("bo", (0, 1)), OGRE
    small.fight(scenario(ROOM, *units, placement=[{"at": [0, 0], "size": [2, 2]}], options={"stack": 1}))
    small.press("e")
    small.click_square((1, 0))
    small.press("e", "d")
    heroes = execute(small).view.mode.stage.observation.on_field("player")
    assert {hero.id: hero.at for hero in heroes} == {"pil": (0, 2), "ada": (1, 1), "bo": (1, 0)}


def test_a_plan_is_as_long_as_the_house_rules_allow(small):
    small.fight(
        scenario("." * 12, ADA, monster("ogre", (11, 0), ""), options={"max_moves": 8, "max_attacks": 1})
    )
    small.click_square((8, 0))
    small.press("shift+d", "shift+d")
    assert small.orders() == "Move Right * 8, Attack Right"


def test_a_typed_die_names_its_tile_or_trigger(small):
    dice = effect("damage", "1d4", color="red")
    thorns = {"sign": "t", "passives": {"prick": {"when": "enter", "effects": [dice]}}}
    rocks = {"name": "Rockfall", "every": 1, "effects": [{**dice, "on": "heroes"}]}
    fight = scenario(".t.... ...... ......", ADA, OGRE, tile={"thorns": thorns}, trigger=[rocks])
    execute(small.fight(fight, typed_dice=True), "d")
    for roller, purpose in (("Thorns", "1d4 Red on Ada"), ("Rockfall", "1d4 Red on the heroes")):
        assert (small.scene._reading.roller, small.scene._reading.purpose) == (roller, purpose)
        execute(small, "3")
    assert small.view.turn == 2
    rolls = [line.text for line in small.battle_scene.lines if " rolls " in line.text]
    assert rolls[-1] == "Rockfall rolls 3 on a d4" and len(rolls) == 2 and "Ogre" not in rolls[0]


def test_a_fight_with_spawns_is_saved_and_shown_in_the_tabs_of_the_lab(small, tmp_path):
    wave = {"every": 1, "effects": [effect("spawn", 2, monster="imp", zone="door")]}
    keys = {"trigger": [wave], "zone": {"door": {"at": [4, 0], "size": [2, 2]}}, "options": ASKED}
    small.fight(scenario(EXITS, ADA, hero("pil", (0, 2), npc=True), KEG, OGRE, **keys))
    execute(execute(small, "x"))
    scene = small.battle_scene
    tree = load_branches(scene.save(tmp_path / "fight.json")).tree
    assert tree.branch.events == scene.tree.branch.events and small.has("unit:imp-2")
    small.press("f3")
    for name in scene.frame_scene.tabs.keys() - {"AI"}:
        small.click(f"tab:{name}")
    scene.seek(0)
    small.frames(2)
    assert not small.has("unit:imp-1")
