"""The checks that the compilers of all rule sets make."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal

from components.effects import Conditions, Effect, Passive
from game.scenario.read.lines import Path
from game.scenario.validate.conditions import ConditionModel
from game.scenario.validate.effects import EffectModel
from game.scenario.validate.fields import Model, keys_of, marked_keys
from game.scenario.validate.models import PassiveModel
from game.scenario.validate.validation import Subject, dotted, show
from systems.core.keys import Key
from systems.core.orders import OrderRefused
from systems.core.text import shorten, suggest, titled
from systems.effects.resolver import audience
from systems.objectives.base import HOLDER

# The ids that a key may name, or None to allow any, and what to call one in a message.
Known = tuple[Collection[str] | None, str]
# What has an effect. Only a unit is its user.
Owner = Literal["unit", "tile", "trigger"]
_WAYS_OUT = {"zone": "; add one under a [zone.ID] line, with `at` and `size`"}


class Checker:
    def __init__(self, subject: Subject, can_name: Callable[[str], bool], **known: Known) -> None:
        """`known` goes by a key's `names`. Ids of other kinds are left for `check_references`."""
        self.subject, self._can_name, self._known = subject, can_name, known

    def flag(self, path: Path, problem: str) -> None:
        self.subject.flag(path, f"{dotted(path)} {problem}".lstrip())

    def check_name(
        self, path: Path, name: str | None, known: Collection[str] | None, noun: str, way_out: str = ""
    ) -> None:
        """`way_out` ends the message if no id can be suggested."""
        if name is not None and known is not None and name not in known:
            self.flag(path, f"{show(name)} is not {noun}{suggest(name, known) or way_out}")

    def check_id(self, path: Path, name: str) -> None:
        if not self._can_name(name):
            better = name.replace(" ", "-") if " " in name else f"the-{name}"
            self.flag(path, f"{show(name)} would be misread in an order; did you mean '{better}'?")

    def trigger(self, path: Path, key: str, written: PassiveModel, effects: tuple[Effect, ...]) -> Passive:
        """What every rule set's passives have."""
        if bool(effects) != bool(written.when) and self.subject.whole:
            self.flag(path, "needs both `when` and `effects`, or neither")
        return Passive(
            key=f"{dotted(path)}/{key}",
            name=titled(written.name, key),
            text=written.text,
            when=written.when,
            every=written.every,
            once=written.once,
            below=written.below,
            effects=effects,
            conditions=self.only_if(path, getattr(written, "condition", None)),
        )

    def conditions(self, path: Path, written: ConditionModel | None, has_holder: bool = True) -> Conditions:
        if written is None:
            return ()
        for inner, keys, table in written.written():
            self.check_names((*path, *inner), keys, table, barred=() if has_holder else (HOLDER,))
        return written.compile_conditions()

    def only_if(self, path: Path, written: ConditionModel | None) -> Conditions:
        """The `if` of a passive or an ability."""
        found = self.conditions((*path, "if"), written)
        self.subject.watched += found
        return found

    def effect(self, path: Path, written: EffectModel, owner: Owner = "unit") -> Effect:
        self.check_names(path, marked_keys(type(written)), written)
        effect = written.compile_effect()
        if effect.needs_one_of and sum(bool(getattr(effect, key)) for key in effect.needs_one_of) != 1:
            self.flag(path, f"needs either {' or '.join(f'`{key}`' for key in effect.needs_one_of)}")
        if (
            owner != "unit"
            and self.subject.whole
            and (problem := _without_user(effect, owner, "zone" in keys_of(type(written))))
        ):
            self.flag(path, f"has no user in a {owner}, so {problem}")
        return effect

    def effects(
        self, path: Path, written: Sequence[EffectModel], owner: Owner = "unit"
    ) -> tuple[Effect, ...]:
        return tuple(
            self.effect((*path, "effects", index), effect, owner) for index, effect in enumerate(written)
        )

    def check_names(
        self, path: Path, keys: Mapping[str, Key], written: Model, barred: Collection[str] = ()
    ) -> None:
        """Check each key that names something. `barred` is those of a key's `words` that are not ids here."""
        for name, key in keys.items():
            if not (key.names and (value := getattr(written, name))):
                continue
            places = enumerate(value) if isinstance(value, list) else zip(value, value, strict=True)
            for where, each in [((), value)] if isinstance(value, str) else [((n,), v) for n, v in places]:
                if each not in key.words or each in barred:
                    self.refer((*path, name, *where), key.names, each)

    def refer(self, path: Path, kind: str, name: str) -> None:
        if kind in self._known:
            self.check_name(path, name, *self._known[kind])
        else:
            self.subject.references.append((path, kind, name))


def _without_user(effect: Effect, owner: Owner, has_zones: bool) -> str | None:
    """What is wrong with an effect that no unit uses."""
    named, zone, radius = audience(effect)
    if effect.needs_user:
        return f"it cannot be {effect.do}"
    if effect.on in ("allies", "others", "foes", "another"):
        return f"it cannot be on {effect.on}; use heroes, monsters or everyone"
    if owner == "tile":
        return None
    is_only_for_user = isinstance(type(effect).on, str)
    needs_nobody = (
        effect.reaches_fallen and effect.on == "self" and (is_only_for_user or "on" in effect.own_keys())
    )
    if effect.on in ("self", "target") and not (named or zone or needs_nobody):
        ways = ["`units`", *(["a `zone`"] if has_zones else [])]
        ways += [] if is_only_for_user else ['on = "heroes", "monsters" or "everyone"']
        return f"it must say whom it is for, with {', or '.join(ways)}"
    if radius is not None:
        return "it has no centre for a radius; use a zone"
    return effect.lacks_without_user()


def check_references(subject: Subject, known: Mapping[str, Known]) -> None:
    """Check the ids that waited for the whole fight, if they are of a kind in `known`."""
    for path, names, value in subject.references:
        if names in known:
            Checker(subject, bool).check_name(path, value, *known[names], _WAYS_OUT.get(names, ""))


def check_lines(
    subject: Subject, key: str, lines: Sequence[str] | None, read: Callable[[str], object]
) -> None:
    """`read` raises OrderRefused for a line of orders that can never be given."""
    for index, line in enumerate(lines or ()):
        try:
            read(line)
        except OrderRefused as refusal:
            subject.flag((key, index), f"the order '{shorten(line)}' is refused: {refusal}")
