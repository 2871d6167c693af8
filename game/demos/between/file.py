"""The keys of a demo between fights, and the party that they make."""

from typing import Annotated, Literal

from pydantic import Field

from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.checks import SIDES
from game.campaign.heroes.party import new_heroes, ready_party
from game.campaign.model.campaign import Campaign
from game.campaign.model.common import MOST_HEROES, Level, Stat, few
from game.campaign.model.models import House, Options
from game.campaign.model.state import BARS, Crossroads, Run
from game.campaign.run.journey import Journey
from game.errors import ScenarioError
from game.scenario.read.source import Table
from game.scenario.validate.fields import Count, Folded, Id, Keyword, Model, Name, Positive, Text
from game.scenario.validate.models import FORMAT, MAX_KNOBS, MAX_SEED, Caption, Knob
from game.scenario.validate.validation import Report, Subject, refuse_newer
from systems.core.text import fold, suggest
from systems.zobo.stats import STATS


class HeroKeys(Model):
    """What differs from the ready hero of that name."""

    fortitude: Stat | None = None
    prudence: Stat | None = None
    temperance: Stat | None = None
    justice: Stat | None = None
    level: Level = 1
    hp: Positive | None = None
    sp: Positive | None = None
    mp: Count | None = None
    lp: Count | None = None
    suit: Id | None = None
    gifts: list[Id] = few(12)
    tolls: list[Id] = few(12)


class BetweenFile(Model):
    format: Positive = FORMAT
    kind: Annotated[Literal["demo"], Folded]
    rules: Annotated[Literal["campaign"], Folded]
    title: Name | None = None
    text: Text = ""
    teaches: list[Keyword] = few(20)
    seed: Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED)] = 0
    hero: Annotated[dict[Id, HeroKeys], Field(min_length=1, max_length=MOST_HEROES)]
    house: House = Field(default_factory=House)
    options: Options = Field(default_factory=Options)
    rolls: list[Annotated[int, Field(ge=1, le=SIDES)]] = few(200)
    script: list[Text] = few(50)
    caption: list[Caption] = few(100)
    knob: list[Knob] = few(MAX_KNOBS)


def read_file(document: Table) -> BetweenFile:
    """Raises ScenarioError."""
    refuse_newer(document, FORMAT)
    subject = Subject(Report(), document)
    if file := subject.validate(BetweenFile):
        _check_names(file, subject)
    if file is None or subject.report.mistakes:
        raise ScenarioError(subject.report.mistakes)
    return file


def _check_names(file: BetweenFile, subject: Subject) -> None:
    known = shipped_campaign().file
    ready = [fold(hero.name) for hero in known.party]
    for key, hero in file.hero.items():
        if key not in ready:
            subject.flag(("hero", key), f"'{key}' is not one of the ready party{suggest(key, ready)}")
        for field, kind, names in (
            ("suit", "suit", [hero.suit] if hero.suit else []),
            ("gifts", "gift", hero.gifts),
            ("tolls", "toll", hero.tolls),
        ):
            table, where = getattr(known, kind), ("hero", key, field)
            for name in names:
                if name not in table:
                    subject.flag(where, f"'{name}' is not a {kind} of {known.title}{suggest(name, table)}")
                elif names.count(name) > 1:
                    subject.flag(where, f"'{name}' is given twice, and a hero can have only one")


def _campaign(file: BetweenFile) -> Campaign:
    """The shipped one, with the house numbers and options that the file states."""
    shipped = shipped_campaign()
    changes = {
        key: getattr(shipped.file, key).model_copy(update=getattr(file, key).model_dump(exclude_unset=True))
        for key in ("house", "options")
    }
    return Campaign(shipped.name, shipped.file.model_copy(update=changes), shipped.document)


def set_out(file: BetweenFile, seed: int | None) -> Journey:
    """A run with no map, whose party stands between two stops. A bar is never over its maximum."""
    campaign = _campaign(file)
    ready = {fold(draft.name): draft for draft in ready_party(campaign)}
    heroes, difficulty = new_heroes(campaign, [ready[key] for key in file.hero]), campaign.middle_difficulty
    lanterns = campaign.file.difficulty[difficulty].lanterns
    run = Run(file.seed if seed is None else seed, difficulty, heroes, lanterns, [], [Crossroads()])
    journey = Journey(campaign, run)
    for number, (hero, keys) in enumerate(zip(heroes, file.hero.values(), strict=True)):
        hero.stats |= {stat: value for stat in STATS if (value := getattr(keys, stat))}
        hero.exp, hero.tolls = (keys.level - 1) * journey.house.exp_a_level, list(keys.tolls)
        journey.profile(number).put_on_suit(keys.suit or hero.suit)
        for gift in keys.gifts:
            if hero.worn.setdefault(campaign.file.gift[gift].slot, gift) != gift:
                hero.stored.append(gift)
        bars = journey.bars(number)
        for bar in BARS:
            if (value := getattr(keys, bar)) is not None:
                bars.change(bar, value - bars.value(bar))
    return journey
