"""Fuzz target: the picture under a grid, and the keys that place it."""

import io
from functools import cache, partial

from PIL import Image

from game.api import Battle, ScenarioError, load_scenario, replay, save_recording
from game.scenario.art.backgrounds import KEY, OFFSET, SQUARE, background_named
from game.scenario.art.pyramid import MAX_SIDE
from tests.stress.fuzz.mutations import as_toml, reshaped
from tests.stress.fuzz.target import Target

# The keys follow the picture in a case, after this.
MARK = b"\nKEYS\n"
UNITS = [{"id": side, "side": side, "at": [x, 0]} for x, side in enumerate(("player", "enemy"))]
KINDS = [
    *(("PNG", mode) for mode in ("RGB", "RGBA", "P", "L", "LA", "1", "I;16")),
    *(("JPEG", mode) for mode in ("RGB", "L", "CMYK")),
    *(("WEBP", mode) for mode in ("RGB", "RGBA")),
    ("GIF", "P"),
]


@cache
def _picture(kind, mode, size, turn=1):
    image, exif = (
        Image.linear_gradient("L").resize(size, Image.Resampling.NEAREST).convert(mode),
        Image.Exif(),
    )
    exif[0x0112] = turn
    image.save(data := io.BytesIO(), kind, exif=exif, compress_level=1, method=0)
    return data.getvalue()


def _mutate(rng):
    size = rng.choice([(64, 32), (1, 1), (600, 1), (3, 520)])
    data = bytearray(_picture(*rng.choice(KINDS), size, rng.randrange(10)))
    keys = {SQUARE: rng.choice([1, 16, 10.5, [16, 12]]), OFFSET: [0, 0]} if rng.random() < 0.5 else {}
    match rng.randrange(4):
        case 0:
            del data[rng.randrange(len(data)) :]
        case 1 | 2:
            for _ in range(rng.choice([1, 1, 8])):
                data[rng.randrange(min(len(data), rng.choice([40, 200, 10**6])))] = rng.randrange(256)
        case _:
            keys = reshaped(keys, rng)
    return bytes(data) + MARK + as_toml(keys)


def _open(path):
    """What loads must draw, and travel in a recording."""
    data, _, keys = path.read_bytes().partition(MARK)
    # A new name each time, since a file is known by its size and its time.
    picture = path.with_name(f"{hash(data):x}.png")
    picture.write_bytes(data)
    fight = {"rules": "zobo", "map": "....\n....", "unit": UNITS, KEY: picture.name}
    path.with_suffix(".toml").write_bytes(as_toml(fight) + b"\n" + keys)
    with Battle(load_scenario(path.with_suffix(".toml"))) as battle:
        background = background_named(battle.scenario.document[KEY])
        assert 0 <= background.brightness <= 255
        assert background.pyramid(400).part((0, 0, 1, 1), (400, 175)).size == (400, 175)
        replay(save_recording(battle, path.with_suffix(".json"))).close()


def _whole(kind, mode, size, folder):
    return _picture(kind, mode, size)


EXTREMES = {
    f"{kind} {mode} of {size}": partial(_whole, kind, mode, size)
    for kind, mode, size in (
        ("PNG", "RGB", (MAX_SIDE, 1)),
        ("PNG", "RGBA", (1, MAX_SIDE)),
        ("PNG", "1", (MAX_SIDE + 1, 1)),
        ("PNG", "1", (10_000, 10_000)),
        ("JPEG", "RGB", (4000, 4000)),
    )
}


def _grace(path):
    """A large picture takes as long as it does to unpack."""
    return 2 if path.stat().st_size > 100_000 else 0


TARGETS = {"background": Target(_mutate, _open, ScenarioError, EXTREMES, _grace)}
