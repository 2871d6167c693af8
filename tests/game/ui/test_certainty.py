"""What the grid's screens state is true, whatever the hidden orders and the dice."""

import dataclasses
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from msgspec.structs import replace

from components.effects import Effect, Passive
from components.grid import Attack, GridSheet
from components.units import Identity
from game.battle import Battle
from game.load.scenario import load_scenario
from game.ui.battle.zobo.panels.lanes import planned_lanes, show_damage
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.prediction.notes import notes_for
from game.ui.kit.canvas import Canvas
from game.ui.kit.units import brief, tags_of
from systems.core.events import Damaged
from systems.effects.shared import Heal
from systems.zobo.bounds import limits, turn
from systems.zobo.notation import parse
from tests.stress import forecasts
from tests.support.fights import effect, hero, monster, scenario, start, weapon

FAULTS = Path(__file__).parents[2] / "faults" / "forecast"
ROOM = "...... ...... ...... ......"
SWEEP = {"sweep": {"shape": "cleave", "damage": 10}}
HARMLESS = weapon(tell=True)


def drafted(battle, *orders):
    """The monsters' orders, then the first hero's."""
    for order in orders[:-1]:
        battle.submit(order)
    drafts = Drafts(battle.view("player"), {})
    drafts.set(parse(orders[-1]))
    return drafts


def first_note(drafts):
    return notes_for(drafts.predictor, drafts.preview, drafts.unit, drafts.plan)[0]


def post(at=(2, 1), **keys):
    return monster("post", at, max_moves=0, **{"weapon": HARMLESS, **keys})


def test_a_hit_is_not_certain_if_another_monster_can_step_into_the_line():
    battle = Battle(load_scenario(str(FAULTS / "certain-blocked.toml")))
    note = first_note(drafted(battle, "", "Move Up", "Attack Right"))
    assert (note.title, note.certain, note.advice) == ("May kill Post", False, "But Rat may be in the way.")


def test_a_hit_is_certain_until_another_monster_could_reach_the_line():
    ann = hero("ann", (0, 0), weapon=weapon(range=5))
    battle = start(ROOM, ann, post((5, 0)), monster("rat", (3, 3), weapon=HARMLESS))
    drafts = drafted(battle, "", "", "Attack Right * 3")
    assert [hit.certain for hit in drafts.preview.hits] == [True, True, False]


def test_the_forecast_lets_only_one_passive_spend_a_count():
    blast = [effect("damage", 5, color="red", on="foes"), effect("count", -6, name="heat")]
    door = {"door": {"when": "turn-end", "if": {"counters": {"heat": 6}}, "effects": blast}}
    stoke = {"stoke": {"when": "fight-start", "effects": [effect("count", 7, name="heat")]}}
    heroes = hero("ann", (0, 0), passives=door | stoke), hero("bo", (0, 3), passives=door)
    preview = drafted(start(ROOM, *heroes, post((5, 0))), "", "Delay").preview
    assert [(hit.event.source, hit.certain) for hit in preview.hits] == [("ann", True)]


def test_dice_show_their_range_and_their_odds():
    drafts = drafted(Battle(load_scenario(str(FAULTS / "certain-dice.toml"))), "", "Attack Right")
    note = first_note(drafts)
    assert (note.title, note.certain, note.total, note.bars) == ("Hits Post", True, "= 6–25", "HP 20 → 0–14")
    assert note.advice == "30% to kill; 15.5 on average."
    assert drafts.preview.endings()["post"][0] == "0–14"


@pytest.mark.parametrize(("amount", "sides"), [("d4+d3", (4, 3)), ("2d4kh1", (4, 4)), ("d6-d3", (6, 3))])
def test_the_odds_are_those_of_playing_every_roll(amount, sides):
    def fight(**keys):
        arms = weapon(damage=2, effects=[effect("damage", amount, color="red")])
        return start(ROOM, hero("ann", (1, 1), weapon=arms), post(hp=14, resist={"red": 1.5}), **keys)

    totals, kills = [], 0
    for faces in product(*[range(1, size + 1) for size in sides * 2]):
        with fight(rolls={"amount": list(faces)}) as battle:
            battle.submit("")
            battle.submit("Attack Right * 2")
            totals.append(sum(e.amount for e in battle.events if isinstance(e, Damaged)))
            kills += battle.winner == "player"
    note = first_note(drafted(fight(), "", "Attack Right * 2"))
    odds, mean = round(100 * kills / len(totals)), round(sum(totals) / len(totals), 1)
    assert note.total == f"= {min(totals)}–{max(totals)}"
    assert note.advice == f"{odds}% to kill; {mean:g} on average."


def test_an_effect_with_a_chance_is_shown_with_it_and_never_counted_on():
    arms = weapon(effects=[effect("damage", 10, color="red", chance=30)])
    note = first_note(drafted(start(ROOM, hero("ann", (1, 1), weapon=arms), post(hp=15)), "", "Attack Right"))
    assert (note.title, note.rows[-1]) == ("Hits Post", ("Attack, 30% chance", "+ 10"))
    assert (note.total, note.advice) == ("= 5–15", "30% to kill; 8 on average.")


@pytest.mark.parametrize(
    ("keys", "doubt"),
    [
        ({"weapon": weapon(damage=40)}, "Ann may be dead by then"),
        ({"weapon": weapon("white", 40)}, "Ann may be insane by then"),
        ({"weapon": weapon(effects=[effect("push", 1)])}, "Post may push Ann first"),
        (
            {"skills": {"hide": {"effects": [effect("status", status="guarded", on="self")]}}},
            "Post may be Guarded by then",
        ),
        ({"weapon": weapon(damage=39)}, ""),
    ],
)
def test_a_hidden_attack_or_skill_that_could_spoil_a_hit_is_named(keys, doubt):
    drafts = drafted(start(ROOM, hero("ann", (1, 1)), post(level=1, **keys)), "", "Attack Up, Attack Right")
    assert [hit.doubt for hit in drafts.preview.hits] == [doubt]


def test_a_card_gives_a_limit_where_hidden_attacks_can_add_to_a_certain_one():
    def ending(**keys):
        battle = start(ROOM, hero("ann", (1, 1)), post(attacks=SWEEP, level=1, **keys))
        return drafted(battle, "Use sweep Left", "").preview.endings()["ann"][0]

    assert (ending(), ending(weapon=weapon(damage=1))) == ("30", "≤30")


def test_a_total_is_a_least_value_if_another_hit_may_join_it():
    arms = weapon(shape="pierce", range=2, specials={"flare": {"every": 1, "damage": 7, "range": 2}})
    rat = monster("rat", (2, 1), actions=1, yields=True, weapon=HARMLESS)
    drafts = drafted(start(ROOM, hero("ann", (1, 1), weapon=arms), rat, post((3, 1))), "", "", "Attack Right")
    notes = notes_for(drafts.predictor, drafts.preview, drafts.unit, drafts.plan)
    assert [(n.total, n.bars) for n in notes if n.title == "Hits Post"] == [("≥ 5", "HP 100 → ≤95")]


def test_a_last_stand_is_not_called_a_fall():
    battle = start(ROOM, hero("ann", (1, 1), fortitude=120), post(weapon=weapon(damage=500, tell=True)))
    drafts = drafted(battle, "Attack Left", "")
    assert (first_note(drafts).title, drafts.preview.endings()["ann"][0]) == ("Step 1: Ann is hit", "1")


def test_a_step_that_a_told_move_blocks_is_not_advised():
    def advice(*others):
        lance = {"lance": {"range": 3, "damage": 10}}
        battle = start("#... .... #...", hero("ann", (1, 1)), post((3, 1), attacks=lance), *others)
        orders = ["Delay, Use lance Left", *["Move Left, Attack Right"] * len(others)]
        return first_note(drafted(battle, *orders, "")).advice

    assert advice().endswith("Stepping up would avoid it.")
    assert advice(monster("rat", (2, 0), actions=2, weapon=HARMLESS)) == "Stepping down would avoid it."


def test_a_way_out_that_a_hidden_move_could_block_is_not_promised():
    battle = start(ROOM, hero("ann", (1, 1)), post(), monster("rat", (0, 0), weapon=HARMLESS))
    assert first_note(drafted(battle, "Attack Left", "", "")).advice.endswith("Stepping up may avoid it.")


def test_a_tells_chip_shows_what_its_victim_would_take(window):
    soft, hard = (
        hero("ann", (1, 1), suit={"resist": {"red": 1.5}}),
        hero("bo", (0, 3), suit={"resist": {"red": 0.5}}),
    )
    window.fight(
        scenario(ROOM, soft, hard, monster("ogre", (2, 1), "Use sweep Left", attacks=SWEEP, level=1))
    )

    def chip():
        window.frames(2)
        return window.view.mode.lanes()[2].chips[1]

    assert chip().label == "Sweep 15" and "Ann would take 15" in chip().tip
    window.press("e")
    assert chip().label == "Sweep 15"


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        ("Treble,Second,Third,Tenor", "Tr Se Th Te"),
        ("The Host,The Guest", "H G"),
        ("Effigy 1,Effigy 2", "1 2"),
        ("Effigy 1,Effigy 2,Guard 1", "E1 E2 G1"),
        ("Hound,Hound,Hound", "Ho Hu Hn"),
        ("Effigy", ""),
    ],
)
def test_units_that_share_a_figure_get_different_tags_out_of_their_names(names, tags):
    units = [Identity("abcd"[n], name, "enemy", "effigy", 1) for n, name in enumerate(names.split(","))]
    assert " ".join(tags_of(units).values()) == tags


def test_a_shortened_name_keeps_its_number():
    assert brief("Clockwork Sentinel 2") == "Clockwork… 2"


def test_look_alikes_carry_their_tag_on_the_board_the_lane_and_the_card(window, monkeypatch):
    written, text = Counter(), Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda c, s, *a, **k: written.update([s]) or text(c, s, *a, **k))
    twins = [monster(name, (x, 2), "", figure="effigy") for x, name in ((2, "quern"), (4, "quoit"))]
    window.fight(scenario(ROOM, hero("ann", (0, 0)), *twins))
    window.frames(8)
    assert [lane.tag for lane in window.view.mode.lanes()] == ["", "Qu", "Qo"]
    assert written["Qu"] >= 3 and written["Qo"] >= 3


class Blessing(Heal):
    """A mod's effect, which only looks like a shipped one."""


def with_blessing(part):
    if not isinstance(part, GridSheet):
        return part
    attack = replace(part.weapon.attack, effects=(Blessing("1d2", on="self"),))
    return replace(part, weapon=replace(part.weapon, attack=attack))


@pytest.mark.parametrize("change", [None, "ice"])
def test_nothing_is_certain_where_a_mod_is_at_work_and_an_order_is_hidden(change):
    rat = monster("rat", (5, 3), actions=1, weapon=HARMLESS)
    fight = scenario(ROOM, hero("ann", (1, 1)), post(), rat, mods=[change] if change == "ice" else [])
    drafts = drafted(Battle(fight), "Attack Left", "", "Attack Right")
    notes = notes_for(drafts.predictor, drafts.preview, drafts.unit, drafts.plan)
    lanes = planned_lanes(drafts.observation, "player", drafts.plans, drafts.preview, {}, ())
    show_damage(lanes, drafts.observation, drafts.preview)
    doubts = {hit.doubt for hit in drafts.preview.hits}
    assert doubts == {"a mod may change this" if change else ""}
    assert any(note.certain for note in notes) == ("would take" in lanes[1].chips[1].tip) == (not change)
    assert all(hp.endswith("?") == bool(change) for hp, _ in drafts.preview.endings().values())


def test_an_effect_that_the_bounds_do_not_know_ends_them():
    fight = scenario(ROOM, hero("ann", (1, 1)), post())
    entities = tuple(tuple(map(with_blessing, parts)) for parts in fight.entities)
    drafts = drafted(Battle(dataclasses.replace(fight, entities=entities)), "", "Attack Right * 2")
    assert [hit.doubt for hit in drafts.preview.hits] == ["", "Ann's Attack may change how the turn goes"]
    assert drafts.preview.endings()["post"][0] == "90?"


def test_with_nothing_hidden_or_rolled_even_a_mods_turn_is_certain():
    fight = scenario(
        ROOM, hero("ann", (1, 1)), monster("rat", (3, 1)), mods=["ice"], options={"tells": "all"}
    )
    drafts = drafted(Battle(fight), "Move Left, Attack Left", "Delay, Attack Right")
    assert [(hit.event.unit, hit.certain) for hit in drafts.preview.hits] == [("rat", True), ("ann", True)]


def test_every_key_of_the_grid_has_been_taught_to_the_bounds():
    kinds = [kind for kind in limits.KNOWN_KEYS if kind is not Effect]
    for kind in (*kinds, *limits.KNOWN_EFFECTS):
        known = limits.KNOWN_KEYS[kind if kind in kinds else Effect].split()
        assert set(kind.__struct_fields__) <= set(known), kind


@pytest.mark.parametrize(
    ("kind", "key", "keys"),
    [
        (Passive, "reflects", {"passives": {"mirror": {"reflects": 50}}}),
        (Attack, "leaves", {"weapon": weapon(tell=True, leaves="fire")}),
        (
            Effect,
            "impact",
            {"passives": {"kick": {"when": "hurt", "effects": [effect("push", 1, impact=2)]}}},
        ),
    ],
)
def test_a_key_that_the_bounds_were_not_taught_fails_safe(monkeypatch, request, kind, key, keys):
    monkeypatch.setitem(limits.KNOWN_KEYS, kind, limits.KNOWN_KEYS[kind].replace(key, ""))
    limits.unknown_key.cache_clear()
    request.addfinalizer(limits.unknown_key.cache_clear)
    rat = monster("rat", (5, 3), actions=1, weapon=HARMLESS)
    battle = start(ROOM, hero("ann", (1, 1), weapon=weapon(range=3)), post(**keys), rat)
    preview = drafted(battle, "", "", "Attack Right * 2").preview
    assert preview.hits[-1].doubt == f"the rule '{key}' may change how the turn goes"


def test_the_forecast_of_a_random_fight_with_house_rules_comes_true():
    counts = Counter()
    assert {seed: wrong for seed in range(10) if (wrong := forecasts.check_random(seed, counts, True))} == {}
    assert counts["certain"] > counts["hits"] / 8 and counts["certain happenings"]
    assert counts["HP shaded"] and counts["floor shaded"] < counts["floor"] * 0.7


@pytest.mark.parametrize(("name", "foes"), [("kennels", "normal"), ("candle-stair", "random")])
def test_the_forecast_of_a_shipped_fight_comes_true(name, foes):
    counts = Counter()
    assert forecasts.check_shipped(name, 1, foes, counts) == []
    assert counts["certain"] and counts["attacks"] and counts["worst cases"]


@pytest.mark.parametrize(("seeds", "work"), [(range(24), turn.MOST_WORK), (range(60, 68), 60)])
def test_the_forecast_of_a_random_fight_comes_true(monkeypatch, seeds, work):
    monkeypatch.setattr(turn, "MOST_WORK", work)
    counts = Counter()
    assert {seed: wrong for seed in seeds if (wrong := forecasts.check_random(seed, counts))} == {}
    assert counts["certain"] > counts["hits"] / 8
