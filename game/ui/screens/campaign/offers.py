"""The screens with cards to choose from: a pick of things, and a level's talents."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.campaign.model.perks import Perk
from game.campaign.model.state import NewTalent, Pick
from game.campaign.run.situation import Option
from game.ui import sound
from game.ui.kit.campaign_art import paint_thing
from game.ui.kit.canvas import Canvas, Point, leading
from game.ui.kit.palette import ALLY, BUTTON, DIM, EDGE, GOLD, INK, NEUTRAL, PANEL, RAISED, TEXT, mix
from game.ui.kit.scene import LATE_SKIP
from game.ui.kit.widgets import button, portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.effect_panel import paint_effects, paint_tags, read_all, tag_look
from game.ui.screens.campaign.effects import Effects, after_choosing, effects_of
from game.ui.screens.campaign.frame import RunScene, S
from game.ui.screens.campaign.run import OpenRun
from game.ui.screens.campaign.takers import best_taker, combinations, ways_to_take

_WIDTH, _GAP, _HEAD, _TOP = 326, 8, 56, 100


class OfferScene(RunScene[S]):
    def on_press(self, point: Point, button: int) -> None:
        """The second half of a double click was meant for the screen before."""
        if self.age >= LATE_SKIP:
            super().on_press(point, button)

    def paint_title(self, canvas: Canvas, area: FRect, title: str, advice: str) -> FRect:
        """Returns its strip, which leaves room for a picture at the left."""
        strip = FRect(area.topleft, (area.width, _HEAD))
        canvas.panel(strip)
        canvas.text(title, strip.x + 64, strip.y + 19, 22, TEXT, "display", room=680)
        canvas.text(advice, strip.x + 64, strip.y + 41, 14, DIM, room=680)
        return strip

    def card_rects(self, area: FRect, count: int) -> list[FRect]:
        left = area.centerx - (count * (_WIDTH + _GAP) - _GAP) / 2
        top = area.y + _HEAD + _GAP
        return [FRect(left + n * (_WIDTH + _GAP), top, _WIDTH, area.bottom - top) for n in range(count)]

    def paint_card(self, canvas: Canvas, rect: FRect, option: Option, kind: str, tags: Sequence[str]) -> str:
        """Its ground and its head, but for the picture. Returns its colour."""
        color = tag_look(tags[0])[1] if tags else NEUTRAL
        canvas.panel(rect, mix(color, PANEL, 0.35), mix(color, RAISED, 0.72), PANEL, 12, 1.5)
        canvas.glow(rect.x + 52, rect.y + 52, 50, color, 0.35)
        x, room = rect.x + 102, rect.width - 112
        canvas.text(kind.upper(), x, rect.y + 21, 12, color, "display", room=room)
        canvas.text(option.label, x, rect.y + 45, 21, TEXT, "display", room=room)
        paint_tags(canvas, tags, x, rect.y + 74, room)
        canvas.targets.append(self.open_run.target(option, rect))
        return color

    def paint_body(
        self, canvas: Canvas, rect: FRect, option: Option, tags: Sequence[str], effects: Effects | None
    ) -> None:
        x, y, room, bottom = rect.x + 14, rect.y + _TOP, rect.width - 28, rect.bottom - 10
        y += canvas.paragraph(option.text, x, y, room, 15, DIM, 5) + 8
        if partners := combinations(self.journey, tags, effects.replaces if effects else ()):
            height = min(3, len(canvas.wrap(partners, room - 36, 13))) * leading(13) + 10
            box = FRect(x, bottom - height, room, height)
            canvas.box(box, mix(ALLY, INK, 0.88), mix(ALLY, INK, 0.5), 5)
            canvas.icon("combo", box.x + 15, box.centery, 16, ALLY)
            canvas.paragraph(partners, box.x + 30, box.y + 5, room - 36, 13, ALLY, 3)
            bottom = box.y - 6
        canvas.fill(FRect(x, y, room, 1.5), EDGE)
        if effects:
            more = read_all(self.app, option.subject, option.label, option.text, effects)
            paint_effects(canvas, FRect(x, y + 8, room, bottom - y - 8), effects, more)


class PickScene(OfferScene[Pick]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        self._ways = {key: ways_to_take(self.journey, key, self.step.hero) for key in self.step.things}
        # For each thing, the way of taking it that its card tells of.
        self._looked_at = {key: best_taker(self.journey, key, ways) for key, ways in self._ways.items()}

    @property
    def shown(self) -> object:
        attended = self.attended
        for key, ways in self._ways.items():
            for way in ways:
                if attended == f"give:{key}:{way.hero}" and not way.refusal:
                    self._looked_at[key] = way
        return tuple(way and way.hero for way in self._looked_at.values())

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        *things, gold = self.journey.options()
        if things:
            advice = "Choose a hero to take it at once, or the card to compare, merge or store it."
            strip = self.paint_title(canvas, area, "Take one, or the gold", advice)
        else:
            strip = self.paint_title(canvas, area, "Only gold", "Nothing here is of use to the party.")
        canvas.icon("gift", strip.x + 32, strip.centery, 32, GOLD)
        for rect, option in zip(self.card_rects(area, len(things)), things, strict=True):
            self._paint_thing(canvas, rect, option)
        at = FRect(strip.right - 212, strip.y + 9, 200, 38)
        button(canvas, at, self.open_run.command(gold, icon="coin"), size=16)

    def _paint_thing(self, canvas: Canvas, rect: FRect, option: Option) -> None:
        key, way = option.subject, self._looked_at[option.subject]
        tags = words.tags_of(self.campaign.thing(key))
        body = FRect(rect.topleft, (rect.width, rect.height - 70))
        self.paint_card(canvas, rect, option, words.facts(self.campaign, key)[0], tags)
        # The heroes are not part of the card's own target, so that the arrow keys can reach them.
        canvas.targets[-1].rect = body
        paint_thing(canvas, self.campaign, key, rect.x + 52, rect.y + 52, 84)
        effects = effects_of(after_choosing(self.journey, option.id), way) if way else None
        self.paint_body(canvas, body, option, tags, effects)
        canvas.fill(FRect(rect.x + 14, body.bottom, rect.width - 28, 1.5), EDGE)
        canvas.text("FOR", rect.x + 14, body.bottom + 25, 12, DIM, "display")
        name = self.heroes[way.hero].name if way else "Nobody"
        canvas.text(name, rect.x + 14, body.bottom + 44, 16, GOLD, "medium", room=84)
        for column, each in enumerate(self._ways[key], -len(self._ways[key])):
            at = FRect(rect.right - 10 + column * 54, body.bottom + 10, 50, 50)
            figure, edge = self.heroes[each.hero].figure, GOLD if each is way else EDGE
            portrait(canvas, figure, "player", at, edge, faded=bool(each.refusal))
            give = partial(self._give, option, each)
            at_once = each._replace(verb="give", subject=key, do=give, stays=True)
            canvas.targets.append(self.open_run.target(at_once, at))

    def _give(self, pick: Option, way: Option) -> None:
        self.journey.choose(pick)
        self.journey.choose(next(each for each in self.journey.options() if each.id == way.id))


class TalentScene(OfferScene[NewTalent]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        sound.play("level")

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        profile, options = self.journey.profile(self.step.hero), self.journey.options()
        talents = profile.calling.talents[self.step.number]
        advice = f"Level {talents.level} brings a talent. Choose one: the others are not offered again."
        strip = self.paint_title(canvas, area, f"A talent for {profile.hero.name}", advice)
        portrait(canvas, profile.hero.figure, "player", FRect(strip.x + 10, strip.y + 6, 44, 44), GOLD)
        if waiting := sum(isinstance(step, NewTalent) for step in self.journey.run.steps[1:]):
            canvas.text(f"{waiting} more to choose", strip.right - 16, strip.centery, 15, DIM, align=1)
        rects = self.card_rects(area, len(options))
        for rect, option, perk in zip(rects, options, talents.options, strict=True):
            self._paint_talent(canvas, rect, option, perk, profile.calling.name)

    def _paint_talent(self, canvas: Canvas, rect: FRect, option: Option, perk: Perk, kind: str) -> None:
        color = self.paint_card(canvas, rect, option, f"{kind}'s talent", perk.tags)
        canvas.disc(rect.x + 52, rect.y + 52, 36, INK, color, 2.5)
        canvas.icon(tag_look(perk.tags[0])[0] if perk.tags else "skill", rect.x + 52, rect.y + 52, 40, color)
        body = FRect(rect.topleft, (rect.width, rect.height - 48))
        self.paint_body(canvas, body, option, perk.tags, effects_of(self.journey, option))
        foot = FRect(rect.x + 14, body.bottom, rect.width - 28, 36)
        canvas.panel(foot, EDGE, BUTTON, RAISED, 7)
        canvas.text("Learn it", *foot.center, 16, TEXT, "medium", 0.5)
