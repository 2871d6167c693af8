"""A bot that makes a run's choices the way a careful first-time player might."""

from math import fsum
from random import Random

from game.battle import Battle
from game.campaign.model import state
from game.campaign.model.perks import Gift, Perk, Suit, Weapon
from game.campaign.model.state import NOBODY, WHOLE
from game.campaign.model.stops import Outcome
from game.campaign.run.first_aid import needed_aid
from game.campaign.run.journey import Journey
from game.campaign.run.situation import Option
from game.campaign.run.visits import attempt
from game.match import play
from systems.zobo.stats import STATS

MOST_CHOICES = 20_000
# The worth of going on, or of taking gold.
INDIFFERENT = 0.01


class DeadEnd(Exception):
    pass


class CampaignBot:
    def __init__(self, journey: Journey, level: str = "normal", build: str = "") -> None:
        """`build` is a tag that it collects. With none, it adds to whatever the party has most of."""
        self._build = build
        self._now, self._level, self._chance = journey, level, Random(f"pilot {journey.run.seed}")

    def finish(self) -> None:
        for _ in range(MOST_CHOICES):
            if isinstance(self._now.step, state.Ending):
                return
            self.act()
        raise DeadEnd(f"the run has not ended after {MOST_CHOICES} choices")

    def act(self) -> None:
        """One choice, or one whole fight."""
        now, step = self._now, self._now.step
        if isinstance(step, state.Fighting):
            with Battle(now.scenario(), step.seed) as battle:
                now.finish_fight(play(battle, self._level, now.opponent))
        elif isinstance(step, state.Muster) and (aid := next(needed_aid(now, step.chosen), None)):
            now.choose(aid)
        elif options := [option for option in now.options() if not option.refusal]:
            now.choose(max(options, key=self._worth))
        else:
            raise DeadEnd(f"nothing can be chosen at {step}")

    @property
    def _need(self) -> float:
        """How hurt the party is, from 0 to 1."""
        shares = [share for hero in self._now.run.heroes for share in hero.shares.values()]
        return 1 - sum(shares) / len(shares) / WHOLE

    def _worth(self, option: Option) -> float:
        now, step = self._now, self._now.step
        match step:
            case state.Crossroads():
                stop = now.run.map[now.act_number][len(now.run.trail[-1])][int(option.subject)]
                return self._chance.random() + self._stop_worth(stop.id)
            case state.Visit() if option.verb == "choose":
                return self._choice_worth(step.stop, int(option.subject), option.hero)
            case state.Shopping() if option.verb == "buy":
                return self._best_use(step.stock[int(option.subject)])
            case state.Pick() if option.verb == "pick":
                return self._best_use(option.subject)
            case state.NewTalent():
                perk = now.profile(step.hero).calling.talents[step.number].options[int(option.subject)]
                return self._fit(perk, step.hero) + self._chance.random()
            case state.Find() if option.hero != NOBODY:
                return self._thing_worth(step.thing, option.hero, option.verb)
            case state.Revival() | state.NewFinisher():
                return (option.verb != "leave") + self._chance.random()
        return -1 if option.stays else INDIFFERENT

    def _best_use(self, key: str) -> float:
        return max(
            self._thing_worth(key, hero, verb) for hero in self._now.party for verb in ("equip", "merge")
        )

    def _fit(self, perk: Perk, hero: int) -> float:
        """What a perk's tags are worth to a hero."""
        if self._build:
            return 12 if self._build in perk.tags else min(1, len(perk.tags))
        held = self._now.profile(hero).tags
        return max((2 + min(3, held[tag]) for tag in perk.tags), default=0)

    def _stop_worth(self, stop: str) -> float:
        """How much the bot wants a stop. It avoids a strong fight when hurt, or on its last lantern."""
        now = self._now
        if stop in now.file.fight and (now.file.fight[stop].strength > 100 or now.file.fight[stop].elite):
            return -self._need - (0.5 if now.run.lanterns == 1 else 0)
        worths = {"rest": 3 * self._need - 0.5, "shop": now.run.gold / 80 - 0.5}
        return worths.get(now.campaign.kind_of_stop(stop) or "", 0)

    def _choice_worth(self, stop: str, number: int, hero: int) -> float:
        place = self._now.campaign.encounter(stop)
        choice = place.choices[number]
        gain = self._outcome_worth(choice.then or place.then)
        if choice.check:
            odds = attempt(self._now, stop, number, hero).odds()
            loss = self._outcome_worth(choice.otherwise or place.otherwise)
            gain = float(odds["success"]) * (gain - loss) + loss - 15 * float(odds["madness"])
        return gain - choice.cost + self._chance.random()

    def _outcome_worth(self, outcome: Outcome) -> float:
        heroes = self._now.run.heroes
        cured = sum(len(hero.conditions) for hero in heroes) if outcome.cures else 0
        return (
            outcome.gold
            + outcome.exp / 2
            + 25 * (len(outcome.finds) + 1.3 * len(outcome.picks) + sum(outcome.drops.values()) / 100)
            + 2 * min(outcome.heal, 150 * self._need)
            - outcome.hurt
            + 15 * (cured - (1 if outcome.condition else 0))
            + 70 * outcome.lanterns
            + (35 if outcome.uncovers and not all(hero.uncovered for hero in heroes) else 0)
        )

    def _gift_worth(self, gift: Gift, hero: int) -> float:
        boost = fsum(getattr(gift, stat) / self._now.profile(hero).stat(stat) for stat in STATS)
        return 2 + boost + gift.might + self._fit(gift, hero)

    def _thing_worth(self, key: str, number: int, verb: str) -> float:
        """How much better off a hero would be. Under 0 for whatever it cannot take."""
        now = self._now
        hero, thing = now.run.heroes[number], now.campaign.thing(key)
        if isinstance(thing, Suit):
            if verb == "equip" and hero.suit == key:
                return -1
            gain = 10 * (thing.level - hero.suit_level) - 1
            if verb == "merge":
                return gain if thing.level > hero.suit_level else -1
            return gain - 1 + self._fit(thing, number) - self._fit(now.file.suit[hero.suit], number)
        if isinstance(thing, Weapon):
            held = now.file.weapon[hero.weapon]
            better = 3 * (thing.might - held.might) + self._fit(thing, number) - self._fit(held, number)
            return better - 1 if thing.is_for(hero.calling) and verb == "equip" and held is not thing else -1
        if isinstance(thing, Gift):
            if key in hero.gifts or verb != "equip":
                return -1
            worn = self._gift_worth(now.file.gift[old], number) if (old := hero.worn.get(thing.slot)) else 0
            return self._gift_worth(thing, number) - worn - len(hero.worn) / 12
        return 0.5 if len(hero.items) < min(2, now.bars(number).in_rows("item_slots")) else -1
