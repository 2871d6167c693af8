"""A turn's post: what the players may know of it, and that as chat messages."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from components.effects import ONE
from components.grid import COLORS, Tell
from game.desk.post_view import PlayersView, players_view
from game.errors import refuse
from game.history.branch import Branch
from game.history.markup import STYLES, messages
from game.history.text import full_line, signed_label, squares_text, without_empty_steps
from systems.core.arithmetic import number_text, plain
from systems.core.events import BarsChanged, Damaged, Event, Restored
from systems.core.narration import Line, doer
from systems.core.text import count
from systems.objectives.countdowns import countdown_text
from systems.zobo.areas import areas_in
from systems.zobo.board import GridUnit
from systems.zobo.events import FormChanged, TurnBegan
from systems.zobo.notation import write
from systems.zobo.observation import GridObservation

SHORTEST, LONGEST = 100, 1_000_000


class PostOptions(NamedTuple):
    # One of `STYLES`.
    style: str = "markdown"
    # Whether the monsters' HP and resistances are told.
    numbers: bool = False
    # The most characters in a message.
    limit: int = 2000
    # None is the last that has been played, and 0 is the opening.
    turn: int | None = None


class Post(NamedTuple):
    view: PlayersView
    pieces: list[str]
    # The ending of the pieces' files.
    suffix: str

    @property
    def awaits_monsters(self) -> bool:
        return self.view.awaits_monsters


def check_limit(limit: int) -> None:
    if not SHORTEST <= limit <= LONGEST:
        raise refuse("--limit", f"a message holds from {SHORTEST} to {LONGEST:,} characters")


def post_of(branch: Branch, options: PostOptions = PostOptions()) -> Post:  # noqa: B008 (it is frozen)
    """Raises ScenarioError."""
    check_limit(options.limit)
    view, style = players_view(branch, options.turn, options.numbers), STYLES[options.style]
    lines = [*without_empty_steps(list(_once_each(_log(view)))), *_standing(view), *_coming(view)]
    return Post(view, messages(lines, style, options.limit), style.suffix)


def heading(view: PlayersView) -> str:
    """Of the board that it leaves."""
    return "The end" if view.is_over else f"Before turn {view.turn + 1}"


def standing(view: PlayersView) -> list[GridUnit]:
    """Heroes first, and things last."""
    return [unit for side in ("player", "enemy", "neutral") for unit in view.board.on_field(side)]


def condition(view: PlayersView, unit: GridUnit) -> list[str]:
    """Its bars and statuses, in a few words each."""
    facts = []
    if view.has_numbers or unit.side != "enemy":
        facts.append(f"HP {unit.hp}/{unit.max_hp}")
        facts += [f"SP {unit.sp}/{unit.max_sp}"] if unit.sp is not None else []
    facts += ["insane"] if unit.state == "insane" else []
    facts += [count(unit.charges, "charge")] if unit.charges else []
    for applied in unit.statuses:
        status = applied.status
        facts.append(status.passive.name + (f" ×{status.stacks}" if status.stacks > 1 else ""))
    return facts


def steps_text(steps: Iterable[int]) -> str:
    """As in `2,5–7`."""
    runs = ([step for _, step in run] for _, run in groupby(enumerate(sorted(steps)), lambda n: n[1] - n[0]))
    return ",".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def next_tells(board: GridObservation) -> list[tuple[str, Tell]]:
    """Each with its steps, as a monster may make the same attack several times."""
    alike: dict[Hashable, list[Tell]] = defaultdict(list)
    for tell in sorted(board.tells, key=lambda tell: tell.step):
        alike[tell.unit, blow(tell), tell.squares].append(tell)
    return [(steps_text(tell.step for tell in same), same[0]) for same in alike.values()]


def blow(tell: Tell) -> str:
    times = f" ×{tell.action.hits}" if tell.action.hits > 1 else ""
    damage = f", {tell.damage} {tell.color.title()}" if tell.damage else ""
    return f"{tell.name}{damage}{times}"


def no_tells(view: PlayersView) -> str:
    return "The tells are still to come" if view.awaits_monsters else "No attack is told"


def _once_each(lines: Iterable[Line]) -> Iterator[Line]:
    for line, same in groupby(lines):
        times = len(list(same))
        yield replace(line, text=f"{line.text}, {times} times") if times > 1 else line


def _log(view: PlayersView) -> Iterator[Line]:
    names = {unit.id: unit.name for unit in view.start.units.values()}
    yield Line(f"{view.title}: {f'turn {view.turn}' if view.turn else 'the opening'}", "turn")
    for event in view.events:
        if line := _line(view, event, names):
            yield line
        if isinstance(event, FormChanged):
            names[event.unit] = event.name


def _line(view: PlayersView, event: Event, names: Mapping[str, str]) -> Line | None:
    if isinstance(event, TurnBegan):
        return Line(f"Turn {event.turn} begins", "step")
    if not isinstance(event, BarsChanged):
        return full_line("zobo", event, names)
    if view.has_numbers or view.board.units[event.unit].side != "enemy":
        line = full_line("zobo", event, names)
        return line if len(event.terms) > 1 or not line else replace(line, working="")
    name = names[event.unit]
    if isinstance(event, Damaged):
        return Line(f"{name} is hit by {signed_label(event, names)} ({event.damage.title()})")
    if isinstance(event, Restored):
        return Line(f"{signed_label(event, names)} restores {name}")
    return Line(f"{event.label} shakes {name}")


def _standing(view: PlayersView) -> Iterator[Line]:
    yield Line(heading(view), "step")
    for unit in standing(view):
        facts = condition(view, unit)
        if view.has_numbers and unit.side == "enemy":
            pairs = zip(COLORS, unit.sheet.resist, strict=True)
            facts += [
                f"{color.title()} ×{number_text(plain(ratio))}" for color, ratio in pairs if ratio != ONE
            ]
        yield Line(f"{unit.name} at {squares_text(unit.squares)}{': ' if facts else ''}{', '.join(facts)}")


def _coming(view: PlayersView) -> Iterator[Line]:
    if view.is_over:
        return
    board = view.board
    yield Line(f"Tells for turn {view.turn + 1}", "step")
    for steps, tell in next_tells(board):
        where = squares_text(tell.squares) or "no square"
        yield Line(f"Step {steps}: {board.units[tell.unit].name}'s {blow(tell)}, at {where}")
    if view.awaits_monsters or not board.tells:
        yield Line(no_tells(view))
    for area in areas_in(board, {}):
        if area.is_timed and area.due is not None and area.side != "player":
            what = doer(area.owner, area.name, {unit.id: unit.name for unit in board.on_field()})
            yield Line(f"{what} {countdown_text(area.due)}, at {squares_text(area.squares)}")
    # Only a house rule lets the players see these.
    for unit in board.on_field("enemy"):
        if unit.plan and (orders := write(unit.plan)):
            yield Line(f"{unit.name}'s orders: {orders}")
