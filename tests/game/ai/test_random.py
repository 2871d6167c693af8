"""`random` takes short cuts for speed, and none of them may narrow what it does."""

from itertools import islice

from game.ai.chance import draws, some_of
from game.ai.tempo.random_bot import any_order
from game.api import Battle, load_scenario
from game.match import play
from systems.tempo.orders import legal_orders
from systems.zobo.notation import parse
from tests.support.fights import hero, monster, scenario, weapon


def test_draws_are_even_never_run_out_and_differ_by_seed():
    view = Battle(load_scenario("even-tempo")).view("player")
    first, again, other = (list(islice(iter(draws(view, seed), None), 2000)) for seed in (1, 1, 2))
    assert first == again != other
    assert all(400 < sum(int(draw * 4) == quarter for draw in first) < 600 for quarter in range(4))
    assert sorted(some_of("abc", 3, draws(view, 1))) == ["a", "b", "c"]


def test_in_tempo_each_legal_order_has_an_equal_share_of_the_draws():
    state = Battle(load_scenario("even-tempo")).observe(None)
    legal = list(legal_orders(state))
    assert [any_order(state, (n + 0.5) / len(legal)) for n in range(len(legal))] == legal


def test_on_the_grid_it_gives_every_kind_of_action():
    slow = hero("ann", (0, 0), weapon=weapon(speed="slow"))
    fast = hero("bo", (1, 0), weapon=weapon(speed="fast"))
    ogre = monster("ogre", (3, 0), hp=5000, attacks={"bite": {"color": "red", "damage": 1}})
    battle = play(Battle(scenario("....", slow, fast, ogre, max_rounds=20), 1), "random", "random")
    plans = [parse(answer.order) for answer in battle.answers]
    kinds = {action.kind for plan in plans for action in plan.steps}
    assert kinds == {"move", "attack", "flurry", "delay", "wind", "use"}
