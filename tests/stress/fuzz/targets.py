"""Every reader that is fuzzed. To add one, give a module here a `TARGETS`."""

from tests.stress.fuzz import campaigns, messages, notations, recordings, scenarios

TARGETS = notations.TARGETS | scenarios.TARGETS | recordings.TARGETS | campaigns.TARGETS | messages.TARGETS
