"""How a figure carries itself between blows, on the grid and on the stage alike."""

from collections.abc import Sequence

from components.units import Identity
from game.ui.battle.shared.staging import Staged, under_way
from game.ui.kit.figures import Pose
from game.ui.kit.posing import flourish_of, idling, playing

# A change of phase is shown at this share of a blow's speed.
_STATELY = 0.45


def bearing(
    pose: Pose, who: Identity, staged: Sequence[Staged], time: float, idle: float, is_mad: bool, has_won: bool
) -> Pose:
    """`time` is the playback's clock. `idle` only ever runs on, and is 0 in a picture that is held."""
    for event, _ in under_way(staged, time):
        if event.unit == who.id and event.kind in ("overdrive", "finisher"):
            return playing(pose, "wind-up", time - event.time)
        if event.unit == who.id and event.kind in ("phase", "form"):
            return playing(pose, flourish_of(who.figure), (time - event.time) * _STATELY)
    if is_mad or has_won:
        return playing(pose, "madness" if is_mad else "victory", idle)
    return idling(pose, idle)
