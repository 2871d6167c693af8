"""Chooses the frame of a clip that a figure shows. With reduced motion, every pose stays as it is."""

from game import settings
from game.ui.kit import clips
from game.ui.kit.figures import Pose, cutout_of, move_of

_BREATHS_TO_A_BLINK = 3


def playing(pose: Pose, clip: str, seconds: float) -> Pose:
    if settings.current.reduced_motion:
        return pose
    return pose._replace(clip=clip, frame=clips.clip(clip).frame_at(seconds))


def playing_once(pose: Pose, clip: str, seconds: float) -> Pose:
    """As it was, before the clip and after it."""
    return playing(pose, clip, seconds) if 0 <= seconds < clips.clip(clip).lasts else pose


def idling(pose: Pose, clock: float) -> Pose:
    """A clock of 0 is a still picture's."""
    blinks = clock // clips.clip("idle").lasts % _BREATHS_TO_A_BLINK == 1
    return playing(pose, "blink" if blinks else "idle", clock) if clock else pose


def blow_of(figure: str, weapon: str) -> str:
    """The clip in which a figure attacks with a kind of weapon."""
    if move := move_of(figure):
        return move
    clip, cutout = clips.for_weapon(weapon), cutout_of(figure)
    is_armless = cutout is not None and "arm" not in cutout.rig.parts
    return "bite" if is_armless and clip in ("swing", "thrust") else clip


def flourish_of(figure: str) -> str:
    """The clip in which it calls on something: an Overdrive, a Finisher or its next phase."""
    return move_of(figure) or "cast"
