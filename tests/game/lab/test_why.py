"""Why a fight ended as it did, in fights small enough to follow by hand."""

from functools import reduce
from operator import add

import pytest

from game.api import load_scenario
from game.lab.batches import Batch, Matchup, Players, play_batch
from game.lab.contenders import Contender
from game.lab.simulation import MatchupRun
from game.lab.skill import SKILLS, skill_verdict
from game.lab.sweeps import Sweep
from game.lab.tally import Tally
from game.load.scenario import load_document
from game.registry import rule_names
from tests.support import rows
from tests.support.tallies import figures_of

HIT, STRIKE, IDLE = "Attack Right", "Attack Left", ""
NICK = {"do": "damage", "amount": 2, "color": "red"}


def grid(hero=(), monster=(), more=(), **keys):
    """Each has 30 HP and deals 10."""
    both = {"hp": 30, "weapon": {"color": "red", "damage": 10}}
    units = [
        {
            "id": "bob",
            "side": "player",
            "at": [0, 0],
            "weapon": both["weapon"],
            "script": [HIT] * 3,
            **dict(hero),
        },
        {"id": "imp", "side": "enemy", "at": [1, 0], **both, "script": [IDLE], **dict(monster)},
    ]
    document = {"rules": "zobo", "map": ["....", "...."], "unit": [*units, *more], **keys}
    return figures_of(load_document(document, "test", "test"))


def turns(rules, hero=(), monster=(), **keys):
    """Two rounds, in which nobody does anything unless told to."""
    units = [
        {"id": "bob", "side": "player", "script": ["Skip"] * 3, **dict(hero)},
        {"id": "imp", "side": "enemy", "script": ["Skip"] * 3, **dict(monster)},
    ]
    document = {"rules": rules, "initiative": "listed", "max_rounds": 2, "unit": units, **keys}
    return figures_of(load_document(document, "test", "test"))


def ended(figures):
    return {(each["winner"], *each["causes"]): each["fights"] for each in figures["endings"]}


def times(figures, kind):
    return {each["name"]: each["times"] for each in figures["happenings"] if each["kind"] == kind}


def damage(figures):
    return {kind: each["mean"] for kind, each in figures["damage"].items()}


@pytest.mark.parametrize(
    ("keys", "ending"),
    [
        ({}, ("player", "monsters-down")),
        ({"hero": {"script": [IDLE] * 3}, "monster": {"script": [STRIKE] * 3}}, ("enemy", "heroes-down")),
        ({"monster": {"script": [STRIKE] * 3}}, ("draw", "monsters-down", "heroes-down")),
        ({"max_rounds": 2}, ("draw", "round-limit")),
        ({"map": ["E..."], "hero": {"script": ["Escape"]}}, ("escaped", "escaped")),
        ({"win": [{"after_turn": 1}], "lose": [{"after_turn": 1}]}, ("draw", "win-1", "lose-1")),
    ],
)
def test_each_fight_has_one_ending(keys, ending):
    assert ended(grid(**keys)) == {ending: 1}


@pytest.mark.parametrize("rules", [name for name in rule_names() if name != "zobo"])
def test_goals_and_triggers_that_never_came_are_listed_with_those_that_did(rules):
    figures = turns(
        rules,
        win=[{"fallen": ["imp"]}, {"after_turn": 2, "text": "Hold on"}],
        lose=[{"fallen": ["bob"]}],
        bonus=[
            {"id": "quick", "text": "Quick", "by_turn": 1},
            {"id": "up", "text": "Up", "standing": ["bob"]},
        ],
        trigger=[
            {"name": "Rain", "every": 1, "effects": [{"do": "damage", "amount": 1, "on": "heroes"}]},
            {"name": "Late", "if": {"after_turn": 5}, "say": "Late."},
        ],
    )
    assert ended(figures) == {("player", "win-2"): 1, ("player", "win-1"): 0, ("enemy", "lose-1"): 0}
    assert figures["endings"][0]["text"] == "Hold on"
    assert (times(figures, "bonus"), times(figures, "trigger")) == (
        {"Quick": 0, "Up": 1},
        {"Rain": 2, "Late": 0},
    )
    assert damage(figures) == {"trigger": 2} and figures["units"]["imp"]["dealt"] == 0
    assert ended(turns(rules)) == {("draw", "round-limit"): 1} and turns(rules)["decided"] is None


def test_a_modifier_comes_about_when_it_changes_a_hit_and_is_told_from_its_namesake():
    passives = {
        "edge": {"dealt": 5},
        "hide": {"taken": 0.5, "color": "white"},
        "last": {"dealt": 1, "below": 10},
    }
    figures = grid({"passives": passives}, {"passives": {"edge": {"dealt": 5}, "thorns": {"reflects": 20}}})
    counts = {(each["unit"], each["name"]): each["times"] for each in figures["happenings"]}
    assert {key: count for key, count in counts.items() if count} == {
        ("bob", "Edge"): 2,
        ("imp", "Thorns"): 2,
    }
    assert len(counts) == 5 and damage(figures) == {"attack": 30, "reflect": 6}


def test_a_passive_that_hangs_on_a_roll_comes_about_when_the_roll_succeeds():
    nick = {"when": "hit", "effects": [NICK | {"chance": 50}]}
    figures = grid({"passives": {"nick": nick}}, rolls={"chance": [50, 51, 99]})
    assert times(figures, "passive") == {"Nick": 1} and figures["damage"]["passive"]["from"] == {"Nick": 2}


def test_one_that_is_simply_in_force_counts_the_turns_that_begin_so():
    passives = {"rush": {"actions": 1, "below": 70}, "doze": {"stuns": True, "if": {"after_turn": 9}}}
    assert times(grid(monster={"passives": passives}), "passive") == {"Rush": 2, "Doze": 0}


def test_phases_are_counted_with_the_passives_of_later_forms():
    phases = [{"below": 70, "passives": {"shell": {"taken": 0.5}}}, {"below": 5}]
    figures = grid(monster={"phases": phases}, max_rounds=3)
    assert (times(figures, "phase"), times(figures, "passive")) == (
        {"Phase 2": 1, "Phase 3": 0},
        {"Shell": 2},
    )


def test_tempo_counts_the_hits_that_attack_and_defense_change():
    tap = {"tap": {"power": 10, "accuracy": 100}}
    hero = {
        "moves": ["tap"],
        "script": ["Use tap at imp", "Skip", "Skip"],
        "passives": {"fury": {"attack": 50}},
    }
    passives = {"shell": {"defense": 50}, "fury": {"attack": 50}}
    figures = turns("tempo", hero, {"hp": 500, "passives": passives}, move=tap)
    assert [each["times"] for each in figures["happenings"]] == [1, 1, 0]


def test_rows_counts_the_uses_that_a_passive_applies_to():
    passives = {"big": {"applies": "attack", "die_size": 2}, "cheap": {"mp_cost": -1}, "sure": {"cos": 5}}
    units = [rows.hero("a", "Attack m", "Skip", "Skip", passives=passives), rows.monster("m", "Skip", "Skip")]
    document = {"rules": "rows", "initiative": "listed", "max_rounds": 2, "unit": units}
    assert times(figures_of(load_document(document, "t", "t")), "passive") == {
        "Big": 1,
        "Cheap": 0,
        "Sure": 1,
    }


def test_damage_by_tiles_and_their_statuses_is_nobodys_dealing_and_an_impact_is_its_pushers():
    burn = {"do": "status", "status": "sore", "duration": 1}
    tiles = {
        "coals": {"sign": "c", "passives": {"burn": {"when": "enter", "effects": [NICK, burn]}}},
        "pit": {"sign": "p", "passives": {"drop": {"when": "enter", "effects": [NICK]}}},
    }
    shove = {"color": "red", "damage": 1, "effects": [{"do": "push", "amount": 3, "impact": 4}]}
    sore = {"sore": {"when": "turn-end", "effects": [NICK | {"amount": 3}]}}
    figures = grid({"weapon": shove}, map=["..c", "p.."], tile=tiles, status=sore, max_rounds=1)
    assert damage(figures) == {"attack": 1, "status": 3, "tile": 2, "impact": 4}
    assert times(figures, "tile") == {"Coals": 1, "Pit": 0}
    assert [unit["dealt"] for unit in figures["units"].values()] == [5, 0]
    assert figures["heat"]["tiles"]["c"]["name"] == "Coals"


def test_cover_is_counted_for_its_tile():
    tiles = {"bush": {"sign": "b", "passives": {"cover": {"taken": 0.5}}}}
    assert times(grid(map=[".b"], tile=tiles, max_rounds=2), "tile") == {"Bush": 2}


def test_a_thing_is_no_foe_and_has_no_attack_to_leave_unused():
    keg = {"id": "keg", "side": "neutral", "at": [0, 1], "hp": 4}
    figures = grid({"script": ["Attack Down"]}, more=[keg], max_rounds=1)
    assert figures["damage"]["attack"]["taken_by"] == {"player": 0, "enemy": 0, "neutral": 4}
    assert (figures["units"]["bob"]["dealt"], figures["units"]["keg"]["never_used"]) == (0, [])


def test_spawned_units_share_their_passives_row():
    mite = {"hp": 5, "passives": {"hum": {"when": "turn-end", "effects": [NICK | {"on": "heroes"}]}}}
    call = {"when": "fight-start", "effects": [{"do": "spawn", "monster": "mite", "amount": 2}]}
    document = {"rules": "zobo", "map": ["....."], "max_rounds": 1, "monster": {"mite": mite}}
    document["unit"] = [
        {"id": "bob", "side": "player", "at": [0, 0], "script": [IDLE]},
        {"id": "imp", "side": "enemy", "at": [4, 0], "passives": {"call": call}},
    ]
    last = figures_of(load_document(document, "test", "test"))["happenings"][-1]
    assert (last["unit"], last["name"], last["times"], last["fights"]) == ("mite:enemy", "Hum", 2, 1)


def test_a_fight_is_decided_when_its_winner_takes_the_lead_for_good():
    assert grid(hero={"script": [HIT, IDLE, HIT, HIT]})["decided"]["counts"] == {"1": 1}
    late = grid({"script": [HIT, IDLE, IDLE, HIT, HIT]}, {"script": [IDLE, STRIKE]})
    assert (late["decided"]["counts"], late["length"]["counts"]) == ({"4": 1}, {"5": 1})


def test_objectives_count_toward_the_lead():
    """The hero is behind on HP throughout, and ahead of the clock from the second turn."""
    figures = grid({"script": [IDLE] * 4}, {"script": [STRIKE]}, win=[{"after_turn": 4}])
    assert figures["decided"]["counts"] == {"2": 1}


def test_so_does_the_way_to_an_exit_where_escaping_is_the_goal():
    hero = {"at": [1, 0], "script": ["Move Right, Move Right", "Move Right", "Escape"]}
    figures = grid(hero, {"at": [0, 0]}, map=["....E"], goal="escape")
    assert (ended(figures), figures["decided"]["counts"]) == ({("escaped", "escaped"): 1}, {"1": 1})


@pytest.mark.parametrize("name", ["pilgrims-way", "the-colossus"])
def test_rich_fights_add_up_the_same_however_the_seeds_are_split(name):
    random = Contender("random")
    (matchup,) = Sweep(load_scenario(name), Players(random, random), ["max_rounds=6"]).matchups()
    whole = play_batch(Batch(0, matchup, range(3))).tally
    assert reduce(add, (play_batch(Batch(0, matchup, range(n, n + 1))).tally for n in (2, 0, 1))) == whole
    assert whole.happened and whole.damage.total() == whole.taken.total()


@pytest.mark.parametrize(
    ("wins", "fights", "verdict"),
    [
        ((40, 120, 28), 200, "matters"),
        ((185, 200, 30), 200, "slight"),
        ((200, 200, 30), 200, "none"),
        ((0, 1, 0), 200, "none"),
        ((150, 90, 14), 200, "backwards"),
        ((100, 105, 16), 200, "unclear"),
        ((2, 2, 2), 2, "unclear"),
    ],
)
def test_the_verdict_on_skill_claims_only_what_the_fights_show(wins, fights, verdict):
    matchup, trials = Matchup.of(load_scenario("even-tempo")), {}
    for level, won in zip(SKILLS, wins, strict=True):
        played, tally = min(30, fights) if level == "hard" else fights, Tally()
        tally.wins.update(player=won, enemy=played - won)
        trials[level] = MatchupRun(matchup, tally, played=played)
    assert skill_verdict(trials)[0] == verdict


def test_a_trigger_with_no_name_is_listed_with_its_moment():
    triggers = [{"if": {"after_turn": 5}, "say": "Late."}, {"every": 9, "say": "Again."}]
    figures = turns("rows", trigger=triggers, max_rounds=2)
    assert list(times(figures, "trigger")) == ["Trigger 1 (round 5 has ended)", "Trigger 2 (every 9 rounds)"]
