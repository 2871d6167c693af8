"""The Demos screen: play one, tick several to present, or give a talk."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from game.demos.talk import PLAYLIST, load_talk
from game.demos.talk_file import TalkFile
from game.errors import ScenarioError
from game.platform.files import user_folder
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.disk import legible
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM, EDGE, GOLD, INK
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.demos.browser import Browser
from game.ui.screens.demos.cards import TALKS, Card, TalkCard, all_cards, tab_titles
from game.ui.screens.demos.player import give_talk, play_demos
from game.ui.screens.demos.playlist import Playlist
from game.ui.screens.demos.scene import edit_talk
from game.ui.screens.demos.talk_form import ask_title
from game.ui.screens.shared.heading import WIDTH
from game.ui.screens.shared.mistakes import show_mistakes
from game.ui.slides.opening import open_presentable


class DemosScene(Browser):
    def __init__(self, app: AppHost, rules: str = "") -> None:
        self._all = all_cards()
        self._by_name = {str(card.source): card for card in self._all if not isinstance(card, TalkCard)}
        self.playlist = Playlist(self._by_name)
        super().__init__(app, "DEMOS", tab_titles() | {TALKS: "Talks"}, self._all, rules, app.router.title)

    def show_tab(self, tab: str) -> None:
        self.cards = [*self._all, *([TalkCard(user_folder() / PLAYLIST)] if self.playlist.names else [])]
        super().show_tab(tab)

    def paint_corner(self, canvas: Canvas, rect: FRect, card: Card) -> None:
        if isinstance(card, TalkCard):
            if card is self.chosen and isinstance(file := card.source, Path) and file.name != PLAYLIST:
                ask = partial(self._ask_to_delete, file)
                icon_button(canvas, rect, Command("delete", "Delete it", ask, ("delete",), "trash"))
            return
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

    def paint_buttons(self, canvas: Canvas, foot: FRect) -> None:
        tip = "Look up any rule, status, piece of gear or monster"
        codex = Command("codex", "Codex", self.app.router.codex, ("c",), "log", tip)
        button(canvas, FRect(foot.x + WIDTH - 246, 21, 128, 34), codex)
        card = self.chosen
        main, *others = self._talk_commands(card) if isinstance(card, TalkCard) else self._demo_commands()
        button(canvas, FRect(foot.right - 272, foot.y + 17, 256, 48), main, True, 18)
        for number, command in enumerate(others):
            button(canvas, FRect(foot.right - 414 - 138 * number, foot.y + 24, 132, 34), command)

    def _talk_commands(self, card: TalkCard) -> list[Command]:
        return [
            Command("present", "GIVE THE TALK", partial(self.choose, card), ("p",), "play"),
            Command("edit", "Edit", partial(self._edit, card), ("e",), "pencil"),
            Command("new", "New talk", partial(self._new_talk, []), ("n",), "plus"),
        ]

    def _demo_commands(self) -> list[Command]:
        ticked = [self._by_name[name] for name in self.playlist.names]
        cards = ticked or self._demos_listed()
        label = f"PRESENT {len(cards)} TICKED" if ticked else f"PRESENT ALL {len(cards)}"
        order = "\n".join(("The playlist", *(f"{n}. {card.about.title}" for n, card in enumerate(ticked, 1))))
        tip = order if ticked else "One after another, with nothing but the slides"
        commands = [
            Command("present", label, self._present, ("p",), "play", tip, "" if cards else "there are none")
        ]
        if ticked:
            keep = partial(self._new_talk, [card.source for card in ticked])
            commands.append(
                Command("new", "Make a talk", keep, ("n",), tip="Save these under a name, and edit it")
            )
        if ticked or self.playlist.cleared:
            label = "Untick all" if ticked else "Tick again"
            commands.append(Command("clear", label, partial(self._change, self.playlist.clear), ("u",)))
        return commands

    def _demos_listed(self) -> list[Card]:
        return [card for card in self.listed if not isinstance(card, TalkCard)]

    def _tick(self, card: Card) -> None:
        self._change(partial(self.playlist.toggle, str(card.source)))

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except ScenarioError as error:
            self.toast(legible(f"the playlist will not be kept: {error}"))

    def choose(self, card: Card) -> None:
        # The file may have been mended, or spoilt, since it was listed.
        vars(card).pop("about", None)
        if isinstance(card, TalkCard):
            give_talk(self.app, card.source)
            return
        try:
            demo = open_presentable(card.source)
            demo.steps(demo.defaults)
        except ScenarioError as error:
            show_mistakes(self.app, error, Path(card.source))
            return
        if card in (demos := self._demos_listed()):
            play_demos(self.app, [each.source for each in demos], demos.index(card))

    def _present(self) -> None:
        names, file = self.playlist.names, user_folder() / PLAYLIST
        if names and self.playlist.is_saved:
            give_talk(self.app, file)
        else:
            cards = [self._by_name[name] for name in names] or self._demos_listed()
            play_demos(self.app, [card.source for card in cards], presenting=True)

    def _open_editor(self, file: TalkFile) -> None:
        edit_talk(self.app, file, 0, lambda talk: self.app.router.demos(TALKS))

    def _edit(self, card: TalkCard) -> None:
        try:
            self._open_editor(TalkFile(load_talk(card.source)))
        except ScenarioError as error:
            show_mistakes(self.app, error, Path(card.source), "talk")

    def _ask_to_delete(self, file: Path) -> None:
        def delete() -> None:
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                self.toast(f"it cannot be deleted: {error.strerror}")
            else:
                self.app.router.demos(TALKS)

        answers = (
            Command("keep", "Keep it", lambda: None, ("escape",)),
            Command("delete", "Delete it", delete),
        )
        self.app.open(
            Notice(self.app, "Delete this talk?", [Passage(f"{file} will be gone for good.")], answers)
        )

    def _new_talk(self, demos: Sequence[str | Path]) -> None:
        def make(title: str) -> None:
            try:
                self._open_editor(TalkFile.new(title, demos))
            except ScenarioError as error:
                self.toast(legible(error))

        ask_title(self.app, "The talk's name", "", make)

    def controls(self) -> Sequence[Passage]:
        return *super().controls(), Passage("Tick a demo for the playlist", lead="L")

    def on_shortcut(self, key: str) -> bool:
        if key == "l" and self.chosen and not isinstance(self.chosen, TalkCard):
            self._tick(self.chosen)
            return True
        return super().on_shortcut(key)
