"""The report's charts, as SVG to put in a page. Needs matplotlib."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.lab.batches import values_text, written
from game.lab.reports import words
from game.lab.reports.summary import Data
from game.lab.sweeps import is_number
from game.lab.values import percentage
from systems.core.text import shorten

TEXT, DIM, EDGE, FLOOR, GOLD = "#f1ead8", "#9aa7c0", "#3a4766", "#1b2236", "#ffc94d"
SIDE_COLORS = {"player": "#4fd6b8", "enemy": "#ff8a4a"}
LINE_COLORS = ("#4fd6b8", "#ff8a4a", "#5aa9ff", "#e08cff", "#ffe14d", "#ff8f85")
MOST_ROWS = 40
# A larger map's squares are too small for lines and letters.
MOST_LETTERED = 30
# The floor, any other open tile, and by what it blocks.
_GROUNDS = {"floor": FLOOR, "nothing": "#262c3f", "walking": "#07090f", "all": "#434c63"}
_STYLE = {
    # Text stays text, and a name with dollar signs is not a formula.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    **dict.fromkeys(("text.color", "axes.titlecolor"), TEXT),
    **dict.fromkeys(("axes.labelcolor", "xtick.color", "ytick.color"), DIM),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), EDGE),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
    "axes.axisbelow": True,
    "grid.linewidth": 0.5,
}


def _svg(name: str, size: tuple[float, float], draw: Callable[[Figure], None]) -> str:
    stream = io.StringIO()
    with matplotlib.style.context(["default", {**_STYLE, "svg.hashsalt": name}]), warnings.catch_warnings():
        # The browser draws the letters, so a glyph that matplotlib's font lacks does no harm.
        warnings.simplefilter("ignore", UserWarning)
        figure = Figure(figsize=size, layout="constrained")
        draw(figure)
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(stream, format="svg", transparent=True, metadata=blank)
    text = stream.getvalue()
    return text[text.index("<svg") :]


def lengths_chart(result: Data) -> str:
    def draw(figure: Figure) -> None:
        axes, length = figure.subplots(), result["length"]
        values = list(map(int, length["counts"]))
        first = min(length["min"], (result["decided"] or length)["min"])
        width = (length["max"] - first) // 60 + 1
        edges = [edge - 0.5 for edge in range(first, length["max"] + width + 1, width)]
        axes.hist(
            values,
            edges,
            weights=list(length["counts"].values()),
            color="#5aa9ff",
            rwidth=0.85,
            label="Ended",
        )
        if decided := result["decided"]:
            spots, weights = list(map(int, decided["counts"])), list(decided["counts"].values())
            axes.hist(spots, edges, weights=weights, color=GOLD, rwidth=0.4, label="Decided")
            figure.legend(loc="outside upper right", ncols=2)
        axes.set(xlabel=length["in"].capitalize(), ylabel="Fights", xlim=(edges[0] - 1, edges[-1] + 1))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(axis="y")

    return _svg("lengths", (4.8, 2.6), draw)


def heat_chart(heat: Data, side: str, kind: str) -> str:
    grid = heat["map"]
    kinds = {
        sign: "floor" if tile["id"] == "floor" else tile["blocks"] for sign, tile in heat["tiles"].items()
    }
    tiles = [[list(_GROUNDS).index(kinds[sign]) for sign in row] for row in grid]
    lettered = max(len(grid), len(grid[0])) <= MOST_LETTERED
    shape = min(1.4, max(0.25, len(grid) / len(grid[0])))

    def draw(figure: Figure) -> None:
        axes, ground = figure.subplots(), ListedColormap(list(_GROUNDS.values()))
        axes.imshow(tiles, cmap=ground, vmin=0, vmax=len(_GROUNDS) - 1, interpolation="none")
        _glow(figure, axes, heat[kind][side], SIDE_COLORS[side])
        if lettered:
            _letter(axes, grid, {sign for sign, _ in words.legend(heat)}, heat[kind][side])
        axes.set_title(f"{words.TEAMS[side]} {words.HEAT[kind]}", loc="left")
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, which="both")
        for axis, size in ((axes.xaxis, len(grid[0])), (axes.yaxis, len(grid))):
            axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
            if lettered:
                axis.set_ticks([n + 0.5 for n in range(size - 1)], minor=True)
                axis.remove_overlapping_locs = False
        axes.grid(which="minor", color="#0b0e17", linewidth=0.6)
        axes.set_axisbelow(False)

    return _svg(f"heat-{side}-{kind}", (3.4, 2.6 * shape + 0.6), draw)


def _letter(axes: Any, grid: list[str], signs: set[str], counts: list[list[int]]) -> None:
    bright = max(map(max, counts)) * 0.4
    size = min(9, 120 / max(len(grid), len(grid[0])))
    for y, row in enumerate(grid):
        for x, tile in enumerate(row):
            if tile in signs:
                ink = FLOOR if counts[y][x] > bright else TEXT
                axes.text(x, y, tile, ha="center", va="center", color=ink, size=size, in_layout=False)


def _glow(figure: Figure, axes: Any, counts: list[list[int]], color: str) -> None:
    ramp = LinearSegmentedColormap.from_list("heat", [(0, f"{color}18"), (0.7, color), (1, "#fffbe8")])
    shown = [[count or float("nan") for count in row] for row in counts]
    image = axes.imshow(shown, cmap=ramp, vmin=0, vmax=max(1, *map(max, counts)), interpolation="none")
    scale = figure.colorbar(
        image, cax=axes.inset_axes((1.03, 0, 0.035, 1)), ticks=MaxNLocator(4, integer=True)
    )
    scale.ax.spines[:].set_visible(False)
    scale.ax.tick_params(length=0)


def sweep_chart(data: Data, width: float) -> str:
    """Lines along the first field that varies, or else a row a variant. Empty if neither fits."""
    rows, (key, label) = data["variants"], words.compared(data)
    varying = [
        name for name, value in rows[0]["values"].items() if any(r["values"][name] != value for r in rows)
    ]
    if not varying:
        return ""
    along, lines = varying[0], dict[str, list[Data]]()
    for row in rows:
        lines.setdefault(values_text({name: row["values"][name] for name in varying[1:]}), []).append(row)
    values = [row["values"][along] for row in rows]
    scaled = all(percentage(value) is not None for value in values)

    def draw_lines(figure: Figure) -> None:
        axes = figure.subplots()
        for color, (name, line) in zip(LINE_COLORS, lines.items(), strict=False):
            spots = [(float(str(row["values"][along]).removesuffix("%")), row[key]) for row in line]
            xs, rates = zip(*sorted(spots, key=lambda spot: spot[0]), strict=True)
            lows, highs = [r["low"] for r in rates], [r["high"] for r in rates]
            axes.fill_between(xs, lows, highs, color=color, alpha=0.14, linewidth=0)
            axes.plot(xs, [r["rate"] for r in rates], "o-", color=color, markersize=4, label=f" {name}")
        axes.axhline(data.get("tune", {}).get("target", 0.5), color=GOLD, linestyle="--", linewidth=0.8)
        axes.set(xlabel=f"{along} (%)" if scaled else along, ylabel=label, ylim=(-0.02, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.xaxis.set_major_locator(
            MaxNLocator(steps=[1, 2, 5, 10], integer=all(type(value) is not float for value in values))
        )
        axes.grid(axis="y")
        if len(lines) > 1:
            figure.legend(loc="outside upper center", ncols=min(3, len(lines)))

    def draw_rows(figure: Figure) -> None:
        axes, places = figure.subplots(), range(len(rows))
        lows, highs = [row[key]["low"] for row in rows], [row[key]["high"] for row in rows]
        axes.hlines(places, lows, highs, color=LINE_COLORS[0], alpha=0.35, linewidth=7)
        axes.plot([row[key]["rate"] for row in rows], places, "o", color=LINE_COLORS[0])
        axes.axvline(0.5, color=GOLD, linestyle="--", linewidth=0.8)
        axes.set_yticks(
            places, [shorten(", ".join(written(r["values"][n]) for n in varying), 50) for r in rows]
        )
        axes.set(xlabel=label, xlim=(-0.01, 1.01), ylim=(len(rows) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x")

    if (scaled or all(map(is_number, values))) and len(lines) <= len(LINE_COLORS):
        return _svg(f"sweep-{width}", (width, 3.6), draw_lines)
    if len(rows) > MOST_ROWS:
        return ""
    return _svg(f"sweep-{width}", (width, 0.8 + 0.28 * len(rows)), draw_rows)
