"""The class that every effect is a subclass of, whether it is shipped or a mod's."""

import re
from collections.abc import Container
from functools import lru_cache
from inspect import cleandoc
from typing import Any, ClassVar

from msgspec.structs import force_setattr

from components import effects
from components.effects import Amount
from systems.core.amounts import amount_text, dice_mean
from systems.core.dice_notation import read_dice, whole_number
from systems.core.keys import REQUIRED, Key, key, keys_in

# In HP: the worth of an effect that states none and has no amount.
_GUESSED_WORTH = 3.0


class Effect(effects.Effect, frozen=True):
    """Something that an ability or a passive does. A subclass's docstring describes it to designers.

        class Poison(Effect):
            "Adds stacks of poison."

            stacks: int = key(1, "How many stacks", least=1, most=9)

            def apply(self, world, cast): ...

    Its annotated fields are its keys in a file, beside `on` and `chance`, which every effect has. Declare
    `amount: Amount` to take a number or dice: `apply` finds it, rolled, in `cast.amount`.

    Optional class attributes:
    - `do`: its name in a file. By default the class's name in kebab case.
    - `on = "self"`: it is always for its user.
    - `reaches_fallen = True`: it also applies to units that are down or not on the field.
    - `needs_user = True`: a tile or a trigger cannot have it.
    - `needs_one_of = ("zone", "tile")`: a file must give exactly one of these keys.
    - `changes_hp = False`: it never harms or heals, which saves forecasts some work.
    - `sentence = "poison {whom} for {stacks:stack}[, starting at {power}]"`: how the editor reads it. A word
      after a colon is counted, and a part in brackets is left out unless its keys are set. Of several
      sentences, the first whose keys are all set is used. By default the editor uses `describe`.
    """

    sentence: ClassVar[str | tuple[str, ...]] = ""

    def __init_subclass__(cls) -> None:
        if "do" not in vars(cls):
            cls.do = re.sub(r"(?<=[a-z\d])(?=[A-Z])|_", "-", cls.__name__.strip("_")).lower()

    def __post_init__(self) -> None:
        """Code may give an amount as a file does: `Damage(3)` or `Damage("1d6")`."""
        if type(self.amount) is not Amount:
            number = whole_number(self.amount)
            if (amount := read_dice(self.amount) if number is None else Amount(number)) is None:
                raise ValueError(
                    f"the amount of {self.do} must be a whole number or dice, not {self.amount!r}"
                )
            force_setattr(self, "amount", amount)

    @classmethod
    def description(cls) -> str:
        return " ".join(cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())

    @classmethod
    @lru_cache(maxsize=1024)
    def own_keys(cls) -> dict[str, Key]:
        """The keys that it declares, without those that every effect has."""
        common = keys_in(Effect)
        found = {name: each for name, each in keys_in(cls).items() if each != common.get(name)}
        for name, each in found.items():
            if (name == "amount") != (each.type is Amount):
                raise TypeError(
                    f"{cls.__name__}.{name}: an effect rolls one key, so write `amount: Amount` and read"
                    " `cast.amount`, or give this key another name or type"
                )
        return found

    @property
    def average(self) -> float:
        """The mean of its amount."""
        return self.amount.flat + dice_mean(self.amount)

    def describe(self) -> str:
        """A few words for menus and sheets. The screen adds its chance and whom it is for."""
        values: dict[str, Any] = {name: getattr(self, name) for name in self.own_keys() if name != "on"}
        title = self.do.replace("-", " ").title()
        if amount := values.pop("amount", None):
            title += f" {amount_text(amount)}"
        details = ", ".join(
            name.replace("_", " ") + ("" if value is True else f" {value}")
            for name, value in values.items()
            if value is not None and value is not False and value not in ("", ())
        )
        return f"{title} ({details})" if details else title

    def worth(self) -> float:
        """For the AI: about how much HP it is worth to its recipient. Negative if it harms.

        By default it is taken to help its user's side, and to harm a target.
        """
        size = self.average or _GUESSED_WORTH
        return size if self.on in ("self", "allies", "others") else -size


class AmountEffect(Effect, frozen=True):
    """An effect that is said by one phrase, and whose worth grows with its amount."""

    changes_hp = False
    # With {} for the amount.
    phrase: ClassVar[str]
    worth_per_point: ClassVar[float]

    amount: Amount = key(REQUIRED, "How much: a whole number, or dice as in 2d6+3")

    def describe(self) -> str:
        return self.describe_amount(amount_text(self.amount))

    def describe_amount(self, amount: object) -> str:
        return self.phrase.format(amount)

    def worth(self) -> float:
        return self.average * self.worth_per_point

    def is_hostile(self, harmful_statuses: Container[str]) -> bool:
        return self.worth_per_point < 0
