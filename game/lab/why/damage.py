"""Where a piece of damage came from."""

from game.lab.readers import Reader
from game.lab.why.passives import signs_of
from systems.core.events import Damaged

KINDS = ("attack", "passive", "status", "tile", "impact", "trigger", "reflect", "part")


def kind_of(event: Damaged, reader: Reader) -> str:
    """An attack is anything that a unit orders, with its effects; a phase's effects count as a passive's."""
    if event.cause:
        return event.cause
    label, source = event.label, event.source
    # A name may be both a status's and an attack's. A status mostly hurts its holder, and an attack does not.
    if event.giver or (label in reader.statuses and source == event.unit):
        return "status"
    if label in reader.abilities.get(source, {}).values():
        return "attack"
    if label in signs_of(reader.passives.get(source, ())).every or label in reader.phase_labels:
        return "passive"
    return "status" if label in reader.statuses else "attack"
