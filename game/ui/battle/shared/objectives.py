"""A fight's goals and counters in any rule set: a strip of them, and a page with the triggers to come."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from components.objectives import Goal, GoalKind, GoalState, Objectives, Progress
from game.ui.battle.shared.effect_words import effects_text, trigger_time
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.page import Page, Passage, heading
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DIM, EDGE, ENEMY, FAINT, GOLD, PANEL, SP, TEXT, mix
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command, keycap
from systems.core.text import capitalized, titled
from systems.objectives.base import FAILED, TOO_LATE, Words
from systems.objectives.conditions import AfterTurn, Below, Counters, Fallen
from systems.objectives.countdowns import coming, countdown_text, has_own_name

KEY = "j"
LINE = 24
# The icon, the colour, and what the tooltip calls each kind.
KINDS = {
    "win": ("objective", ALLY, "To win"),
    "lose": ("skull", ALARM, "You lose if"),
    "bonus": ("star", GOLD, "Bonus, judged as the fight is won"),
    "counter": ("plus", SP, "Counter"),
    "trigger": ("clock", ENEMY, "Still to come"),
}
_HEADINGS: dict[GoalKind, tuple[str, str]] = {
    "win": ("To win", "To win, any one of"),
    "lose": ("You lose if", "You lose on any one of"),
    "bonus": ("Bonus", "Bonuses"),
}
USUAL_WIN = Goal("win", (), "Defeat every enemy")
_SIZE, _GAP, _OR, _LEAST_TEXT, _MOST_PROGRESS = 13, 5, 20, 92, 116


class Item(NamedTuple):
    """A goal, a counter or a timed trigger, as it stands."""

    kind: str
    text: str
    progress: str = ""
    met: bool = False
    # For the tooltip, if the text does not say it all.
    details: str = ""
    # It is met for now, and play can still undo that.
    can_lapse: bool = False

    @property
    def label(self) -> str:
        """On a chip, where a bare loss would read as a statement."""
        return f"Lost if: {self.text}" if self.kind == "lose" else self.text

    @property
    def is_out_of_reach(self) -> bool:
        return not {FAILED, TOO_LATE}.isdisjoint(self.progress.split(" · "))

    @property
    def verdict(self) -> str:
        if not self.met:
            return ""
        return {"lose": "failed", "bonus": "met so far"}.get(self.kind, "met")

    @property
    def standing(self) -> str:
        return ", ".join(filter(None, (self.progress, self.verdict)))

    @property
    def line(self) -> str:
        return f"{self.text} ({self.standing})" if self.standing else self.text


def is_worth_showing(objectives: Objectives, progress: Progress) -> bool:
    return bool(objectives.goals or objectives.triggers or progress.counters)


def with_usual_win(goals: tuple[Goal, ...]) -> tuple[Goal, ...]:
    """A fight that names no win has the usual one."""
    return goals if any(goal.kind == "win" for goal in goals) else (USUAL_WIN, *goals)


def shown_progress(goal: Goal, progress: str) -> str:
    """A loss names its HP, and only once some is gone. A limit counts the turn in hand, as a bonus does."""
    if goal.kind != "lose" or not re.fullmatch(r"\d+/\d+|\d+%( \d+%)*", progress):
        return progress
    condition = next((each for each in goal.conditions if isinstance(each, AfterTurn | Below)), None)
    if isinstance(condition, AfterTurn):
        return f"{min(condition.value, int(progress.partition('/')[0]) + 1)}/{condition.value}"
    if isinstance(condition, Below):
        return "" if set(progress.split()) == {"100%"} else f"HP {progress}"
    return progress


def _can_lapse(goal: Goal) -> bool:
    return goal.kind == "bonus" and not all(isinstance(each, Counters | Fallen) for each in goal.conditions)


def goal_items(objectives: Objectives, progress: Progress) -> list[Item]:
    """Wins, losses, then bonuses."""
    goals = with_usual_win(objectives.goals)
    states = (GoalState(),) * (len(goals) - len(progress.states)) + progress.states
    return [
        Item(
            goal.kind,
            capitalized(goal.text),
            shown_progress(goal, state.progress),
            state.met,
            can_lapse=_can_lapse(goal),
        )
        for goal, state in zip(goals, states, strict=True)
    ]


def _counter_items(progress: Progress, but: frozenset[str] = frozenset()) -> list[Item]:
    return [Item("counter", titled(None, name), str(n)) for name, n in progress.counters if name not in but]


def _trigger_items(
    objectives: Objectives, progress: Progress, turn: int, words: Words, but: Container[object]
) -> Iterator[Item]:
    """Those on a timer, the soonest first."""
    timed = ((due, n, trigger) for n, trigger, due in coming(objectives, progress, turn) if due is not None)
    for due, number, trigger in sorted(timed):
        if trigger.effects and trigger not in but:
            what, when = (
                capitalized(effects_text(trigger.effects, words)),
                countdown_text(due, trigger, words.turn),
            )
            is_named = has_own_name(trigger, number)
            yield Item("trigger", trigger.name if is_named else what, when, details=what if is_named else "")


def strip_items(
    objectives: Objectives, progress: Progress, turn: int, words: Words, but: Container[object] = ()
) -> tuple[Item, ...]:
    """All that the strip draws, so also its region's key.

    A counter that a goal shows is left out, and so are the triggers in `but`.
    """
    conditions = (condition for goal in objectives.goals for condition in goal.conditions)
    shown = frozenset(name for each in conditions if isinstance(each, Counters) for name, _ in each.value)
    triggers = _trigger_items(objectives, progress, turn, words, but)
    return *goal_items(objectives, progress), *triggers, *_counter_items(progress, shown)


def _foremost(items: Sequence[Item]) -> list[int]:
    """The first win, the first loss and the next trigger."""
    kinds = [item.kind for item in items]
    return [kinds.index(kind) for kind in ("win", "lose", "trigger") if kind in kinds]


def _by_priority(items: Sequence[Item]) -> list[int]:
    firsts = _foremost(items)
    return [*firsts, *(number for number in range(len(items)) if number not in firsts)]


def _frame_width(canvas: Canvas, item: Item) -> float:
    """Of a chip without its text."""
    figures = min(_MOST_PROGRESS, canvas.measure(item.progress, _SIZE, "display")) + 7 if item.progress else 0
    return 32 + figures


def _fit(canvas: Canvas, items: Sequence[Item], room: float) -> dict[int, float]:
    """The width of each chip that there is room for, by its place.

    A chip is shown whole or left to the list. Only the first win and loss, which must show, are cut.
    """
    texts = [canvas.measure(item.label, _SIZE, "medium") + 2 for item in items]
    vital = [n for n in _foremost(items) if items[n].kind != "trigger"]
    kept = list[int]()
    for number in _by_priority(items):
        item = items[number]
        frame = _frame_width(canvas, item) + (_OR if kept and item.kind == "win" else _GAP)
        least = sum(min(_LEAST_TEXT, texts[n]) if number in vital else texts[n] for n in (*kept, number))
        if not kept or least + frame <= room:
            kept.append(number)
            room -= frame
    widths = {}
    for place, number in enumerate(sorted(kept, key=texts.__getitem__)):
        share = min(texts[number], room / (len(kept) - place))
        widths[number], room = share + _frame_width(canvas, items[number]), room - share
    return dict(sorted(widths.items()))


def _paint_chip(canvas: Canvas, rect: FRect, item: Item, number: int, command: Command) -> None:
    icon, color, title = KINDS[item.kind]
    is_lit = item.met and not item.can_lapse
    canvas.box(rect, mix(PANEL, color, 0.3 if is_lit else 0.07), color if is_lit else EDGE, 4)
    if item.met and item.kind != "bonus":
        icon = "check" if item.kind == "win" else "close"
    if item.is_out_of_reach:
        icon, color = "close", DIM
    waits = item.kind == "bonus" and not is_lit
    canvas.icon(icon, rect.x + 13, rect.centery, 14, DIM if waits else color)
    room = rect.width - _frame_width(canvas, item)
    ink = DIM if item.is_out_of_reach else TEXT
    width = canvas.text(item.label, rect.x + 25, rect.centery, _SIZE, ink, "medium", room=room + 2)
    if item.is_out_of_reach:
        canvas.fill(FRect(rect.x + 25, rect.centery, width, 1), FAINT)
    tint = DIM if item.kind == "lose" and not item.met else color
    canvas.text(item.progress, rect.right - 7, rect.centery, _SIZE, tint, "display", 1, _MOST_PROGRESS)
    tip = "\n".join(filter(None, (title, item.line, item.details)))
    canvas.targets.append(Target(f"goal:{number}", rect, command.run, tip=tip, focusable=False))


def _paint_rest(canvas: Canvas, rect: FRect, hidden: Sequence[Item], command: Command) -> None:
    canvas.box(rect, BACKGROUND, EDGE, 4)
    cap = keycap(canvas, command.key_name, rect.right - 3, rect.centery)
    label = f"+{len(hidden)}" if hidden else "All"
    canvas.text(label, rect.x + (rect.width - cap - 2) / 2, rect.centery, _SIZE, TEXT, "medium", 0.5)
    target = command.target(rect)
    lines = (f"{KINDS[item.kind][2].partition(',')[0]}: {item.line}" for item in hidden)
    target.tip = "\n".join((command.tip, *lines))
    canvas.targets.append(target)


def paint_objectives(canvas: Canvas, rect: FRect, items: Sequence[Item], command: Command) -> None:
    """In a row, or in a column if `rect` is two `LINE`s high or more. `command` opens the whole list."""
    rest, lines = FRect(0, 0, 56, LINE - 2), int(rect.height // LINE)
    if lines > 1:
        shown = sorted(_by_priority(items)[:lines])
        for place, number in enumerate(shown):
            item, x = items[number], rect.x
            y = rect.y + place * LINE
            if place and item.kind == "win":
                canvas.text("or", x + 2, y + rest.height / 2, _SIZE, DIM, "medium", outlined=True)
                x += _OR
            room = rect.right - x - (0 if place else rest.width + _GAP)
            chip = FRect(x, y, _fit(canvas, [item], room + _GAP)[0], rest.height)
            _paint_chip(canvas, chip, item, number, command)
            if not place:
                rest.topleft = chip.right + _GAP, y
    else:
        widths, x = _fit(canvas, items, rect.width - rest.width), rect.x
        shown, rest.centery = list(widths), rect.centery
        for number, width in widths.items():
            if number != shown[0] and items[number].kind == "win":
                canvas.text("or", x + _OR / 2 - _GAP, rect.centery, _SIZE, DIM, "medium", 0.5, outlined=True)
                x += _OR - _GAP
            _paint_chip(canvas, FRect(x, rest.y, width, rest.height), items[number], number, command)
            x += width + _GAP
        rest.x = x
    _paint_rest(canvas, rest, [item for number, item in enumerate(items) if number not in shown], command)


def _ink(item: Item) -> str:
    if item.met:
        return KINDS[item.kind][1]
    return DIM if item.is_out_of_reach else TEXT


def _section(title: str, rows: Sequence[Passage]) -> Iterator[Passage]:
    if rows:
        yield from (Passage(""), heading(title), *rows)


def objective_passages(
    objectives: Objectives, progress: Progress, words: Words, house_rules: Sequence[Passage] = ()
) -> list[Passage]:
    passages: list[Passage] = []
    items = goal_items(objectives, progress)
    for kind, (one, many) in _HEADINGS.items():
        rows = [
            Passage(item.text, _ink(item), lead=capitalized(item.standing) or "–")
            for item in items
            if item.kind == kind
        ]
        passages += _section(many if len(rows) > 1 else one, rows)
    counters = [Passage(item.text, lead=item.progress) for item in _counter_items(progress)]
    to_come = []
    for trigger, fired in zip(objectives.triggers, progress.fired, strict=False):
        if trigger.every or not fired:
            what = effects_text(trigger.effects, words) or "a line is spoken"
            to_come.append(Passage(f"{trigger_time(trigger, words)}: {what}", lead=trigger.name))
    passages += (*_section("Counters", counters), *_section("Still to come", to_come))
    return [*passages, *_section("House rules", house_rules)][1:]


class ObjectivesPage(Page):
    shrinks = True

    def on_shortcut(self, key: str) -> bool:
        return super().on_shortcut("escape" if key == KEY else key)


def objectives_command(
    app: SceneStack,
    objectives: Objectives,
    progress: Progress,
    words: Words,
    house_rules: Sequence[Passage] = (),
) -> Command:
    def open_page() -> None:
        passages = objective_passages(objectives, progress, words, house_rules)
        app.open(ObjectivesPage(app, "Objectives", passages))

    tip = "Every objective, what is still to come, and the house rules"
    return Command("objectives", "Objectives", open_page, (KEY,), "objective", tip)
