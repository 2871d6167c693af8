import pygame
import pytest

from tools.cli import main


def test_shot_writes_the_battle_screen_at_the_size_asked(tmp_path):
    assert main(["shot", "drowned-belfry", "--out", str(tmp_path / "a.png"), "--size", "1400x800"]) == 0
    picture = pygame.image.load(tmp_path / "a.png")
    assert picture.size == (1400, 800)
    assert len({tuple(picture.get_at((x, y))) for x in range(0, 1400, 9) for y in range(0, 800, 9)}) > 1000


def test_a_later_turn_is_another_picture_and_the_same_each_time(tmp_path):
    for name, turn in (("a", "0"), ("b", "2"), ("c", "2")):
        main(
            [
                "shot",
                "first-steps",
                "--out",
                str(tmp_path / f"{name}.png"),
                "--size",
                "640x360",
                "--turn",
                turn,
            ]
        )
    a, b, c = ((tmp_path / f"{name}.png").read_bytes() for name in "abc")
    assert a != b == c


@pytest.mark.parametrize(("out", "words"), [("missing/a.png", "cannot be written"), ("a.toml", ".png")])
def test_a_bad_destination_is_named(tmp_path, capsys, out, words):
    assert main(["shot", "first-steps", "--out", str(tmp_path / out), "--size", "640x360"]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("size", ["big", "10x10", "99999x99999", "1920"])
def test_a_bad_size_is_refused_with_an_example(capsys, size):
    assert main(["shot", "first-steps", "--out", "a.png", "--size", size]) == 2
    assert "1920x1080" in capsys.readouterr().err
