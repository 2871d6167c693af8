"""Picks, talents, bonuses, and what a death costs."""

from game.campaign.model import state
from game.campaign.model.stops import Outcome
from game.campaign.run.rewards import Payout
from tests.support.campaigns import begin, do, fight, gain, offered, slay_ann, steps, weapon, wound

TALENTS = """
[[class.knight.talents]]
level = 3
options = [{ name = "Edge", might = 2, tags = ["cuts"] }, { name = "Hide", guard = 2 }]
"""


def pick(journey, kind="any", dice=()):
    journey.forced.extend(dice)
    (payout := Payout(journey)).deal(Outcome(picks=[kind]))
    journey.run.steps[:0] = payout.steps
    return journey.step


def test_a_pick_offers_three_different_things_or_gold_and_no_item():
    journey = begin()
    assert sorted(pick(journey).things) == ["cap", "hat", "mail"]
    do(journey, "gold")
    assert (journey.run.gold, steps(journey)) == (20, ["Crossroads"])


def test_a_picked_thing_can_be_put_back_and_taking_one_ends_the_pick():
    journey = begin()
    pick(journey)
    do(journey, "pick:hat", "leave")
    assert (journey.run.gold, steps(journey)) == (0, ["Pick", "Crossroads"])
    do(journey, "pick:cap", "equip:1")
    assert (journey.run.heroes[1].gifts, steps(journey)) == (["cap"], ["Crossroads"])


def test_the_first_thing_of_a_pick_suits_how_the_party_plays():
    journey = begin('gift.cap.tags = ["cuts"]\nweapon.stick.tags = ["cuts"]')
    assert pick(journey, dice=[1]).things == ["cap", "hat", "mail"]


def test_a_pick_with_nothing_to_offer_still_gives_gold():
    journey = begin()
    assert pick(journey, "weapon").things == []
    assert list(offered(journey)) == ["gold"]


def test_a_level_brings_each_hero_a_choice_of_talents_once():
    journey = begin(TALENTS)
    gain(journey, 20)
    do(journey, "talent:0:0", "talent:1:1")
    assert [journey.profile(hero).total("might") for hero in journey.party] == [2, 0]
    assert journey.profile(0).tags == {"cuts": 1}
    gain(journey, 10)
    assert steps(journey) == ["Crossroads"]


def test_each_bonus_objective_that_is_met_pays():
    journey = begin('fight.grid.bonus = [{ id = "quick", by_turn = 1 }, { id = "slow", after_turn = 9 }]')
    fight(journey, "grid", ann="Attack Right", dice=[100])
    assert journey.run.gold == 7 + 10


def test_the_run_records_how_each_fight_went():
    journey = begin()
    fight(journey, "grid")
    assert [(each.stop, each.result) for each in journey.run.fought] == [("grid", "lost")]


def die_and_rise(journey):
    slay_ann(journey)
    while not isinstance(journey.step, state.Crossroads):
        journey.choose(journey.options()[-1])
    journey.run.heroes[0].tolls.clear()
    return journey.run.lanterns


def test_deaths_add_up_to_a_lantern_but_never_take_the_last():
    journey = begin("house.deaths_a_lantern = 2")
    assert [die_and_rise(journey) for _ in range(6)] == [3, 2, 2, 1, 1, 1]


def test_deaths_in_a_lost_fight_cost_only_that_fights_lantern():
    journey = begin("house.deaths_a_lantern = 1")
    wound(journey, hp=1)
    fight(journey, "grid", foe="Attack Left", weapon=weapon("red", 10), ann="", bo="")
    assert (journey.run.lanterns, journey.run.heroes[0].deeds.deaths) == (2, 1)


def test_sp_carries_into_and_out_of_a_row_fight_with_sanity():
    journey = begin('fight.line.mix = ["sanity"]')
    wound(journey, sp=20)
    result = fight(journey, "line", "Defend", "Defend", "Use cold-word at hero-1", {"hit": [50]}, mp=9)
    assert journey.bars(0).value("sp") == result["units"]["hero-1"]["sp"] < 20
