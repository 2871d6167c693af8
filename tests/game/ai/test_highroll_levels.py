"""High Roll's AI: legal orders, an end to the fight, repeatability, and the choices that `normal` sees."""

import pytest

from game.ai.bots import make_bot
from game.ai.highroll.choice import scored
from game.ai.stakes import Stakes
from game.api import Battle, load_scenario, play
from game.edit.lineup import Lineup
from systems.bouts.notation import write
from tests.support.fights import effect
from tests.support.highroll import ability, hero, knowing, monster, start
from tests.support.turns import on

LEVELS = ("random", "easy", "normal")
ODD_FIGHTS = {
    "spells that heal everyone": {"absorb": ["ice"], "spells": ["ice"], "ma": 90},
    "free healing": knowing(ability("patch", effect("heal", 40))),
    "nothing but fumbles": {"pa": 0, "ma": 0, "hp": 1},
}


def chosen(*units, level="normal", seed=0):
    return make_bot("highroll", level, seed)(start(*units).view("player"))


def margin(player, enemy):
    """The HP that the players have left, less the enemy's, over a few fights."""
    scenario = load_scenario("even-highroll")
    ends = [play(Battle(scenario, seed), player, enemy).observe(None) for seed in range(5)]
    return sum(u.health.hp * (1 if u.side == "player" else -1) for end in ends for u in end.units.values())


@pytest.mark.parametrize("initiative", ["high-roll", "weight", "listed", "action-value"])
def test_every_level_finishes_a_fight_under_any_initiative(initiative):
    scenario = Lineup.of(load_scenario("marsh-toll")).choosing(("initiative",), initiative).scenario
    for sides in [("normal", "random"), ("easy", "normal")]:
        assert play(Battle(scenario, 1), *sides).winner in ("player", "enemy")


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize("name", ODD_FIGHTS)
def test_an_odd_fight_does_not_stall(name, level):
    keys = {"hp": 40, "spells": [], **ODD_FIGHTS[name]}
    assert play(start(hero("a", **keys), monster("m", **keys), rolls={}), level, level).winner != "draw"


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_gives_the_same_fight(level):
    first, second = (play(Battle(load_scenario("first-throw"), 3), level, level) for _ in range(2))
    assert first.answers == second.answers


def test_every_scored_order_is_legal():
    battle = Battle(load_scenario("even-highroll"), 2)
    while battle.pending:
        orders = [write(order) for _, order in scored(battle.observe(None), Stakes(battle.view("player")))]
        assert not any(map(battle.why_not, orders))
        battle.submit(orders[-1])


@pytest.mark.parametrize(("stronger", "weaker"), [("normal", "easy"), ("easy", "random")])
def test_a_level_does_better_than_the_one_below_it(stronger, weaker):
    assert margin(stronger, weaker) > margin(weaker, stronger)


def test_normal_casts_at_a_weakness():
    assert chosen(hero("a"), monster("m"), monster("n", weak=["water"])) == "Cast water at n"


def test_normal_goes_for_the_foe_that_it_can_fell_and_then_for_the_most_dangerous():
    assert chosen(hero("a"), monster("m"), monster("n", hp=15)) == "Attack at n"
    assert chosen(hero("a"), monster("m"), monster("n", pa=60)) == "Attack at n"


def test_normal_finishes_a_foe_with_a_sure_blow_and_otherwise_keeps_it():
    mage = hero("a", race="seishin", abilities=["sure-spark"], ma=40, spells=["fire"])
    assert chosen(mage, monster("m", hp=10)) == "Use sure-spark at m"
    assert chosen(mage, monster("m", weak=["fire"])) == "Cast fire at m"


def test_normal_heals_an_ally_who_absorbs_only_when_it_is_hurt():
    def with_ally(hp):
        return chosen(
            hero("a", ma=60, spells=["ice"]),
            hero("b", absorb=["ice"], start={"hp": hp}),
            monster("m", immune=["ice"]),
        )

    assert (with_ally(20), with_ally(100)) == ("Cast ice at b", "Attack at m")


def test_normal_bites_when_hurt_and_keeps_off_thorns():
    assert chosen(hero("a", ma=34, drain=True, start={"hp": 30}), monster("m")) == "Attack at m"
    thorny = monster("m", hp=90, passives=on("hurt", effect("damage", 10)))
    assert chosen(hero("a"), thorny, monster("n")) == "Attack at n"


def test_easy_varies_its_choice_and_never_heals_a_foe():
    units = hero("a", spells=["fire", "ice"]), monster("m", absorb=["fire"], start={"hp": 50})
    assert {chosen(*units, level="easy", seed=seed) for seed in range(12)} == {"Attack at m", "Cast ice at m"}
