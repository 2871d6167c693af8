"""Picks, talents, what the screens say that things do, and the map."""

import pytest

from game.campaign.model import state
from game.campaign.run.fight_start import muster, staged
from game.campaign.run.journey import start
from game.campaign.saves.slots import Slot
from game.progress.keys import lesson_keys
from game.ui.screens.campaign import briefing, words
from game.ui.screens.campaign.effects import Line, effects_of, effects_of_perk
from game.ui.screens.campaign.router import CampaignRouter
from game.ui.screens.campaign.slots import resume_run
from game.ui.screens.campaign.takers import combinations
from tests.support.campaigns import begin, do, enter, fight, find, gain, steps, tiny, wound
from tests.support.lettering import SIZES, faults, lay_out, without_pixels

TALENTS = """
[[class.knight.talents]]
level = 3
options = [{ name = "Edge", might = 2, tags = ["cuts"] }, { name = "Hide", guard = 2 }]
"""
ROW_PATH = """
ordeal.thirst = { name = "Thirst", healing = 50 }
path.rows = { name = "Rows", exp = 300, act = [{ floors = [["line"], ["camp"], ["line"]] }] }
"""


def reopened(window, journey):
    """On its screen, by way of a save."""
    Slot(1).erase()
    Slot(1).save(journey)
    resume_run(window.app, Slot(1).path.name)
    window.frames(2, 0.3)
    return window.scene.journey


def lettering(window, journey):
    with without_pixels():
        CampaignRouter(window.app, journey, Slot(1)).show()
        marks = lay_out(window, SIZES[0])
    assert not faults(marks, 1)
    return [mark.text for mark in marks if mark.text]


def picking(window):
    journey = begin()
    journey.run.steps.insert(0, state.Pick(["anvil", "mail", "hat"], 20))
    return reopened(window, journey)


def effects(journey, option):
    return effects_of(journey, next(each for each in journey.options() if each.id == option))


def test_one_click_on_a_hero_takes_a_picked_thing(small):
    picking(small)
    small.click("give:hat:1")
    saved = Slot(1).load().journey
    assert (saved.run.heroes[1].gifts, steps(saved)) == (["hat"], ["Crossroads"])


def test_a_pick_can_be_looked_into_put_back_and_taken_by_keys_alone(small):
    journey = picking(small)
    small.press("down", "right", "return")
    assert journey.step == state.Find("mail", is_offered=True)
    journey = reopened(small, journey)
    small.press("backspace")
    small.frames(seconds=0.3)
    small.press("down", "down", "return")
    assert ([hero.weapon for hero in journey.run.heroes], steps(journey)) == (
        ["anvil", "stick"],
        ["Crossroads"],
    )


def test_each_hero_chooses_a_talent_in_turn_and_a_double_click_chooses_once(small):
    gain(journey := begin(TALENTS), 20)
    journey = reopened(small, journey)
    small.click("talent:0:0", "talent:0:1")
    small.frames(seconds=0.3)
    small.click("talent:1:1")
    assert [hero.talents for hero in journey.run.heroes] == [{0: 0}, {0: 1}]
    assert combinations(journey, ["cuts"]) == "Combines with Edge"
    assert combinations(journey, ["fire"]) == combinations(journey, ["cuts"], replaced=["Edge"]) == ""


def test_a_weapons_effects_come_from_its_keys_in_each_rule_set():
    find(journey := begin(), "anvil")
    found = effects(journey, "equip:0")
    assert (found.replaces, found.figures) == (["Stick"], "Might +2, Weight +6")
    told = {
        rules: " | ".join(f"{line.name} {line.text}" for line in lines)
        for rules, lines in found.by_rules.items()
    }
    assert "10 Red → 20 Red" in told["zobo"] and "Anvil 20" in told["rows"]
    assert found.by_rules["tempo"] == [Line("", "Attack +2, Speed −9")]
    assert journey.run.heroes[0].weapon == "stick"


def test_a_card_explains_the_statuses_and_the_glossarys_words_that_it_uses(small):
    journey = begin("""
glossary = { Spark = "They add up.", Soot = "Unused." }
[gift.flint]
name = "Flint"
slot = "neck"
[gift.flint.sheet.zobo.passives.flint]
text = "Leaves the target burning, and adds 2 Sparks."
when = "hit"
effects = [{ do = "status", status = "burning" }]
""")
    journey.run.steps.insert(0, state.Pick(["flint"], 20))
    shown = " ".join(lettering(small, journey))
    assert "Burning: Takes 3 Red as each turn ends." in shown and "Spark: They add up." in shown
    assert "Soot" not in shown and "Exposed" not in shown


def test_a_status_that_differs_between_rule_sets_is_explained_for_each(small):
    journey = begin("""
[gift.flint]
name = "Flint"
slot = "neck"
sheet.zobo.attacks.spark = { damage = 1, effects = [{ do = "status", status = "burning" }] }
sheet.rows.abilities = [{ id = "spark", effects = [{ do = "status", status = "burning" }] }]
""")
    journey.run.steps.insert(0, state.Pick(["flint"], 20))
    shown = " ".join(lettering(small, journey))
    assert "Burning in Season Zobo: Takes 3 Red" in shown and "Burning in SEED: Takes 4" in shown


def test_a_toll_is_told_without_the_conditions_that_any_revival_cures():
    journey = begin(conditions=["limp"])
    journey.run.steps.insert(0, state.Revival(0, ["red"], "hound", "Fell"))
    assert effects(journey, "toll:scar:0")[:2] == ("Fortitude +10", [])
    assert "×0.2 from some foes" in effects(journey, "toll:houndproof:0").by_rules["zobo"][0].text


def test_the_sheet_tells_what_a_thing_adds_in_the_rule_sets_of_the_path_alone(small):
    journey = start(tiny(ROW_PATH), 0)
    do(journey, "onward")
    journey.run.heroes[0].worn = {"head-1": "hat"}
    assert effects_of_perk(journey, 0, journey.file.gift["hat"]).by_rules == {"rows": [Line("", "HP +10")]}
    reopened(small, journey)
    small.click("hero:0", "worn:head-1")
    assert "HP\N{NO-BREAK SPACE}+10" in [passage.text for passage in small.scene._passages]


def test_a_path_of_rows_shows_the_hp_of_its_fights_and_its_own_exp_and_healing():
    journey = start(tiny(ROW_PATH), 0, ordeals=["thirst"])
    do(journey, "onward")
    wound(journey, hp=37)
    assert briefing.spoils_words(journey, "grid").endswith("15 EXP")
    assert words.gains(journey, journey.file.rest["camp"].choices[0].then).startswith("25% healing and ")
    assert enter(journey, "line")["unit"][0]["start"]["hp"] == journey.bars(0).value("hp") == 37


@pytest.mark.parametrize("mix", ["[]", '["sanity"]'])
def test_the_muster_shows_the_bars_that_the_fight_will_have(window, mix):
    journey = begin(f"fight.line.mix = {mix}")
    wound(journey, hp=25, sp=20)
    journey.run.steps.insert(0, muster(journey, "line"))
    shown = lettering(window, journey)
    assert "50/100" in shown and any("25/50 is 50/100 here" in text for text in shown)
    assert any("SP carries" in text for text in shown) == ("sanity" in mix)
    assert enter(journey)["unit"][0]["start"]["hp"] == 50


def test_a_briefing_has_the_bonus_and_its_pay_and_the_lanterns_the_deaths_owed(window):
    journey = begin("fight.grid.bonus = [{ id = 'quick', by_turn = 3 }]\nhouse.deaths_a_lantern = 3")
    journey.run.deaths_owed = 2
    do(journey, "go:0")
    shown = lettering(window, journey)
    assert "2/3" in shown and "Bonus: " in " ".join(shown) and "It earns 10 gold" in " ".join(shown)


@pytest.mark.parametrize(("is_old", "word"), [(False, "LOST"), (True, "FOUGHT")])
def test_a_lost_fight_is_not_marked_as_won(window, is_old, word):
    journey = begin()
    do(journey, "go:0")
    fight(journey)
    do(journey, "onward")
    if is_old:
        journey.run.fought.clear()
    shown = lettering(window, journey)
    assert word in shown and "WON" not in shown


@pytest.mark.parametrize(("floors", "lanes"), [(3, 1), (10, 4)])
def test_a_map_of_any_size_fits(window, floors, lanes):
    floor = ["king", "cell", "well", "stall"][:lanes]
    assert "BOSS" in lettering(
        window,
        begin(f'act = [{{ title = "Deep", floors = {[floor] * floors}, wares = ["hat", "mail", "tonic"] }}]'),
    )


def test_a_guide_is_promised_only_until_its_lessons_are_learnt(small):
    journey, promise = begin(), "A guide will help with these rules"
    do(journey, "go:0")
    assert promise in lettering(small, journey)
    (lesson,) = lesson_keys(staged(journey, journey.step))
    small.app.progress.change(lambda progress: progress.learn(lesson))
    assert promise not in lettering(small, journey)
