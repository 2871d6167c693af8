"""The keys of a campaign file."""

from typing import Annotated, Any, Literal

from pydantic import Field

from components.grid import Color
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
from game.scenario.zobo.models import Slot, SuitResist

FORMAT = 1
MOST_HEROES = 4
MOST_LANES = 4
CheckKind = Literal["physical", "mental", "social"]
PickKind = Literal["any", "weapon", "suit", "gift", "item"]
ColorName = Annotated[Color, Folded]
Level = Annotated[int, Field(ge=1, le=999)]
Strength = Annotated[int, Field(ge=1, le=1000)]
Stat = Annotated[int, Field(ge=10, le=999)]
Change = Annotated[int, Field(ge=-100, le=100)]
Weight = Annotated[float, Field(ge=-1000, le=1000)]
Keys = dict[str, Any]


def _few(most: int) -> Any:
    return Field(max_length=most, default_factory=list)


def _table(most: int = 200) -> Any:
    return Field(max_length=most, default_factory=dict)


class Named(Model):
    name: Name
    text: Text = ""


class Perk(Named):
    """Anything that a hero can have. Its numbers count in every rule set; `sheet` adds keys to one's unit."""

    fortitude: Change = 0
    prudence: Change = 0
    temperance: Change = 0
    justice: Change = 0
    might: Change = 0
    guard: Change = 0
    weight: Change = 0
    sheet: dict[Keyword, Keys] = _table(20)
    # The ways of playing that it serves, such as "fire".
    tags: list[Id] = _few(4)


class Lesson(Perk):
    level: Level


class Talents(Model):
    """A choice that a level brings."""

    level: Annotated[int, Field(ge=2, le=999)]
    options: Annotated[list[Perk], Field(min_length=2, max_length=3)]


class FieldHeal(Named):
    level: Level = 1
    mp: Count = 0
    heal: Positive
    everyone: bool = False


class Finisher(Named):
    level: Level
    # The keys of an attack of the Finisher rules.
    attack: Keys


class Stats(Model):
    fortitude: Stat
    prudence: Stat
    temperance: Stat
    justice: Stat


class Race(Perk):
    learn: list[Lesson] = _few(40)


class Calling(Race):
    """A class."""

    stats: Stats
    weapon: Id
    suit: Id
    items: list[Id] = _few(3)
    # Those that look the part, the best first.
    figures: list[Keyword] = _few(8)
    # The HP that one LP buys between fights.
    endurance: Count = 0
    field: list[FieldHeal] = _few(3)
    finishers: list[Finisher] = _few(6)
    talents: list[Talents] = _few(12)


class Origin(Named):
    """A first death, and the Unique Toll that it left."""

    truth: Text
    toll: Perk
    upgraded: Perk


class Thing(Perk):
    price: Count = 0
    picture: Keyword = ""


class Weapon(Thing):
    classes: list[Id] = _few(20)

    def is_for(self, calling: str) -> bool:
        return not self.classes or calling in self.classes


class Suit(Thing):
    level: Annotated[int, Field(ge=1, le=5)]
    resist: SuitResist = Field(default_factory=SuitResist)
    abilities: Id | None = None


class Gift(Thing):
    slot: Annotated[Slot, Folded]
    abilities: Id | None = None


class Remedy(Model):
    hp: Count = 0
    sp: Count = 0
    mp: Count = 0
    lp: Count = 0
    cures: bool = False


class Item(Named):
    price: Count = 0
    picture: Keyword = ""
    # What it does between fights, and the keys of the item that it is in rows.
    field: Remedy | None = None
    rows: Keys | None = None


class Toll(Perk):
    kind: Annotated[Literal["body", "resist", "skill"], Folded]
    causes: list[Keyword] = _few(20)
    # Figures: dying to one earns it, and a Resist Toll then guards against them.
    sources: list[Keyword] = _few(20)
    color: ColorName | None = None
    taken: Annotated[float, Field(ge=0, le=1)] = 1


class Preset(Model):
    name: Name
    figure: Keyword
    calling: Id = Field(alias="class")
    race: Id
    origin: Id
    stats: Stats | None = None


class Outcome(Model):
    text: Text = ""
    gold: Count = 0
    exp: Count = 0
    level: Level | None = None
    heal: Percent = 0
    hurt: Percent = 0
    cures: bool = False
    condition: Id | None = None
    lanterns: Annotated[int, Field(ge=0, le=9)] = 0
    uncovers: bool = False
    finds: list[Id] = _few(8)
    drops: dict[Id, Percent] = _table(8)
    # Each is a choice of one thing in three: of a kind, or of `any` but items.
    picks: list[Annotated[PickKind, Folded]] = _few(3)


class Check(Model):
    kind: Annotated[CheckKind, Folded]
    difficulty: Annotated[int, Field(ge=0, le=30)]
    successes: Annotated[int, Field(ge=1, le=8)] = 3
    failures: Annotated[int, Field(ge=1, le=8)] = 3


class Choice(Model):
    label: Name
    cost: Count = 0
    check: Check | None = None
    then: Outcome | None = None
    otherwise: Outcome | None = None


class Danger(Model):
    """What each failed die does to whoever rolls it."""

    color: ColorName
    damage: Count
    level: Annotated[int, Field(ge=1, le=10)] | None = None


class Place(Model):
    title: Name
    text: Text = ""
    picture: Keyword = "stair"
    figure: Keyword | None = None


class Encounter(Place):
    """Work, an event or a rest. `then` and `otherwise` stand for a choice that has none of its own."""

    danger: Danger | None = None
    choices: Annotated[list[Choice], Field(min_length=1, max_length=4)]
    then: Outcome = Field(default_factory=Outcome)
    otherwise: Outcome = Field(default_factory=Outcome)


class Shop(Place):
    stock: Annotated[list[Id], Field(min_length=1, max_length=8)]


class Generated(Model):
    """The foes of a grid fight that each run makes afresh."""

    monsters: Annotated[list[Id], Field(min_length=1, max_length=20)]
    count: Annotated[int, Field(ge=1, le=8)] = 3
    level: Annotated[int, Field(ge=1, le=10)] | None = None


class Fight(Model):
    """Its other keys are a scenario's, with the foes alone as units."""

    rules: Keyword
    title: Name
    text: Text = ""
    heroes: Annotated[int, Field(ge=1, le=MOST_HEROES)] = MOST_HEROES
    at: list[list[int]] = _few(MOST_HEROES)
    boss: bool = False
    elite: bool = False
    strength: Strength = 100
    then: Outcome = Field(default_factory=Outcome)
    # What takes its lane once the player has won it in an earlier run.
    instead: Id | None = None
    generate: Generated | None = None
    # In a save: the fight with `generate` from which this one was made.
    made_from: Id | None = None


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
    stops: list[Id] = _few(200)
    wares: list[Id] = _few(200)
    # What a pick gives instead of a thing, and what each bonus objective pays.
    pick_gold: Count = 20
    bonus: Outcome = Field(default_factory=lambda: Outcome(gold=10))


class Act(ActChanges):
    title: Name


class Path(Named):
    """With no acts of its own, it has the campaign's."""

    act: list[ActChanges] = _few(9)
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
    fights: dict[Keyword, Keys] = _table(20)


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
    hero: dict[Keyword, Formula] = _table(40)
    # Foes' numbers that are multiplied by their strength, and those that gain a share of what it is over 100.
    scaled: list[Keyword] = _few(40)
    raised: dict[Keyword, Weight] = _table(40)
    guide: list[GuideStep] = _few(20)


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
    figures: list[Keyword] = _few(40)
    house: House = Field(default_factory=House)
    options: Options = Field(default_factory=Options)
    difficulty: Annotated[dict[Id, Difficulty], Field(min_length=1, max_length=4)]
    sheet: dict[Keyword, SheetRules] = _table(20)
    calling: dict[Id, Calling] = Field(alias="class", max_length=20)
    race: dict[Id, Race] = Field(max_length=20)
    origin: dict[Id, Origin] = Field(max_length=20)
    weapon: dict[Id, Weapon] = _table(100)
    suit: dict[Id, Suit] = _table(100)
    gift: dict[Id, Gift] = _table(100)
    item: dict[Id, Item] = _table(100)
    toll: dict[Id, Toll] = _table(100)
    condition: dict[Id, Perk] = _table(40)
    fight: dict[Id, Fight] = _table(400)
    work: dict[Id, Encounter] = _table()
    event: dict[Id, Encounter] = _table()
    rest: dict[Id, Encounter] = _table()
    shop: dict[Id, Shop] = _table()
    act: Annotated[list[Act], Field(min_length=1, max_length=9)]
    path: dict[Id, Path] = _table(4)
    company: dict[Id, Company] = _table(6)
    ordeal: dict[Id, Ordeal] = _table(6)
    glossary: dict[Id, Text] = _table(40)
