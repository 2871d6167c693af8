"""Scenario files made to cost as much as they can: each grows with a number, and is tried at several."""

import io
from functools import partial
from random import Random

from PIL import Image

from game.edit.roster import entries
from game.platform.reading import MAX_BYTES
from game.registry import rule_format, rule_names
from game.scenario.art.raster import MAX_SIDE
from game.scenario.validate.fields import MAX_UNITS
from game.scenario.validate.models import MAX_CATALOGS
from tests.stress.fuzz.mutations import as_toml

FULL = MAX_BYTES - 1000
ROOM = "\n".join(["." * 100] * 100)


def fight(rules, count=2, each=None, **keys):
    """`each` gives the keys of the nth unit. The even ones are the player's."""
    units = [
        {"id": f"u{n}", "side": "enemy" if n % 2 else "player", **(each(n) if each else {})}
        for n in range(count)
    ]
    return as_toml({"rules": rules, "unit": units, **keys})


def _filled(start, part, end, size, folder):
    """`{n}` in `part` is a number that counts up."""
    parts = (
        part.replace("{n}", f"{n:06}") for n in range(size // len(part.replace("{n}", "000000").encode()))
    )
    return fight("zobo") + f"\n{start}{''.join(parts)}{end}".encode()


def _shipped(rules, folder):
    """The most units, each the largest shipped one."""
    kinds = rule_format(rules).units.values()
    names = [
        max(found, key=lambda key: len(repr(found[key]))) for found in (entries(rules, k) for k, _ in kinds)
    ]
    return fight(
        rules, MAX_UNITS, lambda n: {"from": names[n % 2]}, **({"map": ROOM} if rules == "zobo" else {})
    )


def _multiplied(units, folder):
    """Each line of the file stands for many."""
    effects = [{"do": "true-strike", "amount": 1}] * 20
    abilities = {f"a{n}": {"from": "a", "name": "A"} for n in range(20)} | {"a": {"effects": effects}}
    trait = {"abilities": [f"a{n}" for n in range(20)]}
    each = {"class": "c", **trait, "attributes": ["c"] * 4}
    return fight(
        "rows", units, lambda _: each, ability=abilities, attribute={"c": trait}, **{"class": {"c": trait}}
    )


def _chained(count, folder):
    passives = {f"p{n}": {"taken": 0.5} for n in range(20)}
    chain = {f"h{n}": {"from": f"h{min(n - 1, 18)}"} if n else {"passives": passives} for n in range(count)}
    return fight("zobo", hero=chain)


def _misspelt(count, folder):
    rng = Random(0)
    ids = ["".join(rng.choices("abcd", k=40)) for _ in range(count + MAX_UNITS)]
    heroes = {name: {} for name in ids[MAX_UNITS:]}
    return fight("zobo", MAX_UNITS, lambda n: {"from": ids[n], "side": "player"}, hero=heroes)


def _catalogs(part, folder):
    (folder / "c.toml").write_text(
        "".join(part.replace("{n}", f"{n:06}") for n in range(FULL // (len(part) + 3)))
    )
    return fight("zobo", catalogs=["c.toml"] * MAX_CATALOGS)


def _areas(units, shape, folder):
    skills = {f"s{n}": {"shape": shape, "range": 20, "damage": 1} for n in range(20)}
    return fight(
        "zobo", units, lambda _: {"from": "x"}, hero={"x": {"skills": skills}}, monster={"x": {}}, map=ROOM
    )


def _named(count):
    return {f"e{n}": {} for n in range(count)}


def _drawings(folder):
    def skills(unit):
        return {f"s{n}": {"shape": DRAWN.replace("x", ".", 20 * unit + n)} for n in range(20)}

    return fight("zobo", 26, lambda n: {"skills": skills(n)}, map=ROOM)


def _crowded(size, rows, folder):
    return fight("zobo", MAX_UNITS, lambda n: {"side": "enemy", "size": size(n)} if n else {}, map=rows)


def _zones(folder):
    zones = [{"at": [n // 10, n % 10], "size": [100, 100]} for n in range(100)]
    return fight("zobo", MAX_UNITS, lambda n: {"side": "player"} if n != 1 else {}, map=ROOM, placement=zones)


def _scripted(rules, line, units, lines, folder):
    return fight(rules, units, lambda u: {"script": [line.replace("{n}", f"{u}{n}") for n in range(lines)]})


def _passives(rules, units, passive, count, folder, **keys):
    sheet = {"hp": 10**6, "passives": {f"p{n}": passive for n in range(count)}}
    return fight(
        rules, units, lambda _: {"from": "x"}, **{rule_format(rules).units["enemy"][0]: {"x": sheet}}, **keys
    )


def _png(side, units, noisy, folder):
    image = Image.new("RGBA", (side, side), "red")
    if noisy:
        image = Image.frombytes("RGBA", (side, side), Random(0).randbytes(4 * side * side))
    image.save(data := io.BytesIO(), "PNG", compress_level=1)
    for n in range(units):
        (folder / f"{n}.png").write_bytes(data.getvalue() + bytes(n))
    return fight("rows", max(2, units), lambda n: {"figure": f"{n % units}.png"})


def _svg(start, part, times, end, folder, units=1):
    for n in range(units):
        text = f'<svg viewBox="0 0 9 {n + 1}"><rect/>{start}{part * times}{end}</svg>'
        (folder / f"{n}.svg").write_text(text)
    return fight("rows", max(2, units), lambda n: {"figure": f"{n % units}.svg"})


FILLINGS = {
    "numbers": ("x=[", "1,", "]"),
    "tables": ("x=[", "{},", "]"),
    "deep lists": ("x=[", "[[[[[[[[[[]]]]]]]]]],", "]"),
    "keys": ("", "k{n}=1\n", ""),
    "dotted keys": ("", "k{n}" + ".a" * 22 + "=1\n", ""),
    "one dotted key in braces": ("x={a", ".a", "=1}"),
    "one dotted key in quotes": ("a", '."="', "=1"),
    "headers": ("", "[[guide]]\n", ""),
    "heroes": ("", "[hero.h{n}]\n", ""),
    "statuses": ("", "[status.s{n}]\n", ""),
    "keys that differ in case": ("[[Guide]]\n", "[[guide]]\n", ""),
    "blank lines": ("", "\n", "x=1"),
    "spaces": ("", " ", "x=1"),
    "comments": ("", "#\n", "x=1"),
    "escapes": ('text="', "\\t", '"'),
    "quotes": ("", '"\\', ""),
    "equals signs": ("x", "= ", ""),
    "digits": ("seed=0x", "f", ""),
    "ligatures": ('theme="', "ﷺ", '"'),
    "accents": ('theme="a', "\u0301\u0323", '"'),
    "accents in a key": ('"a', "\u0301\u0323", '"=1'),
    "rolls": ("[rolls]\n", "k{n}=[0]\n", ""),
}
PILLARS = "\n".join("".join("#" if x % 10 == y % 10 == 9 else "." for x in range(100)) for y in range(100))
DRAWN = "\n".join(["x" * 41] * 20 + ["x" * 20 + "@" + "x" * 20] + ["x" * 41] * 20)
DICE = {"when": "fight-start", "effects": [{"do": "heal", "amount": "100d6", "on": "allies"}] * 20}
HASTE = {"when": "turn-end", "effects": [{"do": "advance", "amount": 100, "on": "self"}]}
EXTREMES = {
    **{
        f"{size} bytes of {name}": partial(_filled, *filling, size)
        for name, filling in FILLINGS.items()
        for size in (25_000, 35_000, 90_000, FULL)
    },
    **{f"the most shipped units in {rules}": partial(_shipped, rules) for rules in rule_names()},
    **{f"{n} units of multiplied entries": partial(_multiplied, n) for n in (4, 6, 200)},
    **{f"{n} chained entries": partial(_chained, n) for n in (300, 1000, 10_000)},
    **{f"misspelt ids among {n}": partial(_misspelt, n) for n in (100, 1000)},
    "the most catalogs, of comments": partial(_catalogs, "#" * 50 + "\n"),
    "the most catalogs, of entries": partial(_catalogs, "[hero.h{n}]\n" + "#" * 300 + "\n"),
    **{f"{n} units with bursts": partial(_areas, n, "burst") for n in (22, 200)},
    **{f"{n} units with drawn areas": partial(_areas, n, DRAWN) for n in (22, 200)},
    "a crowd of giants": partial(_crowded, lambda n: [7, 7], ROOM),
    "a crowd of all sizes": partial(_crowded, lambda n: [1 + n % 20, 1 + n // 10], ROOM),
    "a crowd among pillars": partial(_crowded, lambda n: [10 + n % 11, 10 + n // 19], PILLARS),
    "the most placement zones": _zones,
    "long scripts on the grid": partial(_scripted, "zobo", "delay," * 190 + "use {n}", 2, 120),
    "long scripts in rows": partial(_scripted, "rows", "dash," * 700 + "use {n}", 2, 32),
    "many scripts in rows": partial(_scripted, "rows", "use a{n} at b luck 1", 19, 1000),
    "many scripts in a bout": partial(_scripted, "finisher", "use a{n} at b", 19, 1000),
    **{
        f"the most {kind} entries": partial(lambda kind, _: fight("rows", **{kind: _named(1100)}), kind)
        for kind in ("hero", "status")
    },
    "the most different drawn areas": _drawings,
    **{f"{n} units that open with dice": partial(_passives, "highroll", n, DICE, 20) for n in (2, 22, 200)},
    **{
        f"{n} units that never get a turn": partial(
            _passives, "tempo", n, {"holds": True}, 1, max_rounds=10_000
        )
        for n in (2, 200)
    },
    "turns that take no time": partial(_passives, "tempo", 2, HASTE | {"holds": True}, 1),
    "the largest PNG": partial(_png, 4096, 1, False),
    "a PNG with the longest sides": partial(_png, MAX_SIDE, 1, False),
    "the heaviest PNG": partial(_png, 2100, 1, True),
    "many large PNGs": partial(_png, 3000, 8, False),
    "many small PNGs": partial(_png, 520, 40, False),
    **{f"an SVG of {n} groups": partial(_svg, "", "<g/>", n, "") for n in (15_000, 100_000, 4_900_000)},
    "many SVGs": partial(_svg, "", "<g/>", 10_000, "", units=10),
    "an SVG of selectors": partial(_svg, "<style>", ".a,", 20_000, "{" + "a:b;" * 20_000 + "}</style>"),
    "an SVG of one heavy class": partial(
        _svg,
        "<style>.a{" + "".join(f"{'a' * n}:b;" for n in range(1, 900)) + "}</style>",
        '<g class="a"/>',
        9000,
        "",
    ),
    "an SVG of dashes": partial(_svg, '<g stroke-dasharray="', "1 ", 9_000_000, '"/>'),
}
