"""Fuzz target: a block of pasted messages, at each kind of question that the desk takes."""

from functools import cache, partial

from game.battle import Battle
from game.desk.inbox import Inbox
from game.desk.messages import MOST_CHARACTERS, MOST_LINES
from game.history.markup import STYLES
from systems.core.orders import OrderRefused
from tests.stress.fuzz.mutations import as_bytes, garbled
from tests.stress.fuzz.target import Target, check_wording
from tests.support.fights import effect, hero, monster, scenario, weapon

MESSAGES = [
    "Ada: Move Right 2, Attack Up",
    "[21:14] <Bram> Move to C2",
    "sam — Today at 9:14 PM\n**Ada:** ||Delay||",
    "[quote=Bram]\n1. Move Down\n2. Attack Right[/quote]",
    "> @Ada Place A2",
    "Bram (turn 1): Escape",
    "Ada: 3",
    "Ogre: Attack Left",
    "good luck, all!",
]
WORDS = [
    "Ada",
    "Bram",
    "Lurke",
    "~~",
    "**",
    "[quote]",
    "9:14",
    "：",
    "@everyone",
    "\r\n",
    "turn",
    "(",
    "then",
]


@cache
def _questions():
    heroes = (
        hero("ada", (0, 0), weapon=weapon(effects=[effect("damage", "1d6", color="red")])),
        hero("bram", (0, 1)),
    )
    monsters = monster("ogre", (1, 0)), monster("lurker", (3, 2), arrives=2)
    keys = {"placement": [{"at": [0, 0], "size": [1, 2]}], "options": {"escape": "asked"}}
    battle = Battle(scenario(".... E... ....", *heroes, *monsters, **keys), 0, typed_dice=True)
    moments = {}
    while "escape" not in moments:
        asked = battle.pending
        moments.setdefault(asked.kind, battle.snapshot())
        battle.submit("Attack Right" if (asked.kind, asked.unit) == ("turn", "ada") else "")
    return battle, list(moments.values())


def _block(rng):
    return as_bytes(garbled("\n".join(rng.choices(MESSAGES, k=rng.randint(1, 6))), rng, WORDS))


def _paste(path):
    """It is refused if no question takes any of it."""
    (battle, moments), block = _questions(), path.read_bytes().decode(errors="surrogatepass")
    is_taken = False
    for moment in moments:
        battle.restore(moment)
        receipts = Inbox(battle, plans := {}).take(block)
        assert battle.snapshot() == moment
        for receipt in receipts:
            check_wording(receipt.summary)
            assert "lurker" not in receipt.answer.lower() or "lurker" in block.lower()
        for receipt in receipts[:20]:
            assert not any("@e" in receipt.reply(style) for style in STYLES)
        # What was entered is what a save gives back, and the rules take it.
        again = Inbox(battle, plans)
        assert again.entered.keys() == {each.unit for each in receipts if each.status == "entered"}
        for order in again.orders().values():
            battle.submit(order, advance=False)
        is_taken |= bool(plans)
    if not is_taken:
        raise OrderRefused("no message was entered")


def _repeated(part, length, folder):
    return as_bytes((part * (length // len(part) + 1))[:length])


_LINES = [
    " ",
    ":",
    "9",
    "1 ",
    "- ",
    "(",
    "~",
    "[s]",
    "[quote]",
    "> ",
    "ﷺ",
    "\u0301\u0323",
    "Ada: ",
    "a; Ada:",
    "*_",
]
EXTREMES = {
    **{
        f"lines of {part!r}": partial(_repeated, part * (3990 // len(part)) + "\n", MOST_CHARACTERS)
        for part in _LINES
    },
    **{
        f"many of {line!r}": partial(_repeated, line, len(line) * MOST_LINES)
        for line in ("Ada: Move to C2\n", "Adda: Delay\n", "a b c d e f g h\n", "Delay\n")
    },
    "past the limit": partial(_repeated, "Ada: Delay\n", 10_000_000),
}
TARGETS = {"messages": Target(_block, _paste, OrderRefused, EXTREMES)}
