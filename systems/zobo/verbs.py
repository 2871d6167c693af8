"""The old table of verbs, for the modules that have not yet moved to `effects`."""

from typing import Any

from systems.zobo.effects import EFFECTS

VERBS: dict[str, Any] = {each.do: lambda world, cast: cast.effect.apply(world, cast) for each in EFFECTS}
