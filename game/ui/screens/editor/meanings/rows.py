"""SEED's keys."""

_BONUSES = ("passives", "properties", "status")

KEYS = {
    "choose_rows": "Asks each hero for a row before the fight",
    "mp": "What it spends on abilities",
    "lp": "Luck points, which it spends to change a roll",
    "row": "The row that it starts in",
    "armor": "Taken off physical damage",
    "shield": "Taken off physical and elemental damage",
    "weak": "The elements that it is weak to",
    "resist": "The elements that it resists",
    "protects": "The statuses that it is protected from",
    "saves_overdrive": "It may keep a full gauge for later",
    "recover_hp": "Regained after a win",
    "recover_mp": "Regained after a win",
    "abilities": "Its techniques, spells, Quicks and Overdrives",
    "items": "What it carries, with an entry for each one",
    "item_slots": "How many items it can carry",
    "weapons": "What its techniques strike with",
    "implements": "What it casts spells with",
    "gear": "Its armor, shield and accessories",
    **dict.fromkeys(("class", "race", "attributes"), "Adds to its numbers, abilities and passives"),
    **{
        f"{holder}.{key}": f"Added to its holder's {words}"
        for holder in ("class", "race", "attribute", "attributes", "gear")
        for key, words in {"hp": "HP", "mp": "MP", "lp": "LP", "weight": "weight"}.items()
    },
    "exp": "The experience for beating it",
    "gold": "The gold for beating it",
    "drops": "The items that it may leave",
    "drops.item": "The item that it leaves",
    "sp": "With Sanity: at 0 it goes insane",
    "fearless": "With Sanity: it loses no SP to stronger monsters",
    "slot": "Where it is worn",
    "ammo": "The shots between reloads. Any makes it a firearm",
    "properties": "Passives that count only in an action that uses it",
    "potency": "Its damage or healing: a whole number, or dice",
    "momentum": "The token that it leaves for an ally's combo, as in pin or pin+2",
    "combo": "The effects that it gains by spending each kind of momentum",
    **dict.fromkeys(
        ("abilities.kind", "ability.kind"), "A technique uses a weapon, and a spell an Implement"
    ),
    **dict.fromkeys(("abilities.slot", "ability.slot"), "The phase of a turn in which it is used"),
    **dict.fromkeys(("abilities.mp", "ability.mp"), "What it costs"),
    "cos": "Its chance of success, on a d100",
    "scratch": "Its damage on a miss",
    "damage": "The type of damage, or heal",
    "targets": "The most that it may have",
    "threshold": "With Morale: the amount, above or below zero, that unlocks a Finisher",
    "duration": "Whether the status is Short or Long",
    "power": "The status's strength, 1 or 2",
    "ability": "The ability that it refreshes",
    "applies": "It counts only in this kind of action",
    **{
        f"{holder}.{key}": f"Added to the {words} of its holder's abilities"
        for holder in _BONUSES
        for key, words in {"potency": "potency", "cos": "chance", "momentum": "momentum bonus"}.items()
    },
    "dice": "Added to the number of dice in its holder's abilities",
    "die_size": "Added to the size of the dice in its holder's abilities",
    "roll": "Added to its holder's d100 to hit",
    "mp_cost": "Added to the cost of each ability that has one",
    "healing": "Added to the healing that its holder gives",
    "healed": "Added to the healing that its holder receives",
    "kinetic_dealt": "Added to the physical and supreme damage that its holder deals",
    "kinetic_taken": "Added to the physical and supreme damage that its holder takes",
    "elemental_dealt": "Added to the elemental damage that its holder deals",
    "elemental_taken": "Added to the elemental damage that its holder takes",
    "drive": "Added to the Drive gained in each End Phase",
    "damage_over_time": "Damage taken in each End Phase",
    "finisher_potency": "Of the plain Finisher, for a unit that lists none",
    "hit_morale": "Gained by an attack that hits a foe",
    "miss_morale": "Lost by an attack that hits nobody",
    "hurt_morale": "Lost for a whole bar of HP, and so in proportion",
    "desperate_below": "The percentage of HP at which a wound costs more Morale",
    "desperate_morale": "How much more such a wound costs",
    "fall_morale": "Lost by each ally of one who is Dazed",
    "sp_percent": "A unit's SP, as a percentage of its HP",
    "fear": "The percentage of SP lost to a monster one level higher, two, and so on",
    "white_potency": "Of Cold Word, which each unit with no White ability gets",
    "cure_percent": "The SP that a cure gives back, as a percentage of its potency",
}
