"""Every roll is a request, answered by a forced value, a person, or the seed."""

from hashlib import blake2b

from msgspec import UNSET

from components.flow import Decision, Dice
from components.units import Identity
from systems.core.events import Rolled
from systems.core.orders import OrderRefused
from systems.core.world import World

# A copy is quicker than a new one.
_HASHER = blake2b(digest_size=8)


def die_name(sides: int, least: int = 1) -> str:
    return f"d{sides}" if least == 1 else f"roll of {least} to {sides}"


class ImpossibleRoll(ValueError):
    """A forced value that the die it was used for cannot show."""

    def __init__(self, purpose: str, value: int, sides: int, least: int = 1) -> None:
        shows = f", which shows 1 to {sides}" if least == 1 else ""
        super().__init__(f"the forced {purpose} roll {value} is used for a {die_name(sides, least)}{shows}")
        self.purpose = purpose


def draw(dice: Dice, purpose: str, sides: int, least: int = 1) -> int:
    """The next number of a purpose's own stream, for chance that nobody at a table would roll."""
    if dice.fixed:
        face, dice.fixed = max(least, min(sides, dice.fixed)), 0
        return face
    if dice.forced and (queue := (forced := dict(dice.forced)).get(purpose)):
        if not least <= queue[0] <= sides:
            raise ImpossibleRoll(purpose, queue[0], sides, least)
        dice.forced = tuple({**forced, purpose: queue[1:]}.items())
        return queue[0]
    drawn = dict(dice.drawn)
    count = drawn.get(purpose, 0)
    drawn[purpose] = count + 1
    dice.drawn = tuple(drawn.items())
    seed = f"{dice.seed}+{dice.salt}" if dice.salt else dice.seed
    # Counter-based, so the whole state of a stream is one number.
    hasher = _HASHER.copy()
    hasher.update(f"{seed}/{purpose}/{count}".encode())
    return int.from_bytes(hasher.digest()) % (sides - least + 1) + least


def roll(
    world: World, roller: Identity, purpose: str, sides: int, least: int = 1, by: str = ""
) -> int | None:
    """Roll one die. None means that a person has been asked: request it again when the fight resumes."""
    dice = world.only(Dice)
    if dice.typed and not (dice.fixed or dict(dice.forced).get(purpose)):
        side = "enemy" if roller.side == "neutral" else roller.side
        world.ask([Decision("roll", roller.id, side, purpose=purpose, sides=sides, least=least)])
        return None
    value = draw(dice, purpose, sides, least)
    world.emit(Rolled(roller.id, purpose, sides, value, least, by or UNSET))
    return value


def read_roll(decision: Decision, order: str) -> int:
    text, least, sides = order.strip(), decision.least, decision.sides
    if not (text.isdecimal() and len(text) < 6 and least <= int(text) <= sides):
        die = f"a d{sides}" if least == 1 else f"the {decision.purpose} roll"
        raise OrderRefused(f"{die} shows a whole number from {least} to {sides}")
    return int(text)


def answer_roll(world: World, decision: Decision, order: str) -> str:
    """Take a typed roll. An empty answer leaves this one die to the seed."""
    dice = world.only(Dice)
    die = decision.purpose, decision.sides, decision.least
    value = read_roll(decision, order) if order.strip() else draw(dice, *die)
    dice.fixed, dice.forced = 0, tuple({**dict(dice.forced), decision.purpose: (value,)}.items())
    return str(value)
