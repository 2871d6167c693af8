"""Rulings in the window's playback, and squares in its typed orders."""

from game.ui.battle.zobo.playback.following import Follower
from systems.core.events import Ruled
from systems.zobo.terrain import drawn
from tests.support.fights import hero, monster, scenario, start

UNITS = hero("ada", (0, 0)), monster("ogre", (4, 0))
ROOM = "...... ...... ...... ......"


def test_playback_follows_rulings_that_bring_in_the_catalogs_units_and_tiles():
    battle = start(ROOM, *UNITS)
    follower, shown = Follower(battle.observe(None), battle.scenario), len(battle.events)
    entry = next(
        each for each in battle.ruling_choices().units if not battle.why_not_edit("", f"Add {each.id} at C2")
    )
    for text in (f"Add {entry.id} at C2", "Paint fire at A2 to A4", "Move ada to B1", "Remove ogre"):
        battle.edit("", text)
    for event in battle.events[shown:]:
        follower.follow(event)
    now, picture = battle.observe(None), follower.picture
    assert drawn(picture.terrain) == drawn(now.terrain)
    assert [(u.id, u.at, u.sheet) for u in picture.on_field()] == [
        (u.id, u.at, u.sheet) for u in now.on_field()
    ]


def test_the_window_goes_on_from_a_ruling_to_the_end_and_back(window):
    window.fight(scenario(ROOM, *UNITS))
    scene = window.wait().battle_scene
    scene.replay.edit("", "Paint fire at B1")
    scene.replay.edit("", "Move ogre to D3")
    window.wait()
    assert window.drafts.observation.units["ogre"].at == (3, 2) and scene.replay.is_at_a_decision
    assert len(window.drafts.read("move to c1").steps) == 4
    scene.replay.edit("", "Remove ogre")
    window.frames(30)
    assert scene.tree.branch.winner == "player" and scene.is_over
    scene.seek(0)
    window.frames(2)
    assert scene.battle.observe(None).units["ogre"].at == (4, 0)


def test_a_replay_shows_each_ruling_only_when_it_comes(window):
    scene = window.fight(scenario(ROOM, *UNITS)).battle_scene
    for text in ("Move ogre to D3", "Add ogre at F4"):
        scene.replay.edit("", text)
    window.wait().battle_scene.commit({})
    window.wait()
    first = next(n for n, event in enumerate(scene.tree.branch.events) if isinstance(event, Ruled))
    for position, standing in ((first + 1, [(4, 0)]), (first + 5, [(3, 2), (5, 3)])):
        scene.seek(position)
        window.frames()
        assert [unit.at for unit in window.view.mode.stage.observation.on_field("enemy")] == standing


def test_a_replay_shows_a_ruled_tile_and_status_only_when_they_come(window):
    scene = window.fight(scenario(ROOM, *UNITS)).battle_scene
    bare = drawn(scene.battle.observe(None).terrain)
    for text in ("Move ogre to D3", "Paint fire at F4", "Give held to ada"):
        scene.replay.edit("", text)
    window.wait().battle_scene.commit({})
    window.wait()
    rulings = [n for n, event in enumerate(scene.tree.branch.events) if isinstance(event, Ruled)]
    for position, has_come in ((rulings[0] + 1, False), (rulings[-1] + 2, True)):
        scene.seek(position)
        window.frames()
        picture = window.view.mode.stage.observation
        assert (drawn(picture.terrain) != bare) == bool(picture.units["ada"].statuses) == has_come
