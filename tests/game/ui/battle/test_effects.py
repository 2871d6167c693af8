"""The looks of weapons and damage, the staged events, and the tiles that move."""

from itertools import combinations, pairwise

import pygame
import pytest
from pygame import FRect

from game import settings
from game.battle import Battle
from game.ui.battle.shared import staging
from game.ui.battle.shared.impact import SETTLED
from game.ui.battle.shared.looks import damage_look, looks, weapon_kind
from game.ui.battle.shared.particles import WEAPON_TIME, Spot, paint_layers, paint_weapon, shapes
from game.ui.battle.shared.staging import Staged
from game.ui.battle.views import EXHIBITS
from game.ui.battle.zobo.board.poses import posed
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit import tiles
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE, ELEMENT, GOLD
from game.ui.kit.tile_looks import shipped_looks
from game.ui.kit.tile_motion import BEATS
from game.ui.window.frame_rate import RESTING_FPS
from tests.support import rows
from tests.support.fights import hero, monster, scenario, weapon

AREA, SPOT = FRect(0, 0, 1280, 720), Spot((700, 360), GOLD, source=(400, 360))
STAGED = [kind for kind, look in looks("events").items() if look.shade]


@pytest.fixture
def calm(monkeypatch):
    monkeypatch.setattr(settings.current, "reduced_motion", True)


def drawn(paint, *values, ground=(0, 0, 0, 0)):
    canvas = Canvas(pygame.Surface((320, 180), pygame.SRCALPHA))
    canvas.surface.fill(ground)
    paint(canvas, *values)
    return canvas.surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def stand(_):
    return (640, 440), 158, "right"


def assert_unlike(films):
    """Each film is a few frames, and only their silhouettes count."""
    masks = {name: [pygame.mask.from_surface(frame) for frame in film] for name, film in films.items()}
    for one, other in combinations(masks, 2):
        pairs = list(zip(masks[one], masks[other], strict=True))
        both = sum(a.overlap_area(b, (0, 0)) for a, b in pairs)
        assert both / (sum(a.count() + b.count() for a, b in pairs) - both) < 0.6, (one, other)


def test_every_weapon_has_a_shape_of_its_own(small):
    times = 0.15, 0.22, 0.3
    assert_unlike(
        {kind: [drawn(paint_weapon, kind, t, [SPOT], [SPOT]) for t in times] for kind in looks("weapons")}
    )


def test_every_colour_and_element_has_a_shape_of_its_own(small):
    assert {*DAMAGE, *(name for name in ELEMENT if ELEMENT[name] != ELEMENT.default_factory())} <= {
        *looks("damage")
    }
    films = {
        name: [drawn(paint_layers, look.over, t, SPOT) for t in (0.05, 0.15, 0.3)]
        for name, look in looks("damage").items()
    }
    assert_unlike(films)


@pytest.mark.parametrize(("file", "longest"), [("weapons", WEAPON_TIME - 0.19), ("damage", SETTLED + 0.01)])
def test_a_look_is_over_before_it_is_cut_off(file, longest):
    for name, look in looks(file).items():
        for layer in look.over:
            last = layer.at + (layer.count + 3 * layer.more - 1) * layer.stagger + layer.lasts
            assert last <= longest, name


def test_the_looks_use_every_shape_and_no_other_and_no_word_twice():
    every = [look for file in ("weapons", "damage", "events") for look in looks(file).values()]
    used = {layer.shape for look in every for layer in (*look.flight, *look.under, *look.over)}
    words = [word for look in every for word in look.words]
    assert used == {*shapes(), "glow"} and len(words) == len(set(words))


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        (["Grandfather's RUSTY AXE"], "blade"),
        (["bell-hammer"], "hammer"),
        (["Attack", "Cinder Claws"], "claw"),
        (["Зюзя", ""], "blow"),
    ],
)
def test_a_weapon_is_known_by_its_name_and_a_strange_one_has_the_default(names, kind):
    assert weapon_kind(*names, default="blow") == kind


def test_a_designers_own_damage_is_plain():
    assert damage_look("custard") == damage_look("plain") != damage_look("physical")


@pytest.mark.parametrize("kind", STAGED)
def test_a_staged_event_dims_by_degrees_and_leaves_nothing(small, kind):
    event = Staged(1, "a", lasts=0.7, kind=kind)
    film = [
        drawn(staging.paint_light, AREA, [event], 0.98 + n / 60, stand, ground="#c0c0c0") for n in range(46)
    ]
    light = [frame.get_at((4, 90)).g for frame in film]
    darkest = light.index(min(light))
    assert light[0] == 0xC0 > 1.5 * light[darkest] and pixels(film[0]) == pixels(film[-1])
    assert light[:darkest] == sorted(light[:darkest], reverse=True) and light[darkest:] == sorted(
        light[darkest:]
    )
    assert max(abs(a - b) for a, b in pairwise(light)) < 0.1 * 255


def test_with_reduced_motion_no_look_and_no_staging_shows(small, calm):
    events = [Staged(0, "a", lasts=1, kind=kind, was="organ") for kind in STAGED]

    def paint(canvas):
        staging.paint_light(canvas, AREA, events, 0.3, stand)
        staging.paint_staged(canvas, events, 0.3, stand)
        paint_weapon(canvas, "blade", 0.22, [SPOT], [SPOT])

    assert pixels(drawn(paint, ground="#c0c0c0")) == pixels(drawn(lambda _: None, ground="#c0c0c0"))


def big_turn():
    """An Overdrive, a phase, a Finisher and a new form: the picture before, and the events."""
    ann = hero("ann", (0, 0), start={"drive": 6, "morale": 60})
    boss = monster("boss", (1, 0), "", figure="organ", phases=[{"below": 95, "figure": "colossus"}])
    with Battle(scenario("...", ann, boss, mix=["drive", "morale"]), 0) as battle:
        before, shown = battle.observe("player"), len(battle.events)
        battle.submit("Delay")
        battle.submit("Use overdrive Right, Use finisher Right")
        return before, battle.events[shown:]


def stage_turn():
    with Battle(rows.scenario(rows.hero("a"), rows.monster("m", hp=90), hit=[10]), 0) as battle:
        animator, shown = (
            EXHIBITS["rows"](battle.scenario, battle.observe("player"))._animator,
            len(battle.events),
        )
        battle.submit("Attack at m")
        battle.submit("")
        return animator.choreograph(battle.events[shown:])


def test_no_look_makes_a_turn_longer():
    """These are the lengths that the two turns had with plain sparks."""
    lengths = choreograph(big_turn()[1]).stops[-1], stage_turn().stops[-1]
    assert lengths == pytest.approx((6.05, 1.365), abs=0.001)


def test_the_grid_stages_each_event_and_a_boss_keeps_its_old_form_at_first(window):
    before, events = big_turn()
    camera = window.fight(
        scenario("...", hero("a", (0, 0)), monster("m", (2, 0), ""))
    ).view.screen.board.camera
    stage, kinds, forms = Stage(before), [], []
    for cue in choreograph(events).cues:
        stage.apply(cue)
        for event in (event for event in stage.staged if event.kind not in kinds):
            kinds.append(event.kind)
            if event.was:
                boss = stage.observation.units["boss"]
                forms = [posed(camera, stage, boss, [], cue.time + t, 0, "").unit.figure for t in (0.1, 0.6)]
    assert (kinds, forms) == (
        ["overdrive", "overdrive-blow", "phase", "finisher", "form"],
        ["organ", "colossus"],
    )


@pytest.mark.parametrize("theme", ["archive", "belfry", "kiln"])
def test_fire_water_portals_and_springs_move_in_every_theme(small, theme):
    moving = {name: look for name, look in shipped_looks().items() if look.moves}
    assert moving.keys() == {"fire", "water", "portal", "spring"}
    for name, look in moving.items():
        for luck in range(0, look.variants**2, look.variants + 1):
            frames = (
                drawn(tiles.paint_moving, FRect(0, 0, 256, 224), theme, look, luck, b) for b in (0, 1, BEATS)
            )
            first, second, looped = map(pixels, frames)
            assert first == looped != second, (name, luck)


def burning(window):
    """The board, and its floor's picture of the fire that a tell covers."""
    ogre = monster("ogre", (3, 0), "Attack Left", weapon=weapon(range=3, tell=True))
    window.fight(scenario("..^. ~P%.", hero("ann", (0, 0)), ogre)).frames(5)
    board = window.view.screen.board
    area = window.app.canvas.pixels(board.camera.tile((2, 0)))
    return board, lambda: window.app.canvas.surface.subsurface(area).copy()


def test_fire_moves_under_its_tell_with_no_repainting_and_no_waking(window):
    board, fire = burning(window)
    first, keys = fire(), {name: layer.key for name, layer in board._layers.items()}
    window.frames(2, seconds=2.1)
    moved = fire()
    assert pixels(moved) != pixels(first) and window.app.frame_rate == RESTING_FPS
    assert keys == {name: layer.key for name, layer in board._layers.items()}
    # Painted whole at the same moment, tell and all, it looks the same.
    board._layers["floor"].key = None
    window.frames(seconds=0)
    assert max(abs(a - b) for a, b in zip(pixels(moved), pixels(fire()), strict=True)) < 8


def test_with_reduced_motion_fire_stands_still(window, calm):
    _, fire = burning(window)
    first = fire()
    window.frames(2, seconds=0.25)
    assert pixels(fire()) == pixels(first) and pygame.transform.average_color(first)[0] > 120
