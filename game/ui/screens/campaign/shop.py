"""A shop, and deciding who takes a thing."""

from pygame import FRect

from game.campaign.model import models
from game.campaign.model.state import Find, Shopping
from game.campaign.run.situation import Option
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, FAINT, GOLD, INK, PANEL, TEXT
from game.ui.kit.scene import sentence
from game.ui.kit.widgets import button, portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.frame import VIGNETTE, RunScene
from game.ui.screens.campaign.panels import paint_aside, paint_heading
from game.ui.screens.campaign.pictures import paint_art, paint_thing

_RULES = {
    "weapon": (
        "Each hero has one weapon. The old one is sold.",
        "Might adds to damage in every rule set. Weight makes its holder act later in rows and Tempo.",
    ),
    "suit": (
        words.SUIT_RULE,
        "Merging uses up the higher suit. The lower keeps its abilities and weight, "
        "takes the higher level, and leans towards the better resistances.",
        "Point at a button to see what it would change.",
    ),
    "gift": (
        "A hero has twelve slots, each for one gift. A spare is stored.",
        "Gifts change only now, as one is received, or when their owner dies and is revived.",
    ),
    "item": (
        "A hero carries one item in each item slot.",
        "To make room, open a hero's sheet and use one, or move it to someone else.",
    ),
}


class ShopScene(RunScene[Shopping]):
    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        shop, options = self.journey.file.shop[self.step.stop], self.journey.options()
        below, beside = self.paint_place(canvas, area, shop.picture, self.heroes[:1], shop.figure)
        suits = ", ".join(str(hero.suit_level) for hero in self.heroes)
        paint_aside(
            canvas,
            below,
            "Buying",
            "Pick a ware to see what it would replace. You pay only when somebody takes it.",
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
        self.paint_option(canvas, rect, option, words.thing_tip(self.campaign, key))
        paint_thing(canvas, self.campaign, key, rect.x + 38, rect.centery - 10, 56)
        paint_art(canvas, "gold", rect.x + 22, rect.bottom - 15, 18)
        color = FAINT if option.refusal else GOLD
        canvas.text(str(thing.price), rect.x + 34, rect.bottom - 15, 16, color, "display", room=40)
        x, room = rect.x + 78, rect.width - 86
        canvas.text(thing.name, x, rect.y + 17, 16, DIM if option.refusal else TEXT, "medium", room=room)
        canvas.text(kind, x, rect.y + 36, 13, GOLD, room=room)
        canvas.paragraph(numbers, x, rect.y + 46, room, 13, DIM, int(rect.height - 48) // 17)


class FindScene(RunScene[Find]):
    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        key, price, options = self.step.thing, self.step.price, self.journey.options()
        thing, (kind, numbers) = self.campaign.thing(key), words.facts(self.campaign, key)
        below, beside = self.paint_place(canvas, area, "chest" if price is None else "shop", ())
        x, y = area.x + VIGNETTE / 2, area.y + VIGNETTE / 2
        canvas.fill(FRect(area.topleft, (VIGNETTE, VIGNETTE)).inflate(-4, -4), INK, 0.55)
        canvas.glow(x, y, 170, GOLD, 0.4)
        paint_thing(canvas, self.campaign, key, x, y, 210)
        word = self.campaign.kind_of_thing(key) or "item"
        paint_aside(canvas, below, f"{word}s", *_RULES[word])
        label = kind + (f" · {price} gold" if price is not None else "")
        y = paint_heading(
            canvas, beside, label, "gift" if word == "gift" else "bag", GOLD, thing.name, thing.text, 3
        )
        canvas.text(numbers, beside.x, y + 12, 16, GOLD, "medium", room=beside.width)
        pitch = min(104, (beside.bottom - 80 - y) / 4)
        for row, hero in enumerate(dict.fromkeys(option.hero for option in options[:-1])):
            rect = FRect(beside.x, y + 32 + row * pitch, beside.width, pitch - 6)
            self._paint_taker(canvas, rect, hero, [option for option in options if option.hero == hero])
        self.paint_onward(canvas, beside, options[-1], primary=False)

    def _what_they_have(self, number: int) -> tuple[str | None, str, str]:
        """In the same place as the find: its id, its name and its numbers."""
        hero, thing, file = self.heroes[number], self.campaign.thing(self.step.thing), self.journey.file
        if isinstance(thing, models.Suit):
            suit = file.suit[hero.suit]
            numbers = filter(None, (words.resistances(hero.resist), words.numbers_of(suit)))
            return hero.suit, f"{suit.name}, level {hero.suit_level}", ", ".join(numbers)
        if isinstance(thing, models.Item):
            slots = self.journey.bars(number).in_rows("item_slots")
            carried = ", ".join(file.item[key].name for key in hero.items)
            return None, f"{len(hero.items)} of {slots} item slots", carried
        if key := hero.worn.get(thing.slot) if isinstance(thing, models.Gift) else hero.weapon:
            return key, self.campaign.thing(key).name, words.facts(self.campaign, key)[1]
        return None, "The slot is free", ""

    def _changes(self, option: Option) -> list[str]:
        if option.refusal:
            return []
        after = self.journey.imagined()
        after.choose(next(each for each in after.options() if each.id == option.id))
        return words.changes(self.journey.profile(option.hero), after.profile(option.hero))

    def _paint_taker(self, canvas: Canvas, rect: FRect, number: int, options: list[Option]) -> None:
        hero, refused = self.heroes[number], all(option.refusal for option in options)
        canvas.panel(rect, EDGE, PANEL, PANEL, 7)
        portrait(canvas, hero.figure, "player", FRect(rect.x + 12, rect.centery - 30, 60, 60), faded=refused)
        key, name, numbers = self._what_they_have(number)
        changes = [self._changes(option) for option in options]
        # A suit can be taken in two ways, so each button tells its own.
        if changes[0] and self.step.thing not in self.journey.file.suit:
            numbers = ", ".join(changes[0])
        x, room = rect.x + 86, rect.width - (290 if key else 240)
        numbers = sentence(options[0].refusal) if refused else numbers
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
