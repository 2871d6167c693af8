"""What one frame of a demo between fights shows, and the strokes that its boards share."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from pygame import FRect, Vector2

from game.campaign.heroes.profile import Profile
from game.campaign.model.campaign import Campaign
from game.demos.between.moments import HeroState, Moment
from game.ui.kit.campaign_looks import BAR_COLORS, signed
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ALARM, BACKGROUND, DIM, EDGE, GOLD, HP, TEXT, mix
from game.ui.kit.widgets import bar
from game.ui.slides.marks import paint_block_arrow

# Every board is drawn at this size, with this much of it inside its margins and under its title.
BOARD = 720, 520
INSIDE = FRect(20, 72, 680, 432)


class Shot(NamedTuple):
    campaign: Campaign
    moment: Moment
    # How much of the moment has been played, from 0 to 1.
    share: float
    # The moments up to this one, and with it.
    history: Sequence[Moment]
    # Each hero's HP, and the other bars that the run changes or finds empty, by hero and name.
    bars_in_play: Collection[tuple[int, str]]

    @property
    def old(self) -> dict[str, Any]:
        return self.moment.before[self.moment.hero].facts

    @property
    def new(self) -> dict[str, Any]:
        return self.standing.facts

    @property
    def standing(self) -> HeroState:
        return self.moment.after[self.moment.hero]

    @property
    def profile(self) -> Profile:
        return Profile(self.campaign, self.standing.hero)

    def ends(self, hero: int, key: str) -> tuple[Any, Any]:
        return self.moment.before[hero].facts[key], self.moment.after[hero].facts[key]

    def passing(self, hero: int, key: str) -> int:
        """A number on its way from what it was to what it becomes."""
        old, new = self.ends(hero, key)
        return round(float(old + (new - old) * self.share))


def paint_title(canvas: Canvas, icon: str, title: str, color: str = GOLD) -> None:
    canvas.icon(icon, INSIDE.x + 18, 38, 34, color)
    canvas.text(title, INSIDE.x + 48, 38, 30, TEXT, "display", room=INSIDE.width - 48)


def card(canvas: Canvas, rect: FRect, is_lit: bool = False, color: str = GOLD) -> None:
    fill, edge = (mix(BACKGROUND, color, 0.14), color) if is_lit else (BACKGROUND, EDGE)
    canvas.box(rect, fill, edge, 8, 3 if is_lit else 1.5)


def arrow(canvas: Canvas, at: Point, way: str, color: str = GOLD, size: float = 44) -> None:
    turn = {"right": 0, "down": 90, "left": 180, "up": 270}[way]
    reach = Vector2(size * 0.43, 0).rotate(turn)
    paint_block_arrow(
        canvas, (at[0] - reach.x, at[1] - reach.y), (at[0] + reach.x, at[1] + reach.y), color, size / 5
    )


def paint_gauge(canvas: Canvas, rect: FRect, shot: Shot, hero: int, name: str, loss: int = 0) -> None:
    """A bar with its number and its change. What it has gained is lit, and what it has lost is pale."""
    (old, new), now, most = shot.ends(hero, name), shot.passing(hero, name), shot.ends(hero, f"max_{name}")[1]
    size, color = rect.height * 0.8, BAR_COLORS[name]
    canvas.text(name.upper(), rect.x, rect.centery, size, color, "display")
    track = FRect(rect.x + size * 1.9, rect.y + 3, rect.width - size * 8.4, rect.height - 6)
    bar(canvas, track, now, most, color, min(loss, now), max(0, min(old, most) - now))
    if now > old:
        point = (track.width - 2) / most
        canvas.fill(FRect(track.x + 1 + old * point, track.y, (now - old) * point, track.height), TEXT, 0.65)
    canvas.text(f"{now}/{most}", track.right + 10, rect.centery, size, TEXT, "display", room=size * 3.7)
    if change := new - old or -min(loss, now):
        tint = HP if change > 0 else ALARM
        canvas.text(signed(change), rect.right, rect.centery, size * 1.15, tint, "display", 1, size * 2.4)


def paint_nothing(canvas: Canvas, words: str) -> None:
    canvas.text(words, *INSIDE.center, 30, DIM, "medium", 0.5, INSIDE.width)
