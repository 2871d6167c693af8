"""The keys of a Finisher file."""

from typing import Annotated, Any

from pydantic import Field

from components.finisher import AttackType, Flag, Reach, Tier
from game.scenario.bouts import models as bouts
from game.scenario.turn_models import InitiativeName
from game.scenario.validate.effects import effect_model
from game.scenario.validate.fields import (
    Change,
    Count,
    Few,
    FewNamed,
    Folded,
    Id,
    Keyword,
    Model,
    Percent,
    Positive,
    Small,
    about,
)
from game.scenario.validate.models import Entry, Rolls
from game.scenario.validate.objectives import Condition
from systems.finisher.effects import EFFECTS

_Number = Annotated[int, Field(ge=0, le=1000)]
_Numbers = Annotated[list[_Number], Field(min_length=1, max_length=4)]


class House(Model):
    mana_a_level: _Number = about("An attack's cost for each level above 3")
    mana_a_turn: _Number = about("Regained as a unit's turn ends")
    free_discount: Percent = about("The percentage taken off a Free attack's cost")
    bind_break_mana: _Number = about("What Bind Break costs")
    demoted_mana_a_level: _Number = about("The extra cost for each level of a demoted Finisher above 10")
    empty_slot_speed: _Number = about("Speed gained for each empty slot")
    over_allotment_speed: _Numbers = about("Speed lost for one, two and three flags too many")
    flag_speed: _Numbers = about("Speed gained by one to four Speed flags, or lost by Power flags")
    flag_tenths: _Numbers = about(
        "Tenths of a level gained by one to four Power flags, or lost by Speed flags"
    )
    threshold_base: _Number = about("A Finisher's usual threshold, before its levels")
    threshold_a_level: _Number = about("Added to that threshold for each level")
    base_chance: _Number = about("The chance to hit, before anything changes it")
    speed_share: _Number = about("The percentage of Speed that is added to the chance")
    morale_share: _Number = about("The percentage of Morale that is added to the chance")
    damage_a_level: _Number = about("Damage for each level, between equal stats")
    banish_damage: _Number = about("The percentage of damage that Banish does to darkness")
    purify_damage: _Number = about("The percentage of damage that Purify does to darkness")
    splash_damage: _Number = about("The percentage of damage that a Splash does to each of several targets")
    splash_targets: Small = about("The most that a Splash may have")
    barrage_least: _Number = about("The percentage of damage that a Barrage does on a 1")
    barrage_a_pip: _Number = about("Added to that for each further pip of the d20")
    exhausted_turns: Small = about("How long Exhausted lasts")
    cripple_turns: Small = about("How long Cripple lasts")
    cripple_chance: Percent = about("The chance of Cripple's larger debuff")
    open_chance: _Number = about("Added to the chance against Accept, Brace and Cover")
    accept_mana: _Number = about("What Accept gives")
    dodge_chance: _Number = about("Taken off the chance to hit by a Dodge")
    brace_damage: Percent = about("The percentage of damage that a Brace saves")
    cover_damage: Percent = about("The percentage of damage that Cover saves")
    counter_mana: _Number = about("What a Counter costs")
    counter_level: _Number = about("The level that a Counter strikes with")
    repeat_strength: Annotated[list[Percent], Field(min_length=1, max_length=10)] = about(
        "The percentage left of a reaction: fresh, repeated, and from then on"
    )
    broken_strength: Percent = about(
        "The percentage left of a Dodge against Homing, or a Brace against Barrier Break"
    )
    hit_morale: _Number = about("Gained by a hit that does damage")
    hit_morale_a_level: _Number = about("Added to that for each level of the attack")
    hurt_morale: _Number = about("Lost for a whole bar of HP, and so in proportion")
    desperate_below: Percent = about("The percentage of HP at which a wound costs more Morale")
    desperate_morale: _Number = about("How much more such a wound costs")
    miss_morale: _Number = about("Goes from the attacker to the target on a miss")
    fall_morale: _Number = about("Lost by each ally of one who falls")
    psych_morale: _Number = about("How far Psych moves Morale")
    quip_morale: _Number = about("How far a Quip moves Morale")


Effect: Any = effect_model(EFFECTS)


class Passive(bouts.Passive):
    effects: Annotated[list[Effect], Few]
    force: Change = about("Changes Power and Magic by this percentage", 0)


class Status(Passive, bouts.Harmful):
    pass


class Attack(Entry):
    id: Id = about("What orders, scripts and sweeps call it")
    tier: Annotated[Tier, Folded] = about("Each tier has its own range of levels", "special")
    level: Annotated[int, Field(ge=0, le=15)] = about("Sets its damage, its cost and its slots for flags", 5)
    flags: Annotated[list[Annotated[Flag, Folded]], Few] = about(
        "Its extras. List power or speed once for each time that it is taken"
    )
    type: Annotated[AttackType, Folded] = about(
        "Physical is Power against Vigor, and magical is Magic against Spirit", "physical"
    )
    reach: Annotated[Reach, Folded] = about(
        "Only a fighter with an attack of the same reach can Counter it", "melee"
    )
    demoted: bool = about("A former Finisher, now used as a Special", False)
    threshold: Percent | None = about(
        "For a Finisher: the Morale, above or below zero, that unlocks it. By default, from its level", None
    )
    condition: Condition | None = about("It can be used only while all of these hold", None, alias="if")


class Fighter(bouts.Sheet):
    hp: Positive = 200
    mana: Count = about("What it spends on Specials and Counters", 100)
    power: Positive = about("Its physical attack", 20)
    magic: Positive = about("Its magical attack", 20)
    vigor: Positive = about("Its physical defence", 20)
    spirit: Positive = about("Its magical defence", 20)
    darkness: bool = about("Banish and Purify do more to it", False)
    attacks: Annotated[list[Attack], Few] = about("The attacks that it knows")
    passives: Annotated[dict[Id, Passive], FewNamed] = about("Bonuses and triggers that are always there")


class Start(bouts.Start):
    mana: Count | None = about("The Mana that it starts with", None)
    morale: Annotated[int, Field(ge=-100, le=100)] = about("The Morale that it starts with", 0)


class FighterUnit(bouts.Entrant, Fighter):
    start: Start = Field(default_factory=Start)


class FinisherFile(bouts.BoutFile):
    initiative: InitiativeName = "high-roll"
    stage: Keyword = "theatre"
    rolls: Rolls = about(
        "Forced dice: initiative, hit and chance (d100), barrage (d20, only on a hit) and amount"
    )
    house: House | None = about("The rule set's own numbers, changed for this fight", None)
