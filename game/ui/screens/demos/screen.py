"""Choosing a demo, or several to present."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from pygame import FRect

from game.demos.demo import Demo
from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.load.shelf import rules_in_order
from game.load.shipped import demo_listings
from game.ui.battle.views import view_module
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.disk import legible
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DIM, EDGE, GOLD, INK, TEXT
from game.ui.kit.scene import ARROWS, sentence
from game.ui.kit.widgets import Command, Scroll, button, pill
from game.ui.screens.demos.player import play_demos
from game.ui.screens.demos.playlist import Playlist
from game.ui.screens.picker.own_fights import OwnFight, own_fights
from game.ui.screens.shared.heading import WIDTH, paint_heading, paint_tabs
from game.ui.screens.shared.mistakes import show_mistakes

COLUMNS, ROW, GAP, TOP, FOOT = 4, 182, 10, 72, 98


class Card:
    """A shipped demo or a user's file, loaded when it is first wanted."""

    def __init__(self, name: str, file: OwnFight | None = None) -> None:
        self.name, self.file = name, file
        self.source = file.path if file else name
        self.id = f"demo:{self.source}"
        self.is_pictured = False

    @cached_property
    def loaded(self) -> Demo | ScenarioError:
        try:
            return Demo(load_scenario(self.source))
        except ScenarioError as error:
            return error

    @property
    def title(self) -> str:
        return self.loaded.scenario.title if isinstance(self.loaded, Demo) else self.name


class DemosScene(AppScene):
    def __init__(self, app: AppHost, rules: str = "") -> None:
        super().__init__(app)
        own = [file for file in own_fights() if file.is_demo]
        self._cards = {
            each: [Card(demo.name) for demo in demo_listings() if demo.rules == each]
            + [Card(legible(file.path.name), file) for file in own if file.belongs_under(each)]
            for each in rules_in_order()
        }
        self._by_name = {str(card.source): card for cards in self._cards.values() for card in cards}
        self.playlist = Playlist(self._by_name)
        self._scroll = Scroll()
        self._show_rules(rules or rules_in_order()[0])

    @property
    def _listed(self) -> list[Card]:
        return self._cards[self._rules]

    def _show_rules(self, rules: str) -> None:
        self._rules, self._scroll.first = rules, 0
        self._chosen = next(iter(self._listed), None)
        self.focus = self._chosen.id if self._chosen else None

    def paint(self, canvas: Canvas) -> None:
        heading = partial(paint_heading, title="DEMOS", go_back=self.app.router.title)
        canvas.baked(self.regions, "backdrop", canvas.rect, None, heading)
        left, listed = canvas.rect.centerx - WIDTH / 2, self._listed
        paint_tabs(canvas, FRect(left + 140, 21, 800, 34), self._rules, self._show_rules)
        tip = "Look up any rule, status, piece of gear or monster"
        codex = Command("codex", "Codex", self.app.router.codex, ("c",), "log", tip)
        button(canvas, FRect(left + WIDTH - 246, 21, 128, 34), codex)
        rows = self._scroll.fit(int((canvas.rect.height - TOP - FOOT) // ROW), -(-len(listed) // COLUMNS))
        shown, pitch = listed[rows.start * COLUMNS : rows.stop * COLUMNS], (WIDTH + GAP) / COLUMNS
        # One new picture a frame, so that the screen answers at once.
        for number, card in enumerate(card for card in shown if not card.is_pictured):
            card.is_pictured = number == 0 or canvas.has_time
        for place, card in enumerate(shown):
            rect = FRect(left + place % COLUMNS * pitch, TOP + place // COLUMNS * ROW, pitch - GAP, ROW - GAP)
            paint = partial(self._paint_card, rect=rect, card=card)
            canvas.baked(self.regions, card.id, rect, card.is_pictured, paint, floating=True)
            canvas.targets.append(Target(card.id, rect, partial(self._play, card)))
            self._paint_tick(canvas, FRect(rect.right - 36, rect.y + 8, 28, 28), card)
        self._scroll.draw(canvas, "scroll", FRect(left + WIDTH + 6, TOP, 6, len(rows) * ROW - GAP))
        self._paint_foot(canvas, FRect(left, canvas.rect.bottom - FOOT, WIDTH, FOOT - 14))

    def _paint_card(self, canvas: Canvas, rect: FRect, card: Card) -> None:
        canvas.panel(rect, cut=0)
        if not card.is_pictured:
            return
        picture, demo = FRect(rect.x + 3, rect.y + 3, rect.width - 6, rect.height - 54), card.loaded
        if isinstance(demo, ScenarioError):
            canvas.fill(picture, BACKGROUND)
            canvas.icon("warning", *picture.center, 44, ALARM)
            about = "This file has mistakes"
        else:
            view_module(demo.scenario.rules).paint_thumbnail(canvas, picture, demo.scenario)
            # As written, since the header's are in lower case.
            written = demo.scenario.document.get("teaches")
            topics = written if isinstance(written, list) else demo.scenario.header.teaches
            lists = (sentence(", ".join(topics[:count])) for count in range(len(topics), 0, -1))
            about = canvas.fitting(lists, rect.width - 20)
        if card.file:
            pill(canvas, "Yours", picture.x + 42, picture.y + 18, INK, ALLY, 14, "person", ALLY)
        canvas.text(
            card.title.upper(), rect.x + 10, rect.bottom - 35, 16, TEXT, "display", room=rect.width - 20
        )
        canvas.text(about, rect.x + 10, rect.bottom - 15, 14, DIM, room=rect.width - 20)

    def _paint_tick(self, canvas: Canvas, rect: FRect, card: Card) -> None:
        names = self.playlist.names
        is_ticked = str(card.source) in names
        canvas.box(rect, GOLD if is_ticked else INK, GOLD if is_ticked else EDGE, 4, 1.5, 0.9)
        if is_ticked:
            canvas.text(str(names.index(str(card.source)) + 1), *rect.center, 16, INK, "display", 0.5)
        else:
            canvas.icon("plus", *rect.center, 14, DIM)
        tip = "Take it off the playlist (L)" if is_ticked else "Add it to the playlist (L)"
        canvas.targets.append(
            Target(f"tick:{card.id}", rect, partial(self._tick, card), tip=tip, focusable=False)
        )

    def _paint_foot(self, canvas: Canvas, rect: FRect) -> None:
        canvas.panel(rect)
        title, text = "NO DEMOS", "Drop one of your own on the window to add it."
        if card := self._chosen:
            demo = card.loaded
            title = card.title.upper()
            text = demo.scenario.header.text if isinstance(demo, Demo) else legible(demo.mistakes[0].message)
        canvas.text(title, rect.x + 18, rect.y + 21, 19, GOLD, "display", room=760)
        canvas.paragraph(text, rect.x + 18, rect.y + 37, 760, 16, most=2)
        ticked, count = len(self.playlist.names), len(self.playlist.names or self._listed)
        label = f"PRESENT {ticked} TICKED" if ticked else f"PRESENT ALL {count}"
        tip = "In large type, one after another, moving on by itself and looping"
        tip = self._running_order() if ticked else tip
        present = Command(
            "present", label, self._present, ("p",), "play", tip, "" if count else "there are none"
        )
        button(canvas, FRect(rect.right - 296, rect.y + 18, 280, 48), present, True, 18)
        if ticked or self.playlist.cleared:
            label = "Untick all" if ticked else "Tick again"
            clear = Command("clear", label, partial(self._change, self.playlist.clear), ("u",))
            button(canvas, FRect(rect.right - 428, rect.y + 25, 122, 34), clear)

    def _running_order(self) -> str:
        """It may reach into other rule sets' tabs."""
        shipped = {demo.name: demo.title for demo in demo_listings()}
        titles = (shipped.get(name) or self._by_name[name].name for name in self.playlist.names)
        return "\n".join(("The playlist", *(f"{n}. {title}" for n, title in enumerate(titles, 1))))

    def _tick(self, card: Card) -> None:
        self._change(partial(self.playlist.toggle, str(card.source)))

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except ScenarioError as error:
            self.toast(legible(f"the playlist will not be kept: {error}"))

    def _play(self, card: Card) -> None:
        # The file may have been mended, or spoilt, since it was listed.
        if card.file:
            vars(card).pop("loaded", None)
            self.regions.pop(card.id, None)
        if isinstance(card.loaded, ScenarioError) and card.file:
            show_mistakes(self.app, card.loaded, card.file.path)
        elif card in self._listed:
            play_demos(self.app, [each.source for each in self._listed], self._listed.index(card))

    def _present(self) -> None:
        cards = [self._by_name[name] for name in self.playlist.names] or self._listed
        sound = [card.source for card in cards if not card.file or isinstance(card.loaded, Demo)]
        if sound:
            play_demos(self.app, sound, presenting=True)
        else:
            self.toast("these demos cannot be played until their mistakes are mended")

    def controls(self) -> Sequence[Passage]:
        return (Passage("Choose a demo · play it · tick it for the playlist", lead="Arrows · Enter · L"),)

    def on_shortcut(self, key: str) -> bool:
        card, listed = self._chosen, self._listed
        if card and key == "l":
            self._tick(card)
        elif card and key in ARROWS and self.focus == card.id:
            across, down = ARROWS[key]
            place = max(0, min(len(listed) - 1, listed.index(card) + across + down * COLUMNS))
            self.focus = listed[place].id
            self._scroll.reveal(place // COLUMNS)
        else:
            return super().on_shortcut(key)
        return True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        attended = self.attended if self._pointing else self.focus
        self._chosen = next((card for card in self._listed if card.id == attended), self._chosen)
        if self._chosen and (self.focus or "").startswith("demo:"):
            self.focus = self._chosen.id

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)
