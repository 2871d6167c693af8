"""Lanterns, bosses, the map and the difficulties."""

from itertools import pairwise, product
from random import Random

import pytest

from game.battle import Battle
from game.campaign.file.load import shipped_campaign
from game.campaign.model import state
from game.campaign.model.models import Needs
from game.campaign.run.act_map import draw_map
from game.campaign.run.fight_start import muster, strength
from game.campaign.run.history import finished, lacking
from game.campaign.run.journey import start
from game.campaign.saves.slots import encode, read_save
from game.match import answer_with, bots_for
from systems.core.orders import OrderRefused
from tests.support.campaigns import bars, begin, do, enter, fight, offered, steps, tiny, visit, wound

SOLO = 'party = [{ name = "Ann", figure = "tamsin", class = "knight", race = "folk", origin = "fall" }]'
MASSACRE = {"foe": "Attack Left", "size": [1, 2], "weapon": {"color": "red", "damage": 99}}


def acts(*floors, difficulty=None):
    """Acts of one stop each, and the party mustering at the first."""
    listed = ", ".join(f'{{ title = "A", floors = [["{stop}"]] }}' for stop in floors)
    do(journey := begin(f"act = [{listed}]", difficulty), "go:0")
    return journey


def test_a_whole_party_dead_costs_one_lantern_and_all_are_revived():
    fight(journey := begin(), "grid", **MASSACRE)
    assert (journey.run.lanterns, steps(journey)) == (2, ["Told", "Revival", "Revival", "Crossroads"])
    do(journey, "onward", "toll:callus:0", "toll:callus:1")
    assert (bars(journey), journey.run.gold) == ((30, 50), 0)


def test_the_last_lantern_ends_the_run():
    fight(journey := begin(difficulty="hard"), "king", **MASSACRE)
    do(journey, "onward")
    assert (journey.run.steps, journey.options()) == ([state.Ending(won=False)], [])


def test_a_run_that_is_given_up_is_not_finished():
    fight(journey := begin(difficulty="hard"), "king")
    do(journey, "onward")
    assert journey.step == state.Ending(won=False, given_up=True)
    assert lacking(journey.campaign, Needs(runs=1), [finished(journey)]) == "Finish 1 run"


def test_giving_up_costs_a_lantern_but_no_life():
    fight(journey := begin(), "grid", foe="Attack Left")
    assert (journey.run.lanterns, bars(journey), steps(journey)) == (2, (40, 50), ["Told", "Crossroads"])


def test_a_draw_is_a_loss():
    wound(journey := begin(SOLO), hp=1)
    assert fight(journey, "grid", "Attack Right", foe="Attack Left")["winner"] == "draw"
    assert (journey.run.lanterns, journey.run.gold) == (2, 0)


def test_an_escape_gives_no_spoils_and_costs_no_lantern():
    fight(journey := begin(), "grid", "Escape", "Escape")
    assert (journey.run.lanterns, journey.run.gold, steps(journey)) == (3, 0, ["Told", "Crossroads"])


def test_a_hero_who_dies_in_a_won_fight_is_revived_before_the_spoils():
    wound(journey := begin(), hp=1)
    fight(journey, "grid", "Attack Right", foe="Attack Left", dice=[1])
    assert (journey.run.lanterns, steps(journey)) == (3, ["Told", "Revival", "Find", "Crossroads"])
    assert bars(journey) == (0, 50)


def test_a_lost_boss_is_met_again_with_full_bars():
    fight(journey := acts("king", "grid"), **MASSACRE)
    do(journey, "onward", "toll:callus:0", "toll:callus:1")
    assert (steps(journey), bars(journey), journey.run.lanterns) == (["Muster", "Arrival"], (50, 50), 2)


def test_running_from_the_last_boss_neither_wins_the_run_nor_heals():
    wound(journey := acts("king"), hp=10)
    fight(journey, None, "Escape", "Escape")
    assert (steps(journey), bars(journey), journey.run.lanterns) == (
        ["Told", "Muster", "Ending"],
        (10, 50),
        3,
    )


def test_the_last_fight_must_be_won_even_if_it_is_no_boss():
    fight(journey := acts("line"))
    do(journey, "onward")
    fight(journey, None, "Attack at foe", rolls={"hit": [50]})
    do(journey, "onward")
    assert (journey.step, journey.run.totals.lost, journey.run.totals.won) == (state.Ending(won=True), 1, 1)


def test_a_lost_fight_that_ends_an_earlier_act_is_left_behind_and_the_next_act_heals():
    wound(journey := acts("grid", "king"), hp=10, mp=0)
    journey.run.heroes[0].conditions = ["limp"]
    fight(journey)
    do(journey, "onward", "onward")
    assert (journey.act_number, bars(journey, 0, "hp mp"), journey.run.lanterns) == (1, (50, 40), 2)


def test_deeds_are_counted_for_the_ending():
    fight(journey := begin(), "grid", "Attack Right * 2", foe="Attack Left", dice=[100], hp=15)
    assert journey.run.heroes[0].deeds == state.Deeds(dealt=15, taken=10, best_hit=10)


def test_the_least_hurt_hero_steps_up_for_a_duel_but_any_may_be_sent():
    wound(journey := begin(), hp=10)
    journey.run.steps.insert(0, muster(journey, "dice"))
    assert journey.step.chosen == [1]
    do(journey, "send:0")
    assert [unit["name"] for unit in enter(journey)["unit"]] == ["Ann", "Foe"]


def test_only_the_first_fight_of_each_rule_set_has_its_guide():
    journey, guides = begin(), []
    for stop in ("grid", "line", "king", "line"):
        guides.append([step["text"] for step in enter(journey, stop).get("guide", ())])
    assert guides == [["The grid."], ["The rows."], [], []]


def test_each_shipped_rule_set_has_a_guide_and_there_are_three_difficulties():
    file = shipped_campaign().file
    assert (len([rules for rules in file.sheet.values() if rules.guide]), len(file.difficulty)) == (5, 3)


@pytest.mark.parametrize(("wanted", "lanterns", "number"), [("soft", 5, 5), (None, 3, 10), ("hard", 1, 20)])
def test_a_difficulty_sets_the_lanterns_and_the_foes_strength(wanted, lanterns, number):
    journey = begin(difficulty=wanted)
    foe = enter(journey, "grid")["unit"][-1]
    assert (journey.run.lanterns, foe["hp"], foe["weapon"]["damage"]) == (lanterns, number, number)
    result = fight(journey, "line", foe="Attack at hero-1", rolls={"hit": [50]})
    assert 100 - result["units"]["hero-1"]["hp"] == number


def test_foes_grow_stronger_floor_by_floor():
    journey = begin('act = [{ title = "A", strength = [80, 120], floors = [["grid"], ["grid"], ["grid"]] }]')
    found = []
    for _ in range(3):
        journey.run.trail[-1].append(0)
        found.append(strength(journey, "grid"))
    assert found == [80, 100, 120]


def test_a_choice_that_costs_too_much_is_refused_and_changes_nothing():
    visit(journey := begin(), "well")
    before = encode(journey)
    with pytest.raises(OrderRefused, match="it costs 10 gold"):
        do(journey, "choose:1")
    assert encode(journey) == before
    journey.run.gold = 10
    do(journey, "choose:1")
    assert (journey.run.gold, journey.run.lanterns) == (0, 4)


def test_every_map_is_connected_and_no_stairs_cross():
    widths = [width for pair in product(range(1, 5), repeat=2) for width in pair]
    listed = (
        f'{{ title = "A", floors = {[["camp"] * n for n in widths[at : at + 8]]} }}' for at in range(0, 32, 8)
    )
    for campaign, seed in product((tiny(f"act = [{', '.join(listed)}]"), shipped_campaign()), range(15)):
        for floors in draw_map(campaign, seed):
            assert not any(stop.onward for stop in floors[-1])
            for above, below in pairwise(floors):
                stairs = [lane for stop in above for lane in stop.onward]
                assert all(stop.onward for stop in above)
                assert stairs == sorted(stairs) and set(stairs) == set(range(len(below)))


def test_every_map_has_a_shop():
    campaign = shipped_campaign()
    for path, seed in product(campaign.file.path, range(150)):
        floors = (floor for act in draw_map(campaign, seed, path) for floor in act)
        assert any(stop.id in campaign.file.shop for floor in floors for stop in floor), (path, seed)


def test_the_seed_alone_decides_the_map():
    maps = [repr(draw_map(shipped_campaign(), seed)) for seed in (0, 0, 1, 2)]
    assert maps[0] == maps[1] and len(set(maps)) == 3


def test_only_the_stairs_from_the_last_stop_can_be_taken():
    journey = begin()
    journey.run.trail = [[0, 2]]
    journey.run.map[0][1][2].onward = [1]
    assert list(offered(journey)) == ["go:1"]


def act_at_random(journey, whim):
    if isinstance(step := journey.step, state.Fighting):
        with Battle(journey.scenario(), step.seed) as battle:
            bots = bots_for(battle, "random", "random")
            for _ in range(whim.choice((0, 40, 40, 40))):
                if battle.pending:
                    answer_with(battle, bots)
            journey.finish_fight(battle)
        return
    onward = [option for option in journey.options() if not option.refusal]
    assert any(not option.stays for option in onward), f"a dead end at {step}"
    aid = [option for option in journey.field_options(whim.choice(journey.party)) if not option.refusal]
    journey.choose(whim.choice(onward + aid[:1]))


@pytest.mark.parametrize("seed", range(4))
def test_random_choices_always_reach_an_ending_and_loading_a_save_changes_nothing(seed, tmp_path):
    campaign, path = tiny(SOLO * (seed % 3 == 2)), tmp_path / "save.json"
    unbroken, reloaded = (start(campaign, seed, ("soft", "hard")[seed % 2]) for _ in range(2))
    for turn in range(300):
        for journey in (unbroken, reloaded):
            act_at_random(journey, Random(f"{seed} {turn}"))
        path.write_bytes(encode(reloaded))
        reloaded = read_save(path)
        assert encode(reloaded) == encode(unbroken)
        if isinstance(unbroken.step, state.Ending):
            return
    pytest.fail("the run never ended")
