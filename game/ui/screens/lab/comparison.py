"""The versions of a fight side by side, each with its win rate and what was changed."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.lab.batches import Players
from game.lab.estimates import are_apart
from game.lab.simulation import MatchupRun
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALLY, DIM, GOLD, TEXT
from game.ui.kit.toggles import card_panel
from game.ui.screens.lab.versions import Version

ROW = 68


def verdict(trial: MatchupRun, first: MatchupRun) -> tuple[str, str]:
    """In a few words, and in full."""
    points = round(100 * trial.win_rate) - round(100 * first.win_rate)
    gap = f"{points:+}".replace("-", "−") if points else "±0"
    if are_apart(trial.win_rate, trial.tally.battles, first.win_rate, first.tally.battles):
        word = "easier" if points > 0 else "harder"
        return f"{gap}: {word}", f"For the player side's AI it is {word} than version 1, by more than chance."
    return f"{gap}: may be luck", "A gap this small from version 1 could be chance."


def paint_version(
    canvas: Canvas, row: FRect, version: Version, first: Version, players: Players, fights: int, lit: bool,
    choose: Callable[[Version], object],
) -> None:  # fmt: skip
    card_panel(canvas, row, lit, 7)
    trial, base, y = version.trials.get(players), first.trials.get(players), row.y + 14
    canvas.text(version.name, row.x + 10, y, 15, GOLD if lit else TEXT, "medium")
    tip = [version.name, *(version.changes or [version.about])]
    if trial and trial.played:
        used = canvas.text(f"{trial.win_rate:.0%}", row.right - 9, y, 18, ALLY, "display", 1)
        words = f"{trial.played} fights" if trial.played < fights else ""
        if base and version is not first and trial.played == base.played == fights:
            words, in_full = verdict(trial, base)
            tip.insert(1, in_full)
        canvas.text(words, row.right - used - 17, y, 14, TEXT, align=1, room=row.width - used - 96)
    else:
        canvas.text("not run", row.right - 9, y, 14, DIM, align=1)
    canvas.paragraph(version.about, row.x + 10, row.y + 25, row.width - 18, 13, DIM, 2)
    canvas.targets.append(
        Target(f"version:{version.number}", row, partial(choose, version), tip="\n".join(tip))
    )
