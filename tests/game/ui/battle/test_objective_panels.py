"""A fight's objectives in the header, on their page, as it opens and as it ends."""

import pytest

from game.ui.battle.scene.result import ResultScene
from game.ui.battle.shared.objectives import goal_items
from game.ui.battle.zobo.panels.wording import unless_said
from game.ui.screens.shared import poster
from tests.support import lettering
from tests.support.fights import effect, hero, monster, scenario, weapon

ROOM = "..... ..... ....."
ADA, OGRE = hero("ada", (0, 0)), monster("ogre", (4, 2), *[""] * 9)
TOLL = "Still to come\nToll (this turn)\nBells +2"


def goals_shown(window):
    return [target.tip for target in window.scene.targets if target.id.startswith("goal:")]


def page(window):
    return [f"{passage.lead}|{passage.text}" for passage in window.scene._passages]


def pass_turn(window):
    window.press("x", "return")
    # It asks first if one of the party is shown to fall.
    if window.has("anyway"):
        window.click("anyway")
    window.wait()


def test_a_fight_with_no_goals_has_no_strip_and_no_briefing(small):
    small.fight(scenario(ROOM, ADA, OGRE))
    assert not small.view.layout.objectives and not small.has("objectives")
    assert not small.battle_scene.briefing.rows


def test_the_strip_and_the_page_follow_the_fight(small):
    wave = {
        "name": "Wave",
        "if": {"after_turn": 1},
        "effects": [effect("damage", 2, color="red", on="heroes")],
    }
    toll = {"name": "Toll", "every": 1, "effects": [effect("count", 2, name="bells")]}
    keys = {"win": [{"after_turn": 3}], "trigger": [wave, toll], "options": {"stack": 2, "tells": "none"}}
    small.fight(scenario(ROOM, ADA, OGRE, **keys))
    assert small.battle_scene.briefing.rows == (("win", True, "Last 3 turns"),)
    small.press("j")
    assert not small.battle_scene.briefing.rows
    assert {
        "Wave|When turn 1 has ended: 2 Red (the heroes)",
        "Toll|Every turn: Bells +2",
        "Stack|How many heroes may share a square: 2",
        "Tells|Every attack is hidden",
    } <= set(page(small))
    small.press("j")
    pass_turn(small)
    assert goals_shown(small) == ["To win\nLast 3 turns (1/3)", TOLL, "Counter\nBells (2)"]
    small.click("goal:0")
    assert "1/3|Last 3 turns" in page(small) and not any(line.startswith("Wave") for line in page(small))
    small.press("escape")
    small.battle_scene.replay.retry_turn()
    small.wait()
    assert goals_shown(small)[:2] == [
        "To win\nLast 3 turns (0/3)",
        "Still to come\nWave (this turn)\n2 Red (the heroes)",
    ]


def test_a_timed_trigger_counts_down_in_the_strip_unless_the_board_shows_it(small):
    quake = {"if": {"after_turn": 2}, "effects": [effect("damage", 2, color="red", on="heroes")]}
    flood = {"if": {"after_turn": 1}, "effects": [effect("tile", tile="water", zone="pit")]}
    small.fight(scenario(ROOM, ADA, OGRE, trigger=[quake, flood], zone={"pit": {"at": [2, 1]}}))
    assert goals_shown(small)[1:] == ["Still to come\n2 Red (the heroes) (next turn)"]


def test_escape_puts_the_opening_card_away_and_does_not_pause(small):
    small.fight(scenario(ROOM, ADA, OGRE, win=[{"after_turn": 3}])).press("escape")
    assert small.scene is small.battle_scene and not small.battle_scene.briefing.rows


def test_no_tell_is_left_on_the_board_once_the_fight_is_over(small):
    ogre = monster("ogre", (1, 0), "Delay, Attack Left", hp=1, weapon=weapon(tell=True))
    small.fight(scenario(ROOM, ADA, ogre))
    assert small.view.mode.tells()
    small.press("f", "f", "return")
    small.wait()
    assert small.battle_scene.battle.result and not small.view.mode.tells()


@pytest.mark.parametrize(
    ("text", "is_added"),
    [
        ("", True),
        ("It stings.", True),
        ("Deals 5 within two squares.", True),
        ("Deals 15 within two squares.", False),
    ],
)
def test_facts_follow_an_authors_text_only_if_they_add_a_number(text, is_added):
    assert bool(unless_said(text, "15 Red (everyone within 2), pushes 1")) == is_added


def test_a_click_puts_the_briefing_away_and_gives_no_order(small):
    small.fight(
        scenario(
            ROOM,
            ADA,
            OGRE,
            win=[{"after_turn": 3}],
            lose=[{"after_turn": 5}] * 2,
            bonus=[{"id": "b", "by_turn": 2}],
        )
    )
    assert not small.target("briefing").rect.colliderect(small.view.board.camera.tile((2, 0)))
    small.click("briefing")
    assert not small.battle_scene.briefing.rows and small.orders() == ""


def test_a_bonus_that_can_no_longer_be_met_is_struck_out(small):
    bonuses = [{"id": "quick", "by_turn": 1}, {"id": "safe", "standing": ["pil"]}]
    doom = {"if": {"after_turn": 1}, "effects": [effect("kill", units=["pil"])]}
    small.fight(scenario(ROOM, ADA, hero("pil", (0, 1), npc=True), OGRE, bonus=bonuses, trigger=[doom]))

    def struck():
        picture = small.view.mode.stage.observation
        return [item.is_out_of_reach for item in goal_items(picture.objectives, picture.progress)]

    assert struck() == [False, False, False]
    pass_turn(small)
    assert struck() == [False, True, True]


def test_a_limit_that_a_cleared_room_lifts_counts_the_turn_in_hand(small):
    small.fight(scenario(ROOM, ADA, OGRE, lose=[{"after_turn": 8, "cleared": False}]))
    assert goals_shown(small)[1].endswith("(1/8)")


def test_the_way_to_win_is_not_cut_short_to_fit_in_lesser_goals():
    text = "Beat the Registrar, and get two to the Issue Desk"
    keys = {
        "win": [{"text": text, "fallen": ["ogre"], "after_turn": 2}, {"cleared": True}],
        "lose": [{"after_turn": 5}],
        "bonus": [{"id": "box", "text": "Break open the strongbox", "by_turn": 3}],
    }
    with lettering.without_pixels():
        window = lettering.opened(lambda window: window.fight(scenario(ROOM, ADA, OGRE, **keys)))
        try:
            assert not lettering.faults(lettering.lay_out(window, (1280, 720)), 1)
            assert text in goals_shown(window)[0] and "strongbox" in window.target("objectives").tip
        finally:
            window.app.shut()


def test_thirty_long_goals_fit_from_the_briefing_to_the_result():
    def goals(kind, **keys):
        return [{"text": f"{kind} {n}: {'a long text ' * 5}", **keys} for n in range(10)]

    bonuses = [{**goal, "id": f"b{n}"} for n, goal in enumerate(goals("Bonus", by_turn=5))]
    keys = {"win": goals("Win", after_turn=1), "lose": goals("Lose", after_turn=9), "bonus": bonuses}

    def faults():
        found = lettering.faults(lettering.lay_out(window, (1280, 720)), 1)
        return [fault for fault in found if fault[0] != "cut short"]

    with lettering.without_pixels():
        window = lettering.opened(lambda window: window.fight(scenario(ROOM, ADA, OGRE, **keys)))
        try:
            assert window.battle_scene.briefing.rows and not faults()
            shown, strip = goals_shown(window), window.view.layout.objectives
            assert {tip.partition("\n")[0] for tip in shown} == {"To win", "You lose if"}
            assert window.target("objectives").rect.right <= strip.right + 1
            assert window.target("objectives").tip.count("\n") == 30 - len(shown)
            pass_turn(window)
            assert len(window.scene.verdict.bonuses) == 10 and not faults()
            assert all(window.app.canvas.rect.contains(target.rect) for target in window.scene.targets)
        finally:
            window.app.shut()


MET, TURN = "The heroes' objective is met", {"after_turn": 1}
BLAST = {"if": TURN, "effects": [effect("kill", on="heroes")]}


@pytest.mark.parametrize(
    ("keys", "headline", "reasons"),
    [
        ({"win": [TURN]}, "VICTORY", [(MET, "Last 1 turn")]),
        ({"lose": [TURN]}, "DEFEAT", [("The heroes have lost", "Turn 1 has ended")]),
        (
            {"win": [TURN], "lose": [TURN]},
            "DRAW",
            [(MET, "Last 1 turn"), ("But at the same moment", "Turn 1 has ended")],
        ),
        (
            {"win": [{"after_turn": 5}], "trigger": [BLAST]},
            "DEFEAT",
            [("The heroes have lost", "No hero can fight on")],
        ),
        ({"win": [{"after_turn": 5}], "max_rounds": 1}, "DRAW", [("No objective was met", "Time ran out")]),
    ],
)
def test_the_result_says_what_ended_the_fight(small, keys, headline, reasons):
    pass_turn(small.fight(scenario(ROOM, ADA, OGRE, **keys)))
    assert isinstance(small.scene, ResultScene) and small.scene.headline == headline
    assert [(reason.label, reason.text) for reason in small.scene.verdict.reasons] == reasons


def test_the_result_lists_bonuses_met_and_missed(small):
    bonuses = [{"id": "quick", "by_turn": 1}, {"id": "slow", "after_turn": 4}]
    units = hero("ada", (0, 0), weapon=weapon(damage=100)), monster("ogre", (1, 0), "")
    small.fight(scenario(ROOM, *units, bonus=bonuses)).press("shift+d", "return")
    verdict = small.wait().scene.verdict
    assert [reason.text for reason in verdict.reasons] == ["Defeat every enemy"]
    assert [(each.label, each.text) for each in verdict.bonuses] == [
        ("Bonus", "Finish by turn 1"),
        ("Missed", "Last 4 turns"),
    ]


def test_the_picker_words_the_goals_and_counts_only_those_who_fight():
    others = hero("pil", (0, 1), npc=True), {"id": "keg", "side": "neutral", "hp": 4, "at": [2, 2]}
    fight = scenario(ROOM, ADA, OGRE, *others, win=[{"after_turn": 3}], lose=[{"fallen": ["pil"]}])
    assert poster.objective(fight) == "Last 3 turns · Lost if: Pil falls"
    assert poster.facts(fight) == "1 against 1"


@pytest.mark.parametrize("in_lab", [False, True])
def test_a_chip_is_whole_or_left_to_the_list(small, in_lab):
    texts = ["Break open the strongbox in the vault", "Put out every lamp along the north gallery", "Hurry"]
    bonuses = [{"id": f"b{n}", "text": text, "by_turn": 3} for n, text in enumerate(texts)]
    win = [{"text": "Hold the bridge until the bells ring", "after_turn": 3}]
    small.fight(scenario(ROOM, ADA, OGRE, win=win, bonus=bonuses), in_lab=in_lab)
    chips = [target for target in small.scene.targets if target.id.startswith("goal:")]
    assert [chip.id for chip in chips] == ["goal:0", "goal:1", "goal:3"]
    for chip, text in zip(chips, (win[0]["text"], texts[0], texts[2]), strict=True):
        assert chip.rect.width > small.app.canvas.measure(text, 13, "medium") + 32
    assert texts[1] in small.target("objectives").tip
