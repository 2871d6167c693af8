"""The forecast tells of tiles, impacts, phases, spawns, triggers and goals, and clicks allow for them."""

import pytest

from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.plan_marks import describe_walk
from game.ui.battle.zobo.prediction.happenings import with_happenings
from game.ui.battle.zobo.prediction.notes import notes_for
from systems.zobo.notation import parse, write
from tests.support.fights import effect, hero, monster, scenario, start, weapon

ROOM = "........ ........ ........ ........"
SHOVE = weapon(effects=[effect("push", 2, impact=4)])
# It hides an order, and is too far away to matter.
RAT = monster("rat", (7, 3), actions=1, weapon=weapon(tell=True))


def post(at=(2, 1), **keys):
    return monster("post", at, **{"max_moves": 0, "weapon": weapon(tell=True), "level": 1, **keys})


def drafted(battle, order, **others):
    while battle.pending.unit != "ann":
        battle.submit(others.get(battle.pending.unit, ""))
    drafts = Drafts(battle.view("player"), {})
    drafts.set(parse(order))
    return drafts


def notes(drafts):
    found = notes_for(drafts.predictor, drafts.preview, drafts.unit, drafts.plan)
    return {
        note.title: note for note in with_happenings(found, drafts.predictor, drafts.preview, drafts.unit)
    }


@pytest.mark.parametrize("others", [(), (RAT,)])
def test_a_tiles_damage_is_certain_on_a_sure_path(others):
    battle = start(".!...... ........ ........ ........", hero("ann", (0, 0)), post(), *others)
    note = notes(drafted(battle, "Move Right * 2"))["Step 1: Ann is hit"]
    assert (note.text, note.total, note.certain) == ("Spikes", "= 6", True)


@pytest.mark.parametrize("others", [(), (RAT,)])
def test_a_push_into_a_chasm_kills(others):
    battle = start("........ ..._.... ........ ........", hero("ann", (1, 1), weapon=SHOVE), post(), *others)
    drafts = drafted(battle, "Attack Right")
    note = notes(drafts)["Step 1: Post falls"]
    assert (note.text, note.certain) == ("Chasm", True)
    assert [(move.start, move.to) for _, move in drafts.preview.flights] == [((2, 1), (3, 1))]


@pytest.mark.parametrize("others", [(), (RAT,)])
def test_an_impact_names_who_pushed_and_hurts_what_is_hit(others):
    wall = monster("wall", (4, 1), actions=0)
    battle = start(ROOM, hero("ann", (1, 1), weapon=SHOVE), post(), wall, *others)
    found = notes(drafted(battle, "Attack Right"))
    assert [(found[f"Step 1: {who} is hit"].text) for who in ("Post", "Wall")] == ["Ann · Impact"] * 2


def test_a_told_charge_is_certain_and_comes_before_a_move():
    bull = monster("bull", (4, 1), actions=1, moves={"ram": {"distance": 4, "impact": 9}})
    note = notes(drafted(start(ROOM, hero("ann", (1, 1)), bull), "", bull="Use ram Left"))[
        "Step 1: Ann is hit"
    ]
    assert (note.text, note.total, note.advice) == (
        "Bull · Ram",
        "= 9",
        "A charge comes before heroes move, so be off its lane a step earlier.",
    )


def test_a_parts_told_attack_is_certain_where_its_owner_must_carry_it():
    arm = monster("arm", (3, 0), part_of="post", actions=1, weapon=weapon(tell=True))
    battle = start(ROOM, hero("ann", (1, 0)), post((3, 1), max_moves=1), arm)
    drafts = drafted(battle, "", post="Move Left", arm="Attack Left")
    assert [(hit.event.source, hit.certain) for hit in drafts.preview.hits] == [("arm", True)]


def test_a_told_push_on_a_hero_shows_where_it_ends():
    battle = start(ROOM, hero("ann", (1, 1)), post(weapon={**SHOVE, "tell": True}))
    drafts = drafted(battle, "", post="Attack Left")
    assert [(move.unit, move.to) for _, move in drafts.preview.flights] == [("ann", (0, 1))]
    assert [hit.event.label for hit in drafts.preview.hits] == ["Attack", "Impact"]
    assert "Step 1: is pushed" in notes(drafts)


def test_what_the_bounds_do_not_follow_is_named_and_the_steps_before_it_stay_certain():
    rows = "..P..P.. ........ ........ ........"
    battle = start(rows, hero("ann", (1, 0)), post((1, 1)), monster("far", (5, 1), actions=0), RAT)
    hits = drafted(battle, "Attack Down, Move Right, Attack Down").preview.hits
    assert [(hit.event.unit, hit.doubt) for hit in hits] == [
        ("post", ""),
        ("far", "Portal may change how the turn goes"),
    ]


@pytest.mark.parametrize("others", [(), (RAT,)])
def test_reflected_and_shared_damage_have_their_own_notes(others):
    arm = monster("arm", (2, 1), actions=0, part_of="post", shares=50, passives={"barbs": {"reflects": 30}})
    battle = start(ROOM, hero("ann", (1, 1), weapon=weapon(damage=10)), post((3, 1)), arm, *others)
    found = notes(drafted(battle, "Attack Right"))
    assert [(note.text, note.total, note.certain) for note in found.values()] == [
        ("Reflected by Arm", "= 3", True),
        ("Attack · Step 1", "= 10", True),
        ("Shared by Arm · Step 1", "= 5", True),
    ]


def test_a_gate_and_its_phase_and_spawns_are_told():
    boss = post(hp=20, phases=[{"below": 50, "effects": [effect("spawn", 2, monster="imp")]}])
    found = notes(drafted(start(ROOM, hero("ann", (1, 1), weapon=weapon(damage=15)), boss), "Attack Right"))
    assert list(found) == ["Hits Post", "A new phase begins", "2 units appear"]
    assert found["Hits Post"].total == "= 10" and "stops at the phase" in found["Hits Post"].advice


def test_a_swing_that_only_lays_a_tile_is_no_miss():
    battle = start(ROOM, hero("ann", (1, 1), weapon=weapon(leaves="fire")), post())
    assert list(notes(drafted(battle, "Attack Down"))) == ["Clear of the tells", "Leaves Fire"]


def test_a_certain_fall_is_certain_on_the_card_though_the_bounds_stop_there():
    slime = post(hp=5, passives={"split": {"when": "fall", "effects": [effect("spawn", monster="imp")]}})
    drafts = drafted(start(ROOM, hero("ann", (1, 1)), slime, RAT), "Attack Right")
    assert notes(drafts)["Kills Post"].certain and drafts.preview.endings()["post"][0] == "0"
    assert drafts.preview.later_doubt == "Post's Split may change how the turn goes"


def test_a_hit_says_which_side_it_strikes():
    guard = post(facing="right", passives={"bare": {"taken": 2, "hit_from": "back"}})
    note = notes(drafted(start(ROOM, hero("ann", (1, 1)), guard, RAT), "Attack Right"))["Hits Post"]
    assert (note.total, note.advice, note.certain) == ("= 10", "Struck from the back.", True)


def test_a_stun_spares_the_hero_a_told_attack():
    daze = weapon(effects=[effect("status", status="stunned")])
    battle = start(ROOM, hero("ann", (1, 1), weapon=daze), post())
    assert list(notes(drafted(battle, "Attack Right", post="Attack Up, Attack Left"))) == [
        "Hits Post",
        "Post is stunned",
    ]


def test_a_turn_limit_is_no_news_until_it_would_end_the_fight():
    battle = start(ROOM, hero("ann", (1, 1)), post(), lose=[{"after_turn": 2}])
    assert list(notes(drafted(battle, "Move Left"))) == ["Clear of the tells"]
    battle.submit("")
    assert notes(drafted(battle, "Move Left"))["The fight is lost"].certain


def test_the_preview_plays_to_the_real_end_of_the_turn():
    trigger = {"every": 1, "name": "Tide", "effects": [effect("damage", 3, color="red", on="heroes")]}
    keys = {"trigger": [trigger], "win": [{"after_turn": 2}], "tile": {"mist": {"sign": "m", "lasts": 1}}}
    battle = start("m....... ........", hero("ann", (1, 1)), post(), **keys)
    assert set(notes(drafted(battle, "Move Left"))) == {
        "Turn's end: Ann is hit", "A trigger fires", "Tiles run out", "Objective: 1/2",
    }  # fmt: skip
    battle.submit("")
    assert notes(drafted(battle, "Move Left"))["The fight is won"].certain


def test_an_npc_in_danger_comes_first_with_the_loss_that_follows():
    ward = hero("ward", (1, 1), npc=True, fortitude=10, passives={"bound": {"holds": True}})
    battle = start(
        ROOM,
        hero("ann", (6, 0)),
        ward,
        post(weapon=weapon(damage=20, tell=True)),
        lose=[{"fallen": ["ward"]}],
    )
    found = list(notes(drafted(battle, "", post="Attack Left")).values())
    assert [(n.title, n.icon) for n in found[:2]] == [
        ("If you do nothing", "warning"),
        ("Step 1: Ward falls", "warning"),
    ]


def test_a_hero_who_will_be_asked_to_escape_is_told_so():
    battle = start("E....... ........", hero("ann", (1, 0)), post(), options={"escape": "asked"})
    assert list(notes(drafted(battle, "Move Left"))) == ["Ann can escape"]


@pytest.mark.parametrize(
    ("rows", "goal", "keys", "order", "label"),
    [
        (".!...... ........", (2, 0), {}, "Move Down, Move Right * 2, Move Up", "4 MOVES"),
        (".!...... ........", (5, 0), {}, "Move Right * 5", "5 MOVES · SPIKES"),
        (".!...... ........", (2, 0), {"flies": True}, "Move Right * 2", "2 MOVES"),
        ("._...... ._......", (2, 0), {"flies": True}, "Move Right * 2", "2 MOVES"),
        ("./...... ........", (2, 0), {}, "Move Down, Move Right * 2, Move Up", "4 MOVES"),
        (".P...P.. .#......", (3, 0), {}, "Move Right", "1 MOVE · PORTAL"),
    ],
)
def test_a_click_walks_round_hazards_when_it_can(rows, goal, keys, order, label):
    drafts = drafted(start(rows, hero("ann", (0, 0), **keys), post((7, 1))), "")
    assert (write(drafts.walking(goal)[0]), describe_walk(drafts, goal)[1]) == (order, label)


@pytest.mark.parametrize(
    ("rows", "before", "burns"),
    [
        (".!.... ......", "", False),
        (".!.... .!....", "", True),
        (".P.... ...... P.....", "", False),
        (".P.... ...... ....P.", "Move Right", False),
    ],
)
def test_an_attack_closes_in_round_hazards_and_from_where_a_portal_leaves_off(rows, before, burns):
    drafts = drafted(start(rows, hero("ann", (0, 0)), post((4, 0))), before)
    drafts.set(drafts.attacking("post"))
    assert {hit.event.unit for hit in drafts.preview.hits} == ({"ann", "post"} if burns else {"post"})


def test_the_suggested_plan_goes_for_the_objective():
    goal = {"zone": {"hill": {"at": [0, 2]}}, "win": [{"inside": {"zone": "hill"}}]}
    drafts = drafted(start("..... ..... .....", hero("ann", (2, 0)), post((3, 0)), **goal), "")
    drafts.set(drafts.suggested())
    assert (0, 2) in drafts.preview.tracks["ann"]


@pytest.mark.parametrize(("target", "title"), [((3, 0), "Hits the door"), ((3, 2), "Kills Keg")])
def test_a_click_attacks_a_breakable_tile_or_a_thing(window, target, title):
    keg = {"id": "keg", "name": "Keg", "side": "neutral", "from": "powder-keg", "at": [3, 2]}
    rows = "...D.... ........ ........ ........"
    window.fight(scenario(rows, hero("ann", (0, 1), weapon=weapon(range=2)), post((7, 1), script=[""]), keg))
    window.click_square(target)
    window.frames(2)
    assert title in notes(window.view.mode.drafts)
