"""Which of Finisher's causes a caption needs."""

from collections.abc import Iterator, Sequence

from components.finisher import Attack
from game.ui.battle.finisher.meter import standing_of
from game.ui.battle.finisher.words import flag_name, flag_text, reaction_text
from game.ui.battle.shared.dice import Band
from game.ui.kit.palette import ALLY, DIM, ELEMENT, SP
from game.ui.slides.bouts import attack_cards as cards
from game.ui.slides.bouts.causes import Cause
from game.ui.slides.bouts.chips import MOST_ROWS, FactChip, chips_cause, row
from game.ui.slides.bouts.moment import Moment, Said
from game.ui.slides.bouts.morale import Gauge, Ways, morale_cause, ways_cause
from game.ui.slides.bouts.rolls import hit_die, is_roll, other_dice, read_die
from systems.bouts.events import Aimed, Used
from systems.core.events import Damaged, Rolled, StatusGained, StatusLost, Triggered
from systems.finisher import attacks
from systems.finisher.events import ManaChanged, Reacted
from systems.finisher.state import FinisherUnit
from systems.mechanics.morale import AnswerEarned, FinisherCalled, MoraleChanged, is_banned


def causes(moment: Moment) -> Sequence[Cause]:
    event = moment.event
    if getattr(event, "unit", "") not in ("", *moment.state.units):
        return []
    match event:
        case FinisherCalled() | AnswerEarned():
            return _way_in(moment, event)
        case MoraleChanged():
            is_flag = event.label in ("Psych", "Quip")
            return [*(_attack(moment) if is_flag else ()), _morale(moment, [event.unit])]
        case ManaChanged():
            return _mana(moment, event)
        case Reacted():
            return _with_flags(moment, _reaction(moment))
        case Aimed() | Rolled(purpose="hit"):
            return _with_flags(moment, hit_die(moment))
        case Rolled() if dice := _flag_die(moment):
            return [*_attack(moment), *dice]
        case Damaged(label="Counter"):
            return _reaction(moment)
        case Damaged() if moment.used and moment.used.event.name == event.label:
            told = ("brace", "cover", *filter(moment.mentions, ("accept", "dodge")))
            return _with_flags(moment, _flag_die(moment) or _reaction(moment, told))
        case StatusGained() | StatusLost() if (dice := _flag_die(moment)) or _is_from_a_flag(moment):
            return dice or _attack(moment)
        case Used():
            return [
                *_attack(moment),
                *([_morale(moment, [event.unit])] if moment.points_at("signature") else ()),
            ]
    return other_dice(moment) or _at_rest(moment)


def _at_rest(moment: Moment) -> list[Cause]:
    units: dict[str, FinisherUnit] = moment.state.units
    if moment.points_at("signature"):
        shown = (moment.pointed or [name for name, unit in units.items() if unit.standing])[:MOST_ROWS]
        return [_morale(moment, shown)] if shown else []
    if moment.position:
        return (
            _attack(moment, moment.last(Used)) if moment.mentions("level") or moment.mentions("flag") else []
        )
    # Each unit's attacks in the order in which it will use them.
    coming: dict[tuple[str, str], Said[Used]] = {}
    for position, event in enumerate(moment.events, 1):
        if isinstance(event, Used) and event.unit in moment.pointed:
            coming.setdefault((event.unit, event.id), Said(position, event))
    users = {unit for unit, _ in coming}
    others = [
        row(units[name].identity, _chips(moment, units[name])) for name in moment.pointed if name not in users
    ]
    chosen = list(coming.values())[: 2 if not others and (len(users) > 1 or moment.mentions("two")) else 1]
    found = [card for n, used in enumerate(chosen) for card in _attack(moment, used, f"attack {n}")]
    return [*found, *chips_cause("sheet", others[:2])]


def _chips(moment: Moment, unit: FinisherUnit) -> Iterator[FactChip]:
    sheet = unit.sheet
    stats = {"Power": sheet.power, "Magic": sheet.magic, "Vigor": sheet.vigor, "Spirit": sheet.spirit}
    if moment.mentions("HP"):
        yield FactChip("HP", f"{unit.health.hp} / {unit.health.maximum}", "heart", is_lit=True)
    yield from (FactChip(name, str(n), is_lit=True) for name, n in stats.items() if moment.mentions(name))
    if sheet.darkness:
        yield FactChip("Of the", "Darkness", "moon", ELEMENT["dark"], moment.mentions("Darkness"))


def _attack_of(moment: Moment, used: Said[Used] | None) -> Attack | None:
    if used is None:
        return None
    # An improvised attack is on no sheet, but is under way at the decision on how to meet it.
    state = moment.state_at(moment.branch.mark_at(used.position - 1) + 1)
    unit = state.units.get(used.event.unit)
    known = (*unit.sheet.attacks, state.bout.ability) if unit else ()
    return next((each for each in known if isinstance(each, Attack) and each.id == used.event.id), None)


def _attack(moment: Moment, used: Said[Used] | None = None, name: str = "attack") -> list[Cause]:
    used = used or moment.used
    if not used or not (attack := _attack_of(moment, used)) or used.event.unit not in moment.state.units:
        return []
    unit = moment.state.units[used.event.unit]
    lit = frozenset(
        w for w in (*attack.flags, attack.type, "level", "speed", "mana") if moment.mentions(flag_name(w))
    )
    event = moment.event
    working, is_unchanged = "", attacks.tenths(attack, unit.house) == 10 * attack.level
    # A single term has no panel of sums.
    if isinstance(event, Damaged) and len(event.terms) == 1 and is_unchanged:
        working = f"× {unit.house.damage_a_level} = {event.amount} damage"
    return [cards.attack_cause(cards.AttackCard(unit.identity, attack, unit.house, lit, working), name)]


def _with_flags(moment: Moment, others: list[Cause]) -> list[Cause]:
    """An attack with no flags adds nothing to the other panels, unless the caption is about it."""
    attack = _attack_of(moment, moment.used)
    matters = attack and (attack.flags or any(map(moment.mentions, ("level", "speed", "flag"))))
    return [*_attack(moment), *others] if matters or not others else others


def _is_from_a_flag(moment: Moment) -> bool:
    attack = _attack_of(moment, moment.used)
    return attack is not None and not {"exhausted", "cripple", "bind-break"}.isdisjoint(attack.flags)


def _reaction(moment: Moment, only: Sequence[str] = ()) -> list[Cause]:
    said = moment.in_order(Reacted)
    if said is None or (only and said.event.reaction not in only) or said.event.by not in moment.state.units:
        return []
    unit = moment.state.units[said.event.by]
    words = reaction_text(said.event.reaction, unit.house, said.event.strength)
    if isinstance(moment.event, Damaged) and any("Barrier Break" in t.label for t in moment.event.terms):
        words = flag_text("barrier-break", unit.house)
    return [cards.reaction_cause(cards.ReactionCard(unit.identity, said.event, words), said.position)]


def _mana(moment: Moment, event: ManaChanged) -> list[Cause]:
    unit, used = moment.state.units[event.unit], moment.used
    attack = _attack_of(moment, used) if used and used.position == moment.position - 1 else None
    terms = tuple(attacks.mana_terms(attack, unit.house)) if attack else ()
    why = _attack(moment) if attack else _reaction(moment) if event.label in ("Accept", "Counter") else []
    return [
        *why,
        cards.mana_cause(cards.ManaCard(unit.identity, event, unit.mana.maximum, terms), moment.position),
    ]


def _flag_die(moment: Moment) -> list[Cause]:
    """The strike's latest die, if a flag threw it."""
    said, attack = moment.in_order(Rolled), _attack_of(moment, moment.used)
    if not (said and attack and said.event.unit in moment.state.units):
        return []
    rolled, house = said.event, moment.state.units[said.event.unit].house
    if rolled.purpose == "barrage" and (is_roll(moment, "barrage") or isinstance(moment.event, Damaged)):
        band = Band(1, rolled.sides, f"{house.barrage_least}%, and {house.barrage_a_pip}% more a pip", SP)
        return [read_die(said, "How much of the Barrage lands", (band,))]
    is_only_chance = "cripple" in attack.flags and not attack.effects and not moment.in_order(Triggered)
    if rolled.purpose == "chance" and is_only_chance and said.position >= moment.position - 1:
        most = house.cripple_chance
        bands = Band(1, most, "Crippled", ALLY), Band(most + 1, rolled.sides, "Not Crippled", DIM)
        return [read_die(said, "The Cripple flag", bands, f"needs {most} or less")]
    return []


def _gauge(moment: Moment, unit: FinisherUnit) -> Gauge:
    event, round_number = moment.event, moment.state.markers.round
    thresholds = standing_of(unit, round_number).thresholds
    if isinstance(event, MoraleChanged) and event.unit == unit.id:
        return Gauge(unit.identity, event.morale - event.change, event.morale, thresholds, event.label)
    since = moment.branch.marks[moment.mark].events
    swing = moment.last(MoraleChanged, since, lambda change: change.unit == unit.id)
    value = swing.event.morale if swing else unit.morale.value
    is_barred = isinstance(event, Used) and is_banned(unit.morale, round_number)
    return Gauge(unit.identity, value, value, thresholds, "No Finisher two rounds running" * is_barred)


def _morale(moment: Moment, units: Sequence[str]) -> Cause:
    return morale_cause([_gauge(moment, moment.state.units[name]) for name in units], moment.position)


def _way_in(moment: Moment, event: FinisherCalled | AnswerEarned) -> list[Cause]:
    unit = moment.state.units[event.unit]
    gauge, way = _gauge(moment, unit), "answer"
    if isinstance(event, FinisherCalled):
        called = (each for each in unit.sheet.attacks if each.tier == "finisher" and each.name == event.name)
        way, gauge = (
            event.way,
            gauge._replace(thresholds=tuple(attacks.threshold(a, unit.house) for a in called)),
        )
    ways = Ways(way, gauge.thresholds[0] if gauge.thresholds else None)
    return [ways_cause(ways, moment.position), morale_cause([gauge], moment.position)]
