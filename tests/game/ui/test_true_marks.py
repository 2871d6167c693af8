"""What the board, the cards and the forecast say must agree with each other and with the rules."""

import pytest

from game.load.shelf import shipped_puzzle
from game.ui.battle.shared.objectives import goal_items
from game.ui.battle.zobo.panels.sheet import passages
from game.ui.battle.zobo.panels.worst_case import chip_text
from game.ui.battle.zobo.prediction.stakes import stakes_in
from systems.zobo.notation import parse
from tests.support.fights import effect, hero, monster, scenario, weapon

ROOM = "...... ...... ......"


def plan(window, units, tells="all", rows=ROOM, **orders):
    window.fight(scenario(rows, *units, options={"tells": tells}))
    for name, order in orders.items():
        window.drafts.selected = name
        window.drafts.set(parse(order))
    window.frames(3)
    return window.view.mode


def hatched(window, step):
    window.drafts.cursor = step
    window.frames(2)
    return {square for tell in window.view.mode.falling() for square in tell.squares}


def chip(window, name):
    return chip_text(stakes_in(window.drafts.observation, window.drafts.preview)[name], mind=False)


def rat(at, script, name="rat", **keys):
    return monster(name, at, script, **{"weapon": weapon(damage=10), **keys})


def test_the_hatching_follows_a_shoved_monster(window):
    ann = hero("ann", (1, 1), weapon=weapon(effects=[effect("push", 1)]))
    units = [ann, hero("bob", (2, 0)), hero("cat", (3, 0)), rat((2, 1), "Delay, Attack Up")]
    plan(window, units, ann="Attack Right")
    assert hatched(window, 2) == {(3, 0)}
    assert (chip(window, "bob"), chip(window, "cat")) == ("safe", "worst −10")


def test_a_tell_after_the_turns_end_is_not_hatched_and_its_hero_is_not_called_safe(window):
    mode = plan(window, [hero("ann", (1, 1)), hero("bob", (5, 2)), rat((2, 1), "Delay, Attack Left")])
    assert (chip(window, "ann"), chip(window, "bob")) == ("in a tell", "safe")
    assert (mode.focus().gap, mode.focus().ends, hatched(window, 2)) == (1, True, set())
    window.drafts.set(parse("Attack Right"))
    window.frames(3)
    assert hatched(window, 2) == {(1, 1)} and chip(window, "ann") == "worst −10"


def test_a_sum_that_others_blows_fall_within_says_so(window):
    units = [hero("ann", (1, 1)), hero("bob", (3, 1)), rat((2, 1), "Delay", hp=200)]
    mode = plan(window, units, ann="Attack Right, Attack Right")
    assert "others" not in mode.note.bars
    mode = plan(window, units, bob="Attack Left, Attack Left", ann="Attack Right, Attack Right")
    assert mode.note.bars.endswith("with the others")


def test_a_shove_into_a_pit_leads_with_the_fall(window):
    ann = hero("ann", (0, 0), weapon=weapon(damage=1, effects=[effect("push", 1)]))
    units = [ann, rat((1, 0), "Delay"), rat((5, 0), "Delay", "far")]
    assert plan(window, units, rows=".._...", ann="Attack Right").note.title.endswith("Rat falls")


def test_a_lane_names_sp_and_a_tells_figure_does_not_follow_the_selection(window):
    moth = rat((2, 1), "Attack Left", weapon=weapon(damage=10, color="white"))
    mode, labels = plan(window, [hero("ann", (1, 1)), hero("bob", (5, 2)), moth]), set()
    for name in ("ann", "bob"):
        window.click(f"unit:{name}")
        labels.add(mode.lanes()[-1].chips[1].tip)
    assert len(labels) == 1 and "Ann would take 10" in labels.pop()
    assert mode.lanes()[0].losses[1] == ("−10 SP", True)


@pytest.mark.parametrize(
    ("tells", "hidden", "told"), [("all", "Nothing is", "told"), ("some", "Hidden", "no tell")]
)
def test_the_words_follow_what_the_fight_tells(window, tells, hidden, told):
    mode = plan(window, [hero("ann", (0, 0)), rat((5, 2), "Move Left")], tells, ann="Move Down")
    assert hidden in mode.note.text
    sheet = passages(window.drafts.observation.units["rat"], 1, tells=tells)
    assert any(passage.text.endswith(f"; {told})") for passage in sheet)


def test_may_die_is_kept_for_what_one_monster_could_do(window):
    gang = [rat((1, 0), "Delay", actions=3), rat((0, 1), "Delay", "mouse", actions=3)]
    plan(window, [hero("ann", (0, 0), fortitude=40), *gang], "some")
    assert window.drafts.preview.danger.risks["ann"].may_die and chip(window, "ann").startswith("worst")
    plan(window, [hero("ann", (0, 0), fortitude=30), *gang], "some")
    assert chip(window, "ann") == "may die"


def test_a_puzzle_does_not_open_as_lost(window):
    picture = window.fight(shipped_puzzle(0)).drafts.observation
    assert window.view.mode.note.title == "If you do nothing"
    loss = next(item for item in goal_items(picture.objectives, picture.progress) if item.kind == "lose")
    assert (loss.label, loss.progress) == ("Lost if: Tamsin is hurt", "")


def test_a_late_enter_does_not_leave_the_result(window):
    plan(window, [hero("ann", (1, 1)), rat((2, 1), "Attack Left", weapon=weapon(damage=99))])
    window.press("return", "y")
    result = window.wait().scene
    window.frames(3, 1)
    window.press("return")
    assert window.scene is result
    window.press("return")
    assert window.scene is not result
