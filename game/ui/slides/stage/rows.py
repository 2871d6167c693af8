"""The causes that are a row battle's own: its d100, its phases, its spoils, and a unit's defences."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from pygame import FRect

from game.ui.battle.rows.top import paint_phases
from game.ui.battle.shared.dice import Band
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, ELEMENT, GOLD, HP, MADNESS, SP, TEXT
from game.ui.slides.bouts.dice import Throw, die_panel
from game.ui.slides.marks import Chip, paint_chip, paint_frame
from game.ui.slides.slide import Panel
from game.ui.slides.stage.subject import StageSubject
from game.ui.slides.take_scene import TakeScene
from systems.core.events import Damaged, Rolled
from systems.rows.events import Checked, Declared, Rewarded
from systems.rows.state import RowsUnit
from systems.rows.usage import BURST_AT

_PHASES, _PHASES_ZOOM = FRect(4, 4, 470, 28), 1.8
# A number no larger than this in a caption is more likely a cost or a bonus than a roll.
_SMALL = 10


def _bands(kind: str, cos: int, roll: int) -> tuple[Band, ...]:
    """Luck can take a roll off either end of the die."""
    low, high = min(1, roll), max(100, roll)
    best = Band(low, min(cos, BURST_AT), "Burst", SP) if kind == "spell" else Band(low, 0, "Critical", GOLD)
    bands = best, Band(best.high + 1, min(cos, high), "Hit", ALLY), Band(cos + 1, high, "Miss", ALARM)
    return tuple(
        band._replace(high=band.low) if band.high <= 0 else band for band in bands if band.low <= band.high
    )


def _check(subject: StageSubject) -> Checked | None:
    """The caption's own, or the one behind its blow if it quotes the roll."""
    if blow := subject.event(Damaged):
        checks = [each for each in subject.turn if isinstance(each, Checked) and blow.unit in each.targets]
        quoted = set(re.findall(r"\d+", subject.step.text)) - {str(blow.amount)}
        return checks[-1] if checks and checks[-1].roll > _SMALL and str(checks[-1].roll) in quoted else None
    return subject.event(Checked)


def _throw(subject: StageSubject) -> Throw | None:
    use, units = subject.use, subject.stage.units
    if (check := _check(subject)) and isinstance(use, Declared):
        note = f"needs {check.cos} or less"
        return Throw(use.name, 100, check.roll, _bands(use.kind, check.cos, check.roll), note)
    if isinstance(blow := subject.step.event, Damaged) and blow.unit in units:
        for roll in subject.turn:
            if isinstance(roll, Rolled) and roll.purpose == "madness":
                band = Band(roll.value, roll.value, f"Attacks {units[blow.unit].name}", MADNESS)
                return Throw("An insane attack", roll.sides, roll.value, (band,))
    if subject.event(Rewarded):
        drops = [drop for unit in units.values() if unit.side == "enemy" for drop in unit.kit.drops]
        rolls = [roll for roll in subject.past if isinstance(roll, Rolled) and roll.purpose == "drop"]
        if len(drops) == len(rolls) == 1:
            item, chance = drops[0]
            bands = Band(1, chance, item.title(), ALLY), Band(chance + 1, 100, "Nothing", ALARM)
            return Throw("The drop", 100, rolls[0].value, bands[: 1 + (chance < 100)])
    if not subject.step.event and subject.step.mentions("d100"):
        for ability in (ability for name in subject.units() for ability in units[name].kit.abilities):
            if ability.kind != "other" and subject.step.mentions(ability.name):
                return Throw(ability.name, 100, None, _bands(ability.kind, ability.cos, 1))
    return None


def rows_panels(scene: TakeScene) -> Sequence[Panel]:
    subject, panels = StageSubject(scene), []
    if subject.points_at("phases"):
        turn = subject.stage.state.turn
        phase = turn.phase if turn.unit and subject.step.event else None
        size = (_PHASES.width + 16) * _PHASES_ZOOM, (_PHASES.height + 8) * _PHASES_ZOOM
        panels.append(Panel("phases", size, partial(_paint_phases, phase), phase))
    if throw := _throw(subject):
        panels.append(die_panel(throw, scene.held))
    if spoils := subject.event(Rewarded):
        chips = [Chip(f"{spoils.exp} EXP", SP, "star"), Chip(f"{spoils.gold} gold", GOLD)]
        chips += [Chip(", ".join(spoils.drops).title(), ALLY)] if spoils.drops else []
        panels.append(Panel("spoils", (760, 124), partial(_paint_spoils, chips), spoils))
    return panels


def _paint_phases(phase: int | None, canvas: Canvas) -> None:
    paint_phases(Canvas(canvas.surface, canvas.scale * _PHASES_ZOOM), _PHASES, phase)


def _paint_spoils(chips: Sequence[Chip], canvas: Canvas) -> None:
    paint_frame(canvas, "Spoils")
    pitch = canvas.rect.width / len(chips)
    for place, chip in enumerate(chips):
        paint_chip(canvas, chip, (place + 0.5) * pitch, 78, 40, pitch - 20)


def facts_shown(subject: StageSubject, unit: RowsUnit) -> Iterator[Chip]:
    """Those of its numbers and passives that the caption points at."""
    kit = unit.kit
    if kit.armor and subject.shows("armor"):
        yield Chip(f"Armor {kit.armor}", TEXT, "armor")
    if kit.shield and subject.shows("shield"):
        yield Chip(f"Shield {kit.shield}", TEXT, "shield")
    for word, label, kinds in (("weak", "Weak to", kit.weak), ("resist", "Resists", kit.resist)):
        for kind in kinds if subject.shows(word) else ():
            yield Chip(f"{label} {kind}", ELEMENT[kind], DAMAGE_ICONS[kind])
    for status in kit.protects if subject.shows("protects") else ():
        yield Chip(f"Protected: {status.title()}", GOLD, "shield")
    if subject.shows("weight"):
        yield Chip(f"Weight {unit.initiative.weight}", GOLD)
    for ability in kit.abilities:
        if ability.scratch and subject.shows("scratch"):
            yield Chip(f"Scratch {ability.scratch}", GOLD)
    for passive in unit.passives.own:
        if subject.shows("passives"):
            yield Chip(passive.name, GOLD, "skill")
    if subject.shows("recovery") and not subject.step.event and subject.has_landed:
        won = subject.scene.battle.result()["rewards"]
        if bars := won and won["recovery"].get(unit.id):
            yield Chip(f"Goes on: {bars['hp']} HP", HP, "heart")
