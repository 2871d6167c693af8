"""NPCs, neutral things, parts and phases."""

import pytest

from game.api import Battle, play, replay, save_recording
from game.match import answer_with
from tests.support.fights import asking, effect, hero, monster, refusal, run, scenario, start, weapon


def thing(at, **keys):
    return {**monster("t", at, **keys), "side": "neutral"}


def npc_turn(rows, npc, m, order="", **keys):
    battle = start(rows, hero("a", (0, 0)), npc, m, **keys)
    battle.submit(order)
    assert (battle.pending.unit, battle.pending.side) == ("n", None)
    answer_with(battle, {})
    assert battle.observe("player").units["n"].plan is not None
    battle.submit("")
    return battle.result()["units"]["n"]


def test_an_npc_does_not_count_as_able_to_fight():
    m = monster("m", (1, 0), "Attack Left", weapon=weapon(damage=99))
    assert run("...", hero("a", (0, 0)), hero("n", (2, 0), npc=True), m).winner == "enemy"


def test_an_npc_follows_its_script():
    assert run(
        "....", hero("a", (0, 0)), hero("n", (1, 0), "Move Right", npc=True), monster("m", (3, 0))
    ).n.at == (2, 0)


def test_an_npc_steps_out_of_a_tell():
    m = monster("m", (5, 0), weapon=weapon(range=9, tell=True))
    npc = npc_turn("...... ##.###", hero("n", (3, 0), npc=True), m, "Attack Down * 2, Attack Left")
    assert (npc["at"], npc["hp"]) == ([2, 1], 40)


def test_an_npc_makes_for_its_zone_around_hazards_and_leaves_by_an_exit_there():
    npc = hero("n", (0, 0), npc=True, heads_for="out")
    got = npc_turn(".!E.. .....", npc, monster("m", (4, 1)), zone={"out": {"at": [2, 0]}})
    assert (got["state"], got["hp"]) == ("escaped", 40)


def test_a_thing_blocks_is_hit_by_both_sides_and_is_never_asked():
    out = run(
        "...",
        hero("a", (0, 0), "Move Right, Attack Right"),
        thing((1, 0)),
        monster("m", (2, 0), "Move Left, Attack Left"),
    )
    assert (out.a.at, out.m.at, out.t.hp) == ((0, 0), (2, 0), 100 - 5 - 8)
    assert {answer.unit for answer in out.battle.answers} == {"a", "m"}


def test_a_thing_keeps_no_fight_going_and_frightens_nobody():
    out = run("...", hero("a", (0, 0), "Attack Right"), monster("m", (1, 0), hp=1), thing((2, 0), level=9))
    assert (out.winner, out.a.sp) == ("player", 40)


def test_a_things_timed_attack_hits_both_sides():
    pulse = {"pulse": {"every": 1, "shape": "burst", "damage": 3}}
    out = run("...", hero("a", (0, 0), ""), thing((1, 0), skills=pulse), monster("m", (2, 0)))
    assert (out.a.hp, out.m.hp) == (37, 97)


def arm(*script, **keys):
    return monster("arm", (2, 1), *script, part_of="m", **{"hp": 20, **keys})


@pytest.mark.parametrize(("rows", "at"), [("... ...", (1, 0)), ("... .#.", (2, 0))])
def test_an_owners_move_fails_if_a_part_is_blocked(rows, at):
    out = run(rows, hero("a", (0, 0)), monster("m", (2, 0), "Move Left"), arm())
    assert (out.m.at, out.arm.at) == (at, (at[0], 1))


def test_an_owner_walks_where_its_part_was_and_the_part_shoves_heroes():
    out = run("... ... ... ...", hero("a", (2, 2)), monster("m", (2, 0), "Move Down"), arm())
    assert (out.m.at, out.arm.at, out.a.at) == ((2, 1), (2, 2), (2, 3))


def test_a_part_has_its_own_attacks_which_are_told_where_its_owner_takes_it():
    battle = start("... ...", hero("a", (0, 1)), arm(weapon=weapon(tell=True)), monster("m", (2, 0)))
    battle.submit("Move Left")
    assert "at most 0 moves" in refusal(battle, "Move Left")
    battle.submit("Attack Left")
    assert [tell.squares for tell in battle.observe("player").tells] == [((0, 1),)]
    with battle.view("player").sandbox() as guessed:
        guessed.submit("")
        assert guessed.result()["units"]["a"]["hp"] == 35
    battle.submit("")
    assert battle.result()["units"]["a"]["hp"] == 35


def test_a_part_falls_with_its_owner_and_not_the_other_way():
    def states(at):
        out = run(
            "... ...", hero("a", at, "Attack Right", weapon=weapon(damage=100)), monster("m", (2, 0)), arm()
        )
        return out.m.state, out.arm.state, out.winner

    assert [states((1, 0)), states((1, 1))] == [("dead", "dead", "player"), ("ok", "dead", None)]


def test_a_part_shares_only_the_hp_that_it_really_loses_rounded_down():
    a = hero("a", (1, 1), "Attack Right", weapon=weapon(damage=99))
    assert run("... ...", a, monster("m", (2, 0)), arm(hp=15, shares=50)).m.hp == 93


def test_parts_are_pushed_arrive_and_escape_with_their_owner():
    a = hero("a", (1, 0), "Attack Right", weapon=weapon(effects=[effect("push", 1)]))
    assert run(".... ....", a, monster("m", (2, 0)), arm()).arm.at == (3, 1)
    assert run(".... ....", {**a, "at": [1, 1]}, monster("m", (2, 0)), arm()).arm.at == (2, 1)
    assert run("..E ...", hero("a", (0, 0)), monster("m", (2, 0), "Escape"), arm()).arm.state == "escaped"
    late = run(
        ".... ....", hero("a", (2, 1), ""), monster("m", (2, 0), arrives=2), arm(), monster("x", (0, 0))
    )
    assert (late.m.at, late.arm.at, late.arm.state) == ((1, 0), (1, 1), "ok")


def basher(damage, *script):
    return hero("a", (0, 0), *script, weapon=weapon(damage=damage))


def test_a_phases_effects_and_line_come_at_once_and_its_keys_next_turn():
    phase = {"below": 50, "say": "Enough!", "name": "Wrath", "resist": {"red": 0.5}, "weapon": {"damage": 20}}
    phase["effects"] = [effect("spawn", monster="imp")]
    m = monster("m", (1, 0), "Delay, Attack Left", "Attack Left", phases=[phase])
    out = run("...", basher(60, "Attack Right", "Attack Right"), m)
    events = [event for event in out.result["events"] if event["type"] in ("damaged", "spawned")]
    assert [(event["type"], event.get("amount")) for event in events] == [
        ("damaged", 50), ("spawned", None), ("damaged", 8), ("damaged", 30), ("damaged", 20),
    ]  # fmt: skip
    assert "enters phase 2: Enough!" in out.log and out.battle.names["m"] == "Wrath"


@pytest.mark.parametrize(("gate", "hp", "phase"), [(True, 60, 2), (False, 30, 3)])
def test_a_gate_stops_damage_at_each_threshold_in_turn(gate, hp, phase):
    m = monster("m", (1, 0), phases=[{"below": 60, "gate": gate}, {"below": 30}])
    out = run("..", basher(45, "Attack Right * 5"), m)
    assert (out.m.hp, out.m.phase) == (hp, phase)


def test_a_gate_holds_against_tiles_and_shared_damage():
    m = monster("m", (2, 0), phases=[{"below": 98}])
    assert run("..A ...", hero("a", (0, 0), ""), m).m.hp == 98
    assert run("... ...", {**basher(20, "Attack Right"), "at": [1, 1]}, m, arm(shares=100)).m.hp == 98


def test_each_phase_merges_over_the_last_and_can_drop_or_replace():
    phases = [
        {"below": 90, "attacks": {"bite": {"damage": 2}}, "weapon": "sabre"},
        {"below": 80, "drops": ["claw"]},
    ]
    m = monster("m", (1, 0), attacks={"claw": {"damage": 1}}, weapon=weapon(shape="burst"), phases=phases)
    battle = play(Battle(scenario("..", basher(50, "Attack Right", "Attack Right"), m)))
    sheet = battle.observe(None).units["m"].sheet
    assert ([ability.id for ability in sheet.abilities], sheet.weapon.attack.reach.shape) == (
        ["bite"],
        "line",
    )


def test_a_named_weapon_of_a_phase_stays_apart_from_the_first_in_a_recording(tmp_path):
    m = monster("m", (1, 0), weapon=weapon(friendly_fire=True), phases=[{"below": 90, "weapon": "sabre"}])
    battle = play(Battle(scenario("..", basher(50, "Attack Right"), m)))
    save_recording(battle, tmp_path / "a.json")
    assert not replay(tmp_path / "a.json").observe(None).units["m"].sheet.weapon.attack.reach.friendly_fire


def test_a_form_that_grows_takes_the_nearest_room():
    m = monster("m", (2, 1), phases=[{"below": 99, "size": [2, 2], "hp": 60}])
    out = run("... ...", {**basher(5, "Attack Right"), "at": [0, 1], "weapon": weapon(range=2)}, m)
    assert (out.m.at, out.m.hp) == ((1, 0), 60)


def test_a_spawned_monster_has_its_phases():
    egg = {"hp": 10, "phases": [{"below": 50, "actions": 7}]}
    a = {**basher(9, "Attack Right"), "weapon": weapon(damage=9)}
    out = run("...", a, monster("m", (2, 0)), monster={"egg": egg}, zone={"z": {"at": [1, 0]}},
              trigger=[{"effects": [effect("spawn", monster="egg", zone="z")]}])  # fmt: skip
    unit = out.result["units"]["egg-1"]
    assert (unit["hp"], unit["phase"], unit["actions"], out.battle.names["egg-1"]) == (5, 2, 7, "Egg 1")
    assert asking("egg-1", out.battle).pending
