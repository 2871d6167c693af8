"""A run, as plain data. Saves hold exactly this: rename nothing, and give any new field a default."""

from typing import Any

from msgspec import Struct, field

from game.battle import Answer

# A full bar. A wound is kept as a share of this, so that it carries between sheets of any size.
WHOLE = 100_000
BARS = ("hp", "sp", "mp", "lp")
NOBODY = -1


class Deeds(Struct):
    dealt: int = 0
    taken: int = 0
    best_hit: int = 0
    deaths: int = 0
    checks_passed: int = 0
    checks_failed: int = 0


class Hero(Struct):
    name: str
    figure: str
    calling: str
    race: str
    origin: str
    # As they were when the run began.
    stats: dict[str, int]
    weapon: str
    suit: str = ""
    suit_level: int = 1
    # The suit's resistances by colour, which merging improves.
    resist: dict[str, float] = {}
    exp: int = 0
    uncovered: bool = False
    # Gifts by slot, and the spares.
    worn: dict[str, str] = {}
    stored: list[str] = []
    items: list[str] = []
    tolls: list[str] = []
    conditions: list[str] = []
    # Which of its class's Finishers it uses; and the former ones, each with whether it was lowered.
    finisher: int = 0
    demoted: list[tuple[int, bool]] = []
    shares: dict[str, int] = field(default_factory=lambda: dict.fromkeys(BARS, WHOLE))
    deeds: Deeds = field(default_factory=Deeds)
    # By the number of each of its class's choices that it has made: the option taken.
    talents: dict[int, int] = {}

    @property
    def gifts(self) -> list[str]:
        return [*self.worn.values(), *self.stored]


class Stop(Struct):
    id: str
    # The lanes of the next floor that it leads to.
    onward: list[int]


class Note(Struct):
    icon: str
    text: str
    hero: int = NOBODY
    bad: bool = False
    # A drawing in assets/things.
    picture: str = ""


class Die(Struct):
    face: int
    passed: bool
    # EX Temperance has set it aside, to be rolled again.
    void: bool = False


class Step(Struct, tag=True):
    """Something that the run is waiting on."""


class Arrival(Step):
    act: int


class Crossroads(Step):
    pass


class Visit(Step):
    stop: str


class Rolled(Step):
    """A check whose dice have fallen, and whose results are still to be dealt out."""

    stop: str
    choice: int
    hero: int
    dice: list[Die]


class Shopping(Step):
    stop: str
    stock: list[str]


class Muster(Step):
    stop: str
    chosen: list[int]


class Fighting(Step):
    stop: str
    chosen: list[int]
    seed: int
    # With every catalog entry merged in, so that it goes on the same after the catalogs change.
    scenario: dict[str, Any]
    answers: list[Answer] = []
    # By unit, the orders that were entered for the next decision but not yet committed.
    plans: dict[str, str] = {}


class Told(Step):
    title: str
    text: str
    picture: str
    notes: list[Note]
    # "win", "loss" or "truth".
    mood: str = ""
    hero: int = NOBODY


class Find(Step):
    thing: str
    # Whose it is, if it was earned by one hero; and what it costs, in a shop.
    hero: int = NOBODY
    price: int | None = None
    # It is one of a Pick's, and can be put back.
    is_offered: bool = False


class Pick(Step):
    """One of some things, or gold."""

    things: list[str]
    gold: int
    hero: int = NOBODY


class NewTalent(Step):
    hero: int
    number: int


class Revival(Step):
    hero: int
    causes: list[str]
    source: str
    words: str
    # Whether it comes back with full bars, for another try at a boss.
    whole: bool = False


class Regift(Step):
    hero: int


class NewFinisher(Step):
    hero: int
    finisher: int


class Ending(Step):
    won: bool
    # The last lantern went on a fight that was given up.
    given_up: bool = False


AnyStep = (
    Arrival | Crossroads | Visit | Rolled | Shopping | Muster | Fighting | Told | Find | Revival | Regift
    | NewFinisher | Pick | NewTalent | Ending
)  # fmt: skip


class Totals(Struct):
    won: int = 0
    lost: int = 0
    escaped: int = 0
    gold: int = 0
    gifts: int = 0
    seconds: float = 0.0


class Fought(Struct):
    act: int
    floor: int
    stop: str
    # "won", "lost" or "escaped".
    result: str
    # How many the heroes were asked for.
    orders: int


class Run(Struct):
    seed: int
    difficulty: str
    heroes: list[Hero]
    lanterns: int
    # By act, floor and lane. It is kept, so that a later way of drawing maps cannot change it.
    map: list[list[list[Stop]]]
    # The first is the one to answer now.
    steps: list[AnyStep]
    # The lanes taken, for each act that has been reached.
    trail: list[list[int]] = field(default_factory=lambda: [[]])
    gold: int = 0
    draws: int = 0
    taught: list[str] = []
    totals: Totals = field(default_factory=Totals)
    path: str = ""
    ordeals: list[str] = []
    fought: list[Fought] = []
    # Deaths that have yet to add up to a lantern.
    deaths_owed: int = 0
