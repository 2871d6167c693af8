import math
import time
import tomllib

import pygame
import pytest

import assets
from game import settings
from game.load.scenario import load_scenario
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.shared.looks import looks
from game.ui.battle.shared.motion import DRAWN_BACK, LUNGE_TIME, SWING_TIME
from game.ui.fight import Fight
from game.ui.kit import clips, figures, tasks
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose, cutout_of, fact, sprite
from game.ui.kit.posing import blow_of
from game.ui.kit.reels import Reels
from tests.support.files import fivefold

CHARACTERS = list(figures._facts())


def pixels(name, pose, height=60):
    return pygame.image.tobytes(sprite(name, height, pose)[0], "RGBA")


def test_every_character_has_a_rig_whose_pieces_have_pivots_and_move_in_its_attack():
    for name in CHARACTERS:
        rig = cutout_of(name).rig
        assert all(piece.pivot for piece in rig.pieces[1:]), name
        stances = clips.clip(blow_of(name, "blow")).frames
        assert any(len(set(rig.placed(stance))) > 1 for stance in stances), name


def bosses(table, key=""):
    if isinstance(table, dict):
        if table.get("boss") is True or table.get("phases"):
            yield from {table.get("figure", table.get("id", key))} & {*CHARACTERS}
        for name, inner in table.items():
            yield from bosses(inner, name)
    for inner in table if isinstance(table, list) else ():
        yield from bosses(inner)


def test_every_boss_has_a_move_of_its_own():
    folders = (folder for top in ("catalogs", "campaigns") for folder in assets.asset(top).iterdir())
    files = (file for folder in folders if folder.is_dir() for file in folder.iterdir())
    found = {
        boss
        for file in files
        if file.name.endswith(".toml")
        for boss in bosses(tomllib.loads(file.read_text("utf-8")))
    }
    moves = {fact(boss, "move") for boss in found}
    assert len(moves) == len(found) >= 10 and moves == figures.moves()
    assert {clips.clip(move).lasts for move in moves} == {SWING_TIME}


def test_the_clip_follows_the_weapon_and_every_kind_has_one():
    assert {kind for table in clips._tables().values() for kind in table.get("weapons", ())} == {
        *looks("weapons")
    }
    kinds = ("blade", "hammer", "point", "gun", "spell")
    assert [blow_of("tamsin", kind) for kind in kinds] == ["swing", "smash", "thrust", "shoot", "cast"]
    assert (blow_of("hound", "blade"), blow_of("sexton", "blade")) == ("bite", "toll")


@pytest.mark.parametrize("name", ["tamsin", "brannoc", "masque"])
def test_a_weapon_is_drawn_back_is_level_as_the_blow_lands_and_comes_to_rest(name):
    rig, swing = cutout_of(name).rig, clips.clip("swing")
    weapon = next(number for number, piece in enumerate(rig.pieces) if piece.part == "weapon")
    rest = next(piece.points for piece in rig.pieces if piece.points is not None)

    def points(seconds):
        matrix = rig.placed(swing.frames[swing.frame_at(seconds)])[weapon]
        return rest + math.degrees(math.atan2(matrix.b, matrix.a)) * (1 if rig.faces == "left" else -1)

    assert points(0.11) > 120 and abs(points(LUNGE_TIME)) < 15
    assert points(0.24) < points(LUNGE_TIME) and points(SWING_TIME) == rest


def test_a_rigged_figure_at_rest_is_the_whole_one_and_a_prop_keeps_its_lean(small):
    for name, facing in (("tamsin", "left"), ("kiln-queen", "left"), ("grandfather", "left"), ("hound", "")):
        sheets = [pygame.Surface((200, 200)) for _ in range(2)]
        for sheet, pose in zip(sheets, (Pose(facing), Pose(facing, clip="swing", frame=12)), strict=True):
            Canvas(sheet, 1).figure(name, 100, 170, 136, pose)
        alike = pygame.transform.threshold(
            None, sheets[0], None, (40, 40, 40), set_behavior=0, search_surf=sheets[1]
        )
        assert alike > 200 * 200 - 60, name
    assert pixels("crate", Pose(lean=14, clip="swing", frame=5)) == pixels("crate", Pose(lean=14))


def test_in_the_window_a_new_frame_is_drawn_between_frames_and_the_last_stands_in(small):
    def shown(frame):
        with tasks.spreading(True):
            return sprite("tamsin", 61, Pose(clip="swing", frame=frame))[0]

    figures.reels.store.clear()
    assert shown(0) is sprite("tamsin", 61, Pose())[0] and not figures.reels.store.bytes
    tasks.work(time.perf_counter() + 60)
    assert shown(4) is shown(3) is not shown(2)
    tasks.work(time.perf_counter() + 60)
    assert shown(4) is not shown(3) and not tasks.cancel_all()


def test_frames_are_kept_within_their_budget(small):
    reels = Reels(lambda number: (pygame.Surface((50, 50)), None), budget=100_000)
    reels.wish([(number,) for number in range(40)])
    assert 0 < reels.store.bytes <= 100_000 and reels.ready((39,)) and not reels.ready((0,))
    reels.fit((2560, 1440))
    reels.wish([(number,) for number in range(40)])
    assert reels.ready((0,))


@pytest.mark.parametrize("is_calm", [False, True])
@pytest.mark.parametrize("fight", ["first-steps", "hare-and-dial"])
def test_a_fight_plays_its_clips_unless_motion_is_reduced(small, monkeypatch, fight, is_calm):
    seen = set()
    monkeypatch.setattr(settings.current, "reduced_motion", is_calm)
    monkeypatch.setattr(Canvas, "figure", lambda _, name, x, y, height, pose, *more: seen.add(pose.clip))
    small.show(BattleScene(small.app, Fight(load_scenario(fight), 1, player="normal", kept=False)))
    small.scene.briefing.close()
    small.frames(110, seconds=0.1)
    blows = seen & {"swing", "smash", "thrust", "shoot", "bite", "cast"}
    assert seen == {""} if is_calm else blows and {"idle", "flinch"} <= seen


def test_a_strip_has_a_row_a_clip_and_refuses_what_cannot_move(tmp_path, capsys):
    out = str(tmp_path / "strip.png")
    ran = fivefold(
        capsys, "strip", "Hound", "--clip", "Wind up", "--clip", "walk", "--height", "40", "--out", out
    )
    assert ran.status == 0 and "jaw" in ran.err and pygame.image.load(out).size == (7 * 51, 2 * 60)
    for words, reason in (
        (["tamsn"], "did you mean 'tamsin'"),
        (["crate"], "no moving parts"),
        (["hound", "--clip", "dance"], "no clip 'dance'"),
        ([str(tmp_path / "none.svg")], "none.svg"),
    ):
        ran = fivefold(capsys, "strip", *words, "--out", out)
        assert ran.status == 2 and reason in ran.err


@pytest.mark.parametrize("name", ["tamsin", "pell", "grandfather"])
@pytest.mark.parametrize(("clip", "seconds"), [("wind-up", 9), ("swing", DRAWN_BACK), ("cast", DRAWN_BACK)])
def test_a_weapon_that_is_held_raised_leaves_the_eyes_clear(name, clip, seconds):
    rig, played = cutout_of(name).rig, clips.clip(clip)
    placed = rig.placed(played.frames[played.frame_at(seconds)])
    parts = [piece.part for piece in rig.pieces]
    eyes, weapon = parts.index("eyes"), parts.index("weapon")
    grip = pygame.Vector2(rig.pieces[weapon].pivot)
    along = pygame.Vector2(1, 0).rotate(-rig.pieces[parts.index("arm")].points)
    face = placed[eyes].point(*rig.pieces[eyes].pivot)
    assert min(math.dist(face, placed[weapon].point(*(grip + along * n))) for n in range(45)) > 14


def test_the_barrows_wheel_rolls_forward_as_it_walks_and_rests_as_it_stands():
    rig = cutout_of("barrow").rig

    def turns(name):
        wheel = next(n for n, piece in enumerate(rig.pieces) if "wheel" in piece.part)
        placed = (rig.placed(stance)[wheel] for stance in clips.clip(name).frames)
        return [math.degrees(math.atan2(each.b, each.a)) for each in placed]

    assert max(map(abs, turns("idle"))) < 10
    # It faces left, so forward is anticlockwise.
    assert -90 < turns("walk")[1] < -20
