"""A summary as CSV: a row for each variant."""

import csv
import io
from typing import Any

from game.lab.batches import written
from game.lab.reports.summary import Data
from game.lab.values import percentage

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe comes first."""
    if value is None or type(value) in (int, float) or percentage(value) is not None:
        return value
    text = written(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r")) else text


def _row(data: Data, result: Data) -> Data:
    row = {key: data[key] for key in ("scenario", "title")} | {
        f"{s}_ai": data[s] for s in ("player", "enemy")
    }
    row |= {f"vary {name}": value for name, value in result.get("values", {}).items()}
    row |= {"battles": result["battles"], **result["wins"], "distinct": result["distinct"]}
    for key in ("win_rate", "score"):
        if rate := result.get(key):
            row |= {key: rate["rate"], f"{key}_low": rate["low"], f"{key}_high": rate["high"]}
    row |= {f"length_{key}": result["length"][key] for key in ("mean", "min", "median", "max")}
    for name, unit in result["units"].items():
        row |= {f"{name}.{key}": unit[key] for key in ("name", "dealt", "taken", "healed", "survival")}
        row[f"{name}.never_used"] = "; ".join(unit["never_used"])
    return row | _why(result) | _skill(result)


def _why(result: Data) -> Data:
    """Counts of fights, but for the means of damage."""
    row = {f"decided_{key}": (result["decided"] or {}).get(key) for key in ("mean", "median")}
    for ending in result["endings"]:
        column = f"ended {'+'.join(ending['causes'])}"
        row[column] = row.get(column, 0) + ending["fights"]
    row |= {f"damage {kind}": figures["mean"] for kind, figures in result["damage"].items()}
    for each in result["happenings"]:
        owner = f"{each['unit']}." if each["unit"] else ""
        row[f"{each['kind']} {owner}{each['id']}"] = each["fights"]
    return row


def _skill(result: Data) -> Data:
    if "skill" not in result:
        return {}
    row: Data = {}
    for level, each in result["skill"]["levels"].items():
        rate = each["win_rate"]
        row |= {f"{level}_battles": each["battles"], f"{level}_win_rate": rate["rate"]}
        row |= {f"{level}_win_rate_low": rate["low"], f"{level}_win_rate_high": rate["high"]}
    return row | {"skill": result["skill"]["verdict"]}


def csv_text(data: Data) -> str:
    rows = [_row(data, result) for result in data.get("variants", [data] if data["battles"] else [])]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    # An ending or a kind of damage that one variant never had is 0 there.
    absent = {column: 0 for column in columns if column.startswith(("ended ", "damage "))}
    writer.writerows([_cell(row.get(column, absent.get(column))) for column in columns] for row in rows)
    return stream.getvalue()
