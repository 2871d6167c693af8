"""The planner's board shows one step: the one at the plan's cursor."""

from itertools import combinations

import pygame

from game.ui.battle.zobo.board.actors import cast
from game.ui.battle.zobo.board.captions import Captions, face_of
from tests.support.fights import hero, monster, scenario
from tests.support.keys import holding

ROOM = "....... ....... ....... ......."
SWEEP = {"sweep": {"shape": "pierce", "range": 2, "damage": 20}}


def ambush(window, *others):
    """The ogre walks two squares, and then strikes the two to its left."""
    ogre = monster("ogre", (5, 1), "Move Left * 2, Use sweep Left", attacks=SWEEP)
    return window.fight(scenario(ROOM, hero("ann", (1, 1)), *others, ogre))


def drawn(window):
    mode = window.view.mode
    places = {unit.id: unit.at for unit in mode.shown.observation.on_field()}
    return mode.step, places, [tell.step for tell in mode.tells()]


def test_the_wheel_the_keys_and_a_steps_number_move_the_board_through_the_turn(small):
    ambush(small).press("s", "s")
    assert drawn(small) == (3, {"ann": (1, 3), "ogre": (3, 1)}, [3])
    zoom = small.view.board.camera.zoom
    small.wheel(small.view.layout.board.center, -1)
    assert drawn(small) == (2, {"ann": (1, 3), "ogre": (3, 1)}, [3])
    small.press(",", ",")
    assert drawn(small) == (1, {"ann": (1, 2), "ogre": (4, 1)}, [3])
    small.click_at(small.target("step:ann:4").rect.move(0, -25).center)
    assert (drawn(small)[::2], small.view.mode.focus().step) == ((4, []), 4)
    assert (small.phase, small.view.board.camera.zoom) == ("PLANNING", zoom)


def test_a_click_picks_a_foe_where_it_is_drawn_and_not_where_it_stands_now(small):
    ambush(small).press(".")
    board, mode = small.view.board, small.view.mode
    small.frames(seconds=1)
    assert board.under(board.camera.middle((3, 1)), mode)[1].id == "ogre"
    assert board.under(board.camera.middle((5, 1)), mode)[1] is None


def test_pointing_at_a_foe_offers_what_the_click_then_plans(small):
    ambush(small).point_at(small.view.board.camera.middle((4, 1)))
    small.frames(3)
    offer = small.view.mode._pointer.offer
    small.click_square((4, 1))
    preview = small.drafts.preview
    hits = sum(swing.hits for _, swing in preview.swings if "ogre" in swing.targets)
    assert hits and (offer.label, offer.way) == (f"ATTACK: {hits} HITS", preview.tracks["ann"])


def test_a_foe_too_far_off_is_out_of_reach(small):
    small.fight(scenario("." * 14, hero("ann", (0, 0)), monster("ogre", (13, 0), "")))
    with holding(pygame.KMOD_SHIFT):
        small.point_at(small.view.board.camera.middle((13, 0)))
        small.frames(3)
    assert small.view.mode._pointer.offer.label == "OUT OF REACH"


def test_a_step_knows_who_hits_whom_and_a_slain_monsters_tell_is_gone(small):
    ambush(small, hero("bob", (2, 1))).press(".", ".")
    blows = small.view.mode._moment.blows
    assert {(blow.author, blow.target) for blow in blows} == {("ogre", "ann"), ("ogre", "bob")}
    imp = monster("imp", (2, 1), "Delay 2, Use sweep Left", attacks=SWEEP, hp=1)
    small.fight(
        scenario(ROOM, hero("ann", (1, 1)), imp, monster("ogre", (6, 3), ""), options={"tells": "all"})
    )
    small.press("shift+d")
    assert (small.view.mode.tells(), small.view.mode.emphasis().faded.keys()) == ([], {"imp"})


def test_labels_in_a_crowd_keep_off_every_face_and_each_other(small):
    crowd = [hero(f"h{n}", (1 + n % 2, 1 + n // 2 % 2)) for n in range(6)]
    mode, camera = ambush(small, *crowd).view.mode, small.view.board.camera
    actors = cast(camera, mode.shown, 0, 0, mode.emphasis())
    captions = Captions(small.app.canvas, camera, actors)
    for actor in actors:
        captions.label(actor.feet, "−20", "#000000", "#ffffff")
    faces, labels = [face_of(actor) for actor in actors], captions.taken[len(actors) :]
    assert len(labels) == len(actors) and all(label.collidelist(faces) < 0 for label in labels)
    assert not any(a.colliderect(b) for a, b in [*combinations(labels, 2), *combinations(faces, 2)])
