from itertools import combinations

import pygame
import pytest
from pygame import FRect

from game import settings
from game.battle import Battle
from game.ui.battle.mechanics.widget import Badge
from game.ui.battle.shared.cut_in import paint_cut_in
from game.ui.battle.shared.dice import TUMBLE_TIME, paint_die
from game.ui.battle.shared.impact import FEELS, LOOK_DELAY, SETTLED, Force, Impact, Impacts, force_of
from game.ui.battle.shared.staging import Staged
from game.ui.battle.stage.actors import Emphasis
from game.ui.battle.stage.animator import Action
from game.ui.battle.stage.plates import paint_plates
from game.ui.battle.views import EXHIBITS
from game.ui.battle.zobo.exhibit import GridExhibit
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import GOLD
from systems.core.events import Damaged
from systems.turn_order.events import TurnOpened
from tests.support import fights, rows

AREA = FRect(0, 0, 1280, 530)


@pytest.fixture
def calm(monkeypatch):
    monkeypatch.setattr(settings.current, "reduced_motion", True)


def blow(loss, left=50):
    return Damaged("m", "a", "", (), loss, left, -loss, None, 0, "physical")


def struck(*blows):
    impacts = Impacts()
    for time, force in blows:
        impacts.add(Impact(time, "m", force, GOLD, (1, 0)))
    return impacts


def picture(paint):
    canvas = Canvas(pygame.Surface((320, 180)))
    paint(canvas)
    return pygame.image.tobytes(canvas.surface, "RGB")


def duel(orders, make, scenario):
    """An exhibit of one attack, and its playback."""
    with Battle(scenario) as battle:
        before, shown = battle.observe("player"), len(battle.events)
        for order in orders:
            battle.submit(order)
        exhibit = make(scenario, before)
        return exhibit, exhibit.play(before, battle.events[shown:], 0)


def on_the_stage(hp=20, is_lucky=False):
    scenario = rows.scenario(rows.hero("a"), rows.monster("m", hp=hp), hit=[10])
    return duel(["Attack at m", "luck -1" * is_lucky], EXHIBITS["rows"], scenario)


def on_the_grid():
    units = fights.hero("a", (0, 0)), fights.monster("m", (1, 0), hp=25)
    return duel(["Delay", "Attack Right"], GridExhibit, fights.scenario("...", *units))


def figures_drawn(exhibit, playback):
    """Every different way in which each figure is drawn as the playback plays, and all the words."""
    canvas, drawn, words = Canvas(pygame.Surface((320, 180))), set(), set()
    canvas.figure = lambda name, x, y, height, pose, opacity=1: drawn.add((x, y, pose._replace(halo="")))
    canvas.text = lambda text, *_, **__: words.add(text)
    glows = []
    canvas.glow = lambda *values: glows.append(values)
    for _ in range(50):
        playback.update(0.03)
        exhibit.paint(canvas, AREA, playback.time)
    return drawn, words, glows


@pytest.mark.parametrize(
    ("loss", "left", "force"),
    [(11, 50, "LIGHT"), (12, 50, "SOLID"), (29, 50, "SOLID"), (30, 50, "HEAVY"), (1, 0, "CRUSHING")],
)
def test_a_blow_is_as_hard_as_its_share_of_the_bar_and_a_killing_one_is_the_hardest(loss, left, force):
    assert force_of(blow(loss, left), 100) == Force[force]


@pytest.mark.parametrize(("is_lucky", "force"), [(False, Force.LIGHT), (True, Force.HEAVY)])
def test_a_critical_is_heavy_however_little_it_takes(is_lucky, force):
    exhibit, playback = on_the_stage(hp=900, is_lucky=is_lucky)
    while not exhibit._animator.blows and not playback.finished:
        playback.update(0.05)
    assert exhibit._animator.floaters[-1].size == FEELS[force].number


def test_a_hit_stop_holds_a_figure_and_two_at_once_hold_it_only_once():
    impacts, stop = struck((1, Force.CRUSHING), (1, Force.HEAVY)), FEELS[Force.CRUSHING].stop
    runs = [impacts.since(0.8, time) for time in (0.9, 1, 1 + stop, 1.1 + stop)]
    assert runs == pytest.approx([0.1, 0.2, 0.2, 0.3])


def test_a_light_blow_has_no_stop_and_no_shake():
    impacts = struck((1, Force.LIGHT))
    assert (impacts.since(1, 1.125), impacts.shake(1.05)) == (0.125, (0, 0))


def test_particles_depend_on_the_time_alone_and_everything_is_over_once_settled(small):
    impacts, pose = struck((1, Force.CRUSHING)), Pose("left")
    first, later, again, over = (
        picture(lambda canvas, time=time: impacts.paint(canvas, time, lambda _: (600, 400)))
        for time in (1.1, 1.3, 1.1, 1.001 + LOOK_DELAY + SETTLED)
    )
    assert first == again != later and any(later) and not any(over)
    assert impacts.shake(1.02) != (0, 0) == impacts.shake(1 + SETTLED)
    assert impacts.recoil("m", 0.99 + SETTLED, pose, True) == ((0, 0), pose)


@pytest.mark.parametrize("staged", [on_the_stage, on_the_grid])
def test_a_blow_flashes_and_moves_the_figures(small, staged):
    drawn, _, _ = figures_drawn(*staged())
    assert len({(x, y) for x, y, _ in drawn}) > 10
    assert any(pose.paint == "#ffffff" for *_, pose in drawn)


@pytest.mark.parametrize(("staged", "number"), [(on_the_stage, "−7"), (on_the_grid, "−5")])
def test_with_reduced_motion_nobody_moves_or_flashes_and_the_number_still_shows(small, calm, staged, number):
    drawn, words, glows = figures_drawn(*staged())
    assert (len(drawn), number in words, glows) == (2, True, [])


def test_with_reduced_motion_there_are_no_particles(calm):
    impacts = struck((1, Force.CRUSHING))
    assert not any(picture(lambda canvas: impacts.paint(canvas, 1.1, lambda _: (600, 400))))


def test_with_reduced_motion_a_die_and_a_cut_in_stand_still(small, calm):
    def die(since):
        return picture(lambda canvas: paint_die(canvas, (600, 300), 200, 20, "17", GOLD, since))

    def cut_in(share):
        calls = (Staged(0, "a", "A", "B", 1, kind) for kind in ("overdrive", "finisher"))
        return picture(
            lambda canvas: [paint_cut_in(canvas, AREA, c, share, "tamsin", "player") for c in calls]
        )

    assert die(0.05) == die(0.3) != die(TUMBLE_TIME)
    assert cut_in(0.02) == cut_in(0.5) and any(cut_in(0.02))


def plates_of(show, cast):
    canvas = Canvas(pygame.Surface((320, 180)))
    paint_plates(canvas, show, cast, 0, Emphasis(), print)
    return [target for target in canvas.targets if not target.id.startswith("unit:")]


def crowd(front):
    places = ["front" if number < front else "back" for number in range(8)]
    scenario = rows.scenario(
        rows.hero("a"), *(rows.monster(f"m{n}", row=row) for n, row in enumerate(places))
    )
    with Battle(scenario, advance=False) as battle:
        show = EXHIBITS["rows"](scenario, battle.observe("player"))._animator
    return show, show.cast(AREA, 0)


@pytest.mark.parametrize("front", [0, 3, 4, 5, 8])
def test_eight_a_side_in_rows_keep_their_plates_apart_on_screen_and_off_every_face(small, front):
    show, cast = crowd(front)
    plates = [target.rect for target in plates_of(show, cast)]
    assert len(plates) == 8 and all(map(AREA.contains, plates))
    assert not any(a.colliderect(b) for a, b in combinations(plates, 2))
    faces = [(actor.feet[0], actor.feet[1] - actor.height * 0.65) for actor in cast.values()]
    assert not any(plate.collidepoint(face) for plate in plates for face in faces)


def test_badges_that_would_reach_a_neighbour_become_a_count_that_lists_them(small):
    show, cast = crowd(8)
    badges = tuple(Badge("star", "", GOLD, f"tip {number}") for number in range(4))
    targets = plates_of(show, {**cast, "m2": cast["m2"]._replace(badges=badges)})
    assert [t.tip for t in targets if t.id.startswith("badge:")] == ["tip 0", "3 more\ntip 1\ntip 2\ntip 3"]


def test_a_finisher_is_crushing_but_the_same_attack_in_a_later_turn_is_not():
    show = on_the_stage(hp=900)[0]._animator
    show.cut_in, sizes = Staged(1, "a", "Finisher", "Jab", kind="finisher"), []
    for time in (0, 5):
        show.apply(time, TurnOpened("a"))
        show.action = Action("a", "Jab", ("m",), GOLD, True, "fist")
        show.apply(time + 2, blow(1))
        sizes.append(show.floaters[-1].size)
    assert sizes == [FEELS[Force.CRUSHING].number, FEELS[Force.LIGHT].number]
    assert [(event.time, event.unit, event.kind) for event in show.staged] == [(2, "m", "finisher-blow")]
