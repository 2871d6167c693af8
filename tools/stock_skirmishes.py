"""Writes the skirmishes that are ready on a first run: `python -m tools.stock_skirmishes`.

Run it after changing the generator, a catalog or the AI, so that each is still what its seed gives.
"""

from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

import assets
from game.generate.fights import Request, generate
from game.generate.grades import GRADES
from game.generate.stock import file_name
from game.load.shelf import rules_in_order
from game.platform.executor import Workers, cores


def main() -> None:
    folder = Path(str(assets.asset("skirmishes")))
    folder.mkdir(exist_ok=True)
    kinds = product(rules_in_order(), GRADES)
    requests = [Request(rules, grade, seed) for seed, (rules, grade) in enumerate(kinds, start=101)]
    with closing(Workers(cores())) as workers:
        jobs = {each: workers.submit(partial(generate, each), "making a skirmish") for each in requests}
        for request, job in jobs.items():
            while not job.done():
                workers.poll(1)
            (folder / file_name(request)).write_bytes(job.result().text.encode())
            print(f"{file_name(request)}: {job.result().title}; {job.result().rates}", flush=True)


if __name__ == "__main__":
    main()
