"""A campaign's things, rewards and stops in a few words."""

from collections.abc import Iterable, Iterator, Sequence

from game.campaign.heroes.profile import Profile
from game.campaign.heroes.sheets import grid_blow
from game.campaign.model import models
from game.campaign.model.campaign import Campaign, Ware
from game.campaign.model.perks import Gift, Item, Perk, Suit
from game.campaign.model.stops import Fight, Outcome
from game.campaign.run.healing import remedy_words
from game.campaign.run.journey import Journey
from game.load.shelf import rules_in_order
from game.ui.battle.views import view_module
from game.ui.kit.campaign_looks import numbers_of, signed, slot_name
from game.ui.kit.palette import ALARM, ALLY, ENEMY, GOLD, MADNESS, SP
from systems.core.text import count
from systems.zobo.stats import STATS, actions_for

STAT_TIPS = {
    "fortitude": "HP, and physical checks.",
    "prudence": "SP, MP, spells, and mental checks.",
    "temperance": "LP, every check, and social checks most of all.",
    "justice": "Actions on the grid, speed, and the force of blows.",
}
THING_ICONS = {"weapon": "sword", "suit": "suit", "gift": "gift", "item": "bag"}
REWARD_ICONS = ("lantern", *THING_ICONS.values(), "eye", "heart", "coin")
BAR_TIPS = {
    "hp": "Life. Each rule set has a bar of its own size, and a wound takes the same share of all of them.",
    "sp": "For the grid, checks and fights with Sanity. White and Black take it; at 0 a hero goes insane.",
    "mp": "Pays for abilities in rows, for Specials in Finisher, and for healing between fights.",
    "lp": "Luck. It changes a roll in rows, and Endurance turns it into HP between fights.",
}
CURE_RULE = "Ended by some rests and items, a new act, or a revival."
SUIT_RULE = "On the grid, a monster deals 50% more for each level above a suit's, and half for each below."
NUMBERS_TIP = (
    "Might, Guard and Weight\nMight adds to damage in every rule set.\n"
    "Guard adds HP and defence away from the grid; a suit's level counts as Guard.\n"
    "Weight makes you act later in rows and Tempo, and lengthens the Drive gauge in rows."
)
_SHEET_LABELS = {
    "dealt": "Hit bonus",
    "potency": "Potency",
    "damage": "Finisher",
    "recover_hp": "HP a win",
    "recover_mp": "MP a win",
}
_STOPS = {
    "work": ("Work", "work", MADNESS),
    "event": ("Event", "question", SP),
    "rest": ("Rest", "campfire", ALLY),
    "shop": ("Shop", "shop", GOLD),
}
_RULE_ICONS = {"zobo": "grid", "rows": "rows", "highroll": "d20", "finisher": "finisher", "tempo": "clock"}


def lantern_rule(house: models.House) -> str:
    rule = "Each lost fight puts one out, and the run ends with the last."
    if due := house.deaths_a_lantern:
        deaths = "each death" if due == 1 else f"every {due} deaths"
        rule += f" Outside a lost fight, {deaths} cost{'s' * (due == 1)} one, but never the last."
    return rule


def terms(journey: Journey) -> str:
    """What was chosen at a run's start."""
    path, ordeals = journey.file.path.get(journey.run.path), len(journey.ordeals)
    chosen = (path.name if path else "", journey.difficulty.name, count(ordeals, "ordeal") if ordeals else "")
    return " · ".join(filter(None, chosen))


def _measures(profile: Profile) -> dict[str, object]:
    figures, hero = profile.figures, profile.hero
    return {
        "": blow(profile.file.weapon[hero.weapon]),
        "Level": hero.suit_level,
        **{color.title(): f"×{factor:g}" for color, factor in hero.resist.items()},
        **{stat.title(): figures[stat] for stat in STATS},
        "Actions": actions_for(figures["justice"]),
        **{key.title(): signed(figures[key]).lstrip("+") for key in ("might", "guard", "weight")},
    }


def changes(before: Profile, after: Profile) -> list[str]:
    """All that a change of gear does to a hero's numbers, down to an action on the grid."""
    old, new = _measures(before), _measures(after)
    return [f"{name} {old[name]} → {new[name]}".strip() for name in old if old[name] != new[name]]


def blow(weapon: Perk) -> str:
    found = grid_blow(weapon)
    return f"{found[0]} {found[1].title()}" if found else ""


def resistances(resist: dict[str, float]) -> str:
    return ", ".join(f"{color.title()} ×{factor:g}" for color, factor in resist.items() if factor != 1)


def facts(campaign: Campaign, key: str) -> tuple[str, str]:
    """What kind of thing it is, and its numbers."""
    thing = campaign.thing(key)
    if isinstance(thing, Item):
        return "Item", remedy_words(thing.field) if thing.field else "For row fights"
    if isinstance(thing, Suit):
        numbers = filter(None, (resistances(thing.resist.model_dump()), numbers_of(thing)))
        return f"Suit · level {thing.level}", ", ".join(numbers)
    if isinstance(thing, Gift):
        return f"Gift · {slot_name(thing.slot)}", numbers_of(thing)
    classes = (campaign.file.calling[each].name for each in thing.classes)
    return " · ".join(("Weapon", *classes)), ", ".join(filter(None, (blow(thing), numbers_of(thing))))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def thing_tip(campaign: Campaign, key: str) -> str:
    thing = campaign.thing(key)
    return lines(thing.name, *facts(campaign, key), ", ".join(tags_of(thing)).title(), thing.text)


def perk_tip(perk: Perk) -> str:
    return lines(perk.name, numbers_of(perk), perk.text)


def rules_icon(rules: str) -> str:
    return _RULE_ICONS.get(rules, "attack")


def rule_sets(campaign: Campaign, stops: Iterable[str]) -> list[str]:
    """Of the fights among some stops."""
    met = {campaign.file.fight[key].rules for key in stops if key in campaign.file.fight}
    return [rules for rules in rules_in_order() if rules in met]


def rule_sets_on(campaign: Campaign, path: str) -> list[str]:
    lanes = ((act, lane) for act in campaign.acts(path) for floor in act.floors for lane in floor)
    return rule_sets(campaign, (stop for act, lane in lanes for stop in campaign.pool(act, lane)))


def tags_of(thing: Ware) -> list[str]:
    return thing.tags if isinstance(thing, Perk) else []


def stop_look(campaign: Campaign, key: str) -> tuple[str, str, str]:
    """What kind of stop it is, with an icon and a colour."""
    stop = campaign.stop(key)
    if not isinstance(stop, Fight):
        return _STOPS[campaign.kind_of_stop(key) or "event"]
    rules = view_module(stop.rules).TITLE
    if stop.boss:
        return f"Boss · {rules}", "crown", ALARM
    kind = "duel" if stop.heroes < len(campaign.file.party) else "fight"
    if stop.elite or stop.strength > 100:
        return f"{'Elite' if stop.elite else 'Hard'} {kind} · {rules}", rules_icon(stop.rules), ALARM
    return f"{kind.title()} · {rules}", rules_icon(stop.rules), ENEMY


def gains(journey: Journey, outcome: Outcome) -> str:
    campaign, heal, exp = journey.campaign, journey.healing_for(outcome.heal), journey.exp_for(outcome.exp)

    def named(key: str) -> str:
        if campaign.kind_of_thing(key):
            return campaign.thing(key).name
        return f"{'an' if key == 'item' else 'a'} {key}"

    picks = ["any gear" if kind == "any" else f"{kind}s" for kind in outcome.picks]
    parts = (
        f"{len(picks)} picks ({', '.join(picks)})" if picks[1:] else f"a pick of {picks[0]}" if picks else "",
        f"{heal}% healing" if heal else "",
        "Conditions cured" if outcome.cures else "",
        count(outcome.lanterns, "more lantern") if outcome.lanterns else "",
        "a first death remembered" if outcome.uncovers else "",
        *map(named, outcome.finds),
        *(named(key) + (f" ({chance}%)" if chance < 100 else "") for key, chance in outcome.drops.items()),
        f"{outcome.gold} gold" if outcome.gold else "",
        f"{exp} EXP" if exp else "",
        f"level {outcome.level} at least" if outcome.level else "",
    )
    *most, last = [part for part in parts if part] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def prices(campaign: Campaign, outcome: Outcome, gold: int = 0) -> str:
    parts = [
        f"costs {gold} gold" if gold else "",
        f"everyone loses {outcome.hurt}% HP" if outcome.hurt else "",
    ]
    if outcome.condition:
        condition = campaign.file.condition[outcome.condition]
        numbers = numbers_of(condition)
        parts.append(f"one hero is left {condition.name}" + (f" ({numbers})" if numbers else ""))
    return ", ".join(filter(None, parts))


def outcome_words(journey: Journey, outcome: Outcome, gold: int = 0) -> str:
    return "; ".join(filter(None, (gains(journey, outcome), prices(journey.campaign, outcome, gold))))


def reward_icons(journey: Journey, outcomes: Sequence[Outcome]) -> list[str]:
    """For the kinds of reward among some outcomes, the best first. EXP is too common to have one."""

    def icons(outcome: Outcome) -> Iterator[str]:
        yield "lantern" if outcome.lanterns else ""
        for wanted in (*outcome.picks, *outcome.finds, *outcome.drops):
            yield THING_ICONS.get(journey.campaign.kind_of_thing(wanted) or wanted, "gift")
        yield "eye" if outcome.uncovers else ""
        yield "heart" if journey.healing_for(outcome.heal) or outcome.cures else ""
        yield "coin" if outcome.gold else ""

    found = {icon for outcome in outcomes for icon in icons(outcome)}
    return [icon for icon in REWARD_ICONS if icon in found]


def named_finds(campaign: Campaign, outcome: Outcome) -> list[str]:
    """The things that an outcome may give and names, as opposed to those that are drawn."""
    return [key for key in dict.fromkeys((*outcome.finds, *outcome.drops)) if campaign.kind_of_thing(key)]


def finds_tip(campaign: Campaign, outcome: Outcome) -> str:
    return lines(
        *(
            f"{campaign.thing(key).name}: {' · '.join(filter(None, facts(campaign, key)))}"
            for key in named_finds(campaign, outcome)
        )
    )


def sheet_label(key: str) -> str:
    return _SHEET_LABELS.get(key) or (key.upper() if len(key) < 3 else key.title())


def duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
