"""A talk's file: demos with their knobs and captions, title cards, and the speaker's notes."""

import json
import os
import re
from collections.abc import Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field

import assets
from game.errors import Mistake, ScenarioError, refuse
from game.load.shipped import all_files, between_files
from game.platform.files import user_folder
from game.platform.reading import MAX_BYTES, decode, read_bytes
from game.scenario.read.access import OutsideError, named_path, neighbours, permitted_path
from game.scenario.read.lines import Path as Keys
from game.scenario.read.source import Origin, Source, Table, read_table, tabulate
from game.scenario.validate.fields import Folded, Keyword, Model, Name, Positive, Small, Text, about
from game.scenario.validate.validation import Report, Subject, refuse_newer, show_path
from systems.core.text import fold, suggest

FORMAT, MOST_PARTS, MOST_NOTES = 1, 200, 2000
# In the user's folder: the demos that were ticked before there were talks, as a JSON list.
PLAYLIST = "playlist.json"
TALKS_FOLDER = "talks"
_TALK = re.compile(r"^[ \t\"']*kind\W+talk\b|^[ \t]*\[\[\s*part\s*\]\]", re.IGNORECASE | re.MULTILINE)
_UNIT = re.compile(r"^[ \t]*\[\[?\s*unit", re.IGNORECASE | re.MULTILINE)
_OF_A_DEMO, _OF_A_CARD = ("set", "against", "outcomes", "from", "to"), ("title", "text")


def _printable(notes: str) -> str:
    return "\n".join("".join(filter(str.isprintable, " ".join(line.split()))) for line in notes.split("\n"))


class Part(Model):
    demo: Annotated[str, Field(max_length=1000)] = about("A shipped demo's name, or a file", "")
    set: dict[str, Any] = about("The values of its knobs, by field", default_factory=dict)
    against: dict[str, Any] = about("Other values, to show beside those", default_factory=dict)
    outcomes: Keyword = about("A knob, to show how it ends at every value in place of the captions", "")
    first: Small = about("The first caption to show", 1, alias="from")
    last: Small | None = about("The last caption to show", None, alias="to")
    title: Name = about("A title card's heading", "")
    text: Text = about("The words beneath it", "")
    notes: Annotated[str, Field(max_length=MOST_NOTES), AfterValidator(_printable)] = about(
        "For the speaker", ""
    )

    misplaced = {  # noqa: RUF012 (Model declares it a ClassVar)
        "compare": "is called against: write against = { FIELD = VALUE }",
        "knobs": "is called set: write set = { FIELD = VALUE }",
        "captions": "is written as two keys, such as from = 2 and to = 4",
        **dict.fromkeys(("auto", "loop"), "belongs at the top of the file, above the first [[part]]"),
    }


class TalkModel(Model):
    format: Positive = about("The version of the file format. A newer one is refused", FORMAT)
    kind: Annotated[Literal["talk"], Folded] = about("What tells it from a fight", "talk")
    title: Name = about("Its name. By default, the file's", "")
    text: Text = about("A description", "")
    auto: bool = about("It moves on by itself", False)
    loop: bool = about("It starts again at the end", False)
    part: Annotated[list[Any], Field(max_length=MOST_PARTS)] = about("In order", default_factory=list)

    @classmethod
    def how_to_write(cls, key: str, value: Any) -> str | None:
        return "start each with a [[part]] line, in double brackets" if key == "part" else None


class Talk(NamedTuple):
    """Its keys have been checked, but not its demos."""

    title: str
    header: TalkModel
    parts: Sequence[Part]
    table: Table
    # None for a shipped one, or one that was never written.
    file: Path | None = None
    # Whether its demos' files are the user's own choice, and so may be anywhere.
    is_trusted: bool = False

    @property
    def source(self) -> str | Path | None:
        """What opens it again: its file or its shipped name. None if it was never written."""
        written = self.table.origin.source
        return self.file or (written.name if written.text else None)

    def mistake(self, number: int, keys: Keys, problem: str) -> Mistake:
        return self.table.locate(("part", number, *keys)).mistake(f"part {number + 1}: {problem}")

    def source_of(self, number: int) -> str | Path:
        """A part's demo: a shipped name, or a file that it may read. Raises ScenarioError."""
        written, folder = self.parts[number].demo, self.file.parent if self.file else user_folder()
        if fold(written) in all_files() | between_files():
            return fold(written)
        origin = self.table.locate(("part", number, "demo"))
        subject = f"part {number + 1}: {show_path(written)}"
        try:
            path = named_path(folder, written) if self.is_trusted else permitted_path(folder, written)
        except OutsideError as error:
            raise ScenarioError([error.mistake(origin, subject)]) from None
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            hint = suggest(path.name, [*all_files(), *between_files(), *neighbours(folder, path, (".toml",))])
            raise ScenarioError([origin.mistake(f"{subject} is not a shipped demo or a file{hint}")])
        return path


def shipped_talks() -> dict[str, Traversable]:
    return {name: assets.asset("talks", f"{name}.toml") for name in assets.names("talks", ".toml")}


def is_talk(source: str | os.PathLike[str]) -> bool:
    """Whether a file or a name is meant as a talk, even if it is not valid TOML."""
    path = Path(source)
    if not os.path.isfile(path):  # noqa: PTH113
        return fold(os.fspath(source)) in shipped_talks()
    try:
        text = decode(read_bytes(path, "", MAX_BYTES), "")
    except ScenarioError:
        return False
    return path.name == PLAYLIST or bool(_TALK.search(text) and not _UNIT.search(text))


def load_talk(source: str | os.PathLike[str]) -> Talk:
    """A file, a playlist or a shipped name. Raises ScenarioError."""
    written, path = os.fspath(source), Path(source)
    if not os.path.isfile(path) and (name := fold(written)) in shipped_talks():  # noqa: PTH113
        return checked_talk(read_table(shipped_talks()[name], name), None)
    if path.name == PLAYLIST:
        is_own = os.path.realpath(path.parent) == os.path.realpath(user_folder())
        talk = talk_of("Playlist", _playlist(path), written)
        return talk._replace(file=path.absolute(), is_trusted=is_own)
    return checked_talk(read_table(path, written), path.absolute())


def _playlist(path: Path) -> list[str]:
    try:
        names = json.loads(decode(read_bytes(path, str(path), MAX_BYTES), str(path)))
    except (ValueError, RecursionError):
        names = None
    if not isinstance(names, list):
        raise refuse(str(path), "a playlist is a JSON list of demos' names, and this is not one")
    return list(dict.fromkeys(name for name in names if isinstance(name, str) and name.strip()))


def talk_of(title: str, demos: Sequence[str | Path], name: str = "") -> Talk:
    """Demos that the user has chosen, each shown whole."""
    table = tabulate({"part": [{"demo": str(demo)} for demo in demos]}, Origin(Source(name or title), ()))
    return Talk(
        title, TalkModel(), [Part.model_construct(demo=str(each)) for each in demos], table, None, True
    )


def checked_talk(table: Table, file: Path | None) -> Talk:
    """Raises ScenarioError."""
    refuse_newer(table, FORMAT)
    report = Report()
    header = Subject(report, table).validate(TalkModel)
    parts = [_part(report, table, number) for number in range(len(header.part) if header else 0)]
    if header is None or report.mistakes:
        raise ScenarioError(report.mistakes)
    stem = Path(table.origin.source.name).stem.encode(errors="replace").decode()
    return Talk(header.title or stem, header, [part for part in parts if part], table, file)


def _part(report: Report, table: Table, number: int) -> Part | None:
    written, label = table["part"][number], f"part {number + 1}"
    if not isinstance(written, Table):
        Subject(report, table, label).flag(("part",), 'write it as a [[part]] line, and demo = "NAME" below')
        return None
    subject = Subject(report, written, label)
    part = subject.validate(Part)
    if part is None or not subject.whole:
        return None
    if not (part.demo.strip() or part.title):
        subject.flag((), "give it a demo to show, or a title to make it a title card")
        return None
    for key in written.keys() & (_OF_A_CARD if part.demo else _OF_A_DEMO):
        other = (
            "a title card, which needs a [[part]] of its own" if part.demo else "a demo, and this has none"
        )
        subject.flag((key,), f"{key} belongs to {other}")
    for key in written.keys() & ("against", "from", "to") if part.outcomes else ():
        subject.flag((key,), f"outcomes is one table, so it takes no {key}; give that a [[part]] of its own")
    if part.last and part.last < part.first:
        subject.flag(("to",), f"to is {part.last}, which comes before from, {part.first}")
    return part
