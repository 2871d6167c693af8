"""The screens of High Roll, Finisher and Tempo, worked through posted events."""

from random import Random

import pytest

from game.api import Battle, load_scenario, play
from game.load.scenario import load_document
from game.load.shelf import numbers_under, shipped_fight
from game.match import answer_with, bots_for
from game.ui.battle.finisher.stage import FinisherStage
from game.ui.battle.highroll.stage import HighRollStage
from game.ui.battle.scene.dice_table import DiceTable
from game.ui.battle.scene.result import ResultScene
from game.ui.battle.tempo.stage import TempoStage
from game.ui.kit.page import Page
from game.ui.screens.title.screen import TitleScene

STAGES = {"highroll": HighRollStage, "finisher": FinisherStage, "tempo": TempoStage}
STRIKE = {"id": "strike", "power": 40}
BLAST = {"id": "blast", "tier": "finisher", "level": 8, "threshold": 50}


@pytest.fixture
def window(small):
    return small


def bout(rules, hero, *foes, **top):
    units = [{"id": "ann", "side": "player", **hero}]
    units += [{"id": f"foe{n}", "side": "enemy", **foe} for n, foe in enumerate(foes)]
    return load_document({"rules": rules, "initiative": "listed", **top, "unit": units}, "bout", "bout")


def given(window):
    return [answer.order for answer in window.battle_scene.battle.answers if answer.side == "player"]


@pytest.mark.parametrize("rules", STAGES)
def test_the_first_fight_is_won_from_the_title_by_posted_input(window, monkeypatch, rules):
    first = shipped_fight(numbers_under(rules)[0])
    seed = next(seed for seed in range(20) if play(Battle(first, seed)).winner == "player")
    monkeypatch.setattr("secrets.randbelow", lambda _: seed)
    window.show(TitleScene(window.app))
    window.click("choose", f"rules:{rules}", "start")
    while not isinstance(window.wait().scene, ResultScene):
        window.click("auto", "skip")
    assert (window.battle_scene.fight.scenario.rules, window.scene.winner) == (rules, "player")


def seen(ring):
    def of(unit):
        statuses = sorted((a.status.id, a.turns) for a in unit.passives.statuses)
        more = [getattr(unit, name, None) for name in ("mana", "morale", "guard")] * unit.standing
        return unit.health.hp, unit.presence.state, statuses, more

    return {name: of(unit) for name, unit in ring.units.items()}, ring.markers.order, ring.markers.waits


@pytest.mark.parametrize("rules", STAGES)
def test_events_alone_bring_the_stage_to_the_rules_own_picture(rules):
    for seed in range(3):
        battle = Battle(load_scenario(f"even-{rules}"), seed, advance=False)
        stage, shown = STAGES[rules](battle.observe(None)), 0
        bots = bots_for(battle, "random", "normal")
        battle.advance()
        while battle.pending:
            for cue in stage.choreograph(battle.events[shown:]).cues:
                stage.apply(cue.time, cue.event)
            shown = len(battle.events)
            assert seen(stage.state) == seen(battle.observe(None))
            answer_with(battle, bots)


@pytest.mark.parametrize("rules", STAGES)
def test_no_key_or_click_breaks_a_fight_between_two_people(small, rules):
    rng = Random(1)
    window = small.fight(load_scenario(f"even-{rules}"), enemy="human")
    keys = ["up", "down", "left", "right", "return", "return", "space", "1", "2", "4", "5", "b", "i"]
    for _ in range(60):
        if window.scene is not window.battle_scene:
            window.press(rng.choice(["return", "escape"]))
        elif not window.battle_scene.asking:
            window.press("return")
            window.wait()
        elif rng.random() < 0.5:
            window.press(rng.choice(keys))
        else:
            window.click_at(rng.choice([t for t in window.scene.targets if t.id != "menu"]).rect.center)
    assert len({answer.side for answer in window.battle_scene.battle.answers}) == 2


def test_a_duel_needs_no_aiming_and_a_team_fight_does(window):
    window.fight(bout("highroll", {}, {})).press("return")
    assert given(window) == ["Attack at foe0"]
    window.fight(bout("highroll", {}, {}, {})).press("return", "right", "return")
    assert given(window) == ["Attack at foe1"]


def test_a_unit_with_nothing_to_use_can_still_pass(window):
    window.fight(bout("tempo", {}, {})).press("return")
    assert given(window) == ["Skip"]


def test_chips_choose_a_spell_or_an_unarmed_blow(window):
    hero = {"spells": ["fire", "ice"], "weapon": {"name": "Axe", "pa": 5}, "hp": 900}
    window.fight(bout("highroll", hero, {"hp": 900})).click("way:1:1")
    window.wait().press("right", "return")
    window.wait().press("s")
    assert given(window) == ["Cast ice at foe0", "Attack at foe0 unarmed", "Skip"]


def test_a_locked_ability_says_when_it_unlocks(window):
    window.fight(bout("highroll", {"race": "karada", "level": 1, "spells": []}, {})).click("entry:2")
    assert (window.scene.toast_text, given(window)) == ("Unlocks at level 50", [])


def test_the_tray_says_what_each_face_means_and_shows_the_dice_that_fell(window):
    fight = bout("highroll", {"pa": 20, "skills": ["accuracy-1"]}, {}, rolls={"hit": [11], "damage": [10]})
    meanings = [[band[:3] for band in die.reading.bands] for die in window.fight(fight).view.screen.dice]
    assert meanings == [
        [(1, 11, "Hit"), (12, 20, "Miss")],
        [(1, 1, "Fumble 1"), (2, 9, "Normal 10"), (10, 10, "Critical 20")],
    ]
    window.press("return")
    while not window.view.stage.blows:
        window.frames(seconds=0.1)
    assert [die.face for die in window.view.stage.dice] == [11, 10]


@pytest.mark.parametrize(
    ("rules", "hero", "faces", "lost"),
    [
        ("highroll", {"pa": 20}, ["3", "10"], 20),
        ("tempo", {"moves": [STRIKE], "level": 20, "attack": 10}, ["5", "2", "100"], 10),
    ],
)
def test_table_mode_does_the_arithmetic_of_typed_dice(window, rules, hero, faces, lost):
    foe = {"hp": 50} | ({"defense": 10} if rules == "tempo" else {})
    window.fight(bout(rules, hero, foe), typed_dice=True, enemy="human").press("return")
    for face in faces:
        assert isinstance(window.wait().scene, DiceTable)
        window.press(*face, "return")
    assert window.wait().view.stage.state.units["foe0"].health.hp == 50 - lost


def test_the_timeline_is_sorted_again_as_the_pointer_crosses_a_style(window):
    fight = bout("tempo", {"moves": [STRIKE], "base_av": 60}, {"base_av": 115}, initiative="action-value")
    window.fight(fight)

    def next_turns(chip):
        window.point_at(window.target(chip).rect.center)
        return [tile.slot.unit for tile in window.view.screen.timeline.tiles.values() if tile.slot.unit][1:3]

    assert next_turns("way:0:1") == ["foe0", "ann"]
    assert next_turns("way:0:0") == ["ann", "foe0"]
    window.click("way:0:2")
    assert given(window) == ["Use strike at foe0 strong"]


def test_the_builder_improvises_only_what_is_legal(window):
    window.fight(bout("finisher", {"mana": 12}, {})).press("b")
    window.click("flag:power", "flag:quip", "use")
    assert "keeps to its allotment" in window.scene.toast_text
    window.click("slot:0", "level:7")
    window.press("return")
    assert "Mana" in window.scene.toast_text
    window.click("level:5", "type:magical", "reach:ranged", "use")
    assert given(window) == ["Improvise level 5 quip magical ranged at foe0"]


def test_the_defender_picks_a_reaction_and_sees_what_it_would_do(window):
    window.fight(bout("finisher", {}, {"attacks": [{"id": "jab", "level": 3}]}), enemy="human").press("s")
    window.wait().press("1")
    accepted = window.wait().view.screen.forecasts["ann"]
    window.press("down")
    assert window.view.screen.forecasts["ann"].chance < accepted.chance
    window.press("down")
    assert window.view.screen.forecasts["ann"].low[0] < accepted.low[0]
    window.click("entry:4")
    assert "needs an ally" in window.scene.toast_text.lower()
    window.click("entry:2")
    assert given(window) == ["Skip", "Brace"]


def test_a_reaction_is_counted_once_while_it_plays(window):
    window.fight(bout("finisher", {}, {"attacks": [{"id": "jab", "level": 3}]}), enemy="human").press("s")
    window.wait().press("1")
    window.wait().click("entry:2")
    window.frames(5)
    assert (
        window.view.stage.state.units["ann"].guard
        == window.battle_scene.battle.observe(None).units["ann"].guard
    )


@pytest.mark.parametrize(("morale", "words"), [(49, "in 1 more"), (50, "TRIUMPH"), (-50, "DESPERATION")])
def test_the_meter_says_how_near_a_finisher_is(window, morale, words):
    stage = window.fight(bout("finisher", {"attacks": [BLAST], "start": {"morale": morale}}, {})).view.stage
    standing = stage.standing(stage.state.actor)
    assert (standing.thresholds, standing.ready) == ((50,), morale != 49)
    assert words in standing.words


def test_the_cut_in_can_be_skipped(window):
    window.fight(bout("finisher", {"attacks": [BLAST], "start": {"morale": 60}}, {})).press("1")
    window.frames(4)
    assert window.view.stage.cut_in
    assert window.view.stage.action is None
    window.press("escape")
    assert window.scene is window.battle_scene
    assert window.view.stage.action.name == "Blast"


@pytest.mark.parametrize("rules", STAGES)
def test_every_unit_has_a_sheet(window, rules):
    fight = load_scenario(f"even-{rules}")
    window.fight(fight).press("i")
    pictures = set()
    for _ in fight.units:
        assert isinstance(window.scene, Page)
        pictures.add(hash(window.pixels()))
        window.press("right")
    assert len(pictures) == len(fight.units)
