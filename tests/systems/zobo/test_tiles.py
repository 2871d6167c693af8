"""Tiles: what they block, their passives, and how they come and go."""

import pytest

from game.api import Battle, play, replay, save_recording
from game.errors import ScenarioError
from tests.support.fights import effect, hero, monster, run, scenario, weapon

FAR = monster("m", (4, 0))


def tile(**keys):
    return {"tile": {"t": {"sign": "t", **keys}}}


def hurts(when, amount=3, **keys):
    return {"p": {"when": when, "effects": [effect("damage", amount, color="red")], **keys}}


def pusher(amount, **keys):
    return hero(
        "a", (0, 0), "Attack Right", weapon=weapon(damage=0, effects=[effect("push", amount, **keys)])
    )


@pytest.mark.parametrize(
    ("keys", "walks_to", "shot_hits"),
    [
        ({}, (2, 0), True), ({"blocks": "walking"}, (0, 0), True), ({"blocks": "all"}, (0, 0), False),
        ({"hp": 9}, (2, 0), False), ({"blocks": "walking", "hp": 9}, (0, 0), False),
    ],
)  # fmt: skip
def test_what_a_tile_blocks(keys, walks_to, shot_hits):
    assert run(".t...", hero("a", (0, 0), "Move Right * 2"), FAR, **tile(**keys)).a.at == walks_to
    shot = run(".t...", hero("a", (0, 0), "Attack Right", weapon=weapon(range=9)), FAR, **tile(**keys))
    assert (shot.m.hp < 100) == shot_hits


def test_a_broken_tile_becomes_another_and_sets_off_its_fall():
    burst = {"p": {"when": "fall", "effects": [effect("damage", 7, color="red", on="everyone", radius=1)]}}
    keys = tile(blocks="all", hp=8, becomes="water", passives=burst)
    out = run(".t...", hero("a", (0, 0), "Attack Right * 2"), FAR, **keys)
    assert (out.map, out.a.hp, out.m.hp) == (".~...", 33, 100)


def test_what_a_breaking_tile_kills_falls_in_the_same_step():
    burst = {"p": {"when": "fall", "effects": [effect("kill", on="monsters")]}}
    out = run(".t...", hero("a", (0, 0), "Attack Right * 3"), FAR, **tile(hp=1, passives=burst))
    assert (out.winner, out.steps) == ("player", [1])


def test_enter_fires_for_each_step_and_before_the_attacks_aim():
    jump = {"p": {"when": "enter", "effects": [effect("teleport", zone="z")]}}
    m = monster("m", (2, 0), "Attack Left")
    out = run(
        ".t. ...", hero("a", (0, 0), "Move Right"), m, zone={"z": {"at": [0, 1]}}, **tile(passives=jump)
    )
    assert (out.a.at, out.a.hp) == ((0, 1), 40)
    assert run(".tt..", hero("a", (0, 0), "Move Right * 3"), FAR, **tile(passives=hurts("enter"))).a.hp == 34


def test_a_dash_or_a_push_sets_off_only_the_tile_where_it_ends():
    keys = tile(passives=hurts("enter"))
    dasher = hero("a", (0, 0), "Use dash Right", moves={"dash": {"distance": 3}})
    assert run(".ttt.", dasher, FAR, **keys).a.hp == 37
    assert run("..ttt", pusher(3), monster("m", (1, 0)), **keys).m.hp == 97


def test_a_large_unit_sets_off_each_kind_once():
    m = monster("m", (3, 0), "Move Left", size=[1, 3])
    assert run("..t. ..t. ..!.", hero("a", (0, 0)), m, **tile(passives=hurts("enter"))).m.hp == 100 - 3 - 6


def test_turn_end_reaches_everyone_on_the_tile_with_resistances_and_no_level():
    b = hero("b", (0, 0), suit={"level": 3, "resist": {"red": 0.5}})
    out = run("t....", hero("a", (0, 0), "", ""), b, FAR, **tile(passives=hurts("turn-end", 4)))
    assert (out.a.hp, out.b.hp) == (32, 36)


def test_a_tiles_passive_is_counted_square_by_square():
    keys = tile(passives=hurts("enter", once=True))
    assert run(".tt..", hero("a", (0, 0), "Move Right * 2, Move Left, Move Right"), FAR, **keys).a.hp == 34


def test_a_flier_crosses_gaps_and_sets_off_nothing():
    out = run("._!^.", hero("a", (0, 0), "Move Right * 3", flies=True), FAR)
    assert (out.a.at, out.a.hp) == ((3, 0), 40)
    assert run(".._..", pusher(2), monster("m", (1, 0), flies=True)).m.at == (3, 0)


def test_nobody_dodges_into_a_gap_but_a_walking_monster_pushes_them_in():
    m = monster("m", (2, 0), "Move Left")
    out = run("_.. .~.", hero("a", (1, 0), "Move Down"), hero("b", (2, 1)), m)
    assert (out.a.at, out.a.state) == ((0, 0), "dead")


def test_a_unit_in_a_gap_can_walk_out_even_a_large_one():
    m = monster("m", (1, 0), "Delay, Move Right * 3", size=[2, 1], pushable=True)
    assert run("...~...", pusher(4), m).events("moved", "to") == [[2, 0], [3, 0], [4, 0], [5, 0]]


@pytest.mark.parametrize(("turns", "left"), [(1, ".t..."), (2, ".%...")])
def test_a_tile_runs_out_after_its_last_turns_effects(turns, left):
    keys = tile(lasts=2, becomes="debris", passives=hurts("turn-end"))
    assert run(".t...", hero("a", (0, 0), *[""] * turns), FAR, **keys).map == left
    stood = run(".t...", hero("a", (1, 0), "", "", ""), FAR, **keys)
    assert (stood.a.hp, stood.map) == (34, ".....")


def test_a_tile_laid_as_a_turn_ends_lasts_through_the_next():
    def left(at, turns):
        spill = {"spill": {"at": at, "effects": [effect("tile", tile="t")]}}
        return run(
            ".....", hero("a", (0, 0), "Use spill", *[""] * turns, skills=spill), FAR, **tile(lasts=1)
        ).map

    assert [left("start", 0), left("end", 0), left("end", 1)] == [".....", "t....", "....."]


def test_leaves_turns_the_floor_that_an_attack_covers_hit_or_miss():
    a = hero("a", (0, 0), "Attack Right", weapon=weapon(shape="pierce", range=4, leaves="fire"))
    assert run("..E%. .....", a, monster("m", (0, 1))).map == ".^E%^ ....."


def test_the_tile_effect_takes_a_zone_or_a_radius_and_builds_no_wall_under_a_unit():
    def laid(**keys):
        a = hero("a", (1, 0), "Use it", skills={"it": {"effects": [effect("tile", **keys)]}})
        return run("..... ..~..", a, FAR, zone={"z": {"squares": [[4, 0], [4, 1]]}}).map

    assert laid(tile="structure", radius=1) == "#.#.. ###.."
    assert laid(tile="fence", zone="z") == "....| ..~.|"
    assert laid(tile="fence", on="monsters") == "....| ..~.."
    assert laid(tile="fence", replaces="water") == "..... ..|.."


def test_a_passive_with_no_moment_belongs_to_whoever_stands_on_the_tile():
    m = monster("m", (4, 0), "Attack Left * 3", weapon=weapon(damage=8, range=9))
    out = run(",.,..", hero("a", (0, 0), "Delay, Move Right * 2"), m)
    assert out.events("damaged", "amount") == [4, 8, 4]


def test_the_files_own_sign_wins_and_the_other_tile_can_still_be_laid(tmp_path):
    a = hero("a", (0, 0), "Move Right, Attack Right", weapon=weapon(leaves="water"))
    battle = play(Battle(scenario(".~...", a, FAR, tile={"mud": {"sign": "~"}})))
    assert (battle.result()["map"], battle.result()["units"]["a"]["at"]) == ([".~~.."], [1, 0])
    assert battle.observe(None).rows == ("..~..",)
    save_recording(battle, tmp_path / "a.json")
    assert replay(tmp_path / "a.json").observe(None).rows == ("..~..",)


def test_the_four_first_tiles_are_ordinary_entries():
    spiked = {"debris": {"from": "debris", "hp": 5, "becomes": "spikes"}}
    assert run(".%...", hero("a", (0, 0), "Attack Right"), FAR, tile=spiked).map == ".!..."
    assert run("t....", hero("a", (0, 0), "Escape"), FAR, **tile(exit=True)).a.state == "escaped"


@pytest.mark.parametrize(
    ("rows", "order", "at", "hp", "left"),
    [
        (".*...", "Move Right", (1, 0), 28, "....."),
        (".=D..", "Move Right * 2", (2, 0), 40, ".='.."),
        (".P#P.", "Move Right", (3, 0), 40, ".P#P."),
        (".//..", "Move Right", (3, 0), 40, ".//.."),
        ("./#..", "Move Right", (1, 0), 37, "./#.."),
        (".&...", "Move Right * 2", (1, 0), 40, ".&..."),
        (".;;..", "Attack Right", (0, 0), 34, ".^^.."),
        (".^+..", "Move Right * 2", (2, 0), 40, ".^+.."),
    ],
)
def test_the_shipped_tiles(rows, order, at, hp, left):
    out = run(rows, hero("a", (0, 0), order), FAR)
    assert (out.a.at, out.a.hp, out.map) == (at, hp, left)


def test_a_tile_can_spawn():
    out = run("..N..", hero("a", (0, 0), *[""] * 4), FAR)
    assert out.events("arrived", "at") == [[2, 0], [1, 0]]


def test_tiles_that_pass_a_unit_back_and_forth_stop_with_a_message():
    def belt(sign, way):
        return {
            "sign": sign,
            "passives": {"p": {"when": "enter", "effects": [effect("push", 1, direction=way)]}},
        }

    with pytest.raises(ScenarioError, match="set each other off"):
        run(
            ".><..",
            hero("a", (0, 0), "Move Right"),
            FAR,
            tile={"r": belt(">", "right"), "l": belt("<", "left")},
        )
