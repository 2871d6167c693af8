"""A summary as one HTML page that loads nothing. Needs matplotlib."""

from collections.abc import Iterator

import assets
from game.lab.batches import values_text, written
from game.lab.reports import charts, why_sections, why_words, words
from game.lab.reports.markup import Html, chips, fill, meter, never_chips, section, table, tag, tinted
from game.lab.reports.summary import Data

MOST_DETAILED = 50
# The sweep's chart is drawn twice, in inches, and the page shows the one that suits its width.
_WIDTHS = {"wide": 10, "narrow": 4.8}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def report_page(data: Data) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', data['title'], ' · Fivefold balance report')}"
        f"<style>{assets.asset('report.css').read_text('utf-8')}</style></head>\n"
        f"{tag('body', *_body(data))}</html>\n"
    )


def _body(data: Data) -> Iterator[Html]:
    yield tag("p", "Fivefold balance report", kind="kicker")
    yield tag("h1", data["title"])
    yield tag("p", words.setting(data), kind="setting")
    if "tune" in data:
        yield tag("p", words.verdict(data), kind="verdict")
    rows, shown = data.get("variants", []), words.featured(data)
    if rows:
        note = "Every row plays the same seeds. Shading is the 95% interval."
        drawn = (
            tag("div", Html(charts.sweep_chart(data, size)), kind=kind) for kind, size in _WIDTHS.items()
        )
        yield section("Variants", *drawn, _variants(data), note=note)
        yield from why_sections.variant_skills(rows)
    if shown:
        if rows:
            yield tag("h3", words.featured_title(data, shown))
        yield from _result(data, shown)
    if 1 < len(rows) <= MOST_DETAILED:
        yield section("Each variant", *map(_folded, rows))
    yield tag("footer", "These are AIs' results, and people will play differently. Intervals are Wilson's.")


def _folded(row: Data) -> Html:
    parts = (
        why_sections.endings,
        why_sections.happenings,
        why_sections.damage,
        _units,
        _abilities,
        why_sections.passives,
    )
    return tag("details", tag("summary", values_text(row["values"])), *(part(row) for part in parts))


def _variants(data: Data) -> Html:
    rows = data["variants"]
    key, figure = words.compared(data)
    headings = (*rows[0]["values"], figure, ">95% interval", ">Fights", ">Draws", ">Mean length", ">Distinct")

    def cells(row: Data) -> Iterator[str]:
        yield from map(written, row["values"].values())
        yield meter(words.percent(row[key]["rate"]), row[key]["rate"], "player")
        yield from words.variant_figures(row, key)

    return table(headings, map(cells, rows))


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
        (f"Median {length['in']}", str(length["median"]), words.usual_length(result)),
    ]
    if decided := result["decided"]:
        usual = f"80% in {why_words.usual(decided)}"
        cards.append((f"Decided in {decided['in'].removesuffix('s')}", str(decided["median"]), usual))
    cards.append(("Distinct fights", words.distinct(result), f"of {result['battles']}"))
    boxes = (tag("div", name, tag("b", big), tag("small", small), kind="card") for name, big, small in cards)
    yield tag("div", *boxes, kind="cards")
    if "skill" in result:
        yield why_sections.skill(result)
    note = "A fight is decided once its winner leads for good, by HP or by objectives." if decided else ""
    lengths = section("Length", Html(charts.lengths_chart(result)), note=note)
    outcomes = section("Outcomes", *_outcomes(result), why_sections.endings(result))
    yield tag("div", outcomes, lengths, kind="pair")
    if happenings := why_sections.happenings(result):
        yield section("What came about", happenings)
    if damage := why_sections.damage(result):
        yield section("Damage", damage, note="HP and SP in an average fight.")
    yield section(
        "Units", _units(result), note="HP and SP in an average fight: dealt to foes, and healed in allies."
    )
    yield section("Abilities", _abilities(result))
    if passives := why_sections.passives(result):
        yield section(
            "Passives", passives, note="A standing bonus counts each time that it changes a hit or a roll."
        )
    if heat := result.get("heat"):
        maps = (Html(charts.heat_chart(heat, side, kind)) for side in words.TEAMS for kind in words.HEAT)
        legend = (tag("span", tag("code", sign), name, kind="chip") for sign, name in words.legend(heat))
        note = "Totals, on the map as it starts. Standing is counted at every step."
        yield section("The map", tag("div", *maps, kind="maps"), tag("div", *legend), note=note)
    fights = ((words.FIGHTS[name], words.fight(sample, result)) for name, sample in result["fights"].items())
    yield section("Fights to watch", table(("Fight", "Which"), fights), note="--record FOLDER saves these.")


def _outcomes(result: Data) -> tuple[Html, Html]:
    rates = result["rates"]
    split = tag(
        "div", *(fill(rates[w]["rate"], w) for w in ("player", "escaped", "draw", "enemy")), kind="split"
    )
    rows = (
        (tinted(label, winner), str(result["wins"][winner]),
         words.percent(rates[winner]["rate"]), words.interval(rates[winner]))
        for winner, label in words.OUTCOMES.items()
        if result["wins"][winner] or winner != "escaped"
    )  # fmt: skip
    return split, table(("Outcome", ">Fights", ">Rate", ">95% interval"), rows)


def _name(unit: Data) -> Html:
    return tinted(unit["name"], unit["side"])


def _units(result: Data) -> Html:
    units, keys = result["units"].values(), ("dealt", "taken", "healed")
    most = max(unit[key] for unit in units for key in keys) or 1

    def row(unit: Data) -> Iterator[str]:
        yield from (_name(unit), unit["side"])
        yield from (meter(f"{unit[key]:.1f}", unit[key] / most, unit["side"]) for key in keys)
        yield meter(words.percent(unit["survival"]), unit["survival"] or 0, unit["side"])

    return table(("Unit", "Side", "Dealt", "Taken", "Healed", "Survives"), map(row, units))


def _abilities(result: Data) -> Html:
    rows = (
        (_name(unit), chips(words.used(unit, result["battles"])), never_chips(words.unused(unit)))
        for unit in result["units"].values()
        if unit["abilities"]
    )
    return table(("Unit", "Uses a fight", "Never used"), rows)
