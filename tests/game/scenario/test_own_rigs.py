import io

import pytest
from PIL import Image

from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.scenario.art import pictures, raster
from game.scenario.art.pictures import picture_named
from game.scenario.art.rigs import read_rig
from tests.game.scenario.test_own_figures import fight, svg
from tests.support.files import fivefold

# As Inkscape saves it: labels for names, a moved layer, a clone, and nothing nested.
PAGE = (
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="210mm" height="297mm" '
    'viewBox="0 0 210 297"'
)
DOLL = """<g inkscape:label="Layer 1" transform="translate(50,100)">
<g inkscape:label="Leg Far"><rect id="leg" x="50" y="70" width="10" height="38.8"/></g>
<use inkscape:label="leg_near" href="#leg" transform="translate(-10)"/>
<rect x="35" y="30" width="30" height="40"/>
<g inkscape:label="Head" {}><circle cx="50" cy="15" r="15"/></g>
<g inkscape:label="Weapon"><rect x="18" y="20" width="4" height="40"/></g>
<g inkscape:label="Arm copy"><path d="M40 38L20 56" stroke="red" stroke-width="6"/></g>
<g id="wheel" inkscape:transform-center-y="-10"><rect x="70" y="40" width="10" height="10"/></g></g>"""


def rig_of(scenario):
    notes = Image.open(io.BytesIO(picture_named(scenario.units[0].figure))).info
    return read_rig(notes[raster.RIG_NOTE]) if raster.RIG_NOTE in notes else None


def test_labelled_groups_become_parts_with_sensible_pivots_and_travel_in_a_recording(tmp_path, capsys):
    scenario = load_scenario(fight(tmp_path, "doll.svg", svg(DOLL.format('data-pivot="100, 130"'), PAGE)))
    rig, name = rig_of(scenario), scenario.units[0].figure
    parts = {piece.part: piece for piece in rig.pieces}
    # The doll is as tall as a figure may be, so it is only moved: by 1 across, and 5.2 down.
    pivots = {"head": (51, 35), "arm": (41, 43), "weapon": (21, 63), "leg-near": (46, 78), "wheel": (76, 60)}
    for part, pivot in pivots.items():
        assert parts[part].pivot == pytest.approx(pivot, abs=3.5), part
    assert rig.faces == "left" and rig.pieces[parts["weapon"].parent].part == "arm"
    assert parts["arm"].points == pytest.approx(90, abs=8) and len(rig.layers) == 7

    assert (
        fivefold(
            capsys, "strip", str(tmp_path / "doll.svg"), "--height", "30", "--out", str(tmp_path / "s.png")
        ).status
        == 0
    )
    record = str(tmp_path / "fight.json")
    assert fivefold(capsys, "run", str(tmp_path / "fight.toml"), "--record", record).status == 0
    (tmp_path / "doll.svg").unlink()
    kept = pictures._known.pop(name)
    assert fivefold(capsys, "replay", record, "--json").status == 0 and picture_named(name) == kept


def test_a_bad_pivot_is_named(tmp_path):
    with pytest.raises(ScenarioError, match='data-pivot="neck" on its head; write 2 numbers'):
        load_scenario(fight(tmp_path, "doll.svg", svg(DOLL.format('data-pivot="neck"'), PAGE)))


def test_a_drawing_that_was_never_meant_as_a_rig_stays_flat_when_it_has_too_many_parts(tmp_path):
    heads = "".join(f'<circle id="head{n}" cx="4" cy="4" r="3"/>' for n in range(60))
    assert rig_of(load_scenario(fight(tmp_path, "crowd.svg", svg(heads)))) is None


@pytest.mark.parametrize(
    "note", ["{", '{"faces":"left","pieces":[["body",0,null],["arm",5,null]],"layers":[]}']
)
def test_damaged_parts_are_refused(note):
    with pytest.raises(ValueError, match="moving parts that are damaged"):
        raster.small_png(raster.shrunk_png(Image.new("RGBA", (9, 9), "red"), rig=note))
