import pygame
import pytest

import assets
from game.edit.roster import entries
from game.load.scenario import load_scenario
from game.registry import rule_format, rule_names
from game.scenario.house import shipped_house
from game.ui.screens.codex import details
from game.ui.screens.codex.entries import demos_of, everything, related, search
from game.ui.screens.codex.looks import emblem
from game.ui.screens.codex.names import entry_for
from game.ui.screens.codex.screen import CodexScene
from game.ui.screens.title.screen import TitleScene


def opened(window, entry=""):
    window.app.show(TitleScene(window.app))
    window.app.open(CodexScene(window.app, entry))
    window.frames()
    return window.scene


def test_every_catalog_entry_is_listed_and_its_sheet_loads():
    icons = assets.names("icons", ".svg")
    for rules in rule_names():
        for kind in rule_format(rules).entries:
            for key in entries(rules, kind):
                entry = everything()[f"{rules}/{kind}/{key}"]
                assert details.passages(entry) or details.tiles(entry) or entry.text, entry.address
                assert emblem(entry)[0] in icons


def test_every_rule_has_its_icon_its_numbers_and_links_that_lead_somewhere():
    icons = assets.names("icons", ".svg")
    for entry in search("", group="Rules"):
        assert emblem(entry)[0] in icons
        assert "{" not in entry.text + str(entry.rows)
        assert len(related(entry)) == len(entry.table.get("see", ())), entry.address


def test_a_rule_takes_its_house_numbers_from_the_house_table():
    chance = shipped_house("finisher")["dodge_chance"]
    assert ("Dodge", f"Takes {chance} off the chance to hit.") in everything()["finisher/rule/reactions"].rows


def test_gear_shows_only_what_it_adds_to_a_sheet_and_links_to_its_owner():
    sabre, table = everything()["zobo/weapon/sabre"], entries("zobo", "weapon")["sabre"]
    lines = details.passages(sabre)
    assert lines[0].text.startswith(f"{table['damage']} Red, range")
    assert "Fortitude" not in [line.lead for line in lines]
    assert everything()["zobo/hero/tamsin"] in related(sabre)


def test_tiles_and_things_have_a_shelf_and_link_to_what_they_make(small):
    codex = opened(small)
    small.click("group:Tiles & things")
    assert {entry.kind for entry in codex.found} == {"tile", "thing"}
    assert "zobo/monster/imp" not in [entry.address for entry in codex.found]
    small.type("nest")
    assert [line.lead for line in details.passages(codex.entry)] == ["Hatch", "Crush"]
    small.click("see:zobo/monster/imp")
    assert codex.entry.kind == "monster"


def test_every_grid_rule_tile_and_thing_has_a_demo():
    listed = [*search("", "zobo", "Rules"), *search("", "zobo", "Tiles & things")]
    assert not [entry.address for entry in listed if entry.rules == ("zobo",) and not demos_of(entry)]
    assert demos_of(everything()["zobo/tile/fire"])[0].name == "playing-with-fire"


def test_search_puts_names_first_and_keeps_to_the_filters():
    assert search("WIND-ups", "zobo")[0].address == "zobo/rule/wind-up"
    assert search("status", "zobo")[0].address == "zobo/rule/statuses"
    assert {(e.rules, e.kind) for e in search("burn", "rows", "Statuses")} == {(("rows",), "status")}
    assert search("no such {gizmo}") == []


@pytest.mark.parametrize(
    ("rules", "tip", "target", "entry"),
    [
        ("zobo", "Effigy 2, level 2\nShuffles.", "unit:effigy-2", "zobo/monster/effigy"),
        ("rows", "K-Power II\nDeals more.", "badge:iko:0", "rows/status/k-power"),
        ("rows", "Barrier\nTakes 4 less.", "badge:iko:0", "rows/rule/barrier"),
        ("tempo", "Round 2 starts in 40", "slot:round", "shared/rule/action-value"),
        ("tempo", "Air type · takes ×2 from ice", "badge:moth:0", "tempo/rule/types"),
        ("zobo", "Fire\nDeals 4 Red.", "square", "zobo/tile/fire"),
        ("zobo", "Debris\n10 HP", "square", "zobo/rule/terrain"),
        ("zobo", "Powder Keg 2, level 1", "unit:keg", "zobo/monster/powder-keg"),
        ("highroll", "Log (L)", "log", ""),
    ],
)
def test_a_tooltip_finds_its_entry(rules, tip, target, entry):
    assert entry_for(rules, tip, target) == entry


def test_a_tooltip_in_a_fight_opens_its_entry_by_key_or_middle_click_and_comes_back(small):
    fight = small.fight(load_scenario("even-rows")).scene
    point = small.target("card:tamsin").rect.center
    small.point_at(point)
    small.frames(seconds=0.5)
    small.press("k")
    assert (small.scene.entry.address, small.scene.query) == ("rows/hero/tamsin", "")
    small.press("escape")
    small.point_at(point)
    small.frames(seconds=0.5)
    small.post(pygame.MOUSEBUTTONDOWN, pos=small._pixel(point), button=2)
    assert small.scene.entry.address == "rows/hero/tamsin"
    small.click("back")
    assert small.app.scenes == [fight]
    assert fight.asking
    small.press("escape")
    small.click("codex")
    assert (small.scene.rules, small.scene.entry.kind) == ("rows", "rule")


def test_typing_filters_and_links_work_by_keyboard_and_by_mouse(small):
    codex = opened(small)
    small.type("sabrez")
    assert codex.entry is None
    small.press("down", "page down", "backspace", "right")
    assert codex.entry.address == "zobo/weapon/sabre"
    small.press("tab", "return")
    assert codex.entry.name == "Tamsin"
    small.post(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_CTRL)
    assert codex.entry.name == "Sabre"
    small.click("see:zobo/hero/tamsin", "retrace")
    assert codex.entry.name == "Sabre"
    small.press("ctrl+backspace")
    small.click("rules:rows", "group:Statuses", "entry:rows/status/burning")
    small.press("down")
    assert codex.entry is search("", "rows", "Statuses")[1]


def test_an_entry_plays_its_demo_and_the_demo_comes_back_to_it(small):
    codex = opened(small, "zobo/rule/turns")
    small.press("return")
    assert small.scene.playback.section.demo.name == demos_of(codex.entry)[0].name
    small.press("escape")
    assert small.scene is codex


@pytest.mark.parametrize("mechanic", ["drive", "momentum", "morale", "sanity"])
def test_a_borrowed_mechanic_links_to_its_demo(mechanic):
    assert demos_of(everything()[f"shared/rule/{mechanic}"])[0].name == f"borrowed-{mechanic}"


def test_heat_finds_the_campaigns_counter_and_the_mod_with_its_own_demo(small):
    codex = opened(small)
    small.type("heat")
    assert {entry.key: demos_of(entry)[0].name for entry in codex.found} == {"heat": "heat", "gifts": "gifts"}


def test_each_rule_between_fights_has_an_entry_that_leads_to_its_demo(small):
    codex = opened(small)
    small.click("rules:campaign")
    assert {entry.key: demos_of(entry)[0].name for entry in codex.found} == {
        "checks": "a-check",
        "danger": "dangerous-work",
        "tolls": "four-tolls",
        "gifts": "gifts",
        "merging": "merging-suits",
        "field-healing": "field-healing",
        "endurance": "endurance",
    }
    small.type("endurance")
    assert "Guardian 6" in codex.entry.rows[0][1]
    small.click("demo:endurance")
    assert small.scene.playback.section.demo.name == "endurance"
