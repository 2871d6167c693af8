"""Holding one playing of a turn against its bounds: which hits are certain, and what their dice may show."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from game.ui.battle.zobo.prediction.preview import TOO_OPEN, Hit, Preview
from systems.core.events import BarsChanged, Damaged, Restored
from systems.zobo.bounds.dice import Landing
from systems.zobo.observation import GridObservation

_Key = tuple[int, type, str, str, str]


def _key(step: int, event: BarsChanged) -> _Key:
    return step, type(event), event.source, event.unit, event.label


def _by_key(landings: Iterable[Landing]) -> dict[_Key, list[Landing]]:
    found = defaultdict(list)
    for landing in landings:
        found[_key(landing.step, landing.event)].append(landing)
    return found


def with_dice(preview: Preview, hits: list[Hit], kind: type[Damaged | Restored]) -> list[Hit]:
    """The turn was played with one set of dice. Whatever rolls is put back with all that it could show."""
    if preview.rolled is None:
        return hits
    landings = _by_key(landing for landing in preview.rolled.landings if isinstance(landing.event, kind))
    rolling = {key for key, alike in landings.items() if any(len(one.odds) > 1 for one in alike)}
    found, seen = [], Counter[_Key]()
    for hit in hits:
        if (key := _key(hit.step, hit.event)) not in rolling:
            found.append(hit._replace(rolled=next(iter(landings.get(key, ())[seen[key] :]), None)))
            seen[key] += 1
    for key in (key for key in landings if key in rolling):
        for landing in landings[key]:
            assert isinstance(landing.event, kind)
            at = preview.square(landing.event.unit, landing.step)
            found.append(Hit(landing.step, landing.event, at, rolled=landing))
    return sorted(found, key=lambda hit: hit.step)


def with_doubts(picture: GridObservation, preview: Preview, hits: list[Hit]) -> list[Hit]:
    landings = _by_key(preview.bounds.landings if preview.bounds else ())
    found, seen = [], Counter[_Key]()
    for hit in hits:
        key = _key(hit.step, hit.event)
        seen[key] += 1
        # Like hits are told apart by their order, so a doubt about one is a doubt about those after it.
        alike = landings.get(key, [])[: seen[key]]
        bound = alike[-1] if len(alike) == seen[key] else None
        doubt = next((landing.doubt for landing in alike if landing.doubt), "")
        if not (doubt or (bound and bound.amount == hit.amount)):
            doubt, bound = _unbounded(picture, preview, hit), None
        elif bound and bound.may_be_dead:
            doubt = doubt or f"{picture.units[hit.event.unit].name} may be dead by then"
        found.append(hit._replace(doubt=doubt, bound=bound))
    return found


def _unbounded(picture: GridObservation, preview: Preview, hit: Hit) -> str:
    if preview.doubt:
        return preview.doubt
    for unit in (hit.event.source, hit.event.unit):
        if unit in preview.guessed:
            return f"{picture.units[unit].name}'s orders are only a guess"
    if preview.guessed:
        return "the turn is played with guessed orders"
    if preview.bounds and preview.bounds.doubt and not preview.bounds.covers(hit.step):
        return preview.bounds.doubt
    if preview.gap <= hit.step:
        return f"the turn may end at step {preview.gap}"
    return TOO_OPEN
