"""What the campaign's screens promise is what then happens."""

import pytest

from game.campaign.bot.choices import CampaignBot
from game.campaign.file.load import shipped_campaign
from game.campaign.model import state
from game.campaign.run.fight_start import muster
from game.campaign.run.journey import start
from game.campaign.saves.slots import Slot
from game.ui.screens.campaign.briefing import spoils_words, stakes
from tests.support.screens_campaign import SCREENS, at, journey_for


def test_a_class_brings_its_figure_until_one_is_picked_and_no_two_heroes_share_one(small):
    SCREENS["campaign-party"](small)
    party = small.scene.party
    small.click("calling:0:-1")
    assert (party[0].calling, party[0].figure, party[0].name) == ("scribe", "quill", "Quill")
    small.click("calling:1:+1")
    assert (party[1].calling, party[1].figure) == ("lamplighter", "nenne")
    small.click("figure:2:+1", "calling:2:+1")
    assert (party[2].calling, party[2].figure, party[3].figure) == ("gunner", "marit", "pell")


def test_descending_again_offers_the_same_party(small):
    def ending(journey):
        journey.run.heroes[0].name = "Ada"
        return state.Ending(won=False)

    at(ending)(small)
    small.click("again")
    assert small.scene.plan.party[0].name == "Ada"


def test_patching_up_does_what_its_tip_says_and_spends_no_item(small):
    SCREENS["campaign-boss"](small)
    journey, tip = small.scene.journey, small.target("patch-up").tip
    hp, items = journey.bars(1).value("hp"), [list(hero.items) for hero in journey.run.heroes]
    small.press("p")
    saved = Slot(1).load().journey
    assert f"Brannoc: HP {hp} → {saved.bars(1).value('hp')}" in tip
    assert [hero.items for hero in saved.run.heroes] == items
    assert not small.has("patch-up")


def test_a_find_tells_what_each_way_of_taking_it_changes_and_looking_changes_nothing(small):
    at(state.Find("bell-bronze"), grown=False)(small)
    journey = small.scene.journey
    assert "Red ×0.8 → ×0.6" in small.target("equip:0").tip
    assert "Red ×0.8 → ×0.7" in small.target("merge:0").tip
    assert (journey.run.heroes[0].suit_level, journey.run.gold) == (2, 0)
    small.click("merge:0")
    assert journey.run.heroes[0].resist["red"] == 0.7


def test_the_spoils_count_what_row_foes_carry():
    journey = start(shipped_campaign(), 1, "gentle")
    promised = spoils_words(journey, "bridge")
    journey.run.steps.insert(0, muster(journey, "bridge"))
    for _ in range(2):
        CampaignBot(journey).act()
    bonus = journey.file.act[0].bonus.gold
    gold, exp = journey.run.gold, journey.run.heroes[0].exp
    assert promised.endswith((f" {gold} gold and {exp} EXP", f" {gold - bonus} gold and {exp} EXP"))


def test_the_muster_warns_of_low_sp_only_where_it_counts(small):
    journey = journey_for(small)
    journey.run.heroes[0].shares["sp"] = 1

    def warns(stop):
        return any("low on SP" in text for _, _, text in stakes(journey, muster(journey, stop), [], False))

    assert warns("landing")
    assert not warns("bridge")


@pytest.mark.parametrize("is_anyone_dead", [False, True])
def test_the_spoils_screen_allows_healing_but_not_of_the_dead(small, is_anyone_dead):
    SCREENS["campaign-spoils"](small)
    small.scene.heroes[1].shares["hp"] = int(not is_anyone_dead)
    small.press("2")
    assert small.has("endure:1") != is_anyone_dead


def test_a_runs_fight_does_not_list_the_keys_of_the_lab(small):
    SCREENS["campaign-fight"](small)
    small.press("f1")
    leads = " ".join(passage.lead for passage in small.scene._passages)
    assert "F12" in leads
    assert "F3" not in leads
