"""The data of a grid fight: terrain, positions, gear and queued orders."""

from typing import Any, Literal

from msgspec import Struct

from components.effects import Conditions, Effect, Gate, Passive, Ratio

Square = tuple[int, int]
Size = tuple[int, int]
Direction = Literal["up", "down", "left", "right"]
Color = Literal["red", "white", "black", "pale"]
Madness = Literal["frenzy", "despair", "flight", "ruin"]
Tier = Literal["overdrive", "finisher"]

COLORS: tuple[Color, ...] = ("red", "white", "black", "pale")
# The kinds of ground, which are all that walking and aiming know of a tile.
FLOOR, STRUCTURE, DEBRIS, ESCAPE = ".", "#", "%", "E"
# Blocks walking; the same, and breakable; open, and breakable.
GAP, FENCE, SCRUB = "~", "=", ","
WALKABLE, GAPS, BREAKABLE = FLOOR + ESCAPE + SCRUB, GAP + FENCE, DEBRIS + FENCE + SCRUB


class Reach(Struct, frozen=True, cache_hash=True):
    """Which squares an attack covers, and whom it takes there."""

    shape: str = "line"
    range: int = 1
    # For any shape but a line: (squares ahead, squares to the right), where 0 spans the body.
    offsets: tuple[tuple[int, int], ...] = ()
    targets: int | None = None
    friendly_fire: bool = False
    extreme: bool = False


class Attack(Struct, frozen=True):
    name: str
    color: Color
    damage: int
    reach: Reach = Reach()
    effects: tuple[Effect, ...] = ()
    tell: bool = False
    # The id of the tile that it turns floor into.
    leaves: str = ""


class Special(Struct, frozen=True):
    every: int
    attack: Attack


class Weapon(Struct, frozen=True):
    attack: Attack
    speed: Literal["slow", "normal", "fast"] = "normal"
    wind_up: tuple[int, int] = (0, 0)
    per_charge: int = 0
    flurry: int = 0
    specials: tuple[Special, ...] = ()
    text: str = ""


class Ability(Struct, frozen=True):
    """Anything ordered with `Use`: a named attack, a special move, or a free skill."""

    id: str
    name: str
    kind: Literal["attack", "move", "skill"]
    text: str = ""
    attack: Attack | None = None
    effects: tuple[Effect, ...] = ()
    aimed: bool = False
    wind_up: int = 0
    cooldown: int = 0
    distance: int = 0
    leap: bool = False
    # Of a move that is a charge: what it deals to whatever stops it, and whether its user takes that too.
    impact: Attack | None = None
    recoil: bool = False
    conditions: Conditions = ()
    timing: Literal["start", "end"] = "start"
    # A skill also fires by itself on every Nth turn; 0 for never.
    every: int = 0
    on_demand: bool = True
    # Set on an ability that a borrowed mechanic adds.
    tier: Tier | None = None
    threshold: int = 0
    gate: Gate | None = None


class Combo(Struct, frozen=True):
    """What an ally's momentum adds to a hit. With no `needs`, any kind will do."""

    name: str
    text: str
    needs: str | None
    damage: int
    effects: tuple[Effect, ...] = ()


class Habit(Struct, frozen=True):
    """How the AI plays a monster. The rules never read it."""

    pattern: tuple[tuple[str, ...], ...] = ()
    prefers: Literal["nearest", "weakest", "farthest"] = "nearest"
    retreat: int = 0
    flees_below: int = 0
    opening: tuple[str, ...] = ()


class GridSheet(Struct, frozen=True, cache_hash=True):
    actions: int
    max_moves: int
    max_attacks: int
    weapon: Weapon
    resist: tuple[Ratio, ...]
    abilities: tuple[Ability, ...] = ()
    size: Size = (1, 1)
    suit_level: int = 1
    yields: bool = False
    madness: Madness = "frenzy"
    # What it may use only while insane.
    mad_abilities: tuple[Ability, ...] = ()
    stats: tuple[int, ...] = ()
    # (kind, name, text) of the suit and the gifts, for display.
    gear: tuple[tuple[str, str, str], ...] = ()
    habit: Habit = Habit()
    text: str = ""
    # With Momentum borrowed: the kind that its hits leave, and what it spends an ally's on.
    makes: str = ""
    combo: Combo | None = None
    # The kinds of ground that it can walk on.
    footing: str = WALKABLE
    pushable: bool = True
    # The id of the monster that it is a part of, and the percentage of lost HP that it passes on.
    part_of: str = ""
    shares: int = 0
    # The zone that an NPC makes for.
    heads_for: str = ""
    # What passives and statuses have added to `actions` for this turn.
    extra_actions: int = 0

    @property
    def flies(self) -> bool:
        return GAP in self.footing


class Phase(Struct, frozen=True):
    """A boss's later form."""

    below: int
    gate: bool
    say: str
    effects: tuple[Effect, ...]
    # Of a unit in that form.
    components: tuple[Any, ...]


class Phases(Struct):
    later: tuple[Phase, ...]
    # How many of them have begun, and how many of those it has changed into.
    begun: int = 0
    taken: int = 0


class GridPos(Struct, gc=False):
    at: Square
    # The step of the fight in which it came here.
    since: int = 0
    # The way that it last walked or attacked; and in a fight with live tiles, the way that it last went.
    facing: Direction = "right"
    heading: Direction = "right"
    # Where it was before this step's moves, until the tiles that it has entered are set off.
    came_from: Square | None = None


class Readiness(Struct, gc=False):
    charges: int = 0
    swings: int = 0
    # The turn from which each used ability is ready again.
    cooling: tuple[tuple[str, int], ...] = ()
    last_stand: bool = False
    # The turn a waiting unit arrives; 0 until something summons it.
    arrives: int = 0


class Action(Struct, frozen=True, gc=False, cache_hash=True):
    kind: Literal["move", "attack", "flurry", "delay", "wind", "use"]
    direction: Direction | None = None
    hits: int = 1
    ability: str | None = None


class Plan(Struct, frozen=True, gc=False, cache_hash=True):
    """One unit's orders for a turn: an action for each step, and what is free."""

    steps: tuple[Action, ...] = ()
    skills: tuple[Action, ...] = ()
    escape: bool = False


class Tell(Struct, frozen=True, gc=False):
    unit: str
    step: int
    action: Action
    name: str
    color: Color
    damage: int
    charges: int
    origin: Square
    squares: tuple[Square, ...]


class Queue(Struct, gc=False):
    plan: Plan | None = None
    tells: tuple[Tell, ...] = ()
    # In a side's view, a hidden plan is replaced by one guessed from its tells alone.
    guessed: bool = False
    # This step's action, until it is spent or lost.
    now: Action | None = None


class Strike(Struct, frozen=True, gc=False):
    """One hit that has picked its target and has yet to land."""

    attacker: int
    attack: Attack
    bonus: int
    target: int | Square
    # Named additions to its damage, beside the charges in `bonus`.
    extra: tuple[tuple[str, int], ...] = ()


class Strikes(Struct, gc=False):
    waiting: tuple[Strike, ...] = ()
    # The squares of each attack that leaves a tile, with its id.
    leaving: tuple[tuple[tuple[Square, ...], str], ...] = ()


class MoraleSwings(Struct, frozen=True):
    """How far hits move borrowed Morale."""

    hit: int
    hurt: int
    desperate_below: int
    desperate: int
    fall: int


class Finishers(Struct, gc=False):
    swings: MoraleSwings
    # Each unit that could order a Finisher this turn, and its way in.
    ways: tuple[tuple[int, Literal["triumph", "desperation", "answer"]], ...] = ()
    # This step's Finishers: each user, and its targets.
    landing: tuple[tuple[int, tuple[int, ...]], ...] = ()


class Tile(Struct, frozen=True, cache_hash=True):
    id: str
    name: str
    # What stands for it in `Terrain.signs`. It differs from `sign` only if another tile has taken that.
    mark: str
    sign: str
    ground: str
    text: str = ""
    # 0 if nothing breaks it.
    hp: int = 0
    # In turns. 0 is for ever.
    lasts: int = 0
    becomes: str = "floor"
    passives: tuple[Passive, ...] = ()
    # Whether its passives are bad for a unit that comes onto it or stays there.
    harmful: bool = False
    # The id of a shipped look or figure, or a user's picture. With none, it gets a default look.
    figure: str = ""
    color: str = ""


class Backdrop(Struct, frozen=True, cache_hash=True):
    """A user's picture under the grid. No rule reads it."""

    picture: str
    # In the picture's pixels: a square's width and height, and the top left corner of the first.
    square: tuple[float, float]
    offset: tuple[float, float]
    # The map that it is a picture of.
    signs: tuple[str, ...]


class Terrain(Struct):
    # Each square's kind of ground, and the mark of its tile.
    rows: tuple[str, ...]
    signs: tuple[str, ...]
    # Every tile that the fight has or may come to have.
    tiles: tuple[Tile, ...]
    # HP left of the tiles that have been hit.
    worn: tuple[tuple[Square, int], ...] = ()
    # Turns left of the tiles that run out.
    fading: tuple[tuple[Square, int], ...] = ()
    # How often each counted passive's moment has come, by its square and key.
    counts: tuple[tuple[tuple[Square, str], int], ...] = ()
    backdrop: Backdrop | None = None


class LiveTiles(Struct, frozen=True):
    """Marks a fight with tiles that have passives or run out."""


class Zone(Struct, frozen=True):
    id: str
    name: str
    squares: tuple[Square, ...]


class Clock(Struct, gc=False):
    turn: int = 0
    # The steps run in each turn so far.
    steps: tuple[int, ...] = ()
    step: int = 0
    stamp: int = 0


class GridRules(Struct, frozen=True):
    max_rounds: int
    fear: tuple[int, ...]
    black_once: bool = False
    linear_levels: bool = False
    placement: tuple[Square, ...] = ()
    goal: Literal["defeat", "escape"] = "defeat"
    mix: tuple[str, ...] = ()
    zones: tuple[Zone, ...] = ()
    # The most heroes on one square.
    stack: int = 4
    tells: Literal["some", "all", "none"] = "some"
    asks_escape: bool = False
    has_mods: bool = False

    def zone(self, name: str) -> tuple[Square, ...]:
        for zone in self.zones:
            if zone.id == name:
                return zone.squares
        raise ValueError(f"'{name}' is not a zone of this fight")
