"""The old names, for the modules that have not yet moved to `resolver`."""

from typing import Any

from systems.effects.resolver import PERCENTILE, Cast

__all__ = ["PERCENTILE", "SHARED_VERBS", "Cast"]
SHARED_VERBS: dict[str, Any] = {}
