"""A summary as one HTML page that loads nothing. Needs matplotlib."""

from collections.abc import Iterable, Iterator
from html import escape

import assets
from game.lab.batches import values_text, written
from game.lab.reports import charts, words
from game.lab.reports.summary import Data

MOST_DETAILED = 50
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class Html(str):
    """Markup. Any other text is escaped as it goes into a tag, so a name can never become markup."""


def _tag(name: str, *children: str, kind: str = "", style: str = "") -> Html:
    keys = "".join(f' {key}="{escape(value)}"' for key, value in (("class", kind), ("style", style)) if value)
    inside = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{name}{keys}>{inside}</{name}>")


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Html:
    """A heading that starts with > is of a column of numbers."""
    columns = [
        (heading.removeprefix(">"), "number" if heading.startswith(">") else "") for heading in headings
    ]
    head = _tag("tr", *(_tag("th", heading, kind=kind) for heading, kind in columns))
    cells = ((_tag("td", c, kind=kind) for c, (_, kind) in zip(row, columns, strict=True)) for row in rows)
    return _tag("table", head, *(_tag("tr", *row) for row in cells))


def _section(title: str, *children: str, note: str = "") -> Html:
    return _tag("section", _tag("h2", title), *children, _tag("p", note, kind="note") if note else "")


def _fill(share: float, kind: str) -> Html:
    return _tag("i", kind=kind, style=f"width:{share:.1%}")


def _meter(label: str, share: float, kind: str) -> Html:
    return _tag("div", _tag("span", label), _tag("div", _fill(share, kind)), kind="meter")


def report_page(data: Data) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{_tag('title', data['title'], ' · Fivefold balance report')}"
        f"<style>{assets.asset('report.css').read_text('utf-8')}</style></head>\n"
        f"{_tag('body', *_body(data))}</html>\n"
    )


def _body(data: Data) -> Iterator[Html]:
    yield _tag("p", "Fivefold balance report", kind="kicker")
    yield _tag("h1", data["title"])
    yield _tag("p", words.setting(data), kind="setting")
    if "tune" in data:
        yield _tag("p", words.verdict(data), kind="verdict")
    rows, shown = data.get("variants", []), words.featured(data)
    if rows:
        note = "Every row plays the same seeds. Shading is the 95% interval."
        yield _section("Variants", Html(charts.sweep_chart(data)), _variants(data), note=note)
    if shown:
        if rows:
            yield _tag("h3", words.featured_title(data, shown))
        yield from _result(data, shown)
    if 1 < len(rows) <= MOST_DETAILED:
        folded = (
            _tag("details", _tag("summary", values_text(r["values"])), _units(r), _abilities(r)) for r in rows
        )
        yield _section("Units in each variant", *folded)
    yield _tag("footer", "These are AIs' results, and people will play differently. Intervals are Wilson's.")


def _variants(data: Data) -> Html:
    rows = data["variants"]
    key, figure = words.compared(data)
    headings = (*rows[0]["values"], figure, ">95% interval", ">Fights", ">Draws", ">Mean length", ">Distinct")

    def cells(row: Data) -> Iterator[str]:
        yield from map(written, row["values"].values())
        yield _meter(words.percent(row[key]["rate"]), row[key]["rate"], "player")
        yield from words.variant_figures(row, key)

    return _table(headings, map(cells, rows))


def _result(data: Data, result: Data) -> Iterator[Html]:
    length = result["length"]
    rates = {f"Score of {data['player']}": result.get("score"), words.win_meaning(result): result["win_rate"]}
    cards = [
        (name, words.percent(r["rate"]), f"95% interval {words.interval(r)}")
        for name, r in rates.items()
        if r
    ]
    draws = result["wins"]["draw"]
    cards += [
        ("Draws", words.percent(draws / result["battles"]), f"{draws} of {result['battles']}"),
        (f"Median {length['in']}", str(length["median"]), f"80% last {length['p10']} to {length['p90']}"),
        ("Distinct fights", words.distinct(result), f"of {result['battles']}"),
    ]
    boxes = (
        _tag("div", name, _tag("b", big), _tag("small", small), kind="card") for name, big, small in cards
    )
    yield _tag("div", *boxes, kind="cards")
    lengths = _section("Length", Html(charts.lengths_chart(result)))
    yield _tag("div", _section("Outcomes", *_outcomes(result)), lengths, kind="pair")
    yield _section(
        "Units", _units(result), note="Means a fight, in HP and SP. Dealt is to foes, healed to allies."
    )
    yield _section("Abilities", _abilities(result))
    if "heat" in result:
        note = "Totals; standing is counted at every step. # is a structure, % debris, and E an escape."
        yield _section("The map", Html(charts.heat_chart(result["heat"])), note=note)
    fights = ((words.FIGHTS[name], words.fight(sample, result)) for name, sample in result["fights"].items())
    yield _section("Fights to watch", _table(("Fight", "Which"), fights), note="--record FOLDER saves these.")


def _outcomes(result: Data) -> tuple[Html, Html]:
    rates = result["rates"]
    split = _tag(
        "div", *(_fill(rates[w]["rate"], w) for w in ("player", "escaped", "draw", "enemy")), kind="split"
    )
    rows = (
        (_tag("span", label, kind=f"name {winner}"), str(result["wins"][winner]),
         words.percent(rates[winner]["rate"]), words.interval(rates[winner]))
        for winner, label in words.OUTCOMES.items()
        if result["wins"][winner] or winner != "escaped"
    )  # fmt: skip
    return split, _table(("Outcome", ">Fights", ">Rate", ">95% interval"), rows)


def _name(unit: Data) -> Html:
    return _tag("span", unit["name"], kind=f"name {unit['side']}")


def _units(result: Data) -> Html:
    units, keys = result["units"].values(), ("dealt", "taken", "healed")
    most = max(unit[key] for unit in units for key in keys) or 1

    def row(unit: Data) -> Iterator[str]:
        yield from (_name(unit), unit["side"])
        yield from (_meter(f"{unit[key]:.1f}", unit[key] / most, unit["side"]) for key in keys)
        yield _meter(words.percent(unit["survival"]), unit["survival"] or 0, unit["side"])

    return _table(("Unit", "Side", "Dealt", "Taken", "Healed", "Survives"), map(row, units))


def _abilities(result: Data) -> Html:
    def row(unit: Data) -> Iterator[str]:
        used = words.used(unit, result["battles"])
        yield _name(unit)
        yield _tag(
            "div", *(_tag("span", f"{name} ", _tag("small", each), kind="chip") for name, each in used)
        )
        yield _tag("div", *(_tag("span", name, kind="chip never") for name in words.unused(unit)))

    return _table(("Unit", "Uses a fight", "Never used"), map(row, result["units"].values()))
