"""Checks that killing one's own heroes for their Tolls is not the best plan.

    python -m tests.stress.martyr [--runs N] [--seed N] [--path ID] [--every N] [--price N]

The martyr has a hero die as every Nth won fight ends, at no cost to that fight, which is more than any
player could manage. `--price` takes the place of the campaign's `deaths_a_lantern`.
"""

import argparse

from game.campaign.bot.choices import CampaignBot
from game.campaign.file.load import load_embedded, shipped_campaign
from game.campaign.model import state
from game.campaign.run.growth import die, price_of_death, tolls_owed
from game.campaign.run.journey import start
from game.scenario.validate.validation import plain


class Martyr(CampaignBot):
    def __init__(self, journey, every):
        super().__init__(journey)
        self._every = every

    def act(self):
        now, wins = self._now, self._now.run.totals.won
        super().act()
        if (
            now.run.totals.won > wins
            and wins % self._every == 0
            and not isinstance(now.run.steps[1], state.Ending)
        ):
            causes = [now.file.fight[now.run.fought[-1].stop].rules, "red", "physical", "heavy", "ally"]
            alive = [hero for hero in now.party if now.run.heroes[hero].shares["hp"]]
            owed = [hero for hero in alive if tolls_owed(now, state.Revival(hero, causes, "", ""))]
            if owed:
                hero = min(owed, key=lambda hero: now.run.heroes[hero].shares["hp"])
                now.run.steps.insert(1, die(now, hero, causes, "", ""))
                price_of_death(now)


def wins(campaign, path, seeds, make_bot):
    journeys = [start(campaign, seed, path=path) for seed in seeds]
    for journey in journeys:
        make_bot(journey).finish()
    return sum(journey.step.won for journey in journeys)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.stress.martyr", description=__doc__.splitlines()[0]
    )
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--path", default="rows")
    parser.add_argument("--every", type=int, nargs="+", default=[1, 3])
    parser.add_argument("--price", type=int)
    options, campaign = parser.parse_args(), shipped_campaign()
    if options.price is not None:
        document = plain(campaign.document)
        document["house"]["deaths_a_lantern"] = options.price
        campaign = load_embedded(document, campaign.name, campaign.name)
    seeds = range(options.seed, options.seed + options.runs)
    print(f"plain: {(plain_wins := wins(campaign, options.path, seeds, CampaignBot))} of {options.runs}")
    best = 0
    for every in options.every:
        won = wins(campaign, options.path, seeds, lambda journey, every=every: Martyr(journey, every))
        print(f"a death every {every}: {won} of {options.runs}")
        best = max(best, won)
    return int(best > plain_wins)


if __name__ == "__main__":
    raise SystemExit(main())
