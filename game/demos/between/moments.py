"""What happens in a demo between fights: its events, and the party as each one leaves it."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.campaign.heroes.checks import CheckAttempt
from game.campaign.model.state import BARS, Die, Hero
from game.campaign.run.situation import Situation
from systems.core.narration import Line
from systems.core.text import titled
from systems.zobo.stats import STATS, actions_for, stat_level

_THING = {"name", "kind", "slot", "level"}
# Each event's own fields. A choice is named by its verb in the campaign, or else is `chose`.
_OWN_FIELDS = {
    "check": {"place", "kind", "difficulty", "bonus", "needed", "successes", "failures", "chance", "risk"}
    | {"damage", "harm", "color"},
    "rolled": {"face", "total", "difficulty", "passed", "void", "passes", "fails"},
    "settled": {"verdict", "passes", "fails"},
    "died": {"causes", "offers"},
    "toll": {"name", "kind", "text"},
    "uncovered": {"name", "was"},
    "found": _THING,
    **dict.fromkeys(("equip", "merge", "store", "wear", "remove"), _THING),
    "field": {"name", "caster", "heal", "mp", "mp_left"},
    "endure": {"name", "heal"},
    "chose": {"name"},
    "refused": {"name", "reason"},
}
EVENT_FIELDS = {kind: own | {"unit", "before", "after", "change"} for kind, own in _OWN_FIELDS.items()}
# What a caption may point at, beside a hero.
PARTS = ("odds", "harm", "dice", "tolls", "stats", "resistances", "actions", "gifts", "bars")
# The facts of a hero that the log and an outcome tell.
LABELS = {
    **{key: titled(None, key) for key in STATS},
    "suit_level": "suit level",
    **{color: f"{color.title()} multiplier" for color in ("red", "white", "black", "pale")},
    **{bar: bar.upper() for bar in BARS},
}


class HeroState(NamedTuple):
    """One hero at one moment."""

    hero: Hero
    # Its numbers, by the names that captions use.
    facts: dict[str, Any]


def standing(now: Situation, number: int) -> HeroState:
    profile, bars = now.profile(number), now.bars(number)
    hero, stats = profile.hero, {stat: profile.stat(stat) for stat in STATS}
    facts = {
        "name": hero.name,
        "level": profile.level,
        **{bar: bars.value(bar) for bar in BARS},
        **{f"max_{bar}": bars.maximum(bar) for bar in BARS},
        **stats,
        **{f"base_{stat}": profile.base(stat) for stat in STATS},
        **{f"{stat}_level": stat_level(value) for stat, value in stats.items()},
        "actions": actions_for(stats["justice"]),
        "endurance": profile.calling.endurance,
        "suit": now.file.suit[hero.suit].name,
        "suit_level": hero.suit_level,
        **hero.resist,
        "unique_toll": profile.unique_toll.name,
        "tolls": [toll.name for toll in profile.tolls],
        "worn": [now.file.gift[key].name for key in hero.worn.values()],
        "stored": [now.file.gift[key].name for key in hero.stored],
    }
    return HeroState(deepcopy(hero), facts)


@dataclass(frozen=True)
class Moment:
    type: str
    # Whom it is about, by its place in the party.
    hero: int
    before: Sequence[HeroState]
    after: Sequence[HeroState]
    line: Line | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    # The ids of the stop, and of the thing or the Toll, that it concerns; and of the Tolls on offer.
    stop: str = ""
    subject: str = ""
    offers: Sequence[str] = ()
    # The check that is on, and its dice so far.
    attempt: CheckAttempt | None = None
    dice: Sequence[Die] = ()

    def as_event(self, ids: Sequence[str]) -> dict[str, Any]:
        before, after = self.before[self.hero].facts, self.after[self.hero].facts
        numbers = (key for key, value in after.items() if isinstance(value, int | float))
        change = {key: round(after[key] - before[key], 2) for key in numbers}
        common = {"type": self.type, "unit": ids[self.hero], "before": before, "after": after}
        return {**common, "change": change, **self.fields}
