"""Checks that every name in a campaign leads somewhere."""

from collections.abc import Collection, Iterator
from typing import get_args

import assets
from components.grid import COLORS
from game.campaign.heroes.sheets import keys_of_the_record
from game.campaign.model import models
from game.campaign.model.campaign import RANKS, STOPS, THINGS, Campaign
from game.campaign.model.perks import Lesson, Perk, Preset
from game.campaign.model.stops import CheckKind, Encounter, Fight, Outcome, Place, Shop
from game.edit.roster import entries
from game.registry import rule_format, rule_names
from game.scenario.read.lines import Path
from game.scenario.validate.fields import keys_of
from game.scenario.validate.validation import Subject, dotted, show
from systems.core.text import suggest
from systems.zobo.stats import STATS

MANNERS = ("any", "madness", "heavy", "ally", "boss", "duel", "work", "rout")
_LANES = (*STOPS, *RANKS)
_NOT_AN_ORDEALS = ("rules", "unit", "catalogs")


def check_references(campaign: Campaign, subject: Subject) -> None:
    _Checker(campaign, subject).check()


class _Checker:
    def __init__(self, campaign: Campaign, subject: Subject) -> None:
        self._campaign, self._file, self._subject = campaign, campaign.file, subject
        self._figures = assets.names("figures", ".svg")
        self._things = [key for kind in THINGS for key in getattr(self._file, kind)]
        self._stops = [key for kind in STOPS for key in getattr(self._file, kind)]

    def _flag(self, path: Path, problem: str) -> None:
        self._subject.flag(path, f"{dotted(path)} {problem}")

    def _known(self, path: Path, name: str | None, known: Collection[str]) -> None:
        if name is not None and name not in known:
            self._flag(path, f"cannot be {show(name)}{suggest(name, known)}")

    def _all_known(self, path: Path, names: Collection[str], known: Collection[str]) -> None:
        for index, name in enumerate(names):
            self._known((*path, name if isinstance(names, dict) else index), name, known)

    def check(self) -> None:
        for kinds, words in ((THINGS, THINGS), (STOPS, (*STOPS, *rule_names()))):
            taken = set(words)
            for kind, key in [(each, key) for each in kinds for key in getattr(self._file, each)]:
                if key in taken:
                    self._flag((kind, key), "has an id that already means something else; rename it")
                taken.add(key)
        self._all_known(("sheet",), self._file.sheet, rule_names())
        self._check_sheets()
        self._check_heroes()
        self._check_things()
        self._check_stops()
        for index, act in enumerate(self._file.act):
            self._check_act(("act", index), act)
        for key, path in self._file.path.items():
            for index, act in enumerate(self._campaign.acts(key) if path.act else ()):
                self._check_act(("path", key, "act", index), act)
        self._check_unlocks()

    def _check_unlocks(self) -> None:
        file = self._file
        for kind, table in ("company", file.company), ("ordeal", file.ordeal):
            for key, each in table.items():
                self._known((kind, key, "needs", "path"), each.needs.path, file.path)
                self._known((kind, key, "needs", "difficulty"), each.needs.difficulty, file.difficulty)
                if (each.needs.path or each.needs.difficulty) and not (each.needs.runs or each.needs.wins):
                    self._flag((kind, key, "needs"), "is met from the start; add `runs` or `wins`")
        for key, ordeal in file.ordeal.items():
            self._all_known(("ordeal", key, "fights"), ordeal.fights, rule_names())
            for rules, keys in ordeal.fights.items():
                for name in filter(keys.__contains__, _NOT_AN_ORDEALS):
                    self._flag(("ordeal", key, "fights", rules, name), "is for each fight to set; remove it")

    def _check_sheets(self) -> None:
        for path, perk in perks(self._file):
            self._all_known((*path, "sheet"), perk.sheet, rule_names())
            for rules, keys in perk.sheet.items():
                self._check_unit_keys((*path, "sheet", rules), rules, keys)
            for stat in STATS if isinstance(perk, Lesson) or "talents" in path[2:] else ():
                if getattr(perk, stat) > 0:
                    self._flag(
                        (*path, stat), "cannot rise with a level, only with a Toll; use `might` or `guard`"
                    )
        for rules, sheet in self._file.sheet.items():
            self._check_unit_keys(("sheet", rules, "hero"), rules, sheet.hero)
            if rules in rule_names():
                known = keys_of(rule_format(rules).units["enemy"][1])
                for index, scaled in enumerate(sheet.scaled):
                    self._known(("sheet", rules, "scaled", index), scaled.partition(".")[0], known)
                for raised in sheet.raised:
                    self._known(("sheet", rules, "raised", raised), raised.partition(".")[0], known)

    def _check_unit_keys(self, path: Path, rules: str, keys: Collection[str]) -> None:
        for key in keys:
            if key.partition(".")[0] in keys_of_the_record(rules):
                self._flag((*path, key), "is set by the campaign, from the hero's record; remove it")

    def _check_heroes(self) -> None:
        file = self._file
        if file.house.stat_range[0] > file.house.stat_range[1]:
            self._flag(("house", "stat_range"), "runs backwards; put the least first")
        self._all_known(("figures",), file.figures, self._figures)
        parties: dict[Path, list[Preset]] = {("party",): file.party}
        parties |= {("company", key, "party"): each.party for key, each in file.company.items()}
        for path, party in parties.items():
            for index, hero in enumerate(party):
                self._known((*path, index, "figure"), hero.figure, self._figures)
                self._known((*path, index, "class"), hero.calling, file.calling)
                self._known((*path, index, "race"), hero.race, file.race)
                self._known((*path, index, "origin"), hero.origin, file.origin)
        for key, calling in file.calling.items():
            self._known(("class", key, "weapon"), calling.weapon, file.weapon)
            self._known(("class", key, "suit"), calling.suit, file.suit)
            self._all_known(("class", key, "items"), calling.items, file.item)
            self._all_known(("class", key, "figures"), calling.figures, self._figures)
            for index, finisher in enumerate(calling.finishers):
                if type(finisher.attack.get("level")) is not int:
                    self._flag(("class", key, "finishers", index, "attack"), "needs a whole `level`; add it")
                if index and finisher.level <= calling.finishers[index - 1].level:
                    self._flag(("class", key, "finishers", index, "level"), "must be above the one before")

    def _check_things(self) -> None:
        file, pictures = self._file, assets.names("things", ".svg")
        for kind in THINGS:
            for key, thing in getattr(file, kind).items():
                self._known((kind, key, "picture"), thing.picture or None, pictures)
        for key, weapon in file.weapon.items():
            self._all_known(("weapon", key, "classes"), weapon.classes, file.calling)
        causes = (*MANNERS, *COLORS, *get_args(CheckKind), *rule_names())
        for key, toll in file.toll.items():
            self._all_known(("toll", key, "causes"), toll.causes, causes)
            self._all_known(("toll", key, "sources"), toll.sources, self._figures)
            if not (toll.causes or toll.sources):
                self._flag(("toll", key), "can never be earned; add `causes` or `sources`")
            if (toll.kind == "body") != any(getattr(toll, stat) for stat in STATS):
                self._flag(("toll", key), "must change a stat if it is a Body Toll, and none if it is not")
            if (toll.kind == "resist") != (toll.taken < 1 and bool(toll.color or toll.sources)):
                problem = "needs `taken` with a `color` or `sources` if it is a Resist Toll, and only then"
                self._flag(("toll", key), problem)

    def _check_stops(self) -> None:
        pictures = assets.names("vignettes", ".svg")
        for key in self._stops:
            kind, stop = self._campaign.kind_of_stop(key) or "", self._campaign.stop(key)
            if isinstance(stop, Place):
                self._known((kind, key, "picture"), stop.picture, pictures)
                self._known((kind, key, "figure"), stop.figure, self._figures)
            else:
                self._check_fight(key, stop)
            if isinstance(stop, Encounter) and all(choice.cost for choice in stop.choices):
                self._flag((kind, key, "choices"), "would trap a party with no gold; add one with no `cost`")
            if kind == "work" and isinstance(stop, Encounter) and not (stop.figure and stop.danger):
                self._flag((kind, key), "needs its monster's `figure` and `danger`; add them")
            for path, outcome in outcomes((kind, key), stop):
                self._known((*path, "condition"), outcome.condition, self._file.condition)
            for path, wanted in _finds((kind, key), stop):
                self._known(path, wanted, (*self._things, *THINGS))

    def _check_fight(self, key: str, fight: Fight) -> None:
        self._known(("fight", key, "rules"), fight.rules, rule_names())
        self._known(("fight", key, "instead"), fight.instead, (*self._stops, *_LANES, *rule_names()))
        if fight.generate and fight.rules != "zobo":
            self._flag(("fight", key, "generate"), 'makes only grid fights; it needs rules = "zobo"')
        elif fight.generate:
            monsters = entries("zobo", "monster")
            self._all_known(("fight", key, "generate", "monsters"), fight.generate.monsters, monsters)
        for index, square in enumerate(fight.at):
            if len(square) != 2:
                self._flag(("fight", key, "at", index), "must be a square, such as [2, 3]")

    def _check_act(self, path: Path, act: models.Act) -> None:
        campaign = self._campaign
        self._known((*path, "backdrop"), act.backdrop, assets.names("backdrops", ".svg"))
        self._all_known((*path, "stops"), act.stops, self._stops)
        self._all_known((*path, "wares"), act.wares, self._things)
        self._known((*path, "bonus", "condition"), act.bonus.condition, self._file.condition)
        for wanted in (*act.bonus.finds, *act.bonus.drops):
            if not campaign.wares(act, wanted):
                self._flag((*path, "bonus"), f"gives {show(wanted)}, which is no thing or kind of `wares`")
        met: dict[str, None] = {}
        kinds = (*_LANES, *rule_names())
        for depth, floor in enumerate(act.floors):
            self._all_known((*path, "floors", depth), floor, (*self._stops, *kinds))
            later = [fight.instead for key in floor if (fight := self._file.fight.get(key)) and fight.instead]
            for wanted in (*floor, *later):
                met |= dict.fromkeys(pool := campaign.pool(act, wanted))
                if not pool and wanted in floor and wanted in kinds:
                    self._flag((*path, "floors", depth), f"draws '{wanted}', and `stops` has none; add one")
        for key in met:
            for _, wanted in _finds((), campaign.stop(key)):
                if wanted in THINGS and not campaign.wares(act, wanted):
                    self._flag((*path, "wares"), f"has no {wanted}, which '{key}' gives; add one")


def perks(file: models.CampaignFile) -> Iterator[tuple[Path, Perk]]:
    for kind, growing in (("class", file.calling), ("race", file.race)):
        for key, each in growing.items():
            yield (kind, key), each
            yield from (((kind, key, "learn", n), lesson) for n, lesson in enumerate(each.learn))
    for key, calling in file.calling.items():
        for number, talents in enumerate(calling.talents):
            for option, perk in enumerate(talents.options):
                yield ("class", key, "talents", number, "options", option), perk
    for key, origin in file.origin.items():
        yield ("origin", key, "toll"), origin.toll
        yield ("origin", key, "upgraded"), origin.upgraded
    for kind in ("weapon", "suit", "gift", "toll", "condition"):
        yield from (((kind, key), perk) for key, perk in getattr(file, kind).items())


def outcomes(path: Path, stop: Fight | Place) -> Iterator[tuple[Path, Outcome]]:
    holders: list[tuple[Path, object]] = [(path, stop)]
    if isinstance(stop, Encounter):
        holders += [((*path, "choices", n), choice) for n, choice in enumerate(stop.choices)]
    for where, holder in holders:
        for key in ("then", "otherwise"):
            if outcome := getattr(holder, key, None):
                yield (*where, key), outcome


def _finds(path: Path, stop: Fight | Place) -> Iterator[tuple[Path, str]]:
    if isinstance(stop, Shop):
        yield from (((*path, "stock", n), wanted) for n, wanted in enumerate(stop.stock))
    for where, outcome in outcomes(path, stop):
        yield from (((*where, "finds", n), wanted) for n, wanted in enumerate(outcome.finds))
        yield from (((*where, "drops", wanted), wanted) for wanted in outcome.drops)
