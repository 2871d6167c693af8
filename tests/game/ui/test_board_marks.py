"""What the board shows of zones, areas, facing and goals, and the moments that playback gives to news."""

import pytest

from game import settings
from game.ui.battle.zobo.board.area_marks import countdown
from game.ui.battle.zobo.board.facing import sides_of
from game.ui.battle.zobo.board.goals import roles
from game.ui.battle.zobo.board.poses import posed
from game.ui.battle.zobo.playback.choreography import MOVE_TIME, choreograph
from game.ui.sound.cues import chosen
from systems.core.events import Damaged
from systems.zobo.areas import areas_in
from systems.zobo.events import Moved, TileTriggered
from tests.support.fights import effect, hero, monster, run, scenario, start, weapon

ROOM = "..... ..... ..... ..... ....."
BLAST = effect("damage", 3, color="red", on="everyone", radius=1)


def thing(name, at, side="enemy"):
    return {"id": name, "side": side, "from": name, "at": list(at), "script": ["", "", ""]}


def areas(battle):
    return list(areas_in(battle.observe("player"), {}))


def pass_a_turn(battle):
    turn = battle.observe(None).turn
    while battle.pending and battle.observe(None).turn == turn:
        battle.submit("")


@pytest.mark.parametrize(
    "keys",
    [
        {"passives": {"aura": {"when": "turn-end", "every": 3, "effects": [BLAST]}}},
        {"passives": {"aura": {"when": "turn-start", "every": 2, "effects": [BLAST]}}},
        {"passives": {"aura": {"when": "turn-end", "every": 2, "once": True, "effects": [BLAST]}}},
        {"passives": {"aura": {"when": "turn-end", "effects": [{**BLAST, "zone": "pit"}]}}},
        {"skills": {"quake": {"every": 2, "color": "red", "damage": 3, "shape": "cross", "range": 2}}},
    ],
)
def test_an_area_is_due_on_just_the_squares_and_turns_on_which_it_hurts(keys):
    squares = [(0, 2), (1, 1), (1, 2), (3, 3), (4, 4), (2, 0)]
    heroes = (hero(f"h{n}", at) for n, at in enumerate(squares))
    battle = start(
        ROOM, *heroes, monster("ogre", (2, 2), **keys), zone={"pit": {"at": [0, 0], "size": [2, 5]}}
    )
    hurt_in_all = 0
    for _ in range(5):
        due, shown = (
            {at for area in areas(battle) if area.due == 0 for at in area.squares},
            len(battle.events),
        )
        pass_a_turn(battle)
        hurt = {squares[int(event.unit[1])] for event in battle.events[shown:] if isinstance(event, Damaged)}
        assert hurt == due.intersection(squares)
        hurt_in_all += len(hurt)
    assert hurt_in_all


def test_a_bombs_blast_counts_down_with_its_fuse_and_a_kegs_waits():
    battle = start(ROOM, hero("ann", (0, 0)), thing("bomb", (3, 3)), thing("powder-keg", (0, 4), "neutral"))
    assert [(area.owner, countdown(area)) for area in areas(battle)] == [
        ("bomb", "next turn"),
        ("powder-keg", ""),
    ]
    pass_a_turn(battle)
    assert (countdown(areas(battle)[0]), len(areas(battle)[0].squares)) == ("this turn", 9)


def test_a_trigger_shows_where_and_when_until_it_has_fired():
    flood = {"if": {"after_turn": 2}, "effects": [effect("tile", tile="water", zone="pit")]}
    battle = start(
        ROOM, hero("ann", (0, 0)), monster("ogre", (4, 4)), zone={"pit": {"at": [2, 2]}}, trigger=[flood]
    )
    said = []
    for _ in range(3):
        said.append([(area.name, area.squares, countdown(area)) for area in areas(battle)])
        pass_a_turn(battle)
    assert said == [[("Water", ((2, 2),), "next turn")], [("Water", ((2, 2),), "this turn")], []]


def test_objectives_mark_whom_to_protect_and_whom_to_defeat():
    units = hero("ann", (0, 0)), hero("bo", (0, 1)), monster("ogre", (4, 4)), monster("rat", (4, 0))
    goals = {"win": [{"below": {"ogre": 50}}], "lose": [{"fallen": ["ann"]}]}
    battle = start(ROOM, *units, **goals, bonus=[{"id": "kind", "standing": ["rat"]}])
    assert roles(battle.observe("player")) == {"ogre": "defeat", "ann": "protect", "rat": "protect"}
    battle = start(ROOM, *units, bonus=[{"id": "all", "standing": ["ann", "bo", "rat"]}])
    assert roles(battle.observe("player")) == {"rat": "protect"}


def test_a_shields_sides_are_those_that_the_rules_use():
    unit = start(ROOM, hero("ann", (0, 0)), thing("shieldbearer", (2, 2))).observe(None).units["shieldbearer"]
    assert {way: (side, factor) for way, side, factor in sides_of(unit)} == {
        "left": ("front", 0), "right": ("back", 1.5), "up": ("flank", 1), "down": ("flank", 1),
    }  # fmt: skip


def card_at(window, square):
    window.point_at(window.view.board.camera.middle(square))
    return {entry.name: entry.text for entry in window.view.board.ground.card}


def test_pointing_says_what_a_tile_and_a_zone_do_and_shows_the_tiles_reach(small):
    glyph = {"sign": "q", "lasts": 2, "passives": {"zap": {"when": "enter", "effects": [BLAST]}}}
    keys = {"tile": {"glyph": glyph}, "zone": {"hill": {"at": [2, 2]}}, "win": [{"inside": {"zone": "hill"}}]}
    small.fight(
        scenario("..... ..... ..q.. ....% .....", hero("ann", (0, 0)), monster("ogre", (4, 0), ""), **keys)
    )
    card = card_at(small, (2, 2))
    assert all(fact in card["Glyph"] for fact in ("When entered", "3 Red", "within 1", "2 turns left"))
    assert card["Hill"] == "To win: Get a hero to Hill."
    assert [(len(area.squares), filled) for area, filled in small.view.board.ground.shown] == [(9, True)]
    assert card_at(small, (4, 3)) == card_at(small, (0, 4)) == {}
    assert small.view.board.ground.shown == ()


def test_pointing_at_a_keg_fills_its_blast_in(small):
    small.fight(
        scenario(
            ROOM, hero("ann", (0, 0)), monster("ogre", (4, 0), ""), thing("powder-keg", (2, 3), "neutral")
        )
    )
    assert [filled for _, filled in small.view.board.ground.shown] == [False]
    assert "15 Red" in card_at(small, (2, 3))["Powder Keg: Blast"]
    assert [filled for _, filled in small.view.board.ground.shown] == [True]


def test_pointing_at_a_boss_shows_what_its_next_phase_will_flood(small):
    phase = {"below": 50, "effects": [effect("tile", tile="water", zone="pit")]}
    boss = monster("boss", (3, 3), "", phases=[phase])
    small.fight(scenario(ROOM, hero("ann", (0, 0)), boss, zone={"pit": {"at": [1, 4]}}))
    assert small.view.board.ground.shown == ()
    assert card_at(small, (3, 3)) == {"Boss: Phase 2": "At 50% HP: turns Pit into Water."}
    assert [area.squares for area, _ in small.view.board.ground.shown] == [((1, 4),)]


def test_eight_heroes_on_a_square_each_have_a_place_inside_it(small):
    heroes = [hero(f"h{n}", (1, 1)) for n in range(8)]
    small.fight(scenario(ROOM, *heroes, monster("ogre", (4, 0), ""), options={"stack": 8}))
    stage, camera, stack = small.view.mode.stage, small.view.board.camera, [each["id"] for each in heroes]
    feet = {posed(camera, stage, stage.observation.units[name], stack, 0, 0, "").feet for name in stack}
    assert len(feet) == 8
    assert {camera.square_at(point) for point in feet} == {(1, 1)}


def said_until_a_banner(window):
    stage, said = window.view.mode.stage, set()
    for _ in range(50):
        window.frames(seconds=0.2)
        said |= {floater.text for floater in stage.floaters}
        if stage.banner:
            return said
    raise AssertionError("no banner came")


@pytest.mark.parametrize("calm", [False, True])
def test_a_triggers_line_holds_the_fight_until_it_can_be_read_and_can_be_skipped(small, monkeypatch, calm):
    monkeypatch.setattr(settings.current, "reduced_motion", calm)
    line = "The gate gives way, and something small comes through it."
    wave = {"if": {"after_turn": 1}, "say": line, "effects": [effect("spawn", monster="imp", zone="gate")]}
    keys = {"zone": {"gate": {"at": [2, 2]}}, "trigger": [wave]}
    small.fight(scenario(ROOM, hero("ann", (0, 0)), monster("ogre", (4, 0), "", ""), **keys)).press(
        "d", "return"
    )
    stage = small.view.mode.stage
    said_until_a_banner(small)
    small.frames(2, seconds=1)
    assert "imp-1" not in stage.observation.units
    small.press("return")
    assert stage.observation.units["imp-1"].at == (2, 2)
    assert small.wait().view.turn == 2


def test_each_link_of_a_chain_waits_for_the_one_before():
    fight = run(".P.P!", hero("ann", (0, 0), "Move Right"), monster("ogre", (2, 0), ""))
    times = [
        cue.time
        for cue in choreograph(fight.battle.events).cues
        if isinstance(cue.event, Moved | TileTriggered)
    ]
    walked, set_off, teleported = times
    assert walked + MOVE_TIME <= set_off < teleported


def test_a_gate_a_reflection_and_a_collision_each_say_what_they_are(small):
    ann = hero("ann", (0, 0), weapon=weapon(damage=80, effects=[effect("push", 1, impact=2)]))
    boss = monster("boss", (1, 0), "", "", phases=[{"below": 50}], passives={"thorns": {"reflects": 10}})
    small.fight(scenario("..#", ann, boss)).press("f", "d", "return")
    said = said_until_a_banner(small)
    assert {"Holds until its next phase", "Reflected", "Hits Structure"} <= said
    assert "Immune" not in said
    assert {"phase", "crash", "reflect"} <= {
        sound for event in small.battle_scene.battle.events for sound in chosen([event])
    }
