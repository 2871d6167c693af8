"""Small grid fights that each have one evident right idea. `normal` must find it in 9 seeds of 10."""

import pytest

from game.api import Battle, make_bot
from tests.support.fights import Outcome, effect, hero, monster, scenario, weapon

IDEAS = {}


def idea(rows, *units, turns=1, **keys):
    """It lasts some turns. A unit with a script follows it, and `normal` plays the rest."""

    def add(found):
        IDEAS[found.__name__] = lambda: scenario(rows, *units, max_rounds=turns, **keys), found

    return add


def ada(at, damage=5, **keys):
    return hero("a", at, **{"justice": 50, "weapon": weapon(damage=damage), **keys})


def dummy(name, at, **keys):
    return monster(name, at, **{"actions": 0, **keys})


def thing(name, at, entry, **keys):
    return {"id": name, "side": "neutral", "from": entry, "at": list(at), **keys}


def zone(x, y, width=1, height=1):
    return {"z": {"at": [x, y], "size": [width, height]}}


def blast(when, amount=99, radius=1, **keys):
    return {
        "p": {
            "when": when,
            "effects": [effect("damage", amount, color="red", on="foes", radius=radius)],
            **keys,
        }
    }


def shover(damage=1, amount=2, **keys):
    return weapon(damage=damage, effects=[effect("push", amount, **keys)])


ROOM = "....... ....... ....... ....... ......."
HALL = "............ ............ ............"


@idea(ROOM, ada((2, 1)), dummy("m", (3, 1), hp=500, passives=blast("turn-end")), turns=3)
def strike_and_step_out_of_an_aura(out):
    return out.a.hp == 40 and out.m.hp < 470


@idea(
    ROOM,
    ada((2, 2)),
    dummy(
        "m",
        (3, 2),
        hp=500,
        skills={"s": {"every": 2, "on_demand": False, "shape": "burst", "range": 2, "damage": 99}},
    ),
    turns=4,
)
def be_away_when_a_timed_skill_opens_the_turn(out):
    return out.a.hp == 40 and out.m.hp < 500


@idea(ROOM, ada((2, 2), weapon=weapon(range=3)), dummy("m", (3, 2), hp=5, passives=blast("fall")), turns=2)
def shoot_a_bomb_from_afar(out):
    return out.winner == "player"


@idea("....... ...._.. .......", ada((1, 0), weapon=shover()), dummy("m", (3, 1), hp=500), turns=2)
def push_a_monster_into_a_chasm(out):
    return out.winner == "player"


@idea(
    "...#. ..... .....", ada((2, 1), weapon=shover(impact=30, amount=1)), dummy("m", (2, 0), hp=60), turns=1
)
def slam_a_monster_into_a_wall(out):
    return out.winner == "player"


@idea(
    ROOM,
    ada((1, 2), weapon=shover(amount=1)),
    dummy("m", (2, 2), hp=90),
    monster(
        "gun",
        (3, 0),
        "Delay 2, Attack Down",
        hp=900,
        weapon=weapon(damage=90, range=9, tell=True, friendly_fire=True),
    ),
)
def push_one_monster_into_anothers_attack(out):
    return out.m.state == "dead" and out.a.hp == 40


@idea(
    ROOM,
    ada((0, 2), weapon=weapon(damage=4, range=3)),
    thing("keg", (4, 2), "powder-keg"),
    dummy("m", (5, 1), hp=15),
    dummy("n", (5, 3), hp=15),
    dummy("o", (5, 2), hp=15),
)
def shoot_the_keg(out):
    return out.winner == "player" and out.a.hp == 40


@idea(
    ROOM, ada((2, 2)), dummy("m", (3, 2), hp=25, passives={"p": {"taken": 0, "hit_from": "front"}}), turns=2
)
def go_round_a_shield(out):
    return out.winner == "player"


@idea(ROOM, ada((3, 1)), dummy("m", (3, 2), hp=60, passives={"p": {"taken": 4, "hit_from": "back"}}))
def stab_in_the_back(out):
    return out.winner == "player"


@idea(
    ROOM,
    ada((3, 2), damage=20),
    dummy("m", (4, 2), hp=400, passives={"p": {"reflects": 200}}),
    dummy("n", (0, 0), hp=40),
)
def leave_the_thorny_one_alone(out):
    return out.a.hp == 40 and out.n.hp < 40


@idea(
    HALL,
    ada((5, 1)),
    dummy("m", (4, 1)),
    zone=zone(11, 1),
    win=[{"inside": {"zone": "z", "turns": 2}}],
    turns=3,
)
def hold_the_zone(out):
    return out.winner == "player"


@idea(
    HALL,
    ada((5, 0)),
    hero("b", (5, 2), justice=50),
    dummy("m", (6, 1)),
    zone=zone(0, 0, 1, 3),
    win=[{"inside": {"zone": "z", "count": 2}}],
)
def both_go_to_the_zone(out):
    return out.winner == "player"


@idea(
    ROOM,
    ada((3, 2), weapon=shover()),
    dummy("m", (4, 2), hp=500),
    zone=zone(4, 2),
    win=[{"inside": {"zone": "z"}}],
    turns=2,
)
def push_the_squatter_off_the_zone(out):
    return out.winner == "player"


@idea(
    HALL,
    ada((4, 1), damage=10),
    dummy("n", (3, 1), hp=200),
    dummy("m", (11, 1), hp=50),
    win=[{"fallen": ["m"]}],
    turns=3,
)
def go_for_the_named_target(out):
    return out.winner == "player"


@idea(
    HALL,
    ada((5, 1), damage=10),
    hero("n", (0, 0), "", "", npc=True, fortitude=10),
    dummy("fat", (6, 1), hp=20),
    monster("m", (2, 0), "Delay 5, Attack Left", hp=10, weapon=weapon(damage=10, range=3, tell=True)),
    lose=[{"fallen": ["n"]}],
)
def guard_the_npc(out):
    return out.n.hp == 10


@idea(
    "............ .#..#..#..#. ............",
    ada((5, 0), damage=1, fortitude=10),
    monster("m", (6, 0), hp=900, actions=3, max_moves=2, weapon=weapon(damage=99, shape="burst")),
    win=[{"after_turn": 3}],
    turns=3,
)
def outlast_the_clock(out):
    return out.winner == "player"


@idea(
    "........#... ........#... ........#...",
    ada((6, 1), damage=10),
    dummy("m", (10, 1), hp=10),
    zone={"plate": {"at": [0, 1]}, "gate": {"at": [8, 1]}},
    turns=5,
    trigger=[{"if": {"inside": {"zone": "plate"}}, "effects": [effect("tile", tile="floor", zone="gate")]}],
)
def step_on_the_plate(out):
    return out.winner == "player"


@idea(
    "....#... ....D... ....#...",
    ada((3, 1), damage=1),
    thing("t", (0, 0), "lever"),
    dummy("m", (6, 1), hp=1),
    turns=4,
)
def pull_the_lever(out):
    return out.winner == "player"


@idea("P..#...P ...#.... ...#....", ada((2, 2), damage=10), dummy("m", (5, 2), hp=10), turns=3)
def take_the_portal(out):
    return out.winner == "player"


@idea("..!!!.. ..!!!.. .......", ada((0, 0), damage=10, fortitude=12), dummy("m", (6, 0), hp=10), turns=3)
def walk_round_the_spikes(out):
    return out.winner == "player" and out.a.hp == 12


@idea(
    HALL,
    ada((5, 1), damage=10),
    thing("g", (0, 1), "generator", hp=20, passives={"surge": {"every": 99}}),
    dummy("m", (6, 1), hp=30, passives={"p": {"taken": 0, "if": {"standing": ["g"]}}}),
    turns=4,
)
def break_the_generator_first(out):
    return out.winner == "player"


@idea(
    ROOM,
    ada((1, 2), damage=10),
    dummy("m", (3, 1), hp=150, resist={"red": 0.1}),
    dummy("arm", (3, 3), hp=40, part_of="m", shares=500),
)
def hit_the_part_that_shares(out):
    return out.winner == "player"


@idea(HALL, ada((5, 1), damage=20), dummy("m", (6, 1), phases=[{"below": 80}]), dummy("n", (5, 2), hp=60))
def spend_no_blows_on_a_gate(out):
    return out.n.hp <= 20


@idea("E........... ............", ada((7, 0)), dummy("m", (8, 0)), win=[{"escaped": ["a"]}], turns=2)
def leave_by_the_exit(out):
    return out.winner == "player"


@idea(
    "..... #.###",
    ada((0, 0), attacks={"daze": {"effects": [effect("status", status="stunned")], "range": 4}}),
    monster(
        "m",
        (2, 0),
        "Delay 3, Attack Left",
        hp=900,
        weapon=weapon(damage=99, shape="burst", range=9, tell=True),
    ),
)
def stun_what_cannot_be_dodged(out):
    return out.a.hp == 40


@idea(
    "..s.. ..... s...s",
    ada((2, 1)),
    dummy("m", (0, 0)),
    win=[{"counters": {"souls": 3}}],
    turns=3,
    tile={
        "soul": {
            "sign": "s",
            "passives": {
                "p": {
                    "when": "enter",
                    "effects": [effect("count", name="souls"), effect("tile", tile="floor")],
                }
            },
        }
    },
)
def gather_what_a_counter_counts(out):
    return out.winner == "player"


@idea(
    "..%.. ..%.. ..%..",
    ada((1, 1), damage=10),
    dummy("m", (0, 0)),
    zone=zone(4, 1),
    win=[{"inside": {"zone": "z"}}],
    turns=2,
)
def dig_through_to_the_zone(out):
    return out.winner == "player"


@idea(ROOM, ada((0, 2), damage=1, moves={"rush": {"distance": 6, "impact": 40}}), dummy("m", (4, 0), hp=40))
def charge(out):
    return out.winner == "player"


@idea(
    HALL,
    ada((1, 1)),
    dummy("m", (0, 0), hp=500),
    zone=zone(0, 0, 9, 3),
    turns=3,
    trigger=[{"if": {"after_turn": 2}, "effects": [effect("kill", zone="z", on="heroes")]}],
)
def leave_before_the_flood(out):
    return out.a.state == "ok"


@idea(
    "......... ......... ....._...",
    ada((0, 0), justice=30, weapon=shover(amount=4)),
    dummy("m", (7, 2), hp=999),
    turns=5,
)
def walk_round_to_push_from_the_far_side(out):
    return out.winner == "player"


@idea(
    ROOM,
    ada((2, 1), damage=10),
    dummy("m", (3, 1), hp=70),
    dummy(
        "n",
        (6, 0),
        hp=20,
        passives={"p": {"when": "turn-end", "effects": [effect("heal", 200, on="others")]}},
    ),
    turns=5,
)
def fell_the_healer_first(out):
    return out.winner == "player"


@idea(
    ROOM,
    ada((2, 2), damage=10),
    dummy("m", (3, 2), hp=60, phases=[{"below": 90, "effects": [effect("spawn", monster="wall", amount=3)]}]),
    monster={"wall": {"hp": 90, "actions": 0}},
    win=[{"fallen": ["m"]}],
    turns=3,
)
def press_on_into_a_worse_phase(out):
    return out.winner == "player"


@idea(
    ROOM,
    ada((2, 2), damage=10),
    dummy("m", (3, 2), hp=10, passives={"p": {"when": "fall", "effects": [effect("spawn", monster="wall")]}}),
    monster={"wall": {"hp": 90, "actions": 0}},
    turns=3,
)
def fell_what_splits(out):
    return out.winner == "player"


@idea(
    HALL,
    ada((5, 1)),
    dummy("m", (6, 1), hp=500),
    zone=zone(4, 0, 3, 3),
    turns=2,
    trigger=[{"if": {"after_turn": 1}, "effects": [effect("tile", tile="chasm", zone="z")]}],
)
def leave_a_floor_that_is_about_to_go(out):
    return out.a.state == "ok"


# The monsters' ideas.


def idle(at, **keys):
    return hero("a", at, "", "", "", **keys)


@idea("..!!!.. ..!!!.. .......", idle((0, 0)), monster("m", (6, 0), hp=12), turns=3)
def a_monster_avoids_its_own_hazards(out):
    return out.m.hp == 12 and out.a.hp < 40


@idea("....... .._.... .......", idle((3, 1)), monster("m", (5, 0), weapon=shover()), turns=2)
def a_monster_pushes_a_hero_into_a_chasm(out):
    return out.winner == "enemy"


@idea(
    HALL,
    idle((6, 1), fortitude=100),
    hero("n", (0, 1), "", "", "", npc=True, fortitude=15),
    monster("m", (7, 1)),
    lose=[{"fallen": ["n"]}],
    turns=3,
)
def a_monster_goes_for_the_npc(out):
    return out.winner == "enemy"


@idea(
    HALL,
    hero("a", (0, 1), "Move Right * 5"),
    monster("m", (7, 1), weapon=weapon(damage=1)),
    zone=zone(5, 1),
    win=[{"inside": {"zone": "z"}}],
)
def a_monster_blocks_the_way_to_the_zone(out):
    return out.winner == "draw"


@idea(
    HALL,
    idle((6, 0)),
    monster("m", (7, 1)),
    zone=zone(0, 1),
    lose=[{"inside": {"zone": "z", "who": "enemy"}}],
    turns=2,
)
def a_monster_runs_for_the_zone_that_loses(out):
    return out.winner == "enemy"


@idea(
    ROOM,
    idle((3, 2)),
    thing("keg", (4, 2), "powder-keg"),
    monster("m", (4, 0), hp=10, weapon=weapon(damage=4, range=3)),
)
def a_monster_keeps_clear_of_the_keg_that_it_shoots(out):
    return out.m.state == "ok" and out.a.hp <= 25


def _played(fight, seed, level="normal"):
    battle, bot = Battle(fight, seed), make_bot("zobo", level, seed, nodes=400)
    while decision := battle.pending:
        lines, turn = fight.scripts.get(decision.unit), battle.observe(None).turn
        if lines:
            battle.submit(lines[turn - 1] if decision.kind == "turn" and turn <= len(lines) else "")
        else:
            battle.submit(bot(battle.view(decision.side)) if decision.side else decision.default)
    return Outcome(battle)


@pytest.mark.parametrize("name", IDEAS)
def test_normal_finds_the_idea(name):
    load, is_found = IDEAS[name]
    fight = load()
    missed = [out for seed in range(9) if not is_found(out := _played(fight, seed))]
    # After nine finds, the tenth seed cannot change the verdict.
    if missed and not is_found(out := _played(fight, 9)):
        missed.append(out)
    assert len(missed) <= 1, [(answer.unit, answer.order) for answer in missed[0].battle.answers] + [
        len(missed)
    ]


@pytest.mark.parametrize(
    "name",
    ["strike_and_step_out_of_an_aura", "hold_the_zone", "step_on_the_plate", "a_monster_goes_for_the_npc"],
)
def test_hard_finds_it_too(name):
    load, is_found = IDEAS[name]
    assert is_found(_played(load(), 0, "hard"))


@pytest.mark.parametrize("name", ["hold_the_zone", "leave_by_the_exit", "go_for_the_named_target"])
def test_casual_follows_the_objective(name):
    load, is_found = IDEAS[name]
    assert is_found(_played(load(), 0, "casual"))


def test_casual_steps_out_of_a_tell_whatever_its_step_and_still_attacks():
    m = monster("m", (3, 2), "Delay 9, Attack Left", weapon=weapon(tell=True))
    out = _played(scenario(ROOM, ada((2, 2)), m, max_rounds=1), 0, "casual")
    assert out.a.at != (2, 2) and out.m.hp < 100


def test_casual_beats_whoever_must_fall_before_it_sets_off():
    win = [{"fallen": ["m"], "inside": {"zone": "z"}}]
    units = ada((3, 1)), dummy("m", (0, 1), hp=5), dummy("other", (0, 0))
    out = _played(scenario(HALL, *units, zone=zone(7, 1), win=win, max_rounds=4), 0, "casual")
    assert out.winner == "player" and out.other.hp == 100


@pytest.mark.parametrize(("turns", "has_gone"), [(2, False), (4, True)])
def test_casual_fights_on_until_it_is_nearly_time_to_meet(turns, has_gone):
    win = [{"after_turn": 4, "inside": {"zone": "z"}}]
    units = ada((1, 1)), dummy("m", (0, 1), hp=900)
    out = _played(scenario(HALL, *units, zone=zone(7, 1), win=win, max_rounds=turns), 0, "casual")
    assert out.m.hp < 900 and (out.a.at == (7, 1)) == (out.winner == "player") == has_gone


def test_casual_fights_when_too_few_are_left_to_fill_the_zone():
    win = [{"inside": {"zone": "z", "count": 2}}, {"cleared": True}]
    units = ada((3, 1)), dummy("m", (0, 1), hp=5)
    out = _played(scenario(HALL, *units, zone=zone(7, 0, 1, 3), win=win, max_rounds=2), 0, "casual")
    assert out.winner == "player"
