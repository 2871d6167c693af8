"""The forecast for one hero, as notes in order of urgency."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components.grid import ESCAPE, Action, Plan, Square
from game.ai.zobo.ways import track
from game.ui.kit.palette import ALLY, DAMAGE, DIM, GOLD, HP, MADNESS
from game.ui.zobo.preview import END_OF_TURN, Hit, Preview
from systems.core.arithmetic import Term
from systems.core.events import BarsChanged, Restored
from systems.core.narration import count
from systems.zobo.geometry import DIRECTIONS, tile
from systems.zobo.legality import left
from systems.zobo.narration import OBSTACLES
from systems.zobo.notation import DELAY
from systems.zobo.picture import Picture, Piece

MADNESS_TEXTS = {
    "frenzy": "attacks the nearest unit, friend or foe",
    "despair": "freezes, and drains the SP of allies nearby",
    "flight": "runs about at random",
    "ruin": "smashes debris, and rouses the monsters",
}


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


def notes_for(picture: Picture, preview: Preview, hero: Piece, plan: Plan) -> list[Note]:
    groups: dict[tuple[str, str, str, int], list[Hit]] = defaultdict(list)
    for hit in preview.hits:
        event = hit.event
        if hero.id in (event.unit, event.source):
            # A hero's blows on one target add up in one note; each blow at the hero has its own.
            apart = (event.label, hit.step) if event.unit == hero.id else ("", 0)
            groups[event.source, event.unit, *apart].append(hit)
    threats = [_threat(picture, hero, plan, hits) for key, hits in groups.items() if key[1] == hero.id]
    blows = [_blow(picture, hits) for key, hits in groups.items() if key[1] != hero.id]
    notes = [*threats, *_mishaps(picture, preview, hero, plan), *blows, *_other_deeds(picture, preview, hero)]
    return [*notes, *_misses(preview, hero)] or [_quiet(hero, plan)]


def _threat(picture: Picture, hero: Piece, plan: Plan, hits: list[Hit]) -> Note:
    hit, last = hits[0], hits[-1].event
    fate = "falls" if last.hp == 0 else "breaks" if last.sp == 0 and last.sp_change else "is hit"
    if not hit.certain:
        fate = {"falls": "may fall", "breaks": "may break", "is hit": "may be hit"}[fate]
    terms, bars, total = _sum_up([hit.event for hit in hits])
    way_out = _way_out(picture, hero, plan, hit.step) if 0 < hit.step < END_OF_TURN else ""
    advice = " ".join(filter(None, (hit.doubt and f"But {hit.doubt}.", way_out)))
    text = f"{picture.pieces[hit.event.source].name} · {hit.event.label}"
    title, color = f"{_when([hit.step])}: {hero.name} {fate}", DAMAGE[hit.event.damage]
    return Note(title, color, "warning", text, terms, bars, total, advice, (hit.step,), hit.at, hit.certain)


def _way_out(picture: Picture, hero: Piece, plan: Plan, step: int) -> str:
    def is_safe(steps: tuple[Action, ...]) -> bool:
        squares = track(picture.rows, hero, steps)
        return not any(squares[min(tell.step, len(steps))] in tell.squares for tell in picture.tells)

    if is_safe(plan.steps):
        return ""
    for delays, words in ((1, "One Delay"), (2, "Two Delays")):
        for index in reversed(range(min(step, len(plan.steps)))):
            if is_safe((*plan.steps[:index], *(DELAY,) * delays, *plan.steps[index:])):
                return f"{words} before step {index + 1} would avoid it."
    for direction in DIRECTIONS if left(hero.sheet, plan.steps)[1] and not hero.held else ():
        if is_safe((*plan.steps, Action("move", direction))):
            return f"{'Then stepping' if plan.steps else 'Stepping'} {direction} would avoid it."
    return "Be off the hatched squares by then."


def _blow(picture: Picture, hits: list[Hit]) -> Note:
    target, steps = picture.pieces[hits[0].event.unit], tuple(hit.step for hit in hits)
    doubt = next((hit.doubt for hit in hits if hit.doubt), "")
    kills = hits[-1].event.hp == 0
    verb = ("May kill" if kills else "May hit") if doubt else ("Kills" if kills else "Hits")
    sure = sum(hit.certain for hit in hits)
    advice = (
        f"{sure} of {len(hits)} hits are certain; {doubt}." if doubt and sure else doubt and f"But {doubt}."
    )
    terms, bars, total = _sum_up([hit.event for hit in hits])
    color = ALLY if target.side == "enemy" else GOLD
    text = f"{hits[0].event.label} · {_when(steps)}"
    return Note(
        f"{verb} {target.name}", color, "attack", text, terms, bars, total, advice, steps, None, not doubt
    )


def _mishaps(picture: Picture, preview: Preview, hero: Piece, plan: Plan) -> Iterator[Note]:
    if hero.id in preview.stranded:
        text = (
            f"Nobody is known to move or attack in step {preview.gap}. Unless a monster does, "
            f"the turn ends there and {hero.name} loses the orders after it."
        )
        advice = f"Have any hero move or attack in step {preview.gap}."
        yield Note("The turn may end early", GOLD, "delay", text, advice=advice, steps=(preview.gap,))
    for step, block in preview.blocks:
        if block.unit == hero.id:
            text = (
                f"The move {block.direction} is stopped by {OBSTACLES[block.by]}. It still costs its action."
            )
            title = f"Step {step}: move {'may be ' * (block.by == 'monster')}blocked"
            yield Note(title, GOLD, "blocked", text, steps=(step,), at=preview.square(hero.id, step))
    for step, shove in preview.shoves:
        if shove.unit == hero.id:
            text = f"{hero.name} is {shove.manner} off the planned square, and goes on from the new one."
            yield Note(
                f"Step {step}: may be {shove.manner}", GOLD, "warning", text, steps=(step,), at=shove.to
            )
    for step, fizzle in preview.fizzles:
        if fizzle.unit == hero.id:
            text = f"The swing needs {count(fizzle.needed, 'charge')} and has {fizzle.charges}."
            yield Note(
                f"Step {step}: swing fizzles", GOLD, "wind-up", text, advice="Wind Up first.", steps=(step,)
            )
    if plan.escape and tile(picture.rows, preview.tracks[hero.id][-1]) != ESCAPE:
        yield Note("No escape there", GOLD, "escape", f"{hero.name} must end the turn on an ESCAPE square.")


def missed_steps(preview: Preview, hero: Piece) -> tuple[int, ...]:
    swings = [
        (step, swing) for step, swing in preview.swings if swing.unit == hero.id and 0 < step < END_OF_TURN
    ]
    landed = {step for step, swing in swings if swing.targets} | {
        s for s, dig in preview.digs if dig.source == hero.id
    }
    return tuple(sorted({step for step, _ in swings} - landed))


def _other_deeds(picture: Picture, preview: Preview, hero: Piece) -> Iterator[Note]:
    mends: dict[tuple[str, str], list[tuple[int, Restored]]] = defaultdict(list)
    for step, mend in preview.mends:
        if mend.source == hero.id:
            mends[mend.unit, mend.label].append((step, mend))
    for (unit, label), found in mends.items():
        target, steps = picture.pieces[unit], tuple(step for step, _ in found)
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
        dig.at: (step, dig) for step, dig in preview.digs if dig.source == hero.id
    }.items():
        text = f"{dig.amount} a hit; {f'{dig.hp} HP left' if dig.hp else 'it breaks'} at step {step}."
        yield Note(f"Hits the {dig.what}", ALLY, "attack", text, steps=(step,), at=at)


def _misses(preview: Preview, hero: Piece) -> Iterator[Note]:
    if steps := missed_steps(preview, hero):
        text = f"{_when(steps)}: by then no living monster is expected in reach."
        yield Note("Swings at nothing", DIM, "question", text, steps=steps)


def _quiet(hero: Piece, plan: Plan) -> Note:
    if plan.escape:
        return Note(
            f"{hero.name} escapes", ALLY, "escape", "If still sane and on the ESCAPE square as the turn ends."
        )
    if plan.steps or plan.skills:
        text = "No told attack reaches this path. Hidden ones, marked ? on the timeline, still might."
        return Note("Clear of the tells", ALLY, "check", text)
    text = "Click a square to move there, or a monster to close in and attack it with every action left."
    return Note(
        f"Plan {hero.name}'s turn",
        DIM,
        "target",
        text,
        advice="WASD moves and F attacks. H shows all the controls.",
    )
