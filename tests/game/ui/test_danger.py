"""The shading, the worst cases, and what the screen says of a monster."""

from collections import Counter

import pytest

from components.grid import Plan
from game.battle import Battle
from game.ui.battle.shared.sheet import SheetPage
from game.ui.battle.zobo.panels.cards import actions_left
from game.ui.battle.zobo.panels.worst_case import chip_text
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.prediction.fates import shown_fates
from game.ui.battle.zobo.prediction.stakes import stakes_in
from systems.zobo.bounds import turn
from systems.zobo.bounds.danger import Toll
from systems.zobo.danger import hidden_strikes
from systems.zobo.notation import parse
from tests.stress import forecasts
from tests.support.fights import effect, hero, monster, scenario, weapon

HALL = "........"
ROOM = "...... ...... ......"


def planned(rows, units, *orders, **keys):
    """The monsters' orders, then the first hero's."""
    battle = Battle(scenario(rows, *units, **keys))
    for order in orders[:-1]:
        battle.submit(order)
    drafts = Drafts(battle.view("player"), {})
    drafts.set(parse(orders[-1]))
    return drafts


def rat(at, damage=10, actions=3, **keys):
    return monster("rat", at, actions=actions, **{"weapon": weapon(damage=damage), **keys})


def columns(squares):
    return sorted(x for x, _ in squares)


def test_the_shading_spreads_a_square_a_step_and_keeps_an_action_for_the_attack():
    drafts = planned(HALL, [hero("ann", (0, 0)), rat((7, 0))], "", "")
    danger, quick = drafts.preview.danger, hidden_strikes(drafts.observation)
    assert [columns(danger.at(step)) for step in (1, 2, 3)] == [[6], [5, 6, 7], [4, 5, 6, 7]]
    assert danger.at(1) == quick[1] == {(6, 0): 10}
    assert danger.risks["ann"].hp == 0


@pytest.mark.parametrize(("x", "worst"), [(1, 30), (2, 20), (3, 10), (4, 0)])
def test_every_move_that_a_monster_needs_is_an_attack_fewer(x, worst):
    assert planned(HALL, [hero("ann", (0, 0)), rat((x, 0))], "", "").preview.danger.risks["ann"].hp == worst


def test_wind_ups_and_cooldowns_limit_the_worst_case():
    slow = rat((1, 0), actions=5, weapon=weapon(damage=10, speed="slow", wind_up=[1, 1]))
    danger = planned(HALL, [hero("ann", (0, 0)), slow], "", "").preview.danger
    assert (danger.at(1), danger.risks["ann"].hp) == ({}, 20)
    bite = {"bite": {"damage": 15, "color": "red", "cooldown": 2, "tell": False}}
    danger = planned(HALL, [hero("ann", (0, 0)), rat((1, 0), 1, attacks=bite)], "", "").preview.danger
    assert danger.risks["ann"].tolls == (Toll("Rat", 17, 0),)


def test_nothing_is_shaded_if_every_order_is_shown():
    units = [hero("ann", (0, 0)), rat((2, 0))]
    preview = planned(HALL, units, "Move Left, Attack Left", "", options={"tells": "all"}).preview
    assert not any(preview.danger.at(step) for step in range(1, 6))
    assert preview.danger.risks["ann"].hp == preview.losses()["ann"][0] == 10


@pytest.mark.parametrize("tells", ["some", "all"])
def test_a_told_attack_is_shaded_where_the_heroes_own_push_would_send_it(tells):
    ann = hero("ann", (1, 1), weapon=weapon(effects=[effect("push", 1)]))
    units = [ann, rat((2, 1), weapon=weapon(damage=10, tell=True), max_moves=0)]
    for plan, shaded in (("Attack Left", {}), ("Attack Right", {(3, 0): 10})):
        drafts = planned(ROOM, units, "Delay, Attack Up", plan, options={"tells": tells})
        assert drafts.preview.danger.at(2) == shaded


def test_danger_goes_on_past_what_can_be_certain():
    kicker = rat((3, 0), actions=1, weapon=weapon(damage=1, range=2, effects=[effect("push", 1)]))
    risk = planned("_/......", [hero("ann", (2, 0)), kicker], "", "").preview.danger.risks["ann"]
    assert risk.may_die and {toll.name for toll in risk.tolls} >= {"Rat", "Chasm"}


def test_a_card_tells_a_told_loss_from_the_worst_case_and_only_the_told_is_a_fate():
    smash = {"smash": {"damage": 12, "color": "red", "tell": True}}
    for fortitude, chip, fates in ((50, "worst −32", []), (30, "may die", []), (12, "may die", ["ann"])):
        units = [hero("ann", (0, 0), fortitude=fortitude), rat((1, 0), attacks=smash)]
        drafts = planned(HALL, units, "Use smash Left", "")
        stake = stakes_in(drafts.observation, drafts.preview)["ann"]
        assert (stake.told.hp, chip_text(stake, mind=False)) == (12, chip)
        assert [fate.unit for fate in shown_fates(drafts.observation, drafts.preview)] == fates
    assert shown_fates(drafts.observation, drafts.preview)[0].text == "Ann dies at step 1, from Rat's Smash."


def test_with_too_much_to_follow_anything_may_happen(monkeypatch):
    monkeypatch.setattr(turn, "MOST_WORK", 20)
    monkeypatch.setattr(turn, "MOST_LOOSE_WORK", 60)
    counts = Counter()
    assert [wrong for seed in range(4) for wrong in forecasts.check_random(seed, counts)] == []
    assert counts["blows"]


@pytest.mark.parametrize(
    ("order", "text"),
    [
        ("Move Up", "5 of 6 left"),
        ("Attack Up * 5", "1 left: max 5 attacks"),
        ("Move Up * 5", "1 left: max 5 moves"),
        ("Move Up * 5, Attack Up", "Ready"),
    ],
)
def test_what_is_left_names_its_cap(order, text):
    sheet = planned(HALL, [hero("ann", (0, 0), justice=60), rat((7, 0))], "", "").unit.sheet
    assert actions_left(sheet, parse(order)) == text


@pytest.fixture
def duel(window):
    named = {name: {"damage": 1, "color": "red", "shape": "cleave", "tell": True} for name in ("hew", "rend")}
    foe = rat((1, 1), 1, attacks=named, max_moves=0, pattern=["hew, attack", "rend"], prefers="weakest")
    window.fight(scenario(ROOM, hero("ann", (0, 1), fortitude=90), foe))
    window.wait()
    return window


def test_a_monsters_card_opens_its_sheet_and_plans_nothing(duel):
    duel.click("unit:rat")
    assert isinstance(duel.scene, SheetPage) and duel.drafts.plan == Plan()


def test_pointing_at_a_monster_shows_its_shapes_and_only_the_beats_that_were_played(duel):
    def habit():
        duel.point_at(duel.view.board.camera.middle((1, 1)))
        duel.frames(2)
        return " ".join(duel.view.screen.dossier.habit)

    def next_turn():
        duel.battle_scene.commit({"ann": ""})
        duel.wait()

    assert habit() == "Not seen attacking yet."
    shapes = [(each.is_told, set(each.squares)) for each in duel.view.screen.dossier.threats]
    assert shapes == [(False, {(1, 0)}), *[(True, {(1, -1), (1, 0), (1, 1)})] * 2]
    next_turn()
    assert ("Hew" in habit()) != ("Rend" in habit()) and "weakest" in habit() and "repeats" not in habit()
    next_turn()
    assert all(word in habit() for word in ("Hew", "Rend", "repeats every 2 turns"))


def test_the_worst_case_says_from_whom(duel):
    assert "• Rat: up to" in duel.target("worst:ann").tip
