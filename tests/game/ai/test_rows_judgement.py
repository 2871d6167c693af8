"""In rows the AI judges statuses and goals by what they do, and what it remembers changes no answer."""

import pytest

from game.ai.rows import blows
from game.api import Battle, load_scenario, make_bot, play
from systems.core.arithmetic import total
from systems.rows.damage import taken_terms
from systems.rows.forecast import forecast
from systems.rows.legality import bare_orders
from systems.rows.usage import usage_of
from tests.support.fights import effect
from tests.support.rows import hero, monster, other, spell, start, status, technique
from tests.support.turns import give

MEND = spell("mend", potency="1d6+14", damage="heal", cos=100)
STRONG = {"weapons": [{"id": "axe", "potency": "1d6+14"}]}


def finds(wanted, battle, level="normal"):
    view = battle.view(battle.pending.side)
    return sum(wanted in make_bot("rows", level, seed)(view) for seed in range(10)) >= 9


@pytest.mark.parametrize(
    "curse", [{"damage_over_time": 9}, {"potency": -12}, {"cos": -70}, {"kinetic_taken": 15}], ids=str
)
def test_it_gives_a_foe_the_status_that_hurts_whatever_its_name(curse):
    abilities = [other(name, status(name), aim="foe") for name in ("toxin", "kiss")]
    statuses = {"toxin": {"damage_over_time": 0, "kinetic_taken": -5}, "kiss": {**curse, "harmful": False}}
    units = hero("h", hp=300, abilities=abilities), hero("i", hp=300), monster("m", hp=300, **STRONG)
    assert finds("Use kiss at m", start(*units, status=statuses))


def test_it_guards_against_the_kind_of_damage_that_is_coming():
    abilities = [other(name, status(name), aim="self") for name in ("hide", "ward")]
    statuses = {"hide": {"kinetic_taken": -12}, "ward": {"elemental_taken": -12}}
    caster = monster("m", hp=300, abilities=[spell("flare", potency="1d6+20")])
    for foe, wanted in ((caster, "ward"), (monster("m", hp=300, **STRONG), "hide")):
        assert finds(f"Use {wanted}", start(hero("h", hp=200, abilities=abilities), foe, status=statuses))


def test_it_shields_whoever_must_stand():
    shield = other("shield", effect("bubble", 15), aim="ally")
    units = hero("h", abilities=[shield]), hero("i", hp=20), hero("ward", hp=30), monster("m", **STRONG)
    assert finds("Use shield at ward", start(*units, lose=[{"fallen": ["ward"]}]))


def test_it_defends_to_outlast_a_clock_and_only_then():
    units = hero("h", hp=50), monster("m", hp=900, **STRONG)
    assert finds("Defend", start(*units, win=[{"after_turn": 3}]))
    assert finds("Attack", start(*units))


def test_it_breaks_a_borrowed_mind_that_is_nearly_gone():
    whisper = spell("whisper", potency="1d4+6", damage="white")
    units = hero("h", abilities=[whisper]), monster("m", hp=200, sp=5), monster("n", hp=200, sp=90)
    assert finds("Use whisper at m", start(*units, mix=["sanity"]))


@pytest.mark.parametrize(("hp", "wanted"), [(10, "Use mend at i"), (50, "Use smash at n")])
def test_casual_heals_the_nearly_down_and_else_hits_the_weakest_hardest(hp, wanted):
    abilities = [MEND, technique("smash", effect("potency", 9)), other("hex", status("toxin"), aim="foe")]
    units = hero("h", abilities=abilities), hero("i", hp=80, start={"hp": hp}), monster("m", hp=90)
    view = start(*units, monster("n", hp=40)).view("player")
    assert sum(make_bot("rows", "casual", seed)(view).startswith(wanted) for seed in range(10)) >= 7


@pytest.mark.parametrize(("roll", "wanted"), [(85, "luck -1"), (5, "")])
def test_casual_pays_a_little_luck_to_undo_a_miss_but_none_for_a_critical(roll, wanted):
    battle = give(start(hero("h"), monster("m", hp=5), rolls={"hit": [roll]}), "Attack at m")
    assert battle.pending.kind == "luck"
    assert make_bot("rows", "casual")(battle.view("player")) == wanted


def test_a_kept_forecast_agrees_with_the_rules():
    battle = Battle(load_scenario("even-rows"), 1)
    while battle.pending:
        view = battle.view(battle.pending.side)
        state = view.observation
        usages = [usage_of(state.actor, order) for order in bare_orders(state)[:4]]
        for usage in [usage for usage in usages if usage.harms and not usage.ability.scratch]:
            target = next(unit for unit in state.units.values() if unit.side != usage.user.side)
            taken = total(taken_terms(target, usage.ability.damage))
            blow = blows.blow_of(blows.attempt_of(usage).roll, taken, 0, 0)
            ranges = {outcome: (low, high) for outcome, _, low, high in blow.results}
            assert ranges == forecast(usage, target).ranges
        battle.submit(make_bot("rows", "random")(view))


def test_forgetting_changes_no_answer(monkeypatch):
    scenario = load_scenario("even-rows")
    answers = play(Battle(scenario, 3)).answers
    monkeypatch.setattr(blows, "MOST_KEPT", 1)
    monkeypatch.setattr(blows, "_attempts", {})
    blows.blow_of.cache_clear()
    assert play(Battle(scenario, 3)).answers == answers
    assert len(blows._attempts) == 1
