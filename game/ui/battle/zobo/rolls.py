"""Table mode: what a die of a grid fight is for, and what its faces mean."""

from components.effects import Effect
from components.flow import Decision
from game.ui.battle.shared.dice import Reading, read_faces
from game.ui.kit.palette import ALLY, DAMAGE, DIM, SP
from systems.core.amounts import amount_of, amount_text
from systems.effects.base import AmountEffect
from systems.effects.resolver import PERCENTILE
from systems.zobo.effects import ColorDamage
from systems.zobo.observation import GridObservation, Rolling

# A die with more faces than this has no room for a line about each.
MOST_BANDS = 8
_GROUPS = {"allies": "its side", "others": "its allies", "foes": "its foes", "another": "another foe"}


def _words(effect: Effect, amount: object) -> str:
    text = effect.describe_amount(amount) if isinstance(effect, AmountEffect) else effect.describe()
    return text[:1].upper() + text[1:]


def _purpose(picture: GridObservation, rolling: Rolling, roller: str) -> str:
    whom = _GROUPS.get(rolling.effect.on)
    if rolling.effect.on == "target" and rolling.target and rolling.target != roller:
        whom = picture.units[rolling.target].name
    return f"{rolling.label} on {whom}" if whom else rolling.label


def read_roll(picture: GridObservation, decision: Decision) -> Reading:
    rolling, sides = picture.rolling, decision.sides
    assert rolling
    effect, purpose = rolling.effect, _purpose(picture, rolling, decision.unit)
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
