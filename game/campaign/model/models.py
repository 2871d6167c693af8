"""The keys of a campaign file as a whole: its acts, its ways to play and its house rules."""

from typing import Annotated, Literal

from pydantic import Field

from game.campaign.model.common import MOST_HEROES, Change, Keys, Level, Named, Stat, Strength, few, table
from game.campaign.model.perks import Calling, Gift, Item, Origin, Perk, Preset, Race, Suit, Toll, Weapon
from game.campaign.model.stops import Encounter, Fight, Outcome, Shop
from game.scenario.validate.fields import (
    Count,
    Folded,
    Id,
    Keyword,
    Model,
    Name,
    Percent,
    Positive,
    Small,
    Text,
)
from game.scenario.validate.models import GuideStep

FORMAT = 1
MOST_LANES = 4
Weight = Annotated[float, Field(ge=-1000, le=1000)]
Floors = Annotated[
    list[Annotated[list[Id], Field(min_length=1, max_length=MOST_LANES)]], Field(min_length=1, max_length=10)
]
Opponent = Annotated[Literal["easy", "casual", "normal", "hard"], Folded]


class ActChanges(Model):
    """A path's act. What it leaves out is as in the campaign's act of the same number."""

    title: Name = ""
    text: Text = ""
    backdrop: Keyword = "belfry"
    strength: Annotated[list[Strength], Field(min_length=2, max_length=2)] = Field(
        default_factory=lambda: [100, 100]
    )
    floors: Floors
    # The seed keeps at least this many of each floor's lanes.
    least_lanes: Annotated[int, Field(ge=1, le=MOST_LANES)] = MOST_LANES
    stops: list[Id] = few(200)
    wares: list[Id] = few(200)
    # What a pick gives instead of a thing, and what each bonus objective pays.
    pick_gold: Count = 20
    bonus: Outcome = Field(default_factory=lambda: Outcome(gold=10))


class Act(ActChanges):
    title: Name


class Path(Named):
    """With no acts of its own, it has the campaign's."""

    act: list[ActChanges] = few(9)
    exp: Strength = 100


class Needs(Model):
    """What the player's finished runs must include."""

    runs: Count = 0
    wins: Count = 0
    # Only runs on this path, and at this difficulty or a later one, count.
    path: Id | None = None
    difficulty: Id | None = None


class Company(Named):
    """Another ready party."""

    party: Annotated[list[Preset], Field(min_length=1, max_length=MOST_HEROES)]
    needs: Needs = Field(default_factory=Needs)


class Ordeal(Named):
    """A harder rule, which a run may take on."""

    needs: Needs = Field(default_factory=Needs)
    strength: Strength = 100
    lanterns: Annotated[int, Field(ge=-8, le=0)] = 0
    healing: Percent = 100
    enemy: Opponent | None = None
    # By rule set: a scenario's keys, laid over every fight.
    fights: dict[Keyword, Keys] = table(20)


class Difficulty(Named):
    lanterns: Annotated[int, Field(ge=1, le=9)]
    strength: Strength = 100
    enemy: Opponent = "normal"


class Formula(Model):
    """A number of a unit: the sum of each weight times the hero's own figure, rounded down."""

    base: Weight = 0
    fortitude: Weight = 0
    prudence: Weight = 0
    temperance: Weight = 0
    justice: Weight = 0
    level: Weight = 0
    might: Weight = 0
    guard: Weight = 0
    weight: Weight = 0
    finisher: Weight = 0
    least: Change = 0


class SheetRules(Model):
    hero: dict[Keyword, Formula] = table(40)
    # Foes' numbers that are multiplied by their strength, and those that gain a share of what it is over 100.
    scaled: list[Keyword] = few(40)
    raised: dict[Keyword, Weight] = table(40)
    guide: list[GuideStep] = few(20)


class House(Model):
    exp_a_level: Positive = 12
    top_level: Level = 99
    stat_points: Annotated[int, Field(ge=40, le=4000)] = 220
    stat_range: Annotated[list[Stat], Field(min_length=2, max_length=2)] = Field(
        default_factory=lambda: [30, 90]
    )
    revival: Small = 60
    talked_down: Small = 25
    calm: Percent = 30
    condition_chance: Percent = 40
    heavy_blow: Small = 35
    resale: Percent = 25
    merge_tenths: Annotated[int, Field(ge=0, le=30)] = 1
    lowered_level: Annotated[int, Field(ge=0, le=10)] = 8
    deaths_a_lantern: Annotated[int, Field(ge=0, le=99)] = 0


class Options(Model):
    social_temperance: Annotated[Literal["twice", "once"], Folded] = "twice"


class CampaignFile(Model):
    format: Positive = FORMAT
    kind: Annotated[Literal["campaign"], Folded]
    title: Name
    text: Text = ""
    won: Text = ""
    lost: Text = ""
    party: Annotated[list[Preset], Field(min_length=1, max_length=MOST_HEROES)]
    figures: list[Keyword] = few(40)
    house: House = Field(default_factory=House)
    options: Options = Field(default_factory=Options)
    difficulty: Annotated[dict[Id, Difficulty], Field(min_length=1, max_length=4)]
    sheet: dict[Keyword, SheetRules] = table(20)
    calling: dict[Id, Calling] = Field(alias="class", max_length=20)
    race: dict[Id, Race] = Field(max_length=20)
    origin: dict[Id, Origin] = Field(max_length=20)
    weapon: dict[Id, Weapon] = table(100)
    suit: dict[Id, Suit] = table(100)
    gift: dict[Id, Gift] = table(100)
    item: dict[Id, Item] = table(100)
    toll: dict[Id, Toll] = table(100)
    condition: dict[Id, Perk] = table(40)
    fight: dict[Id, Fight] = table(400)
    work: dict[Id, Encounter] = table()
    event: dict[Id, Encounter] = table()
    rest: dict[Id, Encounter] = table()
    shop: dict[Id, Shop] = table()
    act: Annotated[list[Act], Field(min_length=1, max_length=9)]
    path: dict[Id, Path] = table(4)
    company: dict[Id, Company] = table(6)
    ordeal: dict[Id, Ordeal] = table(6)
    glossary: dict[Id, Text] = table(40)
