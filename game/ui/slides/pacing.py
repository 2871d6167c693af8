"""How long a caption takes."""

from game.demos.captions import Step
from game.ui.battle.shared.motion import is_calm
from game.ui.kit.easing import ease
from game.ui.slides.slide import Slides
from game.ui.slides.sums import showing_time

# Seconds after a picture has caught up in which the camera, markers and arrows come to rest.
SETTLING = 0.6
_EASING = 0.45
# Seconds after which nothing that has begun still moves a figure.
AT_REST = 9
# A caption is left up for this many seconds, and one more for each so many characters.
GLANCE, READING_SPEED = 1.5, 18


def eased(seconds: float) -> float:
    """How far the camera, or a marker, has got towards its place."""
    return 1 if is_calm() else ease(seconds / _EASING)


def settling_time(step: Step) -> float:
    return max(SETTLING, showing_time(step))


def reading_time(step: Step) -> float:
    return GLANCE + len(step.text) / READING_SPEED + showing_time(step)


def is_settled(slides: Slides) -> bool:
    """Nothing moves any more, but for figures that breathe."""
    return slides.held is not None and slides.held >= settling_time(slides.steps[slides.at])


def settle(slides: Slides, number: int) -> None:
    slides.jump_to(number)
    slides.update(0)
    slides.update(settling_time(slides.steps[number]))
