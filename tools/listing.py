"""`fivefold list`"""

import json
from argparse import Namespace

from game.load.shipped import BETWEEN, Listing, every_demo, listings, puzzle_listings
from tools.conventions import OK


def run(options: Namespace) -> int:
    demos = (Listing(demo.name, demo.title, demo.rules, "demo") for demo in every_demo())
    # A script may run every name that `list` gives, and a demo between fights has no fight.
    shipped = (*listings(), *demos, *puzzle_listings())
    found = [listing for listing in shipped if (listing.rules == BETWEEN) == options.between]
    if options.json:
        print(json.dumps([listing._asdict() for listing in found]))
        return OK
    width = max(len(listing.name) for listing in found)
    for listing in found:
        print(f"{listing.name:{width}}  {listing.rules:8} {listing.kind:6} {listing.title}")
    return OK
