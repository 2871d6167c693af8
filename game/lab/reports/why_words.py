"""Why fights ended as they did, in words, for the terminal, the report and the lab alike."""

from typing import NamedTuple

from game.lab.reports.summary import Data

DAMAGE = {
    "attack": "Attacks",
    "passive": "Passives",
    "status": "Statuses",
    "tile": "Tiles",
    "impact": "Impacts",
    "trigger": "Triggers",
    "reflect": "Reflection",
    "part": "Shared by parts",
}
TAKERS = {"player": "To heroes", "enemy": "To monsters", "neutral": "To things"}


class Happened(NamedTuple):
    kind: str
    name: str
    # Of the fights, and the mean number of times in one.
    share: float
    times: float

    @property
    def how_often(self) -> str:
        return f"{small(self.times)} in {whole_percent(self.share)}"


def small(mean: float) -> str:
    return "<0.1" if 0 < mean < 0.1 else f"{mean:.1f}"


def whole_percent(share: float) -> str:
    """0% and 100% only if it is exactly so."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def has_objectives(result: Data) -> bool:
    return any(cause[-1].isdigit() for ending in result["endings"] for cause in ending["causes"])


def endings(result: Data) -> str:
    """On one line, for a fight with no objectives."""
    shares = ((each["text"].lower(), each["fights"] / result["battles"]) for each in result["endings"])
    return ", ".join(f"{text} {whole_percent(share)}" for text, share in shares)


def decided(result: Data) -> str:
    spread, word = result["decided"], result["decided"]["in"].removesuffix("s")
    return f"median {word} {spread['median']}; 80% in {usual(spread)}"


def usual(spread: Data) -> str:
    if spread["p10"] == spread["p90"]:
        return f"{spread['in'].removesuffix('s')} {spread['p10']}"
    return f"{spread['in']} {spread['p10']} to {spread['p90']}"


def _happened(result: Data, entry: Data, name: str) -> Happened:
    battles = result["battles"]
    return Happened(entry["kind"].title(), name, entry["fights"] / battles, entry["times"] / battles)


def happenings(result: Data) -> list[Happened]:
    """All but the passives."""
    owners = {row: f"{unit['name']}: " for row, unit in result["units"].items()}
    return [
        _happened(result, each, owners.get(each["unit"], "") + each["name"])
        for each in result["happenings"]
        if each["kind"] != "passive"
    ]


def passives(result: Data) -> list[tuple[Data, list[Happened], list[str]]]:
    """Each unit that has any, with those that came about, the commonest first, and the names of the rest."""
    held: dict[str, list[Happened]] = {}
    for each in sorted(result["happenings"], key=lambda each: -each["times"]):
        if each["kind"] == "passive":
            held.setdefault(each["unit"], []).append(_happened(result, each, each["name"]))
    return [
        (
            unit,
            [each for each in held[row] if each.times],
            [each.name for each in held[row] if not each.times],
        )
        for row, unit in result["units"].items()
        if row in held
    ]


def damage(result: Data) -> dict[str, Data]:
    """By its heading. Empty if attacks did it all."""
    kinds = result["damage"]
    return {DAMAGE[kind]: figures for kind, figures in kinds.items()} if kinds.keys() - {"attack"} else {}


def takers(result: Data) -> list[str]:
    """The sides that get a column of damage."""
    hurt = any(figures["taken_by"]["neutral"] for figures in result["damage"].values())
    return [side for side in TAKERS if hurt or side != "neutral"]


def sources(figures: Data) -> list[tuple[str, str]]:
    return [(name, small(mean or 0.01)) for name, mean in figures["from"].items()]
