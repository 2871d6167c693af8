"""What the normal AI does in a row battle, one habit at a time."""

import pytest

from game.api import make_bot
from tests.support.fights import effect
from tests.support.rows import PISTOL, having, hero, monster, other, spell, start, status, technique
from tests.support.turns import give

MEND = spell("mend", potency="1d6+14", damage="heal", mp=6, cos=100)
FLARE = spell("flare", combo={"pin": [effect("potency", 12)]})
NOVA = spell("nova", slot="overdrive", potency="2d6+20")
TONIC = {"id": "tonic", "potency": 25, "damage": "heal"}


def answers(battle, level="normal"):
    """Every answer that the AI gives to the pending decision over some seeds."""
    view = battle.view(battle.pending.side)
    return {make_bot("rows", level, seed)(view) for seed in range(6)}


def answer(battle):
    (only,) = answers(battle)
    return only


def hurt(hp):
    return {"start": {"hp": hp}}


def test_it_finishes_off_the_wounded_on_either_side():
    assert answer(start(hero("h"), monster("m"), monster("n", **hurt(7)))) == "Attack at n with blade"
    assert answer(start(monster("m"), hero("h"), hero("i", **hurt(30)))) == "Attack at i with blade"


def test_it_aims_at_a_weakness_and_away_from_armor():
    caster = hero("h", abilities=[spell("flare")])
    assert answer(start(caster, monster("m"), monster("n", weak="fire"))) == "Use flare at n"
    assert answer(start(hero("h"), monster("m", armor=4), monster("n"))) == "Attack at n with blade"


def test_a_monster_prefers_the_hero_who_cannot_dodge():
    assert answer(start(monster("m"), hero("h"), hero("i", lp=0))) == "Attack at i with blade"


@pytest.mark.parametrize(("make", "foe"), [(hero, monster), (monster, hero)])
def test_it_sets_up_a_combo_for_a_waiting_ally_who_then_uses_it(make, foe):
    moves = [technique("toss", momentum="launch"), technique("trip", momentum="pin")]
    battle = start(make("a", abilities=moves, lp=0), make("b", abilities=[FLARE]), foe("z", lp=0))
    assert answer(battle) == "Use trip at z with blade"
    assert answer(give(battle, answer(battle))) == "Use flare at z combo pin"


def test_it_sets_nothing_up_for_an_ally_who_has_acted():
    moves = [technique("toss", effect("potency", 2)), technique("trip", momentum="pin")]
    battle = start(hero("b", abilities=[FLARE]), hero("a", abilities=moves), monster("z"))
    assert answer(give(battle, "Skip")) == "Use toss at z with blade"


@pytest.mark.parametrize(("momentum", "order"), [("pin", "Reposition"), ("rush", "Use flare at z")])
def test_it_repositions_only_when_an_ally_could_set_up_its_combo(momentum, order):
    helper = hero("a", abilities=[technique("trip", momentum=momentum)])
    assert answer(start(hero("b", abilities=[FLARE]), helper, monster("z"))) == order


@pytest.mark.parametrize(("hp", "order"), [(0, "Use mend at i"), (8, "Use mend at i"), (70, "Attack at m")])
def test_it_revives_and_heals_but_not_for_a_scratch(hp, order):
    battle = start(hero("h", abilities=[MEND]), hero("i", **hurt(hp)), monster("m", hp=300))
    assert answer(battle).startswith(order)


@pytest.mark.parametrize(("hp", "order"), [(0, "Item tonic at i"), (50, "Attack at m with blade")])
def test_it_keeps_an_item_until_it_matters(hp, order):
    assert answer(start(hero("h", items=[TONIC]), hero("i", **hurt(hp)), monster("m", hp=300))) == order


@pytest.mark.parametrize(("ailment", "order"), [("toxin", "Quick cure at i"), ("lucky", "Attack at m")])
def test_it_keeps_a_quick_until_it_matters(ailment, order):
    medic = hero("h", abilities=[other("cure", effect("cleanse"), slot="quick")])
    patient = hero("i", passives=having(status(ailment, power=2)))
    assert answer(start(medic, patient, monster("m", hp=300))).startswith(order)


def test_it_does_not_give_a_status_to_a_foe_who_has_it():
    poisoner = hero("h", abilities=[technique("sting", status("toxin"))])
    battle = start(poisoner, monster("m", passives=having(status("toxin"))), monster("n"))
    assert answer(battle) == "Use sting at n with blade"


def test_it_reloads_an_empty_gun():
    battle = start(hero("h", weapons=[PISTOL], row="back", start={"ammo": 0}), hero("i"), monster("m"))
    assert answer(battle) == "Defend quicken"


def test_it_defends_when_near_falling_and_an_ally_can_carry_on():
    brutes = [monster(name) for name in "mn"]
    assert answer(start(hero("h", **hurt(4)), hero("i"), *brutes)) == "Defend quicken"
    assert "Defend quicken" not in answers(start(hero("h", **hurt(4)), *brutes))


def test_a_frail_caster_retreats_behind_a_sound_ally():
    brute = monster("m", weapons=[{"id": "club", "potency": "1d6+16"}])
    battle = start(hero("h", abilities=[spell("flare")], **hurt(12)), hero("i"), brute)
    assert answer(battle) == "Reposition"
    assert answer(give(battle, "Reposition", "Skip", "Skip")) == "Retreat"


def test_the_sturdiest_fills_an_empty_front_row():
    casters = [
        hero(name, abilities=[spell("flare")], row="back", **hurt(hp)) for name, hp in (("h", 80), ("i", 9))
    ]
    battle = start(*casters, monster("m"))
    assert answer(battle) == "Reposition"
    assert answer(give(battle, "Reposition")) == "Use flare at m"
    assert answer(give(battle, "Skip", "Skip")) == "Dash"


def test_it_chooses_the_front_row_for_a_blade_and_the_back_for_a_gun():
    battle = start(hero("h", row="back"), hero("i", weapons=[PISTOL]), monster("m"), choose_rows=True)
    assert answer(battle) == "front"
    assert answer(give(battle, "front")) == "back"


def test_it_fires_an_overdrive_and_forfeits_one_that_has_no_target():
    full = {"start": {"drive": 8}}
    assert answer(start(hero("h", abilities=[NOVA], **full), monster("m"))) == "Overdrive nova at m"
    gunner = hero(
        "h", weapons=[PISTOL], row="back", abilities=[technique("gore", slot="overdrive", mp=99)], **full
    )
    assert answer(start(gunner, hero("i"), monster("m"))) == "Forfeit"


def test_it_holds_an_overdrive_while_it_reloads():
    volley = technique("volley", slot="overdrive")
    gunner = hero("h", weapons=[PISTOL], row="back", abilities=[volley], start={"drive": 8, "ammo": 0})
    battle = start(gunner, hero("i"), monster("m"))
    assert answer(battle) == "Hold"
    assert answer(give(battle, "Hold")) == "Defend quicken"


@pytest.mark.parametrize(("hp", "order"), [(80, "Attack at m with blade"), (10, "Overdrive rally at h")])
def test_one_who_may_save_an_overdrive_waits_for_a_use(hp, order):
    rally = other("rally", effect("true-heal", 30), slot="overdrive")
    saver = hero("h", abilities=[rally], saves_overdrive=True, start={"drive": 8, "hp": hp})
    assert answer(start(saver, monster("m"))) == order


def test_the_dazed_use_their_dazed_action():
    jeer = other("jeer", effect("true-strike", 3), slot="dazed")
    assert answer(start(hero("h", abilities=[jeer], **hurt(0)), hero("i"), monster("m"))) == "Use jeer at m"


@pytest.mark.parametrize(
    ("roll", "lp", "reply"), [(85, 10, "luck -1"), (50, 10, ""), (8, 10, "luck -1"), (8, 1, ""), (100, 2, "")]
)
def test_it_buys_a_hit_or_a_critical_when_that_is_cheap_and_keeps_its_last_lp(roll, lp, reply):
    battle = start(hero("h", start={"lp": lp}), monster("m"), hit=[roll])
    assert answer(give(battle, "Attack at m")) == reply


@pytest.mark.parametrize(("roll", "hp", "reply"), [(75, 80, "luck +1"), (45, 80, ""), (45, 6, "luck +4")])
def test_it_dodges_when_that_is_cheap_or_the_blow_would_daze(roll, hp, reply):
    battle = start(monster("m"), hero("h", **hurt(hp)), hero("i"), hit=[roll])
    assert answer(give(battle, "Attack at h")) == reply


@pytest.mark.parametrize(("foe_hp", "reply"), [(100, "shorten"), (3, "weaken")])
def test_it_shortens_a_status_unless_the_fight_is_about_to_end(foe_hp, reply):
    poisoner = monster("m", abilities=[other("sting", status("toxin", power=2))], **hurt(foe_hp))
    battle = start(poisoner, hero("h", protects=["toxin"]))
    assert answer(give(battle, "Use sting at h")) == reply


def test_easy_leaves_combos_quicks_and_lp_alone():
    kit = [FLARE, other("rage", status("k-power", on="self"), slot="quick")]
    battle = start(hero("a", weapons=[PISTOL]), hero("b", abilities=kit), monster("z"), hit=[81])
    assert answers(give(battle, "Attack at z"), "easy") == {""}
    assert answers(give(battle, ""), "easy") == {"Attack at z with blade", "Use flare at z"}
