"""Bounds on a turn: all that hidden orders and dice could make of it, from what one side may see.

Each Processor has a counterpart here that works on sets and ranges of values. They may allow what cannot
happen, and never rule out what can, so whatever they leave no doubt about is certain. A *doubt* is the
reason why something may not happen, in words for the screen; it is empty if there is none.
A mod's Processors and effects have no counterpart, so where those are at work nothing is bounded.
"""
