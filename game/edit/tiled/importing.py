"""From a Tiled map to a fight and a picture of its art."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from game.edit.revision import Revision
from game.edit.tiled.converting import Conversion, listed
from game.edit.tiled.files import Files, naming_damage
from game.edit.tiled.picture import as_png, draw
from game.edit.tiled.properties import as_keys
from game.edit.tiled.reading import read_map
from game.edit.writing import as_item
from game.errors import refuse
from game.platform.files import create, file_stem, scenario_bytes, unused_path
from game.registry import rule_format
from game.scenario.art import backgrounds
from game.scenario.validate.fields import keys_of
from game.scenario.validate.models import FORMAT
from systems.core.text import capitalized
from systems.zobo.terrain import FLOOR_TILE

MOST_NOTES = 30
# The map itself decides these. A mod is code, which a map does not get to ask for.
_NOT_PROPERTIES = ("format", "rules", "mods", "map", "entrance", "placement", "zone", backgrounds.KEY)


class Imported(NamedTuple):
    path: Path
    picture: Path | None
    # What could not be used.
    notes: list[str]
    # What must be mended before it can be played.
    problems: list[str]
    # Said before all else, since the fight would look right and play wrong.
    warning: str = ""


def import_map(source: Path, target: Path) -> Imported:
    """Writes a new fight, and its picture beside it, or else nothing. Raises ScenarioError."""
    if not os.path.isfile(source):  # noqa: PTH113 (never raises)
        raise refuse(str(source), "no such file")
    if os.path.lexists(target) or not os.path.isdir(target.parent):  # noqa: PTH112
        # For its refusal, before any work.
        create(target, b"")
    files = Files(source)
    board, folders = read_map(files), (source.absolute().parent, target.absolute().parent)
    with naming_damage(source, "the map"):
        known = [key for key in keys_of(rule_format("zobo").header) if not key.startswith(_NOT_PROPERTIES)]
        own, unused = as_keys(board.properties, known, folders)
        header = {"format": FORMAT, "rules": "zobo", "title": _title(source)} | own
        blank = Revision(_encodable(tomlkit.dumps(header)), target.stem, target)
        made = Conversion(board, blank, folders)
        art = draw(board, files, made.standing)
        picture = unused_path(target.with_name(f"{file_stem(target.stem)}.png")) if art else None
        header |= {backgrounds.KEY: picture.name} if picture else {}
        data = scenario_bytes(target, _text(header, made, board.size))
    fight = Revision(data.decode(), target.stem, target)
    notes = [f"the map has properties that are not a fight's keys: {listed(unused)}"] if unused else []
    notes += made.notes
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"and {len(notes) - MOST_NOTES:,} more"]
    if art and picture:
        create(picture, as_png(art))
    try:
        problems = [each.message for each in fight.checked().mistakes[:MOST_NOTES]]
        create(target, data)
    except BaseException:
        if picture:
            picture.unlink(missing_ok=True)
        raise
    return Imported(target, picture, notes, problems, made.warning)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _title(source: Path) -> str:
    words = " ".join(re.findall(r"[^\W_]+(?:['’][^\W_]+)?", source.stem))[:60] or "My fight"
    return capitalized(words)


def _text(header: dict[str, Any], made: Conversion, size: tuple[int, int]) -> str:
    floor = made.signs.get(FLOOR_TILE, ".")
    rows = (
        "".join(made.signs.get(made.ground.get((x, y), ""), floor) for x in range(size[0])) + "\n"
        for y in range(size[1])
    )
    file = tomlkit.document()
    file.add(tomlkit.comment("Made from a Tiled map. Every key is in docs/reference/keys.md."))
    for key, value in header.items():
        file[key] = _inline(value)
    if made.entrance:
        file["entrance"] = list(made.entrance)
    if made.placement:
        file["placement"] = _inline(made.placement).multiline(len(made.placement) > 2)
    file.add(tomlkit.nl())
    used = {FLOOR_TILE, *made.ground.values()}
    file.add(tomlkit.comment("   ".join(f"{sign} {key}" for key, sign in made.signs.items() if key in used)))
    file["map"] = as_item("".join(rows))
    # Joined as text, since a document takes longer to add to the longer it is.
    zones = [
        f"[zone.{tomlkit.key(key).as_string()}]\n"
        + "".join(f"{name} = {value}\n" for name, value in zone.items())
        for key, zone in made.zones.items()
    ]
    units = [{key: _inline(value) for key, value in unit.items()} for unit in made.units.values()]
    return "\n".join([tomlkit.dumps(file), *zones, *(tomlkit.dumps({"unit": [unit]}) for unit in units)])


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value
