"""The levels of the Finisher AI, and what `normal` sees in small positions."""

import tomllib

import pytest

from game.ai import LEVELS
from game.ai.bots import make_bot
from game.ai.finisher.choice import scored, scored_reactions
from game.ai.stakes import Stakes
from game.api import Battle, load_scenario, play
from game.load.scenario import load_document
from systems.bouts.notation import write
from systems.finisher.orders import FLAGS
from tests.support.fights import effect
from tests.support.files import ROOT
from tests.support.finisher import HOUSE, finisher, foe, hero, special, start
from tests.support.turns import give

ODD_FIGHTS = {
    "no mana": {"mana": 0, "attacks": [special("poke", 2)]},
    "only a finisher": {"attacks": [finisher("nova", threshold=30)]},
    "all at 1 HP": {"hp_now": 1, "mana_now": 0},
    "a banish and no darkness": {"attacks": [special("ban", 9, "banish"), special("jab")]},
}


def answer(battle):
    return make_bot("finisher")(battle.view(battle.pending.side))


def wins(player, enemy, seeds):
    scenario = load_scenario("even-finisher")
    return sum(play(Battle(scenario, seed), player, enemy).winner == "player" for seed in range(seeds))


def test_normal_beats_random_from_either_side():
    assert (wins("normal", "random", 3), wins("random", "normal", 3)) == (3, 0)


def test_easy_stands_between_them():
    twins = [hero("a", hp=120), foe("z", hp=120)]
    for stronger, weaker in (("normal", "easy"), ("easy", "random")):
        fights = (start(*twins[:: 1 - seed % 2 * 2], rolls={}, seed=seed) for seed in range(16))
        assert sum(play(battle, stronger, weaker).winner == "player" for battle in fights) > 8


@pytest.mark.parametrize("initiative", ["weight", "high-roll", "action-value", "listed"])
def test_every_scored_order_and_reaction_is_legal_under_every_initiative(initiative):
    document = tomllib.loads((ROOT / "assets/scenarios/32-stage-door.toml").read_text("utf-8"))
    battle = Battle(load_document({**document, "initiative": initiative}, "test", "test"))
    while decision := battle.pending:
        view = battle.view(decision.side)
        if decision.kind == "react":
            texts = [text for _, text in scored_reactions(view.observation, Stakes(view))]
        else:
            texts = [write(order) for _, order in scored(view.observation, Stakes(view))]
        assert len(texts) == len(set(texts)) >= 3
        assert not any(map(battle.why_not, texts))
        battle.submit(make_bot("finisher", "easy")(view))
    assert battle.winner != "draw"


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize("name", ODD_FIGHTS)
def test_an_odd_fight_does_not_stall(name, level):
    keys = {"hp": 60, **ODD_FIGHTS[name]}
    battle = play(start(hero("a", **keys), foe("z", **keys), rolls={}), level, level)
    assert battle.winner != "draw" and battle.observe(None).markers.round < 30


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_every_level_copes_with_house_numbers_of_nothing(level):
    nothing = dict.fromkeys(("mana_a_level", "damage_a_level", "threshold_base", "threshold_a_level"), 0)
    battle = start(hero("a", hp=3), foe("z", hp=3, attacks=[]), house=nothing, rolls={}, max_rounds=30)
    assert play(battle, level, level).winner == "player"


def test_random_gives_every_reaction_and_improvises_with_every_flag():
    scenario = load_scenario("even-finisher")
    given = [a.order for seed in range(12) for a in play(Battle(scenario, seed), "random", "random").answers]
    words = {word for order in given for word in order.split()}
    assert words >= {
        "Accept",
        "Dodge",
        "Brace",
        "Counter",
        "Cover",
        "Use",
        "and",
        "magical",
        "ranged",
        *FLAGS,
    }


def test_normal_kos_with_a_special_since_a_free_attack_cannot():
    assert answer(start(hero("a"), foe("z", hp_now=10))) == "Use jab at z"


def test_normal_counts_on_bind_break_to_restore_its_damage():
    cursed = {"cursed": {"when": "fight-start", "effects": [effect("status", status="crippled")]}}
    user = hero("a", attacks=[special("jab"), special("free", 5, "bind-break")], passives=cursed)
    assert answer(start(user, foe("y", hp_now=28), foe("z", hp_now=28))).startswith("Use free")


def test_normal_ends_a_fight_with_its_finisher():
    assert answer(start(hero("a", morale_now=-70), foe("z", hp_now=45, attacks=[]))) == "Use nova at z"


def test_normal_improvises_with_its_better_stat_and_banishes_only_the_darkness():
    house = {**HOUSE, "banish_damage": 300}

    def order(**target):
        return answer(
            start(hero("a", attacks=[], magic=30, mana=999), foe("z", hp=999, **target), house=house)
        )

    assert "banish magical" in order(darkness=True)
    assert "magical" in order() and "banish" not in order()


@pytest.mark.parametrize(
    ("recipe", "target", "reaction"),
    [
        ("7 barrier-break ranged", {}, "Dodge"),
        ("7 homing ranged", {}, "Brace"),
        ("7 banish ranged", {"mana_now": 10}, "Accept"),
        ("1", {"power": 40}, "Counter"),
    ],
)
def test_each_reaction_is_sometimes_the_best(recipe, target, reaction):
    assert answer(give(start(hero("a"), foe("z", **target)), f"Improvise level {recipe} at z")) == reaction


def test_normal_covers_a_friend_who_would_fall():
    assert (
        answer(give(start(hero("a"), foe("y", hp=400), foe("z", hp_now=5)), "Use jab at z")) == "Cover by y"
    )
