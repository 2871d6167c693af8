"""Triggers in the middle of a bout's order, and conditions on Overdrives."""

from tests.support.fights import effect, refusal
from tests.systems.test_objectives import KITS, trigger, turns

HIGH_ROLL, TEMPO = KITS[1], KITS[3]


def test_strikes_stop_when_a_trigger_fells_their_target_or_their_user():
    for victim, hp in (("ogre", (100, 0)), ("ada", (0, 90))):
        units = (
            HIGH_ROLL.hero(jab={"strikes": 3}),
            HIGH_ROLL.monster(),
            HIGH_ROLL.hero("bo"),
            HIGH_ROLL.monster("imp"),
        )
        battle = HIGH_ROLL.start(
            *units, trigger=[trigger(effect("kill", units=[victim]), below={"ogre": 99})]
        )
        fight = turns(battle, "Use jab at ogre")
        assert ((fight.ada.hp, fight.ogre.hp), fight.events("fell", "unit")) == (hp, [victim])


def test_a_turn_is_not_lost_when_its_start_clears_the_way_for_a_wave():
    aura = {"aura": {"when": "turn-start", "once": True, "effects": [effect("kill", on="foes")]}}
    wave = trigger(effect("spawn", monster="tickhare"), cleared=True)
    battle = TEMPO.start(TEMPO.hero(passives=aura), TEMPO.monster(), trigger=[wave])
    assert turns(battle, "Use jab at tickhare-1").turns == "ada"


def test_a_full_gauge_waits_while_its_overdrive_is_barred():
    finale = {"id": "finale", "power": 50, "if": {"after_turn": 1}}
    ada = TEMPO.hero(overdrives=[finale], drive_max=2, start={"drive": 2})
    battle = TEMPO.start(ada, TEMPO.monster(), mix=["drive"])
    assert "only if round 1 has ended" in refusal(battle, "Overdrive finale at ogre")
    fight = turns(battle, "Use jab at ogre", "Skip", "Use jab at ogre")
    assert fight.events("used", "name") == ["Jab", "Finale", "Jab"]


def test_a_move_at_all_foes_needs_one():
    battle = TEMPO.start(TEMPO.hero(jab={"aim": "foes"}), TEMPO.monster(hp=1), win=[{"after_turn": 3}])
    turns(battle, "Use jab")
    assert "none is standing" in refusal(battle, "Use jab")
