"""The checks that the compilers of all rule sets make."""

from collections.abc import Callable, Collection, Mapping, Sequence

from components.effects import Effect, Passive
from game.scenario.read.lines import Path
from game.scenario.validate.effects import EffectModel
from game.scenario.validate.fields import Model, titled
from game.scenario.validate.models import PassiveModel
from game.scenario.validate.validation import Subject, dotted, show
from systems.core.keys import Key
from systems.core.orders import OrderRefused, shorten, suggest

# The ids that a key may name, or None to allow any, and what to call one in a message.
Known = tuple[Collection[str] | None, str]


class Checker:
    def __init__(self, subject: Subject, can_name: Callable[[str], bool], **known: Known) -> None:
        """`known` goes by a key's `names`. Ids of other kinds are left for `check_references`."""
        self.subject, self._can_name, self._known = subject, can_name, known

    def flag(self, path: Path, problem: str) -> None:
        self.subject.flag(path, f"{dotted(path)} {problem}".lstrip())

    def check_name(self, path: Path, name: str | None, known: Collection[str] | None, noun: str) -> None:
        if name is not None and known is not None and name not in known:
            self.flag(path, f"{show(name)} is not {noun}{suggest(name, known)}")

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
        )

    def effect(self, path: Path, written: EffectModel) -> Effect:
        self.check_names(path, written.effect_keys, written)
        return written.compile_effect()

    def effects(self, path: Path, written: Sequence[EffectModel]) -> tuple[Effect, ...]:
        return tuple(self.effect((*path, "effects", index), effect) for index, effect in enumerate(written))

    def check_names(self, path: Path, keys: Mapping[str, Key], written: Model) -> None:
        """Check each key that names something."""
        for name, key in keys.items():
            if key.names and (value := getattr(written, name)):
                if key.names in self._known:
                    self.check_name((*path, name), value, *self._known[key.names])
                else:
                    self.subject.references.append(((*path, name), key.names, value))


def check_references(subject: Subject, known: Mapping[str, Known]) -> None:
    """Check the ids that waited for the whole fight, if they are of a kind in `known`."""
    for path, names, value in subject.references:
        if names in known:
            Checker(subject, bool).check_name(path, value, *known[names])


def check_lines(
    subject: Subject, key: str, lines: Sequence[str] | None, read: Callable[[str], object]
) -> None:
    """`read` raises OrderRefused for a line of orders that can never be given."""
    for index, line in enumerate(lines or ()):
        try:
            read(line)
        except OrderRefused as refusal:
            subject.flag((key, index), f"the order '{shorten(line)}' is refused: {refusal}")
