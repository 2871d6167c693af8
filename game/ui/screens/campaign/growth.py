"""A revival with its Toll and its change of gifts, and a new Finisher."""

from collections import Counter

from pygame import FRect

from game.campaign.model.perks import Finisher
from game.campaign.model.state import NewFinisher, Regift, Revival
from game.campaign.run.situation import Option
from game.scenario.finisher.format import house_of
from game.ui import sound
from game.ui.battle.finisher.words import FLAG_ICONS, flag_name, flag_text
from game.ui.kit.campaign_art import paint_thing
from game.ui.kit.campaign_looks import STAT_ICONS, TOLL_ICONS, numbers_of, slot_name
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, BUTTON, DIM, EDGE, FAINT, GOLD, INK, PANEL, SP, TEXT
from game.ui.kit.scrolling import ScrollingScene
from game.ui.kit.widgets import Command
from game.ui.screens.campaign import words
from game.ui.screens.campaign.effect_panel import paint_tags
from game.ui.screens.campaign.effects import effects_of
from game.ui.screens.campaign.frame import RunScene
from game.ui.screens.campaign.panels import paint_aside, paint_heading
from game.ui.screens.campaign.run import OpenRun


def _paint_card(canvas: Canvas, rect: FRect, command: Command, label: str, gain: str, text: str) -> None:
    color = FAINT if command.refusal else GOLD
    canvas.panel(rect, EDGE, PANEL if command.refusal else BUTTON, PANEL)
    canvas.disc(rect.x + 44, rect.centery, 28, INK, color, 2)
    canvas.icon(command.icon, rect.x + 44, rect.centery, 30, color)
    x, room = rect.x + 88, rect.width - 102
    canvas.text(label.upper(), rect.right - 14, rect.y + 24, 13, DIM, "display", 1)
    canvas.text(command.label, x, rect.y + 24, 20, TEXT, "display", room=room - (100 if label else 0))
    canvas.text(gain, x, rect.y + 49, 16, color, "medium", room=room)
    canvas.paragraph(text, x, rect.y + (61 if gain else 42), room, 15, DIM, 2 if gain else 3)
    canvas.targets.append(command.target(rect))


class RevivalScene(RunScene[Revival]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        sound.play("toll")
        self._tolls = {option.id: option for option in self.journey.options() if option.verb == "toll"}
        self._looked_at = next(iter(self._tolls), "")

    @property
    def shown(self) -> object:
        self._looked_at = self.attended if self.attended in self._tolls else self._looked_at
        return self._looked_at

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        hero, options, is_owed = self.heroes[self.step.hero], self.journey.options(), bool(self._tolls)
        below, beside = self.paint_place(canvas, area, "shrine", [hero], height=300)
        rule = "The bell wakes the dead, and pays a Toll that fits how they died. Each is paid once."
        if option := self._tolls.get(self._looked_at):
            toll, effects = self.journey.file.toll[option.subject], effects_of(self.journey, option)
            self.paint_outcome(canvas, below, f"With {toll.name}", toll, effects)
            canvas.text(rule, beside.x, beside.bottom - 10, 15, DIM, room=beside.width)
        else:
            paint_aside(canvas, below, "Death Tolls", rule)
        text = f"{self.step.words}. " + (
            "Choose the Toll that this death pays." if is_owed else options[0].text
        )
        kind = f"Death {hero.deeds.deaths + 1}, counting the first"
        y = paint_heading(canvas, beside, kind, "bell", SP, f"{hero.name} has died", text)
        for row, option in enumerate(options if is_owed else ()):
            toll = self.journey.file.toll[option.subject]
            command = self.open_run.command(option, icon=TOLL_ICONS[toll.kind])
            rect = FRect(beside.x, y + 14 + row * 138, beside.width, 128)
            _paint_card(canvas, rect, command, f"{toll.kind} Toll", numbers_of(toll), toll.text)
            paint_tags(canvas, toll.tags, rect.x + 88, rect.bottom - 16, rect.width - 102)
        if not is_owed:
            self.paint_onward(canvas, beside, options[0])


class RegiftScene(RunScene[Regift], ScrollingScene):
    @property
    def shown(self) -> object:
        return self._scroll.first

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        hero, profile = self.heroes[self.step.hero], self.journey.profile(self.step.hero)
        *gifts, wake = self.journey.options()
        below, beside = self.paint_place(canvas, area, "shrine", [hero])
        paint_aside(canvas, below, "With these gifts")
        for row, stat in enumerate(words.STAT_TIPS):
            y = below.y + 52 + row * 50
            canvas.icon(STAT_ICONS[stat], below.x + 12, y, 22, GOLD)
            canvas.text(stat.title(), below.x + 36, y, 18, TEXT, "medium")
            canvas.text(str(profile.stat(stat)), below.right, y, 26, TEXT, "display", 1)
        text = "A revival is the one time that gifts can be put on and taken off. Click one to change it."
        y = paint_heading(canvas, beside, "Before waking", "gift", GOLD, f"{hero.name}'s gifts", text) + 10
        rows, width = self._scroll.fit(8, (len(gifts) + 1) // 2), (beside.width - 10) / 2
        for number, option in enumerate(gifts[rows.start * 2 : rows.stop * 2]):
            self._paint_gift(
                canvas, FRect(beside.x + number % 2 * width, y + number // 2 * 58, width - 6, 52), option
            )
        self._scroll.draw(canvas, "gifts", FRect(beside.right - 6, y, 5, 458))
        self.paint_onward(canvas, beside, wake)

    def _paint_gift(self, canvas: Canvas, rect: FRect, option: Option) -> None:
        gift, is_worn = self.journey.file.gift[option.subject], option.verb == "remove"
        canvas.panel(rect, ALLY if is_worn else EDGE, BUTTON if is_worn else PANEL, PANEL, 7)
        paint_thing(canvas, self.campaign, option.subject, rect.x + 28, rect.centery, 40)
        canvas.text(gift.name, rect.x + 56, rect.y + 17, 16, TEXT, "medium", room=rect.width - 124)
        canvas.text(slot_name(gift.slot), rect.x + 56, rect.y + 36, 13, DIM)
        state, color = ("WORN", ALLY) if is_worn else ("Stored", DIM)
        canvas.text(state, rect.right - 12, rect.centery, 14, color, "display", 1)
        target = self.open_run.target(option, rect, words.thing_tip(self.campaign, option.subject))
        # The same whether it is on or off, so that it keeps the focus.
        target.id = f"gift:{option.subject}"
        canvas.targets.append(target)


def _flags(finisher: Finisher) -> dict[str, str]:
    """Each flag's name, by its id."""
    counts = Counter(str(flag).lower() for flag in finisher.attack.get("flags", ()))
    return {
        flag: flag_name(flag) + (f" ×{n}" if n > 1 else "")
        for flag, n in counts.items()
        if flag in FLAG_ICONS
    }


def _attack_words(finisher: Finisher) -> str:
    flags = ", ".join(_flags(finisher).values())
    return f"An attack of level {finisher.attack['level']}" + (f" · {flags}" if flags else "")


class FinisherScene(RunScene[NewFinisher]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        sound.play("level")

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        hero, calling = self.heroes[self.step.hero], self.journey.profile(self.step.hero).calling
        old, new = calling.finishers[hero.finisher], calling.finishers[self.step.finisher]
        below, beside = self.paint_place(canvas, area, "furnace", [hero])
        paint_aside(
            canvas,
            below,
            f"Until now: {old.name}",
            _attack_words(old),
            "A Finisher needs Morale. Once demoted it is a Special, which needs only Mana.",
            "Finishers are for Finisher duels. Their level also counts in a grid fight with Morale.",
        )
        y = paint_heading(
            canvas, beside, f"A new Finisher for {hero.name}", "finisher", GOLD, new.name, new.text
        )
        canvas.text(_attack_words(new), beside.x, y + 12, 16, GOLD, "medium", room=beside.width)
        for flag, name in [*_flags(new).items()][:5]:
            y += 24
            canvas.icon(FLAG_ICONS[flag], beside.x + 9, y + 14, 17, GOLD)
            text = f"{name}: {flag_text(flag, house_of({}))}"
            canvas.text(text, beside.x + 26, y + 14, 15, DIM, room=beside.width - 26)
        for row, (option, icon) in enumerate(
            zip(self.journey.options(), ("finisher", "mana", "back"), strict=True)
        ):
            rect = FRect(beside.x, y + 40 + row * 110, beside.width, 100)
            _paint_card(canvas, rect, self.open_run.command(option, icon=icon), "", "", option.text)
