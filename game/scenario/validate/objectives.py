"""The keys of a fight's goals and triggers, which are the same in every rule set."""

from typing import Annotated, Any, TypeVar

from pydantic import Field, create_model

from game.scenario.validate.conditions import condition_model
from game.scenario.validate.effects import EffectModel
from game.scenario.validate.fields import Id, Model, Name, Small, Text, about, keys_of
from game.scenario.validate.models import Header
from game.scenario.validate.validation import models_in
from systems.objectives.conditions import CONDITIONS

H = TypeVar("H", bound=Header)
MAX_GOALS, MAX_TRIGGERS = 10, 100
ONLY_IF = "It counts only while all of these hold"

# Of the rule sets that have no squares.
Condition: Any = condition_model(CONDITIONS)


class _Trigger(Model):
    @classmethod
    def why_unknown(cls, key: str) -> str | None:
        if key in ("when", "condition"):
            return "is not a key of a trigger; write its condition as in if = { after_turn = 3 }"
        if key in ("do", "effect"):
            return "is not a key of a trigger; write effects = [{ do = ... }]"
        condition: Any = next(models_in(keys_of(cls)["if"]))
        return (
            f"belongs in the trigger's condition; write if = {{ {key} = ... }}"
            if key in keys_of(condition)
            else None
        )


def with_objectives(header: type[H], condition: Any, effect: type[EffectModel]) -> type[H]:
    """A file's model with `win`, `lose`, `bonus` and `trigger`, in a rule set's conditions and effects."""

    def listed(model: Any, most: int, description: str) -> Any:
        return Annotated[list[model], Field(max_length=most)], about(description, default_factory=list)

    text = Name, about("What the player is told. By default, the condition in words", "")
    goal = create_model("Goal", __base__=condition, text=text)
    bonus = create_model("Bonus", __base__=goal, id=(Id, about("What the result calls it")))
    trigger = create_model(
        "Trigger",
        __base__=_Trigger,
        name=(Name | None, about("What the log calls it and its damage", None)),
        condition=(
            condition | None,
            about("It fires once all of these hold. With none, at once", None, alias="if"),
        ),
        every=(
            Small | None,
            about(
                "It fires as each Nth turn or round ends, if its condition holds, and not just once",
                None,
            ),
        ),
        say=(Text, about("A line shown to the player", "")),
        effects=listed(effect, 20, "What happens. They have no user, so each says whom or where it is for"),
    )
    return create_model(
        header.__name__,
        __base__=header,
        win=listed(
            goal, MAX_GOALS, "Any one of these wins the fight. With none, defeating every monster does"
        ),
        lose=listed(
            goal, MAX_GOALS, "Any one of these loses the fight, as does having no hero who can fight"
        ),
        bonus=listed(bonus, MAX_GOALS, "Extra goals, judged as the fight is won"),
        trigger=listed(trigger, MAX_TRIGGERS, "Things that happen when a condition comes to hold"),
    )
