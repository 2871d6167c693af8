"""Keys that a class takes from a scenario file, declared as `stacks: int = key(1, "How many", least=1)`."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct, field, structs

# As a default: the file must give the key.
REQUIRED: Any = ...
Ids = tuple[str, ...]
ById = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Key:
    default: Any = REQUIRED
    description: str = ""
    least: float | None = None
    most: float | None = None
    names: str = ""
    dice: bool = True
    words: tuple[str, ...] = ()
    # The field's name and annotation, which `keys_in` fills in.
    name: str = ""
    type: Any = None

    def __call__(self) -> Any:
        """A Key is its field's default factory, which is how a Struct keeps it."""
        if self.default is REQUIRED:
            raise TypeError(f"a key with no default was not given: {self.description}")
        return self.default


def key(
    default: Any = REQUIRED,
    description: str = "",
    *,
    least: float | None = None,
    most: float | None = None,
    names: str = "",
    dice: bool = True,
    words: tuple[str, ...] = (),
) -> Any:
    """For a field of type int, float, bool, str, Literal or Amount (a number or dice), or that `| None`.

    `names` says what a str must be the id of: "status", "unit", "zone", "tile", "counter", or "template" for
    an entry to spawn. With it, a field may also be `Ids` (a list) or `ById` (a table of whole numbers).
    An Amount takes only whole numbers with `dice=False`. It, or an id, may also be any of `words`.
    """
    return field(default_factory=Key(default, description, least, most, names, dice, words))


def keys_in(cls: type) -> dict[str, Key]:
    """The public annotated fields of a Struct or a plain class. One without `key` has no description."""
    declared = {each.name: each for each in structs.fields(cls)} if issubclass(cls, Struct) else {}
    found = {}
    for name, hint in get_type_hints(cls).items():
        if name.startswith("_") or ClassVar in (hint, get_origin(hint)):
            continue
        value: Any = declared.get(name) or getattr(cls, name, NODEFAULT)
        if not isinstance(spec := getattr(value, "default_factory", None), Key):
            default = getattr(value, "default", value)
            spec = Key(REQUIRED if default is NODEFAULT else default)
        found[name] = replace(spec, name=name, type=hint)
    return found
