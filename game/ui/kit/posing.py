"""Chooses the frame of a clip that a figure shows. With reduced motion, every pose stays as it is."""

from game import settings
from game.ui.kit import clips
from game.ui.kit.figures import Pose, cutout_of, fact

_BREATHS_TO_A_BLINK = 3
_UNNAMED = ("blow", "bolt")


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
    if not (cutout := cutout_of(figure)):
        return "swing"
    # A beast has one way to attack, and so has anyone whose attack names no weapon.
    is_its_way = weapon in _UNNAMED or "weapon" not in cutout.rig.parts
    clip = fact(figure, "move") or (is_its_way and fact(figure, "attack")) or clips.for_weapon(weapon)
    return "bite" if "arm" not in cutout.rig.parts and clip == "thrust" else clip


def flourish_of(figure: str) -> str:
    """The clip in which it does what is no attack, such as a healing spell or a change of phase."""
    return fact(figure, "move") or "cast"
