"""The forecast's notes on the borrowed mechanics."""

from collections import Counter
from collections.abc import Iterator

from components.grid import Plan
from game.mechanics.morale.zobo import finisher_way
from game.ui.battle.mechanics.morale import DESPERATION, TRIUMPH
from game.ui.battle.shared.numbers import signed
from game.ui.battle.zobo.panels.wording import attack_text
from game.ui.battle.zobo.prediction.notes import Note
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.prediction.sums import rows_of
from game.ui.kit.palette import GOLD, MOMENTUM
from systems.core.arithmetic import Term
from systems.mechanics.drive import DriveChanged
from systems.mechanics.morale import WAYS, AnswerEarned, MoraleChanged
from systems.zobo.board import GridUnit
from systems.zobo.legality import lent
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits


def with_mix_notes(
    notes: list[Note], picture: GridObservation, preview: Preview, unit: GridUnit, plan: Plan
) -> list[Note]:
    """Until a unit has orders, what it has ready comes before all but the threats to it."""
    if not picture.rules.mix:
        return notes
    ready = [*_finisher(unit, plan, picture.turn), *_overdrive(unit, plan, picture.turn)]
    later = [*_combos(picture, preview, unit), *_morale(picture, preview, unit), *_drive(preview, unit)]
    if plan != Plan():
        return [*notes, *ready, *later]
    threats = [note for note in notes if note.icon == "warning"]
    return [*threats, *ready, *(note for note in notes if note not in threats), *later]


def _finisher(unit: GridUnit, plan: Plan, turn: int) -> Iterator[Note]:
    finisher, way = lent(unit.sheet, "finisher"), finisher_way(unit, turn)
    if way and finisher and finisher.attack and all(step.ability != finisher.id for step in plan.steps):
        text = f"{finisher.name}, {WAYS[way]}: {attack_text(finisher.attack)}. It resets Morale."
        advice = "U orders it." + (" The right to answer ends with this turn." if way == "answer" else "")
        color = DESPERATION if way == "desperation" else TRIUMPH
        yield Note("Finisher ready", color, "finisher", text, advice=advice)


def _overdrive(unit: GridUnit, plan: Plan, turn: int) -> Iterator[Note]:
    if (overdrive := lent(unit.sheet, "overdrive")) and overdrive.id not in waits(unit, turn):
        does = f"{attack_text(overdrive.attack)}." if overdrive.attack else overdrive.text
        unaimed = overdrive.aimed and all(skill.ability != overdrive.id for skill in plan.skills)
        advice = "U aims it. Unaimed, it goes where it hits the most." if unaimed else ""
        text = f"{overdrive.name} fires for free, before anyone moves. {does}"
        yield Note("Overdrive", GOLD, "drive", text, advice=advice)


def _combos(picture: GridObservation, preview: Preview, unit: GridUnit) -> Iterator[Note]:
    spent = [(step, event.token) for step, event in preview.combos if event.unit == unit.id]
    if spent and (combo := unit.sheet.combo):
        each = (f"step {step} on {picture.units[t.maker].name}'s {t.kind.title()}" for step, t in spent)
        text = f"+{combo.damage} damage at {', '.join(each)}. {combo.text}"
        advice = "If the hits land as forecast."
        yield Note(
            combo.name if combo.name == "Combo" else f"Combo: {combo.name}",
            MOMENTUM[spent[0][1].kind],
            "combo",
            text,
            advice=advice,
        )


def _morale(picture: GridObservation, preview: Preview, unit: GridUnit) -> Iterator[Note]:
    changes = [
        event for event in preview.events if isinstance(event, MoraleChanged) and event.unit == unit.id
    ]
    if not (changes and unit.morale and (finisher := lent(unit.sheet, "finisher"))):
        return
    swings: Counter[str] = Counter()
    for event in changes:
        swings[event.label] += event.change
    terms = (Term("Now", "=", unit.morale.value), *(Term(label, "+", n) for label, n in swings.items()))
    end = changes[-1].morale
    hit = {hit.event.unit for hit in preview.hits if hit.event.source == unit.id}
    answering = [
        picture.units[e.unit].name for e in preview.events if isinstance(e, AnswerEarned) and e.unit in hit
    ]
    advice = f"{' and '.join(answering)} may answer." if answering and "Finisher" in swings else ""
    advice = f"{advice} With the lowest dice.".strip() if preview.rolled else advice
    text, color = f"{finisher.name} needs ±{finisher.threshold}", DESPERATION if end < 0 else TRIUMPH
    yield Note("Morale, as forecast", color, "morale", text, rows_of(terms), "", f"= {signed(end)}", advice)


def _drive(preview: Preview, unit: GridUnit) -> Iterator[Note]:
    changes = [event for event in preview.events if isinstance(event, DriveChanged) and event.unit == unit.id]
    if changes and unit.drive and (overdrive := lent(unit.sheet, "overdrive")):
        terms = (Term("Now", "=", unit.drive.value), *(Term(e.label, "+", e.change) for e in changes))
        advice = "If still full, it fires as the next turn starts." if changes[-1].full else ""
        text = f"{overdrive.name} fires at {unit.drive.maximum}"
        yield Note(
            "Drive, as forecast", GOLD, "drive", text, rows_of(terms), "", f"= {changes[-1].drive}", advice
        )
