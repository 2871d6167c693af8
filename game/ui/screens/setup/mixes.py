"""The strip of tick boxes that lend other rule sets' mechanics to this fight."""

from functools import partial

from pygame import FRect

from game.registry import MECHANICS, borrowable
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM, FAINT, TEXT
from game.ui.kit.toggles import tick_box
from game.ui.screens.setup.draft import Draft

HEIGHT, _LABEL = 36, 74
_ABOUT = {
    "drive": ("drive", "A gauge fills as turns end. When it is full, it fires a free Overdrive."),
    "momentum": ("combo", "A hit leaves momentum, which an ally can spend on a combo."),
    "morale": ("morale", "Morale swings with the fight, and either end of it opens a Finisher."),
    "sanity": ("mind", "Units gain SP. Fear and White damage take it, and at 0 they go insane."),
}


def paint_mixes(canvas: Canvas, rect: FRect, draft: Draft) -> None:
    form, width = draft.lineup.base.format, (rect.width - _LABEL - 6) / len(MECHANICS)
    canvas.panel(rect, cut=0)
    canvas.text("MIX IN", rect.x + 14, rect.centery, 14, DIM, "display")
    for number, name in enumerate(MECHANICS):
        cell = FRect(rect.x + _LABEL + number * width, rect.y + 4, width - 4, rect.height - 8)
        is_open, is_own = name in borrowable(draft.rules), name in form.owns
        ticked, (icon, about) = is_own or name in draft.lineup.mix, _ABOUT[name]
        tick_box(canvas, cell.x + 15, cell.centery, ticked, greyed=not is_open)
        canvas.icon(icon, cell.x + 37, cell.centery, 15, DIM if is_open else FAINT)
        canvas.text(name.title(), cell.x + 48, cell.centery, 15, TEXT if is_open else FAINT, "medium")
        refusal = "" if is_open else f"this rule set {'already has' if is_own else 'cannot borrow'} {name}"
        press = partial(_toggle, draft, name)
        canvas.targets.append(
            Target(f"mix:{name}", cell, press, tip=about, refusal=refusal, focusable=is_open)
        )


def _toggle(draft: Draft, mechanic: str) -> None:
    draft.take(draft.lineup.toggling(mechanic))
