"""Bounds on a turn: all that hidden orders and dice could make of it, from what one side may see.

The common rules have counterparts here that work on sets and ranges of values. They may allow what cannot
happen, and never rule out what can, so whatever they leave no doubt about is certain. A *doubt* is the
reason why something may not happen, in words for the screen; it is empty if there is none.

Nothing is certain from where anything else could come into play (`limits`). For the heroes' `danger` the
bounds go on from there, loosely: every hit is doubtful, and `changes` only add to what may be. Where nothing
is hidden or rolled, the turn as the real rules play it is its own bounds (`played`), whatever is in it.
"""
