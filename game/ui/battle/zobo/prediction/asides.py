"""Sentences on the changes to a card's bars that no order of the plan accounts for."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from game.ui.battle.shared.numbers import span
from game.ui.battle.zobo.prediction.preview import Hit, Preview, summed
from game.ui.kit.units import brief
from systems.core.events import BarsChanged
from systems.zobo.observation import GridObservation

_MOST_TOLD = 2


def regained(preview: Preview, hits: Sequence[Hit]) -> str:
    """What their target gets back after them, which its card counts and their sum does not."""
    last, gains, is_later = hits[-1].event, Counter[str](), False
    for event in preview.events:
        if is_later and isinstance(event, BarsChanged) and event.unit == last.unit:
            gains["HP"] += max(0, event.hp_change)
            gains["SP"] += max(0, event.sp_change)
        is_later |= event is last
    back = " and ".join(f"{amount} {bar}" for bar, amount in gains.items() if amount)
    return f"Gets {back} back later." if back else ""


def unordered_losses(picture: GridObservation, preview: Preview) -> str:
    """What the monsters lose to each other, to the ground and to retaliation."""
    units, groups = picture.units, defaultdict[tuple[str, str], list[Hit]](list)
    for hit in preview.hits:
        author, target = units.get(hit.author), units[hit.event.unit]
        if (
            target.side != "enemy"
            or target.id in preview.own
            or hit.amount.most <= 0
            or hit.event.cause == "part"
        ):
            continue
        if author is None or author is target:
            groups[target.name, hit.event.label].append(hit)
        elif author.side != "player" or not (hit.event.cause == "impact" or preview.is_aimed(hit)):
            groups[target.name, f"{brief(author.name)}'s {hit.event.label}"].append(hit)
    told = [f"{name} takes {span(*summed(hits))} from {cause}." for (name, cause), hits in groups.items()]
    more = [f"And {len(told) - _MOST_TOLD} more."] if told[_MOST_TOLD:] else []
    return " ".join([*told[:_MOST_TOLD], *more])
