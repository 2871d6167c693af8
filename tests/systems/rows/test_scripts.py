import pytest

from game.api import Battle, replay, save_recording
from tests.support.fights import refusal
from tests.support.rows import BLADE, PISTOL, Outcome, hero, monster, refused, run, start, status, technique

REND = technique("rend", slot="overdrive")
STING = technique("sting", status("toxin", power=2))


def test_the_run_stops_as_the_turn_after_the_last_line_begins():
    out = run(hero("a", "Attack at m"), monster("m"))
    assert (out.turns, out.momentum["player"], out.m.drive, out.winner) == ("a", ["launch"], 0, None)


def test_after_a_rounds_last_turn_that_is_in_the_next_round():
    out = run(monster("m"), hero("a", "Attack at m"))
    assert (out.turns, out.momentum["player"]) == ("m a", [])


def test_a_unit_without_a_line_passes_and_forfeits():
    assert run(monster("m", abilities=[REND], start={"drive": 6}), hero("a", "")).m.drive == 2


def test_the_lines_of_a_monster_that_has_left_do_not_prolong_the_run():
    assert run(hero("a", "Attack at m"), monster("m", "", "", hp=1), monster("n")).turns == "a"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Reposition, Defend", "a line of its own"),
        ("Defend, Attack at m", "ends the turn"),
        ("Atack at m", "did you mean 'attack'"),
        ("Attack at mm", "did you mean 'm'"),
        ("Attack at m with blde", "did you mean 'blade'"),
        ("Use stng at m", "did you mean 'sting'"),
        ("Use sting at m combo pin", "no combo with 'pin'"),
        ("Use sting at m by two", "whole number"),
        ("Use sting at", "with something after it"),
        ("Defend quicken first", "does not take"),
        ("Attack at m luck", "as in 'luck -2'"),
        ("Defend luck -1", "needs a d100"),
        ("Attack at m luck " + "1" * 60 + "x", "luck"),
        ("Attack at m luck " + "1 " * 60 + "1x", "no unit"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_line_names_the_unit_and_the_rule(line, words):
    reason = refused(hero("a", line, abilities=[STING]), monster("m"))
    assert "unit 'a'" in reason and words in reason


def test_case_spaces_and_the_order_of_suffixes_do_not_matter():
    out = run(
        hero("a", "  ATTACK  with Pistol  LUCK − 1 at  M ,", weapons=[BLADE, PISTOL]), monster("m"), hit=[85]
    )
    assert [answer.order for answer in out.battle.answers] == ["Attack at m with pistol", "luck -1"]


@pytest.mark.parametrize(
    "name", ["first", "protect", "luck", "luck-2", "quick", "slow", "old man", "o'hara", "7", "ñandú"]
)
def test_odd_ids_can_be_ordered(name):
    kit = {"abilities": [technique(name)], "weapons": [{**BLADE, "id": name}]}
    assert run(
        hero("a", f"Use {name} at {name} with {name} luck -1", **kit), monster(name), hit=[85]
    ).blows == [7]


@pytest.mark.parametrize(
    ("name", "better"), [("at", "the-at"), ("cat and dog", "cat-and-dog"), ("bad luck", "bad-luck")]
)
def test_one_that_cannot_is_refused_with_one_that_can(name, better):
    assert f"did you mean '{better}'" in refused(hero("a"), monster(name))
    assert run(hero("a", f"Attack at {better}"), monster(better)).blows == [7]


def test_a_battle_takes_one_order_at_a_time():
    battle = start(hero("a"), monster("m"))
    assert "one order at a time" in refusal(battle, "Hold, Defend")
    assert "when they come up" in refusal(battle, "Attack at m luck -1")


def test_a_recording_holds_each_answer_apart_with_who_gave_it(tmp_path):
    line = "Overdrive rend at a luck +4, Use sting at a protect shorten"
    out = run(monster("m", line, abilities=[REND, STING], start={"drive": 6}), hero("a", protects=["toxin"]))
    save_recording(out.battle, tmp_path / "fight.json")
    replayed = replay(tmp_path / "fight.json")
    assert replayed.result() == out.result
    assert [(answer.kind, answer.unit, answer.side, answer.order) for answer in replayed.answers] == [
        ("turn", "m", "enemy", "Overdrive rend at a"),
        ("luck", "a", "player", "luck +4"),
        ("more", "m", "enemy", "Use sting at a"),
        ("luck", "a", "player", ""),
        ("protect", "a", "player", "Shorten"),
    ]


def test_every_die_can_be_typed_and_a_snapshot_works_at_each():
    prey = monster("m", hp=9, drops=[{"item": "fang", "chance": 50}])
    battle = start(hero("a"), prey, initiative="weight", rolls={}, typed_dice=True)
    asked = []
    for answer in ("6", "1", "Attack at m", "10", "luck -1", "2", "3", "50"):
        asked.append(battle.pending.purpose or battle.pending.kind)
        snapshot, battle = battle.snapshot(), Battle(battle.scenario)
        battle.restore(snapshot)
        battle.submit(answer)
    assert asked == ["initiative", "initiative", "turn", "hit", "luck", "damage", "damage", "drop"]
    assert (Outcome(battle).blows, Outcome(battle).rewards["drops"]) == ([15], ["fang"])
