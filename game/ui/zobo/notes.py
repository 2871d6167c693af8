"""The forecast for one unit, as notes in order of urgency."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components.grid import ESCAPE, Action, Plan, Square
from game.ai.zobo.ways import track
from game.ui.kit.palette import ALLY, DAMAGE, DIM, ENEMY, GOLD, HP, MADNESS
from game.ui.kit.units import brief
from game.ui.zobo.preview import END_OF_TURN, Hit, Preview
from game.ui.zobo.sides import GUESS, ONE, OTHER
from systems.core.arithmetic import Term
from systems.core.events import BarsChanged, Restored
from systems.core.narration import count
from systems.zobo.geometry import DIRECTIONS, body, tile
from systems.zobo.legality import is_move, left
from systems.zobo.narration import OBSTACLES
from systems.zobo.notation import DELAY
from systems.zobo.picture import Picture, Piece
from systems.zobo.turn import IDLE

MADNESS_TEXTS = {
    "frenzy": "attacks the nearest unit, friend or foe",
    "despair": "freezes, and drains the SP of allies nearby",
    "flight": "runs about at random",
    "ruin": "smashes debris, and rouses the monsters",
}
# Of all that can block a move, only the other side might not be there.
_FOE_OBSTACLES = {"player": "monster", "enemy": "player"}


class Note(NamedTuple):
    title: str
    color: str
    icon: str
    text: str
    terms: tuple[Term, ...] = ()
    bars: str = ""
    total: str = ""
    advice: str = ""
    steps: tuple[int, ...] = ()
    at: Square | None = None
    # None where the note forecasts no outcome.
    certain: bool | None = None


def _when(steps: Sequence[int]) -> str:
    first, last = min(steps), max(steps)
    if first in (0, END_OF_TURN):
        return "Turn's end" if first else "Turn's start"
    return f"Step {first}" if first == last else f"Steps {first}–{last}"


def _sum_up(events: Sequence[BarsChanged]) -> tuple[tuple[Term, ...], str, str]:
    """For some like hits: the first one's terms and a line for the rest, the bars, and the total."""
    first, total = events[0], sum(event.amount for event in events)
    terms = first.terms
    if (alike := sum((e.label, e.amount) == (first.label, first.amount) for e in events)) > 1:
        terms += (Term(f"Hits of {first.amount}", "x", alike),)
    others: Counter[str] = Counter()
    for event in events:
        if (event.label, event.amount) != (first.label, first.amount):
            others["Later hits" if event.label == first.label else event.label] += event.amount
    terms += tuple(Term(label, "+", amount) for label, amount in others.items())
    hp, sp = first.hp - first.hp_change, (first.sp or 0) - first.sp_change
    bars = [
        ("HP", hp, hp + sum(event.hp_change for event in events)),
        ("SP", sp, sp + sum(event.sp_change for event in events)),
    ]
    return terms, "\n".join(f"{bar} {old} → {new}" for bar, old, new in bars if old != new), f"= {total}"


def notes_for(picture: Picture, preview: Preview, unit: Piece, plan: Plan) -> list[Note]:
    notes = [*outcomes_for(picture, preview, unit, plan), *_shown(preview, unit, plan)]
    return notes or [_quiet(unit, plan, bool(preview.guessed))]


def outcomes_for(picture: Picture, preview: Preview, unit: Piece, plan: Plan) -> list[Note]:
    groups: dict[tuple[str, str, str, int], list[Hit]] = defaultdict(list)
    for hit in preview.hits:
        event = hit.event
        if unit.id in (event.unit, event.source):
            # A unit's blows on one target add up in one note; each blow at the unit has its own.
            apart = (event.label, hit.step) if event.unit == unit.id else ("", 0)
            groups[event.source, event.unit, *apart].append(hit)
    threats = [
        _threat(picture, unit, plan, hits, key[0] in preview.guessed or unit.id in preview.guessed)
        for key, hits in groups.items()
        if key[1] == unit.id
    ]
    blows = [_blow(picture, unit, hits) for key, hits in groups.items() if key[1] != unit.id]
    notes = [*threats, *_mishaps(picture, preview, unit, plan), *blows, *_other_deeds(picture, preview, unit)]
    return [*notes, *_ambushes(picture, preview, unit), *_misses(preview, unit)]


def _threat(picture: Picture, unit: Piece, plan: Plan, hits: list[Hit], guessed: bool) -> Note:
    hit, last = hits[0], hits[-1].event
    fate = "falls" if last.hp == 0 else "breaks" if last.sp == 0 and last.sp_change else "is hit"
    if not hit.certain:
        fate = {"falls": "may fall", "breaks": "may break", "is hit": "may be hit"}[fate]
    terms, bars, total = _sum_up([hit.event for hit in hits])
    # The way out is worked out from the tells, which a guessed attack need not have.
    is_told = 0 < hit.step < END_OF_TURN and not guessed
    way_out = _way_out(picture, unit, plan, hit.step) if is_told else ""
    advice = " ".join(filter(None, (hit.doubt and f"But {hit.doubt}.", way_out)))
    text = f"{brief(picture.pieces[hit.event.source].name)} · {hit.event.label}"
    title, color = f"{_when([hit.step])}: {brief(unit.name)} {fate}", DAMAGE[hit.event.damage]
    return Note(title, color, "warning", text, terms, bars, total, advice, (hit.step,), hit.at, hit.certain)


def _way_out(picture: Picture, unit: Piece, plan: Plan, step: int) -> str:
    def is_safe(steps: tuple[Action, ...]) -> bool:
        squares = track(picture.rows, unit, steps)
        return not any(squares[min(tell.step, len(steps))] in tell.squares for tell in picture.tells)

    if is_safe(plan.steps):
        return ""
    for delays, words in ((1, "One Delay"), (2, "Two Delays")):
        for index in reversed(range(min(step, len(plan.steps)))):
            if is_safe((*plan.steps[:index], *(DELAY,) * delays, *plan.steps[index:])):
                return f"{words} before step {index + 1} would avoid it."
    for direction in DIRECTIONS if left(unit.sheet, plan.steps)[1] and not unit.held else ():
        if is_safe((*plan.steps, Action("move", direction))):
            return f"{'Then stepping' if plan.steps else 'Stepping'} {direction} would avoid it."
    return "Be off the hatched squares by then."


def _blow(picture: Picture, unit: Piece, hits: list[Hit]) -> Note:
    target, steps = picture.pieces[hits[0].event.unit], tuple(hit.step for hit in hits)
    doubt = next((hit.doubt for hit in hits if hit.doubt), "")
    kills = hits[-1].event.hp == 0
    breaks = target.state == "ok" and hits[-1].event.sp == 0
    deed = "kill" if kills else "break" if breaks else "hit"
    verb = f"May {deed}" if doubt else f"{deed.title()}s"
    sure = sum(hit.certain for hit in hits)
    advice = (
        f"{sure} of {len(hits)} hits {'are' if sure > 1 else 'is'} certain; {doubt}."
        if doubt and sure
        else doubt and f"But {doubt}."
    )
    terms, bars, total = _sum_up([hit.event for hit in hits])
    color = GOLD if target.side == unit.side else ALLY
    text = f"{hits[0].event.label} · {_when(steps)}"
    return Note(
        f"{verb} {target.name}", color, "attack", text, terms, bars, total, advice, steps, None, not doubt
    )


def _mishaps(picture: Picture, preview: Preview, unit: Piece, plan: Plan) -> Iterator[Note]:
    if unit.id in preview.stranded:
        text = (
            f"Nobody is known to move or attack in step {preview.gap}. Unless a {ONE[OTHER[unit.side]]} "
            f"does, the turn ends there and {unit.name} loses the orders after it."
        )
        advice = f"Have any {ONE[unit.side]} move or attack in step {preview.gap}."
        yield Note("The turn may end early", GOLD, "delay", text, advice=advice, steps=(preview.gap,))
    for step, block in preview.blocks:
        if block.unit == unit.id:
            text = (
                f"The move {block.direction} is stopped by {OBSTACLES[block.by]}. It still costs its action."
            )
            title = f"Step {step}: move {'may be ' * (block.by == _FOE_OBSTACLES[unit.side])}blocked"
            yield Note(title, GOLD, "blocked", text, steps=(step,), at=preview.square(unit.id, step))
    for step, shove in preview.shoves:
        if shove.unit == unit.id:
            text = f"{unit.name} is {shove.manner} off the planned square, and goes on from the new one."
            yield Note(
                f"Step {step}: may be {shove.manner}", GOLD, "warning", text, steps=(step,), at=shove.to
            )
    for step, fizzle in preview.fizzles:
        if fizzle.unit == unit.id:
            text = f"The swing needs {count(fizzle.needed, 'charge')} and has {fizzle.charges}."
            yield Note(
                f"Step {step}: swing fizzles", GOLD, "wind-up", text, advice="Wind Up first.", steps=(step,)
            )
    ends_on = (tile(picture.rows, at) for at in body(preview.tracks[unit.id][-1], unit.sheet.size))
    if plan.escape and ESCAPE not in ends_on:
        yield Note("No escape there", GOLD, "escape", f"{unit.name} must end the turn on an ESCAPE square.")


def missed_steps(preview: Preview, unit: Piece) -> tuple[int, ...]:
    swings = [
        (step, swing) for step, swing in preview.swings if swing.unit == unit.id and 0 < step < END_OF_TURN
    ]
    landed = {step for step, swing in swings if swing.targets} | {
        s for s, dig in preview.digs if dig.source == unit.id
    }
    landed |= {step for step, swing, _ in preview.ambushes if swing.unit == unit.id}
    return tuple(sorted({step for step, _ in swings} - landed))


def _other_deeds(picture: Picture, preview: Preview, unit: Piece) -> Iterator[Note]:
    mends: dict[tuple[str, str], list[tuple[int, Restored]]] = defaultdict(list)
    for step, mend in preview.mends:
        if mend.source == unit.id:
            mends[mend.unit, mend.label].append((step, mend))
    for (mended, label), found in mends.items():
        target, steps = picture.pieces[mended], tuple(step for step, _ in found)
        terms, bars, total = _sum_up([mend for _, mend in found])
        text = f"{label} · {_when(steps)}"
        if target.state == "insane":
            verb = "May cure" if found[-1][1].sp == target.max_sp else "May calm"
            advice = f"The cure takes all {target.max_sp} SP, and the insane move unseen."
            yield Note(
                f"{verb} {target.name}", MADNESS, "mind", text, terms, bars, total, advice, steps, None, False
            )
        else:
            yield Note(f"Restores {target.name}", HP, "heart", text, terms, bars, total, steps=steps)
    for at, (step, dig) in {
        dig.at: (step, dig) for step, dig in preview.digs if dig.source == unit.id
    }.items():
        text = f"{dig.amount} a hit; {f'{dig.hp} HP left' if dig.hp else 'it breaks'} at step {step}."
        yield Note(f"Hits the {dig.what}", ALLY, "attack", text, steps=(step,), at=at)


def _misses(preview: Preview, unit: Piece) -> Iterator[Note]:
    if steps := missed_steps(preview, unit):
        nobody = "no living monster is expected" if unit.side == "player" else "no hero can be"
        text = f"{_when(steps)}: by then {nobody} in reach."
        yield Note("Swings at nothing", DIM, "question", text, steps=steps)


def _ambushes(picture: Picture, preview: Preview, monster: Piece) -> Iterator[Note]:
    if found := [(step, heroes) for step, swing, heroes in preview.ambushes if swing.unit == monster.id]:
        steps = tuple(step for step, _ in found)
        names = " or ".join(dict.fromkeys(picture.pieces[hero].name for _, near in found for hero in near))
        text = f"{_when(steps)}: nobody is in reach now, but {names} could be by then."
        yield Note("Lies in wait", ALLY, "target", text, steps=steps)


def _shown(preview: Preview, unit: Piece, plan: Plan) -> Iterator[Note]:
    """What a monster's plan gives away."""
    if unit.side == "player" or plan.escape or not (plan.steps or plan.skills):
        return
    told = [f"{tell.name} at step {tell.step}" for tell in preview.tells if tell.unit == unit.id]
    attacks = sum(action.kind not in IDLE and not is_move(unit.sheet, action) for action in plan.steps)
    hidden = attacks - len(told)
    text = f"{', '.join(told)}: the hatched squares." if told else "Nothing: this plan has no tell."
    yield Note(
        "The players will see",
        ENEMY,
        "eye",
        text,
        advice=f"Hidden: {count(hidden, 'attack')}." * (hidden > 0),
    )


def _quiet(unit: Piece, plan: Plan, with_guesses: bool) -> Note:
    if plan.escape:
        return Note(
            f"{unit.name} escapes", ALLY, "escape", "If still sane and on the ESCAPE square as the turn ends."
        )
    if with_guesses and (plan.steps or plan.skills):
        text = "No told or guessed attack reaches this path. The real orders may differ from your guess."
        return Note("Clear, as guessed", GUESS, "question", text)
    if plan.steps or plan.skills:
        text = "No told attack reaches this path. Hidden ones, marked ? on the timeline, still might."
        return Note("Clear of the tells", ALLY, "check", text)
    foe = ONE[OTHER[unit.side]]
    text = f"Click a square to move there, or a {foe} to close in and attack with every action left."
    if unit.side == "enemy" and any(ability.kind == "attack" for ability in unit.sheet.abilities):
        text += " Right-click a hero for a named attack."
    return Note(
        f"Plan {unit.name}'s turn",
        DIM,
        "target",
        text,
        advice="WASD moves and F attacks. H shows all the controls.",
    )
