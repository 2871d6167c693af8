"""Plain data. Every field is immutable, so a shallow copy of a component is a full one.

A frozen component never changes during a fight and is shared between snapshots. None can be part of
a cycle, so the busiest opt out of garbage collection, which makes writing to them faster.
"""
