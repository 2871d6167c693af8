"""The forecast for one unit, as notes in order of urgency."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components.grid import ESCAPE, Plan, Square
from game.ui.battle.zobo.prediction.advice import way_out
from game.ui.battle.zobo.prediction.asides import regained, unordered_losses
from game.ui.battle.zobo.prediction.predictor import TurnPredictor
from game.ui.battle.zobo.prediction.preview import Hit, Preview, bar_text
from game.ui.battle.zobo.prediction.stakes import reprieve
from game.ui.battle.zobo.prediction.sums import FATE_VERBS, Sum, sum_up
from game.ui.battle.zobo.sides import GUESS, ONE
from game.ui.kit.palette import ALLY, DAMAGE, DIM, ENEMY, GOLD, HP, MADNESS
from game.ui.kit.units import brief
from systems.core.text import count, titled
from systems.core.units import rival
from systems.effects.passives import carried
from systems.zobo.board import GridUnit
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.bounds.state import Span
from systems.zobo.damage import GATED
from systems.zobo.events import Moved, TilesChanged
from systems.zobo.geometry import body, tile
from systems.zobo.legality import is_move
from systems.zobo.narration import OBSTACLES
from systems.zobo.observation import GridObservation
from systems.zobo.tells import hidden_actions
from systems.zobo.turn import IDLE

MADNESS_TEXTS = {
    "frenzy": "attacks the nearest unit, friend or foe",
    "despair": "freezes, and drains the SP of allies nearby",
    "flight": "runs about at random",
    "ruin": "smashes debris, and rouses the monsters",
}
# What becomes of a unit, by the hits' fate: for certain, and perhaps.
_FATES = {
    "": ("is hit", "may be hit"),
    "kill": ("falls", "may fall"),
    "break": ("goes insane", "may go insane"),
}
_LONGEST_TITLE = 32


class Note(NamedTuple):
    title: str
    color: str
    icon: str
    text: str
    # The working, a label and a figure to a line.
    rows: tuple[tuple[str, str], ...] = ()
    bars: str = ""
    total: str = ""
    advice: str = ""
    steps: tuple[int, ...] = ()
    at: Square | None = None
    # None where the note forecasts no outcome.
    certain: bool | None = None
    # The unit whose bars it sums.
    target: str = ""


def when(steps: Sequence[int]) -> str:
    first, last = min(steps), max(steps)
    if first in (0, END_OF_TURN):
        return "Turn's end" if first else "Turn's start"
    return f"Step {first}" if first == last else f"Steps {first}–{last}"


def notes_for(predictor: TurnPredictor, preview: Preview, unit: GridUnit, plan: Plan) -> list[Note]:
    notes = [*outcomes_for(predictor, preview, unit, plan), *_shown(preview, unit, plan)]
    picture = predictor.observation
    if spared := reprieve(picture, preview, unit.id):
        advice = "A turn ends at the first step in which nobody moves or attacks."
        notes.append(Note("Spared by an early end", GOLD, "delay", spared, advice=advice))
    if not (losses := unordered_losses(picture, preview)):
        return notes or [_quiet(picture, preview, unit, plan)]
    if notes:
        return [*notes, Note("Other damage", ALLY, "reflect", losses)]
    quiet = _quiet(picture, preview, unit, plan)
    return [quiet._replace(advice=losses)]


def outcomes_for(predictor: TurnPredictor, preview: Preview, unit: GridUnit, plan: Plan) -> list[Note]:
    picture = predictor.observation
    groups: dict[tuple[str, str, str, int], list[Hit]] = defaultdict(list)
    for hit in preview.hits:
        event = hit.event
        if unit.id in (event.unit, event.source):
            # A unit's blows on one target add up in one note; each blow at the unit has its own.
            apart = (event.label, hit.step) if event.unit == unit.id else ("", 0)
            groups[event.source, event.unit, *apart].append(hit)
    threats = [_threat(predictor, preview, unit, hits) for key, hits in groups.items() if key[1] == unit.id]
    blows = [_blow(picture, preview, unit, hits) for key, hits in groups.items() if key[1] != unit.id]
    notes = [
        *threats,
        *_problems(picture, preview, unit, plan),
        *blows,
        *_other_results(picture, preview, unit),
    ]
    return [*notes, *_ambushes(picture, preview, unit), *_misses(preview, unit)]


def _verdict(found: Sum) -> tuple[str, str]:
    """The fate for a title, and a sentence on one that is left out of it or holds in any case."""
    if found.certain and found.fate and not found.is_fated:
        return "", "" if found.odds else f"It may {FATE_VERBS[found.fate]}."
    if found.fate and found.is_fated and not found.certain:
        return found.fate, f"It {_FATES[found.fate][0]} either way."
    return found.fate, ""


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _but(found: Sum) -> str:
    return f"But {found.doubt}." if found.doubt else ""


def _with_sum(note: Note, found: Sum, target: GridUnit) -> Note:
    return note._replace(
        rows=found.rows, bars=found.bars, total=found.total, certain=found.certain, target=target.id
    )


def _guards(target: GridUnit, hits: Sequence[Hit]) -> str:
    """What the working's lines mean, where a side or a phase has changed the damage."""
    labels = {term.label for hit in hits for term in hit.event.terms}
    sides = dict.fromkeys(p.hit_from for p in carried(target) if p.hit_from and p.name in labels)
    struck = f"Struck from the {' and the '.join(sides)}." if sides else ""
    return _sentences("Damage stops at the phase until next turn." if GATED in labels else "", struck)


def _origin(picture: GridObservation, hit: Hit) -> str:
    event, author = hit.event, picture.units.get(hit.author)
    if event.cause in ("tile", "trigger") or author is None:
        return event.label
    if event.cause in ("reflect", "part"):
        return (
            f"Reflected by {brief(author.name)}" if event.cause == "reflect" else f"Shared by {event.label}"
        )
    return f"{brief(author.name)} · {event.label}"


def wound_note(picture: GridObservation, preview: Preview, unit: GridUnit, hits: list[Hit]) -> Note:
    """On hits of one name that a unit takes in one step."""
    hit, found = hits[0], sum_up(preview, unit, hits, hits[0].event.label)
    fate, aside = _verdict(found)
    moment, what = when([hit.step]), f"{brief(unit.name)} {_FATES[fate][0 if found.certain else 1]}"
    advice = _sentences(found.odds, _guards(unit, hits), _but(found), aside)
    title, text = f"{moment}: {what}", _origin(picture, hit)
    if len(title) > _LONGEST_TITLE:
        title, text = what, f"{text} · {moment}"
    note = Note(title, DAMAGE[hit.color], "warning", text, advice=advice, steps=(hit.step,), at=hit.at)
    return _with_sum(note, found, unit)


def _threat(predictor: TurnPredictor, preview: Preview, unit: GridUnit, hits: list[Hit]) -> Note:
    note = wound_note(predictor.observation, preview, unit, hits)
    return note._replace(
        advice=_sentences(note.advice, way_out(predictor, preview, unit, hits[0]), regained(preview, hits))
    )


def _blow(picture: GridObservation, preview: Preview, unit: GridUnit, hits: list[Hit]) -> Note:
    target, steps = picture.units[hits[0].event.unit], tuple(hit.step for hit in hits)
    found = sum_up(preview, target, hits)
    fate, aside = _verdict(found)
    verb = f"{(fate or 'hit').title()}s" if found.certain else f"May {fate or 'hit'}"
    title = f"{verb} {target.name}"
    if fate == "break":
        title = f"{'Drives' if found.certain else 'May drive'} {brief(target.name)} insane"
    but = _but(found)
    if found.doubt and (sure := sum(hit.certain for hit in hits)):
        but = f"{sure} of {len(hits)} hits {'are' if sure > 1 else 'is'} certain; {found.doubt}."
    color, text = GOLD if target.side == unit.side else ALLY, f"{hits[0].event.label} · {when(steps)}"
    if hits[0].event.cause:
        text = f"{_origin(picture, hits[0])} · {when(steps)}"
    advice = _sentences(found.odds, _guards(target, hits), but, aside)
    note = Note(title, color, hits[0].icon, text, advice=advice, steps=steps)
    return _with_sum(note, found, target)


def _surely_acts(preview: Preview, unit: GridUnit, step: int) -> bool:
    outlook = preview.outlook(unit.id, step)
    return bool(outlook and not outlook.doubt)


def _surely_stands(preview: Preview, unit: GridUnit, step: int) -> bool:
    """Whether it is sure to be where the preview has it after a step."""
    outlook = preview.outlook(unit.id, step)
    return bool(outlook and outlook.places == {preview.square(unit.id, step)})


def _problems(picture: GridObservation, preview: Preview, unit: GridUnit, plan: Plan) -> Iterator[Note]:
    if unit.id in preview.stranded:
        text = (
            f"Nobody is known to move or attack in step {preview.gap}. Unless a {ONE[rival(unit.side)]} "
            f"does, the turn ends there and {unit.name} loses the orders after it."
        )
        advice = f"Have any {ONE[unit.side]} move or attack in step {preview.gap}."
        title = "The turn may end early"
        if preview.last_step < preview.gap:
            title = "The turn ends early"
            text = f"Nobody moves or attacks in step {preview.gap}, so {unit.name} loses the orders after it."
        yield Note(title, GOLD, "delay", text, advice=advice, steps=(preview.gap,))
    for step, block in preview.blocks:
        if block.unit == unit.id:
            by = OBSTACLES.get(block.by) or f"the {titled(None, block.by).lower()}"
            text = f"The move {block.direction} is stopped by {by}. It still costs its action."
            stays = _surely_stands(preview, unit, step - 1) and _surely_stands(preview, unit, step)
            is_sure = stays and _surely_acts(preview, unit, step)
            title = f"Step {step}: move {'blocked' if is_sure else 'may be blocked'}"
            yield Note(title, GOLD, "blocked", text, steps=(step,), at=preview.square(unit.id, step))
    # A slide over several squares is told once.
    moves = {
        (m.step, m.event.manner): (m, m.event)
        for m in preview.happenings
        if isinstance(m.event, Moved) and m.event.unit == unit.id
    }
    for (step, _, _, certain), shove in moves.values():
        if step < END_OF_TURN:
            text = f"{unit.name} is {shove.manner} off the planned square, and goes on from the new one."
            title = f"{when([step])}: {'is' if certain else 'may be'} {shove.manner}"
            yield Note(title, GOLD, "warning", text, steps=(step,), at=shove.to)
    for step, fizzle in preview.fizzles:
        if fizzle.unit == unit.id:
            text = f"The swing needs {count(fizzle.needed, 'charge')} and has {fizzle.charges}."
            title = f"Step {step}: swing {'fizzles' if _surely_acts(preview, unit, step) else 'may fizzle'}"
            yield Note(title, GOLD, "wind-up", text, advice="Wind Up first.", steps=(step,))
    ends_on = (tile(picture.rows, at) for at in body(preview.square(unit.id, END_OF_TURN), unit.sheet.size))
    if plan.escape and ESCAPE not in ends_on:
        title = "Perhaps no escape there" if preview.doubt else "No escape there"
        yield Note(title, GOLD, "escape", f"{unit.name} must end the turn on an ESCAPE square.")


def missed_steps(preview: Preview, unit: GridUnit) -> tuple[int, ...]:
    swings = [
        (step, swing) for step, swing in preview.swings if swing.unit == unit.id and 0 < step < END_OF_TURN
    ]
    landed = {step for step, swing in swings if swing.targets}
    laid = {
        (h.step, at)
        for h in preview.happenings
        if isinstance(h.event, TilesChanged)
        for at in h.event.squares
    }
    landed |= {step for step, swing in swings if laid and any((step, at) in laid for at in swing.squares)}
    landed |= {step for step, dig in preview.digs if dig.source == unit.id}
    landed |= {step for step, swing, _ in preview.ambushes if swing.unit == unit.id}
    return tuple(sorted({step for step, _ in swings} - landed))


def _other_results(picture: GridObservation, preview: Preview, unit: GridUnit) -> Iterator[Note]:
    mends: dict[tuple[str, str], list[Hit]] = defaultdict(list)
    for mend in preview.mends:
        if mend.event.source == unit.id:
            mends[mend.event.unit, mend.event.label].append(mend)
    for (mended, label), hits in mends.items():
        target, steps = picture.units[mended], tuple(hit.step for hit in hits)
        found = sum_up(preview, target, hits, label)
        verb, color, icon = "Restores" if found.certain else "May restore", HP, "heart"
        advice = _sentences(found.odds, _but(found))
        if target.state == "insane":
            last = hits[-1]
            is_full = (last.rolled.after[1].most if last.rolled else last.event.sp) == target.max_sp
            verb = "May cure" if is_full else "Calms" if found.certain else "May calm"
            color, icon = MADNESS, "mind"
            advice = f"The cure takes all {target.max_sp} SP, and the insane move unseen."
        text = f"{label} · {when(steps)}"
        note = _with_sum(
            Note(f"{verb} {target.name}", color, icon, text, advice=advice, steps=steps), found, target
        )
        yield note._replace(certain=False) if verb == "May cure" else note
    last_digs = {dig.at: (step, dig) for step, dig in preview.digs if dig.source == unit.id}
    for at, (step, dig) in last_digs.items():
        worn = preview.bounds.worn.get(step, {}).get(at) if preview.bounds else None
        left = bar_text(Span(dig.hp, dig.hp), worn)
        is_sure = worn is not None and worn.most <= dig.hp
        end = f"{left} HP left" if dig.hp else "it breaks" if is_sure else "it may break"
        title = f"{'Hits' if is_sure else 'May hit'} the {titled(None, dig.what).lower()}"
        yield Note(title, ALLY, "attack", f"{dig.amount} a hit; {end} at step {step}.", steps=(step,), at=at)


def _misses(preview: Preview, unit: GridUnit) -> Iterator[Note]:
    if steps := missed_steps(preview, unit):
        bounds, foe = preview.bounds, ONE[rival(unit.side)]
        if bounds and all(bounds.covers(at) and (at, unit.id) not in bounds.reaching for at in steps):
            title, text = "Swings at nothing", f"no {foe} can be in reach"
        else:
            title, text = "May swing at nothing", f"no living {foe} is expected in reach"
        yield Note(title, DIM, "question", f"{when(steps)}: by then {text}.", steps=steps)


def _ambushes(picture: GridObservation, preview: Preview, monster: GridUnit) -> Iterator[Note]:
    if found := [(step, heroes) for step, swing, heroes in preview.ambushes if swing.unit == monster.id]:
        steps = tuple(step for step, _ in found)
        names = " or ".join(dict.fromkeys(picture.units[hero].name for _, near in found for hero in near))
        text = f"{when(steps)}: nobody is in reach now, but {names} could be by then."
        yield Note("Lies in wait", ALLY, "target", text, steps=steps)


def _shown(preview: Preview, unit: GridUnit, plan: Plan) -> Iterator[Note]:
    """What a monster's plan gives away."""
    if unit.side == "player" or plan.escape or not (plan.steps or plan.skills):
        return
    told = [f"{tell.name} at step {tell.step}" for tell in preview.tells if tell.unit == unit.id]
    attacks = sum(action.kind not in IDLE and not is_move(unit.sheet, action) for action in plan.steps)
    hidden = attacks - len(told)
    text = f"{', '.join(told)}: the marked squares." if told else "Nothing: this plan has no tell."
    advice = f"Hidden: {count(hidden, 'attack')}." if hidden > 0 else ""
    yield Note("The players will see", ENEMY, "eye", text, advice=advice)


def _what_is_hidden(picture: GridObservation, unit: GridUnit) -> str:
    foes = [foe for foe in picture.on_field(rival(unit.side)) if foe.plan is None and not foe.stunned]
    if not any(hidden_actions(foe.at, foe.sheet, foe.tells)[0] for foe in foes):
        return "Nothing is hidden."
    where = "" if picture.rules.tells == "none" else ", marked ? on the timeline,"
    return f"Hidden ones{where} still might."


def _quiet(picture: GridObservation, preview: Preview, unit: GridUnit, plan: Plan) -> Note:
    if plan.escape:
        end = preview.outlook(unit.id, END_OF_TURN)
        if end and not end.stopped and all(tile(picture.rows, at) == ESCAPE for at in end.places):
            return Note(f"{unit.name} escapes", ALLY, "escape", "As the turn ends.", certain=True)
        text = "If still sane and on the ESCAPE square as the turn ends."
        return Note(f"{unit.name} may escape", ALLY, "escape", text, certain=False)
    if unit.id in preview.leavers:
        text = f"{unit.name} ends the turn on an ESCAPE square, and can then choose to leave."
        return Note(f"{unit.name} can escape", ALLY, "escape", text)
    if preview.guessed and (plan.steps or plan.skills):
        text = "No told or guessed attack reaches this path. The real orders may differ from your guess."
        return Note("Clear, as guessed", GUESS, "question", text)
    if plan.steps or plan.skills:
        text = f"No told attack reaches this path. {_what_is_hidden(picture, unit)}".strip()
        risk = preview.danger.risks.get(unit.id)
        if doubt := preview.stray_tell(unit.id):
            text = f"No told attack reaches this path as drawn. One still might: {doubt}."
            return Note("May be clear of the tells", GOLD, "question", text)
        return Note("Clear of the tells", GOLD if risk and (risk.hp or risk.sp) else ALLY, "check", text)
    foe = ONE[rival(unit.side)]
    how = "hit it and stay out of the tells" if unit.side == "player" else "close in and attack"
    text = f"Click a square to move there, or a {foe} to {how}."
    if unit.side == "enemy" and any(ability.kind == "attack" for ability in unit.sheet.abilities):
        text += " Right-click a hero for a named attack."
    elif unit.side == "player":
        text += " Shift+click attacks, then gets clear."
    advice = "WASD moves and F attacks. H shows all the controls."
    return Note(f"Plan {unit.name}'s turn", DIM, "target", text, advice=advice)
