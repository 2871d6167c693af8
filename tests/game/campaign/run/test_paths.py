"""What the seed, the path and the ordeals make of a run, and what finished runs unlock."""

import pytest

from game.campaign.file.load import load_campaign, shipped_campaign
from game.campaign.model import models
from game.campaign.run.fight_start import strength
from game.campaign.run.history import FinishedRun, lacking
from game.campaign.run.journey import start
from game.campaign.saves.slots import encode, read_save
from tests.support.campaigns import do, enter, tiny

PATHS = """
fight.brute = { rules = "rows", title = "Brute", elite = true, unit = [{ id = "foe" }] }
fight.queen = { rules = "rows", title = "Queen", boss = true, unit = [{ id = "foe" }] }
fight.wild.rules = "zobo"
fight.wild.title = "Wild"
fight.wild.generate = { monsters = ["hound", "moth"], count = 2 }
fight.wild.then.gold = 9
fight.grid.instead = "wild"
path.whole = { name = "Whole" }

[path.short]
name = "Short"
exp = 300

[[path.short.act]]
least_lanes = 2
floors = [["grid"], ["rows", "elite", "work", "shop"], ["rest", "event", "wild"], ["boss"]]
stops = ["cell", "well", "camp", "stall", "line", "brute", "queen", "king"]

[ordeal.blind]
name = "Blind"
strength = 150
lanterns = -1
healing = 50
enemy = "hard"
fights.zobo.options.tells = "none"
"""


def ids(journey):
    return [[stop.id for stop in floor] for floor in journey.run.map[0]]


def short(seed=0, **keys):
    return start(tiny(PATHS), seed, path="short", **keys)


def test_the_first_path_is_the_default_and_has_the_campaigns_own_acts():
    journey = start(tiny(PATHS), 0)
    assert (journey.run.path, [act.title for act in journey.acts]) == ("whole", ["Above", "Below"])


def test_a_paths_act_takes_what_it_leaves_out_from_the_campaigns():
    journey = short()
    assert [(act.title, act.wares) for act in journey.acts] == [("Above", journey.file.act[0].wares)]
    assert journey.exp_for(10) == 30


def test_the_seed_picks_the_maps_shape_and_its_boss_and_keeps_ranks_out_of_other_lanes():
    maps = [ids(short(seed)) for seed in range(12)]
    assert {floors[3][0] for floors in maps} == {"queen", "king"}
    assert {len(floors[1]) for floors in maps} == {2, 3, 4}
    assert all("line" in floors[1] and "queen" not in floors[1] for floors in maps)
    assert maps[0] == ids(short(0))


def test_a_fight_that_was_won_before_gives_way():
    assert ids(short())[0] == ["grid"]
    journey = short(won=["grid"])
    made = journey.file.fight[ids(journey)[0][0]]
    assert (made.made_from, made.then.gold) == ("wild", 9)


def test_a_generated_fight_is_saved_whole_and_differs_between_seeds(tmp_path):
    journeys = [short(seed, won=["grid"]) for seed in (1, 2)]
    scenarios = []
    for journey in journeys:
        (tmp_path / "save.json").write_bytes(encode(journey))
        loaded = read_save(tmp_path / "save.json")
        do(loaded, "onward", "go:0")
        scenarios.append(enter(loaded))
    assert all(sum(unit["side"] == "enemy" for unit in each["unit"]) >= 2 for each in scenarios)
    assert scenarios[0]["unit"] != scenarios[1]["unit"]


def test_the_next_run_drops_the_last_ones_generated_fights():
    first = short(1, won=["grid"])
    again = start(first.campaign, 2, path="short", won=["grid"])
    assert again.campaign.document["fight"] == short(2, won=["grid"]).campaign.document["fight"]


def test_an_ordeal_changes_strength_lanterns_healing_the_opponent_and_the_fights():
    journey = short(ordeals=["blind"])
    do(journey, "onward", "go:0")
    assert (strength(journey, "grid"), journey.run.lanterns) == (150, 2)
    assert (journey.healing_for(50), journey.opponent) == (25, "hard")
    assert enter(journey)["options"]["tells"] == "none"


def ended(won, path="whole", difficulty="fair"):
    return FinishedRun("tiny", 0, path, difficulty, (), ("Ann",), won, 1, 1, 0)


@pytest.mark.parametrize(
    ("needs", "runs", "words"),
    [
        ({}, [], ""),
        ({"runs": 2}, [ended(False)], "Finish 1 more run"),
        ({"wins": 1}, [ended(False)], "Win 1 run"),
        ({"wins": 1, "path": "short"}, [ended(True)], "Win 1 run on Short"),
        ({"wins": 1, "difficulty": "fair"}, [ended(True, difficulty="soft")], "Win 1 run at Fair or harder"),
        ({"wins": 1, "difficulty": "fair"}, [ended(True, difficulty="hard")], ""),
    ],
)
def test_an_unlock_says_what_is_still_to_be_done(needs, runs, words):
    assert lacking(tiny(PATHS), models.Needs(**needs), runs) == words


def test_a_file_that_replaces_the_descents_acts_has_none_of_its_paths(tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        'from = "the-descent"\n[[act]]\ntitle = "One"\nfloors = [["landing"]]\n'
    )
    assert not load_campaign(str(file)).file.path
    with file.open("a") as more:
        more.write('[path.mine]\nname = "Mine"\n[ordeal.overwound]\nstrength = 105\n')
    own = load_campaign(str(file)).file
    assert (list(own.path), list(own.ordeal), own.company) == (["mine"], ["overwound"], {})
    assert list(shipped_campaign().file.path) == ["five", "grid", "rows"]


def test_a_skipped_opener_leaves_the_rest_of_the_seeds_map_and_rooms_as_they_were():
    campaign = tiny(
        PATHS.replace('instead = "wild"', 'instead = "zobo"').replace('"cell",', '"wild", "cell",')
    )
    for seed in range(4):
        first, again = (start(campaign, seed, path="short", won=won) for won in ([], ["grid"]))
        assert ids(first)[0] != ids(again)[0] and first.run.map[0][1:] == again.run.map[0][1:]
        assert all(
            again.campaign.document["fight"][k] == v for k, v in first.campaign.document["fight"].items()
        )


def test_a_generated_fight_takes_no_id_that_the_file_uses():
    own = 'fight.generated-1 = { rules = "rows", title = "Mine", unit = [{ id = "foe" }] }'
    journey = start(tiny(own + PATHS), 0, path="short", won=["grid"])
    assert journey.file.fight["generated-1"].title == "Mine"
