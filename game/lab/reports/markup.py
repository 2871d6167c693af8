"""The pieces that the report is made of."""

from collections.abc import Iterable
from html import escape


class Html(str):
    """Markup. Any other text is escaped as it goes into a tag, so a name can never become markup."""


def tag(name: str, *children: str, kind: str = "", style: str = "") -> Html:
    keys = "".join(f' {key}="{escape(value)}"' for key, value in (("class", kind), ("style", style)) if value)
    inside = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{name}{keys}>{inside}</{name}>")


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Html:
    """A heading that starts with > is of a column of numbers. With no rows, it is nothing."""
    columns = [
        (heading.removeprefix(">"), "number" if heading.startswith(">") else "") for heading in headings
    ]
    head = tag("tr", *(tag("th", heading, kind=kind) for heading, kind in columns))
    cells = ((tag("td", c, kind=kind) for c, (_, kind) in zip(row, columns, strict=True)) for row in rows)
    body = [tag("tr", *row) for row in cells]
    return tag("table", head, *body) if body else Html()


def section(title: str, *children: str, note: str = "") -> Html:
    return tag("section", tag("h2", title), *children, tag("p", note, kind="note") if note else "")


def fill(share: float, kind: str) -> Html:
    return tag("i", kind=kind, style=f"width:{share:.1%}")


def meter(label: str, share: float, kind: str) -> Html:
    return tag("div", tag("span", label), tag("div", fill(share, kind)), kind="meter")


def chips(pairs: Iterable[tuple[str, str]]) -> Html:
    """Names, each with a figure."""
    return tag("div", *(tag("span", f"{name} ", tag("small", each), kind="chip") for name, each in pairs))


def never_chips(names: Iterable[str]) -> Html:
    return tag("div", *(tag("span", name, kind="chip never") for name in names))


def tinted(text: str, side: str) -> Html:
    return tag("span", text, kind=f"name {side}")
