"""The data of a row battle: gear, abilities, and the turn and the action in progress."""

from typing import Literal

from msgspec import Struct

from components.effects import Amount, Conditions, Effect, Gate, Passive

RowName = Literal["front", "back"]
Slot = Literal["action", "quick", "overdrive", "dazed", "item"]
Aim = Literal["foe", "ally", "self"]
Outcome = Literal["miss", "hit", "critical", "burst"]

ELEMENTS = ("fire", "water", "air", "earth")
# The `turns` of a status.
SHORT, LONG = 1, 1_000_000
REPOSITION, OVERDRIVE, QUICK, ACTION, END = range(5)


class Tool(Struct, frozen=True):
    """A weapon, or an Implement, which has no potency. Its properties count only when it is used."""

    id: str
    name: str
    potency: Amount | None = None
    momentum: str | None = None
    # A firearm's capacity.
    ammo: int | None = None
    properties: tuple[Passive, ...] = ()
    text: str = ""


class Ability(Struct, frozen=True):
    id: str
    name: str
    kind: Literal["technique", "spell", "other"]
    slot: Slot = "action"
    mp: int = 0
    cos: int = 80
    potency: Amount | None = None
    damage: str = "physical"
    targets: int = 1
    scratch: int = 0
    momentum: str | None = None
    momentum_bonus: int = 0
    effects: tuple[Effect, ...] = ()
    combos: tuple[tuple[str, tuple[Effect, ...]], ...] = ()
    # Whom it is meant for. The rules allow any target; menus and the AI offer these.
    aim: Aim = "foe"
    text: str = ""
    # The Morale that it needs, if it is a Finisher.
    threshold: int | None = None
    gate: Gate | None = None
    conditions: Conditions = ()


class Kit(Struct, frozen=True, cache_hash=True):
    max_mp: int
    max_lp: int
    # The last weapon is the fist.
    weapons: tuple[Tool, ...]
    implements: tuple[Tool, ...] = ()
    abilities: tuple[Ability, ...] = ()
    items: tuple[Ability, ...] = ()
    armor: int = 0
    shield: int = 0
    weak: tuple[str, ...] = ()
    resist: tuple[str, ...] = ()
    protects: tuple[str, ...] = ()
    saves_overdrive: bool = False
    # Drawn large. The rules never read it.
    boss: bool = False
    # What it regains after a win, and what beating it gives.
    recover_hp: int = 0
    recover_mp: int = 0
    exp: int = 0
    gold: int = 0
    drops: tuple[tuple[str, int], ...] = ()
    # (kind, name, text) of its class, race, attributes and gear, for display.
    traits: tuple[tuple[str, str, str], ...] = ()
    text: str = ""
    # The percentage of its White potency that an insane ally gets back as SP.
    cure: int = 100


class Reserves(Struct, gc=False):
    mp: int
    lp: int
    # Rounds left in each weapon, in the kit's order.
    ammo: tuple[int, ...]
    items: tuple[str, ...] = ()
    # The abilities whose combo is spent, and the Quicks that are.
    comboed: tuple[str, ...] = ()
    quicked: tuple[str, ...] = ()


class Row(Struct, gc=False):
    name: RowName = "front"


class Stance(Struct, gc=False):
    defending: bool = False
    bubble: int = 0
    barrier: int = 0
    # A Barrier lasts until both of these have run out.
    barrier_rounds: int = 0
    barrier_turns: int = 0
    # Each is allowed once a round.
    repositioned: bool = False
    used_quick: bool = False
    # Its next turn is the one that it put off.
    resuming: bool = False


class Order(Struct, frozen=True, gc=False):
    verb: str
    ability: str | None = None
    targets: tuple[str, ...] = ()
    tool: str | None = None
    combo: str | None = None
    # How far to Quicken and Slow; None for all the way.
    by: int | None = None
    # "quicken" or "slow": which comes first. On Defend, "quicken" asks for its free place.
    first: str | None = None
    # In place of `by`: a distance for each target.
    each: tuple[int, ...] = ()
    # The statuses that its Cleanse, Dispel or Remove takes first.
    lifts: tuple[str, ...] = ()
    # Who takes its effects on another foe.
    second: str | None = None


class Turn(Struct, gc=False):
    unit: str | None = None
    # The earliest of the five phases that is still open.
    phase: int = REPOSITION
    # Whether any order but Reposition has been given.
    begun: bool = False
    must_defend: bool = False
    order: Order | None = None
    # Statuses that wait for a protected unit's choice, each with its giver.
    offered: tuple[tuple[Effect, str], ...] = ()
    drop_rolls: tuple[int, ...] = ()
    # Who has been Dazed since this turn opened.
    fallen: tuple[str, ...] = ()


class AbilityInProgress(Struct, gc=False):
    """The ability being resolved. It can stop at any roll, and for any spending of LP."""

    order: Order | None = None
    stage: str = ""
    # The Momentum+ of its combo.
    bonus: int = 0
    # Which of its targets it has got to.
    index: int = 0
    roll: int = 0
    luck: int = 0
    # Who is yet to be offered the roll.
    askers: tuple[str, ...] = ()
    outcome: Outcome = "hit"
    # The faces of its damage dice so far, and once all are rolled, what they add.
    dice: tuple[int, ...] = ()
    rolled: int = 0
    struck: tuple[str, ...] = ()


class MoraleSwings(Struct, frozen=True):
    """How far borrowed Morale moves."""

    hit: int = 0
    miss: int = 0
    # For a whole bar of HP, and so in proportion.
    hurt: int = 0
    # At or under this percentage of HP, each wound also costs `desperate`.
    desperate_below: int = 0
    desperate: int = 0
    fall: int = 0


class RowsRules(Struct, frozen=True):
    max_rounds: int
    choose_rows: bool = False
    swings: MoraleSwings = MoraleSwings()
    # The percentage of SP that fear takes, for a foe one level higher, two, and so on.
    fear: tuple[int, ...] = ()
