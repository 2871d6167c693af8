"""Table mode: what a die of a grid fight is for, and what its faces mean."""

from components.effects import Effect
from components.flow import Decision
from game.ui.battle.shared.dice import Reading, read_faces
from game.ui.kit.palette import ALLY, DAMAGE, DIM, SP
from systems.core.amounts import amount_of, amount_text
from systems.effects.vocabulary import PERCENTILE
from systems.zobo.observation import GridObservation, Rolling

# A die with more faces than this has no room for a line about each.
MOST_BANDS = 8
_DEEDS = {
    "damage": "{n} {color}",
    "heal": "Heals {n} HP",
    "soothe": "Restores {n} SP",
    "drain": "Drains {n} SP",
    "push": "Pushes {n}",
    "pull": "Pulls {n}",
    "charge": "Charges {n}",
    "status": "{status}",
    "cleanse": "Ends harmful statuses",
    "dispel": "Ends helpful statuses",
    "summon": "Calls for help",
}
_GROUPS = {"allies": "its side", "others": "its allies", "foes": "its foes", "another": "another foe"}


def _deed(effect: Effect, amount: object) -> str:
    color, status = (effect.damage or "").title(), (effect.status or "").title()
    return _DEEDS[effect.do].format(n=amount, color=color, status=status)


def _purpose(picture: GridObservation, rolling: Rolling, roller: str) -> str:
    whom = _GROUPS.get(rolling.effect.on)
    if rolling.effect.on == "target" and rolling.target and rolling.target != roller:
        whom = picture.units[rolling.target].name
    return f"{rolling.label} on {whom}" if whom else rolling.label


def read_roll(picture: GridObservation, decision: Decision) -> Reading:
    rolling, sides = picture.rolling, decision.sides
    assert rolling
    effect, purpose = rolling.effect, _purpose(picture, rolling, decision.unit)
    amount, color = effect.amount, DAMAGE.get(effect.damage or "", SP)
    if decision.purpose == "chance":
        works = _deed(effect, amount_text(amount)), ALLY
        return read_faces(purpose, sides, lambda face: works if face <= effect.chance else ("Nothing", DIM))
    earlier = rolling.rolled[effect.chance < PERCENTILE :]
    so_far, to_come = amount.flat + sum(earlier), amount.dice - len(earlier) - 1
    is_a_sum = all(pool.sign > 0 and pool.kept == pool.number for pool in amount.pools)
    if amount.dice > 1:
        purpose += f", die {len(earlier) + 1} of {amount.dice}"

    def meaning(face: int) -> tuple[str, str]:
        if to_come or (sides > MOST_BANDS and not is_a_sum):
            return f"{'Adds to' if is_a_sum else 'Part of'} {_deed(effect, amount_text(amount))}", color
        if sides > MOST_BANDS:
            return _deed(effect, f"(the roll {so_far:+})" if so_far else "(the roll)"), color
        return _deed(effect, amount_of(amount, (*earlier, face))), color

    return read_faces(purpose, sides, meaning)
