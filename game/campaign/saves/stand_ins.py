"""Keeps a save usable after a later release has dropped one of its pictures."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import assets
from game.campaign.model import state
from game.campaign.model.campaign import STOPS, THINGS
from game.scenario.art.figures import STAND_INS
from game.scenario.art.pictures import KEY as PICTURES
from game.scenario.zobo.tiles import look_names

# By the key that names a picture: its folder, and what is drawn in its place. None leaves it to the default.
_Wanted = Mapping[str, tuple[str, str | None]]
_HERO, _FOE = ("figures", STAND_INS["player"]), ("figures", STAND_INS["enemy"])
_PLACE = ("vignettes", "stair")
_SCENERY = {"stage": ("stages", None), "theme": ("themes", None)}
_TILE = {"figure": ("tiles", None)}
_BY_TABLE: Mapping[str, _Wanted] = {
    **{kind: {"picture": ("things", None), "figure": _HERO} for kind in THINGS},
    **{kind: {"picture": _PLACE, "figure": _FOE, **_SCENERY} for kind in STOPS},
    "toll": {"sources": _FOE, "figure": _HERO},
    "tile": _TILE,
    "act": {"backdrop": ("backdrops", None)},
}


@cache
def _drawn(folder: str) -> frozenset[str]:
    if folder == "tiles":
        return _drawn("figures").union(look_names())
    return frozenset(assets.names(folder, "" if folder == "themes" else ".svg"))


def _or_stand_in(name: Any, folder: str, stand_in: str | None) -> Any:
    if isinstance(name, list):
        return [_or_stand_in(each, folder, stand_in) for each in name]
    return stand_in if isinstance(name, str) and name.strip().lower() not in _drawn(folder) else name


def _replace_missing(value: Any, wanted: _Wanted) -> None:
    if isinstance(value, list):
        for item in value:
            _replace_missing(item, wanted)
    # A fight that carries pictures of its own is left alone.
    elif isinstance(value, dict) and PICTURES not in value:
        for key, item in list(value.items()):
            if key in wanted and isinstance(item, str | list):
                value[key] = _or_stand_in(item, *wanted[key])
                if value[key] is None:
                    del value[key]
            else:
                _replace_missing(item, _TILE if key == "tile" else wanted)


def put_in_stand_ins(document: dict[str, Any], run: state.Run) -> None:
    for key, value in document.items():
        _replace_missing(value, _BY_TABLE.get(key, {"figure": _HERO}))
    if "figures" in document:
        document["figures"] = _or_stand_in(document["figures"], *_HERO)
    for hero in run.heroes:
        hero.figure = _or_stand_in(hero.figure, *_HERO)
    for step in run.steps:
        if isinstance(step, state.Fighting):
            units = step.scenario.get("unit")
            _replace_missing(
                units[: len(step.chosen)] if isinstance(units, list) else None, {"figure": _HERO}
            )
            _replace_missing(step.scenario, _BY_TABLE["fight"])
        elif isinstance(step, state.Revival) and step.source:
            step.source = _or_stand_in(step.source, *_FOE)
        elif isinstance(step, state.Told):
            step.picture = _or_stand_in(step.picture, *_PLACE)
            for note in step.notes:
                note.icon = _or_stand_in(note.icon, "icons", "star")
