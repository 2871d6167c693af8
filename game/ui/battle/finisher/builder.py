"""The attack builder: controls on the left, and on the right what the attack costs and does."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from components.finisher import Attack, FinisherRules, Flag
from game.ui.battle.finisher.words import FLAG_ICONS, flag_name, flag_text
from game.ui.battle.shared.numbers import signed
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, BUTTON, DIM, EDGE, ENEMY, FAINT, GOLD, INK, PANEL, SP, TEXT, mix
from game.ui.kit.toggles import chip
from game.ui.kit.widgets import Command, icon_button
from systems.core.arithmetic import Term, term_text
from systems.core.text import capitalized
from systems.finisher import attacks
from systems.finisher.orders import FLAGS

CONTROLS_WIDTH, READOUT_WIDTH, HEIGHT = 604, 300, 462
_LEVELS = range(attacks.MOST_LEVELS["finisher"] + 1)
_STACKING = ("power", "speed")


class Builder:
    """Any attack can be put together. What is wrong with it is shown, not prevented."""

    def __init__(
        self, attack: Attack, house: FinisherRules, changed: Callable[[Attack], object] = id
    ) -> None:
        self.attack, self.house, self._changed = attack, house, changed

    @property
    def problem(self) -> str:
        return next((problem for _, problem in attacks.problems(self.attack)), "")

    def change(self, **fields: Any) -> None:
        self.attack = replace(self.attack, **fields)
        self._changed(self.attack)

    def _toggle(self, flag: Flag) -> None:
        """A flag that stacks counts up, and then starts again."""
        flags = self.attack.flags
        if flags.count(flag) < (attacks.MOST_STACKED if flag in _STACKING else 1):
            self.change(flags=(*flags, flag))
        else:
            self.change(flags=tuple(other for other in flags if other != flag))

    def _drop(self, place: int) -> None:
        self.change(flags=self.attack.flags[:place] + self.attack.flags[place + 1 :])

    def _step_level(self, step: int) -> None:
        self.change(level=max(0, min(_LEVELS[-1], self.attack.level + step)))

    def paint_controls(self, canvas: Canvas, x: float, y: float) -> None:
        self._paint_level(canvas, x, y)
        for place, (key, choices) in enumerate(
            (("type", ("physical", "magical")), ("reach", ("melee", "ranged")))
        ):
            cell = FRect(x + place * (CONTROLS_WIDTH + 12) / 2, y + 62, (CONTROLS_WIDTH - 12) / 2, 28)
            paint_switch(canvas, cell, key, choices, getattr(self.attack, key), partial(self._set, key))
        self._paint_slots(canvas, x, y + 102)
        width = (CONTROLS_WIDTH - 6) / 2
        for number, flag in enumerate(FLAGS):
            self._paint_flag(
                canvas, FRect(x + number % 2 * (width + 6), y + 146 + number // 2 * 45, width, 41), flag
            )

    def _set(self, key: str, value: str) -> None:
        self.change(**{key: value})

    def _paint_level(self, canvas: Canvas, x: float, y: float) -> None:
        allowed, level = attacks.levels(self.attack), self.attack.level
        canvas.text("LEVEL", x, y + 8, 13, DIM, "display")
        canvas.text(
            f"{allowed[0]} to {allowed[-1]}; no Mana up to {attacks.EFFORTLESS}", x + 52, y + 8, 13, DIM
        )
        for step, at, icon, key in ((-1, x, "minus", "-"), (1, x + CONTROLS_WIDTH - 28, "plus", "=")):
            label = f"{'Lower' if step < 0 else 'Raise'} the level"
            command = Command(f"level{step:+}", label, partial(self._step_level, step), (key,), icon)
            icon_button(canvas, FRect(at, y + 22, 28, 30), command)
        pitch = (CONTROLS_WIDTH - 62) / len(_LEVELS)
        for n in _LEVELS:
            pip, color = FRect(x + 32 + n * pitch, y + 22, pitch - 2, 30), GOLD if n in allowed else ALARM
            fill, ink = (BUTTON, TEXT) if n in allowed else (INK, FAINT)
            if n == level:
                fill, ink = color, INK
            elif n < level:
                fill = mix(color, INK, 0.7)
            canvas.box(pip, fill, EDGE, 3)
            canvas.text(str(n), *pip.center, 15, ink, "display", 0.5)
            canvas.targets.append(Target(f"level:{n}", pip, partial(self.change, level=n), focusable=False))

    def _paint_slots(self, canvas: Canvas, x: float, y: float) -> None:
        flags, slots = self.attack.flags, attacks.allotment(self.attack)
        canvas.text("FLAGS", x, y + 17, 13, DIM, "display")
        shown = min(10, max(len(flags), slots + attacks.MOST_OVER))
        for place in range(shown):
            slot, color = FRect(x + 52 + place * 36, y + 1, 32, 32), GOLD if place < slots else ALARM
            if place < len(flags):
                canvas.box(slot, mix(color, INK, 0.7), color, 5, 1.5)
                canvas.icon(FLAG_ICONS[flags[place]], *slot.center, 19, TEXT)
                tip = f"Take {flag_name(flags[place])} off"
                canvas.targets.append(Target(f"slot:{place}", slot, partial(self._drop, place), tip=tip))
            else:
                canvas.box(slot, INK, mix(color, INK, 0.45), 5, 1.5, dashed=place >= slots)
        note = f"Allotment {slots}: under it adds Speed, over it costs Speed."
        canvas.text(note, x + CONTROLS_WIDTH, y + 17, 13, DIM, align=1, room=CONTROLS_WIDTH - 58 - shown * 36)

    def _paint_flag(self, canvas: Canvas, rect: FRect, flag: Flag) -> None:
        times = self.attack.flags.count(flag)
        fill, edge, line = (mix(GOLD, PANEL, 0.8), GOLD, 1.5) if times else (PANEL, EDGE, 1)
        canvas.box(rect, fill, edge, 5, line)
        canvas.icon(FLAG_ICONS[flag], rect.x + 22, rect.centery, 22, GOLD if times else DIM)
        canvas.text(flag_name(flag), rect.x + 42, rect.y + 13, 15, TEXT, "medium")
        canvas.text(flag_text(flag, self.house), rect.x + 42, rect.y + 29, 13, DIM, room=rect.width - 76)
        if times > 1:
            canvas.text(f"×{times}", rect.right - 10, rect.centery, 17, GOLD, "display", 1)
        elif times:
            canvas.icon("check", rect.right - 18, rect.centery, 15, GOLD)
        canvas.targets.append(Target(f"flag:{flag}", rect, partial(self._toggle, flag)))

    def paint_readout(
        self, canvas: Canvas, x: float, y: float, more: tuple[str, str, str], problem: str
    ) -> None:
        """`more` is one more figure, with its name and its working."""
        attack, house = self.attack, self.house
        speed, level = attacks.speed(attack, house), attacks.tenths(attack, house) / 10
        mana = attacks.mana(attack, house)
        why_mana = _working(attacks.mana_terms(attack, house)) if mana else "It costs nothing"
        why_speed = _working(attacks.speed_terms(attack, house)[1:]) or "The allotment is exactly full"
        why_power = f"Level {attack.level}"
        if level != attack.level:
            why_power += f", {signed(round(level - attack.level, 1))} from flags"
        why_power += f": a hit does {level * house.damage_a_level:g} between equals"
        figures = (
            ("Mana", str(mana), why_mana, SP, mana / 100),
            ("Speed", signed(speed), why_speed, ALLY, speed / attacks.MOST_SPEED),
            ("Power", f"{level:g}", why_power, ENEMY, level / (_LEVELS[-1] + 4)),
            (*more, GOLD, None),
        )
        for number, (name, figure, working, color, share) in enumerate(figures):
            card = FRect(x, y + number * 96, READOUT_WIDTH, 90)
            canvas.box(card, INK, EDGE, 6, opacity=0.7)
            used = canvas.text(figure, card.right - 12, card.y + 23, 28, color, "display", 1, room=150)
            canvas.text(
                name.upper(), card.x + 12, card.y + 22, 15, color, "display", room=card.width - 30 - used
            )
            if share is not None:
                _paint_scale(canvas, FRect(card.x + 78, card.y + 18, 140, 9), share, name == "Speed", color)
            canvas.paragraph(working, card.x + 12, card.y + 44, card.width - 24, 14, DIM, most=2)
        verdict, color = FRect(x, y + 384, READOUT_WIDTH, HEIGHT - 389), ALARM if problem else ALLY
        canvas.box(verdict, mix(color, INK, 0.85), color, 6, 1.5)
        canvas.icon("warning" if problem else "check", verdict.x + 22, verdict.centery, 20, color)
        if problem:
            text, room = capitalized(problem), verdict.width - 52
            tall = min(3, len(canvas.wrap(text, room))) * 18
            canvas.paragraph(text, verdict.x + 42, verdict.centery - tall / 2, room, 14, color, 3)
        else:
            canvas.text("LEGAL", verdict.x + 42, verdict.centery, 19, color, "display")


def paint_switch(
    canvas: Canvas, rect: FRect, key: str, choices: Sequence[str], current: str,
    choose: Callable[[str], object],
) -> None:  # fmt: skip
    width = rect.width / len(choices)
    for number, choice in enumerate(choices):
        cell = FRect(rect.x + number * width, rect.y, width - 2, rect.height)
        target = Target(f"{key}:{choice}", cell, partial(choose, choice))
        chip(canvas, target, choice.title(), choice == current, size=15)


def _working(terms: Sequence[Term]) -> str:
    return " · ".join(f"{term.label}: {term_text(term)}" for term in terms)


def _paint_scale(canvas: Canvas, rect: FRect, share: float, two_sided: bool, color: str) -> None:
    canvas.fill(rect, BUTTON)
    start, width = (
        (rect.centerx, rect.width / 2 * share) if two_sided else (rect.x, rect.width * min(1, share))
    )
    canvas.fill(
        FRect(min(start, start + width), rect.y, abs(width), rect.height), color if share >= 0 else ALARM
    )
    if two_sided:
        canvas.fill(FRect(rect.centerx - 1, rect.y - 3, 2, rect.height + 6), TEXT)
