"""What `fivefold sim` prints."""

import sys
from collections.abc import Iterator

from rich import box
from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from game.lab.batches import written
from game.lab.reports import why_words, words
from game.lab.reports.summary import Data
from game.lab.skill import SKILLS
from tools.console import SafeConsole

_COLORS = {"player": "cyan", "enemy": "dark_orange", "neutral": "grey62", "draw": "white", "escaped": "green"}
_SHADES = "░▒▓█"
_ASCII = str.maketrans("░▒▓█·–", ":+*@.-")
_NEVER = Text("never", "yellow")
_BAR = 20
_PIPED_WIDTH = 100


def print_summary(data: Data) -> None:
    console = SafeConsole(sys.stdout)
    if not console.is_terminal:
        console.width = max(console.width, _PIPED_WIDTH)
    letters = _ASCII if console.options.ascii_only else {}
    for part in _parts(data, console.width):
        # Line by line, to drop the spaces that tables are padded with.
        for segments in console.render_lines(part, pad=False):
            line = Text.assemble(*((each.text.translate(letters), each.style or "") for each in segments))
            line.rstrip()
            console.print(line)


def _parts(data: Data, width: int) -> Iterator[RenderableType]:
    yield Text.assemble((data["title"], "bold"), f"\n{words.setting(data)}")
    shown = words.featured(data)
    if data.get("variants"):
        yield from ("", _variants(data, width))
        if "skill" in data["variants"][0]:
            yield from ("", _variant_skills(data))
    if "tune" in data:
        yield from ("", Text(words.verdict(data), "bold"))
    if shown is None:
        return
    if "values" in shown:
        yield from ("", Text(words.featured_title(data, shown), "bold"))
    yield from ("", _outcomes(shown))
    if "skill" in shown:
        yield from ("", _skill(shown), Text(shown["skill"]["text"], "bold"))
    if why_words.has_objectives(shown):
        yield from ("", _endings(shown))
    for table in (
        _facts(data, shown),
        _happenings(shown),
        _damage(shown),
        _units(shown),
        _abilities(shown),
        _passives(shown),
    ):
        if table.row_count:
            yield from ("", table)
    if "heat" in shown:
        yield from _heat(shown["heat"], width)


def _table(*headings: str) -> Table:
    """A heading that starts with > is of a column of numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        numbers = heading.startswith(">")
        table.add_column(
            Text(heading.removeprefix(">")), justify="right" if numbers else "left", overflow="fold"
        )
    return table


def _bar(share: float, color: str, length: int = _BAR) -> Text:
    filled = round(share * length)
    return Text.assemble(("█" * filled, color), ("·" * (length - filled), "dim"))


def _variants(data: Data, width: int) -> Table:
    rows, (key, figure) = data["variants"], words.compared(data)
    names = [f">{name}" for name in rows[0]["values"]]
    headings = [*names, f">{figure}", ">95% interval", ">Fights", ">Draws", ">Length", ">Distinct"]
    has_bars = sum(len(heading) + 1 for heading in headings) + _BAR // 2 <= width
    table = _table(*headings, "") if has_bars else _table(*headings)
    for row in rows:
        values, rate = map(written, row["values"].values()), row[key]["rate"]
        bar = [_bar(rate, _COLORS["player"], _BAR // 2)] if has_bars else []
        table.add_row(*values, words.percent(rate), *words.variant_figures(row, key), *bar)
    return table


def _outcomes(result: Data) -> Table:
    table = _table("Outcome", ">Fights", ">Rate", ">95% interval", "")
    for winner, label in words.OUTCOMES.items():
        rate, wins = result["rates"][winner], result["wins"][winner]
        if wins or winner != "escaped":
            bar = _bar(rate["rate"], _COLORS[winner])
            table.add_row(label, str(wins), words.percent(rate["rate"]), words.interval(rate), bar)
    return table


def _variant_skills(data: Data) -> Table:
    rows = data["variants"]
    table = _table(*(f">{name}" for name in (*rows[0]["values"], *map(str.title, SKILLS))), "Skill matters")
    for row in rows:
        table.add_row(*map(written, row["values"].values()), *words.skill_cells(row))
    return table


def _skill(result: Data) -> Table:
    table = _table("Heroes", ">Fights", ">Win rate", ">95% interval", "")
    for level, fights, rate in words.skill_rows(result):
        bar = _bar(rate["rate"], _COLORS["player"])
        table.add_row(level, fights, words.percent(rate["rate"]), words.interval(rate), bar)
    return table


def _endings(result: Data) -> Table:
    table = _table("Ended by", "Outcome", ">Fights", ">Rate")
    for ending in result["endings"]:
        winner, fights = ending["winner"], ending["fights"]
        rate = words.percent(fights / result["battles"]) if fights else _NEVER
        table.add_row(ending["text"], Text(words.OUTCOMES[winner], _COLORS[winner]), str(fights), rate)
    return table


def _happenings(result: Data) -> Table:
    table = _table("Came about", "", ">In fights", ">Times a fight")
    for each in why_words.happenings(result):
        figures = (words.percent(each.share), why_words.small(each.times)) if each.times else (_NEVER, "")
        table.add_row(each.kind, each.name, *figures)
    return table


def _damage(result: Data) -> Table:
    sides = why_words.takers(result)
    table = _table("Damage a fight", ">Share", *(f">{why_words.TAKERS[side]}" for side in sides), "From")
    for kind, figures in why_words.damage(result).items():
        taken = (why_words.small(figures["taken_by"][side]) for side in sides)
        sources = ", ".join(map(" ".join, why_words.sources(figures)))
        table.add_row(kind, words.percent(figures["share"]), *taken, sources)
    return table


def _passives(result: Data) -> Table:
    table = _table("Unit", "Passives: times a fight, in what share of fights", "Never came about")
    for unit, seen, never in why_words.passives(result):
        often = ", ".join(f"{each.name} {each.how_often}" for each in seen)
        table.add_row(_name(unit), often, Text(", ".join(never), "yellow"))
    return table


def _facts(data: Data, result: Data) -> Table:
    table = Table.grid(padding=(0, 2))
    if "score" in result:
        table.add_row(
            "Score", Text(f"{data['player']}, from both sides: {words.rate(result['score'])}", "bold")
        )
    if len(result["counts_as_win"]) > 1:
        table.add_row("Win rate", f"{words.rate(result['win_rate'])}, since escaping is the goal")
    table.add_row("Distinct", f"{words.distinct(result)} of {result['battles']}")
    if not why_words.has_objectives(result):
        table.add_row("Ended by", why_words.endings(result))
    table.add_row("Length", words.length(result))
    if result["decided"]:
        table.add_row("Decided", why_words.decided(result))
    for name, sample in result["fights"].items():
        table.add_row(words.FIGHTS[name], words.fight(sample, result))
    return table


def _name(unit: Data) -> Text:
    return Text(unit["name"], _COLORS[unit["side"]])


def _units(result: Data) -> Table:
    table = _table("Unit", "Side", ">Dealt", ">Taken", ">Healed", ">Survives")
    for unit in result["units"].values():
        figures = (f"{unit[key]:.1f}" for key in ("dealt", "taken", "healed"))
        table.add_row(_name(unit), unit["side"], *figures, words.percent(unit["survival"]))
    return table


def _abilities(result: Data) -> Table:
    table = _table("Unit", "Uses a fight", "Never used")
    for unit in (unit for unit in result["units"].values() if unit["abilities"]):
        used = ", ".join(f"{name} {each}" for name, each in words.used(unit, result["battles"]))
        table.add_row(_name(unit), used, Text(", ".join(words.unused(unit)), "yellow"))
    return table


def _heat(heat: Data, width: int) -> Iterator[RenderableType]:
    if len(heat["map"][0]) > width:
        yield from ("", "The map is wider than the terminal. --report and --json have its heat maps.")
        return
    cell = 2 if len(heat["map"][0]) * 2 <= width else 1
    for side, team in words.TEAMS.items():
        maps = (
            _shaded(f"{team} {verb}", heat["map"], heat[kind][side], side, cell)
            for kind, verb in words.HEAT.items()
        )
        yield from ("", Columns(maps, padding=(0, 3)))
    yield f"{_SHADES} are quarters of each map's highest count."
    if legend := words.legend(heat):
        yield Text("   ".join(f"{sign} {name}" for sign, name in legend))


def _shaded(title: str, grid: list[str], counts: list[list[int]], side: str, cell: int) -> Text:
    text, most = Text.assemble((title, "bold")), max(map(max, counts))
    for tiles, row in zip(grid, counts, strict=True):
        text.append("\n")
        for tile, count in zip(tiles, row, strict=True):
            if count:
                text.append(_SHADES[(count * len(_SHADES) - 1) // most] * cell, _COLORS[side])
            else:
                text.append(tile.replace(".", "·").ljust(cell), "dim")
    return text
