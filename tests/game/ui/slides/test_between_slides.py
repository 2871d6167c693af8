import pygame
import pytest

from game.demos.between.moments import PARTS
from game.load.shipped import between_files
from game.ui.kit.canvas import Canvas
from game.ui.slides.between.slides import BOARDS
from game.ui.slides.opening import open_presentable
from game.ui.slides.pacing import settle
from game.ui.slides.page import SlidePage
from tests.support.demos import caption
from tests.support.files import save

HEAD = 'kind = "demo"\nrules = "campaign"\n'


def page_of(window, source):
    demo = open_presentable(source)
    return SlidePage(demo.slides(window.app, demo.defaults), demo, demo.defaults)


def picture(page):
    canvas = Canvas(pygame.Surface((320, 180)))
    page.paint(canvas, canvas.rect, has_caption=False)
    return pygame.image.tobytes(canvas.surface, "RGB")


@pytest.mark.parametrize("name", between_files())
def test_a_caption_has_one_picture_whether_it_is_played_to_or_jumped_to(small, name):
    played, jumped = page_of(small, name), page_of(small, name)
    settle(played.slides, 0)
    seen = {picture(played)}
    for number in range(1, len(played.slides.steps)):
        played.slides.play_to_next()
        while played.slides.held is None:
            played.slides.update(0.5)
            shown = picture(played)
        settle(jumped.slides, number)
        assert shown == picture(jumped)
        assert played.slides.log() == jumped.slides.log()
        seen.add(shown)
    assert len(seen) > 1


def test_the_dice_between_two_captions_are_rolled_one_by_one(small):
    slides, counts = page_of(small, "a-check").slides, []
    slides.jump_to(len(slides.steps) - 2)
    slides.play_to_next()
    while slides.held is None:
        slides.update(0.1)
        counts.append(len(slides.shot()[0].moment.dice))
    assert sorted(set(counts)) == [3, 4, 5, 6]
    assert slides.log()[-1] == "The check ends in success"


def test_any_board_can_be_pointed_at_where_nothing_of_its_kind_has_happened(small, tmp_path):
    captions = "".join(caption("start", more=f'point = "{part}"') for part in PARTS)
    page, boards = page_of(small, save(tmp_path, HEAD + "[hero.iko]\n" + captions)), []
    for number in range(len(PARTS)):
        settle(page.slides, number)
        picture(page)
        boards.append(page.slides.shot()[1])
    assert boards == list(PARTS) and set(boards) == set(BOARDS)


def test_with_no_captions_its_log_tells_it(small, tmp_path):
    page = page_of(small, save(tmp_path, HEAD + 'title = "T"\nscript = ["Endurance"]\nhero.iko.hp = 5'))
    assert [step.text for step in page.slides.steps] == ["T", "Iko: Endurance"]
