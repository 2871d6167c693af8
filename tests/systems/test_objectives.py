"""Goals, triggers, conditions and spawning in the four rule sets that have no squares."""

import tomllib
from typing import NamedTuple

import pytest

from game.api import Battle, ScenarioError, make_bot, play
from game.load.scenario import load_document
from game.load.shipped import shipped_files
from tests.support.fights import effect, refusal
from tests.support.modded import HATCHLINGS
from tests.support.turns import Outcome


class Kit(NamedTuple):
    """A rule set's `jab`, which always hits with these dice."""

    rules: str
    key: str
    jab: dict
    rolls: dict

    def unit(self, side, name, jab=(), **keys):
        known = [{"id": "jab", **self.jab, **dict(jab)}]
        return {"id": name, "side": side, "hp": 100, self.key: known, **keys}

    def hero(self, name="ada", **keys):
        return self.unit("player", name, **keys)

    def monster(self, name="ogre", **keys):
        return self.unit("enemy", name, **keys)

    def start(self, *units, **keys):
        units = units or (self.hero(), self.monster())
        if self.rules == "highroll":
            units = [{**u, "race": {"id": "folk", "abilities": u["abilities"]}} for u in units]
        rolls = {purpose: [face] * 40 for purpose, face in self.rolls.items()}
        document = {"rules": self.rules, "initiative": "listed", "unit": list(units), "rolls": rolls, **keys}
        return Battle(load_document(document, "test", "test"))


KITS = [
    Kit("rows", "abilities", {"kind": "other", "potency": 10}, {}),
    Kit("highroll", "abilities", {"kind": "physical", "dice": False}, {}),
    Kit("finisher", "attacks", {"level": 4}, {"hit": 1}),
    Kit("tempo", "moves", {"power": 100}, {"hit": 1, "crit": 2, "spread": 100}),
]
pytestmark = pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.rules)


def turns(battle, *orders):
    """A whole turn each. Reactions are passed."""
    for order in orders:
        battle.submit(order)
        while battle.pending and not battle.pending.opens_turn:
            battle.submit("")
    return Outcome(battle)


def skips(battle, number):
    return turns(battle, *["Skip"] * number)


def trigger(*effects, **condition):
    return {"if": condition, "effects": list(effects)}


def test_the_last_rounds_end_wins_before_the_limits_draw(kit):
    battle = kit.start(win=[{"after_turn": 2}], max_rounds=2)
    assert skips(battle, 3).winner is None
    fight = skips(battle, 1)
    assert (fight.winner, fight.turns, fight.ogre.hp) == ("player", "ada ogre / ada ogre", 100)
    assert fight.events("goal-met", "text") == ["Last 2 rounds"]


@pytest.mark.parametrize("method", ["action-value", "weight"])
def test_a_round_ends_once_in_any_turn_order(kit, method):
    tick = {"every": 2, "effects": [effect("count", name="ticks")]}
    battle = kit.start(trigger=[tick], lose=[{"after_turn": 5}], initiative=method)
    while battle.pending:
        skips(battle, 1)
    assert (battle.winner, battle.result()["counters"]) == ("enemy", {"ticks": 2})


def test_a_bonus_by_a_round_lapses_as_the_next_begins(kit):
    keys = {"win": [{"below": {"ogre": 99}}], "bonus": [{"id": "swift", "by_turn": 1}]}
    assert turns(kit.start(**keys), "Use jab at ogre").result["bonus"] == ["swift"]
    late = turns(kit.start(**keys), "Skip", "Skip", "Use jab at ogre")
    assert (late.winner, late.result["bonus"]) == ("player", [])


def test_a_win_and_a_loss_at_once_are_a_draw(kit):
    assert skips(kit.start(win=[{"after_turn": 1}], lose=[{"after_turn": 1}]), 2).winner == "draw"


def test_a_fight_with_a_win_goes_on_with_no_monster_left(kit):
    battle = kit.start(kit.hero(), kit.monster(hp=1), win=[{"after_turn": 3}])
    assert turns(battle, "Use jab at ogre").winner is None
    assert battle.why_not("Use jab at ogre")
    for level in ("random", "easy", "normal", "hard"):
        assert battle.why_not(make_bot(kit.rules, level, nodes=20)(battle.view("player"))) is None
    assert skips(battle, 2).winner == "player"


def test_a_trigger_spawns_before_the_end_is_judged_and_the_new_wait_for_the_next_round(kit):
    wave = trigger(effect("spawn", 2, monster=(kind := HATCHLINGS[kit.rules])), cleared=True)
    battle = kit.start(kit.hero(), kit.monster(hp=1), trigger=[{**wave, "say": "More come"}])
    fight = turns(battle, "Use jab at ogre", "Skip", "Skip", "Skip")
    assert (fight.winner, fight.turns) == (None, f"ada / ada {kind}-1 {kind}-2")
    assert [line.text for line in battle.lines()].count("More come") == 1


def test_one_that_splits_as_it_falls_keeps_the_fight_going(kit):
    splits = {"split": {"when": "fall", "effects": [effect("spawn", monster=HATCHLINGS[kit.rules])]}}
    fight = turns(kit.start(kit.hero(), kit.monster(hp=1, passives=splits)), "Use jab at ogre")
    assert fight.winner is None and len(fight.result["units"]) == 3


def test_a_triggers_effects_have_no_user_and_go_to_whom_they_name(kit):
    storm = trigger(
        effect("damage", "1d4", on="everyone"),
        effect("damage", 10, on="heroes"),
        effect("damage", 20, on="monsters"),
        effect("kill", units=["imp"]),
        after_turn=1,
    )
    units = kit.hero(), kit.monster(), kit.monster("imp")
    fight = skips(kit.start(*units, trigger=[storm], rolls={"amount": [3]}), 3)
    assert (fight.ada.hp, fight.ogre.hp, fight.imp.hp) == (87, 77, 0)
    assert {(e["cause"], e["source"] == e["unit"]) for e in fight.events("damaged")} == {("trigger", True)}
    assert fight.order == "ada ogre"


def test_triggers_set_each_other_off_before_anyone_acts(kit):
    chain = [
        trigger(effect("kill", on="monsters"), counters={"keys": 2}),
        trigger(effect("count", 2, name="keys")),
    ]
    assert kit.start(trigger=chain).winner == "player"


def test_everyone_leaves_out_the_user(kit):
    burst = {"burst": {"when": "turn-end", "effects": [effect("damage", 5, on="everyone")]}}
    fight = skips(kit.start(kit.hero(passives=burst), kit.hero("bo"), kit.monster()), 1)
    assert (fight.ada.hp, fight.bo.hp, fight.ogre.hp) == (100, 95, 95)


def test_an_ability_is_refused_and_not_chosen_until_its_condition_holds(kit):
    battle = kit.start(kit.hero(jab={"if": {"below": {"self": 99}}}), kit.monster())
    assert "can be used only if Ada is down to 99% HP" in refusal(battle, "Use jab at ogre")
    for level in ("random", "easy", "normal", "hard"):
        for seed in range(1 if level == "hard" else 8):
            assert "jab" not in make_bot(kit.rules, level, seed, 20)(battle.view("player"))
    assert turns(battle, "Skip", "Use jab at ada", "Use jab at ogre").ogre.hp < 100


def test_a_passive_sees_the_wound_that_sets_it_off(kit):
    spite = {"when": "hurt", "if": {"below": {"self": 99}}, "effects": [effect("damage", 7)]}
    calm = {**spite, "if": {"above": {"self": 99}}, "effects": [effect("damage", 30)]}
    battle = kit.start(kit.hero(), kit.monster(passives={"spite": spite, "calm": calm}))
    assert turns(battle, "Use jab at ogre").ada.hp == 93


def test_a_status_counts_only_while_its_condition_holds(kit):
    rot = {"when": "turn-end", "effects": [effect("damage", 5)]}
    rot = {"damage_over_time": 5} if kit.rules == "rows" else rot
    given = effect("status", status="rot", duration="long" if kit.rules == "rows" else 9, units=["ada"])
    battle = kit.start(status={"rot": {**rot, "if": {"after_turn": 1}}}, trigger=[trigger(given)])
    assert [skips(battle, 2).ada.hp for _ in range(2)] == [100, 95]


def test_a_bot_reads_the_objectives_and_a_restore_takes_them_back(kit):
    tick = {"every": 1, "effects": [effect("count", name="ticks")]}
    battle = kit.start(win=[{"counters": {"ticks": 3}, "text": "Wait"}], trigger=[tick])
    before = battle.snapshot()
    skips(battle, 2)
    state = battle.view("enemy").state
    assert state["objectives"] == [
        {"kind": "win", "id": None, "text": "Wait", "met": False, "progress": "1/3"}
    ]
    assert state["counters"] == {"ticks": 1}
    battle.restore(before)
    assert battle.view("enemy").state["objectives"][0]["progress"] == "0/3"


def test_a_goal_that_can_never_hold_again_says_so(kit):
    bonuses = [{"id": "spare", "standing": ["imp"]}, {"id": "gentle", "above": {"imp": 50}}]
    battle = kit.start(kit.hero(), kit.monster(), kit.monster("imp", hp=1), bonus=bonuses)
    turns(battle, "Use jab at imp")
    assert [goal["progress"] for goal in battle.view("player").state["objectives"]] == ["failed"] * 2


def test_a_plain_fight_says_nothing_of_them(kit):
    battle = kit.start()
    assert not {"objectives", "counters", "bonus"} & {*battle.result(), *battle.view("player").state}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"win": {"after_turn": 3}}, "start each with a [[win]] line"),
        ({"win": [{"fallen": "ogre"}]}, 'did you mean ["ogre"]?'),
        ({"win": [{"fallen": ["oger"]}]}, "did you mean 'ogre'?"),
        ({"win": [{"below": 50}]}, "below = { UNIT = 50 }"),
        ({"win": [{"below": {"ogre": "50%"}}]}, "did you mean 50, without quotes or %?"),
        ({"win": [{"below": {"ogre": 0.5}}]}, "did you mean 50?"),
        ({"win": [{"counters": {"souls": 2}}]}, '{ do = "count", name = "souls" }'),
        ({"status": {"rot": {"condition": {"cleared": True}}}}, "did you mean 'if'?"),
        ({"trigger": [{"if": "ogre below 50", "say": "Hm"}]}, "if = { below = { UNIT = 50 } }"),
        ({"win": [{"after_round": 3}]}, "did you mean 'after_turn'?"),
        ({"win": [{"if": {"cleared": True}}]}, "write the condition's own keys"),
        ({"win": [{"inside": {"zone": "altar"}}]}, "needs squares"),
        ({"zone": {"altar": {"at": [0, 0]}}}, "needs squares"),
        ({"trigger": [{"if": "cleared", "say": "Hm"}]}, "if = { cleared = true }"),
        ({"trigger": [{"when": {"cleared": True}, "say": "Hm"}]}, "write its condition as in if = "),
        ({"trigger": [{"after_turn": 2, "say": "Hm"}]}, "if = { after_turn = ... }"),
        ({"trigger": [trigger(effect("damage", 1))]}, 'with `units`, or on = "heroes"'),
        ({"trigger": [trigger(effect("damage", 1, zone="pit"))]}, "needs squares"),
    ],
)
def test_a_mistake_names_its_cause_and_a_way_out(kit, keys, message):
    with pytest.raises(ScenarioError) as caught:
        kit.start(**keys)
    assert message in str(caught.value)


def eventful(rules):
    """Half the even fight, with waves, a curse, and a win that leaves the field empty for a while."""
    document = tomllib.loads(shipped_files()[f"even-{rules}"].read_text("utf-8"))
    heroes, monsters = ([u for u in document["unit"] if u["side"] == s] for s in ("player", "enemy"))
    document["unit"], hero, monster = [*heroes[:2], *monsters[:2]], heroes[0]["id"], monsters[0]["id"]
    document["win"] = [{"after_turn": 3}]
    document["bonus"] = [{"id": "whole", "standing": [hero]}]
    document["trigger"] = [
        trigger(effect("kill", units=[monster]), below={monster: 95}),
        trigger(effect("kill", on="monsters"), after_turn=1),
        {"every": 2, "say": "More come", "effects": [effect("spawn", "1d2", monster=HATCHLINGS[rules])]},
        {"every": 1, "effects": [effect("damage", "1d4", on="everyone", chance=50)]},
    ]
    return document


@pytest.mark.parametrize("level", ["random", "easy", "normal", "hard"])
def test_every_ai_plays_to_the_end(kit, level):
    scenario = load_document(eventful(kit.rules), "test", "test")
    bot = make_bot(kit.rules, level, nodes=8)
    battle = play(Battle(scenario, 1), bot, bot)
    assert battle.winner == "player" and "More come" in [line.text for line in battle.lines()]
