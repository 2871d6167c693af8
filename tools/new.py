"""`fivefold new`"""

import sys
from argparse import Namespace
from importlib.resources.abc import Traversable
from pathlib import Path

import tomlkit

import assets
from game.demos.talk import shipped_talks
from game.edit.tiled.importing import import_map
from game.errors import refuse
from game.load.shipped import all_files, between_files
from game.platform.files import create
from game.platform.shell import fivefold_command, mod_flags
from game.scenario.art.backgrounds import SUFFIXES
from game.scenario.read.foreign import is_tiled_map, why_unread
from game.ui.screens.picker.own_fights import remember
from systems.core.text import closest, shorten
from tools.conventions import OK, RULES_BY_TITLE
from tools.outputs import scenario_path


def run(options: Namespace) -> int:
    mods: list[str] = vars(options).get("mod", [])
    if mods and _has_no_mods(options.rules.strip()):
        raise refuse("--mod", "it goes with a rule set or a shipped fight, whose copy then asks for the mod")
    if is_tiled_map(Path(options.rules.strip())):
        return _new_from_map(Path(options.rules.strip()), scenario_path(options.file))
    if reason := why_unread(options.rules):
        raise refuse(shorten(options.rules, 300), f"this {reason}")
    if (name := options.rules.strip().lower()) == "mod":
        return _new_mod(Path(options.file))
    source, path = _source(name), scenario_path(options.file)
    create(path, _asking_for(mods, source.read_bytes()) if mods else source.read_bytes())
    remember(path)
    print(f"{path}: written. To play it: {fivefold_command('play', str(path), *mod_flags(mods))}")
    return OK


def _has_no_mods(source: str) -> bool:
    return is_tiled_map(Path(source)) or source.lower() in ("mod", *shipped_talks(), *between_files())


def _asking_for(files: list[str], fight: bytes) -> bytes:
    if "mods" not in (document := tomlkit.parse(fight)):
        document = tomlkit.parse(b"mods = []\n" + fight)
    document["mods"] = [*dict.fromkeys((*document.unwrap()["mods"], *(Path(file).stem for file in files)))]
    return tomlkit.dumps(document).encode()


def _new_from_map(source: Path, path: Path) -> int:
    made = import_map(source, path)
    remember(path)
    for note in (*made.notes, *made.problems):
        print(f"{source if note in made.notes else path}: {note}", file=sys.stderr)
    if made.warning:
        print(f"Warning: {made.warning}.", file=sys.stderr)
    art = f", with its art in {made.picture}" if made.picture else ""
    aim, command = ("finish", "edit") if made.problems else ("play", "play")
    print(f"{path}: written{art}. To {aim} it: {fivefold_command(command, str(path))}")
    return OK


def _new_mod(path: Path) -> int:
    if path.suffix != ".py" or path.name.startswith(("_", ".")):
        raise refuse(str(path), "a mod is Python; give it a name such as my_mod.py")
    create(path, assets.asset("starters", "mod.py").read_bytes())
    trial = fivefold_command("new", "zobo", "fight.toml", "--mod", str(path))
    print(f'{path}: written. Put mods = ["{path.stem}"] at the top of a fight, or start one: {trial}')
    return OK


def _source(name: str) -> Traversable:
    starters = {
        rules: assets.asset("starters", f"{rules}.toml") for rules in assets.names("starters", ".toml")
    }
    shipped = all_files() | shipped_talks() | between_files()
    if found := starters.get(RULES_BY_TITLE.get(name, name)) or shipped.get(name):
        return found
    if name.endswith(SUFFIXES):
        raise refuse(shorten(name), 'this is a picture; put it under a fight with background = "NAME"')
    close = closest(name, [*starters, *shipped])
    listed = f"use {', '.join(starters)}, or a name from `{fivefold_command('list')}`"
    hint = f"did you mean '{close}'?" if close else listed
    raise refuse(shorten(name), f"not a rule set, or a shipped fight or demo; {hint}")
