"""The demos and talks that can be chosen, and a search of them."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.demos.talk import PLAYLIST, Talk, load_talk, shipped_talks
from game.errors import ScenarioError
from game.load.finding import find
from game.load.shelf import rules_in_order
from game.load.shipped import BETWEEN, BETWEEN_TITLE, DemoListing, every_demo
from game.ui.battle.views import view_module
from game.ui.kit.disk import legible
from game.ui.screens.picker.own_fights import own_fights
from game.ui.slides.opening import open_presentable
from systems.core.text import closest, count, fold

TALKS = "talks"


def tab_titles() -> dict[str, str]:
    return {rules: view_module(rules).TITLE for rules in rules_in_order()} | {BETWEEN: BETWEEN_TITLE}


class About(NamedTuple):
    title: str
    text: str
    topics: Sequence[str] = ()


class Card:
    """A shipped demo, or a user's file, which is read when it is first wanted."""

    def __init__(self, source: str | Path, tabs: Sequence[str], listing: DemoListing | None = None) -> None:
        self.source, self.tabs, self._listing = source, tabs, listing
        self.id = f"demo:{source}"
        self.name = legible(source.name) if isinstance(source, Path) else source

    @cached_property
    def about(self) -> About:
        if listing := self._listing:
            return About(listing.title, listing.text, listing.teaches)
        try:
            return self._read()
        except ScenarioError as error:
            return About(self.name, legible(error.mistakes[0].message), ["This file has mistakes"])

    def _read(self) -> About:
        demo, topics = open_presentable(self.source), find(self.source)[1].get("teaches")
        return About(demo.title, demo.text, topics if isinstance(topics, list) else ())

    @property
    def topics(self) -> Sequence[str]:
        """As written, since a listing's are in lower case."""
        written = find(self.source)[1].get("teaches") if self._listing else None
        return written if isinstance(written, list) else self.about.topics


class TalkCard(Card):
    def __init__(self, source: str | Path) -> None:
        super().__init__(source, [TALKS])
        self.id = f"talk:{source}"

    def _read(self) -> About:
        talk = load_talk(self.source)
        titles = {demo.name: demo.title for demo in every_demo()}
        demos = [titles.get(part.demo) or legible(Path(part.demo).stem) for part in talk.parts if part.demo]
        text = talk.header.text or ", ".join(dict.fromkeys(demos))
        return About(talk.title, text, [count(len(demos), "demo"), *_pace(talk)])


def _pace(talk: Talk) -> list[str]:
    return ["runs by itself"] * talk.header.auto + ["loops"] * talk.header.loop


def all_cards() -> list[Card]:
    own = own_fights()
    return [
        *(Card(demo.name, [demo.rules], demo) for demo in every_demo()),
        *(Card(f.path, [tab for tab in tab_titles() if f.belongs_under(tab)]) for f in own if f.is_demo),
        *(TalkCard(file.path) for file in own if file.is_talk and file.path.name != PLAYLIST),
        *map(TalkCard, shipped_talks()),
    ]


def search(cards: Sequence[Card], query: str) -> list[Card]:
    """Those that have every word, titles first, then topics. A word that none has is taken for a slip."""
    titles = tab_titles()
    texts = {
        card: [
            _plain(f"{card.about.title} {card.name}"),
            _plain(" ".join(card.about.topics)),
            _plain(" ".join((card.about.text, *(titles.get(tab, tab) for tab in card.tabs)))),
        ]
        for card in cards
    }
    everything = " ".join(text for each in texts.values() for text in each)

    def meant(word: str) -> str:
        # `closest` reads only so many choices, so it gets those that begin alike.
        return closest(word, sorted({each for each in everything.split() if each[0] == word[0]})) or word

    words = [word if word in everything else meant(word) for word in _plain(query).split()]

    def places(card: Card) -> list[int]:
        """Of each word: lower in an earlier text, and where it begins a word."""
        hits = [(n, f" {text}") for n, text in enumerate(texts[card])]
        return [
            min((n + 3 * (f" {word}" not in text) for n, text in hits if word in text), default=-1)
            for word in words
        ]

    return sorted((card for card in cards if -1 not in places(card)), key=lambda card: sum(places(card)))


def _plain(text: str) -> str:
    return "".join(c if c.isalnum() else " " for c in fold(text).replace("'", "").replace("’", ""))
