"""Loads every fight and every kind of sheet, so that no mistake waits for a player to reach it."""

from collections.abc import Iterator
from itertools import islice

from game.campaign.file import trial_heroes
from game.campaign.file.references import outcomes
from game.campaign.file.sheet_mistakes import SheetChecker
from game.campaign.heroes.party import new_hero, ready_party
from game.campaign.heroes.staging import setting, stage
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Hero
from game.errors import Mistake, ScenarioError
from game.registry import rule_names
from game.scenario.art.pictures import NOT_CARRIED
from game.scenario.read.lines import Path
from game.scenario.read.source import Table
from game.scenario.validate.validation import dotted

# Tracing one takes several loads.
_MOST_TRACED = 10
_NO_FILES = NOT_CARRIED, "cannot be used in a campaign, which reads no picture files; leave it out"
_HERO_TABLES = ("house", "class", "race", "origin", "weapon", "suit", "gift", "toll", "condition")


def dry_run(campaign: Campaign, base: Campaign | None = None) -> None:
    """Raises ScenarioError. `base` is known to be sound, so what the two share is not tried again."""
    run = _DryRun(campaign, base)
    found = run.sheet_mistakes()
    found += list(run.fight_mistakes(with_heroes=not found))
    found = found or [*run.ordeal_mistakes(), *run.empty_picks()]
    if found:
        raise ScenarioError([each._replace(message=each.message.replace(*_NO_FILES)) for each in found])


def _strengths(campaign: Campaign, key: str) -> tuple[int, int]:
    paths = campaign.file.path or [""]
    acts = [end for path in paths for act in campaign.acts(path) for end in act.strength]
    own = campaign.file.fight[key].strength
    grades = [grade.strength for grade in campaign.file.difficulty.values()]
    most = max(acts)
    for ordeal in campaign.file.ordeal.values():
        most = most * max(100, ordeal.strength) // 100
    return own * min(acts) * min(grades) // 10_000, own * most * max(grades) // 10_000


class _DryRun:
    def __init__(self, campaign: Campaign, base: Campaign | None) -> None:
        self._campaign, self._base = campaign, base
        self._party = [new_hero(campaign, draft) for draft in ready_party(campaign)]

    def _is_new(self, *path: str | int) -> bool:
        if self._base is None:
            return True
        ours, theirs = self._campaign.document, self._base.document
        for key in path:
            ours, theirs = (table.get(str(key), {}) for table in (ours, theirs))
        # By their text, since true == 1.
        return repr(ours) != repr(theirs)

    def sheet_mistakes(self) -> list[Mistake]:
        """Stops at the first group of trial heroes with mistakes, since later groups would repeat them."""
        campaign, has_new_perks = self._campaign, any(map(self._is_new, _HERO_TABLES))
        for make in (trial_heroes.beginners, trial_heroes.one_by_one, trial_heroes.veterans):
            made, found = list(make(campaign)), list[Mistake]()
            for rules in rule_names():
                all_are_due = self._is_new("sheet", rules) or (
                    has_new_perks and make is not trial_heroes.one_by_one
                )
                due = [
                    trial
                    for trial in made
                    if rules in trial.rules and (all_are_due or self._is_new(*trial.path[:2]))
                ]
                found += islice(SheetChecker(campaign, rules).mistakes(due), _MOST_TRACED)
            if found:
                return found
        return []

    def fight_mistakes(self, with_heroes: bool) -> Iterator[Mistake]:
        campaign = self._campaign
        for key in campaign.file.fight:
            if unfit := list(_out_of_place(key, campaign.document["fight"][key])):
                yield from unfit
                continue
            try:
                for strength in self._untried_strengths(key):
                    setting(campaign, key)
                    if with_heroes:
                        stage(campaign, key, self._heroes(key), strength, teaches=True)
            except ScenarioError as error:
                where = f"fight.{key}, at strength {strength}" if key in campaign.settings else f"fight.{key}"
                yield from (each._replace(message=f"{where}: {each.message}") for each in error.mistakes)

    def _heroes(self, fight: str) -> dict[int, Hero]:
        return dict(enumerate(self._party[: self._campaign.file.fight[fight].heroes]))

    def ordeal_mistakes(self) -> Iterator[Mistake]:
        """Each on top of those before it. Only the first is told, as every fight would repeat it."""
        campaign, file = self._campaign, self._campaign.file
        for key, fight in file.fight.items():
            names = [name for name, each in file.ordeal.items() if fight.rules in each.fights]
            for count, name in enumerate(names, 1):
                if not (self._is_new("ordeal") or self._is_new("fight", key)):
                    break
                try:
                    stage(
                        campaign,
                        key,
                        self._heroes(key),
                        100,
                        ordeals=map(file.ordeal.__getitem__, names[:count]),
                    )
                except ScenarioError as error:
                    path = "ordeal", name, "fights", fight.rules
                    told = (f"{dotted(path)}, in fight.{key}: {each.message}" for each in error.mistakes)
                    yield from map(campaign.document.locate(path).mistake, told)
                    return

    def empty_picks(self) -> Iterator[Mistake]:
        """Those with nothing to offer. An inherited one may meet the file's own `wares`, and gives gold."""
        campaign, told = self._campaign, dict[Path, str]()
        for act in (act for path in campaign.file.path or [""] for act in campaign.acts(path)):
            for key in (key for floor in act.floors for lane in floor for key in campaign.pool(act, lane)):
                for path, outcome in outcomes((campaign.kind_of_stop(key) or "", key), campaign.stop(key)):
                    for kind in outcome.picks:
                        if not campaign.wares(act, kind) and self._is_own((*path, "picks")):
                            told[*path, "picks"] = (
                                f"has no '{kind}' to offer in {act.title}; add to its `wares`"
                            )
        for path, problem in told.items():
            yield campaign.document.locate(path).mistake(f"{dotted(path)} {problem}")

    def _is_own(self, path: Path) -> bool:
        return self._base is None or self._campaign.document.locate(path) != self._base.document.locate(path)

    def _untried_strengths(self, key: str) -> list[int]:
        least, most = _strengths(self._campaign, key)
        rules, base = self._campaign.file.fight[key].rules, self._base
        if base is None or self._is_new("fight", key) or self._is_new("sheet", rules):
            return sorted({least, most})
        known = _strengths(base, key)
        return ([least] if least < known[0] else []) + ([most] if most > known[1] else [])


def _out_of_place(key: str, fight: Table) -> Iterator[Mistake]:
    if "catalogs" in fight:
        problem = "cannot be used in a campaign; write the entries in the fight itself"
        yield fight.origins["catalogs"].mistake(f"fight.{key}.catalogs {problem}")
    if "made_from" in fight:
        yield fight.origins["made_from"].mistake(f"fight.{key}.made_from belongs only in a save; remove it")
    if "generate" in fight and (own := [name for name in ("map", "unit", "at") if name in fight]):
        problem = f"makes its own map and foes; remove it, or else `{'`, `'.join(own)}`"
        yield fight.origins["generate"].mistake(f"fight.{key}.generate {problem}")
    units = fight.get("unit")
    if not (units or "generate" in fight):
        yield fight.locate(("unit",)).mistake(f"fight.{key} has no foes; add them under `unit`")
    for unit in units if isinstance(units, list) else ():
        if isinstance(unit, Table) and "script" in unit:
            problem = "a unit cannot have a `script` in a campaign, where the AI plays it; remove it"
            yield unit.origins["script"].mistake(f"fight.{key}: {problem}")
