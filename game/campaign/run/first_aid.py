"""Which healing is worth its cost before a fight: for the bot, and for the button that does it all."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.campaign.model.state import WHOLE
from game.campaign.run.healing import field_options
from game.campaign.run.situation import Option, Situation

# A wound is seen to when it has left less than this share of the bar.
_HURT = WHOLE * 85 // 100


def needed_aid(now: Situation, heroes: Sequence[int]) -> Iterator[Option]:
    """The healing options worth taking. Valid until one of them is chosen."""
    for hero in heroes:
        if min(now.run.heroes[hero].shares.values()) < _HURT:
            yield from (
                each for each in field_options(now, hero) if not each.refusal and _is_needed(now, each)
            )


def _is_needed(now: Situation, option: Option) -> bool:
    shares = now.run.heroes[option.hero].shares
    if option.verb == "use":
        remedy = now.file.item[option.subject].field
        return any(getattr(remedy, bar) and shares[bar] < WHOLE // 3 for bar in shares)
    if option.verb == "field":
        caster = now.run.heroes[int(option.subject.partition(".")[0])]
        return shares["hp"] < _HURT * 0.8 and caster.shares["mp"] > WHOLE // 2
    return option.verb == "endure" and shares["hp"] < _HURT


def _patch_up(now: Situation, heroes: Sequence[int]) -> None:
    """Items are left for the player to spend."""
    while aid := next((each for each in needed_aid(now, heroes) if each.verb != "use"), None):
        aid.do()


def patch_up_option(now: Situation, heroes: Sequence[int]) -> Option | None:
    """Its text has a line for each hero whose bars it would change."""
    after, lines = now.imagined(), []
    _patch_up(after, heroes)
    for hero in now.party:
        old, new = now.bars(hero), after.bars(hero)
        ends = ((bar.upper(), old.value(bar), new.value(bar)) for bar in ("hp", "mp", "lp"))
        if changes := ", ".join(f"{bar} {was} → {will}" for bar, was, will in ends if was != will):
            lines.append(f"{now.run.heroes[hero].name}: {changes}")
    do = partial(_patch_up, now, heroes)
    return Option("patch-up", "Patch up", do, text="\n".join(lines), stays=True) if lines else None
