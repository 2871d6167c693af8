"""The data of a bout: a fight in which a turn is one order."""

from typing import Literal

from msgspec import Struct

from components.effects import Conditions, Effect

Aim = Literal["foe", "ally", "self", "foes", "allies"]


class BoutAbility(Struct, frozen=True, kw_only=True):
    """What an order uses: an ability, an attack or a move. Each rule set adds its own fields."""

    id: str
    name: str
    text: str = ""
    aim: Aim = "foe"
    # How often in a fight; None for any number of times.
    uses: int | None = None
    effects: tuple[Effect, ...] = ()
    conditions: Conditions = ()


class Order(Struct, frozen=True, gc=False):
    verb: str
    name: str = ""
    targets: tuple[str, ...] = ()
    # The one word that may end an order, such as "unarmed" or "agile".
    manner: str = ""
    # The kind of momentum that it spends.
    combo: str = ""


class Overdrives(Struct, frozen=True):
    """What a unit with a borrowed Drive gauge can spend it on. The first is fired unless one is ordered."""

    abilities: tuple[BoutAbility, ...]


class UnitInfo(Struct, frozen=True):
    # Drawn large. The rules never read it.
    boss: bool = False
    # The round in which it joins the fight.
    arrives: int | None = None
    text: str = ""


class AbilityUses(Struct, gc=False):
    """The id of a limited ability for each time that it has been used."""

    ids: tuple[str, ...] = ()


class Bout(Struct, gc=False):
    """The order being carried out, a strike at a time. It can stop at any die or question."""

    max_rounds: int
    order: Order | None = None
    ability: BoutAbility | None = None
    # The target of each strike that is left, starting with the one under way.
    queue: tuple[str, ...] = ()
    hit: bool = False
    # The dice of this strike, after its accuracy roll.
    dice: tuple[int, ...] = ()
    # This turn has had its Overdrive, and the order that was put off for it.
    overdriven: bool = False
    put_off: Order | None = None
