import pytest

from tests.support.fights import refusal
from tests.support.highroll import Outcome, hero, monster, run, start

ATTACK, CAST = "Attack at m", "Cast fire at m"


def faces(order, hit=(), damage=(), **keys):
    turns = [order] * max(len(hit), len(damage))
    return run(hero("a", *turns, **keys), monster("m", hp=999), hit=hit, damage=damage)


@pytest.mark.parametrize("order", [ATTACK, CAST])
def test_1_to_10_on_the_d20_hits_and_11_to_20_misses(order):
    assert faces(order, hit=range(1, 21)).events("aimed", "hit") == [True] * 10 + [False] * 10


@pytest.mark.parametrize("order", [ATTACK, CAST])
def test_accuracy_hits_on_11_too(order):
    assert faces(order, hit=[11, 12], skills=["accuracy-1"]).events("aimed", "hit") == [True, False]


def test_a_skill_listed_twice_counts_once():
    assert faces(ATTACK, hit=[1], skills=["accuracy-1"] * 2).chances == [11]


def test_only_a_hit_rolls_the_d10():
    out = faces(ATTACK, hit=[11, 10])
    assert (out.dice(), out.blows) == ([20, 20, 10], [15])


@pytest.mark.parametrize(("order", "stat"), [(ATTACK, 30), (CAST, 20)])
def test_the_d10_deals_1_on_a_1_half_the_stat_on_2_to_9_and_all_of_it_on_10(order, stat):
    out = faces(order, damage=range(1, 11))
    assert out.blows == [1, *[stat // 2] * 8, stat]
    assert out.events("critical", "unit") == ["m"]


def test_half_a_stat_is_rounded_down_even_to_nothing():
    assert faces(ATTACK, damage=[5], pa=35).blows == [17]
    assert faces(ATTACK, damage=[1, 5, 10], pa=1).blows == [1, 0, 1]


@pytest.mark.parametrize(
    ("race", "skill", "blows"), [("karada", "hype-p", [15, 1]), ("seishin", "hype-m", [1, 10])]
)
def test_hype_turns_a_1_into_normal_damage_for_its_own_kind_of_attack(race, skill, blows):
    assert run(hero("a", ATTACK, CAST, race=race, skills=[skill]), monster("m"), damage=[1, 1]).blows == blows


def test_the_d10_is_reported_with_what_every_face_would_have_done():
    out = faces(ATTACK, damage=[10])
    [read] = out.events("damage-read")
    assert (read["face"], read["amounts"]) == (10, [1, 15, 30])
    assert read["grades"] == ["fumble", *["normal"] * 8, "critical"]
    assert "10 on the d10 is critical damage" in out.log


def test_at_a_table_each_die_is_asked_of_its_roller_in_the_rulebooks_order():
    units = hero("a", skills=["agility-1"]), monster("m")
    battle, asked = start(*units, initiative="high-roll", rolls={}, typed_dice=True), []
    for answer in ("23", "7", ATTACK, "10", "10", "Attack at a", "11"):
        asked.append((battle.pending.unit, battle.pending.sides or battle.pending.kind))
        battle.submit(answer)
    assert asked == [("a", 25), ("m", 20), ("a", "turn"), ("a", 20), ("a", 10), ("m", "turn"), ("m", 20)]
    assert (Outcome(battle).blows, battle.pending.kind) == ([30], "turn")


@pytest.mark.parametrize("typed", ["0", "11", "-1", "2.5", "ten", ATTACK])
def test_a_typed_face_that_the_die_does_not_have_is_refused(typed):
    battle = start(hero("a"), monster("m"), rolls={"hit": [1]}, typed_dice=True)
    battle.submit(ATTACK)
    assert refusal(battle, typed) == "a d10 shows a whole number from 1 to 10"
