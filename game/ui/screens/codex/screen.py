"""The codex's screen: a search field, filters, the list of what matches, and the chosen entry."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.load.shelf import rules_in_order
from game.load.shipped import BETWEEN
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.keys import relabelled
from game.ui.kit.page import Passage
from game.ui.kit.palette import BACKGROUND, BUTTON, DIM, EDGE, FAINT, GOLD, PANEL, TEXT
from game.ui.kit.toggles import chip
from game.ui.kit.widgets import Command, Scroll, icon_button, keycap
from game.ui.screens.codex.article import Article, rules_title, shelf_name
from game.ui.screens.codex.entries import GROUPS, Entry, everything, mod_entries, search
from game.ui.screens.codex.looks import paint_badge
from game.ui.screens.shared.heading import WIDTH, paint_heading

LIST_WIDTH, ROW, TOP, FOOT, MOST_TYPED = 372, 44, 112, 38, 60
_KEYS = (
    ("↑ ↓", "Entry"),
    ("← →", "Rule set"),
    ("Ctrl+← →", "Kind"),
    ("PgUp PgDn", "Scroll the entry"),
    ("Tab", "Links"),
    ("Ctrl+Z", "The entry before"),
)


class CodexScene(AppScene):
    takes_text = fills_window = True

    def __init__(self, app: AppHost, entry: str = "", rules: str = "") -> None:
        """`entry` is an address such as `rows/status/toxin`, or else words to search for."""
        super().__init__(app)
        mod_entries.cache_clear()
        known = everything().get(entry)
        self.query, self.group = "" if known else entry[:MOST_TYPED], ""
        self.rules = known.rules[0] if known and rules not in known.rules else rules
        self.article: Article | None = None
        self._scroll, self._list = Scroll(), FRect()
        self._trail: list[Entry] = []
        self._filter(known)

    def _filter(self, keeping: Entry | None = None) -> None:
        self.found = search(self.query, self.rules, self.group)
        self._scroll.first = 0
        self._choose(keeping if keeping in self.found else next(iter(self.found), None))

    @property
    def entry(self) -> Entry | None:
        return self.article.entry if self.article else None

    def _choose(self, entry: Entry | None) -> None:
        self.article, self.focus = Article(entry, self._follow, self.app.router.demo) if entry else None, None
        if entry and self._scroll.shown:
            self._scroll.reveal(self.found.index(entry))

    def _go_to(self, entry: Entry) -> None:
        if entry not in self.found:
            self.query = self.group = ""
            self.rules = self.rules if self.rules in ("", *entry.rules) else entry.rules[0]
        self._filter(entry)

    def _follow(self, entry: Entry) -> None:
        self._trail += filter(None, [self.entry])
        self._go_to(entry)

    def _go_back_one(self) -> None:
        if self._trail:
            self._go_to(self._trail.pop())

    def _set(self, name: str, value: str) -> None:
        setattr(self, name, value)
        self._filter(None if name == "query" and value else self.entry)

    def _choices(self, name: str) -> dict[str, str]:
        if name == "group":
            return {"": "Everything", **{group: group for group in GROUPS}}
        return {"": "All rule sets", **{rules: rules_title(rules) for rules in (*rules_in_order(), BETWEEN)}}

    def paint(self, canvas: Canvas) -> None:
        canvas.baked(self.regions, "backdrop", canvas.rect, None, self._paint_frame)
        # So that Tab goes straight to the links. Back has its own key.
        canvas.targets[-1].focusable = False
        left, height = canvas.rect.centerx - WIDTH / 2, canvas.rect.height - TOP - FOOT
        self._list = FRect(left, TOP, LIST_WIDTH, height)
        page = FRect(left + LIST_WIDTH + 10, TOP, WIDTH - LIST_WIDTH - 10, height)
        self._paint_field(canvas, FRect(left, 68, LIST_WIDTH, 36))
        self._paint_filter(canvas, FRect(page.x, 21, page.width - 122, 34), "rules")
        self._paint_filter(canvas, FRect(page.x, 68, page.width, 36), "group")
        opening, rows = not self._scroll.shown, int((height - 8) // ROW)
        if opening and self.entry:
            self._scroll.first = self.found.index(self.entry) - rows // 2
        shown = self._scroll.fit(rows, len(self.found))
        key = self.query, self.rules, self.group, self.entry, shown
        canvas.baked(self.regions, "list", self._list, key, partial(self._paint_list, shown), floating=True)
        reading = self.entry, self.article and self.article.scroll.first
        canvas.baked(self.regions, "page", page, reading, partial(self._paint_page, page), floating=True)
        if self._trail:
            back = Command("retrace", f"Back to {self._trail[-1].name}", self._go_back_one, icon="undo")
            icon_button(canvas, FRect(page.right - 44, page.y + 14, 30, 28), back)

    def _paint_frame(self, canvas: Canvas) -> None:
        paint_heading(canvas, "CODEX", lambda: self.app.close(self))
        x, y = canvas.rect.centerx - WIDTH / 2, canvas.rect.bottom - FOOT / 2
        for keys, what in _KEYS:
            x += max(18, round(canvas.measure(relabelled(keys), 12, "medium")) + 10)
            keycap(canvas, keys, x, y)
            x += canvas.text(what, x + 7, y, 14, DIM) + 30

    def _paint_field(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, BACKGROUND, EDGE if self.focus else GOLD, 5, 1.5)
        canvas.icon("eye", rect.x + 20, rect.centery, 17, DIM)
        x, y = rect.x + 38, rect.centery
        typed, room = self.query + self.composition, rect.width - 130
        width = canvas.measure(typed, 18)
        # A long search scrolls, so that its end stays in sight.
        with canvas.clipped(FRect(x, rect.y, room + 2, rect.height)):
            canvas.text(typed, x + min(0, room - width), y, 18)
            self.paint_caret(canvas, x + min(width, room), y, 18)
        if self.query:
            clear = Command("clear", "Clear the search", partial(self._set, "query", ""), icon="close")
            icon_button(canvas, FRect(rect.right - 31, rect.y + 5, 26, 26), clear)
            canvas.targets[-1].focusable = False
        if not typed:
            canvas.text("Type to search", x + 6, y, 18, FAINT)
        canvas.text(str(len(self.found)), rect.right - (40 if self.query else 12), y, 14, DIM, align=1)

    def _paint_filter(self, canvas: Canvas, strip: FRect, name: str) -> None:
        choices = self._choices(name)
        widths = [canvas.measure(label, 15, "display") + 30 for label in choices.values()]
        share, x = (strip.width - 6 * (len(widths) - 1)) / sum(widths), strip.x
        for (value, label), width in zip(choices.items(), widths, strict=True):
            tab, is_on = FRect(x, strip.y, int(width * share), strip.height), getattr(self, name) == value
            target = Target(f"{name}:{value}", tab, partial(self._set, name, value), focusable=False)
            chip(canvas, target, label, is_on, size=15, face="display")
            x = tab.right + 6

    def _paint_list(self, shown: range, canvas: Canvas) -> None:
        area = self._list
        canvas.panel(area, top=PANEL, cut=0)
        for place, number in enumerate(shown):
            entry, row = self.found[number], FRect(area.x + 5, area.y + 5 + place * ROW, area.width - 20, ROW)
            if is_chosen := entry is self.entry:
                canvas.box(row, BUTTON, GOLD, 5, 1.5)
            paint_badge(canvas, FRect(row.x + 6, row.y + 6, 32, 32), entry)
            x, room = row.x + 48, row.width - 56
            canvas.text(entry.name, x, row.y + 14, 16, GOLD if is_chosen else TEXT, "medium", room=room)
            canvas.text(f"{entry.kind.title()} · {shelf_name(entry)}", x, row.y + 32, 13, DIM, room=room)
            press = partial(self._go_to_row, entry)
            canvas.targets.append(Target(f"entry:{entry.address}", row, press, focusable=False))
        self._scroll.draw(canvas, "scroll", FRect(area.right - 11, area.y + 6, 6, area.height - 12))

    def _go_to_row(self, entry: Entry) -> None:
        # The list on screen may be a few frames behind the search.
        if entry in self.found:
            self._choose(entry)

    def _paint_page(self, page: FRect, canvas: Canvas) -> None:
        if self.article:
            self.article.paint(canvas, page)
            return
        canvas.panel(page, cut=0)
        canvas.icon("question", page.centerx, page.centery - 70, 64, FAINT)
        canvas.text("NOTHING MATCHES", page.centerx, page.centery, 24, TEXT, "display", 0.5)
        advice = "Try fewer words, or choose All rule sets and Everything."
        canvas.text(advice, page.centerx, page.centery + 34, 16, DIM, align=0.5)

    def controls(self) -> Sequence[Passage]:
        return [Passage("Search", lead="Type"), *(Passage(what, lead=keys) for keys, what in _KEYS)]

    def on_text(self, text: str) -> None:
        typed = (self.query + "".join(filter(str.isprintable, text))).lstrip()[:MOST_TYPED]
        if typed != self.query and not (self.focus and text == " "):
            self._set("query", typed)

    def on_key(self, key: str) -> None:
        way = {"left": -1, "up": -1, "right": 1, "down": 1}.get(key.removeprefix("ctrl+"), 0)
        if key in ("backspace", "ctrl+backspace"):
            self._set("query", self.query[:-1] if key == "backspace" else "")
        elif key == "ctrl+z":
            self._go_back_one()
        elif key in ("up", "down", "home", "end") and self.entry:
            last = len(self.found) - 1
            place = {"home": 0, "end": last}.get(key, self.found.index(self.entry) + way)
            self._choose(self.found[max(0, min(last, place))])
        elif key.endswith(("left", "right")) and way:
            name = "group" if key.startswith("ctrl+") else "rules"
            values = list(self._choices(name))
            self._set(name, values[(values.index(getattr(self, name)) + way) % len(values)])
        elif key in ("page up", "page down") and self.article:
            self.article.scroll.page(key)
        else:
            super().on_key(key)

    def on_wheel(self, across: int, down: int) -> None:
        if self.article and self.pointer[0] > self._list.right:
            self.article.scroll.by(2 * down)
        else:
            self._scroll.by(3 * down)
