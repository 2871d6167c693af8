"""Loads heroes' sheets, and traces a mistake in one to the perk that brought it."""

import re
from collections.abc import Iterator, Sequence

from game.campaign.file.references import perks
from game.campaign.file.trial_heroes import TrialHero
from game.campaign.heroes.profile import Profile
from game.campaign.heroes.sheets import hero_unit
from game.campaign.heroes.staging import as_scenario
from game.campaign.model.campaign import Campaign
from game.campaign.model.perks import Finisher, Perk
from game.campaign.model.state import Hero
from game.campaign.model.unit_keys import Keys
from game.errors import Mistake, ScenarioError
from game.scenario.read.lines import Path
from game.scenario.read.source import Origin, Table, tabulate
from game.scenario.validate.validation import dotted

_AT_ONCE = 30
# A place in a unit's list means nothing to the author, since several perks add to it.
_NOT_THE_AUTHORS = re.compile(r"^unit '[^']*': |\[\d+\]")


class _ProfileWithout(Profile):
    """A hero to whom one perk, or its Finisher, adds no keys."""

    def __init__(self, campaign: Campaign, hero: Hero, omitted: Perk | None) -> None:
        super().__init__(campaign, hero)
        self._omitted = omitted

    @property
    def perks(self) -> list[Perk]:
        blank: Keys = {"sheet": {}, "abilities": None}
        return [each.model_copy(update=blank) if each is self._omitted else each for each in super().perks]

    @property
    def finisher(self) -> Finisher | None:
        return super().finisher if self._omitted else None


class SheetChecker:
    """Checks the sheets of one rule set."""

    def __init__(self, campaign: Campaign, rules: str) -> None:
        self._campaign, self._rules = campaign, rules
        self._paths = {id(perk): path for path, perk in perks(campaign.file)}
        # For each problem, the perks known to cause it. None stands for the formulas, which all heroes share.
        self._causes: dict[str, list[Perk | None]] = {}

    def mistakes(self, trials: Sequence[TrialHero]) -> Iterator[Mistake]:
        for start in range(0, len(trials), _AT_ONCE):
            batch = trials[start : start + _AT_ONCE]
            if self._problems([Profile(self._campaign, trial.hero) for trial in batch]):
                for trial in batch:
                    yield from self._trace(trial)

    def _problems(self, profiles: Sequence[Profile], origin: Origin | None = None) -> dict[str, Mistake]:
        origin = origin or self._campaign.document.origin
        units: list[Keys] = [hero_unit(each, self._rules, f"hero-{n}") for n, each in enumerate(profiles)]
        table = Table(origin)
        table.put("rules", self._rules, origin)
        table.put(
            "unit", [tabulate(unit, origin) for unit in (*units, {"id": "foe", "side": "enemy"})], origin
        )
        try:
            as_scenario(table, self._campaign.name)
        except ScenarioError as error:
            return {_NOT_THE_AUTHORS.sub("", mistake.message): mistake for mistake in error.mistakes}
        return {}

    def _trace(self, trial: TrialHero) -> Iterator[Mistake]:
        profile, document = Profile(self._campaign, trial.hero), self._campaign.document
        held = {id(None), *map(id, profile.perks)}
        for problem in self._problems([profile]):
            if not any(id(known) in held for known in self._causes.setdefault(problem, [])):
                name, path = self._cause(trial, profile, problem)
                located = self._problems([profile], origin := document.locate(path)).get(problem)
                mistake = located if located and located.file == origin.source.name else origin.mistake("")
                yield mistake._replace(message=f"{dotted(name)}, in a hero's {self._rules} sheet: {problem}")

    def _cause(self, trial: TrialHero, profile: Profile, problem: str) -> tuple[Path, Path]:
        """The path of the perk at fault, and of its keys. The class is tried last: the rest build on it."""

        def remains(omitted: Perk | None) -> bool:
            return problem in self._problems([_ProfileWithout(self._campaign, trial.hero, omitted)])

        if "finishers" in trial.path:
            # It would show again beside each of the class's other Finishers.
            self._causes[problem].append(profile.calling)
        if trial.path[0] == "item" or "finishers" in trial.path:
            return trial.path[:-1], trial.path
        for perk in reversed(profile.perks):
            if (self._rules in perk.sheet or getattr(perk, "abilities", None)) and not remains(perk):
                self._causes[problem].append(perk)
                path, is_built_on = self._paths[id(perk)], problem.startswith(("suit", "gifts", "no catalog"))
                if self._rules not in perk.sheet or (is_built_on and getattr(perk, "abilities", None)):
                    return path, (*path, "abilities")
                return path, (*path, "sheet", self._rules)
        if profile.finisher and not remains(None):
            path = ("class", trial.hero.calling, "finishers", trial.hero.finisher)
            return path, (*path, "attack")
        formulas = self._campaign.file.sheet.get(self._rules)
        for key in formulas.hero if formulas else ():
            if problem.startswith(key.partition(".")[0]):
                self._causes[problem].append(None)
                return ("sheet", self._rules, "hero"), ("sheet", self._rules, "hero", key)
        return trial.path, trial.path
