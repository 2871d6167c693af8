"""`normal`'s judgement: it tries its first draft, and other plans, under the real rules.

Nothing here knows what a tile, a passive or an effect does. It sees what they have done to the fight.
"""
