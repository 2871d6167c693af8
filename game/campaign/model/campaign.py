"""A campaign file that has been read, and looking things up in it."""

from dataclasses import dataclass, field
from typing import Any

from game.campaign.model import models
from game.campaign.model.perks import Gift, Item, Suit, Weapon
from game.campaign.model.stops import Encounter, Fight, Place
from game.scenario.read.source import Table

THINGS = ("weapon", "suit", "gift", "item")
STOPS = ("fight", "work", "event", "rest", "shop")
# Lanes that draw a fight by its rank. An act that has one draws no such fight in any other way.
RANKS = ("elite", "boss")
Ware = Weapon | Suit | Gift | Item


@dataclass(frozen=True, eq=False)
class Campaign:
    name: str
    file: models.CampaignFile
    # The file with all that it includes and builds on: what a save needs to stand alone.
    document: Table
    # Each fight that has been staged, with its catalog entries merged in and no heroes.
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def middle_difficulty(self) -> str:
        return list(self.file.difficulty)[(len(self.file.difficulty) - 1) // 2]

    @property
    def first_path(self) -> str:
        return next(iter(self.file.path), "")

    def acts(self, path: str) -> list[models.Act]:
        own = self.file.act
        if not (changes := self.file.path[path].act if path else ()):
            return own
        return [
            own[min(number, len(own) - 1)].model_copy(
                update={key: getattr(act, key) for key in act.model_fields_set}
            )
            for number, act in enumerate(changes)
        ]

    def kind_of_thing(self, key: str) -> str | None:
        return next((kind for kind in THINGS if key in getattr(self.file, kind)), None)

    def thing(self, key: str) -> Ware:
        found: Ware = getattr(self.file, self.kind_of_thing(key) or "item")[key]
        return found

    def kind_of_stop(self, key: str) -> str | None:
        return next((kind for kind in STOPS if key in getattr(self.file, kind)), None)

    def stop(self, key: str) -> Fight | Place:
        found: Fight | Place = getattr(self.file, self.kind_of_stop(key) or "fight")[key]
        return found

    def encounter(self, key: str) -> Encounter:
        found = self.stop(key)
        assert isinstance(found, Encounter)
        return found

    def pool(self, act: models.Act, wanted: str) -> list[str]:
        """The stops that a lane may stand for: itself, or the act's of a kind, a rule set or a rank."""
        if self.kind_of_stop(wanted):
            return [wanted]
        ranks = [rank for rank in RANKS if any(rank in floor for floor in act.floors)]

        def names(key: str) -> list[str | None]:
            if fight := self.file.fight.get(key):
                return [rank for rank in ranks if getattr(fight, rank)] or ["fight", fight.rules]
            return [self.kind_of_stop(key)]

        return [key for key in act.stops if wanted in names(key)]

    def wares(self, act: models.Act, wanted: str) -> list[str]:
        """The same for a find: itself, or the act's wares of a kind."""
        if self.kind_of_thing(wanted):
            return [wanted]
        kinds = THINGS[:-1] if wanted == "any" else (wanted,)
        return [key for key in act.wares if self.kind_of_thing(key) in kinds]
