"""Every reader that is fuzzed. To add one, give a module here a `TARGETS`."""

from tests.stress.fuzz import campaigns, maps, messages, notations, recordings, scenarios

TARGETS = (
    notations.TARGETS
    | scenarios.TARGETS
    | recordings.TARGETS
    | campaigns.TARGETS
    | maps.TARGETS
    | messages.TARGETS
)
