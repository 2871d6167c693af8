"""Every reader that is fuzzed. To add one, give a module here a `TARGETS`."""

from tests.stress.fuzz import (
    backgrounds,
    campaigns,
    maps,
    messages,
    mods,
    notations,
    recordings,
    rulings,
    scenarios,
    talks,
)

TARGETS = (
    notations.TARGETS
    | scenarios.TARGETS
    | recordings.TARGETS
    | campaigns.TARGETS
    | maps.TARGETS
    | messages.TARGETS
    | mods.TARGETS
    | talks.TARGETS
    | rulings.TARGETS
    | backgrounds.TARGETS
)
