"""A shop, and deciding who takes a thing."""

from pygame import FRect

from game.campaign.model.perks import Gift, Item, Suit
from game.campaign.model.state import Find, Shopping
from game.campaign.run.situation import Option
from game.ui.kit.campaign_art import paint_art, paint_thing
from game.ui.kit.campaign_looks import numbers_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, DIM, EDGE, FAINT, GOLD, INK, PANEL, TEXT
from game.ui.kit.widgets import button, portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.effect_panel import paint_tags
from game.ui.screens.campaign.effects import after_choosing, effects_of
from game.ui.screens.campaign.frame import VIGNETTE, RunScene
from game.ui.screens.campaign.panels import paint_aside, paint_heading
from game.ui.screens.campaign.run import OpenRun
from game.ui.screens.campaign.takers import best_taker, combinations, ways_to_take
from systems.core.text import capitalized

_RULES = {
    "weapon": "Each hero has one weapon. The old one is sold.",
    "suit": "Merged in, it is used up: the old suit keeps its abilities and weight, "
    "takes the higher level, and leans towards the better resistances.",
    "gift": "Gifts change only now, as one is received, or when their owner dies and is revived.",
    "item": "To make room, open a hero's sheet and use an item, or move it to someone else.",
}
_STALL, _SHOWCASE = 220, 170


class ShopScene(RunScene[Shopping]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        options = self.journey.options()
        self._wares = {option.id: key for key, option in zip(self.step.stock, options, strict=False)}
        self._looked_at = ""

    @property
    def shown(self) -> object:
        self._looked_at = self._wares.get(self.attended or "", self._looked_at)
        return self._looked_at

    def _paint_looked_at(self, canvas: Canvas, inside: FRect) -> None:
        key, journey = self._looked_at, self.journey.imagined()
        journey.run.steps.insert(0, Find(key))
        thing, ways = self.campaign.thing(key), ways_to_take(journey, key)
        if way := best_taker(journey, key, ways):
            title = f"{thing.name}, for {self.heroes[way.hero].name}"
            self.paint_outcome(canvas, inside, title, thing, effects_of(journey, way))
        else:
            paint_aside(canvas, inside, thing.name, thing.text, f"Nobody can take it: {ways[0].refusal}.")

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        shop, options = self.journey.file.shop[self.step.stop], self.journey.options()
        below, beside = self.paint_place(canvas, area, shop.picture, self.heroes[:1], shop.figure, _STALL)
        if self._looked_at:
            self._paint_looked_at(canvas, below)
        else:
            suits = ", ".join(str(hero.suit_level) for hero in self.heroes)
            paint_aside(
                canvas,
                below,
                "Buying",
                "Point at a ware to see what it does, and choose it to compare the heroes. "
                "You pay only when somebody takes it.",
                f"The party's suits are of levels {suits}. Monsters' levels rise with each act, "
                "and a suit that falls behind is costly.",
            )
        y = self.paint_stop_heading(canvas, beside, self.step.stop) + 6
        width, pitch = beside.width / 2, min(110, (beside.bottom - 46 - y) / 4)
        for number, (key, option) in enumerate(zip(self.step.stock, options, strict=False)):
            rect = FRect(beside.x + number % 2 * (width + 3), y + number // 2 * pitch, width - 3, pitch - 6)
            self._paint_ware(canvas, rect, key, option)
        self.paint_onward(canvas, beside, options[-1])

    def _paint_ware(self, canvas: Canvas, rect: FRect, key: str, option: Option) -> None:
        thing, (kind, numbers) = self.campaign.thing(key), words.facts(self.campaign, key)
        self.paint_option(canvas, rect, option, "")
        paint_thing(canvas, self.campaign, key, rect.x + 38, rect.centery - 10, 56)
        paint_art(canvas, "gold", rect.x + 22, rect.bottom - 15, 18)
        color = FAINT if option.refusal else GOLD
        canvas.text(str(thing.price), rect.x + 34, rect.bottom - 15, 16, color, "display", room=40)
        x, room = rect.x + 78, rect.width - 86
        canvas.text(thing.name, x, rect.y + 17, 16, DIM if option.refusal else TEXT, "medium", room=room)
        canvas.text(kind, x, rect.y + 36, 13, GOLD, room=room)
        tags = words.tags_of(thing)
        paint_tags(canvas, tags, x, rect.bottom - 15, room)
        most = int(rect.height - (68 if tags else 48)) // 17
        if 0 < len(canvas.wrap(numbers, room, 13)) <= most:
            canvas.paragraph(numbers, x, rect.y + 45, room, 13, DIM)


class FindScene(RunScene[Find]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        self._ways = {option.id: option for option in self.journey.options()[:-1] if not option.refusal}
        ways = ways_to_take(self.journey, self.step.thing, self.step.hero)
        best = best_taker(self.journey, self.step.thing, ways)
        self._looked_at = best.id if best else ""

    @property
    def shown(self) -> object:
        self._looked_at = self.attended if self.attended in self._ways else self._looked_at
        return self._looked_at

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        key, price, options = self.step.thing, self.step.price, self.journey.options()
        thing, (kind, numbers) = self.campaign.thing(key), words.facts(self.campaign, key)
        picture, word = "chest" if price is None else "shop", self.campaign.kind_of_thing(key) or "item"
        below, beside = self.paint_place(canvas, area, picture, (), height=_SHOWCASE)
        showcase, tags = FRect(area.topleft, (VIGNETTE, _SHOWCASE)), words.tags_of(thing)
        canvas.fill(showcase.inflate(-4, -4), INK, 0.7)
        canvas.glow(*showcase.center, 84, GOLD, 0.4)
        paint_thing(canvas, self.campaign, key, *showcase.center, 140)
        paint_tags(canvas, tags, showcase.x + 10, showcase.bottom - 18, showcase.width - 20)
        replaced: list[str] = []
        if way := self._ways.get(self._looked_at):
            effects = effects_of(self.journey, way)
            self.paint_outcome(canvas, below, f"{self.heroes[way.hero].name}: {way.label}", thing, effects)
            replaced = effects.replaces
        else:
            paint_aside(canvas, below, "Nobody can take it", _RULES[word])
        label = kind + (f" · {price} gold" if price is not None else "")
        y = paint_heading(canvas, beside, label, words.THING_ICONS[word], GOLD, thing.name, thing.text, 3)
        for text, color in ((numbers, GOLD), (combinations(self.journey, tags, replaced), ALLY)):
            if text:
                canvas.text(text, beside.x, y + 12, 15, color, "medium", room=beside.width)
                y += 21
        pitch = min(104, (beside.bottom - 62 - y) / 4)
        for row, hero in enumerate(dict.fromkeys(option.hero for option in options[:-1])):
            rect = FRect(beside.x, y + 10 + row * pitch, beside.width, pitch - 6)
            self._paint_taker(canvas, rect, hero, [option for option in options if option.hero == hero])
        canvas.centred_paragraph(_RULES[word], beside.x, beside.bottom - 22, beside.width - 224, 13, DIM, 3)
        # Putting it back costs nothing, so it has a key.
        is_free = price is not None or self.step.is_offered
        leave = self.open_run.command(options[-1], *(["backspace"] if is_free else []))
        button(canvas, FRect(beside.right - 210, beside.bottom - 42, 210, 42), leave, size=16)

    def _what_they_have(self, number: int) -> tuple[str | None, str, str]:
        """In the same place as the find: its id, its name and its numbers."""
        hero, thing, file = self.heroes[number], self.campaign.thing(self.step.thing), self.journey.file
        if isinstance(thing, Suit):
            suit = file.suit[hero.suit]
            numbers = filter(None, (words.resistances(hero.resist), numbers_of(suit)))
            return hero.suit, f"{suit.name}, level {hero.suit_level}", ", ".join(numbers)
        if isinstance(thing, Item):
            slots = self.journey.bars(number).in_rows("item_slots")
            carried = ", ".join(file.item[key].name for key in hero.items)
            return None, f"{len(hero.items)} of {slots} item slots", carried
        if key := hero.worn.get(thing.slot) if isinstance(thing, Gift) else hero.weapon:
            return key, self.campaign.thing(key).name, words.facts(self.campaign, key)[1]
        return None, "The slot is free", ""

    def _changes(self, option: Option) -> list[str]:
        if option.refusal:
            return []
        after = after_choosing(self.journey, option.id)
        return words.changes(self.journey.profile(option.hero), after.profile(option.hero))

    def _paint_taker(self, canvas: Canvas, rect: FRect, number: int, options: list[Option]) -> None:
        hero, refused = self.heroes[number], all(option.refusal for option in options)
        is_looked_at = any(option.id == self._looked_at for option in options)
        canvas.panel(rect, GOLD if is_looked_at else EDGE, PANEL, PANEL, 7)
        portrait(canvas, hero.figure, "player", FRect(rect.x + 12, rect.centery - 30, 60, 60), faded=refused)
        key, name, numbers = self._what_they_have(number)
        changes = [self._changes(option) for option in options]
        # A suit can be taken in two ways, so each button tells its own.
        if changes[0] and self.step.thing not in self.journey.file.suit:
            numbers = ", ".join(changes[0])
        x, room = rect.x + 86, rect.width - (290 if key else 240)
        numbers = capitalized(options[0].refusal) if refused else numbers
        y = rect.centery - (8 if len(canvas.wrap(numbers, room)) > 1 else 0)
        canvas.text(hero.name.upper(), x, y - 22, 16, DIM if refused else TEXT, "display", room=room)
        canvas.text(name, x, y, 15, DIM if refused else TEXT, room=room)
        canvas.paragraph(numbers, x, y + 12, room, 14, DIM, 2)
        if key:
            paint_thing(canvas, self.campaign, key, rect.right - 176, rect.centery, 44)
        for row, option in enumerate(options):
            at = FRect(rect.right - 144, rect.centery - len(options) * 19 + row * 38 + 2, 132, 34)
            tip = words.lines(option.label, *changes[row], option.text)
            button(canvas, at, self.open_run.command(option, tip=tip), size=15)
