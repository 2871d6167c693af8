"""The checks that the compilers of all rule sets make."""

from collections.abc import Callable, Collection, Sequence

from components.effects import Effect, Passive
from game.scenario.read.lines import Path
from game.scenario.validate.fields import Model, titled
from game.scenario.validate.models import PassiveModel
from game.scenario.validate.validation import Subject, dotted, show
from systems.core.orders import OrderRefused, shorten, suggest


class Checker:
    def __init__(self, subject: Subject, can_name: Callable[[str], bool]) -> None:
        self.subject, self._can_name = subject, can_name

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

    def check_needed(self, path: Path, effect: Model, verb: str, *keys: str | None) -> None:
        for key in filter(None, keys):
            if key not in effect.model_fields_set and self.subject.whole:
                self.flag((*path, key), f"is missing; a {verb} effect needs it")


def check_lines(
    subject: Subject, key: str, lines: Sequence[str] | None, read: Callable[[str], object]
) -> None:
    """`read` raises OrderRefused for a line of orders that can never be given."""
    for index, line in enumerate(lines or ()):
        try:
            read(line)
        except OrderRefused as refusal:
            subject.flag((key, index), f"the order '{shorten(line)}' is refused: {refusal}")
