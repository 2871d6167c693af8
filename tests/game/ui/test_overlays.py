"""What the lab's overlays show, on the grid and on the stage."""

import pytest

from game.battle import Battle
from game.load.scenario import load_scenario
from game.ui.battle.rows.prospects import prospects
from game.ui.battle.views import view_module
from systems.zobo.reach import range_of
from tests.support.fights import hero, monster, run, scenario, start, weapon

ROOM = "..... ..... ....."
SWEEP = {"sweep": {"shape": "cleave", "damage": 20, "wind_up": 1}}


@pytest.fixture
def window(small):
    return small


def switch_on(window, *overlays):
    assert set(overlays) <= {
        each.id for each in view_module(window.battle_scene.fight.scenario.rules).OVERLAYS
    }
    window.battle_scene.overlays = frozenset(overlays)
    window.frames()


def lane_of(window, unit):
    lane = next(lane for lane in window.view.overlays.lanes(window.view.mode) if lane.unit.id == unit)
    return [chip.label for _, chip in sorted(lane.chips.items())]


def test_hidden_orders_show_while_planning_and_playing_and_go_when_switched_off(window):
    ogre = monster("ogre", (3, 1), "Move Left, Attack Left * 2", "Move Up")
    window.fight(scenario(ROOM, hero("ann", (1, 1)), ogre))
    switch_on(window, "orders")
    layer = window.view.overlays.shown["orders"]
    assert lane_of(window, "ogre") == ["Left", "Attack ←", "Attack ←"]
    assert (layer.tracks["ogre"][-1], layer.swings["ogre"]) == ((2, 1), {((1, 1),): [2, 3]})
    assert window.drafts.preview.losses() == {}
    window.press("w", "return", "space")
    # By now the monster has queued its next turn, which is not the one on screen.
    window.frames(3)
    assert window.phase == "EXECUTING"
    assert lane_of(window, "ogre") == ["Left", "Attack ←", "Attack ←"]
    assert window.view.overlays.shown["orders"].tracks["ann"] == [(1, 1), (1, 0)]
    switch_on(window)
    assert set(lane_of(window, "ogre")[1:]) == {"?"}


def test_hidden_orders_are_those_of_the_turn_that_is_wound_back_to(window):
    ogre = monster("ogre", (3, 1), "Move Left", "Move Up", "Move Right")
    window.fight(scenario(ROOM, hero("ann", (0, 0)), ogre))
    first_turn = window.battle_scene.position
    for _ in range(2):
        window.press("x", "return")
        window.wait()
    scene = window.battle_scene
    switch_on(window, "orders")
    scene.seek(scene.position)
    assert set(window.view.overlays.queued(window.view.mode)) == {"ogre"}
    scene.seek(first_turn + 1)
    window.frames()
    assert lane_of(window, "ogre") == ["Left"]


def test_reach_and_threat_follow_the_pointer(window):
    imp, ogre = monster("imp", (4, 0), actions=2), monster("ogre", (4, 2), actions=3)
    window.fight(scenario(ROOM, hero("ann", (0, 1), justice=20), imp, ogre))
    switch_on(window, "reach", "threat")
    shown = window.view.overlays.shown
    assert max(shown["reach"].walks["player"].values()) == 2
    assert [shown["threat"].worst.get((x, 2)) for x in range(4)] == [None, 8, 16, 24]
    window.point_at(window.target("unit:imp").rect.center)
    shown = window.view.overlays.shown
    assert (shown["reach"].key.title, shown["reach"].walks["player"]) == ("REACH OF IMP", {})
    assert [shown["threat"].worst.get((x, 0)) for x in range(4)] == [None, None, 8, 16]


@pytest.mark.parametrize(
    ("keys", "best"),
    [
        ({"actions": 4}, "Move Left, Attack Left * 3"),
        ({"actions": 4, "attacks": SWEEP}, "Move Left, Wind Up, Use sweep Left, Attack Left"),
        ({"actions": 4, "weapon": weapon(damage=9, speed="slow")}, "Move Left, Wind Up, Attack Left"),
    ],
)
def test_a_threat_is_what_the_best_turn_really_does(keys, best):
    picture = start("...", hero("ann", (0, 0)), monster("ogre", (2, 0), **keys)).observe(None)
    threat = range_of(picture, picture.units["ogre"]).strikes[0, 0]
    ann = hero("ann", (0, 0), "Attack Up * 5")
    assert threat == 40 - run("...", ann, monster("ogre", (2, 0), best, **keys)).ann.hp > 0


def test_reach_goes_round_walls():
    picture = start(".#. ...", hero("ann", (0, 0), justice=30), monster("ogre", (2, 0))).observe(None)
    found = range_of(picture, picture.units["ann"])
    assert found.walks == {(0, 0): 0, (0, 1): 1, (1, 1): 2, (2, 1): 3}
    assert (found.strikes[2, 1], (2, 0) in found.strikes) == (5, False)


def test_a_heat_map_fills_in_with_each_sides_shares(window):
    window.fight(scenario(ROOM, hero("ann", (0, 0)), monster("ogre", (4, 0))))
    switch_on(window, "hit")
    empty = window.view.overlays.shown["hit"]
    assert (empty.labels, empty.key.signs[-1][2]) == ({}, "run some fights to fill it in")
    window.battle_scene.heat = {
        ("hit", "player", (1, 2)): 3,
        ("hit", "player", (2, 2)): 1,
        ("hit", "enemy", (2, 2)): 7,
        ("die", "enemy", (3, 2)): 1,
    }
    canvas, square = window.app.canvas, window.view.board.camera.tile((1, 2))
    before = canvas.surface.get_at(canvas.pixels(square).center)
    window.frames()
    assert window.view.overlays.shown["hit"].shares == {
        "player": {(1, 2): 0.75, (2, 2): 0.25},
        "enemy": {(2, 2): 1},
    }
    assert canvas.surface.get_at(canvas.pixels(square).center) != before


@pytest.mark.parametrize("fight", ["vesper-bridge", "first-throw", "curtain-up", "hare-and-dial"])
def test_on_the_stage_no_turn_does_more_than_its_threat(window, fight):
    window.fight(load_scenario(fight))
    while window.view.chooser.decision.kind != "turn":
        window.press("g")
        window.wait()
    switch_on(window, "reach", "threat")
    overlays, battle = window.view.screen.overlays, window.battle_scene.battle
    reach, acting = dict(overlays.reach), battle.pending.unit
    window.frames(seconds=0)
    threats = window.view.dangers
    assert reach and all(window.has(f"danger:{foe}") for foe in reach)
    assert all(threats[foe].loss >= min(threats[foe].hp, reach[foe].damage) for foe in reach)
    foe, seen = next(iter(reach)), len(battle.events)
    window.point_at(window.target(f"plate:{foe}").rect.center)
    assert reach.keys().isdisjoint(overlays.reach)
    window.press("g")
    window.frames()
    blows = [e for e in battle.events[seen:] if type(e).__name__ == "Damaged" and e.source == acting]
    assert all(blow.amount <= reach[blow.unit].damage for blow in blows)


def test_melee_does_not_reach_a_sheltered_back_row():
    field = Battle(load_scenario("even-rows")).observe(None)
    found = prospects(field, "tamsin")
    assert set(found) == {unit.id for unit in field.standing("enemy") if unit.row.name == "front"}


def test_a_thing_has_no_reach_or_threat_of_its_own(window):
    keg = {"id": "keg", "side": "neutral", "from": "powder-keg", "at": [2, 2]}
    window.fight(scenario("..... ..... .....", hero("ada", (0, 0)), monster("ogre", (4, 0), ""), keg))
    switch_on(window, "reach", "threat")
    before = dict(window.view.overlays.shown)
    window.point_at(window.target("unit:keg").rect.center)
    window.frames(2)
    assert window.view.screen.attended().id == "keg" and window.view.overlays.shown == before
