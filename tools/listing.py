"""`fivefold list`"""

import json
from argparse import Namespace

from game.load.shipped import BETWEEN, Listing, every_demo, listings, puzzle_listings
from tools.conventions import OK


def run(options: Namespace) -> int:
    demos = (
        Listing(demo.name, demo.title, demo.rules, "between" if demo.rules == BETWEEN else "demo")
        for demo in every_demo()
    )
    found = [*listings(), *demos, *puzzle_listings()]
    if options.json:
        print(json.dumps([listing._asdict() for listing in found]))
        return OK
    width = max(len(listing.name) for listing in found)
    for listing in found:
        print(f"{listing.name:{width}}  {listing.rules:8} {listing.kind:7} {listing.title}")
    return OK
