"""The chance to Daze or to KO is what the real rules give when every die is tried face by face."""

from fractions import Fraction
from random import Random

import pytest

from game.api import Battle
from game.load.scenario import load_document
from game.registry import rule_set
from systems.bouts import odds as bouts
from systems.rows.odds import DAZED, odds_on
from tests.support.rows import BLADE, effect, having, hero, monster, other, spell, start, status, technique
from tests.support.turns import on

DICE = ["1d3+2", "2d2kh1+3", "1d3-1d2+3", "4"]
# Every chance in a row battle here is a multiple of 25, so one face stands for each quarter of a d100.
QUARTERS = (1, 26, 51, 76)


def tried(battle, down, faces_of, known):
    """The chance of `down(battle)` before the next turn."""
    while not down(battle) and (asked := battle.pending) and asked.kind not in ("turn", "more", "roll"):
        battle.submit("")
    if down(battle) or not battle.pending or battle.pending.kind != "roll":
        return Fraction(down(battle))
    snapshot, faces = battle.snapshot(), faces_of(battle.pending)
    if snapshot.state.values not in known:
        found = 0
        for face in faces:
            battle.restore(snapshot)
            battle.submit(str(face))
            found += tried(battle, down, faces_of, known)
        known[snapshot.state.values] = found / len(faces)
    return known[snapshot.state.values]


def every_face(die):
    return range(die.least, die.sides + 1)


def rows_chance(battle, order, target):
    battle.submit(order)

    def is_dazed(battle):
        return any(type(event).__name__ == "Dazed" and event.unit == target for event in battle.events)

    return tried(battle, is_dazed, lambda die: QUARTERS if die.sides == 100 else every_face(die), {})


def foreseen(battle, order, target):
    with battle.view("player").sandbox() as sandbox:
        return odds_on(sandbox.world, order, target)


def random_effect(rng, **keys):
    keys = {"chance": rng.choice([50, 100, 100]), **keys}
    return rng.choice(
        [
            effect("true-strike", rng.choice(["1d2", "1d3-1", 2]), **keys),
            effect("true-strike", "1d2", **{**keys, "on": rng.choice(["another", "foes"])}),
            effect("true-heal", "1d2", **keys),
            effect("dispel", **keys),
            status("k-shatter", **keys),
            status("k-power", **{**keys, "on": "self"}),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_chance_to_daze_is_that_of_the_real_dice(seed):
    rng, targets = Random(seed), ["m", "n"] if seed % 4 == 0 else ["m"]
    make, effects = (
        rng.choice([technique, spell, other]),
        [random_effect(rng) for _ in range(3 - len(targets))],
    )
    keys = {} if make is other else {"cos": rng.choice([50, 75]), "scratch": rng.choice([0, 5])}
    ability = make("it", *effects[: rng.randint(0, 2)], potency=rng.choice(DICE), targets=2, **keys)
    knack = on(rng.choice(["hit", "declare"]), random_effect(rng), every=rng.choice([1, 1, 2]))
    knack["knack"]["roll"] = rng.choice([0, -25])
    held = rng.choice([{}, having(status("k-guard")), on("hurt", effect("bubble", "1d2", on="self"))])
    user = hero("a", abilities=[ability], passives=knack if seed % 3 else {})
    foes = [monster(name, hp=rng.randint(5, 8), passives=held) for name in "mn"]
    battle, order = (
        start(user, *foes, monster("o"), rolls={}, typed_dice=True),
        f"Use it at {' and '.join(targets)}",
    )
    watched = rng.choice(targets)
    odds = foreseen(battle, order, watched)
    assert odds.exact and odds.of(DAZED) == pytest.approx(rows_chance(battle, order, watched))


def test_a_true_strike_with_dice_and_a_chance_counts():
    sting = technique("sting", effect("true-strike", "1d4", chance=50))
    battle = start(hero("a", abilities=[sting]), monster("m", hp=13))
    # 1d6+6 never does it alone, and 1d6+1d4 reaches 7 in 10 ways of 24.
    assert foreseen(battle, "Use sting at m", "m").of(DAZED) == pytest.approx(0.8 * 0.5 * 10 / 24)


@pytest.mark.parametrize(("answer", "chance"), [("", 0), ("luck -1", 0.5 * 10 / 24)])
def test_once_the_d100_is_seen_it_is_the_chance_with_that_lp(answer, chance):
    sting = technique("sting", effect("true-strike", "1d4", chance=50))
    battle = start(hero("a", abilities=[sting]), monster("m", hp=13), hit=[85])
    battle.submit("Use sting at m")
    assert foreseen(battle, answer, "m").of(DAZED) == pytest.approx(chance)


@pytest.mark.parametrize(("hp", "chance"), [(100, 0), (10, 0.8 * 0.3 * 0.8)])
def test_a_blow_that_spills_over_from_another_target_counts(hp, chance):
    spills = on("hit", effect("true-strike", 50, on="another"))
    user = hero("a", abilities=[technique("sweep", potency="1d10+2", targets=2)], passives=spills)
    battle = start(user, monster("m", hp=hp), monster("n"), monster("o", hp=50))
    # The first spill is on n. The second is on o only if m has fallen.
    assert foreseen(battle, "Use sweep at m and n", "o").of(DAZED) == pytest.approx(chance)


def test_an_action_with_too_many_ways_is_sampled_and_says_so():
    weapon = {**BLADE, "potency": "1d1000", "properties": on("hit", effect("true-strike", "1d1000"))}
    odds = foreseen(start(hero("a", weapons=[weapon]), monster("m", hp=1001)), "Attack at m", "m")
    assert not odds.exact and odds.of(DAZED) == pytest.approx(0.4, abs=0.06)


STING = effect("damage", "2d2kh1", chance=50)
MENDS = {"mends": {"when": "hurt", "effects": [effect("heal", 1, on="self")]}}
STINGS = {"stings": {"when": "hit", "effects": [STING]}}
TWICE = {"id": "it", "kind": "physical", "strikes": 2, "effects": [STING]}
BOUTS = {
    "highroll": ({"race": {"id": "folk", "abilities": [TWICE]}, "abilities": [TWICE]}, 8),
    "tempo": ({"moves": [{"id": "it", "power": 10, "accuracy": 75, "effects": [STING]}]}, 4),
    "finisher": ({"attacks": [{"id": "it", "level": 1, "flags": ["barrage"]}], "passives": STINGS}, 8),
}


def bout_faces(die):
    return QUARTERS if die.purpose == "chance" else every_face(die)


@pytest.mark.parametrize("rules", BOUTS)
def test_the_chance_to_ko_counts_effects_and_passives(rules):
    keys, hp = BOUTS[rules]
    units = [{"id": "a", "side": "player", **keys}, {"id": "m", "side": "enemy", "hp": hp, "passives": MENDS}]
    document = {"rules": rules, "initiative": "listed", "unit": units}
    battle = Battle(load_document(document, "test", "test"), typed_dice=True)
    with battle.view("player").sandbox() as sandbox:
        odds = bouts.ActionPlayout(sandbox.world, rule_set(rules), "m").odds("Use it at m")
    battle.submit("Use it at m")
    real = tried(battle, lambda battle: battle.states()["m"] == "dead", bout_faces, {})
    assert odds.exact and 0 < real < 1 and odds.of(bouts.FELLED) == pytest.approx(real)
