"""What the turn-based `hard` search promises in every rule set."""

import tomllib

import pytest

from components.flow import Dice
from game.ai.bots import make_bot, search_decision
from game.ai.search.dice import trial_seed
from game.api import Battle, load_scenario
from game.load.scenario import load_document
from systems.core.dice import draw
from tests.support.files import ROOT

FIGHTS = {
    "rows": "toll-keeper",
    "highroll": "first-throw",
    "finisher": "curtain-up",
    "tempo": "late-arrival",
}
KINDS = {"rows": {"row", "turn", "more", "luck"}, "finisher": {"turn", "react"}}
INITIATIVES = ["weight", "high-roll", "action-value", "listed"]
each_rule_set = pytest.mark.parametrize("rules", FIGHTS)


def fight(rules, seed=1, **keys):
    (path,) = (ROOT / "assets/scenarios").glob(f"*{FIGHTS[rules]}.toml")
    return Battle(load_document({**tomllib.loads(path.read_text("utf-8")), **keys}, "test", "test"), seed)


def view_of(battle):
    return battle.view(battle.pending.side)


@each_rule_set
def test_the_dice_to_come_never_change_its_thought(rules):
    dice = [(1, []), (2, []), (1, [1] * 30), (1, [20] * 30)]
    battles = [fight(rules, seed, initiative="listed", rolls={"hit": hit}) for seed, hit in dice]
    assert len({search_decision(view_of(battle), 7, 20) for battle in battles}) == 1


@each_rule_set
def test_nor_do_they_in_mid_fight_and_thinking_leaves_the_fight_alone(rules):
    battle, normal = fight(rules), make_bot(rules)
    for _ in range(7):
        battle.submit(normal(view_of(battle)))
    before = battle.snapshot()
    thought = search_decision(view_of(battle), 7, 20)
    assert battle.snapshot() == before
    battle.reseed(99)
    assert search_decision(view_of(battle), 7, 20) == thought


@each_rule_set
@pytest.mark.parametrize("initiative", INITIATIVES)
def test_it_gives_legal_options_best_first_for_both_sides_and_every_kind_of_decision(rules, initiative):
    battle, normal, met = fight(rules, initiative=initiative), make_bot(rules), set()
    wanted = KINDS.get(rules, {"turn"})
    while (decision := battle.pending) and not (
        {kind for kind, _ in met} >= wanted and len(met) > len(wanted)
    ):
        view = view_of(battle)
        if (decision.kind, decision.side) not in met:
            met.add((decision.kind, decision.side))
            thought = search_decision(view, 0, 1)
            orders, scores = zip(*((option.order, option.score) for option in thought.options), strict=True)
            assert orders[0] == thought.order
            assert len(set(orders)) == len(orders)
            assert not any(map(battle.why_not, orders))
            assert [1, *scores, 0] == sorted([1, *scores, 0], reverse=True)
        battle.submit(normal(view))
    assert {kind for kind, _ in met} >= wanted
    assert {side for _, side in met} == {"player", "enemy"}


def test_it_spends_about_its_budget():
    view = view_of(fight("tempo"))
    assert 100 <= search_decision(view, 0, 100).nodes < 150


def test_a_typed_roll_is_left_to_the_dice():
    battle = Battle(load_scenario("first-throw"), typed_dice=True)
    assert battle.pending.kind == "roll"
    assert search_decision(view_of(battle)).order == ""


@pytest.mark.parametrize("first", [0, 5, 370])
def test_any_ten_trials_running_hit_about_as_often_as_the_die_does(first):
    rolls = [draw(Dice(trial_seed(first + trial, 20)), "hit", 20) for trial in range(10)]
    assert all(abs(sum(roll <= face for roll in rolls) - face / 2) <= 1.5 for face in range(21))
