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
    return row


def csv_text(data: Data) -> str:
    rows = [_row(data, result) for result in data.get("variants", [data] if data["battles"] else [])]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return stream.getvalue()
