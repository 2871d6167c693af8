"""What some hits on one unit come to, in the forecast's words. It states only what the bounds settle."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.ui.battle.shared.numbers import span
from game.ui.battle.stage.words import percent
from game.ui.battle.zobo.prediction.preview import TOO_OPEN, Hit, Preview, bar_text, summed
from systems.core.arithmetic import Term, number_text, term_text
from systems.core.events import BarsChanged, Damaged
from systems.zobo.board import GridUnit
from systems.zobo.bounds.dice import Change, HitTotals, Landing, tally
from systems.zobo.bounds.state import Span

FATE_VERBS = {"kill": "kill", "break": "cause insanity"}


class Sum(NamedTuple):
    # The working, a label and a figure to a line.
    rows: tuple[tuple[str, str], ...]
    bars: str
    total: str
    # Whether the hits happen, and come to the total.
    certain: bool
    doubt: str
    # "kill", "break", or empty for neither; and whether that is sure to follow if the hits are certain.
    fate: str
    is_fated: bool
    odds: str


def rows_of(terms: Sequence[Term]) -> tuple[tuple[str, str], ...]:
    return tuple((term.label, term_text(term)) for term in terms)


def _terms(events: Sequence[BarsChanged]) -> tuple[Term, ...]:
    """The first one's terms, and a line for the rest."""
    first = events[0]
    terms = first.terms
    if (alike := sum((e.label, e.amount) == (first.label, first.amount) for e in events)) > 1:
        terms += (Term(f"Hits of {first.amount}", "x", alike),)
    others: Counter[str] = Counter()
    for event in events:
        if (event.label, event.amount) != (first.label, first.amount):
            others["Later hits" if event.label == first.label else event.label] += event.amount
    return terms + tuple(Term(label, "+", amount) for label, amount in others.items())


def _rows(hits: Sequence[Hit]) -> tuple[tuple[str, str], ...]:
    fixed = [hit.event for hit in hits if hit.amount.exact]
    rows = list(rows_of(_terms(fixed))) if fixed else []
    rolls: Counter[tuple[str, str]] = Counter()
    for hit in hits:
        if hit.rolled and not hit.amount.exact:
            sizes = [change.amount for change in hit.rolled.odds if change != Change()]
            chance = 1 - hit.rolled.odds.get(Change(), 0)
            how = f"{percent(chance)}% chance" if chance < 1 else "dice"
            rolls[f"{hit.event.label}, {how}", span(min(sizes), max(sizes))] += 1
    for (label, sizes_text), times in rolls.items():
        figure = f"{times} × {sizes_text}" if times > 1 else sizes_text
        rows.append((label, f"+ {figure}" if rows else figure))
    return tuple(rows)


def _tally(preview: Preview, target: GridUnit, hits: Sequence[Hit]) -> HitTotals | None:
    if not (preview.rolled and all(hit.rolled for hit in hits)):
        return None
    landings = [landing for landing in preview.rolled.landings if landing.event.unit == target.id]
    counted = [n for n, landing in enumerate(landings) if any(landing is hit.rolled for hit in hits)]
    return tally(landings[: counted[-1] + 1], counted, (target.max_hp, target.max_sp))


def _expected_bars(hits: Sequence[Hit]) -> list[tuple[Span, Span]]:
    """HP and SP, each before the hits and after them."""
    if (first := hits[0].rolled) and (last := hits[-1].rolled):
        return list(zip(first.before, last.after, strict=True))
    start, end = hits[0].event, hits[-1].event
    bars = (start.hp - start.hp_change, end.hp), ((start.sp or 0) - start.sp_change, end.sp or 0)
    return [(Span(old, old), Span(new, new)) for old, new in bars]


def _possible(preview: Preview, hits: Sequence[Hit], label: str | None) -> list[Landing]:
    """All that their source may do to their target in those steps, foreseen or not."""
    first, steps = hits[0].event, {hit.step for hit in hits}
    return [
        landing
        for landing in (preview.bounds.landings if preview.bounds else ())
        if landing.step in steps
        and label in (None, landing.event.label)
        and (type(landing.event), landing.event.source, landing.event.unit)
        == (type(first), first.source, first.unit)
    ]


def _bars(hits: Sequence[Hit], sure: Sequence[Landing]) -> str:
    """`sure` is what holds them, if they are certain."""
    lines = []
    for index, (old, new) in enumerate(_expected_bars(hits)):
        start, end = f"{old.most} " if old.exact else "", span(*new)
        if sure:
            # Any landing from the last expected one on may turn out to be the last.
            ends = [landing.after[index] for landing in sure[min(len(hits), len(sure)) - 1 :]]
            after = Span(min(each.least for each in ends), max(each.most for each in ends))
            start, end = start if sure[0].before[index] == old else "", bar_text(new, after)
        if old != new:
            lines.append(f"{('HP', 'SP')[index]} {start}→ {end}")
    return "\n".join(lines)


def _has_others_between(preview: Preview, hits: Sequence[Hit]) -> bool:
    """Whether anything else changes their target's bars between the first of them and the last."""
    unit = hits[0].event.unit
    changes = (event for event in preview.events if isinstance(event, BarsChanged) and event.unit == unit)
    places = [n for n, event in enumerate(changes) if any(event is hit.event for hit in hits)]
    return bool(places) and places[-1] - places[0] >= len(places)


def sum_up(preview: Preview, target: GridUnit, hits: Sequence[Hit], label: str | None = None) -> Sum:
    """With a `label`, the sum is only of what goes by that name."""
    step, first, last = hits[-1].step, hits[0].bound, hits[-1].bound
    rolls = any(hit.rolled and not hit.rolled.after[0].exact for hit in hits) or not summed(hits).exact
    odds = _tally(preview, target, hits) if rolls else None
    total = odds.total if odds else summed(hits)
    doubt = next((hit.doubt for hit in hits if hit.doubt), "")
    is_bound = all(hit.bound and not hit.bound.doubt for hit in hits)
    if odds and is_bound and first and last and not (first.may_be_dead or last.meddled):
        # Only the dice decide how many of the hits it lives to take, and the total allows for that.
        doubt = ""
    certain = not doubt and (total.exact or not total.least <= 0 <= total.most)
    possible, total_text = _possible(preview, hits, label), f"= {span(*total)}"
    if certain and (more := [one for one in possible if all(one is not hit.bound for hit in hits)]):
        if any(one.amount.least < 0 for one in more) or not all(hit.certain for hit in hits):
            certain, doubt = False, more[0].doubt or TOO_OPEN
        else:
            total_text, odds = f"≥ {total.least}", None
    is_cut_short = certain and preview.bounds is not None and not preview.bounds.covers(step)
    if is_cut_short:
        # The bounds end within this step, so more hits may follow these.
        if all(hit.certain for hit in hits) and all(ratio[0] >= 0 for ratio in target.sheet.resist):
            total_text, odds = f"≥ {total.least}", None
            (hp, sp), end = possible[-1].after, possible.pop()
            possible.append(end._replace(after=(Span(0, hp.most), Span(0, sp.most))))
        else:
            certain, doubt = False, preview.later_doubt
    (_, hp), (old_sp, sp) = _expected_bars(hits)
    outlook = preview.outlook(target.id, step)
    fate, is_fated = "", False
    empties = isinstance(hits[0].event, Damaged) and (hp.least == 0 or sp.least == 0 < old_sp.most)
    if empties and (step, target.id) not in preview.stands:
        dies = hp.least == 0 or (target.sanity is not None and not target.sanity.sentient)
        fate = "kill" if dies else "break"
        is_fated = bool(outlook and (outlook.dead if dies else outlook.insane and not outlook.may_be_dead))
        if is_cut_short and last and not (last.after[0].most or target.ready.last_stand):
            is_fated = True
        is_fated &= hp.most == 0 or sp.most == 0 < old_sp.most
    words = ""
    if odds:
        chance = odds.empties_hp if hp.least == 0 else odds.empties_sp
        parts = [] if total.exact else [f"{number_text(round(odds.mean, 1))} on average"]
        if not percent(chance):
            fate = ""
        elif fate and percent(chance) < 100:
            parts, is_fated = [f"{percent(chance)}% to {FATE_VERBS[fate]}", *parts], False
        words = f"{'; '.join(parts)}." if parts else ""
    bars = _bars(hits, possible if certain else ())
    if bars and _has_others_between(preview, hits):
        bars += "\nwith the others"
    return Sum(_rows(hits), bars, total_text, certain, doubt, fate, is_fated, words)
