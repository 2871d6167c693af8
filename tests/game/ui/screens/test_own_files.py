import pygame
import pytest
from PIL import Image

from game.battle import Battle
from game.history.recording import save_recording
from game.load.scenario import load_scenario
from game.load.shelf import fights
from game.match import play
from game.registry import rule_names
from game.ui.kit import figures
from game.ui.screens.picker.own_fights import own_fights, remember
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.title.screen import TitleScene
from tests.support.files import fivefold

DUEL = 'rules = "tempo"\n[[unit]]\nid = "ann"\nside = "player"\n[[unit]]\nid = "bo"\nside = "enemy"\n'
FIRST = f"fight:{len(fights())}"


@pytest.fixture
def window(small):
    return small


@pytest.fixture
def mine(own_user_folder):
    (own_user_folder / "scenarios").mkdir(parents=True)
    return own_user_folder / "scenarios" / "mine.toml"


def words(window):
    return " ".join(f"{passage.lead} {passage.text}" for passage in window.scene._passages)


@pytest.mark.parametrize("rules", rule_names())
def test_a_starter_plays_to_its_end_and_is_offered_in_the_picker(tmp_path, capsys, rules):
    path = tmp_path / "my.toml"
    assert fivefold(capsys, "new", rules.upper(), str(path)).status == 0
    scenario = load_scenario(path)
    assert scenario.rules == rules and play(Battle(scenario), "easy", "easy").winner not in (None, "draw")
    assert [own.path for own in own_fights() if own.belongs_under(rules)] == [path]


@pytest.mark.parametrize(
    ("rules", "name", "reason"),
    [
        ("rows", "old.toml", "already exists"),
        ("zobbo", "a.toml", "did you mean 'zobo'"),
        ("rows", "a.py", "ends in .toml"),
        ("rows", "no/a.toml", "there is no folder"),
    ],
)
def test_new_refuses_and_touches_nothing(tmp_path, capsys, rules, name, reason):
    (tmp_path / "old.toml").write_text("mine")
    ran = fivefold(capsys, "new", rules, str(tmp_path / name))
    assert ran.status == 2 and reason in ran.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_broken_file_shows_its_mistakes_and_can_be_played_once_it_is_mended(window, mine):
    mine.write_text(DUEL + "hp = \n")
    window.show(PickerScene(window.app)).click("rules:tempo", "yours", "mistakes")
    assert "line 8 not valid TOML" in words(window)
    window.press("escape", "return")
    assert "cannot be played" in window.scene.toast_text and not window.has("start")
    mine.write_text(DUEL)
    window.frames(seconds=1)
    window.press("return")
    assert window.scene.fight.scenario.files == (mine,)


@pytest.mark.parametrize("tail", ["", "hp = -1"])
def test_edit_opens_the_users_file_even_if_it_has_mistakes(window, mine, tail):
    mine.write_text(DUEL + tail)
    window.show(PickerScene(window.app)).press("5", "y", "e")
    assert window.scene.work.path == mine


def test_the_title_leads_to_the_editor_and_the_recordings(window):
    for entry, scene in (("editor", "EditorScene"), ("recordings", "RecordingsScene")):
        window.show(TitleScene(window.app)).click(entry)
        assert type(window.scene).__name__ == scene


def test_a_chosen_file_that_is_deleted_leaves_the_list(window, mine):
    mine.write_text(DUEL)
    window.show(PickerScene(window.app)).click("rules:tempo", FIRST)
    mine.unlink()
    window.frames(seconds=1)
    assert not window.has(FIRST) and window.target("yours").refusal and window.has("start")


def test_files_find_their_tab_and_catalogs_and_a_damaged_list_are_left_out(mine, own_user_folder):
    (own_user_folder / "opened.json").write_text("[3, ")
    texts = {"typo": 'Rules = "Tmpo', "none": "title = 3", "moves": "[move.tap]\npower = 3"}
    for name, text in texts.items():
        mine.with_stem(name).write_text(text)
    remember(mine.with_stem("typo"))
    tabs = {own.path.stem: sum(map(own.belongs_under, rule_names())) for own in own_fights()}
    assert tabs == {"typo": 1, "none": 5, "moves": 0} and len(own_fights()) == 3


def test_a_drop_opens_a_fight_or_a_recording_and_explains_anything_else(window, tmp_path):
    window.show(TitleScene(window.app))
    for name, text, said in (
        ("a.toml", DUEL + "hpp = 3", "line 8 unit 'bo': hpp is not a known key"),
        ("b.toml", "[move.tap]\npower = 3", "b.toml is a catalog"),
        ("c.svg", "", 'figure = "c.svg"'),
        ("d.pdf", "%PDF", "is a PDF document"),
        ("e.odt", "PK", "neither a scenario nor a recording"),
    ):
        (tmp_path / name).write_text(text)
        window.post(pygame.DROPFILE, file=str(tmp_path / name))
        assert said in words(window) and len(window.app.scenes) == 2
    (tmp_path / "a.toml").write_text(DUEL + 'script = [""]')
    window.post(pygame.DROPFILE, file=str(tmp_path / "a.toml"))
    assert window.scene.fight.recorded is None and [own.path.name for own in own_fights()] == ["a.toml"]
    save_recording(play(Battle(window.scene.fight.scenario)), tmp_path / "saved")
    window.post(pygame.DROPFILE, file=str(tmp_path / "saved"))
    assert window.battle_scene.fight.recorded


@pytest.mark.parametrize("size", [(300, 20), (20, 300), (1, 1), None])
def test_a_picture_of_any_shape_stands_on_its_feet_in_its_own_colour(window, mine, size):
    name = "a.png" if size else "a.svg"
    if size:
        Image.new("RGB", size, "lime").save(mine.with_name(name))
    else:
        mine.with_name(name).write_text(
            '<svg viewBox="5 5 90 90"><circle cx="30" cy="30" r="9" fill="lime"/></svg>'
        )
    mine.write_text(f'{DUEL}figure = "{name}"')
    figure = load_scenario(mine).units[1].figure
    surface, feet = figures.sprite(figure, 136, figures.Pose())
    drawn = surface.get_bounding_rect()
    assert abs(drawn.bottom - feet.y) <= 2 and abs(drawn.centerx - feet.x) <= 1 and max(drawn.size) > 105
    if size:
        assert drawn.width / drawn.height == pytest.approx(size[0] / size[1], rel=0.3)
    assert (
        surface.get_at(drawn.center)
        == figures.portrait(figure, 40, "#000000").get_at((20, 20))
        == (0, 255, 0)
    )
