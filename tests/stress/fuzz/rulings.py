"""Fuzz target: rulings, at each kind of decision in each rule set."""

from functools import cache, partial

from game.battle import Battle
from game.match import answer_with, bots_for
from game.registry import rule_names
from game.rulings.sentences import MOST_LENGTH
from systems.core.orders import OrderRefused
from tests.contract.fights import Fight
from tests.stress.fuzz.mutations import as_bytes, garbled
from tests.stress.fuzz.target import Target, check_wording

FORMS = [
    "Move {unit} to {square}",
    "Give {status} to {unit} for 2 turns",
    "Give {unit} {status}",
    "Lift {status} from {unit}",
    "Add {entry} at {square} as {side}",
    "Add {entry} as {side}",
    "Remove {unit}",
    "Paint {tile} at {square} to {other}, A1",
]
WORDS = ["to", "at", "as", "for", "from", "and", "turns", "A0", "ZZ99", "B2", "-", "neutral", "Ruling:"]
ANSWERS_AFTER = 4


@cache
def _played(rules):
    """A battle, a snapshot at each kind of decision for each side, and what a ruling may name."""
    battle, moments = Battle(Fight(rules).scenario, 0, typed_dice=True), {}
    bots, choices = bots_for(battle, "random", "random"), battle.ruling_choices()
    while (asked := battle.pending) and len(battle.answers) < 80:
        moments.setdefault((asked.kind, asked.side), battle.snapshot())
        answer_with(battle, bots)
    return battle, list(moments.values()), choices


def _ruling(rng):
    """Its first line is the rule set, so that its names fit."""
    battle, _, choices = _played(rules := rng.choice(["zobo", rng.choice(rule_names())]))
    kinds = {"status": choices.statuses, "entry": choices.units, "tile": choices.tiles}
    names = {kind: rng.choice([each.id for each in found] or ["x"]) for kind, found in kinds.items()}
    names |= {each: f"{rng.choice('ABCDE')}{rng.randint(1, 5)}" for each in ("square", "other")}
    forms = [form for form in FORMS if rules == "zobo" or "{square}" not in form or rng.random() < 0.1]
    text = rng.choice(forms).format(
        unit=rng.choice(list(battle.names)), side=rng.choice(["enemy", "player", "neutral"]), **names
    )
    return as_bytes(f"{rules}\n{text if rng.random() < 0.5 else garbled(text, rng, WORDS)}")


def _rule(path):
    """It is refused if no decision takes it."""
    rules, _, text = path.read_bytes().decode(errors="surrogatepass").partition("\n")
    (battle, moments, _), reasons = _played(rules if rules in rule_names() else "zobo"), []
    for moment in moments:
        battle.restore(moment)
        try:
            battle.edit("", text)
        except OrderRefused as refusal:
            assert battle.snapshot() == moment
            check_wording(str(refusal))
            reasons.append(refusal)
            continue
        # A recording holds the standard form, so that must mean the same.
        after = battle.snapshot()
        battle.restore(moment)
        battle.redo(after.answers[len(moment.answers)])
        assert battle.events == list(after.events)
        for _ in range(ANSWERS_AFTER):
            if battle.pending:
                answer_with(battle, bots_for(battle, "random", "random"))
        battle.result(), battle.lines()
    if len(reasons) == len(moments):
        raise reasons[0]


def _repeated(start, part, length, folder):
    return as_bytes("zobo\n" + (start + part * (length // len(part)))[:length])


EXTREMES = {
    f"{start + part * 2!r}... of {length}": partial(_repeated, start, part, length)
    for start, part in (
        ("Paint fire at ", "A1 "),
        ("Paint ", "A1 to "),
        ("Paint fire at ", "A1-CV99,"),
        ("Give ", "a "),
        ("Give ", "a to "),
        ("Add ", "a at "),
        ("Move a to A", "9"),
        ("Remove ", "ﷺ"),
    )
    for length in (MOST_LENGTH, 10_000_000)
}
TARGETS = {"ruling": Target(_ruling, _rule, OrderRefused, EXTREMES)}
