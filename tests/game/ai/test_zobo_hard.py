"""The `hard` AI on the grid: fair, repeatable, mixed, and better than `normal`."""

from collections import Counter

import pytest

from game.ai.zobo.hard import search
from game.ai.zobo.hard.mixing import mix
from game.api import Battle, load_scenario, make_bot, play
from systems.zobo.notation import parse
from tests.game.ai.test_levels import ODD_FIGHTS
from tests.support.fights import asking, effect, hero, monster, start, weapon
from tests.support.turns import give

ROOM = "...... " * 4
JAB = {"jab": {"damage": 9, "range": 2}}


def afresh(battle, seed=0, nodes=300):
    """What it thinks with no earlier answer to go by."""
    search._answered.clear()
    return search.search_order(battle.view(battle.pending.side), seed, nodes)


def bot(seed=0, nodes=1):
    return lambda view: search.search_order(view, seed, nodes).order


def duel(**keys):
    return start(ROOM, hero("h", (1, 1)), monster("m", (3, 1), attacks=JAB), **keys)


def test_hidden_orders_never_change_its_choice():
    hidden = "Delay, Use jab Left", "Attack Up, Use jab Left, Move Left, Attack Left * 3"
    for seed in range(3):
        assert len({afresh(give(duel(), order), seed) for order in hidden}) == 1


def test_a_tell_does_change_its_choice():
    assert afresh(give(duel(), "Use jab Left")) != afresh(give(duel(), "Use jab Up"))


@pytest.mark.parametrize("unit", ["m", "h"])
def test_the_dice_to_come_never_change_its_choice(unit):
    gamble = weapon(effects=[effect("damage", "3d6", color="red", chance=50)])
    units = hero("h", (1, 1), weapon=gamble), monster("m", (3, 1), weapon=gamble)
    dice = {"seed": 1}, {"seed": 2}, {"rolls": {"chance": [1] * 9}}, {"rolls": {"chance": [100] * 9}}
    assert len({afresh(asking(unit, start(ROOM, *units, **keys))) for keys in dice}) == 1


def test_what_it_was_asked_before_never_changes_its_choice():
    battle = Battle(load_scenario("candle-stair"))
    while battle.observe(None).turn == 1:
        thought = search.search_order(battle.view(battle.pending.side), 0, 300)
        assert afresh(battle) == thought
        battle.submit(thought.order)


def test_thinking_leaves_the_fight_alone():
    battle = give(duel(), "Use jab Left")
    before = battle.snapshot()
    afresh(battle)
    assert battle.snapshot() == before


def test_regret_matching_splits_a_guessing_game_and_drops_a_worse_option():
    assert mix([[1, 0], [0, 1], [0.1, 0.1]]) == pytest.approx([0.5, 0.5, 0], abs=0.02)
    assert mix([[0.9, 0.1], [0.3, 0.5]], pessimism=1) == pytest.approx([0.2, 0.8], abs=0.03)
    assert mix([[0.6, 0.7], [0.5, 0.6]]) == [1, 0]


@pytest.mark.parametrize(("unit", "nodes"), [("m", 800), ("h", 300)])
def test_it_mixes_its_choice(unit, nodes):
    thoughts = [afresh(asking(unit, duel()), seed, nodes) for seed in range(4)]
    assert len({thought.order for thought in thoughts}) >= 3
    assert any(0 < option.share < 1 for thought in thoughts for option in thought.options)


@pytest.mark.parametrize("unit", ["hound", "tamsin"])
def test_it_explains_itself_within_its_budget(unit):
    battle = asking(unit, Battle(load_scenario("even-zobo")))
    thought = afresh(battle, seed=2, nodes=1000)
    scores = [option.score for option in thought.options]
    assert len(scores) > 1 and scores == sorted(scores, reverse=True) and 0 < scores[-1] <= scores[0] < 1
    assert sum(option.share for option in thought.options) == pytest.approx(1)
    assert thought.order in [option.order for option in thought.options if option.share]
    assert all(battle.why_not(option.order) is None for option in thought.options)
    assert 500 < thought.nodes <= 1000


def test_in_a_crowd_that_its_nodes_cannot_pay_for_it_plays_as_normal():
    heroes = [hero(f"h{n}", (n % 10, n // 10)) for n in range(60)]
    monsters = [monster(f"m{n}", (n % 10, 8 + n // 10)) for n in range(60)]
    battle = start(("." * 10 + " ") * 14, *heroes, *monsters)
    thought = afresh(battle, nodes=search.NODES)
    assert (thought.order, thought.nodes) == (search.choose(battle.view("enemy"), "normal", 0), 0)


def test_a_sure_win_scores_one():
    battle = give(start("..", hero("h", (0, 0)), monster("m", (1, 0), hp=5)), "")
    thought = afresh(battle)
    assert thought.options[0].score == 1
    assert give(battle, thought.order).winner == "player"


def test_a_hero_plans_round_orders_that_somebody_else_gave():
    maul = weapon(damage=50, speed="slow", wind_up=[2, 2])
    units = hero("a", (0, 0), weapon=maul), hero("b", (2, 0), weapon=weapon(damage=1))
    battle = start("...", *units, monster("m", (1, 0), hp=52, actions=1, weapon=weapon(damage=1)))
    give(battle, "", "Wind Up 2, Attack Right")
    assert give(battle, afresh(battle).order).winner == "player"


def test_a_monster_keeps_to_its_opening_and_then_to_its_pattern():
    attacks = JAB | {"ruin": {"damage": 30, "shape": "burst", "range": 5, "tell": False}}
    ogre = monster("m", (3, 1), attacks=attacks, pattern=["attack, jab, attack"], opening=["Move Up"])
    battle = play(start(ROOM, hero("h", (1, 1), fortitude=100), ogre, max_rounds=4), "normal", bot(nodes=200))
    first, *rest = (answer.order for answer in battle.answers if answer.unit == "m")
    assert first == "Move Up"
    made = [Counter(a.ability for a in parse(line).steps if a.kind in ("attack", "use")) for line in rest]
    assert any(made) and all(attacks <= Counter([None, "jab", None]) for attacks in made)


def test_it_picks_a_starting_square():
    battle = duel(placement=[{"at": [0, 0], "size": [2, 4]}])
    thought = afresh(battle)
    assert thought.order == thought.options[0].order and len(thought.options) > 1
    assert give(battle, thought.order).pending.kind == "turn"


def test_it_runs_for_the_door_when_that_is_the_goal():
    battle = start("E....... ........", hero("h", (4, 0)), monster("m", (7, 1)), goal="escape")
    assert play(battle, bot(nodes=200)).winner == "escaped"


def test_it_plays_on_beside_the_insane():
    units = hero("a", (0, 0), start={"sp": 1}), hero("b", (5, 3), weapon=weapon("white", 9))
    battle = start(ROOM, *units, monster("m", (1, 0), hp=40, weapon=weapon("white", 1, shape="burst")))
    give(battle, "Attack Left", "", "")
    assert battle.states()["a"] == "insane"
    assert play(battle, bot(nodes=100), bot(nodes=100)).winner is not None


def test_it_has_nothing_to_say_about_a_typed_roll():
    dicey = weapon(effects=[effect("damage", "1d6", color="red")])
    fight = start("..", hero("h", (0, 0), weapon=dicey), monster("m", (1, 0))).scenario
    battle = give(Battle(fight, typed_dice=True), "", "Attack Right")
    assert battle.pending.kind == "roll"
    assert search.search_order(battle.view("player"), 0, 300).order == ""


@pytest.mark.parametrize("name", ODD_FIGHTS)
def test_an_odd_fight_does_not_stall(name):
    assert play(start(*ODD_FIGHTS[name]), bot(), bot()).observe(None).turn < 40


@pytest.mark.parametrize("side", ["player", "enemy"])
def test_standing_still_does_not_beat_it(side):
    battle = start("......", hero("h", (0, 0)), monster("m", (5, 0), hp=40), max_rounds=12)
    bots = {"player": lambda view: "", "enemy": lambda view: ""} | {side: bot(nodes=100)}
    assert play(battle, **bots).winner == side


def test_it_gives_legal_orders_against_monsters_that_follow_no_habit():
    slow = weapon(speed="slow", wind_up=[1, 3], per_charge=2, tell=True)
    attacks = JAB | {"grab": {"wind_up": 1, "cooldown": 2, "tell": False}}
    units = hero("h", (0, 0), fortitude=100), monster("m", (3, 1), weapon=slow, attacks=attacks, hp=999)
    battle = start("..%... .%.... ..%.#.", *units, max_rounds=10)
    assert play(battle, bot(nodes=30), make_bot("zobo", "random", 1)).winner == "draw"


def test_hard_beats_normal_from_either_side():
    fight = load_scenario("even-zobo")
    assert play(Battle(fight), bot(nodes=300), "normal").winner == "player"
    assert play(Battle(fight), "normal", bot(nodes=300)).winner == "enemy"
