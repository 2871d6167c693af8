"""Plain data. Every field is immutable, so a shallow copy of a component is a full one.

A frozen component never changes during a fight and is shared between snapshots.
"""
