from random import Random

import pygame
import pytest

from components.effects import StatusBook
from game.battle import Battle
from game.load.scenario import load_document, load_scenario
from game.load.shipped import listings
from game.match import answer_with, bots_for
from game.ui.battle.rows.forecast import outlook
from game.ui.battle.rows.luck import odds_after
from game.ui.battle.rows.party import fingerprint
from game.ui.battle.rows.stage import Stage
from game.ui.battle.rows.top import could_use
from game.ui.battle.rows.words import badges, passages
from game.ui.battle.scene.result import ResultScene
from game.ui.battle.shared.sheet import SheetPage
from game.ui.screens.title.screen import TitleScene
from systems.rows.odds import DAZED

ABILITIES = {
    "flare": {
        "kind": "spell",
        "mp": 4,
        "potency": "1d6+8",
        "damage": "fire",
        "combo": {"launch": [{"do": "potency", "amount": 4}]},
    },
    "fork": {"kind": "spell", "potency": 5, "targets": 2},
    "snare": {"kind": "other", "effects": [{"do": "slow", "amount": 2}]},
    "ward": {"kind": "other", "slot": "quick", "effects": [{"do": "bubble", "amount": 4, "on": "self"}]},
    "blaze": {"kind": "other", "slot": "overdrive", "potency": 9},
    "venom": {
        "kind": "other",
        "effects": [{"do": "status", "status": "toxin", "duration": "long", "power": 2}],
    },
}
SABRE = {"id": "sabre", "potency": "1d8+6", "momentum": "launch"}
ROW_FIGHTS = [listing.name for listing in listings() if listing.rules == "rows"]


def hero(name="ann", **keys):
    return {"id": name, "side": "player", "lp": 0, "weapons": [SABRE], **keys}


def foe(name="ogre", *script, **keys):
    return {"id": name, "side": "enemy", "script": [*script, "", "", ""], **keys}


def fight(window, *units, **keys):
    document = {"rules": "rows", "initiative": "listed", "ability": ABILITIES, "unit": list(units), **keys}
    return window.fight(load_document(document, "test", "test"))


def given(window):
    return [
        answer.order
        for answer in window.battle_scene.battle.answers
        if answer.side == "player" and answer.order
    ]


def test_a_row_battle_is_won_from_the_title_by_posted_input(window, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    window.show(TitleScene(window.app))
    window.click("choose", "rules:rows", "start")
    assert window.battle_scene.fight.scenario.name == "vesper-bridge"
    while not isinstance(window.wait().scene, ResultScene):
        window.click("auto")
        window.click("skip")
    assert window.scene.winner == "player"
    assert "EXP" in window.view.summary


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_a_plain_turn_is_two_inputs_and_asks_nothing_more(window, by):
    fight(window, hero(abilities=["ward"]), foe("ogre"), foe("imp"))
    if by == "mouse":
        window.click("entry:0", "unit:ogre")
    else:
        window.press("return", "return")
    assert (given(window), window.inputs) == (["Attack at ogre with sabre"], 2)
    assert window.wait().view.turn == 2


def test_a_choice_that_is_unavailable_says_why(window):
    fight(window, hero(mp=1, abilities=["flare"]), foe("ogre"), foe("imp", row="back")).click("entry:1")
    assert window.scene.toast_text == "Needs 3 more MP"
    window.point_at(window.target("entry:0").rect.center)
    window.click("unit:imp")
    assert "back row" in window.scene.toast_text
    assert given(window) == []


def test_the_forecast_gives_the_chance_the_range_and_the_chance_to_daze(window):
    seen = outlook(fight(window, hero(), foe(hp=10, armor=2)).view.chooser)[1]["ogre"]
    assert (seen.chance, seen.ranges["hit"]) == (80, (5, 12))
    odds = odds_after(window.battle_scene.battle, "Attack at ogre", "ogre")
    assert odds.of(DAZED) == pytest.approx(0.8 * 3 / 8)


@pytest.mark.parametrize(("presses", "named"), [(0, ""), (1, " lift: shock"), (2, " lift: focus"), (3, "")])
def test_the_status_to_lift_can_be_switched(window, presses, named):
    given_at_start = [
        {"do": "status", "status": name, "duration": "long"} for name in ("toxin", "shock", "focus")
    ]
    held = {"sick": {"when": "fight-start", "effects": given_at_start}}
    wash = {"id": "wash", "kind": "other", "effects": [{"do": "remove"}]}
    fight(window, hero(abilities=[wash], passives=held), foe()).press(
        "down", *"x" * presses, "return", "return"
    )
    assert given(window) == [f"Use wash at ann{named}"]


@pytest.mark.parametrize(("target", "order"), [("ogre", " second: bat"), ("bat", "")])
def test_the_second_target_can_be_switched_and_gives_way_to_the_first(window, target, order):
    rapid = {"rapid": {"when": "hit", "effects": [{"do": "true-strike", "amount": "base", "on": "another"}]}}
    fight(window, hero(passives=rapid), foe(), foe("imp"), foe("bat")).click(
        "option:second", f"unit:{target}"
    )
    assert given(window) == [f"Attack at {target} with sabre{order}"]


def test_a_target_is_offered_the_luck_that_its_healer_lacks(window):
    mend = {"id": "mend", "kind": "spell", "potency": 9, "damage": "heal"}
    fight(window, hero(abilities=[mend]), hero("bo", lp=2, start={"hp": 9}), foe(), rolls={"hit": [85]})
    window.press("down", "return", "return")
    window.wait().click("entry:1")
    assert given(window) == ["Use mend at bo", "luck -1"]


def test_a_combo_is_offered_by_itself_and_can_be_switched_off(window):
    fight(window, hero(), hero("bo", abilities=["flare"]), hero("cy"), foe()).press("return", "return")
    field = window.wait().view.stage.state
    assert [unit.id for unit in could_use(field, field.momentum.tokens[0])] == ["bo"]
    window.press("down")
    assert window.view.chooser.order.combo == "launch"
    window.click("option:combo")
    assert window.view.chooser.order.combo is None
    window.press("c", "return", "return")
    assert given(window)[-1] == "Use flare at ogre combo launch"


def test_several_targets_are_picked_one_by_one_or_fewer(window):
    fight(window, hero(abilities=["fork"]), foe("a"), foe("b"), foe("c")).click("entry:1", "unit:c", "unit:a")
    window.wait().press("2", "right", "return", "space")
    assert given(window) == ["Use fork at c and a", "Use fork at b"]


def test_the_strip_previews_where_a_marker_lands_for_the_distance_chosen(window):
    def strip():
        return [t.id.partition(":")[2] for t in window.scene.targets if t.id.startswith("marker:")]

    fight(window, hero(abilities=["snare"]), foe("a"), foe("b"), foe("c")).press("down")
    assert strip() == ["ann", "b", "c", "a"]
    window.press("b")
    assert strip() == ["ann", "b", "a", "c"]
    window.press("return", "return")
    assert window.wait().battle_scene.battle.result()["order"] == ["ann", "b", "a", "c"]


def test_a_quick_and_a_reposition_are_there_without_a_prompt(window):
    fight(window, hero(abilities=["ward"]), hero("bo"), foe()).press("r")
    window.wait().press("d")
    window.wait().press("return")
    window.wait().click("tab:quick", "entry:0")
    assert given(window) == ["Reposition", "Defend", "Retreat", "Quick ward"]
    assert window.wait().view.chooser.decision.kind == "more"


def test_a_full_gauge_opens_on_the_overdrive_and_a_hold_leads_to_defend(window):
    chooser = fight(window, hero(abilities=["blaze"], start={"drive": 8}), foe()).view.chooser
    assert [entry.label for entry in chooser.tabs[chooser.tab]] == ["Blaze", "Hold", "Forfeit"]
    window.press("2")
    window.wait().press("return")
    assert given(window) == ["Hold", "Defend"]
    assert window.wait().view.chooser.tabs["overdrive"][1].refusal


@pytest.mark.parametrize(
    ("lp", "roll", "policy_presses", "asked"),
    [
        (1, 95, 0, False),
        (2, 95, 0, True),
        (10, 25, 0, True),
        (10, 60, 0, False),
        (10, 60, 1, True),
        (2, 95, 2, False),
    ],
)
def test_the_luck_prompt_appears_only_when_spending_could_change_the_result(
    window, lp, roll, policy_presses, asked
):
    fight(window, hero(lp=lp), foe(), rolls={"hit": [roll]}).press(*"u" * policy_presses, "return", "return")
    assert (window.wait().view.chooser.decision.kind == "luck") == asked


def test_luck_is_spent_on_defence_after_the_roll_is_seen(window):
    fight(window, foe("ogre", "Attack at ann"), hero(lp=3), rolls={"hit": [75]})
    assert [entry.remark for entry in window.view.chooser.tabs["luck"]] == [
        "75 against 80: Hit",
        "75 + 10 = 85 against 80: Miss",
    ]
    window.click("entry:1")
    ann = window.wait().view.stage.state.units["ann"]
    assert (ann.health.hp, ann.reserves.lp) == (80, 2)


def test_protection_is_the_players_choice_and_the_status_has_a_tooltip(window):
    fight(window, foe("ogre", "Use venom at ann", abilities=["venom"]), hero(protects=["toxin"])).press("1")
    assert window.wait().target("badge:ann:0").tip.startswith("Toxin\nTakes 3")


def test_rows_are_chosen_before_the_fight(window):
    fight(window, hero(), hero("bo"), foe(), choose_rows=True).click("unit:bo", "entry:0")
    assert [unit.row.name for unit in window.wait().view.stage.state.standing("player")] == [
        "front",
        "back",
    ]


def test_a_dazed_hero_with_nothing_to_choose_passes_by_itself(window):
    assert fight(window, hero(start={"hp": 0}), hero("bo"), foe()).view.chooser.decision.unit == "bo"


def test_an_order_can_be_typed(window):
    fight(window, hero(), foe()).press("t")
    window.type("attack AT ogre with fist")
    window.press("return")
    assert given(window) == ["Attack at ogre with fist"]


def test_pause_holds_across_the_monsters_turns_and_skip_runs_to_the_next_choice(window):
    fight(window, hero(), foe("a"), foe("b"), foe("c")).press("d", "space", "right")
    window.frames(20, seconds=0.5)
    assert window.view.stage.state.markers.done == ("ann",)
    window.press("return")
    window.frames(20, seconds=0)
    assert (window.battle_scene.asking, window.view.turn) == (True, 2)


def facts(field):
    units = [
        (fingerprint(u, field.markers.round), u.morale, u.row.name, sorted(badges(u)))
        for u in field.units.values()
    ]
    return units, field.markers.order, field.momentum.tokens, field.markers.round


@pytest.mark.parametrize("name", ROW_FIGHTS)
def test_the_views_own_picture_keeps_equal_to_the_fight(name):
    scenario = load_scenario(name)
    battle = Battle(scenario, 3, advance=False)
    book = next(part for part in scenario.entities[1] if isinstance(part, StatusBook))
    bots, shown, stage = bots_for(battle), 0, Stage(battle.observe("player"), book.statuses)
    assert all(len(list(passages(unit))) > 3 for unit in stage.state.units.values())
    while not battle.winner:
        battle.advance()
        for cue in stage.choreograph(battle.events[shown:]).cues:
            stage.apply(*cue)
        assert facts(stage.state) == facts(battle.observe("player"))
        shown = len(battle.events)
        while battle.pending:
            answer_with(battle, bots, advance=False)


@pytest.mark.parametrize("name", ["even-rows", "last-firing"])
def test_every_frame_of_a_fight_and_every_entry_can_be_drawn(window, name):
    rng = Random(name)
    window.fight(load_scenario(name), 4)
    while window.view.turn < 4 and not isinstance(window.scene, ResultScene):
        if window.view.chooser:
            window.press(*rng.choices(["down", "right", "c", "b", "o", "w"], k=3), "g")
        window.frames(seconds=0.3)
    assert any("Overdrive" in line.text for line in window.battle_scene.lines)


@pytest.mark.parametrize(
    ("entry", "next_question"), [("entry:0", ("turn", "ann")), ("entry:2", ("luck", "bo"))]
)
def test_one_roll_at_two_heroes_is_one_question_unless_it_is_passed_on(window, entry, next_question):
    caster = foe("ogre", "Use fork at ann and bo", abilities=["fork"])
    fight(window, caster, hero(lp=1), hero("bo", lp=1), rolls={"hit": [75]}).click(entry)
    decision = window.wait().view.chooser.decision
    assert (decision.kind, decision.unit) == next_question


def test_an_enter_meant_for_skip_does_not_choose_an_action(window):
    fight(window, hero(), foe()).press("d")
    while not window.battle_scene.asking:
        window.frames(seconds=0.1)
    window.press("return")
    assert not window.view.chooser.aiming


@pytest.mark.parametrize("foes", [2, 3, 4, 7])
def test_the_plates_of_a_back_row_stay_on_the_screen(window, foes):
    fight(window, hero(), *(foe(f"imp{n}", row="back") for n in range(foes)))
    plates = [target.rect for target in window.scene.targets if target.id.startswith("plate:")]
    assert len(plates) == foes and all(map(window.app.canvas.rect.contains, plates))


def test_plates_in_a_crowded_row_do_not_cover_each_other(window):
    fight(window, hero(), *(foe(f"imp{n}") for n in range(7)))
    plates = [target.rect for target in window.scene.targets if target.id.startswith("plate:")]
    assert [len(plate.collidelistall(plates)) for plate in plates] == [1] * 7


def test_a_right_click_opens_a_sheet_though_the_pointer_has_not_moved_since_a_key(window):
    at = fight(window, hero(), foe()).target("unit:ogre").rect.center
    window.point_at(at)
    window.press("down")
    window.post(pygame.MOUSEBUTTONDOWN, pos=at, button=3)
    assert isinstance(window.scene, SheetPage)


def test_a_menu_left_over_from_an_earlier_decision_answers_nothing(window):
    earlier = fight(window, hero(), hero("bo"), foe()).view.chooser
    window.press("d")
    window.wait()
    earlier.choose(earlier.index)
    assert (given(window), window.view.chooser.decision.unit) == (["Defend"], "bo")


def test_the_result_shows_the_rewards_and_each_heros_recovery(window):
    heroes = hero(recover_hp=5, start={"hp": 50}), hero("bo", start={"hp": 0})
    loot = foe(hp=1, exp=12, gold=3, drops=[{"item": "salve"}])
    fight(window, *heroes, loot, rolls={"hit": [50]}).press("return", "return")
    assert window.wait().scene.result_notes == {"ann": "Goes on: 55 HP, 40 MP", "bo": "Goes on: 1 HP, 40 MP"}
    assert window.view.summary == "1 round · 12 EXP, 3 gold, Salve"
