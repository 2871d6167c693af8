"""Accept, Dodge, Brace, Counter and Cover, repeats, and the flags against them."""

import pytest

from tests.support.fights import refusal
from tests.support.finisher import Outcome, foe, hero, refused, run, special, start, strike
from tests.support.turns import give

# Its allotment is full, so its Speed is 0.
FULL = special("s", 5, "purify splash bind-break")


def repeated(*reactions, flag="purify", **target):
    """Each meets a level 3 attack of Speed 0, from one whose Morale stays 0."""
    lines = [f"Improvise level 3 {flag} at z react {reaction}" for reaction in reactions]
    calm = {"calm": {"when": "turn-end", "effects": [{"do": "dishearten", "amount": 16}]}}
    return run(hero("a", *lines, passives=calm), foe("z", **target), foe("y"))


def test_the_target_is_asked_before_the_roll_and_an_empty_answer_accepts():
    battle = give(start(hero("a"), foe("z")), "Use jab at z")
    assert (battle.pending.kind, battle.pending.unit, battle.pending.side) == ("react", "z", "enemy")
    assert battle.view("enemy").state["attack"]["id"] == "jab"
    assert not Outcome(battle).chances
    assert give(battle, "").answers[-1].order == "Accept"


def test_accept_gives_10_mana_hit_or_miss():
    assert [strike(FULL, target={"mana_now": 0}, hit=[roll]).z.mana for roll in (1, 100)] == [10, 10]


@pytest.mark.parametrize(
    ("reaction", "chance", "damage"),
    [("accept", 80, 50), ("dodge", 30, 50), ("brace", 80, 30), ("counter", 70, 50)],
)
def test_each_reaction_has_its_chance_and_damage(reaction, chance, damage):
    out = strike(FULL, reaction)
    assert (out.chances, out.blows[0]) == ([chance], damage)


def test_homing_hurts_only_dodge_and_barrier_break_only_brace():
    homing, breaker = (repeated("dodge", "brace", flag=flag) for flag in ("homing", "barrier-break"))
    assert (homing.chances, homing.blows) == ([60, 80], [30, 18])
    assert (breaker.chances, breaker.blows) == ([30, 80], [30, 27])


def test_a_repeat_weakens_a_reaction_down_to_a_floor_and_another_makes_it_fresh():
    assert repeated(*["dodge"] * 4, "brace", "dodge").chances == [30, 50, 60, 60, 80, 30]


def test_every_reaction_is_weakened_by_repeats():
    assert repeated("brace", "brace").blows == [18, 24]
    assert repeated("cover", "cover").blows == [24, 27]
    assert repeated("counter", "counter").blows == [30, 40, 30, 20]
    gains = repeated("accept", "accept", mana_now=0).events("mana-changed")
    assert [gain["change"] for gain in gains if gain["label"] == "Accept"] == [10, 5]


@pytest.mark.parametrize("roll", [1, 100])
def test_a_counter_costs_mana_and_strikes_back_with_no_roll_hit_or_miss(roll):
    out = strike(FULL, "counter", hit=[roll])
    assert (out.a.hp, out.z.mana, len(out.chances)) == (160, 88, 1)


def test_a_counter_uses_the_better_stat_and_cannot_ko():
    blow = strike(FULL, "counter", target={"magic": 40}).events("damaged")[-1]
    assert (blow["amount"], blow["damage"]) == (80, "magical")
    assert strike(FULL, "counter", user={"hp_now": 9}).a.hp == 1


def test_one_who_falls_does_not_counter():
    assert strike(FULL, "counter", target={"hp_now": 50}).a.hp == 200


@pytest.mark.parametrize("reach", ["melee", "ranged"])
@pytest.mark.parametrize("known", [[], ["melee"], ["ranged"], ["melee", "ranged"]])
def test_a_counter_needs_an_attack_of_the_same_reach_and_bare_hands_are_melee(reach, known):
    battle = start(hero("a"), foe("z", attacks=[special(each, reach=each) for each in known]))
    give(battle, f"Improvise level 3 {reach} at z")
    reason = f"only a {reach} attack counters a {reach} one, and z has none"
    assert battle.why_not("Counter") == (None if reach in (known or ["melee"]) else reason)


def test_a_counter_needs_its_mana():
    assert "costs 12 Mana, and z has 11" in refused(
        hero("a", "Use jab at z react counter"), foe("z", mana_now=11)
    )


@pytest.mark.parametrize("words", ["cover by y", "cover y"])
def test_one_who_covers_takes_the_blow_with_its_own_vigor_and_all_its_flags(words):
    line = f"Improvise level 5 exhausted quip at z react {words}"
    out = run(hero("a", line), foe("x"), foe("y", vigor=40), foe("z"))
    assert (out.y.hp, out.y.statuses, out.y.morale) == (180, ["exhausted"], -24)
    assert (out.z.hp, out.z.statuses, out.z.morale, out.x.hp) == (200, [], 0, 200)


def test_a_cover_with_no_name_is_by_the_first_who_can():
    assert run(hero("a", "Use jab at z react cover"), foe("z"), foe("x"), foe("y")).x.hp == 160


def test_a_cover_needs_a_standing_ally_who_is_no_target_itself():
    assert "needs an ally" in refused(hero("a", "Use jab at z react cover"), foe("z"), foe("y", arrives=3))
    line = "Improvise level 3 splash at y and z react cover"
    assert "needs an ally" in refused(hero("a", line), foe("y"), foe("z"))
    battle = give(start(hero("a"), hero("b"), foe("y"), foe("z")), "Use jab at z")
    assert all("cannot Cover" in refusal(battle, f"Cover by {name}") for name in "abzq")


def test_a_wrong_reaction_is_refused_with_a_suggestion():
    battle = give(start(hero("a"), foe("z")), "Use jab at z")
    assert "did you mean 'dodge'" in refusal(battle, "doge")
    assert "not a reaction" in refusal(battle, "Use jab at a")
