"""A summary's figures in words, for the terminal and the report alike."""

from game.lab.batches import values_text
from game.lab.reports.summary import Data
from game.lab.skill import SKILLS
from systems.core.text import count

OUTCOMES = {"player": "Player wins", "enemy": "Enemy wins", "draw": "Draw", "escaped": "Escaped"}
HEAT = {"stand": "stand", "hit": "are hit", "die": "die"}
TEAMS = {"player": "Players", "enemy": "Enemies"}
FIGHTS = {"typical": "Typical", "closest": "Closest", "lopsided": "Most lopsided"}
_MATTERS = {"matters": "yes", "slight": "a little", "none": "hardly", "backwards": "no", "unclear": "unclear"}


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def interval(rate: Data) -> str:
    return f"{rate['low'] * 100:.1f}–{rate['high']:.1%}"


def rate(figures: Data) -> str:
    return f"{percent(figures['rate'])} ({interval(figures)})"


def setting(data: Data) -> str:
    nodes = f", {data['nodes']} nodes" if data["nodes"] else ""
    fights = f"{count(data['battles'], 'fight')} from seed {data['seed']}"
    cut = "" if data["finished"] else ", stopped early"
    return f"{data['rules']}, {data['player']} against {data['enemy']}{nodes}: {fights}{cut}"


def win_meaning(result: Data) -> str:
    return "Player wins or escapes" if "escaped" in result["counts_as_win"] else "Player wins"


def distinct(result: Data) -> str:
    return f"{'' if result['distinct_exact'] else 'about '}{result['distinct']}"


def length(result: Data) -> str:
    spread = result["length"]
    if spread["min"] == spread["max"]:
        return f"always {count(spread['min'], spread['in'].removesuffix('s'))}"
    averages = "median {median} {in}, mean {mean:.1f}".format(**spread)
    return f"{averages}; {usual_length(result)}, all {spread['min']} to {spread['max']}"


def usual_length(result: Data) -> str:
    least, most = result["length"]["p10"], result["length"]["p90"]
    return f"80% last {least}" if least == most else f"80% last {least} to {most}"


def fight(sample: Data, result: Data) -> str:
    swapped = ", sides swapped" if sample["swapped"] else ""
    lasts = count(sample["length"], result["length"]["in"].removesuffix("s"))
    outcome = OUTCOMES[sample["winner"]].lower()
    return f"seed {sample['seed']}{swapped}: {outcome} in {lasts}, by {sample['margin']:.1%} of HP"


def used(unit: Data, battles: int) -> list[tuple[str, str]]:
    """Each ability that was used, most often first, with its uses a fight."""
    abilities = sorted(unit["abilities"].values(), key=lambda ability: -ability["uses"])
    rates = ((ability["name"], ability["uses"] / battles) for ability in abilities if ability["uses"])
    return [(name, f"{each:.1f}" if each >= 0.1 else "<0.1") for name, each in rates]


def unused(unit: Data) -> list[str]:
    return [unit["abilities"][key]["name"] for key in unit["never_used"]]


def compared(data: Data) -> tuple[str, str]:
    """The key of the figure by which variants are compared, and its name."""
    if "score" in data["variants"][0]:
        return "score", f"Score of {data['player']}"
    return "win_rate", "Win rate"


def variant_figures(row: Data, key: str) -> tuple[str, ...]:
    """The interval, fights, draws, mean length and distinct fights."""
    mean = f"{row['length']['mean']:.1f}"
    return interval(row[key]), str(row["battles"]), str(row["wins"]["draw"]), mean, distinct(row)


def skill_rows(result: Data) -> list[tuple[str, str, Data]]:
    """Each level, its number of fights and its win rate."""
    return [
        (level, str(each["battles"]), each["win_rate"]) for level, each in result["skill"]["levels"].items()
    ]


def skill_cells(row: Data) -> list[str]:
    """For a sweep: each level's win rate, and whether skill matters."""
    levels = row["skill"]["levels"]
    rates = (rate(levels[level]["win_rate"]) if level in levels else "–" for level in SKILLS)
    return [*rates, _MATTERS[row["skill"]["verdict"]]]


def legend(heat: Data) -> list[tuple[str, str]]:
    """The sign and the name of each tile on the map but the floor."""
    return [(sign, tile["name"]) for sign, tile in heat["tiles"].items() if tile["id"] != "floor"]


def variant_at(data: Data, value: object) -> Data:
    found: Data = next(row for row in data["variants"] if row["values"][data["tune"]["field"]] == value)
    return found


def featured(data: Data) -> Data | None:
    """The result to show in full: the only one, the tuned one, or a sweep's most even."""
    if "variants" not in data:
        return data if data["battles"] else None
    if data.get("tune", {}).get("value") is not None:
        return variant_at(data, data["tune"]["value"])
    return min(data["variants"], key=_unevenness, default=None)


def _unevenness(row: Data) -> tuple[float, float]:
    return round(abs(row["win_rate"]["rate"] - 0.5), 4), row["fights"]["typical"]["margin"]


def featured_title(data: Data, shown: Data) -> str:
    which = "" if "tune" in data or len(data["variants"]) == 1 else ", the most even"
    return f"With {values_text(shown['values'])}{which}"


def verdict(data: Data) -> str:
    tune = data["tune"]
    if tune["value"] is None:
        return "The search was stopped before any value had been played in full."
    name, target = tune["field"], f"{tune['target'] * 100:g}%"
    best = f"{values_text({name: tune['value']})} gives {rate(variant_at(data, tune['value'])['win_rate'])}"
    if tune["outcome"] == "found":
        return f"{best}, for a target of {target}."
    if tune["outcome"] == "unfinished":
        return f"The search was stopped. Nearest to {target} so far: {best}."
    low, high = tune["between"]
    if tune["outcome"] == "out-of-reach":
        return f"No value of {name} tried, from {low} to {high}, reaches {target}. Nearest: {best}."
    before, after = (percent(variant_at(data, value)["win_rate"]["rate"]) for value in (low, high))
    return f"No value gives {target}: the win rate jumps from {before} at {name}={low} to {after} at {high}."
