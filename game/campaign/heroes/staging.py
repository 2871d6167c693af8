"""A campaign's fight with the party in it, as a scenario."""

from collections.abc import Iterable, Mapping

from game.campaign.heroes.profile import Profile
from game.campaign.heroes.sheets import bars_of, hero_unit, sheet_number
from game.campaign.heroes.wounds import points
from game.campaign.model import models
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Hero
from game.campaign.model.stops import Fight, Outcome
from game.campaign.model.unit_keys import Keys, add_keys, add_number, numbers_at
from game.edit.roster import units_of
from game.errors import ScenarioError
from game.generate.rooms import draft_room
from game.load.scenario import load_draft
from game.scenario.read.source import Table, merge, tabulate
from game.scenario.scenario import Scenario
from game.scenario.validate.fields import keys_of
from game.scenario.validate.validation import plain

_NOT_A_SCENARIOS = keys_of(Fight).keys() - {"rules", "title", "text"}


def hero_id(number: int) -> str:
    return f"hero-{number + 1}"


def as_scenario(table: Table, name: str) -> Scenario:
    loaded = load_draft(table, name, None)[2]
    if isinstance(loaded, ScenarioError):
        raise loaded
    return loaded


def made_fight(campaign: Campaign, key: str, seed: str) -> Keys:
    """A fight with `generate`, as an ordinary one. Its own keys win, but for the title and the text."""
    written, wanted = plain(campaign.document["fight"][key]), campaign.file.fight[key].generate
    assert wanted
    room = draft_room(seed, wanted.monsters, wanted.count, written.get("theme"))
    for unit in room["unit"]:
        if wanted.level and unit["side"] == "enemy":
            unit["level"] = wanted.level
    own = {name: value for name, value in written.items() if name not in ("generate", "title", "text")}
    return {**room, **own, "made_from": key}


def setting(campaign: Campaign, key: str) -> Keys:
    """The fight without heroes, with every catalog entry merged in. It is shared, so copy it to change it."""
    if key not in campaign.settings:
        written: Table = campaign.document["fight"][key]
        if campaign.file.fight[key].generate:
            # A sample, by which the file is checked.
            written = tabulate(made_fight(campaign, key, ""), written.origin)
        table = Table(written.origin)
        for name, value in written.items():
            if name not in _NOT_A_SCENARIOS:
                table.put(name, value, written.origins[name])
        campaign.settings[key] = _without_heroes(table, key)
    return campaign.settings[key]


def _without_heroes(table: Table, key: str) -> Keys:
    if isinstance(foes := table.get("unit", []), list):
        origin = table.locate(("unit",))
        stand_in = tabulate({"id": hero_id(0), "side": "player"}, origin)
        table.put("unit", [*map(_as_enemy, foes), stand_in], origin)
    scenario = as_scenario(table, key)
    keys: Keys = plain(scenario.portable())
    return keys | {"unit": list(units_of(scenario)[:-1])}


def _as_enemy(unit: object) -> object:
    if not isinstance(unit, Table) or "side" in unit:
        return unit
    return merge(tabulate({"side": "enemy"}, unit.origin), unit)


def foes_of(campaign: Campaign, key: str) -> list[Keys]:
    return [unit for unit in setting(campaign, key)["unit"] if unit["side"] == "enemy"]


def spoils_of(campaign: Campaign, key: str) -> Outcome:
    """What a win is sure to give, with what the foes themselves carry."""
    then, foes = campaign.file.fight[key].then, foes_of(campaign, key)
    more = {name: getattr(then, name) + sum(foe.get(name, 0) for foe in foes) for name in ("exp", "gold")}
    return then.model_copy(update=more)


def scale_foe(unit: Keys, rules: models.SheetRules, strength: int) -> None:
    for path in rules.scaled:
        for table, key in numbers_at(unit, path.split(".")):
            table[key] = max(min(1, table[key]), (table[key] * strength + 50) // 100)
    for path, share in rules.raised.items():
        add_number(unit, path, round((strength - 100) * share))


def _changed(campaign: Campaign, key: str, changes: Iterable[Keys]) -> Keys:
    """A setting with more keys, which are checked before anything relies on their form."""
    document = plain(setting(campaign, key))
    for keys in changes:
        add_keys(document, keys)
    return _without_heroes(tabulate(document, campaign.document["fight"][key].origin), key)


def stage(
    campaign: Campaign, key: str, heroes: Mapping[int, Hero], strength: int, teaches: bool = False,
    ordeals: Iterable[models.Ordeal] = (),
) -> Scenario:  # fmt: skip
    """Raises ScenarioError."""
    fight, document = campaign.file.fight[key], plain(setting(campaign, key))
    rules = campaign.file.sheet.get(fight.rules) or models.SheetRules()
    if changes := [ordeal.fights[fight.rules] for ordeal in ordeals if fight.rules in ordeal.fights]:
        document = _changed(campaign, key, changes)
    bars = bars_of(fight.rules, document.get("mix", ()))
    foes = {unit["id"]: unit for unit in document["unit"] if unit["side"] == "enemy"}
    for foe in (*foes.values(), *document.get("monster", {}).values()):
        scale_foe(foe, rules, strength)
    figures, units = {name: foe["figure"] for name, foe in foes.items()}, []
    for number, hero in heroes.items():
        unit = hero_unit(profile := Profile(campaign, hero), fight.rules, hero_id(number), figures)
        if bars.keys() - bars_of(fight.rules):
            unit["sp"] = profile.stat("prudence")
        unit["start"] = unit.get("start", {}) | {
            name: points(hero.shares[bar], sheet_number(unit, fight.rules, name))
            for bar, name in bars.items()
        }
        units.append(unit)
    for unit, square in zip(units, fight.at, strict=False):
        unit["at"] = square
    document["unit"] = units + document["unit"]
    written = campaign.document["fight"][key]
    table = tabulate(document, written.origin)
    for unit in table["unit"][: len(units)]:
        unit.origins["at"] = written.locate(("at",))
    if teaches and rules.guide:
        sheet = campaign.document["sheet"][fight.rules]
        table.put("guide", sheet["guide"], sheet.origins["guide"])
    return as_scenario(table, key)
