"""The keys that every rule set's files share."""

from typing import Annotated, Any, Literal

from pydantic import Field

from game.scenario.validate.fields import (
    NEEDS_SQUARES,
    Folded,
    Id,
    Keyword,
    Model,
    Name,
    Percent,
    Positive,
    Small,
    Text,
    about,
    naming,
)

FORMAT = 1
MAX_CATALOGS = MAX_MODS = 20
MAX_TEMPLATES = 50
MAX_KNOBS, MAX_KNOB_VALUES = 2, 5
MAX_HINTS = 3
MAX_SEED = 2**63 - 1
MaxRounds = Annotated[int, Field(ge=1, le=10_000)]
Lines = Annotated[list[str], Field(max_length=1000)]
Rolls = Annotated[dict[str, Annotated[list[Positive], Field(max_length=10_000)]], Field(default_factory=dict)]
Moment = Literal["fight-start", "round-start", "turn-start", "declare", "hit", "hurt", "fall", "turn-end"]
OWN_ENTRIES = "The catalog entries that this file defines"
# The keys that the loader reads itself, before any model does.
LOADER_KEYS = {
    "unit": "The fight's units, each under a [[unit]] line",
    "from": "The catalog entry that it builds on. What this file sets wins",
    "pictures": "Pictures carried in the file itself, by name, in base64. The game writes it",
}


class Entry(Model):
    """Something that a catalog can hold: a file may give its id instead, or `from` and changes."""

    name: Name | None = about("What it is called on screen. By default, from its id", None)
    text: Text = about("A description, for the player to read", "")


class PassiveModel(Model):
    name: Name | None = about("What it is called on screen", None)
    text: Text = about("A description, for the player to read", "")
    when: Annotated[Moment, Folded] | None = about(
        "The moment at which its effects fire. Their target is the other unit for declare, hit, hurt and"
        " fall, and otherwise the holder",
        None,
    )
    every: Small = about("Fires only every Nth time", 1)
    once: bool = about("Fires only once a fight", False)
    below: Percent = about("Counts only while HP is at or under this percentage", 100)


class UnitModel(Entry):
    id: Id = about("What orders, scripts and sweeps call it")
    side: Annotated[Literal["player", "enemy"], Folded] = about("Whose team it is on")
    figure: Keyword | None = about("A shipped drawing, or the file of a picture of your own", None)
    script: Lines | None = about(
        'A line of orders for each of its turns, in place of the AI. "" passes', None
    )


class GuideStep(Model):
    text: Text = about("What the lesson says")
    turn: Small = about("The turn in which the lesson is shown", 1)
    until: Keyword = about("What the player must do to pass the lesson", "next")
    point: Keyword = about("What is pointed at on the screen", "")


class Caption(Model):
    on: Keyword = about("The type of event to stop at, or start or end")
    text: Text = about("What to say. A placeholder such as {amount} is filled in from the event")
    where: dict[str, Any] = about(
        "Fields that the event must have. A list means any of its items", default_factory=dict
    )
    nth: Annotated[int, Field(ge=-1000, le=1000)] = about("Which of the matching events. −1 is the last", 1)
    when: dict[str, Any] = about("Shown only at these values of knob1 or knob2", default_factory=dict)
    point: Keyword | Annotated[list[Keyword], Field(max_length=12)] = about(
        "A unit's id, or field, party, enemies, order, phases, momentum, signature, objectives or none;"
        " or a list of them. By default, the event's unit. A side view also takes drive, morale, sp, mp, lp,"
        " ammo and gauges, and a row battle armor, shield, weak, resist, protects, weight, scratch, passives,"
        " recovery and rows",
        "",
    )
    stress: Text | Annotated[list[Text], Field(max_length=6)] = about(
        "Words of the text to mark, as they are written there; or a list of them", ""
    )


class Knob(Model):
    label: Name = about("The knob's name on screen")
    field: Annotated[str, Field(max_length=200), Folded] = about(
        "What it changes, named as for --vary: bob.suit.level, rolls.hit.1"
    )
    values: Annotated[list[Any], Field(min_length=2, max_length=MAX_KNOB_VALUES)] = about(
        "Its settings, among them the one that the file has"
    )
    names: Annotated[list[Name], Field(max_length=MAX_KNOB_VALUES)] = about(
        "A short name to show for each value", default_factory=list
    )


class OptionsModel(Model):
    max_rounds: MaxRounds | None = about("The round limit, if it is not at the top", None)


class Header(Model):
    format: Positive = about("The version of the file format. A newer one is refused", FORMAT)
    rules: Keyword = about("The rule set")
    mix: Annotated[list[Keyword], Field(max_length=20)] = about(
        "Mechanics borrowed from other rule sets", default_factory=list
    )
    mods: Annotated[list[Keyword], Field(max_length=MAX_MODS)] = about(
        "The ids of the mods that it plays with", default_factory=list
    )
    spawns: Annotated[list[Id], Field(max_length=MAX_TEMPLATES), naming("template")] = about(
        "The catalog entries that its mods may spawn", default_factory=list
    )
    title: Name | None = about("The fight's name. By default, the file's", None)
    place: Name = about("Shown beside the title", "")
    text: Text = about("A description, for the player to read", "")
    objective: Name = about("Shown during the fight. It does not change the rules", "")
    kind: Annotated[Literal["fight", "demo", "puzzle"], Folded] = about(
        "A demo is scripted, and has captions and knobs. A puzzle, on the grid, shows every order",
        "fight",
    )
    hints: Annotated[list[Text], Field(max_length=MAX_HINTS)] = about(
        "A puzzle's hints, each more telling than the last", default_factory=list
    )
    difficulty: Annotated[int, Field(ge=1, le=5)] | None = about(
        "Shown in the list of fights. It does not change the rules", None
    )
    seed: Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED)] | None = about(
        "Fixes the dice and the AI's choices. With none, each try in the window gets a new one, and a"
        " command uses 0",
        None,
    )
    max_rounds: MaxRounds = about(
        "A fight that is still undecided after this many rounds ends in a draw", 100
    )
    options: OptionsModel = about(
        "Choices where the rules can be read in two ways", default_factory=OptionsModel
    )
    catalogs: Annotated[list[str], Field(max_length=MAX_CATALOGS)] = about(
        "Your own catalog files, relative to this one", default_factory=list
    )
    rolls: Rolls = about("Forced dice: a list for each purpose, used in order before the seed")
    expect: dict[str, Any] = about(
        'Any part of the result, with "none" for null. `run` exits 1 if it differs', default_factory=dict
    )
    guide: Annotated[list[GuideStep], Field(max_length=100)] = about(
        "Lessons, each shown until the player has done it", default_factory=list
    )
    teaches: Annotated[list[Keyword], Field(max_length=20)] = about(
        "The mechanics that a demo shows. The codex links to it by these", default_factory=list
    )
    caption: Annotated[list[Caption], Field(max_length=100)] = about(
        "What a demo says, and at which events", default_factory=list
    )
    knob: Annotated[list[Knob], Field(max_length=MAX_KNOBS)] = about(
        "Values that a demo's viewer can change", default_factory=list
    )

    @classmethod
    def why_unknown(cls, key: str) -> str | None:
        return NEEDS_SQUARES if key in ("zone", "tile") else super().why_unknown(key)

    @classmethod
    def how_to_write(cls, key: str, value: Any) -> str | None:
        if key in ("win", "lose", "bonus", "trigger"):
            return f"start each with a [[{key}]] line, in double brackets"
        return "write each under its own [zone.ID] line, in single brackets" if key == "zone" else None

    @property
    def last_round(self) -> int:
        return self.options.max_rounds or self.max_rounds
