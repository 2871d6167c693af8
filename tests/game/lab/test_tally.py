"""What is counted, in fights small enough to count by hand."""

from collections import Counter
from functools import reduce
from operator import add
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.api import load_scenario
from game.lab.batches import Batch, Matchup, Players, play_batch
from game.lab.contenders import Contender
from game.lab.tally import Tally, fingerprint
from game.load.scenario import load_document
from game.registry import rule_names
from systems.core.events import Damaged
from tests.support import rows
from tests.support.files import duel, save
from tests.support.tallies import figures_of, tally_of, watched

RANDOM = Players(Contender("random"), Contender("random"))
SWORD = 'weapon = { name = "Sword", color = "red", damage = 10 }'


def counted(folder, text):
    return figures_of(load_scenario(save(folder, text)))


@pytest.fixture
def brawl(tmp_path):
    hero = f'{SWORD}\nskills.shout = {{ effects = [{{ do = "heal", amount = 1 }}] }}\n'
    hero += 'script = ["Attack Right", "Attack Right"]'
    monster = 'hp = 15\nweapon = { color = "red", damage = 6 }\nscript = ["Attack Left", ""]'
    return counted(tmp_path, duel(hero=hero, monster=monster))


def test_damage_counts_the_points_really_lost_and_survival_the_last_state(brawl):
    figures = {name: (u["dealt"], u["taken"], u["survival"]) for name, u in brawl["units"].items()}
    assert figures == {"bob": (15, 6, 1), "abno": (6, 15, 0)}
    assert (brawl["decisions"], brawl["length"]["counts"]) == (4, {"2": 1})
    assert brawl["fights"]["closest"]["margin"] == 24 / 30


def test_abilities_are_listed_as_used_or_never_used(brawl):
    assert brawl["units"]["bob"]["abilities"]["attack"] == {"name": "Sword", "uses": 2, "fights": 1}
    assert brawl["units"]["bob"]["never_used"] == ["shout"]


def test_heat_maps_show_where_each_side_stood_was_hit_and_died(brawl):
    assert brawl["heat"] == {
        "map": ["...."],
        "tiles": {".": {"id": "floor", "name": "Floor", "blocks": "nothing"}},
        "stand": {"player": [[3, 0, 0, 0]], "enemy": [[0, 3, 0, 0]]},
        "hit": {"player": [[1, 0, 0, 0]], "enemy": [[0, 2, 0, 0]]},
        "die": {"player": [[0, 0, 0, 0]], "enemy": [[0, 1, 0, 0]]},
    }


def test_a_latecomers_special_move_is_told_from_its_others_and_followed_on_the_map(tmp_path):
    late = '[[unit]]\nid = "cy"\nside = "player"\nat = [0, 1]\narrives = 2\n'
    late += "moves = { hop = { distance = 1 }, bound = { distance = 2 } }\n"
    late += 'skills.shout = { effects = [{ do = "heal", amount = 1 }] }\n'
    late += 'script = ["Use shout, Move Right, Use bound Right"]'
    text = duel("max_rounds = 2", 'script = ["", ""]', end=late).replace('"...."', '["....", "...."]')
    figures = counted(tmp_path, text)
    assert figures["units"]["cy"]["never_used"] == ["attack", "hop"]
    assert figures["heat"]["stand"]["player"][1] == [1, 1, 0, 1]


@pytest.mark.parametrize(("goal", "rate"), [("escape", 1), ("defeat", 0)])
def test_an_escape_is_a_win_only_where_it_is_the_goal(goal, rate, tmp_path):
    text = duel(f'goal = "{goal}"', 'script = ["Escape"]').replace('"...."', '"E..."')
    figures = counted(tmp_path, text)
    assert (figures["wins"]["escaped"], figures["win_rate"]["rate"]) == (1, rate)


@pytest.mark.parametrize("rules", rule_names())
def test_every_rule_sets_tally_agrees_with_its_results_however_the_seeds_are_split(rules):
    matchup = Matchup.of(load_scenario(f"even-{rules}"), RANDOM)
    whole = play_batch(Batch(0, matchup, range(2))).tally
    assert reduce(add, (play_batch(Batch(0, matchup, range(n, n + 1))).tally for n in (1, 0))) == whole
    # A batch restores one fight for each seed, and these are new ones.
    fresh = [matchup.fight(seed) for seed in range(2)]
    assert set(whole.distinct.smallest) == set(map(fingerprint, fresh))
    battles = [battle.result() for battle in fresh]
    assert whole.wins == Counter(battle["winner"] for battle in battles)
    assert whole.ends == Counter((n, u["state"]) for battle in battles for n, u in battle["units"].items())
    events = [event for battle in battles for event in battle["events"]]
    lost = (-e["hp_change"] - e["sp_change"] for e in events if e["type"] == "damaged" and e["amount"] > 0)
    assert whole.endings.total() == 2 and whole.decided.total() == 2 - whole.wins["draw"]
    assert whole.damage.total() == whole.taken.total() == sum(lost) >= whole.dealt.total() > 0
    assert sum(n * count for n, count in whole.lengths.items()) == sum(
        event["type"] in ("turn-began", "round-began") for event in events
    )
    known = matchup.reader.abilities
    assert all(known.values()) and whole.uses
    assert {key for unit, key, _ in whole.uses if key not in known[unit]} <= {"improvise"}


def test_the_notable_fights_are_the_median_and_the_extremes_of_all_that_were_played():
    matchup, tally = Matchup.of(load_scenario("even-highroll"), RANDOM), Tally()
    samples = [tally.count(*watched(matchup.scenario, seed, "random")) for seed in range(11)]
    notable, margins = tally.notable(), [sample.margin for sample in samples]
    assert (notable["closest"].margin, notable["lopsided"].margin) == (min(margins), max(margins))
    winner, count = tally.wins.most_common(1)[0]
    lengths = sorted(sample.rounds for sample in samples if sample.winner == winner)
    assert (notable["typical"].winner, notable["typical"].rounds) == (winner, lengths[(count - 1) // 2])


def test_the_same_fight_again_is_not_distinct_and_keeps_nothing_more(tmp_path):
    scenario = load_scenario(save(tmp_path, duel("max_rounds = 1", 'script = [""]')))
    tally = Tally()
    for seed in range(5):
        tally.count(*watched(scenario, seed))
    assert (tally.battles, tally.distinct.count, len(tally.firsts)) == (5, 1, 1)


def test_a_statuss_damage_is_dealt_by_whoever_gave_it():
    tally = tally_of(load_scenario(Path(__file__).parents[2] / "faults/files/burn-dealt.toml"))
    assert (tally.dealt["ada"], tally.taken["post"]) == (96, 96)


def scripted(rules, units, **keys):
    document = {"rules": rules, "initiative": "listed", "max_rounds": 1, "unit": units, **keys}
    return tally_of(load_document(document, "test", "test"))


@pytest.mark.parametrize("rules", ["highroll", "finisher", "tempo"])
def test_so_is_its_healing_and_what_a_status_that_it_gives_does(rules):
    def giving(status, on, when):
        return {"when": when, "effects": [{"do": "status", "status": status, "on": on, "duration": 3}]}

    statuses = {
        "seed": giving("rot", "self", "turn-start"),
        "rot": {"when": "turn-end", "effects": [{"do": "damage", "amount": 3}]},
        "balm": {"when": "turn-end", "harmful": False, "effects": [{"do": "heal", "amount": 2}]},
    }
    gifts = {"sow": giving("seed", "foes", "fight-start"), "tend": giving("balm", "others", "fight-start")}
    units = [
        {"id": "a", "side": "player", "passives": gifts},
        {"id": "b", "side": "player", "start": {"hp": 5}},
        {"id": "m", "side": "enemy", "script": ["Skip", "Skip"]},
    ]
    tally = scripted(rules, units, status=statuses)
    assert (+tally.dealt, +tally.healed) == ({"a": 3}, {"a": 2})


@pytest.mark.parametrize(("second", "dealt"), [({}, {"a": 3}), ({"power": 2}, {"b": 6})])
def test_in_rows_it_is_the_giver_of_the_status_that_applies(second, dealt):
    first, then = (rows.other("it", rows.status("toxin", **keys)) for keys in ({}, second))
    heroes = [
        rows.hero("a", "Use it at m", abilities=[first]),
        rows.hero("b", "Use it at m", abilities=[then]),
    ]
    assert +scripted("rows", [*heroes, rows.monster("m", "Skip", "Skip")]).dealt == dealt


@pytest.mark.parametrize("rules", ["rows", "highroll", "finisher", "tempo"])
def test_events_about_a_unit_that_is_not_in_the_file_are_counted(rules):
    scenario, plain, tally = load_scenario(f"even-{rules}"), Tally(), Tally()
    battle, watcher = watched(scenario, 1, "random")
    plain.count(battle, watcher)
    hit = next(event for event in battle.events if isinstance(event, Damaged) and event.hp_change < 0)
    battle.events.extend(
        [replace(e, unit="imp") for e in battle.events if getattr(e, "unit", "") == hit.unit]
    )
    tally.count(battle, watcher)
    assert tally.taken["imp"] == plain.taken[hit.unit] > 0
