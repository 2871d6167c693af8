"""What objectives and conditions mean to the rules that only rows has."""

from tests.support.fights import effect, refusal
from tests.support.rows import hero, monster, other, refused, run, start
from tests.support.turns import give


def test_only_beaten_monsters_give_rewards():
    loot = {"exp": 5, "gold": 7, "drops": [{"item": "tonic"}]}
    units = hero("ada", "Attack at imp"), monster("imp", hp=1, **loot), monster("ogre", **loot)
    rewards = run(*units, win=[{"fallen": ["imp"]}]).rewards
    assert (rewards["exp"], rewards["gold"], rewards["drops"]) == (5, 7, ["tonic"])


def test_a_bonus_to_potency_counts_only_while_its_condition_holds():
    rage = {"rage": {"potency": 3, "if": {"after_turn": 1}}}
    assert run(hero("ada", *["Attack at imp"] * 2, passives=rage), monster("imp", "", "")).blows == [7, 10]


def test_a_trigger_can_revive_a_dazed_hero():
    mercy = {"if": {"fallen": ["ada"]}, "effects": [effect("true-heal", 9, units=["ada"])]}
    fight = run(hero("ada", "", hp=20, start={"hp": 1}), monster("imp", "Attack at ada"), trigger=[mercy])
    assert (fight.winner, fight.ada.hp, fight.ada.state) == (None, 9, "ok")


def test_a_triggers_true_strike_gains_nothing_from_its_targets_statuses():
    bolt = [effect("status", status="k-power", units=["ada"]), effect("true-strike", 6, units=["ada"])]
    assert run(hero("ada", ""), monster("imp", ""), trigger=[{"effects": bolt}]).blows == [6]


def test_a_trigger_has_no_ability_to_modify():
    boost = {"effects": [effect("potency", 1, on="heroes")]}
    assert "has no user in a trigger" in refused(hero("ada"), monster("imp"), trigger=[boost])


def test_a_full_gauge_waits_while_its_overdrive_is_barred():
    finale = other("finale", effect("damage", 9), slot="overdrive", **{"if": {"after_turn": 1}})
    battle = start(hero("ada", abilities=[finale], drive_max=2, start={"drive": 2}), monster("imp"))
    assert "only if round 1 has ended" in refusal(battle, "Overdrive finale at imp")
    assert "must Overdrive" in refusal(give(battle, "Defend", "Skip"), "Defend")


def test_named_units_have_their_markers_moved():
    haste = other("haste", effect("quicken", 2, units=["bo"]))
    assert (
        run(hero("ada", "Use haste", abilities=[haste]), monster("imp", ""), hero("bo", "")).turns
        == "ada bo imp"
    )
