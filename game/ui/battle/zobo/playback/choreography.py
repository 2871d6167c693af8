"""When each event shows. Within a step everyone moves together, then swings together, then is hit."""

from collections import Counter
from collections.abc import Sequence

from game.ui.battle.mechanics.table import INSTANT_EVENTS
from game.ui.battle.shared.event_player import Cue, Score
from game.ui.battle.shared.motion import LUNGE_TIME, SWING_TIME
from game.ui.battle.zobo.playback.banners import banner_for
from systems.core.events import BarsChanged, Ended, Event, Fell, Rolled, Spawned, StatusLost, Triggered
from systems.mechanics.morale import FinisherCalled
from systems.mechanics.sanity import Cured, WentInsane
from systems.objectives.events import GoalChanged, TriggerFired
from systems.zobo import events as grid

MOVE, SWING, IMPACT, AFTERMATH = range(4)
MOVE_TIME = 0.2
# From the start of each part until the next may start, and until it is over.
_LEADS_BY = (MOVE_TIME + 0.03, LUNGE_TIME, 0.3, 0.6)
_LASTS = (MOVE_TIME + 0.12, SWING_TIME, 0.5, 0.85)
_BETWEEN_HITS = 0.13
_TURN_CARD = 0.7
CUT_IN_TIME = 1.2
# From a tile going off, or a collision, until what it does.
_CAUSE_LEADS_BY = 0.14
NEW_FORM = 0.9
# How long each of these holds up what it announces.
_FANFARES: dict[type[Event], float] = {
    FinisherCalled: CUT_IN_TIME,
    grid.Unleashed: 0.35,
    grid.FormChanged: NEW_FORM,
}


def _part(event: Event, current: int) -> int:
    match event:
        case grid.Moved() | grid.WoundUp():
            return current if current in (MOVE, IMPACT) else IMPACT
        case grid.Blocked():
            return MOVE
        case grid.Attacked() | grid.Fizzled():
            return SWING
        case Triggered() | Rolled() | StatusLost():
            return max(current, SWING)
        case (
            Fell() | WentInsane() | Cured() | Ended() | grid.Endured() | grid.TerrainBroke() | grid.Escaped()
        ):
            return AFTERMATH
        case Spawned() | grid.Arrived():
            return MOVE
    return IMPACT


def _is_instant(event: Event) -> bool:
    """Whether it takes no time of its own."""
    if isinstance(event, grid.TilesChanged):
        return event.how == "broke"
    return isinstance(event, (*INSTANT_EVENTS, GoalChanged))


def _hold(event: Event) -> float:
    """How long all else waits for it."""
    banner = banner_for(event)
    return banner.lasts if banner else _FANFARES.get(type(event), 0)


def _waits_to_land(event: Event) -> bool:
    """Whether it needs its unit to have finished moving."""
    if isinstance(event, grid.Moved):
        return event.manner in ("teleported", "swapped")
    return isinstance(event, grid.TileTriggered | grid.Collided)


def choreograph(events: Sequence[Event]) -> Score:
    cues: list[Cue] = []
    stops = [0.0]
    part, start, latest, end, busy = MOVE, 0.0, 0.0, 0.0, False
    hits: Counter[str] = Counter()
    # When each unit's last move is over.
    lands: dict[str, float] = {}
    for event in events:
        if isinstance(event, grid.StepBegan | grid.StepsEnded | grid.TurnBegan):
            # What happens before the first step belongs to it, so that stop n is the end of step n.
            if cues and end > stops[-1] and not (isinstance(event, grid.StepBegan) and event.step == 1):
                stops.append(end)
            cues.append(Cue(end, event))
            pause = _TURN_CARD if isinstance(event, grid.TurnBegan) else 0
            part, start, latest, busy = MOVE, end + pause, end + pause, False
            end = start + (_LASTS[MOVE] if isinstance(event, grid.StepBegan) else 0.05)
            hits.clear()
            continue
        if _is_instant(event):
            cues.append(Cue(latest, event))
            continue
        if (pause := _hold(event)) or isinstance(event, TriggerFired):
            cues.append(Cue(end, event))
            start = latest = end = end + pause
            part, busy = SWING, False
            continue
        if _waits_to_land(event):
            # Tiles that go off together, and two who swap, show together.
            together = cues and type(cues[-1].event) is type(event) and _waits_to_land(cues[-1].event)
            time = max(cues[-1].time if together else latest, lands.get(getattr(event, "unit", ""), 0))
            cues.append(Cue(time, event))
            if isinstance(event, grid.Moved):
                lands[event.unit] = time + MOVE_TIME
            start = latest = time + (0 if isinstance(event, grid.Moved) else _CAUSE_LEADS_BY)
            part, busy, end = IMPACT, True, max(end, latest + _LASTS[IMPACT])
            hits.clear()
            continue
        wanted = _part(event, part)
        if wanted != part:
            start = end if wanted < part else latest + (_LEADS_BY[part] if busy else 0)
            part, latest = wanted, start
            hits.clear()
        time = latest
        if isinstance(event, BarsChanged):
            time = start + hits[event.unit] * _BETWEEN_HITS
            hits[event.unit] += 1
        cues.append(Cue(time, event))
        if isinstance(event, grid.Moved):
            lands[event.unit] = time + MOVE_TIME
        quiet = isinstance(event, Rolled | StatusLost) or getattr(event, "manner", "") == "placed"
        lasts = _LASTS[AFTERMATH] if isinstance(event, grid.Arrived) else _LASTS[part]
        busy, latest, end = busy or not quiet, max(latest, time), max(end, time + (0.01 if quiet else lasts))
    return Score(cues, [*stops, max(end, stops[-1] + 0.01)])
