"""Which sound an event makes. Kinds go by their tags, so that no rule set need be imported."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from systems.core.events import Event

AT_ONCE = 3


class Cue(NamedTuple):
    sound: str
    # Tags, with spaces between.
    kinds: str
    when: Callable[[Any], object] = lambda event: True


def _hit(sound: str) -> Cue:
    return Cue(sound, "damaged", lambda event: event.damage == sound)


def _move(sound: str) -> Cue:
    return Cue(sound, "moved", lambda event: event.manner == sound)


# An event takes the first cue that fits it. When many come together, the earlier cues are the ones heard.
STINGS = (
    Cue("finisher", "finisher-called"),
    Cue("phase", "phase-began"),
    Cue("overdrive", "unleashed overdrive-fired"),
    Cue("overdrive", "declared", lambda event: event.slot == "overdrive"),
    Cue("combo", "momentum-spent"),
)
EFFECTS = (
    Cue("fall", "fell dazed"),
    Cue("herald", "trigger-fired", lambda event: event.say),
    Cue("ruling", "ruled"),
    Cue("goal", "goal-met", lambda event: event.kind != "lose"),
    Cue("hex", "goal-met"),
    Cue("transform", "form-changed"),
    Cue("crash", "collided"),
    Cue("reflect", "damaged", lambda event: event.cause == "reflect"),
    Cue("madness", "went-insane"),
    Cue("revive", "revived cured endured"),
    Cue("critical", "critical"),
    Cue("critical", "checked", lambda event: event.outcome in ("critical", "burst")),
    Cue("heal", "damaged", lambda event: event.amount < 0),
    Cue("guard", "damaged", lambda event: event.amount == 0),
    *map(_hit, ("red", "white", "black", "pale", "physical", "supreme", "status")),
    *map(_hit, ("fire", "ice", "thunder", "water", "earth", "air", "light", "dark", "leaf")),
    # A Tempo file may make up its own types.
    Cue("magical", "damaged"),
    Cue("status", "restored", lambda event: min(event.hp_change, event.sp_change) < 0),
    Cue("heal", "restored", lambda event: event.hp_change or event.sp_change),
    Cue("miss", "aimed", lambda event: not event.hit),
    Cue("miss", "checked", lambda event: event.outcome == "miss"),
    Cue("miss", "attacked", lambda event: not event.targets),
    Cue("fizzle", "fizzled escape-failed"),
    Cue("fizzle", "damage-read", lambda event: event.grades[event.face - 1] == "fumble"),
    Cue("crumble", "terrain-broke"),
    Cue("trap", "tile-triggered"),
    Cue("spread", "tiles-changed", lambda event: event.how == "laid"),
    Cue("fade", "tiles-changed", lambda event: event.how == "faded"),
    Cue("bump", "blocked terrain-hit"),
    Cue("dodge", "reacted", lambda event: event.reaction == "dodge"),
    Cue("swing", "reacted", lambda event: event.reaction == "counter"),
    Cue("guard", "reacted", lambda event: event.reaction != "accept"),
    Cue("guard", "ward-changed", lambda event: event.value),
    Cue("hex", "status-gained status-inflicted", lambda event: event.harmful),
    Cue("boon", "status-gained status-inflicted"),
    Cue("ready", "drive-changed", lambda event: event.full and event.change > 0),
    Cue("ready", "answer-earned"),
    Cue("spawn", "spawned summoned"),
    Cue("tally", "counted"),
    Cue("tally", "goal-changed", lambda event: event.met),
    Cue("arrive", "arrived joined"),
    Cue("escape", "escaped"),
    Cue("coin", "rewarded", lambda event: event.gold),
    Cue("swing", "attacked"),
    Cue("swing", "used", lambda event: event.melee),
    Cue("swing", "declared", lambda event: event.kind == "technique"),
    Cue("cast", "used declared"),
    Cue("wind", "wound-up"),
    *map(_move, ("dodge", "dash", "leap", "pushed", "pulled", "placed", "slide")),
    *map(_move, ("teleported", "swapped", "carried")),
    Cue("walk", "moved row-taken"),
    Cue("sooner", "marker-moved", lambda event: event.places < 0),
    Cue("sooner", "wait-changed", lambda event: event.change < 0),
    Cue("later", "marker-moved wait-changed"),
    Cue("roll", "rolled"),
    Cue("round", "round-began turn-began"),
    Cue("turn", "turn-opened"),
)
_CUES = STINGS + EFFECTS


def chosen(events: Iterable["Event"]) -> list[str]:
    """The few sounds that stand for these events: no repeats, and one sting at most."""
    ranks = sorted({rank for event in events if (rank := _rank_of(event)) is not None})
    heard = [rank for rank in ranks if rank == ranks[0] or rank >= len(STINGS)]
    return [*dict.fromkeys(_CUES[rank].sound for rank in heard)][:AT_ONCE]


def _rank_of(event: "Event") -> int | None:
    ranks = _ranks_for(event.__struct_config__.tag)
    return next((rank for rank in ranks if _CUES[rank].when(event)), None)


@cache
def _ranks_for(kind: object) -> list[int]:
    return [rank for rank, cue in enumerate(_CUES) if kind in cue.kinds.split()]
