"""Giving a talk and editing one, worked as a speaker would."""

import json
import shutil

import pygame
import pytest

from game.demos.talk import load_talk, talk_of
from game.demos.talk_file import TalkFile
from game.ui.capture.requests import fulfil
from game.ui.screens.demos.player import give_talk
from game.ui.screens.demos.scene import PlayerScene
from game.ui.screens.demos.screen import DemosScene
from game.ui.screens.demos.thumbnails import Thumbnails
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.title.screen import TitleScene
from game.ui.window.filming import ExportState
from tests.support.demos import TWO_BITES, caption, said
from tests.support.files import fivefold, save

TALK = """kind = "talk"
title = "Bites"

# The opening.
[[part]]
title = "Hello"

# The point of it.
[[part]]
demo = "demo.toml"  # ours
set = { bob.suit.resist.red = 2 }
from = 2
notes = "Go slowly."
"""


@pytest.fixture(autouse=True)
def _no_thumbnails(monkeypatch):
    monkeypatch.setattr(Thumbnails, "work", lambda self: None)


@pytest.fixture
def talk(tmp_path):
    save(tmp_path, TWO_BITES, "demo.toml")
    return save(tmp_path, TALK, "talk.toml")


def give(window, file):
    window.show(TitleScene(window.app)).post(pygame.DROPFILE, file=str(file))
    return window.scene


def test_a_dropped_talk_waits_and_shows_its_parts_with_no_buttons(small, talk):
    player = give(small, talk)
    small.frames(3, seconds=30)
    assert said(small) == "Hello" and not player.targets
    small.press("page down")
    assert said(small) == "First 16."
    small.press("left")
    assert said(small) == "Hello"
    small.click_at((600, 400))
    assert said(small) == "First 16." and small.has("share")
    small.frames(seconds=3)
    assert not player.targets
    bare = small.pixels()
    small.press("n")
    assert small.pixels() != bare
    assert not PickerScene(small.app)._yours()


@pytest.mark.parametrize("notes", ["Go slowly.", "Go slowly. " * 180])
def test_notes_take_room_from_the_slide_and_cover_none_of_it(small, talk, monkeypatch, notes):
    talk.write_text(TALK.replace("Go slowly.", notes))
    player = give(small, talk)
    small.press("right", "n")
    rects, paint = [], player.playback.page.paint
    monkeypatch.setattr(player.playback.page, "paint", lambda *at: (rects.append(at[1]), paint(*at)))
    player.paint(small.app.canvas)
    whole = small.app.canvas.rect
    assert rects[-1].top == 0 and whole.height * 0.6 < rects[-1].bottom < whole.height - 40


def test_one_tap_is_one_slide_however_long_its_frame_takes(small, talk):
    give(small, talk)
    small.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)
    # What pygame's timer queues while the window is busy.
    for kind in (pygame.KEYDOWN, pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.K_RIGHT, mod=0))
    small.frames(4)
    assert said(small) == "First 16."
    small.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)
    assert said(small) != "First 16."
    small.post(pygame.KEYUP, key=pygame.K_RIGHT, mod=0)


@pytest.mark.parametrize("key", ["x", "left shift", "n", "f1"])
def test_a_talk_that_runs_by_itself_stops_at_any_key(small, talk, key):
    talk.write_text("auto = true\n" + TALK)
    player = give(small, talk)
    small.frames(seconds=3)
    assert said(small) == "First 16." and player.playback.advances
    small.press(key)
    assert not player.playback.advances


@pytest.mark.parametrize(
    "keys", [("f3", "f3"), ("f5", "escape"), ("f5", "f5", "escape", "b"), ("e", "escape")]
)
def test_the_lab_and_the_editors_come_back_to_the_caption_and_the_knobs(small, talk, keys):
    player = give(small, talk)
    small.press("right", "end", "1", keys[0])
    assert small.scene is not player and isinstance(small.scene, EditorScene) == (keys[0] == "f5")
    small.press(*keys[1:])
    assert small.scene is player and said(small) == "Down to 32."
    small.press("up")
    assert said(small) == "Hello"


def test_saving_the_talk_or_its_demo_keeps_the_part_the_caption_and_the_knobs(small, talk, tmp_path):
    player = give(small, talk)
    small.press("right", "end", "1")
    talk.write_text(TALK.replace("# The opening.", '[[part]]\ntitle = "New"'))
    save(tmp_path, TWO_BITES.replace("Down to", "Left with"), "demo.toml")
    small.frames(seconds=0.3)
    assert (player.playback.place, said(small)) == (2, "Left with 32.")
    talk.write_text("[[part")
    small.frames(seconds=0.3)
    assert player.mistakes and said(small) == "Left with 32."


def test_a_talk_is_made_in_the_window(small, own_user_folder):
    small.show(DemosScene(small.app, "talks")).press("n")
    small.type('Dice & "luck"')
    small.press("return", "d", "escape", "d")
    small.type("two dice")
    small.press("return")
    small.click("way:1", "from:2", "to:3", "notes")
    small.type("Ask first.")
    small.press("return", "t")
    small.type("Thanks")
    small.press("return", "shift+up", "delete", "ctrl+z", "o")
    made = load_talk(own_user_folder / "talks" / "dice-luck.toml")
    assert [part.title or part.demo for part in made.parts] == ['Dice & "luck"', "Thanks", "two-dice"]
    part = made.parts[2]
    assert (part.first, part.last, part.notes, made.header.loop) == (
        2,
        3,
        "Ask first.",
        True,
    ) and part.against
    small.press("p")
    assert said(small) == 'Dice & "luck"'
    small.press("escape", "escape")
    assert small.scene.chosen.about.title == 'Dice & "luck"'
    small.press("delete", "return")
    assert made.file.exists()
    small.click("delete", "delete")
    assert not made.file.exists()


def test_an_edit_keeps_comments_with_their_parts_and_never_overwrites_anothers_change(talk):
    file = TalkFile(load_talk(talk))
    file.change(1, {"set": {}, "to": 3})
    file.move(1, 0)
    text = talk.read_text()
    assert '# The point of it.\n[[part]]\ndemo = "demo.toml"  # ours' in text and "resist" not in text
    assert text.endswith('# The opening.\n[[part]]\ntitle = "Hello"\n')
    talk.write_text(TALK)
    file.remove(0)
    assert talk.read_text() == TALK and len(load_talk(talk.with_stem("talk-2")).parts) == 1


def test_parts_written_on_one_line_can_be_edited(tmp_path):
    path = save(tmp_path, 'kind = "talk"\npart = [{ title = "A" }, { demo = "wind-up", to = 2 }]\n', "t.toml")
    TalkFile(load_talk(path)).move(0, 1)
    assert [(part.demo, part.last) for part in load_talk(path).parts] == [("wind-up", 2), ("", None)]


def test_editing_a_shipped_talk_makes_a_copy(own_user_folder):
    file = TalkFile(load_talk("five-systems"))
    file.remove(0)
    assert file.talk.file.parent == own_user_folder / "talks"
    assert file.talk.parts == load_talk("five-systems").parts[1:]


def test_a_talk_with_mistakes_is_refused_by_play_check_and_a_drop(small, talk, capsys):
    assert fivefold(capsys, "check", talk).status == 0
    talk.write_text(TALK.replace("from = 2", "from = 9"))
    for command in ("play", "check"):
        ran = fivefold(capsys, command, talk)
        assert ran.status == 2 and "from is 9" in ran.err
    assert "from is 9" in give(small, talk)._passages[1].text


def test_a_playlist_passes_over_a_demo_that_is_gone(small, tmp_path):
    small.show(TitleScene(small.app))
    give_talk(small.app, save(tmp_path, '["gone", "wind-up"]', "playlist.json"))
    assert isinstance(small.scene, PlayerScene) and small.scene.playback.section.demo.name == "wind-up"
    assert "passed over" in small.scene.toast_text


def test_share_offers_the_talk_or_the_demo_with_its_knobs(small, talk, tmp_path):
    asked = []

    def start(request):
        asked.append(request)
        if request.is_scratch:
            shutil.copy(request.source, tmp_path / "table.toml")
        return _Done()

    small.app.start_export = start
    give(small, talk)
    small.press("right", "c")
    for way in ("talk", "demo"):
        small.press("s")
        small.click(way, "html")
        small.press("escape")
    assert asked[0].source == talk
    assert asked[1][2:6] == (2, None, (1,), (0,)) and asked[1].source.name == "demo.toml"
    small.press("v", "s")
    small.click("demo", "pictures")
    assert load_talk(tmp_path / "table.toml").parts[0].outcomes == "bob.suit.resist.red"


class _Done:
    def poll(self):
        return ExportState(1, error="done")

    def cancel(self):
        pass


def test_a_demo_opened_from_the_codex_leads_back_to_the_talk(small, talk):
    player = give(small, talk)
    small.app.router.demo("wind-up")
    small.frames()
    small.press("escape")
    assert small.scene is player


def test_a_talk_that_is_emptied_while_it_is_given_keeps_its_slide(small, talk):
    player = give(small, talk)
    small.press("e", "delete", "delete", "escape")
    assert said(small) == "Hello" and "empty" in player.mistakes[0].message


def test_a_playlist_is_edited_as_a_copy_and_its_far_demo_asks_for_its_folder(small, talk, own_user_folder):
    own_user_folder.mkdir(parents=True, exist_ok=True)
    playlist = save(own_user_folder, json.dumps([str(talk.with_name("demo.toml"))]), "playlist.json")
    before = playlist.read_text()
    give(small, playlist)
    small.press("e", "o")
    small.click("allow")
    assert small.has("knob:0:1:2") and playlist.read_text() == before
    assert load_talk(own_user_folder / "talks" / "playlist.toml").header.loop


def test_a_shared_demo_is_the_run_on_screen_whatever_its_seed(small, tmp_path, monkeypatch):
    units = "".join(f'[[unit]]\nid = "{side}"\nside = "{side}"\n' for side in ("player", "enemy"))
    text = 'kind = "demo"\nrules = "highroll"\nmax_rounds = 1\n' + units + caption("rolled", "Rolls {value}.")
    file, pages = save(tmp_path, text, "dice.toml"), []

    def export(request):
        pages.append(fulfil(request, lambda share: None).read_text("utf-8"))
        return _Done()

    monkeypatch.setattr(small.app, "start_export", export)
    seen = []
    for seed in (1, 2):
        small.show(PlayerScene(small.app, talk_of("Dice", [file]), seed=seed))
        seen.append(said(small))
        small.press("s")
        small.click("html")
        small.press("escape")
    assert seen[0] != seen[1] and all(words in page for words, page in zip(seen, pages, strict=True))
