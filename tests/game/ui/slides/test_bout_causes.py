"""The panels of High Roll, Finisher and Tempo say what the rules said."""

import pygame
import pytest

from game.api import Battle, load_scenario, play
from game.demos.turns import take_of
from game.history.branch import Branch
from game.ui.kit import fonts
from game.ui.kit.canvas import Canvas
from game.ui.slides.bouts import finisher, highroll, tempo
from game.ui.slides.bouts.moment import Moment
from game.ui.slides.choosing import set_fields
from game.ui.slides.fight_slides import FightDemo
from game.ui.slides.opening import open_presentable
from tests.support.demos import caption, demo

CAUSES = {"highroll": highroll.causes, "finisher": finisher.causes, "tempo": tempo.causes}


def facts(slides, at):
    """What each panel holds at a caption, by its name."""
    slides.jump_to(at)
    return {panel.name: panel.key[0] for panel in slides.picture.panels() if panel.key}


@pytest.fixture
def shown(small):
    opened = []

    def show(name, *settings):
        found = open_presentable(name) if isinstance(name, str) else FightDemo(name)
        found = set_fields(found, list(settings))
        opened.append(found[0].slides(small.app, found[1]))
        return opened[-1]

    yield show
    for slides in opened:
        slides.close()


@pytest.mark.parametrize(("face", "meaning"), [(1, "Fumble 1"), (9, "Normal 15"), (10, "Critical 30")])
def test_both_dice_show_their_faces_and_meanings(shown, face, meaning):
    panels = facts(shown("two-dice", f"rolls.damage.1={face}"), 2)
    assert (panels["hit"].face, [band[:3] for band in panels["hit"].bands]) == (
        10,
        [(1, 10, "Hit"), (11, 20, "Miss")],
    )
    die = panels["die"]
    assert [band.meaning for band in die.bands if band.low <= die.face <= band.high] == [meaning]


def test_a_die_is_not_shown_before_it_is_thrown(shown):
    slides = shown("two-dice")
    slides.jump_to(0)
    slides.play_to_next()
    seen = []
    while slides.held is None:
        seen.append(next(panel for panel in slides.picture.panels() if panel.name == "hit").key[1])
        slides.update(0.1)
    thrown = [since for since in seen if since is not None]
    assert seen[0] is None and thrown == sorted(thrown) and len(set(thrown)) > 3


def test_a_tie_shows_both_throws_in_the_order_that_they_gave(shown):
    rollers = facts(shown("who-goes-first"), 2)["dice"]
    faces = [(who.id, [face for _, face in dice]) for who, dice in rollers]
    assert faces == [("nenne", [15]), ("rime", [8, 17]), ("oro", [8, 4])]


def test_an_attack_shows_its_flags_and_lights_those_that_are_named(shown):
    panels = facts(shown("power-or-speed"), 0)
    assert [card.attack.flags for card in panels.values()] == [("power", "power"), ("speed", "speed")]
    assert facts(shown("morale"), 4)["attack"].lit == {"quip"}


def test_an_improvised_attack_is_found_though_it_is_on_no_sheet(shown):
    panels = facts(shown("free-attacks"), 1)
    assert (panels["attack"].attack.tier, panels["attack"].attack.level) == ("free", 7)
    assert [term.value for term in panels["bars"].terms] == [24, -3]


def test_each_way_into_a_finisher_is_lit_beside_its_users_morale(shown):
    slides = shown("three-ways-into-a-finisher")
    ways = [(each["ways"], each["bars"][0].value) for each in (facts(slides, at) for at in (1, 3, 4))]
    assert ways == [(("triumph", 60), 80), (("answer", 60), -7), (("desperation", 60), -80)]


def test_a_repeated_reaction_shows_its_worth(shown):
    slides = shown("same-again")
    assert [facts(slides, at)["reaction"].event.strength for at in range(3)] == [100, 65, 35]


def test_damage_is_built_up_a_factor_a_caption(shown):
    slides = shown("damage-step-by-step")
    chains = [facts(slides, at)["chain"] for at in range(4)]
    assert [chain.links[chain.reached - 1].value for chain in chains] == [20, 30, 27, 40]


def test_the_turns_that_the_clock_foretells_are_those_taken(shown):
    slides = shown("four-base-avs")
    first, last = (facts(slides, at)["order"].lanes for at in (0, len(slides.steps) - 1))
    assert [lane.base_av for lane in first] == [38, 50, 67, 100]
    for before, after in zip(first, last, strict=True):
        assert after.taken[: len(before.coming)] == before.coming


def test_a_delay_shows_where_the_turn_was(shown):
    lane = facts(shown("a-turn-put-off"), 1)["order"].lanes[1]
    assert (lane.moved_from, lane.coming[0]) == (93, 148)


def test_a_reposition_puts_off_the_turn_under_way(shown):
    lane = facts(shown("rows-on-the-clock"), 2)["order"].lanes[0]
    assert (lane.taken, lane.moved_from, lane.coming[0]) == ((41,), 78, 100)


def test_a_fallen_units_turns_are_struck_out(shown):
    slides = shown("leaving-and-joining")
    assert [lane.who.id for lane in facts(slides, 1)["order"].lanes if lane.has_fallen] == ["moth"]
    assert "moth" not in [lane.who.id for lane in facts(slides, 2)["order"].lanes]


def test_a_users_demo_needs_no_point_for_its_panels(shown, tmp_path):
    text = """kind = "demo"
rules = "finisher"
initiative = "listed"
rolls = { hit = [100] }
unit = [
    { id = "ann", side = "player", script = ["Improvise level 2 quip at bo react dodge"] },
    { id = "bo", side = "enemy" },
]
"""
    slides = shown(demo(tmp_path, text + caption("reacted") + caption("aimed") + caption("morale-changed")))
    assert [list(facts(slides, at)) for at in range(3)] == [
        ["attack", "reaction"],
        ["attack", "hit"],
        ["bars"],
    ]


@pytest.mark.parametrize("name", ["even-highroll", "even-finisher", "late-arrival"])
def test_a_caption_on_any_kind_of_event_is_drawn_with_no_word_cut_short(small, monkeypatch, name):
    scenario = load_scenario(name)
    with Battle(scenario, 1) as battle:
        answers = play(battle, "easy", "easy").answers
    branch = Branch(scenario, 1)
    branch.play_these(answers)
    fitted, cut, names = fonts.fitted, [], set()

    def fit(text, *rest):
        found = fitted(text, *rest)
        cut.extend([text] * (found[0] != text))
        return found

    monkeypatch.setattr(fonts, "fitted", fit)
    turns = take_of(branch).steps
    kinds = {(type(e), getattr(e, "purpose", "")): (n, e) for n, e in enumerate(branch.events, 1)}
    steps = [
        turns[0]._replace(position=position, event=event, points=points, is_summary=False)
        for position, event in ((0, None), *kinds.values(), (len(branch.events), None))
        for points in (("signature",), tuple(scenario.names))
    ]
    for step in (*steps, turns[0], turns[-1]):
        for panel in (cause.panel(9) for cause in CAUSES[scenario.rules](Moment(branch, [step], 0))):
            canvas = Canvas(pygame.Surface([round(side * 0.6) for side in panel.size]), 0.6)
            panel.paint(canvas)
            names.add(panel.name)
    assert len(names) >= 4 and not cut
