import pytest

from tests.support.rows import PISTOL, hero, monster, other, refused, run, spell, status

BOLT = spell("bolt", mp=4, targets=2)
MEND = spell("mend", damage="heal")


def cast(order, *foes, ability=BOLT, caster=None, **keys):
    return run(hero("a", order, abilities=[ability], **(caster or {})), *(foes or [monster("m")]), **keys)


@pytest.mark.parametrize(
    ("roll", "blows", "mp"), [(25, [13], 37), (26, [10], 36), (80, [10], 36), (81, [], 36)]
)
def test_25_or_less_is_a_burst_with_3_more_potency_for_1_mp_less(roll, blows, mp):
    out = cast("Use bolt at m", hit=[roll])
    assert (out.blows, out.a.mp) == (blows, mp)


def test_a_burst_must_also_hit():
    assert cast("Use bolt at m", ability={**BOLT, "cos": 10}, hit=[20]).outcomes == ["miss"]


def test_a_spell_has_no_criticals():
    out = cast("Use bolt at m luck -2", hit=[5])
    assert (out.outcomes, out.dice()) == (["burst"], [6])


def test_the_whole_cost_is_needed_beforehand_and_a_free_burst_gives_nothing():
    assert "1 more MP" in refused(hero("a", "Use bolt at m", abilities=[BOLT], mp=3), monster("m"), hit=[1])
    assert cast("Use bolt at m", ability=spell("bolt"), caster={"start": {"mp": 5}}, hit=[1]).a.mp == 5


@pytest.mark.parametrize(("roll", "blows"), [(10, [16, 21]), (90, [])])
def test_one_roll_and_one_set_of_dice_serve_all_its_targets(roll, blows):
    out = cast("Use bolt at m and n", monster("m"), monster("n", weak="fire"), hit=[roll], damage=[4])
    assert (out.blows, out.dice("hit")) == (blows, [100])


def test_without_potency_it_does_no_damage_even_on_a_burst():
    hex_ = {"id": "hex", "kind": "spell", "effects": [status("shock")]}
    out = cast("Use hex at m", ability=hex_, hit=[1])
    assert (out.blows, out.m.statuses) == ([], ["shock"])


@pytest.mark.parametrize(
    ("order", "die", "blow"), [("Use bolt at m", 8, 10), ("Use bolt at m with orb", 6, 12)]
)
def test_it_takes_one_implements_properties_and_no_weapons(order, die, blow):
    kit = {
        "implements": [
            {"id": "rod", "properties": {"big": {"die_size": 1}}},
            {"id": "orb", "properties": {"hot": {"potency": 2}}},
        ],
        "weapons": [{**PISTOL, "properties": {"keen": {"potency": 50}}}],
    }
    out = cast(order, caster=kit)
    assert (out.dice(), out.blows, out.a.ammo) == ([die], [blow], 2)


@pytest.mark.parametrize(("hp", "roll", "after"), [(10, 50, 20), (10, 5, 23), (10, 99, 10), (75, 50, 80)])
def test_healing_rolls_and_bursts_alike_and_stops_at_full(hp, roll, after):
    assert cast("Use mend", ability=MEND, caster={"start": {"hp": hp}}, hit=[roll]).a.hp == after


def test_an_other_ability_needs_no_roll():
    out = cast("Use hex at m", ability=other("hex", potency="1d6+1"))
    assert (out.blows, out.dice("hit")) == ([2], [])
