"""Table mode: what a die of a grid fight is for, and what its faces mean."""

from components.effects import Effect
from components.flow import Decision
from game.ui.battle.shared.dice import Reading, read_faces
from game.ui.battle.shared.effect_words import recipients
from game.ui.kit.palette import ALLY, DAMAGE, DIM, SP
from systems.core.amounts import amount_of, amount_text
from systems.core.text import capitalized
from systems.effects.base import AmountEffect
from systems.effects.resolver import PERCENTILE
from systems.objectives.base import Words
from systems.zobo.effects import ColorDamage
from systems.zobo.observation import GridObservation, Rolling

# A die with more faces than this has no room for a line about each.
MOST_BANDS = 8


def _words(effect: Effect, amount: object) -> str:
    return capitalized(
        effect.describe_amount(amount) if isinstance(effect, AmountEffect) else effect.describe()
    )


def maker_of_roll(picture: GridObservation) -> str:
    """The trigger or the tile whose effect waits for a die, if it is no unit's."""
    rolling = picture.rolling
    assert rolling
    for trigger in picture.objectives.triggers:
        if trigger.name == rolling.label and rolling.effect in trigger.effects:
            return trigger.name
    for tile in picture.terrain.tiles:
        if any(
            rolling.effect in each.effects and rolling.label in (tile.name, each.name)
            for each in tile.passives
        ):
            return tile.name
    return ""


def _purpose(picture: GridObservation, rolling: Rolling, roller: str, maker: str) -> str:
    effect, words = rolling.effect, Words({name: unit.name for name, unit in picture.units.items()})
    target = words.name(rolling.target) if rolling.target and (maker or rolling.target != roller) else ""
    if effect.on == "self" and not (effect.units or effect.zone):
        whom = target if maker else ""
    else:
        whom = recipients(effect, words, target)
    what = effect.describe() if maker else rolling.label
    return f"{what} on {whom}" if whom else what


def read_roll(picture: GridObservation, decision: Decision) -> Reading:
    assert picture.rolling
    maker = maker_of_roll(picture)
    purpose = _purpose(picture, picture.rolling, decision.unit, maker)
    return _read(picture.rolling, decision, purpose)._replace(roller=maker)


def _read(rolling: Rolling, decision: Decision, purpose: str) -> Reading:
    effect, sides = rolling.effect, decision.sides
    amount, color = effect.amount, DAMAGE[effect.color] if isinstance(effect, ColorDamage) else SP
    if decision.purpose == "chance":
        works = _words(effect, amount_text(amount)), ALLY
        return read_faces(purpose, sides, lambda face: works if face <= effect.chance else ("Nothing", DIM))
    earlier = rolling.rolled[1:] if effect.chance < PERCENTILE else rolling.rolled
    so_far, to_come = amount.flat + sum(earlier), amount.dice - len(earlier) - 1
    is_a_sum = all(pool.sign > 0 and pool.kept == pool.number for pool in amount.pools)
    if amount.dice > 1:
        purpose += f", die {len(earlier) + 1} of {amount.dice}"

    def meaning(face: int) -> tuple[str, str]:
        if to_come or (sides > MOST_BANDS and not is_a_sum):
            return f"{'Adds to' if is_a_sum else 'Part of'} {_words(effect, amount_text(amount))}", color
        if sides > MOST_BANDS:
            return _words(effect, f"(the roll {so_far:+})" if so_far else "(the roll)"), color
        return _words(effect, amount_of(amount, (*earlier, face))), color

    return read_faces(purpose, sides, meaning)
