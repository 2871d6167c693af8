"""The report's tables of why fights ended as they did. One with nothing to say is empty."""

from collections.abc import Iterator

from game.lab.batches import written
from game.lab.reports import why_words, words
from game.lab.reports.markup import Html, chips, meter, never_chips, section, table, tag, tinted
from game.lab.reports.summary import Data
from game.lab.skill import SKILLS


def _share(share: float, kind: str) -> Html:
    return meter(words.percent(share), share, kind) if share else never_chips(["never"])


def skill(result: Data) -> Html:
    rows = (
        (
            level.title(),
            meter(words.percent(rate["rate"]), rate["rate"], "player"),
            words.interval(rate),
            fights,
        )
        for level, fights, rate in words.skill_rows(result)
    )
    verdict = tag("p", result["skill"]["text"], kind="lead")
    return section("Skill", verdict, table(("Heroes", "Win rate", ">95% interval", ">Fights"), rows))


def variant_skills(rows: list[Data]) -> Iterator[Html]:
    if "skill" in rows[0]:
        headings = (*rows[0]["values"], *(f">{level.title()}" for level in SKILLS), ">Skill matters")
        cells = ((*map(written, row["values"].values()), *words.skill_cells(row)) for row in rows)
        note = "The win rate of heroes of each level, with its 95% interval."
        yield section("Skill in each variant", table(headings, cells), note=note)


def endings(result: Data) -> Html:
    rows = (
        (
            tinted(each["text"], each["winner"]),
            str(each["fights"]),
            _share(each["fights"] / result["battles"], each["winner"]),
        )
        for each in result["endings"]
    )
    return table(("Ended by", ">Fights", "Rate"), rows)


def happenings(result: Data) -> Html:
    rows = (
        (each.kind, each.name, _share(each.share, "plain"), why_words.small(each.times) if each.times else "")
        for each in why_words.happenings(result)
    )
    return table(("Kind", "Name", "In fights", ">Times a fight"), rows)


def damage(result: Data) -> Html:
    sides = why_words.takers(result)

    def row(kind: str, figures: Data) -> Iterator[str]:
        yield from (kind, meter(words.percent(figures["share"]), figures["share"], "plain"))
        yield from (why_words.small(figures["taken_by"][side]) for side in sides)
        yield chips(why_words.sources(figures))

    headings = ("Damage by", "Share", *(f">{why_words.TAKERS[side]}" for side in sides), "From")
    return table(headings, (row(*each) for each in why_words.damage(result).items()))


def passives(result: Data) -> Html:
    rows = (
        (
            tinted(unit["name"], unit["side"]),
            chips((each.name, each.how_often) for each in seen),
            never_chips(never),
        )
        for unit, seen, never in why_words.passives(result)
    )
    return table(("Unit", "Times a fight, and in what share of fights", "Never came about"), rows)
