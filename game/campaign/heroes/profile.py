"""What one hero's record adds up to."""

from collections import Counter

from game.campaign.model.campaign import Campaign
from game.campaign.model.perks import Finisher, Lesson, Perk, Toll
from game.campaign.model.state import Hero
from systems.zobo.stats import STATS


class Profile:
    def __init__(self, campaign: Campaign, hero: Hero, counts_row_hp: bool = False) -> None:
        self.counts_row_hp = counts_row_hp
        self.campaign, self.file, self.hero = campaign, campaign.file, hero
        self.calling, self.race = self.file.calling[hero.calling], self.file.race[hero.race]
        self.origin = self.file.origin[hero.origin]

    @property
    def level(self) -> int:
        return min(self.file.house.top_level, 1 + self.hero.exp // self.file.house.exp_a_level)

    @property
    def lessons(self) -> list[Lesson]:
        """Including those of levels that the hero has not reached."""
        return sorted((*self.calling.learn, *self.race.learn), key=lambda lesson: lesson.level)

    @property
    def talents(self) -> list[Perk]:
        return [self.calling.talents[number].options[option] for number, option in self.hero.talents.items()]

    @property
    def tags(self) -> Counter[str]:
        """How many of its perks serve each way of playing."""
        return Counter(tag for perk in self.perks for tag in perk.tags)

    @property
    def unique_toll(self) -> Perk:
        return self.origin.upgraded if self.hero.uncovered else self.origin.toll

    @property
    def tolls(self) -> list[Toll]:
        return [self.file.toll[key] for key in self.hero.tolls]

    @property
    def perks(self) -> list[Perk]:
        file, hero, level = self.file, self.hero, self.level
        return [
            self.calling,
            self.race,
            file.weapon[hero.weapon],
            file.suit[hero.suit],
            *(lesson for lesson in self.lessons if lesson.level <= level),
            *self.talents,
            self.unique_toll,
            *self.tolls,
            *(file.gift[key] for key in hero.worn.values()),
            *(file.condition[key] for key in hero.conditions),
        ]

    def total(self, key: str) -> int:
        return sum(getattr(perk, key) for perk in self.perks)

    def base(self, stat: str) -> int:
        """What the hero started with, and its Tolls: nothing else raises it."""
        return self.hero.stats[stat] + sum(
            int(getattr(toll, stat)) for toll in (self.unique_toll, *self.tolls)
        )

    def stat(self, stat: str) -> int:
        return max(10, self.hero.stats[stat] + self.total(stat))

    @property
    def finisher(self) -> Finisher | None:
        return self.calling.finishers[self.hero.finisher] if self.calling.finishers else None

    @property
    def figures(self) -> dict[str, int]:
        """What a sheet's formulas may weigh."""
        return {
            **{stat: self.stat(stat) for stat in STATS},
            "base": 1,
            "level": self.level,
            "might": self.total("might"),
            "guard": self.total("guard") + self.hero.suit_level,
            "weight": self.total("weight"),
            "finisher": self.finisher.attack["level"] if self.finisher else 0,
        }

    def resists(self, color: str, source: str | None) -> list[Toll]:
        """The Resist Tolls that lessen a hit of a colour from a figure."""
        return [
            toll
            for toll in self.tolls
            if toll.kind == "resist" and (toll.color == color if toll.color else source in toll.sources)
        ]

    def put_on_suit(self, key: str) -> None:
        suit = self.file.suit[key]
        self.hero.suit, self.hero.suit_level = key, suit.level
        self.hero.resist = {color: float(factor) for color, factor in suit.resist}
