"""Improvising, orders that are refused, and typed dice."""

import pytest

from systems.finisher.orders import improvised, recipe_of
from tests.support.fights import refusal
from tests.support.finisher import Outcome, foe, hero, refused, run, start
from tests.support.turns import give


def test_anyone_can_improvise_a_free_attack_of_any_type_and_reach():
    line = "IMPROVISE  Level 6 ranged Barrier Break magical at z"
    out = run(hero("a", line, attacks=[], magic=30), foe("z"))
    used = out.events("used")[0]
    assert (used["damage"], used["melee"], out.blows, out.a.mana) == ("magical", False, [90], 89)


def test_a_recipe_is_written_as_it_is_read():
    recipe = "level 4 homing bind-break magical ranged"
    assert recipe_of(improvised(recipe)) == recipe


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("Improvise level 8 at z", "level 0 to 7, not 8"),
        ("Improvise level -1 at z", "starts with a level"),
        ("Improvise quip at z", "starts with a level"),
        ("Improvise level 3 quipp at z", "did you mean 'quip'"),
        ("Improvise level 3 quip quip at z", "only once"),
        ("Improvise level 3 power homing at z", "allotment of 1 flag"),
        ("Improvise level 3 banish purify at z", "cannot be taken together"),
        ("Improvise level 3 homing psych quip barrage splash at z", "at most 4 flags"),
        ("Improvise level 3 melee ranged at z", "not both"),
        ("Improvise level 7 at z", "costs 21 Mana, and a has 20"),
        ("Use jabb at z", "did you mean 'jab'"),
        ("Use jab", "needs a target"),
        ("Use jab at a", "not for allies"),
        ("Use jab at q", "no unit 'q'"),
        ("Use jab at z react dodge", "only a script"),
        ("Dodge", "not an order"),
    ],
)
def test_an_illegal_order_is_refused_with_its_rule(order, reason):
    assert reason in refusal(start(hero("a", mana_now=20), foe("z")), order)


def test_a_script_with_a_wrong_reaction_names_the_unit_the_order_and_the_rule():
    reason = refused(hero("a", "Use jab at z react parry"), foe("z"))
    assert all(words in reason for words in ("unit 'a'", "Use jab at z react parry", "not a reaction"))


def test_a_person_types_every_die_of_an_attack_after_the_reaction():
    battle = start(hero("a"), foe("z"), rolls={}, typed_dice=True)
    give(battle, "Improvise level 4 barrage cripple at z", "Brace")
    for purpose, sides, face in (("hit", 100, 76), ("barrage", 20, 20), ("chance", 100, 40)):
        assert (battle.pending.purpose, battle.pending.sides, battle.pending.side) == (
            purpose,
            sides,
            "player",
        )
        assert f"1 to {sides}" in refusal(battle, str(sides + 1))
        battle.submit(str(face))
    out = Outcome(battle)
    assert (out.blows, out.z.statuses, battle.pending.unit) == ([36], ["crippled", "exhausted"], "z")
