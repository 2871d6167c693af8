"""Two teams for a side view, cast from the bands in `assets/lineups.toml`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import tomli

import assets
from game.ai.chance import Chance, pick
from game.generate.strength import Keys, foe_entries

# From this grade on, a boss may lead the foes.
HARD_GRADE = 4


@cache
def _lineups() -> dict[str, Any]:
    return tomli.loads(assets.asset("lineups.toml").read_text("utf-8"))


def draft_lineup(rules: str, grade: int, chance: Chance) -> Keys:
    known, catalog = _lineups()[rules], foe_entries(rules)
    bands = [band for band in known["band"] if grade >= HARD_GRADE or not catalog[band["leader"]].get("boss")]
    band = pick(bands, chance)
    is_boss = catalog[band["leader"]].get("boss")
    size = 4 if is_boss else pick(known["sizes"], chance)
    answer = pick(band["answers"], chance)
    foes = _cast([band["leader"]], band["with"][: size - 1], [answer], chance)
    filled = next(role for role in known["roles"] if answer in role)
    unfilled = [role for role in known["roles"] if role is not filled]
    heroes = _cast([answer], unfilled[: size - 1], foes, chance)
    units = [
        {"id": name, "side": side, "from": name}
        for side, team in (("player", heroes), ("enemy", foes))
        for name in team
    ]
    text = band["text"].format(answer=answer.title())
    if grade >= HARD_GRADE and not is_boss and (hard := known.get("hard")):
        shares = [hard["heroes"]] * len(heroes) + [hard["foes"]] * (len(foes) - 1) + [hard["last"]]
        for unit, percentages in zip(units, shares, strict=True):
            unit |= {key: catalog[unit["from"]][key] * share // 100 for key, share in percentages.items()}
        text += " " + hard["text"].format(last=foes[-1].title())
    return {
        "rules": rules,
        "title": f"{pick(band['titles'], chance)} {pick(_lineups()['places'][band['stage']], chance)}",
        "text": text,
        "objective": "Defeat every foe" if len(foes) > 1 else f"Defeat the {foes[0].title()}",
        "stage": band["stage"],
        "unit": units,
    }


def _cast(team: list[str], roles: Sequence[Sequence[str]], others: list[str], chance: Chance) -> list[str]:
    """Adds one for each role who is not yet in either team."""
    for role in roles:
        team = [*team, pick([name for name in role if name not in team + others], chance)]
    return team
