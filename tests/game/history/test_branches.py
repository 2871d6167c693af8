"""Marks, branches, edits and traces, without a window."""

import re
from random import Random

import pytest

from game.api import Battle, OrderRefused, load_scenario, make_bot, play, replay, save_recording
from game.history.branch import Branch
from game.history.text import forum_post
from game.history.trace import ticks_after
from game.load.scenario import load_document
from game.match import answer_with, bots_for
from game.registry import rule_names
from systems.core.events import Rolled
from tests.support.fights import hero, monster, scenario


def duel(ann=(), bob=(), more=()):
    units = [{"id": "ann", "side": "player", **dict(ann)}, {"id": "bob", "side": "enemy", **dict(bob)}, *more]
    return load_document({"rules": "highroll", "initiative": "listed", "unit": units}, "duel", "duel")


def branch_of(battle):
    branch = Branch(battle.scenario, battle.seed)
    assert branch.play_these(battle.answers) == ""
    return branch


def by_the_ai(battle):
    return make_bot(battle.scenario.rules)(battle.view(battle.pending.side))


def rolls(battle):
    return [event.value for event in battle.events if isinstance(event, Rolled)]


@pytest.mark.parametrize("rules", rule_names())
def test_a_random_fight_with_random_edits_verifies_and_every_mark_leads_to_its_end(rules, tmp_path):
    rng, battle = Random(rules), Battle(load_scenario(f"even-{rules}"), 5)
    bots = bots_for(battle, "random", "normal")
    while battle.pending:
        if rng.random() < 0.15:
            entities = zip(battle.scenario.entities, battle.entities(), strict=True)
            choices = [(parts[0].id, value) for parts, (_, values) in entities for value in values]
            unit, value = rng.choice(choices)
            battle.edit(unit, f"{value.name} {rng.randint(value.least, min(value.most, value.least + 150))}")
            battle.edit("", rng.choice(["roll 1", "roll 1000", "dice 7"]))
        answer_with(battle, bots)
    save_recording(battle, tmp_path / "fight.json")
    assert replay(tmp_path / "fight.json").result() == battle.result()
    branch = branch_of(battle)
    for mark in rng.sample(range(len(branch.marks)), 3):
        again = branch.cut(mark, "again")
        again.play_these(battle.answers[len(again.answers) :])
        assert (again.events, again.lines, again.winner) == (battle.events, battle.lines(), battle.winner)


def test_a_forced_roll_is_the_next_die_alone_and_keeps_to_its_faces():
    plain, edited = Battle(duel(), 3), Battle(duel(), 3)
    edited.edit("", "Roll 99")
    for battle in (plain, edited):
        battle.submit("Attack at bob")
    assert rolls(edited) == [20]
    edited.submit("Attack at ann")
    assert rolls(edited)[1] == rolls(plain)[0]


def test_new_dice_differ_and_no_sandbox_knows_a_forced_roll():
    fights = []
    for edit in ("dice 0", "dice 1", "dice 2"):
        battle = Battle(duel(), 3)
        battle.edit("", edit)
        fights.append(tuple(rolls(play(battle))))
    assert len(set(fights)) == 3
    seen = []
    for edit in ("roll 1", "roll 20"):
        battle = Battle(duel(), 3)
        battle.edit("", edit)
        sandbox = battle.view("player").sandbox(1)
        sandbox.submit("Attack at bob")
        seen.append(rolls(sandbox))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("unit", "text", "reason"),
    [
        ("ann", "hp 0", "hp runs from 1 to 40"),
        ("ann", "hp 41", "hp runs from 1 to 40"),
        ("ann", "hpp 3", "did you mean 'hp'"),
        ("ann", "hp lots", "a name and a whole number"),
        ("nobody", "hp 3", "not a unit that is standing"),
        ("", "hp 3", "cannot be edited"),
    ],
)
def test_an_edit_that_would_break_a_rule_is_refused_and_changes_nothing(unit, text, reason):
    battle = Battle(duel({"hp": 40}))
    before = battle.snapshot()
    with pytest.raises(OrderRefused, match=reason):
        battle.edit(unit, text)
    assert battle.snapshot() == before


def test_the_stops_of_a_grid_fight_are_its_turns_and_steps():
    branch = branch_of(play(Battle(load_scenario("even-zobo"), 1)))
    labels = [stop.label for stop in branch.stops]
    assert labels[:4] == ["The start", "Turn 1", "Turn 1 · Step 1", "Turn 1 · Step 2"]
    decisions = {mark.events for mark in branch.marks}
    assert all(stop.position in decisions for stop in branch.stops if stop.is_turn)


def test_a_changed_fight_replays_each_units_orders_whatever_the_new_turn_order():
    old = branch_of(play(Battle(duel({"hp": 300}, {"hp": 300}), 1)))
    document = old.scenario.portable()
    swapped = load_document(document | {"unit": document["unit"][::-1]}, "duel", "duel")
    new, problem = old.adapted(swapped, by_the_ai, "new")
    assert (new.answers[0].unit, problem) == ("bob", "")
    for unit in ("ann", "bob"):
        given, before = ([a.order for a in each.answers if a.unit == unit] for each in (new, old))
        assert len(given) > 3 and given == before[: len(given)]


def test_a_changed_fight_stops_at_the_first_illegal_order_and_the_ai_plays_a_newcomer():
    battle = Battle(duel({"spells": ["fire"], "hp": 300}, {"hp": 300}))
    for order in ("Attack at bob", "Skip", "Cast fire at bob", "Skip"):
        battle.submit(order)
    changed = duel({"spells": ["ice"], "hp": 300}, {"hp": 300}, [{"id": "cy", "side": "enemy"}])
    new, problem = branch_of(battle).adapted(changed, by_the_ai, "new")
    assert [answer.unit for answer in new.answers] == ["ann", "bob", "cy"]
    assert "cannot cast fire" in problem


def test_a_trace_names_the_processors_of_each_tick_and_what_they_changed():
    battle = Battle(duel(), 3)
    battle.edit("", "roll 1")
    battle.submit("Attack at bob")
    ticks = ticks_after(branch_of(battle), 1)
    strike = next(tick for tick in ticks if any(run.processor == "Land" for run in tick.runs))
    runs = {run.processor: run for run in strike.runs}
    assert list(runs).index("AccuracyRoll") < list(runs).index("DamageRoll") < list(runs).index("Land")
    assert "Health" in runs["Land"].changed and "Dice" in runs["AccuracyRoll"].changed
    assert (ticks[-1].state, ticks[-1].position) == (battle.snapshot().state, len(battle.events))


def test_a_forum_post_has_no_step_with_nothing_in_it():
    battle = play(Battle(load_scenario("kennels"), 1))
    branch = Branch(battle.scenario, 1)
    branch.play_these(battle.answers)
    post = forum_post(branch)
    assert 0 < post.count("  Step ") < sum(line.weight == "step" for line in branch.lines)
    assert not re.search(r"Step \d+\n(?!    )", post)


def test_a_trace_ends_as_the_real_fight_does_when_a_trigger_fells_someone():
    trigger = {"if": {"after_turn": 1}, "effects": [{"do": "kill", "units": ["m"]}]}
    units = hero("a", (0, 0)), monster("m", (2, 0)), monster("n", (4, 0))
    battle = Battle(scenario(".....", *units, trigger=[trigger]), 1)
    for _ in units:
        battle.submit("")
    branch = branch_of(battle)
    ticks = max((ticks_after(branch, mark) for mark in range(len(branch.marks))), key=len)
    assert battle.observe(None).units["m"].state == "dead"
    assert (ticks[-1].state, ticks[-1].position) == (battle.snapshot().state, len(battle.events))
