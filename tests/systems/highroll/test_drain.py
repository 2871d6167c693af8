import pytest

from tests.support.highroll import ability, hero, knowing, monster, run


def regained(order="Attack at m", target=(), hit=(), damage=(), hp=50, **keys):
    biter = hero("a", order, pa=22, drain=True, start={"hp": hp}, **keys)
    return run(biter, monster("m", **dict(target)), hit=hit, damage=damage).a.hp - hp


@pytest.mark.parametrize(("face", "healing"), [(1, 0), (5, 5), (10, 11)])
def test_a_drain_gives_back_half_the_damage_rounded_down(face, healing):
    assert regained(damage=[face]) == healing


def test_it_counts_only_the_hp_really_taken_even_in_the_last_blow():
    assert regained(target={"hp": 7}, damage=[10]) == 3


def test_it_stops_at_full_hp():
    assert regained(hp=98) == 2


def test_magic_and_misses_do_not_drain():
    assert regained("Cast fire at m") == regained(hit=[11]) == 0


@pytest.mark.parametrize(("affinity", "healing"), [("weak", 11), ("immune", 0), ("absorb", 0)])
def test_it_follows_what_an_element_made_of_the_blow(affinity, healing):
    keys = knowing(ability("torch", kind="physical", element="fire"))
    assert regained("Use torch at m", {affinity: ["fire"], "start": {"hp": 50}}, **keys) == healing


def test_a_draining_ability_does_not_add_to_a_draining_nature():
    assert regained("Use bite at m", **knowing(ability("bite", kind="physical", drain=True))) == 5


def test_one_who_fells_itself_does_not_drain_its_way_back():
    assert regained("Attack at a", hp=10) == -10
