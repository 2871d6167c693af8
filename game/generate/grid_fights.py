"""A fight on the grid: a generated room, and a party that can make use of it."""

import re
from itertools import count

from game.ai.chance import Chance, pick, some_of
from game.generate.rooms import draft_room
from game.generate.strength import Keys, foe_entries

# Each hero's way to move others or shape the ground, with those who stand in front first.
GIFTS = {
    "brannoc": "casting-glove",
    "tamsin": "duelling-cape",
    "marit": "tow-line",
    "quill": "book-satchel",
    "pell": "bandolier",
    "iko": "oil-flask",
}
# Every party has one of these, so that a room's hazards can be turned on its monsters.
_MOVERS = ("brannoc", "marit", "pell")
# The numbers of heroes and foes, by grade. `normal` has to play the hard ones, so they are small.
_SIZES = {
    1: ((3, 3), (3, 3), (4, 4)),
    2: ((3, 3), (3, 4), (4, 4)),
    3: ((3, 4), (3, 4), (4, 5)),
    4: ((3, 4),),
    5: ((3, 4),),
}
# Up to this grade, every attack is told.
ALL_TOLD = 2
# Up to this grade, a fight may be won by standing somewhere. Tougher foes would only make that drag.
_ZONE_GOALS = 3
# At this grade plain attacks are untold.
_DEADLY = 5
# The turns allowed, by grade, where a room sets none. Heroes who read the tells are seldom hit, so without
# a limit, stronger foes would make a fight longer and no harder.
_DEADLINES = {2: (12, "twelve"), 3: (10, "ten"), 4: (9, "nine"), 5: (7, "seven")}


def draft_grid_fight(seed: str, layout: int, grade: int, chance: Chance) -> Keys:
    heroes, foes = pick(_SIZES[grade], chance)
    rooms = (draft_room(f"{seed} {n}", (), foes, number=layout + n // 8) for n in count())
    room = next(room for room in rooms if grade <= _ZONE_GOALS or not _is_won_by_standing(room))
    if grade in _DEADLINES:
        room = _with_deadline(room, *_DEADLINES[grade])
    mover = pick(_MOVERS, chance)
    chosen = [mover, *some_of([name for name in GIFTS if name != mover], heroes - 1, chance)]
    party = [
        {"id": name, "side": "player", "from": name, "at": at, "gifts": [GIFTS[name]]}
        for name, at in zip((name for name in GIFTS if name in chosen), room.pop("at"), strict=False)
    ]
    others = [_with_tells(unit, grade) if unit["side"] == "enemy" else unit for unit in room["unit"]]
    return room | {"unit": party + others}


def _is_won_by_standing(room: Keys) -> bool:
    return any("inside" in win for win in room.get("win", ()))


def _with_deadline(room: Keys, turns: int, in_words: str) -> Keys:
    losses, goal = room.get("lose", []), room["objective"]
    if any("after_turn" in loss for loss in losses):
        return room
    room = room | {"lose": [*losses, {"text": f"Turn {turns} ends", "after_turn": turns, "cleared": False}]}
    if "turns" in goal:
        return room | {"text": f"{room['text']} All is lost after {in_words} turns."}
    return room | {"objective": f"In {in_words} turns, {goal[0].lower()}{goal[1:]}"}


def _with_tells(foe: Keys, grade: int) -> Keys:
    entry = foe_entries("zobo")[foe["from"]]
    weapon, wanted = entry.get("weapon", {}) | foe.get("weapon", {}), grade <= ALL_TOLD
    if weapon and (wanted or grade == _DEADLY) and weapon.get("tell", False) != wanted:
        words = re.sub(r"^An untold|^A told", "A told" if wanted else "An untold", weapon.get("text", ""))
        text = {"text": words} if words != weapon.get("text", "") else {}
        foe = foe | {"weapon": foe.get("weapon", {}) | {"tell": wanted} | text}
    own = foe.get("attacks", {})
    told = {
        key: own.get(key, {}) | {"tell": True}
        for key, attack in entry.get("attacks", {}).items()
        if wanted and attack.get("tell") is False
    }
    return foe | {"attacks": own | told} if told else foe
