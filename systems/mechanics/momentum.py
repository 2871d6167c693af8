"""Momentum: what one ability leaves behind for an ally's combo.

A host rule set has one Momentum component, calls `make` and `spend`, and lists `ClearMomentum`.
"""

from collections.abc import Mapping

from components.momentum import Momentum, Token
from components.units import Identity
from systems.core.events import Event
from systems.core.narration import Line
from systems.core.world import Processor, World


class MomentumMade(Event, frozen=True):
    token: Token

    def narrate(self, names: Mapping[str, str]) -> Line:
        what = written(self.token.kind, self.token.bonus).title()
        return Line(f"{names[self.token.maker]} makes {what}", "minor")


class MomentumSpent(Event, frozen=True):
    unit: str
    token: Token

    def narrate(self, names: Mapping[str, str]) -> Line:
        what = written(self.token.kind, self.token.bonus).title()
        return Line(f"{names[self.unit]} combos with {names[self.token.maker]}'s {what}", "major")


class MomentumCleared(Event, frozen=True):
    def narrate(self, names: Mapping[str, str]) -> Line:
        return Line("Unused momentum is cleared", "minor")


def written(kind: str, bonus: int) -> str:
    return f"{kind}+{bonus}" if bonus else kind


def on_offer(pools: Momentum, user: Identity, kind: str) -> Token | None:
    """The token that a combo would take: an ally's, with the largest bonus, and of those the oldest."""
    best = None
    for token in pools.tokens:
        if token.kind == kind and token.side == user.side and token.maker != user.id:
            best = token if best is None or token.bonus > best.bonus else best
    return best


def why_not(pools: Momentum, user: Identity, kind: str) -> str | None:
    if on_offer(pools, user, kind):
        return None
    if any(token.kind == kind and token.maker == user.id for token in pools.tokens):
        return "a unit cannot combo with its own momentum"
    return f"no ally has made {kind.title()} momentum"


def by_side(pools: Momentum) -> dict[str, list[str]]:
    """The pools as the result has them."""
    return {
        side: [written(token.kind, token.bonus) for token in pools.tokens if token.side == side]
        for side in ("player", "enemy")
    }


def make(world: World, maker: Identity, kind: str, bonus: int) -> None:
    token = Token(maker.side, kind, bonus, maker.id)
    world.only(Momentum).tokens += (token,)
    world.emit(MomentumMade(token))


def without(tokens: tuple[Token, ...], token: Token) -> tuple[Token, ...]:
    index = tokens.index(token)
    return tokens[:index] + tokens[index + 1 :]


def spend(world: World, user: Identity, token: Token) -> None:
    pools = world.only(Momentum)
    pools.tokens = without(pools.tokens, token)
    world.emit(MomentumSpent(user.id, token))


class ClearMomentum(Processor):
    def __init__(self, phase: str) -> None:
        self.phase = phase

    def process(self, world: World) -> None:
        if (pools := world.only(Momentum)).tokens:
            pools.tokens = ()
            world.emit(MomentumCleared())
