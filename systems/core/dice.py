"""Every roll is a request, answered by a forced value, a person, or the seed."""

from hashlib import blake2b

from components.flow import Decision, Dice
from components.units import Identity
from systems.core.events import Rolled
from systems.core.orders import OrderRefused
from systems.core.world import World


class ImpossibleRoll(ValueError):
    """A forced value that the die it was used for cannot show."""

    def __init__(self, purpose: str, value: int, sides: int) -> None:
        super().__init__(
            f"the forced {purpose} roll {value} is used for a d{sides}, which shows 1 to {sides}"
        )
        self.purpose = purpose


def draw(dice: Dice, purpose: str, sides: int) -> int:
    """The next number of a purpose's own stream, for chance that nobody at a table would roll."""
    forced = dict(dice.forced)
    if queue := forced.get(purpose):
        if not 1 <= queue[0] <= sides:
            raise ImpossibleRoll(purpose, queue[0], sides)
        dice.forced = tuple({**forced, purpose: queue[1:]}.items())
        return queue[0]
    drawn = dict(dice.drawn)
    count = drawn.get(purpose, 0)
    dice.drawn = tuple({**drawn, purpose: count + 1}.items())
    # Counter-based, so the whole state of a stream is one number.
    digest = blake2b(f"{dice.seed}/{purpose}/{count}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % sides + 1


def roll(world: World, roller: Identity, purpose: str, sides: int) -> int | None:
    """Roll one die. None means that a person has been asked: request it again when the fight resumes."""
    dice = world.only(Dice)
    if dice.typed and not dict(dice.forced).get(purpose):
        world.ask([Decision("roll", roller.id, roller.side, purpose=purpose, sides=sides)])
        return None
    value = draw(dice, purpose, sides)
    world.emit(Rolled(roller.id, purpose, sides, value))
    return value


def read_roll(decision: Decision, order: str) -> int:
    text = order.strip()
    if not (text.isdecimal() and len(text) < 6 and 1 <= int(text) <= decision.sides):
        raise OrderRefused(f"a d{decision.sides} shows a whole number from 1 to {decision.sides}")
    return int(text)


def answer_roll(world: World, decision: Decision, order: str) -> str:
    """Take a typed roll. An empty answer leaves this one die to the seed."""
    dice = world.only(Dice)
    value = read_roll(decision, order) if order.strip() else draw(dice, decision.purpose, decision.sides)
    dice.forced = tuple({**dict(dice.forced), decision.purpose: (value,)}.items())
    return str(value)
