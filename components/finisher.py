"""The data of a Finisher fight."""

from typing import Literal

from msgspec import Struct

from components.bouts import BoutAbility

Tier = Literal["free", "special", "finisher"]
Flag = Literal[
    "power", "speed", "homing", "barrier-break", "exhausted", "cripple", "psych", "quip", "banish", "purify",
    "barrage", "bind-break", "splash",
]  # fmt: skip
AttackType = Literal["physical", "magical"]
Reach = Literal["melee", "ranged"]
Reaction = Literal["accept", "dodge", "brace", "counter", "cover"]


class Attack(BoutAbility, frozen=True, kw_only=True, cache_hash=True):
    tier: Tier
    level: int
    flags: tuple[Flag, ...] = ()
    type: AttackType = "physical"
    reach: Reach = "melee"
    # A Special that was once a Finisher.
    demoted: bool = False
    threshold: int | None = None


class FinisherSheet(Struct, frozen=True, cache_hash=True):
    power: int
    magic: int
    vigor: int
    spirit: int
    darkness: bool
    attacks: tuple[Attack, ...]


class Mana(Struct, gc=False):
    value: int
    maximum: int


class LastReaction(Struct, gc=False):
    """A unit's last reaction, and how often it had made that one running before."""

    last: Reaction | None = None
    repeats: int = 0


class Response(Struct, gc=False):
    """How the strike under way is being met. After a Cover, `chooser` is no longer its target."""

    reaction: Reaction = "accept"
    chooser: str = ""
    # Percent, less for a repeat.
    strength: int = 100
    # The attacker's Morale as it declared, so that one target's fate does not change the next one's chance.
    morale: int = 0


class FinisherRules(Struct, frozen=True, cache_hash=True):
    """The house numbers. `assets/rules/finisher.toml` says what each means."""

    mana_a_level: int
    mana_a_turn: int
    free_discount: int
    bind_break_mana: int
    demoted_mana_a_level: int
    empty_slot_speed: int
    over_allotment_speed: tuple[int, ...]
    flag_speed: tuple[int, ...]
    flag_tenths: tuple[int, ...]
    threshold_base: int
    threshold_a_level: int
    base_chance: int
    speed_share: int
    morale_share: int
    damage_a_level: int
    banish_damage: int
    purify_damage: int
    splash_damage: int
    splash_targets: int
    barrage_least: int
    barrage_a_pip: int
    exhausted_turns: int
    cripple_turns: int
    cripple_chance: int
    open_chance: int
    accept_mana: int
    dodge_chance: int
    brace_damage: int
    cover_damage: int
    counter_mana: int
    counter_level: int
    repeat_strength: tuple[int, ...]
    broken_strength: int
    hit_morale: int
    hit_morale_a_level: int
    hurt_morale: int
    desperate_below: int
    desperate_morale: int
    miss_morale: int
    fall_morale: int
    psych_morale: int
    quip_morale: int
